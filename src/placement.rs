//! Putting a start on its board. Every front does so through [`Placement::place`].

use crate::format::Loaded;
use crate::rule::{Rule, RuleString};
use crate::topology::{Seams, Topology};

pub const DEFAULT_SIDE: u32 = 30;
#[cfg(has_front)]
pub const DEFAULT_BOARD: Topology = Topology::torus(DEFAULT_SIDE, DEFAULT_SIDE);
/// Of a random board, in percent.
#[cfg(has_front)]
pub const DEFAULT_DENSITY: f64 = 50.0;

/// What lies beyond the last row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// The opposite side of the board.
    Wrap,
    /// Cells that never live.
    Dead,
    /// More of the plane. The size is only the area that is printed or filled at random.
    Infinite,
}

/// What was asked for on top of a start. Whatever is left out stays as its file has it.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub rule: Option<Rule>,
    /// Takes the place of the file's grid, before `size` and `edge` change it.
    pub grid: Option<Topology>,
    pub size: Option<(u32, u32)>,
    pub edge: Option<Edge>,
    pub centring: Centring,
}

/// Where a pattern is moved to the middle, unless it has a position of its own there.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Centring {
    /// On a grid with edges. On the infinite plane its cells keep their coordinates.
    #[default]
    OnGrid,
    /// Also on the infinite plane, if a size is given.
    WithinSize,
    /// Also on the whole infinite plane.
    #[cfg(has_front)]
    Everywhere,
    /// Not even if it lies off the grid.
    Never,
}

impl Placement {
    /// What a rule with its grid asks for, if there is one.
    pub fn of_rule(chosen: Option<RuleString>) -> Self {
        Self { rule: chosen.map(|it| it.rule), grid: chosen.and_then(|it| it.grid), ..Self::default() }
    }

    /// Gives a start its rule, its grid and its place there, and adds a warning if that overrules a position.
    /// Its notes join the warnings. It may still be too large for the grid, which the universe refuses.
    pub fn place(&self, mut start: Loaded) -> Loaded {
        start.warnings = start.take_remarks();
        let moment = &mut start.document.moment;
        if let Some(rule) = self.rule {
            let has_lost;
            (moment.pattern, has_lost) =
                rule.adopt(&moment.pattern, std::mem::replace(&mut moment.rule, rule));
            let lost = || {
                format!("the rule has only {} states, so cells in higher ones are left out", rule.states())
            };
            start.warnings.extend(has_lost.then(lost));
        }
        let grid = self.grid_over(moment.topology);
        let room = match (self.centring, self.size) {
            (Centring::WithinSize, Some((width, height))) => Topology::walled(width, height),
            _ => grid,
        };
        let states_position = start.positioned;
        // A file that has a grid but no position was placed by that grid's own convention.
        start.positioned |= grid == moment.topology && !grid.is_plane();
        let stays = match self.centring {
            Centring::Never => true,
            Centring::OnGrid | Centring::WithinSize if room.is_plane() => true,
            _ => start.positioned && room.holds(&moment.pattern),
        };
        if !stays {
            moment.pattern = moment.pattern.centred();
            if states_position && room.holds(&moment.pattern) {
                start
                    .warnings
                    .push("the pattern's position reaches outside the board, so it is centred".into());
            }
        }
        moment.topology = grid;
        start
    }

    /// The grid of a start whose file has this one.
    pub fn grid_over(&self, in_file: Topology) -> Topology {
        let stated = self.grid.unwrap_or(in_file);
        if self.size.is_none() && self.edge.is_none() {
            return stated;
        }
        let (width, height) = self.size.unwrap_or(match (stated.width(), stated.height()) {
            (None, None) => (DEFAULT_SIDE, DEFAULT_SIDE),
            (width, height) => (width.unwrap_or(0), height.unwrap_or(0)),
        });
        match self.edge {
            None if stated.seams() == Seams::Twisted => stated.resized(width, height),
            Some(Edge::Infinite) => Topology::PLANE,
            Some(Edge::Dead) => Topology::walled(width, height),
            None if !stated.is_plane() && stated.seams() == Seams::Walls => Topology::walled(width, height),
            Some(Edge::Wrap) | None => Topology::torus(width, height),
        }
    }
}
