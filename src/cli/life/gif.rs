//! The `life_gif` program: a window on a running pattern, as a GIF.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use clap::builder::PossibleValuesParser;
use num_bigint::{BigInt, BigUint};

use super::input::{RuleFolders, load};
use super::theme::themes;
use crate::animation::MIN_DELAY_MS;
use crate::cli::terminal::{progress_bar, warn};
use crate::cli::{self, Failure, guard};
use crate::extensions::Content;
use crate::files::OutputFile;
use crate::life::film::{BoundsSearch, Export, GifOptions, GifStyle, PerfectLoop, picture_size};
use crate::life::format::ReadOptions;
use crate::life::parse_count;
use crate::life::{Rect, Universe};

const GIF: Content = Content { name: "a GIF", extensions: &["gif"], is_text: false };
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

const EXAMPLES: &str = "\
Examples:
  life_gif gosper-glider-gun.rle -2 -2 29 39 30 8 1 50 gun.gif
      30 generations, a cell 8 pixels square, 20 frames a second
  life_gif breeder-1.rle -1000 0 1399 4799 100 0.25 64 40 breeder.gif
      a pixel for every 4 x 4 cells, and 64 generations a frame
  life_gif glider 0 0 20 20 72 1 1 100 out
      reads glider.rle and writes out.gif
  life_gif glider 0 0 0 0 1 16 1 80 loop --auto-bounds --perfect-loop --theme night
      follows the glider through one period";

/// Films a Life pattern as a looping GIF, with live cells black and dead cells white.
///
/// The whole universe evolves, and the picture shows the cells with LEFT <= x <= RIGHT and
/// TOP <= y <= BOTTOM. y grows downwards, and bounds may be negative and in either order.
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
    #[arg(value_parser = parse_count)]
    speed: BigUint,
    /// Milliseconds from one frame to the next; less than 20 is written as 20
    #[arg(value_parser = decimal)]
    delay: f64,
    /// The file to write; .gif is added if it has no extension
    gif: PathBuf,
    /// Use the colours of one of the page's themes
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(themes().into_keys()))]
    theme: Option<String>,
    /// Show every cell that lives during the film, in place of TOP LEFT BOTTOM RIGHT
    #[arg(long)]
    auto_bounds: bool,
    /// Film exactly one period of what repeats, following it if it moves, in place of FRAMES
    #[arg(long)]
    perfect_loop: bool,
    /// Make the GIF exactly this many pixels, with the picture in the middle
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// Draw lines between the cells, from zoom 4
    #[arg(long)]
    grid: bool,
    /// Write each frame's generation in its corner
    #[arg(long)]
    generation: bool,
    /// Draw the labels and arrows of the pattern's script
    #[arg(long)]
    labels: bool,
    #[command(flatten)]
    rules: RuleFolders,
}

fn coordinate(text: &str) -> Result<BigInt, &'static str> {
    text.parse().map_err(|_| "expected a whole number, such as 20 or -5")
}

/// A count too large for a `u32` saturates, so that the limit on frames refuses it.
fn frames(text: &str) -> Result<u32, &'static str> {
    let count = text.parse::<BigUint>().ok().filter(|count| *count > BigUint::ZERO);
    Ok(count.ok_or("expected a whole number of frames, from 1 up")?.try_into().unwrap_or(u32::MAX))
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    crate::life::film::parse_size(text).ok_or("expected a width and a height, such as 640x480")
}

fn decimal(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "expected a number, such as 40 or 0.25")
}

/// Runs `life_gif` on the process's arguments.
pub fn main() -> ExitCode {
    cli::run(|| film(Arguments::parse()))
}

/// The film's options. With `--auto-bounds` or `--perfect-loop`, finding them means running the pattern.
fn options(arguments: &Arguments, universe: &Universe) -> Result<GifOptions, Failure> {
    let Arguments { top, left, bottom, right, frames, speed, .. } = arguments;
    // Users who take y to grow upwards give the edges in the other order, so sort them.
    let edges = [left.min(right), top.min(bottom), left.max(right), top.max(bottom)];
    let [left, top, right, bottom] = edges.map(BigInt::clone);
    let given = Some(Rect { left, top, right, bottom }).filter(|_| !arguments.auto_bounds);
    if arguments.perfect_loop {
        let step = speed.try_into().unwrap_or(u64::MAX);
        return Ok(PerfectLoop::new(universe, given, step).0.finish()?);
    }
    let region = match given {
        None => BoundsSearch::new(universe, *frames, speed.clone()).0.finish()?,
        given => given,
    };
    let region =
        region.ok_or_else(|| Failure::Input("there are no cells to find bounds for".into()))?;
    Ok(GifOptions::new(region, *frames, speed.clone()))
}

fn film(arguments: Arguments) -> Result<(), Failure> {
    let (input, output) = (input_path(&arguments.state), output_path(&arguments.gif));
    let loaded = load(&input, &ReadOptions::default(), &arguments.rules)?;
    guard::check(&output, None)?;
    GIF.check_name(&output).map_err(Failure::usage)?;
    let options = options(&arguments, &loaded.universe)?;
    let Arguments { zoom, delay, theme, size, grid, generation, labels, .. } = arguments;
    let theme = theme.and_then(|name| themes().remove(&*name.to_lowercase()));
    let colours = theme.map(|theme| theme.style(loaded.universe.rule())).unwrap_or_default();
    let style =
        GifStyle { zoom, delay_ms: delay, size, grid_lines: grid, generation, labels, ..colours };
    picture_size(loaded.universe.rule(), &options, &style).map_err(Failure::usage)?;
    if delay < MIN_DELAY_MS {
        warn(format_args!(
            "browsers play a delay of {delay} ms as 100 ms, so {MIN_DELAY_MS} ms is written"
        ));
    }

    let mut export = Export::new(&loaded.universe, &options, &style, OutputFile::create(&output)?)?;
    let bar = progress_bar(options.frames.into(), "of the frames");
    loop {
        let start = Instant::now();
        if export.resume(|| start.elapsed() > REDRAW_INTERVAL)?.is_ready() {
            return Ok(export.finish()?.commit()?);
        }
        bar.set_position(export.frames_done().into());
    }
}

fn input_path(state: &Path) -> PathBuf {
    let completed = state.with_added_extension("rle");
    if (!state.exists() || state.is_dir()) && completed.exists() { completed } else { state.into() }
}

fn output_path(gif: &Path) -> PathBuf {
    let is_device = gif.starts_with(Path::new("/dev")) && gif.exists();
    if gif.extension().is_some() || is_device {
        gif.into()
    } else {
        gif.with_added_extension("gif")
    }
}
