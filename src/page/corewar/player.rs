//! A seat's champion while it is being edited. Lines count from 1.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::library::{NamedChampion, name_of};
use super::moved_lines::line_mover;
use super::setup::{LastGood, Refusal, Seat, ShelfLink};
use crate::corewar::{
    Assembly, Champion, Diagnostic, Dialect, Mark, Program, Severity, SourceLine, assemble,
    convert, find_marks,
};

/// An error or a warning in a source.
#[derive(Clone, Debug, Serialize, tsify::Tsify)]
pub struct SourceProblem {
    pub severity: Severity,
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// In UTF-16 units.
    pub length: usize,
    pub message: String,
    pub hint: String,
}

/// A line with a label, an instruction, or both.
#[derive(Clone, Debug, Serialize, tsify::Tsify)]
pub struct AssembledLine {
    pub line: u32,
    /// The offset of its bytes in the code.
    pub address: usize,
    pub bytes: Vec<u8>,
}

/// What the assembler makes of a source. With errors, the size and the lines are a best effort.
#[derive(Clone, Debug, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SourceAnalysis {
    pub name: String,
    pub dialect: Dialect,
    pub size: usize,
    pub problems: Vec<SourceProblem>,
    pub lines: Vec<AssembledLine>,
    /// The numbers marked for tuning, or what is wrong with a mark.
    pub marks: Vec<Mark>,
    pub mark_problem: Option<String>,
    /// Why it cannot fight, if it cannot.
    pub refusal: Option<String>,
}

impl SourceAnalysis {
    fn new(source: &str, assembly: &Assembly) -> Self {
        let problem = |diagnostic: &Diagnostic| {
            let Diagnostic { severity, span, line, column, message, hint, .. } = diagnostic.clone();
            let text = String::from_utf8_lossy(assembly.text.get(span).unwrap_or_default());
            let length = text.encode_utf16().count();
            SourceProblem { severity, line, column, length, message, hint }
        };
        let line = |line: &SourceLine| AssembledLine {
            line: line.line as u32,
            address: line.address,
            bytes: assembly.code.iter().skip(line.address).take(line.size).copied().collect(),
        };
        let marks = assembly.champion.as_ref().map_or(Ok(Vec::new()), |_| find_marks(assembly));
        Self {
            name: name_of(source).into(),
            dialect: assembly.dialect,
            size: assembly.code.len(),
            problems: assembly.diagnostics.iter().map(problem).collect(),
            lines: assembly.lines.iter().map(line).collect(),
            mark_problem: marks.as_ref().err().map(ToString::to_string),
            marks: marks.unwrap_or_default(),
            refusal: None,
        }
    }
}

/// The last version of a player that could fight, which is the one in the arena.
#[derive(Clone)]
pub(super) struct Fighter {
    pub program: Program,
    pub dialect: Dialect,
    text: LastGood,
}

#[derive(Clone)]
pub(super) struct Player {
    /// Given by the editor. It stays the same through edits and moves to another seat.
    pub id: u32,
    pub source: String,
    file: Option<String>,
    pub analysis: SourceAnalysis,
    pub fighter: Option<Fighter>,
    pub break_lines: BTreeSet<u32>,
    pub shelved: Option<ShelfLink>,
    pub is_sample: bool,
    /// Whether it has been edited since it took the seat.
    pub is_edited: bool,
}

impl Player {
    pub fn new(seat: Seat) -> Self {
        let assembly = assemble(seat.source.as_bytes());
        Self::assembled(seat, assembly)
    }

    /// `assembly` is that of the seat's source.
    pub fn assembled(seat: Seat, assembly: Assembly) -> Self {
        let Seat { source, file, break_lines, last_good, shelved, is_sample } = seat;
        let (mut analysis, dialect) = (SourceAnalysis::new(&source, &assembly), assembly.dialect);
        // A link or an import may hold anything as the file. The source then fights instead.
        let from_file = file.as_deref().and_then(|file| read_file(file, dialect));
        let file = file.filter(|_| from_file.is_some());
        let fighter = match from_file.map_or_else(|| Program::assembled(assembly), Ok) {
            Ok(program) => {
                let lines = analysis.lines.iter().map(|it| (it.line, it.line)).collect();
                let text = LastGood { source: source.clone(), file: file.clone(), lines };
                Some(Fighter { program, dialect, text })
            }
            Err(error) => {
                analysis.refusal = Some(error.to_string());
                last_good.and_then(|last_good| restore(last_good, &source))
            }
        };
        let break_lines = break_lines.into_iter().flatten().collect();
        let (id, is_sample, is_edited) = (0, is_sample == Some(true), false);
        Self { id, source, file, analysis, fighter, break_lines, shelved, is_sample, is_edited }
    }

    pub fn has_errors(&self) -> bool {
        self.analysis.refusal.is_some()
    }

    pub fn seat(&self) -> Seat {
        let older_fighter = self.fighter.as_ref().filter(|_| self.has_errors());
        Seat {
            source: self.source.clone(),
            file: self.file.clone(),
            break_lines: Some(self.break_lines.iter().copied().collect()),
            last_good: older_fighter.map(|it| it.text.clone()),
            shelved: self.shelved.clone(),
            is_sample: self.is_sample.then_some(true),
        }
    }

    pub fn champion(&self) -> NamedChampion {
        let (file, shelved) = (self.file.clone(), self.shelved.clone());
        NamedChampion { file, shelved, ..NamedChampion::new(&self.source) }
    }

    pub fn edit(&mut self, source: String) {
        let before = std::mem::take(&mut self.source);
        let moved = line_mover(&before, &source);
        let break_lines = Some(self.break_lines.iter().filter_map(|&line| moved(line)).collect());
        let seat = Seat { break_lines, shelved: self.shelved.take(), ..Seat::new(&source) };
        let mut edited = Self { id: self.id, is_edited: true, ..Self::new(seat) };
        if edited.has_errors()
            && let Some(mut fighter) = self.fighter.take()
        {
            let lines = fighter.text.lines.iter();
            fighter.text.lines =
                lines.filter_map(|&(line, now)| Some((line, moved(now)?))).collect();
            edited.fighter = Some(fighter);
        }
        *self = edited;
    }

    /// A line with no instruction passes its breakpoint on to the next that has one.
    pub fn toggle_breakpoint(&mut self, line: u32) {
        let next = self.analysis.lines.iter().find(|it| it.line >= line && !it.bytes.is_empty());
        if !self.break_lines.remove(&line)
            && let Some(next) = next
            && !self.break_lines.remove(&next.line)
        {
            self.break_lines.insert(next.line);
        }
    }

    /// The breakpoints, by the fighter's lines. One on a newer line stops nothing yet.
    pub fn fighter_break_lines(&self) -> impl Iterator<Item = u32> {
        let lines = self.fighter.iter().flat_map(|fighter| &fighter.text.lines);
        lines.filter(|(_, now)| self.break_lines.contains(now)).map(|&(line, _)| line)
    }

    /// The same champion as another dialect writes it.
    pub fn converted(&self, dialect: Dialect) -> Result<Self, Refusal> {
        if self.analysis.dialect == dialect {
            return Ok(self.clone());
        }
        let name = &self.analysis.name;
        let source = convert(self.source.as_bytes(), dialect).map_err(|_| {
            format!("{name} has errors, and cannot be converted until it assembles")
        })?;
        // A `.cor` is of no dialect, so one that was kept beside its disassembly goes on fighting.
        let is_cor = self.file_bytes().is_some_and(|bytes| Champion::is_cor(&bytes));
        let file = self.file.clone().filter(|_| is_cor);
        Ok(Self::new(Seat { source, file, last_good: None, ..self.seat() }))
    }

    /// A source that is not valid text is handed back as the bytes that it came in.
    pub fn source_file(&self) -> Vec<u8> {
        let original = self.file_bytes().filter(|bytes| !Champion::is_cor(bytes));
        original.unwrap_or_else(|| self.source.clone().into_bytes())
    }

    /// The champion as it now reads, or why it cannot fight.
    pub fn current(&self) -> Result<&Champion, String> {
        match (&self.analysis.refusal, &self.fighter) {
            (None, Some(fighter)) => Ok(fighter.program.champion()),
            (refusal, _) => Err(refusal.clone().unwrap_or_default()),
        }
    }

    fn file_bytes(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(self.file.as_ref()?).ok()
    }
}

/// The program in a file in base64, if it can fight in the dialect.
fn read_file(file: &str, dialect: Dialect) -> Option<Program> {
    let program = Program::read(&BASE64_STANDARD.decode(file).ok()?).ok()?;
    let champion = program.champion();
    let fits = champion.dialect().is_none_or(|it| it == dialect) && champion.check(dialect).is_ok();
    fits.then_some(program)
}

/// The fighter for a stored source with errors. A draft that was kept as the page closed does not
/// say where the lines have moved to, so that is then worked out.
fn restore(LastGood { source, file, lines }: LastGood, present: &str) -> Option<Fighter> {
    let mut fighter = Player::new(Seat { file, ..Seat::new(&source) }).fighter?;
    let moved = line_mover(&source, present);
    let found = fighter.text.lines.iter().filter_map(|&(line, _)| Some((line, moved(line)?)));
    fighter.text.lines = if lines.is_empty() { found.collect() } else { lines };
    Some(fighter)
}
