//! Rules, grids and pattern files, through the public API.
#![cfg(not(target_arch = "wasm32"))]

mod bad;
mod bulk;
mod golly;
mod limits;
mod messy;
mod names;
mod random;
mod reading;
mod round_trip;
mod rule_files;
mod rules;
mod script_saves;
mod scripts;
mod typed;
mod writing;

use zeroplayer::life::Universe;
use zeroplayer::life::format::{Format, Loaded, read, write};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn load(bytes: impl AsRef<[u8]>) -> Loaded {
    let bytes = bytes.as_ref();
    read(bytes).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes)))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    let error = read(bytes).err();
    error.unwrap_or_else(|| panic!("{:?} was read", String::from_utf8_lossy(bytes))).to_string()
}

fn warnings(loaded: &Loaded) -> Vec<String> {
    loaded.warnings.iter().map(ToString::to_string).collect()
}

/// The file, and the warnings of writing it.
fn save(universe: &Universe, format: Format) -> (String, Vec<String>) {
    let mut text = Vec::new();
    let warnings = write(universe, format, &mut text).expect("the pattern is small");
    (
        String::from_utf8(text).expect("it is text"),
        warnings.iter().map(ToString::to_string).collect(),
    )
}

/// Every `(x, y, state)` of a small pattern, in reading order.
fn states(universe: &Universe) -> Vec<(i64, i64, u8)> {
    let Some(area) = universe.bounds() else { return Vec::new() };
    let [left, top, right, bottom] = [area.left, area.top, area.right, area.bottom]
        .map(|edge| i64::try_from(edge).expect("it is near the origin"));
    let places = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
    places.map(|(x, y)| (x, y, universe.get(x, y))).filter(|cell| cell.2 > 0).collect()
}

fn cells(universe: &Universe) -> Vec<(i64, i64)> {
    states(universe).into_iter().map(|(x, y, _)| (x, y)).collect()
}

/// The cells, moved so that their box starts at the origin.
fn shape(universe: &Universe) -> Vec<(i64, i64)> {
    let cells = cells(universe);
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    cells.iter().map(|(x, y)| (x - left, y - cells[0].1)).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut packer = flate2::read::GzEncoder::new(bytes, flate2::Compression::fast());
    std::io::copy(&mut packer, &mut packed).expect("it is in memory");
    packed
}
