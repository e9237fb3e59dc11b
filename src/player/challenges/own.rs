//! A challenge that a teacher sets: a board, a goal, a limit on the cells added, and a few words.

use std::sync::Arc;

use super::judge::{Goal, Judgement};
use super::{Challenge, ChallengeDefinition};
use crate::base::text::{counted, grouped, printable};
use crate::cells::Rect;
use crate::format::{self, Document};
use crate::moment::Moment;
use crate::player::sketch::thumbnail;
use crate::player::wire::{ChallengeTerms, OwnGoal};
use crate::{Error, Result, library};

const MOST_CHARACTERS: usize = 200;
const LONGEST_PERIOD: u32 = 10_000;
const LONGEST_LIFE: u32 = 100_000;
const MOST_TARGET_CELLS: u64 = 2000;
/// The width and height of the least area that is shown to draw in.
const ROOM: (u8, u8) = (21, 15);
/// The margin that is shown round the given cells.
const MARGIN: u8 = 5;

fn within(what: &str, number: u32, least: u32, most: u32) -> Result<u32> {
    let refusal = || {
        Error::invalid(format!("{what} must be from {least} to {}, not {}", grouped(most), grouped(number)))
    };
    (least..=most).contains(&number).then_some(number).ok_or_else(refusal)
}

/// Returns the pattern that a name or the text of a file gives, in the states of the board's rule.
fn read_target(text: &str, board: &Moment) -> Result<Document> {
    let is_name = !text.trim().contains(['\n', '!', '$', '#']);
    let loaded = if is_name { library::load(text.trim()) } else { format::read(text.as_bytes()) };
    let Document { moment, name, .. } =
        loaded.map_err(|error| error.within("the pattern to become"))?.document;
    let (cells, has_lost) = board.rule.convert_cells(&moment.cells, &moment.rule);
    let target = Moment { cells, rule: board.rule.clone(), ..Moment::default() }.without_marks();
    let fault = match target.cells.root().population() {
        0 => "has no live cells".into(),
        _ if has_lost => "has states that the board's rule lacks".into(),
        _ if !board.topology.has_room_for(&target.cells) => "does not fit the board".into(),
        1..=MOST_TARGET_CELLS => return Ok(Document { name, ..Document::untitled(target) }),
        _ => format!("has more than {} cells", grouped(MOST_TARGET_CELLS)),
    };
    Err(Error::invalid(format!("the pattern to become {fault}")))
}

impl Challenge {
    /// Makes a teacher's own challenge on the `given` board. Fails if the terms are past a limit.
    pub fn own(mut terms: ChallengeTerms, given: Moment) -> Result<Arc<Self>> {
        terms.words = printable(&Vec::from_iter(terms.words.split_whitespace()).join(" "));
        if terms.words.chars().count() > MOST_CHARACTERS {
            return Err(Error::invalid(format!("a challenge's words may have {MOST_CHARACTERS} characters")));
        }
        let mut target = None;
        let (goal, title, aim) = match &mut terms.goal {
            OwnGoal::Still => (Goal::Still, "Stands still".into(), "never changes".into()),
            OwnGoal::Travels => (Goal::Travels, "Travels".into(), "travels and keeps its shape".into()),
            OwnGoal::Dies => (Goal::Dies, "Dies out".into(), "dies out".into()),
            OwnGoal::Period { period } => {
                let period = within("the period", *period, 2, LONGEST_PERIOD)?;
                let aim = format!("repeats in place every {} generations", grouped(period));
                (Goal::Period(period), format!("Period {}", grouped(period)), aim)
            }
            OwnGoal::Lasts { generations } => {
                let generations = within("the generations", *generations, 1, LONGEST_LIFE)?;
                let life = counted(generations, "generation");
                let aim = format!("lasts {life} before it dies, settles or repeats");
                (Goal::Outlasts(generations), format!("Lasts {life}"), aim)
            }
            OwnGoal::Becomes { pattern } => {
                let document = read_target(pattern, &given)?;
                *pattern = format::exact_text(&document)?;
                target = Some(thumbnail(&document.moment));
                let name =
                    document.name.as_deref().map(|name| format!(" ({})", printable(&Error::excerpt(name))));
                let aim = format!("turns into the pattern shown{}", name.unwrap_or_default());
                (Goal::Becomes(document.moment.cells), "Becomes a pattern".into(), aim)
            }
        };
        let most =
            terms.most_added.map(|most| within("the limit on cells", most, 1, u32::MAX)).transpose()?;
        let cells = most.map(|most| format!("up to {}", counted(most, "cell")));
        let demand = match (given.cells.is_empty(), cells) {
            (true, None) => format!("Draw something that {aim}."),
            (true, Some(cells)) => format!("With {cells}, draw something that {aim}."),
            (false, cells) => format!("Add {} so that the whole {aim}.", cells.unwrap_or("cells".into())),
        };
        let task = if terms.words.is_empty() { demand } else { format!("{demand} “{}”", terms.words) };
        let (drawing_area, definition) = (drawing_area(&given), ChallengeDefinition::Own(terms));
        Ok(Arc::new(Self { title, task, goal, given, drawing_area, target, definition }))
    }
}

fn drawing_area(given: &Moment) -> Rect {
    let cells = given.cells.bounds().unwrap_or_else(|| Rect::centred(1u8, 1u8)).grown(&MARGIN.into());
    let room = cells.resized(cells.width.clone().max(ROOM.0.into()), cells.height.clone().max(ROOM.1.into()));
    given.topology.clipped(&room)
}

/// Returns what is wrong with an attempt before it has run. Both boards are compared without their marks.
pub fn objection(terms: &ChallengeTerms, given: &Moment, drawn: &Moment) -> Option<Judgement> {
    let given = given.clone().without_marks();
    let added = drawn.cells.difference(&given.cells).population();
    let has_given = drawn.cells.union(&given.cells).is_same_as(&drawn.cells);
    let has_run = drawn.generation != given.generation;
    let strayed = |text: &str| Judgement { needs_restart: true, ..Judgement::miss(text.into()) };
    Some(match terms.most_added {
        _ if drawn.rule != given.rule || drawn.topology != given.topology => {
            strayed("This needs the rule and the board that it was set with.")
        }
        _ if has_run && (!has_given || drawn.is_in_odd_phase() != given.is_in_odd_phase()) => {
            strayed("The cells must be added before the board runs.")
        }
        _ if !has_given => strayed("The given cells must all stay."),
        _ if added == 0u8.into() => Judgement::miss("No cell has been added.".into()),
        Some(most) if added > most.into() => {
            let (added, most) = (counted(added, "cell"), grouped(most));
            Judgement::miss(format!("It has {added} of its own, and may have only {most}."))
        }
        _ => return None,
    })
}
