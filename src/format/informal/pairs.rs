//! A list of the live cells as x, y pairs, in any punctuation.

use super::alphabet::liveliness;
use super::heading;
use super::row::{number, symbol};
use crate::format::collector::CellCollector;
use crate::format::life::{coordinate, is_integer, not_a_pair};
use crate::format::{Found, Line, Loaded, Reading, Source};
use crate::{Error, Result};

/// The most fields that a cell is described by.
const FIELDS: usize = 8;

type Pair<'a> = [&'a str; 2];

/// Where the fields of a cell stand, as a header or the labels on a line say.
#[derive(Clone, Copy)]
struct Columns {
    x: usize,
    y: usize,
    state: Option<usize>,
    count: usize,
}

impl Columns {
    fn named<'a>(names: impl Iterator<Item = &'a str>) -> Option<Self> {
        let names: Vec<String> =
            names.take(FIELDS).map(|name| name.to_lowercase().replace('_', "")).collect();
        let place = |known: &[&str]| names.iter().position(|name| known.contains(&name.as_str()));
        Some(Self {
            x: place(&["x", "xpos", "posx", "col", "column", "c", "j"])?,
            y: place(&["y", "ypos", "posy", "row", "r", "i"])?,
            state: place(&["state", "status", "alive", "isalive", "live", "value"]),
            count: names.len(),
        })
    }

    /// Gives `None` unless the values are those of a cell, and no pair if the cell is dead.
    fn cell<'a>(self, values: impl Iterator<Item = &'a str>) -> Option<Option<Pair<'a>>> {
        let values: Vec<_> = values.take(FIELDS + 1).collect();
        let pair = [*values.get(self.x)?, *values.get(self.y)?].map(whole);
        let liveliness = self.state.map_or(Some(1), |at| Some(liveliness(symbol(values.get(at)?))))?;
        (values.len() == self.count && pair.into_iter().all(is_integer) && liveliness != 0)
            .then_some((liveliness > 0).then_some(pair))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_punctuation =
        |c| matches!(c, ' ' | '\t' | ',' | ';' | ':' | '=' | '"' | '(' | ')' | '[' | ']' | '{' | '}');
    text.split(is_punctuation).filter(|word| !word.is_empty())
}

/// Numeric libraries write 3 as 3.0.
fn whole(word: &str) -> &str {
    word.split_once('.')
        .filter(|(_, rest)| rest.bytes().all(|byte| byte == b'0'))
        .map_or(word, |(whole, _)| whole)
}

/// Visits the live cells on a line, if it is a line of cells, and says whether it labels them.
fn visit_line<'a>(text: &'a str, header: Option<Columns>, mut visit: impl FnMut(Pair<'a>)) -> Option<bool> {
    let text = text.split_once(" #").map_or(text, |(cells, _)| cells);
    let mut rest = words(text);
    let pair = [rest.next()?, rest.next()?].map(whole);
    let named = match header {
        _ if pair[0].starts_with(char::is_alphabetic) => {
            Columns::named(words(text).step_by(2))?.cell(words(text).skip(1).step_by(2))
        }
        Some(header) => header.cell(words(text)),
        None => {
            let is_number = |word: &str| is_integer(word) && (word == "0" || !word.starts_with('0'));
            let is_list = match rest.next() {
                None => pair.into_iter().all(is_number),
                Some(_) => words(text).map(whole).all(is_number) && is_grouped_in_twos(text),
            };
            let mut numbers = words(text).map(whole).filter(|_| is_list);
            while let Some(pair) = numbers.next().zip(numbers.next()) {
                visit(pair.into());
            }
            return is_list.then_some(false);
        }
    };
    named?.into_iter().for_each(visit);
    Some(true)
}

/// Whether brackets or a second separator part the numbers as in `(1,2) (3,4)`, `1,2 3,4` or `1 2; 3 4`.
fn is_grouped_in_twos(text: &str) -> bool {
    [')', ']', ';', ',', ' ']
        .into_iter()
        .any(|separator| text.split(separator).all(|group| matches!(words(group).take(3).count(), 0 | 2)))
}

/// The cells that a list holds, and where it stands among the lines.
struct List<'a> {
    lines: &'a [Line<'a>],
    header: Option<Columns>,
    span: std::ops::Range<usize>,
    /// The list says which number is x.
    is_labelled: bool,
    count: usize,
    /// Of its lines.
    height: usize,
}

impl<'a> List<'a> {
    fn find(lines: &'a [Line<'a>]) -> Option<Self> {
        let mut list = Self { lines, header: None, span: 0..0, is_labelled: false, count: 0, height: 0 };
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| words(line.text).next().is_some()) {
            if heading::may_be_comment(line) {
                continue;
            }
            let mut count = 0;
            if let Some(is_labelled) = visit_line(line.text, list.header, |_| count += 1) {
                list.span = if list.height == 0 { at } else { list.span.start }..at + 1;
                (list.count, list.height) = (list.count + count, list.height + 1);
                list.is_labelled |= is_labelled;
                continue;
            }
            let header = Columns::named(words(line.text)).filter(|_| !words(line.text).any(is_integer));
            // A single pair above a count or a header was the size of the board.
            let is_heading = heading::is_size(line.text) || line.text.contains(char::is_alphabetic);
            if list.height > 1 || list.count > 1 || list.height == 1 && !is_heading {
                break;
            }
            (list.count, list.height, list.header) = (0, 0, header.or(list.header));
        }
        (list.height > 0).then_some(list)
    }

    fn for_each_pair(&self, mut visit: impl FnMut(&Line, Pair<'a>)) {
        for line in self.lines[self.span.clone()].iter().filter(|line| !heading::may_be_comment(line)) {
            visit_line(line.text, self.header, |pair| visit(line, pair));
        }
    }

    /// The pairs, if all but perhaps the first, which may be a size, hold only 0 and 1 as the rows of a grid do.
    fn as_binary(&self) -> Option<Vec<Pair<'a>>> {
        let (mut pairs, mut others) = (Vec::new(), 0);
        let mut is_first = true;
        self.for_each_pair(|_, pair| {
            if !pair.iter().all(|word| matches!(*word, "0" | "1")) {
                others += usize::from(!is_first || self.count <= 2);
            } else if pairs.len() < 5 {
                pairs.push(pair);
            }
            is_first = false;
        });
        (others == 0).then_some(pairs)
    }

    /// Whether the first pair is the size of the board, and the last a mark that ends the list: each lies well clear
    /// of the box that the others fill.
    fn outliers(&self) -> [bool; 2] {
        let (mut place, mut ends) = (0, [[0; 2]; 2]);
        let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
        self.for_each_pair(|_, pair| {
            let pair = pair.map(|word| coordinate(word).unwrap_or(0));
            ends = [if place == 0 { pair } else { ends[0] }, pair];
            if place > 0 && place + 1 < self.count {
                (least, most) = ([0, 1].map(|i| least[i].min(pair[i])), [0, 1].map(|i| most[i].max(pair[i])));
            }
            place += 1;
        });
        if self.count < 4 || self.height < self.count || least.iter().any(|&least| least < 0) {
            return [false; 2];
        }
        let [first, last] = ends;
        let is_clear = |gaps: [i64; 2]| gaps[0].min(gaps[1]) > 0 && gaps[0].max(gaps[1]) > 2;
        [
            is_clear([0, 1].map(|i| first[i] - most[i].max(last[i]))),
            matches!(last, [0, 0] | [-1, -1]) && is_clear([0, 1].map(|i| least[i].min(first[i]) - last[i])),
        ]
    }

    fn draw(&self, reading: Reading) -> Result<Loaded> {
        let (mut collector, mut outcome) = (CellCollector::new(reading.memory), Ok(()));
        self.for_each_pair(|line, [x, y]| {
            if outcome.is_ok() {
                let added = coordinate(x).and_then(|x| collector.add_bits(x, coordinate(y)?, 1));
                outcome = added.map_err(|error| error.at_line(line.number));
            }
        });
        outcome?;
        Ok(Loaded { positioned: true, ..Loaded::bare(collector.finish()?) })
    }
}

/// Whether pairs of 0 and 1 could be cells. A list names no cell twice.
fn are_distinct(pairs: &[Pair]) -> bool {
    pairs.iter().enumerate().all(|(at, pair)| !pairs[..at].contains(pair))
}

pub fn read(lines: &[Line], reading: Reading) -> Option<Result<Found>> {
    let mut list = List::find(lines)?;
    let is_sure = list.is_labelled || matches!(reading.from, Some(Source::Pairs | Source::Life));
    let is_text = |line: &&Line| words(line.text).next().is_some() && !heading::may_be_comment(line);
    let (above, below) = (&lines[..list.span.start], &lines[list.span.end..]);
    // Only a last number, such as a count of generations, or words may follow the list.
    let is_numeric = |line: &&Line| words(line.text).next().is_some_and(|word| number(word).is_some());
    let mut numeric = below.iter().filter(is_text).take_while(is_numeric);
    let damaged = numeric.clone().next().filter(|_| numeric.any(|line| words(line.text).nth(1).is_some()));
    let others = above.iter().chain(below).filter(is_text).filter(|line| !heading::is_size(line.text));
    if !is_sure
        && (list.count < 2 + above.iter().filter(is_text).take(1).count() || others.count() >= list.count)
    {
        return None;
    }
    if let Some(pairs) = list.as_binary().filter(|_| !is_sure) {
        let line = &lines[list.span.start];
        let advice = "put a line \"x y\" above them if they are pairs, or add a column of 0 if they are rows";
        let fault = line.fault(format!("these could be x, y pairs or rows of 0 and 1: {advice}"));
        return are_distinct(&pairs).then(|| Err(fault.advising(OPTION_ADVICE)));
    }
    if let Some(line) = damaged {
        return Some(Err(not_a_pair("a cell", line.text).at_line(line.number)));
    }
    let [has_size, has_end] = if is_sure { [false; 2] } else { list.outliers() };
    list.span = list.span.start + usize::from(has_size)..list.span.end - usize::from(has_end);
    Some(list.draw(reading).map(|mut loaded| {
        loaded.notes.extend((!is_sure).then(|| NOTE.into()));
        let span = list.span.clone();
        let outside = |(at, line): &(usize, &Line)| !span.contains(at) || heading::may_be_comment(line);
        let is_header = |line: &Line| list.header.is_some() && Columns::named(words(line.text)).is_some();
        // Any more than a line or two after it may be another pattern.
        let end = if lines.len() - span.end > 3 { span.end } else { lines.len() };
        let around = lines[..end].iter().enumerate().filter(outside).map(|(_, line)| line);
        heading::keep(around.filter(|line| !is_header(line)), lines[span.start].number, &mut loaded);
        Found { loaded, span: 0..span.end, has_rule: false }
    }))
}

pub const OPTION_ADVICE: &str = "; or give --from pairs or --from grid";
pub const NOTE: &str = "each pair of numbers is read as the x and y of a live cell";

/// What the items of an array are, if each holds a pair.
pub enum Items {
    /// They name their x and y.
    Labelled,
    /// Only 0 and 1, so they may be rows. They are if one repeats.
    Binary {
        are_distinct: bool,
    },
    Numbers,
}

pub fn survey_items(lines: &[Line]) -> Option<Items> {
    let list = List::find(lines).filter(|list| list.height == lines.len() && list.count <= list.height)?;
    Some(match list.as_binary().filter(|pairs| pairs.len() == list.count.min(5)) {
        _ if list.is_labelled => Items::Labelled,
        Some(pairs) => Items::Binary { are_distinct: are_distinct(&pairs) },
        None => Items::Numbers,
    })
}

/// Reads lines that [`survey_items`] has passed.
pub fn read_items(lines: &[Line], reading: Reading) -> Result<Loaded> {
    List::find(lines).ok_or_else(|| Error::invalid("there are no pairs"))?.draw(reading)
}
