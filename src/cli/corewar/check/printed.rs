//! Finding a dump and a winner in a VM's output, whatever its wording.

use crate::corewar::{MAX_PLAYERS, MEM_SIZE};

/// The names that the players are given, so that any wording of the winner's line can be read.
pub(super) const NAMES: [&str; MAX_PLAYERS] = ["Alpha", "Bravo", "Charlie", "Delta"];
/// The fewest bytes in a dump's row. No instruction is this long, so a traced one is not mistaken for a row.
const MIN_ROW: usize = 16;

/// The bytes of the last dump, if there is one. After a row, `...` stands for zeros to the end.
pub(super) fn dump(output: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for line in output.lines().map(without_colours) {
        if let Some(row) = row(&line) {
            bytes.drain(..if bytes.len() == MEM_SIZE { MEM_SIZE } else { 0 });
            bytes.extend(row);
        } else if line.trim() == "..." && !bytes.is_empty() {
            bytes.resize(MEM_SIZE.max(bytes.len()), 0);
        }
    }
    (!bytes.is_empty()).then_some(bytes)
}

/// The longest run of hexadecimal bytes in a line, without a leading address.
fn row(line: &str) -> Option<Vec<u8>> {
    let words =
        line.split(|it: char| it.is_whitespace() || ":|,".contains(it)).filter(|it| !it.is_empty());
    let pairs = |word: &str| {
        let digits = word.strip_prefix("0x").unwrap_or(word).as_bytes();
        let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
        let is_bytes =
            digits.len() == 2 || digits.len() >= 2 * MIN_ROW && digits.len().is_multiple_of(2);
        digits.chunks(2).map(byte).collect::<Option<Vec<_>>>().filter(|_| is_bytes)
    };
    let words: Vec<_> = words.map(pairs).collect();
    let run = words
        .split(Option::is_none)
        .map(|run| run.iter().flatten().flatten().copied().collect::<Vec<_>>());
    let mut bytes = run.max_by_key(Vec::len).filter(|bytes| bytes.len() >= MIN_ROW)?;
    Some(bytes.split_off(bytes.len() % MIN_ROW))
}

/// The winner, and the line that gives its name or number. The last few lines are searched, since a VM may print more
/// after the winner.
pub(super) fn winner(output: &str, players: usize) -> Option<(Option<u8>, String)> {
    const NOBODY: [&str; 6] = ["nobody", "no one", "no winner", "no player", "personne", "draw"];
    let is_prose = |it: &String| it.contains(char::is_alphanumeric) && row(it).is_none();
    let lines = output.lines().rev().map(without_colours);
    let lines: Vec<_> = lines.filter(is_prose).take(5).collect();
    let by_words = lines.iter().find_map(|line| {
        let words = line.to_lowercase();
        let named = NAMES[..players].iter().position(|name| words.contains(&name.to_lowercase()));
        let is_nobody = NOBODY.iter().any(|word| words.contains(word));
        let mut numbers = line
            .split(|it: char| !it.is_ascii_alphanumeric())
            .filter_map(|word| word.parse::<usize>().ok());
        let number = numbers.find(|number| (1..=players).contains(number));
        let player = named.map(|index| index + 1).or(number).filter(|_| !is_nobody);
        (is_nobody || player.is_some()).then(|| (player.map(|it| it as u8), line.clone()))
    });
    by_words.filter(|(_, line)| !line.contains(COMMENT))
}

/// The comment that the players are given. A line that contains it is an introduction, and not the winner's.
pub(super) const COMMENT: &str = "under test";

fn without_colours(line: &str) -> String {
    let mut pieces = line.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces
        .map(|piece| piece.split_once(|it: char| it.is_ascii_alphabetic()).map_or("", |it| it.1));
    [first].into_iter().chain(rest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dump_is_read_in_any_layout() {
        let memory: Vec<_> = (0..MEM_SIZE).map(|address| (address * 7 / 3) as u8).collect();
        type Form = (usize, fn(usize) -> String, fn(&u8) -> String);
        let forms: [Form; 5] = [
            (64, |at| format!("{at:#06x} : "), |it| format!("{it:02x} ")),
            (32, |at| format!("{at:02x}:"), |it| format!(" {it:02X}")),
            (16, |at| format!("{at} |"), |it| format!(" \x1b[1;32m{it:02x}\x1b[0m")),
            (32, |_| String::new(), |it| format!("{it:02x}")),
            (32, |at| format!("{at:08x} "), |it| format!(" 0x{it:02x}")),
        ];
        for (length, address, byte) in forms {
            let row = |(index, row): (usize, &[u8])| {
                address(index * length) + &row.iter().map(byte).collect::<String>() + "\r\n"
            };
            let rows: String = memory.chunks(length).enumerate().map(row).collect();
            let output = format!("ADV 3 (0x0000 -> 0x0003) 09 00 00\n{rows}Bye");
            assert_eq!(dump(&output), Some(memory.clone()), "{rows:.80}");
        }
        assert_eq!(dump("Player 1 won"), None);
    }

    #[test]
    fn a_winner_is_read_in_any_words() {
        for (output, expected) in [
            ("Contestant 2, \"Bravo\", has won !", Some(Some(2))),
            ("Alpha is alive\nle joueur -2(BRAVO) a gagné\n\n=====\nBye", Some(Some(2))),
            ("Alpha is alive\nWinner: \x1b[1m2\x1b[0m, after 3072 cycles", Some(Some(2))),
            ("cycle 1537: Nobody wins!", Some(None)),
            ("* Player 2, \"Bravo\" (\"under test\") !\n", None),
        ] {
            assert_eq!(winner(output, 2).map(|it| it.0), expected, "{output}");
        }
    }
}
