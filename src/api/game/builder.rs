//! Choosing a game's board, rule and starting cells.

use std::path::{Path, PathBuf};

use super::Game;
use crate::cells::{Cells, Rect};
use crate::format::{self, Loaded, ReadOptions};
use crate::placement::{Centring, DEFAULT_SIDE, Edge, Placement};
use crate::topology::Topology;
use crate::{Grid, Pattern, Resources, Result, Rule, library};

pub const DEFAULT_GENERATIONS: u64 = 100;
pub const DEFAULT_PATTERN: &str = "glider";

/// Where the first cells of a game come from.
#[derive(Clone, Debug)]
enum GameStart {
    BuiltIn(String),
    Text(String),
    File(PathBuf),
    Cells(Vec<(i64, i64)>),
    Pattern(Box<Pattern>),
    Random { percent: f64, seed: u64 },
}

/// The settings from which a [`Game`] is built. The defaults are a glider on a 30x30 wrapping board for 100
/// generations.
///
/// [`pattern`](Self::pattern), [`text`](Self::text), [`file`](Self::file), [`cells`](Self::cells),
/// [`start`](Self::start) and [`random`](Self::random) each replace the starting cells. Text and files bring their own
/// rule and board, which is the infinite plane if they name none; what is set here overrides them.
///
/// ```
/// use gol::{Edge, Game};
///
/// let highlife = "B36/S23".parse()?;
/// let game = Game::builder().dimensions(80, 24).edge(Edge::Dead).rule(highlife).random(30.0, 7).build()?;
/// assert_eq!(game.to_string().lines().count(), 24);
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GameBuilder {
    generations: u64,
    size: Option<(u32, u32)>,
    edge: Option<Edge>,
    rule: Option<Rule>,
    rule_folders: Vec<PathBuf>,
    start: GameStart,
    resources: Resources,
}

impl Default for GameBuilder {
    fn default() -> Self {
        Self {
            generations: DEFAULT_GENERATIONS,
            size: None,
            edge: None,
            rule: None,
            rule_folders: Vec::new(),
            start: GameStart::BuiltIn(DEFAULT_PATTERN.into()),
            resources: Resources::new(),
        }
    }
}

impl GameBuilder {
    /// Sets how many generations [`Game::run`] and [`Game::generations`] go beyond the first.
    pub fn generations(self, generations: u64) -> Self {
        Self { generations, ..self }
    }

    /// Makes the board a square with this many cells a side.
    pub fn size(self, side: u32) -> Self {
        self.dimensions(side, side)
    }

    /// Sets the board's width and height, in cells.
    pub fn dimensions(self, width: u32, height: u32) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// Sets what lies beyond the edges of the board.
    pub fn edge(self, edge: Edge) -> Self {
        Self { edge: Some(edge), ..self }
    }

    /// Sets the rule, in place of Life or the start's own. A plain rule takes only the live cells of a start in History
    /// or Super. Cells in states that the rule lacks are left out.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Adds a folder in which to look for the `.rule` file that a pattern names. The folder is searched after the
    /// pattern's own file and folder, and before the folders of `GOL_RULES`.
    pub fn rules(mut self, folder: impl AsRef<Path>) -> Self {
        self.rule_folders.push(folder.as_ref().into());
        self
    }

    /// Starts from a built-in pattern, one of [`pattern_names`](crate::pattern_names), from an apgcode such as
    /// `xq4_153`, or from `soup:NAME`, the 16x16 soup of that name in `gol search` and on Catagolue.
    pub fn pattern(self, name: impl Into<String>) -> Self {
        Self { start: GameStart::BuiltIn(name.into()), ..self }
    }

    /// Starts from a pattern in any text format that gol reads, such as RLE or a picture in `.` and `O`.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { start: GameStart::Text(text.into()), ..self }
    }

    /// Starts from a pattern file.
    pub fn file(self, path: impl AsRef<Path>) -> Self {
        Self { start: GameStart::File(path.as_ref().into()), ..self }
    }

    /// Starts with exactly these cells alive. An empty list gives a blank board.
    pub fn cells(self, cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self { start: GameStart::Cells(cells.into_iter().collect()), ..self }
    }

    /// Starts from a [`Pattern`], which brings its rule, board and generation as a file does.
    pub fn start(self, pattern: &Pattern) -> Self {
        Self { start: GameStart::Pattern(Box::new(pattern.clone())), ..self }
    }

    /// Starts with each cell alive by a chance of `percent` in 100. A seed gives the same board on every
    /// platform and in every release.
    pub fn random(self, percent: f64, seed: u64) -> Self {
        Self { start: GameStart::Random { percent, seed }, ..self }
    }

    /// Sets the most bytes that reading or filling the start may take, and then the engine. A pattern that outgrows
    /// them gives an error. The default is that of the [`Resources`] in force.
    pub fn memory(self, bytes: usize) -> Self {
        Self { resources: self.resources.memory(bytes), ..self }
    }

    /// Sets the most threads to use. The default, which 0 also asks for, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { resources: self.resources.threads(threads), ..self }
    }

    /// Makes the game.
    ///
    /// # Errors
    /// Fails if the pattern is unknown, unreadable or does not fit the board, or if the board is empty or too large for
    /// memory.
    pub fn build(self) -> Result<Game> {
        let (width, height) = self.size.unwrap_or((DEFAULT_SIDE, DEFAULT_SIDE));
        let Grid(sized) = Grid::new(width, height, Edge::Dead)?;
        let is_listed = matches!(self.start, GameStart::Cells(_));
        let centring = if is_listed { Centring::Never } else { Centring::WithinSize };
        let chosen = self.rule.clone().map(Into::into);
        let placement = Placement { chosen, grid: None, size: self.size, edge: self.edge, centring };
        let resources = self.resources.or_in_force();
        resources.apply(|| {
            let start =
                Pattern::read(placement, &self.rule_folders, |reading| self.load(width, height, reading))?;
            let window = if self.size.is_some() { sized } else { start.grid().0 };
            Game::new(start, window, self.generations, resources.clone())
        })
    }

    /// Loads or makes the start. One that is not a file, a text or a `Pattern` gets a torus of this size.
    fn load(&self, width: u32, height: u32, reading: ReadOptions) -> Result<Loaded> {
        let Loaded { mut document, mut warnings, .. } = Loaded::default();
        match &self.start {
            GameStart::Text(text) => return format::read_as(text.as_bytes(), reading),
            GameStart::File(path) => return crate::storage::load(path, reading),
            GameStart::Pattern(pattern) => return Ok(Loaded::of(pattern.document().clone())),
            GameStart::BuiltIn(name) => {
                Loaded { document, warnings, .. } = library::load(name)?;
                document.moment.cells = document.moment.cells.centred();
            }
            GameStart::Cells(cells) => document.moment.cells = Cells::from_coordinates(cells.iter().copied()),
            &GameStart::Random { percent, seed } => {
                let (area, rule) = (Rect::centred(width, height), self.rule.as_ref().unwrap_or(&Rule::LIFE));
                document.moment = library::random::moment(&area, percent, seed, rule, reading.memory)?;
            }
        }
        document.moment.topology = Topology::torus(width, height);
        Ok(Loaded { document, warnings, positioned: true, ..Loaded::default() })
    }
}
