//! The store's interface for a HashLife step. A thread's `Share` of the store implements it too.

use super::content::Content;
use super::index::Index;
use super::key::Key;
use super::node::{Id, Memo, Quad};
use super::prefetch::{GROUP, Group, prefetch};
use crate::life::plane::Plane;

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

    /// Removes duplicates from a list of nodes whose memo is unknown.
    fn drop_repeats(&mut self, ids: &mut Vec<Id>, memo: Memo);

    fn clock(&mut self) -> u8;

    /// The most nodes that a step should work on together.
    fn batch_size(&self) -> usize;

    /// Whether a step must return for garbage collection before it adds more nodes.
    fn needs_gc(&self) -> bool;

    fn index(&self) -> &Index;

    /// Adds a node with this content and key, which is not in the index.
    fn add<C: Content>(&mut self, content: &C, key: Key) -> Id;

    /// A prefetch hint: nodes with these keys, at most `GROUP` of them, may be about to be added.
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

    /// The id of the node with this content, which is added if it is new.
    #[inline(never)]
    fn intern<C: Content>(&mut self, content: &C) -> Id {
        self.find_or_add(content)
    }

    /// Interns many nodes. A lookup is two cache misses, its bucket and then its node, so a group of lookups fetches
    /// all its buckets together and then all its nodes.
    #[inline(never)]
    fn intern_all<C: Content>(&mut self, contents: &[C], ids: &mut Vec<Id>) {
        ids.resize(contents.len(), Id::EMPTY);
        for (contents, ids) in contents.chunks(GROUP).zip(ids.chunks_mut(GROUP)) {
            let mut unsettled = [0u64; GROUP / 64];
            {
                let index = self.index();
                let mut buckets = Group::new();
                buckets.extend(contents.iter().map(|content| index.start(content.key())));
                prefetch(&buckets, |(bucket, _)| bucket.touch());
                let mut slots = Group::new();
                slots.extend(ids.iter_mut().zip(&buckets).map(|(id, &(bucket, tag))| {
                    *id = C::id(index.guess(bucket, tag));
                    self.slot(*id)
                }));
                prefetch(&slots, |slot| Self::touch(slot));
                let words = slots.chunks(64).zip(contents.chunks(64));
                for (word, (slots, contents)) in unsettled.iter_mut().zip(words) {
                    *word = slots.iter().zip(contents).rfold(0, |word, (slot, content)| {
                        word << 1 | u64::from(!Self::holds(slot, content))
                    });
                }
            }
            let mut places = Group::new();
            for (first, mut word) in (0..contents.len()).step_by(64).zip(unsettled) {
                while word != 0 {
                    places.push(first + word.trailing_zeros() as usize);
                    word &= word - 1;
                }
            }
            self.prepare_to_add(places.iter().map(|&place| contents[place].key()));
            for place in places {
                ids[place] = self.find_or_add(&contents[place]);
            }
        }
    }
}
