//! The answer to "what does this do?", for programs. Its JSON form is part of the command line's interface.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use super::objects::{ObjectCount, decimal, optional_decimal};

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

/// The way in which a pattern grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Form {
    /// It moves, and leaves objects behind.
    Puffer,
    /// It moves, and sends out nothing but spaceships.
    Rake,
    /// It moves, and draws out a line that is all of a piece.
    Wickstretcher,
    /// It turns into copies of itself.
    Replicator,
    /// Its population rises with the square of time.
    Quadratic,
}

/// The measures of a still life, an oscillator or a spaceship.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The cells that change in a generation, on average.
    pub heat: f64,
    /// The rotor's share of the rotor and the stator together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volatility: Option<f64>,
    /// The generations after which it has its shape again, though perhaps turned or mirrored.
    #[serde(rename = "mod")]
    pub modulus: u64,
    /// The number of cells that ever change. A spaceship has no rotor, stator or volatility.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotor: Option<u64>,
    /// The number of cells that are always alive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stator: Option<u64>,
    /// The fewest live cells in any phase.
    #[serde(serialize_with = "decimal")]
    pub min_population: BigUint,
    /// The most.
    #[serde(serialize_with = "decimal")]
    pub max_population: BigUint,
    /// The width and height of the box that holds every phase. For a spaceship, the most that any one phase takes.
    #[serde(rename = "box")]
    pub size: (u64, u64),
    /// The turns that leave it as it is, by Catagolue's name for them, such as `C1` or `D4_+2`.
    pub symmetry: String,
    /// The isotropic rule with the fewest births and survivals in which it does just the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_rule: Option<String>,
    /// The one with the most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_rule: Option<String>,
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
    /// How it grows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<Form>,
    /// The generations after which it, its gun, its growth or what it settles into repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// The period of a gun or of a moving source, or the generations that a replicator takes to copy itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_period: Option<u64>,
    /// The period of a gun's streams, where that is shorter than the gun's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_period: Option<u64>,
    /// The speed and direction of a spaceship or a moving source, such as `c/4 diagonal` or `(2,1)c/8`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<String>,
    /// How far that moves right and down in one period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub displacement: Option<(i64, i64)>,
    /// The code of a still life, oscillator or spaceship in an isotropic rule, square or hexagonal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcode: Option<String>,
    /// Its common name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The first generation at which it is dead, or is nothing but its final objects.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub settles_at: Option<BigUint>,
    /// The live cells once settled, or else at the last generation followed.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub population: Option<BigUint>,
    /// The most live cells in any generation followed.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub peak_population: Option<BigUint>,
    /// The first generation with that many.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub peak_at: Option<BigUint>,
    /// The last generation followed, when nothing was proved.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub observed_until: Option<BigUint>,
    /// The cells gained in each period of steady growth, on average.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<u64>,
    /// The measures of something that repeats, unless it is too large for the budget.
    #[serde(flatten)]
    pub figures: Option<Figures>,
    /// About when a source or its output runs into something, if that is past the budget.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub obstacle_at: Option<BigUint>,
    /// The first generation that is not as it would be on the plane, if the board's edges changed its fate.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub edges_matter_from: Option<BigUint>,
    /// Something was too large or too tangled to take apart, so one object may stand for several.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unseparated: bool,
    /// What a source makes is used up again by something that follows it, such as a fuse.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub consumed: bool,
    /// The work was stopped, and this is what was known by then.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
    /// The spaceships that a source sends out in each period.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub emits: Vec<ObjectCount>,
    /// The still lifes and oscillators that it leaves in each period.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub leaves: Vec<ObjectCount>,
    /// The spaceships that fly inside an oscillator at one moment, as between a gun and its eater.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub in_flight: Vec<ObjectCount>,
    /// What it consists of, or settles into.
    pub objects: Vec<ObjectCount>,
    /// What it is until it meets its obstacle.
    #[serde(skip)]
    pub(super) until_then: Option<Box<Identification>>,
    /// How many a replicator makes.
    #[serde(skip)]
    pub(super) copies: u64,
}

impl Kind {
    /// Whether the start itself comes back.
    pub(crate) fn repeats(self) -> bool {
        matches!(self, Self::StillLife | Self::Oscillator | Self::Spaceship)
    }
}

impl Identification {
    /// As `gol identify --json` prints it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain fields always serialize")
    }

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
        let velocity = moves.then(|| velocity((dx, dy), period));
        Self {
            period: Some(period),
            velocity,
            displacement: moves.then_some((dx, dy)),
            ..Self::of_kind(kind)
        }
    }
}

/// A speed as Life enthusiasts write it: a fraction of c, one cell a generation.
pub fn velocity((dx, dy): (i64, i64), period: u64) -> String {
    let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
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
