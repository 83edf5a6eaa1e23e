//! HashLife's base case: four leaves in, their middle out, up to eight generations later.

use super::{Block, Kernel, MAX_STRIPS, Row, Strip, Vector, find_alive};
use crate::life::store::{Id, MAX_PLANES, Plane, Quad, Store};
use bytemuck::cast;
use wide::{i16x8, u32x4};

/// Four leaves as a block of 32x32 cells: lane `k` of vector `i` is row `8k + i`.
#[inline(always)]
fn gather(planes: [&Plane; 4]) -> Block {
    let [nw, ne, sw, se] = planes.map(|plane| cast::<Plane, [i16x8; 2]>(*plane));
    cast(i16x8::transpose([nw[0], ne[0], nw[1], ne[1], sw[0], se[0], sw[1], se[1]]))
}

#[inline(always)]
fn middle(block: &Block) -> Plane {
    let columns = i16x8::transpose(block.map(|rows| cast(rows >> 8u32)));
    cast([columns[2], columns[4]])
}

/// Whatever spills in at the edges is wrong, but it spreads only a cell a generation and never reaches the middle.
impl Strip for Block {
    #[inline(always)]
    fn row(&self, index: usize) -> Row {
        let rotated = |rows: Vector, by: usize| {
            let lanes = cast::<Vector, u32x4>(rows).to_array();
            cast(u32x4::from_array([
                lanes[by % 4],
                lanes[(by + 1) % 4],
                lanes[(by + 2) % 4],
                lanes[(by + 3) % 4],
            ]))
        };
        let centre: Vector = match index {
            0 => rotated(self[7], 3),
            9 => rotated(self[0], 1),
            _ => self[index - 1],
        };
        Row { west: centre + centre, centre, east: centre >> 1u32 }
    }
}

impl Kernel {
    /// The leaf in the middle of each four, after at most 8 generations, the first of which is `odd` or not.
    /// `planes` is only room to work in.
    pub fn advance_leaves(
        &self,
        store: &mut Store,
        quads: &[Quad],
        generations: u32,
        odd: bool,
        planes: &mut Vec<Plane>,
        futures: &mut Vec<Id>,
    ) {
        if self.has_dying_states() {
            futures.clear();
            return futures.extend(
                quads.iter().map(|&quad| self.advance_ageing_leaves(store, quad, generations)),
            );
        }
        // Fetching all the leaves first overlaps their cache misses.
        planes.clear();
        planes.extend(quads.as_flattened().iter().map(|&id| store.plane(id)));
        let mut buffers = [[Block::default(); MAX_STRIPS]; 2];
        for first in (0..quads.len()).step_by(MAX_STRIPS) {
            let count = MAX_STRIPS.min(quads.len() - first);
            let [mut blocks, mut next] = buffers.each_mut().map(|blocks| &mut blocks[..count]);
            for (block, leaves) in blocks.iter_mut().zip(planes[4 * first..].as_chunks().0) {
                *block = gather(<[Plane; 4]>::each_ref(leaves));
            }
            for generation in 0..generations {
                self.step_blocks(odd ^ (generation % 2 == 1), blocks, next);
                std::mem::swap(&mut blocks, &mut next);
            }
            planes[first..]
                .iter_mut()
                .zip(&*blocks)
                .for_each(|(plane, block)| *plane = middle(block));
        }
        store.intern_all(&planes[..quads.len()], futures);
    }

    #[inline(never)]
    fn step_blocks(&self, odd: bool, blocks: &[Block], next: &mut [Block]) {
        self.start(odd, blocks.iter());
        for (number, (block, lives)) in blocks.iter().zip(next).enumerate() {
            self.finish(odd, number, block, lives);
        }
    }

    #[inline(never)]
    fn advance_ageing_leaves(&self, store: &mut Store, quad: Quad, generations: u32) -> Id {
        let count = store.plane_count();
        let mut buffers = [[Block::default(); 1 + MAX_PLANES]; 2];
        let [mut planes, mut next] = buffers.each_mut().map(|planes| &mut planes[..=count]);
        for bit in 0..count {
            planes[1 + bit] = gather(quad.map(|id| store.leaf_plane(id, bit)));
        }
        find_alive(planes);
        for _ in 0..generations {
            self.step_blocks(false, &planes[..1], next);
            self.age(planes, next);
            std::mem::swap(&mut planes, &mut next);
        }
        let mut leaf = [Plane::default(); MAX_PLANES];
        leaf.iter_mut().zip(&planes[1..]).for_each(|(plane, block)| *plane = middle(block));
        store.add_leaf(&leaf)
    }
}
