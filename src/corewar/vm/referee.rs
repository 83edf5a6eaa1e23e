//! The count of `live`s, the checks, and who is winning.

use std::cmp::Reverse;

use super::cohorts::Cohorts;
use super::observer::{Death, Observer};
use super::schedule::Schedule;
use crate::corewar::rules::{CYCLE_DELTA, CYCLE_TO_DIE, MAX_CHECKS, MAX_PLAYERS, NBR_LIVE};

#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub last_live: u32,
    pub lives: u64,
    pub processes: u32,
}

#[derive(Clone)]
pub(super) struct Referee {
    pub cycle_to_die: i32,
    pub next_check: u32,
    pub checks: u32,
    pub lives: u64,
    /// The player last reported alive, and until then the last player.
    pub leader: u8,
    pub scores: [Score; MAX_PLAYERS],
    players: u8,
    /// The cycle and the process of the `live` that made the leader, ordered as they are played.
    latest_live: (u32, Reverse<u32>),
}

impl Referee {
    pub fn new(players: u8) -> Self {
        let mut scores = [Score::default(); MAX_PLAYERS];
        scores[..usize::from(players)].fill(Score { processes: 1, ..Score::default() });
        Self {
            cycle_to_die: CYCLE_TO_DIE,
            next_check: CYCLE_TO_DIE as u32,
            checks: 0,
            lives: 0,
            leader: players,
            scores,
            players,
            latest_live: (0, Reverse(0)),
        }
    }

    pub fn processes(&self) -> u32 {
        self.scores.iter().map(|score| score.processes).sum()
    }

    pub fn score(&mut self, player: u8) -> &mut Score {
        &mut self.scores[usize::from(player - 1)]
    }

    /// Counts the `live`s of `count` processes, and returns the player whom they name, if any.
    #[inline]
    pub fn hear_live(&mut self, argument: i32, cycle: u32, oldest: u32, count: u32) -> Option<u8> {
        self.lives += u64::from(count);
        if !(-i32::from(self.players)..0).contains(&argument) {
            return None;
        }
        let player = -argument as u8;
        let score = self.score(player);
        score.last_live = cycle;
        score.lives += u64::from(count);
        if (cycle, Reverse(oldest)) > self.latest_live {
            self.latest_live = (cycle, Reverse(oldest));
            self.leader = player;
        }
        Some(player)
    }

    /// Removes the processes that have not lived in this period, and starts the next.
    pub fn check(
        &mut self,
        cycle: u32,
        cohorts: &mut Cohorts,
        schedule: &mut Schedule,
        observer: &mut impl Observer,
    ) {
        let cycle_to_die = self.cycle_to_die;
        let mut deaths = Vec::new();
        schedule.retain(|id| {
            let silent_for = cycle - cohorts[id].last_live;
            if (silent_for as i32) < cycle_to_die {
                return true;
            }
            let (player, numbers) = (cohorts[id].player(), cohorts.numbers(id));
            self.score(player).processes -= numbers.len() as u32;
            if observer.wants_every_turn() {
                let death = |&process| Death { process, player, silent_for, cycle_to_die };
                deaths.extend(numbers.iter().map(death));
            }
            cohorts.remove(id);
            false
        });
        deaths.sort_unstable_by_key(|death| Reverse(death.process));
        deaths.iter().for_each(|death| observer.died(death));

        self.checks += 1;
        if self.lives >= NBR_LIVE || self.checks == MAX_CHECKS {
            self.cycle_to_die -= CYCLE_DELTA;
            self.checks = 0;
            observer.cycle_to_die_dropped(self.cycle_to_die);
        }
        self.next_check = cycle + self.cycle_to_die.max(1) as u32;
        self.lives = 0;
        self.scores.iter_mut().for_each(|score| score.lives = 0);
    }
}
