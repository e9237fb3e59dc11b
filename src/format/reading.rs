//! What a reader is told besides the bytes.

use super::text::TextLine;
use crate::Result;
use crate::rule::{Rule, RuleSources, RuleString};
use crate::work::allowance::Allowance;

static NO_RULE_FILES: RuleSources = RuleSources::NONE;

/// The options and the memory with which a file is read.
#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    pub memory: Allowance,
    /// The format that the user named. Without one, the format is told from the content.
    pub from: Option<InputFormat>,
    /// The symbol of a live cell in a grid, or `dark` or `light` in an image.
    pub live: Option<&'a str>,
    pub rules: &'a RuleSources,
}

impl Default for ReadOptions<'_> {
    fn default() -> Self {
        Self { memory: Allowance::default(), from: None, live: None, rules: &NO_RULE_FILES }
    }
}

impl ReadOptions<'_> {
    /// Options with only enough memory to tell whether something is a pattern. A larger pattern gives an error of the
    /// kind `Limit`.
    pub(super) const SMALL_MEMORY: Self =
        Self { memory: Allowance::of(1 << 20), from: None, live: None, rules: &NO_RULE_FILES };

    pub fn within(bytes: usize) -> Self {
        Self { memory: Allowance::of(bytes), ..Self::default() }
    }

    /// Parses the rule that a line states. A file that states none has the states of the rule that it will be run by.
    pub(super) fn rule(&self, stated: Option<TextLine>) -> Result<RuleString> {
        let Some(line) = stated else { return Ok(self.rule_of_states(None).into()) };
        RuleString::parse(line.text, self.rules).map_err(|error| error.at_line(line.number))
    }

    /// Returns the rule whose states a grid's numbers stand for: the stated or the chosen one, whichever has more
    /// states, or Life if neither has more than two.
    pub(super) fn rule_of_states(&self, stated: Option<RuleString>) -> Rule {
        let rules = stated.map(|stated| stated.rule).into_iter().chain(self.rules.chosen.clone());
        rules.filter(|rule| rule.states() > 2).max_by_key(Rule::states).unwrap_or_default()
    }

    /// Returns these options with the memory that is left while `bytes` are held.
    pub(super) fn holding(self, bytes: usize) -> Result<Self> {
        Ok(Self { memory: self.memory.less(bytes)?, ..self })
    }
}

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    Rle,
    Macrocell,
    Life,
    MCell,
    Apgcode,
    Json,
    Grid,
    Pairs,
    Image,
    Pixels,
}

impl InputFormat {
    /// Each format with its names, the usual one first, and a phrase that says what it is.
    pub const ALL: [(Self, &[&str], &str); 10] = [
        (Self::Grid, &["grid", "cells", "plaintext", "txt", "csv", "matrix"], "rows of two symbols"),
        (Self::Pairs, &["pairs", "coords", "coordinates"], "a list of x, y pairs"),
        (Self::Json, &["json", "js"], "a board in JSON or in source code"),
        (Self::Image, &["image", "png", "pbm", "pgm"], "a PNG, PBM or PGM image"),
        (Self::Pixels, &["pixels"], "an image with a pixel to a cell"),
        (Self::Rle, &["rle"], "RLE"),
        (Self::Macrocell, &["mc", "macrocell"], "macrocell"),
        (Self::Life, &["lif", "life"], "Life 1.05 or 1.06"),
        (Self::MCell, &["mcl", "mcell"], "MCell"),
        (Self::Apgcode, &["apgcode"], "an apgcode"),
    ];

    pub(super) fn description(self) -> &'static str {
        Self::ALL.iter().find(|known| known.0 == self).map_or("", |known| known.2)
    }
}
