//! Catagolue's names for objects, such as `xq4_153`: strips five rows tall, with a character for each column.

use super::collector::CellCollector;
use super::{Line, Loaded};
use crate::pattern::Pattern;
use crate::{Error, Result};

const STRIP_HEIGHT: i64 = 5;

pub fn read(lines: &[Line]) -> Option<Result<Loaded>> {
    let mut lines = lines.iter().filter(|line| !line.is_blank() && !line.text.starts_with(['#', '!']));
    let first = lines.next()?;
    let outcome = parse(first.text)?.map_err(|error| error.at_line(first.number));
    // More text may be the rest of a wrapped code, or a second code.
    Some(lines.next().map_or(outcome, |extra| Err(extra.fault("an apgcode must stand alone, on one line"))))
}

/// `None` unless the text begins like an apgcode.
pub fn parse(text: &str) -> Option<Result<Loaded>> {
    let (prefix, strips) = text.trim().split_once('_')?;
    let kind = prefix.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &prefix[kind.len()..];
    match (kind, number.is_empty()) {
        ("xs" | "xp" | "xq", false) => Some(decode(strips).map(|pattern| {
            let population = pattern.population().to_string();
            let doubt = (kind == "xs" && population != number).then(|| {
                let stated = Error::excerpt(number);
                format!("the apgcode promises {stated} cells but has {population}, so it may be damaged")
            });
            Loaded { warnings: doubt.into_iter().collect(), ..Loaded::bare(pattern) }
        })),
        ("yl", false) | ("zz" | "ov", true) => {
            Some(Err(Error::unsupported(format!("a {kind} code holds no cells; only xs, xp and xq do"))))
        }
        _ => None,
    }
}

fn decode(strips: &str) -> Result<Pattern> {
    if strips.is_empty() {
        return Err(Error::invalid("the apgcode has nothing after its '_'"));
    }
    let mut digits = strips.chars().map(digit).zip(strips.chars());
    let mut collector = CellCollector::default();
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
            'z' => (x, top) = (0, top + STRIP_HEIGHT),
            _ => {
                for row in 0..STRIP_HEIGHT {
                    collector.add_bits(x, top + row, (column >> row & 1).into())?;
                }
                x += 1;
            }
        }
    }
    Ok(collector.finish())
}

fn digit(symbol: char) -> Result<u32> {
    symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase()).ok_or_else(|| match symbol {
        '_' => Error::unsupported("the apgcode has a second '_', so its object has more than two states"),
        _ => Error::invalid(format!("unexpected {symbol:?} in an apgcode")),
    })
}
