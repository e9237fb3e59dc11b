//! Identify as a task of the player, and the outlines that go with its answer.

use num_traits::ToPrimitive;

use super::answers::AnswerTopic;
use super::tasks::{ANALYSIS, Task};
use super::wire::Reply;
use super::{Player, recipes};
use crate::Result;
use crate::analysis::identify::{Identification, Outliner, PartialReport, PeriodBreak, USUAL_BUDGET, facts};
use crate::base::count::parse_count;
use crate::topology::Topology;

impl Player {
    /// Starts to work out what the selection, or else the board, does. An empty `budget` is the usual one. If a
    /// `period` is given and fails, the board goes to where it does.
    pub(super) fn identify(&mut self, budget: &str, period: Option<u64>) -> Result<()> {
        let budget =
            if budget.is_empty() { USUAL_BUDGET } else { parse_count(budget)?.to_u64().unwrap_or(u64::MAX) };
        let mut subject = self.bench.round().now.clone();
        let answer = self.answers.expect(AnswerTopic::Identity);
        if let Some(area) = self.editor.selected_area() {
            (subject.cells, subject.topology) = (subject.cells.cropped(area), Topology::PLANE);
            (answer.selection, answer.generation) = (Some(area.clone()), Some(subject.generation.clone()));
        }
        let (so_far, job) = PartialReport::with_job(subject.clone(), budget, period, self.bench.settings());
        let finish = move |player: &mut Player, report: Result<Identification>| {
            let report = report?;
            // The selection may have changed meanwhile, and taken the answer with it.
            let Some(answer) = player.answers.get_mut(AnswerTopic::Identity) else { return Ok(Vec::new()) };
            answer.outliner = Some(Outliner::new(&report, &subject));
            answer.recipe_for = recipes::is_offered(&subject, &report).then(|| subject.clone());
            let is_ahead = |at: &_| *at > subject.generation && answer.selection.is_none();
            let is_whole_board = answer.selection.is_none();
            let reply = Reply::Identified {
                text: report.to_string(),
                budget: budget.to_string(),
                answer: answer.number,
                facts: facts(&report),
                is_proved: report.proved || report.breaks_at.is_some(),
                is_stopped: report.stopped,
                has_recipe: answer.recipe_for.is_some(),
                settles_at: report.settles_at.filter(is_ahead).map(|at| at.to_string()),
            };
            if let Some(PeriodBreak { generation, x, y, whole_until }) = report.breaks_at {
                player.end_drafts();
                player.editor.held = None;
                player.editor.go_to_cell((x, y), player.bench.round(), &mut player.view)?;
                if is_whole_board {
                    player.playback.go_to(&mut player.bench, whole_until.unwrap_or(generation))?;
                }
            }
            Ok(vec![reply.into()])
        };
        let mut task = Task::new(&ANALYSIS, "Identifying", job, finish.clone());
        task.when_stopped = Some(Box::new(move |player| finish(player, Ok(so_far.report()))));
        self.start_task(task);
        Ok(())
    }

    /// Shows or hides the outlines. If there is no answer to draw them from, Identify starts, and they follow.
    pub(super) fn toggle_outlines(&mut self) -> Result<()> {
        self.answers.drop_outdated(self.bench.generation(), self.editor.selected_area());
        let has_answer =
            self.answers.get_mut(AnswerTopic::Identity).is_some_and(|answer| answer.outliner.is_some());
        self.view.shows_outlines = !(has_answer && self.view.shows_outlines);
        if has_answer { Ok(()) } else { self.identify("", None) }
    }
}
