//! The families of rules, and the properties by which rules differ.

/// The kinds of rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// Two states, and any function of the 3x3 cells.
    LifeLike,
    /// Life-like, with states that a cell ages through when it fails to survive.
    Generations,
    /// One-dimensional, with time running down the page.
    Wolfram,
    /// A two-state rule with 7 states, which mark cells and show where life has been.
    History,
    /// History with 26 states, of which some are passed on at birth.
    Super,
    /// A two-state rule with 21 states, most of them fixed cells that act on their neighbours.
    Investigator,
    /// The table or tree of a rule file.
    Table,
    /// Counts of neighbours over a longer range.
    LargerThanLife,
}

impl Family {
    /// The name that people know it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::LifeLike => "Life-like",
            Self::Generations => "Generations",
            Self::Wolfram => "Wolfram",
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
            Self::Table => "Rule table",
            Self::LargerThanLife => "Larger than Life",
        }
    }

    /// Whether its even states above 0 are dead cells that carry a mark, so that only the odd states are alive.
    pub fn has_marks(self) -> bool {
        match self {
            Self::History | Self::Super => true,
            Self::LifeLike | Self::Generations | Self::LargerThanLife => false,
            Self::Wolfram | Self::Investigator | Self::Table => false,
        }
    }

    /// Whether a birth or a survival gives state 1, and any higher states are those of dying cells.
    pub fn is_birth_and_survival(self) -> bool {
        match self {
            Self::LifeLike | Self::Generations | Self::LargerThanLife => true,
            Self::History | Self::Super | Self::Investigator | Self::Wolfram | Self::Table => false,
        }
    }
}

/// Which of the surrounding cells can count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but north-east and south-west.
    Hexagonal,
    /// North, east, south and west.
    VonNeumann,
}

impl Neighbourhood {
    /// Whether the cell at this offset, of at most 1 on each axis, is a neighbour or the cell itself.
    pub fn contains(self, dx: i64, dy: i64) -> bool {
        match self {
            Self::Moore => true,
            Self::Hexagonal => dx * dy >= 0,
            Self::VonNeumann => dx * dy == 0,
        }
    }

    /// The neighbours, among the bits NW N NE W C E SW S SE.
    pub(crate) fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }
}

/// The shape that cells are drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiling {
    /// Squares.
    Square,
    /// Hexagons: each row lies half a cell to the left of the one above.
    Hexagonal,
    /// Triangles, which point up and down by turns.
    Triangular,
}

/// What becomes of empty space. Under rules where it comes alive, each cell is stored XORed with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    /// It stays dead.
    Dead,
    /// It is alive in every generation, as under B0 with S8.
    Alive,
    /// It is alive in odd generations, as under B0 without S8.
    Flashing,
}

impl Background {
    /// Takes whether a cell is alive next when its whole neighbourhood is dead, and when it is all alive.
    pub(crate) fn of(from_dead: bool, from_alive: bool) -> Self {
        match (from_dead, from_alive) {
            (false, _) => Self::Dead,
            (true, true) => Self::Alive,
            (true, false) => Self::Flashing,
        }
    }

    /// 2 if it flashes, and otherwise 1. Every pattern's period is a multiple of this.
    pub fn period(self) -> u64 {
        if self == Self::Flashing { 2 } else { 1 }
    }

    /// Whether it is alive in an `odd` generation, or in an even one.
    pub fn is_alive_at(self, odd: bool) -> bool {
        self == Self::Alive || (self == Self::Flashing && odd)
    }
}
