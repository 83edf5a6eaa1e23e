//! The run so far, as keyframes from which any of its generations can be computed again.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::position::ratio;
use crate::life::Universe;
use crate::life::format::Format;

/// How many keyframes are kept only to make going back quick.
const MAX_CACHED: usize = 32;
/// A cached keyframe is made once in this many completed runs or steps.
const ARRIVALS_PER_CACHED: u32 = 16;

/// Why a generation is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum KeyframeKind {
    /// The run starts here, or the user changed the cells.
    Cells,
    /// The user changed only the rule, the grid, or what a script will paste.
    Rule,
    /// It can be computed from the keyframe before, and is kept only to save that time.
    Cache,
}

#[derive(Clone)]
pub(super) struct Keyframe {
    /// Later keyframes have higher ids, and none is used twice.
    pub id: u32,
    pub kind: KeyframeKind,
    pub universe: Rc<Universe>,
}

impl Keyframe {
    pub fn new(kind: KeyframeKind, universe: &Universe) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(1);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self { id, kind, universe: Rc::new(universe.clone()) }
    }

    pub fn generation(&self) -> &BigUint {
        self.universe.generation()
    }

    pub fn is_edit(&self) -> bool {
        self.kind != KeyframeKind::Cache
    }
}

#[derive(Clone)]
pub(super) struct Timeline {
    /// Tells one document's timeline from another's.
    pub id: u32,
    /// The format of the file that the document was opened from.
    pub source: Option<Format>,
    /// By rising generation. Never empty, and the first is of the kind `Cells`.
    keyframes: Vec<Keyframe>,
    /// The furthest generation reached.
    end: BigUint,
    arrivals: u32,
    /// The cached keyframe that is saved with the document.
    saved_cache: Option<u32>,
}

impl Timeline {
    pub fn new(start: &Universe) -> Self {
        let first = Keyframe::new(KeyframeKind::Cells, start);
        let (id, end) = (first.id, start.generation().clone());
        Self { id, source: None, keyframes: vec![first], end, arrivals: 0, saved_cache: None }
    }

    pub fn first(&self) -> &Keyframe {
        &self.keyframes[0]
    }

    pub fn end(&self) -> &BigUint {
        &self.end
    }

    /// The keyframes at or before a generation, and at least the first.
    fn up_to(&self, generation: &BigUint) -> &[Keyframe] {
        let count = self.keyframes.partition_point(|it| it.generation() <= generation);
        &self.keyframes[..count.max(1)]
    }

    /// The last keyframe at or before a generation.
    pub fn before(&self, generation: &BigUint) -> &Keyframe {
        self.up_to(generation).last().unwrap_or(self.first())
    }

    /// The last edit at or before a generation.
    pub fn last_edit(&self, generation: &BigUint) -> &Keyframe {
        self.up_to(generation).iter().rfind(|it| it.is_edit()).unwrap_or(self.first())
    }

    pub fn edits(&self) -> impl Iterator<Item = &Keyframe> {
        self.keyframes.iter().filter(|it| it.is_edit())
    }

    pub fn cell_edits(&self) -> impl DoubleEndedIterator<Item = &Keyframe> {
        self.keyframes.iter().filter(|it| it.kind == KeyframeKind::Cells)
    }

    pub fn has_same_edits(&self, other: &Timeline) -> bool {
        self.last_edit(&self.end).id == other.last_edit(&other.end).id
    }

    /// What a document holds: every edit, and at most one cached keyframe.
    pub fn saved(&self) -> impl Iterator<Item = &Keyframe> {
        self.keyframes.iter().filter(|it| it.is_edit() || Some(it.id) == self.saved_cache)
    }

    /// Replaces a generation and all that followed. Returns the new keyframe's id.
    pub fn record(&mut self, mut kind: KeyframeKind, universe: &Universe) -> u32 {
        let generation = universe.generation();
        if generation < self.first().generation()
            || self.cell_edits().any(|it| it.generation() == generation)
        {
            kind = KeyframeKind::Cells;
        }
        self.keyframes.retain(|it| it.generation() < generation);
        let keyframe = Keyframe::new(kind, universe);
        let id = keyframe.id;
        self.keyframes.push(keyframe);
        self.end.clone_from(generation);
        id
    }

    pub fn extend_to(&mut self, generation: &BigUint) {
        if *generation > self.end {
            self.end.clone_from(generation);
        }
    }

    /// Counts a completed run or step, and now and then caches its result.
    pub fn record_arrival(&mut self, universe: &Universe) {
        self.arrivals += 1;
        if self.arrivals.is_multiple_of(ARRIVALS_PER_CACHED) {
            self.cache(universe);
        }
    }

    /// Caches this generation and has it saved with the document, so that reopening needs no run.
    pub fn save_cache(&mut self, universe: &Universe) {
        self.saved_cache = Some(self.cache(universe));
    }

    /// Returns the id of the keyframe at the universe's generation.
    fn cache(&mut self, universe: &Universe) -> u32 {
        let now = universe.generation();
        if self.before(now).generation() != now {
            let index = self.up_to(now).len();
            self.keyframes.insert(index, Keyframe::new(KeyframeKind::Cache, universe));
            if self.keyframes.iter().filter(|it| !it.is_edit()).count() > MAX_CACHED {
                self.thin(now);
            }
        }
        self.before(now).id
    }

    /// Drops one cached keyframe: the one whose removal leaves the smallest gap relative to its distance from `now`. So
    /// keyframes stay dense near the generation shown.
    fn thin(&mut self, now: &BigUint) {
        let at = |index: usize| self.keyframes.get(index).map_or(&self.end, Keyframe::generation);
        let cost = |index: usize| {
            let distance = now.max(at(index)) - now.min(at(index));
            ratio(&(at(index + 1) - at(index - 1)), &(distance + 1u8))
        };
        let spare = self.keyframes.iter().enumerate().filter(|(_, it)| {
            !it.is_edit() && Some(it.id) != self.saved_cache && it.generation() != now
        });
        if let Some((index, _)) = spare.min_by(|a, b| cost(a.0).total_cmp(&cost(b.0))) {
            self.keyframes.remove(index);
        }
    }

    /// Drops the keyframes that can be computed again. Returns whether there were any.
    pub fn drop_cache(&mut self) -> bool {
        let before = self.keyframes.len();
        self.keyframes.retain(Keyframe::is_edit);
        self.keyframes.len() < before
    }
}
