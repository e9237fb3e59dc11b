//! Making a pattern, and giving it another rule, board, name or generation.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};

use super::{Cells, Grid, Pattern};
use crate::api::resources;
use crate::base::text::printable;
use crate::cells::Rect;
use crate::format::{self, Document, Format, Loaded, Reading};
use crate::moment::Moment;
use crate::placement::Placement;
use crate::rule::{Rule, RuleFile, RuleSources, RuleString};
use crate::work::allowance::Allowance;
use crate::{Error, Result, library};

impl Pattern {
    /// As [`str::parse`] reads it, but in another rule, as `--rule` gives one: `B36/S23`, `HighLife`, the path of a `.rule`
    /// file, or any of these with a grid such as `:T30,20`.
    ///
    /// # Errors
    /// If the text or the rule is malformed or unknown, or the pattern does not fit its board.
    pub fn parse_in(text: &str, rule: &str) -> Result<Self> {
        Self::read(Placement::of_rule(Some(choose(rule, &sources(&[]))?)), &[], |reading| {
            interpret(text, reading)
        })
    }

    /// Reads a pattern file with its rule, board, position and generation. Its content tells its format.
    ///
    /// # Errors
    /// If the file is unreadable or malformed, or its pattern does not fit its board.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(Placement::default(), &[], |reading| crate::storage::load(path, reading))
    }

    /// The same in another rule, which is written as for [`parse_in`](Self::parse_in).
    ///
    /// # Errors
    /// As for [`load`](Self::load), and if the rule is malformed or unknown.
    pub fn load_in(path: impl AsRef<Path>, rule: &str) -> Result<Self> {
        let sources = crate::storage::rules::beside(path.as_ref(), &sources(&[]));
        let chosen = crate::storage::rules::choose(rule, &sources)?;
        Self::read(Placement::of_rule(Some(chosen)), &[], |reading| crate::storage::load(path, reading))
    }

    /// These cells, alive in Life on the plane.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self::of(Document::untitled(Cells::from_cells(cells)))
    }

    /// These cells as (x, y, state), on the plane. A place that is listed twice gets the higher state.
    ///
    /// # Errors
    /// If the rule lacks a state, or the cells lie over 2^1023 apart.
    pub fn from_states<T: Into<BigInt>>(
        cells: impl IntoIterator<Item = (T, T, u8)>,
        rule: Rule,
    ) -> Result<Self> {
        let mut cells = cells.into_iter().map(|(x, y, state)| (x.into(), y.into(), state));
        Self::in_states_of(Cells::from_states(&mut cells)?, rule)
    }

    /// The state of every cell, row by row, with the first at (0, 0) of the plane.
    ///
    /// # Errors
    /// If the last row is short, or the rule lacks a state.
    pub fn from_rows(states: &[u8], width: usize, rule: Rule) -> Result<Self> {
        if !states.len().is_multiple_of(width) {
            return Err(Error::invalid(format!("{} cells are not whole rows of {width}", states.len())));
        }
        Self::in_states_of(Cells::from_rows(states, width), rule)
    }

    /// An area in the middle of the plane, in which each cell is alive by a chance of `percent` in 100. A seed gives the
    /// cells of `gol --random`, on every platform and in every release.
    ///
    /// # Errors
    /// If the chance is not from 0 to 100, or the area has over 2^30 cells.
    pub fn random(width: u32, height: u32, percent: f64, seed: u64, rule: Rule) -> Result<Self> {
        let memory = Allowance::of(resources::settings().memory);
        library::random::document(&Rect::centred(width, height), percent, seed, &rule, memory).map(Self::of)
    }

    /// The same cells in another rule. It takes the live cells of History or Super, and leaves out states that it lacks,
    /// with a [warning](Self::warnings).
    ///
    /// # Errors
    /// If the rule cannot run on the pattern's board.
    pub fn with_rule(&self, rule: Rule) -> Result<Self> {
        self.moved_into(Placement::of_rule(Some(rule.into())))
    }

    /// The same for a rule that is written as for [`parse_in`](Self::parse_in). The board stays unless it names one.
    ///
    /// # Errors
    /// If the rule is malformed or unknown, and as for [`with_grid`](Self::with_grid).
    pub fn with_rule_named(&self, rule: &str) -> Result<Self> {
        let chosen = choose(rule, &RuleSources { known: Some(self.rule()), ..sources(&[]) })?;
        self.moved_into(Placement::of_rule(Some(chosen)))
    }

    /// The same cells on another board. They stay where they are if that is on the board, and are otherwise centred, with
    /// a [warning](Self::warnings).
    ///
    /// # Errors
    /// If the pattern is larger than the board, or its rule cannot run there.
    pub fn with_grid(&self, grid: Grid) -> Result<Self> {
        self.moved_into(Placement { grid: Some(grid.0), ..Placement::default() })
    }

    /// The same pattern with a name for its file.
    #[must_use]
    pub fn with_name(&self, name: &str) -> Self {
        let name = Some(printable(name.trim())).filter(|name| !name.is_empty());
        Self::of(Document { name, ..self.document.clone() })
    }

    /// The same pattern as generation 0. Where B0 makes odd generations look different, an odd one becomes generation 1.
    #[must_use]
    pub fn restart(&self) -> Self {
        let generation = BigUint::from(self.moment().is_in_odd_phase());
        self.at(Moment { generation, ..self.moment().clone() })
    }

    /// Loads a start within the memory allowed, and places it. Rule files are also sought in `rule_folders`.
    pub(crate) fn read(
        placement: Placement,
        rule_folders: &[PathBuf],
        load: impl FnOnce(Reading) -> Result<Loaded>,
    ) -> Result<Self> {
        let chosen = placement.chosen.as_ref().map(|chosen| chosen.rule.clone());
        let rules = &RuleSources { chosen, ..sources(rule_folders) };
        Self::placed(load(Reading { rules, memory: rules.memory, ..Reading::default() })?, placement)
    }

    fn moved_into(&self, placement: Placement) -> Result<Self> {
        Self::placed(Loaded::of(self.document.clone()), placement)
    }

    pub(crate) fn placed(start: Loaded, placement: Placement) -> Result<Self> {
        let Loaded { document, warnings, .. } = placement.place(start)?;
        let Moment { cells: pattern, rule, topology, .. } = &document.moment;
        rule.check_grid(*topology)?;
        topology.check_fit(pattern)?;
        Ok(Self { document, warnings })
    }

    fn in_states_of(pattern: Cells, rule: Rule) -> Result<Self> {
        let unknown = pattern.above_state(rule.last_state());
        let Some(Rect { x, y, width, .. }) = unknown.bounds() else {
            return Ok(Self::of(Document::untitled(Moment { cells: pattern, rule, ..Moment::default() })));
        };
        let x =
            unknown.cropped(&Rect::new(x, y.clone(), width, 1u8)).bounds().expect("its top row has a cell").x;
        Err(Error::invalid(format!(
            "the cell at ({x}, {y}) is in state {}, but {rule} has the states 0 to {}",
            pattern.state(&x, &y),
            rule.last_state()
        )))
    }
}

/// Reads the name of a built-in pattern, an apgcode, `soup:NAME`, a share link, or text in any format that gol reads.
/// Unless the text gives a position, the top-left corner is at (0, 0).
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Placement::default(), &[], |reading| interpret(text, reading))
    }
}

fn interpret(text: &str, reading: Reading) -> Result<Loaded> {
    let word = text.trim();
    let is_row = word.chars().all(|symbol| ".*oO01 ,".contains(symbol));
    let is_text = format::is_pattern_text(word) || is_row || word.contains(['#', '[', '(', '{']);
    if is_text && library::soup::parts(word).is_none() {
        return format::read_as(text.as_bytes(), reading);
    }
    library::load(word).or_else(|unknown| crate::analysis::names::load(word).unwrap_or(Err(unknown))).map_err(
        |unknown| {
            let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
            if extension.is_some_and(|it| it == "gz" || Format::from_extension(it).is_some()) {
                return Error::invalid(format!(
                    "`{}` names a file, which `load` reads",
                    Error::excerpt(word)
                ));
            }
            unknown
        },
    )
}

fn sources(rule_folders: &[PathBuf]) -> RuleSources {
    crate::storage::rules::sources(rule_folders.to_vec(), Allowance::of(resources::settings().memory))
}

fn choose(rule: &str, sources: &RuleSources) -> Result<RuleString> {
    if RuleFile::begins_at(rule.trim_start()) {
        return Ok(sources.rule_in_text(rule)?.into());
    }
    crate::storage::rules::choose(rule, sources)
}
