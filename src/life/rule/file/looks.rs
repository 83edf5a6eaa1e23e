//! Reads the `@NAMES`, `@COLORS` and `@ICONS` sections. Lines for states that the rule lacks are skipped, since related
//! rules share these sections.

use rustc_hash::FxHashMap;

use super::section::{Section, quoted};
use crate::life::rule::looks::{Icon, Look, Rgb, blend, circle, diamond};

const MAX_ICON_SIDE: usize = 63;
const MAX_NAME_CHARACTERS: usize = 200;

pub(super) fn read_names(section: Section, looks: &mut [Look]) {
    for (state, name) in
        section.lines().filter_map(|(_, line)| line.split_once(char::is_whitespace))
    {
        if let Some(look) = state.parse().ok().and_then(|state: usize| looks.get_mut(state)) {
            look.name = Some(name.trim().chars().take(MAX_NAME_CHARACTERS).collect());
        }
    }
}

/// Colours the live states, from the first to the last.
pub(super) fn spread_gradient(from: Rgb, to: Rgb, looks: &mut [Look]) {
    let steps = looks.len().max(3) - 2;
    for (step, look) in looks[1..].iter_mut().enumerate() {
        look.colour = Some(blend(from, to, step, steps));
    }
}

pub(super) fn read_colours(section: Section, looks: &mut [Look]) {
    let rgb = |channels: &[usize]| std::array::from_fn(|index| channels[index].min(255) as u8);
    for (_, line) in section.statements() {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<usize> = words.map_while(|word| word.parse().ok()).take(6).collect();
        match numbers.len() {
            6 => spread_gradient(rgb(&numbers), rgb(&numbers[3..]), looks),
            4 | 5 if numbers[0] < looks.len() => {
                looks[numbers[0]].colour = Some(rgb(&numbers[1..]))
            }
            _ => {}
        }
    }
}

pub(super) fn read_icons(section: Section, looks: &mut [Look]) -> Result<(), String> {
    looks.iter_mut().for_each(|look| look.icons.clear());
    let mut lines = section.lines().peekable();
    while let Some((number, line)) = lines.next() {
        let shape: fn(f32, f32) -> bool = match line {
            "circles" => circle,
            "diamonds" => diamond,
            "hexagons" => |x, y| (x - y).abs() <= 1.0,
            "triangles" => |x, y| x <= y,
            "XPM" => {
                let block = std::iter::from_fn(|| lines.next_if(|(_, line)| *line != "XPM"));
                let strings = block.filter_map(|(number, line)| {
                    Some((number, line.strip_prefix('"')?.rsplit_once('"')?.0))
                });
                let icons = read_xpm(number, strings, looks.len() - 1)
                    .map_err(|(number, cause)| section.error(number, cause))?;
                // If there are fewer icons than states, the last icon is repeated.
                let icons = icons.iter().chain(icons.last().into_iter().cycle());
                for (look, icon) in looks[1..].iter_mut().zip(icons) {
                    look.icons.retain(|earlier| earlier.side != icon.side);
                    look.icons.push(icon.clone());
                }
                continue;
            }
            _ => continue,
        };
        let icons = Icon::sizes_of(shape);
        looks[1..].iter_mut().for_each(|look| look.icons.clone_from(&icons));
    }
    Ok(())
}

/// Reads up to `wanted` icons from the strings of an XPM block that starts on line `start`.
fn read_xpm<'a>(
    start: usize,
    mut strings: impl Iterator<Item = (usize, &'a str)>,
    wanted: usize,
) -> Result<Vec<Icon>, (usize, String)> {
    let (number, header) = strings.next().unwrap_or((start, ""));
    let sizes: Vec<usize> = header.split_whitespace().map_while(|word| word.parse().ok()).collect();
    let [side @ 1..=MAX_ICON_SIDE, height, colour_count, width @ (1 | 2), ..] = sizes[..] else {
        let cause = format!(
            "icons start with their width (up to {MAX_ICON_SIDE}), their total height, their number of colours \
             and the characters for a pixel (1 or 2)"
        );
        return Err((number, cause));
    };
    let palette: FxHashMap<&[u8], Rgb> = (strings.by_ref().take(colour_count))
        .map(|(number, text)| {
            let entry = text.split_at_checked(width).and_then(|(key, rest)| {
                Some((key.as_bytes(), parse_colour(rest.split_whitespace().last()?)?))
            });
            entry.ok_or_else(|| {
                (number, format!("{} is not a colour such as \"A c #FF8000\"", quoted(text)))
            })
        })
        .collect::<Result<_, _>>()?;
    let is_tinted = palette.values().all(|&[red, green, blue]| red == green && green == blue);

    let mut pixels: Vec<Rgb> = Vec::new();
    for (number, row) in strings.take(height.min(wanted * side)) {
        let row: Option<Vec<Rgb>> =
            row.as_bytes().chunks(width).map(|key| palette.get(key).copied()).collect();
        let fault = || (number, format!("a row of these icons is {side} of their colours"));
        pixels.extend(row.filter(|row| row.len() == side).ok_or_else(fault)?);
    }
    let icon = |pixels: &[Rgb]| Icon { side, pixels: pixels.into(), is_tinted };
    Ok(pixels.chunks_exact(side * side).map(icon).collect())
}

/// `#RRGGBB`, or the same with four digits for each.
fn parse_colour(word: &str) -> Option<Rgb> {
    if word.eq_ignore_ascii_case("none") {
        return Some([0; 3]);
    }
    let digits = word.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 12))?;
    let channel = |index: usize| {
        u8::from_str_radix(digits.get(index * digits.len() / 3..)?.get(..2)?, 16).ok()
    };
    Some([channel(0)?, channel(1)?, channel(2)?])
}
