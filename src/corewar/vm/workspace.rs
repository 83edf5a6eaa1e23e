//! What playing a cycle needs besides the battle's state.

use super::cells::CellSet;
use super::cohorts::CohortId;
use super::machine::Machine;
use super::schedule::{Entry, Turn};
use super::store::Store;
use super::turn_queue::TurnQueue;
use super::watches::Watches;
use crate::corewar::rules::MEM_SIZE;

/// Scratch buffers. They are not part of the battle's state, so a checkpoint leaves them out.
#[derive(Default)]
pub(super) struct Workspace {
    /// The cells whose bytes change at some point of the cycle.
    pub changing: CellSet,
    /// The cells whose bytes or owners change.
    pub touched: CellSet,
    /// The cohorts that fetch in this cycle.
    pub fetching: Vec<Entry>,
    pub stores: Vec<Store>,
    pub order: Order,
    pub written: WriteTimes,
    /// Cohorts that have forked, and where their children start.
    pub forks: Vec<(Entry, u16)>,
    pub merge_table: MergeTable,
}

pub(super) struct Cycle<'a, O> {
    pub machine: &'a mut Machine,
    pub work: &'a mut Workspace,
    pub observer: &'a mut O,
}

#[derive(Default)]
pub(super) struct Order {
    pub queue: TurnQueue,
    pub open: Vec<Option<Turn>>,
    pub readers: Watches,
    pub writers: Watches,
}

pub(super) const MERGE_BITS: u32 = 11;

/// Finds cohorts that have reached the same state. Missing a merge only costs time: the result is the same.
pub(super) struct MergeTable {
    /// Indexed by the hash of a state: the last cohort seen in it, with a key that includes the cycle.
    pub slots: Box<[(u64, CohortId); 1 << MERGE_BITS]>,
    /// How many more look-ups may fail before searching is cut back. Each merge raises it.
    credit: u32,
}

impl MergeTable {
    /// Whether to look for merges. While they are rare, that is done in only 64 of every 512 cycles.
    #[inline(always)]
    pub fn should_search(&self, cycle: u32) -> bool {
        self.credit > 0 || cycle % 512 < 64
    }

    #[inline(always)]
    pub fn note(&mut self, has_merged: bool) {
        self.credit = if has_merged {
            (self.credit + 256).min(1 << 16)
        } else {
            self.credit.saturating_sub(1)
        };
    }
}

impl Default for MergeTable {
    fn default() -> Self {
        Self { slots: Box::new([(0, CohortId(0)); 1 << MERGE_BITS]), credit: 0 }
    }
}

/// For each cell, when it was last written: the cycle and the process number, packed so that later turns compare
/// greater. Writes can then be applied in any order, and the latest still wins.
pub(super) struct WriteTimes(Box<[u64; MEM_SIZE]>);

impl Default for WriteTimes {
    fn default() -> Self {
        Self(Box::new([0; MEM_SIZE]))
    }
}

impl WriteTimes {
    /// Records a write of 4 cells, and returns a big-endian byte mask of the cells that no later turn has written.
    #[inline(always)]
    pub fn claim(&mut self, address: u16, cycle: u32, process: u32) -> u32 {
        let time = u64::from(cycle) << 32 | u64::from(!process);
        if let Some(times) = self.0[usize::from(address) % MEM_SIZE..].first_chunk_mut::<4>()
            && times.iter().fold(0, |latest, &time| time.max(latest)) < time
        {
            *times = [time; 4];
            return u32::MAX;
        }
        (0..4).fold(0, |mask, distance| {
            let latest = &mut self.0[usize::from(address + distance) % MEM_SIZE];
            *latest = time.max(*latest);
            mask << 8 | if *latest == time { 0xff } else { 0 }
        })
    }
}
