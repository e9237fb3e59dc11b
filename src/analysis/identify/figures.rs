//! The figures of a still life, an oscillator or a spaceship, as the Life Lexicon defines them.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::USUAL_BUDGET;
use super::report::{Figures, Identification};
use super::task::IdentifyTask;
use crate::Result;
use crate::cells::{Cells, Transform};
use crate::moment::Moment;
use crate::rule::{BitRule, Rule, Symmetry};
use crate::shape::{self, Extent, Point, TwoStateRule};
use crate::universe::Universe;

/// Each generation of the budget pays for measuring this many live cells.
const CELLS_PER_GENERATION: u64 = 20;
/// Measuring any generation costs as much as this many cells more.
const LEAST_CELLS: u64 = 50;
const NANOS_PER_CELL: u64 = 200;
/// The neighbourhood in which all nine cells are alive.
const FULL: u16 = 511;

/// Adds the figures to the report on `start`, which repeats as the report says, unless they cost too much.
pub async fn add(task: IdentifyTask<'_>, report: Identification, start: &Moment) -> Result<Identification> {
    let affordable = task.budget.max(USUAL_BUDGET).saturating_mul(CELLS_PER_GENERATION);
    let cells = start.cells.root().population().saturating_add(LEAST_CELLS);
    let figures = match report.period.filter(|period| period.saturating_mul(cells) <= affordable) {
        Some(period) => measure(task, start, period, report.displacement.is_some()).await?,
        None => None,
    };
    Ok(Identification { figures, ..report })
}

async fn measure(
    task: IdentifyTask<'_>,
    start: &Moment,
    period: u64,
    moves: bool,
) -> Result<Option<Figures>> {
    let rule = TwoStateRule::of(start, "a range of rules").ok();
    let symmetry = rule.map_or(Symmetry::Square, |rule| rule.symmetry());
    let grid = if symmetry == Symmetry::None { Symmetry::Square } else { symmetry };
    let (Some(first), Some(bounds)) = (ListedPlanes::of(&start.cells), start.cells.bounds()) else {
        return Ok(None);
    };
    let (mut universe, mut now) = (Universe::new(start, task.settings)?, start.clone());
    let (mut rotor, mut changes, mut populations, mut modulus) = (Cells::default(), 0, Vec::new(), period);
    let (mut envelope, mut largest, mut occurs) = (bounds, (0, 0), [false; FULL as usize + 1]);
    for elapsed in 0..period {
        let (Some(shape), Some(bounds)) = (ListedPlanes::of(&now.cells), now.cells.bounds()) else {
            return Ok(None);
        };
        let may_be_turned = elapsed > 0 && period.is_multiple_of(elapsed) && now.rule.allows_period(elapsed);
        if may_be_turned && grid.transforms().any(|turn| shape.turned(turn) == first) {
            modulus = modulus.min(elapsed);
        }
        // With B0, the cells that are stored may be the dead ones.
        let background = if now.rule.is_inverted(now.generation.bit(0)) { FULL } else { 0 };
        occurs[usize::from(background)] = true;
        shape::for_each_neighbourhood(&shape.0[0], |_, around| {
            occurs[usize::from(around ^ background)] = true
        });
        let size = |side: &BigUint| side.to_u64().unwrap_or(u64::MAX);
        (largest, envelope) = (
            (largest.0.max(size(&bounds.width)), largest.1.max(size(&bounds.height))),
            envelope.hull(&bounds),
        );
        populations.push(now.population());

        task.context.spend((shape.0[0].len() as u64 + LEAST_CELLS) * NANOS_PER_CELL).await;
        task.context.advance(&mut universe, 1u8).await?;
        let next = universe.moment().without_marks();
        let changed = now.cells.changes(&next.cells);
        changes += changed.root().population();
        (rotor, now) = (if moves { rotor } else { rotor.union(&changed) }, next);
    }
    let (stator, rotor) =
        (start.live_cells().difference(&rotor).root().population(), rotor.root().population());
    let isotropic = rule.filter(|_| symmetry == Symmetry::Square);
    Ok(Some(Figures {
        heat: changes as f64 / period as f64,
        volatility: (!moves).then(|| rotor as f64 / (rotor + stator) as f64),
        modulus,
        rotor: (!moves).then_some(rotor),
        stator: (!moves).then_some(stator),
        min_population: populations.iter().min().cloned().unwrap_or_default(),
        max_population: populations.into_iter().max().unwrap_or_default(),
        size: if moves {
            largest
        } else {
            envelope.width.to_u64().zip(envelope.height.to_u64()).unwrap_or(largest)
        },
        symmetry: first.symmetry(grid),
        min_rule: isotropic.map(|rule| agreeing_rule(rule.bits(), &occurs, false)),
        max_rule: isotropic.map(|rule| agreeing_rule(rule.bits(), &occurs, true)),
    }))
}

/// Spells the isotropic rule that agrees with `rule` on each neighbourhood that `occurs`, and elsewhere gives
/// `otherwise`.
fn agreeing_rule(rule: BitRule, occurs: &[bool], otherwise: bool) -> String {
    let matters = |cells: u16| BitRule::orientations(cells).iter().any(|&turned| occurs[usize::from(turned)]);
    Rule::from_bits(BitRule::from_fn(|cells| if matters(cells) { rule.next(cells) } else { otherwise }))
        .to_string()
}

/// The cells of each of a pattern's trees, measured from the corner of the first.
#[derive(PartialEq)]
struct ListedPlanes(Vec<Vec<Point>>);

impl ListedPlanes {
    fn of(cells: &Cells) -> Option<Self> {
        let origin = cells.bounds().map(|bounds| (bounds.x, bounds.y))?;
        let trees =
            [cells.occupied()].into_iter().chain((0..cells.plane_count()).map(|bit| cells.plane(bit)));
        trees.map(|tree| shape::list(&tree, &origin)).collect::<Option<_>>().map(Self)
    }

    fn turned(&self, turn: Transform) -> Self {
        let mut trees: Vec<_> = self.0.iter().map(|cells| turn.apply_to_all(cells)).collect();
        let corner = Extent::of(&trees[0]).first;
        trees.iter_mut().flatten().for_each(|cell| *cell = *cell - corner);
        Self(trees)
    }

    /// Names the pattern's symmetry as Catagolue does.
    ///
    /// On square cells, the number after the `_` is that of the cells that touch the centre or the axis.
    fn symmetry(&self, grid: Symmetry) -> String {
        let kept: Vec<Transform> = grid.transforms().filter(|&turn| self.turned(turn) == *self).collect();
        let mirrors: Vec<Point> =
            kept.iter().filter(|it| it.is_mirror()).map(|it| it.apply(Point { x: 1, y: 0 })).collect();
        let group = format!("{}{}", if mirrors.is_empty() { 'C' } else { 'D' }, kept.len());
        let last = Extent::of(&self.0[0]).last;
        let [columns, rows] = [last.x, last.y].map(|last| 1 + last % 2);
        match mirrors[..] {
            _ if kept.len() == 1 || grid == Symmetry::Hexagonal => group,
            [Point { x: 0, .. }] => format!("{group}_x"),
            [Point { x, .. }] => format!("{group}_+{}", if x < 0 { columns } else { rows }),
            [Point { x, .. }, _] => format!("{group}_{}{}", if x == 0 { 'x' } else { '+' }, columns * rows),
            _ => format!("{group}_{}", columns * rows),
        }
    }
}
