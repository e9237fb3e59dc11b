//! The owner of the board: its round, the undo history and the revision.
//!
//! The board runs forward by [`Workbench::advance_toward`]. Anything else that happens to it is a
//! [`Workbench::commit`], which leaves a [`Commit`] for the other parts of the player to hear of.

mod change;
mod round;
mod simulation;
mod timeline;
mod undo;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::Result;
use crate::engine::{EngineKind, Fuel};
use crate::pattern::Rect;
use crate::text::grouped;
use crate::universe::Settings;
#[cfg(feature = "cli")]
pub use change::Edit;
pub use change::{Change, Commit};
pub use round::Round;
use simulation::Simulation;
use undo::Undo;

pub struct Workbench {
    simulation: Simulation,
    undo: Undo,
    /// The bytes allowed for undo, and as many again for checkpoints.
    pub history_budget: usize,
    revision: u32,
    /// The board before the stroke under way.
    before_stroke: Option<Round>,
    commits: Vec<Commit>,
}

impl Workbench {
    /// `settings.memory` covers the engine and the history together. Fails if the round cannot run.
    pub fn new(round: Round, settings: Settings) -> Result<Self> {
        let history_budget = (settings.memory / 8).min(256 << 20);
        let settings = Settings { memory: settings.memory - 2 * history_budget, ..settings };
        Ok(Self {
            simulation: Simulation::new(round, settings)?,
            undo: Undo::default(),
            history_budget,
            revision: 0,
            before_stroke: None,
            commits: Vec::new(),
        })
    }

    /// Puts `round` on the board. Fails, and changes nothing, if it is new or newly set up and cannot run.
    pub fn commit(&mut self, mut round: Round, change: Change) -> Result<()> {
        let before = self.round().clone();
        let mut lost = BigUint::ZERO;
        if change.is_by_hand() || change == Change::Setup {
            lost = round.crop_to_grid();
            round.timeline.record_edit(&round.now);
        }
        if change.is_by_hand() {
            round.last_edit = Some(self.revision);
        }
        let area = |round: &Round| round.area(Rect::centred(1u8, 1u8));
        let has_new_area = area(&round) != area(&before);
        let has_new_grid = (round.now.topology, &round.window) != (before.now.topology, &before.window);

        let notices = self.replace(round, change)?.into_iter().chain(loss_notice(change, lost)).collect();
        self.keep_for_undo(before, change);
        self.mark_revised();
        self.commits.push(Commit { change, has_new_grid, has_new_area, notices });
        Ok(())
    }

    /// Gives a notice if the chosen engine cannot run the round, and another has taken over.
    fn replace(&mut self, round: Round, change: Change) -> Result<Option<String>> {
        let must_run = change.begins_round() || change == Change::Setup;
        // On the same grid the engine is loaded by the next step, so that a stroke does not reload it.
        if must_run || round.now.topology != self.round().now.topology {
            match Simulation::with_any_engine(&round, self.settings()) {
                Ok((simulation, refusal)) => {
                    self.simulation = simulation;
                    return Ok(refusal.map(|refusal| format!("Switched to the automatic engine: {refusal}.")));
                }
                Err(error) if must_run => return Err(error),
                // Undo brings a board back even if it cannot run.
                Err(_) => {}
            }
        }
        self.simulation.replace(round);
        Ok(None)
    }

    fn keep_for_undo(&mut self, before: Round, change: Change) {
        let is_step = match change {
            Change::Edit | Change::Setup | Change::Reset | Change::Refill | Change::Open => true,
            Change::Rewind => before.timeline.edits().any(|edit| edit.generation > *self.generation()),
            // The board that the program began with is nobody's work.
            Change::Resume => self.revision != 0,
            Change::Stroke => {
                self.before_stroke.get_or_insert(before);
                return;
            }
            Change::StrokeCancelled | Change::Settled | Change::Undo => false,
        };
        if is_step {
            self.undo.record(before, self.simulation.round(), self.history_budget);
        }
    }

    /// The changes since this was last called.
    pub fn take_commits(&mut self) -> Vec<Commit> {
        std::mem::take(&mut self.commits)
    }

    /// Makes the stroke under way a step of undo, if it changed any cell.
    pub fn end_stroke(&mut self) {
        if let Some(before) = self.before_stroke.take()
            && !before.now.pattern.same_cells(&self.round().now.pattern)
        {
            self.keep_for_undo(before, Change::Edit);
        }
    }

    pub fn cancel_stroke(&mut self) -> Result<()> {
        self.before_stroke.take().map_or(Ok(()), |before| self.commit(before, Change::StrokeCancelled))
    }

    pub fn undo(&mut self) -> Result<()> {
        let current = self.round().clone();
        self.undo.undo(current).map_or(Ok(()), |earlier| self.commit(earlier, Change::Undo))
    }

    pub fn redo(&mut self) -> Result<()> {
        let current = self.round().clone();
        self.undo.redo(current).map_or(Ok(()), |later| self.commit(later, Change::Undo))
    }

    /// The latest change of cells by hand, in this round or in one that undo can bring back.
    #[cfg(feature = "cli")]
    pub fn last_edit(&mut self) -> Option<Edit> {
        let current = self.simulation.round();
        let round = [current].into_iter().chain(self.undo.past()).find(|round| round.last_edit.is_some())?;
        let moment = round.timeline.edits().last().unwrap_or(&round.timeline.start);
        let is_on_board = current.last_edit.is_some();
        Some(Edit { number: round.last_edit?, document: round.document_at(moment), is_on_board })
    }

    pub fn history(&self) -> &Undo {
        &self.undo
    }

    /// Changes whenever there is something new to save. It is 0 for the board that the program began with.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Notes that there is something new to save, such as the generation at which a run has stopped.
    pub fn mark_revised(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    /// Makes this the board that the program began with.
    pub fn forget_history(&mut self) {
        (self.undo, self.revision) = (Undo::default(), 0);
    }

    /// Costs a snapshot if the board has run on since the last look.
    pub fn round(&mut self) -> &Round {
        self.simulation.round()
    }

    pub fn generation(&self) -> &BigUint {
        self.simulation.generation()
    }

    /// Does one slice of the work of reaching `target`, and returns the fuel spent.
    pub fn advance_toward(&mut self, target: &BigUint, fuel: Fuel) -> Result<u64> {
        self.simulation.advance_toward(target, fuel)
    }

    /// Keeps the current generation to replay from.
    pub fn checkpoint(&mut self) {
        self.simulation.checkpoint(self.history_budget);
    }

    pub fn settings(&self) -> Settings {
        self.simulation.settings()
    }

    /// The engine at work, also under `auto`.
    pub fn engine(&self) -> EngineKind {
        self.simulation.engine()
    }

    /// `None` is `auto`. Fails, and changes nothing, if that engine cannot run the board.
    pub fn set_engine(&mut self, engine: Option<EngineKind>) -> Result<()> {
        self.simulation = Simulation::new(self.round().clone(), Settings { engine, ..self.settings() })?;
        Ok(())
    }

    /// Frees the engine's memory until the next step.
    pub fn unload_engine(&mut self) {
        let round = self.round().clone();
        self.simulation.replace(round);
    }
}

/// A stroke may stray over the edge without a word.
fn loss_notice(change: Change, lost: BigUint) -> Option<String> {
    match change {
        _ if lost.is_zero() => None,
        Change::Edit => Some("Some cells fell outside the board. Undo takes the change back.".into()),
        Change::Setup => {
            Some(format!("{} live cells fell outside the board. Undo brings them back.", grouped(lost)))
        }
        _ => None,
    }
}
