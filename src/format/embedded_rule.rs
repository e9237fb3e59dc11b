//! A rule file within a pattern file or a post.
//!
//! The rule file follows RLE unchanged, which is where Golly 5 looks for it. In other formats Golly would trip over
//! that, so there each of its lines is a comment.

use std::sync::Arc;

use super::text::{self, TextLine};
use crate::Result;
use crate::rule::{Rule, RuleFile};
use crate::work::allowance::Allowance;

/// The marks that may stand before each line of a rule file that is written as comments.
const COMMENT_MARKS: [&str; 2] = ["#@ ", "!@ "];

/// The second line of a table that gol wrote. It announces [`END`], so that a table which was cut short is noticed.
const END_NOTICE: &str = "This rule ends at @END.";
const END: &str = "@END";

/// A function that says whether a pattern begins in some lines.
type IsPattern = fn(&[TextLine]) -> bool;

/// Spells the rule's file with `mark` before each line, or nothing if a reader will not need the file.
pub fn text_of(rule: &Rule, mark: &str) -> String {
    let Some(mut lines) = rule.file_text().map(str::lines) else { return String::new() };
    let lines = lines.next().into_iter().chain([END_NOTICE]).chain(lines).chain([END]);
    lines.flat_map(|line| [mark, line, "\n"]).collect()
}

/// Spells the rule's file as comments, for a format whose comments begin with `mark`.
pub fn commented(rule: &Rule, mark: char) -> String {
    text_of(rule, &format!("{mark}@ "))
}

fn without_mark<'a>(line: &TextLine<'a>) -> Option<&'a str> {
    COMMENT_MARKS.iter().find_map(|mark| line.text.trim_ascii_start().strip_prefix(mark))
}

fn unmarked<'a>(line: &TextLine<'a>) -> &'a str {
    without_mark(line).unwrap_or(line.text).trim_ascii()
}

/// Counts the lines of the rule file that `lines` begin with.
fn length(lines: &[TextLine], is_pattern: IsPattern) -> usize {
    if without_mark(&lines[0]).is_some() {
        return lines.iter().take_while(|line| without_mark(line).is_some() || line.is_blank()).count();
    }
    // The rule file's notes may quote a pattern, but one that comes after its first section is no part of it.
    let first_section = lines.iter().skip(1).position(|line| unmarked(line).starts_with('@'));
    let mut later = first_section.map_or(lines.len(), |at| at + 1)..lines.len();
    let ends = |&at: &usize| RuleFile::begins_at(unmarked(&lines[at])) || is_pattern(&lines[at..=at]);
    let Some(end) = later.find(ends) else { return lines.len() };
    end - lines[..end].iter().rev().take_while(|line| text::is_note(line) || line.is_blank()).count()
}

/// The rule files that were taken out of a text.
#[derive(Clone, Default)]
pub struct TakenRules {
    pub files: Vec<Arc<RuleFile>>,
    /// Whether one of the files has more than a save writes again, such as comments or icons.
    pub has_extras: bool,
}

/// Takes the rule files out of a text, and drops the passages that were nothing else.
pub fn take_all(
    passages: &mut Vec<Vec<TextLine>>,
    is_pattern: IsPattern,
    memory: Allowance,
) -> Result<TakenRules> {
    let mut taken = TakenRules::default();
    for passage in passages.iter_mut() {
        let (mut rest, mut kept) = (passage.as_slice(), Vec::new());
        while let Some(start) = rest.iter().position(|line| RuleFile::begins_at(unmarked(line))) {
            let own = &rest[start..start + length(&rest[start..], is_pattern)];
            let has = |wanted: &str| own.iter().any(|line| unmarked(line) == wanted);
            if has(END_NOTICE) && !has(END) {
                return Err(own[own.len() - 1].fault("the file was cut short: its rule lacks the line @END"));
            }
            let file = RuleFile::parse(own.iter().map(|line| (line.number, unmarked(line))), memory)?;
            let mut texts = own.iter().map(unmarked).filter(|text| !["", END_NOTICE, END].contains(text));
            taken.has_extras |=
                texts.clone().count() > file.line_count() || texts.any(|text| text.contains('#'));
            taken.files.push(file.into());
            kept.extend(&rest[..start]);
            rest = &rest[start + own.len()..];
        }
        if rest.len() < passage.len() {
            *passage = kept.iter().chain(rest).copied().skip_while(TextLine::is_blank).collect();
        }
    }
    passages.retain(|passage| !passage.is_empty());
    Ok(taken)
}
