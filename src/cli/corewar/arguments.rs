//! The command line of `corewar`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, ArgMatches, CommandFactory, FromArgMatches, Parser, ValueEnum, value_parser};

use crate::cli::Failure;
use crate::corewar::{Levels, MAX_PLAYERS, Settings, Variant};

const TEXT_FLAGS: [&str; 5] = ["aff", "dump_wide", "dump", "step", "verbosity"];

/// Runs Corewar battles, with the same output as École 42's corewar.
#[derive(Parser)]
#[command(name = "corewar", version, arg_required_else_help = true, args_override_self = true)]
#[command(group(ArgGroup::new("mode").args(["visual", "listen", "connect", "tournament", "compare"])))]
#[command(after_help = "Examples:
  corewar imp.cor dwarf.s                       play, and name the winner
  corewar -v 31 -d 5000 imp.cor                 log everything, then dump the arena
  corewar --visual imp.s dwarf.s                watch in the terminal
  corewar --listen 4242                         wait for battles to watch, and in another terminal:
  corewar --connect localhost:4242 imp.s dwarf.s
  corewar --tournament champions/*.s            rank champions
  ./my_vm -v 31 imp.cor | corewar --compare - imp.cor    find where your own VM goes wrong")]
pub(super) struct Arguments {
    /// A .cor or a .s file; a battle takes 1 to 4
    #[arg(value_name = "CHAMPION", required_unless_present = "listen")]
    champions: Vec<PathBuf>,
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
    /// Exit with 42 + the winner's number, as the school's VM does
    #[arg(long, conflicts_with_all = ["listen", "tournament", "compare"])]
    pub winner_status: bool,
    /// The VM to imitate: the subject's, or the 2018 championship's with its own lld and lldi
    #[arg(long, value_enum, default_value_t)]
    variant: VariantName,
    /// Stop a battle that would have more processes
    #[arg(long, value_name = "N", default_value_t = Settings::default().process_limit)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000_000))]
    max_processes: u32,

    /// Show the arena in the terminal
    #[arg(long, help_heading = "Modes", conflicts_with_all = TEXT_FLAGS)]
    pub visual: bool,
    /// Show the battles that clients send, one after another (on loopback unless told otherwise)
    #[arg(long, help_heading = "Modes", value_name = "[ADDRESS:]PORT")]
    #[arg(conflicts_with_all = TEXT_FLAGS)]
    #[arg(conflicts_with_all = ["champions", "numbers", "variant", "max_processes"])]
    pub listen: Option<String>,
    /// Also send the battle to a `corewar --listen`
    #[arg(long, help_heading = "Modes", value_name = "HOST:PORT")]
    pub connect: Option<String>,
    /// Play every pair in both seat orders, and print a ranking and a results matrix
    #[arg(long, help_heading = "Modes", conflicts_with_all = TEXT_FLAGS, conflicts_with = "numbers")]
    pub tournament: bool,
    /// Print the tournament as JSON
    #[arg(long, help_heading = "Modes")]
    pub json: bool,
    /// Find where another VM's -v or dump output first goes wrong (- reads standard input)
    #[arg(long, help_heading = "Modes", value_name = "LOG")]
    pub compare: Option<PathBuf>,

    /// For each champion, the number that `-n` gave it.
    #[arg(skip)]
    seats: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum VariantName {
    #[default]
    Reference,
    #[value(name = "2018")]
    Championship2018,
}

impl Arguments {
    pub fn from_command_line() -> Result<Self, Failure> {
        let words = std::env::args_os();
        let words = words.map(|word| if word == "-dump" { OsString::from("--dump") } else { word });
        let matches = Self::command().get_matches_from(words);
        let mut arguments = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        if arguments.json && !arguments.tournament {
            return Err(Failure::Usage("--json goes with --tournament".into()));
        }
        arguments.seats = arguments.find_seats(&matches)?;
        Ok(arguments)
    }

    pub fn settings(&self) -> Settings {
        let variant = match self.variant {
            VariantName::Reference => Variant::Reference,
            VariantName::Championship2018 => Variant::Championship2018,
        };
        Settings { variant, process_limit: self.max_processes }
    }

    pub fn levels(&self) -> Levels {
        let aff = if self.aff { Levels::AFF } else { Levels::NONE };
        Levels::from_mask(self.verbosity.unwrap_or(0)) | aff
    }

    /// The cycle of the final dump, and the length of its rows.
    pub fn dump(&self) -> Option<(u32, usize)> {
        let wide = self.dump_wide.map(|cycle| (cycle, 64));
        let (cycle, row_length) = wide.or(self.dump.map(|cycle| (cycle, 32)))?;
        Some((u32::try_from(cycle).unwrap_or(u32::MAX), row_length))
    }

    pub fn entrants(&self) -> &[PathBuf] {
        &self.champions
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
            let file = next.map(|index| format!(" {}", self.champions[index].display()));
            return Err(Failure::Usage(format!(
                "-n {number}{}: {problem}",
                file.unwrap_or_default()
            )));
        }
        Ok(seats)
    }
}
