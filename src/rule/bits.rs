//! Rules of two states and range 1, as tables.

use super::{CENTRE, FULL, NEIGHBOURHOODS};

/// A rule of two states and range 1, as a table of the next state for each of the 512 neighbourhoods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitRule {
    table: [u64; 8],
}

impl BitRule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::from_counts(1 << 3, 1 << 2 | 1 << 3);

    /// Makes a B/S rule from its birth and survival masks. Bit n of a mask stands for n live neighbours.
    pub const fn from_counts(birth: u16, survival: u16) -> Self {
        let mut table = [0; 8];
        let mut cells = 0;
        while cells <= FULL {
            let mask = if cells & CENTRE == 0 { birth } else { survival };
            let lives = mask >> (cells & !CENTRE).count_ones() & 1;
            table[cells as usize / 64] |= (lives as u64) << (cells % 64);
            cells += 1;
        }
        Self { table }
    }

    /// Tabulates `next` over all neighbourhoods.
    pub fn from_fn(mut next: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in 0..=FULL {
            table[usize::from(cells / 64)] |= u64::from(next(cells)) << (cells % 64);
        }
        Self { table }
    }

    /// Whether the middle cell of a neighbourhood lives next. From high to low, the nine bits are NW N NE W C E SW S
    /// SE.
    #[inline]
    pub fn next(&self, neighbourhood: u16) -> bool {
        self.table[usize::from(neighbourhood / 64)] >> (neighbourhood % 64) & 1 == 1
    }

    /// The birth and survival masks, if only the number of live neighbours matters.
    pub fn totalistic(&self) -> Option<(u16, u16)> {
        self.counts_among(FULL ^ CENTRE)
    }

    /// The cells that the rule looks at: the eight around, or those of the hexagonal or von Neumann neighbourhood.
    pub fn neighbours(&self) -> u16 {
        let looks_only_at =
            |some: &u16| (0..=FULL).all(|cells| self.next(cells) == self.next(cells & (some | CENTRE)));
        let fewer = NEIGHBOURHOODS[1..].iter().map(|(_, cells)| *cells).find(looks_only_at);
        fewer.filter(|_| self.totalistic().is_none()).unwrap_or(FULL ^ CENTRE)
    }

    /// Whether the stored cells of a generation are the dead ones. See [`Self::phases`].
    pub fn is_inverted(&self, is_odd: bool) -> bool {
        self.next(0) && (is_odd || self.next(FULL))
    }

    /// The birth and survival masks, if only the number of live cells among `neighbours` matters.
    pub fn counts_among(&self, neighbours: u16) -> Option<(u16, u16)> {
        let (mut lives, mut dies) = ([0; 2], [0; 2]);
        for cells in 0..=FULL {
            let masks = if self.next(cells) { &mut lives } else { &mut dies };
            masks[usize::from(cells & CENTRE != 0)] |= 1 << (cells & neighbours).count_ones();
        }
        (lives[0] & dies[0] == 0 && lives[1] & dies[1] == 0).then_some(lives.into())
    }

    /// The tables that step the stored cells from an even and from an odd generation.
    ///
    /// With B0 empty space comes alive, so the stored cells are those that differ from the background.
    /// Neither table has B0, which keeps patterns finite.
    pub fn phases(&self) -> [Self; 2] {
        match (self.next(0), self.next(FULL)) {
            (false, _) => [*self; 2],
            (true, true) => [Self::from_fn(|cells| !self.next(cells ^ FULL)); 2],
            (true, false) => {
                [Self::from_fn(|cells| !self.next(cells)), Self::from_fn(|cells| self.next(cells ^ FULL))]
            }
        }
    }

    /// Whether even and odd generations follow different tables.
    pub fn strobes(&self) -> bool {
        self.next(0) && !self.next(FULL)
    }
}
