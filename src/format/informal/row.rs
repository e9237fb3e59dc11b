//! A line of text as the cells of a grid: packed, or parted by spaces or by a spreadsheet's separator.

/// A cell as it is written. A blank one is empty, and 0 and 1 have one spelling each.
pub type Symbol<'a> = &'a str;

/// In the order in which they are tried. With a semicolon or a tab, a comma is a decimal mark.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
const BRACKETS: [(char, char); 7] =
    [('[', ']'), ('(', ')'), ('{', '}'), ('|', '|'), ('│', '│'), ('"', '"'), ('\'', '\'')];
/// These have too few letters to be told from a packed row as other words are.
const SHORT_WORDS: [&str; 3] = ["on", "off", "no"];
/// Follows a character to have it drawn as an emoji.
const EMOJI_MARK: char = '\u{fe0f}';

#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    Packed,
    Spaced,
    Fields(char),
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: &'a str,
    pub split: Split,
    /// Its first two symbols, or blanks.
    pub symbols: [Symbol<'a>; 2],
    pub has_more_symbols: bool,
    /// The cells from the first that is not blank to the last.
    pub width: usize,
}

impl<'a> Row<'a> {
    pub fn new(line: &'a str) -> Self {
        let text = unwrapped(line.trim_end());
        let separators = SEPARATORS.into_iter().filter(|&separator| text.trim_start().contains(separator));
        let spaced = text.trim_start().contains(' ').then_some(Split::Spaced);
        let mut parted = separators.map(Split::Fields).chain(spaced).map(|split| Self::survey(text, split));
        parted.find_map(|(row, are_cells)| are_cells.then_some(row)).unwrap_or_else(|| Self::packed(text))
    }

    /// Also says whether the parts are single cells.
    pub fn survey(text: &'a str, split: Split) -> (Self, bool) {
        let mut row = Self { text, split, symbols: [""; 2], has_more_symbols: false, width: 0 };
        let (mut first, mut are_cells) = (None, true);
        row.clone().for_each_cell(|x, symbol| {
            are_cells = are_cells && (symbol.len() == 1 || is_cell(symbol));
            row.note(symbol);
            row.width = x + 1 - *first.get_or_insert(x);
        });
        (row, are_cells)
    }

    fn packed(text: &'a str) -> Self {
        let mut row =
            Self { text, split: Split::Packed, symbols: [""; 2], has_more_symbols: false, width: 0 };
        let cells = text.trim();
        if cells.is_ascii() {
            // A large picture is far quicker to go through by bytes.
            let mut is_seen = [false; 256];
            cells.bytes().for_each(|byte| is_seen[usize::from(byte)] = true);
            let seen = (b'!'..=b'~').chain(0..b'\t').filter(|&byte| is_seen[usize::from(byte)]);
            let mut places: Vec<_> = seen.filter_map(|byte| cells.find(char::from(byte))).take(3).collect();
            places.sort_unstable();
            places.into_iter().for_each(|at| row.note(&cells[at..=at]));
        } else {
            row.clone().for_each_cell(|_, symbol| row.note(symbol));
        }
        Self { width: cells.chars().filter(|&c| c != EMOJI_MARK).count(), ..row }
    }

    fn note(&mut self, symbol: Symbol<'a>) {
        match self.symbols.iter_mut().find(|known| known.is_empty() || is_same(known, symbol)) {
            Some(place) => *place = symbol,
            None => self.has_more_symbols = true,
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
        self.symbols.into_iter().filter(|symbol| !symbol.is_empty())
    }

    /// Visits each cell that is not blank, with its column.
    #[inline]
    pub fn for_each_cell(&self, mut visit: impl FnMut(usize, Symbol<'a>)) {
        let text = self.text;
        match self.split {
            Split::Packed => {
                let cells = text.char_indices().filter(|&(_, c)| c != EMOJI_MARK).enumerate();
                let drawn = cells.filter(|(_, (_, c))| !c.is_whitespace());
                drawn.for_each(|(x, (at, c))| visit(x, &text[at..at + c.len_utf8()]));
            }
            Split::Spaced => text.split_whitespace().enumerate().for_each(|(x, word)| visit(x, symbol(word))),
            Split::Fields(separator) => {
                // Fields are mostly a byte long, too short for the usual search for a character to pay.
                let fields = text.split([separator]).map(symbol).enumerate();
                fields.filter(|(_, field)| !field.is_empty()).for_each(|(x, field)| visit(x, field));
            }
        }
    }

    /// The blanks before its first cell, in characters or in fields.
    pub fn indent(&self) -> usize {
        match self.split {
            Split::Fields(separator) => {
                self.text.split(separator).take_while(|field| symbol(field).is_empty()).count()
            }
            _ => self.text.chars().take_while(|c| c.is_whitespace()).count(),
        }
    }
}

/// Case matters in a letter, but not in a word.
#[inline]
pub fn is_same(a: Symbol, b: Symbol) -> bool {
    match (a.as_bytes(), b.as_bytes()) {
        ([a], [b]) => a == b,
        _ => a.eq_ignore_ascii_case(b),
    }
}

/// A row of source code or of a ruled table, without what is around it.
fn unwrapped(line: &str) -> &str {
    let item = line.trim_start().trim_end_matches([',', ';']);
    let inside = |&(open, close): &(char, char)| {
        item.strip_prefix(open)?.strip_suffix(close).filter(|inside| open == '|' || !inside.contains(close))
    };
    BRACKETS.iter().find_map(inside).unwrap_or(line)
}

#[inline]
pub fn symbol(field: &str) -> Symbol<'_> {
    if field.len() == 1 && field != " " {
        return field;
    }
    let field = field.trim();
    let unquoted = ['"', '\''].iter().find_map(|&quote| field.strip_prefix(quote)?.strip_suffix(quote));
    let field = unquoted.unwrap_or(field).trim().trim_end_matches(EMOJI_MARK);
    match number(field) {
        Some(0.0) => "0",
        Some(1.0) => "1",
        _ => field,
    }
}

/// `010` is not a number but a row.
pub fn number(text: &str) -> Option<f64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
    if !matches!(digits, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.' | b',' | b'e' | b'E', ..]) {
        return None;
    }
    text.parse().or_else(|_| text.replacen(',', ".", 1).parse()).ok()
}

/// One character, a number or a word.
fn is_cell(text: &str) -> bool {
    let is_word = || {
        let mut letters = text.chars();
        let first = letters.next();
        let second = letters.find(|&c| Some(c) != first);
        let is_varied = letters.any(|c| Some(c) != first && Some(c) != second);
        is_varied && text.chars().all(char::is_alphabetic)
            || SHORT_WORDS.iter().any(|word| is_same(word, text))
    };
    text.chars().nth(1).is_none() || number(text).is_some() || is_word()
}
