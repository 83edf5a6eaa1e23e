//! The region operations against a plain map of cells, and the universe at its extremes.

use super::{Builder, Universe};
use crate::life::engine::tests::{Cells, GLIDER, fitted, for_all, plain, strategies};
use crate::life::geometry::Transform;
use crate::life::tree::{MAX_LEVEL, Threshold};
use crate::life::{BigInt, BigUint, Rect, Rule, Run, UniverseError, Window};
use proptest::prelude::*;
use proptest::sample::select;

/// A universe, and the cells that it should have.
#[derive(Clone, Debug)]
struct Case {
    rule: Rule,
    cells: Cells,
}

impl Case {
    /// The cells for which the rule has a place and a state.
    fn admitted(&self, cells: impl IntoIterator<Item = ((i64, i64), u8)>) -> Cells {
        let is_admitted = |((x, y), state): &((i64, i64), u8)| {
            (1..self.rule.states()).contains(&u16::from(*state))
                && self.rule.grid().is_none_or(|grid| grid.contains(*x, *y))
        };
        cells.into_iter().filter(is_admitted).collect()
    }

    fn moved(&self, to: impl Fn(i64, i64) -> (i64, i64)) -> Cells {
        self.admitted(self.cells.iter().map(|(&(x, y), &state)| (to(x, y), state)))
    }

    fn within(&self, area: Area) -> impl Iterator<Item = ((i64, i64), u8)> {
        area.places().filter_map(|place| Some((place, *self.cells.get(&place)?)))
    }

    fn universe(&self) -> Universe {
        built(&self.rule, &self.cells)
    }
}

/// It may have no cells at all.
#[derive(Clone, Copy, Debug)]
struct Area {
    left: i64,
    top: i64,
    width: i64,
    height: i64,
}

impl Area {
    fn rect(self) -> Rect {
        Rect::new(self.left, self.top, self.left + self.width - 1, self.top + self.height - 1)
    }

    /// In reading order.
    fn places(self) -> impl Iterator<Item = (i64, i64)> {
        let row = move |y| (self.left..self.left + self.width).map(move |x| (x, y));
        (self.top..self.top + self.height).flat_map(row)
    }
}

fn case() -> impl Strategy<Value = Case> {
    let rule = select(vec!["B3/S23", "B3/S23", "/2/3", "345/2/6", "/2/256"]);
    let grid = prop_oneof![3 => Just(String::new()), 1 => strategies::grid()];
    (rule, grid, strategies::pattern()).prop_map(|(rule, grid, cells)| {
        let rule: Rule = format!("{rule}{grid}").parse().unwrap();
        Case { cells: fitted(&rule, cells), rule }
    })
}

fn area() -> impl Strategy<Value = Area> {
    let edge = || prop_oneof![-90i64..30, -14i64..4, select(vec![-64, -16, 0])];
    let side = || prop_oneof![0i64..20, 20i64..170, select(vec![16, 64, 128])];
    let parts = (edge(), edge(), side(), side());
    parts.prop_map(|(left, top, width, height)| Area { left, top, width, height })
}

fn built(rule: &Rule, cells: &Cells) -> Universe {
    let mut builder = Builder::new(rule.clone());
    cells.iter().for_each(|(&(x, y), &state)| builder.run(x, y, 1, state).unwrap());
    builder.finish().unwrap()
}

fn alive(places: impl IntoIterator<Item = (i64, i64)>) -> Universe {
    let mut universe = Universe::new();
    places.into_iter().for_each(|(x, y)| universe.set(x, y, 1).unwrap());
    universe
}

fn power_of_two(exponent: u32) -> BigInt {
    BigInt::from(1) << exponent
}

#[track_caller]
fn assert_holds(universe: &Universe, cells: &Cells) {
    for (&(x, y), &state) in cells {
        assert_eq!(universe.get(x, y), state, "at ({x}, {y})");
    }
    assert_eq!(universe.population(), cells.len().into());
    let (xs, ys) = (|| cells.keys().map(|place| place.0), || cells.keys().map(|place| place.1));
    let bounds = || Some(Rect::new(xs().min()?, ys().min()?, xs().max()?, ys().max()?));
    assert_eq!(universe.bounds(), bounds());
    assert!(universe.same_cells(&built(universe.rule(), cells)));
}

#[test]
fn cropping_keeps_the_area_and_leaves_the_original() {
    for_all(200, (case(), area()), |(case, area)| {
        let universe = case.universe();
        assert_holds(&universe.cropped(&area.rect()).unwrap(), &case.within(area).collect());
        assert_holds(&universe, &case.cells);
    });
}

#[test]
fn filling_sets_every_cell_of_the_area() {
    for_all(150, (case(), area(), any::<u16>()), |(case, area, state)| {
        let state = (state % case.rule.states()) as u8;
        let mut expected = case.cells.clone();
        expected.extend(area.places().map(|place| (place, state)));
        let filled = case.universe().filled(&area.rect(), state).unwrap();
        assert_holds(&filled, &case.admitted(expected));
    });
}

#[test]
fn translating_moves_every_cell() {
    let shift = || prop_oneof![-40i64..40, select(vec![0, 16, -64, 4096]), -1i64 << 62..1 << 62];
    for_all(200, (case(), shift(), shift()), |(case, dx, dy)| {
        let moved = case.universe().translated(&dx.into(), &dy.into()).unwrap();
        assert_holds(&moved, &case.moved(|x, y| (x + dx, y + dy)));
    });
}

#[test]
fn each_symmetry_reflects_every_cell() {
    for_all(100, case(), |case| {
        for transform in Transform::all() {
            let flip = |flips: bool, place: i64| if flips { -1 - place } else { place };
            let expected = case.moved(|x, y| {
                let (x, y) = if transform.transposes { (y, x) } else { (x, y) };
                (flip(transform.flips_x, x), flip(transform.flips_y, y))
            });
            assert_holds(&case.universe().transformed(transform).unwrap(), &expected);
        }
    });
}

#[test]
fn an_overlay_covers_what_is_below_whatever_its_rule_and_store() {
    for_all(200, (case(), case()), |(below, above)| {
        let mut expected = below.cells.clone();
        expected.extend(below.admitted(above.cells.clone()));
        let universe = below.universe();
        assert_holds(&universe.overlaid(&above.universe()).unwrap(), &expected);
        let snapshot = universe.cleared().overlaid(&above.universe()).unwrap();
        assert_holds(&universe.overlaid(&snapshot).unwrap(), &expected);
    });
}

#[test]
fn runs_are_the_longest_and_in_reading_order() {
    for_all(200, (case(), area(), area()), |(mut case, solid, area)| {
        // A solid rectangle gives runs that cross many equal leaves.
        case.cells.extend(case.admitted(solid.places().map(|place| (place, 1))));
        let mut expected: Vec<Run> = Vec::new();
        for ((x, y), state) in case.within(area) {
            let (x, y) = ((x - area.left) as u64, (y - area.top) as u64);
            match expected.last_mut() {
                Some(run) if (run.x + run.length, run.y, run.state) == (x, y, state) => {
                    run.length += 1;
                }
                _ => expected.push(Run { x, y, length: 1, state }),
            }
        }
        let mut runs = Vec::new();
        case.universe().for_each_run(&area.rect(), |run| runs.push(run)).unwrap();
        assert_eq!(runs, expected);
    });
}

#[test]
fn samples_are_states_at_full_size_and_densities_beyond() {
    for_all(300, (case(), area(), prop_oneof![0u32..6, 0u32..12]), |(case, area, scale)| {
        let area = Area { left: area.left >> scale, top: area.top >> scale, ..area };
        let mut totals = rustc_hash::FxHashMap::<_, u64>::default();
        for (&(x, y), &state) in &case.cells {
            let weight = if scale == 0 { state } else { 1 };
            *totals.entry((x >> scale, y >> scale)).or_default() += u64::from(weight);
        }
        let shade = |total| if scale == 0 { total } else { 1 + ((total * 254) >> (2 * scale)) };
        let sample = |place| totals.get(&place).map_or(0, |&total| shade(total) as u8);
        let (width, height) = (area.width as u32, area.height as u32);
        let window = Window { left: area.left.into(), top: area.top.into(), scale, width, height };
        let mut samples = vec![9];
        case.universe().rasterise(&window, &mut samples);
        assert_eq!(samples, area.places().map(sample).collect::<Vec<_>>());
    });
}

#[test]
fn a_picture_does_not_depend_on_those_before_it() {
    let picture = |universe: &Universe, scale| {
        let window = Window { left: (-3).into(), top: (-5).into(), scale, width: 70, height: 70 };
        let mut samples = Vec::new();
        universe.rasterise(&window, &mut samples);
        samples
    };
    let mut reused = Universe::new();
    for (seed, scale) in [(1, 0), (1, 1), (2, 1), (3, 1), (3, 0), (4, 0)] {
        let mut fresh = Universe::new();
        for universe in [&mut reused, &mut fresh] {
            for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
                universe.set(x, y, u8::from((x * x + y * y * y + seed) % 11 < 4)).unwrap();
            }
        }
        if seed > 1 {
            // The nodes get new ids, which other nodes had in the last picture.
            reused.release_memory();
        }
        assert_eq!(picture(&reused, scale), picture(&fresh, scale), "seed {seed}, scale {scale}");
    }
}

#[test]
fn blocks_are_counted_from_the_corner_and_cut_at_the_edges() {
    let sides = prop_oneof![1i64..20, 20i64..200];
    for_all(200, (case(), area(), area(), sides), |(case, solid, area, side)| {
        // A solid rectangle brings some blocks near to half full.
        let universe = case.universe().filled(&solid.rect(), 1).unwrap();
        let blocks = |cells: i64| (cells + side - 1) / side;
        let mut counts = vec![0; (blocks(area.width) * blocks(area.height)) as usize];
        let count = |run: Run| {
            for x in run.x..run.x + run.length {
                counts[(run.y as i64 / side * blocks(area.width) + x as i64 / side) as usize] += 1;
            }
        };
        universe.for_each_run(&area.rect(), count).unwrap();
        for threshold in [Threshold::Any, Threshold::OverHalf] {
            let expected = (0..).zip(&counts).map(|(block, &count)| {
                let (column, row) = (block % blocks(area.width), block / blocks(area.width));
                let size =
                    side.min(area.width - column * side) * side.min(area.height - row * side);
                u8::from(count > if threshold == Threshold::Any { 0 } else { size / 2 })
            });
            let mut lit = vec![9; counts.len()];
            universe.light_blocks(&area.rect(), &(side as u64).into(), threshold, &mut lit);
            assert_eq!(lit, expected.collect::<Vec<_>>());
        }
    });
}

#[test]
fn a_block_of_stripes_is_judged_exactly_and_by_a_walk_to_its_corners() {
    let mut stripes = Universe::new();
    stripes.set_cells((0..16).flat_map(|x| (0..8).map(move |y| (x, 2 * y, 1)))).unwrap();
    for level in 4..90 {
        let (zero, side) = (BigInt::ZERO, BigInt::from(1) << level);
        for (dx, dy) in [(&side, &zero), (&zero, &side)] {
            stripes = stripes.overlaid(&stripes.translated(dx, dy).unwrap()).unwrap();
        }
    }
    for side in [3001u128, 8192, 1_000_003, (1 << 45) + 1, (1 << 80) + 1] {
        let (area, mut lit) = (Rect::new(5, 2, 4 + 16 * side, 1 + 16 * side), [9; 256]);
        let visits = stripes.light_blocks(&area, &side.into(), Threshold::OverHalf, &mut lit);
        // A block of odd side has one more live row than dead ones if it starts on a live one.
        assert_eq!(
            lit,
            std::array::from_fn(|block| u8::from(side % 2 == 1 && block / 16 % 2 == 0))
        );
        assert!(visits < 256 * 8 * u64::from(side.ilog2()), "{visits} visits at a side of {side}");
    }
}

#[test]
fn universes_have_the_same_cells_only_if_every_cell_agrees() {
    for_all(200, (case(), case(), any::<prop::sample::Index>()), |(case, other, index)| {
        let universe = case.universe();
        assert_eq!(universe.same_cells(&other.universe()), case.cells == other.cells);
        assert!(built(&"/2/256".parse().unwrap(), &case.cells).same_cells(&universe));
        let chosen = case.cells.iter().nth(index.index(case.cells.len().max(1)));
        let Some((&(x, y), &state)) = chosen else { return };
        let mut changed = universe.clone();
        changed.set(x, y, state - 1).unwrap();
        assert!(!changed.same_cells(&universe) && !changed.same_cells(&case.universe()));
        changed.set(x, y, state).unwrap();
        assert!(changed.same_cells(&universe));
    });
}

#[test]
fn a_new_rule_keeps_the_cells_that_it_can_hold() {
    for_all(150, (case(), case()), |(old, new)| {
        let mut universe = old.universe();
        universe.set_generation(7u8.into());
        let snapshot = universe.clone();
        universe.set_rule(new.rule.clone()).unwrap();
        assert_eq!((universe.rule(), universe.generation()), (&new.rule, &7u8.into()));
        assert_holds(&universe, &new.admitted(old.cells.clone()));
        assert_holds(&snapshot, &old.cells);
    });
}

#[test]
fn releasing_memory_changes_no_snapshot_and_no_future() {
    for_all(40, case(), |case| {
        let (mut history, mut cells) = (vec![], case.cells.clone());
        let mut universe = case.universe();
        for generation in 0..6 {
            history.push((universe.clone(), cells.clone()));
            universe.advance(1u8).unwrap();
            cells = plain::step(&case.rule, &cells, generation);
            if generation % 2 == 1 {
                universe.release_memory();
            }
        }
        assert_holds(&universe, &cells);
        history.iter().for_each(|(snapshot, cells)| assert_holds(snapshot, cells));
    });
}

#[test]
fn cells_live_at_the_ends_of_the_coordinates() {
    let ends = [i64::MIN, -1, 0, i64::MAX];
    let places = ends.into_iter().flat_map(|x| ends.map(|y| (x, y)));
    let cells: Cells = places.clone().map(|place| (place, 1)).collect();
    let universe = alive(places);
    assert_holds(&universe, &cells);
    assert_holds(&universe.transformed(Transform::FLIP_X).unwrap(), &cells);

    let mut blinker = alive((-1..=1).map(|y| (i64::MAX, y)));
    blinker.advance(1u8).unwrap();
    assert_eq!(blinker.bounds(), Some(Rect::new(i64::MAX - 1, 0, power_of_two(63), 0)));
    assert_eq!((blinker.get(i64::MAX, 0), blinker.get(i64::MIN, 0)), (1, 0));
}

#[test]
fn a_vast_square_is_measured_but_not_listed() {
    let side = power_of_two(50);
    let square = Rect::new(-3, 5, &side - 4, &side + 4);
    let universe = Universe::new().filled(&square, 1).unwrap();
    assert_eq!(universe.population(), BigUint::from(1u8) << 100);
    assert_eq!(universe.bounds().as_ref(), Some(&square));
    let listing = universe.for_each_run(&square, |run| panic!("visited {run:?}"));
    assert_eq!(listing, Err(UniverseError::TooManyCells));
}

#[test]
fn what_would_outgrow_the_largest_universe_is_refused() {
    let mut glider = alive(GLIDER);
    let (near, far) = (power_of_two(MAX_LEVEL - 8), power_of_two(MAX_LEVEL));
    let away = glider.translated(&near, &-&near).unwrap();
    assert!(away.translated(&-&near, &near).unwrap().same_cells(&glider));
    assert_eq!(glider.translated(&far, &0.into()).err(), Some(UniverseError::TooLarge));
    let line = Rect::new(0, 0, far.clone(), 0);
    assert_eq!(glider.filled(&line, 1).err(), Some(UniverseError::TooLarge));

    assert_eq!(glider.advance(far.magnitude() * 4u8), Err(UniverseError::TooLarge));
    assert_eq!(glider.population(), 5u8.into());
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn snapshots_can_be_used_on_several_threads_at_once() {
    let (first, second) = (alive(GLIDER), alive(GLIDER));
    std::thread::scope(|scope| {
        for (mut ours, theirs) in [(first.clone(), &second), (second.clone(), &first)] {
            scope.spawn(move || {
                for lap in 1..200 {
                    ours.advance(4u8).unwrap();
                    ours.release_memory();
                    let moved = theirs.translated(&lap.into(), &lap.into()).unwrap();
                    assert!(ours.overlaid(&moved).unwrap().same_cells(&moved));
                }
            });
        }
    });
}

#[test]
#[cfg(all(debug_assertions, not(target_arch = "wasm32")))]
#[should_panic(expected = "out of order")]
fn locking_a_second_workspace_is_caught() {
    Universe::new().read(|_, _| Universe::new().population());
}
