//! The answer to "what does this do?", for programs. Its JSON form is part of the command line's interface.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use serde::Serialize;

use super::objects::{ObjectCount, optional_decimal};
use crate::analysis::parts_seen::PartPlace;
use crate::base::text::decimal;

/// The broad behaviour of a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// The pattern never changes.
    StillLife,
    /// The pattern comes back to the same cells.
    Oscillator,
    /// The pattern comes back to the same shape somewhere else.
    Spaceship,
    /// The pattern stays in place and sends out spaceships.
    Gun,
    /// Every cell dies.
    Dies,
    /// The pattern turns into still lifes, oscillators and spaceships that never meet again, or enters a cycle.
    Settles,
    /// The population keeps rising.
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
    /// The pattern moves, and leaves objects behind.
    Puffer,
    /// The pattern moves, and sends out nothing but spaceships.
    Rake,
    /// The pattern moves, and draws out a line that is all of a piece.
    Wickstretcher,
    /// The pattern turns into copies of itself.
    Replicator,
    /// The population rises with the square of time, in an orderly way, as a breeder's does.
    Quadratic,
    /// Chaos keeps spreading.
    Explosive,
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
    /// The generations after which the pattern has its shape again, though perhaps turned or mirrored.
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
    /// The most live cells in any phase.
    #[serde(serialize_with = "decimal")]
    pub max_population: BigUint,
    /// The width and height of the box that holds every phase. For a spaceship, they are the most that any one phase
    /// takes.
    #[serde(rename = "box")]
    pub size: (u64, u64),
    /// The turns that leave the pattern as it is, by Catagolue's name for them, such as `C1` or `D4_+2`.
    pub symmetry: String,
    /// The isotropic rule with the fewest births and survivals in which the pattern does just the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_rule: Option<String>,
    /// The isotropic rule with the most births and survivals in which the pattern does just the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_rule: Option<String>,
}

/// A budget to try next, and about how far it would follow the pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NextBudget {
    /// The budget, which reaches past any obstacle that is known.
    pub budget: u64,
    /// About the last generation that it would follow, if the pattern goes on as it has.
    #[serde(serialize_with = "decimal")]
    pub reaches: BigUint,
}

/// Where and when a pattern first departs from a stated period.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PeriodBreak {
    /// The first generation that is not as the one a period before it was.
    #[serde(serialize_with = "decimal")]
    pub generation: BigUint,
    /// The column in the middle of the place.
    #[serde(serialize_with = "decimal")]
    pub x: BigInt,
    /// The row in the middle of the place.
    #[serde(serialize_with = "decimal")]
    pub y: BigInt,
    /// About when the still life at that place was last whole, if the damage began within the first period.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub whole_until: Option<BigUint>,
}

/// What a pattern does. It prints as a sentence.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Identification {
    /// The broad behaviour.
    pub kind: Kind,
    /// Whether the behaviour is certain for all time, rather than only seen so far.
    pub proved: bool,
    pub(super) summary: String,
    /// How the pattern grows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<Form>,
    /// The generations after which the pattern, its gun, its growth or what it settles into repeats.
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
    /// How far a spaceship or a moving source goes right and down in one period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub displacement: Option<(i64, i64)>,
    /// The code of a still life, oscillator or spaceship in an isotropic rule, square or hexagonal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcode: Option<String>,
    /// The pattern's common name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The first generation at which the pattern is dead, or is nothing but its final objects.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub settles_at: Option<BigUint>,
    /// The live cells once settled, or else at the last generation followed.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub population: Option<BigUint>,
    /// The most live cells in any generation followed.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_decimal")]
    pub peak_population: Option<BigUint>,
    /// The first generation that has the peak population.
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
    /// Whether something was too large or too tangled to take apart, so that one object may stand for several.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unseparated: bool,
    /// Whether what a source makes is used up again by something that follows it, such as a fuse.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub consumed: bool,
    /// Whether the work was stopped, so that this is only what was known by then.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
    /// The spaceships that a source sends out in each period.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub emits: Vec<ObjectCount>,
    /// The still lifes and oscillators that a source leaves in each period.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub leaves: Vec<ObjectCount>,
    /// The spaceships that fly inside an oscillator at one moment, as between a gun and its eater.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub in_flight: Vec<ObjectCount>,
    /// What the pattern consists of, or settles into.
    pub objects: Vec<ObjectCount>,
    /// The built-in parts of circuits that the start has, from the top down.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<PartPlace>,
    /// The period that was given to be tested.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated_period: Option<u64>,
    /// Where and when the stated period fails, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breaks_at: Option<PeriodBreak>,
    /// A larger budget and how far it would go, if this one ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_budget: Option<NextBudget>,
    /// The name that the objects have together, such as "traffic light".
    #[serde(skip)]
    pub(super) formation: Option<&'static str>,
    /// What the pattern is until it meets its obstacle.
    #[serde(skip)]
    pub(super) until_then: Option<Box<Identification>>,
    /// The number of copies that a replicator makes.
    #[serde(skip)]
    pub(super) copies: u64,
}

/// The generations after which something has its shape again, and how far right and down it has moved by then.
pub struct Repeat {
    pub period: u64,
    pub shift: [i64; 2],
}

impl Kind {
    /// Whether the start itself comes back.
    pub(crate) fn repeats(self) -> bool {
        matches!(self, Self::StillLife | Self::Oscillator | Self::Spaceship)
    }

    /// Whether the population keeps rising, as it does for a gun too.
    pub(crate) fn grows(self) -> bool {
        matches!(self, Self::Gun | Self::Grows)
    }
}

impl Identification {
    /// Returns the JSON that `gol identify --json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain fields always serialize")
    }

    pub(super) fn of_kind(kind: Kind) -> Self {
        Self { kind, proved: !kind.grows() && kind != Kind::Unknown, ..Self::default() }
    }

    pub(super) fn dies(generation: &BigUint) -> Self {
        Self { kind: Kind::Dies, ..Self::settles(generation.clone(), None, BigUint::ZERO) }
    }

    pub(super) fn settles(at: BigUint, period: Option<u64>, population: BigUint) -> Self {
        Self { period, settles_at: Some(at), population: Some(population), ..Self::of_kind(Kind::Settles) }
    }

    /// Turns the report on steady growth into that on a gun, if what is gained in each period is only ships.
    pub(super) fn emitting(self, mut ships: Vec<ObjectCount>) -> Self {
        if ships.is_empty() || !ships.iter().all(ObjectCount::is_ship) {
            return self;
        }
        for ship in &mut ships {
            ship.courses = ship.places.drain(..).filter_map(|place| place.course).collect();
        }
        Self { kind: Kind::Gun, source_period: self.period, emits: ships, ..self }
    }

    /// The report on a start that comes back to its own shape.
    pub(super) fn periodic(Repeat { period, shift }: Repeat) -> Self {
        let displacement = (shift != [0, 0]).then(|| shift.into());
        let kind = match (displacement, period) {
            (Some(_), _) => Kind::Spaceship,
            (None, 1) => Kind::StillLife,
            (None, _) => Kind::Oscillator,
        };
        let velocity = displacement.map(|displacement| velocity(displacement, period));
        Self { period: Some(period), velocity, displacement, ..Self::of_kind(kind) }
    }
}

/// Spells a speed as Life enthusiasts do: as a fraction of c, which is one cell a generation.
pub fn velocity((dx, dy): (i64, i64), period: u64) -> String {
    let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
    let (far, near) = (dx.max(dy), dx.min(dy));
    if near != 0 && near != far {
        return format!("({far},{near})c/{period}");
    }
    let common = num_integer::gcd(far, period);
    let unless_one =
        |number: u64, prefix: &str| if number == 1 { String::new() } else { format!("{prefix}{number}") };
    let direction = if near == 0 { "orthogonal" } else { "diagonal" };
    format!("{}c{} {direction}", unless_one(far / common, ""), unless_one(period / common, "/"))
}

impl fmt::Display for Identification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
