//! Running the board backwards by finding a parent.

use num_traits::ToPrimitive;

use super::tasks::{ANALYSIS, Task};
use super::wire::{Message, Reply};
use super::workbench::{Change, Round};
use super::{Player, Replies};
use crate::analysis::job::{Job, JobContext};
use crate::base::text::{counted, grouped};
use crate::format::Document;
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::solve::{
    Goal, Question, Ranking, SearchPatience, SearchSpace, SolverOutcome, SolverStatus, solve_within,
};
use crate::{Error, Result};

const PURPOSE: &str = "finding a parent";
/// The most cells in the box of a pattern whose parent is sought. Stating a larger search would hold up the pointer.
const MOST_CELLS: u64 = 200 * 200;
/// The search for a parent gives up after a minute or so.
const PATIENCE: SearchPatience = SearchPatience::Slices(5000);
/// A parent of up to this many cells is thinned, which makes it more likely to have a parent of its own.
const MOST_THINNED: u64 = 300;
const ANCESTOR_OF: &str = "An ancestor of ";

/// Fails unless a parent of this moment can be sought.
fn check_target(now: &Moment) -> Result<()> {
    TwoStateRule::of(now, PURPOSE)?;
    let bounds = now.live_cells().bounds().ok_or_else(|| Error::invalid("an empty board needs no parent"))?;
    if (&bounds.width * &bounds.height).to_u64().is_none_or(|cells| cells > MOST_CELLS) {
        return Err(Error::limit(
            "the pattern is too large to find a parent of here: the most is about 200x200 cells",
        ));
    }
    Ok(())
}

/// Whether Back, at the start of this round, offers to find a parent.
pub fn can_offer(round: &Round) -> bool {
    round.attempt.is_none() && check_target(&round.now).is_ok()
}

/// Says that a round has no earlier generation, and offers a parent if one can be sought.
pub fn at_start(round: &Round) -> Message {
    let text = "This is the start of the round.".into();
    if can_offer(round) { Reply::ParentOffer { text }.into() } else { Message::notice(text) }
}

/// Finds a parent, and spends a moment more on one with fewer cells.
async fn thin_parent(context: &JobContext, question: Question, memory: usize) -> Result<SolverOutcome> {
    let first = solve_within(context, question.clone(), PATIENCE, memory).await?;
    let Some(cells) = first.solutions.first().map(Moment::population).filter(|it| *it <= MOST_THINNED.into())
    else {
        return Ok(first);
    };
    let goal = Goal { wants_all: false, ranking: Some(Ranking::Fewest) };
    let fewest = Question { goal, space: Some(SearchSpace::Margin(1)), ..question };
    let thin = solve_within(context, fewest, SearchPatience::Slices(100), memory).await;
    Ok(thin
        .ok()
        .filter(|thin| thin.solutions.first().is_some_and(|it| it.population() < cells))
        .unwrap_or(first))
}

impl Player {
    /// Starts to look for a parent of the board, which then begins a new round. A board that has run to where it is
    /// has a parent already, and goes back to that.
    pub(super) fn find_parent(&mut self) -> Replies {
        let (memory, Round { now, timeline, .. }) = (self.bench.settings().memory, self.bench.round());
        if timeline.mark_until(&now.generation).generation < now.generation {
            let before = &now.generation - 1u8;
            let text = format!("The board came from generation {}, so that is a parent.", grouped(&before));
            self.playback.go_to(&mut self.bench, before)?;
            self.begin_seek();
            return Ok(vec![Message::notice(text)]);
        }
        check_target(now)?;
        let question = Question::parent(now, 1, false)?;
        let job = Job::new(async move |context| thin_parent(&context, question, memory).await);
        self.start_task(Task::new(&ANALYSIS, "Finding a parent", job, |player, outcome| {
            player.go_to_parent(outcome?)
        }));
        Ok(Vec::new())
    }

    fn go_to_parent(&mut self, outcome: SolverOutcome) -> Replies {
        let SolverOutcome { solutions, summary, status, is_garden_of_eden, proved, .. } = outcome;
        let Some(parent) = solutions.into_iter().next() else {
            let text = match status {
                _ if is_garden_of_eden => format!("{summary} It can only ever be a start."),
                SolverStatus::None => format!("It has no parent nearby. {summary}"),
                _ => ["The search gave up with no parent nearby, though there may be one.".into()]
                    .into_iter()
                    .chain(proved)
                    .collect::<Vec<_>>()
                    .join(" "),
            };
            return Ok(vec![Reply::NoSolution { text }.into()]);
        };
        let (round, cells) = (self.bench.round(), counted(parent.population(), "cell"));
        let name = round
            .name
            .as_deref()
            .map(|name| format!("{ANCESTOR_OF}{}", name.trim_start_matches(ANCESTOR_OF)));
        let round = round.refilled(Document { name, ..Document::untitled(parent) });
        let bounds = round.now.cells.bounds();
        self.bench.commit(round, Change::Refill)?;
        self.spread_commits();
        bounds.iter().for_each(|bounds| self.view.widen_to(bounds));
        let text = format!("Here is a parent, of {cells}. Step turns it into the board you had.");
        Ok(vec![Reply::ParentOffer { text }.into()])
    }
}
