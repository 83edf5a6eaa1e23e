//! The command line of `corewar`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::parser::ValueSource;
use clap::{ArgGroup, ArgMatches, CommandFactory, FromArgMatches, Parser, ValueEnum, value_parser};

use crate::cli::Failure;
use crate::cli::threads::Threads;
use crate::corewar::{Dialect, Levels, MAX_PLAYERS, Settings, TuneOptions, Variant};

const TEXT_FLAGS: [&str; 6] = ["trace", "aff", "dump_wide", "dump", "step", "verbosity"];

const REPORTS: [&str; 4] = ["tournament", "gauntlet", "tune", "explain"];
const CHECKS: [&str; 2] = ["check_asm", "check_vm"];

/// Runs Corewar battles, with the same output as École 42's or 01-edu's VM.
#[derive(Parser)]
#[command(name = "corewar", version, arg_required_else_help = true, args_override_self = true)]
#[command(group(ArgGroup::new("mode").args(["visual", "listen", "connect", "compare"]).args(REPORTS).args(CHECKS)))]
#[command(group(ArgGroup::new("report").args(REPORTS).args(CHECKS).conflicts_with_all(TEXT_FLAGS)))]
#[command(after_help = "Examples:
  corewar imp.cor dwarf.s                       play, and name the winner
  corewar -v 31 -d 5000 imp.cor                 log everything, then dump the arena
  corewar --visual imp.s dwarf.s                watch in the terminal
  corewar --listen 4242                         wait for battles to watch, and in another terminal:
  corewar --connect localhost:4242 imp.s dwarf.s
  corewar --tournament champions/*.s            rank champions
  corewar --explain imp.s dwarf.s               say why each player won or lost
  corewar --gauntlet imp.s champions/*.s        list the battles that imp.s loses
  corewar --tune imp.s champions/*.s            search the numbers marked `# tune 1..511`
  corewar --check-asm ./my_asm                  try your own assembler on a built-in suite
  corewar --check-vm ./my_vm                    the same for your own VM
  ./my_vm -v 31 imp.cor | corewar --compare - imp.cor    find where your own VM goes wrong")]
pub(super) struct Arguments {
    /// A .cor or a .s file; a battle takes 1 to 4
    #[arg(value_name = "CHAMPION", required_unless_present_any = ["listen", "check_asm", "check_vm"])]
    pub champions: Vec<PathBuf>,
    /// Make the next champion player K; the others take the free numbers in order
    #[arg(short = 'n', value_name = "K", allow_negative_numbers = true)]
    numbers: Vec<usize>,
    /// Print what aff outputs
    #[arg(short = 'a')]
    aff: bool,
    /// Dump the arena after N cycles, 64 bytes to a row, and stop
    #[arg(short = 'd', value_name = "N", allow_negative_numbers = true, overrides_with = "dump")]
    dump_wide: Option<u64>,
    /// The same with 32 bytes to a row; also spelt -dump
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    dump: Option<u64>,
    /// Dump the arena every N cycles, and wait for Enter after each
    #[arg(short = 's', value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub step: Option<u32>,
    /// Log the sum of: 1 lives, 2 cycles, 4 operations, 8 deaths, 16 pc movements
    #[arg(short = 'v', value_name = "MASK", allow_negative_numbers = true)]
    verbosity: Option<u32>,
    /// 01-edu's -v, which takes no mask and leaves out the final dump
    #[arg(long, hide = true)]
    pub trace: bool,
    /// Exit with 42 + the winner's number, as the school's VM does
    #[arg(long, conflicts_with_all = ["listen", "report", "compare"])]
    pub winner_status: bool,
    /// The school whose game to play [default: that of the sources, or else 42]
    #[arg(long)]
    pub dialect: Option<Dialect>,
    /// École 42's VM to imitate: the subject's, or the 2018 championship's with its own lld and lldi
    #[arg(long, value_enum, default_value_t)]
    variant: Variant,
    /// Stop a battle that would have more processes
    #[arg(long, value_name = "N", default_value_t = Settings::default().process_limit)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000_000))]
    max_processes: u32,
    #[command(flatten)]
    pub threads: Threads,

    /// Show the arena in the terminal
    #[arg(long, help_heading = "Modes", conflicts_with_all = TEXT_FLAGS)]
    pub visual: bool,
    /// Show the battles that clients send, one after another (on loopback unless told otherwise)
    #[arg(long, help_heading = "Modes", value_name = "[ADDRESS:]PORT")]
    #[arg(conflicts_with_all = TEXT_FLAGS)]
    #[arg(conflicts_with_all = ["champions", "numbers", "dialect", "variant", "max_processes"])]
    pub listen: Option<String>,
    /// Also send the battle to a `corewar --listen`
    #[arg(long, help_heading = "Modes", value_name = "HOST:PORT")]
    pub connect: Option<String>,
    /// Play every pair in both seat orders, and print a ranking and a results matrix
    #[arg(long, help_heading = "Modes", conflicts_with = "numbers")]
    pub tournament: bool,
    /// Play the first champion against each of the others in both seats, and list its losses
    #[arg(long, help_heading = "Modes", conflicts_with = "numbers")]
    pub gauntlet: bool,
    /// Search the first champion's marked numbers against the others, and print its new source
    #[arg(long, help_heading = "Modes", conflicts_with = "numbers")]
    pub tune: bool,
    /// Print each player's post-mortem, and a profile of each source
    #[arg(long, help_heading = "Modes")]
    pub explain: bool,
    /// Try an assembler on these sources, or else on a built-in suite
    #[arg(long, help_heading = "Modes", value_name = "COMMAND", conflicts_with = "numbers")]
    pub check_asm: Option<String>,
    /// Try a VM on these champions, or else on a built-in suite; {cycle} stands for a dump's number
    #[arg(long, help_heading = "Modes", value_name = "COMMAND", conflicts_with = "numbers")]
    pub check_vm: Option<String>,
    /// Find where another VM's -v or dump output first goes wrong (- reads standard input)
    #[arg(long, help_heading = "Modes", value_name = "LOG")]
    pub compare: Option<PathBuf>,

    /// Print a tournament, a gauntlet, a tuning or a post-mortem as JSON
    #[arg(long, help_heading = "Options of the modes")]
    pub json: bool,
    /// With --gauntlet, list the results that have changed since this --json output
    #[arg(long, help_heading = "Options of the modes", value_name = "FILE.json")]
    pub since: Option<PathBuf>,
    /// With --tune, the seed of the search
    #[arg(long, help_heading = "Options of the modes", value_name = "N")]
    #[arg(default_value_t = TuneOptions::default().seed)]
    pub seed: u32,
    /// With --tune, the rounds of 16 candidates
    #[arg(long, help_heading = "Options of the modes", value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000))]
    #[arg(default_value_t = TuneOptions::default().rounds)]
    pub rounds: u32,
    /// With --tune, where to write the new source
    #[arg(short, long, help_heading = "Options of the modes", value_name = "FILE.s")]
    pub output: Option<PathBuf>,
    /// With a check, the time that one run may take
    #[arg(long, help_heading = "Options of the modes", value_name = "SECONDS")]
    #[arg(value_parser = seconds, default_value = "5")]
    pub time_limit: Duration,
    /// With a check, the one case to try
    #[arg(long, help_heading = "Options of the modes", value_name = "CASE")]
    pub only: Option<String>,

    /// For each champion, the number that `-n` gave it.
    #[arg(skip)]
    seats: Vec<Option<usize>>,
}

impl Arguments {
    pub fn from_command_line() -> Result<Self, Failure> {
        let matches = Self::command().get_matches_from(respell(std::env::args_os().collect()));
        let mut arguments = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let is_given = |id: &&str| matches.value_source(id) == Some(ValueSource::CommandLine);
        for (option, modes) in [
            ("json", &REPORTS[..]),
            ("time_limit", &CHECKS),
            ("only", &CHECKS),
            ("since", &["gauntlet"]),
            ("seed", &["tune"]),
            ("rounds", &["tune"]),
            ("output", &["tune"]),
        ] {
            if is_given(&option) && !modes.iter().any(is_given) {
                let [option, modes] =
                    [option, &modes.join(" or --")].map(|it| it.replace('_', "-"));
                return Err(Failure::Usage(format!("--{option} goes with --{modes}")));
            }
        }
        if is_given(&"variant") && arguments.dialect == Some(Dialect::ZeroOneEdu) {
            return Err(Failure::Usage("--variant is for École 42's dialect".into()));
        }
        arguments.seats = arguments.find_seats(&matches)?;
        Ok(arguments)
    }

    pub fn settings(&self) -> Settings {
        Settings { dialect: self.dialect, variant: self.variant, process_limit: self.max_processes }
    }

    /// The flags that give another run the same settings.
    pub fn settings_flags(&self) -> Vec<String> {
        let usual = Settings::default();
        let dialect = self.dialect.and_then(|it| it.to_possible_value());
        let flags = [
            dialect.map(|it| format!("--dialect={}", it.get_name())),
            (self.variant != usual.variant).then(|| "--variant=2018".into()),
            (self.max_processes != usual.process_limit)
                .then(|| format!("--max-processes={}", self.max_processes)),
        ];
        flags.into_iter().flatten().collect()
    }

    pub fn levels(&self) -> Levels {
        let aff = if self.aff { Levels::AFF } else { Levels::NONE };
        Levels::from_mask(if self.trace { 31 } else { self.verbosity.unwrap_or(0) }) | aff
    }

    /// The cycles played before the final dump, and the length of its rows.
    pub fn dump(&self, dialect: Dialect) -> Option<(u32, usize)> {
        let wide = self.dump_wide.map(|cycle| (cycle, 64));
        let (cycle, row_length) = wide.or(self.dump.map(|cycle| (cycle, 32)))?;
        Some((dialect.cycles_before_dump(u32::try_from(cycle).unwrap_or(u32::MAX)), row_length))
    }

    pub fn entrant_names(&self) -> Vec<String> {
        self.champions.iter().map(|path| path.to_string_lossy().into_owned()).collect()
    }

    /// The champions of a battle, by player number.
    pub fn players(&self) -> Result<Vec<PathBuf>, Failure> {
        if let Some(extra) = self.champions.get(MAX_PLAYERS) {
            let cause = format!("Too many champions (a battle takes at most {MAX_PLAYERS})");
            return Err(Failure::at(extra.display(), cause));
        }
        let mut free = (1..).filter(|number| !self.seats.contains(&Some(*number)));
        let numbers = self.seats.iter().map(|seat| seat.or_else(|| free.next()));
        let mut players: Vec<_> = numbers.zip(&self.champions).collect();
        players.sort();
        Ok(players.into_iter().map(|(_, path)| path.clone()).collect())
    }

    fn find_seats(&self, matches: &ArgMatches) -> Result<Vec<Option<usize>>, Failure> {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let count = self.champions.len();
        let mut seats = vec![None; count];
        for (&number, place) in self.numbers.iter().zip(places("numbers")) {
            let next = places("champions").position(|champion| champion > place);
            let problem: String = match next {
                None => "no champion follows it".into(),
                _ if !(1..=count).contains(&number) => format!("the players are 1 to {count}"),
                _ if seats.contains(&Some(number)) => "that number is already taken".into(),
                Some(index) => match seats[index].replace(number) {
                    Some(_) => "the next champion already has a number".into(),
                    None => continue,
                },
            };
            let file =
                next.map_or(String::new(), |it| format!(" {}", self.champions[it].display()));
            return Err(Failure::Usage(format!("-n {number}{file}: {problem}")));
        }
        Ok(seats)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number from 0.001 to 86400")
}

/// Rewrites the schools' flags that clap cannot parse: `-dump`, and 01-edu's `-v` with no mask.
fn respell(mut words: Vec<OsString>) -> Vec<OsString> {
    let is_01edu = words.iter().any(|word| word == "01edu" || word == "--dialect=01edu");
    for index in 0..words.len() {
        let has_mask =
            words.get(index + 1).and_then(|it| it.to_str()?.parse::<i64>().ok()).is_some();
        match words[index].to_str() {
            Some("-dump") => words[index] = "--dump".into(),
            Some("-v") if is_01edu && !has_mask => words[index] = "--trace".into(),
            _ => {}
        }
    }
    words
}
