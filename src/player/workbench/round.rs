//! A round: one board from its start to now. It is what undo keeps and brings back.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::timeline::Timeline;
use crate::format::Document;
use crate::moment::Moment;
use crate::pattern::{Pattern, Rect};
use crate::player::edges;
use crate::topology::Topology;

/// The side offered for an axis that has neither an end nor a window.
const USUAL_SIDE: u32 = 100;

#[derive(Clone)]
pub struct Round {
    pub now: Moment,
    pub timeline: Timeline,
    /// The part of an endless axis that counts as the board.
    pub window: Option<Rect>,
    pub name: Option<Arc<str>>,
    pub comments: Arc<[String]>,
    /// Tells the latest change of cells by hand from every other.
    pub last_edit: Option<u32>,
}

impl Round {
    pub fn new(document: Document, window: Option<Rect>) -> Self {
        let Document { moment: now, name, comments } = document;
        Self {
            timeline: Timeline::new(now.clone()),
            now,
            window,
            name: name.map(Arc::from),
            comments: comments.into(),
            last_edit: None,
        }
    }

    /// A new round on the same board, with the cells and notes of `fill`.
    pub fn refilled(&self, mut fill: Document) -> Self {
        (fill.moment.rule, fill.moment.topology) = (self.now.rule, self.now.topology);
        Self::new(fill, self.window.clone())
    }

    /// This round with other cells now.
    pub fn with_cells(&self, change: impl FnOnce(&Pattern) -> Pattern) -> Self {
        let mut round = self.clone();
        round.now.pattern = change(&self.now.pattern);
        round
    }

    pub fn document_at(&self, moment: &Moment) -> Document {
        Document {
            moment: moment.clone(),
            name: self.name.as_deref().map(String::from),
            comments: self.comments.to_vec(),
        }
    }

    pub fn document(&self) -> Document {
        self.document_at(&self.now)
    }

    /// The board. Along an endless axis it is the window, or failing that it reaches as far as `otherwise`.
    pub fn area(&self, otherwise: Rect) -> Rect {
        self.now.topology.area(self.window.clone().unwrap_or(otherwise))
    }

    pub fn size(&self) -> (u32, u32) {
        let area = self.area(Rect::centred(USUAL_SIDE, USUAL_SIDE));
        (area.width.to_u32().unwrap_or(USUAL_SIDE), area.height.to_u32().unwrap_or(USUAL_SIDE))
    }

    /// The id of its kind of edge.
    pub fn edge(&self) -> &'static str {
        edges::id_of(self.now.topology, self.size())
    }

    pub fn has_limits(&self) -> bool {
        self.window.is_some() || self.now.topology != Topology::PLANE
    }

    /// Cuts off the cells that lie outside the grid, and counts them.
    pub fn crop_to_grid(&mut self) -> BigUint {
        let Moment { pattern, topology, .. } = &mut self.now;
        let Some(bounds) = pattern.bounds() else { return BigUint::ZERO };
        let board = topology.area(bounds.clone());
        if board.encloses(&bounds) {
            return BigUint::ZERO;
        }
        let population = pattern.population();
        *pattern = pattern.cropped(&board);
        population - pattern.population()
    }

    /// Goes back to an earlier moment's cells. The rule and grid stay as they are now.
    pub fn return_to(&mut self, moment: Moment) {
        let differs = (moment.rule, moment.topology) != (self.now.rule, self.now.topology);
        self.timeline.forget_after(&moment.generation);
        (self.now.pattern, self.now.generation) = (moment.pattern, moment.generation);
        if differs || self.now.generation < *self.timeline.earliest() {
            self.crop_to_grid();
            self.timeline.record_edit(&self.now);
        }
    }
}
