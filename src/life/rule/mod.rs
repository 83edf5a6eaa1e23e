//! Rules: what a cell becomes, given its 3x3 surroundings.
//!
//! Every notation is read into the same table of 512 transitions, so two spellings of a rule are
//! equal, and the engines need to know of no notation.

mod counts;
mod error;
mod hensel;
mod map;

use std::fmt;
use std::str::FromStr;

use super::Grid;
pub use error::RuleError;
pub(crate) use error::RuleFault;

/// Several times what the longest spelling of any rule takes.
pub(crate) const MAX_TEXT_BYTES: usize = 1000;
/// The cell itself, among the bits NW N NE W C E SW S SE.
const CENTRE: u16 = 0b000_010_000;

/// A cellular automaton's rule, with the grid that it runs on. The default is Conway's, `B3/S23`.
///
/// ```
/// use zeroplayer::life::Rule;
///
/// let high_life: Rule = "23/36".parse()?;
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert_eq!("B2/S345/C4".parse::<Rule>()?.states(), 4);
/// assert!("WireWorld".parse::<Rule>().is_err());
/// # Ok::<(), zeroplayer::life::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rule {
    transitions: Transitions,
    neighbourhood: Neighbourhood,
    states: u16,
    grid: Option<Grid>,
}

/// Which of the eight surrounding cells count.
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
    /// The neighbours, among the bits NW N NE W C E SW S SE.
    fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }
}

/// Extra states that annotate a two-state pattern. The odd ones are alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Annotation {
    History,
    Super,
}

/// One bit for each arrangement of 3x3 cells: whether the centre is alive next.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Transitions([u64; 8]);

impl Transitions {
    fn from_fn(lives: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for cells in (0..512).filter(|&cells| lives(cells)) {
            words[usize::from(cells / 64)] |= 1 << (cells % 64);
        }
        Self(words)
    }

    #[inline]
    fn get(&self, cells: u16) -> bool {
        self.0[usize::from(cells / 64 % 8)] >> (cells % 64) & 1 == 1
    }
}

impl Rule {
    /// How many states a cell has: 2, or up to 256 under a Generations rule.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The bounded grid, or `None` on the unbounded plane.
    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    /// The same rule on another grid.
    #[must_use]
    pub fn with_grid(self, grid: Option<Grid>) -> Self {
        Self { grid, ..self }
    }

    /// Which surrounding cells count.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Whether the centre is born or survives. Bits 8 to 0 of `cells` are NW N NE W C E SW S SE,
    /// set for state 1. B0 is as written here; emulating it is the engines' business.
    #[inline]
    pub(crate) fn lives(&self, cells: u16) -> bool {
        self.transitions.get(cells)
    }

    /// Reads a rule, and tells whether it was marked `History` or `Super`.
    pub(crate) fn parse_annotated(text: &str) -> Result<(Self, Option<Annotation>), RuleError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(RuleFault::TooLong.of(text));
        }
        let compact: String = text.split_whitespace().collect();
        Self::parse_compact(&compact).map_err(|fault| fault.of(text.trim()))
    }

    fn parse_compact(text: &str) -> Result<(Self, Option<Annotation>), RuleFault> {
        let (text, grid) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        // MAP data may happen to end in one of the words, so the text is first tried whole.
        let (rule, annotation) = match (Self::parse_bare(text), split_annotation(text)) {
            (Err(_), Some((bare, annotation))) => (Self::parse_bare(bare)?, Some(annotation)),
            (whole, _) => (whole?, None),
        };
        if rule.states > 2 && annotation.is_some() {
            return Err(RuleFault::AnnotatedGenerations);
        }
        if rule.states > 2 && rule.lives(0) {
            return Err(RuleFault::GenerationsWithB0);
        }
        let grid = grid.map(|grid| Grid::parse(&grid.to_ascii_lowercase())).transpose()?;
        Ok((rule.with_grid(grid.flatten()), annotation))
    }

    fn parse_bare(text: &str) -> Result<Self, RuleFault> {
        let lower = text.to_ascii_lowercase();
        match lower.as_bytes() {
            [] => Err(RuleFault::Empty),
            [b'm', b'a', b'p', ..] => map::parse(&text[3..]),
            b"life" => Ok(Self::default()),
            b"tlife" => counts::parse("b3/s2-i34q"),
            _ if lower.ends_with("investigator") => Err(RuleFault::Family("Investigator")),
            [b'w', b'0'..=b'9', ..] => Err(RuleFault::Family("one-dimensional")),
            [b'r', b'0'..=b'9', ..] => Err(RuleFault::Family("Larger than Life")),
            [b'0'..=b'9', ..] if lower.contains(',') => Err(RuleFault::Family("Larger than Life")),
            [b'0'..=b'9' | b'/' | b'_', ..]
            | [b'b' | b's']
            | [b'b' | b's' | b'g', b'0'..=b'9' | b'/' | b'_', ..]
            | [b'b', b's']
            | [b'b', b's', b'0'..=b'9', ..]
            | [b's', b'b', b'0'..=b'9', ..] => counts::parse(&lower),
            _ => Err(RuleFault::Table),
        }
    }
}

fn split_annotation(text: &str) -> Option<(&str, Annotation)> {
    [("history", Annotation::History), ("super", Annotation::Super)].into_iter().find_map(
        |(word, annotation)| {
            let (bare, end) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
            (end.eq_ignore_ascii_case(word) && !bare.is_empty()).then_some((bare, annotation))
        },
    )
}

/// Reads the last part of a Generations rule.
fn parse_states(digits: &str) -> Result<u16, RuleFault> {
    digits.parse().ok().filter(|states| (2..=256).contains(states)).ok_or(RuleFault::States)
}

impl Default for Rule {
    fn default() -> Self {
        let transitions = Transitions::from_fn(|cells| {
            cells.count_ones() == 3 || (cells.count_ones() == 4 && cells & CENTRE != 0)
        });
        Self { transitions, neighbourhood: Neighbourhood::Moore, states: 2, grid: None }
    }
}

/// Reads any supported notation. `History` and `Super` rules give the two-state rule beneath them.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_annotated(text).map(|(rule, _)| rule)
    }
}

/// The canonical spelling: by neighbour counts where they can say it, and else as `MAP`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counts::spell(self).unwrap_or_else(|| map::spell(self)))?;
        self.grid.map_or(Ok(()), |grid| write!(f, ":{grid}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
