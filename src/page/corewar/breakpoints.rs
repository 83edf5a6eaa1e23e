//! Where a battle stops by itself.

use serde::{Deserialize, Serialize};

use crate::corewar::{Battle, Effect, Executed, Line, MAX_PLAYERS, MEM_SIZE, Program};

/// Cells from `first` to `last`, both included. If `last` is the lower, they go round the arena.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, tsify::Tsify,
)]
pub struct Watch {
    pub first: u16,
    pub last: u16,
}

/// Everything that stops a battle in play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
pub struct Breakpoints {
    /// Just before any process runs the operation of one of these lines, where it was loaded.
    /// They are stored with their players.
    #[serde(skip)]
    pub lines: Vec<Line>,
    /// Just before any process runs an instruction at one of these addresses.
    pub addresses: Vec<u16>,
    /// At these cycles.
    pub cycles: Vec<u32>,
    /// Just after a write to one of these ranges.
    pub watches: Vec<Watch>,
    /// Just after a player's last process dies.
    pub elimination: bool,
}

/// One of the [`Breakpoints`] that belong to no source.
#[derive(Clone, Copy, Debug, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Breakpoint {
    Address(u16),
    Cycle(u32),
    Watch(Watch),
    Elimination,
}

impl Breakpoints {
    /// Sets or clears a breakpoint, or else toggles it.
    pub(super) fn set(&mut self, breakpoint: Breakpoint, is_set: Option<bool>) {
        fn set_in<T: Ord>(list: &mut Vec<T>, item: T, is_set: Option<bool>) {
            let is_set = is_set.unwrap_or(!list.contains(&item));
            list.retain(|other| *other != item);
            list.extend(is_set.then_some(item));
            list.sort();
        }
        match breakpoint {
            Breakpoint::Address(address) => set_in(&mut self.addresses, address, is_set),
            Breakpoint::Cycle(cycle) => set_in(&mut self.cycles, cycle, is_set),
            Breakpoint::Watch(watch) => set_in(&mut self.watches, watch, is_set),
            Breakpoint::Elimination => self.elimination = is_set.unwrap_or(!self.elimination),
        }
    }
}

/// Why a battle has stopped. Of several processes at once, it names the oldest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, tsify::Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Stop {
    /// An instruction under a breakpoint runs in the next cycle.
    Instruction { process: u32, address: u16 },
    /// A watched cell has been written. `address` is the write's first that is watched.
    Write { process: u32, address: u16 },
    /// A player has lost its last process.
    Elimination { player: u8 },
    /// The cycle has a breakpoint.
    Cycle,
}

/// The breakpoints on one cell.
#[derive(Clone, Copy, Default)]
struct CellBreakpoints {
    /// Bit `n - 1` stops the operation with opcode `n`.
    operations: u16,
    is_watched: bool,
}

/// Breakpoints in the form that is quick to test, and what has run into them.
#[derive(Default)]
pub(super) struct BreakpointTable {
    /// By address. Empty while there are no breakpoints at all.
    cells: Vec<CellBreakpoints>,
    cycles: Vec<u32>,
    elimination: bool,
    /// The cycle whose instructions have already stopped the battle once.
    passed: u32,
    /// The process and the address of the first hit since the last stop.
    instruction: Option<(u32, u16)>,
    write: Option<(u32, u16)>,
}

impl BreakpointTable {
    pub fn set(&mut self, breakpoints: &Breakpoints, programs: &[Program], battle: &Battle) {
        let Breakpoints { lines, addresses, cycles, watches, elimination } = breakpoints;
        self.cycles.clone_from(cycles);
        self.elimination = *elimination;
        self.cells.clear();
        if *breakpoints == Breakpoints::default() {
            return;
        }
        self.cells.resize(MEM_SIZE, CellBreakpoints::default());
        for &Line { player, line } in lines {
            let Some(program) = programs.get(usize::from(player).wrapping_sub(1)) else { continue };
            if let Some(line) = program.lines().iter().find(|it| it.line == line as usize) {
                let address = usize::from(battle.load_address(player)) + line.address;
                self.cells[address].operations |=
                    1 << (program.champion().code()[line.address] - 1);
            }
        }
        for &address in addresses {
            self.cells[usize::from(address) % MEM_SIZE].operations = u16::MAX;
        }
        for &Watch { first, last } in watches {
            for offset in 0..=usize::from(last.wrapping_sub(first)) % MEM_SIZE {
                self.cells[(usize::from(first) + offset) % MEM_SIZE].is_watched = true;
            }
        }
    }

    pub fn has_any(&self) -> bool {
        !self.cells.is_empty()
    }

    /// The addresses at which an instruction may stop the battle, and those that are watched.
    pub fn marked(&self) -> (Vec<u16>, Vec<u16>) {
        let addresses = |is_marked: fn(&CellBreakpoints) -> bool| {
            (0..).zip(&self.cells).filter(|(_, cell)| is_marked(cell)).map(|it| it.0).collect()
        };
        (addresses(|cell| cell.operations != 0), addresses(|cell| cell.is_watched))
    }

    /// Lets the instructions of one cycle run, so that play can go on from a stop.
    pub fn let_pass(&mut self, cycle: u32) {
        self.passed = cycle;
    }

    /// The first cycle with a breakpoint after this one.
    pub fn next_cycle(&self, after: u32) -> u32 {
        self.cycles.iter().copied().filter(|&cycle| cycle > after).min().unwrap_or(u32::MAX)
    }

    pub fn record(&mut self, event: &Executed<'_>) {
        let keep_oldest = |found: &mut Option<(u32, u16)>, address| {
            let hit = (event.process, address);
            *found = Some(found.map_or(hit, |other| other.min(hit)));
        };
        let operation = 1 << (event.instruction.opcode as u16 - 1);
        if self.cells[usize::from(event.pc)].operations & operation != 0
            && event.cycle != self.passed
        {
            keep_oldest(&mut self.instruction, event.pc);
        }
        if let Effect::Write { address, .. } = event.effect {
            let mut cells = (address..address + 4).map(|cell| cell % MEM_SIZE as u16);
            if let Some(cell) = cells.find(|&cell| self.cells[usize::from(cell)].is_watched) {
                keep_oldest(&mut self.write, cell);
            }
        }
    }

    pub fn is_hit(&self) -> bool {
        self.instruction.is_some() || self.write.is_some()
    }

    /// Why to stop after a stretch of play that began with these counts of processes.
    pub fn take_stop(&mut self, before: [u32; MAX_PLAYERS], battle: &Battle) -> Option<Stop> {
        let mut counts = (1..).zip(before.into_iter().zip(battle.process_counts()));
        let eliminated = counts.find(|&(_, (then, now))| self.elimination && then > 0 && now == 0);
        match (self.instruction.take(), self.write.take(), eliminated) {
            (Some((process, address)), ..) => Some(Stop::Instruction { process, address }),
            (_, Some((process, address)), _) => Some(Stop::Write { process, address }),
            (.., Some((player, _))) => Some(Stop::Elimination { player }),
            _ => self.cycles.contains(&battle.cycle()).then_some(Stop::Cycle),
        }
    }
}
