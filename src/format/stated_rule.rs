//! A rule that is stated in a comment or a heading, such as `!Rule: B36/S23`, where a format has no place for one.

use super::text::{TextLine, strip_word};
use super::{Loaded, ReadOptions};
use crate::rule::{NAMED, Rule, RuleString, is_forum_name};
use crate::{Error, Result};

/// The length of the longest line that is searched for a rule. One that begins `!Rule:` may be longer, to spell out the
/// weights of a wide rule.
const LONGEST_LINE: usize = 400;

/// The number of first lines with words on which a rule's name alone counts.
const HEADING_LINES: usize = 100;

const COMMENT_MARKS: [char; 7] = ['#', '!', '/', '%', ';', ' ', '\t'];

/// Gives the pattern the rule that the lines state, if they state one.
pub fn apply<'a>(
    lines: impl IntoIterator<Item = &'a TextLine<'a>> + Clone,
    reading: ReadOptions,
    loaded: &mut Loaded,
) -> Result<()> {
    let Some(stated) = find(lines.clone(), reading)? else {
        let running = reading.rules.chosen.as_ref().unwrap_or(&loaded.document.moment.rule);
        let mut mentions = with_words(lines).filter_map(|line| Some((line.number, mentioned_in(line.text)?)));
        let is_other = |rule: &str| rule.parse().ok().as_ref() != Some(running);
        if let Some((number, rule)) = mentions.next().filter(|(_, rule)| is_other(rule)) {
            let note =
                format!("line {number} mentions {rule}, but only a line \"Rule: {rule}\" sets the rule");
            loaded.notes.push(note);
        }
        return Ok(());
    };
    // A comment that says no more than the rule would be outdated by a change of it.
    let says_only_that = |comment: &String| {
        let value = strip_word(comment.trim(), "Rule:").or_else(|| named_in(comment).and(Some(comment)));
        let rule = value.and_then(|value| RuleString::parse(value, reading.rules).ok());
        rule.is_some_and(|it| it.rule == stated.rule && it.grid == stated.grid)
    };
    let comments = &mut loaded.document.comments;
    comments.iter().take(HEADING_LINES).position(says_only_that).map(|at| comments.remove(at));
    adopt(stated, loaded);
    Ok(())
}

/// Sets the rule, and puts cells that have no position on its board.
pub fn adopt(stated: RuleString, loaded: &mut Loaded) {
    let board = stated.grid.filter(|board| !board.is_plane() && !loaded.positioned);
    loaded.set_rule(stated);
    loaded.has_rule = true;
    if let Some(board) = board {
        loaded.document.centre_on(board);
    }
}

fn with_words<'a>(
    lines: impl IntoIterator<Item = &'a TextLine<'a>>,
) -> impl Iterator<Item = &'a TextLine<'a>> {
    lines.into_iter().filter(|line| {
        let is_short = line.text.len() <= LONGEST_LINE || line.text.starts_with("!Rule:");
        is_short
            && line.text.contains([' ', '/', ':', '=', 'a', 'e', 'i'])
            && !line.text.contains('$')
            && !line.text.contains("[[ ")
            && line.text.contains(|c: char| c.is_alphabetic() || c == '/')
    })
}

/// Returns the first rule that the lines state, or else the one that their counts for birth and survival give, or else
/// one that they only name.
pub fn find<'a>(
    lines: impl IntoIterator<Item = &'a TextLine<'a>> + Clone,
    reading: ReadOptions,
) -> Result<Option<RuleString>> {
    if let Some((line, text)) = with_words(lines.clone()).find_map(|line| Some((line, stated_in(line.text)?)))
    {
        let is_life_format = ["!", "#C", "#D", "#R", "#r"].iter().any(|mark| line.text.starts_with(mark));
        return parse(TextLine { text, ..*line }, is_life_format, reading);
    }
    let counts = |key: &str| {
        with_words(lines.clone()).take(HEADING_LINES).find_map(|line| {
            let (_, counts) =
                strip_word(line.text.trim_start_matches(COMMENT_MARKS), key)?.split_once([':', '='])?;
            Some((line, counts.replace([',', ' '], "")))
                .filter(|it| it.1.bytes().all(|byte| byte.is_ascii_digit()))
        })
    };
    if let (Some((line, birth)), Some((_, survival))) = (counts("birth").or(counts("born")), counts("surviv"))
    {
        return parse(TextLine { text: &format!("B{birth}/S{survival}"), ..*line }, true, reading);
    }
    let mut names =
        with_words(lines).take(HEADING_LINES).filter_map(|line| Some((line, named_in(line.text)?)));
    let Some((line, (name, rule))) = names.next().filter(|_| reading.rules.chosen.is_none()) else {
        return Ok(None);
    };
    // Patterns are called Replicator or Maze too.
    if !name.contains(' ') && !name.to_lowercase().contains("life") && rule.states() == 2 {
        let name = Error::excerpt(name);
        let fault =
            format!("\"{name}\" could be a title or the rule: write \"Rule: {name}\" or \"Rule: Life\"");
        return Err(line.fault(fault).advising_rule(", or give the rule"));
    }
    Ok(Some(rule.into()))
}

/// Returns the words by which a comment or a title names a rule other than Life, and that rule.
fn named_in(line: &str) -> Option<(&str, Rule)> {
    let text = ["#C ", "#c ", "#D "].iter().find_map(|tag| line.strip_prefix(tag)).unwrap_or(line);
    let text =
        text.trim_start_matches(COMMENT_MARKS).split('(').next()?.trim_end_matches([' ', ',', ';', '.']);
    let name = [" rules", " rule"].iter().find_map(|word| text.strip_suffix(word)).unwrap_or(text);
    // 2x2 is a size far more often than a rule, and B2 a cell of a spreadsheet.
    let is_name = name.contains('/') && name.starts_with(['B', 'b'])
        || name.contains(char::is_lowercase) && name.len() > 3;
    let rule = (is_name && !is_forum_name(name)).then(|| name.parse::<Rule>().ok())??;
    (rule != Rule::LIFE).then_some((name, rule))
}

/// Whether a text is a rule in a form that nothing else has, such as `B36/S23`.
pub fn is_spelled_out(text: &str) -> bool {
    let has_letters = text.len() <= LONGEST_LINE && text.starts_with(['B', 'b']) && text.contains("/S");
    has_letters && !text.contains(' ') && text.parse::<RuleString>().is_ok()
}

fn mentioned_in(line: &str) -> Option<&str> {
    let is_name = |word: &str| word.len() > 4 && word.ends_with("Life") && word.parse::<Rule>().is_ok();
    line.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '/' | '-'))
        .find(|word| is_spelled_out(word) || is_name(word))
}

/// Reads the rule that a file states, and allows for a remark after it. What is unknown or could mean two rules is an
/// error, unless the user has chosen a rule in its place.
///
/// Only in a Life format is it sure that digits without letters give survival first.
pub fn parse(value: TextLine, is_life_format: bool, reading: ReadOptions) -> Result<Option<RuleString>> {
    let before = |mark: &str| value.text.split_once(mark).map(|(start, _)| start);
    let first_word = before(" ").filter(|word| word.contains('/') && !word.ends_with('/'));
    let starts = [before("("), before(", "), before("; "), first_word];
    let read = |text: &str| RuleString::parse(text, reading.rules).map(|rule| (text.trim().to_owned(), rule));
    let outcome = read(value.text)
        .or_else(|error| starts.into_iter().flatten().find_map(|it| read(it).ok()).ok_or(error));
    let checked = outcome.and_then(|(text, stated)| {
        let is_digits = |half: &str| half.bytes().all(|byte| byte.is_ascii_digit());
        let halves = text.split(':').next().and_then(|rule| rule.split_once('/'));
        let Some((first, second)) = halves.filter(|(a, b)| is_digits(a) && is_digits(b) && a != b) else {
            return Ok(stated);
        };
        let [as_golly, as_some] = [format!("B{second}/S{first}"), format!("B{first}/S{second}")];
        let is_named = |rule: &str| NAMED.iter().any(|named| named.notation == rule);
        (is_named(&as_golly) || is_life_format && !is_named(&as_some)).then_some(stated).ok_or_else(|| {
            Error::invalid(format!(
                "the rule {first}/{second} could mean {as_some} or {as_golly}: write the letters"
            ))
            .advising_rule(", or give the rule")
        })
    });
    match checked {
        Err(_) if reading.rules.chosen.is_some() => Ok(None),
        outcome => outcome.map(Some).map_err(|error| error.at_line(value.number)),
    }
}

/// Returns the text that a line gives as its rule.
pub fn stated_in(line: &str) -> Option<&str> {
    let line = line.trim();
    let untagged = ["#C ", "#D ", "#R ", "#r "].iter().find_map(|tag| line.strip_prefix(tag));
    let text = untagged.unwrap_or(line).trim_start_matches(COMMENT_MARKS);
    let bare = |text| str::trim_matches(text, [' ', '\t', '"', '\'', ',', ';', '.']);
    let later_keys = text.match_indices([',', ';']).map(|(at, _)| text[at + 1..].trim_start());
    let keyed = [text].into_iter().chain(later_keys).find_map(|text| {
        let rest = ["rulestring", "rules", "rule"].iter().find_map(|key| strip_word(text, key))?;
        match rest.trim_start().strip_prefix([':', '=']) {
            Some(value) => Some(bare(value)).filter(|value| !value.is_empty()),
            None => Some(bare(rest)).filter(|value| {
                value.contains('/') && value.starts_with(|c: char| c.is_ascii_digit() || "BbSs/".contains(c))
            }),
        }
    });
    keyed.or_else(|| {
        if line.starts_with("#R ") && text.starts_with(char::is_alphabetic) {
            return Some(text);
        }
        // A rule with no key must stand alone, or beside the size of the board. In a comment, digits alone are a date.
        let is_size = |word: &&str| word.chars().all(|c| c.is_ascii_digit() || c == 'x');
        let mut words = text.split_whitespace().filter(|word| !is_size(word));
        let word = bare(words.next()?);
        let is_clear =
            text.len() == line.len() || line.starts_with("#R") || word.starts_with(['B', 'b', 'S']);
        (is_clear && words.next().is_none() && word.contains('/') && word.parse::<RuleString>().is_ok())
            .then_some(word)
    })
}
