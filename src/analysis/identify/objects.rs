//! The objects in an answer: how many there are of each, and where.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use serde::{Serialize, Serializer};

use crate::analysis::census::Ash;
use crate::analysis::names;
use crate::base::sorting;
use crate::cells::Rect;
use crate::rule::Rule;
use crate::shape::{Extent, Point};

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObjectCount {
    /// Its code on Catagolue. One that is too large for a code has `ov_` and its class, such as `ov_q6144`.
    /// In a rule that is not isotropic, the code of this orientation only.
    pub apgcode: String,
    /// Its common name, if it is a known object of Life or behaves like one.
    pub name: Option<String>,
    /// How many.
    pub count: u64,
    /// Where each copy is, from the top down, once the pattern has settled. What a source makes has no places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Place>,
    /// The ways that a source sends such ships.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub courses: Vec<Course>,
}

/// Where one object is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Its first live column.
    #[serde(serialize_with = "decimal")]
    pub x: BigInt,
    /// Its first live row.
    #[serde(serialize_with = "decimal")]
    pub y: BigInt,
    /// The columns that its live cells span.
    pub width: u64,
    /// The rows that they span.
    pub height: u64,
    /// Where a ship is going.
    #[serde(flatten)]
    pub course: Option<Course>,
    /// Holds it for a period from now.
    #[serde(skip)]
    pub(crate) envelope: Rect,
    #[serde(skip)]
    pub(crate) period: u64,
    #[serde(skip)]
    pub(crate) shift: Point,
}

/// The line along which a ship travels.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Course {
    /// A point of the compass with north up, such as `E`, `SE` or, for an oblique ship, `ESE`.
    pub direction: String,
    /// The middle of its path, rounded down: y going east or west, x going north or south, x - y going south-east or
    /// north-west, and x + y on the other diagonal. The ships of a moving source have none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub lane: Option<BigInt>,
}

pub fn decimal<S: Serializer>(number: &impl std::fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

pub fn optional_decimal<S: Serializer>(
    number: &Option<impl ToString>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    number.as_ref().map(ToString::to_string).serialize(serializer)
}

/// One object, by its code.
pub type PlacedObject = (Arc<str>, Place);

impl Course {
    /// `path` holds the ship's cells for a period, measured from `origin`.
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
    /// `path` holds the cells of a whole period, of which `now` are the first. Both are measured from `origin`.
    pub(super) fn of(
        now: &[Point],
        path: &[Point],
        period: u64,
        shift: Point,
        origin: &(BigInt, BigInt),
    ) -> Self {
        let size =
            |Extent { first, last }| [last.x - first.x, last.y - first.y].map(|cells| cells as u64 + 1);
        let (live, envelope) = (Extent::of(now), Extent::of(path));
        let ([width, height], [envelope_width, envelope_height]) = (size(live), size(envelope));
        Self {
            x: &origin.0 + live.first.x,
            y: &origin.1 + live.first.y,
            width,
            height,
            course: Course::of(path, shift, origin),
            envelope: Rect::new(
                &origin.0 + envelope.first.x,
                &origin.1 + envelope.first.y,
                envelope_width,
                envelope_height,
            ),
            period,
            shift,
        }
    }

    /// The same in other coordinates.
    pub(super) fn move_by(&mut self, (dx, dy): &(BigInt, BigInt)) {
        let lane = |origin| Course::of(&[Point::ORIGIN], self.shift, origin)?.lane;
        if let Some(Course { lane: Some(own), .. }) = &mut self.course {
            *own += lane(&(dx.clone(), dy.clone())).unwrap_or_default();
        }
        (self.x, self.y, self.envelope.x, self.envelope.y) =
            (&self.x + dx, &self.y + dy, &self.envelope.x + dx, &self.envelope.y + dy);
    }
}

/// The objects as they are some generations later or earlier. The ash is measured from `origin`.
pub fn in_ash(ash: &Ash, generations: i64, origin: &(BigInt, BigInt)) -> Vec<PlacedObject> {
    let mut found = Vec::new();
    for (at, behaviour) in &ash.0 {
        for (code, orbit) in &behaviour.objects {
            let period = orbit.period() as i64;
            let (periods, first) = generations.div_mod_floor(&period);
            let along = |origin: &BigInt, at: i32, shift: i32| origin + at + periods * i64::from(shift);
            let origin = (along(&origin.0, at.x, orbit.shift.x), along(&origin.1, at.y, orbit.shift.y));
            let path: Vec<Point> = (first..first + period).flat_map(|phase| orbit.points_at(phase)).collect();
            let now = &orbit.phases[first as usize];
            found.push((code.clone(), Place::of(now, &path, period as u64, orbit.shift, &origin)));
        }
    }
    found
}

impl ObjectCount {
    /// Sorts objects by kind, the commonest first.
    pub(super) fn grouped(found: Vec<PlacedObject>, rule: &Rule) -> Vec<Self> {
        let mut places = BTreeMap::<Arc<str>, Vec<Place>>::new();
        found.into_iter().for_each(|(code, place)| places.entry(code).or_default().push(place));
        let counts = places.iter().map(|(code, places)| (code.to_string(), places.len() as u64));
        let mut objects = Self::ranked(counts.collect(), rule);
        for object in &mut objects {
            object.places = places.remove(object.apgcode.as_str()).unwrap_or_default();
            sorting::sort_by(&mut object.places, |a, b| (&a.y, &a.x).cmp(&(&b.y, &b.x)));
        }
        objects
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

    pub(super) fn class(&self) -> (&str, &str) {
        class_of(&self.apgcode)
    }

    pub(crate) fn is_ship(&self) -> bool {
        self.class().0 == "q"
    }
}

/// The letter `s`, `p` or `q` of a code, and the number after that.
pub fn class_of(apgcode: &str) -> (&str, &str) {
    let class = apgcode.strip_prefix("ov_").or(apgcode.strip_prefix('x')).unwrap_or_default();
    class.split('_').next().and_then(|class| class.split_at_checked(1)).unwrap_or_default()
}
