//! A battle at some cycle, with the history of its cells, which the VM itself does not keep.

use std::cmp::Reverse;

use super::breakpoints::BreakpointTable;
use crate::corewar::{Battle, Effect, Executed, MEM_SIZE, Observer};

/// The VM's units of work between two calls of `should_pause`: about a millisecond.
const SLICE: u64 = 10_000;

/// Asked about every millisecond: whether to return to the caller now.
pub(super) type ShouldPause<'a> = &'a mut dyn FnMut() -> bool;

/// The write that a cell's byte comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, tsify::Tsify)]
pub struct LastWrite {
    /// When it was made. 0 stands for never.
    pub cycle: u32,
    /// The number of the process that made it.
    pub process: u32,
    /// The address of the `st` or `sti`.
    pub pc: u16,
}

/// When each cell was last written, and last ran a `live`.
#[derive(Clone)]
pub(super) struct CellHistory {
    pub writes: [LastWrite; MEM_SIZE],
    /// The cycle in which a `live` last ran there, or 0.
    pub lives: [u32; MEM_SIZE],
}

/// Counts of the events of one cycle.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    /// A measure of work: the VM runs identical processes as one, so they count once here.
    pub events: u32,
    pub executed: u32,
    pub faulty: u32,
    pub jumps: u32,
    pub reports: u32,
    pub forks: u32,
    pub affs: u32,
    pub drops: u32,
}

#[derive(Clone)]
pub(super) struct Cursor {
    pub battle: Battle,
    pub history: Box<CellHistory>,
}

impl Cursor {
    pub fn new(battle: Battle) -> Self {
        let history =
            CellHistory { writes: [LastWrite::default(); MEM_SIZE], lives: [0; MEM_SIZE] };
        Self { battle, history: Box::new(history) }
    }

    pub fn cycle(&self) -> u32 {
        self.battle.cycle()
    }

    /// The most bytes that a clone takes.
    pub fn size(&self) -> usize {
        self.battle.checkpoint_size() + size_of::<CellHistory>()
    }

    /// Plays on, and returns whether it got to the cycle, the end or a breakpoint without a pause.
    pub fn run_to(
        &mut self,
        cycle: u32,
        breakpoints: Option<&mut BreakpointTable>,
        should_pause: ShouldPause,
    ) -> bool {
        let mut recorder =
            Recorder { history: &mut self.history, counts: Counts::default(), breakpoints };
        loop {
            self.battle.run_within(cycle, SLICE, &mut recorder);
            if self.battle.cycle() >= cycle || self.battle.is_over() || recorder.should_pause() {
                return true;
            }
            if should_pause() {
                return false;
            }
        }
    }

    /// Plays one cycle.
    pub fn step(&mut self) -> Counts {
        let mut recorder =
            Recorder { history: &mut self.history, counts: Counts::default(), breakpoints: None };
        self.battle.run_until(self.battle.cycle() + 1, &mut recorder);
        recorder.counts
    }
}

/// One observer serves every purpose, as each costs a copy of the VM in the wasm module.
struct Recorder<'a> {
    history: &'a mut CellHistory,
    counts: Counts,
    breakpoints: Option<&'a mut BreakpointTable>,
}

impl Observer for Recorder<'_> {
    fn cycle_started(&mut self, _cycle: u32) {
        self.counts = Counts::default();
    }

    fn executed(&mut self, event: &Executed<'_>) {
        let &Executed { cycle, process, count, pc, .. } = event;
        let counts = &mut self.counts;
        counts.events += 1;
        counts.executed += count;
        match event.effect {
            Effect::Write { address, .. } => {
                for cell in usize::from(address)..usize::from(address) + 4 {
                    let last = &mut self.history.writes[cell % MEM_SIZE];
                    // A cycle's events come in any order, but its oldest process plays last.
                    if (cycle, Reverse(process)) > (last.cycle, Reverse(last.process)) {
                        *last = LastWrite { cycle, process, pc };
                    }
                }
            }
            Effect::Live(_) => {
                self.history.lives[usize::from(pc)] = cycle;
                counts.reports += event.reported_alive.map_or(0, |_| count);
            }
            Effect::Jump(_) => counts.jumps += count,
            Effect::Fork(_) => counts.forks += count,
            Effect::Aff(_) => counts.affs += count,
            Effect::Nothing if event.instruction.fault.is_some() => counts.faulty += count,
            Effect::Nothing | Effect::Load { .. } => {}
        }
        if let Some(breakpoints) = &mut self.breakpoints {
            breakpoints.record(event);
        }
    }

    fn cycle_to_die_dropped(&mut self, _cycle_to_die: i32) {
        self.counts.drops += 1;
    }

    fn should_pause(&self) -> bool {
        self.breakpoints.as_ref().is_some_and(|breakpoints| breakpoints.is_hit())
    }
}
