//! One memory budget for the battles that run side by side.
//!
//! While they take more than the budget between them, only one may go on, and the others wait with what they have. So
//! any number of threads need little more than the largest battle does alone, and no result depends on the threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::{Mutex, MutexGuard};

/// Room for hundreds of ordinary battles.
const BUDGET_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(super) struct MemoryBudget {
    used: AtomicUsize,
    /// Held by the battle that may go on over the budget.
    turn: Mutex<()>,
}

/// One battle's part of the budget. Dropping it gives that back.
pub(super) struct Share<'a> {
    budget: &'a MemoryBudget,
    bytes: usize,
    turn: Option<MutexGuard<'a, ()>>,
}

impl MemoryBudget {
    pub fn share(&self) -> Share<'_> {
        Share { budget: self, bytes: 0, turn: None }
    }
}

impl Share<'_> {
    /// Notes what the battle takes now, and waits until it may go on.
    pub fn wait_for_room(&mut self, bytes: usize) {
        self.budget.used.fetch_add(bytes, Relaxed);
        self.budget.used.fetch_sub(std::mem::replace(&mut self.bytes, bytes), Relaxed);
        if self.budget.used.load(Relaxed) <= BUDGET_BYTES {
            self.turn = None;
        } else if self.turn.is_none() && bytes > BUDGET_BYTES / 1024 {
            // Smaller battles go on, since even 1,024 threads of them fit in the budget.
            self.turn = Some(self.budget.turn.lock());
        }
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn over_the_budget_one_battle_grows_at_a_time() {
        let (budget, peak, step) =
            (MemoryBudget::default(), AtomicUsize::new(0), BUDGET_BYTES / 16);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    let mut share = budget.share();
                    for steps in 1..=64 {
                        share.wait_for_room(steps * step);
                        peak.fetch_max(budget.used.load(Relaxed), Relaxed);
                        std::thread::yield_now();
                    }
                });
            }
        });
        // The largest battle, the budget, and a last step or two for each thread.
        assert!((64 * step..=(64 + 16 + 12) * step).contains(&peak.load(Relaxed)));
        assert_eq!(budget.used.load(Relaxed), 0);
    }
}
