//! An object's canonical apgcode, which is the same in every phase and orientation.

use super::cells::ListedCell;
use super::context::{Context, Stop};
use super::object::Object;
use crate::life::Tiling;
use crate::life::codec::apgcode;

/// The longest side of an object that gets a code, since a code also spells out the empty cells.
const MAX_CODED_SIDE: i64 = 1 << 12;

/// A symmetry of the tiling: an optional reflection, then `turns` rotations by 90° (squares) or 60° (the others).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct Orientation {
    is_mirrored: bool,
    turns: u8,
}

impl Orientation {
    pub(super) fn all(tiling: Tiling) -> impl Iterator<Item = Self> {
        let turns = 0..if tiling == Tiling::Square { 4 } else { 6 };
        turns.flat_map(|turns| [false, true].map(|is_mirrored| Self { is_mirrored, turns }))
    }

    /// The cells in this orientation, in reading order.
    pub(super) fn apply(
        self,
        tiling: Tiling,
        cells: impl Iterator<Item = ListedCell>,
    ) -> Vec<ListedCell> {
        let mirror =
            |(x, y): (i64, i64)| if tiling == Tiling::Hexagonal { (y, x) } else { (-x, y) };
        let turn = |(x, y): (i64, i64), _| match tiling {
            Tiling::Square => (-y, x),
            Tiling::Hexagonal => (x - y, x),
            Tiling::Triangular => {
                // The triangle's centre, from a corner, in half sides across and thirds of a row down.
                let (across, down) = (x - 1, 3 * y + 1 + (x + y).rem_euclid(2));
                ((across - down) / 2 + 1, (3 * across + down).div_euclid(6))
            }
        };
        let place = |cell: ListedCell| {
            let start = if self.is_mirrored { mirror((cell.x, cell.y)) } else { (cell.x, cell.y) };
            let (x, y) = (0..self.turns).fold(start, turn);
            ListedCell { x, y, ..cell }
        };
        let mut cells: Vec<ListedCell> = cells.map(place).collect();
        cells.sort_unstable();
        cells
    }

    /// Whether the object still evolves the same way in this orientation. Running it avoids having to know the rule's
    /// symmetries.
    async fn preserves(self, context: &Context, object: &Object) -> Result<bool, Stop> {
        if self == Self::default() {
            return Ok(true);
        }
        let phase = |time| self.apply(context.rule().tiling(), object.cells_after(time));
        let mut universe = context.alone(&phase(0))?;
        for time in 1..=object.period() as i64 {
            if context.step(&mut universe).await? != Some(phase(time)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The shortest code over all phases and all orientations in which the object works, and the cells that it encodes.
pub(super) async fn canonical_form(
    context: &Context,
    object: &Object,
) -> Result<Option<(String, Vec<ListedCell>)>, Stop> {
    let (tiling, mut candidates) = (context.rule().tiling(), Vec::new());
    for orientation in Orientation::all(tiling) {
        let mut best = None;
        for (time, phase) in (0..).zip(&object.phases) {
            if context.background_period() == 1 || !context.is_odd(time) {
                let cells = orientation.apply(tiling, phase.iter().copied());
                let Some(code) = encode(context, &cells) else { return Ok(None) };
                context.charge(phase.len() + code.len()).await?;
                best = best.into_iter().chain([(code.len(), code, orientation, cells)]).min();
            }
        }
        candidates.extend(best);
    }
    candidates.sort_unstable();
    let prefix = match object.period() {
        period if object.moves() => format!("xq{period}"),
        1 => format!("xs{}", object.phases[0].len()),
        period => format!("xp{period}"),
    };
    for (_, code, orientation, cells) in candidates {
        if orientation.preserves(context, object).await? {
            return Ok(Some((format!("{prefix}_{code}"), cells)));
        }
    }
    Ok(None)
}

/// The code of the cells in their present orientation, without a prefix. It has a layer for each bit of their states.
pub(super) fn encode(context: &Context, cells: &[ListedCell]) -> Option<String> {
    let (rule, cells) = (context.rule(), context.at_origin(cells));
    if cells.iter().any(|cell| cell.x.max(cell.y) >= MAX_CODED_SIDE) {
        return None;
    }
    let value = |cell: &ListedCell| apgcode::value_of(rule, cell.state);
    let layer = |bit| {
        let cells = cells.iter().filter(|cell| value(cell) >> bit & 1 == 1);
        apgcode::encode(cells.map(|it| (it.x as u64, it.y as u64)))
    };
    let top_bit = cells.iter().map(value).max().map_or(0, u32::ilog2);
    Some((0..=top_bit).map(layer).collect::<Vec<_>>().join("_"))
}
