//! Making a pattern, and giving it another rule, board, name or generation.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};

use super::{Cells, Grid, Pattern};
use crate::analysis::names;
use crate::api::resources;
use crate::base::text::printable;
use crate::cells::Rect;
use crate::format::{self, Document, Format, Loaded, ReadOptions};
use crate::moment::Moment;
use crate::placement::Placement;
use crate::rule::{Rule, RuleFile, RuleSources, RuleString};
use crate::work::allowance::Allowance;
use crate::{Error, Result, library, storage};

impl Rule {
    /// Reads one of Golly's `.rule` files, with a table or a tree.
    ///
    /// # Errors
    /// Fails if the file is unreadable or malformed, or the rule is too large for the memory allowed.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        crate::storage::rules::load(path.as_ref(), &rule_sources(&[]))
    }
}

impl Pattern {
    /// Reads a pattern as [`str::parse`] does, but in another rule. The rule is written as for `--rule`: `B36/S23`,
    /// `HighLife`, the path of a `.rule` file, or any of these with a grid such as `:T30,20`.
    ///
    /// # Errors
    /// Fails if the text or the rule is malformed or unknown, or the pattern does not fit its board.
    pub fn parse_in(text: &str, rule: &str) -> Result<Self> {
        Self::read(Placement::of_rule(Some(choose_rule(rule, &rule_sources(&[]))?)), &[], |reading| {
            read_name_or_text(text, reading)
        })
    }

    /// Reads a pattern file with its rule, board, position and generation. The format is told from the file's content.
    ///
    /// # Errors
    /// Fails if the file is unreadable or malformed, or its pattern does not fit its board.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(Placement::default(), &[], |reading| storage::load(path, reading))
    }

    /// Reads a pattern file as [`load`](Self::load) does, but in another rule, which is written as for
    /// [`parse_in`](Self::parse_in).
    ///
    /// # Errors
    /// Fails as [`load`](Self::load) does, and if the rule is malformed or unknown.
    pub fn load_in(path: impl AsRef<Path>, rule: &str) -> Result<Self> {
        let sources = storage::rules::beside(path.as_ref(), &rule_sources(&[]));
        let chosen = storage::rules::choose(rule, &sources)?;
        Self::read(Placement::of_rule(Some(chosen)), &[], |reading| storage::load(path, reading))
    }

    /// Makes a pattern in Life on the plane, in which the cells at these (x, y) are alive.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self::of(Document::untitled(Cells::from_coordinates(cells)))
    }

    /// Makes a pattern on the plane from cells given as (x, y, state). A place that is listed twice gets the higher
    /// state.
    ///
    /// # Errors
    /// Fails if the rule lacks a state, or the cells lie over 2^1023 apart.
    pub fn from_states<T: Into<BigInt>>(
        cells: impl IntoIterator<Item = (T, T, u8)>,
        rule: Rule,
    ) -> Result<Self> {
        let mut cells = cells.into_iter().map(|(x, y, state)| (x.into(), y.into(), state));
        Self::in_states_of(Cells::from_coordinates_and_states(&mut cells)?, rule)
    }

    /// Makes a pattern on the plane from the state of every cell, row by row. The first cell is at (0, 0).
    ///
    /// # Errors
    /// Fails if the last row is short, or the rule lacks a state.
    pub fn from_rows(states: &[u8], width: usize, rule: Rule) -> Result<Self> {
        if !states.len().is_multiple_of(width) {
            return Err(Error::invalid(format!("{} cells are not whole rows of {width}", states.len())));
        }
        Self::in_states_of(Cells::from_rows(states, width), rule)
    }

    /// Fills an area in the middle of the plane, in which each cell is alive by a chance of `percent` in 100. A seed
    /// gives the cells of `gol --random`, on every platform and in every release.
    ///
    /// # Errors
    /// Fails if the chance is not from 0 to 100, or the area has over 2^30 cells.
    pub fn random(width: u32, height: u32, percent: f64, seed: u64, rule: Rule) -> Result<Self> {
        let memory = Allowance::of(resources::settings().memory);
        library::random::document(&Rect::centred(width, height), percent, seed, &rule, memory).map(Self::of)
    }

    /// Returns the pattern in another rule. A plain rule takes only the live cells of a pattern in History or Super.
    /// Cells in states that the rule lacks are left out, with a [warning](Self::warnings).
    ///
    /// # Errors
    /// Fails if the rule cannot run on the pattern's board.
    pub fn with_rule(&self, rule: Rule) -> Result<Self> {
        self.placed_again(Placement::of_rule(Some(rule.into())))
    }

    /// Does what [`with_rule`](Self::with_rule) does, for a rule that is written as for [`parse_in`](Self::parse_in).
    /// The board stays unless the rule names another.
    ///
    /// # Errors
    /// Fails if the rule is malformed or unknown, and wherever [`with_grid`](Self::with_grid) does.
    pub fn with_rule_named(&self, rule: &str) -> Result<Self> {
        let chosen = choose_rule(rule, &RuleSources { known: Some(self.rule()), ..rule_sources(&[]) })?;
        self.placed_again(Placement::of_rule(Some(chosen)))
    }

    /// Returns the pattern on another board. Its cells stay where they are if that is on the board, and are otherwise
    /// centred, with a [warning](Self::warnings).
    ///
    /// # Errors
    /// Fails if the pattern is larger than the board, or its rule cannot run there.
    pub fn with_grid(&self, grid: Grid) -> Result<Self> {
        self.placed_again(Placement { grid: Some(grid.0), ..Placement::default() })
    }

    /// Returns the pattern with this name, which is saved in its file.
    #[must_use]
    pub fn with_name(&self, name: &str) -> Self {
        let name = Some(printable(name.trim())).filter(|name| !name.is_empty());
        Self::of(Document { name, ..self.document.clone() })
    }

    /// Returns the pattern as generation 0. Where B0 makes odd generations look different, an odd one becomes
    /// generation 1.
    #[must_use]
    pub fn restart(&self) -> Self {
        let generation = BigUint::from(self.moment().is_in_odd_phase());
        self.at(Moment { generation, ..self.moment().clone() })
    }

    /// Loads a start within the memory allowed, and places it. Rule files are also sought in `rule_folders`.
    pub(crate) fn read(
        placement: Placement,
        rule_folders: &[PathBuf],
        load: impl FnOnce(ReadOptions) -> Result<Loaded>,
    ) -> Result<Self> {
        let chosen = placement.chosen.as_ref().map(|chosen| chosen.rule.clone());
        let rules = &RuleSources { chosen, ..rule_sources(rule_folders) };
        Self::placed(load(ReadOptions { rules, memory: rules.memory, ..ReadOptions::default() })?, placement)
    }

    fn placed_again(&self, placement: Placement) -> Result<Self> {
        Self::placed(Loaded::of(self.document.clone()), placement)
    }

    /// Gives a start its rule and its place on its board. Fails if the cells do not fit, or the rule cannot run there.
    pub(crate) fn placed(start: Loaded, placement: Placement) -> Result<Self> {
        let Loaded { document, warnings, .. } = placement.place(start)?;
        let Moment { cells, rule, topology, .. } = &document.moment;
        rule.check_grid(*topology)?;
        topology.check_fit(cells)?;
        Ok(Self { document, warnings })
    }

    /// Makes a pattern on the plane. Fails, naming the first such cell, if a cell is in a state that the rule lacks.
    fn in_states_of(cells: Cells, rule: Rule) -> Result<Self> {
        let unknown = cells.above_state(rule.last_state());
        let Some(Rect { x, y, width, .. }) = unknown.bounds() else {
            return Ok(Self::of(Document::untitled(Moment { cells, rule, ..Moment::default() })));
        };
        let x =
            unknown.cropped(&Rect::new(x, y.clone(), width, 1u8)).bounds().expect("its top row has a cell").x;
        Err(Error::invalid(format!(
            "the cell at ({x}, {y}) is in state {}, but {rule} has the states 0 to {}",
            cells.state(&x, &y),
            rule.last_state()
        )))
    }
}

/// Reads the name of a built-in pattern, an apgcode, `soup:NAME`, a share link, or text in any format that gol reads.
/// Unless the text gives a position, the top-left corner is at (0, 0).
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Placement::default(), &[], |reading| read_name_or_text(text, reading))
    }
}

fn read_name_or_text(text: &str, reading: ReadOptions) -> Result<Loaded> {
    let word = text.trim();
    let is_row = word.chars().all(|symbol| ".*oO01 ,".contains(symbol));
    let is_text = format::is_pattern_text(word) || is_row || word.contains(['#', '[', '(', '{']);
    if is_text && library::after_scheme(word).is_none() {
        return format::read_as(text.as_bytes(), reading);
    }
    let found = library::load(word).or_else(|unknown| names::load(word).unwrap_or(Err(unknown)));
    let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
    if found.is_err() && extension.is_some_and(|it| it == "gz" || Format::from_extension(it).is_some()) {
        return Err(Error::invalid(format!("`{}` names a file, which `load` reads", Error::excerpt(word))));
    }
    found
}

fn rule_sources(rule_folders: &[PathBuf]) -> RuleSources {
    storage::rules::sources(rule_folders.to_vec(), Allowance::of(resources::settings().memory))
}

/// Reads a rule as `--rule` takes it, or from the whole text of a `.rule` file.
fn choose_rule(rule: &str, sources: &RuleSources) -> Result<RuleString> {
    if RuleFile::begins_at(rule.trim_start()) {
        return Ok(sources.rule_in_text(rule)?.into());
    }
    storage::rules::choose(rule, sources)
}
