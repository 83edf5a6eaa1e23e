//! Which nodes are nothing but a stream of ships, and in which lanes those travel.
//!
//! A node moves in a direction if eight generations, as far as it decides them, only shift it that way. That is so
//! if it holds for every 32x32 square in it that starts at a multiple of 16, and then it goes on for as long as the
//! node decides anything. A lane is a line along the direction, so a ship never leaves its own.

use super::squares::straddling;
use crate::life::kernel::{Kernel, LeafSquares, Rows};
use crate::life::store::{Id, LEAF_LEVEL, Quad, Store};
use crate::life::tree::QUARTERS;
use rustc_hash::FxHashMap;

/// A bit for each direction. Direction `d + 4` is opposite to `d`, and both are on axis `d`.
pub(super) type Directions = u8;
const ANY: Directions = 0xff;

/// How far a ship moves in eight generations on each axis: at a glider's speed, or a lightweight spaceship's.
const SHIFTS: [(i32, i32); 4] = [(2, 2), (-2, 2), (0, 4), (4, 0)];

/// The most lanes by which a stream's other phases may reach beyond its present one.
const MAX_SPREAD: u32 = 4;

/// Two cells with a neighbour in common are at most 4 lanes apart. So streams further apart than this never touch.
const REACH: i64 = 4 + 2 * MAX_SPREAD as i64;

/// The ranges of lanes that a node's cells occupy, in order. Ranges with no room for a stream between them are merged.
type Groups = Vec<(i64, i64)>;

/// Groups past this many are merged into the last. Above this level, lanes are not numbered and never count as apart.
const MAX_GROUPS: usize = 64;
const MAX_NUMBERED_LEVEL: u32 = 60;

/// A node's note has its directions in bits 0 to 7, then `KNOWN`, and above that 4 * (index in `groups` + 1) + axis.
const KNOWN: u32 = 1 << 8;
const GROUPS_SHIFT: u32 = 9;

/// The most lists of groups that a note can index. The cache is cleared when it has half as many.
const MAX_LISTS: usize = (1 << (u32::BITS - GROUPS_SHIFT - 2)) - 1;

/// Notes are allocated in pages, since one `Vec` would take up to twice the memory as it grows.
const PAGE: usize = 1 << 12;

pub(super) struct Lanes {
    squares: LeafSquares,
    /// Each node's note, by its slot in the store. It is 0 until something is computed.
    notes: Vec<Box<[u32; PAGE]>>,
    /// Each distinct list of groups, stored once, since the nodes along a stream share just a few.
    groups: Vec<Groups>,
    places: FxHashMap<Groups, usize>,
    group_bytes: usize,
    parts: Groups,
    collections: u64,
    /// How many more nodes may be examined. When it runs out, a node counts as not moving.
    pub allowance: usize,
}

/// A bit for each lane of an axis that holds any of these cells.
fn project(rows: impl IntoIterator<Item = u32>, side: usize, axis: usize) -> u64 {
    rows.into_iter().enumerate().fold(0, |lanes, (y, row)| {
        lanes
            | match axis {
                0 => u64::from(row) << (side - 1 - y),
                1 => u64::from(row) << y,
                2 => u64::from(row),
                _ => u64::from(row != 0) << y,
            }
    })
}

impl Lanes {
    pub fn new(kernel: Kernel) -> Self {
        let (notes, groups, places, parts) = Default::default();
        let (group_bytes, collections, allowance) = Default::default();
        Self {
            squares: LeafSquares::new(kernel),
            notes,
            groups,
            places,
            group_bytes,
            parts,
            collections,
            allowance,
        }
    }

    pub fn bytes(&self) -> usize {
        self.notes.len() * size_of::<[u32; PAGE]>() + self.group_bytes
    }

    pub fn forget(&mut self) {
        (self.notes, self.groups, self.places, self.group_bytes) = Default::default();
    }

    pub fn drop_stale(&mut self, store: &Store) {
        let collections = std::mem::replace(&mut self.collections, store.collections());
        if collections != store.collections() || self.groups.len() > MAX_LISTS / 2 {
            self.forget();
        }
    }

    #[inline(always)]
    fn note(&mut self, id: Id) -> &mut u32 {
        if self.notes.len() <= id.slot() / PAGE {
            self.notes.resize_with(id.slot() / PAGE + 1, bytemuck::zeroed_box);
        }
        &mut self.notes[id.slot() / PAGE][id.slot() % PAGE]
    }

    /// The directions in which a square of four leaves moves.
    #[inline(never)]
    pub fn directions_of_square(&mut self, store: &Store, leaves: Quad) -> Directions {
        let [start, end, envelope]: [Rows; 3] =
            self.squares.trace(leaves.map(|leaf| store.plane(leaf)));
        let moves = |(dx, dy): (i32, i32)| {
            (8..24).all(|y| {
                (start[(y - dy) as usize] >> (8 - dx)) as u16 == (end[y as usize] >> 8) as u16
            })
        };
        let keeps_to_lanes = |axis| {
            let now = project(start, 32, axis);
            let allowed = (0..=MAX_SPREAD).fold(0, |lanes, by| lanes | now << by | now >> by);
            project(envelope, 32, axis) & !allowed == 0
        };
        SHIFTS.into_iter().enumerate().fold(0, |directions, (axis, (dx, dy))| {
            let both = u8::from(moves((dx, dy))) | u8::from(moves((-dx, -dy))) << 4;
            directions | if both != 0 && keeps_to_lanes(axis) { both << axis } else { 0 }
        })
    }

    /// The directions in which a node moves, or `None` if the allowance has run out.
    #[inline(always)]
    pub fn directions(&mut self, store: &mut Store, id: Id, level: u32) -> Option<Directions> {
        match *self.note(id) {
            _ if id.is_empty() => Some(ANY),
            note if note & KNOWN != 0 => Some(note as Directions),
            _ => self.find_directions(store, id, level),
        }
    }

    fn find_directions(&mut self, store: &mut Store, id: Id, level: u32) -> Option<Directions> {
        self.allowance = self.allowance.checked_sub(1)?;
        let mut directions = ANY;
        if level == LEAF_LEVEL + 1 {
            directions = self.directions_of_square(store, store.children(id));
        } else {
            let children = store.children(id);
            for child in children {
                if directions != 0 {
                    directions &= self.directions(store, child, level - 1)?;
                }
            }
            if directions != 0 {
                for quad in straddling(children.map(|child| store.children(child))) {
                    let part = store.join(quad);
                    directions &= self.directions(store, part, level - 1)?;
                }
            }
        }
        *self.note(id) |= KNOWN | u32::from(directions);
        Some(directions)
    }

    /// Whether two streams on an axis, in nodes that lie in the same place, pass without touching.
    pub fn are_apart(&mut self, store: &Store, nodes: [Id; 2], level: u32, axis: usize) -> bool {
        level <= MAX_NUMBERED_LEVEL && {
            let [a, b] = nodes.map(|id| self.groups_of(store, id, level, axis));
            let is_clear = |a: &(i64, i64), b: &(i64, i64)| (a.0 - b.1).max(b.0 - a.1) > REACH;
            self.groups[a].iter().all(|a| self.groups[b].iter().all(|b| is_clear(a, b)))
        }
    }

    /// The index in `groups` of the groups of a node, which must not be empty.
    fn groups_of(&mut self, store: &Store, id: Id, level: u32, axis: usize) -> usize {
        let known = (*self.note(id) >> GROUPS_SHIFT) as usize;
        if known != 0 && known % 4 == axis {
            return known / 4 - 1;
        }
        // `parts` is a stack that the recursive calls share, and this call keeps its part in order, from `start`.
        let start = self.parts.len();
        if level == LEAF_LEVEL {
            let lanes = project(store.plane(id).map(u32::from), 16, axis);
            self.parts.push((lanes.trailing_zeros().into(), lanes.ilog2().into()));
        } else {
            let quarters = store.children(id).into_iter().zip(QUARTERS);
            for (child, (column, row)) in quarters.filter(|(child, _)| !child.is_empty()) {
                let by =
                    ([column + 1 - row, column + row, column, row][axis] as i64) << (level - 1);
                let place = self.groups_of(store, child, level - 1, axis);
                for &(first, last) in &self.groups[place] {
                    let before = self.parts[start..].partition_point(|part| part.0 <= first + by);
                    self.parts.insert(start + before, (first + by, last + by));
                }
            }
        }
        let (parts, mut count) = (&mut self.parts[start..], 1);
        for index in 1..parts.len() {
            if parts[index].0 - parts[count - 1].1 > 2 * REACH && count < MAX_GROUPS {
                (parts[count], count) = (parts[index], count + 1);
            } else {
                parts[count - 1].1 = parts[count - 1].1.max(parts[index].1);
            }
        }
        let place = self.places.get(&parts[..count]).copied().unwrap_or_else(|| {
            self.groups.push(parts[..count].to_vec());
            self.group_bytes += 2 * (size_of_val(&parts[..count]) + 48);
            self.places.insert(parts[..count].to_vec(), self.groups.len() - 1);
            self.groups.len() - 1
        });
        self.parts.truncate(start);
        if place < MAX_LISTS {
            let note = self.note(id);
            *note %= 1 << GROUPS_SHIFT;
            *note |= ((4 * (place + 1) + axis) as u32) << GROUPS_SHIFT;
        }
        place
    }
}

/// The leap of a node that moves in `direction`, found by shifting it. The shift is a whole number of sixteenths of its
/// side, so its level must be at least four above a leaf's.
pub(super) fn leap(store: &mut Store, id: Id, direction: usize) -> Id {
    let ((dx, dy), sign) = (SHIFTS[direction % 4], if direction < 4 { 1 } else { -1 });
    window(store, store.children(id), [dx, dy].map(|shift| (4 - sign * shift / 2) as usize), 3)
}

/// A square the size of one node, at `(x, y)` within the four of `quad`. A node's side is `2^depth` units.
fn window(store: &mut Store, quad: Quad, [x, y]: [usize; 2], depth: u32) -> Id {
    if quad == Quad::default() || [x, y] == [0, 0] {
        return quad[0];
    }
    let (parts, half) = (quad.map(|id| store.children(id)), 1 << (depth - 1));
    let part = |x: usize, y: usize| parts[x / 2 + y / 2 * 2][x % 2 + y % 2 * 2];
    let quarters = QUARTERS.map(|(column, row)| {
        let quad = QUARTERS.map(|(dx, dy)| part(x / half + column + dx, y / half + row + dy));
        window(store, quad, [x % half, y % half], depth - 1)
    });
    store.join(quarters)
}
