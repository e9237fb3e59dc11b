//! The answer to "what does this do?", for programs. Its JSON form is part of the command line's interface.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::analysis::names;
use crate::rule::Rule;

/// The broad behaviour of a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back to the same cells.
    Oscillator,
    /// It comes back to the same shape somewhere else.
    Spaceship,
    /// It stays in place and sends out spaceships.
    Gun,
    /// Every cell dies.
    Dies,
    /// It turns into still lifes, oscillators and spaceships that never meet again, or enters a cycle.
    Settles,
    /// Its population keeps rising.
    Grows,
    /// The budget ran out first.
    #[default]
    Unknown,
}

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObjectCount {
    /// Its code on Catagolue. In a rule that is not isotropic, the code of this orientation only.
    pub apgcode: String,
    /// Its common name, known for objects of Life.
    pub name: Option<String>,
    /// How many.
    pub count: u64,
}

impl ObjectCount {
    /// Counts codes, the commonest first.
    pub(crate) fn tally(codes: impl IntoIterator<Item = impl AsRef<str>>, rule: Rule) -> Vec<Self> {
        let mut counts = BTreeMap::<String, u64>::new();
        codes.into_iter().for_each(|code| *counts.entry(code.as_ref().into()).or_default() += 1);
        Self::ranked(counts, rule)
    }

    /// Names the counted codes and puts the commonest first.
    pub(crate) fn ranked(counts: BTreeMap<String, u64>, rule: Rule) -> Vec<Self> {
        let object = |(apgcode, count): (String, u64)| Self {
            name: names::of(&apgcode, rule).map(Into::into),
            apgcode,
            count,
        };
        let mut objects: Vec<Self> = counts.into_iter().map(object).collect();
        objects.sort_by_cached_key(|object| {
            (u64::MAX - object.count, object.name.is_none(), object.name.as_deref().map(str::to_lowercase))
        });
        objects
    }
}

/// What a pattern does. It prints as a sentence.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Identification {
    /// The broad behaviour.
    pub kind: Kind,
    /// Whether that is certain for all time, rather than only seen so far.
    pub proved: bool,
    pub(super) summary: String,
    /// The generations after which it, its gun, its growth or what it settles into repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// A spaceship's speed and direction, such as `c/4 diagonal` or `(2,1)c/8`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<String>,
    /// How far a spaceship moves right and down in one period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub displacement: Option<(i64, i64)>,
    /// The code of a still life, oscillator or spaceship in an isotropic rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcode: Option<String>,
    /// Its common name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The first generation at which it is dead, or is nothing but its final objects.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "decimal")]
    pub settles_at: Option<BigUint>,
    /// The live cells once settled, or else at the last generation followed.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "decimal")]
    pub population: Option<BigUint>,
    /// The most live cells in any generation followed.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "decimal")]
    pub peak_population: Option<BigUint>,
    /// The first generation with that many.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "decimal")]
    pub peak_at: Option<BigUint>,
    /// The last generation followed, when nothing was proved.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "decimal")]
    pub observed_until: Option<BigUint>,
    /// The cells gained in each period of steady growth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<u64>,
    /// What a gun sends out in each period.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub emits: Vec<ObjectCount>,
    /// What it consists of, or settles into.
    pub objects: Vec<ObjectCount>,
}

fn decimal<S: Serializer>(number: &Option<BigUint>, serializer: S) -> Result<S::Ok, S::Error> {
    number.as_ref().map(BigUint::to_string).serialize(serializer)
}

impl Identification {
    pub(super) fn of_kind(kind: Kind) -> Self {
        Self { kind, proved: !matches!(kind, Kind::Gun | Kind::Grows | Kind::Unknown), ..Self::default() }
    }

    pub(super) fn dies(generation: &BigUint) -> Self {
        Self {
            settles_at: Some(generation.clone()),
            population: Some(BigUint::ZERO),
            ..Self::of_kind(Kind::Dies)
        }
    }

    /// Adds the highest of the populations from generation `first` on.
    pub(super) fn with_peak(mut self, populations: &[u64], first: &BigUint) -> Self {
        let highest = populations.iter().enumerate().rev().max_by_key(|(_, population)| **population);
        if let Some((at, &peak)) = highest.filter(|(_, peak)| **peak < u64::MAX) {
            (self.peak_population, self.peak_at) = (Some(peak.into()), Some(first + at));
        }
        self
    }

    /// Something that is back to its first shape after `period` generations.
    pub(super) fn periodic(period: u64, (dx, dy): (i64, i64)) -> Self {
        let moves = (dx, dy) != (0, 0);
        let kind = if moves {
            Kind::Spaceship
        } else if period == 1 {
            Kind::StillLife
        } else {
            Kind::Oscillator
        };
        let velocity = moves.then(|| velocity(dx.unsigned_abs(), dy.unsigned_abs(), period));
        Self {
            period: Some(period),
            velocity,
            displacement: moves.then_some((dx, dy)),
            ..Self::of_kind(kind)
        }
    }
}

/// A speed as Life enthusiasts write it: a fraction of c, one cell a generation.
fn velocity(dx: u64, dy: u64, period: u64) -> String {
    let (far, near) = (dx.max(dy), dx.min(dy));
    if near != 0 && near != far {
        return format!("({far},{near})c/{period}");
    }
    let common = num_integer::gcd(far, period);
    let unless_one =
        |number: u64, prefix: &str| if number == 1 { String::new() } else { format!("{prefix}{number}") };
    format!(
        "{}c{} {}",
        unless_one(far / common, ""),
        unless_one(period / common, "/"),
        if near == 0 { "orthogonal" } else { "diagonal" }
    )
}

impl fmt::Display for Identification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
