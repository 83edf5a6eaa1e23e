//! The threads on which a large step runs.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// 0 stands for all cores.
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// A private pool, since the threads of rayon's global one may all be waiting for the universe that is being advanced.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let count = NonZero::new(COUNT.load(Relaxed)).or(std::thread::available_parallelism().ok())?;
    ThreadPoolBuilder::new().num_threads(NonZero::new(count.get() - 1)?.get()).build().ok()
});

/// Sets how many threads a step may use, in place of all cores. Call it before the first step.
pub fn set_threads(count: usize) {
    COUNT.store(count, Relaxed);
}

/// The helper threads. A caller that is itself on a rayon thread gets none, since the cores are already in use.
fn helpers() -> Option<&'static ThreadPool> {
    rayon::current_thread_index().is_none().then(|| HELPERS.as_ref())?
}

/// How many threads the caller may use, its own included.
pub(crate) fn count() -> usize {
    helpers().map_or(1, |pool| pool.current_num_threads() + 1)
}

/// Runs the first job on the caller's thread and the others beside it, or after it where there are no helpers.
pub(crate) fn run_in_parallel<T: Send>(mut jobs: impl Iterator<Item = T>, run: impl Fn(T) + Sync) {
    let Some(pool) = helpers() else { return jobs.for_each(run) };
    pool.in_place_scope(|scope| {
        let first = jobs.next();
        jobs.for_each(|job| scope.spawn(|_| run(job)));
        first.into_iter().for_each(&run);
    });
}
