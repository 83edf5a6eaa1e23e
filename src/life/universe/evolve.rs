//! Advancing a universe by generations.

use super::lock::{lock, unchecked};
use super::{EngineSelector, Result, Universe, Workspace};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

/// Successive generations, from [`Universe::evolve_many`].
#[derive(Clone, Debug)]
pub struct Evolution {
    /// The starting state and those after it, all different.
    pub states: Vec<Universe>,
    /// If the state after the last is an earlier one again, its index in `states`.
    pub loops_to: Option<usize>,
}

impl Universe {
    /// Moves on by any number of generations, on whichever engine suits the pattern.
    ///
    /// # Errors
    /// If the pattern outgrows the memory budget or the largest universe. It is then left at some generation on the
    /// way, which [`generation`](Self::generation) tells.
    pub fn advance(&mut self, generations: impl Into<BigUint>) -> Result<()> {
        let target = self.generation() + generations.into();
        self.advance_toward(&target, || false).map(drop)
    }

    /// Moves towards generation `target`, asking `should_pause` about every half millisecond whether to return early.
    /// Returns whether the target is reached. Nothing is lost by a pause: call again to carry on.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use zeroplayer::life::{BigUint, Universe};
    ///
    /// let mut universe = Universe::new();
    /// for (x, y) in [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)] {
    ///     universe.set(x, y, 1)?;
    /// }
    /// let target = BigUint::from(10u8).pow(20);
    /// loop {
    ///     let deadline = Instant::now() + Duration::from_millis(5);
    ///     if universe.advance_toward(&target, || Instant::now() > deadline)? {
    ///         break;
    ///     }
    ///     println!("at generation {}", universe.generation());
    /// }
    /// assert_eq!(universe.population(), 116u8.into());
    /// # Ok::<(), zeroplayer::life::UniverseError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    ///
    /// # Panics
    /// If `should_pause` reads or changes the cells of a snapshot of this universe. It runs while those are locked, so
    /// it should not wait for a universe that another thread is using either.
    pub fn advance_toward(
        &mut self,
        target: &BigUint,
        mut should_pause: impl FnMut() -> bool,
    ) -> Result<bool> {
        let mut should_pause = || unchecked(&mut should_pause);
        while self.generation() < target {
            let paste = self.next_paste().filter(|next| next <= target);
            if paste.is_none() && !self.seeks_periods(target) {
                break;
            }
            // Work on a snapshot, so that if a paste fails, the universe is not left at its generation without it.
            let (mut next, stop) = (self.clone(), paste.as_ref().unwrap_or(target));
            let has_paused = match self.seeks_periods(stop) {
                true => !next.step_skipping_periods(stop, &mut should_pause)?,
                false => !next.run_engine(stop, &mut should_pause)?,
            };
            let is_due = paste.as_ref() == Some(next.generation());
            *self = if is_due { next.with_due_pastes()? } else { next };
            if has_paused || should_pause() {
                return Ok(self.generation() == target);
            }
        }
        self.run_engine(target, &mut should_pause)
    }

    pub(super) fn run_engine(
        &mut self,
        target: &BigUint,
        mut should_pause: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        let workspace = lock(&self.workspace);
        let Workspace { store, engine, .. } = &mut *workspace.borrow_mut();
        let engine = engine.get_or_insert_with(|| EngineSelector::new(&self.rule));
        engine.advance(store, &mut self.now, target, &mut should_pause)
    }

    /// The estimated nanoseconds that this universe and its snapshots have spent advancing. It does not depend on
    /// the machine's speed, so a limit on effort can rest on it.
    pub(crate) fn work_spent(&self) -> u64 {
        lock(&self.workspace).borrow().engine.as_ref().map_or(0, EngineSelector::work_spent)
    }

    /// The name of the engine that last advanced this universe or a snapshot of it, such as `HashLife`.
    pub fn engine_name(&self) -> Option<&'static str> {
        lock(&self.workspace).borrow().engine.as_ref()?.engine_name()
    }

    /// The next generation. This one stays as it is.
    ///
    /// ```
    /// use zeroplayer::life::Universe;
    ///
    /// let mut blinker = Universe::new();
    /// (-1..=1).try_for_each(|x| blinker.set(x, 0, 1))?;
    /// let next = blinker.evolve()?;
    /// assert_eq!((blinker.get(0, 1), next.get(0, 1)), (0, 1));
    /// # Ok::<(), zeroplayer::life::UniverseError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    pub fn evolve(&self) -> Result<Universe> {
        let mut next = self.clone();
        next.advance(1u8)?;
        Ok(next)
    }

    /// This state and the next `steps`, stopping short of the first that has been seen before. A pattern that has
    /// moved is a different state.
    ///
    /// ```
    /// use zeroplayer::life::Universe;
    ///
    /// // A blinker, and a lone cell that dies at once: the states go A, B, C, B, C...
    /// let mut universe = Universe::new();
    /// [-1, 0, 1, 10].into_iter().try_for_each(|x| universe.set(x, 0, 1))?;
    ///
    /// let short = universe.evolve_many(2)?;
    /// assert_eq!((short.states.len(), short.loops_to), (3, None));
    /// let long = universe.evolve_many(3)?;
    /// assert_eq!((long.states.len(), long.loops_to), (3, Some(1)));
    /// # Ok::<(), zeroplayer::life::UniverseError>(())
    /// ```
    ///
    /// # Errors
    /// If the states together outgrow the memory budget.
    pub fn evolve_many(&self, steps: usize) -> Result<Evolution> {
        let mut states = vec![self.clone()];
        // Until the last paste no state can recur. A paste locks its own workspace too, so none is held here.
        while states.len() <= steps && states[states.len() - 1].next_paste().is_some() {
            states.push(states[states.len() - 1].evolve()?);
        }
        // The keys are node ids, which another thread could renumber if the lock were released.
        let _workspace = lock(&self.workspace);
        // If the background flashes, the same cells in an odd and in an even generation are different states.
        let alternates = self.rule.background().period() == 2;
        let key = |state: &Universe| {
            (state.tree().root, state.tree().level, alternates && state.generation().bit(0))
        };
        let mut indices =
            FxHashMap::from_iter([(key(&states[states.len() - 1]), states.len() - 1)]);
        while states.len() <= steps {
            let next = states[states.len() - 1].evolve()?;
            if let Some(index) = indices.insert(key(&next), states.len()) {
                return Ok(Evolution { states, loops_to: Some(index) });
            }
            states.push(next);
        }
        Ok(Evolution { states, loops_to: None })
    }
}
