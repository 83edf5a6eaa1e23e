//! One memory budget for the battles that run side by side.
//!
//! Each thread has an equal share. A battle that outgrows it is dropped, and played again later on fewer threads, and
//! at last alone, with no limit. Making it wait would not do: the allocator keeps what each thread has once used.

use parking_lot::Mutex;

/// Room for hundreds of ordinary battles.
const BUDGET_BYTES: usize = 256 << 20;
/// Each round divides the threads by this. A larger step would idle more cores, and a smaller one replay more.
const GROWTH: usize = 4;

/// Plays all of `matches` on the threads. `play` gets the bytes that a match may take, and returns whether they were enough.
pub(super) fn play_all<Match: Send, Error: Send>(
    matches: impl Iterator<Item = Match> + Send,
    play: impl Fn(&Match, usize) -> Result<bool, Error> + Sync,
) -> Result<(), Error> {
    let mut threads = rayon::current_num_threads();
    let mut large = play_round(matches, threads, &play)?;
    while !large.is_empty() {
        threads = threads.div_ceil(GROWTH).min(large.len());
        large = play_round(large.into_iter(), threads, &play)?;
    }
    Ok(())
}

/// Returns the matches that outgrew their share.
fn play_round<Match: Send, Error: Send>(
    matches: impl Iterator<Item = Match> + Send,
    threads: usize,
    play: &(impl Fn(&Match, usize) -> Result<bool, Error> + Sync),
) -> Result<Vec<Match>, Error> {
    let (matches, large) = (Mutex::new(matches.fuse()), Mutex::new(Vec::new()));
    let share = if threads == 1 { usize::MAX } else { BUDGET_BYTES / threads };
    let outcomes = rayon::broadcast(|thread| {
        let next = || (thread.index() < threads).then(|| matches.lock().next())?;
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
        assert!(peaks.into_inner().values().sum::<usize>() <= (1 << 30) + 2 * BUDGET_BYTES);
    }
}
