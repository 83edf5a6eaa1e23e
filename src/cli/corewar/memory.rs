//! One memory budget for the battles that run side by side.
//!
//! The first thread has no limit, so that every battle can be played. The other threads, the helpers, share the budget
//! equally. A battle that outgrows a helper's share is dropped, and replayed in a round with fewer helpers, and finally
//! with none. Pausing it instead would free nothing: the allocator keeps each thread's peak memory.

use parking_lot::Mutex;

/// Room for hundreds of ordinary battles.
const BUDGET_BYTES: usize = 256 << 20;
/// Each round divides the helpers by this. A larger step would idle more cores, and a smaller one replay more.
const GROWTH: usize = 4;

/// Plays all of `matches` on the threads. `play` gets the bytes that a match may take, and returns whether they were enough.
pub(super) fn play_all<Match: Send, Error: Send>(
    matches: impl Iterator<Item = Match> + Send,
    play: impl Fn(&Match, usize) -> Result<bool, Error> + Sync,
) -> Result<(), Error> {
    let mut helpers = rayon::current_num_threads() - 1;
    let mut large = play_round(matches, helpers, &play)?;
    while !large.is_empty() {
        helpers = helpers.div_ceil(GROWTH).min(helpers - 1).min(large.len() - 1);
        large = play_round(large.into_iter(), helpers, &play)?;
    }
    Ok(())
}

/// Returns the matches that outgrew their share.
fn play_round<Match: Send, Error: Send>(
    matches: impl Iterator<Item = Match> + Send,
    helpers: usize,
    play: &(impl Fn(&Match, usize) -> Result<bool, Error> + Sync),
) -> Result<Vec<Match>, Error> {
    let (matches, large) = (Mutex::new(matches.fuse()), Mutex::new(Vec::new()));
    let outcomes = rayon::broadcast(|thread| {
        let share = match thread.index() {
            0 => usize::MAX,
            index if index <= helpers => BUDGET_BYTES / helpers,
            _ => return Ok(()),
        };
        let next = || matches.lock().next();
        while let Some(taken) = next() {
            if !play(&taken, share)? {
                large.lock().push(taken);
            }
        }
        Ok(())
    });
    outcomes.into_iter().collect::<Result<(), Error>>()?;
    Ok(large.into_inner())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn every_match_is_played_and_only_one_thread_goes_over_the_budget() {
        let sizes: Vec<usize> = (0..200).map(|it| 1 << (it % 31)).collect();
        let (played, peaks) = (Mutex::new(Vec::new()), Mutex::new(BTreeMap::new()));
        let play = |&size: &usize, share: usize| {
            let mut peaks = peaks.lock();
            let peak = peaks.entry(rayon::current_thread_index()).or_insert(0);
            *peak = size.min(share).max(*peak);
            played.lock().extend((size <= share).then_some(size));
            Ok::<_, ()>(size <= share)
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(16).build().unwrap();
        pool.install(|| play_all(sizes.iter().copied(), play)).unwrap();
        let played = played.into_inner();
        assert_eq!((played.len(), played.iter().sum()), (200, sizes.iter().sum::<usize>()));
        assert!(peaks.into_inner().values().sum::<usize>() <= (1 << 30) + 3 * BUDGET_BYTES);
    }

    #[test]
    fn on_two_threads_no_match_within_the_budget_is_played_twice() {
        // The barrier makes sure that each of the two threads takes a match.
        let (both, shares) = (Barrier::new(2), Mutex::new(Vec::new()));
        let play = |_: &u8, share: usize| {
            shares.lock().push(share);
            both.wait();
            Ok::<_, ()>(true)
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        pool.install(|| play_all(0..2, play)).unwrap();
        assert_eq!(shares.into_inner().into_iter().min(), Some(BUDGET_BYTES));
    }
}
