//! When each cohort has its next turn.
//!
//! An operation always takes the same number of cycles, so cohorts finish it in the order in which they fetched it. A
//! FIFO queue for each operation therefore stays sorted by due cycle.

use super::cohorts::CohortId;
use crate::corewar::operation::{OPERATIONS, Opcode};
use crate::corewar::rules::MEM_SIZE;

/// The length of the ring of due cycles: more than any operation takes.
const DUE_CYCLES: usize = 1024;

/// A cohort, packed with the data that most turns need. From the high bits: its id, the low 16 bits of the cycle of its
/// last fetch, and 16 bits of state: the player, the carry and the pc.
#[derive(Clone, Copy)]
pub(super) struct Entry(u64);

const PC: u64 = MEM_SIZE as u64 - 1;
const CARRY: u64 = MEM_SIZE as u64;

impl Entry {
    pub fn new(id: CohortId, player: u8, pc: u16) -> Self {
        Self(u64::from(player) << 13).of(id).at(pc)
    }

    #[inline(always)]
    pub fn id(self) -> CohortId {
        CohortId((self.0 >> 32) as u32)
    }

    #[inline(always)]
    pub fn state(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub fn pc(self) -> u16 {
        (self.0 & PC) as u16
    }

    #[inline(always)]
    pub fn carry(self) -> bool {
        self.0 & CARRY != 0
    }

    #[inline(always)]
    pub fn player(self) -> u8 {
        (self.state() >> 13) as u8
    }

    #[inline(always)]
    pub fn at(self, pc: u16) -> Self {
        Self(self.0 & !PC | u64::from(pc) & PC)
    }

    #[inline(always)]
    pub fn with_carry(self, carry: bool) -> Self {
        Self(self.0 & !CARRY | (u64::from(carry) * CARRY))
    }

    #[inline(always)]
    pub fn of(self, id: CohortId) -> Self {
        Self(u64::from(id.0) << 32 | u64::from(self.0 as u32))
    }

    /// Cycles from `cycle` until the operation that it has fetched runs.
    #[inline(always)]
    pub fn wait(self, opcode: Opcode, cycle: u32) -> u16 {
        ((self.0 >> 16) as u16)
            .wrapping_add(opcode.operation().cycles - 1)
            .wrapping_sub(cycle as u16)
    }
}

/// A cohort's next turn: to run an operation or, with none, to fetch one.
pub(super) type Turn = (Entry, Option<Opcode>);

/// A FIFO whose entries before `head` have been played. Unlike a ring buffer, it gives a cycle's turns as one slice.
#[derive(Clone, Default)]
pub(super) struct Queue {
    entries: Vec<Entry>,
    head: usize,
}

impl Queue {
    /// The cohorts that run the queue's operation in `cycle`.
    #[inline(always)]
    pub fn due(&self, opcode: Opcode, cycle: u32) -> impl Iterator<Item = Entry> {
        self.entries[self.head..].iter().copied().take_while(move |it| it.wait(opcode, cycle) == 0)
    }

    /// The leading cohorts that are due in `cycle`, if they form a [`crowd`].
    #[inline(always)]
    pub fn due_crowd(&self, opcode: Opcode, cycle: u32) -> Option<&[Entry]> {
        let entries = &self.entries[self.head..];
        entries.first().filter(|first| first.wait(opcode, cycle) == 0).and_then(|_| crowd(entries))
    }

    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.head += count;
        if self.head == self.entries.len() {
            self.entries.clear();
            self.head = 0;
        } else if self.head >= 64 + 2 * (self.entries.len() - self.head) {
            self.entries.drain(..std::mem::take(&mut self.head));
        }
    }
}

#[derive(Clone)]
pub(super) struct Schedule {
    /// The cohorts that fetch in the next cycle.
    pub fetching: Vec<Entry>,
    /// The cohorts that are waiting for an operation to finish, in a queue for each operation.
    waiting: [Queue; 16],
    /// By cycle, a bit for each operation that may run in it.
    due: [u16; DUE_CYCLES],
}

impl Schedule {
    pub fn new() -> Self {
        Self { fetching: Vec::new(), waiting: Default::default(), due: [0; DUE_CYCLES] }
    }

    /// Queues a cohort for the operation whose opcode is `byte`. If `byte` is no opcode, the cohort steps over it.
    /// Returns the operation's bit, for [`mark_due`](Self::mark_due).
    #[inline(always)]
    pub fn fetch(&mut self, entry: Entry, byte: u8, cycle: u32) -> u16 {
        let index = usize::from(byte).wrapping_sub(1);
        let Some(queue) = self.waiting.get_mut(index) else {
            self.fetching.push(entry.at(entry.pc() + 1));
            return 0;
        };
        queue.entries.push(Entry(entry.0 & !0xffff_0000 | u64::from(cycle << 16)));
        1 << index
    }

    /// Like [`fetch`](Self::fetch), for a whole [`crowd`].
    pub fn fetch_all(&mut self, crowd: &[Entry], byte: u8, cycle: u32) -> u16 {
        let fetched = self.fetch(crowd[0], byte, cycle);
        let list = match self.waiting.get_mut(fetched.trailing_zeros() as usize) {
            Some(queue) => &mut queue.entries,
            None => &mut self.fetching,
        };
        let first = list[list.len() - 1];
        list.extend(crowd[1..].iter().map(|entry| first.of(entry.id())));
        fetched
    }

    /// Moves the first `count` cohorts of a queue to the next cycle's fetches, with the pc and carry of `next`.
    pub fn finish_all(&mut self, opcode: Opcode, count: usize, next: Entry) -> &[Entry] {
        let queue = &mut self.waiting[opcode as usize - 1];
        self.fetching
            .extend(queue.entries[queue.head..][..count].iter().map(|it| next.of(it.id())));
        queue.advance(count);
        &self.fetching[self.fetching.len() - count..]
    }

    /// Marks the cycles in which the operations fetched in `cycle` will run.
    #[inline(always)]
    pub fn mark_due(&mut self, fetched: u16, cycle: u32) {
        for opcode in opcodes(fetched) {
            let due = cycle + u32::from(opcode.operation().cycles) - 1;
            self.due[due as usize % DUE_CYCLES] |= bit(opcode);
        }
    }

    /// Begins a cycle, and returns a bit for each operation that runs in it.
    #[inline(always)]
    pub fn take_due(&mut self, cycle: u32) -> u16 {
        std::mem::take(&mut self.due[cycle as usize % DUE_CYCLES])
    }

    #[inline(always)]
    pub fn waiting(&self, opcode: Opcode) -> &Queue {
        &self.waiting[opcode as usize - 1]
    }

    #[inline(always)]
    pub fn queue(&mut self, opcode: Opcode) -> &mut Queue {
        &mut self.waiting[opcode as usize - 1]
    }

    pub fn iter(&self) -> impl Iterator<Item = Turn> {
        let queues = self.waiting.iter().zip(&OPERATIONS);
        let waiting = queues.flat_map(|(queue, it)| {
            queue.entries[queue.head..].iter().map(|&entry| (entry, Some(it.opcode)))
        });
        self.fetching.iter().map(|&entry| (entry, None)).chain(waiting)
    }

    /// Keeps only the turns for which `keep` is true, and shrinks queues that have become mostly empty.
    pub fn retain(&mut self, mut keep: impl FnMut(Turn) -> bool) {
        self.fetching.retain(|&entry| keep((entry, None)));
        for (Queue { entries, head }, operation) in self.waiting.iter_mut().zip(&OPERATIONS) {
            entries.drain(..std::mem::take(head));
            entries.retain(|&entry| keep((entry, Some(operation.opcode))));
            entries.shrink_to(4 * entries.len() + 256);
        }
    }

    #[cfg(any(feature = "page", feature = "cli"))]
    pub fn heap_size(&self) -> usize {
        let waiting: usize = self.waiting.iter().map(|queue| size_of_val(&*queue.entries)).sum();
        waiting + size_of_val(&*self.fetching)
    }
}

/// The leading entries, if at least 16 have the same player, pc, carry and fetch cycle. They all behave alike, unless
/// the instruction reads registers.
#[inline(always)]
pub(super) fn crowd(entries: &[Entry]) -> Option<&[Entry]> {
    const MIN: usize = 16;
    let is_alike = |entry: &Entry| entry.0 as u32 == entries[0].0 as u32;
    let is_crowd =
        |chunk: &[Entry; MIN]| chunk.iter().fold(true, |all, entry| all & is_alike(entry));
    entries.get(MIN - 1).filter(|last| is_alike(last))?;
    let whole = MIN * entries.as_chunks().0.iter().take_while(|chunk| is_crowd(chunk)).count();
    (whole > 0)
        .then(|| &entries[..whole + entries[whole..].iter().take_while(|it| is_alike(it)).count()])
}

pub(super) const fn bit(opcode: Opcode) -> u16 {
    1 << (opcode as u16 - 1)
}

/// The operations whose bits are set.
#[inline(always)]
pub(super) fn opcodes(mut bits: u16) -> impl Iterator<Item = Opcode> {
    std::iter::from_fn(move || {
        let operation = OPERATIONS.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(operation.opcode)
    })
}
