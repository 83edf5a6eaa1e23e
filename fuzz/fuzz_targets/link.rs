//! What a Life share link holds, a view and a pattern, is shown or refused. So is a typed generation.
//! The link's envelope (base64, deflate and JSON) is read by the browser's own decoders.
#![no_main]

use zeroplayer::life::workbench::{Action, Opening, Point, View, Workbench, parse_count};

libfuzzer_sys::fuzz_target!(|input: (f64, &str, &str, &str)| {
    let (zoom, x, y, pattern) = input;
    let _ = parse_count(x);
    let view = Some(View { x: x.to_owned(), y: y.to_owned(), zoom });
    let opening = Opening { view, ..Opening::default() };
    let mut bench = Workbench::default();
    for pattern in ["bo$2bo$3o!", pattern] {
        if bench.open(pattern.as_bytes(), &opening).is_ok() {
            bench
                .apply(Action::Hover(Point { x: 1.0, y: 1.0 }))
                .expect("a pointer can be anywhere");
            let mut samples = Vec::new();
            let layout = bench.scene(&mut samples).layout;
            assert_eq!(samples.len(), (layout.columns * layout.rows) as usize);
            assert_eq!(bench.status().population == "0", bench.universe().is_empty());
        }
    }
});
