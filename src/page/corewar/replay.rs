//! A battle that can be wound to any cycle, stopped at breakpoints and looked into.
//!
//! A battle is deterministic, so going back is a checkpoint and a replay. One copy of it, the
//! lookahead, runs ahead once and leaves the checkpoints; another is the one shown.

use super::archive::{Archive, Sample};
use super::breakpoints::{BreakpointTable, Breakpoints, Stop};
use super::cursor::{Cursor, ShouldPause};
use super::stepping::{BackwardSearch, NextEvent};
use crate::corewar::{Battle, BattleError, Program, Settings};

/// Bytes that the checkpoints may take, unless told otherwise.
const CHECKPOINT_BUDGET: usize = 256 << 20;

/// A way to move through a battle. None goes past its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// To this cycle, whatever the breakpoints.
    Seek(u32),
    /// On to this cycle, or to a breakpoint before it.
    Play(u32),
    /// Until the process with this number has run one more instruction, or is born, or dies.
    NextInstruction(u32),
    /// Back to when the process with this number came to the last instruction that it ran.
    PreviousInstruction(u32),
}

/// What is left to do of a move.
enum Task {
    Seek(u32),
    Play(u32),
    Advance(u32),
    Back(Box<BackwardSearch>),
}

/// A battle that remembers enough to be wound back.
pub struct Replay {
    pub(super) programs: Vec<Program>,
    pub(super) archive: Archive,
    /// Never ahead of the archive.
    pub(super) shown: Cursor,
    pub(super) breakpoints: BreakpointTable,
    task: Option<Task>,
    stop: Option<Stop>,
}

impl Replay {
    /// Loads the programs as players 1, 2 and so on.
    pub fn new(programs: Vec<Program>, settings: Settings) -> Result<Self, BattleError> {
        Self::with_budget(programs, settings, CHECKPOINT_BUDGET)
    }

    /// As [`new`](Self::new), with checkpoints of at most this many bytes in all.
    pub fn with_budget(
        programs: Vec<Program>,
        settings: Settings,
        budget: usize,
    ) -> Result<Self, BattleError> {
        let champions: Vec<_> = programs.iter().map(|it| it.champion().clone()).collect();
        let shown = Cursor::new(Battle::new(&champions, settings)?);
        let archive = Archive::new(shown.clone(), budget);
        let breakpoints = BreakpointTable::default();
        Ok(Self { programs, archive, shown, breakpoints, task: None, stop: None })
    }

    /// The battle at the cycle shown.
    pub fn battle(&self) -> &Battle {
        &self.shown.battle
    }

    /// Makes a move, however long it takes.
    pub fn go(&mut self, step: Move) {
        self.start(step);
        self.resume(|| false);
    }

    /// Begins a move, in place of any that is unfinished. [`resume`](Self::resume) makes it.
    pub fn start(&mut self, step: Move) {
        let cycle = self.shown.cycle();
        let is_resuming = matches!(step, Move::Play(_));
        match self.stop.take() {
            Some(Stop::Instruction { .. }) if is_resuming => self.breakpoints.let_pass(cycle + 1),
            _ if is_resuming => {}
            _ => self.breakpoints.let_pass(0),
        }
        self.task = match step {
            Move::Seek(cycle) => Some(Task::Seek(cycle)),
            Move::Play(cycle) => Some(Task::Play(cycle)),
            Move::NextInstruction(process) => self.archive.birth(process).map(|birth| {
                if birth > cycle { Task::Seek(birth) } else { Task::Advance(process) }
            }),
            Move::PreviousInstruction(process) => {
                BackwardSearch::new(&self.archive, process, cycle).map(Box::new).map(Task::Back)
            }
        };
    }

    /// Works on the move until it is made, which returns `true`, or until `should_pause` says so.
    pub fn resume(&mut self, mut should_pause: impl FnMut() -> bool) -> bool {
        let should_pause: ShouldPause = &mut should_pause;
        while let Some(task) = self.task.take() {
            self.task = match task {
                Task::Seek(cycle) => (!self.seek(cycle, should_pause)).then_some(task),
                Task::Play(cycle) => self.play(cycle, should_pause),
                Task::Advance(process) => self.advance(process, should_pause),
                Task::Back(mut search) => match search.resume(&self.archive, should_pause) {
                    Some(cycle) => Some(Task::Seek(cycle)),
                    None => Some(Task::Back(search)),
                },
            };
            if self.task.is_some() && should_pause() {
                return false;
            }
        }
        true
    }

    /// Runs the lookahead on, without changing the cycle shown. Returns whether it has seen the end.
    pub fn survey(&mut self, mut should_pause: impl FnMut() -> bool) -> bool {
        self.archive.extend(u32::MAX, &mut should_pause)
    }

    /// The furthest cycle that has been played.
    pub fn frontier(&self) -> u32 {
        self.archive.frontier()
    }

    /// The battle's last cycle, once the lookahead has seen it.
    pub fn last_cycle(&self) -> Option<u32> {
        self.archive.last_cycle()
    }

    /// Bytes that the checkpoints take, besides the one of cycle 0.
    pub fn checkpoint_size(&self) -> usize {
        self.archive.size
    }

    /// Replaces the breakpoints. A line that holds no instruction has no effect.
    pub fn set_breakpoints(&mut self, breakpoints: &Breakpoints) {
        self.breakpoints.set(breakpoints, &self.programs, &self.shown.battle);
    }

    /// The breakpoint that ended the last move, if one did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop.filter(|_| self.task.is_none())
    }

    /// Whether a breakpoint has been hit, even if the battle is not yet shown at its cycle.
    pub(super) fn is_stopping(&self) -> bool {
        self.stop.is_some()
    }

    /// Territory and processes at regular cycles from 0, and then at the cycle shown.
    pub fn history(&self) -> Vec<Sample> {
        let earlier = self.archive.samples.iter().take_while(|it| it.cycle < self.shown.cycle());
        earlier.copied().chain([Sample::of(self.battle())]).collect()
    }

    /// Returns whether it reached the cycle without a pause.
    fn seek(&mut self, cycle: u32, should_pause: ShouldPause) -> bool {
        let is_surveyed = self.archive.extend(cycle, should_pause);
        // Until the lookahead reaches the cycle, its last checkpoint is shown, as progress.
        self.archive.rewind(&mut self.shown, cycle);
        is_surveyed && self.shown.run_to(cycle, None, should_pause)
    }

    /// Plays no further than the next check, and returns what is then left to do.
    fn play(&mut self, until: u32, should_pause: ShouldPause) -> Option<Task> {
        let (cycle, battle) = (self.shown.cycle(), &self.shown.battle);
        if cycle >= until || battle.is_over() {
            return None;
        }
        if !self.breakpoints.has_any() {
            return (!self.seek(until, should_pause)).then_some(Task::Play(until));
        }
        let before = battle.process_counts();
        let target = until.min(battle.next_check()).min(self.breakpoints.next_cycle(cycle));
        if !self.archive.extend(target, should_pause) {
            return Some(Task::Play(until));
        }
        self.shown.run_to(target, Some(&mut self.breakpoints), should_pause);
        self.stop = self.breakpoints.take_stop(before, &self.shown.battle);
        match self.stop {
            // A breakpoint on an instruction is noticed as it runs, so go back one cycle.
            Some(Stop::Instruction { .. }) => Some(Task::Seek(self.shown.cycle() - 1)),
            Some(_) => None,
            None => Some(Task::Play(until)),
        }
    }

    /// Takes a process to its next event, and returns what is then left to do.
    fn advance(&mut self, process: u32, should_pause: ShouldPause) -> Option<Task> {
        let next = NextEvent::of(self.battle(), process)?;
        let has_arrived = self.seek(next.cycle, should_pause);
        match (next.executes, has_arrived) {
            (true, true) => None,
            (true, false) => Some(Task::Seek(next.cycle)),
            (false, _) => Some(Task::Advance(process)),
        }
    }
}
