//! Where the view's snapshots come from: a battle of its own, or a server's clients.

use std::net::SocketAddr;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crate::cli::corewar::server::Event;
use crate::corewar::{Battle, Snapshot};

/// How long a result stays on screen before the next battle replaces it.
const RESULT_TIME: Duration = Duration::from_secs(2);

pub(super) trait Feed {
    /// Moves on by this many cycles, or by as many as it can before the deadline.
    fn advance(&mut self, cycles: u32, deadline: Instant);

    /// Moves on by one cycle, or by one frame of a remote battle.
    fn step(&mut self, deadline: Instant) {
        self.advance(1, deadline);
    }

    /// Sets whether an occupied cell takes the colour of its process's player, where that is known.
    fn mark_owners(&mut self, _is_on: bool) {}

    fn snapshot(&self) -> Option<&Snapshot>;

    /// Lines for the foot of the screen.
    fn notices(&self) -> Vec<String>;
}

pub(super) struct Local<'a> {
    battle: &'a mut Battle,
    snapshot: Snapshot,
    marks_owners: bool,
}

impl<'a> Local<'a> {
    pub fn new(battle: &'a mut Battle) -> Self {
        Self { snapshot: battle.snapshot(), battle, marks_owners: false }
    }
}

impl Feed for Local<'_> {
    fn advance(&mut self, cycles: u32, deadline: Instant) {
        const BUDGET: u64 = 20_000;
        let target = self.battle.cycle().saturating_add(cycles);
        while self.battle.cycle() < target && !self.battle.is_over() {
            self.battle.run_within(target, BUDGET, &mut ());
            if Instant::now() >= deadline {
                break;
            }
        }
        if self.battle.cycle() != self.snapshot.status.cycle {
            self.snapshot = self.battle.snapshot();
        }
    }

    fn mark_owners(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.marks_owners, is_on) && !is_on {
            self.snapshot = self.battle.snapshot();
        } else if is_on {
            let cells = self.snapshot.cells.iter_mut().zip(self.battle.process_owners());
            cells.filter(|(cell, _)| cell.occupied).for_each(|(cell, owner)| cell.owner = owner);
        }
    }

    fn snapshot(&self) -> Option<&Snapshot> {
        Some(&self.snapshot)
    }

    fn notices(&self) -> Vec<String> {
        self.battle.verdict().into_iter().collect()
    }
}

pub(super) struct Remote {
    address: SocketAddr,
    events: Receiver<Event>,
    /// An event that has been received, but is not yet due to be shown.
    held: Option<Event>,
    client: Option<SocketAddr>,
    snapshot: Option<Snapshot>,
    /// Frames up to this cycle are due. With `None`, the next frame is due whatever its cycle.
    target: Option<u32>,
    result_until: Instant,
    last_drop: Option<String>,
}

impl Remote {
    pub fn new(address: SocketAddr, events: Receiver<Event>) -> Self {
        Self {
            address,
            events,
            held: None,
            client: None,
            snapshot: None,
            target: None,
            result_until: Instant::now(),
            last_drop: None,
        }
    }

    /// Takes an event, or gives it back if it is not due.
    fn take(&mut self, event: Event) -> Option<Event> {
        match event {
            Event::Connected(_) if Instant::now() < self.result_until => return Some(event),
            Event::Connected(client) => (self.client, self.target) = (Some(client), None),
            Event::Frame(ref frame) if self.target.is_some_and(|it| it < frame.status.cycle) => {
                return Some(event);
            }
            Event::Frame(frame) => {
                self.target.get_or_insert(frame.status.cycle);
                if frame.status.winner.is_some() {
                    (self.client, self.result_until) = (None, Instant::now() + RESULT_TIME);
                }
                self.snapshot = Some(frame);
            }
            Event::Dropped(message) => (self.client, self.last_drop) = (None, Some(message)),
        }
        None
    }
}

impl Feed for Remote {
    fn advance(&mut self, cycles: u32, deadline: Instant) {
        self.target = self.target.map(|target| target.saturating_add(cycles));
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let Some(event) = self.held.take().or_else(|| self.events.recv_timeout(left).ok())
            else {
                break;
            };
            self.held = self.take(event);
            if self.held.is_some() {
                return;
            }
        }
        // If the client lags, pull the target back to its cycle, or a pause would not act until it caught up.
        self.target = self.target.and(self.snapshot.as_ref().map(|it| it.status.cycle));
    }

    fn step(&mut self, deadline: Instant) {
        self.target = None;
        self.advance(0, deadline);
    }

    fn snapshot(&self) -> Option<&Snapshot> {
        self.snapshot.as_ref()
    }

    fn notices(&self) -> Vec<String> {
        let state = match self.client {
            Some(client) => format!("Listening on {}: battle from {client}", self.address),
            None => format!("Listening on {}: waiting for a battle", self.address),
        };
        self.last_drop.iter().cloned().chain([state]).collect()
    }
}
