//! Tiles on several threads.
//!
//! The plane is cut into vertical bands of equal work, each with tiles of its own. A band also holds a copy of the
//! cells beside it, its halo. Nothing travels faster than a cell a generation, so it can run alone for as many
//! generations as the halo is wide. That is a round, and the halos are copied again after each.

use super::{Cells, TileStepper, Tiles, WIDTH};
use crate::life::engine::stepper::{Stepper, TRIAL_GENERATIONS};
use crate::life::error::Result;
use crate::life::kernel::{BlockSet, Column, Vector};
use crate::life::store::Store;
use crate::life::threads::{self, run_in_parallel};
use crate::life::tree::Tree;
use bytemuck::Zeroable;
use std::ops::Range;

/// The halo's width, in tiles.
const HALO: i64 = 3;
const MAX_ROUND: u32 = (HALO * WIDTH - 1) as u32;

/// The least work per generation for which a band is worth a thread.
const MIN_BAND_WORK: f64 = 8e3;

/// The most work in a round, which cannot be paused.
const MAX_ROUND_WORK: f64 = 20e6;

/// The bands are cut anew when one has this many times the average work.
const MAX_IMBALANCE: f64 = 1.06;

const PLANE: Range<i64> = i64::MIN / 2..i64::MAX / 2;

/// How many bands suit a generation of this much work.
pub(super) fn count_for(work: f64) -> usize {
    match (work / MIN_BAND_WORK) as usize {
        ..2 => 1,
        count => count.min(threads::count()),
    }
}

struct Band {
    stepper: TileStepper,
    /// The columns of tiles that are its own.
    columns: Range<i64>,
    /// Its mean work per generation in the last round.
    work: f64,
}

pub(in crate::life::engine) struct Bands {
    bands: Vec<Band>,
    /// How many bands suit a generation of this much work.
    count_for: fn(f64) -> usize,
    /// The generations that have been asked for and not yet run, and whether the first of them is odd.
    pending: u32,
    starts_odd: bool,
    steps: u32,
}

impl Bands {
    pub(super) fn new(stepper: TileStepper) -> Self {
        Self::with_count(stepper, count_for)
    }

    pub fn with_count(stepper: TileStepper, count_for: fn(f64) -> usize) -> Self {
        let bands = vec![Band { stepper, columns: PLANE, work: 0.0 }];
        Self { bands, count_for, pending: 0, starts_odd: false, steps: 0 }
    }

    fn work(&self) -> f64 {
        self.bands.iter().map(|band| band.work).sum()
    }

    /// Runs the pending generations.
    fn run_round(&mut self) {
        let (generations, starts_odd) = (std::mem::take(&mut self.pending), self.starts_odd);
        let (work, count) = (self.work(), (self.count_for)(self.work()));
        let is_even = |band: &Band| band.work * count as f64 <= work * MAX_IMBALANCE;
        let columns = if count == self.bands.len() && self.bands.iter().all(is_even) {
            self.bands.iter().map(|band| band.columns.clone()).collect()
        } else {
            self.even_columns(count)
        };
        self.redistribute(columns);
        let run = |band: &mut Band| {
            let steps = (0..generations).map(|step| band.stepper.run(starts_odd ^ (step % 2 == 1)));
            band.work = steps.sum::<f64>() / f64::from(generations);
        };
        run_in_parallel(self.bands.iter_mut(), run);
    }

    /// Cuts the plane into bands that have equally many blocks awake.
    fn even_columns(&self, count: usize) -> Vec<Range<i64>> {
        let mut awake = Vec::new();
        for Band { stepper: TileStepper { tiles, .. }, columns, .. } in &self.bands {
            let load =
                |tile: usize| (tiles.tiles.place(tile).0, tiles.awake.blocks(tile).count_ones());
            awake.extend(tiles.in_columns(columns).map(load).filter(|&(_, blocks)| blocks > 0));
        }
        awake.sort_unstable_by_key(|&(column, _)| column);
        let total: usize = awake.iter().map(|&(_, blocks)| blocks as usize).sum();
        let (mut cuts, mut sum) = (vec![PLANE.start], 0);
        for (column, blocks) in awake {
            if sum * count >= total * cuts.len() && cuts.last() != Some(&column) {
                cuts.push(column);
            }
            sum += blocks as usize;
        }
        cuts.push(PLANE.end);
        cuts.windows(2).map(|ends| ends[0]..ends[1]).collect()
    }

    /// Moves the bands to new columns, and copies each band's cells and halo from the bands that owned them.
    fn redistribute(&mut self, columns: Vec<Range<i64>>) {
        while self.bands.len() < columns.len() {
            let TileStepper { kernel, tiles, .. } = &self.bands[0].stepper;
            let stepper = TileStepper::of(kernel, tiles.emptied());
            self.bands.push(Band { stepper, columns: 0..0, work: 0.0 });
        }
        let with_halo = |columns: &Range<i64>| columns.start - HALO..columns.end + HALO;
        for (taker, wanted) in columns.iter().map(with_halo).enumerate() {
            for owner in 0..self.bands.len() {
                if let Ok([taker, owner]) = self.bands.get_disjoint_mut([taker, owner]) {
                    let Range { start, end } = owner.columns;
                    let shared = start.max(wanted.start)..end.min(wanted.end);
                    taker.stepper.tiles.copy_columns(&owner.stepper.tiles, &shared);
                }
            }
        }
        self.bands.truncate(columns.len());
        for (band, columns) in self.bands.iter_mut().zip(columns) {
            band.stepper.tiles.keep_columns(&with_halo(&columns));
            if std::mem::replace(&mut band.columns, columns) != band.columns {
                band.stepper.tiles.tiles.prune_at = 0;
            }
        }
    }
}

impl Stepper for Bands {
    fn step(&mut self, odd: bool, work: &mut f64) -> Result<bool> {
        self.steps = self.steps.saturating_add(1);
        // The selector's trial measures each generation, so the first few run at once, without bands.
        let is_alone = self.bands.len() == 1
            && self.pending == 0
            && (self.steps <= TRIAL_GENERATIONS || (self.count_for)(self.work()) == 1);
        if is_alone {
            self.bands[0].work = self.bands[0].stepper.run(odd);
        } else {
            self.starts_odd = odd ^ (self.pending % 2 == 1);
            self.pending += 1;
            if self.pending == MAX_ROUND || f64::from(self.pending) * self.work() > MAX_ROUND_WORK {
                self.run_round();
            }
        }
        *work += self.work();
        Ok(true)
    }

    fn is_asleep(&self) -> bool {
        matches!(&self.bands[..], [band] if band.stepper.is_asleep())
    }

    fn bytes(&self) -> usize {
        self.bands.iter().map(|band| band.stepper.bytes()).sum()
    }

    fn square_count(&self) -> usize {
        self.bands.iter().map(|band| band.stepper.square_count()).sum()
    }

    fn export(&mut self, store: &mut Store) -> Result<Tree> {
        if self.pending > 0 {
            self.run_round();
        }
        if let [band] = &mut self.bands[..] {
            return band.stepper.export(store);
        }
        let mut tree = Tree::EMPTY;
        for band in &mut self.bands {
            band.stepper.tiles.keep_columns(&band.columns);
            let part = band.stepper.export(store)?;
            tree = tree.overlaid(store, part)?;
        }
        Ok(tree.trimmed(store))
    }
}

impl Tiles {
    /// An empty set of tiles on the same grid, for a band that is added in the middle of a run.
    fn emptied(&self) -> Self {
        Self { is_fresh: false, ..Self::new(self.state_bits, self.border.edges.clone()) }
    }

    fn in_columns(&self, columns: &Range<i64>) -> impl Iterator<Item = usize> {
        let tiles = self.tiles.placed().take_while(|_| !columns.is_empty());
        tiles.filter(|(_, (x, _))| columns.contains(x)).map(|(tile, _)| tile)
    }

    /// Copies both generations of some columns from `source`.
    fn copy_columns(&mut self, source: &Tiles, columns: &Range<i64>) {
        let is_extra = |&tile: &usize| source.tiles.number_at(self.tiles.place(tile)).is_none();
        let extra: Vec<_> = self.in_columns(columns).filter(is_extra).collect();
        extra.into_iter().for_each(|tile| self.overwrite(tile, None));
        for original in source.in_columns(columns) {
            let tile = self.tile_at(source.tiles.place(original));
            self.overwrite(tile, Some((source, original)));
        }
    }

    /// Clears all other columns.
    fn keep_columns(&mut self, columns: &Range<i64>) {
        let sides = [i64::MIN..columns.start, columns.end..i64::MAX];
        let outside: Vec<_> = sides.iter().flat_map(|side| self.in_columns(side)).collect();
        outside.into_iter().for_each(|tile| self.overwrite(tile, None));
    }

    /// Overwrites a tile with another, or clears it. Its neighbours' copies are not updated: in a band's own tiles they
    /// are already right, and beyond its halo they do not matter.
    fn overwrite(&mut self, tile: usize, original: Option<(&Tiles, usize)>) {
        let range = self.states_of(tile);
        for (generation, cells) in self.cells.iter_mut().enumerate() {
            if let Some((tiles, original)) = original {
                let Cells { alive, states } = &tiles.cells[generation];
                cells.alive[tile] = alive[original];
                cells.states[range.clone()].copy_from_slice(&states[tiles.states_of(original)]);
            } else {
                cells.alive[tile] = Column::zeroed();
                cells.states[range.clone()].fill(Vector::default());
            }
        }
        self.tiles[tile].touched = [BlockSet::MAX; 2];
        self.awake.remove(tile);
        self.awake.add(tile, original.map_or(0, |(tiles, original)| tiles.awake.blocks(original)));
    }
}
