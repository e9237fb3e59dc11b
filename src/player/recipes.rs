//! "How to make it": playing the glider recipe of what Identify has named.

use super::answers::AnswerTopic;
use super::opening::IncomingPattern;
use super::tasks::{ANALYSIS, Task};
use super::wire::{Message, Reply};
use super::{Player, Replies};
use crate::analysis::identify::Identification;
use crate::analysis::job::Job;
use crate::build::recipe::{RecipeOrder, RecipeProgress, Synthesis, is_in_table};
use crate::cells::Rect;
use crate::moment::Moment;
use crate::rule::Rule;
use crate::{Error, Result};

/// The share of the screen that the site of a recipe gets.
const SITE_SHARE: f64 = 0.9;

/// Whether Life's table has a recipe for what a report is about. It has none for a lone glider.
pub fn is_offered(subject: &Moment, report: &Identification) -> bool {
    subject.rule.unmarked() == Rule::LIFE
        && report.kind.repeats()
        && (report.apgcode.as_deref().is_some_and(is_in_table)
            || report.objects.iter().all(|it| is_in_table(&it.apgcode)))
        && RecipeOrder::new(subject, None, &Default::default()).is_ok_and(|order| order.has_recipe())
}

impl Player {
    /// Starts to put together the recipe that Identify's answer offers, which then begins a new round and runs.
    pub(super) fn show_recipe(&mut self) -> Result<()> {
        let object = self.answers.get_mut(AnswerTopic::Identity).and_then(|answer| answer.recipe_for.clone());
        let object =
            object.ok_or_else(|| Error::invalid("Identify has not offered a recipe for this board"))?;
        let (mut order, settings) =
            (RecipeOrder::new(&object, None, &Default::default())?, self.bench.settings());
        let job = Job::new(async move |context| order.assemble(&context, settings).await);
        self.start_task(Task::new(&ANALYSIS, "Working out the recipe", job, move |player, progress| {
            match progress? {
                RecipeProgress::Made(recipe) => player.play_recipe(*recipe),
                RecipeProgress::Crowded => {
                    let text =
                        "These objects are too close to be made one after another. Move them apart.".into();
                    Ok(vec![Reply::NoSolution { text }.into()])
                }
            }
        }));
        Ok(())
    }

    fn play_recipe(&mut self, Synthesis { document, summary, site, .. }: Synthesis) -> Replies {
        let before = document.moment.cells.corner();
        let mut replies = self.open(IncomingPattern::document(document, false))?;
        self.spread_commits();
        // Opening a pattern moves it to the middle of the plane.
        let (x, y) = self.bench.round().now.cells.corner();
        self.view
            .by_hand()
            .fit(&Rect { x: site.x + x - before.0, y: site.y + y - before.1, ..site }, SITE_SHARE);
        self.playback.start(self.bench.generation());
        // If the board or the rule has changed, the notice of that already offers the way back.
        replies.insert(0, if replies.is_empty() { self.undoable(summary) } else { Message::notice(summary) });
        Ok(replies)
    }
}
