//! The clauses that a learner holds beside its network, and what they imply.

use crate::solve::network::{Assignment, Literal};

/// The place of a clause in a [`ClauseStore`].
pub type ClausePlace = u32;

/// The words before a clause's literals: its length, its glue, and how many more reductions it outlives if unused.
const HEADER: usize = 3;
/// The glue of a clause that is part of the question, and is never forgotten.
pub const PERMANENT: u32 = 0;
/// A learnt clause with no more glue than this is kept until memory is short.
const LASTING_GLUE: u32 = 2;
/// A clause with no more glue than this outlives two reductions after each use, and any other one.
const USEFUL_GLUE: u32 = 6;

/// An entry in the list of clauses to visit when some literal becomes false.
#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While that is true, the visit is needless.
    blocker: Literal,
    clause: ClausePlace,
}

/// Clauses of two or more literals, of which the first two are watched.
///
/// A learnt clause's *glue* is the number of decisions that its literals came from. Less glue means more use.
#[derive(Clone, Default)]
pub struct ClauseStore {
    words: Vec<Literal>,
    watches: Vec<Vec<Watch>>,
    count: usize,
    /// The number of watches and clauses that have been looked at.
    pub visits: u64,
}

impl ClauseStore {
    pub fn set_variables(&mut self, variables: usize) {
        self.watches.resize_with(2 * variables, Vec::new);
    }

    /// An upper bound on the memory held, since a list keeps the most room that it has needed, and is copied as it grows.
    pub fn bytes(&self) -> usize {
        3 * size_of_val(&self.words[..])
            + 16 * size_of::<Watch>() * self.count
            + size_of_val(&self.watches[..])
    }

    pub fn add(&mut self, literals: &[Literal], glue: u32) -> ClausePlace {
        let clause = self.words.len() as ClausePlace;
        self.words.extend([literals.len() as u32, glue, 0].map(Literal));
        self.words.extend_from_slice(literals);
        self.watches[literals[0].0 as usize].push(Watch { blocker: literals[1], clause });
        self.watches[literals[1].0 as usize].push(Watch { blocker: literals[0], clause });
        self.count += 1;
        self.mark_used(clause);
        clause
    }

    #[inline]
    pub fn literals(&self, clause: ClausePlace) -> &[Literal] {
        &self.words[clause as usize + HEADER..][..self.words[clause as usize].0 as usize]
    }

    pub fn mark_used(&mut self, clause: ClausePlace) {
        let glue = self.words[clause as usize + 1].0;
        self.words[clause as usize + 2].0 = 1 + u32::from(glue <= USEFUL_GLUE);
    }

    /// Assigns what the clauses imply now that a literal is false. `implied` hears of each such literal and its clause.
    /// Returns a clause that is false, if there is one.
    #[inline]
    pub fn propagate(
        &mut self,
        falsified: Literal,
        assignment: &mut Assignment,
        mut implied: impl FnMut(Literal, ClausePlace),
    ) -> Option<ClausePlace> {
        let mut watches = std::mem::take(&mut self.watches[falsified.0 as usize]);
        let (mut kept, mut broken) = (0, None);
        self.visits += watches.len() as u64 / 4;
        for index in 0..watches.len() {
            let Watch { blocker, clause } = watches[index];
            watches[kept] = watches[index];
            kept += 1;
            if assignment.is_true(blocker) || broken.is_some() {
                continue;
            }
            self.visits += 1;
            let length = self.words[clause as usize].0 as usize;
            let literals = &mut self.words[clause as usize + HEADER..][..length];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watches[kept - 1].blocker = other;
            if assignment.is_true(other) {
                continue;
            }
            match literals[2..].iter().position(|&it| !assignment.is_true(!it)) {
                Some(found) => {
                    let new = std::mem::replace(&mut literals[found + 2], falsified);
                    (literals[0], literals[1]) = (other, new);
                    self.watches[new.0 as usize].push(Watch { blocker: other, clause });
                    kept -= 1;
                }
                None if assignment.is_true(!other) => broken = Some(clause),
                None => {
                    assignment.assign(other);
                    implied(other, clause);
                }
            }
        }
        watches.truncate(kept);
        self.watches[falsified.0 as usize] = watches;
        broken
    }

    /// Forgets the worst three quarters of the learnt clauses that were not used lately, or of all if `is_memory_short`. The
    /// assignment must have no decisions, and be fully propagated.
    pub fn reduce(&mut self, assignment: &Assignment, is_memory_short: bool) {
        let old = std::mem::take(&mut self.words);
        let places = std::iter::successors(Some(0), |&at| Some(at + HEADER + old.get(at)?.0 as usize));
        let places = places.take_while(|&at| at < old.len());
        let badness = |at: usize| u64::from(old[at + 1].0) << 32 | u64::from(old[at].0);
        let may_go = |&at: &usize| match old[at + 1].0 {
            PERMANENT => false,
            glue => is_memory_short || glue > LASTING_GLUE && old[at + 2].0 == 0,
        };
        let mut candidates: Vec<u64> = places.clone().filter(may_go).map(badness).collect();
        candidates.sort_unstable();
        let cut = candidates.get(candidates.len() / 4).copied().unwrap_or(u64::MAX);
        self.watches.iter_mut().for_each(|watches| *watches = Vec::new());
        self.count = 0;
        let mut open = Vec::new();
        for at in places.filter(|at| !may_go(at) || badness(*at) < cut) {
            let literals = &old[at + HEADER..][..old[at].0 as usize];
            if !literals.iter().any(|&it| assignment.is_true(it)) {
                open.clear();
                open.extend(literals.iter().filter(|&&it| !assignment.is_true(!it)));
                let clause = self.add(&open, old[at + 1].0) as usize;
                self.words[clause + 2].0 = old[at + 2].0.saturating_sub(1);
            }
        }
    }
}
