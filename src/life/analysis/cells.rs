//! Lists of cells, which is how Identify sees anything smaller than the whole universe.

use rustc_hash::FxHashMap;

/// A displacement in cells: rightwards, then downwards.
pub(super) type Shift = (i64, i64);

/// The offsets of a 3 x 3 neighbourhood, in reading order.
pub(super) const AROUND: [Shift; 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A cell that is not dead. Cells sort in reading order, and lists of them are kept sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    pub y: i64,
    pub x: i64,
    pub state: u8,
}

impl Cell {
    pub(super) fn moved(self, (dx, dy): Shift) -> Self {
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
    pub(super) fn of(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let points = cells.into_iter();
        points.map(|Cell { x, y, .. }| Self { left: x, top: y, right: x, bottom: y }).reduce(
            |a, b| Self {
                left: a.left.min(b.left),
                top: a.top.min(b.top),
                right: a.right.max(b.right),
                bottom: a.bottom.max(b.bottom),
            },
        )
    }

    pub(super) fn contains(self, Cell { x, y, .. }: Cell) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(super) fn size(self) -> (u64, u64) {
        (self.left.abs_diff(self.right) + 1, self.top.abs_diff(self.bottom) + 1)
    }
}

/// The same shape with the top left of its bounding box at (0, 0), sorted.
pub(super) fn at_origin(mut cells: Vec<Cell>) -> Vec<Cell> {
    if let Some(extent) = Extent::of(cells.iter().copied()) {
        cells.iter_mut().for_each(|cell| *cell = cell.moved((-extent.left, -extent.top)));
    }
    cells.sort_unstable();
    cells
}

/// The shift that turns `from` into `to`, if they are the same shape.
pub(super) fn translation(from: &[Cell], to: &[Cell]) -> Option<Shift> {
    let shift = from.first()?.shift_to(*to.first()?);
    (from.len() == to.len() && from.iter().zip(to).all(|(a, b)| a.moved(shift) == *b))
        .then_some(shift)
}

/// Splits cells into the groups that are too far apart to share a neighbour.
pub(super) fn clusters(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut groups = Groups::new(cells.len());
    let mut reached = FxHashMap::default();
    for (member, cell) in (0..).zip(cells) {
        for (dx, dy) in AROUND {
            groups.join(member, *reached.entry((cell.x + dx, cell.y + dy)).or_insert(member));
        }
    }
    groups.partition(cells)
}

/// Disjoint sets of numbered members. A set is known by its lowest member.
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

    /// Sorts `cells`, which are the first members, into their sets.
    pub(super) fn partition(&mut self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut sets = vec![Vec::new(); cells.len()];
        for (member, &cell) in (0..).zip(cells) {
            sets[self.find(member) as usize].push(cell);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }
}
