//! Larger than Life as Golly spells it (`R5,C0,M1,S34..58,B34..45,NM`), as Evans does (`5,34,45,34,58`), and as HROT
//! (`R2,C0,S5,7-9,B6`).

use std::fmt;
use std::ops::RangeInclusive;

use super::catagolue;
use super::shape::RangeShape;
use crate::base::limits::RANGE;
use crate::base::sorting;
use crate::rule::MOST_STATES;
use crate::{Error, Result};

/// A set of counts, as intervals that are in order and do not touch.
type Intervals = Vec<RangeInclusive<i64>>;

/// The parts of a Larger than Life rule string.
pub struct RangeNotation {
    pub range: usize,
    pub states: usize,
    pub counts_itself: bool,
    pub survival: Intervals,
    pub birth: Intervals,
    /// The text that follows the `N`, which names the neighbourhood's shape.
    pub shape: String,
}

fn number(digits: &str) -> Result<i64, String> {
    let number = digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
    number.map(i64::from).ok_or_else(|| format!("expected a number, not \"{}\"", Error::excerpt(digits)))
}

/// Reads counts such as `5,7-9` or `34..58`.
fn intervals(text: &str) -> Result<Intervals, String> {
    let interval = |item: &str| {
        let (first, last) = item.split_once("..").or_else(|| item.split_once('-')).unwrap_or((item, item));
        let (first, last) = (number(first)?, number(last)?);
        if first <= last {
            Ok(first..=last)
        } else {
            Err(format!("the counts {first} to {last} run backwards"))
        }
    };
    let mut listed: Intervals =
        text.split(',').filter(|item| !item.is_empty()).map(interval).collect::<Result<_, _>>()?;
    sorting::sort_by_key(&mut listed, |interval| *interval.start());
    listed.dedup_by(|later, earlier| {
        let touches = *later.start() <= earlier.end() + 1;
        if touches {
            *earlier = *earlier.start()..=*earlier.end().max(later.end());
        }
        touches
    });
    Ok(listed)
}

/// Returns the parts of the intervals that lie within these limits.
fn within(intervals: Intervals, limits: RangeInclusive<i64>) -> Intervals {
    let cut =
        |counts: RangeInclusive<i64>| *counts.start().max(limits.start())..=*counts.end().min(limits.end());
    intervals.into_iter().map(cut).filter(|counts| !counts.is_empty()).collect()
}

impl RangeNotation {
    /// Reads text in capitals and without spaces. Returns `None` if the text is in some other notation.
    pub fn parse(text: &str) -> Option<Result<Self, String>> {
        let Some((first, _)) = text.split_once(',') else {
            return catagolue::respelled(text).map(|text| Self::parse_lettered(&text));
        };
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        match *text.split(',').collect::<Vec<_>>() {
            [range, b1, b2, s1, s2] if text.split(',').all(is_number) => {
                Some(Self::parse_lettered(&format!("{range},C0,M1,S{s1}..{s2},B{b1}..{b2}")))
            }
            _ => first.strip_prefix('R').is_some_and(is_number).then(|| Self::parse_lettered(&text[1..])),
        }
    }

    /// Reads what follows the `R` in Golly's notation or in HROT.
    fn parse_lettered(text: &str) -> Result<Self, String> {
        let form = "Larger than Life reads like R5,C0,M1,S34..58,B34..45,NM or like R2,C0,S5,7-9,B6";
        let (text, shape) = text.split_once(",N").unwrap_or((text, "M"));
        let (text, birth) = text.split_once(",B").ok_or(form)?;
        let (text, survival) = text.split_once(",S").ok_or(form)?;
        let (text, middle) = text.split_once(",M").unwrap_or((text, "0"));
        let (range, states) = text.split_once(",C").ok_or(form)?;
        let (range, states) = (number(range)? as usize, number(states)? as usize);
        if !(1..=RANGE).contains(&range) {
            return Err(format!("the range runs from 1 to {RANGE}, not {range}"));
        }
        if states > MOST_STATES {
            return Err(format!("there can be at most {MOST_STATES} states, not {states}"));
        }
        if !["0", "1"].contains(&middle) {
            return Err("M is 1 if a cell counts itself, and otherwise 0".into());
        }
        let (mut survival, birth) = (intervals(survival)?, intervals(birth)?);
        // Weights say for themselves what the middle counts for.
        let counts_itself = middle == "1" && !shape.starts_with('W');
        if counts_itself {
            // A live cell that counts itself never counts 0, and Golly 5 refuses a rule that says it does.
            survival = within(survival, 1..=i64::MAX);
        }
        Ok(Self { range, states: states.max(2), counts_itself, survival, birth, shape: shape.into() })
    }

    /// Whether every version of Golly reads this rule in the notation that has an `M`. Any other rule is written as
    /// HROT.
    fn fits_golly_notation(&self) -> bool {
        let is_plain = self.counts_itself || ["M", "N", "C"].contains(&self.shape.as_str());
        is_plain && self.survival.len() == 1 && self.birth.len() == 1
    }

    /// Rewrites the rule in counts that its spelling can hold. HROT has no way to say that a cell counts itself.
    pub fn spellable(self) -> Result<Self> {
        if self.fits_golly_notation() || !self.counts_itself {
            return Ok(self);
        }
        let neighbours = RangeShape::parse(&self.shape, self.range, self.states, false)?.highest_count();
        let survival = self.survival.iter().map(|counts| counts.start() - 1..=counts.end() - 1).collect();
        // A count of one more than all the neighbours is allowed with M1, though no dead cell has it.
        let is_allowed = self.birth.last().is_none_or(|counts| *counts.end() <= neighbours + 1);
        let birth = if is_allowed { within(self.birth, 0..=neighbours) } else { self.birth };
        Ok(Self { counts_itself: false, survival, birth, ..self })
    }
}

/// Spells a rule that is [`RangeNotation::spellable`].
impl fmt::Display for RangeNotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, counts_itself, shape, .. } = self;
        write!(f, "R{range},C{},", if self.states == 2 { 0 } else { self.states })?;
        if self.fits_golly_notation() {
            let [survival, birth] = [&self.survival[0], &self.birth[0]]
                .map(|counts| format!("{}..{}", counts.start(), counts.end()));
            return write!(f, "M{},S{survival},B{birth},N{shape}", u8::from(*counts_itself));
        }
        let item = |counts: &RangeInclusive<i64>| match (counts.start(), counts.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        let [survival, birth] = [&self.survival, &self.birth]
            .map(|intervals| Vec::from_iter(intervals.iter().map(item)).join(","));
        write!(f, "S{survival},B{birth}")?;
        if shape == "M" { Ok(()) } else { write!(f, ",N{shape}") }
    }
}
