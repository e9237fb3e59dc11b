//! The lines around a board: comments, a title, its size, the numbers of its rows and columns.

use super::row::{SEPARATORS, Symbol, TextRow, number, symbol};
use crate::Error;
use crate::base::text::printable;
use crate::format::text::TextLine;
use crate::format::{Loaded, plaintext, stated_rule};

/// The number of first lines among which the head of a table is sought.
const HEAD_LINES: usize = 20;

/// The length of the longest line that may say which symbol is live.
const LONGEST_LEGEND: usize = 200;

/// Whether a line is a comment, unless it turns out to be a row that begins with the same character.
pub fn may_be_comment(line: &TextLine) -> bool {
    let text = line.text.trim_ascii_start();
    text.starts_with(['!', '#', '%']) || ["//", "; "].iter().any(|mark| text.starts_with(mark))
}

/// Returns the numbers of a line that has only a few whole ones, such as `5 9`, `80x24` or a count of generations.
pub fn numbers(text: &str) -> Option<Vec<i64>> {
    let words = text.split([' ', '\t', ',', ';', 'x', 'X', '×', '"']).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse::<i32>().ok().filter(|_| word == "0" || !word.starts_with('0'));
    let numbers: Vec<i64> = words.take(5).map(|word| number(word).map(i64::from)).collect::<Option<_>>()?;
    (1..=4).contains(&numbers.len()).then_some(numbers)
}

/// Returns the widths and heights that these lines may state: two numbers in either order, or one alone for both.
pub fn sizes(lines: &[TextLine]) -> Vec<[i64; 2]> {
    let lines = Vec::from_iter(lines.iter().filter_map(|line| numbers(line.text)));
    let all = lines.concat();
    let pairs = all.windows(2).flat_map(|pair| [[pair[0], pair[1]], [pair[1], pair[0]]]);
    pairs.chain(lines.iter().filter(|line| line.len() == 1).map(|side| [side[0]; 2])).collect()
}

/// Whether some fields count up from 0 or 1, as the head of a table does.
pub fn counts_up<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..=1).any(|first| fields.clone().zip(first..).all(|(field, next)| field.parse::<usize>() == Ok(next)))
}

/// Drops the first column of the lines, if a header leaves it unnamed and it counts the rows, as in pandas and R.
pub fn without_index<'a>(lines: &[TextLine<'a>]) -> Option<Vec<TextLine<'a>>> {
    (1..lines.len().min(HEAD_LINES)).find_map(|start| {
        let separator = SEPARATORS.into_iter().find(|&mark| lines[start - 1].text.contains(mark))?;
        let split = |line: &TextLine<'a>| line.text.split_once(separator);
        let (corner, names) = split(&lines[start - 1]).filter(|(corner, _)| symbol(corner).is_empty())?;
        let fields = |text: &'a str| TextRow::parted_by(text, Some(separator)).cells().map(|cell| cell.1);
        let has_numbers = counts_up(fields(names));
        let has_names = fields(names).all(|name| name.starts_with(char::is_alphabetic));
        let indexed = lines[start..].iter().filter(|line| !line.is_blank()).map_while(split);
        let indexes = indexed.map(|(index, _)| symbol(index)).take_while(|index| number(index).is_some());
        let agrees = fields(names).count() > 1 && (has_numbers || has_names) && counts_up(indexes.clone());
        let count = agrees.then(|| indexes.count()).filter(|&count| count > 0)?;
        let mut lines = lines.to_vec();
        lines[start - 1].text = if has_numbers { corner.trim_matches('"') } else { names };
        for line in lines[start..].iter_mut().filter(|line| !line.is_blank()).take(count) {
            line.text = split(line)?.1;
        }
        Some(lines)
    })
}

/// Returns the symbols that a line such as `Live: #`, `0 = alive` or `0 is a live cell` may be calling live.
pub fn live_symbols<'a>(line: &TextLine<'a>) -> Vec<Symbol<'a>> {
    let text = if line.text.len() <= LONGEST_LEGEND { line.text } else { "" };
    let is_live = |word: &str| {
        let letters = word.trim_matches(|c: char| !c.is_alphabetic());
        letters.eq_ignore_ascii_case("live") || letters.eq_ignore_ascii_case("alive")
    };
    let links = [":", "=", " is ", " means ", " for "].into_iter().flat_map(|link| text.match_indices(link));
    let named = links.filter_map(|(at, link)| {
        let before = text[..at].split_whitespace().next_back()?;
        let after = text[at + link.len()..].split_whitespace().find(|&word| word != "a")?;
        let after = after.strip_suffix([',', ';']).filter(|after| !after.is_empty()).unwrap_or(after);
        is_live(before).then_some(after).or(is_live(after).then_some(before))
    });
    named.map(symbol).collect()
}

/// Keeps the words of the lines that hold no cells, and notes those that were not marked as comments.
pub fn keep_words<'a>(lines: impl Iterator<Item = &'a TextLine<'a>>, loaded: &mut Loaded) {
    let (mut first_skipped, mut skipped) = (None, 0);
    for line in lines.filter(|line| !line.text.trim_matches(SEPARATORS).is_empty()) {
        let (text, document) = (line.text.trim(), &mut loaded.document);
        if let Some(remark) = text.strip_prefix('#').filter(|remark| remark.starts_with(char::is_alphabetic))
        {
            document.add_note(remark);
        } else if may_be_comment(line) {
            let comment = plaintext::comment(line).unwrap_or(text.trim_start_matches(['#', '%', '/', ';']));
            plaintext::add_comment(document, comment);
        } else if live_symbols(line).is_empty() && stated_rule::stated_in(text).is_none() {
            (first_skipped, skipped) = (first_skipped.or(Some(line)), skipped + 1);
            // An entry of the Life Lexicon begins with its term between colons.
            let entry = text.strip_prefix(':').and_then(|entry| entry.split_once(':'));
            if let Some((term, _)) = entry.filter(|_| document.name.is_none()) {
                document.name = Some(printable(term));
            }
            if numbers(text).is_none() && text.contains(char::is_alphabetic) {
                let words = entry.map_or(text, |(_, rest)| rest.trim_start());
                plaintext::add_comment(document, words.trim_end_matches([',', ';']));
            }
        }
    }
    if let Some(first) = first_skipped {
        let (number, excerpt) = (first.number, Error::excerpt(first.text));
        loaded.leave_out_text(number);
        loaded.notes.push(match (skipped, numbers(first.text)) {
            (1, Some(numbers)) if numbers.len() == 2 => {
                format!("skipped line {number}, \"{excerpt}\": it is taken for a size, which does not bound the board")
            }
            (1, _) => format!("skipped line {number}, \"{excerpt}\""),
            _ => format!("skipped {skipped} lines that hold no cells, from line {number}, \"{excerpt}\""),
        });
    }
}
