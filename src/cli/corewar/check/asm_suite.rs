//! The sources that `--check-asm` tries by default.
//!
//! Our own assembler decides whether each is valid in the chosen dialect. None relies on a mistake that École 42's
//! assembler silently accepts, such as `r0`.

use super::report::Case;
use crate::corewar::{ArgumentKind, Dialect, Operation};

/// Each case's name, the rule that it tests, and its source after the header.
const BODIES: &[[&str; 3]] = &[
    [
        "labels",
        "a label is its address less that of the instruction's opcode",
        "a: live %:b\nzjmp %:a\nsti r1, :a, %:b\nb: ld :b, r2",
    ],
    [
        "lone-labels",
        "a label may have a line to itself, also the last",
        "a:\nb:\n\nzjmp %:a\nfork %:b\nlive %:end\nend:",
    ],
    [
        "label-names",
        "a label is any of a to z, 0 to 9 and _",
        "1: live %:r1\nr1: live %:live\nlive: live %:_a9\n_a9: live %:1",
    ],
    [
        "label-prefixes",
        "a label is matched by its whole name",
        "loop2: live %:loop\nloop: live %:loop2\nlo: live %:lo",
    ],
    [
        "numbers",
        "numbers are decimal, big-endian and two's complement",
        "live %2147483647\nlive %-2147483648\nzjmp %-32768\nld 32767, r16\nzjmp %010",
    ],
    [
        "blanks",
        "blanks around commas and at the ends of lines do not count",
        "\t sti\tr1 ,%2,\t%3 \t\n\n \t\nlive   %1",
    ],
    [
        "remarks",
        "`#` starts a remark anywhere outside a string",
        "# a: \"\nlive %1 # live %2\na: # ,\nzjmp %:a#",
    ],
    ["unknown-operation", "an unknown operation is an error", "live %1\nlife %1"],
    ["unknown-label", "a label must be defined", "loop: zjmp %:loo"],
    ["label-characters", "a label has no capitals", "Loop: live %1"],
    ["too-few-arguments", "an operation takes all its arguments", "ld %1"],
    ["too-many-arguments", "an operation takes no more than its arguments", "add r1, r2, r3, r4"],
    ["no-arguments", "every operation takes an argument", "live"],
    ["register-for-direct", "each argument has its allowed kinds", "live r1"],
    ["direct-for-register", "each argument has its allowed kinds", "st r1, %2"],
    ["indirect-for-direct", "each argument has its allowed kinds", "sti r1, %2, 3"],
    ["missing-comma", "arguments are separated by commas", "ld %1 r2"],
    ["trailing-comma", "no comma follows the last argument", "ld %1, r2,"],
    ["double-comma", "one comma separates two arguments", "ld %1,, r2"],
    ["empty-direct", "a number follows `%`", "live %"],
    ["bad-number", "a number is only digits", "live %12a"],
    ["bad-register", "there is no register r100", "add r1, r100, r2"],
    ["two-instructions", "a line has one instruction", "live %1 live %2"],
];

pub(super) fn cases(dialect: Dialect) -> Vec<Case<Vec<u8>>> {
    let directive = dialect.comment_directive();
    let header =
        |name: &str, comment: &str| format!(".name \"{name}\"\n.{directive} \"{comment}\"\n");
    let usual = header("check", "One rule");
    let case = |name: &str, rule: &str, source: String| Case {
        name: name.into(),
        rule: Some(rule.into()),
        input: source.into_bytes(),
    };
    let operations = dialect.operations().iter().map(|operation| {
        let pcode = if operation.has_pcode { "a pcode" } else { "no pcode" };
        let (usage, size) = (operation.usage(), operation.direct_size);
        let rule = format!("`{usage}` has {pcode}, and a direct of {size} bytes");
        case(operation.name, &rule, format!("{usual}{}", every_form(operation)))
    });
    let bodies =
        BODIES.iter().map(|[name, rule, body]| case(name, rule, format!("{usual}{body}\n")));
    let headers = [
        (
            "longest-texts",
            "the texts may have 128 and 2048 bytes",
            header(&"n".repeat(128), &"c".repeat(2048)),
        ),
        ("long-name", "a name has at most 128 bytes", header(&"n".repeat(129), "c")),
        ("long-comment", "the second text has at most 2048 bytes", header("n", &"c".repeat(2049))),
        ("signs-in-strings", "a string may hold `#`, `;` and `:`", header("a#b", " c; d: e, ")),
        (
            "empty-strings",
            "empty strings are valid for École 42, and not for 01-edu",
            header("", ""),
        ),
        (
            "string-lines",
            "a string spans lines for École 42, and not for 01-edu",
            header("a", "b\nc"),
        ),
        (
            "directive-order",
            "the name may come second for École 42, and not for 01-edu",
            format!(".{directive} \"c\"\n.name \"n\"\n"),
        ),
        ("no-name", "`.name` is required", format!(".{directive} \"c\"\n")),
        ("no-comment", "both directives are required", ".name \"n\"\n".into()),
        ("two-names", "`.name` comes once", format!(".name \"n\"\n{usual}")),
        ("open-string", "a string ends with a quote", format!(".name \"n\"\n.{directive} \"c\n")),
    ];
    let headers = headers.map(|(name, rule, header)| case(name, rule, header + "live %1\n"));
    let files = [
        case(
            "largest",
            "a champion may have 682 bytes of code",
            usual.clone() + &"and %1, %2, r3\n".repeat(62),
        ),
        case("empty-file", "an empty file is an error", String::new()),
    ];
    operations.chain(bodies).chain(headers).chain(files).collect()
}

/// A source line for each combination of argument kinds that the operation allows.
fn every_form(operation: &Operation) -> String {
    let mut lines = vec![operation.name.to_owned()];
    for (index, kinds) in operation.parameters.iter().enumerate() {
        let separator = if index == 0 { " " } else { ", " };
        let spell = |kind: &ArgumentKind| match kind {
            ArgumentKind::Register => format!("r{}", 7 * index + 2),
            ArgumentKind::Direct => format!("%{}", [-300, 258, 1][index]),
            ArgumentKind::Indirect => format!("{}", [515, -2, 9][index]),
        };
        let forms = lines.iter().flat_map(|line| {
            kinds.iter().map(move |kind| format!("{line}{separator}{}", spell(kind)))
        });
        lines = forms.collect();
    }
    lines.join("\n") + "\n"
}
