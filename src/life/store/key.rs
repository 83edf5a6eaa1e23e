//! Where a node belongs in the index.

/// Each branch table serves `2^this` consecutive slots of children.
pub(super) const SLOTS_PER_TABLE: u32 = 12;

/// Planes have no children, and are spread over this many tables so that none takes long to grow.
pub(super) const PLANE_TABLES: u32 = 16;

/// Where some content belongs: the number of its table, and above that its hash.
#[derive(Clone, Copy)]
pub(crate) struct Key(u64);

impl Key {
    const TABLE_MASK: u64 = (1 << 26) - 1;

    #[inline(always)]
    pub(super) fn of_plane(hash: u64) -> Self {
        Self(hash & !Self::TABLE_MASK | (hash / (u64::MAX / PLANE_TABLES as u64 + 1)))
    }

    #[inline(always)]
    pub(super) fn of_branch(hash: u64, latest_slot: u32) -> Self {
        Self(hash & !Self::TABLE_MASK | u64::from(PLANE_TABLES + (latest_slot >> SLOTS_PER_TABLE)))
    }

    #[inline(always)]
    pub(super) fn table(self) -> usize {
        (self.0 & Self::TABLE_MASK) as usize
    }

    /// Where a search starts, in a table whose `size` is a power of two.
    #[inline(always)]
    pub(super) fn home(self, size: usize) -> usize {
        (self.0 >> 32) as usize & (size - 1)
    }

    /// Never 0, so that a free entry matches no key.
    #[inline(always)]
    pub(super) fn tag(self, slot_mask: u32) -> u32 {
        (self.0 as u32 & !slot_mask).max(slot_mask + 1)
    }
}
