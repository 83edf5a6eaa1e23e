//! Reading and editing a universe by the region. An edit gives a new snapshot, with the same rule and generation.

use super::{Arc, Paint, Rect, Result, Tree, Universe, Workspace, lock_both};
use crate::life::geometry::{Run, Transform, Window};
use crate::life::tree::{Threshold, TreeNode};
use num_bigint::{BigInt, BigUint};

/// How pasted cells combine with those in the rectangle that they cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum PasteMode {
    /// Pasted cells go on top.
    #[default]
    Or,
    /// As `Or`, but a cell that is pasted onto its own state becomes dead. Pasting a pattern onto itself leaves nothing.
    Xor,
    /// Only the cells whose state is the same in both stay.
    And,
    /// The rectangle is cleared first.
    Copy,
}

impl Universe {
    /// Pastes the cells of `other`, moved by `(x, y)`, as far as this rule has their states and this grid has room.
    /// The rectangle that they cover is their bounding box.
    ///
    /// # Errors
    /// If the result does not fit in the memory budget.
    pub fn paste(
        &mut self,
        other: &Universe,
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        mode: PasteMode,
    ) -> Result<()> {
        let mut cells = other.clone();
        cells.set_rule(self.rule.clone().with_grid(None))?;
        let cells = cells.translated(&x.into(), &y.into())?;
        let Some(area) = cells.bounds() else { return Ok(()) };
        *self = self.filled(&area, 0)?.overlaid(&self.cropped(&area)?.combined(&cells, mode)?)?;
        Ok(())
    }

    /// With `other` pasted over the whole plane.
    pub(crate) fn combined(&self, other: &Universe, mode: PasteMode) -> Result<Universe> {
        let top = self.cleared().overlaid(other)?;
        match mode {
            PasteMode::Or => self.overlaid(&top),
            PasteMode::Copy => Ok(top),
            PasteMode::Xor | PasteMode::And => {
                self.edited(|tree, store| tree.compared(store, top.tree(), mode == PasteMode::And))
            }
        }
    }

    /// Without any cells.
    pub(crate) fn cleared(&self) -> Universe {
        let mut cleared = self.clone();
        cleared.now.cells = self.write(|_, store| Tree::EMPTY.pinned(store));
        cleared
    }

    /// With only the cells in `area`.
    pub(crate) fn cropped(&self, area: &Rect) -> Result<Universe> {
        self.edited(|tree, store| tree.painted(store, area, Paint::ClearOutside))
    }

    /// With every cell of `area` in `state`.
    pub(crate) fn filled(&self, area: &Rect, state: u8) -> Result<Universe> {
        self.check_state(state)?;
        let area = self.on_grid(area.clone());
        self.edited(|tree, store| tree.painted(store, &area, Paint::Inside(state)))
    }

    /// The script moves with the cells, as it does in [`transformed`](Self::transformed).
    pub(crate) fn translated(&self, dx: &BigInt, dy: &BigInt) -> Result<Universe> {
        let mut moved = self.edited(|tree, store| tree.translated(store, dx, dy))?;
        moved.anchor.translate(dx, dy);
        moved.clipped()
    }

    /// Rotates or reflects about the top left corner of the cell (0, 0), so that a flip takes `x` to `-1 - x`.
    pub(crate) fn transformed(&self, transform: Transform) -> Result<Universe> {
        let mut reflected = self.edited(|tree, store| tree.transformed(store, transform))?;
        reflected.anchor.reflect(transform);
        reflected.clipped()
    }

    /// Rotates or reflects about the cell (0, 0). The universe must be on the unbounded plane.
    pub(crate) fn turned(&self, transform: Transform) -> Result<Universe> {
        // `transformed` mirrors about that cell's corner, not its middle, so the cells are moved back by one.
        let [dx, dy] = [transform.flips_x, transform.flips_y].map(BigInt::from);
        self.transformed(transform)?.translated(&dx, &dy)
    }

    /// The same universe in the store of `other`, which has the same rule, so that they share nodes and memos.
    pub(crate) fn in_store_of(&self, other: &Universe) -> Result<Universe> {
        let copy = other.cleared().overlaid(self)?;
        let mut moved = Universe { workspace: copy.workspace, ..self.clone() };
        moved.now.cells = copy.now.cells;
        Ok(moved)
    }

    /// With the cells of `other` on top, converted to this rule's states and clipped to this grid.
    pub(crate) fn overlaid(&self, other: &Universe) -> Result<Universe> {
        let _both = lock_both([&self.workspace, &other.workspace]);
        if Arc::ptr_eq(&self.workspace, &other.workspace) {
            return self.edited(|tree, store| tree.overlaid(store, other.tree()));
        }
        let states: Vec<u8> = (0..other.rule.states())
            .map(|state| self.rule.state_for(&other.rule, state as u8))
            .collect();
        self.edited(|tree, store| {
            let copy = other.read(|theirs, source| theirs.copied(source, store, &states))?;
            tree.overlaid(store, copy)
        })?
        .clipped()
    }

    /// Visits the longest runs of `area` in reading order, with positions counted from its top left. What is too
    /// large to list is refused before the first visit.
    pub(crate) fn for_each_run(&self, area: &Rect, mut visit: impl FnMut(Run)) -> Result<()> {
        let part = self.cropped(area)?;
        part.write(|tree, store| tree.check_listable(store, area))?;
        part.read(|tree, store| tree.for_each_run(store, area, &mut visit));
        Ok(())
    }

    /// One byte a sample, row by row: a state at scale 0, and otherwise 0 for empty or a density from 1 to 255.
    pub(crate) fn rasterise(&self, window: &Window, samples: &mut Vec<u8>) {
        self.with_workspace(|Workspace { store, patches, .. }| {
            self.tree().rasterise(store, patches, window, samples);
        });
    }

    /// See [`Tree::light_blocks`].
    pub(crate) fn light_blocks(
        &self,
        area: &Rect,
        side: &BigUint,
        threshold: Threshold,
        lit: &mut [u8],
    ) -> u64 {
        self.write(|tree, store| tree.light_blocks(store, area, side, threshold, lit))
    }

    /// Visits each distinct node that is not empty, children first, with the root centred on the origin.
    pub(crate) fn export_tree(&self, mut visit: impl FnMut(TreeNode)) {
        self.read(|tree, store| tree.export(store, &mut visit));
    }
}
