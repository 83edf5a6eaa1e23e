//! `--check-asm`: an assembler must write the right `.cor` for a valid source, and none otherwise.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::asm_suite;
use super::report::{self, Case, Problem};
use super::runner::Runner;
use crate::cli::Failure;
use crate::cli::corewar::arguments::Arguments;
use crate::cli::corewar::load;
use crate::corewar::{Assembly, Champion, Dialect, MAX_SOURCE_SIZE, assemble_with};

pub(in crate::cli::corewar) fn run(command: &str, arguments: &Arguments) -> Result<(), Failure> {
    let runner = Runner::new(command, arguments.time_limit)?;
    let read = |path: &PathBuf| {
        let input = load::read(path, MAX_SOURCE_SIZE)?;
        Ok(Case { name: path.to_string_lossy().into(), rule: None, input })
    };
    let mut dialect = arguments.dialect;
    let cases = match &arguments.champions[..] {
        [] => asm_suite::cases(*dialect.get_or_insert_default()),
        paths => paths.iter().map(read).collect::<Result<_, Failure>>()?,
    };
    report::run(cases, arguments.only.as_deref(), |source, folder| {
        judge(&runner, source, dialect, folder)
    })
}

/// The assembler under test is run on a copy of the source, so that it overwrites none of the user's `.cor` files.
fn judge(
    runner: &Runner,
    source: &[u8],
    dialect: Option<Dialect>,
    folder: &Path,
) -> Result<(), Problem> {
    let path = folder.join("champion.s");
    std::fs::write(&path, source)?;
    let command: Vec<OsString> =
        runner.words.iter().map(Into::into).chain([path.clone().into()]).collect();
    let [stdout, stderr] = runner.run(&command)?;
    let theirs = match load::read(&path.with_extension("cor"), 2 * MAX_SOURCE_SIZE) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(Problem::difference(vec![error.to_string()], command)),
        Ok(file) => Some(file),
    };
    let assembly = assemble_with(source, dialect, true);
    let lines = match (assembly.clone().into_champion(), theirs) {
        (Err(_), None) => return Ok(()),
        (Ok(champion), Some(theirs)) if champion.to_cor() == theirs => return Ok(()),
        (Ok(champion), Some(theirs)) => trace(&assembly, &champion.to_cor(), &theirs),
        (Err(error), Some(_)) => {
            vec!["it wrote a .cor for a source that is not valid".into(), error.to_string()]
        }
        (Ok(_), None) => {
            let said = stderr.lines().chain(stdout.lines()).find(|line| !line.trim().is_empty());
            let mut lines = vec!["it wrote no champion.cor beside this valid source".into()];
            lines.extend(said.map(|line| format!("it said: {line:.200}")));
            lines
        }
    };
    Err(Problem::difference(lines, command))
}

/// Describes the first wrong byte of the header and of the code, each with the field or line that produced it.
fn trace(assembly: &Assembly, ours: &[u8], theirs: &[u8]) -> Vec<String> {
    let code_at = ours.len() - assembly.code.len();
    let byte = |file: &[u8], offset: usize| {
        file.get(offset).map_or("the end of the file".into(), |it| format!("{it:02x}"))
    };
    let is_wrong = |&offset: &usize| ours.get(offset) != theirs.get(offset);
    let in_code = (code_at..=ours.len()).find(is_wrong).filter(|_| theirs.len() >= code_at);
    let wrong = (0..code_at).find(is_wrong).into_iter().chain(in_code).map(|offset| {
        let origin = match offset.checked_sub(code_at) {
            Some(address) => in_source(assembly, address),
            None => format!("the header's {}", Champion::header_field(offset, assembly.dialect)),
        };
        format!("byte {offset} is {}, not {}: {origin}", byte(theirs, offset), byte(ours, offset))
    });
    wrong.collect()
}

fn in_source(assembly: &Assembly, address: usize) -> String {
    let Some(line) = assembly.lines.iter().find(|line| address < line.address + line.size) else {
        return "there is more after the code".into();
    };
    let part = match line.operands.iter().position(|it| it.bytes.contains(&address)) {
        Some(index) => ["first argument", "second argument", "third argument"][index],
        None if address == line.address => "opcode",
        None => "pcode",
    };
    let text = assembly.text.split(|&byte| byte == b'\n').nth(line.line - 1).unwrap_or_default();
    format!("the {part} of line {}, `{:.100}`", line.line, String::from_utf8_lossy(text).trim())
}
