//! A list of the live cells as x, y pairs, in any punctuation.

use super::alphabet::liveliness;
use super::cell_line::{Columns, Pair, coordinate, is_damaged_pair, unread_field, visit_line, words};
use super::heading;
use super::row::{number, symbol};
use crate::format::collector::CellCollector;
use crate::format::life::not_a_pair;
use crate::format::{Found, Line, Loaded, Reading, Source};
use crate::{Error, Result};

/// The head of a table is among its first lines.
const HEAD_LINES: usize = 20;

/// The cells that a list holds, and where it stands among the lines.
pub struct List<'a> {
    lines: &'a [Line<'a>],
    header: Option<Columns<'a>>,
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
                list.header = (list.height == 0).then(|| Columns::in_header(line)).flatten().or(list.header);
                continue;
            }
            let mut count = 0;
            if let Some(is_labelled) = visit_line(line.text, list.header, |_| count += 1) {
                list.span = if list.height == 0 { at } else { list.span.start }..at + 1;
                (list.count, list.height) = (list.count + count, list.height + 1);
                list.is_labelled |= is_labelled;
                continue;
            }
            let header = Columns::in_header(line);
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

    /// A line in the list or next to it that would otherwise be skipped as a comment or a title.
    fn damaged_line(&self) -> Option<&'a Line<'a>> {
        let model = &self.lines[self.span.start];
        let near = &self.lines[..self.lines.len().min(self.span.end + 1)];
        let is_skipped =
            |(at, line): &(usize, &Line)| !self.span.contains(at) || heading::may_be_comment(line);
        let mut skipped = near.iter().enumerate().filter(is_skipped).map(|(_, line)| line);
        skipped.find(|line| is_damaged_pair(line, model))
    }

    /// The pairs, if all but perhaps the first, which may be a size, hold only 0 and 1 as the rows of a grid do.
    fn as_binary(&self) -> Option<Vec<Pair<'a>>> {
        let (mut pairs, mut others) = (Vec::new(), 0);
        let mut is_first = true;
        self.for_each_pair(|_, pair| {
            let pair = pair.map(symbol);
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
            last == [-1, -1] && first[0].min(first[1]) >= 0
                || last == [0, 0] && is_clear([0, 1].map(|i| least[i].min(first[i]))),
        ]
    }

    /// A note on a field that is not understood. One that says yes or no may tell the live cells from the dead.
    fn check_fields(&self, reading: Reading) -> Result<Option<String>> {
        let first = &self.lines[self.span.start];
        let Some([name, _]) = unread_field(first.text, self.header) else { return Ok(None) };
        let name = Error::excerpt(name);
        let (mut is_seen, mut has_others) = ([false; 2], false);
        self.for_each_pair(|line, _| {
            let value = unread_field(line.text, self.header).map_or("", |[_, value]| symbol(value));
            is_seen[usize::from(liveliness(value) > 0)] = true;
            has_others |= !["0", "1", "true", "false"].iter().any(|known| known.eq_ignore_ascii_case(value));
        });
        if is_seen == [true; 2] && !has_others && reading.from != Some(Source::Pairs) {
            let fault =
                format!("the field \"{name}\" may say which cells are live: name it \"alive\", or remove it");
            return Err(first.fault(fault).advising("; --from pairs ignores it"));
        }
        Ok(Some(format!("the field \"{name}\" is ignored")))
    }

    pub fn draw(&self, reading: Reading) -> Result<Loaded> {
        let notes = self.check_fields(reading)?.into_iter().collect();
        let (mut collector, mut outcome) = (CellCollector::new(reading.memory), Ok(()));
        self.for_each_pair(|line, [x, y]| {
            if outcome.is_ok() {
                let added = coordinate(x).and_then(|x| collector.add_bits(x, coordinate(y)?, 1));
                outcome = added.map_err(|error| error.at_line(line.number));
            }
        });
        outcome?;
        Ok(Loaded { positioned: true, notes, ..Loaded::bare(collector.finish()?) })
    }
}

/// Whether pairs of 0 and 1 could be cells. A list names no cell twice.
fn are_distinct(pairs: &[Pair]) -> bool {
    pairs.iter().enumerate().all(|(at, pair)| !pairs[..at].contains(pair))
}

pub fn read(lines: &[Line], reading: Reading) -> Option<Result<Found>> {
    read_list(lines, reading).or_else(|| {
        // pandas numbers the rows, and the columns too if they have no names.
        let is_numbered_head = |line: &Line| matches!(line.text.trim_end(), ",0,1" | ";0;1");
        let at = lines
            .iter()
            .take(HEAD_LINES)
            .position(|line| is_numbered_head(line) || Columns::in_header(line).is_some())?;
        let mut unnumbered = heading::without_row_numbers(lines)?;
        unnumbered[at].text = if is_numbered_head(&lines[at]) { "" } else { lines[at].text };
        read_list(&unnumbered, reading)
    })
}

fn read_list(lines: &[Line], reading: Reading) -> Option<Result<Found>> {
    let mut list = List::find(lines)?;
    let is_sure = list.is_labelled || matches!(reading.from, Some(Source::Pairs | Source::Life));
    let is_text = |line: &&Line| words(line.text).next().is_some() && !heading::may_be_comment(line);
    let (above, below) = (&lines[..list.span.start], &lines[list.span.end..]);
    // Only a last number, such as a count of generations, or words may follow the list.
    let is_numeric = |line: &&Line| words(line.text).next().is_some_and(|word| number(word).is_some());
    let mut numeric = below.iter().filter(is_text).take_while(is_numeric);
    let damaged = numeric.clone().next().filter(|_| numeric.any(|line| words(line.text).nth(1).is_some()));
    let damaged = damaged.or_else(|| list.damaged_line());
    let others = above.iter().chain(below).filter(is_text).filter(|line| !heading::is_size(line.text));
    // After a damaged line, the rest of the list would count as text.
    let others =
        others.filter(|line| damaged.is_none() || visit_line(line.text, list.header, |_| {}).is_none());
    if !is_sure
        && (list.count < 2 + above.iter().filter(is_text).take(1).count() || others.count() >= list.count)
    {
        return None;
    }
    if let Some(pairs) = (!is_sure).then(|| list.as_binary()).flatten() {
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
        let is_header = |line: &Line| list.header.is_some() && Columns::in_header(line).is_some();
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

/// The list that the items of an array make, if each is one cell.
pub fn survey_items<'a>(lines: &'a [Line<'a>]) -> Option<(Items, List<'a>)> {
    let list = List::find(lines).filter(|list| list.height == lines.len() && list.count <= list.height)?;
    if list.is_labelled {
        return Some((Items::Labelled, list));
    }
    let binary = list.as_binary().filter(|pairs| pairs.len() == list.count.min(5));
    Some((binary.map_or(Items::Numbers, |pairs| Items::Binary { are_distinct: are_distinct(&pairs) }), list))
}

/// The error for the first item that is no pair, if nearly all are.
pub fn damaged_item(lines: &[Line]) -> Option<Error> {
    let mut strays = lines.iter().filter(|line| visit_line(line.text, None, |_| {}).is_none());
    let first = strays.next().filter(|_| (1 + strays.count()) * 3 <= lines.len())?;
    Some(not_a_pair("a cell", first.text.trim_end_matches(',')).at_line(first.number))
}
