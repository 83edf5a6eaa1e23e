//! What a Life share link holds, a view and a pattern, is shown or refused. So is a typed generation.
//! The link's envelope (base64, deflate and JSON) is read by the browser's own decoders.
#![no_main]

use zeroplayer::life::workbench::{Action, Opening, Point, View, Viewport, Workbench, parse_count};

// The input is a line each for the zoom, x and y, and then the pattern.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let &[zoom, x, y, pattern] = &text.splitn(4, '\n').collect::<Vec<_>>()[..] else { return };
    let _ = parse_count(x);
    let view = zoom.parse().ok().map(|zoom| View { x: x.to_owned(), y: y.to_owned(), zoom });
    let opening = Opening { view, start: Some("bo$2bo$3o!".into()), ..Opening::default() };
    let mut bench = Workbench::default();
    let [size, margin] = [64.0, 0.0].map(|pixels| Point { x: pixels, y: pixels });
    bench.apply(Action::Resize(Viewport { size, margin, ratio: 1.0 })).expect("any size will do");
    if bench.open(pattern.as_bytes(), &opening).is_ok() {
        bench.apply(Action::Hover(Point { x: 1.0, y: 1.0 })).expect("a pointer can be anywhere");
        let mut samples = Vec::new();
        let layout = bench.scene(&mut samples).layout;
        assert_eq!(samples.len(), (layout.columns * layout.rows) as usize);
        assert_eq!(bench.status().population == "0", bench.universe().is_empty());
    }
});
