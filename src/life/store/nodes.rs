//! The store's interface for a HashLife step. A thread's `Share` of the store implements it too.

use super::content::Content;
use super::index::Index;
use super::key::Key;
use super::node::{Id, Memo, Quad};
use super::prefetch::prefetch;
use crate::life::plane::Plane;
use arrayvec::ArrayVec;

/// How many lookups overlap their cache misses. Each has a bit in a word.
const LOOKUPS: usize = 64;

pub(crate) trait Nodes {
    /// Where a node lies.
    type Slot;

    fn slot(&self, id: Id) -> &Self::Slot;

    /// Reads a slot, to bring it into the cache.
    fn touch(slot: &Self::Slot) -> u32;

    fn holds<C: Content>(slot: &Self::Slot, content: &C) -> bool;

    fn children(&self, id: Id) -> Quad;

    fn cells(&self, id: Id) -> Plane;

    fn recall(&self, id: Id, memo: Memo) -> Id;

    /// As `recall`, but also records that the memo was used at time `clock`, and saved this much work.
    fn consult(&mut self, id: Id, memo: Memo, clock: u8, saving: u8) -> Id;

    /// Writes a memo of any node but the empty one.
    fn remember(&mut self, id: Id, memo: Memo, future: Id);

    /// Moves one of each to the front of a list of nodes whose memo is unknown, and returns how many those are.
    fn drop_repeats(&mut self, ids: &mut [Id], memo: Memo) -> usize;

    fn clock(&mut self) -> u8;

    /// The number of garbage collections so far.
    fn collections(&self) -> u64;

    /// The most nodes that a step should work on together.
    fn batch_size(&self) -> usize;

    /// Whether a step must return for garbage collection before it adds more nodes.
    fn needs_gc(&self) -> bool;

    fn index(&self) -> &Index;

    /// Adds a node with this content and key, which is not in the index.
    fn add<C: Content>(&mut self, content: &C, key: Key) -> Id;

    /// A prefetch hint: nodes with these keys, at most `LOOKUPS` of them, may be about to be added.
    #[inline(always)]
    fn prepare_to_add(&self, _keys: impl Iterator<Item = Key>) {}

    #[inline(always)]
    fn find_or_add<C: Content>(&mut self, content: &C) -> Id {
        if content.equals(&C::default()) {
            return Id::EMPTY;
        }
        let key = content.key();
        match self.index().find(key, |slot| Self::holds(self.slot(C::id(slot)), content)) {
            Some(slot) => C::id(slot),
            None => self.add(content, key),
        }
    }

    /// Brings these nodes into the cache.
    #[inline(always)]
    fn prefetch(&self, ids: &[Id]) {
        prefetch(ids, |&id| Self::touch(self.slot(id)));
    }

    /// Brings into the cache the buckets in which these contents are about to be looked up.
    #[inline(always)]
    fn prefetch_buckets<'a>(&self, quads: impl Iterator<Item = &'a Quad>) {
        let mut touched = 0;
        for quad in quads {
            touched |= self.index().start(quad.key()).0.touch();
        }
        std::hint::black_box(touched);
    }

    /// The id of the node with this content, which is added if it is new.
    #[inline(never)]
    fn intern<C: Content>(&mut self, content: &C) -> Id {
        self.find_or_add(content)
    }

    /// Interns many nodes. A lookup is two cache misses, its bucket and then its node, so a group of lookups fetches
    /// all its buckets together and then all its nodes.
    #[inline(never)]
    fn intern_all<C: Content>(&mut self, contents: &[C], ids: &mut [Id]) {
        let mut first = 0;
        while first < contents.len() {
            let group = first..contents.len().min(first + LOOKUPS);
            let (contents, ids) = (&contents[group.clone()], &mut ids[group]);
            let mut wrong = self.guess_all(contents, ids);
            let places = (0..contents.len()).filter(|place| wrong >> place & 1 == 1);
            self.prepare_to_add(places.map(|place| contents[place].key()));
            while wrong != 0 {
                let place = wrong.trailing_zeros() as usize;
                ids[place] = self.find_or_add(&contents[place]);
                wrong &= wrong - 1;
            }
            first += LOOKUPS;
        }
    }

    /// Gives each content the likeliest node in its first bucket. Returns a bit for each that is not the right one.
    #[inline(always)]
    fn guess_all<C: Content>(&self, contents: &[C], ids: &mut [Id]) -> u64 {
        let (index, mut buckets) = (self.index(), ArrayVec::<_, LOOKUPS>::new());
        for content in contents {
            buckets.push(index.start(content.key()));
        }
        prefetch(&buckets, |(bucket, _)| bucket.touch());
        let mut slots = ArrayVec::<_, LOOKUPS>::new();
        for (id, &(bucket, tag)) in ids.iter_mut().zip(&buckets) {
            *id = C::id(index.guess(bucket, tag));
            slots.push(self.slot(*id));
        }
        prefetch(&slots, |slot| Self::touch(slot));
        let mut wrong = 0;
        for (slot, content) in slots.iter().zip(contents).rev() {
            wrong = wrong << 1 | u64::from(!Self::holds(slot, content));
        }
        wrong
    }
}
