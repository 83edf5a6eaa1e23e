//! Looking into the cycle shown.

use super::cursor::LastWrite;
use super::replay::Replay;
use crate::corewar::{Instruction, MEM_SIZE, Process};

/// The source line that a cell was loaded from, while that instruction's opcode is still there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Origin {
    /// From 1.
    pub player: u8,
    /// From 1.
    pub line: u32,
    /// The address of the line's first byte.
    pub address: u16,
    /// Whether all of its bytes are as they were loaded.
    pub is_intact: bool,
}

/// What is known of a cell.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CellReport {
    pub address: u16,
    pub byte: u8,
    /// The player who loaded or last wrote it, or 0.
    pub owner: u8,
    /// What a process that came here would run, as source.
    pub instruction: Option<String>,
    /// Why that would have no effect.
    pub fault: Option<String>,
    /// Where it comes from, if from a source.
    pub origin: Option<Origin>,
    /// Where it comes from, if from a process.
    pub last_write: Option<LastWrite>,
}

/// What is known of a process.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProcessReport {
    /// From 1, in order of birth.
    pub number: u32,
    /// The player from whom it descends.
    pub player: u8,
    /// Its address.
    pub pc: u16,
    /// `r1` to `r16`.
    pub registers: Vec<i32>,
    /// Whether a `zjmp` would jump.
    pub carry: bool,
    /// The operation that it has fetched.
    pub pending: Option<&'static str>,
    /// In how many cycles that runs.
    pub wait: u16,
    /// The cycle of its last `live`, or 0.
    pub last_live: u32,
    /// The instruction that is now at its address, as source.
    pub instruction: Option<String>,
    /// The line that it is on, which may be another player's.
    pub origin: Option<Origin>,
}

impl Replay {
    /// Describes a cell.
    pub fn cell(&self, address: u16) -> CellReport {
        let (battle, index) = (self.battle(), usize::from(address) % MEM_SIZE);
        let instruction = Instruction::at(battle.memory(), index, battle.dialect());
        CellReport {
            address: index as u16,
            byte: battle.memory()[index],
            owner: battle.owners()[index],
            instruction: instruction.map(|instruction| instruction.to_string()),
            fault: instruction.and_then(|it| it.fault).map(|fault| fault.to_string()),
            origin: self.origin(index),
            last_write: Some(self.shown.history.writes[index]).filter(|write| write.cycle > 0),
        }
    }

    /// Describes a process, if it is alive.
    pub fn process(&self, number: u32) -> Option<ProcessReport> {
        self.battle().process(number).map(|process| self.describe(&process))
    }

    /// Describes part of the list of [`Battle::processes`](crate::corewar::Battle::processes).
    pub fn processes(&self, player: Option<u8>, skip: usize, count: usize) -> Vec<ProcessReport> {
        self.battle().processes(player, skip, count).iter().map(|it| self.describe(it)).collect()
    }

    /// For each cell, the cycle in which it was last written, or 0.
    pub fn write_cycles(&self) -> Vec<u32> {
        self.shown.history.writes.iter().map(|write| write.cycle).collect()
    }

    /// For each cell, the cycle in which a `live` last ran there, or 0.
    pub fn live_cycles(&self) -> &[u32] {
        &self.shown.history.lives
    }

    fn describe(&self, process: &Process) -> ProcessReport {
        let &Process { number, player, pc, registers, carry, pending, wait, last_live, .. } =
            process;
        let CellReport { instruction, origin, .. } = self.cell(pc);
        ProcessReport {
            number,
            player,
            pc,
            registers: registers.to_vec(),
            carry,
            pending: pending.map(|opcode| self.battle().dialect().operation(opcode).name),
            wait,
            last_live,
            instruction,
            origin,
        }
    }

    fn origin(&self, address: usize) -> Option<Origin> {
        let battle = self.battle();
        (1..).zip(&self.programs).find_map(|(player, program)| {
            let start = usize::from(battle.load_address(player));
            let line = program.line_at(address.checked_sub(start)?)?;
            let loaded = &program.champion().code()[line.address..][..line.size];
            let now = &battle.memory()[start + line.address..][..line.size];
            (now[0] == loaded[0]).then_some(Origin {
                player,
                line: line.line as u32,
                address: (start + line.address) as u16,
                is_intact: now == loaded,
            })
        })
    }
}
