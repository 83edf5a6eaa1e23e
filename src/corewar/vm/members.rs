//! The process numbers that make up each cohort.

use std::collections::TryReserveError;

/// Process numbers are below this, which leaves a bit to tell a number from a list.
pub(super) const NUMBER_LIMIT: u32 = 1 << 31;

/// One process number or, from [`NUMBER_LIMIT`] up, a list in the [`Rosters`].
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
    fn roster(self) -> Option<usize> {
        self.0.checked_sub(NUMBER_LIMIT).map(|index| index as usize)
    }
}

/// Two or more process numbers. Sorting waits for a split, as most rosters never see one.
#[derive(Clone, Default)]
struct Roster {
    numbers: Vec<u32>,
    oldest: u32,
    newest: u32,
    is_sorted: bool,
}

#[derive(Clone, Default)]
pub(super) struct Rosters {
    rosters: Vec<Roster>,
    vacant: Vec<u32>,
}

impl Rosters {
    /// In no particular order.
    #[inline]
    pub fn numbers<'a>(&'a self, members: &'a Members) -> &'a [u32] {
        self.get(*members).map_or(std::slice::from_ref(&members.0), |roster| &roster.numbers)
    }

    #[inline]
    pub fn count(&self, members: Members) -> u32 {
        self.numbers(&members).len() as u32
    }

    #[inline]
    pub fn newest(&self, members: Members) -> u32 {
        self.get(members).map_or(members.0, |roster| roster.newest)
    }

    #[inline]
    pub fn oldest(&self, members: Members) -> u32 {
        self.get(members).map_or(members.0, |roster| roster.oldest)
    }

    /// A set with no numbers yet, to be given `count` by [`add_newborn`](Self::add_newborn).
    pub fn with_room(&mut self, count: usize) -> Result<Members, TryReserveError> {
        if count == 1 {
            return Ok(Members(0));
        }
        let mut numbers = Vec::new();
        numbers.try_reserve_exact(count)?;
        Ok(self.enrol(numbers))
    }

    /// `number` is above all others.
    #[inline]
    pub fn add_newborn(&mut self, members: &mut Members, number: u32) {
        let Some(index) = members.roster() else { return *members = Members(number) };
        let roster = &mut self.rosters[index];
        (roster.oldest, roster.newest) = (roster.oldest.min(number), number);
        roster.numbers.push(number);
    }

    /// Both sets as one. The smaller is the one copied.
    pub fn join(&mut self, one: Members, other: Members) -> Members {
        let (large, small) =
            if self.count(one) >= self.count(other) { (one, other) } else { (other, one) };
        let Some(index) = large.roster() else {
            return self.enrol(vec![one.0.min(other.0), one.0.max(other.0)]);
        };
        let (oldest, newest) = (self.oldest(small), self.newest(small));
        let added = self.release(small);
        let roster = &mut self.rosters[index];
        roster.is_sorted &= small.is_one() && oldest > roster.newest;
        roster.oldest = roster.oldest.min(oldest);
        roster.newest = roster.newest.max(newest);
        match added {
            Some(numbers) => roster.numbers.extend(numbers),
            None => roster.numbers.push(small.0),
        }
        large
    }

    /// Takes out the numbers from `first` up, and returns them, unless they are none or all.
    pub fn split_from(&mut self, members: &mut Members, first: u32) -> Option<Members> {
        let roster = &mut self.rosters[members.roster()?];
        if roster.oldest >= first || roster.newest < first {
            return None;
        }
        if !std::mem::replace(&mut roster.is_sorted, true) {
            roster.numbers.sort();
        }
        let kept = 1 + roster.numbers.iter().rposition(|&number| number < first)?;
        roster.newest = roster.numbers[kept - 1];
        let newer = if kept + 1 == roster.numbers.len() {
            Members(roster.numbers.pop()?)
        } else {
            let numbers = roster.numbers.split_off(kept);
            // Otherwise repeated splits would leave ever more room unused.
            if roster.numbers.capacity() > 4 * kept {
                roster.numbers.shrink_to_fit();
            }
            self.enrol(numbers)
        };
        if kept == 1 {
            let number = self.oldest(*members);
            self.release(std::mem::replace(members, Members(number)));
        }
        Some(newer)
    }

    /// Frees the list, if there is one, and returns its numbers.
    pub fn release(&mut self, members: Members) -> Option<Vec<u32>> {
        let index = members.roster()?;
        self.vacant.push(index as u32);
        Some(std::mem::take(&mut self.rosters[index].numbers))
    }

    pub fn heap_size(&self) -> usize {
        let numbers: usize = self.rosters.iter().map(|roster| roster.numbers.capacity()).sum();
        self.rosters.capacity() * size_of::<Roster>() + 4 * (numbers + self.vacant.capacity())
    }

    /// This cannot panic, so a look-up that no observer uses is compiled away.
    #[inline]
    fn get(&self, members: Members) -> Option<&Roster> {
        self.rosters.get((members.0 ^ NUMBER_LIMIT) as usize)
    }

    fn enrol(&mut self, ascending: Vec<u32>) -> Members {
        let oldest = ascending.first().copied().unwrap_or(u32::MAX);
        let newest = ascending.last().copied().unwrap_or(0);
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.rosters.push(Roster::default());
            self.rosters.len() as u32 - 1
        });
        self.rosters[index as usize] =
            Roster { numbers: ascending, oldest, newest, is_sorted: true };
        Members(NUMBER_LIMIT + index)
    }
}
