//! What the lookahead records: checkpoints, and a few figures for every cycle.

use super::cursor::{Counts, Cursor, ShouldPause};
use crate::corewar::{Battle, Dialect, Levels, MAX_PLAYERS};

/// Cycles between checkpoints, until the budget has some of them dropped.
const CHECKPOINT_SPACING: u32 = 256;
/// Cycles between two points of a chart.
const SAMPLE_SPACING: u32 = 64;
/// The lookahead's work between two calls of `should_pause`: about a millisecond.
const SLICE: u64 = 4000;

/// How the players stand at a cycle. Empty seats have zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, tsify::Tsify)]
pub struct Sample {
    pub cycle: u32,
    /// Cells of each player's colour.
    pub territory: [u32; MAX_PLAYERS],
    /// Each player's living processes.
    pub processes: [u32; MAX_PLAYERS],
}

impl Sample {
    pub(crate) fn of(battle: &Battle) -> Self {
        let (territory, processes) = (battle.territory(), battle.process_counts());
        Self { cycle: battle.cycle(), territory, processes }
    }
}

const LEVELS: [Levels; 6] =
    [Levels::LIVES, Levels::CYCLES, Levels::OPERATIONS, Levels::DEATHS, Levels::MOVES, Levels::AFF];

/// At least how many lines a cycle has at each level, or 0 for none.
#[derive(Clone, Copy, Default)]
pub(super) struct LineCounts([u8; LEVELS.len()]);

impl LineCounts {
    pub fn new(counts: &Counts, deaths: u32, dialect: Dialect) -> Self {
        let &Counts { executed, faulty, jumps, reports, affs, drops, .. } = counts;
        let reports = reports + if dialect == Dialect::ZeroOneEdu { drops } else { 0 };
        let counts = [reports, 1, executed - faulty - affs, deaths, executed - jumps, affs];
        Self(counts.map(|count| count.try_into().unwrap_or(u8::MAX)))
    }

    pub fn total(self, levels: Levels) -> usize {
        let chosen = LEVELS.into_iter().zip(self.0).filter(|&(level, _)| levels.intersects(level));
        chosen.map(|(_, count)| usize::from(count)).sum()
    }
}

/// What is kept of every cycle.
struct Entry {
    /// The highest process number so far.
    newest: u32,
    lines: LineCounts,
}

struct Checkpoint {
    cursor: Cursor,
    /// What the lookahead had done by then.
    work: u64,
    size: usize,
}

pub(super) struct Archive {
    lookahead: Cursor,
    /// Cycles played and instructions worked out.
    work: u64,
    /// By cycle. The first is of cycle 0, and is never dropped.
    checkpoints: Vec<Checkpoint>,
    /// Bytes in the checkpoints, besides the first.
    pub size: usize,
    budget: usize,
    entries: Vec<Entry>,
    pub samples: Vec<Sample>,
}

impl Archive {
    pub fn new(start: Cursor, budget: usize) -> Self {
        let first = Entry { newest: start.battle.process_count(), lines: LineCounts::default() };
        Self {
            samples: vec![Sample::of(&start.battle)],
            lookahead: start.clone(),
            work: 0,
            checkpoints: vec![Checkpoint { cursor: start, work: 0, size: 0 }],
            size: 0,
            budget,
            entries: vec![first],
        }
    }

    pub fn frontier(&self) -> u32 {
        self.lookahead.cycle()
    }

    pub fn last_cycle(&self) -> Option<u32> {
        self.lookahead.battle.is_over().then(|| self.frontier())
    }

    /// How many lines a cycle up to the frontier has in a log.
    pub fn lines(&self, cycle: u32) -> LineCounts {
        self.entries[cycle as usize].lines
    }

    /// The cycle in which a process is born, if that is within the frontier.
    pub fn birth(&self, process: u32) -> Option<u32> {
        let cycle = self.entries.partition_point(|entry| entry.newest < process);
        (cycle < self.entries.len()).then_some(cycle as u32)
    }

    /// The last checkpoint that is not after a cycle.
    pub fn checkpoint(&self, cycle: u32) -> &Cursor {
        let after = self.checkpoints.partition_point(|it| it.cursor.cycle() <= cycle);
        &self.checkpoints[after - 1].cursor
    }

    /// Puts a cursor on the checkpoint before a cycle, unless it is already between the two.
    pub fn rewind(&self, cursor: &mut Cursor, cycle: u32) {
        let checkpoint = self.checkpoint(cycle);
        if !(checkpoint.cycle()..=cycle).contains(&cursor.cycle()) {
            *cursor = checkpoint.clone();
        }
    }

    /// Runs the lookahead, and returns whether it got to the cycle or the end without a pause.
    pub fn extend(&mut self, cycle: u32, should_pause: ShouldPause) -> bool {
        let mut asked_at = self.work;
        while self.frontier() < cycle && !self.lookahead.battle.is_over() {
            if self.work - asked_at >= SLICE {
                if should_pause() {
                    return false;
                }
                asked_at = self.work;
            }
            self.record_cycle();
        }
        true
    }

    fn record_cycle(&mut self) {
        let before = self.lookahead.battle.process_count();
        let counts = self.lookahead.step();
        self.work += 1 + u64::from(counts.events);
        let (battle, cycle) = (&self.lookahead.battle, self.frontier());
        let births = if battle.halt().is_some() { 0 } else { counts.forks };
        let deaths = before + births - battle.process_count();
        let newest = self.entries.last().map_or(0, |entry| entry.newest) + births;
        let lines = LineCounts::new(&counts, deaths, battle.dialect());
        self.entries.push(Entry { newest, lines });
        if cycle.is_multiple_of(SAMPLE_SPACING) {
            self.samples.push(Sample::of(battle));
        }
        if cycle.is_multiple_of(CHECKPOINT_SPACING) {
            self.keep_checkpoint();
        }
    }

    fn keep_checkpoint(&mut self) {
        let size = self.lookahead.size();
        // A checkpoint this large would push out the others, and so slow every other seek.
        if size > self.budget / 2 {
            return;
        }
        while self.size + size > self.budget {
            self.size -= self.checkpoints.remove(self.least_useful()).size;
        }
        self.size += size;
        self.checkpoints.push(Checkpoint { cursor: self.lookahead.clone(), work: self.work, size });
    }

    /// The checkpoint whose loss leaves the shortest replay for the bytes that it frees. Going by
    /// work rather than by cycles keeps them closest where the battle is heaviest.
    fn least_useful(&self) -> usize {
        let all = &self.checkpoints;
        let worth = |&index: &usize| {
            let next = all.get(index + 1).map_or(self.work, |checkpoint| checkpoint.work);
            ((next - all[index - 1].work) << 20) / all[index].size as u64
        };
        (1..all.len()).min_by_key(worth).expect("the checkpoint of cycle 0 is not in the budget")
    }
}
