//! An interpreter for a rule's gates, for where they cannot be compiled. Each instruction runs over a whole batch.

use super::Vector;
use super::rows::each_vector;
use super::synthesis::{FIRST_NEIGHBOUR, Gate, INPUTS, Input, Operator};
use std::cell::Cell;

/// The most vectors that are computed together.
const BATCH: usize = 96;

/// One signal, for a whole batch. The first wires are the `INPUTS`.
type Wire = [Cell<Vector>; BATCH];

/// `outer(inner(a, b), c)`. Memory is the bottleneck, so a gate that feeds only one other is fused with it.
#[derive(Clone)]
struct Instruction {
    inner: Operator,
    outer: Option<Operator>,
    /// Indices into `Interpreter::wires`.
    operands: [usize; 3],
    output: usize,
}

#[derive(Clone)]
pub(super) struct Interpreter {
    /// Whether it needs more than the count of neighbours.
    reads_neighbours: bool,
    instructions: Vec<Instruction>,
    output: usize,
    wires: Vec<Wire>,
}

/// Groups gates into instructions: for each, the signal it gives, its operators and the signals it reads.
fn fuse(gates: &[Gate]) -> Vec<(usize, Operator, Option<Operator>, [usize; 3])> {
    let mut readers = vec![0; INPUTS.len() + gates.len()];
    gates.iter().flat_map(|gate| gate.operands).for_each(|signal| readers[signal] += 1);
    let mut absorbed = vec![false; gates.len()];
    let mut fused = Vec::new();
    for (index, gate) in gates.iter().enumerate().rev() {
        if absorbed[index] {
            continue;
        }
        let feeder =
            |signal: usize| signal.checked_sub(INPUTS.len()).filter(|_| readers[signal] == 1);
        let [a, b] = gate.operands;
        let choice = feeder(a).map(|inner| (inner, gate.operator, b));
        let signal = INPUTS.len() + index;
        fused.push(match choice.or(feeder(b).map(|inner| (inner, gate.operator.swapped(), a))) {
            Some((inner, outer, c)) => {
                absorbed[inner] = true;
                let [a, b] = gates[inner].operands;
                (signal, gates[inner].operator, Some(outer), [a, b, c])
            }
            None => (signal, gate.operator, None, [a, b, b]),
        });
    }
    fused.reverse();
    fused
}

impl Interpreter {
    pub fn new(gates: &[Gate], result: usize) -> Self {
        let fused = fuse(gates);
        let mut places: Vec<usize> = (0..INPUTS.len() + gates.len()).collect();
        let mut last_reader = vec![0; places.len()];
        for (index, (.., operands)) in fused.iter().enumerate() {
            operands.iter().for_each(|&signal| last_reader[signal] = index);
        }
        // Wires are reused, so that even a large circuit works within the first-level cache.
        let (mut wire_count, mut spare) = (INPUTS.len(), Vec::new());
        let mut instructions = Vec::new();
        for (index, &(signal, inner, outer, operands)) in fused.iter().enumerate() {
            for operand in operands {
                if last_reader[operand] == index && !spare.contains(&places[operand]) {
                    spare.push(places[operand]);
                }
            }
            places[signal] = spare.pop().unwrap_or_else(|| {
                wire_count += 1;
                wire_count - 1
            });
            let operands = operands.map(|operand| places[operand]);
            instructions.push(Instruction { inner, outer, operands, output: places[signal] });
        }
        let mut signals = gates.iter().flat_map(|gate| gate.operands).chain([result]);
        let reads_neighbours =
            signals.any(|signal| (FIRST_NEIGHBOUR..INPUTS.len()).contains(&signal));
        let wires = vec![std::array::from_fn(|_| Cell::default()); wire_count];
        Self { reads_neighbours, instructions, output: places[result], wires }
    }

    /// As [`Circuit::step_rows`](super::Circuit::step_rows).
    pub fn run(&self, rows: [&[u32]; 3], lives: &mut [Vector]) {
        for (first, lives) in (0..).step_by(4 * BATCH).zip(lives.chunks_mut(BATCH)) {
            let fill =
                if self.reads_neighbours { fill_inputs::<true> } else { fill_inputs::<false> };
            fill(&self.wires.as_chunks().0[0], rows.map(|rows| &rows[first..]), lives.len());
            self.execute(lives.len());
            lives
                .iter_mut()
                .zip(&self.wires[self.output])
                .for_each(|(lives, cells)| *lives = cells.get());
        }
    }

    #[inline(never)]
    fn execute(&self, vectors: usize) {
        let wire = |place: usize| &self.wires[place].as_chunks().0[..vectors.div_ceil(8)];
        for instruction in &self.instructions {
            let [a, b, c] = instruction.operands;
            let (a, b, c) = (wire(a), wire(b), wire(c));
            let output = wire(instruction.output);
            // The macro compiles a separate loop for each pair of operators, so that no loop has a branch inside.
            macro_rules! with_operator {
                ($operator:expr, $name:ident => $body:expr) => {
                    with_operator!($operator, $name => $body; And Or Xor Without Unless)
                };
                ($operator:expr, $name:ident => $body:expr; $($variant:ident)*) => {
                    match $operator { $(Operator::$variant => { const $name: Operator = Operator::$variant; $body })* }
                };
            }
            with_operator!(instruction.inner, INNER => match instruction.outer {
                None => sweep(a, b, c, output, |a, b, _| INNER.apply(a, b)),
                Some(outer) => with_operator!(outer, OUTER => {
                    sweep(a, b, c, output, |a, b, c| OUTER.apply(INNER.apply(a, b), c))
                }),
            });
        }
    }
}

#[inline(never)]
fn fill_inputs<const NEIGHBOURS: bool>(
    wires: &[Wire; INPUTS.len()],
    rows: [&[u32]; 3],
    count: usize,
) {
    each_vector(
        rows,
        count,
        #[inline(always)]
        |index, surroundings| {
            let count = surroundings.count();
            let put = |input: usize| {
                wires[input][index].set(match INPUTS[input] {
                    Input::Cell { column, row } => surroundings.cells[row][column],
                    Input::CountDigit(digit) => count[digit],
                })
            };
            unrolled!(input, { put(input) }, 0 1 2 3 4);
            if NEIGHBOURS {
                unrolled!(neighbour => { put(FIRST_NEIGHBOUR + neighbour) });
            }
        },
    );
}

type Eight = [Cell<Vector>; 8];

#[inline(never)]
fn sweep(
    a: &[Eight],
    b: &[Eight],
    c: &[Eight],
    output: &[Eight],
    gate: impl Fn(Vector, Vector, Vector) -> Vector,
) {
    for (((a, b), c), output) in a.iter().zip(b).zip(c).zip(output) {
        unrolled!(i => { output[i].set(gate(a[i].get(), b[i].get(), c[i].get())) });
    }
}
