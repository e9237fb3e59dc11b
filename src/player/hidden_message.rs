//! Cells that look like noise, and become somebody's words a few generations on.
//!
//! A script in the pattern's comment stops a run at that generation, and so travels with every link, file and session.
//! A link is made of the noise, whichever generation the sender is looking at.

use super::Player;
use super::opening::IncomingPattern;
use super::tasks::{ANALYSIS, Task};
use super::wire::{Message, Reply};
use crate::analysis::job::Job;
use crate::base::text::wrapped;
use crate::format::Document;
use crate::library::lettering;
use crate::moment::Moment;
use crate::solve::{Question, SearchPatience, solve_within};
use crate::{Error, Result};

const NAME: &str = "A hidden message";
/// The text before and after the generation in the comment.
const COMMENT: (&str, &str) = ("A message shows here: [[ STOP ", " ]]");
const GENERATIONS: u32 = 3;
/// Each generation gets about five seconds.
const PATIENCE: SearchPatience = SearchPatience::Slices(1000);
const LONGEST_MESSAGE: usize = 60;
/// A message is broken between words into lines of at most this many symbols.
const LONGEST_LINE: usize = 14;

impl Player {
    /// Starts to look for cells that become some words in Life, which then begin a new round.
    pub(super) fn write_message(&mut self, words: &str) -> Result<()> {
        match words.trim().chars().count() {
            0 => return Err(Error::invalid("type a word or two first")),
            1..=LONGEST_MESSAGE => {}
            _ => return Err(Error::limit(format!("a message has at most {LONGEST_MESSAGE} symbols"))),
        }
        let (mut earliest, memory) = (
            lettering::document(&wrapped(words, LONGEST_LINE).join("\n"))?.moment,
            self.bench.settings().memory,
        );
        let job = Job::new(async move |context| {
            let mut generations = 0;
            while generations < GENERATIONS {
                let question = Question::parent(&earliest, 1, false)?;
                let outcome = solve_within(&context, question, PATIENCE, memory).await?;
                let Some(parent) = outcome.solutions.into_iter().next() else { break };
                (earliest, generations) = (parent, generations + 1);
            }
            Ok((earliest, generations))
        });
        self.start_task(Task::new(&ANALYSIS, "Hiding the message", job, Self::open_message));
        Ok(())
    }

    /// Begins a round with the cells that were found, and the count of generations that they go back.
    fn open_message(&mut self, hidden: Result<(Moment, u32)>) -> super::Replies {
        let (moment, generations @ 1..) = hidden? else {
            let text = "No cells were found that become those words. Try fewer.".into();
            return Ok(vec![Reply::NoSolution { text }.into()]);
        };
        let comments = vec![format!("{}{generations}{}", COMMENT.0, COMMENT.1)];
        let document = Document { name: Some(NAME.into()), comments, ..Document::untitled(moment) };
        let mut replies = self.open(IncomingPattern::document(document, false))?;
        self.bench.mark_as_drawing();
        replies.push(Message::notice(format!(
            "These cells become your message in generation {generations}. Start pauses there."
        )));
        Ok(replies)
    }
}
