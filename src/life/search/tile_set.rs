//! A set of tiles by their numbers. Each has a byte, so that adding one is a single store, with no branch and no load.

use bytemuck::cast;
use wide::i8x16;

use crate::life::bits::ones;

/// How many tiles are listed together.
const GROUP: usize = 64;

#[derive(Default)]
pub(super) struct TileSet(Vec<[u8; GROUP]>);

impl TileSet {
    /// Empties it, and leaves room for no tiles.
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn make_room_for(&mut self, tile: u32) {
        if self.0.len() <= tile as usize / GROUP {
            self.0.resize(tile as usize / GROUP + 1, [0; GROUP]);
        }
    }

    /// A function that adds a tile. It holds the set's address in a register from one call to the next.
    #[inline(always)]
    pub(super) fn adder(&mut self) -> impl FnMut(u32) {
        let members: &mut [u8] = bytemuck::cast_slice_mut(&mut self.0);
        #[inline(always)]
        move |tile| members[tile as usize] = u8::MAX
    }

    /// Returns whether it was a member.
    #[inline(always)]
    pub(super) fn remove(&mut self, tile: u32) -> bool {
        std::mem::take(&mut self.0[tile as usize / GROUP][tile as usize % GROUP]) != 0
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|group| members(group).count_ones() as usize).sum()
    }

    /// Moves the members to `list`, in place of what it held.
    #[inline(always)]
    pub(super) fn drain_into(&mut self, list: &mut Vec<u32>) {
        list.clear();
        for (index, group) in self.0.iter_mut().enumerate() {
            for member in ones(members(group)) {
                list.push((index * GROUP + member) as u32);
            }
            *group = [0; GROUP];
        }
    }
}

/// A bit for each member.
#[inline(always)]
fn members(group: &[u8; GROUP]) -> u64 {
    let quarters: [i8x16; 4] = cast(*group);
    let bits = |index: usize| u64::from(quarters[index].to_bitmask()) << (16 * index);
    bits(0) | bits(1) | bits(2) | bits(3)
}
