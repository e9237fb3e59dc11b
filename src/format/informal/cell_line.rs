//! One line of a list of cells: bare pairs in any punctuation, or fields that a header or labels name.

use super::alphabet::liveliness;
use super::heading;
use super::row::{number, symbol};
use crate::Result;
use crate::format::life::{self, is_integer};
use crate::format::{Line, stated_rule};

/// The most fields that a cell is described by.
const FIELDS: usize = 8;

pub type Pair<'a> = [&'a str; 2];

/// Where the fields of a cell stand, as a header or the labels on a line say.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    x: usize,
    y: usize,
    /// With the liveliness of a live cell's value there, which is negative in a field such as `dead`.
    state: Option<(usize, i8)>,
    /// The first field that is not understood, with its name.
    unread: Option<(usize, &'a str)>,
    count: usize,
}

impl<'a> Columns<'a> {
    pub fn named(names: impl Iterator<Item = &'a str>) -> Option<Self> {
        let names: Vec<_> = names.take(FIELDS).collect();
        let keys: Vec<_> = names.iter().map(|name| name.to_lowercase().replace('_', "")).collect();
        let place = |known: &str| keys.iter().position(|key| known.split(' ').any(|name| name == key));
        let (x, y) = (place("x xpos posx col column c j")?, place("y ypos posy row r i")?);
        let live = names.iter().position(|name| is_state(name)).map(|at| (at, 1));
        let state = live.or_else(|| place("dead isdead").map(|at| (at, -1)));
        let known = [Some(x), Some(y), state.map(|(at, _)| at), place("id index")];
        let unread = names.iter().copied().enumerate().find(|(at, _)| !known.contains(&Some(*at)));
        (!names.iter().copied().any(is_whole)).then_some(Self { x, y, state, unread, count: names.len() })
    }

    /// Those of a line such as `x,y`, or of a comment such as `# row, col` that says no more.
    pub fn in_header(line: &Line<'a>) -> Option<Self> {
        let columns = Self::named(words(line.text.trim_start_matches(['#', '!', '%', '/', ' '])))?;
        (columns.unread.is_none() || !heading::may_be_comment(line)).then_some(columns)
    }

    /// Gives `None` unless the values are those of a cell, and no pair if the cell is dead.
    fn cell(self, values: impl Iterator<Item = &'a str>) -> Option<Option<Pair<'a>>> {
        let values: Vec<_> = values.take(FIELDS + 1).collect();
        let pair = [*values.get(self.x)?, *values.get(self.y)?];
        let liveliness =
            self.state.map_or(Some(1), |(at, sign)| Some(sign * liveliness(symbol(values.get(at)?))))?;
        (values.len() == self.count && pair.into_iter().all(is_whole) && liveliness != 0)
            .then_some((liveliness > 0).then_some(pair))
    }
}

/// Whether a field of this name says that a cell is live.
pub fn is_state(name: &str) -> bool {
    let names = "state status alive isalive is_alive live value val v on active filled";
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_punctuation =
        |c| matches!(c, ' ' | '\t' | ',' | ';' | ':' | '=' | '"' | '(' | ')' | '[' | ']' | '{' | '}');
    text.split(is_punctuation).filter(|word| !word.is_empty())
}

/// Numeric libraries write 3 as `3.0` or `3e+00`. Past 2^53 they no longer write it exactly.
fn is_whole(word: &str) -> bool {
    is_integer(word) || number(word).is_some_and(|value| value.fract() == 0.0 && value.abs() < 2f64.powi(53))
}

/// Reads a word of a [`Pair`].
pub fn coordinate(word: &str) -> Result<i64> {
    if is_integer(word) { life::coordinate(word) } else { Ok(number(word).unwrap_or_default() as i64) }
}

/// Visits the live cells on a line, if it is a line of cells, and says whether it labels them.
pub fn visit_line<'a>(
    text: &'a str,
    header: Option<Columns<'a>>,
    mut visit: impl FnMut(Pair<'a>),
) -> Option<bool> {
    let text =
        text.split_once('#').filter(|(cells, _)| cells.ends_with(' ')).map_or(text, |(cells, _)| cells);
    // An item of a list in YAML or Markdown.
    let text =
        text.trim_start().strip_prefix("- ").filter(|item| item.starts_with(['[', '(', '{'])).unwrap_or(text);
    let mut rest = words(text);
    let pair = [rest.next()?, rest.next()?];
    let named = match header {
        _ if pair[0].starts_with(char::is_alphabetic) => {
            Columns::named(words(text).step_by(2))?.cell(words(text).skip(1).step_by(2))
        }
        Some(header) => header.cell(words(text)),
        None => {
            let is_number = |word: &str| is_whole(word) && (!word.starts_with('0') || number(word).is_some());
            let is_list = match rest.next() {
                None => pair.into_iter().all(is_number),
                Some(_) => is_grouped_in_twos(text) && words(text).all(is_number),
            };
            let mut numbers = words(text).filter(|_| is_list);
            while let Some(pair) = numbers.next().zip(numbers.next()) {
                visit(pair.into());
            }
            return is_list.then_some(false);
        }
    };
    named?.into_iter().for_each(visit);
    Some(true)
}

/// The name and the value of a field of a cell that is not understood.
pub fn unread_field<'a>(text: &'a str, header: Option<Columns<'a>>) -> Option<[&'a str; 2]> {
    let is_labelled = words(text).next()?.starts_with(char::is_alphabetic);
    let (at, name) = if is_labelled { Columns::named(words(text).step_by(2)) } else { header }?.unread?;
    Some([name, words(text).nth(if is_labelled { 2 * at + 1 } else { at })?])
}

/// Whether brackets or a second separator part the numbers as in `(1,2) (3,4)`, `1,2 3,4` or `1 2; 3 4`.
fn is_grouped_in_twos(text: &str) -> bool {
    [')', ']', ';', ',', ' ']
        .into_iter()
        .any(|separator| text.split(separator).all(|group| matches!(words(group).take(3).count(), 0 | 2)))
}

/// Whether a line that is no pair was meant as one like `model`, as `NaN,3` or `#N/A,3` was, and not as a label and a
/// number.
pub fn is_damaged_pair(line: &Line, model: &Line) -> bool {
    let separator =
        [';', '\t', ','].into_iter().find(|&mark| model.text.trim().contains(mark)).unwrap_or(' ');
    let Some((x, y)) = line.text.trim_matches(' ').split_once(separator) else { return false };
    let (x, y) = (x.trim(), y.trim().trim_end_matches(separator));
    let value = match (is_whole(x), is_whole(y)) {
        (false, true) => x,
        (true, false) if !y.is_empty() && !heading::is_size(line.text) => y,
        _ => return false,
    };
    if heading::may_be_comment(line) {
        return separator != ' '
            && value.starts_with('#')
            && !value.contains(|c: char| c.is_lowercase() || c == ' ');
    }
    let is_label =
        |word: &str| word.chars().all(|c| c.is_alphabetic() || c == '_') && word.parse::<f64>().is_err();
    let is_heading = heading::is_size(value) || stated_rule::stated_in(line.text).is_some();
    !is_heading && !words(value).last().is_some_and(is_label)
}
