//! Making the user's moves through a battle in order, a frame's worth of work at a time.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::breakpoints::Stop;
use super::inspection::{CellReport, ProcessReport};
use super::replay::{Move, Replay};
use crate::corewar::Status;

/// A move that ignores breakpoints.
#[derive(Clone, Copy, Debug, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Jump {
    /// To a cycle. It replaces the jumps before it, even one that is under way.
    Seek(u32),
    /// By this many cycles.
    Step(i32),
    /// By one instruction of the process with this number.
    NextInstruction(u32),
    PreviousInstruction(u32),
    RewindIfOver,
}

#[derive(Debug, Default, Deserialize, tsify::Tsify)]
pub struct BattleFrameRequest {
    /// Those that were asked for since the last request.
    pub jumps: Vec<Jump>,
    /// While the battle plays, the cycles that are due. They are dropped while a jump is unfinished.
    pub play: Option<u32>,
    /// What to describe besides the arena.
    pub cell: Option<u16>,
    pub process: Option<u32>,
    /// Whether spare time goes into finding the battle's end.
    pub survey: bool,
}

#[derive(Debug, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BattleFrame {
    /// As in [`BattleState`](super::BattleState).
    pub battle: u32,
    pub status: Status,
    /// The cycle to store: the one shown, or the one that a seek is on its way to.
    pub place: u32,
    /// Whether every move is made.
    pub arrived: bool,
    /// Whether play has just come to a breakpoint or to the end.
    pub has_stopped: bool,
    pub stop: Option<Stop>,
    /// Why the battle ended as it did, at its last cycle.
    pub verdict: Option<String>,
    /// The player who wins if nobody is reported alive again, or 0.
    pub leader: u8,
    pub next_check: u32,
    /// The furthest cycle played.
    pub frontier: u32,
    pub last_cycle: Option<u32>,
    /// Addresses.
    pub breakpoints: Vec<u16>,
    pub watched: Vec<u16>,
    pub cell: Option<CellReport>,
    pub process: Option<ProcessReport>,
}

/// A battle, and the moves that are still to be made in it.
pub struct Playback {
    pub(super) battle: u32,
    pub replay: Replay,
    waiting: VecDeque<Jump>,
    under_way: Option<Move>,
}

impl Playback {
    pub(super) fn new(battle: u32, replay: Replay, cycle: u32) -> Self {
        let mut playback = Self { battle, replay, waiting: VecDeque::new(), under_way: None };
        playback.start(Move::Seek(cycle));
        playback
    }

    pub(super) fn place(&self) -> u32 {
        match self.under_way {
            Some(Move::Seek(cycle)) => cycle,
            _ => self.replay.battle().cycle(),
        }
    }

    /// Works on the moves until they are made or `should_pause` says so.
    pub fn frame(
        &mut self,
        request: BattleFrameRequest,
        should_pause: impl Fn() -> bool,
    ) -> BattleFrame {
        // Each request says anew how far to play, so a pause or another speed takes effect at once.
        if matches!(self.under_way, Some(Move::Play(_))) {
            self.under_way = None;
        }
        for jump in request.jumps {
            if matches!(jump, Jump::Seek(_)) {
                (self.waiting, self.under_way) = (VecDeque::new(), None);
            }
            self.waiting.push_back(jump);
        }
        let (mut play, mut has_played) = (request.play.filter(|&cycles| cycles > 0), false);
        while self.under_way.is_none() || self.replay.resume(&should_pause) {
            self.under_way = None;
            let battle = self.replay.battle();
            let (cycle, is_over) = (battle.cycle(), battle.is_over());
            match self.waiting.pop_front() {
                Some(Jump::Seek(cycle)) => self.start(Move::Seek(cycle)),
                Some(Jump::Step(by)) => self.start(Move::Seek(cycle.saturating_add_signed(by))),
                Some(Jump::NextInstruction(it)) => self.start(Move::NextInstruction(it)),
                Some(Jump::PreviousInstruction(it)) => self.start(Move::PreviousInstruction(it)),
                Some(Jump::RewindIfOver) if is_over => self.start(Move::Seek(0)),
                Some(Jump::RewindIfOver) => {}
                None => {
                    let Some(cycles) = play.take() else { break };
                    has_played = true;
                    self.start(Move::Play(cycle.saturating_add(cycles)));
                }
            }
        }
        // A breakpoint is noticed a cycle late. Going back that cycle must not be cut short.
        if self.replay.is_stopping() && has_played {
            self.replay.resume(|| false);
            self.under_way = None;
        }
        if self.under_way.is_none() && request.survey {
            self.replay.survey(&should_pause);
        }
        let (replay, battle) = (&self.replay, self.replay.battle());
        let (breakpoints, watched) = replay.breakpoints.marked();
        BattleFrame {
            battle: self.battle,
            status: battle.status(),
            place: self.place(),
            arrived: self.under_way.is_none(),
            has_stopped: has_played && (replay.stop().is_some() || battle.is_over()),
            stop: replay.stop(),
            verdict: battle.verdict(),
            leader: battle.leader(),
            next_check: battle.next_check(),
            frontier: replay.frontier(),
            last_cycle: replay.last_cycle(),
            breakpoints,
            watched,
            cell: request.cell.map(|address| replay.cell(address)),
            process: request.process.and_then(|number| replay.process(number)),
        }
    }

    fn start(&mut self, step: Move) {
        self.replay.start(step);
        self.under_way = Some(step);
    }
}
