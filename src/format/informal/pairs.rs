//! A list of the live cells as x, y pairs, in any punctuation, or as the columns that a header names.

use super::alphabet::liveliness;
use super::heading;
use super::row::{SEPARATORS, number, symbol};
use crate::cells::Rect;
use crate::format::collector::CellCollector;
use crate::format::life::{self, is_integer, not_a_pair};
use crate::format::{FoundPattern, InputFormat, Loaded, ReadOptions, TextLine};
use crate::{Error, Result};

/// Where the fields of a cell stand, as a header says.
#[derive(Clone, Copy)]
pub struct PairColumns<'a> {
    x: usize,
    y: usize,
    state: Option<usize>,
    /// The first field that is not understood.
    unread: Option<usize>,
    unread_name: &'a str,
    count: usize,
}

/// A live cell of a list.
struct ListedCell {
    pair: [i64; 2],
    line: usize,
}

/// The live cells of a list of pairs, and where the list lies among its lines.
#[derive(Default)]
pub struct PairList<'a> {
    cells: Vec<ListedCell>,
    header: Option<PairColumns<'a>>,
    /// The index of the list's first line.
    first: usize,
    /// The index of the list's last line.
    last: usize,
    /// Whether the unread field has been 0 or false on some line.
    has_unread_no: bool,
    /// Whether the unread field has been 1 or true on some line.
    has_unread_yes: bool,
    /// Whether the unread field has had any other value.
    has_unread_other: bool,
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_mark = |c| SEPARATORS.contains(&c) || matches!(c, '"' | '(' | ')' | '[' | ']' | '{' | '}');
    let before_comment = text.split_once(" #").map_or(text, |(cells, _)| cells);
    before_comment.split(is_mark).filter(|word| !matches!(*word, "" | "-"))
}

/// Reads a whole number. Numeric libraries write 3 as `3.0` or `3e+00`, which past 2^53 is no longer exact.
fn coordinate(word: &str) -> Option<Result<i64>> {
    let value = number(word)?;
    let is_whole = value.fract() == 0.0 && value.abs() < 2f64.powi(53);
    if is_integer(word) { Some(life::coordinate(word)) } else { is_whole.then_some(Ok(value as i64)) }
}

impl<'a> PairColumns<'a> {
    /// Reads a header such as `x,y` or `Cells (row, col):`, or a comment such as `# row, col` that says no more.
    pub fn in_header(line: &TextLine<'a>) -> Option<Self> {
        line.text.bytes().find(u8::is_ascii_alphabetic)?;
        let bracketed = line.text.split_once('(').filter(|(title, _)| !title.contains(','));
        let inside = bracketed.and_then(|(_, rest)| rest.split_once(')')).map(|(inside, _)| inside);
        let text = inside.filter(|inside| inside.contains(',')).unwrap_or(line.text);
        let names = words(text.trim_start_matches(['#', '!', '%', '/', ' ']));
        let is_among = |name: &str, known: &str| known.split(' ').any(|it| it.eq_ignore_ascii_case(name));
        let place = |known| names.clone().position(|name| is_among(&name.replace('_', ""), known));
        let (x, y) = (place("x xpos posx col column c j")?, place("y ypos posy row r i")?);
        let state = place("state status alive isalive live value val v on active filled");
        let known = [Some(x), Some(y), state, place("id index")];
        let unread = names.clone().enumerate().find(|(at, _)| !known.contains(&Some(*at)));
        let (unread, unread_name) = (unread.map(|(at, _)| at), unread.map_or("", |(_, name)| name));
        let is_prose = names.clone().any(is_integer) || unread.is_some() && heading::may_be_comment(line);
        (!is_prose).then(|| Self { x, y, state, unread, unread_name, count: names.count() })
    }
}

impl<'a> PairList<'a> {
    /// Reads the first list among some lines. It ends before the first line that is neither cells nor a comment.
    fn find(lines: &'a [TextLine<'a>], reading: ReadOptions) -> Result<Self> {
        let (mut list, mut height) = (Self::default(), 0);
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| words(line.text).next().is_some()) {
            if !heading::may_be_comment(line) && list.add(line).map_err(|error| error.at_line(line.number))? {
                (list.first, list.last, height) = (if height == 0 { at } else { list.first }, at, height + 1);
                reading.memory.less(size_of_val(list.cells.as_slice()))?;
            } else if height == 0
                || list.cells.len() == 1 && list.header.is_none() && !heading::may_be_comment(line)
            {
                // A single pair above a count or a header may be the size of the board, which is checked later.
                (list.cells, list.header, height) =
                    (Vec::new(), PairColumns::in_header(line).or(list.header), 0);
            } else if !heading::may_be_comment(line) {
                break;
            }
        }
        Ok(list)
    }

    /// Adds the live cells of a line, and says whether it is a line of cells.
    fn add(&mut self, line: &TextLine) -> Result<bool> {
        // Brackets or a second separator part several pairs, as in `(1,2) (3,4)`, `1,2 3,4` or `1 2; 3 4`.
        let is_pair = |part: &str| matches!(words(part).take(3).count(), 0 | 2);
        let parts_pairs = |mark| line.text.split(mark).all(is_pair);
        let has_pairs = || is_pair(line.text) || [')', ']', ';', ',', ' '].into_iter().any(parts_pairs);
        // A spreadsheet may write -4 as (4).
        let is_alone = |part: &str| part.split_once(')').is_some_and(|it| words(it.0).count() == 1);
        if self.header.is_none() && !has_pairs() || line.text.split('(').skip(1).any(is_alone) {
            return Ok(false);
        }
        let (mut fields, mut liveliness) = (Vec::from_iter(words(line.text)), 1);
        if let Some(PairColumns { x, y, state, unread, count, .. }) = self.header {
            if fields.len() != count {
                return Ok(false);
            }
            match unread.map(|at| symbol(fields[at]).to_lowercase()).as_deref() {
                Some("0" | "false") => self.has_unread_no = true,
                Some("1" | "true") => self.has_unread_yes = true,
                other => self.has_unread_other |= other.is_some(),
            }
            liveliness = state.map_or(1, |at| self::liveliness(symbol(fields[at])));
            fields = vec![fields[x], fields[y]];
        }
        let numbers = fields.into_iter().map(coordinate).collect::<Option<Result<Vec<_>>>>().transpose()?;
        let pairs = numbers.iter().filter(|_| liveliness > 0).flat_map(|numbers| numbers.chunks_exact(2));
        self.cells.extend(pairs.map(|pair| ListedCell { pair: [pair[0], pair[1]], line: line.number }));
        Ok(numbers.is_some() && liveliness != 0)
    }

    /// Returns the list that the items of an array make, and the first item that is neither one cell nor a header.
    pub fn of_items(lines: &'a [TextLine<'a>]) -> Result<(Self, Option<&'a TextLine<'a>>)> {
        let mut list = Self { header: PairColumns::in_header(&lines[0]), ..Self::default() };
        for line in &lines[usize::from(list.header.is_some())..] {
            let is_cell = list.header.is_some() || words(line.text).take(3).count() == 2;
            if !is_cell || !list.add(line).map_err(|error| error.at_line(line.number))? {
                return Ok((list, Some(line)));
            }
        }
        Ok((list, None))
    }

    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// Says whether the pairs after the first `skipped` all differ, as cells do. Gives `None` unless they hold only 0
    /// and 1, as rows do.
    pub fn as_binary(&self, skipped: usize) -> Option<bool> {
        let pairs = || self.cells.iter().skip(skipped).map(|cell| cell.pair);
        let is_new = |(at, pair)| pairs().take(at).all(|earlier| earlier != pair);
        pairs().flatten().all(|value| matches!(value, 0 | 1)).then(|| pairs().enumerate().all(is_new))
    }

    /// Fails unless any numbers above the list are its count or a size that it fits, and unless its first and last
    /// pairs are surely cells. Returns the size.
    fn check_ends(&self, above: &[TextLine], is_sure: bool) -> Result<Option<[i64; 2]>> {
        let fit = |cells: &[ListedCell], size: [i64; 2], first: i64| {
            cells.iter().all(|cell| (0..2).all(|i| (first..first + size[i]).contains(&cell.pair[i])))
        };
        let (sizes, cells) = (heading::sizes(above), self.cells.as_slice());
        let is_counted = sizes.as_flattened().contains(&(cells.len() as i64));
        let size =
            sizes.iter().copied().find(|&size| fit(cells, size, 0) && (sizes.len() > 1 || !is_counted));
        let is_confirmed = is_counted || size.is_some() || sizes.iter().any(|&size| fit(cells, size, 1));
        if let Some(line) = above.iter().find(|line| !is_confirmed && heading::numbers(line.text).is_some()) {
            let fault = "this is neither a cell, nor the count of those below, nor a size that they fit";
            return Err(line.fault(fault));
        }
        let ([top, .., bottom], false) = (cells, is_sure || is_counted) else { return Ok(size) };
        let (rest, mut others) = (&cells[1..], cells[..cells.len() - 1].iter().map(|cell| cell.pair));
        let is_mark = match bottom.pair {
            [-1, -1] => others.all(|[x, y]| x.min(y) >= 0),
            [0, 0] => others.all(|[x, y]| x.min(y) > 0 && x.max(y) > 2),
            _ => false,
        };
        let is_size = size.is_none() && (fit(rest, top.pair, 0) || fit(rest, [top.pair[1], top.pair[0]], 0));
        let (cell, other) = match (is_size, is_mark) {
            (true, _) => (top, "the size of the board"),
            (_, true) => (bottom, "an end mark"),
            _ => return Ok(size),
        };
        let error =
            Error::invalid(format!("this pair could be a cell or {other}; remove it if it is no cell"));
        Err(error.at_line(cell.line).advising_in_shell("; --from pairs reads it as one"))
    }

    pub fn draw(&self, reading: ReadOptions) -> Result<Loaded> {
        let unread = self.header.filter(|it| it.unread.is_some()).map(|it| Error::excerpt(it.unread_name));
        let may_be_state = self.has_unread_no && self.has_unread_yes && !self.has_unread_other;
        if let Some(name) = unread.as_ref().filter(|_| may_be_state && reading.from.is_none()) {
            let fault =
                format!("the field \"{name}\" may say which cells are live: name it \"alive\", or remove it");
            let error = Error::invalid(fault).at_line(self.cells[0].line);
            return Err(error.advising_in_shell("; --from pairs ignores it"));
        }
        let mut collector = CellCollector::new(reading.memory.less(size_of_val(self.cells.as_slice()))?);
        for &ListedCell { pair: [x, y], line } in &self.cells {
            collector.add_bits(x, y, 1).map_err(|error| error.at_line(line))?;
        }
        let left_out = vec!["its list of pairs".into()];
        let notes = unread.map(|name| format!("the field \"{name}\" is ignored")).into_iter().collect();
        let loaded = Loaded::bare(collector.finish()?);
        Ok(Loaded { positioned: true, may_count_from_corner: true, notes, left_out, ..loaded })
    }
}

/// The note for numbers that nothing in the file calls pairs.
pub const NOTE: &str = "each pair of numbers is read as the x and y of a live cell";

pub fn read(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let list = match PairList::find(lines, reading) {
        Ok(list) => (!list.cells.is_empty()).then_some(list)?,
        Err(error) => return Some(Err(error)),
    };
    let (above, example, below) = (&lines[..list.first], &lines[list.first], &lines[list.last + 1..]);
    let is_sure = list.has_header() || matches!(reading.from, Some(InputFormat::Pairs | InputFormat::Life));
    let has_words = |line: &&TextLine| words(line.text).next().is_some() && !heading::may_be_comment(line);
    let text =
        above.iter().chain(below).filter(has_words).filter(|line| heading::numbers(line.text).is_none());
    // A size may stand above two columns of 0 and 1.
    match list.as_binary(0).or(list.as_binary(1).filter(|are_cells| !are_cells)) {
        _ if is_sure => {}
        _ if text.take(list.cells.len()).count().max(1) >= list.cells.len() => return None,
        Some(true) => {
            return Some(Err(pairs_or_rows(example, "put a line \"x y\" above them if they are pairs")));
        }
        Some(false) => return None,
        None => {}
    }
    // A damaged line would pass for a title above the list, for a comment within it, or for a remark after it.
    let is_aside = |at: &usize| *at < list.first || *at > list.last || heading::may_be_comment(&lines[*at]);
    let aside = |end: usize| (0..end).filter(is_aside).map(|at| &lines[at]);
    let is_numeric = |line: &TextLine| words(line.text).take(1).any(|word| number(word).is_some());
    // Lists in a collection each have a title.
    let is_interrupted = !above.iter().any(|line| has_words(&line) && PairColumns::in_header(line).is_none())
        && below.iter().any(is_numeric);
    let next = below.iter().find(has_words).filter(|line| is_interrupted || is_numeric(line));
    if let Some(line) = aside(lines.len().min(list.last + 2)).find(|line| is_damaged(line, example)).or(next)
    {
        return Some(Err(not_a_pair("a cell", line.text).at_line(line.number)));
    }
    Some(list.check_ends(above, is_sure).and_then(|size| {
        let mut loaded = list.draw(reading)?;
        loaded.notes.extend((!is_sure).then(|| NOTE.into()));
        loaded.document.frame = size.map(|[width, height]| Rect::new(0, 0, width as u64, height as u64));
        loaded.positioned = size.is_none();
        // Any more than a line or two after the list may be another pattern.
        let end = if below.len() > 2 { list.last + 1 } else { lines.len() };
        heading::keep_words(aside(end).filter(|line| PairColumns::in_header(line).is_none()), &mut loaded);
        Ok(FoundPattern::new(loaded, 0..end))
    }))
}

/// Whether a line was meant as a pair like `example`, as `NaN,3` or `#N/A,3` was, and not as a label and a number.
fn is_damaged(line: &TextLine, example: &TextLine) -> bool {
    let separator = SEPARATORS.into_iter().find(|&mark| example.text.trim().contains(mark)).unwrap_or(' ');
    let Some((x, y)) = line.text.trim_matches(' ').split_once(separator) else { return false };
    let is_word = !x.contains('/') && !x.ends_with(|c: char| c.is_ascii_digit()) && x.parse::<f64>().is_err();
    let is_label = is_word && x.contains(char::is_lowercase);
    let is_remark = heading::may_be_comment(line) && (separator == ' ' || x.contains(' '));
    match [x, y].map(|field| coordinate(symbol(field.trim_end_matches(separator))).is_some()) {
        [false, true] => !is_label && !is_remark,
        [true, false] => heading::numbers(line.text).is_none() && !y.contains(' ') && !y.contains("/S"),
        _ => false,
    }
}

/// Makes the error for pairs that could be rows too.
pub fn pairs_or_rows(line: &TextLine, advice: &str) -> Error {
    line.fault(format!("these could be x, y pairs or rows of 0 and 1: {advice}"))
        .advising_in_shell("; or give --from pairs or --from grid")
}
