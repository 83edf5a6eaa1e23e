//! The statistics usually quoted for a still life, an oscillator or a spaceship.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::cells::ListedCell;
use super::code::Orientation;
use super::context::{Context, Stop};
use super::object::Object;
use super::rule_range::{RuleRange, rule_ranges};

/// The largest box that gets a map of its cells' periods.
const MAX_MAPPED_AREA: u64 = 1 << 16;

/// Measurements over one period of an object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Statistics {
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The share of an oscillator's cells that ever change.
    pub volatility: Option<f64>,
    /// The share of them that have its full period.
    pub strict_volatility: Option<f64>,
    /// Its mod: the generations until it recurs in any orientation. `None` if it depends on its grid.
    #[serde(rename = "mod")]
    pub modulus: Option<u64>,
    /// The population of the smallest phase.
    pub min_population: usize,
    /// The population of the largest phase.
    pub max_population: usize,
    /// The rules in which it evolves the same way. Only Life-like and Generations rules have ranges.
    pub rule_ranges: Vec<RuleRange>,
    /// For an oscillator, each cell's own period, row by row, and 0 where there is never a cell.
    pub period_map: Option<Vec<Vec<u64>>>,
}

impl Statistics {
    /// `is_alone` tells whether the object's phases are those of the unbounded plane.
    pub(super) async fn of(
        context: &Context,
        object: &Object,
        is_alone: bool,
    ) -> Result<Self, Stop> {
        let (period, mut changes) = (object.period(), 0);
        for (time, cells) in (1..).zip(&object.phases) {
            let next: Vec<ListedCell> = object.cells_after(time).collect();
            let both = cells.iter().map(|it| (it, &next)).chain(next.iter().map(|it| (it, cells)));
            let changed = both.filter(|(cell, others)| others.binary_search(cell).is_err());
            changes += changed.map(|(cell, _)| (cell.x, cell.y)).collect::<FxHashSet<_>>().len();
            context.charge(cells.len()).await?;
        }
        let periods = (period > 1 && !object.moves()).then(|| cell_periods(object));
        let share = |counts: &dyn Fn(u64) -> bool| {
            periods
                .as_ref()
                .map(|all| all.values().filter(|&&it| counts(it)).count() as f64 / all.len() as f64)
        };
        let (area, (width, height)) = (object.envelope, object.envelope.size());
        let mapped = periods.as_ref().filter(|_| width.saturating_mul(height) <= MAX_MAPPED_AREA);
        let populations = object.phases.iter().map(Vec::len);
        Ok(Self {
            heat: changes as f64 / period as f64,
            volatility: share(&|own| own > 1),
            strict_volatility: share(&|own| own == period),
            modulus: is_alone.then(|| modulus(context, object)),
            min_population: populations.clone().min().unwrap_or(0),
            max_population: populations.max().unwrap_or(0),
            rule_ranges: rule_ranges(context, object, is_alone).await?,
            period_map: mapped.map(|periods| {
                let row =
                    |y| (area.left..=area.right).map(move |x| *periods.get(&(x, y)).unwrap_or(&0));
                (area.top..=area.bottom).map(|y| row(y).collect()).collect()
            }),
        })
    }

    /// The map as lines of aligned numbers, with a dot where there is never a cell.
    pub fn period_map_text(&self) -> Option<String> {
        let map = self.period_map.as_ref()?;
        let width = map.iter().flatten().max()?.to_string().len();
        let entry = |&period: &u64| match period {
            0 => format!("{:>width$}", "."),
            _ => format!("{period:>width$}"),
        };
        let line = |row: &Vec<u64>| row.iter().map(entry).collect::<Vec<_>>().join(" ") + "\n";
        Some(map.iter().map(line).collect())
    }
}

fn divisors(period: u64) -> impl Iterator<Item = u64> {
    (1..=period).filter(move |&part| period.is_multiple_of(part))
}

fn cell_periods(object: &Object) -> FxHashMap<(i64, i64), u64> {
    let mut histories = FxHashMap::<_, Vec<(u64, u8)>>::default();
    for (time, cells) in (0..).zip(&object.phases) {
        cells
            .iter()
            .for_each(|it| histories.entry((it.x, it.y)).or_default().push((time, it.state)));
    }
    let (period, lags) = (object.period(), Vec::from_iter(divisors(object.period())));
    let own_period = |history: &[(u64, u8)]| {
        let repeats = |&lag: &u64| {
            history.iter().all(|&(time, state)| {
                history.binary_search(&((time + lag) % period, state)).is_ok()
            })
        };
        lags.iter().copied().find(repeats).unwrap_or(period)
    };
    histories.into_iter().map(|(position, history)| (position, own_period(&history))).collect()
}

fn modulus(context: &Context, object: &Object) -> u64 {
    let tiling = context.rule().tiling();
    let images: Vec<_> =
        Orientation::all(tiling).map(|it| it.apply(tiling, object.cells_after(0))).collect();
    let is_back = |&lag: &u64| {
        let phase: Vec<ListedCell> = object.cells_after(lag as i64).collect();
        images.iter().any(|image| context.recurrence(image, &phase, lag).is_some())
    };
    divisors(object.period()).find(is_back).unwrap_or(object.period())
}
