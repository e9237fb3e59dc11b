//! Reading and setting what a rule does with a number of live neighbours, whatever else it says.

use super::{BitRule, CENTRE, FULL, Family, Rule, generations, investigator};
use crate::{Error, Result};

impl Rule {
    /// Returns the table of births and survivals, in the families whose notation lists them by count.
    fn bits_by_count(&self) -> Option<BitRule> {
        self.base().filter(|_| !matches!(self.0, Family::Range(_) | Family::Table(_)))
    }

    /// Says for each number of live neighbours whether a dead cell is born or, without `is_birth`, whether a live one
    /// survives. An entry is `None` where that depends on the neighbours' places.
    pub(crate) fn outcomes_by_count(&self, is_birth: bool) -> Option<Vec<Option<bool>>> {
        let bits = self.bits_by_count()?;
        let neighbours = bits.neighbours();
        let mut seen = vec![[false; 2]; neighbours.count_ones() as usize + 1];
        for cells in (0..=FULL).filter(|cells| (cells & CENTRE == 0) == is_birth) {
            seen[(cells & neighbours).count_ones() as usize][usize::from(bits.next(cells))] = true;
        }
        Some(seen.into_iter().map(|[dies, lives]| (dies != lives).then_some(lives)).collect())
    }

    /// Switches one birth or survival count on or off. The new rule keeps the neighbourhood and the states.
    pub(crate) fn with_count(&self, is_birth: bool, count: u8, lives: bool) -> Result<Self> {
        let bits = self
            .bits_by_count()
            .ok_or_else(|| Error::invalid("this rule does not go by counts of near neighbours"))?;
        let neighbours = bits.neighbours();
        let most = neighbours.count_ones();
        if u32::from(count) > most {
            return Err(Error::invalid(format!("a cell has {most} neighbours, not {count}")));
        }
        let is_meant = |cells: u16| {
            (cells & CENTRE == 0) == is_birth && (cells & neighbours).count_ones() == u32::from(count)
        };
        let bits = BitRule::from_fn(|cells| if is_meant(cells) { lives } else { bits.next(cells) });
        match self.0 {
            Family::Marked(_, markers) => Self::from_bits(bits).with_markers(markers),
            Family::Investigator(_) => investigator::of(&Self::from_bits(bits)),
            _ => generations::with_states(bits, self.states()).map_err(Error::invalid),
        }
    }
}
