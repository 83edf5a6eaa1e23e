//! What the page sends to the workbench.

use serde::{Deserialize, Serialize};

use crate::life::Universe;

/// One thing that the user asks for. Counts are text, as [`parse_count`](super::parse_count) reads it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// The canvas has a new size.
    Resize(Viewport),
    /// Cells leave trails that last for this many steps.
    Trails(u8),
    /// Drags the picture by this many pixels.
    Pan(Point),
    /// Magnifies the picture.
    Zoom {
        /// Below 1 zooms out.
        factor: f64,
        /// The pixel that stays still.
        about: Point,
    },
    /// Shows the whole pattern.
    Fit,
    /// Sets how the camera keeps up with the pattern.
    Track(Tracking),
    /// The pointer is at this pixel, pressed or not.
    Hover(Point),
    /// The pointer has left the canvas.
    Leave,
    /// Moves a paste or the keyboard's pointer by whole cells, or without either pans.
    Arrow {
        /// Steps to the right.
        x: i32,
        /// Steps down.
        y: i32,
    },
    /// Shows the keyboard's pointer, or once it is shown clicks. With a tool that drags, it presses or releases.
    Enter(Brush),
    /// Puts a tool down at the pointer.
    Press(Brush),
    /// Lifts the tool.
    Release,
    /// Takes back the drag that is under way.
    Interrupt,
    /// Calls off the first there is of: a drag, a paste, the selection, the keyboard's pointer.
    Escape,
    /// Selects every live cell.
    SelectAll,
    /// Kills the selected cells.
    ClearInside,
    /// Kills all but the selected cells.
    ClearOutside,
    /// Turns or mirrors the paste, or else the selection.
    Turn(Turn),
    /// Fills the selection at random. Without one: a bounded grid, or the middle of the view.
    Fill {
        /// The chance that a cell is alive.
        percent: u8,
        /// The same seed gives the same cells.
        seed: u32,
    },
    /// Starts an empty universe under the same rule.
    Clear,
    /// Changes the rule and grid.
    SetRule(String),
    /// Changes the name, author and comments.
    Describe(About),
    /// Takes back the last change or run.
    Undo,
    /// Takes back an undo.
    Redo,
    /// Runs this many generations, as one frame of playing.
    Play(String),
    /// Stops at the generation reached.
    Pause,
    /// Runs this many generations beyond those already asked for.
    Step(String),
    /// Goes back one generation.
    StepBack,
    /// Goes to a generation, or with a leading sign that far from this one.
    GoTo(String),
    /// Goes this far along the timeline, from 0 to 1.
    Scrub(f64),
    /// Goes back to the start of the timeline.
    Reset,
    /// Limits the engine to this many MiB.
    LimitMemory(u32),
}

/// A tool and the state that it draws.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Brush {
    /// The tool.
    pub tool: Tool,
    /// The nearest of the rule's live and dying states is used.
    pub state: u8,
}

/// A position or a distance on the canvas, in device pixels.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// The canvas.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Viewport {
    /// Its width and height.
    pub size: Point,
    /// How much of each side the controls cover.
    pub margin: Point,
    /// Device pixels in a CSS pixel.
    pub ratio: f64,
}

/// What a press on the canvas does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    /// Draws freely. A stroke that starts on a cell of its own state erases.
    Pencil,
    /// Erases freely.
    Eraser,
    /// Draws a straight line.
    Line,
    /// Draws a rectangle's outline.
    Rectangle,
    /// Selects a rectangle, or moves the selected cells.
    Select,
}

/// A quarter turn or a mirror image.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Turn {
    /// A quarter turn to the right.
    Clockwise,
    /// A quarter turn to the left.
    Anticlockwise,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
}

/// How the camera keeps up with the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Tracking {
    /// It stays where the user put it.
    Off,
    /// It zooms and moves to keep all of the pattern in view.
    Fit,
    /// It moves with the pattern's middle.
    Follow,
}

/// Where the camera is. Autosaves and share links hold this, so its meaning is fixed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct View {
    /// The middle of the canvas, in 65,536ths of a cell, as a decimal.
    pub x: String,
    /// As `x`.
    pub y: String,
    /// A cell is `2^zoom` CSS pixels wide.
    pub zoom: f64,
}

/// How to open a file.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Opening {
    /// The name for a pattern that has none.
    pub name: Option<String>,
    /// Without a view, the pattern is fitted.
    pub view: Option<View>,
    /// An earlier generation of the same run, as a file's text, for the timeline to start from.
    pub start: Option<String>,
    /// Leaves nothing to undo.
    pub afresh: bool,
}

/// A pattern's description, as a form holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct About {
    /// Empty if it has none.
    pub name: String,
    /// Empty if it has none.
    pub author: String,
    /// One comment a line.
    pub comments: String,
}

impl About {
    pub(crate) fn of(universe: &Universe) -> Self {
        let metadata = universe.metadata();
        Self {
            name: metadata.name.clone().unwrap_or_default(),
            author: metadata.author.clone().unwrap_or_default(),
            comments: metadata.comments.join("\n"),
        }
    }
}
