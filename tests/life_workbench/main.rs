//! The Life page's behaviour, without a browser.
#![cfg(not(target_arch = "wasm32"))]

mod camera;
mod drawing;
mod monkey;
mod selection;
mod time;
mod trails;

use std::collections::BTreeSet;

use zeroplayer::life::workbench::{Action, Brush, Opening, Point, Tool, View, Viewport, Workbench};

const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = include_str!("../../patterns/life/gosper-glider-gun.rle");

type Cells = BTreeSet<(i64, i64)>;

/// A workbench of 800 by 600 pixels, with the corner of cell (0, 0) in the middle and 16 pixels to a cell.
struct Bench(Workbench);

impl Bench {
    fn new(pattern: &str) -> Self {
        let mut bench = Self(Workbench::default());
        bench.resize(1.0);
        let view = Some(View { x: "0".into(), y: "0".into(), zoom: 4.0 });
        let opening = Opening { view, afresh: true, ..Opening::default() };
        bench.0.open(pattern.as_bytes(), &opening).expect("a valid pattern");
        bench
    }

    fn empty(rule: &str) -> Self {
        Self::new(&format!("x = 0, y = 0, rule = {rule}\n!"))
    }

    fn resize(&mut self, ratio: f64) {
        let (size, margin) =
            (Point { x: 800.0 * ratio, y: 600.0 * ratio }, Point { x: 0.0, y: 0.0 });
        self.act(Action::Resize(Viewport { size, margin, ratio }));
    }

    /// Applies an action, and finishes any run that it starts.
    #[track_caller]
    fn act(&mut self, action: Action) {
        self.0.apply(action).expect("an action that is accepted");
        while self.0.is_busy() {
            self.0.work(|| false).expect("a run that fits in memory");
        }
    }

    #[track_caller]
    fn refusal(&mut self, action: Action) -> String {
        self.0.apply(action).expect_err("an action that is refused").to_string()
    }

    fn go_to(&mut self, generation: &str) {
        self.act(Action::GoTo(generation.into()));
    }

    fn hover(&mut self, (x, y): (i64, i64)) {
        self.act(Action::Hover(Point { x: 408.0 + 16.0 * x as f64, y: 308.0 + 16.0 * y as f64 }));
    }

    fn press(&mut self, tool: Tool) {
        self.act(Action::Press(Brush { tool, state: 1 }));
    }

    fn drag(&mut self, tool: Tool, path: &[(i64, i64)]) {
        self.hover(path[0]);
        self.press(tool);
        path.iter().for_each(|&cell| self.hover(cell));
        self.act(Action::Release);
    }

    /// The live cells within 64 of the origin.
    fn cells(&self) -> Cells {
        let square = (-64..64).flat_map(|x| (-64..64).map(move |y| (x, y)));
        square.filter(|&(x, y)| self.0.universe().get(x, y) != 0).collect()
    }

    fn generation(&self) -> String {
        self.0.status().generation
    }
}

fn cells(list: &[(i64, i64)]) -> Cells {
    list.iter().copied().collect()
}

/// A step of a small deterministic generator.
fn random(seed: &mut u64, below: u64) -> u64 {
    *seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    (*seed >> 33) % below
}
