//! Rules as 512-entry tables, and the notations that spell them.
//!
//! Each notation is a file that offers `parse` and `spell`, and is tried in `parse_core` and `Display`.

mod foreign;
mod hensel;
mod map;
mod names;
mod totalistic;

use std::fmt;
use std::str::FromStr;

#[cfg(any(has_front, test))]
pub(crate) use names::NAMED;

use crate::topology::Topology;
use crate::{Error, Result};

/// The bit of a neighbourhood that holds the cell itself.
const CENTRE: u16 = 1 << 4;
const NW: u16 = 1 << 8;
const N: u16 = 1 << 7;
const NE: u16 = 1 << 6;
const W: u16 = 1 << 5;
const E: u16 = 1 << 3;
const SW: u16 = 1 << 2;
const S: u16 = 1 << 1;
const SE: u16 = 1;
/// The neighbourhood with all nine cells live.
const FULL: u16 = 511;

/// Decides a cell's next state from itself and its eight neighbours.
///
/// Two spellings of one rule are equal, and print alike.
///
/// ```
/// let rule: gol::Rule = "HighLife".parse()?;
/// assert_eq!(rule, "23/36".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    table: [u64; 8],
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::from_counts(1 << 3, 1 << 2 | 1 << 3);

    /// Bit n of a mask stands for n live neighbours.
    pub(crate) const fn from_counts(birth: u16, survival: u16) -> Self {
        let mut table = [0; 8];
        let mut cells = 0;
        while cells <= FULL {
            let mask = if cells & CENTRE == 0 { birth } else { survival };
            let lives = mask >> (cells & !CENTRE).count_ones() & 1;
            table[cells as usize / 64] |= (lives as u64) << (cells % 64);
            cells += 1;
        }
        Self { table }
    }

    /// Tabulates `next` over all neighbourhoods.
    pub(crate) fn from_fn(mut next: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in 0..=FULL {
            table[usize::from(cells / 64)] |= u64::from(next(cells)) << (cells % 64);
        }
        Self { table }
    }

    /// The next state. From high to low, the nine bits are NW N NE W C E SW S SE.
    #[inline]
    pub(crate) fn next(&self, neighbourhood: u16) -> bool {
        self.table[usize::from(neighbourhood / 64)] >> (neighbourhood % 64) & 1 == 1
    }

    /// The birth and survival masks, if only the number of live neighbours matters.
    pub(crate) fn totalistic(&self) -> Option<(u16, u16)> {
        self.counts_among(FULL ^ CENTRE)
    }

    /// The cells that the rule looks at: the eight around, or those of the hexagonal or von Neumann neighbourhood.
    #[cfg(has_front)]
    pub(crate) fn neighbours(&self) -> u16 {
        let looks_only_at =
            |some: &u16| (0..=FULL).all(|cells| self.next(cells) == self.next(cells & (some | CENTRE)));
        let fewer = totalistic::NEIGHBOURHOODS[1..].iter().map(|(_, cells)| *cells).find(looks_only_at);
        fewer.filter(|_| self.totalistic().is_none()).unwrap_or(FULL ^ CENTRE)
    }

    /// Whether the stored cells of a generation are the dead ones. See [`Self::phases`].
    #[cfg(has_front)]
    pub(crate) fn is_inverted(&self, is_odd: bool) -> bool {
        self.next(0) && (is_odd || self.next(FULL))
    }

    /// The birth and survival masks, if only the number of live cells among `neighbours` matters.
    pub(crate) fn counts_among(&self, neighbours: u16) -> Option<(u16, u16)> {
        let (mut lives, mut dies) = ([0; 2], [0; 2]);
        for cells in 0..=FULL {
            let masks = if self.next(cells) { &mut lives } else { &mut dies };
            masks[usize::from(cells & CENTRE != 0)] |= 1 << (cells & neighbours).count_ones();
        }
        (lives[0] & dies[0] == 0 && lives[1] & dies[1] == 0).then_some(lives.into())
    }

    /// The tables that step the stored cells from an even and from an odd generation.
    ///
    /// With B0 empty space comes alive, so the stored cells are those that differ from the background.
    /// Neither table has B0, which keeps patterns finite.
    pub(crate) fn phases(&self) -> [Self; 2] {
        match (self.next(0), self.next(FULL)) {
            (false, _) => [*self; 2],
            (true, true) => [Self::from_fn(|cells| !self.next(cells ^ FULL)); 2],
            (true, false) => {
                [Self::from_fn(|cells| !self.next(cells)), Self::from_fn(|cells| self.next(cells ^ FULL))]
            }
        }
    }

    /// Whether even and odd generations follow different tables.
    pub(crate) fn strobes(&self) -> bool {
        self.next(0) && !self.next(FULL)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match parse_with_grid(text)? {
            (rule, None) => Ok(rule),
            (_, Some(_)) => Err(Error::invalid(format!(
                "rule {} has a grid after its colon; give the board separately",
                Error::excerpt(text)
            ))),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&totalistic::spell(self).or_else(|| hensel::spell(self)).unwrap_or_else(|| map::spell(self)))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// Extra cell states that annotate a two-state rule. Odd states are live and even states dead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Markers {
    #[default]
    None,
    History,
    Super,
}

impl Markers {
    /// How many states a file may use, the dead state included.
    pub(crate) fn states(self) -> u32 {
        match self {
            Self::None => 2,
            Self::History => 7,
            Self::Super => 26,
        }
    }

    fn split_off(text: &str) -> (&str, Self) {
        for (suffix, markers) in [("history", Self::History), ("super", Self::Super)] {
            if let Some((core, end)) = text.split_at_checked(text.len().saturating_sub(suffix.len()))
                && !core.is_empty()
                && end.eq_ignore_ascii_case(suffix)
            {
                return (core, markers);
            }
        }
        (text, Self::None)
    }
}

/// Everything a rule string such as `LifeHistory:T30,20` says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RuleString {
    pub rule: Rule,
    pub markers: Markers,
    pub grid: Option<Topology>,
}

impl FromStr for RuleString {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (written, grid) = text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)));
        let compact: String = written.split_whitespace().collect();
        let (core, markers) = Markers::split_off(&compact);
        let rule = parse_core(core, &Error::excerpt(written))?;
        Ok(Self { rule, markers, grid: grid.map(str::parse).transpose()? })
    }
}

/// `shown` is the rule as the user wrote it, for messages.
fn parse_core(core: &str, shown: &str) -> Result<Rule> {
    let written = names::look_up(core).unwrap_or(core);
    let notation = written.to_ascii_lowercase();
    let parsed = totalistic::parse(&notation).or_else(|| hensel::parse(&notation));
    match parsed.or_else(|| map::parse(written).filter(|_| !foreign::is_generations(&notation))) {
        Some(outcome) => outcome.map_err(|fault| Error::invalid(format!("rule {shown}: {fault}"))),
        None => Err(foreign::refusal(&notation, shown)),
    }
}

/// Reads a rule and, after a colon, its grid.
pub(crate) fn parse_with_grid(text: &str) -> Result<(Rule, Option<Topology>)> {
    text.parse().map(|RuleString { rule, grid, .. }| (rule, grid))
}

/// Spells a rule with its grid, as in `B3/S23:T30,20`.
pub(crate) fn spell_with_grid(rule: &Rule, topology: &Topology) -> String {
    format!("{rule}{topology}")
}

#[cfg(test)]
mod tests;
