//! Which generations a picture is made from.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{ImageFormat, RenderOptions};
use crate::analysis::cycle;
use crate::analysis::identify::{Kind, identify};
use crate::analysis::job::JobContext;
use crate::base::limits;
use crate::base::numbers::as_float;
use crate::base::text::grouped;
use crate::cells::Rect;
use crate::moment::Moment;
use crate::picture::Theme;
use crate::topology::{Seams, Topology};
use crate::universe::{Settings, Universe};
use crate::{Error, Result};

/// The length of an animation that cannot loop.
const USUAL_FRAMES: u64 = 100;
/// The most frames in a loop. A longer loop is shown in larger steps, unless the step is given.
const LONGEST_USUAL_LOOP: u64 = 1000;
/// The fewest frames for a trip round the rainbow. A quicker trip would flash.
const RAINBOW_FRAMES: u64 = 48;
/// The generations that are searched for a period.
const SEARCH_GENERATIONS: u64 = 4000;
/// Cells this far from any edge do not meet one in the course of a loop.
const OPEN_SPACE: u32 = 2048;
/// The least margin around a gun in which its ships are seen, in cells.
const GUN_MARGIN: u32 = 12;
/// The generations that the slowest ship is taken to need for a cell. A gun runs until such ships have left the
/// picture.
const GENERATIONS_PER_CELL: u32 = 16;
const GLIDER_GENERATIONS_PER_CELL: u64 = 4;

/// The generations at which a picture's frames are taken, and how the view moves between them.
#[derive(Default)]
pub struct Schedule {
    /// The generations before the first frame.
    lead_in: BigUint,
    step: BigUint,
    /// The number of frames that are not shown, and only give the first one shown its ages or trails.
    pub hidden: u64,
    pub shown: u64,
    /// The cells that the view moves right and down during the frames shown.
    travel: (BigInt, BigInt),
    /// The rectangle outside which cells do not count towards the picture's area.
    pub reach: Option<Rect>,
    pub is_seamless: bool,
}

impl Schedule {
    pub async fn plan(
        context: &JobContext,
        start: &Moment,
        options: &RenderOptions,
        settings: Settings,
    ) -> Result<Self> {
        let step = options.step.clone().unwrap_or(1u8.into());
        if options.format != ImageFormat::Gif {
            let generations = options.generations.clone().unwrap_or_default();
            let hidden =
                (&generations / &step).to_u64().unwrap_or(u64::MAX).min(options.theme.frames_remembered());
            let lead_in = generations - &step * hidden;
            return Ok(Self { lead_in, step, hidden, shown: 1, ..Self::default() });
        }
        let shown = match &options.generations {
            Some(generations) => count_frames(generations, &step)?,
            None => match Self::looping(context, start, options, settings).await? {
                Some(schedule) => return Ok(schedule),
                None => USUAL_FRAMES,
            },
        };
        Ok(Self { step, shown, ..Self::default() })
    }

    /// Plans an animation that loops or follows a long trip round the board, if the pattern repeats.
    async fn looping(
        context: &JobContext,
        start: &Moment,
        options: &RenderOptions,
        settings: Settings,
    ) -> Result<Option<Self>> {
        // Far from the edges of a vast board, a pattern loops as it would on the plane.
        let surroundings = start.cells.bounds().map(|live| live.grown(&OPEN_SPACE.into()));
        let is_in_the_open = start.topology.is_vast()
            && surroundings.is_some_and(|area| start.topology.clipped(&area) == area);
        let topology = if is_in_the_open { Topology::PLANE } else { start.topology };
        let job = identify(Moment { topology, ..start.clone() }, SEARCH_GENERATIONS, settings);
        // What is too large to identify may still be drawn.
        let Ok(report) = context.wait_for(job).await else { return Ok(None) };
        let Some(period) = report.period else { return Ok(None) };
        let usual_step =
            || (1..=period / 2 + 1).find(|step| period % step == 0 && period / step <= LONGEST_USUAL_LOOP);
        // A ship that goes round a board makes a long period, and larger steps would have it jump about.
        let is_long_trip = topology.seams() != Seams::Walls && period > LONGEST_USUAL_LOOP;
        if is_long_trip && options.step.is_none() && report.kind == Kind::Oscillator {
            let side = start.topology.width().max(start.topology.height()).map_or(0, u64::from);
            let shown = (side * GLIDER_GENERATIONS_PER_CELL).clamp(USUAL_FRAMES, LONGEST_USUAL_LOOP);
            return Ok(Some(Self { step: 1u8.into(), shown, ..Self::default() }));
        }
        let Some(step) = options.step.clone().or_else(|| usual_step().map(BigUint::from)) else {
            return Ok(None);
        };
        // Identify goes by the live cells. The marks of History repeat only once a whole period has left its trail.
        let has_trail = start.rule.is_marked();
        if has_trail && !matches!(report.kind, Kind::StillLife | Kind::Oscillator | Kind::Gun) {
            return Ok(None);
        }
        let mut shown = count_frames(&step.lcm(&period.into()), &step)?;
        if options.theme == Theme::Cycle {
            shown = RAINBOW_FRAMES.next_multiple_of(shown);
        }
        // The first frame shown is a whole number of loops from the start, so it has the same phase.
        let hidden = options.theme.frames_remembered();
        let lead_in = &step * (hidden.next_multiple_of(shown) - hidden + shown * u64::from(has_trail));
        let mut schedule = Self { lead_in, step, hidden, shown, is_seamless: true, ..Self::default() };
        match (report.kind, report.displacement, start.cells.bounds()) {
            (Kind::StillLife | Kind::Oscillator, ..) => {}
            (Kind::Spaceship, Some((dx, dy)), _) if options.area.is_none() => {
                let periods = BigInt::from(&schedule.step * shown / period);
                schedule.travel = (&periods * dx, periods * dy);
            }
            (Kind::Gun, _, Some(gun)) => {
                let margin = ((&gun.width + &gun.height) / 8u8).max(GUN_MARGIN.into());
                let reach = options.area.clone().unwrap_or_else(|| gun.grown(&margin));
                let filling =
                    ((&reach.width + &reach.height) * GENERATIONS_PER_CELL).div_ceil(&period.into());
                let filling = filling * period;
                let filled = cycle::after(context, start, filling.clone(), settings).await?;
                let again = cycle::after(context, &filled, period, settings).await?;
                if !filled.cells.cropped(&reach).is_same_as(&again.cells.cropped(&reach)) {
                    return Ok(None);
                }
                schedule.lead_in += filling;
                schedule.reach = Some(reach);
            }
            _ => return Ok(None),
        }
        Ok(Some(schedule))
    }

    pub fn frames(&self) -> u64 {
        self.hidden + self.shown
    }

    /// Returns how far the view has moved since the first frame shown, in units of which `per_cell` make a cell.
    pub fn drift(&self, frame: u64, per_cell: usize) -> (BigInt, BigInt) {
        let elapsed = BigInt::from(frame) - self.hidden;
        let along = |travel: &BigInt| (travel * &elapsed * per_cell).div_floor(&self.shown.into());
        (along(&self.travel.0), along(&self.travel.1))
    }

    pub async fn first_moment(
        &self,
        context: &JobContext,
        start: &Moment,
        settings: Settings,
    ) -> Result<Moment> {
        if self.lead_in == BigUint::ZERO {
            return Ok(start.clone());
        }
        // The run up to a still picture is nearly all of its work.
        let share_of_one = if self.shown == 1 { 1.0 / as_float(&self.lead_in) } else { 0.0 };
        let report =
            |now: &BigUint| context.set_progress(as_float(&(now - &start.generation)) * share_of_one);
        let mut universe = Universe::new(start, settings)?;
        context.advance_watched(&mut universe, self.lead_in.clone(), report).await?;
        Ok(universe.moment())
    }

    pub fn moments<'a>(&'a self, first: &'a Moment, settings: Settings) -> FrameMoments<'a> {
        FrameMoments { first, step: &self.step, settings, has_begun: false, universe: None }
    }
}

/// A run that gives the moment of each frame in turn. A single frame needs no engine.
pub struct FrameMoments<'a> {
    first: &'a Moment,
    step: &'a BigUint,
    settings: Settings,
    has_begun: bool,
    universe: Option<Universe>,
}

impl FrameMoments<'_> {
    pub async fn next(&mut self, context: &JobContext) -> Result<Moment> {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Ok(self.first.clone());
        }
        let universe = self.universe.take().map_or_else(|| Universe::new(self.first, self.settings), Ok)?;
        let universe = self.universe.insert(universe);
        context.advance(universe, self.step.clone()).await?;
        Ok(universe.moment())
    }
}

fn count_frames(generations: &BigUint, step: &BigUint) -> Result<u64> {
    let frames = generations.div_ceil(step).max(1u8.into());
    frames.to_u64().filter(|&frames| frames <= limits::IMAGE_FRAMES).ok_or_else(|| {
        let step = generations.div_ceil(&limits::IMAGE_FRAMES.into());
        Error::limit(format!(
            "the animation is too large: {} frames, where the limit is {}",
            grouped(&frames),
            grouped(limits::IMAGE_FRAMES),
        ))
        .advising(&format!(". Use fewer generations, or a step of {step} or more"))
        .advising_in_shell(&format!(". Use fewer --generations, or --step {step} or more"))
    })
}
