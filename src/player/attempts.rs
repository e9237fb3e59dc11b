//! A round that is an attempt at a challenge: what is judged of it, the verdict, and the links that set and answer it.

use std::sync::Arc;

use super::Player;
use super::answers::AnswerTopic;
use super::challenges::{Challenge, ChallengeAttempt, Judgement};
use super::opening::IncomingPattern;
use super::sharing;
use super::tasks::{ANALYSIS, Task};
use super::view::BoardView;
use super::wire::{Author, ChallengeTerms, Message, Reply};
use super::workbench::{Origin, Round};
use crate::cells::Cells;
use crate::format::{Document, Loaded};
use crate::moment::Moment;
use crate::universe::Settings;
use crate::{Error, Result};

/// Returns the round's attempt, or fails if no challenge is under way.
pub fn under_way(round: &Round) -> Result<&ChallengeAttempt> {
    round.attempt.as_ref().ok_or_else(|| Error::invalid("begin a challenge first"))
}

/// Returns the first board of an attempt, which ignores the settings that the user has chosen.
pub fn first_board(challenge: Arc<Challenge>, author: Author) -> Result<IncomingPattern> {
    let attempt = ChallengeAttempt { challenge, author };
    let loaded = Loaded { document: attempt.board()?, positioned: true, ..Loaded::default() };
    Ok(IncomingPattern { attempt: Some(attempt), ..IncomingPattern::file(loaded) })
}

/// Returns the moment of the round that its challenge is judged by.
fn judged_moment<'a>(round: &'a Round, challenge: &Challenge) -> &'a Moment {
    if challenge.is_about_now() { &round.now } else { round.timeline.mark_until(&round.now.generation) }
}

impl Player {
    /// Starts a task that judges the board by its challenge, and ends in a `verdict` reply.
    pub(super) fn check_attempt(&mut self) -> Result<()> {
        let (settings, round) = (Settings { engine: None, ..self.bench.settings() }, self.bench.round());
        let ChallengeAttempt { challenge, author } = under_way(round)?.clone();
        let job = challenge.judge(judged_moment(round, &challenge).clone(), settings)?;
        let (answer, is_by_hand) =
            (self.answers.expect(AnswerTopic::Verdict).number, round.origin == Origin::ByHand);
        self.start_task(Task::new(&ANALYSIS, "Checking", job, move |player, judgement| {
            let Judgement { is_met, text, needs_restart } = judgement?;
            let is_solved = is_met && (author == Author::Sender || author == Author::User && is_by_hand);
            let text = match (author, is_met) {
                (Author::Sender, true) => format!("This answer works. {text}"),
                (Author::Sender, false) => format!("This answer does not work. {text}"),
                _ if is_solved => format!("Solved! {text}"),
                (_, true) => format!("{text} Now make one yourself."),
                (_, false) if needs_restart => format!("Not yet. {text} Press Restart to begin again."),
                (_, false) => format!("Not yet. {text}"),
            };
            // A miss that was judged by the board as it is says nothing of the next generation.
            if let Some(miss) = player.answers.get_mut(AnswerTopic::Verdict).filter(|_| !is_solved) {
                miss.generation = challenge.is_about_now().then(|| player.bench.generation().clone());
            }
            let solved_id = challenge.id().filter(|_| is_solved && author == Author::User);
            Ok(vec![Reply::Verdict { solved_id, is_solved, text, answer }.into()])
        }));
        Ok(())
    }
}

/// Returns the round that an answer's link opens: the judged moment of `round`, as the sender's work.
pub fn as_answer(round: &Round) -> Option<Round> {
    let challenge = round.attempt.as_ref().filter(|attempt| attempt.author != Author::Gol)?.challenge.clone();
    let name = Some(format!("{}: an answer", challenge.title));
    let document = Document { name, ..Document::untitled(judged_moment(round, &challenge).clone()) };
    let attempt = Some(ChallengeAttempt { challenge, author: Author::Sender });
    Some(Round { attempt, ..Round::new(document, round.window.clone()) })
}

/// Returns the link that sets a challenge in this round's rule and edges, with its cells or on an empty board.
pub fn link_to_set(
    terms: ChallengeTerms,
    is_board_given: bool,
    round: &Round,
    view: &BoardView,
) -> Result<Message> {
    // A teacher who has been trying a challenge must not give away the answer.
    let board = round.attempt.as_ref().map_or(&round.now, |attempt| &attempt.challenge.given);
    let cells = if is_board_given { board.cells.clone() } else { Cells::default() };
    // The generations count from 0 again, though the phase of a flashing background must stay.
    let given = Moment { cells, generation: u8::from(board.is_in_odd_phase()).into(), ..board.clone() };
    let attempt = ChallengeAttempt { challenge: Challenge::own(terms, given)?, author: Author::User };
    let start = Round::new(attempt.board()?, round.window.clone());
    sharing::link(&Round { attempt: Some(attempt), ..start }, view)?.ok_or_else(|| {
        Error::limit("this board is too large for a link, so it cannot be given in a challenge")
    })
}
