//! Taking a pattern of many states apart, into clusters that each repeat alone and never meet another.

use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::task::IdentifyTask;
use crate::Result;
use crate::analysis::cycle::CellsKey;
use crate::base::numbers::least_common_multiple;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::shape::{self, Extent, Point, Track};
use crate::universe::Universe;

const MOST_CELLS: u64 = 50_000;
const MOST_CLUSTERS: usize = 2000;
const LONGEST_PERIOD: usize = 256;
/// Cells this many ranges apart are tried as one cluster. Without the wider gap, ships side by side would seem to be in
/// each other's way.
const GAPS: [i32; 2] = [2, 8];

/// What a cluster that repeats does alone, with the corner of its first phase at (0, 0).
struct ClusterBehaviour {
    phases: Vec<Moment>,
    shift: Point,
    /// The box round all its phases, widened so that boxes which are clear of each other at range 1 are so in its rule.
    extent: Extent,
}

/// The behaviour of each cluster that has been run, or `None` for one that did not repeat.
#[derive(Default)]
pub struct ClusterCache(HashMap<CellsKey, Option<Arc<ClusterBehaviour>>>);

/// A whole pattern as clusters that each repeat and never meet. Their corners are measured from `origin`.
pub struct RepeatingClusters {
    origin: (BigInt, BigInt),
    placed: Vec<PlacedCluster>,
}

/// A cluster that repeats, and the place of its corner.
struct PlacedCluster {
    corner: Point,
    behaviour: Arc<ClusterBehaviour>,
}

impl ClusterCache {
    /// Returns `None` unless the pattern is on the plane, and is several clusters that repeat and never meet.
    pub async fn take_apart(
        &mut self,
        task: IdentifyTask<'_>,
        now: &Moment,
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
                let own = all.intersection(&shape::to_cells(&cluster, &Default::default()));
                let alone = Moment { cells: own.moved_to(&BigInt::ZERO, &BigInt::ZERO), ..now.clone() };
                let key = CellsKey::of(&alone);
                if !self.0.contains_key(&key) {
                    self.0.insert(key, behaviour(task, &alone).await?.map(Arc::new));
                }
                let Some(behaviour) = self.0[&key].clone() else { continue 'gaps };
                placed.push(PlacedCluster { corner: Extent::of(&cluster).first, behaviour });
            }
            let tracks: Vec<Track> = placed.iter().map(PlacedCluster::track).collect();
            let meets_earlier = |i: usize| tracks[..i].iter().any(|it| it.last_meets(&tracks[i]).is_some());
            if !(0..tracks.len()).any(meets_earlier) {
                return Ok(Some(RepeatingClusters { origin, placed }));
            }
        }
        Ok(None)
    }
}

/// Runs a cluster whose corner is at (0, 0) until it repeats. Returns `None` if it dies, grows or takes too long.
async fn behaviour(task: IdentifyTask<'_>, alone: &Moment) -> Result<Option<ClusterBehaviour>> {
    let (mut universe, mut phases, mut corners) =
        (Universe::new(alone, task.settings)?, Vec::new(), Vec::new());
    let (most_cells, wider) = (8 * alone.cells.root().population() + 200, alone.rule.range() as i32 - 1);
    while phases.len() <= LONGEST_PERIOD {
        let now = universe.moment().without_marks();
        let cells = &now.cells;
        let Some(bounds) = cells.bounds().filter(|_| cells.root().population() <= most_cells) else { break };
        let [left, top, right, bottom] = [&bounds.x, &bounds.y, &bounds.right(), &bounds.bottom()]
            .map(|at| i32::try_from(at).unwrap_or(0));
        let is_in_step = !phases.is_empty() && alone.rule.allows_period(phases.len() as u64);
        if is_in_step && alone.cells.translated(&bounds.x, &bounds.y).is_same_as(cells) {
            let shift = Point { x: left, y: top };
            return Ok(Some(ClusterBehaviour { phases, shift, extent: Extent::of(&corners) }));
        }
        corners.push(Point { x: left - wider, y: top - wider });
        corners.push(Point { x: right - 1 + wider, y: bottom - 1 + wider });
        phases.push(now);
        task.context.advance(&mut universe, 1u8).await?;
    }
    Ok(None)
}

impl PlacedCluster {
    fn track(&self) -> Track {
        Track::moving(self.behaviour.extent.moved(self.corner), self.behaviour.shift, self.period() as usize)
    }

    fn period(&self) -> i64 {
        self.behaviour.phases.len() as i64
    }

    fn phase_after(&self, generations: i64) -> &Moment {
        &self.behaviour.phases[generations.rem_euclid(self.period()) as usize]
    }
}

impl RepeatingClusters {
    pub fn period(&self) -> Option<u64> {
        self.placed.iter().map(|cluster| cluster.period() as u64).try_fold(1, least_common_multiple)
    }

    /// The population some generations later or earlier, if no clusters overlap then.
    pub fn population(&self, generations: i64) -> u64 {
        self.placed.iter().map(|it| it.phase_after(generations).live_cells().root().population()).sum()
    }

    /// The cells as they are some generations later, or as they would have been earlier.
    pub fn after(&self, generations: i64) -> Cells {
        self.placed.iter().fold(Cells::default(), |all, cluster| {
            let (periods, shift) = (generations.div_euclid(cluster.period()), cluster.behaviour.shift);
            let x = &self.origin.0 + cluster.corner.x + periods * i64::from(shift.x);
            let y = &self.origin.1 + cluster.corner.y + periods * i64::from(shift.y);
            all.union(&cluster.phase_after(generations).cells.translated(&x, &y))
        })
    }
}
