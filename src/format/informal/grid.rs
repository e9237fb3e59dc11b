//! A grid of symbols, with whatever is written above and below it.
//!
//! ```text
//! split each line into cells, and take the symbols that most lines have
//! a line that holds only these is a row; one that mostly holds them is a damaged row, which is an error
//! the picture is the first block of rows, and numbers above it are its size if the rows fit them
//! ```

use std::ops::Range;

use super::alphabet::{Alphabet, liveliness, quoted};
use super::heading;
use super::picture::Picture;
use super::row::{Row, number, symbol};
use crate::format::{Found, Line, Loaded, Reading, Source, plaintext, stated_rule};
use crate::pattern::Rect;
use crate::rule::Rule;
use crate::{Error, Result};

/// The memory that a line takes while a grid is read.
pub const LINE_BYTES: usize = 2 * size_of::<(usize, Row)>();

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Comment,
    Row,
    /// A few whole numbers, such as a size.
    Numbers,
    Text,
}

/// Some lines, with what each of them is.
pub struct Grid<'a> {
    lines: &'a [Line<'a>],
    rows: Vec<Row<'a>>,
    kinds: Vec<Kind>,
    alphabet: Alphabet<'a>,
    /// The longest row, which shows how cells are parted.
    model: Row<'a>,
    rule: Rule,
    reading: Reading<'a>,
}

pub fn read(lines: &[Line], reading: Reading) -> Option<Result<Found>> {
    let rule = reading.rule_of_states(stated_rule::find(lines, reading).ok().flatten());
    // With no memory to look at all the lines, the first ones say whether the refusal is this reader's.
    let held = reading.holding(lines.len() * LINE_BYTES);
    let seen = if held.is_ok() { lines } else { &lines[..lines.len().min(100)] };
    let grid = Grid::new(seen, rule, held.clone().unwrap_or(reading))?;
    let block = grid.first_block()?;
    if reading.from == Some(Source::Grid) || reading.live.is_some() || grid.is_board(&block) {
        return Some(held.and_then(|_| grid.read(block)));
    }
    let is_mostly_rows = grid.count(Kind::Row) >= grid.count(Kind::Text) && grid.alphabet.is_familiar();
    is_mostly_rows.then(|| grid.damaged_line(0))?.map(|at| Err(grid.damage(at)))
}

impl<'a> Grid<'a> {
    pub fn new(lines: &'a [Line<'a>], rule: Rule, reading: Reading<'a>) -> Option<Self> {
        // A row may begin with `#` too, but then no digit or letter follows its mark.
        let is_comment = |line: &Line| {
            let is_row = |text: &str| !text.contains(char::is_alphanumeric) || !text.contains(' ');
            heading::may_be_comment(line) && !line.text.trim().strip_prefix('#').is_some_and(is_row)
        };
        let row = |line: &Line<'a>| if is_comment(line) { Row::default() } else { Row::new(line.text) };
        let mut rows: Vec<_> = lines.iter().map(row).collect();
        let alphabet = Alphabet::of(&rows, if reading.live.is_some() { 1 } else { rule.last_state() })?;
        let model = *rows.iter().filter(|row| alphabet.holds(row)).max_by_key(|row| row.text.trim().len())?;
        let (mut kinds, mut is_heading) = (Vec::new(), true);
        for (line, row) in lines.iter().zip(&mut rows) {
            // One field such as `#N/A` hides how its line is parted, and would let the row pass for a comment.
            let parted = || Row::parted_by(line.text, model.separator);
            let is_plain = alphabet.holds(row) && !is_comment(line);
            *row = (!is_plain).then(parted).filter(|parted| parted.width >= model.width).unwrap_or(*row);
            // In a grid of digits, a size such as `10` holds the symbols too.
            let is_odd = is_heading && row.width < model.width || row.separator != model.separator;
            let is_numbers = || heading::numbers(line.text).is_some();
            kinds.push(match row.width {
                0 if is_comment(line) => Kind::Comment,
                0 => Kind::Blank,
                _ if alphabet.holds(row) && !(is_odd && alphabet.only().is_none() && is_numbers()) => {
                    Kind::Row
                }
                _ if is_numbers() => Kind::Numbers,
                _ if heading::may_be_comment(line) && !resembles(row, &alphabet) => Kind::Comment,
                _ => Kind::Text,
            });
            is_heading &= kinds.last() != Some(&Kind::Row);
        }
        Some(Self { lines, rows, kinds, alphabet, model, rule, reading })
    }

    /// Reads lines that are all meant as rows, as those of an array are.
    pub fn read_all(&self) -> Option<Result<Loaded>> {
        let Self { alphabet, model, reading, .. } = self;
        if let Some(at) = self.rows.iter().position(|row| !alphabet.holds(row)) {
            return (alphabet.is_standard() && model.width > 2).then(|| Err(self.damage(at)));
        }
        let is_plain = alphabet.is_standard() || reading.live.is_some() || reading.from == Some(Source::Grid);
        (is_plain || self.lines.len() > 1 && model.width > 1)
            .then(|| self.draw(&self.picture(0..self.lines.len())))
    }

    fn count(&self, kind: Kind) -> usize {
        self.kinds.iter().filter(|&&other| other == kind).count()
    }

    /// The lines from the first row to the last before other text, or before the name of another picture.
    fn first_block(&self) -> Option<Range<usize>> {
        // A spreadsheet of one symbol writes a dead row as bare separators, also above and below the others.
        let is_sparse = self.alphabet.only().is_some() && self.model.has_fields();
        let is_row = |&at: &usize| {
            self.kinds[at] == Kind::Row
                || is_sparse && self.kinds[at] == Kind::Blank && self.rows[at].has_fields()
        };
        let goes_on = |&at: &usize| {
            !matches!(self.kinds[at], Kind::Numbers | Kind::Text) && !plaintext::is_name(&self.lines[at])
        };
        let first = self.kinds.iter().position(|&kind| kind == Kind::Row)?;
        let start = (0..=first).rev().take_while(is_row).last()?;
        Some(start..(first..self.lines.len()).take_while(goes_on).filter(is_row).last()? + 1)
    }

    /// Tells a picture from the rules, bullets and stray letters that prose and source code have too.
    fn is_board(&self, block: &Range<usize>) -> bool {
        let rows = || block.clone().filter(|&at| self.kinds[at] == Kind::Row).map(|at| &self.rows[at]);
        let (height, width, alphabet) = (rows().count(), self.model.width, self.alphabet);
        let has_life = rows().flat_map(Row::symbols).any(|symbol| liveliness(symbol) >= 0);
        let (is_alone, is_shaped) = (self.count(Kind::Text) == 0, height > 1 && width > 1);
        // The Life Lexicon indents its pictures with a tab.
        let is_set_apart =
            !self.kinds[block.end..].contains(&Kind::Text) || self.model.text.starts_with('\t');
        match (alphabet.is_standard(), alphabet.is_familiar()) {
            // Some rows of a table of numbers happen to hold only two.
            _ if alphabet.is_numeric() && alphabet.meaning(None, false).is_err() => false,
            (true, _) => is_alone || has_life && (is_shaped || is_set_apart && height.max(width) > 2),
            (_, true) => is_shaped && (has_life || is_alone) || is_alone && width > 3,
            _ => is_shaped && width > 2 && (is_alone || rows().all(|row| row.width == width)),
        }
    }

    fn picture(&self, rows: impl Iterator<Item = usize>) -> Picture<'a> {
        Picture::new(rows.map(|at| (self.lines[at].number, self.rows[at])).collect(), self.alphabet)
    }

    fn draw(&self, picture: &Picture) -> Result<Loaded> {
        let stated = self.lines.iter().flat_map(heading::live_symbols);
        let mut stated =
            stated.filter(|&live| live != "." && self.alphabet.only().is_none() && self.alphabet.has(live));
        let mut loaded =
            picture.draw(self.reading.live.map(symbol).or_else(|| stated.next()), self.reading)?;
        loaded.document.moment.rule = self.rule;
        Ok(loaded)
    }

    /// Where dead cells are spelled out, an empty line is no row. Plaintext says that it is one.
    fn has_empty_rows(&self) -> bool {
        self.alphabet.only().is_some() || self.alphabet.has(".") && self.model.separator.is_none()
    }

    fn read(&self, block: Range<usize>) -> Result<Found> {
        let is_row = |&at: &usize| {
            self.kinds[at] == Kind::Row || self.kinds[at] == Kind::Blank && self.has_empty_rows()
        };
        let picture = self.picture(block.clone().filter(is_row));
        let [width, height] = [picture.width, picture.rows.len()].map(|side| side as i64);
        let sizes = heading::sizes(&self.lines[..block.start]);
        let is_exact = sizes.contains(&[width, height]);
        let rooms = sizes.iter().filter(|size| !is_exact && size[0] >= width && size[1] >= height);
        let room = rooms.min_by_key(|size| size[0] != width);
        if let Some(at) = self.damaged_line(if is_exact { block.start } else { 0 }) {
            return Err(self.damage(at));
        }
        let is_settled =
            self.reading.from == Some(Source::Grid) || is_exact && picture.short_row().is_none() && width > 1;
        if let Some(doubt) = self.doubt(&block, &picture, room).filter(|_| !is_settled) {
            return Err(doubt);
        }
        let mut loaded = self.draw(&picture)?;
        if let Some(&[columns, rows]) = room.filter(|_| self.alphabet.only().is_some()) {
            // The size tells of dead cells that were left blank, also above and to the left.
            let empty =
                self.kinds[..block.start].iter().rev().take_while(|&&kind| kind == Kind::Blank).count();
            let corner = [(picture.margin as i64).min(columns - width), (empty as i64).min(rows - height)];
            loaded.document.moment.pattern = loaded.document.moment.pattern.shifted(corner);
            loaded.document.frame = Some(Rect::new(0, 0, columns as u64, rows as u64));
        }
        // What follows may be the heading of another picture.
        let end = if self.kinds[block.end..].contains(&Kind::Row) { block.end } else { self.lines.len() };
        heading::keep(
            (0..end).filter(|&at| self.kinds[at] != Kind::Row).map(|at| &self.lines[at]),
            &mut loaded,
        );
        Ok(Found::new(loaded, 0..end))
    }

    /// Why the rows of a block may not be one whole board. `room` is a size above them that they fit but do not fill.
    fn doubt(&self, block: &Range<usize>, picture: &Picture, room: Option<&[i64; 2]>) -> Option<Error> {
        let Self { lines, kinds, alphabet, .. } = self;
        let (width, height, last) = (picture.width, picture.rows.len(), &lines[block.end - 1]);
        let is_spelled = alphabet.only().is_none() || alphabet.is_numeric() && !picture.has_blanks;
        let parts_boards = |&at: &usize| {
            let parts_rows = !self.has_empty_rows() && lines[at].text.is_empty() && at > block.start + 1;
            kinds[at] == Kind::Blank
                && (parts_rows || kinds.get(at + 1) == Some(&Kind::Comment) && room.is_none())
        };
        let is_banner = |&at: &usize| {
            let is_line = lines[at].text.trim().bytes().all(|byte| byte == b'#');
            kinds[at] == Kind::Row
                && is_line
                && kinds[at.max(1) - 1..].iter().take(3).any(|&it| it == Kind::Comment)
        };
        // Pictures in a collection each have a title.
        let is_interrupted = kinds[block.end..].contains(&Kind::Row) && block.start == 0;
        let is_doubled = |symbol: &str| {
            let is_paired = |(_, row): &(_, Row)| !row.text.replace(&symbol.repeat(2), "").contains(symbol);
            !symbol.is_ascii() && width > 4 && picture.rows.iter().all(is_paired)
        };
        let (line, fault) = if let Some(number) =
            picture.short_row().filter(|_| is_spelled && !alphabet.has("."))
        {
            (number, format!("this row has fewer cells than the widest, which has {width}"))
        } else if let Some([_, rows]) = room.filter(|size| is_spelled && size[0] == width as i64) {
            (
                last.number,
                format!("the size gives {rows} rows and there are {height}, so the file was cut short"),
            )
        } else if let Some(at) = block.clone().find(parts_boards).or(is_interrupted.then_some(block.end)) {
            (
                lines[at].number,
                "another board may begin here; remove it, or put the size on the first line".into(),
            )
        } else if let Some(at) = block.clone().find(is_banner).filter(|_| picture.short_row().is_some()) {
            (lines[at].number, "this could be a row or part of a comment; remove it if it is no row".into())
        } else if alphabet.only().is_some_and(is_doubled) {
            (last.number, "every symbol comes twice, so a cell could be one character or two".into())
        } else if width == 1 && (alphabet.is_numeric() || !alphabet.is_standard()) {
            (last.number, "a single column does not show how wide the board is".into())
        } else {
            return None;
        };
        Some(Error::invalid(fault).at_line(line).advising("; --from grid reads the rows as they are"))
    }

    /// The first line that would be skipped but was probably meant as a row. Numbers above `sized` give the size.
    fn damaged_line(&self, sized: usize) -> Option<usize> {
        let first_row = self.kinds.iter().position(|&kind| kind == Kind::Row)?;
        (0..self.lines.len()).find(|&at| {
            let (row, cells) = (&self.rows[at], || self.rows[at].cells().map(|cell| cell.1));
            let is_as_wide = row.width == self.model.width;
            let is_header = || at < first_row && is_as_wide && heading::counts_up(cells());
            let is_inside =
                at > 0 && self.kinds.get(at - 1..at + 2).is_some_and(|it| [it[0], it[2]] == [Kind::Row; 2]);
            let is_digits = || self.alphabet.is_numeric() && cells().all(|cell| number(cell).is_some());
            match self.kinds[at] {
                Kind::Numbers if at > first_row && !is_inside => {
                    is_digits() && row.separator == self.model.separator
                }
                Kind::Numbers => at >= sized && (is_inside || self.alphabet.is_numeric()) && !is_header(),
                Kind::Text => {
                    (is_as_wide && is_inside || is_digits() || resembles(row, &self.alphabet)) && !is_header()
                }
                _ => false,
            }
        })
    }

    /// Says why a line is no row.
    fn damage(&self, at: usize) -> Error {
        let (line, alphabet) = (&self.lines[at], self.alphabet);
        let stray = self.rows[at].cells().map(|cell| cell.1).find(|cell| !alphabet.has(cell));
        let Some(stray) =
            stray.filter(|_| self.kinds[at] != Kind::Numbers || self.rows[at].width == self.model.width)
        else {
            return line.fault("this is neither a whole row nor the size of the grid; mend it or remove it");
        };
        let error = line
            .fault(format!("unexpected {} in a picture, whose other rows hold {alphabet}", quoted(stray)));
        let may_be_state = alphabet.is_numeric() && stray.parse::<u8>().is_ok();
        error.advising(if may_be_state { super::STATES_ADVICE } else { "" })
    }
}

/// Whether two of every three cells are symbols of the grid.
fn resembles(row: &Row, alphabet: &Alphabet) -> bool {
    let cells = || row.cells().filter(|(_, cell)| !matches!(*cell, "," | ";"));
    cells().filter(|(_, cell)| !alphabet.has(cell)).count() * 3 <= cells().count()
}
