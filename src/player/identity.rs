//! Identify in a player: the question, its answer as a card, and the outlines that go with that.

use num_traits::ToPrimitive;

use super::answers::{Answers, Topic};
use super::wire::{Message, Reply};
use super::workbench::Workbench;
use crate::Result;
use crate::analysis::identify::{Identification, Kind, Outline, Outliner, SoFar, USUAL_BUDGET, facts};
use crate::analysis::job::Job;
use crate::base::count::parse_count;
use crate::cells::Rect;
use crate::moment::Moment;
use crate::topology::Topology;

struct Question {
    subject: Moment,
    selection: Option<Rect>,
    budget: u64,
    answer: u32,
    so_far: SoFar,
    /// There is one once it has been answered.
    outliner: Option<Outliner>,
}

#[derive(Default)]
pub struct Identity {
    last: Option<Question>,
    /// This outlasts an answer, so that the next is outlined too.
    pub wants_outlines: bool,
}

impl Identity {
    /// Asks what the selection, or else the board, does. An empty `budget` is the usual one.
    pub fn ask(
        &mut self,
        bench: &mut Workbench,
        selection: Option<&Rect>,
        budget: &str,
        answers: &mut Answers,
    ) -> Result<Job<Result<Identification>>> {
        let budget =
            if budget.is_empty() { USUAL_BUDGET } else { parse_count(budget)?.to_u64().unwrap_or(u64::MAX) };
        let mut subject = bench.round().now.clone();
        if let Some(selection) = selection {
            (subject.cells, subject.topology) = (subject.cells.cropped(selection), Topology::PLANE);
        }
        let answer = answers.expect(Topic::Identity, selection.map(|area| (area, &subject.generation)));
        let (so_far, job) = SoFar::with_job(subject.clone(), budget, bench.settings());
        self.last =
            Some(Question { subject, selection: selection.cloned(), budget, answer, so_far, outliner: None });
        Ok(job)
    }

    /// The card for the last question. With no report, it tells what is known so far.
    pub fn answer(&mut self, report: Option<Identification>) -> Option<Message> {
        let question = self.last.as_mut()?;
        let report = report.unwrap_or_else(|| question.so_far.report());
        question.outliner = Some(Outliner::new(&report, &question.subject));
        let is_ahead = |at: &_| *at > question.subject.generation && question.selection.is_none();
        let reply = Reply::Identified {
            text: report.to_string(),
            is_unknown: report.kind == Kind::Unknown && !report.stopped,
            budget: question.budget.to_string(),
            answer: question.answer,
            facts: facts(&report),
            is_proved: report.proved,
            is_stopped: report.stopped,
            settles_at: report.settles_at.filter(is_ahead).map(|at| at.to_string()),
        };
        Some(reply.into())
    }

    /// Drops an answer that is no longer true of the board, and says whether one is left.
    pub fn keep_if_standing(&mut self, standing: &[u32]) -> bool {
        self.last.take_if(|question| !standing.contains(&question.answer));
        self.last.as_ref().is_some_and(|question| question.outliner.is_some())
    }

    /// `None` unless they are shown.
    pub fn outlines(&mut self, now: &Moment, visible: &Rect, is_paused: bool) -> Option<Vec<Outline>> {
        let Question { selection, outliner, .. } = self.last.as_mut().filter(|_| self.wants_outlines)?;
        let outliner = outliner.as_mut()?;
        Some(match selection {
            Some(area) => {
                outliner.within(&Moment { cells: now.cells.cropped(area), ..now.clone() }, visible, true)
            }
            None => outliner.within(now, visible, is_paused),
        })
    }
}
