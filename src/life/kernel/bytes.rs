//! Rules that are looked up cell by cell, with a byte for each cell: rule tables, Super and Investigator.

use super::trie::Trie;
use crate::life::rule::{DecisionTree, Function, Marked, Matcher};
use arrayvec::ArrayVec;
use parking_lot::Mutex;
use std::sync::{Arc, OnceLock};

/// The states of 4x4 cells, row by row.
pub(crate) type Patch = [u8; 16];

/// The states of 2x2 cells, row by row.
pub(crate) type Block = [u8; 4];

/// Where each cell of the block at a patch's centre is.
const CENTRES: [usize; 4] = [5, 6, 9, 10];

const ANSWER_BITS: u32 = 18;

enum Table {
    Tree(DecisionTree, OnceLock<Option<Trie>>),
    /// A table that has no decision tree. Trying its transitions is slow, so the answers go in a direct-mapped cache. An
    /// entry has the inputs' states, and the answer in its last byte. All zeros is valid.
    Matcher(Arc<Matcher>, Mutex<Vec<u128>>),
    Marked(Marked),
}

/// Gives cells' next states.
pub(crate) struct Lookup {
    table: Table,
    /// How far each input is from the cell in a patch.
    inputs: ArrayVec<isize, 9>,
    /// About how many nanoseconds a block takes.
    pub work: f64,
}

impl Lookup {
    pub fn of_table(function: &Function) -> Self {
        let inputs: ArrayVec<_, 9> =
            function.inputs().iter().map(|&(dx, dy)| isize::from(4 * dy + dx)).collect();
        let (table, work) = match function {
            Function::Tree(tree) => {
                (Table::Tree(tree.clone(), OnceLock::new()), 15.0 + 2.0 * inputs.len() as f64)
            }
            Function::Matcher(matcher) => {
                (Table::Matcher(matcher.clone(), vec![0; 1 << ANSWER_BITS].into()), 120.0)
            }
        };
        Self { table, inputs, work }
    }

    /// For History, Super and Investigator.
    pub fn of_marked(marked: Marked) -> Self {
        Self {
            table: Table::Marked(marked),
            inputs: [-5, -4, -3, -1, 0, 1, 3, 4, 5].into(),
            work: 60.0,
        }
    }

    /// The form for many cells at once, if the rule has one. It is made when it is first needed.
    #[inline(always)]
    pub fn trie(&self) -> Option<&Trie> {
        let Table::Tree(tree, trie) = &self.table else { return None };
        trie.get_or_init(|| Trie::new(tree)).as_ref()
    }

    /// The block at the centre of a patch, a generation later.
    pub fn next(&self, patch: &Patch) -> Block {
        let cell = |centre: usize, input: isize| patch[centre.wrapping_add_signed(input) % 16];
        let inputs = |centre: usize| {
            let mut cells = [0; 16];
            cells
                .iter_mut()
                .zip(&self.inputs)
                .for_each(|(state, &input)| *state = cell(centre, input));
            cells
        };
        match &self.table {
            Table::Tree(DecisionTree { nodes, root, .. }, _) => {
                // The four walks go in step, so that none waits for its own loads.
                let mut walks = [*root; 4];
                for &input in &self.inputs {
                    for (node, centre) in walks.iter_mut().zip(CENTRES) {
                        *node = nodes[*node as usize + usize::from(cell(centre, input))];
                    }
                }
                walks.map(|state| state as u8)
            }
            Table::Matcher(matcher, answers) => {
                let answers = &mut answers.lock();
                CENTRES.map(|centre| matched(matcher, answers, inputs(centre)))
            }
            Table::Marked(marked) => {
                CENTRES.map(|centre| marked.next(inputs(centre).as_chunks().0[0]))
            }
        }
    }
}

fn matched(matcher: &Matcher, answers: &mut [u128], cells: [u8; 16]) -> u8 {
    let key = u128::from_le_bytes(cells);
    let hash = (key as u64 ^ (key >> 59) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let answer = &mut answers[(hash >> (64 - ANSWER_BITS)) as usize];
    if *answer << 8 >> 8 != key {
        *answer = key | u128::from(matcher.next_state(&cells[..matcher.inputs().len()])) << 120;
    }
    (*answer >> 120) as u8
}
