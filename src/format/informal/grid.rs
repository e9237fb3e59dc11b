//! A grid of two symbols, with whatever is written above and below it. Standard plaintext is one.
//!
//! ```text
//! split each line into cells, and take the two symbols of the stretch of lines that looks most like a board
//! a line that holds only these is a row; one that mostly holds them is a damaged row, which is an error
//! the picture is the first block of rows that is more than a stray mark among the text
//! ```

use std::ops::Range;

use super::alphabet::PLAINTEXT_LIVE;
use super::drawing::Picture;
use super::row::Row;
use super::sheet::{Kind, Sheet};
use super::{Rewritten, heading};
use crate::Result;
use crate::format::{Found, Line, Loaded, Reading, Source, plaintext};

/// A text with this many stray marks before any board is prose. Each costs a look at all the lines.
const STRAY_BLOCKS: usize = 100;

pub fn read(lines: &[Line], reading: Reading) -> Option<Result<Found>> {
    if let Some(marked) = with_one_live_symbol(lines, reading.live) {
        let found = read(&marked.lines(), Reading { live: None, ..reading })?;
        let note = "every symbol but '.' is read as live".to_owned();
        return Some(found.map(|mut found| {
            found.loaded.notes.extend(reading.live.is_none().then_some(note));
            found
        }));
    }
    let unnumbered = heading::without_row_numbers(lines);
    let lines = unnumbered.as_deref().unwrap_or(lines);
    let reading = match reading.holding(lines.len() * size_of::<Row>()) {
        Ok(reading) => reading,
        Err(error) => return is_mostly_rows(lines).then_some(Err(error)),
    };
    let mut sheet = Sheet::new(lines)?;
    sheet.set_aside_banners();
    let is_asked = reading.from == Some(Source::Grid) || reading.live.is_some();
    let (mut start, mut strays) = (0, 0..STRAY_BLOCKS);
    let block = loop {
        let block = strays.next().and_then(|_| sheet.block_from(start))?;
        if is_asked || sheet.is_board(&block) {
            break block;
        }
        if let Some(error) = sheet.damage(&block, reading).filter(|_| sheet.is_mostly_rows()) {
            return Some(Err(error));
        }
        start = block.end;
    };
    let found = sheet.draw(block, reading);
    Some(found.map(|mut found| {
        found
            .loaded
            .notes
            .extend(unnumbered.is_some().then(|| "the first column is read as row numbers".into()));
        found
    }))
}

/// Reads lines that are all meant as rows, as those of an array are. Also gives the width of the widest.
pub fn read_rows(lines: &[Line], reading: Reading) -> Option<Result<(Loaded, usize)>> {
    let reading = match reading.holding(lines.len() * size_of::<Row>()) {
        Ok(reading) => reading,
        Err(error) => return Some(Err(error)),
    };
    let sheet = Sheet::new(lines)?;
    let (block, alphabet) = (0..lines.len(), sheet.alphabet);
    let width = sheet.rows.iter().map(|row| row.width).max()?;
    if !sheet.rows.iter().all(|row| alphabet.holds(row)) {
        return sheet.damage(&block, reading).filter(|_| alphabet.is_familiar() && width > 2).map(Err);
    }
    let is_plain = alphabet.is_standard() || reading.live.is_some() || reading.from == Some(Source::Grid);
    (is_plain || lines.len() > 1 && width > 1).then(|| {
        let picture =
            Picture { rows: block.map(|at| (lines[at].number, &sheet.rows[at])).collect(), alphabet };
        Ok((picture.draw(reading.live, reading)?, width))
    })
}

/// Judged by the first lines alone, for when there is no memory to look at all.
fn is_mostly_rows(lines: &[Line]) -> bool {
    Sheet::new(&lines[..lines.len().min(100)]).is_some_and(|sheet| sheet.is_mostly_rows())
}

/// Plaintext may mark some live cells with another letter. Gives such a picture in `.` and `O` alone.
fn with_one_live_symbol(lines: &[Line], live: Option<&str>) -> Option<Rewritten> {
    let is_drawn = |line: &&Line| plaintext::comment(line).is_none();
    let has = |symbol: char| lines.iter().filter(is_drawn).any(|line| line.text.contains(symbol));
    let is_row = |line: &Line| line.text.trim().chars().all(|c| c == '.' || PLAINTEXT_LIVE.contains(&c));
    let kinds = PLAINTEXT_LIVE.into_iter().filter(|&symbol| has(symbol)).count();
    if kinds < 2 || !has('.') || !lines.iter().filter(is_drawn).all(is_row) {
        return None;
    }
    let mut marked = Rewritten::default();
    for line in lines {
        marked.text.extend(line.text.chars().map(|c| match c {
            _ if !is_drawn(&line) || !PLAINTEXT_LIVE.contains(&c) => c,
            _ if live.is_none_or(|live| live.contains(c)) => 'O',
            _ => '.',
        }));
        marked.end_line(line.number);
    }
    Some(marked)
}

impl Sheet<'_> {
    fn draw(&self, mut block: Range<usize>, reading: Reading) -> Result<Found> {
        if let Some(error) = self.damage(&block, reading) {
            return Err(error);
        }
        let mut notes = Vec::new();
        let drawn = |block: &Range<usize>| block.clone().filter(|&at| self.kinds[at] != Kind::Comment);
        let width = self.rows[block.start].width;
        let is_rectangle = drawn(&block).all(|at| [0, width].contains(&self.rows[at].width));
        let gap = drawn(&block).find(|&at| self.kinds[at] == Kind::Blank);
        // Where dead cells are spelled out, an empty line is no row. Plaintext says that it is one.
        let skips_gaps = !self.alphabet.is_single()
            && !self.alphabet.has(".")
            && (is_rectangle || self.alphabet.is_numeric());
        if let Some(gap) = gap {
            let (number, height) = (self.lines[gap].number, self.count(Kind::Row, block.start..gap));
            let next = (gap..block.end).skip_while(|&at| self.kinds[at] != Kind::Row);
            let is_repeat =
                height > 1 && next.take_while(|&at| self.kinds[at] == Kind::Row).count() == height;
            let is_dead_row = |at| matches!(self.rows[at], Row { symbols: [".", ""], width: 2.., .. });
            if skips_gaps && (is_repeat || !is_rectangle) {
                block.end = gap;
            } else if skips_gaps {
                notes.push(format!("line {number} is empty, and is not read as a row"));
            } else if is_rectangle && drawn(&block).any(is_dead_row) {
                notes.push(format!("line {number} is empty, and is read as a row of dead cells"));
            }
        }
        let rows = drawn(&block).filter(|&at| !skips_gaps || self.kinds[at] == Kind::Row);
        let picture = Picture {
            rows: rows.map(|at| (self.lines[at].number, &self.rows[at])).collect(),
            alphabet: self.alphabet,
        };
        if self.alphabet.is_numeric() {
            notes.extend(picture.doubt_about_shape());
        }
        let mut loaded = picture.draw(self.live(reading), reading)?;
        loaded.notes.extend(notes);

        // What follows may be the heading of another picture.
        let is_last = self.count(Kind::Row, block.end..self.lines.len()) == 0;
        let comments =
            self.kinds[block.end..].iter().take_while(|kind| matches!(kind, Kind::Blank | Kind::Comment));
        let (end, kept) =
            if is_last { (block.end + comments.count(), self.lines.len()) } else { (block.end, block.end) };
        let others = (0..kept)
            .filter(|&at| self.kinds[at] != Kind::Row && self.kinds[at] != Kind::Blank || at < block.start);
        heading::keep(others.map(|at| &self.lines[at]), self.lines[block.start].number, &mut loaded);
        let start = if self.count(Kind::Row, 0..block.start) == 0 { 0 } else { block.start };
        Ok(Found { loaded, span: start..end, has_rule: false })
    }
}
