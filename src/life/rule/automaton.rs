//! The questions that each family of rules must answer. Every match here is exhaustive, so the compiler lists them for
//! a new family.

use super::family::{Background, Family, Neighbourhood, Tiling};
use super::file::Function;
use super::transitions::Transitions;
use super::{Rule, larger, marked};
use crate::life::grid::Grid;
use Automaton::{Larger, LifeLike, Marked, Table, Wolfram};

/// A rule without a grid, as its family's own type.
pub(crate) enum Automaton {
    /// Life-like and Generations.
    LifeLike(Transitions),
    Wolfram(Transitions),
    /// History, Super and Investigator.
    Marked(marked::Marked),
    /// A rule that has a name, and is defined transition by transition.
    Table(Function),
    Larger(larger::Larger),
}

impl Rule {
    /// Which kind of rule it is.
    pub fn family(&self) -> Family {
        match self.automaton() {
            LifeLike(Transitions { states: 2, .. }) => Family::LifeLike,
            LifeLike(_) => Family::Generations,
            Wolfram(_) => Family::Wolfram,
            Marked(marked) => marked.family,
            Table(_) => Family::Table,
            Larger(_) => Family::LargerThanLife,
        }
    }

    /// How many states a cell has, from 2 to 256.
    pub fn states(&self) -> u16 {
        match self.automaton() {
            LifeLike(transitions) | Wolfram(transitions) => transitions.states,
            Marked(marked) => marked.looks().len() as u16,
            Table(function) => function.states(),
            Larger(larger) => larger.states,
        }
    }

    /// How far away a neighbour can be, along either axis.
    pub fn range(&self) -> u32 {
        match self.automaton() {
            LifeLike(_) | Wolfram(_) | Marked(_) | Table(_) => 1,
            Larger(larger) => larger.reach().0 as u32,
        }
    }

    /// Which of the eight surrounding cells can count.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.automaton() {
            LifeLike(transitions) | Wolfram(transitions) => transitions.neighbourhood,
            Marked(marked) => marked.base.neighbourhood,
            Table(function) => function.neighbourhood(),
            Larger(larger) if larger.tiling() == Tiling::Hexagonal => Neighbourhood::Hexagonal,
            Larger(_) => Neighbourhood::Moore,
        }
    }

    /// The shape that cells are drawn in.
    pub fn tiling(&self) -> Tiling {
        match self.automaton() {
            Larger(larger) => larger.tiling(),
            _ if self.neighbourhood() == Neighbourhood::Hexagonal => Tiling::Hexagonal,
            LifeLike(_) | Wolfram(_) | Marked(_) | Table(_) => Tiling::Square,
        }
    }

    /// Whether a cell in state 0 may ever leave it. Only a table's decision tree is searched for a proof that none can.
    pub(crate) fn has_births(&self) -> bool {
        match self.automaton() {
            Table(Function::Tree(tree)) => tree.has_births(),
            LifeLike(_) | Wolfram(_) | Marked(_) | Table(_) | Larger(_) => true,
        }
    }

    /// What becomes of empty space.
    pub fn background(&self) -> Background {
        match self.automaton() {
            LifeLike(transitions) => transitions.background(),
            Wolfram(_) | Marked(_) | Table(_) => Background::Dead,
            Larger(larger) => larger.background(),
        }
    }

    /// The next state of the cell at `(x, y)`, from an `odd` generation or an even one whose states `cell` gives.
    /// States are as a universe holds them: differences from the [background](Self::background). The grid plays no
    /// part.
    pub fn next_state(&self, odd: bool, (x, y): (i64, i64), cell: impl Fn(i64, i64) -> u8) -> u8 {
        let background = self.background();
        let [now, next] = [odd, !odd].map(|odd| u8::from(background.is_alive_at(odd)));
        // The families take the true states, by their offsets from the centre.
        let at = |dx: i64, dy: i64| cell(x + dx, y + dy) ^ now;
        let nine = || [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|place| at(place % 3 - 1, place / 3 - 1));
        next ^ match self.automaton() {
            LifeLike(transitions) | Wolfram(transitions) => transitions.next(nine()),
            Marked(marked) => marked.next(nine()),
            Table(function) => function.next_state(|(dx, dy)| at(dx.into(), dy.into())),
            Larger(larger) => larger.next_state((x ^ y) & 1 == 1, &at),
        }
    }

    /// Whether each cell has one count of live neighbours: the sum, over the cells in range, of
    /// [`place_weight`](Self::place_weight) times [`state_weight`](Self::state_weight).
    pub fn counts_neighbours(&self) -> bool {
        match self.automaton() {
            LifeLike(_) | Larger(_) => true,
            // Under Investigator, which states count depends on the cell's own.
            Marked(marked) => marked.family.has_marks(),
            Wolfram(_) | Table(_) => false,
        }
    }

    /// How often a cell counts the neighbour at this offset, which is within [`range`](Self::range). Triangles differ
    /// by whether their coordinates have an `odd` sum.
    pub fn place_weight(&self, odd: bool, dx: i64, dy: i64) -> i64 {
        let is_centre = (dx, dy) == (0, 0);
        match self.automaton() {
            Larger(larger) if is_centre => larger.written_centre_weight,
            Larger(larger) => larger.weight(odd, dx, dy),
            LifeLike(_) | Wolfram(_) | Marked(_) | Table(_) => {
                (!is_centre && self.neighbourhood().contains(dx, dy)).into()
            }
        }
    }

    /// What a neighbour in this state adds to a count.
    pub fn state_weight(&self, state: u8) -> u8 {
        match self.automaton() {
            Larger(larger) => {
                larger.state_weights.get(usize::from(state)).map_or(0, |&it| it as u8)
            }
            Marked(_) => state % 2,
            LifeLike(_) | Wolfram(_) | Table(_) => (state == 1).into(),
        }
    }

    /// Says why it cannot run on this grid, if it cannot.
    pub(super) fn check_grid(&self, grid: Grid) -> Result<(), &'static str> {
        match self.automaton() {
            LifeLike(_) | Wolfram(_) | Marked(_) | Table(_) => Ok(()),
            Larger(_) => larger::check_grid(grid),
        }
    }
}
