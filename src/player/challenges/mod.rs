//! Challenges: the built-in ones, a teacher's own, and attempts at either.

mod built_in;
mod judge;
mod own;

use std::sync::Arc;

use super::wire::{Author, ChallengeCard, Terms};
use crate::analysis::job::Job;
use crate::cells::Rect;
use crate::format::stored_challenge::StoredAttempt;
use crate::format::{self, Document};
use crate::moment::Moment;
use crate::universe::Settings;
use crate::{Error, Result};
use built_in::BuiltIn;
pub use built_in::texts;
pub use judge::Finding;
use own::Own;

#[derive(Clone)]
pub enum Challenge {
    BuiltIn(&'static BuiltIn),
    Own(Arc<Own>),
}

/// A challenge, and who made the cells that are on its board.
#[derive(Clone)]
pub struct Attempt {
    pub challenge: Challenge,
    pub author: Author,
}

impl Challenge {
    pub fn built_in(id: &str) -> Result<Self> {
        built_in::find(id).map(Self::BuiltIn)
    }

    pub fn own(terms: Terms, given: Moment) -> Result<Self> {
        Ok(Self::Own(Arc::new(Own::new(terms, given)?)))
    }

    pub fn id(&self) -> Option<&'static str> {
        if let Self::BuiltIn(challenge) = self { Some(challenge.id) } else { None }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::BuiltIn(challenge) => challenge.title,
            Self::Own(challenge) => &challenge.title,
        }
    }

    pub fn has_given_cells(&self) -> bool {
        match self {
            Self::BuiltIn(challenge) => challenge.has_given_cells(),
            Self::Own(challenge) => !challenge.given.cells.is_empty(),
        }
    }

    /// The room that it needs, which fitting shows.
    pub fn stage(&self) -> Rect {
        match self {
            Self::BuiltIn(challenge) => challenge.stage(),
            Self::Own(challenge) => challenge.stage(),
        }
    }

    /// Whether it is judged by the board as it is now. Otherwise it is judged by what was drawn, so that the user is
    /// free to run that first.
    pub fn is_about_now(&self) -> bool {
        matches!(self, Self::BuiltIn(challenge) if challenge.goal.is_about_now())
    }

    pub fn judge(&self, subject: Moment, settings: Settings) -> Result<Job<Result<Finding>>> {
        // A trail changes nothing, and walls make it another rule.
        let subject = subject.without_marks();
        let (goal, given, objection) = match self {
            Self::BuiltIn(BuiltIn { goal, .. }) => {
                let given = self.start(false)?.cells;
                let objection = judge::objection(goal, &given, &subject, settings)?.map(Finding::miss);
                (goal, given, objection)
            }
            Self::Own(own) => (&own.goal, own.given.cells.clone(), own.objection(&subject)),
        };
        Ok(match objection {
            Some(finding) => Job::new(async |_| Ok(finding)),
            None => judge::judge(goal.clone(), given, subject, settings),
        })
    }

    /// The given board, with or without the cells of the solution.
    pub fn start(&self, is_solution: bool) -> Result<Moment> {
        match self {
            Self::BuiltIn(challenge) => Ok(challenge.cells(is_solution)?.into()),
            Self::Own(challenge) => Ok(challenge.given.clone()),
        }
    }
}

impl Attempt {
    /// The board that it begins with: the given cells, and with them the solution if gol is the author.
    pub fn board(&self) -> Result<Document> {
        let is_solution = self.author == Author::Gol;
        let name = format!("{}{}", self.challenge.title(), if is_solution { ": a solution" } else { "" });
        Ok(Document { name: Some(name), ..Document::untitled(self.challenge.start(is_solution)?) })
    }

    pub fn card(&self) -> ChallengeCard {
        let (hint, task, target) = match &self.challenge {
            Challenge::BuiltIn(challenge) => (Some(challenge.hint), challenge.task.into(), None),
            Challenge::Own(challenge) => (None, challenge.task.clone(), challenge.target.clone()),
        };
        let (id, title) = (self.challenge.id(), self.challenge.title().into());
        let given_population = self.challenge.start(false).unwrap_or_default().population().to_string();
        ChallengeCard { id, hint, title, task, target, given_population, author: self.author }
    }

    pub fn stored(&self) -> Result<StoredAttempt> {
        let (id, author) = (self.challenge.id().map(String::from), self.author);
        let Challenge::Own(own) = &self.challenge else {
            return Ok(StoredAttempt { author, id, terms: None, given: None });
        };
        let given = format::exact_text(&Document::untitled(own.given.clone()))?;
        Ok(StoredAttempt { author, id, terms: Some(own.terms.clone()), given: Some(given) })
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
