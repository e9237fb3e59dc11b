//! Running the board backwards by finding a parent, and hiding a message in the same way.

use num_traits::ToPrimitive;

use super::opening::IncomingPattern;
use super::tasks::{ANALYSIS, Task};
use super::wire::{Message, Reply};
use super::workbench::{Change, Round};
use super::{Player, Replies};
use crate::analysis::job::{Job, JobContext};
use crate::base::text::counted;
use crate::format::Document;
use crate::library::lettering;
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::solve::{
    Goal, Question, Ranking, SearchPatience, SearchSpace, SolverOutcome, SolverStatus, solve_within,
};
use crate::{Error, Result};

const PURPOSE: &str = "finding a parent";
/// The most cells in the box of a pattern whose parent is sought. Stating a larger search would hold up the pointer.
const MOST_CELLS: u64 = 200 * 200;
/// The search for a parent gives up after about half a minute.
const PATIENCE: SearchPatience = SearchPatience::Slices(5000);
/// A parent of up to this many cells is thinned, which makes it more likely to have a parent of its own.
const MOST_THINNED: u64 = 300;
const ANCESTOR_OF: &str = "An ancestor of ";

const MESSAGE_GENERATIONS: u32 = 3;
/// Each generation of a message gets about five seconds.
const MESSAGE_PATIENCE: SearchPatience = SearchPatience::Slices(1000);
const LONGEST_MESSAGE: usize = 60;
/// A message is broken between words into lines of at most this many symbols.
const LONGEST_LINE: usize = 14;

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

fn in_lines(words: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < LONGEST_LINE) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

impl Player {
    /// Starts to look for a parent of the board, which then begins a new round.
    pub(super) fn find_parent(&mut self) -> Result<()> {
        let (memory, now) = (self.bench.settings().memory, &self.bench.round().now);
        check_target(now)?;
        let question = Question::parent(now, 1, false)?;
        let job = Job::new(async move |context| thin_parent(&context, question, memory).await);
        self.start_task(Task::new(&ANALYSIS, "Finding a parent", job, |player, outcome| {
            player.go_to_parent(outcome?)
        }));
        Ok(())
    }

    fn go_to_parent(&mut self, outcome: SolverOutcome) -> Replies {
        let SolverOutcome { solutions, summary, status, is_garden_of_eden, proved, .. } = outcome;
        let Some(parent) = solutions.into_iter().next() else {
            return Err(Error::invalid(match status {
                _ if is_garden_of_eden => format!("{summary} It can only ever be a start."),
                SolverStatus::None => format!("It has no parent nearby. {summary}"),
                _ => ["No parent was found nearby.".into()]
                    .into_iter()
                    .chain(proved)
                    .collect::<Vec<_>>()
                    .join(" "),
            }));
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

    /// Starts to look for cells that become some words in Life, which then begin a new round.
    pub(super) fn write_message(&mut self, words: &str) -> Result<()> {
        match words.trim().chars().count() {
            0 => return Err(Error::invalid("type a word or two first")),
            1..=LONGEST_MESSAGE => {}
            _ => return Err(Error::limit(format!("a message has at most {LONGEST_MESSAGE} symbols"))),
        }
        let (mut earliest, memory) =
            (lettering::document(&in_lines(words))?.moment, self.bench.settings().memory);
        let job = Job::new(async move |context| {
            let mut generations = 0;
            while generations < MESSAGE_GENERATIONS {
                let question = Question::parent(&earliest, 1, false)?;
                let outcome = solve_within(&context, question, MESSAGE_PATIENCE, memory).await?;
                let Some(parent) = outcome.solutions.into_iter().next() else { break };
                (earliest, generations) = (parent, generations + 1);
            }
            Ok((earliest, generations))
        });
        self.start_task(Task::new(
            &ANALYSIS,
            "Hiding the message",
            job,
            |player, hidden: Result<(Moment, u32)>| {
                let (moment, generations @ 1..) = hidden? else {
                    return Err(Error::invalid("no cells were found that become those words; try fewer"));
                };
                let name = Some(format!("A message: step to generation {generations}"));
                let mut replies = player.open(IncomingPattern::document(
                    Document { name, ..Document::untitled(moment) },
                    false,
                ))?;
                replies.push(Message::notice(format!(
                    "These cells become your message in generation {generations}."
                )));
                Ok(replies)
            },
        ));
        Ok(())
    }
}
