//! Reads the runs of an RLE file.
//!
//! In a soup, digits, `b` and `o` follow each other at random, so a branch on them is mostly mispredicted.
//! `short_runs` takes those bytes through a table instead and gathers cells in a word. `symbol` does the rest.

use crate::base::limits::RLE_SPAN;
use crate::cells::Cells;
use crate::format::collector::CellCollector;
use crate::format::states::StateNumbering;
use crate::format::text::{TextLine, symbol_at};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// The kinds of byte that `short_runs` knows. The digits 1 to 9 are their own kinds, and all else is 0.
const DEAD: usize = 10;
const LIVE: usize = 11;
const KINDS: [u8; 256] = {
    let mut kinds = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            digit @ b'1'..=b'9' => digit - b'0',
            b'b' | b'.' => DEAD as u8,
            b'o' | b'A' => LIVE as u8,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

/// How many cells a byte adds and their bits, indexed by its kind and that of the next byte. A letter adds one cell,
/// and a digit before it the others. Anything else counts as 64 cells, which never fit.
const CELLS: [(u8, u8); 256] = {
    let mut cells = [(64, 0); 256];
    let mut pair = 0;
    while pair < 256 {
        cells[pair] = match (pair / 16, pair % 16) {
            (DEAD, _) => (1, 0),
            (LIVE, _) => (1, 1),
            (digit @ 1..=9, DEAD) => (digit as u8 - 1, 0),
            (digit @ 1..=9, LIVE) => (digit as u8 - 1, ((1 << (digit - 1)) - 1) as u8),
            _ => (64, 0),
        };
        pair += 1;
    }
    cells
};

/// A parser that takes the runs of RLE a line at a time, and collects their cells.
#[derive(Default)]
pub struct RleBody {
    collector: CellCollector,
    pub states: StateNumbering,
    /// The next `filled` cells from (`x`, `y`), not yet collected.
    word: u64,
    filled: u64,
    x: u64,
    y: u64,
    /// The length of the longest row that has ended.
    widest: u64,
    /// The count whose digits are being read, or 0.
    count: u64,
    /// A letter from `p` to `y`, whose meaning depends on the next symbol.
    prefix: Option<u8>,
    closed: bool,
    last_line: usize,
}

impl RleBody {
    pub fn new(states: StateNumbering, memory: Allowance) -> Self {
        Self { collector: CellCollector::new(memory), states, ..Self::default() }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Counts the rows that have been begun.
    pub fn rows(&self) -> u64 {
        self.y + u64::from(self.x + self.filled > 0 || self.prefix.is_some())
    }

    /// Returns the length of the longest row, with any dead cells that it spells out at its end.
    pub fn columns(&self) -> u64 {
        self.widest.max(self.x + self.filled)
    }

    /// Reads a line of runs. A run may continue from one line to the next.
    pub fn add(&mut self, line: TextLine) -> Result<()> {
        if !line.is_blank() {
            self.last_line = line.number;
        }
        let bytes = line.text.as_bytes();
        let mut at = 0;
        while !self.closed {
            if self.prefix.is_none() && self.count == 0 {
                at += self.short_runs(&bytes[at..]);
            }
            let Some(&byte) = bytes.get(at) else { break };
            if !self.symbol(byte).map_err(|error| error.at_line(line.number))? {
                return Err(line.fault(format!("unexpected {} in RLE data", symbol_at(line.text, at))));
            }
            at += 1;
        }
        Ok(())
    }

    /// Takes bytes for as long as their cells fit in the word, and says how many it took.
    fn short_runs(&mut self, bytes: &[u8]) -> usize {
        let (mut word, mut filled, mut taken) = (self.word, self.filled, 0);
        let mut pair = bytes.first().map_or(0, |&byte| KINDS[usize::from(byte)]);
        for &next in bytes.iter().skip(1) {
            pair = pair << 4 | KINDS[usize::from(next)];
            let (length, bits) = CELLS[usize::from(pair)];
            if filled + u64::from(length) >= 64 {
                break;
            }
            (word, filled, taken) = (word | u64::from(bits) << filled, filled + u64::from(length), taken + 1);
        }
        (self.word, self.filled) = (word, filled);
        taken
    }

    /// Takes any one byte, and says whether it belongs in RLE.
    fn symbol(&mut self, byte: u8) -> Result<bool> {
        if byte.is_ascii_whitespace() {
            return Ok(true);
        }
        if !matches!(byte, b'A'..=b'X') {
            self.lone_prefix()?;
        }
        match byte {
            b'0'..=b'9' => {
                self.count = self.count.saturating_mul(10).saturating_add((byte - b'0').into());
                if self.count > RLE_SPAN {
                    return Err(Error::limit(
                        "run count too large; a pattern more than 2^62 cells across needs the macrocell format",
                    ));
                }
            }
            b'b' | b'.' => self.run(0)?,
            b'o' | b'z' => self.run(1)?,
            b'A'..=b'X' => {
                let high = self.prefix.take().map_or(0, |prefix| u32::from(prefix - b'o') * 24);
                self.run(high + u32::from(byte - b'A') + 1)?;
            }
            b'p'..=b'y' => self.prefix = Some(byte),
            b'$' => {
                self.flush()?;
                self.widest = self.widest.max(self.x);
                (self.x, self.y) = (0, within_span(self.y + self.take_count())?);
            }
            b'!' => self.closed = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Deals with a prefix that no capital follows. Old two-state files use `x` and `y` for live cells, as they do `z`.
    fn lone_prefix(&mut self) -> Result<()> {
        match self.prefix.take().map(char::from) {
            None => Ok(()),
            Some('x' | 'y') => self.run(1),
            Some(letter) => Err(Error::invalid(format!("unexpected {letter:?} in RLE data"))),
        }
    }

    fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }

    fn run(&mut self, number: u32) -> Result<()> {
        let state = self.states.state(number)?;
        let length = self.take_count();
        if self.filled + length >= 64 {
            self.flush()?;
        }
        let end = within_span(self.x + self.filled + length)?;
        if state > 1 {
            self.collector.set_state((end - length) as i64, self.y as i64, length, state)?;
        }
        let live = state > 0;
        if length < 64 {
            self.word |= ((u64::from(live) << length) - u64::from(live)) << self.filled;
            self.filled += length;
            return Ok(());
        }
        if live {
            self.collector.add_run(self.x as i64, self.y as i64, length)?;
        }
        self.x = end;
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.collector.add_bits(self.x as i64, self.y as i64, std::mem::take(&mut self.word))?;
        self.x += std::mem::take(&mut self.filled);
        Ok(())
    }

    /// Returns the cells, with the body's corner at (0,0).
    pub fn finish(mut self) -> Result<Cells> {
        self.lone_prefix().and_then(|()| self.flush()).map_err(|error| error.at_line(self.last_line))?;
        if self.count > 0 {
            let error = Error::invalid("the data ends in a count with no letter after it");
            return Err(error.at_line(self.last_line));
        }
        self.collector.finish()
    }
}

fn within_span(offset: u64) -> Result<u64> {
    let message =
        "the runs reach more than 2^62 cells across; a pattern this wide needs the macrocell format";
    if offset <= RLE_SPAN { Ok(offset) } else { Err(Error::limit(message)) }
}
