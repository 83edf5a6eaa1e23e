//! Playing a cycle in which some turns read what others write.
//!
//! Turns are taken in order, each at the place of its cohort's newest member, and then left
//! *open*: nothing is applied, and the cohort only watches the cells that it reads and writes. A
//! turn is *closed* when another is about to change a cell that it reads, or to read one that it
//! writes. The members who have played by then get the turn's effect; the others split off and
//! queue again. So the cells that an open turn reads stay as they were, and any number of cohorts
//! can write one cell without being split, as long as nobody reads it.

use super::observer::{Effect, Observer};
use super::plan::Plan;
use super::schedule::Turn;
use super::workspace::{Cycle, Order};
use crate::corewar::operation::Opcode;
use crate::corewar::rules::MEM_SIZE;

/// The cells that a turn reads, and the address and bytes that it writes.
#[derive(Default)]
struct Footprint {
    /// Addresses and lengths: of the instruction, then of up to two values elsewhere.
    reads: [(u16, u8); 3],
    read_count: usize,
    write: Option<(u16, [u8; 4])>,
}

impl Footprint {
    #[inline(always)]
    fn reads(&self) -> impl Iterator<Item = (u16, u8)> {
        self.reads[..self.read_count].iter().copied()
    }

    fn reads_cell(&self, cell: u16) -> bool {
        let distance = |address| cell.wrapping_sub(address) % MEM_SIZE as u16;
        self.reads().any(|(address, length)| distance(address) < u16::from(length))
    }
}

impl<O: Observer> Cycle<'_, O> {
    /// Queues a turn, before [`play_in_order`](Self::play_in_order).
    #[inline]
    pub fn enqueue(&mut self, turn: Turn) {
        self.work.order.queue.enter(self.machine.cohorts.newest(turn.0.id()), turn);
    }

    /// Opens a read-only turn before any turn is played. It need not be queued, since a write to its cells closes it.
    #[inline(never)]
    pub fn open_early(&mut self, turn: Turn) {
        let footprint = self.footprint(turn);
        self.open(turn, &footprint);
    }

    /// Plays the queued and the open turns, and returns how many it took from the queue.
    #[inline(never)]
    pub fn play_in_order(&mut self) -> usize {
        let mut turns = 0;
        self.work.order.queue.sort();
        while let Some((now, turn)) = self.work.order.queue.pop() {
            self.take_turn(turn, now);
            turns += 1;
        }
        for index in 0..self.work.order.open.len() {
            if let Some(turn) = self.work.order.open[index] {
                self.commit(turn);
            }
        }
        let Order { open, readers, writers, .. } = &mut self.work.order;
        open.clear();
        readers.clear();
        writers.clear();
        turns
    }

    /// Takes the turn of process `now`, the newest of its cohort.
    #[inline(always)]
    fn take_turn(&mut self, turn: Turn, now: u32) {
        if self.observer.wants_every_turn() {
            return self.commit_from(turn, now);
        }
        let mut footprint = self.footprint(turn);
        // Applying open writes to its cells can change which cells the turn reads, so repeat until none is left.
        loop {
            let writers = &self.work.order.writers;
            let written =
                footprint.reads().find_map(|(address, length)| writers.first(address, length));
            let Some(cell) = written else { break };
            while let Some(index) = self.work.order.writers.pop(cell) {
                self.close(index, now);
            }
            footprint = self.footprint(turn);
        }

        let mut is_alone = self.machine.cohorts[turn.0.id()].members.is_one();
        if let Some((address, bytes)) = footprint.write
            && (self.work.order.readers.first(address, 4).is_some()
                || (address..address + 4).any(|cell| footprint.reads_cell(cell)))
        {
            let old: [u8; 4] = *self.machine.arena.bytes.read(address);
            for cell in (0..4)
                .filter(|&index| old[index] != bytes[index])
                .map(|index| address + index as u16)
            {
                while let Some(index) = self.work.order.readers.pop(cell) {
                    self.close(index, now);
                }
                // The turn changes a cell that it reads, so the cohort's next member may behave differently.
                is_alone |= footprint.reads_cell(cell);
            }
        }
        if is_alone { self.commit_from(turn, now) } else { self.open(turn, &footprint) }
    }

    #[inline(never)]
    fn footprint(&self, (entry, pending): Turn) -> Footprint {
        let mut footprint = Footprint::default();
        let mut reads = |address, length| {
            footprint.reads[footprint.read_count] = (address, length);
            footprint.read_count += 1;
        };
        let Some(opcode) = pending else {
            reads(entry.pc(), 1);
            return footprint;
        };
        let effect = match opcode {
            Opcode::St => Plan::unrolled(Opcode::St, entry, self.machine, reads).effect,
            Opcode::Sti => Plan::unrolled(Opcode::Sti, entry, self.machine, reads).effect,
            Opcode::Live => Plan::new(Opcode::Live, entry, self.machine, reads).effect,
            Opcode::Zjmp => Plan::new(Opcode::Zjmp, entry, self.machine, reads).effect,
            _ => Plan::new(opcode, entry, self.machine, reads).effect,
        };
        if let Effect::Write { address, value } = effect {
            footprint.write = Some((address, value.to_be_bytes()));
        }
        footprint
    }

    #[inline(always)]
    fn open(&mut self, turn: Turn, footprint: &Footprint) {
        let Order { open, readers, writers, .. } = &mut self.work.order;
        let index = open.len() as u32;
        open.push(Some(turn));
        footprint.reads().for_each(|(address, length)| readers.add(index, address, length));
        if let Some((address, _)) = footprint.write {
            writers.add(index, address, 4);
        }
    }

    fn close(&mut self, index: u32, now: u32) {
        if let Some(turn) = self.work.order.open[index as usize].take() {
            self.commit_from(turn, now);
        }
    }

    /// Applies the turn to the members from `first` up, and queues the others.
    fn commit_from(&mut self, turn @ (entry, pending): Turn, first: u32) {
        let cohorts = &mut self.machine.cohorts;
        if cohorts.oldest(entry.id()) >= first {
            return self.commit(turn);
        }
        let newer = cohorts.split_from(entry.id(), first);
        self.work.order.queue.enter_late(cohorts.newest(entry.id()), turn);
        if let Some(newer) = newer {
            self.commit((entry.of(newer), pending));
        }
    }
}
