//! The lines around a board: comments, a title, its size, the numbers of its rows and columns.

use super::row::{Row, Symbol, symbol};
use crate::Error;
use crate::format::text::Line;
use crate::format::{Loaded, plaintext, stated_rule};
use crate::text::printable;

/// In bytes. A packed row is not searched any further for the end of one.
const LONGEST_ROW_NUMBER: usize = 32;

const LONGEST_LEGEND: usize = 200;

/// Whether a line is a comment, unless it turns out to be a row that begins with the same character.
pub fn may_be_comment(line: &Line) -> bool {
    let text = line.text.trim_ascii_start();
    text.starts_with(['!', '#', '%']) || ["//", "; "].iter().any(|mark| text.starts_with(mark))
}

/// A few whole numbers, such as `5 9`, `80x24` or a count of generations.
pub fn is_size(text: &str) -> bool {
    let numbers = text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.parse::<i32>().is_ok() && (word == "0" || !word.starts_with('0'));
    text.len() <= 200 && (1..=4).contains(&numbers.clone().count()) && numbers.into_iter().all(is_number)
}

/// The top or bottom of a frame, or the line under the head of a table.
pub fn is_frame(text: &str) -> bool {
    let text = text.trim();
    let is_stroke = |c| matches!(c, '-' | '=' | '+' | '|' | ':' | ' ' | '─'..='╿');
    let has_corners =
        ["+-", "|-", "| -", "|:", "┌", "└", "╔", "╚"].iter().any(|start| text.starts_with(start));
    has_corners
        && text.chars().all(is_stroke)
        && !text.ends_with('-')
        && (text.contains("--") || !text.is_ascii())
}

/// Whether its cells count up from 0 or 1, as the head of a table does.
pub fn numbers_columns(row: &Row) -> bool {
    let (mut next, mut is_counting) = (None, row.has_more_symbols);
    if is_counting {
        row.for_each_cell(|_, cell| {
            let number = cell.parse::<usize>().ok();
            is_counting &= number.is_some_and(|number| next.map_or(number <= 1, |next| number == next));
            next = number.and_then(|number| number.checked_add(1));
        });
    }
    is_counting
}

/// The lines without the numbers that count them, as pandas and R write them, or `None` if they have none.
pub fn without_row_numbers<'a>(lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let numbered = |line: &Line<'a>| {
        let text = line.text.trim_ascii_start();
        let end = text.bytes().take(LONGEST_ROW_NUMBER).position(|byte| b",;\t ".contains(&byte))?;
        Some((symbol(&text[..end]).parse::<usize>().ok()?, &text[end + 1..]))
    };
    let counted_from = |at: usize| {
        let Some((first, _)) = numbered(&lines[at]).filter(|(first, _)| *first <= 1) else { return 0 };
        let is_next =
            |(line, wanted): &(&Line<'a>, usize)| numbered(line).is_some_and(|(number, _)| number == *wanted);
        lines[at..].iter().zip(first..).take_while(is_next).count()
    };
    let is_under_head = |at: usize| {
        at > 0 && lines[at - 1].text.starts_with([',', ';']) && numbers_columns(&Row::new(lines[at - 1].text))
    };
    let start = (0..lines.len()).find(|&at| counted_from(at) >= if is_under_head(at) { 1 } else { 3 })?;
    let mut lines = lines.to_vec();
    let count = counted_from(start);
    for line in &mut lines[start..start + count] {
        line.text = numbered(line)?.1;
    }
    Some(lines)
}

/// What a line such as `Live: #` or `0 = alive, 1 = dead` may be calling live.
pub fn live_symbols<'a>(line: &Line<'a>) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
    let text = if line.text.len() <= LONGEST_LEGEND { line.text } else { "" };
    let is_live = |word: &str| {
        let word = word.trim_matches(['!', '#', '/', '(', ')', '.']);
        ["live", "alive"].iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    text.match_indices([':', '=']).filter_map(move |(at, _)| {
        let before = text[..at].split_whitespace().next_back()?;
        let after = text[at + 1..].split_whitespace().next()?;
        let after = after.strip_suffix([',', ';']).filter(|after| !after.is_empty()).unwrap_or(after);
        [(before, after), (after, before)]
            .into_iter()
            .find_map(|(word, cell)| is_live(word).then(|| symbol(cell)))
    })
}

/// Keeps the words of the lines that hold no cells, and notes those that were not marked as comments.
/// `first_cells` is the number of the first line that does.
pub fn keep<'a>(lines: impl Iterator<Item = &'a Line<'a>>, first_cells: usize, loaded: &mut Loaded) {
    let (mut first_skipped, mut skipped) = (None, 0);
    let is_empty_row =
        |line: &Line| line.text.trim().chars().all(|c| matches!(c, ',' | ';' | '|' | '│' | ' ' | '\t'));
    for line in lines.filter(|line| !is_empty_row(line) && !is_frame(line.text)) {
        let (text, document) = (line.text.trim(), &mut loaded.document);
        if let Some(comment) = plaintext::comment(line) {
            plaintext::add_comment(document, comment);
        } else if let Some(remark) =
            text.strip_prefix('#').filter(|remark| remark.starts_with(char::is_alphabetic))
        {
            let (tag, words) = remark.split_once([' ', '\t']).unwrap_or((remark, ""));
            document.add_note(tag, words, remark);
        } else if may_be_comment(line) {
            plaintext::add_comment(document, text.trim_start_matches(['#', '%', '/', ';']));
        } else if live_symbols(line).next().is_none() && stated_rule::stated_in(text).is_none() {
            (first_skipped, skipped) = (first_skipped.or(Some(line)), skipped + 1);
            // An entry of the Life Lexicon begins with its term between colons.
            let entry = text.strip_prefix(':').and_then(|entry| entry.split_once(':'));
            if let Some((term, _)) = entry.filter(|_| document.name.is_none()) {
                document.name = Some(printable(term));
            }
            if !is_size(text) && text.contains(char::is_alphabetic) {
                let words = entry.map_or(text, |(_, rest)| rest.trim_start());
                plaintext::add_comment(document, words.trim_end_matches([',', ';']));
            }
        }
    }
    if let Some(first) = first_skipped {
        let (number, excerpt) = (first.number, Error::excerpt(first.text));
        loaded.notes.push(match skipped {
            1 if is_size(first.text) && number < first_cells => {
                format!("skipped line {number}, \"{excerpt}\": it is taken for a size, which does not bound the board")
            }
            1 => format!("skipped line {number}, \"{excerpt}\""),
            _ => format!("skipped {skipped} lines that hold no cells, from line {number}, \"{excerpt}\""),
        });
    }
}
