//! Where a file's cells go, and what their states mean.

use num_bigint::BigInt;
use num_traits::Euclid;

use super::reader::Reader;
use crate::life::rule::Annotation;
use crate::life::{Builder, Grid, Rect, Rule, Universe, UniverseError};

/// The state of History and Super rules that kills its neighbours.
pub(super) const WALL: u32 = 6;

/// What the cells of a file are read under.
pub(super) struct Setting {
    /// Without a grid.
    pub(super) rule: Rule,
    pub(super) annotation: Option<Annotation>,
    pub(super) grid: Option<Grid>,
}

/// A file's cells, all in place but not yet confined to their grid.
pub(super) struct Draft {
    pub(super) universe: Universe,
    pub(super) grid: Option<Grid>,
}

impl Setting {
    /// How many states the file may use.
    pub(super) fn written_states(&self) -> u32 {
        match self.annotation {
            Some(Annotation::History) => 7,
            Some(Annotation::Super) => 26,
            None => self.rule.states().into(),
        }
    }

    /// The state that a written one stands for, if the rule has it.
    #[inline]
    pub(super) fn state(&self, written: u32) -> Option<u8> {
        let state = if self.annotation.is_some() { written % 2 } else { written };
        (written < self.written_states()).then_some(state as u8)
    }

    pub(super) fn no_such_state(&self, written: u32) -> String {
        format!("state {written} is beyond the rule, which has {} states", self.written_states())
    }

    /// Tells that the first cell in state [`WALL`] is `at`, if that state is a wall here.
    pub(super) fn warn_of_wall<'a>(&self, reader: &mut Reader<'a>, at: Option<&'a str>) {
        if let (Some(at), Some(_)) = (at, self.annotation) {
            reader.warn(at, "walls (state 6) were read as dead cells, which changes what happens");
        }
    }

    /// The grid's top left cell; 0 along an unbounded axis.
    pub(super) fn corner(&self) -> (i64, i64) {
        corner_of(self.grid)
    }

    /// Where the top left of a picture of this size goes, when the file gives no position.
    pub(super) fn place(&self, width: u64, height: u64) -> (i64, i64) {
        let Some(grid) = self.grid else { return (0, 0) };
        let fits = |length: u64, side: Option<u32>| {
            (1..=side.unwrap_or(u32::MAX).into()).contains(&length)
        };
        if fits(width, grid.width()) && fits(height, grid.height()) {
            (-((width / 2) as i64), -((height / 2) as i64))
        } else {
            self.corner()
        }
    }

    pub(super) fn builder(&self) -> Builder {
        Builder::new(self.rule.clone())
    }

    pub(super) fn draft(&self, universe: Universe) -> Draft {
        Draft { universe, grid: self.grid }
    }
}

pub(super) fn corner_of(grid: Option<Grid>) -> (i64, i64) {
    let start = |range: Option<std::ops::Range<i64>>| range.map_or(0, |range| range.start);
    grid.map_or((0, 0), |grid| (start(grid.columns()), start(grid.rows())))
}

pub(super) fn is_inside(universe: &Universe, grid: Grid) -> bool {
    let within = |low: &BigInt, high: &BigInt, range: Option<std::ops::Range<i64>>| {
        range.is_none_or(|range| *low >= range.start.into() && *high < range.end.into())
    };
    universe.bounds().is_none_or(|bounds| {
        within(&bounds.left, &bounds.right, grid.columns())
            && within(&bounds.top, &bounds.bottom, grid.rows())
    })
}

/// Every cell moved by whole turns of a torus the size of `grid`, so that it lies on it.
///
/// The far half of the pattern is laid over the near half again and again, so that no cell is
/// ever listed.
pub(super) fn wrapped_onto(mut universe: Universe, grid: Grid) -> Result<Universe, UniverseError> {
    for (is_across, range) in [(true, grid.columns()), (false, grid.rows())] {
        let Some(range) = range else { continue };
        let side = BigInt::from(range.end - range.start);
        let turn_of = |position: &BigInt| (position - range.start).div_euclid(&side);
        while let Some(bounds) = universe.bounds() {
            let Rect { left, top, right, bottom } = &bounds;
            let (low, high) = if is_across { (left, right) } else { (top, bottom) };
            let (first, last) = (turn_of(low), turn_of(high));
            let back = |part: &Universe, turns: &BigInt| {
                let (shift, still) = (-turns * &side, BigInt::ZERO);
                if is_across {
                    part.translated(&shift, &still)
                } else {
                    part.translated(&still, &shift)
                }
            };
            if first == last {
                universe = back(&universe, &first)?;
                break;
            }
            let half: BigInt = (last - &first + 1) / 2;
            let cut = (first + &half) * &side + range.start;
            let mut far = bounds.clone();
            *(if is_across { &mut far.left } else { &mut far.top }) = cut;
            universe =
                universe.filled(&far, 0)?.overlaid(&back(&universe.cropped(&far)?, &half)?)?;
        }
    }
    Ok(universe)
}
