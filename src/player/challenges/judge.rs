//! Whether a board meets a challenge, and a sentence on why.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::Result;
use crate::analysis::cycle;
use crate::analysis::identify::{Identification, Kind, ObjectCount, identify};
use crate::analysis::job::{Job, JobContext};
use crate::analysis::matching::ShapeFinder;
use crate::base::text::{self, grouped};
use crate::cells::{Cells, Transform};
use crate::moment::Moment;
use crate::rule::Rule;
use crate::topology::Topology;
use crate::universe::{Settings, Universe};

/// The number of generations that are followed, unless the goal needs more.
const BUDGET: u64 = 12_000;
const GUN_PERIOD: u32 = 30;
/// A multiple of the gun's period, and of that of any oscillator which is likely to lie about.
const CYCLE: u32 = 840;

/// Ships that fly apart are watched for this many generations, in case the target shows them at a distance.
const FLYING_APART: u64 = 256;

/// What a board must do to meet a challenge.
#[derive(Clone)]
pub enum Goal {
    Still,
    Blinks,
    Travels,
    Fades {
        cells: u8,
        generations: u8,
    },
    Grows {
        cells: u8,
        into: u8,
    },
    Lasts {
        cells: u8,
        generations: u8,
    },
    /// The given cells and those added to them all die.
    Vanishes,
    /// The given gun goes on firing, and the population stops growing.
    StopsGun,
    Period(u32),
    Dies,
    /// The board takes at least this many generations to die, settle or repeat, from any number of cells.
    Outlasts(u32),
    /// In some later generation the board has just these cells, in any place and any way round.
    Becomes(Cells),
}

impl Goal {
    /// Whether a built-in challenge with this goal looks at the board as it is now.
    pub fn is_about_now(&self) -> bool {
        matches!(self, Self::Still | Self::Blinks | Self::Travels | Self::StopsGun)
    }
}

/// Whether a board meets a goal, and a sentence on what the board does.
pub struct Judgement {
    pub is_met: bool,
    pub text: String,
    /// Whether the board has strayed from the given one, so that only starting again will do.
    pub needs_restart: bool,
}

impl Judgement {
    fn new(is_met: bool, text: String) -> Self {
        Self { is_met, text, needs_restart: false }
    }

    pub fn miss(text: String) -> Self {
        Self::new(false, text)
    }
}

pub fn judge(goal: Goal, given: Cells, mut subject: Moment, settings: Settings) -> Job<Result<Judgement>> {
    let budget = match goal {
        Goal::StopsGun => {
            return Job::new(async move |context| watch_gun(&context, given, subject, settings).await);
        }
        Goal::Period(generations) | Goal::Outlasts(generations) => BUDGET + 2 * u64::from(generations),
        _ => BUDGET,
    };
    // On a board with edges, a ship comes round again or crashes.
    if matches!(goal, Goal::Travels) {
        subject.topology = Topology::PLANE;
    }
    Job::new(async move |context| {
        let report = context.wait_for(identify(subject.clone(), budget, settings)).await?;
        let judgement = assess(&goal, &report, &subject.generation);
        let Goal::Becomes(target) = &goal else { return Ok(judgement) };
        let life =
            report.settles_at.as_ref().and_then(|end| (end - &subject.generation).to_u64()).unwrap_or(0);
        let cycle = report.period.unwrap_or(0);
        let length = if report.proved { BUDGET.min(life + cycle + FLYING_APART) } else { BUDGET };
        Ok(match first_match(&context, target, &subject, length, settings).await? {
            Some(0) => Judgement::miss("It is that pattern already. Start from another.".into()),
            Some(time) => {
                let text = format!("It turns into that pattern after {}.", text::counted(time, "generation"));
                Judgement::new(true, text)
            }
            None => Judgement::miss(format!("It does not turn into that pattern. {}", judgement.text)),
        })
    })
}

/// Returns the generations after which the board first holds the target and nothing else, if that is within `length`.
async fn first_match(
    context: &JobContext,
    target: &Cells,
    subject: &Moment,
    length: u64,
    settings: Settings,
) -> Result<Option<u64>> {
    let shapes = Transform::ALL.map(|turn| target.transformed(turn).moved_to(&BigInt::ZERO, &BigInt::ZERO));
    let population = target.population();
    let longest = target.bounds().map(|bounds| bounds.width.max(bounds.height)).unwrap_or_default();
    let mut universe = Universe::new(subject, settings)?;
    for time in 0..=length {
        if universe.cells().population() == population {
            let mut field = ShapeFinder::new(&universe.cells(), subject.topology, &longest);
            for shape in &shapes {
                if !field.corners(context, shape).await?.is_empty() {
                    return Ok(Some(time));
                }
            }
        }
        context.advance(&mut universe, 1u8).await?;
    }
    Ok(None)
}

fn holds(board: &Cells, part: &Cells) -> bool {
    part.difference(board).is_empty()
}

/// Returns what is wrong with the board of a built-in challenge before it has run.
pub fn objection(goal: &Goal, given: &Cells, subject: &Moment, settings: Settings) -> Result<Option<String>> {
    let population = subject.cells.population();
    Ok(match *goal {
        _ if subject.rule != Rule::LIFE || !subject.topology.is_plane() => {
            Some("This needs the rule Life and the infinite plane.".into())
        }
        _ if subject.cells.is_empty() => Some("There are no live cells.".into()),
        Goal::Fades { cells, .. } | Goal::Grows { cells, .. } | Goal::Lasts { cells, .. } => (population
            != cells.into())
        .then(|| format!("It must start with {cells} cells, not {}.", grouped(population))),
        Goal::Vanishes => {
            let alone = Moment { cells: given.clone(), ..Moment::default() };
            (!holds(&subject.cells, &Universe::cells_at(&alone, &subject.generation, settings)?))
                .then(|| "The glider must be whole when you add your cells.".into())
        }
        _ => None,
    })
}

fn assess(goal: &Goal, report: &Identification, start: &BigUint) -> Judgement {
    let life = report.settles_at.as_ref().map_or(BigUint::ZERO, |end| end - start);
    let population = report.population.clone().unwrap_or_default();
    let followed = report.observed_until.as_ref().map_or(BigUint::ZERO, |end| end - start);
    let is_met = match (goal, report.kind) {
        (Goal::Still, Kind::StillLife) | (Goal::Blinks, Kind::Oscillator) => true,
        (Goal::Travels, Kind::Spaceship) | (Goal::Vanishes | Goal::Dies, Kind::Dies) => true,
        (&Goal::Fades { generations, .. }, Kind::Dies) => life >= generations.into(),
        (&Goal::Grows { into, .. }, Kind::Settles) => population == into.into(),
        (&Goal::Lasts { generations, .. }, Kind::Settles | Kind::Dies) => life >= generations.into(),
        (&Goal::Period(period), Kind::Oscillator) => report.period == Some(period.into()),
        (&Goal::Outlasts(generations), Kind::Settles | Kind::Dies) => life >= generations.into(),
        (&Goal::Outlasts(generations), Kind::Unknown) => followed >= generations.into(),
        (Goal::Outlasts(_), Kind::Gun | Kind::Grows) => true,
        _ => false,
    };
    let after = format!("after {}", text::counted(&life, "generation"));
    let period = report.period.unwrap_or_default();
    let what = match report.kind {
        Kind::StillLife => "It never changes.".into(),
        Kind::Oscillator => format!("It repeats in place every {period} generations."),
        Kind::Spaceship => format!("It travels, and repeats its shape every {period} generations."),
        Kind::Dies => format!("It dies out {after}."),
        Kind::Settles if life == BigUint::ZERO => "Its parts go their separate ways.".into(),
        Kind::Settles if report.objects.iter().any(ObjectCount::is_ship) => {
            format!("It changes, and {after} it is {} cells, of which some fly away.", grouped(population))
        }
        Kind::Settles => format!("It changes, and settles as {} cells {after}.", grouped(population)),
        Kind::Gun | Kind::Grows => "It keeps growing.".into(),
        Kind::Unknown => format!("It is still changing after {} generations.", grouped(followed)),
    };
    let text = report.name.as_ref().map_or(what.clone(), |name| format!("{what} It is called the {name}."));
    Judgement::new(is_met, text)
}

async fn watch_gun(
    context: &JobContext,
    gun: Cells,
    subject: Moment,
    settings: Settings,
) -> Result<Judgement> {
    let later = cycle::after(context, &subject, BUDGET, settings).await?;
    let (mut universe, mut has_gun) = (Universe::new(&later, settings)?, false);
    for _ in 0..GUN_PERIOD {
        has_gun |= holds(&universe.cells(), &gun);
        context.advance(&mut universe, 1u8).await?;
    }
    context.advance(&mut universe, CYCLE - GUN_PERIOD).await?;
    let is_steady = universe.population() == later.cells.population();
    let what = match (has_gun, is_steady) {
        (false, _) => "The gun does not survive where it stood.",
        (true, false) => "The gliders still get away.",
        (true, true) => "The gun fires for ever, and its gliders are stopped.",
    };
    Ok(Judgement::new(has_gun && is_steady, what.into()))
}
