//! Puts a starting pattern on its board. Every front does so through [`Placement::place`].

use crate::cells::Rect;
use crate::format::Loaded;
use crate::format::script::ViewerScript;
use crate::rule::RuleString;
use crate::topology::{Seams, Topology};
use crate::{Error, Result};

pub const DEFAULT_SIDE: u32 = 30;
pub const DEFAULT_BOARD: Topology = Topology::torus(DEFAULT_SIDE, DEFAULT_SIDE);
/// The density of a random board, in percent.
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

/// The rule and the board that were asked for along with a starting pattern. Whatever is left out stays as the
/// pattern's file has it.
#[derive(Clone, Default)]
pub struct Placement {
    /// The chosen rule. Any grid that comes with it takes the place of `grid`.
    pub chosen: Option<RuleString>,
    /// A grid that takes the place of the file's, before `size` and `edge` change it.
    pub grid: Option<Topology>,
    pub size: Option<(u32, u32)>,
    pub edge: Option<Edge>,
    pub centring: Centring,
}

/// The boards on which a pattern is moved to the middle, unless it has a position of its own there.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Centring {
    /// A pattern is centred on a grid with edges. On the infinite plane its cells keep their coordinates.
    #[default]
    OnGrid,
    /// A pattern is centred on a grid, and on the infinite plane if a size is given.
    WithinSize,
    /// A pattern is centred on a grid, and on the infinite plane too.
    Everywhere,
    /// A pattern is never moved, even if it lies off the grid.
    Never,
}

impl Placement {
    /// Asks only for a rule and its grid, if one was chosen.
    pub fn of_rule(chosen: Option<RuleString>) -> Self {
        Self { chosen, ..Self::default() }
    }

    /// Gives a starting pattern its rule, its grid and its place there, and adds a warning if that overrules a
    /// position. Its notes join the warnings. The pattern may still be too large for the grid, which the universe
    /// refuses.
    pub fn place(&self, mut start: Loaded) -> Result<Loaded> {
        start.warnings = start.take_remarks();
        let moment = &mut start.document.moment;
        let grid = self.grid_over(moment.topology)?;
        if let Some(chosen @ RuleString { rule, .. }) = &self.chosen {
            let has_lost;
            (moment.cells, has_lost) =
                rule.convert_cells(&moment.cells, &std::mem::replace(&mut moment.rule, rule.clone()));
            let lost = || {
                format!("the rule has only {} states, so cells in higher ones are left out", rule.states())
            };
            start.warnings.extend(has_lost.then(lost));
            start.warnings.extend(chosen.warning().filter(|_| chosen.grid == Some(grid)));
        }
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
            _ if room.is_plane() && ViewerScript::of(&start.document.comments).has_places() => true,
            _ => start.positioned && room.holds(&moment.cells),
        };
        let cornered = room.width().zip(room.height()).map(|(width, height)| Rect::new(0, 0, width, height));
        let is_cornered = |board: &Rect| moment.cells.bounds().is_some_and(|cells| board.encloses(&cells));
        if let Some(board) =
            cornered.filter(|it| start.may_count_from_corner && states_position && is_cornered(it))
        {
            let origin = if stays { "the middle" } else { "the top-left corner" };
            start.warnings.push(format!("the pairs are counted from {origin} of the board"));
            if !stays {
                start.document.frame = Some(board);
                start.document.centre_on(room);
            }
        } else if !stays {
            let warning = centre(&mut start, room, states_position);
            start.warnings.extend(warning.filter(|_| room.holds(&start.document.moment.cells)));
        }
        start.document.moment.topology = grid;
        // The board is the frame from now on.
        start.document.frame.take_if(|_| grid.is_finite());
        Ok(start)
    }

    /// Returns the grid for a pattern whose file has the grid `in_file`.
    pub fn grid_over(&self, in_file: Topology) -> Result<Topology> {
        let stated = self.chosen.as_ref().and_then(|chosen| chosen.grid).or(self.grid).unwrap_or(in_file);
        if self.size.is_none() && self.edge.is_none() {
            return Ok(stated);
        }
        let (width, height) = self.size.unwrap_or(match (stated.width(), stated.height()) {
            (None, None) => (DEFAULT_SIDE, DEFAULT_SIDE),
            (width, height) => (width.unwrap_or(0), height.unwrap_or(0)),
        });
        Ok(match self.edge {
            None if stated.seams() == Seams::Twisted => {
                let resized = stated.resized(width, height);
                if resized.height() != Some(height) {
                    let error =
                        Error::invalid(format!("a sphere is square, so it cannot be {width}x{height}"));
                    return Err(error.advising("; give one size, or another edge"));
                }
                resized
            }
            Some(Edge::Infinite) => Topology::PLANE,
            Some(Edge::Dead) => Topology::walled(width, height),
            None if !stated.is_plane() && stated.seams() == Seams::Walls => Topology::walled(width, height),
            Some(Edge::Wrap) | None => Topology::torus(width, height),
        })
    }
}

/// Moves a pattern to the middle of `room` with any dead margins, and warns if that is not what its file asked for.
fn centre(start: &mut Loaded, room: Topology, states_position: bool) -> Option<String> {
    let fits = |frame: &Rect| {
        let middle = Rect::centred(frame.width.clone(), frame.height.clone());
        room.area(middle.clone()).encloses(&middle)
    };
    let document = &mut start.document;
    let overhang = document.frame.clone().filter(|frame| !fits(frame));
    let is_sound = |declared: &Rect| {
        room.is_finite()
            && fits(declared)
            && document.moment.cells.bounds().is_some_and(|it| declared.encloses(&it))
    };
    document.frame = document.frame.take().or(start.header_box.clone().filter(is_sound));
    document.centre_on(room);
    match overhang {
        Some(Rect { width, height, .. }) => Some(format!(
            "the {width}x{height} grid is larger than the board, so some of its dead cells are left out"
        )),
        None => states_position
            .then(|| "the pattern's position reaches outside the board, so it is centred".into()),
    }
}
