//! The library's form of `gol solve catalysts`: still lifes that change an active pattern, and recover.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::resources;
use crate::analysis::identify::ObjectCount;
use crate::analysis::job::complete;
use crate::analysis::wanted::appearance_in_words;
use crate::base::text::{counted, grouped};
use crate::format::Document;
use crate::solve::SolverStatus;
use crate::solve::catalysts::{
    CatalystFind, CatalystLimits, CatalystQuestion, CatalystWorker, FindList, FindsAlike, Opening,
};
use crate::work::control::{Control, stopped, unless_stopped};
use crate::work::ordered;
use crate::{Pattern, Result};

/// The most results that are listed. Each outcome gives up its last ones first.
const MOST_LISTED: usize = 100_000;
/// A search stops once it holds this many results, which take about a gigabyte.
const MOST_HELD: usize = 2_000_000;

/// A search for still lifes that change an active pattern and are whole again afterwards, as in `gol solve catalysts`.
///
/// ```
/// let (glider, eater): (gol::Pattern, gol::Pattern) = ("glider".parse()?, "eater".parse()?);
/// let found = gol::CatalystSearch::new(&glider).with([eater]).want(&gol::Pattern::default()).run()?;
/// let cleanest = &found.outcomes[0].solutions[0];
/// assert_eq!(cleanest.pattern.advance(100u8)?.cells::<i64>()?, cleanest.catalysts.cells::<i64>()?);
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CatalystSearch {
    pattern: Pattern,
    kinds: Vec<Pattern>,
    wanted: Option<Pattern>,
    limits: CatalystLimits,
    time_limit: Option<Duration>,
}

/// The answer of a [`CatalystSearch`]. It prints as its summary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CatalystResult {
    /// Whether the search found something, found that there is nothing, or was cut short.
    pub status: SolverStatus,
    /// A few sentences that say what was found, and where the search looked.
    pub summary: String,
    /// The results, grouped by what they come to, with the cleanest first.
    pub outcomes: Vec<CatalystOutcome>,
}

/// What some arrangements of catalysts all come to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CatalystOutcome {
    /// A phrase for what is left, such as "2 blocks and a glider".
    pub summary: String,
    /// The objects that are left in the end, besides the catalysts and anything active that was wanted.
    pub objects: Vec<ObjectCount>,
    /// Whether the catalysts are all there in the end. Debris may still hit one after it has recovered.
    pub survives: bool,
    /// The generation in which something active that was wanted appears.
    pub appears_at: Option<u32>,
    /// The number of arrangements. A result lists at most 100,000 in all.
    pub count: usize,
    /// The arrangements, with the fewest catalysts first.
    pub solutions: Vec<Catalysis>,
}

/// One arrangement of catalysts round a pattern.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Catalysis {
    /// The pattern in its place, with the catalysts.
    pub pattern: Pattern,
    /// The catalysts alone.
    pub catalysts: Pattern,
    /// How many there are of each kind.
    pub kinds: Vec<ObjectCount>,
    /// The generation from which they are all whole again.
    pub recovered_at: u32,
    /// Whether they take a glider or a Herschel and leave only signals. If so,
    /// [`Part::of`](crate::Part::of) takes the pattern.
    pub is_part: bool,
}

impl CatalystSearch {
    /// Looks for one block or eater that changes a pattern.
    pub fn new(pattern: &Pattern) -> Self {
        let (kinds, wanted, limits, time_limit) = Default::default();
        Self { pattern: pattern.clone(), kinds, wanted, limits, time_limit }
    }

    /// Sets the still lifes to place, each of which is tried in every orientation.
    pub fn with(self, catalysts: impl IntoIterator<Item = Pattern>) -> Self {
        Self { kinds: catalysts.into_iter().collect(), ..self }
    }

    /// Sets the most catalysts in a result, from 1 to 5.
    pub fn count(self, count: u32) -> Self {
        Self { limits: CatalystLimits { count, ..self.limits }, ..self }
    }

    /// Sets the generations for which a catalyst may be gone: one number, or one for each kind. The default is 20.
    pub fn recovery(self, generations: impl IntoIterator<Item = u32>) -> Self {
        Self { limits: CatalystLimits { recovery: generations.into_iter().collect(), ..self.limits }, ..self }
    }

    /// Sets the generations for which all the catalysts must then be whole at once. The default is 15.
    pub fn hold(self, hold: u32) -> Self {
        Self { limits: CatalystLimits { hold, ..self.limits }, ..self }
    }

    /// Sets the generation by which the reaction must reach every catalyst. The default is 60.
    pub fn touched_by(self, touched_by: u32) -> Self {
        Self { limits: CatalystLimits { touched_by, ..self.limits }, ..self }
    }

    /// Sets an earlier generation by which it must reach the first.
    pub fn first_by(self, generation: u32) -> Self {
        Self { limits: CatalystLimits { first_by: Some(generation), ..self.limits }, ..self }
    }

    /// Keeps the catalysts in a box that is centred on the pattern. By default they lie within 18 cells of it.
    pub fn in_box(self, width: u32, height: u32) -> Self {
        Self { limits: CatalystLimits { size: Some([width, height]), ..self.limits }, ..self }
    }

    /// Keeps only the results that leave these objects, or in which this active pattern appears. An empty pattern asks
    /// for those that leave nothing but the catalysts.
    pub fn want(self, pattern: &Pattern) -> Self {
        Self { wanted: Some(pattern.clone()), ..self }
    }

    /// Ends the search after this long, with the status [`Stopped`](SolverStatus::Stopped) and what it has by then.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Searches, with the threads that the [`Resources`](crate::Resources) allow. They never change the answer.
    ///
    /// # Errors
    /// Fails if the pattern is still or too large, a catalyst is no small still life, a setting is out of range, or the
    /// rule has more than two states or a background that flashes.
    pub fn run(&self) -> Result<CatalystResult> {
        let (result, was_interrupted) = self.run_until_stopped()?;
        if was_interrupted { Err(stopped()) } else { Ok(result) }
    }

    /// Searches, and also returns whether the resources' control cut that short.
    pub(crate) fn run_until_stopped(&self) -> Result<(CatalystResult, bool)> {
        let (time_limit, control, began) = (self.time_limit, resources::control(), Instant::now());
        let is_late = move || time_limit.is_some_and(|limit| began.elapsed() >= limit);
        let until = Control::stopping_when(move || is_late() || control.is_stopped());
        let kinds = Vec::from_iter(self.kinds.iter().map(|kind| kind.moment().clone()));
        let wanted = self.wanted.as_ref().map(Pattern::moment);
        let ask = |limits| CatalystQuestion::new(self.pattern.moment(), &kinds, wanted, limits);
        let (whole, mut list) = (ask(self.limits.clone())?, FindList::default());
        // Each count takes far longer than the one before, so a search that is stopped has the simplest results.
        let search = match self.limits.count {
            ..=2 => Self::gather(&whole, &until, &mut list),
            most => (2..=most).try_for_each(|count| {
                let limits = CatalystLimits {
                    count,
                    fewest: if count == 2 { 1 } else { count },
                    ..self.limits.clone()
                };
                Self::gather(&ask(limits)?, &until, &mut list)
            }),
        };
        let is_stopped = unless_stopped(search)?.is_none();
        let was_interrupted = is_stopped && list.count < MOST_HELD && !is_late();
        Ok((self.result_of(&whole, list, is_stopped)?, was_interrupted))
    }

    /// Adds the results of a question to a list, on all the threads.
    fn gather(question: &Arc<CatalystQuestion>, until: &Control, list: &mut FindList) -> Result<()> {
        let (settings, control, openings, mut done) =
            (resources::settings(), resources::control(), question.openings(), 0);
        let work = |worker: &mut Option<CatalystWorker>, opening: &Opening, control: &Control| {
            let worker = match worker {
                Some(worker) => worker,
                None => worker.insert(CatalystWorker::new(question.clone(), settings)?),
            };
            let mut finds = Vec::new();
            let work =
                complete(control, async |context| worker.work(context, opening, control, &mut finds).await);
            unless_stopped(work).map(|_| finds)
        };
        let receive = |outputs: Vec<Result<Vec<CatalystFind>>>| {
            done += outputs.len();
            outputs
                .into_iter()
                .try_for_each(|finds| finds.map(|finds| finds.into_iter().for_each(|it| list.add(it))))?;
            control.report(Some(question.share_done(&openings, done)), &|| {
                format!("{} found", grouped(list.count))
            });
            if list.count < MOST_HELD { Ok(()) } else { Err(stopped()) }
        };
        let mut left = openings.iter();
        ordered::map(settings.threads, until, |_| left.next(), work, receive)
    }

    fn result_of(
        &self,
        question: &Arc<CatalystQuestion>,
        list: FindList,
        is_stopped: bool,
    ) -> Result<CatalystResult> {
        let (mut alike, bounds) = (list.cleanest_first(question), question.bounds_in_words());
        let count: usize = alike.iter().map(|it| it.arrangements.len()).sum();
        let found = format!("{} with {}", counted(count, "arrangement"), counted(alike.len(), "outcome"));
        let that_suit = if self.wanted.is_some() { " that give what was wanted" } else { "" };
        let (status, mut summary) = match (is_stopped, count) {
            (true, _) => (SolverStatus::Stopped, format!("Stopped after {found}. It was trying {bounds}")),
            (false, 0) => {
                (SolverStatus::None, format!("No catalysts{that_suit} were found. It tried {bounds}"))
            }
            (false, _) => (SolverStatus::Found, format!("Found {found}. It tried {bounds}")),
        };
        let listed = |alike: &[FindsAlike], each| {
            alike.iter().map(|it| it.arrangements.len().min(each)).sum::<usize>()
        };
        let each = (0..=usize::BITS)
            .map(|halvings| count.unbounded_shr(halvings))
            .find(|&it| listed(&alike, it) <= MOST_LISTED);
        let each = each.unwrap_or(0).max(1);
        alike.truncate(MOST_LISTED);
        if listed(&alike, each) < count {
            summary += &format!(" Only {} are listed.", grouped(listed(&alike, each)));
        }
        let outcome = |FindsAlike { aftermath, arrangements }: &FindsAlike, _: &Control| {
            let solution = |arrangement| {
                let (document, is_part) = question.document_of(arrangement, aftermath);
                Catalysis {
                    pattern: Pattern::of(Document {
                        inputs: self.pattern.document().inputs.clone(),
                        ..document
                    }),
                    catalysts: Pattern::of(Document::untitled(question.catalysts_of(arrangement))),
                    kinds: question.kinds_in(arrangement),
                    recovered_at: arrangement.whole_from,
                    is_part,
                }
            };
            let appears_at = aftermath.appearance.as_ref().map(|(generation, _)| *generation);
            let sighting = self.wanted.as_ref().zip(appears_at);
            Ok(CatalystOutcome {
                summary: sighting
                    .map(|(wanted, at)| format!("{}, and ", appearance_in_words(wanted.document(), at)))
                    .unwrap_or_default()
                    + &question.outcome_in_words(aftermath),
                objects: question.objects_of(aftermath),
                survives: aftermath.survives,
                appears_at,
                count: arrangements.len(),
                solutions: arrangements.iter().take(each).map(solution).collect(),
            })
        };
        let outcomes =
            ordered::map_all(&alike, resources::settings().threads, &Control::default(), "", outcome)?;
        Ok(CatalystResult { status, summary, outcomes })
    }
}

impl CatalystResult {
    /// Returns the result as `gol solve catalysts --json` prints it.
    pub fn to_json(&self) -> String {
        let solutions = (1u32..).zip(&self.outcomes).flat_map(|(number, outcome)| {
            outcome.solutions.iter().map(move |Catalysis { pattern, kinds, recovered_at, is_part, .. }| {
                json!({
                    "rle": pattern.to_rle().ok(), "population": pattern.population().to_string(), "outcome": number,
                    "kinds": kinds, "recovered_at": recovered_at, "is_part": is_part,
                })
            })
        });
        let outcomes = self.outcomes.iter().map(
            |CatalystOutcome { summary, objects, survives, appears_at, count, .. }| {
                json!({
                    "summary": summary, "objects": objects, "survives": survives,
                    "appears_at": appears_at, "count": count,
                })
            },
        );
        let mut all = json!({ "status": self.status.to_string(), "summary": self.summary, "garden_of_eden": false, "partial": null });
        (all["solutions"], all["outcomes"]) = (Value::from_iter(solutions), Value::from_iter(outcomes));
        all.to_string()
    }
}

impl fmt::Display for CatalystResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
