//! A round: one board from its start to now. It is what undo keeps and brings back.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::timeline::{Checkpoint, CheckpointCause, Timeline};
use crate::analysis::rerun::Rerun;
use crate::cells::{Cells, Rect};
use crate::format::Document;
use crate::format::script::{self, ViewerScript};
use crate::moment::Moment;
use crate::player::challenges::ChallengeAttempt;
use crate::player::edges;
use crate::rule::{Rule, TRAIL};
use crate::topology::Topology;

/// The side offered for an axis that has neither an end nor a window.
const USUAL_SIDE: u32 = 100;

/// Where a round's cells come from.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    /// The cells come from a file, a link or the gallery.
    #[default]
    Given,
    Random,
    ByHand,
}

/// Which settings the user chose. Built-in patterns open within them.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct ChosenSettings {
    pub rule: bool,
    /// Whether the user chose the size or the edges.
    pub grid: bool,
}

/// One board from its start to now, with its name and any challenge that it attempts.
#[derive(Clone)]
pub struct Round {
    pub now: Moment,
    pub timeline: Timeline,
    /// The part of an endless axis that counts as the board.
    pub window: Option<Rect>,
    pub name: Option<Arc<str>>,
    pub comments: Arc<[String]>,
    /// The comments without their scripts.
    pub prose: Arc<[String]>,
    /// What the scripts in the comments ask for.
    pub script: Arc<ViewerScript>,
    pub origin: Origin,
    pub chosen: ChosenSettings,
    /// The challenge that the round is an attempt at.
    pub attempt: Option<ChallengeAttempt>,
    /// A number that stays through edits, so that a front can keep one record of the round. The workbench hands it out.
    pub id: u32,
    /// A number that is new after each edit or change of settings. The workbench hands it out.
    pub edition: u32,
}

impl Round {
    pub fn new(document: Document, window: Option<Rect>) -> Self {
        let Document { moment: now, name, comments, .. } = document;
        Self {
            timeline: Timeline::new(Checkpoint::new(now.clone(), CheckpointCause::Setup, Cells::default())),
            now,
            window,
            name: name.map(Arc::from),
            prose: script::prose_of(&comments).into(),
            script: ViewerScript::of(&comments).into(),
            comments: comments.into(),
            origin: Origin::Given,
            chosen: ChosenSettings::default(),
            attempt: None,
            id: 0,
            edition: 0,
        }
    }

    /// Returns a new round on the same board, with the cells and notes of `fill`.
    pub fn refilled(&self, mut fill: Document) -> Self {
        (fill.moment.rule, fill.moment.topology) = (self.now.rule.clone(), self.now.topology);
        Self { chosen: self.chosen, ..Self::new(fill, self.window.clone()) }
    }

    /// Returns this round with other cells now.
    pub fn with_cells(&self, change: impl FnOnce(&Cells) -> Cells) -> Self {
        let mut round = self.clone();
        round.now.cells = change(&self.now.cells);
        round
    }

    pub fn document_at(&self, moment: &Moment) -> Document {
        Document {
            moment: moment.clone(),
            name: self.name.as_deref().map(String::from),
            comments: self.comments.to_vec(),
            ..Document::default()
        }
    }

    pub fn document(&self) -> Document {
        self.document_at(&self.now)
    }

    /// Returns the board's area. Along an endless axis it is the window, or failing that it reaches as far as
    /// `otherwise`.
    pub fn area(&self, otherwise: Rect) -> Rect {
        self.now.topology.area(self.window.clone().unwrap_or(otherwise))
    }

    pub fn size(&self) -> (u32, u32) {
        let area = self.area(Rect::centred(USUAL_SIDE, USUAL_SIDE));
        (area.width.to_u32().unwrap_or(USUAL_SIDE), area.height.to_u32().unwrap_or(USUAL_SIDE))
    }

    /// Returns the id of the board's kind of edge.
    pub fn edge(&self) -> &'static str {
        edges::id_of(self.now.topology, self.size())
    }

    pub fn has_limits(&self) -> bool {
        self.window.is_some() || self.now.topology != Topology::PLANE
    }

    /// Returns the present moment and those of the marks, which between them have every rule of the round.
    pub fn moments(&self) -> impl Iterator<Item = &Moment> {
        self.timeline.marks().map(|mark| &mark.moment).chain([&self.now])
    }

    /// Whether the round is somebody's work: changed by hand, and not empty from start to end.
    pub fn is_drawing(&self) -> bool {
        self.origin == Origin::ByHand && !self.is_blank()
    }

    pub fn is_blank(&self) -> bool {
        self.timeline.marks().all(|mark| mark.moment.cells.is_empty() && mark.outside.is_empty())
    }

    /// Returns this round as the user left it, before it ran on or went back.
    pub fn at_last_edit(&self) -> Self {
        let mut round = self.clone();
        round.move_to(self.timeline.last_edit().clone());
        round
    }

    /// Returns the way from an earlier generation to the present one, if the timeline still has it.
    pub fn rerun_from(&self, first: BigUint) -> Option<Rerun> {
        let last = self.now.generation.clone();
        let origin = self.timeline.before(&first).ok().filter(|_| first < last)?.clone();
        let marks = self.timeline.marks().filter(|mark| *mark.generation() > first);
        Some(Rerun { origin, edits: marks.map(|mark| mark.moment.clone()).collect(), first, last })
    }

    /// Whether the cells and the settings are as they were when the round began, so that its script still fits them.
    pub fn is_untouched(&self) -> bool {
        self.timeline.marks().count() == 1
    }

    /// Whether the board has gone back past an edit.
    pub fn has_edit_ahead(&self) -> bool {
        self.timeline.edit_after(&self.now.generation).is_some()
    }

    /// Whether the generation before this one followed another rule.
    pub fn has_past_under_other_rule(&self) -> bool {
        let Moment { generation, rule, .. } = &self.now;
        *generation > self.timeline.start().generation
            && self.timeline.mark_until(&(generation - 1u8)).rule != *rule
    }

    /// Takes the cells and generation of a moment in this round. The rule and grid stay as they are now.
    pub fn move_to(&mut self, moment: Moment) {
        let differs = moment.rule != self.now.rule || moment.topology != self.now.topology;
        self.timeline.rewind_to(&moment.generation);
        (self.now.cells, self.now.generation) = (moment.cells, moment.generation);
        if differs {
            self.take_over_cells(&moment.rule);
            self.mark_setup();
        }
    }

    /// Fits cells from another rule to the present one. Gives a notice if that loses more than a trail.
    pub(super) fn take_over_cells(&mut self, from: &Rule) -> Option<String> {
        let Moment { cells, rule, .. } = &mut self.now;
        let lost =
            if from.is_marked() { "The marks are" } else { "Cells in states that this rule lacks are" };
        let notice = would_lose(rule, cells, from).then(|| format!("{lost} gone. Undo brings them back."));
        *cells = rule.convert_cells(cells, from).0;
        notice
    }

    /// Whether another rule would lose more than a trail of what was drawn or opened.
    pub(super) fn would_lose_work_under(&self, rule: &Rule) -> bool {
        self.timeline.marks().any(|mark| would_lose(rule, &mark.moment.cells, &mark.moment.rule))
    }

    /// Notes that the cells now were changed by hand. Drops any that lie outside the grid, and says whether it did.
    pub(super) fn mark_edit(&mut self) -> bool {
        let (lost, outside) = (self.crop_to_grid(), self.timeline.outside_at(&self.now));
        self.timeline.forget_after(&self.now.generation);
        self.timeline.mark(Checkpoint::new(self.now.clone(), CheckpointCause::Edit, outside));
        !lost.is_empty()
    }

    /// Notes that the rule or grid is another from now on. Sets aside the cells that the grid has no room for.
    pub(super) fn mark_setup(&mut self) {
        let outside = self.timeline.outside_at(&self.now);
        let Moment { cells, topology, .. } = &mut self.now;
        *cells = cells.union(&outside);
        // A drawing that would fit, but lies outside, moves to the middle rather than be cut.
        if !topology.holds(cells) && topology.has_room_for(cells) {
            *cells = cells.centred();
        }
        let outside = self.crop_to_grid();
        self.timeline.mark(Checkpoint::new(self.now.clone(), CheckpointCause::Setup, outside));
    }

    /// Cuts off the cells that lie outside the grid, and returns them.
    fn crop_to_grid(&mut self) -> Cells {
        let Moment { cells, topology, .. } = &mut self.now;
        let Some(bounds) = cells.bounds().filter(|_| !topology.holds(cells)) else {
            return Cells::default();
        };
        let whole = std::mem::replace(cells, cells.cropped(&topology.area(bounds)));
        whole.difference(cells)
    }
}

fn would_lose(rule: &Rule, cells: &Cells, from: &Rule) -> bool {
    let last_kept = if rule.is_marked() { rule.last_state() } else { TRAIL };
    if from.is_marked() {
        !cells.above_state(last_kept).is_empty()
    } else {
        rule.convert_cells(cells, from).1
    }
}
