//! A decision tree that reads several inputs in one lookup, as a multibit trie does, for where many cells are awake.
//!
//! A table's index is a node's number followed by some inputs' states, as digits. Vectors compute the indices, which
//! leaves a cell two or three plain lookups in place of five or nine, and none of them waits for another cell's.

use super::Vector;
use crate::life::rule::DecisionTree;
use bytemuck::{cast, cast_slice_mut};

/// A segment is two rows of this many cells.
pub(crate) const SEGMENT_WIDTH: usize = 8;

/// The states of a segment's cells, row by row.
pub(crate) type Segment = wide::u8x16;

/// A number for each of a segment's cells: those in even columns, and then those in odd ones.
pub(crate) type Walks = [Vector; 2];

/// An index is a vector's lane.
const ENTRIES: usize = 1 << u16::BITS;

/// The estimated nanoseconds for a segment, for each input and each table.
const INPUT_WORK: f64 = 1.0;
const TABLE_WORK: f64 = 7.0;

struct Table {
    /// The column and the row of each input, among the 3x3 cells.
    inputs: Vec<(usize, usize)>,
    /// The number of the next node, or in the last table the next state.
    next: Box<[u16; ENTRIES]>,
}

pub(crate) struct Trie {
    tables: Vec<Table>,
    states: u16,
    /// The estimated nanoseconds for a segment.
    pub work: f64,
}

impl Trie {
    /// `None` if the tree has too many nodes of one depth.
    pub fn new(tree: &DecisionTree) -> Option<Self> {
        let (states, mut inputs) = (usize::from(tree.states), tree.inputs.iter());
        let (mut tables, mut nodes) = (Vec::new(), vec![tree.root]);
        while inputs.len() > 0 {
            let mut table = Table { inputs: Vec::new(), next: bytemuck::zeroed_box() };
            while nodes.len() * states <= ENTRIES
                && let Some(&(x, y)) = inputs.next()
            {
                table.inputs.push(((x + 1) as usize, (y + 1) as usize));
                for node in std::mem::take(&mut nodes) {
                    nodes.extend_from_slice(&tree.nodes[node as usize..][..states]);
                }
            }
            table.inputs.first()?;
            let mut numbers = vec![None; tree.nodes.len() / states];
            for (next, node) in table.next.iter_mut().zip(std::mem::take(&mut nodes)) {
                *next = match inputs.len() {
                    0 => node as u16,
                    _ => *numbers[node as usize / states].get_or_insert_with(|| {
                        nodes.push(node);
                        (nodes.len() - 1) as u16
                    }),
                };
            }
            tables.push(table);
        }
        let work = INPUT_WORK * tree.inputs.len() as f64 + TABLE_WORK * tables.len() as f64;
        Some(Self { tables, states: tree.states, work })
    }

    /// Walks the tree for some segments of `cells`, which has rows of length `ROW`. Each of `corners` is the place of the
    /// cell above and to the left of a segment.
    #[inline(never)]
    pub fn walk<const ROW: usize>(&self, cells: &[u8], corners: &[u16], walks: &mut [Walks]) {
        let (states, low_byte) = (Vector::splat(self.states), Vector::splat(0xff));
        walks.fill(Walks::default());
        for Table { inputs, next } in &self.tables {
            for &(column, row) in inputs {
                let cells = &cells[row * ROW + column..];
                for ([even, odd], &corner) in walks.iter_mut().zip(corners) {
                    let digits: Vector = cast(segment_at::<ROW>(cells, corner.into()));
                    *even = *even * states + (digits & low_byte);
                    *odd = *odd * states + (digits >> 8);
                }
            }
            for indices in cast_slice_mut::<_, [u16; 8]>(walks) {
                unrolled!(lane => { indices[lane] = next[usize::from(indices[lane])]; });
            }
        }
    }

    /// The states to which a segment's walks have led.
    #[inline(always)]
    pub fn states([even, odd]: Walks) -> Segment {
        cast(even | odd << 8)
    }
}

/// The segment whose first cell is at `start`.
#[inline(always)]
pub(crate) fn segment_at<const ROW: usize>(cells: &[u8], start: usize) -> Segment {
    let cells = &cells[start..start + ROW + SEGMENT_WIDTH];
    let row = |first: usize| u64::from_le_bytes(cells[first..].as_chunks().0[0]);
    cast(wide::u64x2::from_array([row(0), row(ROW)]))
}
