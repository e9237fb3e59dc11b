//! Finding a catalyst for the selected cells, which then is the held piece.

use super::editor::BoardPiece;
use super::opening::IncomingPattern;
use super::tasks::{ANALYSIS, Task};
use super::wire::{Message, Reply};
use super::{Player, Replies};
use crate::analysis::identify::objects_in_words;
use crate::analysis::job::{Job, JobContext};
use crate::format::Document;
use crate::moment::Moment;
use crate::solve::catalysts::{CatalystLimits, CatalystQuestion, CatalystWorker, FindList};
use crate::universe::Settings;
use crate::work::control::Control;
use crate::{Error, Result};

/// Two catalysts are tried only if one will not do.
const MOST_CATALYSTS: u32 = 2;

/// Catalysts in their place on the board, and what to say of them.
struct OfferedCatalysts {
    moment: Moment,
    text: String,
}

/// Finds the cleanest catalysts of an active pattern that outlast it, and that have room among the rest of the board.
async fn cleanest(
    context: &JobContext,
    active: &Moment,
    rest: &Moment,
    settings: Settings,
) -> Result<Option<OfferedCatalysts>> {
    for count in 1..=MOST_CATALYSTS {
        let question = CatalystQuestion::new(
            active,
            &[],
            None,
            CatalystLimits { count, fewest: count, ..Default::default() },
        )?;
        let (mut worker, openings, mut finds) =
            (CatalystWorker::new(question.clone(), settings)?, question.openings(), Vec::new());
        for (done, opening) in openings.iter().enumerate() {
            context.set_progress(done as f64 / openings.len() as f64);
            worker.work(context, opening, &Control::default(), &mut finds).await?;
        }
        let mut list = FindList::default();
        finds.into_iter().for_each(|find| list.add(find));
        for alike in list.cleanest_first(&question).iter().filter(|alike| alike.aftermath.survives) {
            for arrangement in &alike.arrangements {
                let moment = question.catalysts_of(arrangement);
                let Some(room) = moment.cells.bounds().map(|bounds| bounds.grown(&2u8.into())) else {
                    continue;
                };
                if rest.cells.cropped(&room).is_empty() && rest.topology.area(room.clone()).encloses(&room) {
                    let (kinds, left) =
                        (question.kinds_in(arrangement), question.outcome_in_words(&alike.aftermath));
                    let text = format!(
                        "Found {}. Placed unmoved, it makes the selected cells leave {left}.",
                        objects_in_words(&kinds)
                    );
                    return Ok(Some(OfferedCatalysts { moment, text }));
                }
            }
        }
    }
    Ok(None)
}

impl Player {
    /// Starts to look for a still life that tames the selected cells.
    pub(super) fn find_catalyst(&mut self) -> Result<()> {
        let selection =
            self.editor.selection.clone().ok_or_else(|| Error::invalid("select some active cells first"))?;
        let (settings, now) = (self.bench.settings(), &self.bench.round().now);
        let (BoardPiece { cells, .. }, others) = selection.split(&now.cells);
        let [active, rest] = [cells, others].map(|cells| Moment { cells, ..now.clone() });
        let rest = Moment { cells: rest.live_cells(), ..rest };
        let job = Job::new(async move |context| cleanest(&context, &active, &rest, settings).await);
        self.start_task(Task::new(&ANALYSIS, "Looking for a catalyst", job, |player, found| {
            player.hold_catalysts(found?)
        }));
        Ok(())
    }

    fn hold_catalysts(&mut self, found: Option<OfferedCatalysts>) -> Replies {
        let Some((piece, OfferedCatalysts { moment, text })) =
            found.and_then(|found| Some((BoardPiece::around(found.moment.cells.clone())?, found)))
        else {
            let text =
                "No block or eater, alone or in a pair, has room to tame these cells. Is all of the reaction selected?".into();
            return Ok(vec![Reply::NoSolution { text }.into()]);
        };
        self.end_drafts();
        self.stamp(IncomingPattern::document(Document::untitled(moment), false))?;
        self.editor.jump_to(piece, &mut self.view);
        Ok(vec![Message::notice(text)])
    }
}
