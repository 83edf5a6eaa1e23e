//! `corewar --tune`: searches a source's marked numbers, and prints the new source.

use std::io::Write;
use std::path::Path;

use super::arguments::Arguments;
use super::matches::OnInterrupt;
use super::{diagnostics, load, matches};
use crate::cli::guard::{self, Predecessor};
use crate::cli::{Failure, output};
use crate::corewar::{
    Comparison, MAX_SOURCE_SIZE, Mark, TuneError, TuneOptions, TuneReport, Tuner, assemble,
};
use crate::extensions::Content;
use crate::files::OutputFile;

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Some((path, opponents @ [_, ..])) = arguments.champions.split_first() else {
        return Err(Failure::Usage("--tune takes a source and at least 1 opponent".into()));
    };
    let original = load::read(path, MAX_SOURCE_SIZE)?;
    let assembly = assemble(&original);
    diagnostics::report(path, &assembly)?;
    let opponents = load::read_champions(opponents)?;
    let options = TuneOptions { seed: arguments.seed, rounds: arguments.rounds };
    let tuner = Tuner::new(assembly, &opponents, arguments.settings(), options);
    let mut tuner = tuner.map_err(|error| match error {
        TuneError::Battle(error) => load::mismatch(error),
        error => Failure::at(path.display(), error),
    })?;
    let output = arguments.output.as_deref().filter(|&it| it != "-");
    let file = output.map(|output| create_output(output, path, &original)).transpose()?;

    let notice = "the search is stopped, and the best so far is being scored: Ctrl-C again quits";
    let ending = matches::play(&mut tuner, OnInterrupt::Change(Tuner::stop, notice))?;

    let (report, mut source) = (tuner.report(), tuner.source());
    let mut printed = Vec::new();
    if arguments.json {
        output::write_json(&mut printed, &report)?;
    } else if file.is_some() {
        summary(&report).iter().try_for_each(|line| writeln!(printed, "{line}"))?;
    } else {
        // The summary is printed as remarks, so that the whole output still assembles.
        let newline = if source.ends_with(b"\r\n") { "\r\n" } else { "\n" };
        printed.append(&mut source);
        let gap = if printed.ends_with(b"\n") { 1 } else { 2 };
        printed.extend(newline.repeat(gap).bytes());
        summary(&report).iter().try_for_each(|line| write!(printed, "# {line}{newline}"))?;
    }
    if let Some(mut file) = file {
        file.write_all(&source)?;
        file.commit()?;
    }
    output::print(|out| out.write_all(&printed))?;
    ending
}

/// The new source may replace the `original` one, which was read from `path`.
fn create_output(output: &Path, path: &Path, original: &[u8]) -> Result<OutputFile, Failure> {
    let text = encoding_rs::UTF_8.decode(original).0;
    let is_cut = text.trim_end_matches(['\0', '\r', '\n']).contains('\0');
    let loss = &|| is_cut.then(|| "what follows its zero byte is not written".to_owned());
    guard::check(output, Some(Predecessor { path, loss }))?;
    let content = Content { name: "a source", extensions: &["s"], is_text: true };
    content.check_name(output).map_err(Failure::usage)?;
    Ok(OutputFile::create(output)?)
}

fn summary(report: &TuneReport) -> Vec<String> {
    let mut lines =
        vec![format!("Tried {} sets of values, with seed {}.", report.tried, report.seed)];
    for (Mark { line, value: old, .. }, new) in report.marks.iter().zip(&report.values) {
        lines.extend((old != new).then(|| format!("Line {line}: {old} is now {new}.")));
    }
    if lines.len() == 1 {
        lines.push("None won more battles, so the source is as it was.".into());
    }
    let score = |which: &str, Comparison { opponents, battles, before, after, .. }: &Comparison| {
        let plural = if opponents.len() == 1 { "" } else { "s" };
        format!(
            "Against the {} opponent{plural} {which}: won {before} of {battles} before, and {after} now.",
            opponents.len()
        )
    };
    lines.push(score("that it was tuned against", &report.tuned_against));
    lines.push(match &report.held_out {
        Some(held_out) => score("that it never saw", held_out),
        None => {
            "No opponent was held out, which takes two that differ: the gain may not carry over."
                .into()
        }
    });
    lines
}
