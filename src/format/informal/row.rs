//! A line of text as the cells of a grid: packed, or parted by spaces or by a spreadsheet's separator.

/// A cell as it is written. A blank one is empty, and 0 and 1 have one spelling each.
pub type Symbol<'a> = &'a str;

/// The separators of cells, in the order in which they are tried. With a semicolon or a tab, a comma is a decimal mark.
pub const SEPARATORS: [char; 5] = ['\t', ';', '|', ',', ' '];

/// A line of text, split into the cells that it would have as a row of a grid.
#[derive(Clone, Copy, Default)]
pub struct TextRow<'a> {
    pub text: &'a str,
    /// The character between cells. A packed row has none.
    pub separator: Option<char>,
    /// The row's first two different symbols, or blanks.
    pub symbols: [Symbol<'a>; 2],
    pub has_more_symbols: bool,
    /// The column of the first cell that is not blank.
    pub start: usize,
    /// The number of columns from `start` to the last cell that is not blank.
    pub width: usize,
    /// Whether a blank lies between two cells that are not blank.
    pub has_gap: bool,
    /// Whether some part between separators is too long to be one cell.
    has_long_part: bool,
}

impl<'a> TextRow<'a> {
    pub fn new(line: &'a str) -> Self {
        // A program may print each row as a list.
        let list = line.trim().trim_end_matches(',').strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        let line = list.unwrap_or(line);
        let separators = SEPARATORS.into_iter().filter(|&separator| line.trim().contains(separator));
        let mut parted = separators.map(|separator| Self::parted_by(line, Some(separator)));
        parted.find(|row| !row.has_long_part).unwrap_or_else(|| Self::parted_by(line, None))
    }

    pub fn parted_by(text: &'a str, separator: Option<char>) -> Self {
        let mut row = Self { text, separator, ..Self::default() };
        for (x, cell) in row.cells() {
            match row.symbols.iter_mut().find(|known| known.is_empty() || is_same(known, cell)) {
                Some(place) => *place = cell,
                None => row.has_more_symbols = true,
            }
            row.start = if row.width == 0 { x } else { row.start };
            row.has_gap |= x > row.start + row.width;
            row.width = x + 1 - row.start;
            row.has_long_part |= cell.len() > 1 && !is_cell(cell);
        }
        row
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
        self.symbols.into_iter().filter(|symbol| !symbol.is_empty())
    }

    /// Returns each cell that is not blank, with its column. Spaces between cells count as one separator.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = (usize, Symbol<'a>)> + Clone + use<'a> {
        let mark = self.separator;
        let parts = self.text.split_inclusive(move |c| mark.is_none_or(|mark| c == mark));
        let cells = parts.map(move |part| symbol(part.strip_suffix(|c| Some(c) == mark).unwrap_or(part)));
        // U+FE0F follows a character to have it drawn as an emoji.
        let columns =
            cells.filter(move |&cell| cell != "\u{fe0f}" && (mark != Some(' ') || !cell.is_empty()));
        columns.enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// Counts the row's fields, including the blank ones.
    pub fn field_count(&self) -> usize {
        1 + self.text.bytes().filter(|&byte| Some(byte.into()) == self.separator).count()
    }

    /// Whether the row is a line of a spreadsheet, in which a field may be empty.
    pub fn has_fields(&self) -> bool {
        self.separator.is_some_and(|separator| separator != ' ')
    }
}

/// Whether two symbols are the same. Case matters in a letter, but not in a word.
#[inline]
pub fn is_same(a: Symbol, b: Symbol) -> bool {
    match (a.as_bytes(), b.as_bytes()) {
        ([a], [b]) => a == b,
        _ => a.eq_ignore_ascii_case(b),
    }
}

#[inline]
pub fn symbol(field: &str) -> Symbol<'_> {
    if matches!(field.as_bytes(), [b'!'..=b'~']) {
        return field;
    }
    let field = field.trim_matches([' ', '\t', '"', '\'']);
    match number(field) {
        Some(0.0) => "0",
        Some(1.0) => "1",
        _ => field,
    }
}

/// Parses a number, which may have a decimal comma. `010` is not a number but a row.
pub fn number(text: &str) -> Option<f64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
    if !matches!(digits, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.' | b',' | b'e' | b'E', ..]) {
        return None;
    }
    text.parse().or_else(|_| text.replacen(',', ".", 1).parse()).ok()
}

/// Whether a text is one character, a number or a word. Letters of only two kinds are a packed row.
fn is_cell(text: &str) -> bool {
    let mut letters = text.chars().filter(|&c| c != '\u{fe0f}');
    let first = letters.next();
    let second = letters.clone().find(|&c| Some(c) != first);
    let is_varied = letters.clone().any(|c| Some(c) != first && Some(c) != second);
    let is_word = is_varied || ["on", "off", "no"].iter().any(|word| is_same(word, text));
    letters.next().is_none() || number(text).is_some() || is_word && text.chars().all(char::is_alphabetic)
}
