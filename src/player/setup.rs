//! New rounds, and changes of rule, board and engine.

use num_traits::ToPrimitive;

use super::Player;
use super::round::Round;
use super::simulation::Simulation;
use super::viewing::BOARD_SHARE;
use crate::format::Document;
use crate::moment::Moment;
use crate::pattern::{Pattern, Rect};
use crate::rule::{self, Rule};
use crate::text::grouped;
use crate::topology::Topology;
use crate::universe::Settings;
use crate::{Error, Result, limits};

/// The size of a cell, in CSS pixels, on a board made to suit the screen.
const COMFORTABLE_CELL: f64 = 11.0;
/// The most of a borderless plane that Randomize fills.
const LARGEST_UNASKED_SIDE: u32 = 4096;

/// The source of random boards.
pub struct Randomizer {
    pub density: f64,
    pub seed: u64,
    pub fills_screen: bool,
}

impl Randomizer {
    pub fn set_density(&mut self, percent: f64) -> Result<()> {
        Pattern::random(&Rect::centred(0u8, 0u8), percent, 0)?;
        self.density = percent;
        Ok(())
    }

    pub fn fill(&mut self, area: &Rect) -> Result<Pattern> {
        let cells = Pattern::random(area, self.density, self.seed)?;
        self.seed = self.seed.wrapping_add(1);
        Ok(cells)
    }
}

impl Player {
    /// Puts a round on the board as one step of undo, if it can run.
    fn adopt(&mut self, round: Round) -> Result<()> {
        let before = self.simulation.round().clone();
        self.mount(round)?;
        self.record(before);
        Ok(())
    }

    /// Puts a round on the board with an engine that can run it, if there is one.
    pub(super) fn mount(&mut self, round: Round) -> Result<()> {
        let settings = self.simulation.settings();
        self.simulation = match (Simulation::new(round.clone(), settings), settings.engine) {
            (Err(refusal), Some(_)) => {
                let automatic = Simulation::new(round, Settings { engine: None, ..settings })?;
                self.tell(format!("Switched to the automatic engine: {refusal}."));
                automatic
            }
            (outcome, _) => outcome?,
        };
        self.board_changed();
        Ok(())
    }

    pub(super) fn begin_round(&mut self, round: Round) -> Result<()> {
        self.adopt(round)?;
        self.editor.cancel();
        self.play.graph = Default::default();
        self.view.shading = Default::default();
        self.play.pace.restart((self.clock)());
        Ok(())
    }

    /// A round with these cells on the current board.
    fn round_with(&mut self, pattern: Pattern, comments: Vec<String>) -> Round {
        let Round { now, window, .. } = self.simulation.round();
        Round::new(
            Document { moment: Moment { pattern, generation: 0u8.into(), ..*now }, name: None, comments },
            window.clone(),
        )
    }

    pub(super) fn clear(&mut self) -> Result<()> {
        self.stop();
        let round = self.round_with(Pattern::default(), Vec::new());
        self.begin_round(round)
    }

    pub(super) fn randomize(&mut self) -> Result<()> {
        let (x, y) = self.view.camera.middle_cell();
        let visible = self.view.camera.lens().visible();
        let [width, height] = [visible.width, visible.height]
            .map(|side| side.to_u32().unwrap_or(u32::MAX).min(LARGEST_UNASKED_SIDE));
        let area = self.simulation.round().area(Rect::new(x - width / 2, y - height / 2, width, height));
        let Randomizer { density, seed, .. } = self.randomizer;
        let comment = format!(
            "Started from a {}x{} fill of {density}% with random seed {seed}.",
            area.width, area.height
        );
        let cells = self.randomizer.fill(&area)?;
        let round = self.round_with(cells, vec![comment]);
        self.begin_round(round)
    }

    /// The first board, when nobody chose a size.
    pub(super) fn fill_screen(&mut self) -> Result<()> {
        let viewport = self.view.camera.viewport();
        let cell = (COMFORTABLE_CELL * viewport.density).round();
        let [width, height] = [viewport.width, viewport.height]
            .map(|side| ((f64::from(side) * BOARD_SHARE / cell) as u32).max(8));
        let edge = self.simulation.round().edge();
        self.clear()?;
        self.set_board(width, height, edge)?;
        self.randomize()?;
        (self.undo, self.revision) = (Default::default(), 0);
        Ok(())
    }

    /// Changes the rule or the grid under the cells.
    fn reshape(&mut self, rule: Rule, topology: Topology, window: Option<Rect>) -> Result<()> {
        let mut round = self.simulation.round().clone();
        let is_same_board = (round.now.topology, &round.window) == (topology, &window);
        if is_same_board && round.now.rule == rule {
            return Ok(());
        }
        (round.now.rule, round.now.topology, round.window) = (rule, topology, window);
        let population = round.now.pattern.population();
        // A drawing that would fit, but lies outside, moves to the middle rather than be cut.
        if !topology.holds(&round.now.pattern) && topology.holds(&round.now.pattern.centred()) {
            round.now.pattern = round.now.pattern.centred();
        }
        round.crop_to_grid();
        let lost = population - round.now.pattern.population();
        round.timeline.record_edit(&round.now);
        self.adopt(round)?;
        if lost.bits() > 0 {
            self.tell(format!("{} live cells fell outside the board. Undo brings them back.", grouped(lost)));
        }
        if !is_same_board {
            self.editor.cancel();
            self.fit();
        }
        Ok(())
    }

    fn set_rule(&mut self, rule: Rule, grid: Option<Topology>) -> Result<()> {
        let Round { now, window, .. } = self.simulation.round();
        let (topology, window) = grid
            .filter(|&grid| grid != now.topology)
            .map_or((now.topology, window.clone()), |grid| (grid, None));
        self.reshape(rule, topology, window)
    }

    pub(super) fn set_rule_text(&mut self, text: &str) -> Result<()> {
        let (rule, grid) = rule::parse_with_grid(text)?;
        self.set_rule(rule, grid)
    }

    pub(super) fn set_rule_counts(&mut self, birth: &[u8], survival: &[u8]) -> Result<()> {
        if let Some(count) = birth.iter().chain(survival).find(|&&count| count > 8) {
            return Err(Error::invalid(format!("a cell has 8 neighbours, not {count}")));
        }
        let mask = |counts: &[u8]| counts.iter().fold(0, |mask, count| mask | 1 << count);
        self.set_rule(Rule::from_counts(mask(birth), mask(survival)), None)
    }

    pub(super) fn set_board(&mut self, width: u32, height: u32, edge: &str) -> Result<()> {
        if ![width, height].iter().all(|side| (1..=limits::GRID_SIDE).contains(side)) {
            return Err(Error::invalid(format!(
                "a board's sides run from 1 to {}",
                grouped(limits::GRID_SIDE)
            )));
        }
        let now = &self.simulation.round().now;
        let (rule, current) = (now.rule, now.topology);
        let topology = super::edges::grid(edge, (width, height), current)?;
        let is_endless = topology.width().is_none() || topology.height().is_none();
        self.reshape(rule, topology, is_endless.then(|| Rect::centred(width, height)))
    }

    pub(super) fn set_engine(&mut self, id: &str) -> Result<()> {
        let engine = (id != "auto").then(|| id.parse()).transpose()?;
        let settings = Settings { engine, ..self.simulation.settings() };
        self.simulation = Simulation::new(self.simulation.round().clone(), settings)?;
        Ok(())
    }
}
