//! Gliders and Herschels as signals: one standard shape of each, in a pose.

use std::fmt;
use std::sync::LazyLock;

use serde::Serialize;

use super::LIFE;
use super::pose::{Offset, Pose, points};
use crate::cells::{Cells, Point, Transform};
use crate::shape::{self, Extent};

/// The standard glider, which heads south-east.
const GLIDER: [Offset; 5] = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
/// The rows of the standard Herschel's great-grandparent, whose corner is four cells to the left of the Herschel's.
/// Some conduits take hold of the signal this early, so that the Herschel itself never shows.
const EARLY_HERSCHEL: [&str; 5] = [".OO", "OOO.OO", ".OO.OOO", "OOO.OO", "OO"];
const EARLIEST_AGE: i64 = -3;
/// The age by which the first glider that a Herschel lets go has come clear of the rest.
pub const PARTING_AGE: i64 = 25;

static GLIDER_PHASES: LazyLock<Vec<Vec<Point>>> = LazyLock::new(|| evolution(points(GLIDER), 4));
static HERSCHEL_PHASES: LazyLock<Vec<Vec<Point>>> = LazyLock::new(|| {
    let cells = (0..)
        .zip(EARLY_HERSCHEL)
        .flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| [x as i64 - 4, y]));
    evolution(points(cells), (PARTING_AGE - EARLIEST_AGE + 1) as usize)
});

/// Each shape that a signal is known by, with the signal that has this shape at the origin in generation 0.
static SHAPES: LazyLock<Vec<(Vec<Point>, Signal)>> = LazyLock::new(|| {
    let kinds = [(SignalKind::Glider, 0..=3, 4), (SignalKind::Herschel, EARLIEST_AGE..=0, 8)];
    let mut shapes = Vec::new();
    for (kind, ages, turns) in kinds {
        for (age, &turn) in ages.flat_map(|age| Transform::ALL[..turns].iter().map(move |turn| (age, turn))) {
            let signal = Signal { kind, pose: Pose { turn, at: [0, 0], time: -age }, generation: 0 };
            let cells = signal.points_at(0);
            shapes.push((
                shape::at_origin(&cells),
                signal.then(Pose::moving(Extent::of(&cells).first).inverse()),
            ));
        }
    }
    shapes
});

fn evolution(first: Vec<Point>, length: usize) -> Vec<Vec<Point>> {
    std::iter::successors(Some(first), |cells| Some(LIFE.step(cells, 0))).take(length).collect()
}

/// What goes into a part or comes out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SignalKind {
    /// A glider, which flies any distance between two parts.
    Glider,
    /// A Herschel, which one conduit hands straight to the next.
    Herschel,
}

impl fmt::Display for SignalKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Glider { "glider" } else { "Herschel" })
    }
}

/// A glider or a Herschel, at one point of its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signal {
    pub kind: SignalKind,
    /// The pose of the standard shape. A glider has that shape in every other generation, so many poses would do.
    pub pose: Pose,
    /// The generation that is meant, such as the one in which the signal is at a port.
    pub generation: i64,
}

/// What the signals that pass the same places have in common. For gliders that is a heading and a lane.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SignalWay {
    kind: SignalKind,
    turn: Transform,
    at: Offset,
}

impl Signal {
    /// Returns the signal that some sorted cells are in a generation, if they are one.
    pub fn of(cells: &[Point], generation: i64) -> Option<Self> {
        let is_same = |shape: &[Point]| {
            shape.len() == cells.len()
                && shape.iter().zip(cells).all(|(&own, &cell)| cell - own == cells[0] - shape[0])
        };
        let (shape, signal) = SHAPES.iter().find(|(shape, _)| is_same(shape))?;
        Some(signal.then(Pose { time: generation, ..Pose::moving(cells[0] - shape[0]) }))
    }

    /// Splits sorted cells into gliders, unless they hold anything else.
    pub fn gliders_of(cells: &[Point], generation: i64) -> Option<Vec<Self>> {
        let glider = |cells: &Vec<Point>| Self::of(cells, generation).filter(Self::is_glider);
        cells
            .len()
            .is_multiple_of(GLIDER.len())
            .then(|| shape::clusters(cells, shape::REACH).iter().map(glider).collect())?
    }

    pub fn is_glider(&self) -> bool {
        self.kind == SignalKind::Glider
    }

    pub fn then(self, outer: Pose) -> Self {
        Self { pose: self.pose.then(outer), generation: self.generation + outer.time, ..self }
    }

    pub fn in_generation(self, generation: i64) -> Self {
        Self { generation, ..self }
    }

    /// The generation from which a delay is counted. For a Herschel that is when it has its usual shape.
    pub fn due(&self) -> i64 {
        if self.is_glider() { self.generation } else { self.pose.time }
    }

    /// Lists the cells in any generation for a glider, and up to [`PARTING_AGE`] for a Herschel.
    pub fn cells_at(&self, generation: i64) -> impl Iterator<Item = Offset> + use<> {
        let (pose, age) = (self.pose, generation - self.pose.time);
        let (phase, flown): (&'static [Point], _) = match self.kind {
            SignalKind::Glider => (&GLIDER_PHASES[age.rem_euclid(4) as usize], age.div_euclid(4)),
            SignalKind::Herschel => (&HERSCHEL_PHASES[(age - EARLIEST_AGE) as usize], 0),
        };
        phase.iter().map(move |cell| pose.apply([i64::from(cell.x) + flown, i64::from(cell.y) + flown]))
    }

    pub fn points_at(&self, generation: i64) -> Vec<Point> {
        points(self.cells_at(generation))
    }

    pub fn points(&self) -> Vec<Point> {
        self.points_at(self.generation)
    }

    /// Returns the signal's cells in its own generation, at any distance from the origin.
    pub fn cells(&self) -> Cells {
        Cells::from_coordinates(self.cells_at(self.generation).map(Into::into))
    }

    /// The way that the signal goes: a glider's move in four generations, or one cell forward for a Herschel.
    pub fn heading(&self) -> Offset {
        self.pose.turned(if self.is_glider() { [1, 1] } else { [1, 0] })
    }

    /// Whether this is a Herschel of the other hand than the standard one.
    pub fn is_mirrored(&self) -> bool {
        !self.is_glider() && self.pose.turn.is_mirror()
    }

    /// Returns the pose that a glider has after some steps of two generations. Each step mirrors it in its lane.
    fn pose_after(&self, steps: i64) -> Pose {
        let (cells, turn) =
            (steps.div_euclid(2), [Transform::Identity, Transform::Transpose][(steps & 1) as usize]);
        Pose { turn, at: [cells, cells + (steps & 1)], time: 2 * steps }.then(self.pose)
    }

    /// Returns the one pose of a glider that is not mirrored and has a time from 0 to 3.
    pub fn pose_at_start(&self) -> Pose {
        let upright = self.pose_after(self.pose.turn.is_mirror().into());
        Self { pose: upright, ..*self }.pose_after(-2 * upright.time.div_euclid(4))
    }

    /// Returns the pose that lays a part's `port` on this signal.
    ///
    /// A glider port goes at the nearest place that is not before this signal's generation, and then `steps` further
    /// on. An odd number of steps mirrors the part.
    pub fn pose_for(&self, port: &Self, steps: i64) -> Pose {
        let lag = (self.generation - self.pose.time) - (port.generation - port.pose.time);
        let own = if self.is_glider() { self.pose_after((lag + 1).div_euclid(2) + steps) } else { self.pose };
        port.pose.inverse().then(own)
    }

    /// Returns how many generations after this signal `other` passes the same places, if it does.
    pub fn lead_over(&self, other: &Self) -> Option<i64> {
        let [(own_way, own_time), (other_way, other_time)] = [self, other].map(Self::way_and_time);
        (own_way == other_way).then_some(other_time - own_time)
    }

    /// Returns the places that the signal passes, and the generation in which it is at a fixed one of them.
    pub fn way_and_time(&self) -> (SignalWay, i64) {
        let pose = if self.is_glider() { self.pose_at_start() } else { self.pose };
        let [x, y] = pose.inverse().turned(pose.at);
        let flown = if self.is_glider() { y } else { 0 };
        (SignalWay { kind: self.kind, turn: pose.turn, at: [x - flown, y - flown] }, pose.time - 4 * flown)
    }

    /// The heading in words, such as "south-east".
    pub fn heading_in_words(&self) -> String {
        let [x, y] = self.heading().map(|along| (along + 1) as usize);
        let words = [["north", "", "south"][y], ["west", "", "east"][x]];
        words.join("-").trim_matches('-').into()
    }
}

/// A signal prints as a phrase, such as "a mirrored Herschel heading east".
impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hand = if self.is_mirrored() { "mirrored " } else { "" };
        write!(f, "a {hand}{} heading {}", self.kind, self.heading_in_words())
    }
}
