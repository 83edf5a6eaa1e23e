//! Describing the place where a log has gone wrong.

use super::lines::MAX_LINE;
use super::verdict::{Difference, Involved, Verdict};
use super::{Comparer, END_OF_LOG};
use crate::corewar::champion::to_text;
use crate::corewar::instruction::Instruction;

impl Comparer {
    /// The verdict on finding something else than the next expected line.
    pub(super) fn differ(&mut self, found: &[u8]) -> Verdict {
        if self.expected.peek(u32::MAX).is_none()
            && let Some(halt) = self.expected.battle.halt()
        {
            let cycle = self.expected.battle.cycle();
            return Verdict::Undecided(format!("no difference up to cycle {cycle}, where {halt}"));
        }
        let mut difference = self.difference(found);
        if difference.involved.is_none() {
            difference.involved = self.awaited_by(found, difference.cycle);
        }
        Verdict::Different(difference.into())
    }

    pub(super) fn difference(&mut self, found: &[u8]) -> Difference {
        const SHOWN: usize = 300;
        let shorten = |line: &[u8]| match to_text(line) {
            text if text.len() > SHOWN => {
                format!("{}...", &text[..text.floor_char_boundary(SHOWN)])
            }
            text => text,
        };
        let entry = self.expected.peek(u32::MAX).cloned();
        Difference {
            cycle: entry.as_ref().map_or(self.agreement.cycle, |entry| entry.cycle),
            line: self.agreement.lines,
            address: None,
            expected: entry.as_ref().map_or(END_OF_LOG.into(), |_| shorten(self.expected.line())),
            found: shorten(found),
            involved: entry.and_then(|entry| entry.involved),
            note: None,
        }
    }

    pub(super) fn broken_dump(&mut self, found: &[u8]) -> Verdict {
        let (cycle, expected) = (self.agreement.cycle, self.dump.next_row());
        let difference = Difference { cycle, expected, involved: None, ..self.difference(found) };
        Verdict::Different(difference.into())
    }

    /// A difference in the part that was read is kept: it shows a missing newline, for one.
    pub(super) fn refuse_long_line(&mut self) {
        let excess = format!("is longer than the limit of {} KiB", MAX_LINE >> 10);
        match &mut self.verdict {
            Some(Verdict::Different(difference)) => {
                _ = difference.note.get_or_insert(format!("The line {excess}."));
            }
            Some(_) => {}
            None => {
                let line = self.agreement.lines;
                self.verdict = Some(Verdict::Undecided(format!("line {line} {excess}")));
            }
        }
    }

    /// If `line` has a process run an instruction too early, the one that it is waiting for.
    fn awaited_by(&self, line: &[u8], cycle: u32) -> Option<Involved> {
        let number = to_text(line).strip_prefix("P ")?.split('|').next()?.trim().parse().ok()?;
        let mut battle = self.start.clone();
        battle.run_until(cycle.saturating_sub(1), &mut ());
        let process = battle.process(number)?;
        let instruction = Instruction::at(battle.memory(), process.pc.into())?;
        let wait = match process.pending {
            Some(opcode) if opcode != instruction.opcode => return None,
            Some(_) => process.wait,
            None => instruction.opcode.operation().cycles,
        };
        let cycle = battle.cycle() + u32::from(wait);
        Some(Involved { cycle, process: number, pc: process.pc, instruction })
    }
}
