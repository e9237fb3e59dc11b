//! Notations in which letters after a count pick shapes of that many neighbours.

use super::totalistic::{self, SpelledConditions};
use super::{BitRule, CENTRE, FULL, Symmetry};

/// The letters that name the shapes of one neighbourhood.
pub(super) struct Lettering {
    /// The cells that count as neighbours.
    pub neighbours: u16,
    /// The turns under which a shape keeps its letter.
    pub symmetry: Symmetry,
    /// One arrangement for each letter of each count up to half of the neighbours, in the order of spelling. A count
    /// that has only one shape has no letter.
    pub shapes: &'static [&'static [(char, u16)]],
}

impl Lettering {
    fn most(&self) -> usize {
        self.neighbours.count_ones() as usize
    }

    /// Returns the letters of a count, each with one arrangement. Above half, live and dead neighbours trade places.
    fn shapes(&self, count: usize) -> impl Iterator<Item = (char, u16)> {
        let inverted = if 2 * count > self.most() { self.neighbours } else { 0 };
        let shapes = self.shapes[count.min(self.most() - count)];
        shapes.iter().map(move |&(letter, cells)| (letter, cells ^ inverted))
    }

    /// Returns every way in which this many neighbours can be alive.
    fn all_with(&self, count: usize) -> impl Iterator<Item = u16> {
        (0..=FULL).filter(move |cells| cells & !self.neighbours == 0 && cells.count_ones() as usize == count)
    }

    /// Reads lower-case text without spaces or a suffix. Returns `None` if the text is in some other notation.
    pub fn parse(&self, text: &str) -> Option<Result<BitRule, String>> {
        let is_letter = |c: char| self.shapes(self.most() / 2).any(|(letter, _)| letter == c);
        let is_symbol = |c: char| c.is_ascii_digit() || c == '-' || is_letter(c);
        let is_half =
            |half: &str| !half.starts_with(|c: char| !c.is_ascii_digit()) && half.chars().all(is_symbol);
        let (birth, survival) = totalistic::halves(text).filter(|&(a, b)| is_half(a) && is_half(b))?;
        let mut lives = [false; 512];
        let outcome = [(birth, 0), (survival, CENTRE)].into_iter().try_for_each(|(mut half, centre)| {
            while let Some(rest) = half.get(1..) {
                let (letters, later) =
                    rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
                for cells in self.arrangements(usize::from(half.as_bytes()[0] - b'0'), letters)? {
                    lives[usize::from(cells | centre)] = true;
                }
                half = later;
            }
            Ok(())
        });
        Some(
            outcome
                .map(|()| BitRule::from_fn(|cells| lives[usize::from(cells & (self.neighbours | CENTRE))])),
        )
    }

    /// Returns the arrangements of neighbours that a count and its letters stand for.
    fn arrangements(&self, count: usize, letters: &str) -> Result<impl Iterator<Item = u16>, String> {
        if count > self.most() {
            return Err(format!("a cell has at most {} neighbours, not {count}", self.most()));
        }
        let listed = letters.strip_prefix('-').unwrap_or(letters);
        if listed.contains('-') || letters == "-" {
            return Err(format!("a minus goes between count {count} and its letters"));
        }
        let mut named = Vec::new();
        for letter in listed.chars() {
            let shape = self.shapes(count).find(|&(known, _)| known == letter);
            let (_, cells) =
                shape.ok_or_else(|| format!("letter {letter} does not exist for count {count}"))?;
            named.extend(self.symmetry.images(cells));
        }
        let keeps_named = !letters.is_empty() && listed == letters;
        Ok(self.all_with(count).filter(move |cells| named.contains(cells) == keeps_named))
    }

    /// Spells the conditions of a rule that has this symmetry. Letters go behind a minus where that is shorter.
    pub fn spell(&self, rule: &BitRule) -> Option<SpelledConditions> {
        let condition = |centre: u16, count: usize| {
            let letters = |lives| -> String {
                let shapes = self.shapes(count).filter(|&(_, cells)| rule.next(cells | centre) == lives);
                shapes.map(|(letter, _)| letter).collect()
            };
            let (present, absent) = (letters(true), letters(false));
            match count {
                _ if self.all_with(count).all(|cells| rule.next(cells | centre)) => count.to_string(),
                _ if present.is_empty() => String::new(),
                _ if absent.len() + 1 < present.len() => format!("{count}-{absent}"),
                _ => format!("{count}{present}"),
            }
        };
        let half = |centre| (0..=self.most()).map(|count| condition(centre, count)).collect::<String>();
        let is_symmetric = Symmetry::of(rule) == self.symmetry;
        is_symmetric.then(|| SpelledConditions { birth: half(0), survival: half(CENTRE), suffix: "" })
    }
}
