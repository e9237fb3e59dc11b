//! Rule strings, such as `LifeHistory:T30,20`: which notation or name they are in.

use std::str::FromStr;

use super::notations::{core_of, notation, suffixed};
use super::{BitRule, Family, Rule, RuleSources};
use super::{generations, investigator, names, refusal, two_states, wolfram};
use crate::topology::Topology;
use crate::{Error, Result};

/// Everything that a rule string such as `B3/S23:T30,20` says: a rule, and perhaps a grid.
#[derive(Clone, Debug, Default)]
pub struct RuleString {
    pub rule: Rule,
    pub grid: Option<Topology>,
    /// Whether the grid is larger than the one that was written, which was too small for the rule's range.
    is_widened: bool,
}

impl RuleString {
    pub fn parse(text: &str, sources: &RuleSources) -> Result<Self> {
        let (written, grid) = text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)));
        Self::new(parse_rule(written.trim(), sources)?, grid.map(str::parse).transpose()?)
    }

    /// Pairs a rule with the grid that was written, which is widened if the rule's range needs that.
    pub fn new(rule: Rule, written: Option<Topology>) -> Result<Self> {
        let grid = match &rule.0 {
            Family::Range(rule) => written.map(|grid| rule.widened(grid)).transpose()?,
            _ => written,
        };
        Ok(Self { rule, grid, is_widened: grid != written })
    }

    /// Returns a warning if the grid had to be widened.
    pub fn warning(&self) -> Option<String> {
        let (grid, range) = (self.grid.filter(|_| self.is_widened)?, self.rule.range());
        Some(format!(
            "a rule of range {range} needs sides of at least {} cells, so the board is {}x{}, as in Golly",
            2 * range,
            grid.width()?,
            grid.height()?
        ))
    }
}

impl From<Rule> for RuleString {
    fn from(rule: Rule) -> Self {
        Self { rule, ..Self::default() }
    }
}

/// Reads a rule string without looking for rule files.
impl FromStr for RuleString {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &RuleSources::default())
    }
}

/// Reads the part before the colon. A table that has already been read comes first, then a notation, a file in a
/// folder, and last a name. So a table may be called Maze or SeedsHistory, but the Life.rule and LifeHistory.rule of
/// Golly's folder never take the place of the faster originals.
fn parse_rule(written: &str, sources: &RuleSources) -> Result<Rule> {
    let compact: String = written.split_whitespace().collect();
    let spelled = suffixed(&compact).or_else(|| notation(&compact));
    let spelled = spelled.or_else(|| compact.eq_ignore_ascii_case("life").then_some(Ok(Rule::LIFE)));
    let core = core_of(&compact).unwrap_or(&compact);
    let is_only_a_name = !core.eq_ignore_ascii_case("life") && names::look_up(core).is_some();
    if let Some(Ok(rule)) = spelled.as_ref()
        && !is_only_a_name
        && !sources.has_loaded(written)
    {
        return Ok(rule.clone());
    }
    let shown = Error::excerpt(written);
    let with_name = |error: Error| error.prefixed(format!("rule {shown}"));
    (sources.find(written))
        .or_else(|| spelled.map(|outcome| outcome.map_err(with_name)))
        .or_else(|| {
            names::look_up(&compact).filter(|&known| known != compact).map(|known| parse_rule(known, sources))
        })
        .or_else(|| sources.chosen.clone().filter(|chosen| !matches!(chosen.0, Family::TwoStates(_))).map(Ok))
        .unwrap_or_else(|| {
            let missing = sources.describe_missing(written);
            Err(refusal::unreadable_rule(&compact.to_ascii_lowercase(), &shown, &missing))
        })
}

pub(super) fn spell(rule: &Rule) -> String {
    match &rule.0 {
        Family::TwoStates(bits) => wolfram::spell(bits).unwrap_or_else(|| two_states::spell(bits)),
        // This is the one spelling that Golly 3 knows.
        Family::Marked(BitRule::LIFE, markers) => format!("Life{}", markers.suffix()),
        Family::Marked(bits, markers) => two_states::spell(bits) + markers.suffix(),
        Family::Generations(bits, _) => generations::spell(bits, rule.states()),
        Family::Alternating(..) => [false, true].map(|is_odd| spell(&rule.for_step(is_odd))).join("|"),
        Family::Investigator(BitRule::LIFE) => format!("Life{}", investigator::SUFFIX),
        Family::Investigator(bits) => two_states::spell(bits) + investigator::SUFFIX,
        Family::Range(rule) => rule.spelling.clone(),
        Family::Table(rule) => rule.name.clone(),
    }
}
