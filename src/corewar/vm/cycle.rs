//! Playing one cycle. Turns are played in any order wherever the order cannot affect the result.

use super::machine::Machine;
use super::observer::{AnyObserver, Effect, Observer};
use super::plan::Plan;
use super::schedule::{Entry, Turn, bit, crowd, opcodes};
use super::store::Store;
use super::workspace::{Cycle, Workspace};
use crate::corewar::operation::Opcode;

const WRITERS: u16 = bit(Opcode::St) | bit(Opcode::Sti);

impl Workspace {
    /// Plays the fetches and the operations that are `due`, and returns an estimate of the work done.
    ///
    /// This code is large, so it has only two instances: one without an observer, and one with a `dyn` observer.
    #[inline]
    pub fn play_cycle(
        &mut self,
        machine: &mut Machine,
        due: u16,
        observer: &mut impl Observer,
    ) -> u64 {
        let (every_turn, fetches) = (observer.wants_every_turn(), observer.wants_fetches());
        match every_turn || fetches || observer.wants_instructions() {
            true => {
                self.play_observed(machine, due, &mut AnyObserver { observer, every_turn, fetches })
            }
            false => self.play_unobserved(machine, due),
        }
    }

    #[inline(never)]
    fn play_observed(
        &mut self,
        machine: &mut Machine,
        due: u16,
        observer: &mut AnyObserver<'_>,
    ) -> u64 {
        Cycle { machine, work: self, observer }.play(due)
    }

    #[inline(never)]
    fn play_unobserved(&mut self, machine: &mut Machine, due: u16) -> u64 {
        Cycle { machine, work: self, observer: &mut () }.play(due)
    }
}

impl<O: Observer> Cycle<'_, O> {
    #[inline(always)]
    fn play(mut self, due: u16) -> u64 {
        self.work.fetching.clear();
        std::mem::swap(&mut self.work.fetching, &mut self.machine.schedule.fetching);
        let mut work = 0;
        if self.observer.wants_every_turn() {
            self.for_each_turn(due, Self::enqueue);
            work += self.play_in_order();
        } else if due & WRITERS == 0 {
            self.play_readers::<false>(due);
        } else {
            work += self.play_with_writers(due);
        }
        if !self.work.forks.is_empty() {
            work += self.finish_forks();
        }
        (work + self.work.fetching.len()) as u64
    }

    /// Removes from its queue each cohort that runs `opcode` in this cycle, and passes it to `take`.
    #[inline(always)]
    fn drain(&mut self, opcode: Opcode, mut take: impl FnMut(&mut Self, Entry)) {
        // Taking the queue out is safe: only a fetch adds to one, and `take` never fetches.
        let mut queue = std::mem::take(self.machine.schedule.queue(opcode));
        let mut count = 0;
        for entry in queue.due(opcode, self.machine.cycle) {
            take(self, entry);
            count += 1;
        }
        queue.advance(count);
        *self.machine.schedule.queue(opcode) = queue;
    }

    fn for_each_turn(&mut self, due: u16, mut take: impl FnMut(&mut Self, Turn)) {
        for opcode in opcodes(due) {
            self.drain(opcode, |this, entry| take(this, (entry, Some(opcode))));
        }
        (0..self.work.fetching.len())
            .for_each(|index| take(self, (self.work.fetching[index], None)));
    }

    /// Plays a cycle that has an `st` or `sti`. Returns how many turns had to be played in order.
    #[inline(never)]
    fn play_with_writers(&mut self, due: u16) -> usize {
        let may_skip = due & WRITERS == bit(Opcode::St) && !self.observer.wants_instructions();
        if may_skip && self.skip_redundant_stores() {
            self.play_readers::<false>(due & !WRITERS);
            return 0;
        }
        let mut stores = std::mem::take(&mut self.work.stores);
        stores.clear();
        self.work.changing.clear();
        self.work.touched.clear();
        if due & bit(Opcode::St) != 0 {
            self.plan_stores(Opcode::St, &mut stores);
        }
        if due & bit(Opcode::Sti) != 0 {
            self.plan_stores(Opcode::Sti, &mut stores);
        }
        if self.work.changing.is_empty() {
            self.play_readers::<false>(due & !WRITERS);
        } else if stores.iter().all(|store| self.is_certain(store)) {
            self.play_readers::<true>(due & !WRITERS);
        } else {
            // A store reads a changing cell, so it could write anywhere: every turn must be played in order.
            self.for_each_turn(due & !WRITERS, Self::open_early);
            stores.drain(..).for_each(|store| self.enqueue(store.turn()));
            self.work.stores = stores;
            return self.play_in_order();
        }
        let is_ordered = !self.work.order.open.is_empty();
        for group in stores.chunk_by(Store::hits_same_cells) {
            let may_change = group[0].is_write && self.work.touched.intersects(group[0].address, 4);
            if may_change && is_ordered {
                group.iter().for_each(|store| self.enqueue(store.turn()));
            } else if !group[0].is_write || self.observer.wants_instructions() {
                group.iter().for_each(|store| self.commit(store.turn()));
            } else {
                self.machine.schedule.fetching.extend(group.iter().map(Store::next));
                // The oldest process plays last, so its bytes are the ones that remain.
                let oldest = |store: &&Store| self.machine.cohorts.oldest(store.entry.id());
                if may_change && let Some(last) = group.iter().min_by_key(oldest) {
                    self.write(last.entry, last.address, last.value);
                }
            }
        }
        self.work.stores = stores;
        if is_ordered { self.play_in_order() } else { 0 }
    }

    /// In most cycles every `st` writes the bytes that are already there. If so, this plays them all without writing,
    /// before any other turn of the cycle, and returns `true`.
    #[inline(always)]
    fn skip_redundant_stores(&mut self) -> bool {
        let mut next = std::mem::take(&mut self.machine.schedule.fetching);
        let machine = &*self.machine;
        let are_redundant =
            machine.schedule.waiting(Opcode::St).due(Opcode::St, machine.cycle).all(
                #[inline(always)]
                |entry| {
                    let store =
                        Store::new(entry, Plan::unrolled(Opcode::St, entry, machine, |_, _| ()));
                    next.push(store.next());
                    store.is_write && !store.changes_anything(machine)
                },
            );
        next.truncate(if are_redundant { next.len() } else { 0 });
        self.machine.schedule.queue(Opcode::St).advance(next.len());
        self.machine.schedule.fetching = next;
        are_redundant
    }

    /// Computes an operation's writes from the arena as the cycle starts, and marks the cells that they change.
    #[inline(always)]
    fn plan_stores(&mut self, opcode: Opcode, stores: &mut Vec<Store>) {
        let (machine, Workspace { changing, touched, .. }) = (&*self.machine, &mut *self.work);
        let before = stores.len();
        // Many stores in a row often have one target, so remember it and the bits already marked as changing.
        let mut noted = (u16::MAX, 0);
        for entry in machine.schedule.waiting(opcode).due(opcode, machine.cycle) {
            let store = Store::new(entry, Plan::unrolled(opcode, entry, machine, |_, _| ()));
            if store.is_write && store.changes_anything(machine) {
                let (old, new) =
                    (*machine.arena.bytes.read(store.address), store.value.to_be_bytes());
                let flipped = u32::from_le_bytes(old) ^ u32::from_le_bytes(new);
                if noted.0 != store.address {
                    touched.insert(store.address, 4);
                    noted = (store.address, 0);
                }
                if flipped & !noted.1 != 0 {
                    changing.insert_changed(store.address, old, new);
                    noted.1 |= flipped;
                }
            }
            stores.push(store);
        }
        self.machine.schedule.queue(opcode).advance(stores.len() - before);
    }

    /// Whether a store reads no changing cell, so that its planned write is right in any order of play.
    #[inline(always)]
    fn is_certain(&self, store: &Store) -> bool {
        let mut is_certain = true;
        let mut reads =
            |address, length| is_certain &= !self.work.changing.intersects(address, length);
        match store.reads_elsewhere {
            false => reads(store.entry.pc() + 1, store.length - 1),
            true => _ = Plan::new(Opcode::Sti, store.entry, self.machine, reads),
        }
        is_certain
    }

    /// Plays the turns that write nothing. With `CHECK_READS`, one that reads a changing cell is left for `ordered`.
    #[inline(always)]
    fn play_readers<const CHECK_READS: bool>(&mut self, due: u16) {
        // The commonest operations each get a specialised loop, in which most decoding happens at compile time.
        for opcode in opcodes(due) {
            match opcode {
                Opcode::Live => self.play_operation::<CHECK_READS, 1>(opcode),
                Opcode::Ld => self.play_operation::<CHECK_READS, 2>(opcode),
                Opcode::Add => self.play_operation::<CHECK_READS, 4>(opcode),
                Opcode::Sub => self.play_operation::<CHECK_READS, 5>(opcode),
                Opcode::And => self.play_operation::<CHECK_READS, 6>(opcode),
                Opcode::Or => self.play_operation::<CHECK_READS, 7>(opcode),
                Opcode::Xor => self.play_operation::<CHECK_READS, 8>(opcode),
                Opcode::Ldi => self.play_operation::<CHECK_READS, 10>(opcode),
                Opcode::Zjmp => self.play_operation::<CHECK_READS, 9>(opcode),
                _ => {
                    self.drain(opcode, |this, entry| this.play_reader::<CHECK_READS>(opcode, entry))
                }
            }
        }
        if !self.work.fetching.is_empty() {
            self.play_fetches::<CHECK_READS>();
        }
    }

    /// `OPCODE` is the byte of `opcode`.
    #[inline(never)]
    fn play_operation<const CHECK_READS: bool, const OPCODE: u8>(&mut self, opcode: Opcode) {
        let opcode = Opcode::from_byte(OPCODE).unwrap_or(opcode);
        if !self.observer.wants_instructions() && matches!(opcode, Opcode::Live | Opcode::Zjmp) {
            self.play_crowds::<CHECK_READS>(opcode);
        }
        self.drain(
            opcode,
            #[inline(always)]
            |this, entry| {
                let mut is_certain = true;
                let reads = |address, length| {
                    is_certain &= !CHECK_READS || !this.work.changing.intersects(address, length)
                };
                let plan = Plan::unrolled(opcode, entry, this.machine, reads);
                if is_certain {
                    this.apply(entry, plan)
                } else {
                    this.open_early((entry, Some(opcode)))
                }
            },
        );
    }

    /// Plays each [`crowd`] at the head of the queue in one go. The operation must not read registers.
    #[inline(always)]
    fn play_crowds<const CHECK_READS: bool>(&mut self, opcode: Opcode) {
        let is_merging =
            opcode == Opcode::Live && self.work.merge_table.should_search(self.machine.cycle);
        while let Some(crowd) =
            self.machine.schedule.waiting(opcode).due_crowd(opcode, self.machine.cycle)
        {
            let (first, count) = (crowd[0], crowd.len());
            let Plan { instruction, effect, .. } =
                Plan::new(opcode, first, self.machine, |_, _| ());
            if is_merging
                || CHECK_READS && self.work.changing.intersects(first.pc(), instruction.length)
            {
                return;
            }
            let next = first.at(if let Effect::Jump(address) = effect {
                address
            } else {
                first.pc() + u16::from(instruction.length)
            });
            let Machine { cohorts, schedule, counter, cycle, .. } = &mut *self.machine;
            let moved = schedule.finish_all(opcode, count, next);
            if let Effect::Live(argument) = effect {
                let (mut oldest, mut processes) = (u32::MAX, 0);
                for id in moved.iter().map(|entry| entry.id()) {
                    cohorts[id].last_live = *cycle;
                    (oldest, processes) =
                        (oldest.min(cohorts.oldest(id)), processes + cohorts.count(id));
                }
                counter.count_live(argument, *cycle, oldest, processes);
            }
        }
    }

    #[inline(never)]
    fn play_reader<const CHECK_READS: bool>(&mut self, opcode: Opcode, entry: Entry) {
        let mut is_certain = true;
        let reads = |address, length| {
            is_certain &= !CHECK_READS || !self.work.changing.intersects(address, length)
        };
        let plan = Plan::new(opcode, entry, self.machine, reads);
        if is_certain { self.apply(entry, plan) } else { self.open_early((entry, Some(opcode))) }
    }

    #[inline(never)]
    fn play_fetches<const CHECK_READS: bool>(&mut self) {
        let (fetching, mut fetched) = (std::mem::take(&mut self.work.fetching), 0);
        let mut rest = &fetching[..];
        while let Some(crowd) = crowd(rest).filter(|_| !self.observer.wants_fetches()) {
            let (Machine { arena, schedule, cycle, .. }, pc) = (&mut *self.machine, crowd[0].pc());
            if CHECK_READS && self.work.changing.intersects(pc, 1) {
                break;
            }
            fetched |= schedule.fetch_all(crowd, arena.bytes.read::<1>(pc)[0], *cycle);
            rest = &rest[crowd.len()..];
        }
        for &entry in rest {
            if CHECK_READS && self.work.changing.intersects(entry.pc(), 1) {
                self.open_early((entry, None));
            } else {
                fetched |= self.fetch(entry);
            }
        }
        self.machine.schedule.mark_due(fetched, self.machine.cycle);
        self.work.fetching = fetching;
    }
}
