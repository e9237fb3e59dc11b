//! Hensel notation, for isotropic rules: letters after a count pick shapes of that many neighbours.

use super::totalistic::{self, SpelledConditions};
use super::{BitRule, CENTRE, E, FULL, N, NE, NW, S, SE, SW, Symmetry, W};

/// One arrangement for each letter of the counts 1 to 4, in alphabetical order.
const SHAPES: [&[(char, u16)]; 5] = [
    &[],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E),
        ('c', NE | SE | SW),
        ('e', N | E | S),
        ('i', NW | N | NE),
        ('j', N | NE | W),
        ('k', N | E | SW),
        ('n', N | NE | SE),
        ('q', N | NE | SW),
        ('r', N | NE | S),
        ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE),
        ('c', NE | SE | SW | NW),
        ('e', N | E | S | W),
        ('i', N | NE | SE | S),
        ('j', N | NE | S | W),
        ('k', N | NE | SE | W),
        ('n', NW | N | NE | SE),
        ('q', N | NE | E | SW),
        ('r', N | NE | E | S),
        ('t', NW | N | NE | S),
        ('w', N | NE | SW | W),
        ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// Returns the letters of a count, each with one arrangement. Above 4, live and dead neighbours trade places.
fn shapes(count: usize) -> impl Iterator<Item = (char, u16)> {
    let inverted = if count > 4 { FULL ^ CENTRE } else { 0 };
    SHAPES[count.min(8 - count)].iter().map(move |&(letter, cells)| (letter, cells ^ inverted))
}

/// Reads lower-case text without spaces. Returns `None` if the text is in some other notation.
pub(super) fn parse(text: &str) -> Option<Result<BitRule, String>> {
    let is_symbol = |c: char| c.is_ascii_digit() || c == '-' || shapes(4).any(|(letter, _)| letter == c);
    let is_half =
        |half: &str| !half.starts_with(|c: char| !c.is_ascii_digit()) && half.chars().all(is_symbol);
    let (birth, survival) = totalistic::halves(text).filter(|&(a, b)| is_half(a) && is_half(b))?;
    let mut lives = [false; 512];
    let outcome = [(birth, 0), (survival, CENTRE)].into_iter().try_for_each(|(mut half, centre)| {
        while let Some(rest) = half.get(1..) {
            let (letters, later) =
                rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
            for cells in arrangements(usize::from(half.as_bytes()[0] - b'0'), letters)? {
                lives[usize::from(cells | centre)] = true;
            }
            half = later;
        }
        Ok(())
    });
    Some(outcome.map(|()| BitRule::from_fn(|cells| lives[usize::from(cells)])))
}

/// Returns the arrangements of neighbours that a count and its letters stand for.
fn arrangements(count: usize, letters: &str) -> Result<impl Iterator<Item = u16>, String> {
    if count > 8 {
        return Err(format!("a cell has at most 8 neighbours, not {count}"));
    }
    let listed = letters.strip_prefix('-').unwrap_or(letters);
    if listed.contains('-') || letters == "-" {
        return Err(format!("a minus goes between count {count} and its letters"));
    }
    let mut named = Vec::new();
    for letter in listed.chars() {
        let shape = shapes(count).find(|&(known, _)| known == letter);
        named.extend(BitRule::orientations(
            shape.ok_or_else(|| format!("letter {letter} does not exist for count {count}"))?.1,
        ));
    }
    let keeps_named = !letters.is_empty() && listed == letters;
    Ok((0..=FULL).filter(move |cells| {
        cells & CENTRE == 0 && cells.count_ones() as usize == count && named.contains(cells) == keeps_named
    }))
}

/// Spells the conditions of an isotropic rule. Letters go in alphabetical order, behind a minus where that is shorter.
pub(super) fn spell(rule: &BitRule) -> Option<SpelledConditions> {
    let condition = |centre: u16, count: usize| {
        let letters = |lives| -> String {
            shapes(count)
                .filter(|&(_, cells)| rule.next(cells | centre) == lives)
                .map(|(letter, _)| letter)
                .collect()
        };
        let (present, absent) = (letters(true), letters(false));
        match count {
            0 | 8 if rule.next(centre | if count == 0 { 0 } else { FULL ^ CENTRE }) => count.to_string(),
            _ if present.is_empty() => String::new(),
            _ if absent.is_empty() => count.to_string(),
            _ if absent.len() + 1 < present.len() => format!("{count}-{absent}"),
            _ => format!("{count}{present}"),
        }
    };
    let half = |centre| (0..=8).map(|count| condition(centre, count)).collect::<String>();
    let is_isotropic = Symmetry::of(rule) == Symmetry::Square;
    is_isotropic.then(|| SpelledConditions { birth: half(0), survival: half(CENTRE), suffix: "" })
}
