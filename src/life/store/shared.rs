//! The store, lent to several threads for a round of work.
//!
//! The index is read-only during the round. Each thread puts its new nodes in slots that were set aside for it, and
//! enters them in one small shared table, so no square is stored twice. They are added to the index afterwards.

use super::arena::CHUNK_SLOTS;
use super::arena::sharing::{FreeSlots, SharedChunk};
use super::content::Content;
use super::index::Index;
use super::intern::MAX_BATCH;
use super::key::Key;
use super::prefetch::{Group, prefetch};
use super::{Branch, Id, Memo, Nodes, Plane, Quad, Store};
use bytemuck::cast;
use rustc_hash::FxHashSet;
use std::mem::offset_of;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

/// How many nodes a thread may add in a round, per node of its batch size.
const ROOM: usize = 32;

/// The most nodes that one stage of a step can add, even if its batch was started under a larger budget.
fn nodes_per_stage(batch_size: usize) -> usize {
    (13 * batch_size).max(4 * MAX_BATCH)
}

/// The indices of a branch's fields among the words of its slot.
const LEAP: usize = offset_of!(Branch, leap) / 4;
const HOP: usize = offset_of!(Branch, hop) / 4;
const TAG_AND_USE: usize = offset_of!(Branch, hop_tag) / 4;

/// What is in the word `TAG_AND_USE`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct TagAndUse {
    hop_tag: u16,
    last_used: u8,
    worth: u8,
}

/// One thread's handle on the store. It has its own cache lines, since each is written by a different thread.
#[repr(align(128))]
pub(crate) struct Share<'a> {
    chunks: &'a [&'a SharedChunk],
    index: &'a Index,
    /// The ids of this round's nodes, by hash. It is at most half full.
    recent: &'a [AtomicU32],
    room: FreeSlots,
    added: Vec<(Key, Id)>,
    listed: FxHashSet<Id>,
    clock: u8,
    collections: u64,
    batch_size: usize,
}

impl Store {
    /// Calls `round` with `count` shares. No garbage collection may be due.
    pub fn share(&mut self, count: usize, round: impl FnOnce(&mut [Share])) {
        // Together the shares may exceed the budget by about an eighth.
        let batch_size = (self.capacity() / (8 * ROOM * count)).clamp(1, self.batch_size());
        let (clock, collections) = (self.clock(), self.collections());
        let rooms = self.arena.free_slots(count, ROOM * batch_size + nodes_per_stage(batch_size));
        self.index.cover(self.arena.capacity() - 1);
        let size = (2 * rooms.iter().map(FreeSlots::len).sum::<usize>()).next_power_of_two();
        let recent: Vec<_> = (0..size).map(|_| AtomicU32::new(0)).collect();
        let (chunks, index, recent) = (&self.arena.shared()[..], &self.index, &recent[..]);
        let share = |room| {
            let (added, listed) = Default::default();
            Share { chunks, index, recent, room, added, listed, clock, collections, batch_size }
        };
        let mut shares: Vec<_> = rooms.into_iter().map(share).collect();
        round(&mut shares);
        let lists: Vec<_> = shares.into_iter().map(|share| share.added).collect();
        for nodes in lists {
            for &(_, id) in &nodes {
                self.arena.take(id);
                self.planes_added += u64::from(id.is_plane());
            }
            self.len += nodes.len();
            self.enter_all(&nodes);
        }
    }
}

impl Share<'_> {
    /// An atomic read-modify-write, since threads may change different parts of this word at once.
    #[inline(always)]
    fn update(&self, id: Id, change: impl Fn(TagAndUse) -> TagAndUse) {
        let change = |word| Some(cast(change(cast(word))));
        _ = self.slot(id)[TAG_AND_USE].fetch_update(AcqRel, Acquire, change);
    }
}

// A node's content is written before its id is published, in `recent` or in a memo, so relaxed loads can read it.
impl Nodes for Share<'_> {
    type Slot = [AtomicU32; 8];

    #[inline(always)]
    fn slot(&self, id: Id) -> &Self::Slot {
        &self.chunks[id.slot() / CHUNK_SLOTS][id.slot() % CHUNK_SLOTS]
    }

    #[inline(always)]
    fn touch(slot: &Self::Slot) -> u32 {
        slot[0].load(Relaxed)
    }

    #[inline(always)]
    fn holds<C: Content>(slot: &Self::Slot, content: &C) -> bool {
        let word = |place: usize| slot[place].load(Relaxed);
        if C::IS_PLANE {
            content.equals(&cast(std::array::from_fn::<_, 8, _>(word)))
        } else {
            content.equals(&cast(std::array::from_fn::<_, 4, _>(word)))
        }
    }

    #[inline(always)]
    fn children(&self, id: Id) -> Quad {
        let words = self.slot(id);
        std::array::from_fn(|word| Id(words[word].load(Relaxed)))
    }

    #[inline(always)]
    fn cells(&self, id: Id) -> Plane {
        cast(self.slot(id).each_ref().map(|word| word.load(Relaxed)))
    }

    #[inline(always)]
    fn recall(&self, id: Id, memo: Memo) -> Id {
        let words = self.slot(id);
        let tag = || cast::<_, TagAndUse>(words[TAG_AND_USE].load(Acquire)).hop_tag;
        match memo {
            Memo::Leap => Id(words[LEAP].load(Acquire)),
            Memo::Hop { tag: wanted } if tag() == wanted || id.is_empty() => {
                Id(words[HOP].load(Acquire))
            }
            Memo::Hop { .. } => Id::UNKNOWN,
        }
    }

    #[inline(always)]
    fn consult(&mut self, id: Id, memo: Memo, clock: u8, saving: u8) -> Id {
        let word: TagAndUse = cast(self.slot(id)[TAG_AND_USE].load(Relaxed));
        if word.last_used != if id.is_empty() { 0 } else { clock } {
            let worth = word.worth.saturating_add(saving);
            self.update(id, |word| TagAndUse { last_used: clock, worth, ..word });
        }
        self.recall(id, memo)
    }

    /// All threads take the same stride, so two that work on one node write the same memo.
    #[inline(always)]
    fn remember(&mut self, id: Id, memo: Memo, future: Id) {
        self.slot(id)[if memo == Memo::Leap { LEAP } else { HOP }].store(future.0, Release);
        if let Memo::Hop { tag } = memo {
            self.update(id, |word| TagAndUse { hop_tag: tag, ..word });
        }
    }

    fn drop_repeats(&mut self, ids: &mut [Id], _memo: Memo) -> usize {
        self.listed.clear();
        for place in 0..ids.len() {
            let id = ids[place];
            ids[self.listed.len()] = id;
            self.listed.insert(id);
        }
        self.listed.len()
    }

    fn clock(&mut self) -> u8 {
        self.clock
    }

    fn collections(&self) -> u64 {
        self.collections
    }

    fn batch_size(&self) -> usize {
        self.batch_size
    }

    fn needs_gc(&self) -> bool {
        self.room.len() <= nodes_per_stage(self.batch_size)
    }

    #[inline(always)]
    fn index(&self) -> &Index {
        self.index
    }

    #[inline(always)]
    fn prepare_to_add(&self, keys: impl Iterator<Item = Key>) {
        let entries: Group<_> = keys.map(|key| &self.recent[key.home(self.recent.len())]).collect();
        prefetch(&entries, |entry| entry.load(Relaxed));
        prefetch(&entries, |entry| Self::touch(self.slot(Id(entry.load(Relaxed)))));
    }

    /// Another thread may have added it in this round.
    #[inline(always)]
    fn add<C: Content>(&mut self, content: &C, key: Key) -> Id {
        let (mut place, new) = (key.home(self.recent.len()), C::id(self.room.first()));
        loop {
            let mut found = self.recent[place].load(Acquire);
            if found == 0 {
                let words: [u32; 8] = if C::IS_PLANE {
                    cast(*content)
                } else {
                    // It starts as already used, which saves an atomic update on its first use.
                    cast(Branch { last_used: self.clock, worth: 1, ..Branch::new(cast(*content)) })
                };
                self.slot(new).iter().zip(words).for_each(|(word, it)| word.store(it, Relaxed));
                match self.recent[place].compare_exchange(0, new.0, Release, Acquire) {
                    Ok(_) => {
                        self.room.drop_first();
                        self.added.push((key, new));
                        return new;
                    }
                    Err(other) => found = other,
                }
            }
            if Id(found).is_plane() == C::IS_PLANE && Self::holds(self.slot(Id(found)), content) {
                return Id(found);
            }
            place = (place + 1) & (self.recent.len() - 1);
        }
    }
}
