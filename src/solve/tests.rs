//! Each method against brute force, on small boxes in random rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::backtracking::Backtracking;
use super::findings::Findings;
use super::learning::ClauseLearning;
use super::method::{Method, MethodStart, network_within};
use super::rows::{RowSearch, ShipTrack};
use super::*;
use crate::cells::Transform;
use crate::moment::Moment;
use crate::rule::{BitRule, Rule};
use crate::shape::{self, Extent, Point, TwoStateRule};
use crate::topology::Topology;
use crate::work::allowance::Allowance;
use crate::work::shard::Shard;

const MEMORY: usize = 1 << 28;
const SLICE: WorkSlice = WorkSlice { threads: 1, nanos: 1_000_000 };
const GOALS: [Goal; 5] = [
    Goal { wants_all: false, ranking: None },
    Goal { wants_all: true, ranking: None },
    Goal { wants_all: false, ranking: Some(Ranking::Fewest) },
    Goal { wants_all: true, ranking: Some(Ranking::Fewest) },
    Goal { wants_all: false, ranking: Some(Ranking::Densest) },
];

type Shape = Vec<Point>;

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// A rule that is isotropic or not, in which cells are born seldom enough for small patterns to repeat.
    fn rule(&mut self) -> Rule {
        let (is_isotropic, strobes) = (self.below(4) > 0, self.below(8) == 0);
        let draws: Vec<usize> = (0..512).map(|_| self.below(100)).collect();
        let turned = |square: u16, transform: Transform| -> u16 {
            let cells = (0..9)
                .filter(|bit| square >> bit & 1 == 1)
                .map(|bit| Point { x: bit % 3 - 1, y: bit / 3 - 1 });
            cells.map(|cell| transform.apply(cell)).map(|cell| 1 << (cell.x + 1 + 3 * (cell.y + 1))).sum()
        };
        Rule::from_bits(BitRule::from_fn(|square| {
            let least = Transform::ALL.iter().map(|&it| turned(square, it)).min().unwrap();
            let draw = draws[usize::from(if is_isotropic { least } else { square })];
            match (square & 16 == 0, (square & !16).count_ones()) {
                (true, 0) => strobes,
                (false, 8) if strobes => false,
                (true, 1) if !strobes => draw < 3,
                _ => draw < 40,
            }
        }))
    }

    fn two_state_rule(&mut self) -> TwoStateRule {
        TwoStateRule::of_rule(&self.rule(), PURPOSE).unwrap()
    }

    /// A rule, and mostly the speed of some small ship in it.
    fn rule_and_speed(&mut self) -> (TwoStateRule, Motion) {
        let speeds = SPEEDS.map(|speed| Motion::of_speed(speed).unwrap());
        let places = Vec::from_iter(Extent::of_size(Point { x: 3, y: 2 }).points());
        let needs_ship = self.below(4) > 0;
        loop {
            let (rule, motion) = (self.two_state_rule(), self.pick(&speeds));
            let question = Question::new(rule, Sought::Repeating(motion));
            if !needs_ship || subsets(&places).any(|cells| trial_run::check(&question, &cells).is_ok()) {
                return (rule, motion);
            }
        }
    }

    fn symmetry(&mut self) -> SolutionSymmetry {
        if self.below(2) == 0 {
            SolutionSymmetry::NONE
        } else {
            self.pick(&SolutionSymmetry::names()).parse().unwrap()
        }
    }
}

fn subsets(places: &[Point]) -> impl Iterator<Item = Shape> {
    (0..1u32 << places.len())
        .map(move |bits| (0..).zip(places).filter(|(bit, _)| bits >> bit & 1 == 1).map(|it| *it.1).collect())
}

fn has_symmetry(cells: &[Point], symmetry: SolutionSymmetry, area: Extent) -> bool {
    cells.iter().all(|&cell| symmetry.images(cell, area).iter().all(|image| cells.contains(image)))
}

/// Lists every pattern of a box that has exactly this motion, and stays in the box.
fn repeating_by_force(question: &Question, area: Extent) -> Vec<Shape> {
    let (Motion { period, shift }, rule) = (question.motion().unwrap(), question.rule);
    let places = Vec::from_iter(area.points());
    let repeats = |cells: &Shape| {
        let mut phase = cells.clone();
        for generation in 1..=period as i32 {
            phase = rule.step(&phase, (generation - 1).into());
            let is_same_shape = !phase.is_empty() && shape::at_origin(&phase) == shape::at_origin(cells);
            if generation == period as i32 {
                return is_same_shape && phase[0] - cells[0] == shift;
            }
            let is_in_step = (generation as usize).is_multiple_of(rule.background_period());
            if is_same_shape && is_in_step || !phase.iter().all(|&cell| area.contains(cell)) {
                break;
            }
        }
        false
    };
    subsets(&places).filter(|cells| has_symmetry(cells, question.symmetry, area) && repeats(cells)).collect()
}

/// Names an object whatever its place, phase and orientation, or else keeps the cells as they are.
fn identity(question: &Question, cells: &Shape) -> Shape {
    let Some(motion) = question.motion().filter(|_| question.counts_objects()) else { return cells.clone() };
    let phases = trial_run::phases(&question.rule, cells, motion.period - 1);
    let phases = phases.iter().step_by(question.rule.background_period());
    let turned = |phase| {
        question.rule.symmetry().transforms().map(move |it| shape::at_origin(&it.apply_to_all(phase)))
    };
    phases.map(Vec::as_slice).flat_map(turned).min().unwrap()
}

#[track_caller]
fn assert_answers(question: &Question, found: &[Shape], all: &[Shape], case: &str) {
    let sizes = all.iter().map(Vec::len);
    let best =
        question.goal.ranking.and_then(|it| if it == Ranking::Fewest { sizes.min() } else { sizes.max() });
    let wanted = Vec::from_iter(all.iter().filter(|cells| best.is_none_or(|best| cells.len() == best)));
    let case = format!("{case}: {}", sentence::summary(question, Shard::WHOLE, SolverStatus::None, &[]));
    assert!(found.iter().all(|cells| wanted.contains(&cells)), "{case} {:?} {found:?}", question.goal);
    let distinct = BTreeSet::from_iter(wanted.iter().map(|cells| identity(question, cells))).len();
    let count = if question.goal.wants_all { distinct } else { distinct.min(1) };
    assert_eq!(found.len(), count, "{case} {:?}", question.goal);
}

fn finish(question: &Question, mut method: impl Method) -> Vec<Shape> {
    let mut findings = Findings::new(Arc::new(question.clone()), Allowance::of(MEMORY));
    while !method.is_done() {
        method.advance(SLICE, &mut findings).unwrap();
    }
    findings.solutions().into_iter().map(|solution| solution.cells).collect()
}

fn start() -> MethodStart<'static> {
    MethodStart { shard: Shard::WHOLE, resumed: None, memory: MEMORY }
}

fn complete(mut run: SolverRun, slice: WorkSlice) -> SolverRun {
    while !run.is_over() {
        run.advance(slice).unwrap();
    }
    run
}

fn shapes(run: &SolverRun) -> Vec<Shape> {
    let origin = run.record().question.origin();
    run.outcome().solutions.iter().map(|moment| shape::list(&moment.cells, &origin).unwrap()).collect()
}

fn solve(question: &Question) -> Vec<Shape> {
    shapes(&complete(SolverRun::new(question.clone(), Shard::WHOLE, MEMORY).unwrap(), SLICE))
}

/// Holds both methods of a network, and the solver's own choice, against the list of all solutions.
#[track_caller]
fn assert_all_methods_answer(question: &Question, all: &[Shape], seed: u64) {
    let network = || network_within(question, start()).unwrap().0;
    let backtracking = Backtracking::new(&Arc::new(question.clone()), network(), start()).unwrap();
    assert_answers(question, &finish(question, backtracking), all, &format!("backtracking {seed}"));
    let learning = ClauseLearning::new(question, network(), start()).unwrap();
    assert_answers(question, &finish(question, learning), all, &format!("learning {seed}"));
    assert_answers(question, &solve(question), all, &format!("the solver {seed}"));
}

fn in_box(rule: TwoStateRule, motion: Motion, [width, height]: [u32; 2]) -> (Question, Extent) {
    let space = Some(SearchSpace::Box { width, height });
    let area = Extent::of_size(Point { x: width as i32, y: height as i32 });
    (Question { space, ..Question::new(rule, Sought::Repeating(motion)) }, area)
}

const SPEEDS: [&str; 12] =
    ["c", "c/2", "c/2d", "2c/2", "c/3", "2c/3", "c/3d", "c/4", "2c/4", "c/4d", "2c/4d", "(2,1)c/4"];

#[test]
fn repeating_patterns_in_a_box_are_those_of_brute_force() {
    let mut solvable = [0; 2];
    for seed in 0..400 {
        let dice = &mut Dice(seed);
        let is_ship = seed % 2 == 0;
        let (rule, motion) = if is_ship {
            dice.rule_and_speed()
        } else {
            (dice.two_state_rule(), Motion::standing(dice.pick(&[1, 2, 2, 3, 4, 6])))
        };
        let (question, area) = in_box(rule, motion, dice.pick(&[[3, 3], [3, 4], [4, 3], [2, 5]]));
        let question = Question { symmetry: dice.symmetry(), ..question };
        if question.check().is_ok() {
            let all = repeating_by_force(&question, area);
            solvable[usize::from(is_ship)] += usize::from(!all.is_empty());
            for goal in &GOALS[..if all.is_empty() { 1 } else { GOALS.len() }] {
                assert_all_methods_answer(&Question { goal: *goal, ..question.clone() }, &all, seed);
            }
        }
    }
    assert!(solvable.iter().all(|&count| count >= 20), "{solvable:?}");
}

#[test]
fn a_picture_is_completed_as_by_brute_force() {
    let mut solvable = 0;
    for seed in 0..150 {
        let dice = &mut Dice(seed);
        let motion = dice.pick(&[Motion::STILL, Motion::standing(2), Motion::of_speed("c/2").unwrap()]);
        let (question, area) = in_box(dice.two_state_rule(), motion, [4, 3]);
        let givens: Vec<_> =
            (0..12).map(|_| dice.pick(&[None, None, None, None, Some(false), Some(true)])).collect();
        let template = Template::from_fn(area.size(), |cell| givens[(4 * cell.y + cell.x) as usize]);
        let fits =
            |cells: &Shape| template.givens().all(|(cell, is_alive)| cells.contains(&cell) == is_alive);
        let question = Question {
            space: Some(SearchSpace::Like(template.clone())),
            goal: dice.pick(&GOALS),
            ..question
        };
        if question.check().is_ok() {
            let all = Vec::from_iter(repeating_by_force(&question, area).into_iter().filter(fits));
            solvable += usize::from(!all.is_empty());
            assert_all_methods_answer(&question, &all, seed);
        }
    }
    assert!(solvable >= 20, "{solvable}");
}

#[test]
fn rows_find_a_ship_whenever_a_box_holds_one() {
    let mut solvable = 0;
    for seed in 0..200 {
        let dice = &mut Dice(seed);
        let ((rule, motion), width) = (dice.rule_and_speed(), dice.pick(&[2, 3, 4, 5]));
        let symmetry = dice.pick(&[SolutionSymmetry::NONE, SolutionSymmetry::MIRROR]);
        let boxed = Question { symmetry, ..in_box(rule, motion, [width, 5]).0 };
        let strip = Question { space: Some(SearchSpace::Width(width)), ..boxed.clone() };
        if strip.check().is_err() {
            continue;
        }
        // Backtracking stands in for brute force here, since the test above holds it against that.
        let fewest = Question { goal: GOALS[2], ..boxed.clone() };
        let network = network_within(&fewest, start()).unwrap().0;
        let least =
            finish(&fewest, Backtracking::new(&Arc::new(fewest.clone()), network, start()).unwrap()).pop();
        solvable += usize::from(least.is_some());
        let by_rows = |question: &Question| {
            ShipTrack::of(question)
                .map(|track| finish(question, RowSearch::new(question, track, start()).unwrap()))
        };
        assert!(by_rows(&boxed).is_none_or(|found| found.len() == usize::from(least.is_some())), "{seed}");
        let any = by_rows(&strip).unwrap().pop();
        let height = any.as_ref().map_or(99, |cells| Extent::of(cells).size().y);
        assert!(
            if least.is_some() { any.is_some() } else { height + 2 * motion.period as i32 > 5 },
            "{seed}"
        );
        if let Some(least) = least {
            let found = by_rows(&Question { goal: GOALS[2], ..strip }).unwrap();
            assert!(found[0].len() <= least.len(), "{seed}");
        }
    }
    assert!(solvable >= 40, "{solvable}");
}

/// Runs cells on a board, a cell at a time.
fn step_on(board: Topology, rule: &BitRule, places: &[Point], cells: &[Point]) -> Shape {
    let is_alive = |Point { x, y }| {
        board
            .resolve(x.into(), y.into())
            .is_some_and(|(x, y)| cells.contains(&Point { x: x as i32, y: y as i32 }))
    };
    let square = |cell: Point| cell.square().fold(0, |bits, it| bits << 1 | u16::from(is_alive(it)));
    places.iter().copied().filter(|&cell| rule.next(square(cell))).collect()
}

#[test]
fn parents_are_those_of_brute_force_on_every_kind_of_board() {
    let mut solvable = 0;
    for seed in 0..160 {
        let dice = &mut Dice(seed);
        let (rule, generations, is_box_only) = (dice.rule(), dice.pick(&[1, 1, 2]), dice.below(4) == 0);
        let board: Topology = dice
            .pick(&["P0,0", "P0,0", "P4,3", "T4,3", "T3,3", "K4*,3", "C4,3", "S3", "T4+1,3"])
            .parse()
            .unwrap();
        let is_on_board =
            |&Point { x, y }: &Point| board.resolve(x.into(), y.into()) == Some((x.into(), y.into()));
        let places =
            Vec::from_iter(Extent::of_size(Point { x: 1, y: 1 }).grown(4).points().filter(is_on_board));
        let size = if board.is_plane() { Point { x: 2, y: 1 } } else { Point { x: 3, y: 3 } };
        let mut target = Vec::from_iter(Extent::of_size(size).moved(Point { x: -1, y: -1 }).points());
        target.retain(|cell| dice.below(3) > 0 || *cell == Point { x: -1, y: -1 });
        let cells = shape::to_cells(&target, &Default::default());
        let moment = Moment { cells, rule, topology: board, generation: Default::default() };
        let question = Question::parent(&moment, generations, is_box_only).unwrap();
        let margin = if board.is_plane() { 1 } else { 3 };
        let question =
            Question { space: Some(SearchSpace::Margin(margin)), goal: dice.pick(&GOALS), ..question };
        let live_box = Extent::of(&target);
        let free = Vec::from_iter(live_box.grown(margin as i32).points().filter(is_on_board));
        let becomes = |parent: &Shape| {
            let step = |cells: Shape, done| step_on(board, question.rule.table_after(done), &places, &cells);
            let child = (0..generations.into()).fold(parent.clone(), step);
            child
                .into_iter()
                .filter(|&cell| !is_box_only || live_box.contains(cell))
                .eq(target.iter().copied())
        };
        let from_origin = |cells: Shape| cells.into_iter().map(|cell| cell - live_box.first).collect();
        let all = Vec::from_iter(subsets(&free).filter(becomes).map(from_origin));
        solvable += usize::from(!all.is_empty());
        assert_all_methods_answer(&question, &all, seed);
    }
    assert!(solvable >= 40, "{solvable}");
}

#[test]
fn strict_still_lifes_by_growth_are_those_in_a_box_that_holds_any() {
    let mut solvable = 0;
    for seed in 0..60 {
        let dice = &mut Dice(seed);
        let cells = dice.pick(&[2, 3, 4]);
        let grown = Question {
            goal: GOALS[1],
            ..Question::new(dice.two_state_rule(), Sought::StrictStillLife(cells))
        };
        let boxed = Question { space: Some(SearchSpace::Box { width: 7, height: 7 }), ..grown.clone() };
        if grown.check().is_ok() {
            let objects =
                |question| BTreeSet::from_iter(solve(question).iter().map(|it| identity(question, it)));
            let all = objects(&boxed);
            solvable += usize::from(!all.is_empty());
            assert_eq!(objects(&grown), all, "{seed}");
        }
    }
    assert!(solvable >= 10, "{solvable}");
}

fn life() -> TwoStateRule {
    TwoStateRule::of_rule(&Rule::LIFE, PURPOSE).unwrap()
}

fn parent_of(name: &str, generations: u32) -> Question {
    Question::parent(&crate::library::document(name).unwrap().moment, generations, false).unwrap()
}

/// One question for each method and goal.
fn searches_of_some_length() -> Vec<Question> {
    let ship = |speed, space| Question {
        space: Some(space),
        ..Question::new(life(), Sought::Repeating(Motion::of_speed(speed).unwrap()))
    };
    let margin = |name, generations, margin, goal| Question {
        space: Some(SearchSpace::Margin(margin)),
        goal,
        ..parent_of(name, generations)
    };
    vec![
        in_box(life(), Motion::standing(4), [6, 6]).0,
        Question { goal: GOALS[1], ..in_box(life(), Motion::standing(2), [5, 5]).0 },
        Question { goal: GOALS[4], ..in_box(life(), Motion::STILL, [6, 6]).0 },
        Question { symmetry: SolutionSymmetry::MIRROR, ..ship("c/3", SearchSpace::Width(12)) },
        ship("2c/4", SearchSpace::Box { width: 5, height: 7 }),
        ship("c/4", SearchSpace::Width(6)),
        margin("text:HI", 2, 2, GOALS[0]),
        margin("text:HI", 1, 3, GOALS[2]),
    ]
}

#[test]
fn neither_threads_nor_slices_change_an_answer() {
    for question in searches_of_some_length().into_iter().chain([parent_of("text:HEY", 3)]) {
        let alone = solve(&question);
        for slice in [WorkSlice { threads: 3, nanos: 700_000 }, WorkSlice { threads: 2, nanos: 40_000_000 }] {
            assert_eq!(
                shapes(&complete(SolverRun::new(question.clone(), Shard::WHOLE, MEMORY).unwrap(), slice)),
                alone
            );
        }
    }
}

fn reloaded(run: &SolverRun) -> SolverRecord {
    SolverRecord::from_json(run.record().to_json().unwrap().as_bytes()).unwrap()
}

#[track_caller]
fn assert_as_good(question: &Question, found: &[Shape], whole: &[Shape]) {
    assert_eq!(found.len(), whole.len());
    if !question.goal.is_first() {
        assert!(found.iter().map(Vec::len).eq(whole.iter().map(Vec::len)));
    }
}

#[test]
fn a_search_goes_on_from_its_record_and_its_shards_add_up() {
    for question in searches_of_some_length() {
        let whole = solve(&question);
        let mut run = SolverRun::new(question.clone(), Shard::WHOLE, MEMORY).unwrap();
        for slices in 1..12 {
            (0..slices).for_each(|_| run.advance(WorkSlice { threads: 2, nanos: 100_000 }).unwrap());
            run = SolverRun::resumed(reloaded(&run), MEMORY).unwrap();
        }
        assert_as_good(&question, &shapes(&complete(run, SLICE)), &whole);

        let shard = |number| {
            let run = SolverRun::new(question.clone(), Shard { number, of: 3 }, MEMORY).unwrap();
            Ok((format!("file {number}"), reloaded(&complete(run, SLICE))))
        };
        let merged = SolverRecord::merged([3, 1, 2].map(shard)).unwrap();
        assert_as_good(&question, &shapes(&SolverRun::resumed(merged, MEMORY).unwrap()), &whole);
    }
}

#[test]
fn a_parent_far_back_is_found_a_generation_at_a_time() {
    let question = parent_of("text:GO", 5);
    let mut run = SolverRun::new(question.clone(), Shard::WHOLE, MEMORY).unwrap();
    run = complete(run, SLICE);
    assert!(run.record().stage < 2);
    let phases = trial_run::phases(&life(), &shapes(&run)[0], 5);
    assert_eq!(Some(&phases[5]), shape::list(&question.target_moment().cells, &question.origin()).as_ref());
}
