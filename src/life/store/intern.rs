//! From content to id: finding a node, or adding it if it is new.

use super::index::{Bucket, Index};
use super::{Branch, Id, Plane, Quad, Store};
use bytemuck::cast;

/// What tells one node from another: a branch's children, or a plane's cells.
pub(crate) trait Content: Copy + Default {
    fn hash(&self) -> u64;
    /// Takes no branch, so that the next comparison need not wait for this one's node to arrive.
    fn equals(&self, other: &Self) -> bool;
    fn id(slot: usize) -> Id;
    fn stored(store: &Store, slot: usize) -> &Self;
    fn add(&self, store: &mut Store) -> Id;
    const IS_PLANE: bool;
}

const MULTIPLIERS: [u64; 4] =
    [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0xd6e8_feb8_6659_fd93, 0xa076_1d64_78bd_642f];

#[inline(always)]
fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    // A product keeps a word's high bits high. The rotations stop those of different words from cancelling.
    let products = (0..N).map(|i| words[i].wrapping_mul(MULTIPLIERS[i]).rotate_left(17 * i as u32));
    let sum = products.fold(0, u64::wrapping_add);
    (sum ^ sum >> 32).wrapping_mul(MULTIPLIERS[2])
}

#[inline(always)]
fn same_words<const N: usize>(a: [u64; N], b: [u64; N]) -> bool {
    (0..N).fold(0, |difference, i| difference | a[i] ^ b[i]) == 0
}

impl Content for Quad {
    const IS_PLANE: bool = false;

    #[inline(always)]
    fn hash(&self) -> u64 {
        hash_words::<2>(cast(*self))
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        same_words::<2>(cast(*self), cast(*other))
    }

    fn id(slot: usize) -> Id {
        Id::branch(slot)
    }

    #[inline(always)]
    fn stored(store: &Store, slot: usize) -> &Self {
        &store.branch(Id::branch(slot)).children
    }

    #[inline(always)]
    fn add(&self, store: &mut Store) -> Id {
        store.arena.add_branch(Branch::new(*self))
    }
}

impl Content for Plane {
    const IS_PLANE: bool = true;

    #[inline(always)]
    fn hash(&self) -> u64 {
        hash_words::<4>(cast(*self))
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        same_words::<4>(cast(*self), cast(*other))
    }

    fn id(slot: usize) -> Id {
        if slot == 0 { Id::EMPTY } else { Id::plane(slot) }
    }

    #[inline(always)]
    fn stored(store: &Store, slot: usize) -> &Self {
        store.plane(Id::plane(slot))
    }

    #[inline(always)]
    fn add(&self, store: &mut Store) -> Id {
        store.planes_added += 1;
        store.arena.add_plane(self)
    }
}

/// How many lookups go through the stages together: their buckets and nodes should stay in the first-level cache.
const GROUP: usize = 128;

/// What `intern_all` carries from stage to stage.
pub(super) struct Stages {
    hashes: [u64; GROUP],
    buckets: [Bucket; GROUP],
    unsettled: [u8; GROUP],
}

impl Stages {
    pub fn new() -> Self {
        Self { hashes: [0; GROUP], buckets: [Bucket::default(); GROUP], unsettled: [0; GROUP] }
    }
}

impl Store {
    #[inline(always)]
    fn index<C: Content>(&self) -> &Index {
        if C::IS_PLANE { &self.planes } else { &self.branches }
    }

    /// The node with this content.
    #[inline(never)]
    pub fn intern<C: Content>(&mut self, content: &C) -> Id {
        self.intern_hashed(content, content.hash())
    }

    #[inline(always)]
    fn intern_hashed<C: Content>(&mut self, content: &C, hash: u64) -> Id {
        if content.equals(&C::default()) {
            return Id::EMPTY;
        }
        if let Some(slot) =
            self.index::<C>().find(hash, |slot| C::stored(self, slot).equals(content))
        {
            return C::id(slot);
        }
        let id = content.add(self);
        let index = if C::IS_PLANE { &mut self.planes } else { &mut self.branches };
        index.insert(hash, id.slot());
        index.len += 1;
        if index.is_full() {
            self.grow_now();
        }
        id
    }

    /// The nodes with these contents. A lookup is two cache misses, its bucket and then its node. Here each is a
    /// short loop of its own with no decision in it, so the processor keeps a dozen or more under way at once.
    pub fn intern_all<C: Content>(&mut self, contents: &[C], ids: &mut Vec<Id>) {
        ids.resize(contents.len(), Id::EMPTY);
        let mut stages = self.stages.take().unwrap_or_else(|| Box::new(Stages::new()));
        let Stages { hashes, buckets, unsettled } = &mut *stages;
        for (contents, ids) in contents.chunks(GROUP).zip(ids.chunks_mut(GROUP)) {
            let (hashes, index) = (&mut hashes[..contents.len()], self.index::<C>());
            for (hash, content) in hashes.iter_mut().zip(contents) {
                *hash = content.hash();
            }
            for (bucket, &hash) in buckets.iter_mut().zip(&*hashes) {
                *bucket = index.bucket(hash);
            }
            for ((id, &bucket), &hash) in ids.iter_mut().zip(&*buckets).zip(&*hashes) {
                *id = C::id(index.guess(bucket, hash));
            }
            for ((is_unsettled, id), content) in unsettled.iter_mut().zip(&*ids).zip(contents) {
                *is_unsettled = u8::from(!C::stored(self, id.slot()).equals(content));
            }
            let mut count = 0;
            for i in 0..contents.len() {
                let is_unsettled = unsettled[i];
                unsettled[count % GROUP] = i as u8;
                count += usize::from(is_unsettled);
            }
            for i in unsettled[..count].iter().map(|&i| usize::from(i)) {
                ids[i] = self.intern_hashed(&contents[i], hashes[i]);
            }
        }
        self.stages = Some(stages);
    }
}
