//! Long work that can be paused and resumed.
//!
//! The work is written as plain `async` code, and the compiler turns it into the state machine
//! that pausing needs. There is no runtime: a [`Job`] polls its one future, which yields whenever
//! its [`Meter`] has counted a few milliseconds of effort.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use num_bigint::BigUint;

use crate::life::{Universe, UniverseError};

/// Effort is counted, not timed, so that an answer does not depend on the machine. A unit is
/// about a nanosecond.
pub(crate) type Effort = u64;

const BETWEEN_YIELDS: Effort = 2_000_000;
/// The engine's effort between two of its checks for a pause.
const ENGINE_CHECK: Effort = 500_000;
/// The fixed cost of a call to the engine, including examining its result.
const ENGINE_CALL: Effort = 20_000;
/// Pausing the engine has a cost, so it runs for this many checks before the job yields.
const ENGINE_CHECKS_PER_YIELD: u64 = 16;

type Work<T, E> = Pin<Box<dyn Future<Output = Result<T, E>>>>;

/// Runs a job's future to its end, without pausing.
pub(crate) fn complete<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return outcome;
        }
    }
}

pub(crate) struct Job<T, E> {
    begin: Box<dyn Fn(Rc<Meter>) -> Work<T, E>>,
    meter: Rc<Meter>,
    work: Option<Work<T, E>>,
}

impl<T, E> Job<T, E> {
    pub(crate) fn new<F>(begin: impl Fn(Rc<Meter>) -> F + 'static) -> Self
    where
        F: Future<Output = Result<T, E>> + 'static,
    {
        let begin = Box::new(move |meter| Box::pin(begin(meter)) as Work<T, E>);
        Self { begin, meter: Rc::default(), work: None }
    }

    /// Works until done or told to pause. A job that has finished starts again.
    pub(crate) fn resume(&mut self, mut should_pause: impl FnMut() -> bool) -> Result<Poll<T>, E> {
        let mut work = self.work.take().unwrap_or_else(|| (self.begin)(self.meter.clone()));
        loop {
            let outcome = work.as_mut().poll(&mut Context::from_waker(Waker::noop()))?;
            if outcome.is_ready() {
                return Ok(outcome);
            }
            if should_pause() {
                self.work = Some(work);
                return Ok(Poll::Pending);
            }
        }
    }

    /// Works until done.
    pub(crate) fn finish(&mut self) -> Result<T, E> {
        loop {
            if let Poll::Ready(outcome) = self.resume(|| false)? {
                return Ok(outcome);
            }
        }
    }

    pub(crate) fn meter(&self) -> &Meter {
        &self.meter
    }
}

/// Counts a job's effort, and yields at intervals so that the job can pause.
#[derive(Default)]
pub(crate) struct Meter {
    spent: Cell<Effort>,
    last_yield: Cell<Effort>,
    /// How far the job has got, in a unit of its own.
    pub(crate) progress: Cell<u64>,
}

impl Meter {
    pub(crate) fn spent(&self) -> Effort {
        self.spent.get()
    }

    pub(crate) async fn spend(&self, effort: Effort) {
        self.spent.set(self.spent() + effort);
        if self.spent() - self.last_yield.get() >= BETWEEN_YIELDS {
            self.last_yield.set(self.spent());
            let mut has_yielded = false;
            poll_fn(|_| match std::mem::replace(&mut has_yielded, true) {
                true => Poll::Ready(()),
                false => Poll::Pending,
            })
            .await;
        }
    }

    /// Runs for one slice of effort, and says whether the universe has reached `target`.
    pub(crate) async fn approach(
        &self,
        universe: &mut Universe,
        target: &BigUint,
    ) -> Result<bool, UniverseError> {
        let (mut checks, before) = (0, universe.work_spent());
        let is_there = universe.advance_toward(target, || {
            checks += 1;
            checks >= ENGINE_CHECKS_PER_YIELD
        })?;
        let work = universe.work_spent().saturating_sub(before);
        self.spend(work.max(checks * ENGINE_CHECK) + ENGINE_CALL).await;
        Ok(is_there)
    }

    pub(crate) async fn advance(
        &self,
        universe: &mut Universe,
        generations: impl Into<BigUint>,
    ) -> Result<(), UniverseError> {
        let target = universe.generation() + generations.into();
        while !self.approach(universe, &target).await? {}
        Ok(())
    }
}
