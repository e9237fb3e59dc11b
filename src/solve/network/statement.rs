//! Stating each kind of question as a network.

use hashbrown::HashSet;

use super::builder::{NetworkBuilder, TimedCell};
use super::{ALIVE, DEAD, Literal, Network, PairDemand, PairTest, Variable};
use crate::base::sorting;
use crate::cells::Transform;
use crate::shape::{Extent, Point, REACH};
use crate::solve::question::{ParentTarget, Question, SearchSpace, Sought};
use crate::solve::speed::Motion;
use crate::solve::symmetry::SolutionSymmetry;
use crate::solve::template::Template;

/// The most tests of pairs. Backtracking keeps a bit for each in one word.
const MOST_TESTS: usize = 32;

/// States a question that has a box, a margin or a picture, or else asks for a still life by its number of cells.
pub fn state(question: &Question) -> Network {
    let (mut builder, motion) = (NetworkBuilder::new(), question.motion().unwrap_or(Motion::STILL));
    match (&question.sought, &question.space) {
        (Sought::Parent(target), _) => state_parent(&mut builder, question, target),
        (_, Some(SearchSpace::Like(template))) => {
            state_repeating(
                &mut builder,
                question,
                motion,
                Extent::of_size(template.size),
                question.symmetry,
            );
            give(&mut builder, template, Point::ORIGIN);
        }
        (_, &Some(SearchSpace::Box { width, height })) => {
            let area = Extent::of_size(Point { x: width as i32, y: height as i32 });
            state_repeating(&mut builder, question, motion, area, question.symmetry);
            leave_out_copies(&mut builder, question, motion, area);
        }
        (&Sought::StrictStillLife(cells), _) => {
            // The first live cell is in the middle of the top row, and each other is within reach of an earlier one.
            builder.needs_dead_rests = true;
            let reach = REACH * (cells as i32 - 1);
            let area = Extent::of_size(Point { x: 2 * reach + 1, y: reach + 1 });
            state_repeating(&mut builder, question, motion, area, SolutionSymmetry::NONE);
            let top_row = Template::from_fn(Point { x: reach + 1, y: 1 }, |cell| Some(cell.x == reach));
            give(&mut builder, &top_row, Point::ORIGIN);
        }
        (Sought::Repeating(_), _) => unreachable!("a search of any length goes by rows"),
    }
    builder.finish()
}

fn give(builder: &mut NetworkBuilder, template: &Template, corner: Point) {
    for (cell, is_alive) in template.givens() {
        builder.network.givens.push(Literal::new(builder.variable((0, cell + corner)), is_alive));
    }
}

/// Whether the layers of a box are its rows, rather than its columns. The shorter make the smaller search.
fn goes_by_rows(area: Extent, symmetry: SolutionSymmetry, shift: Point) -> bool {
    let Point { x: width, y: height } = area.size();
    let free = |side: i32, flip| if symmetry.transforms() == [flip] { (side + 1) / 2 } else { side };
    let (row, column) = (free(width, Transform::FlipX), free(height, Transform::FlipY));
    // A ship is far easier to find from its front than from its side.
    if shift.y < shift.x { 2 * row <= 3 * column } else { row <= column }
}

/// Gives variables to cells, in the order of their layers. Within a layer, a cell's generations come together.
fn add_in_order(
    builder: &mut NetworkBuilder,
    mut cells: Vec<TimedCell>,
    by_rows: bool,
    images: &dyn Fn(TimedCell) -> Vec<Point>,
) {
    let place = |cell: Point| if by_rows { (cell.y, cell.x) } else { (cell.x, cell.y) };
    sorting::sort_by_key(&mut cells, |&(generation, cell)| (place(cell), generation));
    for (layer, cells) in (0..).zip(cells.chunk_by(|a, b| place(a.1).0 == place(b.1).0)) {
        cells.iter().for_each(|&cell| builder.add(cell, layer, &images(cell)));
    }
}

/// Returns the variable of a cell of a repeating pattern, in any generation from 0 on.
fn variable_at(builder: &NetworkBuilder, motion: Motion, (generation, cell): TimedCell) -> Variable {
    let cell = (0..generation / motion.period).fold(cell, |cell, _| cell - motion.shift);
    builder.variable((generation % motion.period, cell))
}

fn all_phases(area: Extent, motion: Motion) -> impl Iterator<Item = TimedCell> {
    area.points().flat_map(move |cell| (0..motion.period).map(move |generation| (generation, cell)))
}

fn state_repeating(
    builder: &mut NetworkBuilder,
    question: &Question,
    motion: Motion,
    area: Extent,
    symmetry: SolutionSymmetry,
) {
    let (rule, is_kept) = (&question.rule, symmetry.suits(&question.rule));
    let images =
        |(generation, cell)| if is_kept || generation == 0 { symmetry.images(cell, area) } else { vec![] };
    add_in_order(
        builder,
        all_phases(area, motion).collect(),
        goes_by_rows(area, symmetry, motion.shift),
        &images,
    );
    let reached = Extent { first: area.first + motion.shift, ..area }.grown(1);
    for (generation, cell) in all_phases(reached, motion) {
        let square = square_of(cell, |cell| builder.variable((generation, cell)));
        let next = variable_at(builder, motion, (generation + 1, cell));
        let is_image =
            is_kept && symmetry.images(cell, area).iter().any(|&it| it < cell && reached.contains(it));
        if !is_image && (square != [DEAD; 9] || next != DEAD) {
            builder.constrain(rule.table_after(generation.into()), square, next);
        }
    }
    demand_life(builder, area.points().map(|cell| (0, cell)));
    for shorter in motion.shorter(rule.background_period()) {
        let pair =
            |cell| [builder.variable((0, cell)), builder.variable((shorter.period, cell + shorter.shift))];
        let pairs = area.grown(shorter.shift.length()).points().map(pair).collect();
        add_test(builder, pairs, PairDemand::SomeDiffer);
    }
}

fn square_of(cell: Point, variable: impl Fn(Point) -> Variable) -> [Variable; 9] {
    let mut places = cell.square();
    std::array::from_fn(|_| places.next().map_or(DEAD, &variable))
}

/// Demands that one of some cells is alive.
fn demand_life(builder: &mut NetworkBuilder, cells: impl Iterator<Item = TimedCell>) {
    let pairs = cells.map(|cell| [builder.variable(cell), DEAD]).collect();
    add_test(builder, pairs, PairDemand::SomeDiffer);
}

fn add_test(builder: &mut NetworkBuilder, mut pairs: Vec<[Variable; 2]>, demand: PairDemand) {
    pairs.retain(|[a, b]| a != b);
    // A pair can be compared once its later variable is known. But all orderings of copies must use one order.
    let last =
        |&[a, b]: &[Variable; 2]| if demand == PairDemand::InOrder { [a, b] } else { [a.max(b), a.min(b)] };
    sorting::sort_by_key(&mut pairs, last);
    pairs.dedup();
    if builder.network.tests.len() < MOST_TESTS {
        builder.network.tests.push(PairTest { pairs, demand });
    }
}

/// Keeps out most of the solutions that are only another one in a different place, phase or mirror.
fn leave_out_copies(builder: &mut NetworkBuilder, question: &Question, motion: Motion, area: Extent) {
    let Question { rule, symmetry, goal, .. } = question;
    let by_rows = goes_by_rows(area, *symmetry, motion.shift);
    let (onward, flip) = if by_rows {
        (Point { x: 0, y: 1 }, Transform::FlipX)
    } else {
        (Point { x: 1, y: 0 }, Transform::FlipY)
    };
    // A pattern can be moved back until it touches the first layer.
    if symmetry.keeps(onward) {
        demand_life(builder, all_phases(area, motion).filter(|(_, cell)| !area.contains(*cell - onward)));
    }
    let is_phase_free = goal.ranking.is_none() && symmetry.suits(rule);
    let is_moving = motion.shift != Point::ORIGIN;
    // A ship can be advanced until its first phase would leave the box in the next period.
    if is_moving && is_phase_free && rule.background_period() == 1 {
        demand_life(
            builder,
            area.points().filter(|&cell| !area.contains(cell + motion.shift)).map(|cell| (0, cell)),
        );
    }
    let can_flip = rule.bits().is_symmetric_under(flip)
        && flip.apply(motion.shift) == motion.shift
        && !symmetry.swaps_axes()
        && !symmetry.transforms().contains(&flip);
    let delays =
        (0..if is_phase_free && !is_moving { motion.period } else { 1 }).step_by(rule.background_period());
    let copies = delays.flat_map(|delay| [(delay, Transform::Identity), (delay, flip)]).skip(1);
    for (delay, transform) in copies.filter(|(_, transform)| can_flip || *transform != flip) {
        let image = |(generation, cell)| {
            variable_at(builder, motion, (generation + delay, area.image(cell, transform)))
        };
        let pairs = all_phases(area, motion).map(|cell| [builder.variable(cell), image(cell)]).collect();
        add_test(builder, pairs, PairDemand::InOrder);
    }
}

/// Returns some cells with all those that are within a distance of them on the target's board, in reading order.
fn spread(target: &ParentTarget, mut cells: Vec<Point>, distance: u32) -> Vec<Point> {
    let (mut known, mut done) = (cells.iter().copied().collect::<HashSet<_>>(), 0);
    for _ in 0..distance {
        let around =
            cells[done..].iter().flat_map(|cell| cell.square()).filter_map(|place| target.resolve(place));
        let new: Vec<Point> = around.filter(|&cell| known.insert(cell)).collect();
        done = cells.len();
        cells.extend(new);
    }
    cells.sort_unstable();
    cells
}

fn state_parent(builder: &mut NetworkBuilder, question: &Question, target: &ParentTarget) {
    let (Question { rule, symmetry, .. }, generations) = (question, target.generations);
    let live_box = Extent::of_size(target.size());
    let grown = |distance| spread(target, live_box.points().collect(), distance);
    let (area, first) = match &question.space {
        Some(SearchSpace::Like(template)) => {
            let spare = target.size() - template.size;
            let area = Extent::of_size(template.size).moved(Point { x: spare.x / 2, y: spare.y / 2 });
            (area, area.points().filter(|&cell| target.is_on_board(cell)).collect())
        }
        Some(SearchSpace::Margin(margin)) => (live_box, grown(*margin)),
        _ => (live_box, grown(generations)),
    };
    // Each generation has the cells that can be alive by then. After the first, it has only those that are checked, or
    // bear on one that is.
    let mut regions = vec![first];
    for generation in 1..=generations {
        let mut region = spread(target, regions[generation as usize - 1].clone(), 1);
        if let Some(border) = target.checked_border {
            let bearing = grown(border + generations - generation);
            region.retain(|cell| bearing.binary_search(cell).is_ok());
        }
        regions.push(region);
    }
    let is_parent_cell = |cell: &Point| regions[0].binary_search(cell).is_ok();
    let images = |(generation, cell)| match generation {
        0 => symmetry.images(cell, area).into_iter().filter(is_parent_cell).collect(),
        _ => Vec::new(),
    };
    let timed = |generation: u32| regions[generation as usize].iter().map(move |&cell| (generation, cell));
    let by_rows = goes_by_rows(area, *symmetry, Point::ORIGIN);
    add_in_order(builder, (0..generations).flat_map(timed).collect(), by_rows, &images);
    // A cell whose image is off the board must be dead, as that is.
    let unmatched =
        regions[0].iter().filter(|&&cell| !symmetry.images(cell, area).iter().all(is_parent_cell));
    let dead: Vec<Literal> =
        unmatched.map(|&cell| Literal::new(builder.variable((0, cell)), false)).collect();
    builder.network.givens.extend(dead);
    if let Some(SearchSpace::Like(template)) = &question.space {
        give(builder, template, area.first);
    }
    let unreached =
        target.cells.iter().filter(|cell| regions[generations as usize].binary_search(cell).is_err());
    for (generation, cell) in
        (1..=generations).flat_map(timed).chain(unreached.map(|&cell| (generations, cell)))
    {
        let before =
            |place| target.resolve(place).map_or(DEAD, |cell| builder.variable((generation - 1, cell)));
        let square = square_of(cell, before);
        let next = if target.cells.binary_search(&cell).is_ok() && generation == generations {
            ALIVE
        } else {
            builder.variable((generation, cell))
        };
        builder.constrain(rule.table_after(i64::from(generation) - 1), square, next);
    }
}
