//! Finds the finest partitions of pieces into stable groups, where an unstable group must absorb another piece.
//!
//! Whether a group is stable depends only on its own pieces. So each unstable piece gets its own breadth-first search,
//! a trial: every grouping with one join, then with two, and so on. Trials that touch the same piece are merged and run
//! again. The remaining trials are independent, so their best answers combine into the best for the whole, however the
//! pieces are numbered.

use std::collections::{BTreeMap, BTreeSet};

use super::context::{Context, Stop};

/// The most groupings that one trial's search keeps at a time.
const MAX_OPEN: usize = 1 << 15;

/// The numbers of some pieces, in rising order.
pub(super) type Group = Vec<u32>;

/// Groups that share no piece, in rising order. A piece that is in none is a group by itself.
pub(super) type Grouping = Vec<Group>;

/// The search for stable groups around some unstable pieces.
pub(super) struct Trial {
    unstable: Vec<u32>,
    /// Every piece that was tried in a group.
    pub touched: BTreeSet<u32>,
    /// The stable groupings with the fewest joins.
    pub best: Vec<Grouping>,
}

/// Caches the pieces that each group needs, and adds up the work of finding them.
struct Needs<F> {
    find: F,
    known: BTreeMap<Group, Vec<u32>>,
    uncharged: usize,
}

impl<F: Fn(&Group) -> (Vec<u32>, usize)> Needs<F> {
    fn of(&mut self, group: &Group) -> Vec<u32> {
        let find = || {
            let (needed, work) = (self.find)(group);
            self.uncharged += work;
            needed
        };
        self.known.entry(group.clone()).or_insert_with(find).clone()
    }
}

/// `find` returns the pieces of which a group must absorb at least one (none if it is stable), and its own work.
pub(super) async fn finest(
    context: &Context,
    pieces: impl Iterator<Item = u32>,
    find: impl Fn(&Group) -> (Vec<u32>, usize),
) -> Result<Vec<Trial>, Stop> {
    let mut needs = Needs { find, known: BTreeMap::new(), uncharged: 0 };
    let mut waiting: Vec<Vec<u32>> =
        pieces.map(|it| vec![it]).filter(|it| !needs.of(it).is_empty()).collect();
    let mut done = Vec::<Trial>::new();
    while let Some(unstable) = waiting.pop() {
        let mut trial =
            Trial { touched: unstable.iter().copied().collect(), unstable, best: Vec::new() };
        let mut open =
            BTreeSet::from([trial.unstable.iter().map(|&it| vec![it]).collect::<Grouping>()]);
        loop {
            context.charge(done.len() + waiting.len()).await?;
            let is_touched = |piece: &u32| trial.touched.contains(piece);
            let finished = done.extract_if(.., |it| !it.touched.is_disjoint(&trial.touched));
            let unstarted = waiting.extract_if(.., |it| it.iter().any(is_touched));
            let mut others: Vec<u32> =
                finished.map(|it| it.unstable).chain(unstarted).flatten().collect();
            if !others.is_empty() {
                others.extend(trial.unstable);
                others.sort_unstable();
                waiting.push(others);
                break;
            }
            open = trial.next_joins(context, open, &mut needs).await?;
            if !trial.best.is_empty() {
                done.push(trial);
                break;
            }
        }
    }
    Ok(done)
}

impl Trial {
    /// Records the groupings of `open` that are stable. If none is, returns those that have one more join.
    async fn next_joins(
        &mut self,
        context: &Context,
        open: BTreeSet<Grouping>,
        needs: &mut Needs<impl Fn(&Group) -> (Vec<u32>, usize)>,
    ) -> Result<BTreeSet<Grouping>, Stop> {
        let (mut next, mut taken) = (BTreeSet::new(), BTreeSet::new());
        for grouping in open {
            let wanting =
                grouping.iter().map(|group| (needs.of(group), group)).filter(|it| !it.0.is_empty());
            match wanting.min_by_key(|it| it.0.len()) {
                None => self.best.push(grouping.clone()),
                Some(_) if !self.best.is_empty() => {}
                Some((choices, group)) => {
                    next.extend(choices.iter().map(|&piece| joined(&grouping, group, piece)));
                    taken.extend(choices);
                }
            }
            context.charge(4 * grouping.len() + std::mem::take(&mut needs.uncharged)).await?;
            if next.len() > MAX_OPEN {
                return Err(Stop::Exhausted);
            }
        }
        if self.best.is_empty() {
            self.touched.extend(taken);
        }
        Ok(next)
    }
}

/// The grouping with `group` merged with the group that holds `piece`.
fn joined(grouping: &Grouping, group: &Group, piece: u32) -> Grouping {
    let (both, mut rest): (Grouping, Grouping) =
        grouping.iter().cloned().partition(|it| it == group || it.contains(&piece));
    let pieces: BTreeSet<u32> = both.into_iter().flatten().chain([piece]).collect();
    rest.push(pieces.into_iter().collect());
    rest.sort_unstable();
    rest
}
