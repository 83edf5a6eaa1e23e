//! When each cohort has its next turn.
//!
//! An operation always takes the same number of cycles, so those that wait for it finish in the
//! order in which they began. One queue for each operation is therefore sorted by itself.

use super::cohorts::CohortId;
use crate::corewar::operation::{OPERATIONS, Opcode};
use crate::corewar::rules::MEM_SIZE;

/// More cycles than any operation takes.
const HORIZON: usize = 1024;

/// A cohort, with all that most of its turns need to know of it. From the top: its id, the low 16
/// bits of the cycle of its last fetch, and 16 bits of state: the player, the carry and the pc.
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

/// Those before `head` have had their turn. Unlike a ring, this gives a cycle's turns as a slice.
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

    /// The first of those, if they are a [`crowd`].
    #[inline(always)]
    pub fn due_crowd(&self, opcode: Opcode, cycle: u32) -> Option<&[Entry]> {
        let entries = &self.entries[self.head..];
        entries.first().filter(|first| first.wait(opcode, cycle) == 0).and_then(|_| crowd(entries))
    }

    #[inline(always)]
    pub fn pass(&mut self, count: usize) {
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
    /// The others, by their operation.
    waiting: [Queue; 16],
    /// By cycle, a bit for each operation that may run in it.
    due: [u16; HORIZON],
}

impl Schedule {
    pub fn new() -> Self {
        Self { fetching: Vec::new(), waiting: Default::default(), due: [0; HORIZON] }
    }

    /// Has a cohort wait for the operation whose opcode is `byte`, or step over any other byte.
    /// Returns the operation's bit, for [`announce`](Self::announce).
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

    /// The same for a [`crowd`].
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

    /// Has the first `count` cohorts of a queue fetch in the next cycle, in the state of `next`.
    pub fn finish_all(&mut self, opcode: Opcode, count: usize, next: Entry) -> &[Entry] {
        let queue = &mut self.waiting[opcode as usize - 1];
        self.fetching
            .extend(queue.entries[queue.head..][..count].iter().map(|it| next.of(it.id())));
        queue.pass(count);
        &self.fetching[self.fetching.len() - count..]
    }

    /// Notes when the operations that were fetched in `cycle` run.
    #[inline(always)]
    pub fn announce(&mut self, fetched: u16, cycle: u32) {
        for opcode in opcodes(fetched) {
            let due = cycle + u32::from(opcode.operation().cycles) - 1;
            self.due[due as usize % HORIZON] |= bit(opcode);
        }
    }

    /// Begins a cycle, and returns a bit for each operation that runs in it.
    #[inline(always)]
    pub fn take_due(&mut self, cycle: u32) -> u16 {
        std::mem::take(&mut self.due[cycle as usize % HORIZON])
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

    /// Also frees the room of queues that a crowd has left.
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

/// The first entries, if many of them differ only in their cohorts. These then have the same turn,
/// unless it depends on their registers.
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
