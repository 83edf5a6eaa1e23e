//! LifeViewer's scripts: the words of a pattern's comments between `[[` and `]]`.
//!
//! A script's times are on a clock that starts at 0 with its file, whatever the generation is there, and its places
//! count from an origin. The universe holds both as one value, its anchor, which moves with the cells and the
//! generation. So the text stays as it is during a run, and is rewritten only twice:
//!
//! - On opening, its places become the universe's own coordinates. Commands that act only at the start are carried out
//!   and removed from the text, so that no save can make them happen twice.
//! - On saving, its times and places are counted again from the new file's start.

mod attach;
mod cells;
mod description;
mod model;
mod opening;
mod parser;
mod rewrite;
mod saving;
mod soup;
mod version_1;
mod words;

pub use attach::attach;
pub(crate) use attach::schedule;
pub use cells::PasteError;
pub use model::{Annotation, Script, Waypoint};
pub(crate) use opening::Opening;
pub(crate) use rewrite::Origins;
pub(crate) use saving::{adopt_rule, notes_for_file, restart};
pub(crate) use version_1::{is_marked_version_1, upgrade};
