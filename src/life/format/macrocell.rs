//! Golly's macrocell: each distinct square of the tree on a line, made of earlier ones.
//!
//! Golly counts y upwards inside, so its trees lie one row lower than ours.

use std::io::{self, Write};

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::canvas::{Draft, Setting, WALL};
use super::decode::out_of_memory;
use super::listing::write_notes;
use super::reader::Reader;
use super::text::{after, directive, excerpt, filled_lines, first_character};
use super::{Output, ReadError, Warning, WriteError};
use crate::life::{TreeBuilder, TreeNode, Universe};

/// The level of a square of 8x8 cells, the smallest in our tree.
const LEAF_LEVEL: u32 = 3;
const MAX_LEVEL: u32 = 1024;

/// A node of the file.
#[derive(Clone, Copy)]
struct Node {
    level: u32,
    content: Content,
    is_used: bool,
}

#[derive(Clone, Copy)]
enum Content {
    /// The states of a square of 2x2 or 4x4 cells, row by row.
    Cells([u8; 16]),
    /// The tree builder's number for it.
    Built(u32),
}

struct Tree<'a, 's> {
    setting: &'s Setting,
    builder: TreeBuilder,
    nodes: Vec<Node>,
    wall: Option<&'a str>,
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Draft, ReadError> {
    let lines = filled_lines(text).skip(1);
    let (mut rule, mut has_timeline) = (None, false);
    for line in lines.clone().filter(|line| line.starts_with('#')) {
        match directive(line) {
            (Some(b'r'), text) => rule = Some(text.trim_ascii()),
            (Some(b'g'), digits) => reader.set_generation(digits.trim_ascii()),
            _ if after("#FRAME", line).is_some() => has_timeline = true,
            _ => reader.note(line),
        }
    }
    let setting = reader.setting(rule)?;
    let builder = TreeBuilder::new(setting.rule.clone());
    let mut tree = Tree { setting: &setting, builder, nodes: Vec::new(), wall: None };
    let mut last = text;
    for line in lines.filter(|line| !line.starts_with('#')) {
        tree.add(reader, line)?;
        last = line;
    }
    setting.warn_of_wall(reader, tree.wall);
    if !has_timeline && tree.nodes.iter().filter(|node| !node.is_used).count() > 1 {
        reader.warn(last, "this last node leaves out earlier ones, so the file may be cut short");
    }
    let universe = tree.finish().and_then(|tree| tree.translated(&BigInt::ZERO, &1.into()));
    Ok(setting.draft(universe.map_err(|error| reader.error(last, error))?))
}

impl<'a> Tree<'a, '_> {
    fn add(&mut self, reader: &Reader<'a>, line: &'a str) -> Result<(), ReadError> {
        let build = |tree: &mut Self, node| {
            tree.builder.push(node).map(Content::Built).map_err(|error| reader.error(line, error))
        };
        let (level, content) = if line.starts_with(['.', '*', '$']) {
            (LEAF_LEVEL, build(self, TreeNode::Leaf(read_leaf(reader, line)?))?)
        } else {
            let [level, quarters @ ..] = read_numbers(reader, line)?;
            let fail = |cause: String| reader.error(line, cause);
            let content = match level {
                1 => Content::Cells(self.states(line, quarters).map_err(fail)?),
                2..=MAX_LEVEL => match self.join(level, quarters).map_err(fail)? {
                    TreeNode::Leaf(cells) if level < LEAF_LEVEL => {
                        Content::Cells(std::array::from_fn(|index| cells[index]))
                    }
                    node => build(self, node)?,
                },
                _ => return Err(fail(format!("a level is from 1 to {MAX_LEVEL}, not {level}"))),
            };
            (level, content)
        };
        self.nodes.try_reserve(1).map_err(|_| out_of_memory())?;
        self.nodes.push(Node { level, content, is_used: false });
        Ok(())
    }

    fn states(&mut self, line: &'a str, written: [u32; 4]) -> Result<[u8; 16], String> {
        let mut cells = [0; 16];
        for (cell, written) in cells.iter_mut().zip(written) {
            *cell =
                self.setting.state(written).ok_or_else(|| self.setting.no_such_state(written))?;
            if written == WALL {
                self.wall.get_or_insert(line);
            }
        }
        Ok(cells)
    }

    /// The square made of four earlier ones. Up to level 3, its cells start the leaf, row by row.
    fn join(&mut self, level: u32, quarters: [u32; 4]) -> Result<TreeNode, String> {
        let (mut children, mut cells) = ([0; 4], [0; 64]);
        for (quarter, number) in quarters.into_iter().enumerate().filter(|&(_, number)| number > 0)
        {
            let Some(child) = self.nodes.get_mut(number as usize - 1) else {
                return Err(format!("node {number} is not defined above this line"));
            };
            if child.level + 1 != level {
                let (has, needs) = (child.level, level - 1);
                return Err(format!(
                    "node {number} has level {has}, but level {needs} belongs here"
                ));
            }
            child.is_used = true;
            match child.content {
                Content::Built(number) => children[quarter] = number,
                Content::Cells(part) => {
                    let side = 1 << child.level;
                    for (index, &state) in part.iter().enumerate().take(side * side) {
                        let (x, y) =
                            (quarter % 2 * side + index % side, quarter / 2 * side + index / side);
                        cells[y * 2 * side + x] = state;
                    }
                }
            }
        }
        Ok(if level > LEAF_LEVEL {
            TreeNode::Branch { level, children }
        } else {
            TreeNode::Leaf(cells.into())
        })
    }

    fn finish(self) -> Result<Universe, crate::life::UniverseError> {
        let mut builder = self.setting.builder();
        match self.nodes.last() {
            Some(Node { content: Content::Built(_), .. }) => return self.builder.finish(),
            Some(&Node { content: Content::Cells(cells), level, .. }) => {
                let side = 1 << level;
                for (index, state) in (0..side * side).zip(cells) {
                    builder.run(index % side - side / 2, index / side - side / 2, 1, state)?;
                }
            }
            None => {}
        }
        builder.finish()
    }
}

fn read_leaf(reader: &Reader<'_>, line: &str) -> Result<Box<[u8; 64]>, ReadError> {
    let mut cells = Box::new([0; 64]);
    let (mut x, mut y) = (0, 0);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'.' => x += 1,
            b'$' => (x, y) = (0, y + 1),
            b'*' if x < 8 && y < 8 => {
                cells[y * 8 + x] = 1;
                x += 1;
            }
            b'*' => return Err(reader.error(&line[at..], "this cell is outside its 8x8 leaf")),
            _ => {
                let stray = first_character(&line[at..]);
                let cause = format_args!("a leaf holds only . * and $, not {stray}");
                return Err(reader.error(&line[at..], cause));
            }
        }
    }
    Ok(cells)
}

fn read_numbers(reader: &Reader<'_>, line: &str) -> Result<[u32; 5], ReadError> {
    let malformed = || {
        let cause = format_args!("a node is a level and four numbers, not {}", excerpt(line));
        reader.error(line, cause)
    };
    let mut fields = line.split_ascii_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = fields.next().and_then(|field| field.parse().ok()).ok_or_else(malformed)?;
    }
    fields.next().map_or(Ok(numbers), |_| Err(malformed()))
}

pub(super) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<Vec<Warning>, WriteError> {
    let rule = universe.rule();
    let mut unbounded = universe.clone();
    unbounded.set_rule(rule.clone().with_grid(None))?;
    let raised = unbounded.translated(&BigInt::ZERO, &(-1).into())?;
    writeln!(out, "[M2] (zeroplayer {})\n#R {rule}", env!("CARGO_PKG_VERSION"))?;
    if !universe.generation().is_zero() {
        writeln!(out, "#G {}", universe.generation())?;
    }
    write_notes(out, universe.metadata(), ["#N ", "#O ", "#C "])?;
    let mut nodes = NodeWriter { out, count: 0, numbers: vec![0], small: FxHashMap::default() };
    let mut outcome = Ok(());
    raised.export_tree(|node| {
        if outcome.is_ok() {
            outcome = nodes.write(&node, rule.states() == 2);
        }
    });
    outcome?;
    Ok(Vec::new())
}

struct NodeWriter<'a, 'o> {
    out: &'a mut Output<'o>,
    count: u32,
    /// The file's number for each of ours. They differ once a leaf takes several lines.
    numbers: Vec<u32>,
    /// The lines that spell out leaves with more than two states.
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

    /// The number of the part of a leaf that starts at index `corner`. A single cell is its state.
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
