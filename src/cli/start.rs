//! The options of the commands that take one start, and the position that they describe.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::board::{self, BoardSize};
use super::input::{InputOptions, ListedPattern};
use super::numbers::{MOST_THREADS, parse_percent};
use super::{folders, machine, report};
use crate::api::game::DEFAULT_PATTERN;
use crate::cells::Rect;
use crate::engine::EngineKind;
use crate::format::{Document, Loaded};
use crate::placement::{DEFAULT_DENSITY, DEFAULT_SIDE, Placement};
use crate::player::{ChosenSettings, Launch, PatternChoice};
use crate::rule::{Rule, RuleSources, RuleString};
use crate::topology::Topology;
use crate::universe::Settings;
use crate::work::allowance::Allowance;
use crate::work::machine::usual_memory;
use crate::{Edge, ErrorKind, library, storage};

/// The options that choose a pattern, its board and its engine, which the manual calls the shared options.
#[derive(Clone, clap::Args)]
pub struct StartOptions {
    /// A file or FILE#ENTRY, RLE text, a link, - for standard input, an apgcode, a name from `gol patterns`, or
    /// soup:NAME [default: glider]
    pub pattern: Option<PathBuf>,

    /// The rule, such as B3/S23, HighLife, LifeHistory or 345/2/4, or a .rule file [default: the pattern's own]
    #[arg(long, help_heading = "Board")]
    pub rule: Option<String>,

    /// The board in cells, such as 30 or 80x40. It wraps unless --edge or the file says otherwise
    #[arg(long, value_name = "N|WxH", help_heading = "Board")]
    pub size: Option<BoardSize>,

    /// What lies beyond the board
    #[arg(long, value_parser = board::edge_parser(), help_heading = "Board")]
    pub edge: Option<Edge>,

    /// Start from a random board with this share of its cells alive
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, help_heading = "Board")]
    #[arg(conflicts_with = "pattern", allow_negative_numbers = true)]
    pub random: Option<f64>,

    /// Repeat a random board: a seed gives the same cells everywhere
    #[arg(long, value_name = "N", requires = "random", conflicts_with = "pattern", help_heading = "Board")]
    pub random_seed: Option<u64>,

    #[command(flatten)]
    pub input: InputOptions,

    /// The algorithm. All give the same cells
    #[arg(long, default_value = "auto", value_parser = engine_parser(), help_heading = "Engine")]
    pub engine: EngineChoice,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Engine")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// The most memory to use, such as 64M or 4G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = machine::parse_memory, help_heading = "Engine")]
    #[arg(allow_hyphen_values = true)]
    memory: Option<usize>,
}

/// The value of `--engine`, where `None` is `auto`. The alias keeps clap from reading the `Option` as "may be left
/// out".
type EngineChoice = Option<EngineKind>;

/// A starting position, and how to run it.
pub struct Start {
    pub document: Document,
    pub settings: Settings,
    /// The board, or the part of the open plane that the user asked to see.
    pub window: Option<Rect>,
    pub random_seed: Option<u64>,
    /// The notes and warnings that were printed, which a player's screen would hide.
    notices: Vec<String>,
}

impl StartOptions {
    /// Loads or makes the pattern and puts it on its board.
    ///
    /// `usual_board` stands in when neither the options nor the file name a board.
    pub fn resolve(&self, usual_board: Topology) -> Result<Start> {
        let settings = self.settings()?;
        let (mut loaded, chosen) = match self.chosen_rule(None, settings.memory) {
            Ok(chosen) => (self.load(settings.memory, chosen.as_ref().map(|chosen| &chosen.rule))?, chosen),
            // The unknown rule may be the table that follows the pattern in its file.
            Err(unknown) if unknown.kind() == ErrorKind::Unsupported && self.pattern.is_some() => {
                let loaded = self.load(settings.memory, None).map_err(|_| unknown)?;
                let chosen = self.chosen_rule(Some(&loaded.document.moment.rule), settings.memory)?;
                (loaded, chosen)
            }
            Err(error) => return Err(error.into()),
        };
        let grid = chosen.as_ref().and_then(|chosen| chosen.grid);
        let mut notices = loaded.take_remarks();
        let in_file = loaded.document.moment.topology;
        let stated = grid.unwrap_or(if in_file.is_plane() { usual_board } else { in_file });
        let size = self.size.map(|size| (size.width, size.height));
        let placement =
            Placement { chosen, grid: Some(stated), size, edge: self.edge, ..Placement::default() };
        let topology = placement.grid_over(in_file)?;

        let size = self.size.or(BoardSize::of(topology)).or(BoardSize::of(stated));
        let random = self.random.map(|percent| (percent, self.random_seed.unwrap_or_else(fresh_seed)));
        if let Some((percent, seed)) = random {
            let side = |side: Option<u32>| side.unwrap_or(DEFAULT_SIDE);
            let area = size
                .map_or_else(|| Rect::centred(side(stated.width()), side(stated.height())), BoardSize::area);
            let rule = placement.chosen.as_ref().map_or(&Rule::LIFE, |chosen| &chosen.rule);
            let memory = Allowance::of(settings.memory);
            loaded.document = library::random::document(&area, percent, seed, rule, memory)?;
            loaded.positioned = true;
        }
        let Loaded { document, positioned, link: view, warnings, .. } = placement.place(loaded)?;
        self.input.remark("warning", &warnings);
        notices.extend(warnings);
        let is_board_far_larger =
            document.moment.cells.bounds().is_some_and(|live| topology.is_far_larger_than(&live));
        let window = match (size, view) {
            (Some(size), _) if topology.is_plane() => Some(board::window(size, &document, positioned)),
            (Some(size), _) => (!is_board_far_larger).then(|| size.area()),
            (None, Some(view)) if topology == in_file => view.view.window()?,
            (None, _) => None,
        };
        Ok(Start { document, settings, window, random_seed: random.map(|(_, seed)| seed), notices })
    }

    /// Returns these options for one pattern of several, which shares the threads and the memory among so many
    /// `workers`.
    pub fn for_one_of_many(&self, pattern: &ListedPattern, all: Settings, workers: usize) -> Self {
        let (threads, memory) = (Some((all.threads / workers) as u16), Some(all.memory / workers));
        let input =
            self.input.for_listed(pattern).with_remark_prefix(format!("{}: ", pattern.argument.display()));
        Self { pattern: Some(pattern.argument.clone()), threads, memory, input, ..self.clone() }
    }

    /// Turns a start into a player's launch. The fields that only one front needs keep their defaults.
    pub fn launch(&self, Start { mut document, window, settings, random_seed, notices }: Start) -> Launch {
        if let Some(file) = self.file() {
            document.name_after(file);
        }
        let opened = self.pattern.as_deref().and_then(|pattern| self.input.open(pattern, settings.memory));
        let choice = opened.and_then(PatternChoice::in_file);
        Launch {
            document,
            window,
            settings,
            density: self.random.unwrap_or(DEFAULT_DENSITY),
            random_seed: random_seed.unwrap_or_else(fresh_seed),
            is_random: self.random.is_some(),
            chosen: ChosenSettings {
                rule: self.rule.is_some(),
                grid: self.grid_in_rule().is_some() || self.size.is_some() || self.edge.is_some(),
            },
            extras: folders::listings(),
            rules: self.input.rule_sources(settings.memory),
            notices: notices.into_iter().filter(|_| choice.is_none()).collect(),
            choice,
            ..Launch::default()
        }
    }

    /// Returns the path of the pattern, if that is a regular file.
    pub fn file(&self) -> Option<&Path> {
        self.pattern.as_deref().filter(|path| path.is_file())
    }

    /// Returns the board that `--rule` gives after its colon.
    pub fn grid_in_rule(&self) -> Option<&str> {
        storage::rules::name_and_grid(self.rule.as_deref()?).1
    }

    /// Reads `--rule`, if it is given. It may name the `known` rule, which then needs no file.
    fn chosen_rule(&self, known: Option<&Rule>, memory: usize) -> crate::Result<Option<RuleString>> {
        let Some(text) = &self.rule else { return Ok(None) };
        let mut sources = RuleSources { known: known.cloned(), ..self.input.rule_sources(memory) };
        if let Some(file) =
            self.pattern.as_deref().map(|path| storage::file_and_entry(path).0).filter(|it| it.is_file())
        {
            sources = storage::rules::beside(file, &sources);
        }
        storage::rules::choose(text, &sources).map(Some)
    }

    fn load(&self, memory: usize, chosen: Option<&Rule>) -> Result<Loaded> {
        match self.pattern.as_deref() {
            None if self.random.is_some() => Ok(Loaded::default()),
            None => Ok(library::load(DEFAULT_PATTERN)?),
            Some(path) => self.input.load(path, memory, chosen),
        }
    }

    pub fn settings(&self) -> Result<Settings> {
        let usual = Settings::default();
        Ok(Settings {
            engine: self.engine,
            threads: self.threads.map_or(usual.threads, usize::from),
            memory: self.memory.unwrap_or_else(usual_memory),
            vectors: machine::vectors()?,
        })
    }
}

impl Start {
    /// Prints the seed of a random board. Commands do so before the run begins, so that the seed outlives a run that
    /// fails.
    pub fn report_seed(&self) {
        if let Some(seed) = self.random_seed {
            report::note(format_args!("Random seed {seed}"));
        }
    }
}

/// Returns a random seed that is short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

fn engine_parser() -> impl TypedValueParser<Value = EngineChoice> {
    let names = ["auto"].into_iter().chain(EngineKind::ALL.iter().map(|engine| engine.name()));
    PossibleValuesParser::new(names).map(|name| name.parse().ok())
}
