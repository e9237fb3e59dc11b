//! Running an arrangement again, exactly and from the start, and finding out what it comes to.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::CatalystQuestion;
use super::exact::{ExactRun, INSIDE};
use super::walk::{CatalystWalk, Opening};
use super::watch::{CatalystWatch, WatchedCatalyst};
use crate::Result;
use crate::analysis::census::Ash;
use crate::analysis::job::JobContext;
use crate::analysis::soup::{SoupOutcome, SoupRunner};
use crate::analysis::wanted::{ShapeSpotter, Wanted, lasts};
use crate::kernel::{self, Kernel};
use crate::shape::{self, Extent, Point};
use crate::universe::Settings;
use crate::work::control::Control;

/// Something active is looked for until this many generations after the catalysts have recovered.
const LONGEST_WAIT: u32 = 60;
const NANOS_PER_STEP: u64 = 60;
const NANOS_PER_REPLAY: u64 = 30_000;

/// What a reaction comes to. Results that agree in this are alike.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Aftermath {
    /// The generation in which something active that was wanted appears, and its cells. The rest is then run without it.
    pub appearance: Option<(u32, Vec<Point>)>,
    /// Whether all the catalysts are there in the end.
    pub survives: bool,
    /// The apgcodes of the other objects that are left, with their counts, unless the reaction does not settle.
    pub objects: Option<BTreeMap<Arc<str>, u64>>,
    /// The number of cells in those of the objects that stand still, in their smallest phases.
    pub debris: usize,
}

/// An arrangement of catalysts that works.
pub struct CatalystFind {
    /// The catalysts, and the generation from which they hold.
    pub(super) watch: CatalystWatch,
    pub(super) aftermath: Aftermath,
}

/// The means for working through openings. Each thread needs its own.
pub struct CatalystWorker {
    question: Arc<CatalystQuestion>,
    walk: CatalystWalk,
    kernel: Box<dyn Kernel>,
    soups: SoupRunner,
}

/// A reaction that has recovered, at the generation from which it is run to its end.
struct Recovered {
    watch: CatalystWatch,
    appearance: Option<(u32, Vec<Point>)>,
    cells: Vec<Point>,
}

impl CatalystQuestion {
    pub(super) fn cells_of(&self, catalysts: &[WatchedCatalyst]) -> Vec<Point> {
        let mut cells = Vec::from_iter(catalysts.iter().flat_map(|it| self.shapes.cells_of(it.spot)));
        cells.sort_unstable();
        cells
    }
}

impl CatalystWorker {
    pub fn new(question: Arc<CatalystQuestion>, settings: Settings) -> Result<Self> {
        let (walk, kernel) = (
            CatalystWalk::new(question.clone(), settings.vectors),
            kernel::for_rule(question.rule.bits(), settings.vectors),
        );
        Ok(Self { soups: SoupRunner::new(question.rule, settings)?, question, walk, kernel })
    }

    /// Adds to a list the arrangements that begin with an opening, work, and give what is wanted. A stop cuts that short.
    pub async fn work(
        &mut self,
        context: &JobContext,
        opening: &Opening,
        control: &Control,
        finds: &mut Vec<CatalystFind>,
    ) -> Result<()> {
        let arrangements = self.walk.recovering(opening, control);
        context.spend(self.walk.steps * NANOS_PER_STEP).await;
        for arrangement in arrangements {
            context.spend(NANOS_PER_REPLAY).await;
            let Some(Recovered { watch, appearance, cells }) = self.replay(arrangement.catalysts()) else {
                continue;
            };
            let corner = cells.first().map_or(Point::ORIGIN, |_| Extent::of(&cells).first);
            let start = shape::to_cells(
                &Vec::from_iter(cells.iter().map(|&cell| cell - corner)),
                &Default::default(),
            );
            let ash = match self.soups.run(context, &start).await? {
                SoupOutcome::Settled { ash, .. } => Some(ash),
                _ => None,
            };
            let aftermath = self.aftermath(&watch, appearance, ash.as_ref(), corner);
            let is_wanted = match (&self.question.wanted, &aftermath.objects, &ash) {
                (Some(Wanted::Left(wanted)), Some(objects), Some(ash)) => {
                    let cells = || Ok(shape::list(&ash.after(0), &Default::default()).unwrap_or_default());
                    wanted.are_among(objects.iter().map(|(code, count)| (&**code, *count)), cells)?
                }
                (wanted, ..) => !matches!(wanted, Some(Wanted::Left(_))),
            };
            finds.extend(is_wanted.then_some(CatalystFind { watch, aftermath }));
        }
        Ok(())
    }

    /// Runs the pattern with all the catalysts there from the start. Returns `None` unless they recover, have changed it,
    /// and have given anything active that is wanted.
    fn replay(&mut self, catalysts: &[WatchedCatalyst]) -> Option<Recovered> {
        let question = &*self.question;
        let (CatalystQuestion { shapes, limits, rule, free_run, .. }, own) =
            (question, question.cells_of(catalysts));
        let mut run = ExactRun::new(&[&own[..], &question.pattern].concat());
        let (mut watch, [first_touch, last_touch]) =
            (CatalystWatch::default(), [0, catalysts.len() - 1].map(|it| catalysts[it].touched_at));
        catalysts.iter().for_each(|catalyst| watch.add(catalyst.spot));
        let spotter = if let Some(Wanted::Active(spotter)) = &question.wanted { Some(spotter) } else { None };
        let mut sighting = CleanestSighting::default();
        while !watch.has_held_for(limits.hold) {
            run.step(&mut *self.kernel, rule)?;
            if watch.look(&run.window, shapes).is_some()
                || watch.generation as usize >= question.last_generation()
            {
                return None;
            }
            // A touch that has left no trace does not count, but a later one may.
            if watch.generation <= last_touch || free_run.is_same(watch.generation, &run, &own) {
                watch.whole_from = (watch.generation <= limits.touched_by).then_some(watch.generation + 1)?;
            }
            if let Some(spotter) = spotter.filter(|_| watch.generation > first_touch) {
                sighting.look(spotter, &run, watch.generation, question);
            }
        }
        let Some(spotter) = spotter else {
            return Some(Recovered { watch, appearance: None, cells: run.cells() });
        };
        let mut later = watch;
        while later.generation < watch.generation + LONGEST_WAIT
            && run.step(&mut *self.kernel, rule).is_some()
            && later.look(&run.window, shapes).is_none()
        {
            if later.has_held_for(1) {
                sighting.look(spotter, &run, later.generation, question);
            }
        }
        Some(Recovered { watch, appearance: Some(sighting.appearance?), cells: sighting.others })
    }

    /// Sorts out what is left, which lies `corner` away from where the ash has it.
    fn aftermath(
        &self,
        watch: &CatalystWatch,
        appearance: Option<(u32, Vec<Point>)>,
        ash: Option<&Ash>,
        corner: Point,
    ) -> Aftermath {
        let shapes = &self.question.shapes;
        let own = Vec::from_iter(watch.catalysts().iter().map(|it| Vec::from_iter(shapes.cells_of(it.spot))));
        let (mut objects, mut debris, mut kept) = (BTreeMap::new(), 0, 0);
        for (group, object) in
            ash.iter().flat_map(|ash| &ash.0).flat_map(|it| it.behaviour.objects.iter().map(move |o| (it, o)))
        {
            let (orbit, by) = (&object.orbit, group.at + corner);
            // A catalyst may itself be several objects.
            let is_in =
                |catalyst: &Vec<Point>| orbit.phases[0].iter().all(|&cell| catalyst.contains(&(cell + by)));
            if orbit.period() == 1 && own.iter().any(is_in) {
                kept += orbit.phases[0].len();
                continue;
            }
            *objects.entry(object.code.clone()).or_default() += 1;
            debris +=
                orbit.phases.iter().map(Vec::len).min().filter(|_| orbit.shift == Point::ORIGIN).unwrap_or(0);
        }
        let survives = kept == own.iter().map(Vec::len).sum::<usize>();
        Aftermath { appearance, survives, objects: ash.map(|_| objects), debris }
    }
}

/// The appearance of something active with the fewest other cells so far.
#[derive(Default)]
struct CleanestSighting {
    appearance: Option<(u32, Vec<Point>)>,
    others: Vec<Point>,
}

impl CleanestSighting {
    /// Looks at one generation. What the pattern alone has there too does not count.
    fn look(&mut self, spotter: &ShapeSpotter, run: &ExactRun, generation: u32, question: &CatalystQuestion) {
        let is_new = |cells: &Vec<Point>| {
            cells.iter().all(|&it| INSIDE.contains(it))
                && !question.free_run.has_all(generation, cells)
                && lasts(cells, &run.cells(), &question.rule)
        };
        let Some(cells) = spotter.find_in_window(&run.window).into_iter().find(is_new) else { return };
        if self.appearance.is_none() || run.population() - cells.len() < self.others.len() {
            self.others = run.cells();
            self.others.retain(|cell| !cells.contains(cell));
            self.appearance = Some((generation, cells));
        }
    }
}
