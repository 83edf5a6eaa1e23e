//! Finds the instruction most likely to have caused a wrong byte in a dump.

use std::collections::VecDeque;

use crate::corewar::{Battle, Effect, Executed, Involved, Line, MEM_SIZE, Observer, Program};

/// The VM under test may write too early, so look this far ahead: the cost of the longest operation.
const LOOK_AHEAD: u32 = 1000;
/// How many instructions before the write are shown.
const CONTEXT: usize = 4;

/// Describes the write most likely to explain why `address` is wrong after `cycle`, and the instructions that its
/// process ran just before: a wrong register or carry only shows in a dump through a later write.
pub(super) fn describe(
    start: &Battle,
    programs: &[Program],
    cycle: u32,
    address: usize,
) -> Vec<String> {
    let mut battle = start.clone();
    battle.run_until(cycle.saturating_sub(1), &mut ());
    let mut search = Search { cycle, address, best: None };
    battle.run_until(cycle + LOOK_AHEAD, &mut search);
    let Some((_, write)) = search.best else {
        return vec!["no instruction writes anything at about that time".into()];
    };

    let mut history = History { process: write.process, latest: VecDeque::new() };
    start.clone().run_until(write.cycle - 1, &mut history);
    let describe = |label: &str, Involved { cycle, process, pc, instruction, .. }: Involved| {
        let line = Line::at(pc, programs, start);
        let line = line.map(|Line { player, line }| format!(" (line {line} of player {player})"));
        let fault = instruction.fault.map(|fault| format!(", with no effect: {fault}"));
        let (line, fault) = (line.unwrap_or_default(), fault.unwrap_or_default());
        format!(
            "{label} `{instruction}` at {pc:#06x}{line}, run by process {process} in cycle {cycle}{fault}"
        )
    };
    let earlier = history.latest.into_iter().rev().map(|it| describe("  after:    ", it));
    [describe("instruction:", write)].into_iter().chain(earlier).collect()
}

struct Search {
    cycle: u32,
    address: usize,
    /// The likeliest write so far. One in `cycle` ranks first, then one to `address`, then the earliest.
    best: Option<((bool, bool, u32, u32), Involved)>,
}

impl Observer for Search {
    fn executed(&mut self, event: &Executed<'_>) {
        let Effect::Write { address, .. } = event.effect else { return };
        let is_elsewhere = self.address.wrapping_sub(address.into()) % MEM_SIZE >= 4;
        let rank = (event.cycle != self.cycle, is_elsewhere, event.cycle, event.process);
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, event.into()));
        }
    }
}

struct History {
    process: u32,
    latest: VecDeque<Involved>,
}

impl Observer for History {
    fn wants_every_turn(&self) -> bool {
        true
    }

    fn executed(&mut self, event: &Executed<'_>) {
        if event.process == self.process {
            self.latest.push_back(event.into());
            self.latest.drain(..self.latest.len().saturating_sub(CONTEXT));
        }
    }
}
