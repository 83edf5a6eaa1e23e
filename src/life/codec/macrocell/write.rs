//! Writing macrocell, straight from the tree.

use std::io::{self, Write};

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::read::LEAF_LEVEL;
use crate::life::codec::error::WriteError;
use crate::life::codec::listing::{Output, write_notes};
use crate::life::codec::rule_files;
use crate::life::script::{Origins, notes_for_file};
use crate::life::{Family, TreeNode, Universe};

pub(crate) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<(), WriteError> {
    let rule = universe.rule();
    let mut unbounded = universe.clone();
    unbounded.set_rule(rule.clone().with_grid(None))?;
    let raised = unbounded.translated(&BigInt::ZERO, &(-1).into())?;
    let notes = notes_for_file(universe, &Origins::default())?;
    writeln!(out, "[M2] (zeroplayer {}, version 2)\n#R {rule}", env!("CARGO_PKG_VERSION"))?;
    if !universe.generation().is_zero() {
        writeln!(out, "#G {}", universe.generation())?;
    }
    write_notes(out, &notes, ["#N ", "#O ", "#C "])?;
    rule_files::write_commented(out, rule)?;
    // Golly reads 8x8 leaves only in its engines for two states.
    let is_plain = rule.states() == 2 && rule.family() != Family::Table;
    let mut nodes = NodeWriter { out, count: 0, numbers: vec![0], small: FxHashMap::default() };
    let mut outcome = Ok(());
    raised.export_tree(|node| {
        if outcome.is_ok() {
            outcome = nodes.write(&node, is_plain);
        }
    });
    Ok(outcome?)
}

struct NodeWriter<'a, 'o> {
    out: &'a mut Output<'o>,
    count: u32,
    /// The file's node number for each of our nodes. They differ once a leaf takes several lines.
    numbers: Vec<u32>,
    /// The numbers of the lines already written for the parts of multi-state leaves, so that none is repeated.
    small: FxHashMap<(u32, [u32; 4]), u32>,
}

impl NodeWriter<'_, '_> {
    fn write(&mut self, node: &TreeNode, is_plain: bool) -> io::Result<()> {
        let number = match node {
            TreeNode::Leaf(cells) if is_plain => self.plain_leaf(cells)?,
            TreeNode::Leaf(cells) => self.square(cells, LEAF_LEVEL, 0)?,
            TreeNode::Branch { level, children } => {
                self.line(*level, children.map(|child| self.numbers[child as usize]))?
            }
        };
        self.numbers.push(number);
        Ok(())
    }

    fn line(&mut self, level: u32, [nw, ne, sw, se]: [u32; 4]) -> io::Result<u32> {
        writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        self.count += 1;
        Ok(self.count)
    }

    fn plain_leaf(&mut self, cells: &[u8; 64]) -> io::Result<u32> {
        for row in without_trailing_dead(cells).chunks(8) {
            for &state in without_trailing_dead(row) {
                self.out.write_all(if state == 0 { b"." } else { b"*" })?;
            }
            self.out.write_all(b"$")?;
        }
        self.out.write_all(b"\n")?;
        self.count += 1;
        Ok(self.count)
    }

    /// Writes the part of a leaf that starts at index `corner`. Returns its node number, or at level 0 its state.
    fn square(&mut self, cells: &[u8; 64], level: u32, corner: usize) -> io::Result<u32> {
        if level == 0 {
            return Ok(cells[corner].into());
        }
        let mut quarters = [0; 4];
        for (quarter, offset) in quarters.iter_mut().zip([0, 1, 8, 9]) {
            *quarter = self.square(cells, level - 1, corner + (offset << (level - 1)))?;
        }
        if quarters == [0; 4] {
            return Ok(0);
        }
        if let Some(&number) = self.small.get(&(level, quarters)) {
            return Ok(number);
        }
        let number = self.line(level, quarters)?;
        self.small.insert((level, quarters), number);
        Ok(number)
    }
}

fn without_trailing_dead(cells: &[u8]) -> &[u8] {
    &cells[..cells.iter().rposition(|&state| state != 0).map_or(0, |last| last + 1)]
}
