//! A rule file within a pattern file or a post.
//!
//! It follows RLE as it is, where Golly 5 looks for it. In macrocell, Golly would trip over that, so there each of its
//! lines is a comment.

use super::text::{self, Line};
use crate::Result;
use crate::rule::{Rule, RuleFile};

/// Stands before each of its lines in macrocell.
pub const COMMENT_MARK: &str = "#@ ";

/// Whether a pattern begins in some lines.
type HasPattern = fn(&[Line]) -> bool;

/// The rule's file with this before each line, if a reader will need it.
pub fn text_of(rule: Rule, mark: &str) -> String {
    rule.file_text().into_iter().flat_map(str::lines).flat_map(|line| [mark, line, "\n"]).collect()
}

fn unmarked<'a>(line: &Line<'a>) -> &'a str {
    let text = line.text.trim_ascii_start();
    text.strip_prefix(COMMENT_MARK).unwrap_or(text)
}

/// How many lines the rule file takes that these begin with.
fn length(lines: &[Line], has_pattern: HasPattern) -> usize {
    let is_marked = |line: &&Line| line.text.trim_ascii_start().starts_with(COMMENT_MARK);
    if is_marked(&&lines[0]) {
        return lines.iter().take_while(|line| is_marked(line) || line.is_blank()).count();
    }
    // Its notes may quote a pattern, but one that comes after its first section is no part of it.
    let first_section = lines.iter().skip(1).position(|line| unmarked(line).starts_with('@'));
    let mut later = first_section.map_or(lines.len(), |at| at + 1)..lines.len();
    let ends = |&at: &usize| RuleFile::begins_at(unmarked(&lines[at])) || has_pattern(&lines[at..=at]);
    let Some(end) = later.find(ends) else { return lines.len() };
    end - lines[..end].iter().rev().take_while(|line| text::is_note(line) || line.is_blank()).count()
}

/// Takes the rule files out of a text, and drops the passages that were nothing else.
pub fn take_all(passages: &mut Vec<Vec<Line>>, has_pattern: HasPattern) -> Result<Vec<RuleFile>> {
    let mut files = Vec::new();
    for passage in passages.iter_mut() {
        let (mut rest, mut kept) = (passage.as_slice(), Vec::new());
        while let Some(start) = rest.iter().position(|line| RuleFile::begins_at(unmarked(line))) {
            let end = start + length(&rest[start..], has_pattern);
            files.push(RuleFile::parse(rest[start..end].iter().map(|line| (line.number, unmarked(line))))?);
            kept.extend(&rest[..start]);
            rest = &rest[end..];
        }
        if rest.len() < passage.len() {
            *passage = kept.iter().chain(rest).copied().skip_while(Line::is_blank).collect();
        }
    }
    passages.retain(|passage| !passage.is_empty());
    Ok(files)
}
