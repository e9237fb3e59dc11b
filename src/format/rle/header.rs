//! Parses the line `x = 3, y = 3, rule = B3/S23`.

use crate::format::text::{TextLine, strip_word};
use crate::rule::RuleString;

/// How many spaces a rule may hold and still be told from a body on the same line.
const RULE_SPACES: usize = 16;

/// What the header line of an RLE file says.
pub struct RleHeader<'a> {
    /// The width and the height. They are often wrong, so they never limit the cells.
    pub size: (i64, i64),
    pub rule: Option<TextLine<'a>>,
    /// Any runs that follow on the same line.
    pub body: TextLine<'a>,
}

impl<'a> RleHeader<'a> {
    pub fn absent(number: usize) -> Self {
        Self { size: (0, 0), rule: None, body: TextLine { number, text: "" } }
    }

    pub fn parse(line: TextLine<'a>) -> Option<Self> {
        let (width, rest) = integer(value_of("x", line.text)?)?;
        let (height, rest) = integer(value_of("y", rest)?)?;
        let rest = skip_other_keys(rest);
        let (rule, body) =
            value_of("rule", rest).or_else(|| value_of("r", rest)).map_or(("", rest), split_rule);
        let rule = rule.trim_end_matches([',', ' ', '\t']);
        Some(Self {
            size: (width, height),
            rule: (!rule.is_empty()).then_some(TextLine { text: rule, ..line }),
            body: TextLine { text: skip_separators(body), ..line },
        })
    }
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches([',', ' ', '\t'])
}

/// Returns what follows `key =`.
pub fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    Some(strip_word(skip_separators(text), key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// Splits a leading integer from the rest of a text. A number too large to hold counts as 0, which no grid centres.
fn integer(text: &str) -> Option<(i64, &str)> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < digits.len()).then(|| (text[..text.len() - rest.len()].parse().unwrap_or(0), rest))
}

/// Skips the offsets `h = 1, v = 2` that some programs add.
fn skip_other_keys(mut text: &str) -> &str {
    while let Some((_, rest)) = value_of("h", text).or_else(|| value_of("v", text)).and_then(integer) {
        text = rest;
    }
    text
}

/// Parts a rule, which may hold spaces and commas, from whatever follows it.
fn split_rule(text: &str) -> (&str, &str) {
    let splits = || text.match_indices([' ', '\t']).take(RULE_SPACES).map(|(at, _)| text.split_at(at));
    if let Some((rule, rest)) = splits().find(|(_, rest)| skip_other_keys(rest).len() < rest.len()) {
        return (rule, skip_other_keys(rest));
    }
    let Some(mark) = text.find(['$', '!']) else { return (text, "") };
    let before_body = || splits().filter(|(rule, _)| rule.len() < mark);
    let longest_rule = before_body().filter(|(rule, _)| rule.parse::<RuleString>().is_ok()).last();
    longest_rule.or_else(|| before_body().last()).unwrap_or((text, ""))
}
