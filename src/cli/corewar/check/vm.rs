//! `--check-vm`: a VM must give the right dumps and name the right winner.
//!
//! A dump is asked for just before and just after a few of the cycles that change the arena, and at
//! the end. A wrong one is narrowed to its first cycle by bisection.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::report::{self, Case, Problem};
use super::runner::Runner;
use super::{culprit, printed, vm_suite};
use crate::cli::Failure;
use crate::cli::corewar::arguments::Arguments;
use crate::cli::corewar::load;
use crate::cli::terminal::warn;
use crate::corewar::{
    Battle, Champion, Dialect, MAX_PLAYERS, MEM_SIZE, Program, Settings, assemble,
};

/// The placeholder in a command for the cycle to dump at.
const CYCLE: &str = "{cycle}";
/// How many of the cycles that change the arena are checked.
const CHANGES: usize = 6;

#[derive(Clone)]
struct Player {
    /// Used to name source lines in reports.
    program: Program,
    code: Vec<u8>,
    /// A built-in champion's source, which is written beside its `.cor` for the user to read.
    source: Option<String>,
}

pub(in crate::cli::corewar) fn run(command: &str, arguments: &Arguments) -> Result<(), Failure> {
    let programs = load::read_programs(&arguments.champions)?;
    let champions: Vec<_> = programs.iter().map(|it| it.champion().clone()).collect();
    let dialect = arguments.settings().dialect_of(&champions).map_err(load::mismatch)?;
    let settings = Settings { dialect: Some(dialect), ..arguments.settings() };
    let cases = if programs.is_empty() {
        built_in(dialect)?
    } else {
        given(programs, arguments.entrant_names())
    };
    let vm = Vm::new(Runner::new(command, arguments.time_limit)?, settings)?;
    report::run(cases, arguments.only.as_deref(), |players, folder| vm.judge(players, folder))
}

fn built_in(dialect: Dialect) -> Result<Vec<Case<Vec<Player>>>, Failure> {
    let case = |battle: &vm_suite::Battle| {
        let mut players = Vec::new();
        for mut source in battle.sources(dialect) {
            let program = Program::assembled(assemble(source.as_bytes()))?;
            let mut code = program.champion().code().to_vec();
            for &(offset, byte) in battle.patches.iter().filter(|_| players.is_empty()) {
                code[offset] = byte;
                source += &format!(
                    "# In the .cor, byte {offset} of the code is changed to {byte:02x}.\n"
                );
            }
            players.push(Player { program, code, source: Some(source) });
        }
        Ok(Case { name: battle.name.into(), rule: Some(battle.rule.into()), input: players })
    };
    vm_suite::BATTLES.iter().map(case).collect()
}

/// The cases for the user's champions: each alone, each against the next, and all together if they fit a battle.
fn given(programs: Vec<Program>, names: Vec<String>) -> Vec<Case<Vec<Player>>> {
    let code = |program: &Program| program.champion().code().to_vec();
    let player = |program| Player { code: code(&program), program, source: None };
    let players: Vec<_> = programs.into_iter().map(player).collect();
    let all = Some(players.len()).filter(|count| (3..=MAX_PLAYERS).contains(count));
    let sizes = [1, 2].into_iter().chain(all);
    let groups = sizes.flat_map(|size| players.windows(size).zip(names.windows(size)));
    groups
        .map(|(players, names)| Case { name: names.join(" "), rule: None, input: players.to_vec() })
        .collect()
}

/// The VM under test.
struct Vm {
    runner: Runner,
    settings: Settings,
    /// Its command for a dump, with [`CYCLE`] in it.
    dump_words: Vec<String>,
    /// Whether it also dumps the arena of a battle that is over, as 01-edu's does.
    dumps_after_end: bool,
}

impl Vm {
    /// Finds out which flag makes the VM print a dump.
    fn new(mut runner: Runner, settings: Settings) -> Result<Self, Failure> {
        let choices = match runner.words.iter().position(|word| word.contains(CYCLE)) {
            Some(0) => {
                return Err(Failure::Usage(format!("{CYCLE} comes after the program's name")));
            }
            Some(place) => {
                let words = runner.words.clone();
                // To run a whole battle, drop the placeholder and the flag before it.
                let has_flag =
                    words[place] == CYCLE && place > 1 && words[place - 1].starts_with('-');
                runner.words.drain(place - usize::from(has_flag)..=place);
                vec![words]
            }
            None => {
                let flags = match settings.dialect {
                    Some(Dialect::ZeroOneEdu) => ["-d", "-dump", "--dump"],
                    _ => ["-dump", "-d", "--dump"],
                };
                flags.map(|flag| [&runner.words[..], &[flag.into(), CYCLE.into()]].concat()).into()
            }
        };
        let scratch = tempfile::tempdir()?;
        let file = [scratch.path().join("idle.cor")];
        std::fs::write(&file[0], Champion::new(b"idle", b"idle", &[9, 0, 0]).to_cor())?;
        let dumps = |words: &[String], number| match runner.run(&command(words, number, &file)) {
            Ok(outputs) => Ok(printed::dump(&outputs.concat()).is_some()),
            Err(Problem::Found { .. }) => Ok(false),
            Err(Problem::Fatal(failure)) => Err(failure),
        };
        let mut found = None;
        for words in &choices {
            if found.is_none() && dumps(words, 5)? {
                found = Some((words.clone(), dumps(words, 5000)?));
            }
        }
        let (dump_words, dumps_after_end) = found.unwrap_or_else(|| {
            warn(format!("the VM printed no dump when asked: show it how in the command, as in \"./corewar -dump {CYCLE}\""));
            (choices[0].clone(), false)
        });
        Ok(Self { runner, settings, dump_words, dumps_after_end })
    }

    fn judge(&self, players: &[Player], folder: &Path) -> Result<(), Problem> {
        let (mut champions, mut files) = (Vec::new(), Vec::new());
        for (player, name) in players.iter().zip(printed::NAMES) {
            let champion =
                Champion::new(name.as_bytes(), printed::COMMENT.as_bytes(), &player.code);
            let file = folder.join(format!("{}.cor", name.to_lowercase()));
            std::fs::write(&file, champion.to_cor())?;
            if let Some(source) = &player.source {
                std::fs::write(file.with_extension("s"), source)?;
            }
            champions.push(champion);
            files.push(file);
        }
        let start = Battle::new(&champions, self.settings)?;
        let (changes, end) = changes(&start);
        let trial = Trial { vm: self, players, files, start, end };

        let spread = (0..CHANGES).filter_map(|index| {
            changes.get(index * changes.len().saturating_sub(1) / (CHANGES - 1))
        });
        let last = trial.end.cycle();
        let mut cycles: Vec<_> =
            spread.flat_map(|&cycle| [cycle - 1, cycle]).chain([0, last - 1]).collect();
        if trial.end.halt().is_none() {
            cycles.push(last + if self.dumps_after_end { 2000 } else { 1 });
        }
        cycles.sort_unstable();
        cycles.dedup();
        let mut right = None;
        for cycle in cycles {
            if let Some(problem) = trial.try_dump(cycle)? {
                return Err(trial.narrow(right, cycle, problem)?);
            }
            right = Some(cycle);
        }
        trial.try_winner()
    }
}

/// The cycles in which the arena changes, and the battle at its end.
fn changes(start: &Battle) -> (Vec<u32>, Battle) {
    let (mut battle, mut cycles) = (start.clone(), Vec::new());
    while !battle.is_over() {
        let before = *battle.memory();
        battle.run_until(battle.cycle() + 1, &mut ());
        if before != *battle.memory() && battle.halt().is_none() {
            cycles.push(battle.cycle());
        }
    }
    (cycles, battle)
}

fn command(words: &[String], number: u32, files: &[PathBuf]) -> Vec<OsString> {
    let words = words.iter().map(|word| word.replace(CYCLE, &number.to_string()).into());
    words.chain(files.iter().map(Into::into)).collect()
}

/// A wrong dump: what is wrong with it, the first wrong address, and the command that gave it.
type WrongDump = (String, Option<usize>, Vec<OsString>);

/// One battle on the VM under test.
struct Trial<'a> {
    vm: &'a Vm,
    players: &'a [Player],
    files: Vec<PathBuf>,
    start: Battle,
    end: Battle,
}

impl Trial<'_> {
    /// What is wrong with the dump after this many cycles, if anything.
    fn try_dump(&self, cycle: u32) -> Result<Option<WrongDump>, Problem> {
        let number = cycle + 1 - self.start.dialect().cycles_before_dump(1);
        let command = command(&self.vm.dump_words, number, &self.files);
        let [stdout, stderr] = self.vm.runner.run(&command)?;
        let mut battle = self.start.clone();
        battle.run_until(cycle, &mut ());
        let (ours, last) = (battle.memory(), self.end.cycle());
        let mut address = None;
        let cause = match printed::dump(&stdout).or_else(|| printed::dump(&stderr)) {
            // VMs differ on whether they print a dump for the battle's last cycle.
            None if cycle >= last => return Ok(None),
            None => format!("it printed no dump, though the battle lasts until cycle {last}"),
            Some(theirs) if theirs.len() != MEM_SIZE => {
                format!("its dump has {} bytes, not {MEM_SIZE}", theirs.len())
            }
            Some(_) if cycle > last && !self.vm.dumps_after_end => format!(
                "its battle goes on, though the check of cycle {last} removes the last process"
            ),
            Some(theirs) => {
                address = ours.iter().zip(&theirs).position(|(a, b)| a != b);
                let Some(at) = address else { return Ok(None) };
                format!("address {at:#06x} holds {:02x}, not {:02x}", theirs[at], ours[at])
            }
        };
        Ok(Some((cause, address, command)))
    }

    /// Bisects between a right dump and a wrong one, to find a wrong dump whose previous cycle is right.
    fn narrow(
        &self,
        right: Option<u32>,
        mut wrong: u32,
        mut found: WrongDump,
    ) -> Result<Problem, Problem> {
        let mut right = right.unwrap_or(wrong);
        while wrong - right > 1 {
            let middle = right.midpoint(wrong);
            match self.try_dump(middle)? {
                Some(earlier) => (wrong, found) = (middle, earlier),
                None => right = middle,
            }
        }
        let (cause, address, command) = found;
        let when = if wrong == 0 { "as loaded".into() } else { format!("first in cycle {wrong}") };
        let mut lines = vec![format!("{when}: {cause}")];
        if let Some(address) = address.filter(|_| wrong > 0) {
            let programs: Vec<_> = self.players.iter().map(|it| it.program.clone()).collect();
            lines.extend(culprit::describe(&self.start, &programs, wrong, address));
        }
        Ok(Problem::difference(lines, command))
    }

    fn try_winner(&self) -> Result<(), Problem> {
        if self.end.halt().is_some() {
            return Ok(());
        }
        let command = command(&self.vm.runner.words, 0, &self.files);
        let outputs = self.vm.runner.run(&command)?;
        let said = outputs.iter().find_map(|output| printed::winner(output, self.files.len()));
        let winner = self.end.winner();
        if said.as_ref().and_then(|it| it.0) == winner {
            return Ok(());
        }
        let name =
            |player: u8| format!("player {player} ({})", printed::NAMES[usize::from(player - 1)]);
        let said =
            said.map_or("it named nobody".into(), |(_, line)| format!("it said: {line:.200}"));
        let expected = format!("the winner is {}", winner.map_or("nobody".into(), name));
        let lines = [expected, said].into_iter().chain(self.end.verdict());
        Err(Problem::difference(lines.collect(), command))
    }
}
