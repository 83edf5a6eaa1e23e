//! The command line of `life`.

use std::path::{Path, PathBuf};

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use num_bigint::BigUint;

use super::saving::Pattern;
use crate::cli::Failure;
use crate::cli::life::input::{RuleFolders, load};
use crate::cli::life::search::SearchArguments;
use crate::cli::threads::Threads;
use crate::life::format::{Format, ReadOptions};
use crate::life::{Grid, Rule, parse_count};

const EXAMPLES: &str = "\
Examples:
  life                                    step through a built-in example
  life glider.rle --size 20x10            ... or through a file, on a torus
  life -I gun.rle -i 1000 -o later.rle    run 1000 generations and save the result
  life -I gun.rle -i 10^30 -o far.mc.gz   run far ahead; macrocell holds any size
  life -I glider.rle -i 0 --format cells  convert, to standard output
  life --identify glider.rle              tell what a pattern is
  life --search 10000 --rule B36/S23      count what random soups leave

Files are read by their content, even gzipped or in a zip. The output's format follows its extension
(.rle, .cells, .lif, .life or .mc, and then perhaps .gz), or else it is the input's.";

/// Runs, converts and identifies patterns of Conway's Life and related rules.
///
/// With no option that names a task it is interactive, with the commands tick [N],
/// dump FILE, help and exit.
#[derive(Parser)]
#[command(name = "life", version, after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The pattern to start from; - is standard input
    file: Option<PathBuf>,

    /// The same as FILE
    #[arg(short = 'I', long, value_name = "FILE", conflicts_with = "file")]
    input: Option<PathBuf>,

    /// How many generations to run, such as 100 or 2^40; 0 converts
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    iterations: Option<BigUint>,

    /// Where to save the result [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Tell what the pattern is: its kind, period, speed and what it leaves behind
    #[arg(long, group = "report", conflicts_with_all = ["iterations", "output", "format"])]
    identify: bool,

    /// Print the result as JSON
    #[arg(long, requires = "report")]
    pub(super) json: bool,

    /// A rule to convert to, such as B36/S23 or LifeHistory; the grid stays unless this names one
    #[arg(long)]
    rule: Option<String>,

    #[command(flatten)]
    pub(super) rules: RuleFolders,

    /// A torus in place of the file's grid, such as 40x20; cells wrap onto it
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Grid>,

    /// The format of the output
    #[arg(long, ignore_case = true, value_parser = format_parser())]
    pub(super) format: Option<Format>,

    #[command(flatten)]
    pub(super) threads: Threads,

    #[command(flatten)]
    pub(super) search: SearchArguments,
}

pub(super) enum Task<'a> {
    Interactive(Option<&'a Path>),
    Offline(&'a Path),
    Identify(&'a Path),
    Search(u64, Rule),
    Merge,
}

impl Arguments {
    pub(super) fn task(&self) -> Result<Task<'_>, Failure> {
        if let Some(count) = self.search.search {
            let rule = self.rule.as_deref().map_or(Ok(Rule::default()), str::parse);
            return Ok(Task::Search(count, rule.map_err(Failure::usage)?));
        }
        if !self.search.merge.is_empty() {
            return Ok(Task::Merge);
        }
        let is_offline = self.iterations.is_some() || self.output.is_some();
        let missing = |example: &str| Failure::Usage(format!("no pattern is given; try {example}"));
        match self.file.as_deref().or(self.input.as_deref()) {
            Some(path) if self.identify => Ok(Task::Identify(path)),
            Some(path) if is_offline => Ok(Task::Offline(path)),
            None if self.identify => Err(missing("life --identify FILE")),
            None if is_offline => Err(missing("life -I FILE -i N -o FILE")),
            path => Ok(Task::Interactive(path)),
        }
    }

    pub(super) fn iterations(&self) -> BigUint {
        self.iterations.clone().unwrap_or_default()
    }

    /// `None` for standard output.
    pub(super) fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions { rule: self.rule.clone(), torus: self.size, ..ReadOptions::default() }
    }

    pub(super) fn load<'a>(&self, path: &'a Path) -> Result<Pattern<'a>, Failure> {
        let loaded = load(path, &self.read_options(), &self.rules)?;
        Ok(Pattern { loaded, path: Some(path), format: self.format })
    }
}

fn parse_size(text: &str) -> Result<Grid, &'static str> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|&side| side > 0);
    let torus = |(width, height)| Grid::torus(side(width)?, side(height)?).ok();
    let grid = text.split_once(['x', 'X', '×']).and_then(torus);
    grid.ok_or("a size is a width and a height, each from 1 to 2000000000, such as 40x20")
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::writable().map(|it| it.info().name)).try_map(|chosen| {
        let known = Format::writable().find(|it| it.info().name.eq_ignore_ascii_case(&chosen));
        known.ok_or("there is no such format")
    })
}
