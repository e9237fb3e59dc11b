//! The symbols of a grid, and what each of them means.

use hashbrown::HashMap;

use super::heading;
use super::row::{Symbol, TextRow, is_same, number};
use crate::format::plaintext;
use crate::{Error, Result};

/// The symbols that usually mean a dead cell.
const DEAD: &str =
    ". - _ b d f n ~ · ∙ □ ◻ ☐ ○ ░ ⬜ ⚪ false dead off no empty null none nan falsch faux falso";
/// The symbols that usually mean a live cell.
const LIVE: &str = "* # x o 1 @ + a l t y ■ ◼ ● • █ ▓ true live alive on yes wahr vrai verdadero vero";

/// The symbols that a grid's cells are written in.
#[derive(Clone, Copy)]
pub enum Alphabet<'a> {
    /// A dead and a live symbol in either order. The second is blank if the grid has only one.
    Symbols([Symbol<'a>; 2]),
    /// The numbers of the states of a rule, up to this one.
    States(u8),
}

/// Which symbol of a grid is the dead cell, and which the live one.
pub struct SymbolMeaning<'a> {
    pub dead: Symbol<'a>,
    pub live: Symbol<'a>,
}

/// Scores a symbol: above zero if it usually means a live cell, and below zero if it usually means a dead one.
pub fn liveliness(symbol: Symbol) -> i8 {
    let is_in = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(symbol));
    match number(symbol) {
        _ if symbol.is_empty() => -3,
        // Beside a dot, even a zero is live.
        Some(value) => 2 * i8::from(value > 0.0) - 1,
        None if is_in(DEAD) => -2,
        None => is_in(LIVE).into(),
    }
}

/// Returns the symbol that most rows have. Narrow rows, unusual symbols and lines that may be a size count for less.
fn commonest<'a: 'b, 'b>(rows: impl Iterator<Item = &'b TextRow<'a>>, besides: Symbol) -> Option<Symbol<'a>> {
    let mut totals = HashMap::<Symbol, usize>::new();
    for row in rows.filter(|row| !row.has_more_symbols) {
        let weight = match heading::numbers(row.text).as_deref() {
            Some(all @ [_, _, ..]) if all.iter().all(|&number| number > 1) => continue,
            Some(&[_]) if row.text.contains(['2', '3', '4', '5', '6', '7', '8', '9']) => continue,
            Some([_] | [_, _]) => 1,
            _ => 3,
        };
        let symbols = row.symbols().filter(|symbol| !is_same(symbol, besides));
        symbols.for_each(|symbol| *totals.entry(symbol).or_default() += weight * row.width.min(4));
    }
    let ranked = totals.into_iter().map(|(it, total)| (total << u8::from(liveliness(it) != 0), it));
    ranked.max().map(|(_, symbol)| symbol)
}

impl<'a> Alphabet<'a> {
    /// Finds the alphabet of the lines that look most like a board. Numbers are states if the rule has more than two.
    pub fn of(rows: &[TextRow<'a>], last_state: u8) -> Option<Self> {
        let states = (last_state > 1).then_some(Self::States(last_state));
        let Some(first) = commonest(rows.iter(), "") else { return states };
        let has_first = |row: &TextRow| row.symbols().any(|symbol| is_same(symbol, first));
        // In `...`, `OOO` and `...`, no row has both symbols, but they lie side by side and are opposites.
        let is_opposite = |row: &TextRow, beside: &TextRow| {
            let is_like = row.width == beside.width || [row.symbols[0], first].contains(&".");
            has_first(beside) && is_like && liveliness(row.symbols[0]) * liveliness(first) < 0
        };
        let pairs = rows.windows(2).flat_map(|pair| [(&pair[0], &pair[1]), (&pair[1], &pair[0])]);
        let second = commonest(rows.iter().filter(|row| has_first(row)), first)
            .or_else(|| commonest(pairs.filter(|(a, b)| is_opposite(a, b)).map(|pair| pair.0), first));
        let symbols = Self::Symbols([first, second.unwrap_or_default()]);
        states.filter(|states| symbols.are_all(|symbol| states.has(symbol))).or(Some(symbols))
    }

    /// Returns the state that a number stands for, where the cells are states.
    #[inline]
    pub fn state(&self, symbol: Symbol) -> Option<u8> {
        let &Self::States(last) = self else { return None };
        number(symbol).filter(|it| it.fract() == 0.0 && (0.0..=last.into()).contains(it)).map(|it| it as u8)
    }

    pub fn has(&self, symbol: Symbol) -> bool {
        match self {
            Self::Symbols(symbols) => symbols.iter().any(|known| is_same(known, symbol)),
            Self::States(_) => self.state(symbol).is_some(),
        }
    }

    pub fn holds(&self, row: &TextRow) -> bool {
        row.symbols().all(|symbol| self.has(symbol))
            && (!row.has_more_symbols || row.cells().all(|(_, symbol)| self.has(symbol)))
    }

    /// Returns the alphabet's one symbol, if it has no other.
    pub fn only(&self) -> Option<Symbol<'a>> {
        if let Self::Symbols([only, ""]) = *self { Some(only) } else { None }
    }

    fn are_all(&self, test: impl Fn(Symbol) -> bool) -> bool {
        let Self::Symbols(symbols) = self else { return true };
        symbols.iter().all(|symbol| symbol.is_empty() || test(symbol))
    }

    pub fn is_numeric(&self) -> bool {
        self.are_all(|symbol| number(symbol).is_some())
    }

    /// Whether the alphabet's symbols are ones that people use for cells.
    pub fn is_familiar(&self) -> bool {
        self.are_all(|symbol| liveliness(symbol) != 0)
    }

    /// Whether the alphabet has one meaning everywhere, so that there is nothing to note.
    pub fn is_standard(&self) -> bool {
        let plaintext = plaintext::LIVE.split_inclusive(|_| true).map(|live| [".", live]);
        let mut known = plaintext.chain([["0", "1"], ["false", "true"]]);
        known.any(|pair| self.are_all(|symbol| pair.iter().any(|known| is_same(known, symbol))))
    }

    /// Decides which symbol is live. A blank is never live, so it stands in as the live symbol where no cell is.
    pub fn meaning(&self, asked: Option<Symbol>, has_blanks: bool) -> Result<SymbolMeaning<'a>> {
        let Self::Symbols([first, second]) = *self else { return Ok(SymbolMeaning { dead: "0", live: "1" }) };
        // A ring is a live cell to some, and a zero to others.
        let rank = |it: Symbol| if it.eq_ignore_ascii_case("o") { [0, 1] } else { [liveliness(it); 2] };
        let is_first_live = match asked {
            Some(live) if second.is_empty() && liveliness(first) < 0 => is_same(live, first),
            Some(live) if !live.is_empty() && self.has(live) => is_same(live, first),
            Some(live) => {
                return Err(Error::invalid(format!("the picture has no {}: it holds {self}", quoted(live))));
            }
            None if second.is_empty() => has_blanks || liveliness(first) >= 0,
            None if rank(first)[0] > rank(second)[1] => true,
            None if rank(second)[0] > rank(first)[1] => false,
            None => {
                let [first, second] = [first, second].map(Error::excerpt);
                return Err(Error::invalid(format!(
                    "the picture holds {self}, and either could be the live cell: \
                     say which with a first line \"Live: {first}\" or \"Live: {second}\""
                ))
                .advising_in_shell(", or with --live SYMBOL"));
            }
        };
        let (dead, live) = if is_first_live { (second, first) } else { (first, second) };
        Ok(SymbolMeaning { dead, live })
    }
}

impl std::fmt::Display for Alphabet<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Symbols([only, ""]) => write!(f, "only {}", quoted(only)),
            Self::Symbols([a, b]) => write!(f, "{} and {}", quoted(a.min(b)), quoted(a.max(b))),
            Self::States(last) => write!(f, "the states 0 to {last}"),
        }
    }
}

pub fn quoted(symbol: Symbol) -> String {
    if symbol.is_empty() { "a blank".into() } else { format!("'{}'", Error::excerpt(symbol)) }
}
