//! The count of `live`s, the checks, and who is winning.

use std::cmp::Reverse;

use super::cohorts::Cohorts;
use super::observer::{Death, Observer, Removed};
use super::schedule::Schedule;
use crate::corewar::rules::{
    CYCLE_DELTA, CYCLE_TO_DIE, Dialect, MAX_CHECKS, MAX_PLAYERS, NBR_LIVE,
};

#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub last_live: u32,
    pub lives: u64,
    pub processes: u32,
}

#[derive(Clone)]
pub(super) struct LiveCounter {
    pub cycle_to_die: i32,
    pub next_check: u32,
    pub checks: u32,
    pub lives: u64,
    /// The player last reported alive. Before any `live`, it is the highest-numbered player, or 0 for 01-edu.
    pub leader: u8,
    pub scores: [Score; MAX_PLAYERS],
    pub players: u8,
    dialect: Dialect,
    /// The first cycle in which a `live` saves its process from the next check.
    period_start: u32,
    /// The cycle and process of the `live` that set `leader`, packed so that later turns compare greater.
    latest_live: u64,
}

impl LiveCounter {
    pub fn new(players: u8, dialect: Dialect) -> Self {
        let mut scores = [Score::default(); MAX_PLAYERS];
        scores[..usize::from(players)].fill(Score { processes: 1, ..Score::default() });
        let is_01edu = dialect == Dialect::ZeroOneEdu;
        Self {
            dialect,
            period_start: 1,
            cycle_to_die: CYCLE_TO_DIE,
            next_check: CYCLE_TO_DIE as u32 + u32::from(is_01edu),
            checks: 0,
            lives: 0,
            leader: if is_01edu { 0 } else { players },
            scores,
            players,
            latest_live: 0,
        }
    }

    pub fn processes(&self) -> u32 {
        self.scores.iter().map(|score| score.processes).sum()
    }

    pub fn score(&mut self, player: u8) -> &mut Score {
        &mut self.scores[usize::from(player - 1) % MAX_PLAYERS]
    }

    /// Counts the `live`s of `count` processes, and returns the player whom they name, if any.
    #[inline]
    pub fn count_live(&mut self, argument: i32, cycle: u32, oldest: u32, count: u32) -> Option<u8> {
        self.lives += u64::from(count);
        if !argument as u32 >= u32::from(self.players) {
            return None;
        }
        let player = -argument as u8;
        let score = self.score(player);
        score.last_live = cycle;
        score.lives += u64::from(count);
        let time = u64::from(cycle) << 32 | u64::from(!oldest);
        if time > self.latest_live {
            self.latest_live = time;
            self.leader = player;
        }
        Some(player)
    }

    /// Removes the processes that have run no `live` in this period.
    pub fn remove_silent(
        &mut self,
        cycle: u32,
        cohorts: &mut Cohorts,
        schedule: &mut Schedule,
        observer: &mut impl Observer,
    ) {
        let cycle_to_die = self.cycle_to_die;
        let mut deaths = Vec::new();
        schedule.retain(|(entry, pending)| {
            let id = entry.id();
            if cohorts[id].last_live >= self.period_start {
                return true;
            }
            let (player, pc) = (entry.player(), entry.pc());
            let (process, count) = (cohorts.oldest(id), cohorts.count(id));
            self.score(player).processes -= count;
            observer.removed(&Removed { cycle, process, count, player, pc, pending, cycle_to_die });
            if observer.wants_every_turn() {
                let silent_for = cycle - cohorts[id].last_live;
                let death = |process| Death { process, player, silent_for, cycle_to_die };
                deaths.extend(cohorts.numbers(id).map(death));
            }
            cohorts.remove(id);
            false
        });
        deaths.sort_unstable_by_key(|death| Reverse(death.process));
        deaths.iter().for_each(|death| observer.died(death));
    }

    pub fn start_period(&mut self, cycle: u32, observer: &mut impl Observer) {
        let is_01edu = self.dialect == Dialect::ZeroOneEdu;
        self.checks += 1;
        if self.lives >= NBR_LIVE || self.checks == MAX_CHECKS + u32::from(is_01edu) {
            self.cycle_to_die -=
                if is_01edu { CYCLE_DELTA.min(self.cycle_to_die) } else { CYCLE_DELTA };
            self.checks = 0;
            observer.cycle_to_die_dropped(self.cycle_to_die);
        }
        (self.period_start, self.next_check) = match self.cycle_to_die {
            period if is_01edu => (cycle, cycle + period as u32 + 1),
            period @ 1.. => (cycle + 1, cycle + period as u32),
            // The period has run out: one more cycle is played, and then every process is removed.
            _ => (u32::MAX, cycle + 1),
        };
        self.lives = 0;
        self.scores.iter_mut().for_each(|score| score.lives = 0);
    }
}
