//! The owner of the board: its round, the undo history and the revision.
//!
//! The board runs forward by [`Workbench::advance_toward`]. Anything else that happens to it is a
//! [`Workbench::commit`], which leaves a [`Commit`] for the other parts of the player to catch up with.

mod change;
mod round;
mod rule_bytes;
mod simulation;
mod timeline;
mod undo;

use std::collections::VecDeque;

use num_bigint::BigUint;

use crate::base::text::{grouped, printable};
use crate::cells::{Cells, Rect};
use crate::engine::{EngineKind, Fuel};
use crate::format::{Document, ReadOptions};
use crate::rule::{RuleFile, RuleSources};
use crate::universe::Settings;
use crate::work::allowance::Allowance;
use crate::{Error, Result};
pub use change::{Change, Commit};
pub use round::{ChosenSettings, Origin, Round};
use simulation::Simulation;
pub use timeline::{Checkpoint, CheckpointCause, Timeline};
use undo::UndoHistory;

const LEFT_CHALLENGE: &str = "You have left the challenge. Undo returns to it.";

/// The round on the board, with its engine, its undo history and its revision.
pub struct Workbench {
    simulation: Simulation,
    undo: UndoHistory,
    /// The bytes allowed for undo, and as many again for checkpoints.
    pub history_budget: usize,
    revision: u32,
    /// The last number that was given out as a round's id or edition.
    serial: u32,
    before_draft: Option<Round>,
    commits: VecDeque<Commit>,
    rules: RuleSources,
}

impl Workbench {
    /// Puts the first round on the board, or fails if it cannot run. `settings.memory` covers the engine and the
    /// history together.
    pub fn new(round: Round, settings: Settings, rules: RuleSources) -> Result<Self> {
        let history_budget = (settings.memory / 8).min(256 << 20);
        let settings = Settings { memory: settings.memory - 2 * history_budget, ..settings };
        Ok(Self {
            rules: RuleSources {
                known: Some(round.now.rule.clone()),
                memory: Allowance::of(settings.memory),
                ..rules
            },
            simulation: Simulation::new(round, settings)?,
            undo: UndoHistory::default(),
            history_budget,
            revision: 0,
            serial: 0,
            before_draft: None,
            commits: VecDeque::new(),
        })
    }

    /// Puts `round` on the board. Fails, and changes nothing, if the round is new or newly set up and cannot run.
    pub fn commit(&mut self, mut round: Round, change: Change) -> Result<()> {
        let shown = self.round().clone();
        let before = self.before_draft.clone().unwrap_or_else(|| shown.clone());
        debug_assert!(self.before_draft.is_none() || change == Change::Edit || !change.is_undo_step());
        let mut notices = self.record_change(&mut round, &before, change);
        let area = |round: &Round| round.area(Rect::centred(1u8, 1u8));
        let (has_new_area, has_new_name) = (area(&round) != area(&shown), round.name != shown.name);
        let has_new_grid = (round.now.topology, &round.window) != (shown.now.topology, &shown.window);
        let (old_edition, new_edition) = (shown.edition, round.edition);
        let has_new_future = match change {
            Change::Draft | Change::DraftCancelled | Change::Replay | Change::Settled => false,
            Change::Rewind | Change::Reset => shown.timeline.has_setup_after(&round.now.generation),
            _ => true,
        };

        let (rule, has_new_rule) = (round.now.rule.clone(), round.now.rule != shown.now.rule);
        notices.extend(self.replace(round, change)?);
        self.rules.known = Some(rule).filter(|rule| rule.file_text().is_some()).or(self.rules.known.take());
        // The board that the program began with is nobody's work.
        let begins_challenge = self.simulation.round().attempt.is_some() && before.origin == Origin::Random;
        let is_first_board =
            self.revision == 0 && (change == Change::Resume || change == Change::Open && begins_challenge);
        // A second Clear changes nothing, so one Undo still brings the cells back.
        let is_bare = |round: &Round| round.is_blank() && round.name.is_none() && round.comments.is_empty();
        let is_cleared_again = change == Change::Refill && is_bare(&before) && is_bare(self.round());
        if change.is_undo_step() && !is_first_board && !is_cleared_again {
            self.before_draft = None;
            self.undo.record(before, self.simulation.round(), self.history_budget);
        } else if change == Change::Draft {
            self.before_draft = Some(before);
        }
        if !matches!(change, Change::Draft | Change::DraftCancelled) {
            self.mark_revised();
        }
        self.commits.push_back(Commit {
            change,
            old_edition,
            new_edition,
            has_new_rule,
            has_new_future,
            has_new_grid,
            has_new_area,
            has_new_name,
            notices,
        });
        Ok(())
    }

    /// Enters a change in the round's timeline, id and edition, and returns notices of what the change costs.
    fn record_change(&mut self, round: &mut Round, before: &Round, change: Change) -> Vec<String> {
        let mut notices = Vec::new();
        self.serial = self.serial.wrapping_add(1);
        match change {
            // A stroke may stray over the edge without a word.
            Change::Draft => _ = round.mark_edit(),
            Change::Edit => {
                if round.mark_edit() {
                    notices.push("Some cells fell outside the board. Undo takes the change back.".into());
                }
                (round.origin, round.edition) = (Origin::ByHand, self.serial);
            }
            Change::Setup => {
                if round.now.rule != before.now.rule {
                    round.timeline.forget_after(&round.now.generation);
                    notices.extend(round.take_over_cells(&before.now.rule));
                }
                let had = round.now.population();
                round.mark_setup();
                if before.now.rule.memory() > 0 {
                    // The marks may now be all that keeps the old rule alive, and no checkpoint need ever follow.
                    round.timeline.record(&round.now, self.history_budget);
                }
                round.edition = self.serial;
                let has = round.now.population();
                if has < had {
                    let lost = grouped(had - has);
                    notices.push(format!("{lost} live cells fell outside the board. Undo brings them back."));
                }
            }
            Change::Rewind if round.has_past_under_other_rule() => notices.push(
                "The board came this far under an earlier rule. Reset to run it from the start under this one.".into(),
            ),
            Change::Replay => {
                notices.push("Your later edits are replayed as the board comes to them.".into())
            }
            _ if change.begins_round() => {
                (round.id, round.edition) = (self.serial, self.serial);
                if before.attempt.is_some() && round.attempt.is_none() {
                    notices.push(LEFT_CHALLENGE.into());
                }
            }
            Change::Undo if before.attempt.is_some() && round.attempt.is_none() => {
                notices.push("You have left the challenge.".into())
            }
            _ => {}
        }
        // A change that takes away the work in a round gives it a new id, so that the stored drawing stays as it is.
        let was_wiped =
            change == Change::Edit && round.is_blank() && before.now.cells.root().population() > 1;
        let drops_edits = matches!(change, Change::Edit | Change::Setup)
            && before.has_edit_ahead()
            && !round.has_edit_ahead();
        let drops_states = change == Change::Setup
            && round.now.rule != before.now.rule
            && before.would_lose_work_under(&round.now.rule);
        if was_wiped || drops_edits || drops_states {
            round.id = self.serial;
        }
        if drops_edits {
            let generation = grouped(&before.now.generation);
            notices.push(format!(
                "Your edits after generation {generation} no longer apply. Undo brings them back."
            ));
        }
        notices
    }

    /// Hands the round to the simulation. Returns a notice if the chosen engine cannot run it, and another has taken
    /// over.
    fn replace(&mut self, round: Round, change: Change) -> Result<Option<String>> {
        let must_run = change.begins_round() || change == Change::Setup;
        // On the same grid the engine is loaded by the next step, so that a stroke does not reload it.
        if must_run || round.now.topology != self.round().now.topology {
            match Simulation::with_any_engine(&round, self.settings()) {
                Ok((simulation, refusal)) => {
                    self.simulation = simulation;
                    let refusal = refusal.as_ref().map(Error::for_player);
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

    /// Takes the oldest commit that the rest of the player has not caught up with.
    pub fn next_commit(&mut self) -> Option<Commit> {
        self.commits.pop_front()
    }

    /// Commits these cells as an edit. If they are the same as before any draft, it only cancels the draft.
    pub fn edit(&mut self, cells: Cells) -> Result<()> {
        let round = self.round().with_cells(|_| cells);
        let before = &self.finished_round().now;
        if before.generation == round.now.generation && before.cells.is_same_as(&round.now.cells) {
            return self.cancel_draft();
        }
        self.commit(round, Change::Edit)
    }

    pub fn finish_draft(&mut self) -> Result<()> {
        let cells = self.round().now.cells.clone();
        self.edit(cells)
    }

    pub fn cancel_draft(&mut self) -> Result<()> {
        self.before_draft.take().map_or(Ok(()), |before| self.commit(before, Change::DraftCancelled))
    }

    /// Returns the round without any draft, which is what is saved.
    pub fn finished_round(&mut self) -> &Round {
        self.before_draft.as_ref().unwrap_or_else(|| self.simulation.round())
    }

    /// Makes the round a drawing, as if it had been edited.
    pub fn mark_as_drawing(&mut self) {
        self.serial = self.serial.wrapping_add(1);
        let round = self.simulation.round_mut();
        (round.origin, round.edition) = (Origin::ByHand, self.serial);
        self.mark_revised();
    }

    /// Names the round with this id, also wherever undo keeps it.
    pub fn rename(&mut self, id: u32, name: &str) {
        let rounds =
            self.undo.rounds_mut().chain(&mut self.before_draft).chain([self.simulation.round_mut()]);
        rounds.filter(|round| round.id == id).for_each(|round| round.name = Some(printable(name).into()));
        self.mark_revised();
    }

    /// Gives the round other comments as a step of undo, and makes it a drawing. Its cells and its run stay as they are.
    pub fn set_comments(&mut self, comments: Vec<String>) {
        let before = self.round().clone();
        let Round { comments, prose, script, .. } =
            Round::new(Document { comments, ..Document::default() }, None);
        let round = self.simulation.round_mut();
        (round.comments, round.prose, round.script) = (comments, prose, script);
        self.mark_as_drawing();
        self.undo.record(before, self.simulation.round(), self.history_budget);
    }

    /// Takes the challenge off the round as a step of undo, and gives the notice of that if there was one.
    pub fn leave_challenge(&mut self) -> Option<&'static str> {
        let before = self.round().clone();
        self.simulation.round_mut().attempt.take()?;
        self.undo.record(before, self.simulation.round(), self.history_budget);
        self.mark_revised();
        Some(LEFT_CHALLENGE)
    }

    pub fn undo(&mut self) -> Result<()> {
        let current = self.round().clone();
        self.undo.undo(current).map_or(Ok(()), |earlier| self.commit(earlier, Change::Undo))
    }

    pub fn redo(&mut self) -> Result<()> {
        let current = self.round().clone();
        self.undo.redo(current).map_or(Ok(()), |later| self.commit(later, Change::Undo))
    }

    /// Returns the latest state of each drawing that is on the board or that undo can bring back, the newest first.
    pub fn drawings(&mut self) -> impl Iterator<Item = &Round> {
        let current = self.before_draft.as_ref().unwrap_or_else(|| self.simulation.round());
        let mut seen = std::collections::HashSet::new();
        let rounds = [current].into_iter().chain(self.undo.past());
        rounds.filter(move |round| seen.insert(round.id) && round.is_drawing())
    }

    pub fn history(&self) -> &UndoHistory {
        &self.undo
    }

    /// Returns a number that changes whenever there is something new to save. It is 0 for the board that the program
    /// began with.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Notes that there is something new to save, such as the generation at which a run has stopped.
    pub fn mark_revised(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    /// Makes the present board count as the one that the program began with.
    pub fn forget_history(&mut self) {
        (self.undo, self.revision) = (UndoHistory::default(), 0);
    }

    /// Returns the round as it is now. That costs a snapshot if the board has run on since the last call.
    pub fn round(&mut self) -> &Round {
        self.simulation.round()
    }

    pub fn generation(&self) -> &BigUint {
        self.simulation.generation()
    }

    /// Does one slice of the work of reaching `target`, and returns the fuel spent. It stops at an edit that the
    /// board had gone back past, and takes that up.
    pub fn advance_toward(&mut self, target: &BigUint, fuel: Fuel) -> Result<u64> {
        let Some(edit) = self.simulation.edit_ahead().cloned() else {
            return self.simulation.advance_toward(target, fuel);
        };
        let spent = self.simulation.advance_toward(target.min(&edit.generation), fuel)?;
        if *self.generation() == edit.generation {
            let mut round = self.round().clone();
            round.move_to(edit);
            self.commit(round, Change::Replay)?;
        }
        Ok(spent)
    }

    /// Keeps the current generation to replay from.
    pub fn checkpoint(&mut self) {
        self.simulation.checkpoint(self.history_budget);
    }

    pub fn settings(&self) -> Settings {
        self.simulation.settings()
    }

    /// Returns the rules and the memory for reading a pattern, which may take as much memory as the board has.
    pub fn reading(&self) -> ReadOptions<'_> {
        ReadOptions {
            rules: &self.rules,
            ..ReadOptions::within(self.settings().memory + 2 * self.history_budget)
        }
    }

    /// Lets later patterns name the rule of this file, which replaces any of that name. The oldest files are forgotten
    /// once together they take more than the history's budget.
    pub fn keep_rule_file(&mut self, file: RuleFile) {
        let mut bytes = file.memory();
        self.rules.files.retain(|kept| kept.name != file.name);
        self.rules.files.retain(|kept| {
            bytes += kept.memory();
            bytes <= self.history_budget
        });
        self.rules.files.insert(0, file.into());
    }

    /// Returns the engine at work, also under `auto`.
    pub fn engine(&self) -> EngineKind {
        self.simulation.engine()
    }

    /// Chooses the engine, where `None` is `auto`. Fails, and changes nothing, if that engine cannot run the board.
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
