//! Finds the reader that a text belongs to, and what else the text holds besides the pattern that is read.

use super::embedded_rule::TakenRules;
use super::informal::{self, literal};
use super::script_loading::TakenScripts;
use super::text::{self, TextLine};
use super::{
    Document, FoundPattern, InputFormat, Loaded, ReadOptions, apgcode, dblife, embedded_rule, life,
    macrocell, mcell, plaintext, rle, script_loading, stated_rule,
};
use crate::rule::RuleSources;
use crate::work::allowance::Allowance;
use crate::{Error, ErrorKind, Result};

/// A function that reads one format, and gives `None` if the lines are not in it. The lines are never empty, and the
/// first is not blank.
type FormatReader = fn(&[TextLine], ReadOptions) -> Option<Result<FoundPattern>>;

/// Each reader, with the formats by which a user chooses it. Those that go by the surest signs come first.
const READERS: &[(&[InputFormat], FormatReader)] = &[
    (&[InputFormat::Macrocell], |lines, how| {
        macrocell::is_signature(&lines[0]).then(|| macrocell::read(lines, how))?
    }),
    (&[InputFormat::MCell], |lines, how| mcell::is_signature(&lines[0]).then(|| mcell::read(lines, how))?),
    (&[InputFormat::Life], |lines, how| {
        (life::version(&lines[0]) == Some("1.06")).then(|| life::read(lines, how))?
    }),
    (&[InputFormat::Grid], refuse_bare_table),
    (&[InputFormat::Rle], rle::refuse_three_dimensions),
    (&[InputFormat::Rle], rle::read_with_header),
    (&[InputFormat::Macrocell], macrocell::read),
    (&[InputFormat::MCell], mcell::read),
    (&[InputFormat::Life], life::read),
    (&[InputFormat::Life], life::read_without_signature),
    (&[InputFormat::Apgcode], apgcode::read),
    (&[InputFormat::Rle], dblife::read),
    (&[InputFormat::Rle], rle::read_without_header),
    (&[InputFormat::Grid], plaintext::read),
    (&[InputFormat::Json, InputFormat::Grid, InputFormat::Pairs], |lines, how| {
        literal::read(lines, how, read_string)
    }),
    (&[InputFormat::Pairs, InputFormat::Life, InputFormat::Grid], informal::read),
    (&[InputFormat::Rle], rle::read_joined),
];

/// Refuses an older rule file, whose rows would pass for a grid.
fn refuse_bare_table(lines: &[TextLine], _: ReadOptions) -> Option<Result<FoundPattern>> {
    let first = lines.iter().find(|line| !line.is_blank() && !rle::is_remark(line))?;
    let fault = "this is a rule's table or tree, not a pattern: keep it as Name.table or Name.tree, and open a pattern \
        in the rule Name";
    let is_setting = |key: &str| {
        first
            .text
            .trim_start()
            .strip_prefix(key)
            .is_some_and(|rest| rest.trim_start().starts_with([':', '=']))
    };
    let is_table = is_setting("n_states") && lines.iter().any(|line| line.text.contains("symmetries"))
        || is_setting("num_states") && lines.iter().any(|line| line.text.contains("num_nodes"));
    is_table.then(|| Err(first.fault(fault)))
}

/// Whether a text begins as only a pattern file does, whatever becomes of it further down.
pub fn has_signature(text: &str) -> bool {
    let mut lines = text.lines().map(|text| TextLine { number: 0, text }).filter(|line| !line.is_blank());
    let is_signed = |line: &TextLine| {
        macrocell::is_signature(line) || life::version(line).is_some() || line.text.starts_with("#CXRLE")
    };
    let first = lines.find(|line| is_signed(line) || !text::is_note(line));
    first.is_some_and(|line| is_signed(&line) || rle::has_header(&[line]))
}

/// A text that has been cut into passages, from which any rule files have been taken.
pub struct PreparedText<'a> {
    pub passages: Vec<Vec<TextLine<'a>>>,
    pub rules: TakenRules,
    /// The memory that is left beside the passages.
    pub memory: Allowance,
    /// Whether the text has anything that may begin a script.
    pub may_have_script: bool,
    /// Whether gol wrote the text to keep a board in, so that no script is run.
    pub is_stored: bool,
}

impl<'a> PreparedText<'a> {
    pub fn of(text: &'a str, memory: Allowance) -> Result<Self> {
        let (mut passages, memory) = text::passages(text, memory)?;
        let has_table = text.contains("@RULE");
        let rules =
            has_table.then(|| embedded_rule::take_all(&mut passages, rle::has_header, memory)).transpose()?;
        Ok(Self {
            passages,
            rules: rules.unwrap_or_default(),
            memory,
            may_have_script: script_loading::is_possible_in(text),
            is_stored: false,
        })
    }

    /// Reads the one pattern of the text, and runs any script in its passage.
    pub fn read(self, reading: ReadOptions) -> Result<Loaded> {
        let Self {
            mut passages,
            rules: TakenRules { files, has_extras },
            memory,
            may_have_script,
            is_stored,
        } = self;
        let (file_count, first_file) = (files.len(), files.first().map(|file| file.name.clone()));
        let rules = RuleSources {
            memory,
            files: [files, reading.rules.files.clone()].concat(),
            ..reading.rules.clone()
        };
        let reading = ReadOptions { rules: &rules, memory, ..reading };
        let scripts = if may_have_script && !is_stored {
            TakenScripts::from_passages(&mut passages)
        } else {
            TakenScripts::default()
        };
        let mut outcome = match read_passages(&Vec::from_iter(passages.iter().map(Vec::as_slice)), reading) {
            Some(found) if is_stored => Some(found.map(|(_, loaded)| loaded)),
            Some(found) => {
                Some(found.and_then(|(place, loaded)| scripts.apply(Some(place), reading, loaded)))
            }
            None if passages.is_empty() => scripts.read_alone(reading),
            None => None,
        };
        if let (Some(Ok(Loaded { document, warnings, left_out, .. })), Some(name)) =
            (&mut outcome, first_file)
        {
            let rule = &document.moment.rule;
            let differs =
                || format!("the file's own copy of rule {rule} is used, and it differs from {rule}.rule");
            warnings.extend((rules.chosen.is_none() && rules.has_other_table_for(rule)).then(differs));
            let is_written_again =
                file_count == 1 && !has_extras && rule.file_text().is_some() && rule.to_string() == name;
            left_out.extend((!is_written_again).then(|| "its rule table as it is written".into()));
        }
        if let (None, Some(file)) = (&outcome, rules.files.first().filter(|_| file_count > 0)) {
            return Loaded::of_rule_file(file, &rules);
        }
        let Some(first) = passages.first() else {
            return outcome.unwrap_or(Err(Error::invalid("the file is empty")));
        };
        outcome.unwrap_or_else(|| {
            let explain = |lines: &Vec<TextLine>| {
                rle::explain_damage(lines).or_else(|| informal::explain_damage(lines))
            };
            let not =
                |what: &str| first[0].fault(format!("not {what}: \"{}\"", Error::excerpt(first[0].text)));
            let error = match reading.from {
                _ if text::is_web_page(first) => {
                    Error::invalid("this is a web page, not a pattern in any known format")
                }
                _ if first.iter().all(|line| text::is_note(line) || line.is_blank())
                    && passages.len() == 1 =>
                {
                    Error::invalid(
                        "there are only comments and no cells, so the file may have been cut short",
                    )
                }
                Some(source) => not(source.description()),
                None => {
                    passages.iter().find_map(explain).unwrap_or_else(|| not("a pattern in any known format"))
                }
            };
            let rows = || first.iter().filter(|line| stated_rule::stated_in(line.text).is_none());
            let is_numeric = rows().all(|line| line.text.bytes().all(|it| b"0123456789,[] ".contains(&it)));
            if !is_numeric || rows().count() < 2 {
                return Err(error);
            }
            let rule = reading.rule_of_states(stated_rule::find(first, reading).ok().flatten());
            Err(informal::with_states_advice(error, &rule))
        })
    }
}

/// Reads a text that gol wrote to keep a board in. Its cells are all there, so no script in its comments is run.
pub fn read_stored(text: &str, reading: ReadOptions) -> Result<Loaded> {
    PreparedText { is_stored: true, ..PreparedText::of(text, reading.memory)? }.read(reading)
}

/// Reads the pattern text in a string of JSON.
fn read_string(lines: &[TextLine], reading: ReadOptions) -> Option<Result<Loaded>> {
    Some(read_passages(&[lines], ReadOptions { from: None, ..reading })?.map(|(_, loaded)| loaded))
}

/// Returns the index of the passage that has the pattern, and the pattern.
fn read_passages(passages: &[&[TextLine]], reading: ReadOptions) -> Option<Result<(usize, Loaded)>> {
    let (place, found) = find(passages, reading)?;
    Some(found.and_then(|FoundPattern { mut loaded, span, notes_may_follow }| {
        let own = passages[place];
        let before = [&passages[..place], &[&own[..span.start]]].concat();
        let after = [&[&own[span.end..]], &passages[place + 1..]].concat();
        let (earlier, later) = (other_pattern(&before), other_pattern(&after));
        let first_text = |parts: &[&[TextLine]]| {
            parts.iter().copied().flatten().find(|it| !it.is_blank()).map(|it| it.number)
        };
        match (earlier.or(later), first_text(&before).or(first_text(&after[1..])), first_text(&after)) {
            (Some(line), ..) => loaded.leave_out_pattern(line),
            // Below the pattern of a post, the text is the post's.
            (None, None, Some(_)) if notes_may_follow => add_notes(after[0], &mut loaded.document),
            (None, Some(line), _) | (None, None, Some(line)) => loaded.leave_out_text(line),
            (None, None, None) => {}
        }
        if !loaded.has_rule {
            // A rule that stands beside another pattern may belong to that pattern.
            let around =
                [(before, earlier), (after, later)].map(|(parts, other)| other.map_or(parts, |_| Vec::new()));
            let lines = own[span].iter().chain(around.iter().flatten().copied().flatten());
            stated_rule::apply(lines, reading, &mut loaded)?;
        }
        Ok((place, loaded))
    }))
}

/// Keeps the lines as comments, up to the last that is not blank.
fn add_notes(lines: &[TextLine], document: &mut Document) {
    let end = lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    document.comments.extend(lines[..end].iter().map(rle::closing_note));
}

/// Returns the index of the passage that a reader claims first, and what that reader makes of it.
fn find(passages: &[&[TextLine]], reading: ReadOptions) -> Option<(usize, Result<FoundPattern>)> {
    let is_web_page = passages.first().is_some_and(|lines| text::is_web_page(lines));
    let is_asked = |sources: &[InputFormat]| match reading.from {
        Some(source) => sources.contains(&source),
        // Any page has lines and arrays that would pass for a board.
        None => {
            !is_web_page || !matches!(sources[0], InputFormat::Json | InputFormat::Pairs | InputFormat::Grid)
        }
    };
    READERS.iter().filter(|(sources, _)| is_asked(sources)).find_map(|(_, reader)| {
        passages.iter().enumerate().find_map(|(place, lines)| Some((place, reader(lines, reading)?)))
    })
}

/// Looks for a pattern in the parts that were not read, and returns the number of one of its lines.
fn other_pattern(parts: &[&[TextLine]]) -> Option<usize> {
    parts.iter().find_map(|lines| {
        let lines = &lines[lines.iter().position(|line| !line.is_blank())?..];
        match find(&[lines], ReadOptions::SMALL_MEMORY)?.1 {
            Ok(FoundPattern { loaded, span, .. }) => {
                // A stray mark in prose is a cell or two.
                let least =
                    if lines[span.clone()].iter().any(|line| line.text.ends_with('!')) { 1 } else { 3 };
                (loaded.document.moment.cells.root().population() >= least).then(|| lines[span.start].number)
            }
            Err(error) if error.kind() == ErrorKind::Invalid && !rle::has_header(lines) => None,
            Err(error) => Some(error.line().unwrap_or(lines[0].number)),
        }
    })
}
