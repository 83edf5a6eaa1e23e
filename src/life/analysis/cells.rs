//! Sorted lists of cells, which Identify uses for objects and other parts of a universe.

use std::ops::{Range, RangeInclusive};

/// A displacement in cells: rightwards, then downwards.
pub(super) type Shift = (i64, i64);

/// A cell that is not dead. Cells sort in reading order, and lists of them are kept sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ListedCell {
    pub y: i64,
    pub x: i64,
    pub state: u8,
}

impl ListedCell {
    pub(crate) fn moved(self, (dx, dy): Shift) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub(super) fn shift_to(self, other: Self) -> Shift {
        (other.x - self.x, other.y - self.y)
    }
}

/// A bounding box, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Extent {
    pub(super) fn of(cells: impl IntoIterator<Item = ListedCell>) -> Option<Self> {
        let point = |ListedCell { x, y, .. }| Self { left: x, top: y, right: x, bottom: y };
        cells.into_iter().map(point).reduce(|a, b| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        })
    }

    pub(super) fn moved(self, (dx, dy): Shift) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy }
    }

    pub(super) fn contains(self, ListedCell { x, y, .. }: ListedCell) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(super) fn size(self) -> (u64, u64) {
        (self.left.abs_diff(self.right) + 1, self.top.abs_diff(self.bottom) + 1)
    }
}

/// Finds the cells of a sorted list that are near each of a series of centres, which must come in reading order. It
/// slides a window along each row, so a centre costs time in proportion to the reach, not to its square.
pub(super) struct Scanner(Vec<ScannedRow>);

struct ScannedRow {
    dy: i64,
    columns: RangeInclusive<i64>,
    /// The cells found for the last centre.
    found: Range<usize>,
}

impl Scanner {
    /// Searches these `rows`, each in its `columns`. Both are offsets from the centre.
    pub(super) fn new(
        rows: RangeInclusive<i64>,
        columns: impl Fn(i64) -> RangeInclusive<i64>,
    ) -> Self {
        Self(rows.map(|dy| ScannedRow { dy, columns: columns(dy), found: 0..0 }).collect())
    }

    /// The indices of the first and last cell found in each row. Any between them is within reach
    /// of one or the other.
    pub(super) fn ends(
        &mut self,
        cells: &[ListedCell],
        ListedCell { x, y, .. }: ListedCell,
    ) -> impl Iterator<Item = usize> {
        let ends = self.0.iter_mut().filter_map(move |ScannedRow { dy, columns, found }| {
            let before = |from: usize, x: i64| {
                from + cells[from..].iter().take_while(|it| (it.y, it.x) < (y + *dy, x)).count()
            };
            *found =
                before(found.start, x + columns.start())..before(found.end, x + columns.end() + 1);
            (found.start < found.end).then(|| [found.start, found.end - 1])
        });
        ends.flatten()
    }
}

/// Splits cells into the groups that are more than `reach` apart.
pub(super) fn clusters(cells: &[ListedCell], reach: i64) -> Vec<Vec<ListedCell>> {
    let mut groups = Groups::new(cells.len());
    groups.join_near(cells, |index| index as u32, reach);
    groups.partition(cells)
}

/// Union-find over numbered members. A set's representative is its lowest member.
#[derive(Clone, Default)]
pub(super) struct Groups {
    parents: Vec<u32>,
}

impl Groups {
    pub(super) fn new(members: usize) -> Self {
        Self { parents: (0..members as u32).collect() }
    }

    pub(super) fn add(&mut self) -> u32 {
        let member = self.parents.len() as u32;
        self.parents.push(member);
        member
    }

    pub(super) fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    pub(super) fn join(&mut self, a: u32, b: u32) {
        if a != b {
            let (a, b) = (self.find(a), self.find(b));
            self.parents[a.max(b) as usize] = a.min(b);
        }
    }

    /// Joins the cells that are within `reach` of each other. `member` maps a cell's index to its member number.
    pub(super) fn join_near(
        &mut self,
        cells: &[ListedCell],
        member: impl Fn(usize) -> u32,
        reach: i64,
    ) {
        let mut above = Scanner::new(-reach..=0, |_| -reach..=reach);
        for (index, &cell) in cells.iter().enumerate() {
            above.ends(cells, cell).for_each(|other| self.join(member(index), member(other)));
        }
    }

    /// Lists the cells of each set. Cell `i` is member `i`.
    pub(super) fn partition(&mut self, cells: &[ListedCell]) -> Vec<Vec<ListedCell>> {
        let mut sets = vec![Vec::new(); cells.len()];
        for (member, &cell) in (0..).zip(cells) {
            sets[self.find(member) as usize].push(cell);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }
}
