//! Separate periodic objects, and the question of whether they will stay separate.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;

use super::cells::ListedCell;
use super::context::{Context, Stop};
use super::encounter::Encounter;
use super::lanes::Lanes;
use super::object::Object;
use super::topology::Topology;

/// Comparing this many pairs of objects is charged as the effort of one cell.
const PAIRS_PER_CELL: usize = 4;

/// Whether the objects of a [`Constellation`] will ever touch.
pub(super) enum Forecast {
    /// Nothing will ever touch. It lists the objects that were close in the past.
    Apart(Vec<Encounter>),
    /// Something is heading for something else, or for the edge of the grid.
    Converging,
    /// Some neighbours have not yet been seen in every combination of their phases.
    Unproven,
}

pub(super) struct Constellation {
    pub objects: Vec<Object>,
    /// The time of every object's phase 0.
    pub epoch: u64,
    /// For how many generations after `epoch` the objects were seen not to touch.
    pub observed: u64,
}

impl Constellation {
    /// The cells at any time, assuming that the objects do not interact.
    pub(super) fn cells_at(&self, time: u64, topology: Topology) -> Vec<ListedCell> {
        let since = time as i64 - self.epoch as i64;
        topology.wrapped(self.objects.iter().flat_map(|object| object.cells_after(since)))
    }

    pub(super) async fn forecast(&self, context: &Context) -> Result<Forecast, Stop> {
        if !self.objects.iter().all(|object| context.topology.is_open_to(object.shift)) {
            return Ok(Forecast::Converging);
        }
        let epoch = i128::from(self.epoch);
        let (mut encounters, mut is_proven) = (Vec::new(), true);
        let mut kinds = BTreeMap::<_, Vec<usize>>::new();
        for (index, object) in self.objects.iter().enumerate() {
            kinds.entry((object.period(), object.shift)).or_default().push(index);
        }
        let kinds: Vec<Vec<usize>> = kinds.into_values().collect();
        for (kind, ours) in kinds.iter().enumerate() {
            for theirs in &kinds[..=kind] {
                let (flier, other) = (&self.objects[ours[0]], &self.objects[theirs[0]]);
                let is_abreast = flier.has_velocity_of(other);
                let is_seen = flier.period().lcm(&other.period()) <= self.observed;
                if is_abreast && (is_seen || !is_proven) {
                    continue;
                }
                let lanes = Lanes::new(flier, &self.objects, theirs, self.epoch, context.topology);
                context.charge(theirs.len()).await?;
                for &own in ours {
                    let object = &self.objects[own];
                    let (others, work) = lanes.in_the_way_of(object);
                    context.charge(work.div_ceil(PAIRS_PER_CELL)).await?;
                    for other in others {
                        let near =
                            object.times_near(&self.objects[other], (0, 0), context.topology);
                        if near.is_empty() {
                        } else if is_abreast {
                            is_proven = false;
                        } else if *near.end() >= i128::from(self.observed) {
                            return Ok(Forecast::Converging);
                        } else if *near.end() >= -epoch {
                            let time = |since: &i128| (epoch + since.clamp(&-epoch, &0)) as u64;
                            let times = time(near.start())..=time(near.end());
                            encounters.push(Encounter { objects: [own, other], times });
                        }
                    }
                    if is_abreast && !is_proven {
                        break;
                    }
                }
            }
        }
        Ok(if is_proven { Forecast::Apart(encounters) } else { Forecast::Unproven })
    }
}

/// The least common multiple of the objects' periods.
pub(super) fn common_period(objects: &[&Object]) -> BigUint {
    objects.iter().fold(1_u8.into(), |period, object| period.lcm(&object.period().into()))
}
