//! What `auto` expects of the rest of a run, and so how much it may lose on HashLife.
//!
//! What dense and tiles cost is steady and easy to measure. What HashLife costs is not, and it is slowest just before
//! it wins. So it is given a *loss limit*: the fuel that it may spend beyond what they would have. For an orderly
//! pattern that is half of what they need for the whole run, so that whichever is better, the run seldom takes twice as
//! long. Chaos gets far less.

use hashbrown::HashSet;

use crate::cells::{Cells, LEAF_LEVEL, Leaf, Node};
use crate::rule::{Family, Rule};
use crate::topology::Topology;

/// The loss limit for an orderly pattern, as a share of the whole run. It leaves room for error in the fuel.
const ORDERLY_SHARE: f64 = 0.5;
/// The most times that the age of a run is expected to double while its growth lasts.
const MOST_DOUBLINGS: f64 = 2.0;
/// The least loss limit, as a share of the work done.
const SHARE_OF_PAST: f64 = 1.0 / 24.0;
/// The loss limit for chaos, or for a run that is soon over, as a share of the work left.
const SHARE_OF_FUTURE: f64 = 1.0 / 16.0;
/// The most that such a limit may come to, as a share of the work done.
const MOST_OF_PAST: f64 = 1.0 / 3.0;
/// The fuel left below which a run is soon over.
const NOTICEABLE_WAIT: f64 = 1.5e7;
/// The fuel left, with its expected growth, below which a run is soon over. It is higher since growth is less sure.
const NOTICEABLE_FORECAST: f64 = 4e7;
/// A pattern is dying down if it is below this share of its peak population, and is still thinning or calming.
const DYING_DOWN_BELOW: f64 = 0.8;
/// A pattern is thinning if it has less than this share of the cells that it had halfway through the run so far.
const STILL_THINNING: f64 = 0.97;
/// A pattern is calming if a generation takes less than this share of what it took halfway through the run so far.
const STILL_CALMING: f64 = 0.85;
/// The work left for a pattern that is dying down, as a share of what its present cost suggests.
const LEFT_WHEN_DYING_DOWN: f64 = 1.0 / 14.0;
/// The least average number of cells in the leaves of chaos.
const CROWDED_LEAF: f64 = 30.0;
/// The least share of the leaves of chaos that are unlike any other.
const VARIED_LEAVES: f64 = 0.8;
const SAMPLED_LEAVES: u64 = 1 << 13;
/// A population that grows this many times in a doubling of time is no methuselah's.
const RAPID_GROWTH: f64 = 3.0;
/// The fuel left below which a run that grows rapidly is soon over.
const SHORT_WAIT: f64 = 3e6;
/// What is on a finite board meets itself within about this many generations for each cell of its side.
const GENERATIONS_PER_SIDE: f64 = 2.0;
/// Nearer than this to an edge that does not wrap, HashLife's steps are too short to gain anything.
const LEAST_CLEARANCE: u32 = 16;

/// The cost and the population of a run at one generation.
#[derive(Clone, Copy)]
pub struct CostSample {
    /// The generations since the start of the run.
    pub generation: f64,
    /// The fuel that a generation takes without HashLife.
    pub cost: f64,
    pub population: f64,
}

/// The samples of a run so far, from which the work that is left is foreseen.
pub struct WorkForecast {
    rule: Rule,
    topology: Topology,
    samples: Vec<CostSample>,
    /// The highest population among the samples.
    peak: f64,
    /// What the run so far would have cost without HashLife.
    past: f64,
    /// Whether the cells, when last seen, gave HashLife little hope.
    is_unpromising: bool,
}

impl WorkForecast {
    pub fn new(start: CostSample, rule: &Rule, topology: Topology) -> Self {
        let (rule, samples) = (rule.clone(), vec![start]);
        Self { rule, topology, samples, peak: start.population, past: 0.0, is_unpromising: false }
    }

    pub fn latest(&self) -> CostSample {
        self.samples[self.samples.len() - 1]
    }

    /// Returns the last sample from the first half of the run.
    fn halfway(&self) -> CostSample {
        let half = self.latest().generation / 2.0;
        self.samples[self.samples.partition_point(|sample| sample.generation <= half) - 1]
    }

    /// Adds a sample. `spent` is what the generations since the last one took, or would have taken, without HashLife.
    pub fn note(&mut self, sample: CostSample, spent: f64) {
        self.samples.push(sample);
        (self.peak, self.past) = (self.peak.max(sample.population), self.past + spent);
    }

    /// Notes whether these cells give HashLife little hope.
    pub fn inspect(&mut self, cells: &Cells) {
        self.is_unpromising = self.is_near_hard_edge(cells) || is_chaotic(&self.rule.live_cells(cells));
    }

    pub fn forget_inspection(&mut self) {
        self.is_unpromising = false;
    }

    /// Whether any cell is near an edge that does not wrap.
    fn is_near_hard_edge(&self, cells: &Cells) -> bool {
        let is_hard = !self.topology.is_plane() && self.topology.wrap_shifts().is_none();
        let reach = || cells.bounds().map(|bounds| bounds.grown(&LEAST_CLEARANCE.into()));
        is_hard && reach().is_some_and(|reach| !self.topology.area(reach.clone()).encloses(&reach))
    }

    fn is_dying_down(&self) -> bool {
        let (now, before) = (self.latest(), self.halfway());
        now.population < self.peak * DYING_DOWN_BELOW
            && (now.population < before.population * STILL_THINNING || now.cost < before.cost * STILL_CALMING)
    }

    /// Returns the longer side of the board, if it is finite.
    fn side(&self) -> Option<f64> {
        Some(self.topology.width()?.max(self.topology.height()?).into())
    }

    /// Returns how many of the `remaining` generations will have to be computed. A finite board comes round to a cycle.
    pub fn generations_ahead(&self, remaining: f64) -> f64 {
        let cycle = self.side().map(|side| self.latest().generation.max(GENERATIONS_PER_SIDE * side));
        remaining.min(cycle.unwrap_or(remaining))
    }

    /// Returns the fuel that the rest of the run would take without HashLife, if it got no dearer.
    pub fn work_left(&self, remaining: f64) -> f64 {
        let share = if self.is_dying_down() { LEFT_WHEN_DYING_DOWN } else { 1.0 };
        self.generations_ahead(remaining) * self.latest().cost * share
    }

    /// Returns the fuel that HashLife may take beyond what dense or tiles would, after `spent` fuel on any engine.
    pub fn loss_limit(&self, remaining: f64, spent: f64) -> f64 {
        let future = self.work_left(remaining);
        let modest = (future * SHARE_OF_FUTURE).min(spent * MOST_OF_PAST).max(spent * SHARE_OF_PAST);
        let growth = self.growth(remaining);
        let is_rapid =
            self.latest().population > self.halfway().population * RAPID_GROWTH && growth > RAPID_GROWTH;
        let is_short = future < if is_rapid { SHORT_WAIT } else { NOTICEABLE_WAIT }
            && future * growth < NOTICEABLE_FORECAST;
        // The chaos of a Generations rule is many like ships, which pass for order, and HashLife has no vector kernel
        // for it.
        let is_generations = matches!(self.rule.family(), Family::Generations(..));
        if is_short || is_generations || self.is_unpromising || self.is_dying_down() {
            return modest;
        }
        modest.max((self.past.min(spent) + future * growth) * ORDERLY_SHARE)
    }

    /// Returns how much dearer a generation will be. What has been growing is taken to do so for a little longer.
    fn growth(&self, remaining: f64) -> f64 {
        let (now, before) = (self.latest(), self.halfway());
        let is_filling_board = self.side().is_some_and(|side| now.generation * MOST_DOUBLINGS.exp2() > side);
        if before.generation == 0.0 || is_filling_board {
            return 1.0;
        }
        let doublings = (1.0 + remaining / now.generation / 2.0).log2().min(MOST_DOUBLINGS);
        // Nothing grows faster than the square of the time.
        (now.cost / before.cost).clamp(1.0, 4.0).powf(doublings)
    }
}

/// Whether the leaves are crowded and seldom alike. A sample of them is enough.
fn is_chaotic(cells: &Cells) -> bool {
    let leaves = cells.leaf_count();
    if (cells.root().population() as f64) < leaves as f64 * CROWDED_LEAF {
        return false;
    }
    // The sampled leaves are evenly spaced among the live cells, so the tree finds them without listing the others.
    let (population, count) = (cells.root().population(), leaves.min(SAMPLED_LEAVES) / 4);
    let sample =
        (0..count).map(|index| leaf_with_cell(cells.root(), cells.level(), population / count * index));
    let sample: Vec<_> = sample.filter(|leaf| **leaf != [u16::MAX; 16]).collect();
    sample.iter().collect::<HashSet<_>>().len() as f64 > sample.len() as f64 * VARIED_LEAVES
}

/// Returns the leaf that holds the live cell with this number, in the order of the tree.
fn leaf_with_cell(mut node: &Node, level: u32, mut number: u64) -> &Leaf {
    for _ in LEAF_LEVEL..level {
        for child in node.children() {
            node = child;
            let Some(later) = number.checked_sub(child.population()) else { break };
            number = later;
        }
    }
    node.rows()
}
