//! What a partly known neighbourhood implies, as a table.
//!
//! A constraint has ten slots: nine cells, and what the middle one becomes. Its *state* is a number in base 3 with a
//! digit for each slot: 0 while the cell is unknown, 1 if it is dead and 2 if it is alive.

pub const SLOTS: usize = 10;
/// What a digit of 1 in each slot adds to a state.
pub const SLOT_WEIGHTS: [u32; SLOTS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
pub const STATES: usize = 59049;

const ALL_SLOTS: u32 = (1 << SLOTS) - 1;
/// An implication has the slots that must be dead in its lowest bits, and from this bit those that must be alive.
const ALIVE_SHIFT: usize = 16;

/// The values that the unknown slots of a constraint must have.
#[derive(Clone, Copy, PartialEq)]
pub struct Implication(u32);

impl Implication {
    /// What follows from known slots that already break the rule.
    pub const CONFLICT: Self = Self(ALL_SLOTS | ALL_SLOTS << ALIVE_SHIFT);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Lists the slots that are forced, each with whether it must be alive.
    #[inline]
    pub fn forced(self) -> impl Iterator<Item = (usize, bool)> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some((bit % ALIVE_SHIFT, bit >= ALIVE_SHIFT))
        })
    }
}

/// Tabulates every state. `is_allowed` judges ten known slots, which it gets as bits, and `unused` marks the slots that
/// never become known.
pub fn tabulate(unused: u16, is_allowed: &dyn Fn(u16) -> bool) -> Vec<Implication> {
    let mut table = vec![Implication::CONFLICT; STATES];
    fill(&mut table, SLOTS, 0, unused, is_allowed);
    table
}

/// Fills the part of a table in which only the lowest `slots` vary, and the others have the bits `known`.
fn fill(table: &mut [Implication], slots: usize, known: u16, unused: u16, is_allowed: &dyn Fn(u16) -> bool) {
    let Some(slot) = slots.checked_sub(1) else {
        table[0] = if is_allowed(known) { Implication(0) } else { Implication::CONFLICT };
        return;
    };
    let (unknown, rest) = table.split_at_mut(SLOT_WEIGHTS[slot] as usize);
    if unused >> slot & 1 == 1 {
        return fill(unknown, slot, known, unused, is_allowed);
    }
    let (dead, alive) = rest.split_at_mut(unknown.len());
    fill(dead, slot, known, unused, is_allowed);
    fill(alive, slot, known | 1 << slot, unused, is_allowed);
    // An unknown slot implies what both of its values do. A conflict implies everything.
    let with = |it: Implication, bit: usize| it.0 | 1 << bit;
    for ((unknown, &dead), &alive) in unknown.iter_mut().zip(&*dead).zip(&*alive) {
        *unknown = Implication(with(dead, slot) & with(alive, slot + ALIVE_SHIFT));
    }
}

/// What becomes of a constraint if all its unknown cells turn out dead.
#[derive(Clone, Copy)]
pub struct DeadRest {
    pub is_broken: bool,
    /// The number of those cells.
    pub unknown: u8,
}

/// Works out the [`DeadRest`] of each state in a table from [`tabulate`].
pub fn dead_rests(table: &[Implication], unused: u16) -> Vec<DeadRest> {
    let mut rests = vec![DeadRest { is_broken: false, unknown: 0 }; STATES];
    for state in (0..STATES).rev() {
        let weights =
            (0..SLOTS).filter(|slot| unused >> slot & 1 == 0).map(|slot| SLOT_WEIGHTS[slot] as usize);
        rests[state] = match weights.into_iter().find(|weight| (state / weight).is_multiple_of(3)) {
            Some(weight) => DeadRest { unknown: rests[state + weight].unknown + 1, ..rests[state + weight] },
            None => DeadRest { is_broken: table[state] == Implication::CONFLICT, unknown: 0 },
        };
    }
    rests
}
