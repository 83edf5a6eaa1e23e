//! Describing the place where a log has gone wrong.

use super::expected::Expected;
use super::verdict::{Agreement, Difference, Involved, Verdict};
use crate::corewar::instruction::Instruction;

pub(super) const END_OF_LOG: &str = "the end of the log";

impl Expected {
    /// The verdict when the log has `found` in place of the next expected line.
    pub fn differ(&mut self, so_far: &Agreement, found: &[u8]) -> Verdict {
        if self.peek(u32::MAX).is_none()
            && let Some(halt) = self.battle.halt()
        {
            let cycle = self.battle.cycle();
            return Verdict::Undecided(format!("no difference up to cycle {cycle}, where {halt}"));
        }
        let mut difference = self.difference(so_far, found);
        if difference.involved.is_none() {
            difference.involved = self.awaited_by(found, difference.cycle);
        }
        Verdict::Different(difference.into())
    }

    pub fn difference(&mut self, so_far: &Agreement, found: &[u8]) -> Difference {
        const SHOWN: usize = 300;
        let shorten = |line: &[u8]| match String::from_utf8_lossy(line) {
            text if text.len() > SHOWN => {
                format!("{}...", &text[..text.floor_char_boundary(SHOWN)])
            }
            text => text.into_owned(),
        };
        let entry = self.peek(u32::MAX).cloned();
        Difference {
            cycle: entry.as_ref().map_or(so_far.cycle, |entry| entry.cycle),
            line: so_far.lines,
            address: None,
            expected: entry.as_ref().map_or(END_OF_LOG.into(), |_| shorten(self.line())),
            found: shorten(found),
            involved: entry.and_then(|entry| entry.involved),
            note: None,
        }
    }

    /// If `line` shows a process running an instruction too early, finds the instruction that it is still waiting for.
    fn awaited_by(&self, line: &[u8], cycle: u32) -> Option<Involved> {
        let line = String::from_utf8_lossy(line);
        let number = line.strip_prefix("P ")?.split('|').next()?.trim().parse().ok()?;
        let mut battle = self.start.clone();
        battle.run_until(cycle.saturating_sub(1), &mut ());
        let process = battle.process(number)?;
        let instruction = Instruction::at(battle.memory(), process.pc.into(), battle.dialect())?;
        let wait = match process.pending {
            Some(opcode) if opcode != instruction.opcode => return None,
            Some(_) => process.wait,
            None => instruction.opcode.operation().cycles,
        };
        let cycle = battle.cycle() + u32::from(wait);
        Some(Involved { cycle, process: number, pc: process.pc, instruction })
    }
}
