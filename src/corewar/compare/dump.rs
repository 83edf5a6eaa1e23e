//! Reading another VM's dumps, and comparing them with the arena.

use super::verdict::{Difference, Involved};
use crate::corewar::rules::MEM_SIZE;
use crate::corewar::vm::{Battle, Effect, Executed, Observer};

/// A dump, as far as it has been read. Rows may have any length.
#[derive(Default)]
pub(super) struct Dump {
    bytes: Vec<u8>,
    /// For each byte, the number of the log's line that it was on.
    lines: Vec<u64>,
}

impl Dump {
    pub fn is_started(&self) -> bool {
        !self.bytes.is_empty()
    }

    pub fn is_complete(&self) -> bool {
        self.bytes.len() == MEM_SIZE
    }

    pub fn first_line(&self) -> u64 {
        self.lines.first().copied().unwrap_or(0)
    }

    /// What the next line must be.
    pub fn next_row(&self) -> String {
        format!("the row of a dump for address {:#06x}, in hexadecimal", self.bytes.len())
    }

    /// Adds a row. Returns `None` if the text is not the dump's next row.
    pub fn add_row(&mut self, row: &[u8], line: u64) -> Option<()> {
        // 01-edu's VM leaves out the zeros at the end.
        if row == b"..." && self.is_started() {
            self.bytes.resize(MEM_SIZE, 0);
            self.lines.resize(MEM_SIZE, line);
            return Some(());
        }
        let row = str::from_utf8(row).ok()?.get(2..)?;
        let (address, bytes) = row.split_once(':').or_else(|| row.split_once(' '))?;
        let address = usize::from_str_radix(address.trim(), 16).ok()?;
        let byte = |word: &str| u8::from_str_radix(word, 16).ok().filter(|_| word.len() == 2);
        let bytes: Vec<_> = bytes.split_whitespace().map(byte).collect::<Option<_>>()?;
        let fits = (1..=MEM_SIZE - self.bytes.len()).contains(&bytes.len());
        (address == self.bytes.len() && fits).then(|| {
            self.bytes.extend(bytes);
            self.lines.resize(self.bytes.len(), line);
        })
    }

    fn wrong_bytes(&self, battle: &Battle) -> usize {
        self.bytes.iter().zip(battle.memory()).filter(|(theirs, ours)| theirs != ours).count()
    }
}

/// Checks a log's dumps in order, running its own battle forward to each.
pub(super) struct DumpChecker {
    battle: Battle,
    writers: LastWriters,
}

impl DumpChecker {
    pub fn new(battle: Battle) -> Self {
        Self { battle, writers: LastWriters(vec![None; MEM_SIZE]) }
    }

    /// The first cycle, from `earliest` on, whose arena is most like the dump.
    pub fn closest_cycle(&self, dump: &Dump, earliest: u32) -> u32 {
        let mut battle = self.battle.clone();
        battle.run_until(earliest, &mut ());
        let mut best = (dump.wrong_bytes(&battle), battle.cycle());
        while best.0 > 0 && !battle.is_over() {
            battle.run_until(u32::MAX, &mut UntilWrite(false));
            if !battle.is_over() {
                best = best.min((dump.wrong_bytes(&battle), battle.cycle()));
            }
        }
        best.1
    }

    pub fn check(&mut self, dump: &Dump, cycle: u32) -> Option<Difference> {
        self.battle.run_until(cycle, &mut self.writers);
        let memory = self.battle.memory();
        let address = dump.bytes.iter().zip(memory).position(|(theirs, ours)| theirs != ours)?;
        let involved = self.writers.0[address];
        let count = match dump.wrong_bytes(&self.battle) {
            1 => "No other byte differs.".into(),
            count => format!("{count} bytes differ."),
        };
        let history = if involved.is_none() { " Nothing has written this one yet." } else { "" };
        Some(Difference {
            cycle,
            line: dump.lines[address],
            address: Some(address as u16),
            expected: format!("{:02x}", memory[address]),
            found: format!("{:02x}", dump.bytes[address]),
            involved,
            note: Some(count + history),
        })
    }
}

struct LastWriters(Vec<Option<Involved>>);

impl Observer for LastWriters {
    fn executed(&mut self, event: &Executed<'_>) {
        let Effect::Write { address, .. } = event.effect else { return };
        for address in address..address + 4 {
            let last = &mut self.0[usize::from(address) % MEM_SIZE];
            if last.is_none_or(|last| last.cycle < event.cycle || last.process > event.process) {
                *last = Some(event.into());
            }
        }
    }
}

struct UntilWrite(bool);

impl Observer for UntilWrite {
    fn executed(&mut self, event: &Executed<'_>) {
        self.0 |= matches!(event.effect, Effect::Write { .. });
    }

    fn should_pause(&self) -> bool {
        self.0
    }
}
