//! The process numbers that make up each cohort.
//!
//! They are stored as runs of consecutive numbers. The children of a run are also a run, so when processes keep
//! forking, time and memory grow with the number of runs and not of processes.

use std::collections::{BinaryHeap, TryReserveError};

/// Process numbers are below this, so the top bit of [`Members`] can tell a single number from a list's index.
pub(super) const NUMBER_LIMIT: u32 = 1 << 31;

/// A single process number, or [`NUMBER_LIMIT`] plus the index of a list in the [`MemberLists`].
#[derive(Clone, Copy)]
pub(super) struct Members(u32);

impl Members {
    pub fn only(number: u32) -> Self {
        Self(number)
    }

    #[inline]
    pub fn is_one(self) -> bool {
        self.0 < NUMBER_LIMIT
    }

    #[inline]
    fn list(self) -> Option<usize> {
        self.0.checked_sub(NUMBER_LIMIT).map(|index| index as usize)
    }
}

/// Consecutive process numbers.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: u32,
    pub count: u32,
}

impl Run {
    pub fn end(self) -> u32 {
        self.first + self.count
    }
}

/// Two or more process numbers. They are sorted only for a split or a fork, which most lists never need.
#[derive(Clone, Default)]
pub(super) struct MemberList {
    runs: Vec<Run>,
    count: u32,
    oldest: u32,
    newest: u32,
    is_sorted: bool,
}

impl MemberList {
    fn new(runs: Vec<Run>) -> Self {
        Self { runs, count: 0, oldest: u32::MAX, newest: 0, is_sorted: true }
    }

    #[inline]
    fn push(&mut self, run: Run) {
        match self.runs.last_mut() {
            Some(last) if last.end() == run.first => last.count += run.count,
            _ => self.runs.push(run),
        }
        self.is_sorted &= run.first > self.newest;
        self.count += run.count;
        (self.oldest, self.newest) = (self.oldest.min(run.first), self.newest.max(run.end() - 1));
    }

    fn append(&mut self, other: Self) {
        self.runs.extend(other.runs);
        self.is_sorted &= other.is_sorted && other.oldest > self.newest;
        self.count += other.count;
        (self.oldest, self.newest) = (self.oldest.min(other.oldest), self.newest.max(other.newest));
    }

    fn sort(&mut self) {
        if !std::mem::replace(&mut self.is_sorted, true) {
            // The stable sort is faster here, because the input is a few sorted lists joined together.
            self.runs.sort_by_key(|run| run.first);
            self.runs.dedup_by(|next, last| {
                let is_adjacent = last.end() == next.first;
                last.count += if is_adjacent { next.count } else { 0 };
                is_adjacent
            });
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct MemberLists {
    lists: Vec<MemberList>,
    vacant: Vec<u32>,
}

impl MemberLists {
    /// In no particular order, unless [sorted](Self::sort).
    #[inline]
    pub fn runs(&self, members: Members) -> impl Iterator<Item = Run> {
        let only = members.is_one().then_some(Run { first: members.0, count: 1 });
        self.get(members).map_or(&[][..], |list| &list.runs).iter().copied().chain(only)
    }

    /// Sorts the runs, joins adjacent ones, and returns how many are left.
    pub fn sort(&mut self, members: Members) -> usize {
        members.list().map_or(1, |index| {
            self.lists[index].sort();
            self.lists[index].runs.len()
        })
    }

    #[inline]
    pub fn count(&self, members: Members) -> u32 {
        self.get(members).map_or(1, |list| list.count)
    }

    #[inline]
    pub fn newest(&self, members: Members) -> u32 {
        self.get(members).map_or(members.0, |list| list.newest)
    }

    #[inline]
    pub fn oldest(&self, members: Members) -> u32 {
        self.get(members).map_or(members.0, |list| list.oldest)
    }

    /// An empty set with capacity for the children of `parents`, which must be sorted.
    pub fn with_room_for(&mut self, parents: Members) -> Result<Members, TryReserveError> {
        let Some(list) = self.get(parents) else { return Ok(Members(0)) };
        let mut runs = Vec::new();
        runs.try_reserve_exact(list.runs.len())?;
        Ok(self.insert(MemberList::new(runs)))
    }

    /// Each family is a sorted set of parents and an empty set of children, which this fills. Children are numbered
    /// from `next` up, starting with the newest parent's. `born` is called for each run of parents, with the number of
    /// the child of the run's newest parent.
    pub fn number_children(
        &mut self,
        families: &mut [(Members, Members)],
        mut next: u32,
        mut born: impl FnMut(Run, u32),
    ) {
        // A heap entry has a family's newest parent without a child yet, its index, and its count of remaining runs.
        let start = |(family, &(parents, _)): (usize, &(Members, Members))| {
            (self.newest(parents), family, self.get(parents).map_or(1, |list| list.runs.len()))
        };
        let mut heads: BinaryHeap<_> = families.iter().enumerate().map(start).collect();
        while let Some((newest, family, mut left)) = heads.pop() {
            let (parents, children) = &mut families[family];
            let Some([parents, children]) = parents
                .list()
                .zip(children.list())
                .and_then(|(one, other)| self.lists.get_disjoint_mut([one, other]).ok())
            else {
                born(Run { first: newest, count: 1 }, next);
                *children = Members(next);
                next += 1;
                continue;
            };
            let (next_newest, first) = (heads.peek().map_or(0, |head| head.0), next);
            while let Some(&run) = parents.runs[..left].last().filter(|run| run.first > next_newest)
            {
                born(run, next);
                (next, left) = (next + run.count, left - 1);
            }
            children.push(Run { first, count: next - first });
            if let Some(run) = parents.runs[..left].last() {
                heads.push((run.end() - 1, family, left));
            }
        }
    }

    /// The union of two sets. The newer is appended to the older, which keeps the order, unless it is much the larger.
    pub fn join(&mut self, one: Members, other: Members) -> Members {
        let size = |members| self.get(members).map_or(0, |list| list.runs.len());
        let (older, newer) =
            if self.oldest(one) < self.oldest(other) { (one, other) } else { (other, one) };
        let (kept, added) =
            if 2 * size(older) >= size(newer) { (older, newer) } else { (newer, older) };
        let single = |members: Members| Run { first: members.0, count: 1 };
        let index = kept.list().unwrap_or_else(|| {
            let mut list = MemberList::new(Vec::new());
            list.push(single(kept));
            (self.insert(list).0 - NUMBER_LIMIT) as usize
        });
        match self.release(added) {
            Some(added) => self.lists[index].append(added),
            None => self.lists[index].push(single(added)),
        }
        Members(NUMBER_LIMIT + index as u32)
    }

    /// Removes and returns the numbers from `first` up. Returns `None` if that is none or all of them.
    pub fn split_from(&mut self, members: &mut Members, first: u32) -> Option<Members> {
        let list = &mut self.lists[members.list()?];
        if list.oldest >= first || list.newest < first {
            return None;
        }
        list.sort();
        let kept = 1 + list.runs.iter().rposition(|run| run.first < first)?;
        let (older, newer) = list.runs.split_at_mut(kept);
        let (last, newest) = (&mut older[kept - 1], list.newest);
        let cut = Run { first, count: last.end().saturating_sub(first) };
        last.count -= cut.count;
        list.newest = last.end() - 1;
        let count = cut.count + newer.iter().map(|run| run.count).sum::<u32>();
        list.count -= count;
        let taken = (count > 1).then(|| {
            let mut taken = MemberList::new(Vec::with_capacity(newer.len() + 1));
            [cut]
                .iter()
                .chain(&*newer)
                .filter(|run| run.count > 0)
                .for_each(|&run| taken.push(run));
            taken
        });
        list.runs.truncate(kept);
        // Without shrinking, repeated splits would leave more and more capacity unused.
        if list.runs.capacity() > 4 * kept + 4 {
            list.runs.shrink_to_fit();
        }
        if list.count == 1 {
            let number = list.oldest;
            self.release(std::mem::replace(members, Members(number)));
        }
        Some(taken.map_or(Members(newest), |taken| self.insert(taken)))
    }

    /// Frees the list, if there is one, and returns it.
    pub fn release(&mut self, members: Members) -> Option<MemberList> {
        let index = members.list()?;
        self.vacant.push(index as u32);
        Some(std::mem::take(&mut self.lists[index]))
    }

    #[cfg(any(feature = "page", feature = "cli"))]
    pub fn heap_size(&self) -> usize {
        let runs: usize = self.lists.iter().map(|list| size_of_val(&*list.runs)).sum();
        size_of_val(&*self.lists) + size_of_val(&*self.vacant) + runs
    }

    /// This cannot panic, so the compiler removes a look-up whose result no observer uses.
    #[inline]
    fn get(&self, members: Members) -> Option<&MemberList> {
        members.list().and_then(|index| self.lists.get(index))
    }

    fn insert(&mut self, list: MemberList) -> Members {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.lists.push(MemberList::default());
            self.lists.len() as u32 - 1
        });
        self.lists[index as usize] = list;
        Members(NUMBER_LIMIT + index)
    }
}
