//! The `life_gif` program: a window on a running pattern, as a GIF.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use num_bigint::{BigInt, BigUint};

use crate::animation::MIN_DELAY_MS;
use crate::cli::terminal::{progress_bar, warn};
use crate::cli::{self, Failure};
use crate::files::OutputFile;
use crate::life::Rect;
use crate::life::film::{Export, Look, Take, picture_size};
use crate::life::format::{Overrides, read_file};
use crate::life::workbench::parse_count;

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

const EXAMPLES: &str = "\
Examples:
  life_gif gosper-glider-gun.rle -2 -2 29 39 30 8 1 50 gun.gif
      30 generations, a cell 8 pixels square, 20 frames a second
  life_gif breeder-1.rle -1000 0 1399 4799 100 0.25 64 40 breeder.gif
      a pixel for every 4 x 4 cells, and 64 generations a frame
  life_gif glider 0 0 20 20 72 1 1 100 out
      reads glider.rle and writes out.gif";

/// Films a Life pattern as a looping GIF, with live cells black and dead cells white.
///
/// The whole universe evolves, and the picture shows the cells with LEFT <= x <= RIGHT and
/// TOP <= y <= BOTTOM. y grows downwards, and bounds may be negative.
#[derive(Parser)]
#[command(name = "life_gif", version, after_help = EXAMPLES)]
#[command(allow_negative_numbers = true, arg_required_else_help = true)]
struct Arguments {
    /// A pattern file in any format; STATE.rle is read if STATE does not exist
    state: PathBuf,
    /// The first row shown
    #[arg(value_parser = coordinate)]
    top: BigInt,
    /// The first column shown
    #[arg(value_parser = coordinate)]
    left: BigInt,
    /// The last row shown
    #[arg(value_parser = coordinate)]
    bottom: BigInt,
    /// The last column shown
    #[arg(value_parser = coordinate)]
    right: BigInt,
    /// The number of frames; the first is the pattern as loaded
    #[arg(value_parser = frames)]
    frames: u32,
    /// Pixels along a cell's side. Below 1, a pixel covers 1/ZOOM cells square, and is black when
    /// more than half of them are alive
    #[arg(value_parser = decimal)]
    zoom: f64,
    /// Generations from one frame to the next, such as 1, 64 or 2^40
    #[arg(value_parser = generations)]
    speed: BigUint,
    /// Milliseconds from one frame to the next; less than 20 is written as 20
    #[arg(value_parser = decimal)]
    delay: f64,
    /// The file to write; .gif is added if it has no extension
    gif: PathBuf,
}

fn coordinate(text: &str) -> Result<BigInt, &'static str> {
    text.parse().map_err(|_| "expected a whole number, such as 20 or -5")
}

fn generations(text: &str) -> Result<BigUint, String> {
    parse_count(text).map_err(|error| error.to_string())
}

/// A count too large to hold is left for the limit on frames to refuse.
fn frames(text: &str) -> Result<u32, &'static str> {
    let count = text.parse::<BigUint>().ok().filter(|count| *count > BigUint::ZERO);
    Ok(count.ok_or("expected a whole number of frames, from 1 up")?.try_into().unwrap_or(u32::MAX))
}

fn decimal(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "expected a number, such as 40 or 0.25")
}

/// Runs `life_gif` on the process's arguments.
pub fn main() -> ExitCode {
    cli::run(|| film(Arguments::parse()))
}

fn film(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { state, top, left, bottom, right, frames, zoom, speed, delay, gif } = arguments;
    for (first, start, last, end) in
        [("TOP", &top, "BOTTOM", &bottom), ("LEFT", &left, "RIGHT", &right)]
    {
        if end < start {
            return Err(Failure::Usage(format!("{last} ({end}) is less than {first} ({start})")));
        }
    }
    let take = Take::new(Rect { left, top, right, bottom }, frames, speed);
    let look = Look { zoom, delay_ms: delay, ..Look::default() };
    picture_size(&take, &look).map_err(|refusal| Failure::Usage(refusal.to_string()))?;

    let (input, output) = (input_path(state), output_path(gif));
    let loaded = read_file(&input, &Overrides::default())?;
    if fs::canonicalize(&output).is_ok_and(|it| fs::canonicalize(&input).ok() == Some(it)) {
        return Err(Failure::at(output.display(), "the GIF would replace the pattern itself"));
    }
    for warning in &loaded.warnings {
        warn(format_args!("{}: {warning}", input.display()));
    }
    if delay < MIN_DELAY_MS {
        warn(format_args!(
            "browsers play a delay of {delay} ms as 100 ms, so {MIN_DELAY_MS} ms is written"
        ));
    }

    let mut export = Export::new(&loaded.universe, &take, &look, OutputFile::create(&output)?)?;
    let bar = progress_bar(frames.into(), "of the frames");
    loop {
        let start = Instant::now();
        if export.resume(|| start.elapsed() > REDRAW_INTERVAL)?.is_ready() {
            return Ok(export.finish()?.commit()?);
        }
        bar.set_position(export.frames_done().into());
    }
}

fn input_path(state: PathBuf) -> PathBuf {
    let completed = state.with_added_extension("rle");
    if (!state.exists() || state.is_dir()) && completed.exists() { completed } else { state }
}

fn output_path(gif: PathBuf) -> PathBuf {
    let is_device = gif.starts_with(Path::new("/dev")) && gif.exists();
    if gif.extension().is_some() || is_device { gif } else { gif.with_added_extension("gif") }
}
