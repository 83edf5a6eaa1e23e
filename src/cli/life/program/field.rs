//! Drawing a universe as text.

use std::io::{self, IsTerminal};

use num_bigint::BigUint;
use ratatui::crossterm::style::{Color, ContentStyle, Stylize};
use ratatui::crossterm::terminal;

use super::view::{Glyphs, View};
use crate::cli::terminal::{printable, wants_colour};
use crate::life::{Rect, Universe};

/// The rows that the field leaves for the heading, its frame, the hint and the prompt.
const OTHER_ROWS: u16 = 6;
const MAX_NAME_CHARACTERS: usize = 70;

/// The bit of a braille character for each dot, row by row.
const BRAILLE_DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The style of a character. Where several cells share one, the later variant wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ink {
    Faint,
    /// A state that is not alive: dying, or a mark. The rule may give it a colour.
    Dim(Option<[u8; 3]>),
    Alive(Option<[u8; 3]>),
    Title,
}

pub(super) struct Field {
    name: String,
    is_coloured: bool,
    /// The last view of a universe too large to show whole.
    view: Option<View>,
}

impl Field {
    pub(super) fn new(name: &str) -> Self {
        let name = printable(&name.chars().take(MAX_NAME_CHARACTERS).collect::<String>());
        Self { name, is_coloured: wants_colour(&io::stdout()), view: None }
    }

    /// The heading and the framed field, fitted to the terminal as it is now.
    pub(super) fn draw(&mut self, universe: &Universe) -> String {
        let (columns, rows) = screen_size();
        let room = |rows: u16| (u32::from(columns - 2), u32::from(rows - OTHER_ROWS));
        let mut text = format!(
            "{}\nRule: {}   Generation: {}   Population: {}\n",
            self.paint(Ink::Title, &self.name),
            printable(&universe.rule().to_string()),
            universe.generation(),
            universe.population()
        );
        let rule = universe.rule();
        match rule.grid().and_then(|grid| View::of_grid(grid, rule.tiling(), room(rows))) {
            Some(view) => text += &self.framed(universe, &view, ["─", "│"]),
            None => {
                let view = View::of_cells(universe, room(rows - 1), self.view.take());
                text += &self.framed(universe, &view, ["┄", "┊"]);
                text += &self.paint(Ink::Faint, &caption(&view));
                text.push('\n');
                self.view = Some(view);
            }
        }
        text
    }

    fn framed(&self, universe: &Universe, view: &View, [across, down]: [&str; 2]) -> String {
        let rows = picture(universe, view);
        let edge = across.repeat(rows.first().map_or(0, Vec::len));
        let mut lines = vec![self.paint(Ink::Faint, &format!("╭{edge}╮"))];
        for row in rows {
            let stretches = row.chunk_by(|a, b| a.0 == b.0).map(|stretch| {
                self.paint(stretch[0].0, &stretch.iter().map(|glyph| glyph.1).collect::<String>())
            });
            let side = self.paint(Ink::Faint, down);
            lines.push(format!("{side}{}{side}", stretches.collect::<String>()));
        }
        lines.push(self.paint(Ink::Faint, &format!("╰{edge}╯")));
        lines.join("\n") + "\n"
    }

    fn paint(&self, ink: Ink, text: &str) -> String {
        let plain = ContentStyle::new();
        let style = match ink {
            _ if !self.is_coloured => plain,
            Ink::Faint => plain.dark_grey(),
            Ink::Dim(Some([r, g, b])) | Ink::Alive(Some([r, g, b])) => {
                plain.with(Color::Rgb { r, g, b })
            }
            Ink::Dim(None) => plain.dark_yellow(),
            Ink::Alive(None) => plain.dark_green(),
            Ink::Title => plain.bold(),
        };
        style.apply(text).to_string()
    }
}

/// Columns and rows. Output to a file or a pipe is laid out for 80x24.
fn screen_size() -> (u16, u16) {
    let size = io::stdout().is_terminal().then(terminal::size).and_then(Result::ok);
    let (columns, rows) =
        size.filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24));
    (columns.max(12), rows.max(OTHER_ROWS + 4))
}

/// The characters of each row of the view.
fn picture(universe: &Universe, view: &View) -> Vec<Vec<(Ink, char)>> {
    let mut samples = Vec::new();
    universe.rasterise(&view.window, &mut samples);
    let (width, height) = (view.window.width as usize, view.window.height as usize);
    let rule = universe.rule();
    let ink = |x: usize, y: usize| match samples.get(y * width + x).filter(|_| x < width) {
        None | Some(0) => Ink::Faint,
        // Zoomed out, a sample is a density and not a state.
        Some(_) if view.window.scale > 0 => Ink::Alive(None),
        Some(&state) if rule.is_dying(state) || !rule.is_alive(state) => {
            Ink::Dim(rule.colour(state))
        }
        Some(&state) => Ink::Alive(rule.colour(state)),
    };
    let block = |column: usize, row: usize| match (ink(column / 2, row), column % 2) {
        (Ink::Faint, 0) => (Ink::Faint, '·'),
        (Ink::Faint, _) => (Ink::Faint, ' '),
        (ink @ Ink::Dim(_), _) => (ink, '░'),
        (ink, _) => (ink, '█'),
    };
    let hexagon = |column: usize, row: usize| match (column + row + 1).checked_sub(height) {
        Some(column) if column < 2 * width => block(column, row),
        _ => (Ink::Faint, ' '),
    };
    let corner_parity = usize::from((&view.window.left + &view.window.top).bit(0));
    let triangle = |column: usize, row: usize| {
        let points_up = (column + row + corner_parity) % 2;
        match ink(column, row) {
            Ink::Faint => (Ink::Faint, '·'),
            ink @ Ink::Dim(_) => (ink, ['▽', '△'][points_up]),
            ink => (ink, ['▼', '▲'][points_up]),
        }
    };
    let half_block = |column: usize, row: usize| {
        let [upper, lower] = [ink(column, 2 * row), ink(column, 2 * row + 1)];
        let shape = usize::from(upper != Ink::Faint) + 2 * usize::from(lower != Ink::Faint);
        (upper.max(lower), [' ', '▀', '▄', '█'][shape])
    };
    let braille = |column: usize, row: usize| {
        let (mut strongest, mut dots) = (Ink::Faint, 0);
        for (x, y) in (0..8).map(|dot| (dot % 2, dot / 2)) {
            let ink = ink(2 * column + x, 4 * row + y);
            strongest = strongest.max(ink);
            dots |= if ink == Ink::Faint { 0 } else { BRAILLE_DOTS[y][x] };
        }
        (strongest, char::from_u32(0x2800 + dots).filter(|_| dots > 0).unwrap_or(' '))
    };
    let (columns, rows, glyph): (_, _, &dyn Fn(usize, usize) -> (Ink, char)) = match view.glyphs {
        Glyphs::Blocks => (2 * width, height, &block),
        Glyphs::Hexagons => (2 * width + height - 1, height, &hexagon),
        Glyphs::Triangles => (width, height, &triangle),
        Glyphs::HalfBlocks => (width, height.div_ceil(2), &half_block),
        Glyphs::Braille => (width.div_ceil(2), height.div_ceil(4), &braille),
    };
    (0..rows).map(|row| (0..columns).map(|column| glyph(column, row)).collect()).collect()
}

fn caption(view: &View) -> String {
    let Rect { left, top, right, bottom } = view.window.area();
    let scale = match view.window.scale {
        0 => String::new(),
        scale @ ..=16 => format!("   a dot is {0}x{0} cells", BigUint::from(1u8) << scale),
        scale => format!("   a dot is 2^{scale} cells across"),
    };
    format!("x {left} to {right}   y {top} to {bottom}{scale}")
}
