//! Challenges: the built-in ones, a teacher's own, and attempts at either.

mod built_in;
mod judge;
mod own;

use std::sync::Arc;

use super::wire::{Author, ChallengeCard, ChallengeTerms, Sketch};
use crate::analysis::job::Job;
use crate::cells::Rect;
use crate::format::stored_challenge::StoredAttempt;
use crate::format::{self, Document};
use crate::moment::Moment;
use crate::universe::Settings;
use crate::{Error, Result};
pub use built_in::texts;
pub use judge::Judgement;
use {built_in::BuiltInChallenge, judge::Goal};

/// A board to start from and a goal to reach, with the words that set the task.
pub struct Challenge {
    pub title: String,
    task: String,
    goal: Goal,
    /// The board that every attempt starts from.
    pub given: Moment,
    /// The room that an attempt needs, which fitting shows.
    pub drawing_area: Rect,
    /// A picture of the pattern that the board must become, if that is the goal.
    target: Option<Sketch>,
    definition: ChallengeDefinition,
}

/// What a challenge was made from, and so what a link or a session stores of it.
enum ChallengeDefinition {
    BuiltIn(&'static BuiltInChallenge),
    /// The terms of a teacher's own challenge, with any target spelt out.
    Own(ChallengeTerms),
}

/// A challenge, and who made the cells that are on its board.
#[derive(Clone)]
pub struct ChallengeAttempt {
    pub challenge: Arc<Challenge>,
    pub author: Author,
}

impl Challenge {
    fn as_built_in(&self) -> Option<&'static BuiltInChallenge> {
        if let ChallengeDefinition::BuiltIn(built_in) = self.definition { Some(built_in) } else { None }
    }

    pub fn id(&self) -> Option<&'static str> {
        self.as_built_in().map(|built_in| built_in.id)
    }

    /// Whether the challenge is judged by the board as it is now. Otherwise it is judged by what was drawn, so that the
    /// user is free to run that first.
    pub fn is_about_now(&self) -> bool {
        self.as_built_in().is_some() && self.goal.is_about_now()
    }

    pub fn judge(&self, subject: Moment, settings: Settings) -> Result<Job<Result<Judgement>>> {
        // A trail changes nothing, and walls make it another rule.
        let (subject, given) = (subject.without_marks(), &self.given.cells);
        let objection = match &self.definition {
            ChallengeDefinition::BuiltIn(_) => {
                judge::objection(&self.goal, given, &subject, settings)?.map(Judgement::miss)
            }
            ChallengeDefinition::Own(terms) => own::objection(terms, &self.given, &subject),
        };
        Ok(match objection {
            Some(judgement) => Job::new(async |_| Ok(judgement)),
            None => judge::judge(self.goal.clone(), given.clone(), subject, settings),
        })
    }
}

impl ChallengeAttempt {
    /// Returns the board that the attempt begins with: the given cells, and the solution too if gol is the author.
    pub fn board(&self) -> Result<Document> {
        let (is_solution, mut board) = (self.author == Author::Gol, self.challenge.given.clone());
        if let Some(built_in) = self.challenge.as_built_in().filter(|_| is_solution) {
            board.cells = board.cells.union(&built_in.solution.cells()?);
        }
        let name = format!("{}{}", self.challenge.title, if is_solution { ": a solution" } else { "" });
        Ok(Document { name: Some(name), ..Document::untitled(board) })
    }

    pub fn card(&self) -> ChallengeCard {
        let Challenge { title, task, target, given, .. } = &*self.challenge;
        let (id, hint) = self.challenge.as_built_in().map(|built_in| (built_in.id, built_in.hint)).unzip();
        let (title, task, target) = (title.clone(), task.clone(), target.clone());
        let given_population = given.population().to_string();
        ChallengeCard { id, hint, title, task, target, given_population, author: self.author }
    }

    pub fn stored(&self) -> Result<StoredAttempt> {
        let (id, author) = (self.challenge.id().map(String::from), self.author);
        let ChallengeDefinition::Own(terms) = &self.challenge.definition else {
            return Ok(StoredAttempt { author, id, terms: None, given: None });
        };
        let given = format::exact_text(&Document::untitled(self.challenge.given.clone()))?;
        Ok(StoredAttempt { author, id, terms: Some(terms.clone()), given: Some(given) })
    }

    pub fn read(stored: &StoredAttempt) -> Result<Self> {
        let challenge = match stored {
            StoredAttempt { id: Some(id), .. } => Challenge::built_in(id)?,
            StoredAttempt { terms: Some(terms), given: Some(given), .. } => {
                Challenge::own(terms.clone(), format::read(given.as_bytes())?.document.moment)?
            }
            _ => return Err(Error::invalid("its challenge lacks its terms or its board")),
        };
        Ok(Self { challenge, author: stored.author })
    }
}
