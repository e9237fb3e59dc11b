//! The library's game, to build, step, edit, print and save.

mod board;
mod builder;
mod editable;
#[cfg(test)]
mod tests;

use std::fmt;
use std::iter;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;

pub use board::Board;
pub use builder::GameBuilder;
pub(crate) use builder::{DEFAULT_GENERATIONS, DEFAULT_PATTERN};

use crate::analysis::identify::{Identification, USUAL_BUDGET};
use crate::api::resources;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::topology::Topology;
use crate::universe::Universe;
use crate::{Bounds, Error, Pattern, Resources, Result, Rule, library};
use editable::EditableUniverse;

/// Lists the names of the built-in patterns, which [`GameBuilder::pattern`] takes.
///
/// ```
/// assert!(gol::pattern_names().any(|name| name == "acorn"));
/// ```
pub fn pattern_names() -> impl Iterator<Item = &'static str> {
    library::all().iter().map(|entry| entry.id)
}

/// A game in progress: a board, a rule and the cells alive on the board.
///
/// Columns (x) count rightwards and rows (y) downwards. As in Golly, (0, 0) is the middle of a bounded
/// board: 30 cells run from -15 to 14. A game prints as its [`Board`] does.
///
/// ```
/// let mut game = gol::Game::builder().size(5).pattern("blinker").build()?;
/// assert!(game.get(-1, 0));
/// game.step()?;
/// assert_eq!(game.to_string(), ".....\n..O..\n..O..\n..O..\n.....\n");
/// # Ok::<(), gol::Error>(())
/// ```
pub struct Game {
    /// The present cells. They are behind a mutex because reading them fills caches, which callers should not need
    /// `&mut` for.
    universe: Mutex<EditableUniverse>,
    /// The start without its cells. It has the rule, the board, the name and the comments of every generation.
    blank: Pattern,
    warnings: Vec<String>,
    /// The area that a [`Board`] prints.
    window: Topology,
    /// The generation at which [`Game::run`] ends.
    last_generation: BigUint,
    /// The threads and the memory that the game was built with.
    resources: Resources,
}

impl Game {
    /// Returns a builder with the defaults: a glider on a 30x30 wrapping board for 100 generations.
    pub fn builder() -> GameBuilder {
        GameBuilder::default()
    }

    /// Reads a pattern file with its rule, board and generation. The format is told from the file's content.
    ///
    /// # Errors
    /// Fails if the file is unreadable or malformed, or its pattern cannot be run.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::builder().file(path).build()
    }

    fn new(start: Pattern, window: Topology, generations: u64, resources: Resources) -> Result<Self> {
        Ok(Self {
            universe: Mutex::new(EditableUniverse::new(Universe::new(
                start.moment(),
                resources::settings(),
            )?)),
            blank: start.at(Moment { cells: Cells::default(), ..start.moment().clone() }),
            warnings: start.warnings().to_vec(),
            window,
            last_generation: start.generation() + generations,
            resources,
        })
    }

    /// Advances the game by one generation.
    ///
    /// # Errors
    /// Fails as [`advance`](Self::advance) does.
    pub fn step(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Advances the game by this many generations, past the builder's number if need be. One call is much faster than
    /// as many steps.
    ///
    /// # Errors
    /// Fails if the pattern outgrows the memory allowed. The game stays at the last whole generation.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_to(self.generation() + generations)
    }

    /// Advances the game to a generation, whose number may have any size.
    ///
    /// # Errors
    /// Fails if that generation is already past, and wherever [`advance`](Self::advance) does.
    pub fn advance_to(&mut self, generation: impl Into<BigUint>) -> Result<()> {
        let (target, now) = (generation.into(), self.generation());
        if target < now {
            return Err(Error::invalid(format!("cannot go back from generation {now} to {target}")));
        }
        self.universe().advance_to(&target)
    }

    /// Plays what is left of the builder's number of generations.
    ///
    /// # Errors
    /// Fails as [`advance`](Self::advance) does.
    pub fn run(&mut self) -> Result<()> {
        self.advance_to(self.generation().max(self.last_generation.clone()))
    }

    /// Plays like [`run`](Self::run), yielding the present board and then each later one. The iterator ends after an
    /// error.
    ///
    /// ```
    /// let mut game = gol::Game::builder().generations(2).pattern("pulsar").build()?;
    /// let mut lines = Vec::new();
    /// for board in game.generations() {
    ///     let board = board?;
    ///     lines.push(format!("{}: {}", board.generation(), board.population()));
    /// }
    /// assert_eq!(lines, ["0: 48", "1: 56", "2: 72"]);
    /// # Ok::<(), gol::Error>(())
    /// ```
    pub fn generations(&mut self) -> impl Iterator<Item = Result<Board>> {
        let mut failed = false;
        iter::once(Ok(self.board())).chain(iter::from_fn(move || {
            (!failed && self.generation() < self.last_generation)
                .then(|| self.step().map(|()| self.board()).inspect_err(|_| failed = true))
        }))
    }

    /// Says what the present board goes on to do, and leaves the game as it is.
    ///
    /// ```
    /// let game: gol::Game = "3o$bo!".parse()?;
    /// let answer = game.identify()?;
    /// assert_eq!(answer.to_string(), "Settles at generation 9 into 12 cells: 4 blinkers. They make a traffic light.");
    /// assert_eq!((answer.kind, answer.objects[0].count), (gol::Kind::Settles, 4));
    /// # Ok::<(), gol::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the pattern outgrows the memory allowed.
    pub fn identify(&self) -> Result<Identification> {
        self.identify_within(USUAL_BUDGET)
    }

    /// Does what [`identify`](Self::identify) does, with a budget other than its 200,000 generations. Large patterns
    /// use up a budget faster, and small bounded boards more slowly.
    ///
    /// # Errors
    /// Fails as [`identify`](Self::identify) does.
    pub fn identify_within(&self, budget: u64) -> Result<Identification> {
        self.resources.or_in_force().apply(|| self.pattern().identify_within(budget))
    }

    /// Returns the present generation, which stays as it is while the game moves on.
    pub fn board(&self) -> Board {
        Board { pattern: self.pattern(), window: self.window }
    }

    /// Returns the present generation with its rule, board, name and comments, as a value to build with.
    /// [`GameBuilder::start`] goes the other way.
    pub fn pattern(&self) -> Pattern {
        let mut universe = self.universe();
        self.blank.at(Moment {
            cells: universe.cells(),
            generation: universe.generation(),
            ..self.blank.moment().clone()
        })
    }

    /// Returns the number of the present generation.
    pub fn generation(&self) -> BigUint {
        self.universe().generation()
    }

    /// Returns the number of live cells. In History and Super those are the cells in odd states, and in other rules all
    /// that are not in state 0.
    pub fn population(&self) -> BigUint {
        self.universe().population(&self.blank.moment().rule)
    }

    /// Returns the smallest rectangle that holds the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.pattern().bounds()
    }

    /// Returns the rule being played.
    pub fn rule(&self) -> Rule {
        self.blank.rule()
    }

    /// Lists what was odd about the game's text or file, or its place on the board, as sentences for the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Returns whether the cell at (x, y) is alive. Cells outside a bounded board are dead.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.blank.moment().rule.is_live(self.state(x, y))
    }

    /// Returns the state of the cell at (x, y), from 0 to one less than [`Rule::states`]. Cells outside a bounded board
    /// are in state 0.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.universe().state(x, y)
    }

    /// Puts a cell in state 1 or in state 0. The cost does not depend on the size of the board.
    ///
    /// # Errors
    /// Fails if the cell is outside a bounded board.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    /// Puts a cell in any state of the rule.
    ///
    /// ```
    /// let mut wire: gol::Game = "x = 4, y = 1, rule = WireWorld\n4C!".parse()?;
    /// wire.set_state(0, 0, 1)?;
    /// wire.advance(2)?;
    /// assert_eq!([0, 1, 2, 3].map(|x| wire.state(x, 0)), [3, 2, 1, 3]);
    /// # Ok::<(), gol::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the cell is outside a bounded board, or the rule has no such state.
    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        let last = self.blank.moment().rule.last_state();
        if state > last {
            return Err(Error::invalid(format!(
                "there is no state {state}: the rule has the states 0 to {last}"
            )));
        }
        let board = self.blank.grid().0;
        for (axis, at, first, size) in
            [("column", x, board.left(), board.width()), ("row", y, board.top(), board.height())]
        {
            let last = size.map(|size| first + i64::from(size) - 1);
            if let Some(last) = last.filter(|&last| at < first || at > last) {
                return Err(Error::invalid(format!(
                    "({x}, {y}) is off the board, whose {axis}s run from {first} to {last}"
                )));
            }
        }
        self.universe().set_state(x, y, state);
        Ok(())
    }

    /// Writes the present generation as RLE, which [`str::parse`] reads back.
    ///
    /// # Errors
    /// Fails if the pattern is too large for RLE.
    pub fn to_rle(&self) -> Result<String> {
        self.pattern().to_rle()
    }

    /// Writes a file in the format that its extension names, or RLE if it has none, and returns warnings on what that
    /// format cannot hold. RLE and macrocell (`.mc`) keep everything, a further `.gz` packs the file, and `.png`,
    /// `.svg` and `.gif` give a picture.
    ///
    /// A save replaces only an empty file or one of the same kind, and never the game's own file if that would lose
    /// something. A file is replaced whole or not at all.
    ///
    /// # Errors
    /// Fails if the file may not be replaced, in which case [`Error::io_kind`] is `AlreadyExists`, and wherever
    /// [`force_save`](Self::force_save) does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        self.pattern().save(path)
    }

    /// Writes a file as [`save`](Self::save) does, whatever that file holds now.
    ///
    /// # Errors
    /// Fails if the extension is unknown, the pattern is too large for the format, or the file cannot be written.
    pub fn force_save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        self.pattern().force_save(path)
    }

    fn universe(&self) -> MutexGuard<'_, EditableUniverse> {
        self.universe.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reads text as [`Game::load`] reads a file.
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::builder().text(text).build()
    }
}

impl From<&Game> for Pattern {
    fn from(game: &Game) -> Self {
        game.pattern()
    }
}

/// Builds a game with the pattern's cells, rule, board and generation.
impl TryFrom<&Pattern> for Game {
    type Error = Error;

    fn try_from(pattern: &Pattern) -> Result<Self> {
        Self::builder().start(pattern).build()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board().fmt(f)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("rule", &self.rule()).field("board", &self.board()).finish()
    }
}
