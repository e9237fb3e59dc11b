//! The search that fills a book with conversions.
//!
//! ```text
//! in each round, for each batch:
//!     pick an object that the book can make, and a number of ships
//!     fire that many at it at random, some hundreds of times
//!     keep each trial that leaves one small object more cheaply than the book does
//!     where a wanted object is left among a few others, try to shoot those down
//! put what was kept into the book, in the order of the batches
//! ```
//!
//! Each batch has a seed of its own and sees only the book of the round before, so the threads change nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hashbrown::{HashMap, HashSet};

use super::book::{Conversion, RecipeBook};
use super::cleanup::clean;
use super::firing::{FiringTarget, Gunner};
use super::movers::Mover;
use super::ships::{Ammunition, Shot};
use crate::Result;
use crate::analysis::identify::class_of;
use crate::analysis::{names, separate};
use crate::cells::SplitMix64;
use crate::format::apgcode;
use crate::rule::BitRule;
use crate::shape::TwoStateRule;
use crate::work::ordered;

/// The first round has two batches, and each next one twice as many, up to the most. Until then nothing is cleaned up,
/// since the common objects would all seem to need it.
pub const SHORT_ROUNDS: u64 = 7;
const MOST_BATCHES: u64 = 2 << SHORT_ROUNDS;
const TRIALS_IN_BATCH: u64 = 512;
/// An object of up to this many cells is worth making, since others may be made from it.
const SMALL: usize = 12;
/// Only an object up to this wide is fired at, unless it is the root.
const WIDEST_TARGET: i32 = 10;
/// The numbers of ships that a batch picks from, when it fires at nothing and at an object.
const SHIPS_AT_NOTHING: [usize; 12] = [2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 6];
const SHIPS_AT_OBJECT: [usize; 12] = [1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4];
/// The most objects in a result that is cleaned up, and the most ships for that.
const MOST_DEBRIS: usize = 7;
const MOST_CLEANING_SHIPS: usize = 8;
/// The results that are remembered before all are forgotten.
const MOST_REMEMBERED: usize = 1 << 21;

/// A search for some objects, which goes on a round at a time.
pub struct Explorer {
    pub book: RecipeBook,
    goals: RecipeGoals,
    gunners: Vec<Gunner>,
    /// The objects that are fired at, by their codes. An object that is too wide or flies has none.
    targets: HashMap<String, Option<FiringTarget>>,
    /// The least cost at which each result has been dealt with, by its fingerprint.
    seen: HashMap<u64, usize>,
    rounds: u64,
    batches: u64,
}

/// The objects that a search is for.
struct RecipeGoals {
    codes: HashSet<String>,
    /// Whether every small still life is wanted too.
    has_small: bool,
    /// The goals that consist of several objects, by the sorted codes of those.
    formations: HashMap<Vec<Arc<str>>, String>,
}

/// What the batches of one round share.
struct RoundPlan<'a> {
    goals: &'a RecipeGoals,
    costs: HashMap<&'a str, usize>,
    /// The objects that can be fired at, with the root last.
    targets: Vec<(&'a str, &'a FiringTarget)>,
    seen: &'a HashMap<u64, usize>,
    /// The cost from which on nothing can make a goal cheaper.
    ceiling: usize,
    cleans: bool,
}

/// What one batch has found.
#[derive(Default)]
struct BatchFinds {
    /// Each object that was made, with the cost of the whole way to it.
    made: Vec<(String, usize, Conversion)>,
    seen: HashMap<u64, usize>,
}

fn is_small_still_life(code: &str) -> bool {
    let class = class_of(code);
    class.letter == "s" && class.number.parse().is_ok_and(|cells: usize| cells <= SMALL)
}

impl Explorer {
    /// Starts a search for the objects with some codes, and with `has_small` for every small still life.
    pub fn new(book: RecipeBook, codes: HashSet<String>, has_small: bool) -> Self {
        let rule = book.ammunition.rule;
        let formation = |code: &String| {
            let objects = separate::objects(&apgcode::orbit(code, &rule)?, &rule).objects;
            let mut codes = Vec::from_iter(objects.iter().map(|object| apgcode::of(object, &rule).into()));
            codes.sort_unstable();
            (codes.len() > 1).then(|| (codes, code.clone()))
        };
        let mut sorted = Vec::from_iter(&codes);
        sorted.sort_unstable();
        let formations = sorted.into_iter().filter_map(formation).collect();
        let (gunners, targets, seen) = Default::default();
        Self {
            book,
            goals: RecipeGoals { codes, has_small, formations },
            gunners,
            targets,
            seen,
            rounds: 0,
            batches: 0,
        }
    }

    /// Starts the search that makes Life's table. It is for the small still lifes, and for all that has a name.
    pub fn for_table() -> Result<Self> {
        let ammunition = Arc::new(Ammunition::of(TwoStateRule::new(BitRule::LIFE), &Default::default())?);
        let named = names::codes().filter(|&code| code != ammunition.code).map(String::from).collect();
        Ok(Self::new(RecipeBook::new(ammunition, String::new()), named, true))
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    pub fn trials(&self) -> u64 {
        self.batches * TRIALS_IN_BATCH
    }

    /// Looks for ships that destroy the root, after which anything can be made from nothing.
    pub fn destroy_root(&mut self) {
        let (mut gunner, from) = (Gunner::new(self.book.ammunition.clone()), self.book.root.clone());
        let root = apgcode::orbit(&from, &gunner.ammunition.rule).map(Mover::new);
        if let Some(salvos) = root.and_then(|root| clean(&mut gunner, root, "", 4 * MOST_CLEANING_SHIPS)) {
            let conversion = Conversion { from, salvos };
            self.book.offer("", conversion.ships(), conversion);
        }
    }

    /// Does one round, which takes a core up to a third of a second.
    pub fn advance(&mut self, threads: usize) -> Result<()> {
        let Self { book, goals, gunners, targets, seen, rounds, batches } = self;
        gunners.resize_with(threads.clamp(1, MOST_BATCHES as usize), || Gunner::new(book.ammunition.clone()));
        for (code, _) in book.costs() {
            targets.entry_ref(code).or_insert_with(|| {
                let object = apgcode::orbit(code, &book.ammunition.rule).map(Mover::new);
                let suits =
                    |it: &Mover| code == book.root || !it.is_ship() && it.orbit().span() <= WIDEST_TARGET;
                object.as_ref().is_none_or(suits).then(|| FiringTarget::new(object))
            });
        }
        let ceiling = goals.ceiling(book);
        let useful = book.costs().filter(|&(code, cost)| code == book.root || cost + 1 < ceiling);
        let targets = useful.filter_map(|(code, _)| Some((code, targets[code].as_ref()?))).collect();
        let plan = RoundPlan {
            goals,
            costs: book.costs().collect(),
            targets,
            seen,
            ceiling,
            cleans: *rounds >= SHORT_ROUNDS,
        };
        let (next, end) = (AtomicU64::new(*batches), *batches + (2 << SHORT_ROUNDS.min(*rounds)));
        let mut workers = Vec::from_iter(gunners.iter_mut().map(|gunner| (gunner, Vec::new())));
        ordered::for_each(&mut workers, threads, |(gunner, finds)| {
            let batches =
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&batch| batch < end);
            finds.extend(batches.map(|batch| (batch, plan.fire_batch(gunner, batch))));
        })?;
        drop(plan);
        let mut finds = Vec::from_iter(workers.into_iter().flat_map(|(_, finds)| finds));
        finds.sort_unstable_by_key(|(batch, _)| *batch);
        if seen.len() > MOST_REMEMBERED {
            seen.clear();
        }
        for (_, batch) in finds {
            batch.made.into_iter().for_each(|(code, cost, conversion)| book.offer(&code, cost, conversion));
            for (fingerprint, cost) in batch.seen {
                seen.entry(fingerprint).and_modify(|least| *least = cost.min(*least)).or_insert(cost);
            }
        }
        (*rounds, *batches) = (*rounds + 1, end);
        // What was passed over in the short rounds may be worth cleaning up now.
        if *rounds == SHORT_ROUNDS {
            seen.clear();
        }
        Ok(())
    }
}

impl RecipeGoals {
    /// Returns the cost of the dearest goal, which has no limit until all are known.
    fn ceiling(&self, book: &RecipeBook) -> usize {
        let costs = self.codes.iter().map(|code| book.cost(code).unwrap_or(usize::MAX));
        costs.max().filter(|_| !self.has_small).unwrap_or(usize::MAX)
    }

    fn has(&self, code: &str) -> bool {
        self.has_small && is_small_still_life(code) || self.codes.contains(code)
    }
}

impl RoundPlan<'_> {
    fn is_cheaper(&self, code: &str, cost: usize) -> bool {
        self.costs.get(code).is_none_or(|&known| cost < known)
    }

    /// Picks what a batch fires at: a third of the time the root, and otherwise any object, with a leaning to cheap ones.
    fn pick_target(&self, gunner: &mut Gunner) -> (&str, &FiringTarget) {
        let mut any = || self.targets[gunner.below(self.targets.len())];
        let some = [any(), any(), any(), any()];
        match gunner.below(3) {
            0 => self.targets[self.targets.len() - 1],
            1 => some[0],
            _ => some.into_iter().min_by_key(|(code, _)| self.costs[code]).unwrap_or(some[0]),
        }
    }

    fn fire_batch(&self, gunner: &mut Gunner, number: u64) -> BatchFinds {
        gunner.random = SplitMix64(SplitMix64(number).word());
        let (from, target) = self.pick_target(gunner);
        let counts = if target.object.is_none() { SHIPS_AT_NOTHING } else { SHIPS_AT_OBJECT };
        let count =
            counts[gunner.below(counts.len())].min(self.ceiling - self.costs[from] - 1).max(counts[0]);
        let is_symmetric = target.object.is_none() && (count == 6 || count == 4 && gunner.below(6) == 0);
        let (mut finds, mut shots) = (BatchFinds::default(), Vec::new());
        for _ in 0..TRIALS_IN_BATCH {
            gunner.aim(target.extent(), if is_symmetric { count / 2 } else { count }, &mut shots);
            if is_symmetric {
                gunner.double(&mut shots);
            }
            let Some(end) = gunner.fire(target, &shots) else { continue };
            let (fingerprint, cost) = (end.fingerprint(), self.costs[from] + shots.len());
            let has_seen =
                |seen: &HashMap<u64, usize>| seen.get(&fingerprint).is_some_and(|&least| least <= cost);
            if has_seen(&finds.seen) || has_seen(self.seen) {
                continue;
            }
            let codes = gunner.objects(&end);
            let is_small = end.population() as usize <= SMALL;
            let wanted = codes.map(|codes| self.wanted_of(&codes, is_small, cost)).unwrap_or_default();
            if !wanted.is_empty() {
                let Some(made) = self.follow_up(gunner, (from, target), &shots, wanted) else { continue };
                finds.made.extend(made);
            }
            finds.seen.insert(fingerprint, cost);
        }
        finds
    }

    /// Picks the codes that a result may give a cheaper way to, as it is or after it has been cleaned up.
    fn wanted_of(&self, codes: &[Arc<str>], is_small: bool, cost: usize) -> Vec<String> {
        let whole = match codes {
            [] => Some(""),
            [only] => {
                Some(&**only).filter(|code| is_small && class_of(code).letter != "q" || self.goals.has(code))
            }
            _ => self.goals.formations.get(codes).map(String::as_str),
        };
        // One ship seldom takes away more than two objects.
        let among_others = codes.iter().map(|code| &**code).filter(|code| {
            self.cleans
                && (2..=MOST_DEBRIS).contains(&codes.len())
                && self.goals.has(code)
                && self.is_cheaper(code, cost + codes.len() / 2)
        });
        let mut wanted =
            Vec::from_iter(whole.filter(|code| self.is_cheaper(code, cost)).into_iter().chain(among_others));
        wanted.dedup();
        wanted.into_iter().map(String::from).collect()
    }

    /// Runs a trial on the plane, and makes what it can of the wanted objects. Returns `None` if the trial was unsound.
    fn follow_up(
        &self,
        gunner: &mut Gunner,
        (from, target): (&str, &FiringTarget),
        shots: &[Shot],
        wanted: Vec<String>,
    ) -> Option<Vec<(String, usize, Conversion)>> {
        let (rule, cost) = (gunner.ammunition.rule, self.costs[from] + shots.len());
        let left = gunner.confirm(target, shots)?.remains(&rule);
        let whole = left.as_ref().map(|left| apgcode::of(left.orbit(), &rule)).unwrap_or_default();
        let random = gunner.random.0;
        let make = |code: String| {
            let mut salvos = vec![shots.to_vec()];
            if code != whole {
                let most = self.costs.get(&*code).map_or(MOST_CLEANING_SHIPS, |known| known - cost - 1);
                let ash = left
                    .clone()
                    .filter(|it| !it.is_ship() && !self.goals.formations.values().any(|it| *it == code))?;
                salvos.extend(clean(gunner, ash, &code, most)?);
            }
            let conversion = Conversion { from: from.into(), salvos };
            Some((code, self.costs[from] + conversion.ships(), conversion))
        };
        let made = wanted.into_iter().filter_map(make).collect();
        gunner.random.0 = random;
        Some(made)
    }
}
