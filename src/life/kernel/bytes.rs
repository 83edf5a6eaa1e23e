//! Rules that are looked up cell by cell, with a byte for each cell: rule tables, Super and Investigator.

use crate::life::rule::{DecisionTree, Marked, Matcher};
use parking_lot::Mutex;
use std::sync::Arc;

/// A window on rows of up to 62 cells. It starts at a cell's north-west neighbour, and so holds all its 3x3 cells.
pub(crate) type Patch = [u8; 128];

/// Gives a cell's next state.
pub(crate) trait Lookup: Clone + Send + 'static {
    /// About how many nanoseconds a cell takes.
    const WORK: f64;

    fn next(&self, patch: &Patch) -> u8;
}

/// The patch of the cell that is one to the right of `corner`, and one row below it.
#[inline(always)]
pub(crate) fn patch(cells: &[u8], corner: usize) -> &Patch {
    &cells[corner..].as_chunks().0[0]
}

/// Where a neighbour is in a patch with rows of this length.
fn place((dx, dy): (i8, i8), length: usize) -> u8 {
    (dy + 1) as u8 * length as u8 + (dx + 1) as u8
}

/// A decision tree of `INPUTS` cells, for rows of a known length.
#[derive(Clone)]
pub(crate) struct TreeLookup<const INPUTS: usize> {
    tree: Arc<[u32]>,
    root: u32,
    places: [u8; INPUTS],
}

impl<const INPUTS: usize> TreeLookup<INPUTS> {
    /// One for each length of row. They share the tree.
    pub fn for_rows<const N: usize>(tree: &DecisionTree, lengths: [usize; N]) -> [Self; N] {
        let nodes: Arc<[u32]> = tree.nodes[..].into();
        lengths.map(|length| {
            let places = std::array::from_fn(|input| place(tree.inputs[input], length));
            Self { tree: nodes.clone(), root: tree.root, places }
        })
    }
}

impl<const INPUTS: usize> Lookup for TreeLookup<INPUTS> {
    const WORK: f64 = 0.6 * INPUTS as f64;

    #[inline(always)]
    fn next(&self, patch: &Patch) -> u8 {
        let mut node = self.root;
        for place in self.places {
            node = self.tree[node as usize + usize::from(patch[usize::from(place % 128)])];
        }
        node as u8
    }
}

/// A table that has no decision tree. Trying its transitions is slow, so the answers are cached.
#[derive(Clone)]
pub(crate) struct MatcherLookup {
    matcher: Arc<Matcher>,
    places: arrayvec::ArrayVec<u8, 9>,
    /// A direct-mapped cache. An entry has the inputs' states, and the answer in its last byte. All zeros is valid.
    answers: Arc<Mutex<Vec<u128>>>,
}

impl MatcherLookup {
    const ANSWER_BITS: u32 = 18;

    /// One for each length of row. They share the answers.
    pub fn for_rows<const N: usize>(matcher: &Arc<Matcher>, lengths: [usize; N]) -> [Self; N] {
        let answers = Arc::new(Mutex::new(vec![0; 1 << Self::ANSWER_BITS]));
        lengths.map(|length| {
            let places = matcher.inputs().iter().map(|&input| place(input, length)).collect();
            Self { matcher: matcher.clone(), places, answers: answers.clone() }
        })
    }
}

impl Lookup for MatcherLookup {
    const WORK: f64 = 30.0;

    fn next(&self, patch: &Patch) -> u8 {
        let mut cells = [0; 16];
        cells
            .iter_mut()
            .zip(&self.places)
            .for_each(|(cell, &place)| *cell = patch[usize::from(place % 128)]);
        let key = u128::from_le_bytes(cells);
        let hash = (key as u64 ^ (key >> 59) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let answer = &mut self.answers.lock()[(hash >> (64 - Self::ANSWER_BITS)) as usize];
        if *answer << 8 >> 8 != key {
            *answer = key | u128::from(self.matcher.next_state(&cells[..self.places.len()])) << 120;
        }
        (*answer >> 120) as u8
    }
}

/// The lookup for History, Super and Investigator, on rows of `ROW` cells.
#[derive(Clone)]
pub(crate) struct MarkedLookup<const ROW: usize>(pub Marked);

impl<const ROW: usize> Lookup for MarkedLookup<ROW> {
    const WORK: f64 = 12.0;

    #[inline(always)]
    fn next(&self, patch: &Patch) -> u8 {
        self.0.next(std::array::from_fn(|place| patch[place / 3 * ROW + place % 3]))
    }
}
