//! Catagolue's names for objects, such as `xq4_153`: strips five rows tall, with a character for each column.

mod writer;

use super::collector::CellCollector;
use super::{FoundPattern, Loaded, ReadOptions, TextLine, stated_rule};
use crate::cells::Cells;
use crate::rule::{Family, Rule};
use crate::shape::{self, Orbit, TwoStateRule};
use crate::work::allowance::Allowance;
use crate::{Error, Result};
pub use writer::{of, write};

const STRIP_ROWS: i32 = 5;
/// The layers that 256 states need.
const MOST_LAYERS: usize = 10;
/// The cells times generations up to which an object is run as a list of cells, and so gets a code.
pub const ORBIT_CELLS: usize = 2_000_000;

/// Reads a file that holds one apgcode. Returns `None` unless its first line of text begins like one.
pub(super) fn read(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let is_comment = |line: &&TextLine| line.text.starts_with(['#', '!']);
    let mut text = lines.iter().filter(|line| !line.is_blank() && !is_comment(line));
    let first = text.next()?;
    let outcome = match first.text.split_once('/').filter(|_| has_rule(first.text)) {
        Some((code, rule)) => with_rule(code, TextLine { text: rule, ..*first }, reading),
        None => parse(first.text, reading.memory)?,
    };
    let outcome = outcome.map_err(|error| error.at_line(first.number));
    let outcome = outcome.map(|mut loaded| {
        if let Some(comment) = lines.iter().find(is_comment) {
            loaded.leave_out_text(comment.number);
        }
        FoundPattern::new(loaded, 0..lines.len())
    });
    // More text may be the rest of a wrapped code, or a second code.
    Some(text.next().map_or(outcome, |extra| Err(extra.fault("an apgcode must stand alone, on one line"))))
}

/// Whether a text is a code and then its rule, as in Catagolue's `xq4_153/b3s23`.
pub fn has_rule(text: &str) -> bool {
    text.split_once('/').is_some_and(|(code, _)| is_code(code) && !code.contains(['.', ' ']))
}

/// Reads a code whose rule is known. In a rule whose cells age, each `_` adds a layer to the code.
fn with_rule(code: &str, rule: TextLine, reading: ReadOptions) -> Result<Loaded> {
    let stated = reading.rule(Some(rule))?;
    let mut loaded = match parts(code).filter(|_| stated.rule.states() > 2 && !stated.rule.is_marked()) {
        Some(CodeParts { strips, .. }) => Loaded::bare(layered(strips, &stated.rule, reading.memory)?),
        None => {
            parse(code, reading.memory).unwrap_or_else(|| Err(Error::invalid("that is not an apgcode")))?
        }
    };
    stated_rule::adopt(stated, &mut loaded);
    Ok(loaded)
}

/// Reads the layers of an object in a Generations rule. Layer k has bit k of each cell's number, which is 1 for a live
/// cell, and 4(n - s) - 2 for one in the later state s of n.
fn layered(layers: &str, rule: &Rule, memory: Allowance) -> Result<Cells> {
    if !matches!(rule.family(), Family::Generations(..) | Family::Range(_)) {
        return Err(Error::unsupported(
            "an apgcode with more than two states is read only in Generations rules",
        ));
    }
    let layers =
        layers.splitn(MOST_LAYERS, '_').map(|strips| decode(strips, memory)).collect::<Result<Vec<_>>>()?;
    let all = layers.iter().fold(Cells::default(), |all, layer| all.union(layer));
    let mut cells = Cells::default();
    for state in 1..=rule.last_state() {
        let number = if state == 1 { 1 } else { 4 * (rule.states() - usize::from(state)) - 2 };
        let narrowed = |own: Cells, (bit, layer): (usize, &Cells)| {
            if number >> bit & 1 == 1 { own.intersection(layer) } else { own.difference(layer) }
        };
        if number >> layers.len() == 0 {
            cells = cells.with_state(&layers.iter().enumerate().fold(all.clone(), narrowed), state);
        }
    }
    let fault = || Error::invalid(format!("the apgcode has cells in states that {rule} lacks"));
    all.difference(&cells).is_empty().then_some(cells).ok_or_else(fault)
}

/// The parts of an apgcode. Those of `xq4_153` are `xq`, `4` and `153`.
struct CodeParts<'a> {
    kind: &'a str,
    number: &'a str,
    strips: &'a str,
}

fn parts(text: &str) -> Option<CodeParts<'_>> {
    let (prefix, strips) = text.trim().split_once('_')?;
    let kind = prefix.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(CodeParts { kind, number: &prefix[kind.len()..], strips })
}

/// Whether the text begins like a code that holds cells.
pub fn is_code(text: &str) -> bool {
    parts(text).is_some_and(|code| matches!(code.kind, "xs" | "xp" | "xq") && !code.number.is_empty())
}

/// Fails unless the text is a sound code of an object, and no more.
pub fn check(text: &str) -> Result<()> {
    let is_sound = parts(text).is_some_and(|code| !code.number.starts_with('0')) && text == text.trim();
    let loaded = parse(text, Allowance::default()).filter(|_| is_sound);
    let loaded = loaded.ok_or_else(|| Error::invalid("that is not an apgcode"))??;
    let empty = loaded.document.moment.cells.is_empty().then(|| "it has no cells".into());
    loaded.warnings.into_iter().chain(empty).next().map_or(Ok(()), |warning| Err(Error::invalid(warning)))
}

/// Runs the object with this code in a rule. Returns `None` unless it repeats in the period that the code states.
pub fn orbit(code: &str, rule: &TwoStateRule) -> Option<Orbit> {
    let CodeParts { kind, number, strips } = parts(code).filter(|_| is_code(code))?;
    let cells = shape::list(&decode(strips, Allowance::default()).ok()?, &Default::default())?;
    let period = if kind == "xs" { 1 } else { number.parse().ok()? };
    let is_affordable = (1..=ORBIT_CELLS).contains(&cells.len().checked_mul(period)?);
    is_affordable.then(|| rule.orbit(&cells, period))?.filter(|orbit| orbit.period() == period)
}

/// Returns the number of cells that a code spells, if it spells any.
pub fn population(code: &str) -> Option<u64> {
    let CodeParts { strips, .. } = parts(code).filter(|_| is_code(code))?;
    Some(decode(strips, Allowance::default()).ok()?.root().population())
}

/// Reads the cells of an apgcode. Returns `None` unless the text begins like one.
pub fn parse(text: &str, memory: Allowance) -> Option<Result<Loaded>> {
    let CodeParts { kind, number, strips } = parts(text)?;
    match (kind, number.is_empty()) {
        ("xs" | "xp" | "xq", false) => Some(decode(strips, memory).map(|cells| {
            let population = cells.population().to_string();
            let warning = (kind == "xs" && population != number).then(|| {
                let stated = Error::excerpt(number);
                format!("the apgcode promises {stated} cells but has {population}, so it may be damaged")
            });
            Loaded { warnings: warning.into_iter().collect(), ..Loaded::bare(cells) }
        })),
        ("yl", false) | ("zz" | "ov", true) => {
            Some(Err(Error::unsupported(format!("a {kind} code holds no cells; only xs, xp and xq do"))))
        }
        _ => None,
    }
}

fn decode(strips: &str, memory: Allowance) -> Result<Cells> {
    if strips.is_empty() {
        return Err(Error::invalid("the apgcode has nothing after its '_'"));
    }
    let mut digits = strips.chars().map(digit).zip(strips.chars());
    let mut collector = CellCollector::new(memory);
    let (mut x, mut top) = (0, 0);
    while let Some((value, symbol)) = digits.next() {
        let column = value?;
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => match digits.next() {
                Some((gap, _)) => x += 4 + i64::from(gap?),
                None => return Err(Error::invalid("the apgcode ends in a 'y' with no digit after it")),
            },
            'z' => (x, top) = (0, top + i64::from(STRIP_ROWS)),
            _ => {
                for row in 0..i64::from(STRIP_ROWS) {
                    collector.add_bits(x, top + row, (column >> row & 1).into())?;
                }
                x += 1;
            }
        }
    }
    collector.finish()
}

fn digit(symbol: char) -> Result<u32> {
    symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase()).ok_or_else(|| match symbol {
        '_' => Error::unsupported(
            "the apgcode has a second '_', so its object has more than two states; give its rule after a /",
        ),
        _ => Error::invalid(format!("unexpected {symbol:?} in an apgcode")),
    })
}
