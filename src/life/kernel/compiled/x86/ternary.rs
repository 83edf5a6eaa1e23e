//! Covers a program's two-input gates with AVX-512's gates of three inputs, which can compute any function of those.

use crate::life::kernel::compiled::program::Operation;
use arrayvec::ArrayVec;

/// Some signals that together decide a gate's output.
pub(super) type Cut = ArrayVec<usize, 3>;

fn union(a: &Cut, b: &Cut) -> Option<Cut> {
    let mut union = a.clone();
    b.iter().filter(|signal| !a.contains(signal)).try_for_each(|&it| union.try_push(it)).ok()?;
    Some(union)
}

/// For each operation that is a gate, the inputs from which it is best computed. They are chosen by area flow: a cut
/// costs one instruction, and a share of the cost of each of its inputs.
pub(super) fn best_cuts(operations: &[Operation]) -> Vec<Cut> {
    let mut readers = vec![0.0; operations.len()];
    for mut operation in operations.iter().copied() {
        operation.operands().iter().for_each(|&operand| readers[operand] += 1.0);
    }
    let (mut cuts, mut shares) = (Vec::<Vec<Cut>>::new(), Vec::<f32>::new());
    let mut best = Vec::new();
    for (index, operation) in operations.iter().enumerate() {
        let mut own = Vec::new();
        if let Operation::Gate(gate) = operation {
            let [a, b] = gate.operands.map(|operand| &cuts[operand]);
            for cut in a.iter().flat_map(|a| b.iter().filter_map(|b| union(a, b))) {
                if !own.contains(&cut) {
                    own.push(cut);
                }
            }
        }
        let cost = |cut: &Cut| 1.0 + cut.iter().map(|&signal| shares[signal]).sum::<f32>();
        let cheapest = own.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).cloned();
        let share = cheapest.as_ref().map_or(0.0, cost) / readers[index];
        shares.push(share);
        best.push(cheapest.unwrap_or_default());
        own.push(Cut::from_iter([index]));
        cuts.push(own);
    }
    best
}

/// A signal's truth table over three `inputs` that decide it, as `vpternlog` takes it.
pub(super) fn truth_table(operations: &[Operation], signal: usize, inputs: [usize; 3]) -> u8 {
    match (inputs.iter().position(|&input| input == signal), operations[signal]) {
        (Some(place), _) => [0xf0, 0xcc, 0xaa][place],
        (None, Operation::Gate(gate)) => {
            let [a, b] = gate.operands.map(|operand| truth_table(operations, operand, inputs));
            gate.operator.apply(a, b)
        }
        (None, _) => unreachable!("a cut has every signal that is not a gate"),
    }
}
