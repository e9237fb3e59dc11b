//! The two symbols of a grid, and which of them is the live one.

use super::row::{Row, Symbol, is_same, number};
use crate::{Error, Result};

const DEAD: &str =
    ". - _ b d f n ~ · ∙ □ ◻ ☐ ○ ░ ⬜ ⚪ false dead off no empty null none nan falsch faux falso";
const LIVE: &str = "* # x o 1 @ + a l t y ■ ◼ ● • █ ▓ true live alive on yes wahr vrai verdadero vero";
/// The live cells of standard plaintext, whose dead cell is a dot.
pub const PLAINTEXT_LIVE: [char; 5] = ['O', 'o', '*', 'X', '#'];

/// The second symbol is blank if the grid has only one.
#[derive(Clone, Copy, Default)]
pub struct Alphabet<'a>([Symbol<'a>; 2]);

/// Above zero for what usually means a live cell, and below zero for a dead one.
pub fn liveliness(symbol: Symbol) -> i8 {
    let is_in = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(symbol));
    match number(symbol) {
        _ if symbol.is_empty() => -3,
        // Beside a dot, even a zero is live.
        Some(value) => {
            if value > 0.0 {
                1
            } else {
                -1
            }
        }
        None if is_in(DEAD) => -2,
        None => is_in(LIVE).into(),
    }
}

impl<'a> Alphabet<'a> {
    /// That of the stretch of lines which looks most like a board.
    pub fn of<'b>(rows: impl Iterator<Item = &'b Row<'a>>) -> Option<Self>
    where
        'a: 'b,
    {
        let (mut best, mut stretch, mut length) = (None::<(usize, Self)>, Self::default(), 0);
        // A few numbers above something else give its size, even if they are `10` and `11`.
        let mut may_be_size = true;
        for row in rows.map(|row| Some(row).filter(|row| !row.has_more_symbols)).chain([None]) {
            if let Some((row, wider)) = row.and_then(|row| Some((row, stretch.with(row)?))) {
                (stretch, length) = (wider, length + 1);
                may_be_size = may_be_size
                    && length <= 4
                    && stretch.is_numeric()
                    && (!stretch.is_standard() || number(row.text).is_some());
                continue;
            }
            if length > 0 {
                let worth = if stretch.is_familiar() { 3 } else { 1 };
                let weight = if std::mem::take(&mut may_be_size) { 0 } else { length * worth };
                best = best.filter(|(most, _)| *most >= weight).or(Some((weight, stretch)));
            }
            (stretch, length) = row.map_or((Self::default(), 0), |row| (Self(row.symbols), 1));
        }
        best.map(|(_, alphabet)| alphabet)
    }

    /// Widened to hold a row, if two symbols are enough.
    fn with(mut self, row: &Row<'a>) -> Option<Self> {
        if self.holds(row) {
            return Some(self);
        } else if self.is_numeric() && !row.symbols().any(|symbol| number(symbol).is_some()) {
            return None;
        }
        for symbol in row.symbols() {
            *self.0.iter_mut().find(|known| known.is_empty() || is_same(known, symbol))? = symbol;
        }
        Some(self)
    }

    pub fn has(&self, symbol: Symbol) -> bool {
        self.0.iter().any(|known| is_same(known, symbol))
    }

    pub fn holds(&self, row: &Row) -> bool {
        !row.has_more_symbols && row.symbols().all(|symbol| self.has(symbol))
    }

    pub fn is_single(&self) -> bool {
        self.0[1].is_empty()
    }

    pub fn is_numeric(&self) -> bool {
        number(self.0[0]).is_some() && (self.is_single() || number(self.0[1]).is_some())
    }

    /// Whether it has one meaning everywhere, so that there is nothing to note.
    pub fn is_standard(&self) -> bool {
        let is_within = |dead: &str, is_live: &dyn Fn(&str) -> bool| {
            let others: Vec<_> = self.0.iter().filter(|it| !it.is_empty() && !is_same(it, dead)).collect();
            others.len() <= 1 && others.into_iter().all(|symbol| is_live(symbol))
        };
        is_within(".", &|symbol| symbol.strip_prefix(PLAINTEXT_LIVE) == Some(""))
            || is_within("0", &|symbol| symbol == "1")
            || is_within("false", &|symbol| is_same(symbol, "true"))
    }

    /// Whether its symbols are ever used for cells.
    pub fn is_familiar(&self) -> bool {
        self.0.iter().all(|symbol| liveliness(symbol) != 0)
    }

    /// The dead symbol and the live one. A blank is never live, so it stands in where there is no live cell.
    pub fn meaning(&self, asked: Option<Symbol>) -> Result<[Symbol<'a>; 2]> {
        let [first, second] = self.0;
        let is_first_live = match asked {
            Some(live) if self.is_single() && liveliness(first) < 0 => is_same(live, first),
            Some(live) if !live.is_empty() && self.has(live) => is_same(live, first),
            Some(live) => {
                return Err(Error::invalid(format!("the picture has no {}: it holds {self}", quoted(live))));
            }
            None if self.is_single() => liveliness(first) >= 0,
            None => {
                // A ring is a live cell to some, and a zero to others.
                let rank = |symbol: Symbol| {
                    if symbol.eq_ignore_ascii_case("o") {
                        0..=1
                    } else {
                        liveliness(symbol)..=liveliness(symbol)
                    }
                };
                let (a, b) = (rank(first), rank(second));
                if a.start() <= b.end() && b.start() <= a.end() {
                    let [first, second] = self.0.map(Error::excerpt);
                    return Err(Error::invalid(format!(
                        "the picture holds {self}, and either could be the live cell: \
                         say which with a first line \"Live: {first}\" or \"Live: {second}\""
                    ))
                    .advising(", or with --live SYMBOL"));
                }
                a.start() > b.start()
            }
        };
        Ok(if is_first_live { [second, first] } else { [first, second] })
    }
}

impl std::fmt::Display for Alphabet<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            [only, ""] => write!(f, "only {}", quoted(only)),
            [first, second] => write!(f, "{} and {}", quoted(first), quoted(second)),
        }
    }
}

pub fn quoted(symbol: Symbol) -> String {
    if symbol.is_empty() { "a blank".into() } else { format!("'{}'", Error::excerpt(symbol)) }
}
