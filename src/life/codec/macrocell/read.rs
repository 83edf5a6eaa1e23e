//! Reading macrocell, straight into the tree.

use num_bigint::BigInt;

use crate::life::codec::error::ReadError;
use crate::life::codec::reader::Reader;
use crate::life::codec::text::{after, directive, excerpt, filled_lines, first_character};
use crate::life::rule::checked_state;
use crate::life::tree::MAX_LEVEL;
use crate::life::{TreeBuilder, TreeNode, Universe, UniverseError};

/// The level of a square of 8x8 cells, the smallest that the tree takes or gives.
pub(super) const LEAF_LEVEL: u32 = 3;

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

struct Tree {
    builder: TreeBuilder,
    nodes: Vec<Node>,
}

pub(in crate::life::codec) fn read<'a>(
    reader: &mut Reader<'a>,
    text: &'a str,
) -> Result<Universe, ReadError> {
    let lines = filled_lines(text).skip(1);
    let is_ours = text.starts_with("[M2] (zeroplayer");
    let banner = filled_lines(text).next().unwrap_or(text);
    reader.is_version_1 |= is_ours && !banner.contains("version");
    let (mut rule, mut has_timeline) = (None, false);
    for line in lines.clone().filter(|line| line.starts_with('#')) {
        match directive(line) {
            (Some(b'r'), text) => rule = Some(text.trim_ascii()),
            (Some(b'g'), digits) => reader.generation = Some(digits.trim_ascii()),
            // Golly keeps the notes of an RLE file as comments: `#C #N Glider`.
            (Some(b'c'), note) if note.starts_with('#') && !is_ours => match directive(note).0 {
                Some(b'n' | b'o' | b'c') => reader.note(note),
                _ => reader.note(line),
            },
            _ if after("#FRAME", line).is_some() => has_timeline = true,
            _ => reader.note(line),
        }
    }
    reader.choose_rule(rule)?;
    let builder = TreeBuilder::new(reader.rule.clone());
    let mut tree = Tree { builder, nodes: Vec::new() };
    let mut last = text;
    for line in lines.filter(|line| !line.starts_with('#')) {
        tree.add(reader, line)?;
        last = line;
    }
    reader.passed_over = has_timeline.then_some("Golly's timeline is not written");
    if !has_timeline && tree.nodes.iter().filter(|node| !node.is_used).count() > 1 {
        reader.lose(last, "this last node leaves out earlier ones, so the file may be cut short");
    }
    let universe = tree.finish(reader).and_then(|tree| tree.translated(&BigInt::ZERO, &1.into()));
    universe.map_err(|error| reader.error(last, error))
}

impl Tree {
    fn add(&mut self, reader: &Reader<'_>, line: &str) -> Result<(), ReadError> {
        let build = |tree: &mut Self, node| {
            tree.builder.push(node).map(Content::Built).map_err(|error| reader.error(line, error))
        };
        let (level, content) = if line.starts_with(['.', '*', '$']) {
            (LEAF_LEVEL, build(self, TreeNode::Leaf(read_leaf(reader, line)?))?)
        } else {
            let [level, quarters @ ..] = read_numbers(reader, line)?;
            let fail = |cause: String| reader.error(line, cause);
            let content = match level {
                1 => Content::Cells(read_states(reader, quarters).map_err(fail)?),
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
        self.nodes.try_reserve(1)?;
        self.nodes.push(Node { level, content, is_used: false });
        Ok(())
    }

    /// Joins four earlier nodes into a square. Up to level 3, its cells fill the start of a leaf, row by row.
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

    fn finish(self, reader: &Reader<'_>) -> Result<Universe, UniverseError> {
        let mut builder = reader.builder();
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

fn read_states(reader: &Reader<'_>, written: [u32; 4]) -> Result<[u8; 16], String> {
    let mut cells = [0; 16];
    for (cell, written) in cells.iter_mut().zip(written) {
        *cell = checked_state(written, reader.rule.states())?;
    }
    Ok(cells)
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
