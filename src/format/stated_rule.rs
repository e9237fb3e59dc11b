//! A rule that is stated in a comment or a heading, such as `!Rule: B36/S23`, where a format has no place for one.

use super::Loaded;
use super::text::{Line, strip_word};
use crate::rule::RuleString;
use crate::{Error, Result};

/// A line that says which rule to run is no longer than this.
const LONGEST_LINE: usize = 400;

/// Each line that turns out to be only talk draws a warning.
const MOST_ATTEMPTS: usize = 20;

/// Gives the pattern the first rule that the lines state, and says whether there was one.
pub fn apply<'a>(lines: impl IntoIterator<Item = &'a Line<'a>>, loaded: &mut Loaded) -> Result<bool> {
    let may_state =
        |line: &&Line| line.text.len() <= LONGEST_LINE && line.text.contains(['/', ':', '=', 'u', 'R']);
    let (mut attempts, mut mention) = (0..MOST_ATTEMPTS, None);
    for line in lines.into_iter().filter(may_state) {
        let Some(value) = stated_in(line.text) else {
            mention = mention.or_else(|| Some((line.number, mentioned_in(line.text)?)));
            continue;
        };
        if attempts.next().is_none() {
            break;
        }
        // A free comment is allowed to talk about rules.
        let is_free = ["! ", "#C", "#D"].iter().any(|mark| line.text.starts_with(mark));
        if adopt(Line { text: value, ..*line }, is_free, loaded)? {
            loaded.document.comments.retain(|comment| stated_in(comment) != Some(value));
            return Ok(true);
        }
    }
    let running = loaded.document.moment.rule;
    if let Some((number, rule)) = mention.filter(|(_, rule)| rule.parse().ok() != Some(running)) {
        loaded
            .notes
            .push(format!("line {number} mentions {rule}, but only a line \"Rule: {rule}\" sets the rule"));
    }
    Ok(false)
}

/// Whether it is a rule in a form that nothing else has, such as `B36/S23`.
pub fn is_spelled_out(text: &str) -> bool {
    let has_letters = text.len() <= LONGEST_LINE && text.starts_with(['B', 'b']) && text.contains("/S");
    has_letters && !text.contains(' ') && text.parse::<RuleString>().is_ok()
}

fn mentioned_in(line: &str) -> Option<&str> {
    line.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '/' | '-'))
        .find(|word| is_spelled_out(word))
}

/// Sets the rule, and says whether it did. An unknown rule is an error, and what may be only talk draws a warning.
pub fn adopt(value: Line, may_be_talk: bool, loaded: &mut Loaded) -> Result<bool> {
    match parse(value.text) {
        Ok(RuleString { rule, grid, .. }) => {
            let moment = &mut loaded.document.moment;
            (moment.rule, moment.topology) = (rule, grid.unwrap_or_default());
            if !moment.topology.is_plane() && !loaded.positioned {
                moment.pattern = moment.pattern.centred();
            }
            Ok(true)
        }
        Err(_) if may_be_talk || value.text.split_whitespace().count() > 2 && !value.text.contains('/') => {
            let (number, text) = (value.number, Error::excerpt(value.text));
            loaded
                .warnings
                .push(format!("line {number}: \"{text}\" is not a rule that gol knows, and is ignored"));
            Ok(false)
        }
        Err(error) => Err(error.at_line(value.number)),
    }
}

/// Allows for a remark after the rule. A rule may itself hold spaces and commas.
fn parse(value: &str) -> Result<RuleString> {
    let before = |mark: &str| value.split_once(mark).map(|(start, _)| start);
    let first_word = before(" ").filter(|word| word.contains('/') && !word.ends_with('/'));
    let starts = [before("("), before(", "), before("; "), first_word];
    value
        .parse()
        .or_else(|error| starts.into_iter().flatten().find_map(|start| start.parse().ok()).ok_or(error))
}

/// The text that a line gives as its rule.
pub fn stated_in(line: &str) -> Option<&str> {
    let line = line.trim();
    let untagged = ["#C ", "#D ", "#R ", "#r "].iter().find_map(|tag| line.strip_prefix(tag));
    let text = untagged.unwrap_or(line).trim_start_matches(['#', '!', '/', '%', ';', ' ', '\t']);
    let bare = |text| str::trim_matches(text, [' ', '\t', '"', '\'', ',', ';', '.']);
    let later_keys = text.match_indices([',', ';']).map(|(at, _)| text[at + 1..].trim_start());
    let keyed = [text].into_iter().chain(later_keys).find_map(|text| {
        let rest = ["rulestring", "rules", "rule"].iter().find_map(|key| strip_word(text, key))?;
        match rest.trim_start().strip_prefix([':', '=']) {
            Some(value) => Some(bare(value)).filter(|value| !value.is_empty()),
            None => Some(bare(rest)).filter(|value| value.contains('/') && parse(value).is_ok()),
        }
    });
    keyed.or_else(|| {
        if line.starts_with("#R ") && text.starts_with(char::is_alphabetic) {
            return Some(text);
        }
        // With no key it must stand alone, or beside the size of the board. In a comment, digits alone are a date.
        let is_size = |word: &&str| word.chars().all(|c| c.is_ascii_digit() || c == 'x');
        let mut words = text.split_whitespace().filter(|word| !is_size(word));
        let word = bare(words.next()?);
        let is_clear =
            text.len() == line.len() || line.starts_with("#R") || word.starts_with(['B', 'b', 'S']);
        (is_clear && words.next().is_none() && word.contains('/') && word.parse::<RuleString>().is_ok())
            .then_some(word)
    })
}
