//! Runs the gates of any rule. Each instruction sweeps a whole strip, so interpreting it costs next to nothing.

use super::synthesis::{Gate, INPUTS, Input, Operator, synthesise};
use super::{MAX_STRIPS, Row, Strip, Vector, Walk};
use std::cell::Cell;

/// The room for one signal of one strip: its vectors, and the rows above and below it.
const SPAN: usize = 10;
type Span = [Cell<Vector>; SPAN];

/// The room for one signal. A row is read at up to two places on, so the last span needs some slack.
const WIRE: usize = MAX_STRIPS * SPAN + 2;

/// The first wires hold the rows (west, centre, east) and the four digits of the count.
const ROW_WIRES: usize = 3;
const INPUT_WIRES: usize = ROW_WIRES + 4;

/// `outer(inner(a, b), c)`. Memory is the bottleneck, so a gate that feeds only one other is done on the way.
struct Instruction {
    inner: Operator,
    outer: Option<Operator>,
    /// Places in `Circuit::wires`.
    operands: [usize; 3],
    output: usize,
}

pub(super) struct Circuit {
    instructions: Vec<Instruction>,
    output: usize,
    reads_neighbours: bool,
    wires: Vec<Cell<Vector>>,
}

fn place_of(input: Input) -> usize {
    match input {
        Input::Cell { column, row } => column * WIRE + row,
        Input::CountDigit(digit) => (ROW_WIRES + digit) * WIRE,
    }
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

impl Circuit {
    pub fn new(lives: impl Fn(u16) -> bool) -> Self {
        let (gates, result) = synthesise(lives);
        let fused = fuse(&gates);
        let mut places: Vec<usize> =
            INPUTS.into_iter().map(place_of).chain(gates.iter().map(|_| 0)).collect();
        let mut last_reader = vec![0; places.len()];
        for (index, (.., operands)) in fused.iter().enumerate() {
            operands.iter().for_each(|&signal| last_reader[signal] = index);
        }
        // Wires are reused, so that even a large circuit works within the first-level cache.
        let (mut wire_count, mut spare) = (INPUT_WIRES, Vec::new());
        let mut instructions = Vec::new();
        for (index, &(signal, inner, outer, operands)) in fused.iter().enumerate() {
            for operand in operands {
                if operand >= INPUTS.len()
                    && last_reader[operand] == index
                    && !spare.contains(&places[operand])
                {
                    spare.push(places[operand]);
                }
            }
            places[signal] = spare.pop().unwrap_or_else(|| {
                wire_count += 1;
                (wire_count - 1) * WIRE
            });
            let operands = operands.map(|operand| places[operand]);
            instructions.push(Instruction { inner, outer, operands, output: places[signal] });
        }
        let mut signals = gates.iter().flat_map(|gate| gate.operands).chain([result]);
        let reads_neighbours =
            signals.any(|signal| INPUTS.get(signal).is_some_and(|input| input.is_neighbour()));
        let wires = vec![Cell::default(); wire_count * WIRE];
        Self { instructions, output: places[result], reads_neighbours, wires }
    }

    pub fn len(&self) -> usize {
        self.instructions.len()
    }

    #[inline(always)]
    pub fn run<'a, S: Strip + 'a>(&self, strips: impl Iterator<Item = &'a S>) {
        let mut count = 0;
        for strip in strips {
            if self.reads_neighbours {
                fill_inputs::<true>(self.vectors(count * SPAN), strip);
            } else {
                fill_inputs::<false>(self.vectors(count * SPAN), strip);
            }
            count += 1;
        }
        self.execute(count);
    }

    /// The cells that are born or survive, in a strip of the last run.
    #[inline(always)]
    pub fn output(&self, strip: usize) -> &[Cell<Vector>; 8] {
        self.vectors(self.output + strip * SPAN)
    }

    #[inline(always)]
    fn vectors<const N: usize>(&self, place: usize) -> &[Cell<Vector>; N] {
        &self.wires[place..][..N].as_chunks().0[0]
    }

    #[inline(never)]
    fn execute(&self, strips: usize) {
        let wire =
            |place: usize| &self.vectors::<{ MAX_STRIPS * SPAN }>(place).as_chunks().0[..strips];
        for instruction in &self.instructions {
            let [a, b, c] = instruction.operands;
            let (a, b, c) = (wire(a), wire(b), wire(c));
            let output = wire(instruction.output);
            // Naming each pair of operators in turn gives each pair code of its own, with no decision inside.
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

/// The input wires, from one strip's place in the first to the end of its span in the last.
type Inputs = [Cell<Vector>; (INPUT_WIRES - 1) * WIRE + SPAN];

#[inline(never)]
fn fill_inputs<const NEIGHBOURS: bool>(inputs: &Inputs, strip: &impl Strip) {
    let mut walk = Walk::new(
        keep_row::<NEIGHBOURS>(inputs, strip, 0),
        keep_row::<NEIGHBOURS>(inputs, strip, 1),
    );
    unrolled!(index => {
        let (_, neighbours) = walk.step(keep_row::<NEIGHBOURS>(inputs, strip, index + 2));
        for (digit, bits) in neighbours.count().into_iter().enumerate() {
            inputs[(ROW_WIRES + digit) * WIRE + index].set(bits);
        }
    });
}

#[inline(always)]
fn keep_row<const NEIGHBOURS: bool>(inputs: &Inputs, strip: &impl Strip, index: usize) -> Row {
    let row = strip.row(index);
    inputs[WIRE + index].set(row.centre);
    if NEIGHBOURS {
        inputs[index].set(row.west);
        inputs[2 * WIRE + index].set(row.east);
    }
    row
}

#[inline(always)]
fn sweep(
    a: &[Span],
    b: &[Span],
    c: &[Span],
    output: &[Span],
    gate: impl Fn(Vector, Vector, Vector) -> Vector,
) {
    for (((a, b), c), output) in a.iter().zip(b).zip(c).zip(output) {
        unrolled!(i => { output[i].set(gate(a[i].get(), b[i].get(), c[i].get())) });
    }
}
