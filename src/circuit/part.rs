//! A part: cells that take one signal, give any number, and are whole again afterwards.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::LIFE;
use super::clearance::{Clearance, Leg};
use super::feed::{Feed, Passage};
use super::pose::{Offset, Pose, points};
use super::signal::Signal;
use crate::base::sorting;
use crate::cells::{Cells, Point};
use crate::shape::{Extent, Orbit, REACH};

/// The longest period that the cells of a part may have alone.
pub const LONGEST_PERIOD: usize = 1024;
/// A repeat time is measured only if the cells times the square of the generations in a passage are at most this.
const MOST_MEASURING_WORK: i64 = 150_000_000;

/// An eater, a reflector, a converter or a conduit of Life, with the signals that go into it and come out.
///
/// ```
/// let snark: gol::Part = "snark".parse()?;
/// assert_eq!((snark.delay(), snark.repeat_time()), (Some(45), Some(43)));
/// assert_eq!(snark.input().heading, "NW");
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone)]
pub struct Part(Arc<PartFacts>);

/// What is known of a part, in its own coordinates and time.
struct PartFacts {
    name: String,
    id: Option<&'static str>,
    body: Orbit,
    input: Signal,
    outputs: Vec<Signal>,
    /// The parts that this one is put together from, if it is.
    members: Vec<PlacedPart>,
    stated_repeat_time: Option<i64>,
    measured_repeat_time: OnceLock<i64>,
    passage: OnceLock<Option<Passage>>,
}

/// A part in a pose.
#[derive(Clone, Debug)]
pub struct PlacedPart {
    pub part: Part,
    pub pose: Pose,
}

impl Part {
    /// Makes a part without running a signal through it. Returns `None` unless the cells repeat in place.
    pub(crate) fn new(
        name: String,
        id: Option<&'static str>,
        cells: &[Point],
        input: Signal,
        outputs: Vec<Signal>,
        stated_repeat_time: Option<i64>,
    ) -> Option<Self> {
        let body = LIFE
            .orbit(cells.first().and(Some(cells))?, LONGEST_PERIOD)
            .filter(|it| it.shift == Point::ORIGIN)?;
        let (members, measured_repeat_time, passage) = Default::default();
        let facts = PartFacts {
            name,
            id,
            body,
            input,
            outputs,
            members,
            stated_repeat_time,
            measured_repeat_time,
            passage,
        };
        Some(Self(Arc::new(facts)))
    }

    /// Makes one part of several, which has not been run either. Returns `None` if they disturb each other.
    pub(crate) fn joining(members: Vec<PlacedPart>, input: Signal, outputs: Vec<Signal>) -> Option<Self> {
        let members = Vec::from_iter(members.iter().flat_map(PlacedPart::members));
        let cells = points(members.iter().flat_map(|member| member.cells_at(0)));
        let slowest =
            members.iter().try_fold(0, |slowest, it| Some(it.part.stated_repeat_time()?.max(slowest)));
        let Self(mut facts) = cells
            .is_sorted_by(|a, b| a < b)
            .then(|| Self::new(String::new(), None, &cells, input, outputs, slowest))??;
        Arc::get_mut(&mut facts)?.members = members;
        Some(Self(facts))
    }

    /// Returns the part's name, such as "Snark".
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Returns what `gol patterns` calls the part, if it is built in.
    pub fn id(&self) -> Option<&'static str> {
        self.0.id
    }

    /// Returns the period of the part alone. A signal must keep to that beat.
    pub fn period(&self) -> u64 {
        self.0.body.period() as u64
    }

    /// Returns the generations from the input to the first output, or `None` for an eater.
    pub fn delay(&self) -> Option<u64> {
        Some((self.0.outputs.first()?.due() - self.0.input.due()) as u64)
    }

    /// Returns the fewest generations between two signals from which on every gap works. If the part's file does not
    /// state it, it is measured, which may take a second or two. A part that is too large for that has none.
    pub fn repeat_time(&self) -> Option<u64> {
        let can_measure = || {
            let length = self.passage().map_or(0, |passage| passage.ends - self.0.input.generation);
            length * length * self.0.body.phases[0].len() as i64 <= MOST_MEASURING_WORK
        };
        Some(self.0.stated_repeat_time.or_else(|| can_measure().then(|| self.measured_repeat_time()))? as u64)
    }

    pub(crate) fn stated_repeat_time(&self) -> Option<i64> {
        self.0.stated_repeat_time
    }

    /// Whether a stream of a period is too fast for the part, as far as its file says.
    pub(crate) fn is_too_slow_for(&self, period: i64) -> bool {
        self.0.stated_repeat_time.is_some_and(|least| period < least)
    }

    /// Tries every gap, from one in which the first signal is long gone down to the first that fails.
    pub(crate) fn measured_repeat_time(&self) -> i64 {
        *self.0.measured_repeat_time.get_or_init(|| {
            let (feed, beat) = (self.feed_as_in_track(), self.period() as i64);
            let longest =
                feed.passage().map_or(0, |passage| passage.ends - self.0.input.generation) / beat + 1;
            let twice = feed.escaping_count().map(|gliders| 2 * gliders);
            let failing = (1..=longest)
                .rev()
                .find(|beats| feed.clone().repeated(beats * beat).escaping_count() != twice);
            (failing.unwrap_or(0) + 1) * beat
        })
    }

    /// Whether a second signal can follow the first by so many generations.
    pub(crate) fn takes_gap(&self, gap: i64) -> bool {
        self.feed_as_in_track().repeated(gap).works()
    }

    /// Returns the experiment in which the glider of the output Herschel flies back, if the part survives that.
    fn feed_as_in_track(&self) -> Feed<'_> {
        Some(Feed { lets_gliders_back: true, ..self.feed() })
            .filter(Feed::works)
            .unwrap_or_else(|| self.feed())
    }

    pub(crate) fn feed(&self) -> Feed<'_> {
        Feed::new(&self.0.body, self.0.input, &self.0.outputs)
    }

    /// Says what happens when a signal goes in, or returns `None` if the part does not work.
    pub(crate) fn passage(&self) -> Option<&Passage> {
        self.0.passage.get_or_init(|| self.feed().passage()).as_ref()
    }

    pub(crate) fn body(&self) -> &Orbit {
        &self.0.body
    }

    pub(crate) fn at(&self, pose: Pose) -> PlacedPart {
        PlacedPart { part: self.clone(), pose }
    }

    /// Returns the part in its own coordinates and time.
    pub(crate) fn unmoved(&self) -> PlacedPart {
        self.at(Pose::default())
    }

    /// Places the part where it takes a signal, `steps` further along than the nearest place if that is a glider.
    pub(crate) fn taking(&self, signal: &Signal, steps: i64) -> PlacedPart {
        self.at(signal.pose_for(&self.0.input, steps))
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Part({})", self.name())
    }
}

impl PlacedPart {
    pub fn then(&self, outer: Pose) -> Self {
        self.part.at(self.pose.then(outer))
    }

    pub fn input(&self) -> Signal {
        self.part.0.input.then(self.pose)
    }

    pub fn outputs(&self) -> Vec<Signal> {
        self.part.0.outputs.iter().map(|output| output.then(self.pose)).collect()
    }

    pub fn first_output(&self) -> Option<Signal> {
        self.part.0.outputs.first().map(|output| output.then(self.pose))
    }

    pub fn spare_gliders(&self) -> Vec<Signal> {
        self.part.passage().iter().flat_map(|it| &it.spare).map(|glider| glider.then(self.pose)).collect()
    }

    /// Lists the named parts that this one consists of, which may be just itself.
    pub fn members(&self) -> Vec<Self> {
        match &self.part.0.members[..] {
            [] => vec![self.clone()],
            members => members.iter().map(|member| member.then(self.pose)).collect(),
        }
    }

    pub fn cells_at(&self, generation: i64) -> impl Iterator<Item = Offset> {
        self.part.0.body.at(generation - self.pose.time).map(|(x, y)| self.pose.apply([x, y]))
    }

    pub fn points_at(&self, generation: i64) -> Vec<Point> {
        points(self.cells_at(generation))
    }

    /// Returns the cells of several parts in a generation. The parts may lie any distance apart.
    pub fn all_cells(parts: &[Self], generation: i64) -> Cells {
        Cells::from_coordinates(parts.iter().flat_map(|part| part.cells_at(generation)).map(Into::into))
    }

    /// The cells that the part needs, in its own coordinates.
    fn swept(&self) -> Option<&Clearance> {
        self.part.passage().map(|passage| &passage.swept)
    }

    /// Lists the cells that are ever alive while the part works.
    pub fn swept_cells(&self) -> impl Iterator<Item = Offset> {
        self.swept().into_iter().flat_map(Clearance::cells).map(|&cell| self.pose.place(cell))
    }

    /// Returns the cells that are ever alive while any of some parts works. The parts must lie near the origin.
    pub fn all_swept(parts: &[Self]) -> Clearance {
        Clearance::new(points(parts.iter().flat_map(Self::swept_cells)))
    }

    /// Whether the part at work may disturb a glider.
    pub fn disturbs(&self, leg: &Leg) -> bool {
        self.swept().is_some_and(|swept| swept.disturbs(&leg.then(self.pose.inverse())))
    }

    /// Whether the part at work comes within reach of some cells.
    pub fn reaches(&self, cells: &Clearance) -> bool {
        self.swept().is_some_and(|swept| cells.is_near_any(swept.cells(), self.pose, REACH))
    }

    /// Whether two parts may disturb each other while they work.
    pub fn reaches_part(&self, other: &Self) -> bool {
        other.swept().is_some_and(|swept| self.then(other.pose.inverse()).reaches(swept))
    }

    /// Returns the box round the part's cells in generation 0.
    pub fn extent(&self) -> Extent {
        Extent::of(&self.points_at(0))
    }

    /// Sorts parts from the top down.
    pub fn sort(parts: &mut Vec<Self>) {
        sorting::sort_by_key(parts, |part| part.cells_at(0).map(|[x, y]| [y, x]).min());
    }
}
