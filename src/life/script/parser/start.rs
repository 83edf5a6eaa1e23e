//! The commands that decide the first cells: the soup and the offsets.

use super::Parser;
use crate::life::geometry::Point;
use crate::life::script::soup::{MAX_SIDE, Soup};
use crate::life::script::words::{Span, number, whole};

#[derive(Default)]
pub(in crate::life::script) struct Start {
    pub offset: Point,
    pub(super) soup: Soup,
    pub(super) has_soup: bool,
    /// The commands that take effect: the offsets and `RANDOMIZE`. The soup's settings do nothing by themselves.
    pub commands: Vec<Span>,
}

impl Parser {
    /// Gives `None` for a command that is unknown or malformed. `first` is the index of its first word.
    pub(super) fn start_command(&mut self, command: &str, first: usize) -> Option<()> {
        let (words, start) = (&mut self.parsed.words, &mut self.parsed.start);
        let side = |word: &str| whole(word).filter(|side| (1..=MAX_SIDE).contains(side));
        match command {
            "XOFFSET" => start.offset.0 = words.value(whole)?,
            "YOFFSET" => start.offset.1 = words.value(whole)?,
            "RANDOMIZE" | "RANDOMIZE2" => {
                (start.has_soup, start.soup.has_two_states) = (true, command == "RANDOMIZE2");
            }
            "RANDSEED" => start.soup.seed = Some(words.value(|word| Some(word.to_owned()))?),
            "RANDWIDTH" => start.soup.width = words.value(side)?,
            "RANDHEIGHT" => start.soup.height = words.value(side)?,
            "RANDFILL" => {
                start.soup.percent =
                    words.value(|word| number(word).filter(|it| (0.0..=100.0).contains(it)))?
            }
            _ => return self.paste_command(command, first),
        }
        if command.ends_with("OFFSET") || command.starts_with("RANDOMIZE") {
            start.commands.push(first..words.position());
        }
        Some(())
    }
}
