//! The stored form of a pattern: all that is needed to rebuild its timeline.

use std::str::FromStr;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::timeline::Timeline;
use super::{KeyframeKind, PageError, Result, Tracking, View};
use crate::life::format::{self, Format, Loaded, ReadOptions};
use crate::life::{Anchor, Metadata, Universe, script};

/// More than any generation that a file can have.
const MAX_DIGITS: usize = 1 << 17;

/// Version 3 of the stored form, which share links hold too. Big numbers are decimals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, tsify::Tsify)]
#[tsify(rename = "LifeDocument")]
pub struct Document {
    /// By rising generation.
    pub keyframes: Vec<SavedKeyframe>,
    /// The generation shown. By default, the last keyframe's.
    #[serde(default)]
    pub generation: Option<String>,
    /// The furthest generation reached.
    #[serde(default)]
    pub end: Option<String>,
    /// By default, what the last keyframe's file says.
    #[serde(default)]
    pub about: Option<About>,
    /// By default, the pattern is fitted.
    #[serde(default)]
    pub view: Option<View>,
    /// By default, the camera stays where it is.
    #[serde(default)]
    pub tracking: Option<Tracking>,
    /// The format of the file that it was opened from, which decides what a save in that format keeps.
    #[serde(default)]
    #[tsify(type = "PatternFormat | undefined")]
    pub source: Option<Format>,
    /// Set in a document of version 1 or 2, whose scripts are migrated as it opens.
    #[serde(default, rename = "hasOldScripts")]
    pub has_old_scripts: Option<bool>,
}

/// One generation of a [`Document`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
pub struct SavedKeyframe {
    /// Why it is kept.
    pub kind: KeyframeKind,
    /// A pattern file's text, with its rule and generation.
    pub pattern: String,
    /// By default, the file's own script, with its clock at 0.
    #[serde(default)]
    pub script: Option<SavedScript>,
}

/// A script's clock and origin at a keyframe. The whole timeline shares one script text, so these are stored beside it.
/// A saved file has its script rewritten instead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
pub struct SavedScript {
    /// The time on its clock.
    pub clock: String,
    /// The column that it calls 0.
    pub x: String,
    /// The row that it calls 0.
    pub y: String,
    /// The comments whose commands will change the cells, one to a line.
    pub commands: String,
}

impl SavedScript {
    /// `None` if the defaults describe it: the clock at 0, the origin at (0, 0) and no commands.
    pub(super) fn of(universe: &Universe) -> Option<Self> {
        // `KILLGLIDERS` does nothing on a bounded grid, but must be kept in case the grid is removed.
        let is_needed = universe.has_pastes_ahead() || universe.rule().grid().is_some();
        let schedule = universe.schedule().filter(|_| is_needed);
        let commands = schedule.map(|it| it.source.join("\n")).unwrap_or_default();
        let anchor = universe.anchor();
        let (x, y) = (anchor.origin.0.to_string(), anchor.origin.1.to_string());
        let is_plain = *anchor == Anchor::starting_at(universe.generation()) && commands.is_empty();
        (!is_plain).then_some(Self { clock: universe.clock().to_string(), x, y, commands })
    }

    fn restore(&self, universe: &mut Universe) -> Result<()> {
        let mut anchor = Anchor::starting_at(universe.generation());
        anchor.start -= BigInt::from(decimal::<BigUint>(&self.clock)?);
        anchor.origin = (decimal(&self.x)?, decimal(&self.y)?);
        universe.set_anchor(anchor);
        Ok(script::schedule(universe, self.commands.lines().map(str::to_owned).collect())?)
    }
}

impl SavedKeyframe {
    fn read(&self, options: &ReadOptions) -> Result<Loaded> {
        let mut loaded = format::read_text(&self.pattern, options)?;
        self.script.iter().try_for_each(|script| script.restore(&mut loaded.universe))?;
        Ok(loaded)
    }
}

/// Whether a macrocell file can be stored as it came. Not with a script: reading it again may give other cells.
fn is_storable(loaded: &Loaded, text: &str) -> bool {
    loaded.format == Format::Macrocell
        && loaded.universe.rule().file().is_none()
        && !text.contains("[[")
}

/// A pattern's description, as a form holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
pub struct About {
    /// Empty if it has none.
    pub name: String,
    /// Empty if it has none.
    pub author: String,
    /// One comment a line.
    pub comments: String,
}

impl From<&Metadata> for About {
    fn from(metadata: &Metadata) -> Self {
        Self {
            name: metadata.name.clone().unwrap_or_default(),
            author: metadata.author.clone().unwrap_or_default(),
            comments: metadata.comments.join("\n"),
        }
    }
}

impl From<&About> for Metadata {
    fn from(about: &About) -> Self {
        let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let comments = about.comments.trim_end().lines().map(str::to_owned).collect();
        Self { name: filled(&about.name), author: filled(&about.author), comments }
    }
}

/// Keyframes' files by id. A large pattern takes seconds to write, so each is written once.
pub(super) type Written = FxHashMap<u32, String>;

/// A document that has been read, and can be shown without failing.
pub(super) struct Opened {
    pub universe: Universe,
    pub timeline: Timeline,
    pub written: Written,
    pub view: Option<View>,
    pub tracking: Tracking,
    pub generation: BigUint,
}

impl Opened {
    pub fn new(universe: Universe) -> Self {
        Self {
            timeline: Timeline::new(&universe),
            generation: universe.generation().clone(),
            universe,
            written: Written::default(),
            view: None,
            tracking: Tracking::Off,
        }
    }

    pub fn of_file(loaded: Loaded, text: &str) -> Self {
        let is_storable = is_storable(&loaded, text);
        let mut opened = Self::new(loaded.universe);
        opened.timeline.source = Some(loaded.format);
        if is_storable {
            opened.written.insert(opened.timeline.id, text.to_owned());
        }
        opened
    }

    pub fn of_document(document: Document, options: &ReadOptions) -> Result<Self> {
        let mut options = options.clone();
        options.is_version_1 = document.has_old_scripts == Some(true);
        let mut keyframes = document.keyframes.into_iter();
        let first = keyframes.next().ok_or(PageError::DamagedDocument)?;
        let mut opened = Self::of_file(first.read(&options)?, &first.pattern);
        for keyframe in keyframes {
            opened.push(keyframe, &options)?;
        }
        opened.timeline.source = document.source;
        if let Some(about) = &document.about {
            let mut metadata = Metadata::from(about);
            if options.is_version_1 {
                let rule = opened.universe.rule();
                // A script that cannot be pasted stays as it was written.
                _ = script::upgrade(&mut metadata.comments, &Default::default(), rule, false);
            }
            *opened.universe.metadata_mut() = metadata;
        }
        if let Some(generation) = &document.generation {
            opened.generation =
                decimal::<BigUint>(generation)?.max(opened.timeline.first().generation().clone());
        }
        if let Some(end) = &document.end {
            opened.timeline.extend_to(&decimal(end)?);
        }
        (opened.view, opened.tracking) =
            (document.view, document.tracking.unwrap_or(Tracking::Off));
        Ok(opened)
    }

    fn push(&mut self, keyframe: SavedKeyframe, options: &ReadOptions) -> Result<()> {
        let (read, kind) = (keyframe.read(options)?.universe, keyframe.kind);
        self.generation.clone_from(read.generation());
        // Keyframes under one rule share a node store, and with it the engine's cached results.
        let shares = read.rule() == self.universe.rule();
        self.universe = if shares { read.in_store_of(&self.universe)? } else { read };
        let id = self.timeline.record(kind, &self.universe);
        if kind == KeyframeKind::Cache {
            self.timeline.save_cache(&self.universe);
        }
        if !keyframe.pattern.contains("[[") {
            self.written.insert(id, keyframe.pattern);
        }
        Ok(())
    }
}

fn decimal<Number: FromStr>(text: &str) -> Result<Number> {
    let number = (text.len() <= MAX_DIGITS).then(|| text.parse().ok());
    number.flatten().ok_or(PageError::DamagedDocument)
}
