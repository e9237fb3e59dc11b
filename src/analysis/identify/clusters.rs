//! Taking a pattern of many states apart, into pieces that each repeat alone and never meet another.

use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_integer::Integer;

use crate::Result;
use crate::analysis::job::Meter;
use crate::base::numbers::least_common_multiple;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::shape::{self, Extent, Point, Track};
use crate::universe::{Settings, Universe};

const MOST_CELLS: u64 = 50_000;
const MOST_CLUSTERS: usize = 2000;
const LONGEST_PERIOD: usize = 256;
/// Cells this many ranges apart are tried as one piece. Ships side by side would otherwise seem to be in each other's way.
const GAPS: [i32; 2] = [2, 8];

/// What a piece does, with the corner of its first phase at (0, 0).
struct ClusterBehaviour {
    phases: Vec<Moment>,
    shift: Point,
    /// Widened, so that two that stay clear of each other by the measure of range 1 do so in their own rule.
    extent: Extent,
}

/// What has been learnt of shapes, by their fingerprints.
#[derive(Default)]
pub struct ClusterCache(HashMap<(u64, bool), Option<Arc<ClusterBehaviour>>>);

pub struct RepeatingClusters {
    origin: (BigInt, BigInt),
    placed: Vec<(Point, Arc<ClusterBehaviour>)>,
}

impl ClusterCache {
    pub async fn take_apart(
        &mut self,
        context: &Meter,
        now: &Moment,
        settings: Settings,
    ) -> Result<Option<RepeatingClusters>> {
        let origin = now.cells.corner();
        let can_try = now.topology.is_plane() && now.cells.root().population() <= MOST_CELLS;
        let Some(cells) = can_try.then(|| shape::list(&now.cells, &origin)).flatten() else {
            return Ok(None);
        };
        let all = now.cells.translated(&-&origin.0, &-&origin.1);
        'gaps: for gap in GAPS {
            let (clusters, mut placed) = (shape::clusters(&cells, gap * now.rule.range() as i32), Vec::new());
            if !(2..=MOST_CLUSTERS).contains(&clusters.len()) {
                continue;
            }
            for cluster in clusters {
                let corner = Extent::of(&cluster).first;
                let places = shape::gather(&cluster, &Default::default());
                let own = all.intersection(&places).moved_to(&BigInt::ZERO, &BigInt::ZERO);
                let key = (own.fingerprint(), now.is_in_odd_phase());
                if !self.0.contains_key(&key) {
                    self.0.insert(
                        key,
                        behaviour(context, &Moment { cells: own, ..now.clone() }, settings)
                            .await?
                            .map(Arc::new),
                    );
                }
                let Some(behaviour) = self.0[&key].clone() else { continue 'gaps };
                placed.push((corner, behaviour));
            }
            let tracks: Vec<Track> =
                placed.iter().map(|(corner, behaviour)| behaviour.track(*corner)).collect();
            let meets_earlier = |(index, track): (usize, &Track)| {
                tracks[..index].iter().any(|it| it.last_meets(track).is_some())
            };
            if !tracks.iter().enumerate().any(meets_earlier) {
                return Ok(Some(RepeatingClusters { origin, placed }));
            }
        }
        Ok(None)
    }
}

async fn behaviour(context: &Meter, alone: &Moment, settings: Settings) -> Result<Option<ClusterBehaviour>> {
    let (mut universe, mut phases, mut corners) = (Universe::new(alone, settings)?, Vec::new(), Vec::new());
    let (most_cells, wider) = (8 * alone.cells.root().population() + 200, alone.rule.range() as i32 - 1);
    while phases.len() <= LONGEST_PERIOD {
        let now = universe.moment().without_marks();
        let cells = now.cells.clone();
        let Some(bounds) = cells.bounds().filter(|_| cells.root().population() <= most_cells) else { break };
        let [left, top, right, bottom] = [&bounds.x, &bounds.y, &bounds.right(), &bounds.bottom()]
            .map(|at| i32::try_from(at).unwrap_or(0));
        let is_in_step = !phases.is_empty() && alone.rule.allows_period(phases.len() as u64);
        if is_in_step && alone.cells.translated(&bounds.x, &bounds.y).same_cells(&cells) {
            return Ok(Some(ClusterBehaviour {
                phases,
                shift: Point { x: left, y: top },
                extent: Extent::of(&corners),
            }));
        }
        corners.extend([
            Point { x: left - wider, y: top - wider },
            Point { x: right - 1 + wider, y: bottom - 1 + wider },
        ]);
        phases.push(now);
        context.advance(&mut universe, 1u8).await?;
    }
    Ok(None)
}

impl ClusterBehaviour {
    fn track(&self, corner: Point) -> Track {
        Track::moving(self.extent.moved(corner), self.shift, self.phases.len())
    }

    /// The whole periods in some generations, and the phase after them.
    fn after(&self, generations: i64) -> (i64, &Moment) {
        let (periods, phase) = generations.div_mod_floor(&(self.phases.len() as i64));
        (periods, &self.phases[phase as usize])
    }
}

impl RepeatingClusters {
    pub fn period(&self) -> Option<u64> {
        self.placed
            .iter()
            .map(|(_, behaviour)| behaviour.phases.len() as u64)
            .try_fold(1, least_common_multiple)
    }

    /// As it would be some generations later or earlier, if no pieces overlap.
    pub fn population(&self, generations: i64) -> u64 {
        self.placed
            .iter()
            .map(|(_, behaviour)| behaviour.after(generations).1.live_cells().root().population())
            .sum()
    }

    pub fn after(&self, generations: i64) -> Cells {
        let placed = |(corner, behaviour): &(Point, Arc<ClusterBehaviour>)| {
            let (periods, Moment { cells, .. }) = behaviour.after(generations);
            let along =
                |origin: &BigInt, corner: i32, shift: i32| origin + corner + periods * i64::from(shift);
            let Point { x, y } = behaviour.shift;
            cells.translated(&along(&self.origin.0, corner.x, x), &along(&self.origin.1, corner.y, y))
        };
        self.placed.iter().map(placed).fold(Cells::default(), |all, cluster| all.union(&cluster))
    }
}
