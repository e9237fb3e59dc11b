//! The objects in an answer: how many there are of each, and where.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use serde::{Serialize, Serializer};

use crate::analysis::census::{Ash, CodedObject, PlacedGroup};
use crate::analysis::names;
use crate::base::sorting;
use crate::base::text::decimal;
use crate::cells::Rect;
use crate::rule::Rule;
use crate::shape::{Extent, Point};

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObjectCount {
    /// The object's code on Catagolue. An object too large for a code has `ov_` and its class, such as `ov_q6144`. In a
    /// rule that is not isotropic, the code is that of this orientation only.
    pub apgcode: String,
    /// The object's common name, if it is a known object of Life or behaves like one.
    pub name: Option<String>,
    /// The number of copies.
    pub count: u64,
    /// Where each copy is, from the top down, once the pattern has settled. What a source makes has no places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Place>,
    /// The lines along which a source sends such ships.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub courses: Vec<Course>,
}

/// Where one object is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The object's first live column.
    #[serde(serialize_with = "decimal")]
    pub x: BigInt,
    /// The object's first live row.
    #[serde(serialize_with = "decimal")]
    pub y: BigInt,
    /// The number of columns that the object's live cells span.
    pub width: u64,
    /// The number of rows that the object's live cells span.
    pub height: u64,
    /// Where a ship is going.
    #[serde(flatten)]
    pub course: Option<Course>,
    /// The box that holds the object for a period from now.
    #[serde(skip)]
    pub(crate) envelope: Rect,
    #[serde(skip)]
    pub(crate) period: u64,
    /// How far the object moves in a period.
    #[serde(skip)]
    pub(crate) shift: Point,
}

/// The line along which a ship travels.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Course {
    /// A point of the compass with north up, such as `E`, `SE` or, for an oblique ship, `ESE`.
    pub direction: String,
    /// The middle of the ship's path, rounded down: y going east or west, x going north or south, x - y going
    /// south-east or north-west, and x + y on the other diagonal. The ships of a moving source have none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub lane: Option<BigInt>,
}

/// Serialises a big integer as [`decimal`] does, if there is one.
pub fn optional_decimal<S: Serializer>(
    number: &Option<impl ToString>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    number.as_ref().map(ToString::to_string).serialize(serializer)
}

/// One object, with its apgcode and its place.
pub struct PlacedObject {
    pub code: Arc<str>,
    pub place: Place,
}

impl Course {
    /// Returns `None` unless the object moves. `path` holds its cells for a period, measured from `origin`.
    fn of(path: &[Point], Point { x, y }: Point, origin: &(BigInt, BigInt)) -> Option<Self> {
        let common = Some(x.gcd(&y)).filter(|&common| common != 0)?;
        let sign = if y < 0 || y == 0 && x > 0 { -1 } else { 1 };
        let (a, b) = (i64::from(sign * y / common), i64::from(-sign * x / common));
        let across = path.iter().map(|cell| a * i64::from(cell.x) + b * i64::from(cell.y));
        let middle = (across.clone().min()? + across.max()?).div_euclid(2);
        let point = |along: i32, names: [&'static str; 3]| names[(along.signum() + 1) as usize];
        let (vertical, horizontal) = (point(y, ["N", "", "S"]), point(x, ["W", "", "E"]));
        let leaning =
            if x == 0 || y == 0 { "" } else { point(x.abs() - y.abs(), [vertical, "", horizontal]) };
        Some(Self {
            direction: [leaning, vertical, horizontal].concat(),
            lane: Some(&origin.0 * a + &origin.1 * b + middle),
        })
    }
}

impl Place {
    /// Places an object. `path` holds its cells for a period, and `now` the first. Both are measured from `origin`.
    pub(super) fn of(
        now: &[Point],
        path: &[Point],
        period: u64,
        shift: Point,
        origin: &(BigInt, BigInt),
    ) -> Self {
        let live = Extent::of(now);
        let (Rect { x, y, .. }, [width, height]) =
            (live.area_from(origin), [live.size().x, live.size().y].map(|cells| cells as u64));
        let (course, envelope) = (Course::of(path, shift, origin), Extent::of(path).area_from(origin));
        Self { x, y, width, height, course, envelope, period, shift }
    }

    /// Moves the place, and with it the lane and the envelope.
    pub(super) fn move_by(&mut self, (dx, dy): &(BigInt, BigInt)) {
        let lane = |origin| Course::of(&[Point::ORIGIN], self.shift, origin)?.lane;
        if let Some(Course { lane: Some(own), .. }) = &mut self.course {
            *own += lane(&(dx.clone(), dy.clone())).unwrap_or_default();
        }
        (self.x, self.y, self.envelope.x, self.envelope.y) =
            (&self.x + dx, &self.y + dy, &self.envelope.x + dx, &self.envelope.y + dy);
    }
}

/// Lists the objects as they are some generations later or earlier. The ash is measured from `origin`.
pub fn in_ash(ash: &Ash, generations: i64, origin: &(BigInt, BigInt)) -> Vec<PlacedObject> {
    let mut found = Vec::new();
    for PlacedGroup { at, behaviour } in &ash.0 {
        for CodedObject { code, orbit } in &behaviour.objects {
            let period = orbit.period() as i64;
            let (periods, first) = generations.div_mod_floor(&period);
            let along = |origin: &BigInt, at: i32, shift: i32| origin + at + periods * i64::from(shift);
            let origin = (along(&origin.0, at.x, orbit.shift.x), along(&origin.1, at.y, orbit.shift.y));
            let path: Vec<Point> = (first..first + period).flat_map(|phase| orbit.points_at(phase)).collect();
            let now = &orbit.phases[first as usize];
            let place = Place::of(now, &path, period as u64, orbit.shift, &origin);
            found.push(PlacedObject { code: code.clone(), place });
        }
    }
    found
}

impl ObjectCount {
    /// Sorts objects by kind, the commonest first.
    pub(super) fn by_kind(found: Vec<PlacedObject>, rule: &Rule) -> Vec<Self> {
        let mut places = BTreeMap::<Arc<str>, Vec<Place>>::new();
        found.into_iter().for_each(|it| places.entry(it.code).or_default().push(it.place));
        let counts = places.iter().map(|(code, places)| (code.to_string(), places.len() as u64));
        let mut objects = Self::ranked(counts.collect(), rule);
        for object in &mut objects {
            object.places = places.remove(object.apgcode.as_str()).unwrap_or_default();
            sorting::sort_by(&mut object.places, |a, b| (&a.y, &a.x).cmp(&(&b.y, &b.x)));
        }
        objects
    }

    /// Counts and names some codes, and puts the commonest first.
    pub(crate) fn tallied(codes: impl Iterator<Item = impl ToString>, rule: &Rule) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        codes.for_each(|code| *counts.entry(code.to_string()).or_default() += 1);
        Self::ranked(counts, rule)
    }

    /// Names the counted codes and puts the commonest first.
    pub(crate) fn ranked(counts: BTreeMap<String, u64>, rule: &Rule) -> Vec<Self> {
        let object = |(apgcode, count): (String, u64)| Self {
            name: names::of(&apgcode, rule).map(Into::into),
            apgcode,
            count,
            places: Vec::new(),
            courses: Vec::new(),
        };
        let mut objects: Vec<Self> = counts.into_iter().map(object).collect();
        objects.sort_by_cached_key(|object| {
            (u64::MAX - object.count, object.name.is_none(), object.name.as_deref().map(str::to_lowercase))
        });
        objects
    }

    pub(crate) fn is_ship(&self) -> bool {
        class_of(&self.apgcode).letter == "q"
    }
}

/// What an apgcode says of its object before the cells.
pub struct ObjectClass<'a> {
    /// The letter `s` for a still life, `p` for an oscillator or `q` for a spaceship.
    pub letter: &'a str,
    /// The population of a still life, or else the period.
    pub number: &'a str,
}

pub fn class_of(apgcode: &str) -> ObjectClass<'_> {
    let class = apgcode.strip_prefix("ov_").or(apgcode.strip_prefix('x')).and_then(|it| it.split('_').next());
    let (letter, number) = class.and_then(|class| class.split_at_checked(1)).unwrap_or_default();
    ObjectClass { letter, number }
}
