//! The hash tables that find a node by its content.
//!
//! In one large table, every lookup would miss the cache on a different page. So there are many small ones, and a
//! branch belongs to the table for its child with the highest slot. Nodes that are made together are used together, so
//! a step works in a few tables at a time, and each grows while it is still in the cache.

use super::arena::{Arena, Slot};
use super::content::Content;
use super::key::{Key, PLANE_TABLES, SLOTS_PER_TABLE};
use super::prefetch::{GROUP, Group, prefetch};
use wide::u32x4;

/// The buckets of a new table: about half of what it is likely to need.
const FIRST_BUCKETS: usize = 1 << (SLOTS_PER_TABLE - 2);

/// An entry is a slot number, with bits of the hash above it so that a search seldom has to fetch a node that is not
/// the one wanted. 0 is a free entry. A bucket fills from the front, and when it is full spills into the next.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct Bucket([u32; 4]);

impl Bucket {
    /// Reads it, to bring it into the cache.
    #[inline(always)]
    pub fn touch(&self) -> u32 {
        self.0[0]
    }
}

struct Table {
    buckets: Box<[Bucket]>,
    len: usize,
}

impl Table {
    fn new(size: usize) -> Self {
        Self { buckets: vec![Bucket::default(); size].into(), len: 0 }
    }

    /// Whether the table is so full that buckets often overflow, and it should grow.
    #[inline(always)]
    fn is_crowded(&self) -> bool {
        self.len > self.buckets.len() / 4 * 13
    }

    #[inline(always)]
    fn insert(&mut self, key: Key, entry: u32) {
        let mut place = key.home(self.buckets.len());
        while self.buckets[place].0[3] != 0 {
            place = (place + 1) & (self.buckets.len() - 1);
        }
        let Bucket(entries) = &mut self.buckets[place];
        let used = entries[..3].iter().map(|&entry| usize::from(entry != 0)).sum::<usize>();
        entries[used] = entry;
        self.len += 1;
    }

    #[cold]
    #[inline(never)]
    fn grow<C: Content>(&mut self, arena: &Arena, slot_mask: u32) {
        let old = std::mem::replace(self, Self::new(2 * self.buckets.len()));
        let mut entries = [0; GROUP];
        for buckets in old.buckets.chunks(GROUP / 4) {
            let mut count = 0;
            for entry in buckets.iter().flat_map(|bucket| bucket.0) {
                entries[count % GROUP] = entry;
                count += usize::from(entry != 0);
            }
            let mut slots = Group::new();
            slots.extend(
                entries[..count].iter().map(|entry| arena.slot((entry & slot_mask) as usize)),
            );
            prefetch(&slots, |slot| Slot::touch(slot));
            for (slot, &entry) in slots.iter().zip(&entries) {
                self.insert(C::stored(slot).key(), entry);
            }
        }
    }
}

pub(crate) struct Index {
    tables: Vec<Table>,
    /// After `restart`, the index of the first table that has yet to be emptied.
    emptied: usize,
    /// The bits of an entry that are the slot number.
    slot_mask: u32,
}

impl Index {
    pub fn new(slot_mask: u32) -> Self {
        let tables = (0..=PLANE_TABLES).map(|_| Table::new(4)).collect();
        Self { tables, emptied: usize::MAX, slot_mask }
    }

    /// Makes sure that there is a table for branches whose highest child is in `slot`.
    #[inline(always)]
    pub fn cover(&mut self, slot: usize) {
        while Key::of_branch(0, slot as u32).table() >= self.tables.len() {
            self.add_table();
        }
    }

    #[cold]
    fn add_table(&mut self) {
        self.tables.push(Table::new(FIRST_BUCKETS));
    }

    /// Starts emptying the index. Call `empty_some` until it returns true.
    pub fn restart(&mut self, slot_mask: u32) {
        (self.slot_mask, self.emptied) = (slot_mask, 0);
    }

    /// Empties about `count` more buckets. Returns whether all were already empty before the call.
    pub fn empty_some(&mut self, mut count: usize) -> bool {
        let was_ready = self.emptied >= self.tables.len();
        while count > 0
            && let Some(table) = self.tables.get_mut(self.emptied)
        {
            // Slots get reused for other nodes, so a table that was large may now stay small.
            let size = (table.len / 4).next_power_of_two().clamp(4, table.buckets.len());
            table.buckets = Box::default();
            *table = Table::new(size);
            (count, self.emptied) = (count.saturating_sub(size), self.emptied + 1);
        }
        was_ready
    }

    /// The bucket where a search starts, and the tag that it looks for.
    #[inline(always)]
    pub fn start(&self, key: Key) -> (&Bucket, u32) {
        let buckets = &self.tables[key.table()].buckets;
        (&buckets[key.home(buckets.len())], key.tag(self.slot_mask))
    }

    /// A bit for each entry of the bucket that has this tag.
    #[inline(always)]
    fn tagged(&self, &Bucket(entries): &Bucket, tag: u32) -> u32 {
        let tags = u32x4::from_array(entries) & u32x4::splat(!self.slot_mask);
        tags.simd_eq(u32x4::splat(tag)).to_bitmask()
    }

    /// A slot in the bucket whose tag matches, or 0. It is branch-free, and the caller must check the content.
    #[inline(always)]
    pub fn guess(&self, bucket: &Bucket, tag: u32) -> usize {
        let tagged = self.tagged(bucket, tag);
        let entry = bucket.0[tagged.trailing_zeros() as usize % 4];
        (entry & self.slot_mask & u32::from(tagged != 0).wrapping_neg()) as usize
    }

    /// The slot that `matches`, if there is one.
    #[inline(always)]
    pub fn find(&self, key: Key, matches: impl Fn(usize) -> bool) -> Option<usize> {
        let buckets = &self.tables[key.table()].buckets;
        let mut place = key.home(buckets.len());
        loop {
            let bucket = &buckets[place];
            let mut tagged = self.tagged(bucket, key.tag(self.slot_mask));
            while tagged != 0 {
                let slot =
                    (bucket.0[tagged.trailing_zeros() as usize % 4] & self.slot_mask) as usize;
                if matches(slot) {
                    return Some(slot);
                }
                tagged &= tagged - 1;
            }
            if bucket.0[3] == 0 {
                return None;
            }
            place = (place + 1) & (buckets.len() - 1);
        }
    }

    #[inline(always)]
    pub fn insert<C: Content>(&mut self, key: Key, slot: usize, arena: &Arena) {
        let (table, slot_mask) = (&mut self.tables[key.table()], self.slot_mask);
        table.insert(key, key.tag(slot_mask) | slot as u32);
        if table.is_crowded() {
            table.grow::<C>(arena, slot_mask);
        }
    }
}
