//! What a post-mortem notes as the battle is played.
//!
//! The VM runs at full speed, so a cycle's events come in any order. Where several events of one cycle compete, the
//! oldest process's is kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::corewar::operation::Opcode;
use crate::corewar::rules::{MAX_PLAYERS, MEM_SIZE};
use crate::corewar::vm::{Battle, Effect, Executed, Observer, Removed};

/// A process at an address in a cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Event {
    pub cycle: u32,
    pub process: u32,
    pub address: u16,
}

impl Event {
    /// A key that sorts events in order of play: within a cycle, the oldest process plays last.
    pub fn order(&self) -> impl Ord + use<> {
        (self.cycle, Reverse(self.process))
    }
}

/// The count, the first and the last of the events of one kind.
#[derive(Clone, Copy)]
pub(super) struct Series {
    pub count: u64,
    pub first: Event,
    pub last: Event,
}

fn add(series: &mut Option<Series>, event: Event, count: u32) {
    let series = series.get_or_insert(Series { count: 0, first: event, last: event });
    series.count += u64::from(count);
    series.first = series.first.min(event);
    series.last = std::cmp::max_by_key(series.last, event, Event::order);
}

/// Who last wrote a cell, and when. Cycle 0 means that it is still as it was loaded.
#[derive(Clone, Copy)]
pub(super) struct Write {
    pub player: u8,
    pub event: Event,
}

/// Where a process was when a check removed it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    /// On a byte that this other player loaded or wrote.
    Foreign(u8),
    Empty,
    Forking,
    OwnCode,
    /// The period had shrunk to nothing, so every process was removed.
    End,
}

#[derive(Default)]
pub(super) struct PlayerRecord {
    /// The first byte of another player's that it ran, and the write that put it there.
    pub foreign: Option<(Event, Write)>,
    /// Its `live`s, indexed by the player that they named, or 0 for nobody.
    pub lives: [Option<Series>; MAX_PLAYERS + 1],
    pub deaths: BTreeMap<Cause, Option<Series>>,
}

/// How often the operation that was loaded at an address has run there.
#[derive(Clone, Copy, Default)]
pub(super) struct Runs {
    pub own: u64,
    pub foreign: u64,
    /// How many of the owner's runs jumped or forked.
    pub taken: u64,
}

pub(super) struct Recorder {
    cycle: u32,
    /// Each cell's byte and owner at the start.
    loaded: Vec<(u8, u8)>,
    writes: Vec<Write>,
    pub runs: Vec<Runs>,
    players: [PlayerRecord; MAX_PLAYERS],
}

impl Recorder {
    pub fn new(battle: &Battle) -> Self {
        let owners = battle.owners().iter().copied();
        Self {
            cycle: 0,
            loaded: battle.memory().iter().copied().zip(owners.clone()).collect(),
            writes: owners.map(|player| Write { player, event: Event::default() }).collect(),
            runs: vec![Runs::default(); MEM_SIZE],
            players: Default::default(),
        }
    }

    pub fn player(&self, number: u8) -> &PlayerRecord {
        &self.players[usize::from(number - 1)]
    }

    /// Notes the first foreign byte among those that a process runs.
    fn run_bytes(&mut self, player: u8, process: u32, addresses: std::ops::Range<u16>) {
        let foreign = &mut self.players[usize::from(player - 1)].foreign;
        if foreign.is_some_and(|(first, _)| (first.cycle, first.process) < (self.cycle, process)) {
            return;
        }
        let mut cells =
            addresses.map(|it| it % MEM_SIZE as u16).map(|it| (it, self.writes[usize::from(it)]));
        if let Some((address, write)) =
            cells.find(|(_, write)| ![0, player].contains(&write.player))
        {
            *foreign = Some((Event { cycle: self.cycle, process, address }, write));
        }
    }
}

impl Observer for Recorder {
    fn cycle_started(&mut self, cycle: u32) {
        self.cycle = cycle;
    }

    fn wants_fetches(&self) -> bool {
        true
    }

    fn fetched(&mut self, process: u32, player: u8, pc: u16) {
        self.run_bytes(player, process, pc..pc + 1);
    }

    fn executed(&mut self, executed: &Executed<'_>) {
        let &Executed { cycle, process, count, player, pc, instruction, effect, .. } = executed;
        let event = Event { cycle, process, address: pc };
        self.run_bytes(player, process, pc + 1..pc + u16::from(instruction.length));

        let (byte, owner) = self.loaded[usize::from(pc)];
        if byte == instruction.opcode as u8 {
            let runs = &mut self.runs[usize::from(pc)];
            let is_taken = owner == player && matches!(effect, Effect::Jump(_) | Effect::Fork(_));
            *if owner == player { &mut runs.own } else { &mut runs.foreign } += u64::from(count);
            runs.taken += if is_taken { count.into() } else { 0 };
        }
        if instruction.opcode == Opcode::Live {
            let named = usize::from(executed.reported_alive.unwrap_or(0));
            add(&mut self.players[usize::from(player - 1)].lives[named], event, count);
        } else if let Effect::Write { address, .. } = effect {
            for cell in usize::from(address)..usize::from(address) + 4 {
                let last = &mut self.writes[cell % MEM_SIZE];
                if event.order() > last.event.order() {
                    *last = Write { player, event };
                }
            }
        }
    }

    fn removed(&mut self, removed: &Removed) {
        let &Removed { cycle, process, count, player, pc, pending, cycle_to_die } = removed;
        let cause = match self.writes[usize::from(pc)].player {
            _ if cycle_to_die <= 0 => Cause::End,
            0 => Cause::Empty,
            owner if owner != player => Cause::Foreign(owner),
            _ if matches!(pending, Some(Opcode::Fork | Opcode::Lfork)) => Cause::Forking,
            _ => Cause::OwnCode,
        };
        let deaths = self.players[usize::from(player - 1)].deaths.entry(cause).or_default();
        add(deaths, Event { cycle, process, address: pc }, count);
    }
}
