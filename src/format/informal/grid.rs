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
use super::picture::GridPicture;
use super::row::{TextRow, number, symbol};
use crate::cells::Rect;
use crate::format::{FoundPattern, InputFormat, Loaded, ReadOptions, TextLine, plaintext, stated_rule};
use crate::rule::Rule;
use crate::{Error, Result};

/// The memory that a line takes while a grid is read.
pub const LINE_BYTES: usize = 2 * size_of::<(usize, TextRow)>();

/// What a line in or around a grid is taken for.
#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Blank,
    Comment,
    Row,
    /// A few whole numbers, such as a size.
    Numbers,
    Text,
}

/// The lines of a text that may hold a grid, with what each of them is taken for.
pub struct TextGrid<'a> {
    lines: &'a [TextLine<'a>],
    rows: Vec<TextRow<'a>>,
    kinds: Vec<LineKind>,
    alphabet: Alphabet<'a>,
    /// The longest row, which shows how cells are parted.
    longest: TextRow<'a>,
    rule: &'a Rule,
    reading: ReadOptions<'a>,
}

pub fn read(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let rule = reading.rule_of_states(stated_rule::find(lines, reading).ok().flatten());
    // With no memory to look at all the lines, the first ones say whether the refusal is this reader's.
    let held = reading.holding(lines.len() * LINE_BYTES);
    let seen = if held.is_ok() { lines } else { &lines[..lines.len().min(100)] };
    let grid = TextGrid::new(seen, &rule, *held.as_ref().unwrap_or(&reading))?;
    let block = grid.first_block()?;
    let is_row = |&at: &usize| {
        grid.kinds[at] == LineKind::Row || grid.kinds[at] == LineKind::Blank && grid.has_empty_rows()
    };
    let sizes = heading::sizes(&lines[..block.start]);
    let picture = grid.picture(block.clone().filter(is_row), &sizes);
    if reading.from == Some(InputFormat::Grid) || reading.live.is_some() || grid.is_board(&block, &picture) {
        return Some(held.and_then(|_| grid.read(block, &picture, &sizes)));
    }
    let is_mostly_rows =
        grid.count(LineKind::Row) >= grid.count(LineKind::Text) && grid.alphabet.is_familiar();
    is_mostly_rows.then(|| grid.damaged_line(0))?.map(|at| Err(grid.damage(at)))
}

impl<'a> TextGrid<'a> {
    pub fn new(lines: &'a [TextLine<'a>], rule: &'a Rule, reading: ReadOptions<'a>) -> Option<Self> {
        // A row may begin with `#` too, so that marks a comment for sure only before words.
        let is_comment = |line: &TextLine| {
            let is_row = |text: &str| !text.contains(char::is_alphanumeric) || !text.contains(' ');
            heading::may_be_comment(line) && !line.text.trim().strip_prefix('#').is_some_and(is_row)
        };
        let row =
            |line: &TextLine<'a>| if is_comment(line) { TextRow::default() } else { TextRow::new(line.text) };
        let mut rows: Vec<_> = lines.iter().map(row).collect();
        let alphabet = Alphabet::of(&rows, if reading.live.is_some() { 1 } else { rule.last_state() })?;
        let longest =
            *rows.iter().filter(|row| alphabet.holds(row)).max_by_key(|row| row.text.trim().len())?;
        let (mut kinds, mut is_heading) = (Vec::new(), !begins_with_usual_row(&rows, &longest, &alphabet));
        for (line, row) in lines.iter().zip(&mut rows) {
            // One field such as `#N/A` hides how its line is parted, and would let the row pass for a comment.
            let parted = || TextRow::parted_by(line.text, longest.separator);
            let is_plain = alphabet.holds(row) && !is_comment(line);
            *row = (!is_plain).then(parted).filter(|parted| parted.width >= longest.width).unwrap_or(*row);
            // In a grid of digits, a size such as `10` holds the symbols too.
            let is_odd = is_heading && row.width < longest.width || row.separator != longest.separator;
            let is_numbers = || heading::numbers(line.text).is_some();
            let is_remark = || !alphabet.has("#") || line.text.contains(char::is_alphanumeric);
            kinds.push(match row.width {
                0 if is_comment(line) => LineKind::Comment,
                0 => LineKind::Blank,
                _ if alphabet.holds(row) && !(is_odd && alphabet.only().is_none() && is_numbers()) => {
                    LineKind::Row
                }
                _ if is_numbers() => LineKind::Numbers,
                _ if heading::may_be_comment(line) && is_remark() && !resembles(row, &alphabet) => {
                    LineKind::Comment
                }
                _ => LineKind::Text,
            });
            is_heading &= kinds.last() != Some(&LineKind::Row);
        }
        Some(Self { lines, rows, kinds, alphabet, longest, rule, reading })
    }

    /// Reads lines that are all meant as rows, as those of an array are.
    pub fn read_all(&self) -> Option<Result<Loaded>> {
        let Self { alphabet, longest, reading, .. } = self;
        if let Some(at) = self.rows.iter().position(|row| !alphabet.holds(row)) {
            return (alphabet.is_standard() && longest.width > 2).then(|| Err(self.damage(at)));
        }
        let is_plain =
            alphabet.is_standard() || reading.live.is_some() || reading.from == Some(InputFormat::Grid);
        (is_plain || self.lines.len() > 1 && longest.width > 1)
            .then(|| self.draw(&self.picture(0..self.lines.len(), &[])))
    }

    fn count(&self, kind: LineKind) -> usize {
        self.kinds.iter().filter(|&&other| other == kind).count()
    }

    /// Returns the indexes of the lines from the first row to the last before other text or another picture's name.
    fn first_block(&self) -> Option<Range<usize>> {
        // A spreadsheet of one symbol writes a dead row as bare separators, also above and below the others.
        let is_sparse = self.alphabet.only().is_some() && self.longest.has_fields();
        let is_row = |&at: &usize| {
            self.kinds[at] == LineKind::Row
                || is_sparse && self.kinds[at] == LineKind::Blank && self.rows[at].has_fields()
        };
        let goes_on = |&at: &usize| {
            !matches!(self.kinds[at], LineKind::Numbers | LineKind::Text)
                && !plaintext::is_name(&self.lines[at])
        };
        let first = self.kinds.iter().position(|&kind| kind == LineKind::Row)?;
        let start = (0..=first).rev().take_while(is_row).last()?;
        Some(start..(first..self.lines.len()).take_while(goes_on).filter(is_row).last()? + 1)
    }

    /// Tells a picture from the rules, bullets and stray letters that prose and source code have too.
    fn is_board(&self, block: &Range<usize>, picture: &GridPicture) -> bool {
        let (width, height, alphabet) = (picture.width, picture.rows.len(), self.alphabet);
        let has_live_cell = picture.rows.iter().flat_map(TextRow::symbols).any(|it| liveliness(it) >= 0);
        let (is_alone, is_shaped) = (self.count(LineKind::Text) == 0, height > 1 && width > 1);
        // The Life Lexicon indents its pictures with a tab.
        let is_set_apart =
            !self.kinds[block.end..].contains(&LineKind::Text) || self.longest.text.starts_with('\t');
        match (alphabet.is_standard(), alphabet.is_familiar()) {
            // Some rows of a table of numbers happen to hold only two.
            _ if alphabet.is_numeric() && alphabet.meaning(None, false).is_err() => false,
            (true, _) => is_alone || has_live_cell && (is_shaped || is_set_apart && height.max(width) > 2),
            (_, true) => is_shaped && (has_live_cell || is_alone) || is_alone && width > 3,
            _ => is_shaped && width > 2 && (is_alone || picture.short_row().is_none()),
        }
    }

    fn picture(&self, rows: impl Iterator<Item = usize>, sizes: &[[i64; 2]]) -> GridPicture<'a> {
        let (line_numbers, rows) = rows.map(|at| (self.lines[at].number, self.rows[at])).unzip();
        GridPicture::new(line_numbers, rows, self.alphabet, sizes)
    }

    fn draw(&self, picture: &GridPicture) -> Result<Loaded> {
        let is_symbol = |live: &&str| self.alphabet.only().is_none() && self.alphabet.has(live);
        let stated = || self.lines.iter().flat_map(heading::live_symbols).find(is_symbol);
        let mut loaded = picture.draw(self.reading.live.map(symbol).or_else(stated), self.reading)?;
        loaded.document.moment.rule = self.rule.clone();
        Ok(loaded)
    }

    /// Whether an empty line is a row. Where dead cells are spelled out it is not, except in plaintext.
    fn has_empty_rows(&self) -> bool {
        self.alphabet.only().is_some() || self.alphabet.has(".") && self.longest.separator.is_none()
    }

    fn read(&self, block: Range<usize>, picture: &GridPicture, sizes: &[[i64; 2]]) -> Result<FoundPattern> {
        let [width, height] = [picture.width, picture.rows.len()].map(|side| side as i64);
        let (is_exact, is_asked) =
            (sizes.contains(&[width, height]), self.reading.from == Some(InputFormat::Grid));
        let larger = sizes.iter().filter(|size| !is_exact && size[0] >= width && size[1] >= height);
        let (larger_size, is_ragged) =
            (larger.min_by_key(|size| size[0] != width), picture.short_row().is_some());
        // A ragged grid of digits is refused for being ragged, whatever stands above it.
        if let Some(at) = self.damaged_line(if is_exact || is_ragged && !is_asked { block.start } else { 0 })
        {
            return Err(self.damage(at));
        }
        // Rows further down belong to another picture only if the first picture has a title or its size too.
        let has_more_rows = self.kinds[block.end..].contains(&LineKind::Row);
        if has_more_rows && block.start == 0 {
            return Err(self.lines[block.end].fault("this line interrupts the rows; remove it, or any frame"));
        }
        let is_settled = is_asked || is_exact && !is_ragged && width > 1;
        if let Some((line, ambiguity)) = self.ambiguity(&block, picture, larger_size).filter(|_| !is_settled)
        {
            let error = Error::invalid(ambiguity).at_line(line);
            return Err(error.advising_in_shell("; --from grid reads the rows as they are"));
        }
        let mut loaded = self.draw(picture)?;
        if let Some(&[columns, rows]) = larger_size.filter(|_| self.alphabet.only().is_some()) {
            // The size tells of dead cells that were left blank, also above and to the left.
            let empty =
                self.kinds[..block.start].iter().rev().take_while(|&&kind| kind == LineKind::Blank).count();
            let corner = [(picture.margin as i64).min(columns - width), (empty as i64).min(rows - height)];
            loaded.document.moment.cells = loaded.document.moment.cells.shifted(corner);
            loaded.document.frame = Some(Rect::new(0, 0, columns as u64, rows as u64));
        }
        let end = if has_more_rows { block.end } else { self.lines.len() };
        let aside = (0..end).filter(|&at| self.kinds[at] != LineKind::Row);
        heading::keep_words(aside.map(|at| &self.lines[at]), &mut loaded);
        let note = || format!("the picture ends at line {}", self.lines[end - 1].number);
        loaded.notes.extend(has_more_rows.then(note));
        Ok(FoundPattern::new(loaded, 0..end))
    }

    /// Returns a line and a reason why the picture may not be one whole board. `larger_size` is a size above the
    /// picture that it fits but does not fill.
    fn ambiguity(
        &self,
        block: &Range<usize>,
        picture: &GridPicture,
        larger_size: Option<&[i64; 2]>,
    ) -> Option<(usize, &str)> {
        let Self { lines, kinds, alphabet, .. } = self;
        let (width, last) = (picture.width, lines[block.end - 1].number);
        let is_spelled = alphabet.only().is_none() || alphabet.is_numeric() && !picture.has_blanks;
        let short_row = picture.short_row().filter(|_| is_spelled && !alphabet.has("."));
        let is_cut = is_spelled && larger_size.is_some_and(|size| size[0] == width as i64);
        let is_comment = |at: usize| kinds.get(at) == Some(&LineKind::Comment);
        let gap = block.clone().filter(|&at| kinds[at] == LineKind::Blank).find(|&at| {
            !self.has_empty_rows() && lines[at].text.is_empty() && at > block.start + 1
                || is_comment(at + 1) && larger_size.is_none()
        });
        let banner = block.clone().filter(|&at| kinds[at] == LineKind::Row).find(|&at| {
            let stands_out = self.rows[at].width != self.rows[block.end - 1].width || block.len() == 1;
            lines[at].text.trim_matches('#').is_empty()
                && stands_out
                && (is_comment(at + 1) || is_comment(at.max(1) - 1))
        });
        let is_column = width == 1 && (alphabet.is_numeric() || !alphabet.is_standard());
        let line_number = |at: usize| lines[at].number;
        let ambiguities = [
            (short_row.and_then(|_| picture.long_row()), "this row has more cells than the others"),
            (short_row, "this row has fewer cells than the widest"),
            (is_cut.then_some(last), "there are fewer rows than the size gives, so the file was cut short"),
            (gap.map(line_number), "another board may begin here; remove it, or put the size on top"),
            (banner.map(line_number), "this could be a row or part of a comment"),
            (picture.may_be_stretched.then_some(last), "a cell could be one character wide or two"),
            (is_column.then_some(last), "a single column does not show how wide the board is"),
        ];
        ambiguities.into_iter().find_map(|(line, ambiguity)| Some((line?, ambiguity)))
    }

    /// Finds the first line that would be skipped but was probably meant as a row. Numbers above the index `sized` give
    /// the size.
    fn damaged_line(&self, sized: usize) -> Option<usize> {
        let first_row = self.kinds.iter().position(|&kind| kind == LineKind::Row)?;
        (0..self.lines.len()).find(|&at| {
            let (row, cells) = (&self.rows[at], || self.rows[at].cells().map(|cell| cell.1));
            let is_as_wide = row.width == self.longest.width;
            let is_header = || at < first_row && is_as_wide && heading::counts_up(cells());
            let is_inside = at > 0
                && self.kinds.get(at - 1..at + 2).is_some_and(|it| [it[0], it[2]] == [LineKind::Row; 2]);
            let is_digits = || self.alphabet.is_numeric() && cells().all(|cell| number(cell).is_some());
            match self.kinds[at] {
                LineKind::Numbers if at > first_row && !is_inside => {
                    is_digits() && row.separator == self.longest.separator
                }
                LineKind::Numbers => at >= sized && (is_inside || self.alphabet.is_numeric()) && !is_header(),
                LineKind::Text => {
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
        let Some(stray) = stray
            .filter(|_| self.kinds[at] != LineKind::Numbers || self.rows[at].width == self.longest.width)
        else {
            return line.fault("this is neither a whole row nor the size of the grid; mend it or remove it");
        };
        let error = line
            .fault(format!("unexpected {} in a picture, whose other rows hold {alphabet}", quoted(stray)));
        let may_be_state =
            alphabet.is_numeric() && stray.parse::<u8>().is_ok() && self.reading.live.is_none();
        if may_be_state { super::with_states_advice(error, self.rule) } else { error }
    }
}

/// Whether the first line of the grid's symbols has three fields or more, and as many as most lines have. It is then a
/// row and not a size, even if another row is longer.
fn begins_with_usual_row(rows: &[TextRow], longest: &TextRow, alphabet: &Alphabet) -> bool {
    let parted = || rows.iter().filter(|row| row.separator.is_some() && row.separator == longest.separator);
    let is_usual = |width| 2 * parted().filter(|row| row.width == width).count() > parted().count();
    let first = parted().find(|row| row.width > 0 && alphabet.holds(row));
    first.is_some_and(|row| row.width > 2 && is_usual(row.width))
}

/// Whether two of every three cells are symbols of the grid.
fn resembles(row: &TextRow, alphabet: &Alphabet) -> bool {
    let cells = || row.cells().filter(|(_, cell)| !matches!(*cell, "," | ";"));
    cells().filter(|(_, cell)| !alphabet.has(cell)).count() * 3 <= cells().count()
}
