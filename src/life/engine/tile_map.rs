//! The sparse map in which a stepper keeps its tiles, and the export of those to a quadtree.
//!
//! An engine decides what a tile holds, how it finds its neighbours and when it is idle. [`TileMap`] numbers the tiles
//! and drops the idle ones, and [`NodeCache`] rebuilds only the parts of the tree that have changed.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

use crate::life::error::Result;
use crate::life::store::{Id, Store};
use crate::life::tree::{Tree, assemble};

/// A position, in cells, tiles or nodes from the origin.
pub(crate) type Place = (i64, i64);

/// Tiles by place. It is also a slice of them by number, and a tile keeps its number until it is removed.
pub(crate) struct TileMap<T, P = Place> {
    tiles: Vec<T>,
    /// By number. `None` for a sentinel, and for a free slot.
    places: Vec<Option<P>>,
    numbers: FxHashMap<P, u32>,
    free: Vec<usize>,
    /// Pruning is due when there are this many tiles.
    pub prune_at: usize,
}

impl<T, P: Copy + Default + Eq + Hash> TileMap<T, P> {
    /// The first numbers go to `sentinels`: tiles with no place, which an engine uses for missing neighbours.
    pub fn new(sentinels: Vec<T>) -> Self {
        let (places, numbers) = (vec![None; sentinels.len()], FxHashMap::default());
        Self { tiles: sentinels, places, numbers, free: Vec::new(), prune_at: 64 }
    }

    /// How many tiles have a place. The slice is longer by the sentinels and the free slots.
    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    #[inline(always)]
    pub fn number_at(&self, place: P) -> Option<usize> {
        self.numbers.get(&place).map(|&number| number as usize)
    }

    #[inline(always)]
    pub fn place(&self, number: usize) -> P {
        self.places[number].unwrap_or_default()
    }

    /// The number and the place of every tile that has a place, by rising number.
    pub fn placed(&self) -> impl Iterator<Item = (usize, P)> {
        self.places.iter().enumerate().filter_map(|(number, place)| Some((number, (*place)?)))
    }

    /// Every tile that has a place, with that place.
    pub fn placed_mut(&mut self) -> impl Iterator<Item = (&mut T, P)> {
        self.tiles.iter_mut().zip(&self.places).filter_map(|(tile, place)| Some((tile, (*place)?)))
    }

    /// Adds a tile at a place that has none, and returns its number.
    #[inline]
    pub fn insert(&mut self, place: P, tile: T) -> usize {
        let number = self.free.pop().unwrap_or(self.tiles.len());
        if number == self.tiles.len() {
            self.tiles.push(tile);
            self.places.push(Some(place));
        } else {
            (self.tiles[number], self.places[number]) = (tile, Some(place));
        }
        self.numbers.insert(place, number as u32);
        number
    }

    /// Frees a tile's slot. The tile can still be read by its number until the next `insert`.
    pub fn remove(&mut self, number: usize) {
        if let Some(place) = self.places[number].take() {
            self.numbers.remove(&place);
            self.free.push(number);
        }
    }

    /// Removes all but the first tiles, which are the `sentinels`, and keeps the memory.
    pub fn clear(&mut self, sentinels: usize) {
        self.tiles.truncate(sentinels);
        self.places.truncate(sentinels);
        self.free.clear();
        self.numbers.clear();
        // Clearing a hash map takes time in proportion to its capacity.
        self.numbers.shrink_to(256);
    }

    /// Whether the map has grown by half since it was pruned, so that pruning costs a constant for each new tile.
    pub fn is_due_for_pruning(&self) -> bool {
        self.count() >= self.prune_at
    }

    /// Removes the tiles that are idle, and returns the numbers and places that they had.
    pub fn prune(&mut self, is_idle: impl Fn(usize, &T) -> bool) -> Vec<(usize, P)> {
        let idle: Vec<_> = self.placed().filter(|it| is_idle(it.0, &self.tiles[it.0])).collect();
        idle.iter().for_each(|&(number, _)| self.remove(number));
        self.prune_at = self.count() + self.count() / 2 + 64;
        idle
    }
}

/// The numbers of the 3x3 tiles around one, as far as they have been needed. They are stale once a tile is removed.
pub(super) struct Neighbours([u32; 9]);

impl Neighbours {
    const UNKNOWN: u32 = u32::MAX;
    pub const NONE: Self = Self([Self::UNKNOWN; 9]);
}

impl<T> TileMap<T> {
    /// The number of the tile at a place, which is made by `new` if there is none.
    #[inline(never)]
    pub(super) fn find_or_add(&mut self, place: Place, new: impl FnOnce(Place) -> T) -> u32 {
        self.number_at(place).unwrap_or_else(|| self.insert(place, new(place))) as u32
    }

    /// The same for the tile in this column and row of the 3x3 around one.
    #[inline(always)]
    pub(super) fn neighbour(
        &mut self,
        number: u32,
        (column, row): (usize, usize),
        new: impl FnOnce(Place) -> T,
    ) -> u32
    where
        T: AsMut<Neighbours>,
    {
        let mut neighbour = self.tiles[number as usize].as_mut().0[3 * row + column];
        if neighbour == Neighbours::UNKNOWN {
            let (left, top) = self.place(number as usize);
            neighbour = self.find_or_add((left + column as i64 - 1, top + row as i64 - 1), new);
            self.tiles[number as usize].as_mut().0[3 * row + column] = neighbour;
        }
        neighbour
    }
}

impl<T, P> Deref for TileMap<T, P> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.tiles
    }
}

impl<T, P> DerefMut for TileMap<T, P> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.tiles
    }
}

/// The quadtree's nodes of one level as they were last exported, or `Id::UNKNOWN` where the cells may have changed.
#[derive(Default)]
pub(super) struct NodeCache {
    nodes: FxHashMap<Place, Id>,
    /// The store's count of garbage collections when the ids were written. A later one may have freed them.
    collections: u64,
}

impl NodeCache {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Records a node of the tree that is being loaded.
    pub fn insert(&mut self, store: &Store, place: Place, node: Id) {
        self.collections = store.collections();
        self.nodes.insert(place, node);
    }

    /// Notes that the cells of a node may have changed.
    pub fn invalidate(&mut self, place: Place) {
        self.nodes.insert(place, Id::UNKNOWN);
    }

    /// Notes that cells may have gone from a node. One that was empty stays unlisted, so the cache does not grow.
    pub fn invalidate_if_listed(&mut self, place: Place) {
        self.nodes.entry(place).and_modify(|node| *node = Id::UNKNOWN);
    }

    /// The whole tree, for which `build` makes each node of this `level` that may have changed.
    pub fn export(
        &mut self,
        store: &mut Store,
        level: u32,
        mut build: impl FnMut(&mut Store, Place) -> Id,
    ) -> Result<Tree> {
        if std::mem::replace(&mut self.collections, store.collections()) != store.collections() {
            self.nodes.values_mut().for_each(|node| *node = Id::UNKNOWN);
        }
        for (&place, node) in self.nodes.iter_mut().filter(|(_, node)| **node == Id::UNKNOWN) {
            store.check_budget()?;
            *node = build(store, place);
        }
        self.nodes.retain(|_, node| !node.is_empty());
        assemble(store, level, self.nodes.iter().map(|(&place, &node)| (place, node)).collect())
    }
}
