//! Any bytes are read or refused, and what is read survives being written in any format but apgcode.
#![no_main]

use zeroplayer::life::format::{Format, Holds, read, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(loaded) = read(bytes) else { return };
    let universe = loaded.universe;
    universe.metadata().description();
    let is_small = universe.bounds().is_none_or(|area| area.width().max(area.height()).bits() < 9);
    let is_small_grid =
        universe.rule().grid().is_none_or(|g| g.width().max(g.height()) < Some(256));
    // Writing an apgcode runs the pattern, and may choose another phase of it.
    let formats: Vec<_> = Format::writable().filter(|&it| it != Format::Apgcode).collect();
    let format = formats[bytes.len() % formats.len()];
    let format = if is_small && is_small_grid { format } else { Format::Macrocell };
    let mut text = Vec::new();
    if write(&universe, format, &mut text).is_err() {
        return;
    }
    let again = read(&text).expect("what we write can be read");
    assert_eq!(again.format, format);
    if format.info().holds == Holds::Everything {
        assert_eq!(again.universe.rule(), universe.rule());
        assert_eq!(again.universe.generation(), universe.generation());
        assert!(again.universe.same_cells(&universe));
    }
    if universe.rule().states() == 2 {
        assert_eq!(again.universe.population(), universe.population());
    }
});
