//! From statements to byte code: checks arguments, resolves labels, and warns of likely mistakes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::diagnostic::{Report, quote};
use super::hints;
use super::lexer::{Kind, Token};
use super::parser::{Call, Program};
use crate::corewar::operation::{ArgumentKind, Operation};
use crate::corewar::rules::{CHAMP_MAX_SIZE, Dialect, REG_NUMBER};

/// A line with a label, an instruction, or both.
#[derive(Clone, Debug)]
pub struct SourceLine {
    /// From 1.
    pub line: usize,
    /// The offset of its bytes in the code.
    pub address: usize,
    /// How many bytes it has: 0 for a lone label.
    pub size: usize,
    /// The span of its label, colon included.
    pub label: Option<Range<usize>>,
    pub(crate) operands: Vec<Operand>,
}

/// An argument as written and as encoded.
#[derive(Clone, Debug)]
pub(crate) struct Operand {
    pub span: Range<usize>,
    /// Its place in the code.
    pub bytes: Range<usize>,
    pub value: i32,
}

pub(super) fn encode(
    text: &[u8],
    program: &Program<'_>,
    dialect: Dialect,
    report: &mut Report,
) -> (Vec<u8>, Vec<SourceLine>) {
    let mut encoder = Encoder {
        text,
        dialect,
        report,
        labels: BTreeMap::new(),
        ignored: BTreeSet::new(),
        code: Vec::new(),
    };
    encoder.place_labels(program);
    let mut lines = Vec::new();
    let (mut line, mut counted) = (1, 0);
    for statement in &program.statements {
        let label = statement.label.map(|label| label.span.clone());
        let call = statement.instruction.as_ref();
        let Some(start) = label.clone().or(call.map(Call::span)).map(|span| span.start) else {
            continue;
        };
        line += text[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        let address = encoder.code.len();
        let operands = call.map(|call| encoder.instruction(call)).unwrap_or_default();
        let size = encoder.code.len() - address;
        lines.push(SourceLine { line, address, size, label, operands });
    }
    (encoder.code, lines)
}

struct Encoder<'a> {
    text: &'a [u8],
    dialect: Dialect,
    report: &'a mut Report,
    labels: BTreeMap<&'a [u8], usize>,
    /// Labels defined after the point where the reference assembler silently stops reading.
    ignored: BTreeSet<&'a [u8]>,
    code: Vec<u8>,
}

impl<'a> Encoder<'a> {
    /// Reports a mistake: for École 42, whose assembler accepts it, as a warning with its `outcome`; for 01-edu, as an
    /// error.
    fn mistake(&mut self, span: Range<usize>, message: String, outcome: &str, hint: &str) {
        match self.dialect {
            Dialect::Ecole42 => self.report.warn(span, message, format!("{outcome}{hint}")),
            Dialect::ZeroOneEdu => self.report.error(span, message, hint),
        }
    }

    fn place_labels(&mut self, program: &Program<'_>) {
        let text = self.text;
        let name = |label: &Token| &text[label.span.start..label.span.end - 1];
        let mut address = 0;
        let mut first_excess = None;
        for statement in &program.statements {
            if let Some(label) = statement.label {
                if self.labels.contains_key(name(label)) {
                    let message = format!("the label {} is already defined", quote(name(label)));
                    let outcome = "every use goes to the first definition: ";
                    self.mistake(label.span.clone(), message, outcome, "rename this one");
                }
                self.labels.entry(name(label)).or_insert(address);
            }
            if let Some(call) = &statement.instruction {
                address += size(call);
                if address > CHAMP_MAX_SIZE {
                    first_excess.get_or_insert(call.span());
                }
            }
        }
        if let Some(span) = first_excess {
            let message = format!("the code has {address} bytes, too many for the VM to load");
            let hint =
                format!("the limit is {CHAMP_MAX_SIZE} bytes, and this instruction passes it");
            self.mistake(span, message, "", &hint);
        }
        let ignored = program.ignored.iter().filter(|token| token.kind == Kind::Label);
        self.ignored = ignored.map(name).collect();
    }

    fn instruction(&mut self, call: &Call<'_>) -> Vec<Operand> {
        let operation = call.operation;
        let (wanted, given) = (operation.parameters.len(), call.arguments().len());
        if wanted != given {
            let plural = if wanted == 1 { "" } else { "s" };
            let message =
                format!("`{}` takes {wanted} argument{plural}, not {given}", operation.name);
            let span = call.arguments().nth(wanted).map_or(call.span(), |extra| extra.span.clone());
            self.report.error(span, message, format!("write `{}`", operation.usage()));
        }
        let address = self.code.len();
        self.code.push(operation.opcode as u8);
        if operation.has_pcode {
            let pairs = call.arguments().take(wanted).zip([6, 4, 2]);
            self.code.push(pairs.map(|(token, shift)| (kind(token) as u8) << shift).sum());
        }
        let mut operands = Vec::new();
        for (index, token) in call.arguments().take(wanted).enumerate() {
            if wanted == given {
                self.check_kind(operation, index, token);
            }
            let size = usize::from(operation.size_of(kind(token)));
            let value = match token.kind {
                Kind::LabelReference(_) => self.offset(token, address),
                _ => self.number(token, size),
            };
            let bytes = self.code.len()..self.code.len() + size;
            self.code.extend(&value.to_be_bytes()[4 - size..]);
            operands.push(Operand { span: token.span.clone(), bytes, value });
        }
        operands
    }

    fn check_kind(&mut self, operation: &Operation, index: usize, token: &Token) {
        let allowed = operation.parameters[index];
        if !allowed.contains(&kind(token)) {
            let place = ["first", "second", "third"][index];
            let given = kind(token).description().split(" (").next().unwrap_or_default();
            let message = format!("the {place} argument of `{}` cannot be {given}", operation.name);
            let choices: Vec<_> = allowed.iter().map(|kind| kind.description()).collect();
            self.report.error(token.span.clone(), message, format!("use {}", choices.join(" or ")));
        }
    }

    fn offset(&mut self, token: &Token, from: usize) -> i32 {
        let written = &self.text[token.span.clone()];
        let name = written.rsplit(|&byte| byte == b':').next().unwrap_or_default();
        if let Some(&address) = self.labels.get(name) {
            return address as i32 - from as i32;
        }
        if !self.report.is_full() {
            let hint = if self.ignored.contains(name) {
                "it is defined only after the line where the program ends".into()
            } else {
                hints::did_you_mean(name, self.labels.keys().copied()).unwrap_or_else(|| {
                    "define it by starting a line with its name and a colon".into()
                })
            };
            let message = format!("there is no label {}", quote(name));
            self.report.error(token.span.clone(), message, hint);
        }
        0
    }

    /// As in the reference, a number is clamped to 64 bits and then cut to its low bytes.
    fn number(&mut self, token: &Token, size: usize) -> i32 {
        let written = &self.text[token.span.clone()];
        let sign = if written.contains(&b'-') { -1 } else { 1 };
        let digits = written.iter().filter(|byte| byte.is_ascii_digit());
        let value = digits.fold(0i64, |value, digit| {
            value.saturating_mul(10).saturating_add(sign * i64::from(digit - b'0'))
        });
        let bits = 8 * size;
        if kind(token) == ArgumentKind::Register {
            if !(1..=REG_NUMBER as i64).contains(&value) {
                let message = format!("there is no register {}", quote(written));
                let outcome = "it assembles, but the VM skips the instruction: ";
                self.mistake(token.span.clone(), message, outcome, "use r1 to r16");
            }
        } else if self.dialect == Dialect::ZeroOneEdu && i32::try_from(value).is_err() {
            let message = format!("{} does not fit a signed 32-bit integer", quote(written));
            self.report.error(token.span.clone(), message, "use -2147483648 to 2147483647");
        } else if !(-(1 << (bits - 1))..1 << bits).contains(&value) {
            let message = format!("{} overflows the {size} bytes of this argument", quote(written));
            let kept = value << (64 - bits) >> (64 - bits);
            self.report.warn(token.span.clone(), message, format!("the VM will read {kept}"));
        }
        value as i32
    }
}

fn kind(argument: &Token) -> ArgumentKind {
    match argument.kind {
        Kind::Number(kind) | Kind::LabelReference(kind) => kind,
        _ => unreachable!("the parser lets only numbers and labels be arguments"),
    }
}

fn size(call: &Call<'_>) -> usize {
    let operation = call.operation;
    let arguments = call.arguments().take(operation.parameters.len());
    let sizes = arguments.map(|argument| operation.size_of(kind(argument)));
    usize::from(1 + u8::from(operation.has_pcode) + sizes.sum::<u8>())
}
