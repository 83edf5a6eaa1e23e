//! The quadtree's nodes, leaves and ids.

use crate::life::plane::{MAX_PLANES, Plane};
use bytemuck::{Pod, Zeroable};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// A node of level `k` is `2^k` cells square. Leaves are 16 cells square.
pub(crate) const LEAF_LEVEL: u32 = 4;

/// Four nodes: north-west, north-east, south-west, south-east.
pub(crate) type Quad = [Id; 4];

/// Names a node. Equal squares of one store have equal ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Id(pub(super) u32);

impl Id {
    /// The empty square, at every level.
    pub const EMPTY: Id = Id(0);
    /// The value of a memo that has not been computed.
    pub const UNKNOWN: Id = Id(u32::MAX);
    const PLANE_FLAG: u32 = 1 << 31;

    pub(super) fn branch(slot: usize) -> Id {
        Id(slot as u32)
    }

    pub(super) fn plane(slot: usize) -> Id {
        Id(slot as u32 | Self::PLANE_FLAG)
    }

    /// The node's slot: a small, dense number that can index a table outside the store.
    pub fn slot(self) -> usize {
        (self.0 & !Self::PLANE_FLAG) as usize
    }

    pub(super) fn is_plane(self) -> bool {
        self.0 & Self::PLANE_FLAG != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

/// Keeps a node, and all below it, from being collected. Its id changes when the store is compacted.
#[derive(Clone)]
pub(crate) struct Pin(pub(super) Arc<Pinned>);

#[derive(Default)]
pub(super) struct Pinned {
    id: AtomicU32,
    /// The node's level, if it has been given one, or else 0.
    level: AtomicU32,
}

impl Pin {
    /// The id is valid while the caller holds the store's lock, which also orders this relaxed load.
    pub fn get(&self) -> Id {
        Id(self.0.id.load(Relaxed))
    }

    pub fn set(&self, id: Id) {
        self.0.id.store(id.0, Relaxed);
    }

    pub fn level(&self) -> u32 {
        self.0.level.load(Acquire)
    }

    /// Whoever sees this level also sees the id that was set before it.
    pub fn set_level(&self, level: u32) {
        self.0.level.store(level, Release);
    }

    /// Whether the two are clones of one pin, and it has no others.
    pub fn is_shared_only_with(&self, other: &Pin) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && Arc::strong_count(&self.0) == 2
    }
}

/// A node above the leaves, with its memos.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Branch {
    pub children: Quad,
    /// The memo for the node's longest step: its central quarter after `2^(level - 2)` generations.
    pub leap: Id,
    /// The central quarter after the shorter step that `hop_tag` names.
    pub hop: Id,
    /// The cached population, in the coding of `tree::measure`. 0 until it is asked for.
    pub population: u32,
    /// 0 while there is no `hop`.
    pub hop_tag: u16,
    /// The store's clock when a memo was last of use.
    pub last_used: u8,
    /// The work that its memos have saved, counted at most once per tick of that clock.
    pub worth: u8,
}

impl Branch {
    pub(super) fn new(children: Quad) -> Self {
        Self { children, leap: Id::UNKNOWN, ..Self::zeroed() }
    }

    /// Reads a memo, where `id` is this branch's own. The empty node's memos are all known, and empty.
    #[inline(always)]
    pub(super) fn recall(&self, id: Id, memo: Memo) -> Id {
        match memo {
            Memo::Leap => self.leap,
            Memo::Hop { tag } if self.hop_tag == tag || id.is_empty() => self.hop,
            Memo::Hop { .. } => Id::UNKNOWN,
        }
    }
}

/// One of a branch's two memos.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Memo {
    Leap,
    Hop { tag: u16 },
}

/// The cells of a leaf. Plane `i` holds bit `i` of each cell's state.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Leaf(pub [Plane; MAX_PLANES]);

impl Leaf {
    pub fn state(&self, x: usize, y: usize) -> u8 {
        self.0.iter().enumerate().map(|(bit, plane)| ((plane[y] >> x & 1) as u8) << bit).sum()
    }

    /// Gives `state` to the cells of row `y` that are in `columns`.
    pub fn paint(&mut self, columns: u16, y: usize, state: u8) {
        paint_row(&mut self.0, columns, y, state);
    }

    /// The cells whose state is not 0.
    pub fn occupied(&self) -> Plane {
        std::array::from_fn(|y| self.0.iter().fold(0, |row, plane| row | plane[y]))
    }
}

/// Gives `state` to the cells of row `y` that are in `columns`.
#[inline]
pub(crate) fn paint_row(planes: &mut [Plane], columns: u16, y: usize, state: u8) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        plane[y] = if state >> bit & 1 == 1 { plane[y] | columns } else { plane[y] & !columns };
    }
}

/// The bits `first..=last` of a leaf's row.
#[inline]
pub(crate) fn column_span(first: u32, last: u32) -> u16 {
    (u16::MAX << first) & (u16::MAX >> (15 - last))
}
