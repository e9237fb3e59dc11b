//! Which lines of a text are the rows of a board, and which stand around it.

use std::ops::Range;

use super::alphabet::{Alphabet, liveliness, quoted};
use super::heading;
use super::row::{Row, Split, Symbol, symbol};
use crate::Error;
use crate::format::{Line, Reading, plaintext};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Blank,
    Comment,
    Row,
    /// A size, a count, or the numbers of the columns.
    Numbers,
    Text,
}

/// Some lines, with what each of them is.
pub struct Sheet<'a> {
    pub lines: &'a [Line<'a>],
    pub rows: Vec<Row<'a>>,
    pub kinds: Vec<Kind>,
    pub alphabet: Alphabet<'a>,
}

impl<'a> Sheet<'a> {
    pub fn new(lines: &'a [Line<'a>]) -> Option<Self> {
        let mut rows: Vec<_> = lines.iter().map(|line| Row::new(line.text)).collect();
        let is_aside = |line: &Line, row: &Row| {
            let is_framed = line.text.starts_with(['+', '|']) && !row.text.starts_with(['+', '|']);
            plaintext::comment(line).is_some()
                || heading::is_frame(line.text) && (is_framed || has_sides(lines))
        };
        let voters = lines.iter().zip(&rows).filter(|(line, row)| row.width > 0 && !is_aside(line, row));
        let alphabet = Alphabet::of(voters.map(|(_, row)| row))?;
        // One field such as `#N/A` hides how its line is parted, and would let the row pass for a title or a comment.
        let model = rows.iter().filter(|row| alphabet.holds(row)).max_by_key(|row| row.width).copied();
        if let Some(model) = model.filter(|model| model.split != Split::Packed) {
            for row in rows.iter_mut().filter(|row| row.split == Split::Packed && !alphabet.holds(row)) {
                let (parted, _) = Row::survey(row.text, model.split);
                *row =
                    if parted.width >= model.width && resembles(&parted, &alphabet) { parted } else { *row };
            }
        }
        let kind = |(line, row): (&Line, &Row)| match row.width {
            0 => Kind::Blank,
            _ if is_aside(line, row) => Kind::Comment,
            _ if alphabet.holds(row) => Kind::Row,
            _ if heading::may_be_comment(line) && !resembles(row, &alphabet) => Kind::Comment,
            _ if heading::is_size(line.text) || heading::numbers_columns(row) => Kind::Numbers,
            _ => Kind::Text,
        };
        Some(Self { lines, kinds: lines.iter().zip(&rows).map(kind).collect(), rows, alphabet })
    }

    pub fn count(&self, kind: Kind, range: Range<usize>) -> usize {
        self.kinds[range].iter().filter(|&&other| other == kind).count()
    }

    pub fn is_mostly_rows(&self) -> bool {
        let all = 0..self.lines.len();
        self.count(Kind::Row, all.clone()) >= self.count(Kind::Text, all) && self.alphabet.is_familiar()
    }

    /// A line of nothing but `#` may belong to the `#` comments above a picture that is drawn in `#` too.
    pub fn set_aside_banners(&mut self) {
        let is_banner = |at: usize| self.lines[at].text.trim().bytes().all(|byte| byte == b'#');
        let top =
            (0..self.lines.len()).take_while(|&at| self.kinds[at] != Kind::Row || is_banner(at)).count();
        let is_remark = |&at: &usize| self.kinds[at] == Kind::Comment && self.lines[at].text.starts_with('#');
        let Some(last) = (0..top).rfind(is_remark) else { return };
        let width = |at: usize| self.rows.get(at).map(|row| row.width);
        let is_closed = last + 2 < self.lines.len()
            && is_banner(last + 1)
            && width(last + 1) != width(last + 2)
            && (width(last + 1) == Some(1) || (0..last).any(|at| width(at) == width(last + 1)));
        let banners = self.kinds[..=last + usize::from(is_closed)].iter_mut();
        banners.filter(|kind| **kind == Kind::Row).for_each(|kind| *kind = Kind::Comment);
    }

    /// From the first row at or after `start`, to the last before other text or the name of another picture.
    pub fn block_from(&mut self, start: usize) -> Option<Range<usize>> {
        let first = (start..self.lines.len()).find(|&at| self.kinds[at] == Kind::Row)?;
        let is_name = |at: usize| plaintext::comment(&self.lines[at]).and_then(plaintext::name).is_some();
        let is_named = (0..first).any(is_name);
        let goes_on = |&at: &usize| match self.kinds[at] {
            Kind::Row | Kind::Blank => true,
            Kind::Comment => !(is_name(at) && is_named || self.kinds[at - 1] == Kind::Blank),
            Kind::Numbers | Kind::Text => false,
        };
        let last =
            (first..self.lines.len()).take_while(goes_on).filter(|&at| self.kinds[at] == Kind::Row).last()?;
        Some(self.without_sizes(first..last + 1))
    }

    /// In a grid of digits, `10` passes for a row. It is a number if the rows agree on another width.
    fn without_sizes(&mut self, mut block: Range<usize>) -> Range<usize> {
        let longest = block.clone().map(|at| &self.rows[at]).max_by_key(|row| row.text.len()).copied();
        let Some(Row { width, split, .. }) =
            longest.filter(|_| self.alphabet.has("0") || self.alphabet.has("1"))
        else {
            return block;
        };
        let is_number = |&at: &usize| {
            let (row, text) = (&self.rows[at], self.lines[at].text.trim());
            let is_narrow =
                row.width + 2 < width || row.width < width && at < block.start + 2 && text.len() > 1;
            let is_other_kind = row.split != split && (row.split == Split::Packed || row.width != width);
            self.kinds[at] == Kind::Blank || (is_narrow || is_other_kind) && heading::is_size(text)
        };
        let above = block.clone().take_while(is_number).count();
        let below = block.clone().rev().take_while(is_number).count();
        let inner = block.start + above..block.end - below;
        if inner.len() > 1
            && inner.clone().all(|at| self.kinds[at] != Kind::Row || self.rows[at].width == width)
        {
            let outer = block.filter(|at| !inner.contains(at) && self.rows[*at].width > 0);
            outer.for_each(|at| self.kinds[at] = Kind::Numbers);
            block = inner;
        }
        block
    }

    /// Tells a picture from the rules, bullets and stray letters that prose and source code have too.
    pub fn is_board(&self, block: &Range<usize>) -> bool {
        let rows = || block.clone().filter(|&at| self.kinds[at] == Kind::Row).map(|at| &self.rows[at]);
        let (height, width) = (rows().count(), rows().map(|row| row.width).max().unwrap_or(0));
        let (above, below) =
            (self.count(Kind::Text, 0..block.start), self.count(Kind::Text, block.end..self.lines.len()));
        let is_alone = above + below == 0;
        if is_alone && self.alphabet.is_standard() {
            // A number or two among other numbers is no picture.
            return self.count(Kind::Numbers, 0..self.lines.len()) <= 4 * height;
        }
        let has_numbers = || self.count(Kind::Numbers, 0..self.lines.len()) > 0;
        if self.alphabet.is_numeric() && self.alphabet.meaning(None).is_err() && has_numbers() {
            // Some rows of a table of numbers happen to hold only two.
            return false;
        }
        let first = self.rows[block.start].symbols[0];
        if rows().any(|row| row.symbols().any(|symbol| symbol != first)) {
            let is_rectangle = rows().all(|row| row.width == width);
            return match self.alphabet.is_familiar() {
                true if self.alphabet.is_standard() => width > 1 && (height > 1 || below == 0 && width > 2),
                true => width > 1 && (height > 1 || is_alone && width > 4),
                false => width > 2 && height > 1 && (is_rectangle || is_alone && height > 2),
            };
        }
        let cells: usize = rows().map(|row| row.width).sum();
        let is_last = below == 0 || width > 1 && height > 1 && above + below <= height;
        match liveliness(first) {
            1.. => {
                cells >= 3
                    && is_last
                    && (height > 1 || self.alphabet.is_standard() || is_alone && first == "x")
            }
            0 => is_alone && height > 1 && width > 1,
            _ => false,
        }
    }

    /// A line in or next to the block that was surely meant as a row.
    pub fn damage(&self, block: &Range<usize>, reading: Reading) -> Option<Error> {
        let width = self.rows[block.start].width;
        let is_row = |at: usize| self.kinds.get(at) == Some(&Kind::Row);
        let is_damaged = |&at: &usize| {
            let row = &self.rows[at];
            let is_between_rows = at > 0 && is_row(at - 1) && is_row(at + 1);
            let is_like = || resembles(row, &self.alphabet) || is_between_rows && row.width == width;
            match self.kinds[at] {
                Kind::Text => is_like(),
                Kind::Numbers => {
                    is_like() && row.width == width && (at > block.start || !heading::numbers_columns(row))
                }
                _ => false,
            }
        };
        let at = (block.start.saturating_sub(1)..self.lines.len().min(block.end + 1)).find(is_damaged)?;
        let mut stray = None;
        self.rows[at].for_each_cell(|_, cell| stray = stray.or((!self.alphabet.has(cell)).then_some(cell)));
        let meaning = match self.alphabet.meaning(self.live(reading)) {
            Ok([dead, live]) if !live.is_empty() => {
                format!("{} is dead and {} is live", quoted(dead), quoted(live))
            }
            _ => format!("its other rows hold {}", self.alphabet),
        };
        Some(self.lines[at].fault(format!("unexpected {} in a picture; {meaning}", quoted(stray?))))
    }

    pub fn live<'b>(&self, reading: Reading<'b>) -> Option<Symbol<'b>>
    where
        'a: 'b,
    {
        let is_open = !self.alphabet.is_single();
        // Plaintext has one meaning, whatever its comments say.
        let may_say = |line: &&Line| !self.alphabet.has(".") || plaintext::comment(line).is_none();
        let mut stated = self.lines.iter().filter(may_say).flat_map(heading::live_symbols);
        reading.live.map(symbol).or_else(|| stated.find(|live| is_open && self.alphabet.has(live)))
    }
}

/// Whether the lines of a frame have bars between them. Without, `+--+` is a row of `-` and `+`.
fn has_sides(lines: &[Line]) -> bool {
    lines.iter().take(100).any(|line| line.text.trim_start().starts_with(['|', '│', '║']))
}

/// Whether two of every three cells are symbols of the grid.
fn resembles(row: &Row, alphabet: &Alphabet) -> bool {
    let (mut cells, mut strays) = (0, 0);
    let is_separator = |cell: Symbol| row.split == Split::Packed && matches!(cell, "," | ";");
    row.for_each_cell(|_, cell| {
        cells += usize::from(!is_separator(cell));
        strays += usize::from(!is_separator(cell) && !alphabet.has(cell));
    });
    strays * 3 <= cells
}
