//! A battle together with what the VM itself has no need to remember.

use std::cmp::Reverse;

use super::ShouldPause;
use super::breakpoints::Tripwire;
use crate::corewar::{Battle, Effect, Executed, MEM_SIZE, Observer, Opcode};

/// The VM's units of work between two questions to the caller: about a millisecond.
const SLICE: u64 = 10_000;

/// The write that a cell's byte comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LastWrite {
    /// When it was made. 0 stands for never.
    pub cycle: u32,
    /// The number of the process that made it.
    pub process: u32,
    /// The address of the `st` or `sti`.
    pub pc: u16,
}

/// By cell.
#[derive(Clone)]
pub(super) struct Marks {
    pub writes: [LastWrite; MEM_SIZE],
    /// The cycle in which a `live` last ran there, or 0.
    pub lives: [u32; MEM_SIZE],
}

/// Counts of the instructions of one cycle.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Processes that do the same thing count once here, as they do in the VM's time.
    pub events: u32,
    pub executed: u32,
    pub faulty: u32,
    pub jumps: u32,
    pub reports: u32,
    pub forks: u32,
    pub affs: u32,
}

#[derive(Clone)]
pub(super) struct Cursor {
    pub battle: Battle,
    pub marks: Box<Marks>,
}

impl Cursor {
    pub fn new(battle: Battle) -> Self {
        let marks = Marks { writes: [LastWrite::default(); MEM_SIZE], lives: [0; MEM_SIZE] };
        Self { battle, marks: Box::new(marks) }
    }

    pub fn cycle(&self) -> u32 {
        self.battle.cycle()
    }

    /// The most bytes that a clone takes.
    pub fn size(&self) -> usize {
        self.battle.checkpoint_size() + size_of::<Marks>()
    }

    /// Plays on, and returns whether it got to the cycle, the end or the tripwire without a pause.
    pub fn run_to(
        &mut self,
        cycle: u32,
        tripwire: Option<&mut Tripwire>,
        should_pause: ShouldPause,
    ) -> bool {
        let mut recorder = Recorder { marks: &mut self.marks, tally: Tally::default(), tripwire };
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
    pub fn step(&mut self) -> Tally {
        let mut recorder =
            Recorder { marks: &mut self.marks, tally: Tally::default(), tripwire: None };
        self.battle.run_until(self.battle.cycle() + 1, &mut recorder);
        recorder.tally
    }
}

/// One observer serves every purpose, as each costs a copy of the VM in the wasm module.
struct Recorder<'a> {
    marks: &'a mut Marks,
    tally: Tally,
    tripwire: Option<&'a mut Tripwire>,
}

impl Observer for Recorder<'_> {
    fn cycle_started(&mut self, _cycle: u32) {
        self.tally = Tally::default();
    }

    fn executed(&mut self, event: &Executed<'_>) {
        let &Executed { cycle, process, count, pc, .. } = event;
        let tally = &mut self.tally;
        tally.events += 1;
        tally.executed += count;
        match event.effect {
            Effect::Write { address, .. } => {
                for cell in usize::from(address)..usize::from(address) + 4 {
                    let last = &mut self.marks.writes[cell % MEM_SIZE];
                    // A cycle's events come in any order, but its oldest process plays last.
                    if (cycle, Reverse(process)) > (last.cycle, Reverse(last.process)) {
                        *last = LastWrite { cycle, process, pc };
                    }
                }
            }
            Effect::Live(_) => {
                self.marks.lives[usize::from(pc)] = cycle;
                tally.reports += event.reported_alive.map_or(0, |_| count);
            }
            Effect::Jump(_) => tally.jumps += count,
            Effect::Fork(_) => tally.forks += count,
            Effect::Aff(_) => tally.affs += count,
            Effect::Nothing if event.instruction.opcode != Opcode::Zjmp => tally.faulty += count,
            Effect::Nothing | Effect::Load { .. } => {}
        }
        if let Some(tripwire) = &mut self.tripwire {
            tripwire.hear(event);
        }
    }

    fn should_pause(&self) -> bool {
        self.tripwire.as_ref().is_some_and(|tripwire| tripwire.is_tripped())
    }
}
