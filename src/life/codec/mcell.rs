//! Mirek Wójtowicz's MCell (`.mcl`): `#` lines, of which those with `#L` hold the cells as runs.

use num_bigint::BigInt;

use super::error::ReadError;
use super::placement::corner_of;
use super::reader::Reader;
use super::text::{MAX_COORDINATE, excerpt, filled_lines, first_character, split_while};
use crate::life::{Grid, Universe};

/// The families whose `#RULE` is in a notation that everybody uses.
const GAMES: [&str; 5] = ["Life", "Generations", "Larger than Life", "Special rules", "User DLL"];
/// Rules of the family "Rules table" that have names.
const TABLES: [(&str, &str); 2] = [
    (
        "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3",
        "WireWorld",
    ),
    ("1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2", "LifeHistory"),
];

/// The values of the lines with this keyword.
fn values<'a>(text: &'a str, keyword: &'static str) -> impl Iterator<Item = &'a str> {
    filled_lines(text).filter_map(move |line| {
        let (word, rest) = split_while(line.strip_prefix('#')?, u8::is_ascii_alphabetic);
        word.eq_ignore_ascii_case(keyword).then(|| rest.strip_prefix(' ').unwrap_or(rest))
    })
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Universe, ReadError> {
    reader.passed_over = Some("MCell is not written");
    let mut is_in_remark = false;
    for line in filled_lines(text) {
        let remark = values(line, "D")
            .next()
            .or(Some(line).filter(|_| is_in_remark && !line.starts_with('#')));
        match remark {
            // An editor may have wrapped a comment. Golly, too, skips lines that do not start with `#`.
            Some(remark) => reader.labelled_comment(remark),
            None if line.starts_with('#') => {}
            None => return Err(reader.error(line, "every line of an MCell file starts with #")),
        }
        is_in_remark = remark.is_some();
    }
    read_rule(reader, text)?;
    let board = values(text, "BOARD").next();
    let grid = board.map(|size| read_board(reader, text, size)).transpose()?.flatten();
    if let Some((line, grid)) = board.zip(grid) {
        reader.choose_grid(line, grid);
    }
    let mut universe = read_cells(reader, text)?;
    if let Some((grid, area)) = reader.grid.zip(universe.bounds()) {
        let shift = |corner: i64, side: Option<u32>, length| -> BigInt {
            let margin: BigInt = (BigInt::from(side.unwrap_or(0)) + 1 - BigInt::from(length)) / 2;
            corner + margin.max(BigInt::ZERO)
        };
        let (left, top) = corner_of(reader.grid);
        let dx = shift(left, grid.width(), area.width());
        universe = universe.translated(&dx, &shift(top, grid.height(), area.height()))?;
    }
    Ok(universe)
}

fn read_rule<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<(), ReadError> {
    let game = values(text, "GAME").next().map(str::trim_ascii);
    let foreign = game.filter(|game| !GAMES.iter().any(|it| it.eq_ignore_ascii_case(game)));
    let rule = values(text, "RULE").next().filter(|_| foreign.is_none());
    let first = values(text, "GOLLY").take(1).chain(rule).min_by_key(|rule| rule.as_ptr());
    let (None, Some(game)) = (first, foreign) else {
        return reader.choose_rule(first.map(str::trim_ascii));
    };
    let table: String = values(text, "RULE").map(str::trim_ascii).collect();
    match TABLES.iter().find(|(known, _)| *known == table) {
        Some((_, name)) => reader.choose_rule_at(game, Some(name)),
        None if reader.has_other_rule() => reader.choose_rule(None),
        None => {
            let advice = "name the rule on a line such as #GOLLY B3/S23";
            let cause = format!("MCell's family {} is not supported; {advice}", excerpt(game));
            Err(reader.error(game, cause))
        }
    }
}

fn read_board(reader: &Reader<'_>, text: &str, size: &str) -> Result<Option<Grid>, ReadError> {
    let side = |digits: &str| digits.trim_ascii().parse().ok();
    let sides =
        size.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) =
        sides.ok_or_else(|| reader.error(size, "write a size as #BOARD 60x40"))?;
    let wraps = values(text, "WRAP").next().is_some_and(|value| value.trim_ascii() != "0");
    let grid = if wraps { Grid::torus(width, height) } else { Grid::plane(width, height) };
    ((width, height) != (0, 0)).then_some(grid).transpose().map_err(|it| reader.error(size, it))
}

fn read_cells<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Universe, ReadError> {
    if values(text, "L").next().is_none() {
        return Err(reader.error(text, "there is no pattern: the file has no #L line"));
    }
    let mut builder = reader.builder();
    let (mut x, mut y, mut count, mut high) = (0, 0, None, 0);
    let mut unknown_state = None;
    for line in values(text, "L") {
        for (at, byte) in line.bytes().enumerate() {
            let length = count.unwrap_or(1);
            match byte {
                b'0'..=b'9' => count = Some(count.unwrap_or(0) * 10 + u64::from(byte - b'0')),
                b'a'..=b'j' if high == 0 => high = 24 * u16::from(byte - b'a' + 1),
                b'.' if high == 0 => (x, count) = (x + length, None),
                b'$' if high == 0 => (x, y, count) = (0, y + length, None),
                b'A'..=b'X' => {
                    let mut state = high + u16::from(byte - b'A' + 1);
                    if state >= reader.rule.states() {
                        (state, unknown_state) = (1, unknown_state.or(Some(&line[at..])));
                    }
                    builder.run(x as i64, y as i64, length, state as u8)?;
                    (x, count, high) = (x + length, None, 0);
                }
                b' ' | b'\t' | b'!' => {}
                _ => {
                    let shown = first_character(&line[at..]);
                    let cause = format_args!("{shown} has no meaning among MCell's cells");
                    return Err(reader.error(&line[at..], cause));
                }
            }
            if x.max(y).max(count.unwrap_or(0)) > MAX_COORDINATE as u64 {
                let cause = "the pattern reaches beyond the limit of 10^18 cells across";
                return Err(reader.error(&line[at..], cause));
            }
        }
    }
    if let Some(at) = unknown_state {
        reader.lose(at, "states that the rule does not have were read as 1");
    }
    Ok(builder.finish()?)
}
