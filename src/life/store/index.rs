//! The hash table that finds a node by its content.

const MIN_BUCKETS: usize = 1 << 6;

/// An entry is a slot number, with bits of the hash above it so that a search seldom has to fetch a node that is not
/// the one wanted. 0 is a free entry. A bucket fills from the front, and when it is full spills into the next.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Bucket([u32; 4]);

pub(super) struct Index {
    buckets: Vec<Bucket>,
    /// The length that `buckets` has once it is ready.
    size: usize,
    /// The bits of an entry that are the slot number.
    slot_mask: u32,
    pub len: usize,
}

impl Index {
    pub fn new(slot_mask: u32) -> Self {
        Self { buckets: vec![Bucket::default(); MIN_BUCKETS], size: MIN_BUCKETS, slot_mask, len: 0 }
    }

    /// Buckets spill often: a larger table would pay for itself.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.len > self.size / 4 * 11
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len > self.size / 4 * 14
    }

    /// Forgets every entry and makes room for `len` of them. `clear_some` has to finish the job.
    pub fn restart(&mut self, slot_mask: u32) {
        self.slot_mask = slot_mask;
        if self.is_crowded() {
            // The old table goes first, so that the two never take memory together.
            self.buckets = Vec::new();
            self.size *= 2;
            self.buckets.reserve_exact(self.size);
        }
        self.buckets.clear();
    }

    /// Clears up to `count` more buckets. Returns whether the table was ready already.
    pub fn clear_some(&mut self, count: usize) -> bool {
        let cleared = self.buckets.len();
        self.buckets.resize((cleared + count).min(self.size), Bucket::default());
        cleared == self.size
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.size - 1)
    }

    /// Never 0, so that a free entry matches no hash.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash as u32 & !self.slot_mask).max(self.slot_mask + 1)
    }

    /// The bucket where a search for `hash` starts.
    #[inline(always)]
    pub fn bucket(&self, hash: u64) -> Bucket {
        self.buckets[self.home(hash)]
    }

    /// A slot in that bucket that may be the one wanted, or 0. It takes no branch.
    #[inline(always)]
    pub fn guess(&self, Bucket([a, b, c, d]): Bucket, hash: u64) -> usize {
        let tag = self.tag(hash);
        let slot = (a ^ tag).min(b ^ tag).min((c ^ tag).min(d ^ tag));
        (slot & u32::from(slot <= self.slot_mask).wrapping_neg()) as usize
    }

    /// The slot that `matches`, if there is one.
    #[inline(always)]
    pub fn find(&self, hash: u64, matches: impl Fn(usize) -> bool) -> Option<usize> {
        let mut place = self.home(hash);
        loop {
            let Bucket(entries) = self.buckets[place];
            for slot in entries.map(|entry| entry ^ self.tag(hash)) {
                if slot <= self.slot_mask && matches(slot as usize) {
                    return Some(slot as usize);
                }
            }
            if entries[3] == 0 {
                return None;
            }
            place = (place + 1) & (self.size - 1);
        }
    }

    /// Enters a slot, which the caller counts in `len`.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, slot: usize) {
        let (mut place, entry) = (self.home(hash), self.tag(hash) | slot as u32);
        while self.buckets[place].0[3] != 0 {
            place = (place + 1) & (self.size - 1);
        }
        let Bucket(entries) = &mut self.buckets[place];
        let used = entries[..3].iter().map(|&entry| usize::from(entry != 0)).sum::<usize>();
        entries[used] = entry;
    }

    /// Enters slots that `len` already counts. All their buckets are fetched first, so that the misses overlap.
    pub fn insert_all(&mut self, slots: &[(u64, usize)]) {
        std::hint::black_box(slots.iter().fold(0, |any, &(hash, _)| any | self.bucket(hash).0[3]));
        slots.iter().for_each(|&(hash, slot)| self.insert(hash, slot));
    }
}
