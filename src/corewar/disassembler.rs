//! From a champion back to a source that assembles to the same bytes.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use super::champion::Champion;
use super::instruction::{Argument, Fault, Instruction};
use super::operation::{ArgumentKind, Opcode};
use super::rules::{CHAMP_MAX_SIZE, COMMENT_LENGTH, Dialect, PROG_NAME_LENGTH, REG_NUMBER, near};

/// A champion as source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disassembly {
    /// The source. Its name and comment are the champion's bytes, which may not be UTF-8.
    pub source: Vec<u8>,
    /// A sentence for each part of the file that no source can express. If empty, `source` gives the same file.
    pub problems: Vec<String>,
}

/// An instruction, or a run of undecodable bytes with the reason why the first of them is not an instruction.
struct Piece {
    span: Range<usize>,
    content: Result<Instruction, &'static str>,
}

/// Writes a source for a champion, with a label wherever a jump, a fork or an `sti` points.
/// It is in the champion's [dialect](Champion::with_dialect), or else in École 42's.
pub fn disassemble(champion: &Champion) -> Disassembly {
    let mut result = Disassembly { source: Vec::new(), problems: Vec::new() };
    let dialect = champion.dialect().unwrap_or_default();
    result.directive("name", champion.name(), PROG_NAME_LENGTH, dialect);
    result.directive(dialect.comment_directive(), champion.comment(), COMMENT_LENGTH, dialect);
    if dialect == Dialect::ZeroOneEdu && champion.code().len() > CHAMP_MAX_SIZE {
        result
            .problems
            .push(format!("01-edu's assembler refuses over {CHAMP_MAX_SIZE} bytes of code"));
    }
    if let Some(offset) = champion.stray_header_byte() {
        result.problems.push(format!("the header's padding is not all zeros, from byte {offset}"));
    }

    let code = champion.code();
    let pieces = cut(code, dialect);
    let starts: BTreeSet<_> = pieces.iter().map(|it| it.span.start).chain([code.len()]).collect();
    let target_of = |piece: &Piece| target(piece).filter(|(_, address)| starts.contains(address));
    let labels: BTreeSet<_> = pieces.iter().filter_map(target_of).map(|target| target.1).collect();

    // Writing to a `String` cannot fail.
    let mut body = String::from("\n");
    for piece in &pieces {
        let start = piece.span.start;
        if labels.contains(&start) {
            _ = writeln!(body, "at_{start}:");
        }
        match piece.content {
            Ok(instruction) => {
                let arguments = spell(&instruction, target_of(piece));
                _ = writeln!(body, "    {:<6}{arguments}", instruction.operation().name);
            }
            Err(cause) => {
                let place = match piece.span.len() {
                    1 => format!("byte {start}"),
                    length => format!("bytes {start} to {}", start + length - 1),
                };
                _ = writeln!(body, "    # No source gives {place}: {cause}.");
                for row in code[piece.span.clone()].chunks(16) {
                    let row: Vec<_> = row.iter().map(|byte| format!("{byte:02x}")).collect();
                    _ = writeln!(body, "    #   {}", row.join(" "));
                }
                result.problems.push(format!("no source gives {place} of the code: {cause}"));
            }
        }
    }
    // A source needs at least one line of code, and a lone label counts as one.
    if labels.contains(&code.len()) || pieces.iter().all(|piece| piece.content.is_err()) {
        _ = writeln!(body, "at_{}:", code.len());
    }
    result.source.extend(body.bytes());
    result
}

impl Disassembly {
    fn directive(&mut self, what: &str, text: &[u8], limit: usize, dialect: Dialect) {
        if text.len() > limit {
            self.problems.push(format!("the {what} is cut to {limit} bytes, the most in a source"));
        }
        let is_allowed = |byte: &u8| dialect.allows_in_string(*byte);
        if !text.iter().all(is_allowed) {
            let cause = match dialect {
                Dialect::Ecole42 => "a double quote",
                Dialect::ZeroOneEdu => "a double quote, a line break or a byte outside ASCII",
            };
            self.problems
                .push(format!("the {what} has {cause}, which no string can: it is left out"));
        }
        let mut text: Vec<_> = text.iter().copied().take(limit).filter(is_allowed).collect();
        if text.is_empty() && dialect == Dialect::ZeroOneEdu {
            self.problems.push(format!("the {what} is empty, which no string can be: it is `-`"));
            text.push(b'-');
        }
        self.source.extend(format!(".{what:<7} \"").bytes());
        self.source.extend(text);
        self.source.extend(b"\"\n");
    }
}

fn cut(code: &[u8], dialect: Dialect) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut start = 0;
    while start < code.len() {
        let (length, content) = read(&code[start..], dialect);
        match pieces.last_mut() {
            Some(last) if last.content.is_err() && content.is_err() => last.span.end += length,
            _ => pieces.push(Piece { span: start..start + length, content }),
        }
        start += length;
    }
    pieces
}

/// Decodes the start of `code`. Returns how many bytes a process would move on by, and the instruction or its fault.
fn read(code: &[u8], dialect: Dialect) -> (usize, Result<Instruction, &'static str>) {
    let Some(opcode) = Opcode::from_byte(code[0]) else { return (1, Err("not an opcode")) };
    let window = std::array::from_fn(|offset| code.get(offset).copied().unwrap_or(0));
    let instruction = Instruction::decode(opcode, &window, dialect);
    let (length, operation) = (usize::from(instruction.length), opcode.operation());
    let (registers, bad_register) = match dialect {
        Dialect::Ecole42 => (0..=99, "a register is above r99"),
        Dialect::ZeroOneEdu => (1..=REG_NUMBER as i32, "a register is outside r1 to r16"),
    };
    let is_unspellable =
        |it: Argument| it.kind == ArgumentKind::Register && !registers.contains(&it.value);
    let content = if length > code.len() {
        Err("the code ends inside an instruction")
    } else if instruction.fault == Some(Fault::Pcode) {
        Err("a pcode gives arguments that its operation does not take")
    } else if operation.has_pcode && window[1] << (2 * operation.parameters.len()) != 0 {
        Err("a pcode has bits set beyond its arguments")
    } else if instruction.arguments().any(is_unspellable) {
        Err(bad_register)
    } else {
        Ok(instruction)
    };
    (length.min(code.len()), content)
}

/// The index of the argument that points into the code, if any, and the offset that it points to.
fn target(piece: &Piece) -> Option<(usize, usize)> {
    let instruction = piece.content.ok()?;
    let index = match instruction.opcode {
        Opcode::Zjmp | Opcode::Fork | Opcode::Lfork => 0,
        Opcode::Sti => 1,
        _ => return None,
    };
    let Argument { kind, value } = instruction.arguments().nth(index)?;
    let is_reached = instruction.opcode == Opcode::Lfork || near(value) == value;
    let address = piece.span.start.checked_add_signed(value as isize)?;
    (kind == ArgumentKind::Direct && is_reached).then_some((index, address))
}

fn spell(instruction: &Instruction, target: Option<(usize, usize)>) -> String {
    let arguments = instruction.arguments().enumerate().map(|(index, argument)| match target {
        Some((labelled, address)) if labelled == index => format!("%:at_{address}"),
        _ => argument.to_string(),
    });
    arguments.collect::<Vec<_>>().join(", ")
}
