//! Which reader a text belongs to, and what else the text holds besides the pattern that is read.

use super::informal::{grid, literal, pairs};
use super::text::{self, Line};
use super::{
    Document, Found, Loaded, Reading, Source, another_pattern, apgcode, dblife, embedded_rule, life,
    macrocell, mcell, rle, stated_rule,
};
use crate::moment::Moment;
use crate::rule::RuleSources;
use crate::{Error, ErrorKind, Result};

/// Gives `None` if the lines are not in its format. They are never empty, and the first is not blank.
type Reader = fn(&[Line], Reading) -> Option<Result<Found>>;

/// Each with the names that choose it. The surest signs come first.
const READERS: &[(&[Source], Reader)] = &[
    (&[Source::Macrocell], |lines, how| {
        macrocell::is_signature(&lines[0]).then(|| macrocell::read(lines, how))?
    }),
    (&[Source::MCell], |lines, how| mcell::is_signature(&lines[0]).then(|| mcell::read(lines, how))?),
    (&[Source::Life], |lines, how| {
        (life::version(&lines[0]) == Some("1.06")).then(|| life::read(lines, how))?
    }),
    (&[Source::Rle], rle::read_with_header),
    (&[Source::Macrocell], macrocell::read),
    (&[Source::MCell], mcell::read),
    (&[Source::Life], life::read),
    (&[Source::Life], life::read_without_signature),
    (&[Source::Apgcode], apgcode::read),
    (&[Source::Rle], dblife::read),
    (&[Source::Rle], rle::read_without_header),
    (&[Source::Json, Source::Grid, Source::Pairs], |lines, how| literal::read(lines, how, read_string)),
    (&[Source::Pairs, Source::Life], pairs::read),
    (&[Source::Grid], grid::read),
];

pub fn read(text: &str, reading: Reading) -> Result<Loaded> {
    let (mut passages, memory) = text::passages(text, reading.memory)?;
    let files = if text.contains("@RULE") {
        embedded_rule::take_all(&mut passages, rle::has_header)?
    } else {
        Vec::new()
    };
    let rules = files.iter().rev().cloned().fold(reading.rules.clone(), RuleSources::with_file);
    let reading = Reading { rules: &rules, memory, ..reading };
    let mut outcome = read_passages(&passages, reading);
    if let Some(Ok(Loaded { document, warnings, .. })) = &mut outcome
        && !files.is_empty()
        && rules.chosen.is_none()
        && rules.has_rival_of(document.moment.rule)
    {
        let name = document.moment.rule;
        warnings.push(format!("the file's own copy of rule {name} is used, and it differs from {name}.rule"));
    }
    if let (None, Some(file)) = (&outcome, files.first()) {
        let document = Document::untitled(Moment { rule: rules.rule_in(file)?, ..Moment::default() });
        let warnings = vec!["this is a rule file with no pattern, so the board is empty".into()];
        return Ok(Loaded { document, warnings, bare_rule: Some(file.clone()), ..Loaded::default() });
    }
    let Some(first) = passages.first() else {
        return Err(Error::invalid("the file is empty"));
    };
    outcome.unwrap_or_else(|| {
        let explain =
            |lines: &Vec<Line>| rle::explain_damage(lines).or_else(|| literal::explain_damage(lines));
        let excerpt = Error::excerpt(first[0].text);
        Err(match reading.from {
            _ if text::is_web_page(first) => {
                Error::invalid("this is a web page, not a pattern in any known format")
            }
            Some(source) => first[0].fault(format!("not {}: \"{excerpt}\"", source.description())),
            None => (passages.iter().find_map(explain)).unwrap_or_else(|| {
                first[0].fault(format!("not a pattern in any known format: \"{excerpt}\""))
            }),
        })
    })
}

/// Reads the pattern text in a string of JSON, and says whether that gives a rule.
fn read_string(lines: &[Line], reading: Reading) -> Option<Result<Found>> {
    let (_, found) = find(&[lines], Reading { from: None, ..reading })?;
    Some(found.and_then(|mut found| {
        let (before, after) = (&lines[..found.span.start], &lines[found.span.end..]);
        found.loaded.warnings.extend(other_pattern(&[before, after]).map(another_pattern));
        found.has_rule = found.has_rule || stated_rule::apply(lines, &mut found.loaded)?;
        Ok(found)
    }))
}

fn read_passages(passages: &[Vec<Line>], reading: Reading) -> Option<Result<Loaded>> {
    let passages: Vec<&[Line]> = passages.iter().map(Vec::as_slice).collect();
    let (place, found) = find(&passages, reading)?;
    Some(found.and_then(|Found { mut loaded, span, has_rule }| {
        let own = passages[place];
        let before = [&passages[..place], &[&own[..span.start]]].concat();
        let after = [&[&own[span.end..]], &passages[place + 1..]].concat();
        let (earlier, later) = (other_pattern(&before), other_pattern(&after));
        loaded.warnings.extend(earlier.or(later).map(another_pattern));
        if !has_rule {
            // A rule that stands beside another pattern may be that one's.
            let around =
                [(before, earlier), (after, later)].map(|(parts, other)| other.map_or(parts, |_| Vec::new()));
            let lines = own[span].iter().chain(around.iter().flatten().copied().flatten());
            stated_rule::apply(lines, &mut loaded)?;
        }
        Ok(loaded)
    }))
}

/// The first reader to claim a passage decides, and the place of that passage is given too.
fn find(passages: &[&[Line]], reading: Reading) -> Option<(usize, Result<Found>)> {
    let is_web_page = passages.first().is_some_and(|lines| text::is_web_page(lines));
    let is_asked = |sources: &[Source]| match reading.from {
        Some(source) => sources.contains(&source),
        // Any page has lines and arrays that would pass for a board.
        None => !is_web_page || !matches!(sources[0], Source::Json | Source::Pairs | Source::Grid),
    };
    READERS.iter().filter(|(sources, _)| is_asked(sources)).find_map(|(_, reader)| {
        passages.iter().enumerate().find_map(|(place, lines)| Some((place, reader(lines, reading)?)))
    })
}

/// The number of a line of a pattern in the parts that were not read.
fn other_pattern(parts: &[&[Line]]) -> Option<usize> {
    parts.iter().find_map(|lines| {
        let lines = &lines[lines.iter().position(|line| !line.is_blank())?..];
        match find(&[lines], Reading::GLANCE)?.1 {
            Ok(Found { loaded, span, .. }) => {
                // A stray mark in prose is a cell or two.
                let least =
                    if lines[span.clone()].iter().any(|line| line.text.ends_with('!')) { 1 } else { 3 };
                (loaded.document.moment.pattern.root().population() >= least)
                    .then(|| lines[span.start].number)
            }
            Err(error) if error.kind() == ErrorKind::Invalid && !rle::has_header(lines) => None,
            Err(error) => Some(error.line().unwrap_or(lines[0].number)),
        }
    })
}
