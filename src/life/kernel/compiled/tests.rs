//! Compiled loops against the truth tables that they were made from.

use super::{Address, Code, Logic, Loop, Program, Wide};
use crate::life::kernel::Circuit;
use crate::life::rule::conway;
use bytemuck::{cast_slice, cast_slice_mut};

pub(super) fn check_rows(compile: impl Fn(&Program) -> Option<Code>) {
    let mut random = fastrand::Rng::with_seed(1970);
    for density in [0, 1, 4, 32, 128, 200, 255] {
        let table: Vec<bool> = (0..512).map(|cells| cells > 0 && random.u8(..) < density).collect();
        let lives =
            |cells: u16| if density == 255 { conway(cells) } else { table[usize::from(cells)] };
        let rows = [0, 1, 2].map(|source| Address { source, offset: 0 });
        let program = Program::for_rows(&Logic::new(&lives), rows);
        let compiled = Loop { code: compile(&program).unwrap(), reach: program.reach() };
        let rows: [Vec<u32>; 3] =
            std::array::from_fn(|_| (0..256).map(|_| random.u32(..)).collect());
        let mut next = vec![Wide::default(); 1024 / size_of::<Wide>()];
        let count = next.len();
        compiled.run(rows.each_ref().map(|it| cast_slice(it)), &mut next, count);
        let mut interpreted = next.clone();
        Circuit::new(&lives)
            .step_uncompiled(rows.each_ref().map(|it| &it[..]), cast_slice_mut(&mut interpreted));
        assert!(interpreted == next, "the interpreter differs at density {density}");
        for (index, &row) in cast_slice::<_, u32>(&next).iter().enumerate() {
            for x in 1..31 {
                let cell =
                    |place: usize| (rows[place / 3][index] >> (x + place % 3 - 1) & 1) as u16;
                let cells = (0..9).fold(0, |cells, place| cells << 1 | cell(place));
                assert_eq!(row >> x & 1 == 1, lives(cells), "{cells:09b} at density {density}");
            }
        }
    }
}

/// The engines' tests would not notice a refused module, since they fall back to the interpreter.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen_test::wasm_bindgen_test]
fn the_host_accepts_the_modules() {
    check_rows(Code::new);
    assert!(super::VisitLoop::new(&Logic::new(&|cells| cells % 7 == 3)).is_some());
}
