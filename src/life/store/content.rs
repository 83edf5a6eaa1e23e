//! The content by which a node is looked up.

use super::arena::{Arena, Slot};
use super::key::Key;
use super::node::{Branch, Id, Quad};
use crate::life::plane::Plane;
use bytemuck::{Pod, cast, cast_ref};

/// What tells one node from another: a branch's children, or a plane's cells.
pub(crate) trait Content: Pod + Default {
    fn key(&self) -> Key;
    /// Branch-free, so that the next comparison need not wait for this one's cache miss.
    fn equals(&self, other: &Self) -> bool;
    fn id(slot: usize) -> Id;
    fn stored(slot: &Slot) -> &Self;
    fn add(&self, arena: &mut Arena) -> Id;
    const IS_PLANE: bool;
}

const MULTIPLIERS: [u64; 4] =
    [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0xd6e8_feb8_6659_fd93, 0xa076_1d64_78bd_642f];

#[inline(always)]
fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    // Multiplying mixes a word's high bits only upwards. The rotations stop those of different words from cancelling.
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
    fn key(&self) -> Key {
        // Taking the ids from two words keeps the compiler from using vectors, which are slower for this.
        let words @ [north, south]: [u64; 2] = cast(*self);
        let later = |pair: u64| Id(pair as u32).slot().max(Id((pair >> 32) as u32).slot());
        Key::of_branch(hash_words(words), later(north).max(later(south)) as u32)
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        same_words::<2>(cast(*self), cast(*other))
    }

    fn id(slot: usize) -> Id {
        Id::branch(slot)
    }

    #[inline(always)]
    fn stored(slot: &Slot) -> &Self {
        &cast_ref::<_, Branch>(slot).children
    }

    #[inline(always)]
    fn add(&self, arena: &mut Arena) -> Id {
        arena.add_branch(Branch::new(*self))
    }
}

impl Content for Plane {
    const IS_PLANE: bool = true;

    #[inline(always)]
    fn key(&self) -> Key {
        Key::of_plane(hash_words::<4>(cast(*self)))
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        same_words::<4>(cast(*self), cast(*other))
    }

    fn id(slot: usize) -> Id {
        if slot == 0 { Id::EMPTY } else { Id::plane(slot) }
    }

    #[inline(always)]
    fn stored(slot: &Slot) -> &Self {
        cast_ref(slot)
    }

    #[inline(always)]
    fn add(&self, arena: &mut Arena) -> Id {
        arena.add_plane(self)
    }
}
