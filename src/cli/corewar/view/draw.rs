//! The screen: the arena, the figures beside it, and notices and keys below.

use std::sync::LazyLock;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Padding, Paragraph, Wrap};

use super::controls::{Controls, HELP};
use crate::cli::terminal::printable;
use crate::corewar::palette::occupied_colour;
use crate::corewar::{ArenaCell, MAX_CHECKS, NBR_LIVE, OWNER_COLOURS, Snapshot, Status};

const SIDE: u16 = 64;
const PANEL_WIDTH: u16 = 29;
const GUTTER: u16 = 5;
const BLACK: [u8; 3] = [0; 3];
const TEXT: [u8; 3] = [0xe6; 3];
const EMPTY_ON_MAP: [u8; 3] = [0x24; 3];

pub(super) fn screen(
    frame: &mut Frame<'_>,
    snapshot: Option<&Snapshot>,
    notices: &[String],
    controls: &mut Controls,
) {
    let area = frame.area();
    frame.render_widget(Block::new().fg(colour(TEXT)).bg(colour(BLACK)), area);
    let mut foot: Text<'_> = notices.iter().map(|notice| printable(notice)).collect();
    foot.push_line(HELP.fg(owner_colour(0)));
    let width = usize::from(area.width.max(1));
    let height: usize = foot.iter().map(|line| line.width().div_ceil(width)).sum();
    let [body, bottom] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(height as u16)]).areas(area);
    frame.render_widget(Paragraph::new(foot).wrap(Wrap { trim: false }), bottom);

    let Some(snapshot) = snapshot else {
        let advice = "No battle yet. Send one with: corewar --connect HOST:PORT CHAMPION...";
        let advice = Paragraph::new(advice).centered().wrap(Wrap { trim: true });
        return frame.render_widget(advice, body.centered_vertically(Constraint::Length(2)));
    };
    let cell_width = if controls.shows_map { 1 } else { 3 };
    let arena_width = (GUTTER + SIDE * cell_width + 2).min(body.width.saturating_sub(PANEL_WIDTH));
    let [arena, panel] =
        Layout::horizontal([Constraint::Length(arena_width), Constraint::Length(PANEL_WIDTH)])
            .areas(body);
    draw_arena(frame, arena, &snapshot.cells, controls);
    draw_panel(frame, panel, &snapshot.status, controls);
}

fn draw_arena(frame: &mut Frame<'_>, area: Rect, cells: &[ArenaCell], controls: &mut Controls) {
    let (cell_width, rows_per_line) = if controls.shows_map { (1, 2) } else { (3, 1) };
    let columns = (area.width.saturating_sub(GUTTER + 2) / cell_width).min(SIDE);
    let rows = area.height.saturating_sub(2).min(SIDE / rows_per_line) * rows_per_line;
    controls.top = controls.top.min(SIDE - rows);
    controls.left = controls.left.min(SIDE - columns);
    let (top, left) = (controls.top, controls.left);

    let hidden =
        [(left > 0, "←"), (top > 0, "↑"), (top + rows < SIDE, "↓"), (left + columns < SIDE, "→")];
    let arrows: String = hidden.iter().filter(|side| side.0).map(|side| side.1).collect();
    let title =
        if arrows.is_empty() { " Arena ".into() } else { format!(" Arena, more {arrows} ") };
    let area = Rect { height: area.height.min(rows / rows_per_line + 2), ..area };
    let block = Block::bordered().title(title).fg(owner_colour(0));
    let inside = block.inner(area);
    frame.render_widget(block, area);
    if columns == 0 {
        return;
    }

    let buffer = frame.buffer_mut();
    for (y, row) in (inside.y..).zip((top..top + rows).step_by(rows_per_line.into())) {
        let first = row * SIDE + left;
        buffer.set_string(inside.x, y, format!("{first:04x}"), Style::new().dim());
        for column in 0..columns {
            let (x, address) =
                (inside.x + GUTTER + column * cell_width, usize::from(first + column));
            if controls.shows_map {
                let (upper, lower) = (cells[address], cells[address + usize::from(SIDE)]);
                buffer.set_string(x, y, "▀", Style::new().fg(on_map(upper)).bg(on_map(lower)));
            } else {
                draw_byte(buffer, x, y, cells[address]);
            }
        }
    }
}

fn draw_byte(buffer: &mut Buffer, x: u16, y: u16, cell: ArenaCell) {
    let style = if cell.occupied {
        Style::new().fg(colour(BLACK)).bg(colour(occupied_colour(cell.owner)))
    } else {
        Style::new().fg(owner_colour(cell.owner))
    };
    buffer.set_string(x, y, format!("{:02x}", cell.byte), style);
}

/// A cell's colour on the map. There is no text to invert there, so a process is white.
fn on_map(cell: ArenaCell) -> Color {
    match cell {
        ArenaCell { occupied: true, .. } => colour(occupied_colour(0)),
        ArenaCell { owner: 0, .. } => colour(EMPTY_ON_MAP),
        ArenaCell { owner, .. } => owner_colour(owner),
    }
}

fn draw_panel(frame: &mut Frame<'_>, area: Rect, status: &Status, controls: &Controls) {
    let width = usize::from(PANEL_WIDTH - 2);
    let figure = |label: &str, value: String| {
        let value = format!("{value:>0$}", width - label.len());
        Line::from(vec![label.to_owned().fg(owner_colour(0)), value.into()])
    };
    let name = |number: u8| printable(&status.players[usize::from(number - 1)].name);
    let headline = match status.winner {
        Some(winner) => format!("Winner: {winner} {}", name(winner)).fg(owner_colour(winner)),
        None => controls.pace().into(),
    };
    let mut lines = vec![
        headline.bold().into(),
        figure("Cycle", status.cycle.to_string()),
        figure("Cycle to die", status.cycle_to_die.to_string()),
        figure("Cycle delta", status.cycle_delta.to_string()),
        figure("Lives", format!("{} / {NBR_LIVE}", status.lives)),
        figure("Checks", format!("{} / {MAX_CHECKS}", status.checks)),
        figure("Processes", status.processes.to_string()),
    ];
    // Spacing is dropped if need be, so that four players fit a window of 24 lines.
    let is_roomy = usize::from(area.height) >= lines.len() + 5 * status.players.len();
    for player in &status.players {
        lines.extend(is_roomy.then(Line::default));
        let heading = format!("{} {}", player.number, name(player.number));
        lines.push(heading.fg(owner_colour(player.number)).bold().into());
        lines.push(figure("  Last live", player.last_live.to_string()));
        lines.push(figure("  Lives this period", player.lives.to_string()));
        lines.extend(is_roomy.then(|| figure("  Processes", player.processes.to_string())));
    }
    let padded = Block::new().padding(Padding::horizontal(1));
    frame.render_widget(Paragraph::new(lines).block(padded), area);
}

fn owner_colour(owner: u8) -> Color {
    colour(OWNER_COLOURS[usize::from(owner)])
}

pub(super) fn colour([red, green, blue]: [u8; 3]) -> Color {
    // Apple's terminal garbles 24-bit colours, so it gets the nearest of the 6x6x6 cube.
    static HAS_256_COLOURS: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("TERM_PROGRAM").is_some_and(|it| it == "Apple_Terminal"));
    if *HAS_256_COLOURS {
        let level = |value: u8| value.saturating_sub(35) / 40;
        Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue))
    } else {
        Color::Rgb(red, green, blue)
    }
}
