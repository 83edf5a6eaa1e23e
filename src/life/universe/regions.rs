//! Reading and editing a universe by the region. An edit gives a new snapshot, with the same rule and generation.

use super::{Paint, Rc, Rect, Result, Tree, Universe, Workspace};
use crate::life::geometry::{Run, Symmetry, Window};
use crate::life::tree::TreeNode;
use num_bigint::BigInt;

impl Universe {
    /// Without any cells.
    pub(crate) fn cleared(&self) -> Universe {
        let mut cleared = self.clone();
        cleared.now.cells = Tree::EMPTY.pinned(&mut self.store_mut());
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

    pub(crate) fn translated(&self, dx: &BigInt, dy: &BigInt) -> Result<Universe> {
        self.edited(|tree, store| tree.translated(store, dx, dy))?.clipped()
    }

    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Result<Universe> {
        self.edited(|tree, store| tree.transformed(store, symmetry))?.clipped()
    }

    /// With the population of `other` on top, as far as this rule has its states and this grid has room.
    pub(crate) fn overlaid(&self, other: &Universe) -> Result<Universe> {
        if Rc::ptr_eq(&self.workspace, &other.workspace) {
            return self.edited(|tree, store| tree.overlaid(store, other.tree()));
        }
        self.edited(|tree, store| {
            let copy = other.tree().copied(&other.store(), store, self.rule.states())?;
            tree.overlaid(store, copy)
        })?
        .clipped()
    }

    /// Visits the longest runs of `area` in reading order, with positions counted from its top left. What is too
    /// large to list is refused before the first visit.
    pub(crate) fn for_each_run(&self, area: &Rect, mut visit: impl FnMut(Run)) -> Result<()> {
        let part = self.cropped(area)?;
        part.tree().check_listable(&mut self.store_mut(), area)?;
        part.tree().for_each_run(&self.store(), area, &mut visit);
        Ok(())
    }

    /// One byte a sample, row by row: a state at scale 0, and otherwise 0 for empty or a density from 1 to 255.
    pub(crate) fn rasterise(&self, window: &Window, samples: &mut Vec<u8>) {
        let Workspace { store, patches, .. } = &mut *self.workspace.borrow_mut();
        self.tree().rasterise(store, patches, window, samples);
    }

    /// The population of each block of `side` cells square, row by row from the top left of `area` and cut at its edges.
    pub(crate) fn count_blocks(&self, area: &Rect, side: u64, counts: &mut Vec<u64>) -> Result<()> {
        self.tree().count_blocks(&mut self.store_mut(), area, side, counts)
    }

    /// Visits each distinct node that is not empty, children first, with the root centred on the origin.
    pub(crate) fn export_tree(&self, mut visit: impl FnMut(TreeNode)) {
        self.tree().export(&self.store(), &mut visit);
    }
}
