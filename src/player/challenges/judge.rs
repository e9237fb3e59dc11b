//! Whether a board meets a challenge, and a sentence on why.

use num_bigint::BigUint;

use crate::Result;
use crate::analysis::cycle;
use crate::analysis::identify::{Identification, Kind, identify};
use crate::analysis::job::{Job, Meter};
use crate::moment::Moment;
use crate::pattern::Pattern;
use crate::player::workbench::Round;
use crate::rule::{Rule, WALL};
use crate::text::{self, grouped};
use crate::universe::{Settings, Universe};

/// The generations that are followed.
const BUDGET: u64 = 12_000;
const GUN_PERIOD: u32 = 30;
/// A multiple of the gun's period, and of that of any oscillator which is likely to lie about.
const CYCLE: u32 = 840;

#[derive(Clone, Copy)]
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
}

pub struct Verdict {
    pub is_solved: bool,
    pub text: String,
}

/// Whether the goal is met, and what the board does.
type Finding = (bool, String);

/// Only a board that `is_own` counts as solved.
pub fn judge(
    goal: Goal,
    given: Pattern,
    round: &Round,
    is_own: bool,
    settings: Settings,
) -> Result<Job<Result<Verdict>>> {
    // A goal about how cells turn out is judged by what was drawn, so the user is free to run it first.
    let subject = match goal {
        Goal::Still | Goal::Blinks | Goal::Travels | Goal::StopsGun => round.now.clone(),
        _ => round.timeline.mark_until(&round.now.generation).clone(),
    };
    // A trail changes nothing, and walls would not be Life.
    let subject = match subject.pattern.in_state(WALL).is_empty() && subject.rule.is_marked() {
        true => Moment { pattern: subject.live_cells(), rule: subject.rule.unmarked(), ..subject },
        false => subject,
    };
    let findings = match objection(goal, &given, &subject, settings)? {
        Some(text) => Job::new(async |_| Ok((false, text))),
        None if matches!(goal, Goal::StopsGun) => {
            Job::new(async move |meter| watch_gun(&meter, given, subject, settings).await)
        }
        None => {
            let start = subject.generation.clone();
            identify(subject, BUDGET, settings).map(move |report| Ok(assess(goal, &report?, &start)))
        }
    };
    Ok(findings.map(move |finding| {
        let (is_met, what) = finding?;
        let text = match (is_met, is_own) {
            (true, true) => format!("Solved! {what}"),
            (true, false) => format!("{what} Now make one yourself."),
            (false, _) => format!("Not yet. {what}"),
        };
        Ok(Verdict { is_solved: is_met && is_own, text })
    }))
}

fn holds(board: &Pattern, part: &Pattern) -> bool {
    part.difference(board).is_empty()
}

/// What is wrong with the board before it has run.
fn objection(goal: Goal, given: &Pattern, subject: &Moment, settings: Settings) -> Result<Option<String>> {
    let population = subject.pattern.population();
    Ok(match goal {
        _ if subject.rule != Rule::LIFE || !subject.topology.is_plane() => {
            Some("This needs the rule Life and the infinite plane.".into())
        }
        _ if subject.pattern.is_empty() => Some("There are no live cells.".into()),
        Goal::Fades { cells, .. } | Goal::Grows { cells, .. } | Goal::Lasts { cells, .. } => (population
            != cells.into())
        .then(|| format!("It must start with {cells} cells, not {}.", grouped(population))),
        Goal::Vanishes => {
            let alone = Moment { pattern: given.clone(), ..Moment::default() };
            (!holds(&subject.pattern, &Universe::cells_at(&alone, &subject.generation, settings)?))
                .then(|| "The glider must be whole when you add your cells.".into())
        }
        _ => None,
    })
}

fn assess(goal: Goal, report: &Identification, start: &BigUint) -> Finding {
    let life = report.settles_at.as_ref().map_or(BigUint::ZERO, |end| end - start);
    let population = report.population.clone().unwrap_or_default();
    let is_met = match (goal, report.kind) {
        (Goal::Still, Kind::StillLife) | (Goal::Blinks, Kind::Oscillator) => true,
        (Goal::Travels, Kind::Spaceship) | (Goal::Vanishes, Kind::Dies) => true,
        (Goal::Fades { generations, .. }, Kind::Dies) => life >= generations.into(),
        (Goal::Grows { into, .. }, Kind::Settles) => population == into.into(),
        (Goal::Lasts { generations, .. }, Kind::Settles | Kind::Dies) => life >= generations.into(),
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
        Kind::Settles => format!("It changes, and settles as {} cells {after}.", grouped(population)),
        Kind::Gun | Kind::Grows => "It keeps growing.".into(),
        Kind::Unknown => format!("It is still changing after {} generations.", grouped(BUDGET)),
    };
    (is_met, report.name.as_ref().map_or(what.clone(), |name| format!("{what} It is called the {name}.")))
}

async fn watch_gun(meter: &Meter, gun: Pattern, subject: Moment, settings: Settings) -> Result<Finding> {
    let later = cycle::after(meter, &subject, BUDGET, settings).await?;
    let (mut universe, mut has_gun) = (Universe::new(&later, settings)?, false);
    for _ in 0..GUN_PERIOD {
        has_gun |= holds(&universe.pattern(), &gun);
        meter.advance(&mut universe, 1u8).await?;
    }
    meter.advance(&mut universe, CYCLE - GUN_PERIOD).await?;
    let is_steady = universe.population() == later.pattern.population();
    let what = match (has_gun, is_steady) {
        (false, _) => "The gun does not survive where it stood.",
        (true, false) => "The gliders still get away.",
        (true, true) => "The gun fires for ever, and its gliders are stopped.",
    };
    Ok((has_gun && is_steady, what.into()))
}
