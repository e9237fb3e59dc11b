//! Cuts a text that has several RLEs into one entry for each, with the comments and the script that go with it.

use super::CollectionEntry;
use crate::format::detect::PreparedText;
use crate::format::rle::{self, is_remark};
use crate::format::script_loading;
use crate::format::text::TextLine;

/// The lines of one RLE within a passage.
struct RleSpan {
    /// The index of the header, or else of the first runs.
    first: usize,
    /// The index of the line after the last runs.
    end: usize,
}

/// Finds the RLEs of a passage. One without a header counts only if it has rows and its `!`.
fn spans_in(lines: &[TextLine], scripts: &[Option<usize>]) -> Vec<RleSpan> {
    let (mut spans, mut is_open, mut first_runs) = (Vec::<RleSpan>::new(), false, None);
    let mut has_rows = false;
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !is_remark(line)) {
        let line = TextLine {
            text: &line.text[..scripts.get(at).copied().flatten().unwrap_or(line.text.len())],
            ..*line
        };
        let closes = memchr::memchr(b'!', line.text.as_bytes()).is_some();
        if rle::has_header(&[line]) {
            spans.push(RleSpan { first: at, end: at + 1 });
            (is_open, first_runs) = (!closes, None);
        } else if let Some(span) = spans.last_mut().filter(|_| is_open) {
            (span.end, is_open) = (if line.is_blank() { span.end } else { at + 1 }, !closes);
        } else if rle::begins_runs(&line) {
            has_rows = first_runs.is_some() && has_rows || line.text.contains('$');
            let first = *first_runs.get_or_insert(at);
            spans.extend((closes && has_rows).then_some(RleSpan { first, end: at + 1 }));
            first_runs.take_if(|_| closes);
        } else {
            first_runs = None;
        }
    }
    spans
}

/// Returns how many of the lines between two RLEs belong to the earlier one. The later one gets the comments from its
/// name on, or else all that follows the earlier one's script.
fn cut_in(between: &[TextLine], scripts: &[Option<usize>]) -> usize {
    let is_heading =
        |line: &TextLine| ["#N", "#O", "#CXRLE"].iter().any(|tag| line.text.trim_start().starts_with(tag));
    let is_script = |at: &usize| scripts.get(*at).is_some_and(Option::is_some);
    let last_gap = (0..between.len()).rfind(|at| between[*at].is_blank() && !is_script(at));
    let own = &between[..between.iter().position(is_heading).or(last_gap).unwrap_or(between.len())];
    let after_script = (0..own.len()).rfind(is_script).map_or(0, |last| last + 1);
    after_script + own[after_script..].iter().take_while(|line| last_gap.is_some() && is_remark(line)).count()
}

/// Returns the name in a pattern's `#N` line, or else the line of prose above it, or else its header.
fn name_of(above: &[&TextLine], first: &TextLine) -> String {
    let named = above.iter().find_map(|line| line.text.trim().strip_prefix("#N "));
    let is_prose = |line: &&&TextLine| !line.is_blank() && !is_remark(line) && !line.text.contains("[[");
    let title = || above.iter().rfind(is_prose).map(|line| line.text.trim().trim_end_matches(':'));
    crate::Error::excerpt(named.or_else(title).unwrap_or(first.text))
}

/// Returns the entries of a text, if it has several. Each has the prose that comes before it, which may state its rule.
pub fn entries(text: &PreparedText) -> Option<Vec<CollectionEntry>> {
    let scripts_in = |lines| if text.may_have_script { script_loading::starts_in(lines) } else { Vec::new() };
    let cut = Vec::from_iter(text.passages.iter().map(|lines| {
        let scripts = scripts_in(lines);
        (lines, spans_in(lines, &scripts), scripts)
    }));
    (cut.iter().map(|(_, spans, _)| spans.len()).sum::<usize>() > 1).then_some(())?;
    let (mut entries, mut passages) = (Vec::new(), Vec::<&[TextLine]>::new());
    for (lines, spans, scripts) in cut {
        passages.extend(spans.is_empty().then_some(lines.as_slice()));
        let mut start = 0;
        for (at, span) in spans.iter().enumerate() {
            let end = spans.get(at + 1).map_or(lines.len(), |next| {
                span.end + cut_in(&lines[span.end..next.first], scripts.get(span.end..).unwrap_or_default())
            });
            start += lines[start..].iter().take_while(|line| line.is_blank()).count();
            let above = Vec::from_iter(passages.iter().copied().flatten().chain(&lines[start..span.first]));
            let (name, line) = (name_of(&above, &lines[span.first]), lines[span.first].number);
            passages.push(&lines[start..end]);
            entries.push(CollectionEntry::of_passages(&name, line, &std::mem::take(&mut passages)));
            start = end;
        }
    }
    Some(entries)
}
