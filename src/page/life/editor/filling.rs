//! Filling an area: at random, or by flooding.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Editor;
use super::history::Change;
use crate::life::{Builder, PasteMode, Rect, Tiling, Window};
use crate::page::life::position::{self, Position};
use crate::page::life::{PageError, Point, Result};

const MAX_FILLED: u64 = 1 << 24;
const TOO_LARGE: PageError = PageError::FillTooLarge(MAX_FILLED);

/// SplitMix64, written out here because a seed must give the same soup in every release.
fn random_numbers(seed: u32) -> impl FnMut() -> u64 {
    let mut state = u64::from(seed);
    move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}

fn fillable_size(area: &Rect) -> Result<(i64, i64)> {
    let side = |length: BigUint| length.to_i64().ok_or(TOO_LARGE);
    let (width, height) = (side(area.width())?, side(area.height())?);
    (width.saturating_mul(height) as u64 <= MAX_FILLED).then_some((width, height)).ok_or(TOO_LARGE)
}

/// The offsets of the cells that share an edge with one.
fn adjacent(tiling: Tiling, is_even: bool) -> &'static [(i64, i64)] {
    match tiling {
        Tiling::Square => &[(-1, 0), (1, 0), (0, -1), (0, 1)],
        Tiling::Hexagonal => &[(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1)],
        Tiling::Triangular if is_even => &[(-1, 0), (1, 0), (0, -1)],
        Tiling::Triangular => &[(-1, 0), (1, 0), (0, 1)],
    }
}

impl Editor {
    fn middle_of_view(&self) -> Rect {
        let centre = self.viewer.camera.centre();
        let at = |share: f64| Point { x: centre.x * share, y: centre.y * share };
        self.viewer.projection().area_between(at(0.5), at(1.5))
    }

    fn fillable_grid(&self) -> Option<Rect> {
        position::small_grid(self.universe().rule(), MAX_FILLED.isqrt() as u32)
    }

    pub(super) fn fill_at_random(&mut self, percent: u8, seed: u32) -> Result<()> {
        self.release()?;
        let area = self.selection.clone().or_else(|| self.fillable_grid());
        let area = area.unwrap_or_else(|| self.middle_of_view());
        let (width, height) = fillable_size(&area)?;
        let mut soup = Builder::new(self.universe().rule().clone().with_grid(None));
        let mut random = random_numbers(seed);
        for index in (0..width * height).filter(|_| random() % 100 < u64::from(percent)) {
            soup.run(index % width, index / width, 1, 1)?;
        }
        let soup = soup.finish()?.translated(&area.left, &area.top)?;
        let filled = super::wrapping::paste(self.universe(), &soup, &area, PasteMode::Copy)?;
        self.commit(Change::Fill, filled.universe);
        Ok(())
    }

    /// Gives `state` to the cell under the pointer, and to those joined to it in the same state. It stops at the
    /// edge of the selection that it starts in, or of a bounded grid.
    pub(super) fn flood(&mut self, state: u8) -> Result<()> {
        let (universe, start) = (self.universe(), &self.pointer.cell);
        let (rule, old) = (universe.rule(), start.state_in(universe));
        if old == state || position::on_grid(rule, &start.area()).is_none() {
            return Ok(());
        }
        let selection = self.selection.clone().filter(|it| position::contains(it, &start.area()));
        let limits = selection.or_else(|| self.fillable_grid());
        let nearby = start.area().grown(MAX_FILLED.isqrt() as i64 / 2 - 1);
        let open = || universe.bounds()?.grown(1).intersection(&nearby);
        let area = limits.clone().or_else(open).and_then(|area| position::on_grid(rule, &area));
        let area = area.filter(|it| position::contains(it, &start.area()));
        let area = area.ok_or(PageError::NotEnclosed)?;
        let (width, height) = fillable_size(&area)?;
        let corner = position::corner(&area);
        let Position { x: left, y: top } = corner.clone();
        let window = Window { left, top, scale: 0, width: width as u32, height: height as u32 };
        let mut states = position::sampled(universe, &window);

        let is_corner_even = corner.x.bit(0) == corner.y.bit(0);
        let mut pending = Vec::from_iter(start.minus(&corner).narrow());
        while let Some((x, y)) = pending.pop() {
            if !(0..width).contains(&x) || !(0..height).contains(&y) {
                let beyond = corner.offset(x, y).area();
                if limits.is_none() && position::on_grid(rule, &beyond).is_some() {
                    return Err(if old == 0 { PageError::NotEnclosed } else { TOO_LARGE });
                }
            } else if states[(y * width + x) as usize] == old {
                states[(y * width + x) as usize] = state;
                let offsets = adjacent(rule.tiling(), ((x + y) % 2 == 0) == is_corner_even);
                pending.extend(offsets.iter().map(|(dx, dy)| (x + dx, y + dy)));
            }
        }

        let mut cells = Builder::new(rule.clone().with_grid(None));
        for (index, &state) in (0..).zip(&states).filter(|&(_, &state)| state != 0) {
            cells.run(index % width, index / width, 1, state)?;
        }
        let cells = cells.finish()?.translated(&corner.x, &corner.y)?;
        self.commit(Change::Fill, universe.filled(&area, 0)?.overlaid(&cells)?);
        Ok(())
    }
}
