//! `life --search` and `life --merge`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use indicatif::ProgressBar;
use parking_lot::Mutex;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::cli::output::{stdout, write_json};
use crate::cli::terminal::{printable, progress_bar, warn};
use crate::cli::{Failure, guard};
use crate::life::search::schedule::{Batch, Schedule};
use crate::life::search::{Census, SearchError, Searcher, Seeds, SoupSymmetry};
use crate::life::{Rule, parse_count};

/// About how many seconds a thread's batch of soups should take.
const BATCH_SECONDS: f64 = 0.05;
/// The most unsettled seeds, or gaps, that the text lists. The JSON has them all.
const MAX_SHOWN_SEEDS: usize = 100;

const MAX_CENSUS_BYTES: usize = 1 << 28;

#[derive(clap::Args)]
#[command(next_help_heading = "Soup search")]
pub(super) struct SearchArguments {
    /// Run COUNT random soups, and count the objects that they leave
    #[arg(long, value_name = "COUNT", value_parser = number, group = "report")]
    #[arg(conflicts_with_all = ["file", "input", "iterations", "output", "format", "size"])]
    pub search: Option<u64>,

    /// What every seed starts with
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "zeroplayer_",
        requires = "search",
        allow_hyphen_values = true
    )]
    seed: String,

    /// The number that follows it in the first seed
    #[arg(long, value_name = "K", default_value = "0", value_parser = number, requires = "search")]
    from: u64,

    /// The soups' symmetry, such as C2_4 or D8_1
    #[arg(long, value_name = "NAME", default_value = "C1", requires = "search")]
    symmetry: SoupSymmetry,

    /// Add up the censuses that searches wrote with --json
    #[arg(long, value_name = "CENSUS", num_args = 1.., group = "report")]
    #[arg(conflicts_with_all = ["file", "input", "iterations", "output", "format", "size", "rule"])]
    pub merge: Vec<PathBuf>,
}

/// A number too large for a `u64` saturates, so that the limit on seeds refuses it.
fn number(text: &str) -> Result<u64, String> {
    Ok(parse_count(text).map_err(|error| error.to_string())?.try_into().unwrap_or(u64::MAX))
}

/// What the threads of a search share.
struct Search {
    schedule: Mutex<Schedule>,
    /// Set by a signal, or by a thread that fails.
    is_stopped: Arc<AtomicBool>,
    bar: ProgressBar,
}

impl Search {
    /// Runs batches on this thread until none is left. `threads` is how many do so in all.
    fn work(&self, threads: u64) -> Result<(), SearchError> {
        let census = self.schedule.lock().census().clone();
        let (mut searcher, mut last) =
            (Searcher::new(census.rule(), census.symmetry())?, Batch::default());
        let should_stop = || self.is_stopped.load(Relaxed);
        while !should_stop() {
            let Some(seeds) = self.schedule.lock().claim(last, BATCH_SECONDS, threads)? else {
                break;
            };
            let start = Instant::now();
            let found = searcher.search(&seeds, should_stop)?;
            last = Batch { soups: found.soups(), seconds: start.elapsed().as_secs_f64() };
            self.bar.inc(found.soups());
            self.schedule.lock().add(found)?;
        }
        Ok(())
    }
}

pub(super) fn search(
    arguments: &SearchArguments,
    count: u64,
    rule: &Rule,
    as_json: bool,
) -> Result<(), Failure> {
    let seeds = Seeds { seed: arguments.seed.clone(), from: arguments.from, count };
    let schedule = Census::new(rule, arguments.symmetry).and_then(|it| Schedule::new(it, seeds));
    let schedule = Mutex::new(schedule.map_err(Failure::usage)?);
    let search =
        Search { schedule, is_stopped: Arc::default(), bar: progress_bar(count, "of the soups") };
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, search.is_stopped.clone())?;
    }
    let outcomes = rayon::broadcast(|thread| {
        search
            .work(thread.num_threads() as u64)
            .inspect_err(|_| search.is_stopped.store(true, Relaxed))
    });
    search.bar.finish_and_clear();
    let schedule = search.schedule.into_inner();
    let census = schedule.census();
    print(census, as_json)?;
    let outcome: Result<(), SearchError> = outcomes.into_iter().collect();
    outcome?;
    if census.soups() < count {
        warn(format_args!("interrupted after {} of {count} soups", census.soups()));
        return Err(Failure::Status(130));
    }
    Ok(())
}

pub(super) fn merge(paths: &[PathBuf], as_json: bool) -> Result<(), Failure> {
    let mut total: Option<Census> = None;
    for path in paths {
        let censuses = read(path)?;
        if censuses.is_empty() {
            let path = path.display();
            warn(format_args!("{path}: the file is empty, so its search did not finish"));
        }
        for census in censuses {
            match &mut total {
                Some(total) => {
                    total.merge(census).map_err(|error| Failure::at(path.display(), error))?
                }
                None => total = Some(census),
            }
        }
    }
    let total = total.ok_or_else(|| Failure::Input("there is no census to add up".into()))?;
    let gaps: Vec<Seeds> = total.gaps().collect();
    if !gaps.is_empty() {
        let missing: u128 = gaps.iter().map(|gap| u128::from(gap.count)).sum();
        let line = |gap: &Seeds| format!("\n  {}", printable(&gap.to_string()));
        let shown: String = gaps.iter().take(MAX_SHOWN_SEEDS).map(line).collect();
        let more = if gaps.len() > MAX_SHOWN_SEEDS {
            "\n  and more, between the ranges that --json lists"
        } else {
            ""
        };
        warn(format_args!("{missing} soups are missing, in gaps between the ranges:{shown}{more}"));
    }
    print(&total, as_json)
}

/// Reads a file's censuses. It may hold several, as when jobs print one after another.
fn read(path: &Path) -> Result<Vec<Census>, Failure> {
    let bytes = guard::read(path, MAX_CENSUS_BYTES)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let censuses = serde_json::Deserializer::from_str(&text).into_iter();
    censuses.collect::<Result<_, _>>().map_err(|error| Failure::at(path.display(), error))
}

fn print(census: &Census, as_json: bool) -> Result<(), Failure> {
    let mut out = stdout();
    if as_json {
        write_json(&mut out, census)?;
        return Ok(out.flush()?);
    }
    let objects: u64 = census.objects().iter().map(|it| it.count).sum();
    let (soups, rule, symmetry) = (census.soups(), census.rule(), census.symmetry());
    writeln!(out, "Soups: {soups}   Objects: {objects}   Rule: {rule}   Symmetry: {symmetry}")?;
    let digits = census.objects().first().map_or(0, |it| it.count.to_string().len());
    let letters = census.objects().iter().map(|it| it.label().len()).max().unwrap_or(0);
    for object in census.objects() {
        let (count, label, apgcode) = (object.count, object.label(), &object.apgcode);
        let sample = object.samples.first().map_or("", String::as_str);
        let row = format!("  {count:>digits$} {label:<letters$}  {apgcode:<20}  {sample}");
        writeln!(out, "{}", printable(&row))?;
    }
    if !census.longest().is_empty() {
        writeln!(out, "Longest-lived soups")?;
    }
    for soup in census.longest() {
        writeln!(out, "  {}  about {} generations", printable(&soup.seed), soup.generations)?;
    }
    if let unsettled @ [_, ..] = census.unsettled() {
        writeln!(out, "Soups that grow or did not settle: {}", unsettled.len())?;
        for seed in unsettled.iter().take(MAX_SHOWN_SEEDS) {
            writeln!(out, "  {}", printable(seed))?;
        }
        if unsettled.len() > MAX_SHOWN_SEEDS {
            writeln!(out, "  and more, which --json lists")?;
        }
    }
    Ok(out.flush()?)
}
