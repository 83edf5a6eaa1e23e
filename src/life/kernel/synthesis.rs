//! Turns a rule's truth table into a small network of two-input gates.
//!
//! A signal is represented by its truth table over the 512 neighbourhoods. To get a signal that is on for one set of
//! neighbourhoods and off for another, look for one that exists; failing that, pick the signal that best separates the
//! two sets, and solve the smaller problem on each side of it. A side has more don't-care neighbourhoods, so an
//! existing gate is ever more likely to serve.

use crate::life::rule::{CENTRE, conway};
use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    And,
    Or,
    Xor,
    /// `a & !b`
    Without,
    /// `!a & b`
    Unless,
}

impl Operator {
    #[inline(always)]
    pub fn apply<T>(self, a: T, b: T) -> T
    where
        T: BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>,
    {
        match self {
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::Without => a & !b,
            Operator::Unless => !a & b,
        }
    }

    /// The operator that does the same with its operands the other way round.
    pub fn swapped(self) -> Self {
        match self {
            Operator::Without => Operator::Unless,
            Operator::Unless => Operator::Without,
            symmetric => symmetric,
        }
    }
}

/// Operands are signal numbers: the inputs come first, and then the gates in order.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub operator: Operator,
    pub operands: [usize; 2],
}

/// How a two-state rule follows from the `INPUTS`.
pub(super) enum Logic {
    /// B3/S23, which the adders give more directly.
    Life,
    Gates {
        gates: Vec<Gate>,
        result: usize,
    },
}

impl Logic {
    /// The rule must leave empty space empty.
    pub fn new(lives: &dyn Fn(u16) -> bool) -> Self {
        if (0..512).all(|cells| lives(cells) == conway(cells)) {
            return Self::Life;
        }
        let (gates, result) = synthesise(lives);
        Self::Gates { gates, result }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Input {
    Cell {
        column: usize,
        row: usize,
    },
    /// A binary digit of the number of live neighbours.
    CountDigit(usize),
}

const fn cell(column: usize, row: usize) -> Input {
    Input::Cell { column, row }
}

/// The neighbours go clockwise from the north, after the five inputs that are enough for a totalistic rule.
#[rustfmt::skip]
pub(super) const INPUTS: [Input; 13] = [
    cell(1, 1), Input::CountDigit(0), Input::CountDigit(1), Input::CountDigit(2), Input::CountDigit(3),
    cell(1, 0), cell(2, 0), cell(2, 1), cell(2, 2), cell(1, 2), cell(0, 2), cell(0, 1), cell(0, 0),
];
pub(super) const FIRST_NEIGHBOUR: usize = 5;

impl Input {
    fn is_on(self, cells: u16) -> bool {
        match self {
            Input::Cell { column, row } => cells >> (8 - 3 * row - column) & 1 == 1,
            Input::CountDigit(digit) => (cells & !CENTRE).count_ones() >> digit & 1 == 1,
        }
    }
}

/// A set of neighbourhoods.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Table([u64; 8]);

impl Table {
    fn of(member: impl Fn(u16) -> bool) -> Self {
        let mut table = Self::default();
        for cells in (0..512).filter(|&cells| member(cells)) {
            table.0[usize::from(cells / 64)] |= 1 << (cells % 64);
        }
        table
    }

    fn combine(self, operator: Operator, other: Self) -> Self {
        Self(std::array::from_fn(|word| operator.apply(self.0[word], other.0[word])))
    }

    fn and(self, other: Self) -> Self {
        self.combine(Operator::And, other)
    }

    fn without(self, other: Self) -> Self {
        self.combine(Operator::Without, other)
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// A signal or its negation. Negations cost nothing: they are folded into the choice of operator.
#[derive(Clone, Copy)]
struct Literal {
    signal: usize,
    negated: bool,
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal { negated: !self.negated, ..self }
    }
}

#[derive(Clone)]
struct Network {
    tables: Vec<Table>,
    gates: Vec<Gate>,
    /// The signals that may be used are the first five and those from this one on.
    first_usable: usize,
    noise: u32,
}

impl Network {
    #[inline(never)]
    fn add(&mut self, operator: Operator, a: usize, b: usize) -> usize {
        self.tables.push(self.tables[a].combine(operator, self.tables[b]));
        self.gates.push(Gate { operator, operands: [a, b] });
        self.tables.len() - 1
    }

    fn and(&mut self, a: Literal, b: Literal) -> Literal {
        let operator = match (a.negated, b.negated) {
            (false, false) => Operator::And,
            (false, true) => Operator::Without,
            (true, false) => Operator::Unless,
            (true, true) => Operator::Or,
        };
        let signal = self.add(operator, a.signal, b.signal);
        Literal { signal, negated: operator == Operator::Or }
    }

    fn xor(&mut self, a: Literal, b: Literal) -> Literal {
        let signal = self.add(Operator::Xor, a.signal, b.signal);
        Literal { signal, negated: a.negated != b.negated }
    }

    fn table(&self, literal: Literal) -> Table {
        Table(self.tables[literal.signal].0.map(|word| if literal.negated { !word } else { word }))
    }

    fn usable(&self) -> impl Iterator<Item = usize> + use<> {
        (0..FIRST_NEIGHBOUR).chain(self.first_usable..self.tables.len())
    }

    #[inline(never)]
    fn existing(&self, on: Table, off: Table) -> Option<Literal> {
        let care = on.combine(Operator::Or, off);
        self.usable().find_map(|signal| {
            let seen = self.tables[signal].and(care);
            (seen == on || seen == off).then_some(Literal { signal, negated: seen != on })
        })
    }

    /// The signal that best separates `on` from `off`. A little noise makes the attempts differ.
    #[inline(never)]
    fn best_split(&mut self, on: Table, off: Table) -> Literal {
        let impurity = |on: u32, off: u32| (on as f32 * off as f32).sqrt();
        let (all_on, all_off) = (on.len(), off.len());
        let mut best = (f32::MAX, 0);
        for signal in self.usable() {
            let (on, off) = (self.tables[signal].and(on).len(), self.tables[signal].and(off).len());
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let score = (impurity(on, off) + impurity(all_on - on, all_off - off))
                * (1024 + (self.noise >> 25)) as f32;
            if on + off > 0 && on + off < all_on + all_off && score < best.0 {
                best = (score, signal);
            }
        }
        Literal { signal: best.1, negated: false }
    }

    /// A literal that is true on all of `on` and false on all of `off`, neither of which is empty.
    fn solve(&mut self, on: Table, off: Table) -> Literal {
        if let Some(literal) = self.existing(on, off) {
            return literal;
        }
        let split = self.best_split(on, off);
        for side in [split, !split] {
            let table = self.table(side);
            if on.without(table).is_empty() {
                let rest = self.solve(on, off.and(table));
                return self.and(side, rest);
            }
            if off.without(table).is_empty() {
                let rest = self.solve(on.and(table), off);
                return !self.and(side, !rest);
            }
        }
        // Solve one side, and then correct that solution where it is wrong on the other.
        let side = if self.noise >> 20 & 1 == 1 { split } else { !split };
        let table = self.table(side);
        let base = self.solve(on.without(table), off.without(table));
        let wrong = on.without(self.table(base)).combine(Operator::Or, off.and(self.table(base)));
        if wrong.is_empty() {
            return base;
        }
        let right = on.combine(Operator::Or, off).and(table).without(wrong);
        let correction = if right.is_empty() {
            side
        } else {
            let rest = self.solve(wrong, right);
            self.and(side, rest)
        };
        self.xor(base, correction)
    }

    /// Adds signals that are invariant under rotation and reflection, which give isotropic rules shorter circuits.
    fn add_symmetric_signals(&mut self) {
        let neighbour = |turn: usize| FIRST_NEIGHBOUR + turn % 8;
        let operators = [Operator::And, Operator::Or, Operator::Xor];
        for start in 0..2 {
            for operator in operators {
                let opposites = |turn| self.add(operator, neighbour(turn), neighbour(turn + 4));
                let [a, b] = [start, start + 2].map(opposites);
                for last in operators {
                    self.add(last, a, b);
                }
            }
        }
    }

    /// The gates that `output` needs, renumbered, and its new number.
    fn prune(&self, output: usize) -> (Vec<Gate>, usize) {
        let mut needed = vec![false; self.tables.len()];
        needed[output] = true;
        for (index, gate) in self.gates.iter().enumerate().rev() {
            if needed[INPUTS.len() + index] {
                gate.operands.iter().for_each(|&operand| needed[operand] = true);
            }
        }
        let mut numbers: Vec<usize> = (0..INPUTS.len()).collect();
        let mut gates = Vec::new();
        for (gate, &needed) in self.gates.iter().zip(&needed[INPUTS.len()..]) {
            numbers.push(INPUTS.len() + gates.len());
            if needed {
                let operands = gate.operands.map(|operand| numbers[operand]);
                gates.push(Gate { operands, ..*gate });
            }
        }
        (gates, numbers[output])
    }
}

/// The search stops once its attempts have made this many gates between them, after a few milliseconds.
const EFFORT: usize = 2000;

/// The gates for a rule that leaves empty space empty, and the signal that is its result.
fn synthesise(lives: impl Fn(u16) -> bool) -> (Vec<Gate>, usize) {
    let (on, off) = (Table::of(&lives), Table::of(|cells| !lives(cells)));
    if on.is_empty() {
        return (vec![Gate { operator: Operator::Xor, operands: [0, 0] }], INPUTS.len());
    }
    let tables = INPUTS.map(|input| Table::of(|cells| input.is_on(cells))).to_vec();
    let mut start = Network { tables, gates: Vec::new(), first_usable: INPUTS.len(), noise: 0 };
    let sorted = |cells: u16| {
        let lowest: u16 = (1 << (cells & !CENTRE).count_ones()) - 1;
        lowest & 15 | lowest >> 4 << 5 | cells & CENTRE
    };
    if (0..512).any(|cells| lives(cells) != lives(sorted(cells))) {
        start.first_usable = FIRST_NEIGHBOUR;
        start.add_symmetric_signals();
    }
    let mut best: Option<(Vec<Gate>, usize)> = None;
    let mut effort = 0;
    while effort < EFFORT {
        let mut network = start.clone();
        // Every gate is off in empty space, and so is the rule: the result cannot come out negated.
        let output = network.solve(on, off).signal;
        let attempt = network.prune(output);
        effort += attempt.0.len().max(EFFORT / 100);
        start.noise = network.noise;
        best = best.filter(|best| best.0.len() <= attempt.0.len()).or(Some(attempt));
    }
    best.unwrap_or_default()
}
