//! Closing a track into a loop, filling it with gliders, and proving its period.

use super::layout::{LayoutSearch, RouteLayout, RouteSurroundings};
use super::route::{RouteEnds, RouteTiming};
use crate::Result;
use crate::analysis::cycle;
use crate::analysis::job::JobContext;
use crate::cells::{Cells, Rect};
use crate::circuit::{Clearance, PlacedPart, Pose, Signal};
use crate::engine::EngineKind;
use crate::moment::Moment;
use crate::shape;
use crate::universe::{Settings, Universe};

/// From this period on, HashLife is much the fastest at carrying a few gliders over empty space.
const LONG_PERIOD: i64 = 4096;
/// The margins that are tried round a loop, to find one at which no escaping glider is cut in two.
const MARGINS: std::ops::Range<u8> = 4..80;
/// The generations that spare gliders are given to reach their eaters.
const SETTLING: i64 = 1000;
/// The generations among which the one with the fewest cells is sought.
const TIDYING: i64 = 256;

/// A loop of parts, with gliders in it that give it its period from generation 0.
pub struct FilledLoop {
    pub cells: Cells,
    pub parts: Vec<PlacedPart>,
    /// The gliders in the loop.
    pub gliders: i64,
    /// The gliders that leave it in each period.
    pub emitted: u64,
    pub size: i64,
}

/// The means to run loops of one period.
#[derive(Clone, Copy)]
pub struct LoopRunner<'a> {
    pub context: &'a JobContext,
    pub settings: Settings,
    pub period: i64,
}

impl LoopRunner<'_> {
    /// Routes a track's first output back to its input, and fills the loop. `still` are other cells that it runs among.
    pub async fn close(
        self,
        track: &PlacedPart,
        obstacles: Clearance,
        still: &Cells,
        most_cells: Option<i64>,
    ) -> Result<FilledLoop> {
        let most_cells = most_cells.map(|most| most - track.part.body().phases[0].len() as i64);
        let mut exits = [track.outputs(), track.spare_gliders()].concat();
        let (from, to) = (exits.remove(0), track.input());
        let ends = RouteEnds { from, to, timing: RouteTiming::Loop, period: Some(self.period), most_cells };
        let around = RouteSurroundings { track: Some(track.clone()), exits, obstacles };
        match self.close_with(track, ends, &around, still, false).await {
            Err(error) if error.hindrance().is_some() => {
                self.close_with(track, ends, &around, still, true).await
            }
            outcome => outcome,
        }
    }

    /// Runs one layout after another until one works. Chains of parts serve as reflectors only if `has_chains`.
    async fn close_with(
        self,
        track: &PlacedPart,
        ends: RouteEnds,
        around: &RouteSurroundings,
        still: &Cells,
        has_chains: bool,
    ) -> Result<FilledLoop> {
        let mut search = LayoutSearch::new(ends, around, has_chains)?;
        loop {
            let RouteLayout { parts, lag, size } = search.next(self.context).await?;
            let parts = Vec::from_iter([track].into_iter().chain(&parts).flat_map(PlacedPart::members));
            if let Some(filled) = self.fill(&parts, ends.to, lag, still).await? {
                return Ok(FilledLoop { size: size + track.part.body().phases[0].len() as i64, ..filled });
            }
        }
    }

    /// Sends a glider into a loop in each period until the first is back. Returns `None` unless the result repeats.
    pub async fn fill(
        self,
        parts: &[PlacedPart],
        entry: Signal,
        lap: i64,
        still: &Cells,
    ) -> Result<Option<FilledLoop>> {
        let parts = Vec::from_iter(parts.iter().map(|part| part.then(Pose::delaying(-entry.generation))));
        let (body, gliders) = (PlacedPart::all_cells(&parts, 0), lap / self.period);
        let signal = entry.cells();
        let mut cells = body.union(still);
        for _ in 0..gliders {
            cells = self.after(&cells.union(&signal), self.period).await?;
        }
        let cells = self.after(&cells, lap + SETTLING / self.period * self.period).await?;
        let swept = Cells::from_coordinates(parts.iter().flat_map(PlacedPart::swept_cells).map(Into::into));
        let Some(area) = swept.union(still).union(&signal).bounds() else { return Ok(None) };
        let Some((cells, emitted)) = self.trimmed(&cells, &area).await? else { return Ok(None) };
        let is_running = signal.difference(&cells).is_empty() && still.difference(&cells).is_empty();
        Ok(is_running.then_some(FilledLoop { cells, parts, gliders, emitted, size: 0 }))
    }

    /// Runs a loop of still parts on to the generation that has the fewest cells, in which they are mostly at rest.
    pub async fn tidied(self, filled: FilledLoop) -> Result<FilledLoop> {
        let mut populations = vec![filled.cells.root().population()];
        let mut universe =
            Universe::new(&filled.cells.clone().into(), Settings { threads: 1, ..self.settings })?;
        self.context.record(&mut universe, self.period.min(TIDYING) as u64, &mut populations).await?;
        let fewest =
            (0..).zip(populations).min_by_key(|&(_, cells)| cells).map_or(0, |(generation, _)| generation);
        let Some(area) = filled.cells.bounds().filter(|_| fewest > 0) else { return Ok(filled) };
        let tidy = self.trimmed(&self.after(&filled.cells, fewest).await?, &area).await?;
        Ok(FilledLoop { cells: tidy.map_or(filled.cells, |(cells, _)| cells), ..filled })
    }

    /// Cuts off the gliders that have left an area. Returns the rest and the gliders that it emits in a period, if
    /// it is an oscillator or a gun of exactly the period.
    pub async fn trimmed(self, cells: &Cells, area: &Rect) -> Result<Option<(Cells, u64)>> {
        let within = |margin: u8| cells.cropped(&area.grown(&margin.into()));
        let Some(margin) = MARGINS.into_iter().find(|&margin| within(margin).is_same_as(&within(margin + 3)))
        else {
            return Ok(None);
        };
        let first = within(margin);
        let later = self.after(&first, self.period).await?;
        let gained = later.difference(&first);
        let pieces = gained.clumps(4, 64).unwrap_or_default();
        let is_glider = |area: &Rect| {
            let cells = shape::list(&gained.cropped(area), &(area.x.clone(), area.y.clone()));
            cells.and_then(|cells| Signal::gliders_of(&cells, 0)).map(|gliders| gliders.len() as u64)
        };
        let emitted: Option<u64> = pieces.iter().map(is_glider).sum();
        let emitted = emitted.filter(|&count| gained.population() == (5 * count).into());
        let repeats = later.cropped(&area.grown(&margin.into())).is_same_as(&first);
        let is_exact = match emitted.filter(|_| repeats) {
            None => false,
            Some(0) => {
                let (start, period) = (Moment::from(first.clone()), self.period as u64);
                cycle::least_period(self.context, &start, period, self.engine())
                    .await?
                    .is_ok_and(|(least, _)| least == period)
            }
            Some(_) => true,
        };
        Ok(emitted.filter(|_| is_exact).map(|emitted| (first, emitted)))
    }

    pub async fn after(self, cells: &Cells, generations: i64) -> Result<Cells> {
        Ok(cycle::after(self.context, &cells.clone().into(), generations as u64, self.engine()).await?.cells)
    }

    fn engine(self) -> Settings {
        let engine = (self.period >= LONG_PERIOD).then_some(EngineKind::HashLife);
        Settings { engine, threads: 1, ..self.settings }
    }
}
