//! Placing still lifes that change an active pattern, and recover.
//!
//! A catalyst does nothing until the reaction first touches it, so it need not be there before. The search therefore
//! runs the pattern, and in each generation branches on every catalyst that would be touched just then.
//!
//! | Step | Module |
//! |---|---|
//! | Tabulate which neighbourhoods touch a catalyst | `shapes` |
//! | Follow the catalysts of one run, and see them fail or recover | `watch` |
//! | Branch, in a window of 64x64 cells | `walk` |
//! | Run what worked again on the plane, to its end | `exact`, `ending` |
//! | Group the results by their outcomes | `listing` |

mod ending;
mod exact;
mod listing;
mod shapes;
#[cfg(test)]
mod tests;
mod walk;
mod watch;

use std::sync::Arc;

use num_bigint::BigInt;

pub use ending::{CatalystFind, CatalystWorker};
pub use listing::{FindList, FindsAlike};
pub use walk::Opening;

use crate::analysis::wanted::Wanted;
use crate::base::text::{counted, joined};
use crate::format::apgcode;
use crate::kernel::Window;
use crate::moment::Moment;
use crate::shape::{self, Extent, Point, TwoStateRule};
use crate::{Error, Result};
use exact::FreeRun;
use shapes::CatalystShapes;

const PURPOSE: &str = "a search for catalysts";
const MOST_CATALYSTS: usize = 5;
const MOST_KINDS: usize = 16;
/// The most generations that any of the limits may be.
const LONGEST_TIME: u32 = 1000;
const WIDEST_PATTERN: i32 = 48;
const WIDEST_BOX: u32 = 60;
/// Without a box, the catalysts lie within this many cells of the pattern.
const USUAL_MARGIN: i32 = 18;

/// The numbers that bound a search for catalysts.
#[derive(Clone, Debug)]
pub struct CatalystLimits {
    /// The most catalysts in a result.
    pub count: u32,
    /// The fewest, where those with fewer have been sought already.
    pub fewest: u32,
    /// The generations for which a catalyst may be gone: one number for all kinds, or one for each.
    pub recovery: Vec<u32>,
    /// The generations for which all must then be whole at once.
    pub hold: u32,
    /// The last generation in which a catalyst may first be touched.
    pub touched_by: u32,
    /// The last generation in which the first catalyst may be, if that is earlier.
    pub first_by: Option<u32>,
    /// The width and height of the box that the catalysts lie in, which is centred on the pattern.
    pub size: Option<[u32; 2]>,
}

/// A search for catalysts that has been checked and prepared. Its places count from the corner of its window.
pub struct CatalystQuestion {
    rule: TwoStateRule,
    pattern: Vec<Point>,
    /// The place of the window's corner on the plane.
    origin: (BigInt, BigInt),
    shapes: CatalystShapes,
    limits: CatalystLimits,
    /// The box that the catalysts lie in.
    area: Extent,
    wanted: Option<Wanted>,
    free_run: FreeRun,
}

impl Default for CatalystLimits {
    fn default() -> Self {
        Self { count: 1, fewest: 1, recovery: vec![20], hold: 15, touched_by: 60, first_by: None, size: None }
    }
}

impl CatalystLimits {
    fn check(&self, kinds: usize) -> Result<()> {
        let times = self.recovery.iter().chain([&self.hold, &self.touched_by]).chain(&self.first_by);
        let fault = match () {
            () if !(1..=MOST_CATALYSTS).contains(&(self.count as usize)) => {
                format!("the count of catalysts runs from 1 to {MOST_CATALYSTS}")
            }
            () if !(1..=MOST_KINDS).contains(&kinds) => {
                format!("give from 1 to {MOST_KINDS} kinds of catalyst")
            }
            () if ![1, kinds].contains(&self.recovery.len()) => {
                format!("give one recovery, or one for each of the {}", counted(kinds, "kind"))
            }
            () if self.hold == 0 => "the catalysts must hold for at least 1 generation".into(),
            () if times.max() > Some(&LONGEST_TIME) => {
                format!("a time in this search is at most {LONGEST_TIME} generations")
            }
            () if self.size.into_iter().flatten().any(|side| !(1..=WIDEST_BOX).contains(&side)) => {
                format!("the box of the catalysts is from 1x1 to {WIDEST_BOX}x{WIDEST_BOX} cells")
            }
            () => return Ok(()),
        };
        Err(Error::invalid(fault))
    }

    fn first_by(&self) -> u32 {
        self.first_by.map_or(self.touched_by, |first| first.min(self.touched_by))
    }
}

/// Returns those of the block and the eater that are still lifes in a rule.
fn usual_kinds(rule: TwoStateRule) -> Result<Vec<Moment>> {
    let still = ["xs4_33", "xs7_178c"].into_iter().filter_map(|code| apgcode::orbit(code, &rule));
    let kinds =
        Vec::from_iter(still.map(|orbit| shape::to_cells(&orbit.phases[0], &Default::default()).into()));
    Some(kinds).filter(|kinds| !kinds.is_empty()).ok_or_else(|| {
        Error::invalid(format!("neither the block nor the eater is a still life in {rule}"))
            .advising_in_shell("; give other catalysts with --with")
    })
}

impl CatalystQuestion {
    /// Asks for catalysts of some kinds round a pattern, which is taken to lie on the plane. The kinds and what is wanted
    /// are taken in the pattern's rule. With no kinds, it asks for blocks and eaters.
    pub fn new(
        pattern: &Moment,
        kinds: &[Moment],
        wanted: Option<&Moment>,
        limits: CatalystLimits,
    ) -> Result<Arc<Self>> {
        let rule = TwoStateRule::of(pattern, PURPOSE)?;
        if rule.background_period() > 1 {
            return Err(Error::unsupported(format!(
                "{PURPOSE} needs a rule whose background does not flash, unlike {rule}"
            )));
        }
        let kinds = if kinds.is_empty() { &usual_kinds(rule)? } else { kinds };
        limits.check(kinds.len())?;
        let live = pattern.live_cells();
        let corner = live.corner();
        let cells = shape::list_up_to((WIDEST_PATTERN * WIDEST_PATTERN) as u64, &live, &corner)
            .filter(|cells| cells.iter().all(|cell| cell.length() < WIDEST_PATTERN))
            .ok_or_else(|| {
                Error::limit(format!(
                    "{PURPOSE} takes a pattern of up to {WIDEST_PATTERN}x{WIDEST_PATTERN} cells"
                ))
            })?;
        if rule.step(&cells, 0) == cells {
            return Err(Error::invalid("these cells never change, so a catalyst has nothing to do"));
        }
        let offset = Window::centring(Extent::of(&cells));
        let pattern = Vec::from_iter(cells.iter().map(|&cell| cell + offset));
        let usual = Extent::of(&cells).grown(USUAL_MARGIN).size();
        let [x, y] = limits
            .size
            .unwrap_or([usual.x, usual.y].map(|side| WIDEST_BOX.min(side as u32)))
            .map(|it| it as i32);
        let area = Extent::of_size(Point { x, y });
        Ok(Arc::new(Self {
            shapes: CatalystShapes::new(kinds, &limits, rule)?,
            wanted: wanted.map(|wanted| Wanted::new(wanted, rule)).transpose()?,
            free_run: FreeRun::new(&pattern, rule, limits.touched_by + watch::LONGEST_AFTERMATH),
            origin: (corner.0 - offset.x, corner.1 - offset.y),
            area: area.moved(Window::centring(area)),
            rule,
            pattern,
            limits,
        }))
    }

    /// Says what the search covers, as the end of a sentence.
    pub fn bounds_in_words(&self) -> String {
        let CatalystLimits { count, hold, touched_by, .. } = self.limits;
        let (Point { x, y }, first_by) = (self.area.size(), self.limits.first_by());
        let kinds =
            self.shapes.kinds.iter().map(|kind| format!("{} back within {}", kind.noun, kind.recovery));
        let first =
            if first_by < touched_by { format!(" and the first by {first_by}") } else { String::new() };
        let spared = match self.shapes.all.iter().any(|shape| shape.most_lost.is_some()) {
            true => {
                " Among three or more, one of over six cells was given up once it had lost more than half of them."
            }
            false => "",
        };
        format!(
            "up to {} within {x}x{y} cells, touched by generation {touched_by}{first}: {} generations, and then whole for \
             {hold}.{spared}",
            counted(count, "catalyst"),
            joined(kinds.collect())
        )
    }
}
