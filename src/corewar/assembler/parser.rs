//! From tokens to a header and statements. A line has at most one syntax error.

use std::ops::Range;

use super::diagnostic::{Report, quote};
use super::hints;
use super::lexer::{Kind, Token};
use crate::corewar::operation::Operation;
use crate::corewar::rules::Dialect;

/// A line of code: a label, an instruction, or both.
pub(super) struct Statement<'a> {
    pub label: Option<&'a Token>,
    pub instruction: Option<Call<'a>>,
}

/// An operation and its arguments, whose number and kinds have not been checked yet.
pub(super) struct Call<'a> {
    pub operation: &'static Operation,
    pub mnemonic: &'a Token,
    /// The arguments and the commas between them.
    list: &'a [Token],
}

impl<'a> Call<'a> {
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = &'a Token> + use<'a> {
        self.list.iter().step_by(2)
    }

    pub fn span(&self) -> Range<usize> {
        self.mnemonic.span.start..self.list.last().unwrap_or(self.mnemonic).span.end
    }
}

#[derive(Default)]
pub(super) struct Program<'a> {
    /// The spans of the two strings, inside their quotes.
    pub name: Option<Range<usize>>,
    pub comment: Option<Range<usize>>,
    pub statements: Vec<Statement<'a>>,
    /// The tokens after the point where the reference assembler silently stops reading.
    pub ignored: &'a [Token],
}

pub(super) fn parse<'a>(
    text: &[u8],
    tokens: &'a [Token],
    dialect: Dialect,
    report: &mut Report,
) -> Program<'a> {
    let mut parser =
        Parser { text, dialect, report, program: Program::default(), first_code: None };
    let mut position = 0;
    for line in tokens.split(|token| token.kind == Kind::Newline) {
        if !parser.line(line) {
            parser.program.ignored = &tokens[position..];
            break;
        }
        position += line.len() + 1;
    }
    parser.finish(tokens)
}

struct Parser<'a, 'b> {
    text: &'b [u8],
    dialect: Dialect,
    report: &'b mut Report,
    program: Program<'a>,
    first_code: Option<Range<usize>>,
}

impl<'a> Parser<'a, '_> {
    /// Parses one line, and returns whether to go on to the next.
    fn line(&mut self, line: &'a [Token]) -> bool {
        let Some(first) = line.first() else { return true };
        let is_readable = self.check_tokens(line) && self.check_blanks(line);
        let has_header = self.program.name.is_some() && self.program.comment.is_some();
        match first.kind {
            Kind::Label | Kind::Word => {
                self.first_code.get_or_insert(first.span.clone());
                self.statement(line, is_readable);
            }
            Kind::Invalid => self.unreadable_start(first),
            _ if self.dialect == Dialect::Ecole42
                && has_header
                && self.first_code.is_some()
                && is_readable =>
            {
                let message = format!(
                    "the program ends at {}: this line and all after it are ignored",
                    self.quote(first)
                );
                let hint = "as in the reference, code stops at a line that starts with neither a \
                            label nor an operation";
                self.report.warn(first.span.clone(), message, hint);
                return false;
            }
            Kind::NameDirective | Kind::CommentDirective(_) => self.directive(line, is_readable),
            _ if is_readable => {
                let hint = "a line starts with a label, an operation or a directive";
                self.unexpected(first, "at the start of a line", hint);
            }
            _ => {}
        }
        true
    }

    /// Guesses what an unreadable line was meant to be, so that a misspelt directive is not also reported as missing.
    fn unreadable_start(&mut self, first: &Token) {
        let word = self.text[first.span.clone()].to_ascii_lowercase();
        match word.as_slice() {
            b".name" => self.program.name = Some(0..0),
            b".comment" | b".description" => self.program.comment = Some(0..0),
            [b'.' | b'/', ..] => {}
            _ => _ = self.first_code.get_or_insert(first.span.clone()),
        }
    }

    /// Reports the line's first invalid token, and returns whether there is none.
    fn check_tokens(&mut self, line: &[Token]) -> bool {
        let Some(index) = line.iter().position(|token| token.kind == Kind::Invalid) else {
            return true;
        };
        let mut span = line[index].span.clone();
        for before in line[..index].iter().rev() {
            if before.span.end != span.start || matches!(before.kind, Kind::Comma | Kind::String) {
                break;
            }
            span.start = before.span.start;
        }
        let word = &self.text[span.clone()];
        let hint = hints::for_invalid(word, self.dialect);
        self.report.error(span, format!("cannot read {}", quote(word)), hint);
        false
    }

    /// 01-edu's assembler splits a line only at blanks and commas. Returns whether those separate all its tokens.
    fn check_blanks(&mut self, line: &[Token]) -> bool {
        let touch = |pair: &&[Token]| {
            pair[0].span.end == pair[1].span.start && pair.iter().all(|it| it.kind != Kind::Comma)
        };
        let pair = line.windows(2).find(touch).filter(|_| self.dialect == Dialect::ZeroOneEdu);
        let Some([before, token]) = pair else { return true };
        let hint = match before.kind {
            Kind::Number(_) | Kind::LabelReference(_) => hints::NUMBERS,
            _ => "01-edu's dialect needs a space between them",
        };
        self.unexpected(token, &format!("right after {}", self.quote(before)), hint);
        false
    }

    /// Why 01-edu's assembler would refuse a string, if it would, and a hint.
    fn fault_of_string(&self, span: &Range<usize>) -> Option<(&'static str, &'static str)> {
        match &self.text[span.start + 1..span.end - 1] {
            _ if self.dialect == Dialect::Ecole42 => None,
            [] => Some(("is empty", "01-edu's dialect needs at least one character")),
            text if !text.is_ascii() => {
                Some(("is not ASCII", "01-edu's dialect allows no accents or other scripts"))
            }
            _ => None,
        }
    }

    fn directive(&mut self, line: &[Token], is_readable: bool) {
        let directive = self.quote(&line[0]);
        let inside = match line.get(1) {
            Some(Token { kind: Kind::String, span }) => span.start + 1..span.end - 1,
            _ => 0..0,
        };
        let slot = match line[0].kind {
            Kind::NameDirective => &mut self.program.name,
            _ => &mut self.program.comment,
        };
        let is_repeated = slot.replace(inside).is_some();
        let (span, message, hint) = match line {
            _ if !is_readable => return,
            [first, ..] if is_repeated => {
                (&first.span, format!("{directive} is given twice"), "remove one of the two")
            }
            [first, ..] if self.first_code.is_some() => {
                (&first.span, format!("{directive} comes after code"), "move it to the top")
            }
            [Token { kind: Kind::CommentDirective(dialect), span }, ..]
                if *dialect != self.dialect =>
            {
                let own = self.dialect;
                let message = format!("{directive} is of {dialect}'s dialect, and this is {own}'s");
                (span, message, "convert the source, or assemble it in its own dialect")
            }
            [Token { kind: Kind::NameDirective, span }, ..]
                if self.dialect == Dialect::ZeroOneEdu && self.program.comment.is_some() =>
            {
                (span, "`.name` comes after `.description`".into(), "01-edu's dialect has it first")
            }
            [_, Token { kind: Kind::String, span }] => match self.fault_of_string(span) {
                Some((fault, hint)) => (span, format!("the string of {directive} {fault}"), hint),
                None => return,
            },
            [_, Token { kind: Kind::UnclosedString, span }] => {
                let hint = match self.dialect {
                    Dialect::Ecole42 => "close it with `\"`",
                    Dialect::ZeroOneEdu => "close it with `\"` on the same line",
                };
                (&(span.start..span.start + 1), "this string never ends".into(), hint)
            }
            [_, Token { kind: Kind::String, .. }, extra, ..] => (
                &extra.span,
                format!("unexpected {} after the string of {directive}", self.quote(extra)),
                "a directive has one string and a line to itself; a string cannot hold `\"`",
            ),
            _ => (
                &line.get(1).unwrap_or(&line[0]).span,
                format!("{directive} needs a string"),
                "put the text between double quotes, starting on the same line",
            ),
        };
        self.report.error(span.clone(), message, hint);
    }

    fn statement(&mut self, line: &'a [Token], is_readable: bool) {
        let label = line.first().filter(|token| token.kind == Kind::Label);
        let instruction = match &line[usize::from(label.is_some())..] {
            [mnemonic, list @ ..] if is_readable => self.call(label, mnemonic, list),
            _ => None,
        };
        self.program.statements.push(Statement { label, instruction });
    }

    fn call(
        &mut self,
        label: Option<&Token>,
        mnemonic: &'a Token,
        list: &'a [Token],
    ) -> Option<Call<'a>> {
        let word = &self.text[mnemonic.span.clone()];
        // With no space, `ld:a, r1` is tokenised as the label `ld:` and then the word `a`.
        let is_glued = label.is_some_and(|label| {
            let name = &self.text[label.span.start..label.span.end - 1];
            label.span.end == mnemonic.span.start && self.dialect.operation_named(name).is_some()
        });
        if mnemonic.kind != Kind::Word || is_glued && self.dialect.operation_named(word).is_none() {
            let hint = match mnemonic.kind {
                Kind::Label => "each label goes on a line of its own",
                _ if is_glued => "put a space between the operation and the colon of its argument",
                _ => "a label is followed by an operation, or by nothing",
            };
            self.unexpected(mnemonic, "after a label", hint);
            return None;
        }
        let Some(operation) = self.dialect.operation_named(word) else {
            if !self.report.is_full() {
                let message = format!("unknown operation {}", quote(word));
                let hint = hints::for_unknown_operation(word, self.dialect);
                self.report.error(mnemonic.span.clone(), message, hint);
            }
            return None;
        };
        self.check_list(operation, list).then_some(Call { operation, mnemonic, list })
    }

    /// Whether arguments and commas alternate.
    fn check_list(&mut self, operation: &Operation, list: &[Token]) -> bool {
        let usage = || format!("write `{}`", operation.usage());
        for (index, token) in list.iter().enumerate() {
            let word = &self.text[token.span.clone()];
            let (place, hint) = match (index % 2 == 0, token.kind) {
                (true, Kind::Number(_) | Kind::LabelReference(_)) => continue,
                (false, Kind::Comma) if index + 1 < list.len() => continue,
                (false, Kind::Comma) => ("at the end of the line", usage()),
                (true, Kind::Word) => ("as an argument", hints::for_word_as_argument(word)),
                (true, _) => ("as an argument", usage()),
                (false, _) => {
                    let touches = list[index - 1].span.end == token.span.start;
                    let hint = hints::for_missing_comma(word, touches, self.dialect);
                    ("after an argument", hint.into())
                }
            };
            self.unexpected(token, place, &hint);
            return false;
        }
        true
    }

    fn finish(mut self, tokens: &[Token]) -> Program<'a> {
        for line in self.program.ignored.split(|token| token.kind == Kind::Newline) {
            self.check_tokens(line);
        }
        let last = tokens.iter().rfind(|token| token.kind != Kind::Newline);
        // An unclosed string runs to the end of the file, so do not also report what it hides as missing.
        if last.is_some_and(|token| token.kind == Kind::UnclosedString) && self.report.has_errors()
        {
            return self.program;
        }
        let end = last.map_or(0..0, |token| token.span.end..token.span.end);
        for (directive, string) in [
            ("name", &self.program.name),
            (self.dialect.comment_directive(), &self.program.comment),
        ] {
            if string.is_none() {
                let place = self.first_code.clone().unwrap_or(end.clone());
                let hint = format!("add a line `.{directive} \"...\"` before the code");
                self.report.error(place, format!("the champion has no `.{directive}`"), hint);
            }
        }
        if self.dialect == Dialect::ZeroOneEdu {
            return self.program;
        }
        let ends_in_newline = tokens.last().is_some_and(|token| token.kind == Kind::Newline);
        if self.first_code.is_none() {
            if !self.report.has_errors() {
                let hint = "add an instruction, such as `live %1`";
                self.report.error(end, "the champion has no code", hint);
            }
        } else if self.program.ignored.is_empty() && !ends_in_newline {
            self.report.tolerate(end, "a last line with no newline", "end the file with a newline");
        }
        self.program
    }

    fn unexpected(&mut self, token: &Token, place: &str, hint: &str) {
        let message = format!("unexpected {} {place}", self.quote(token));
        self.report.error(token.span.clone(), message, hint);
    }

    fn quote(&self, token: &Token) -> String {
        quote(&self.text[token.span.clone()])
    }
}
