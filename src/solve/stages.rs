//! The spaces in which a question's answer is sought, from the smallest up.

use super::question::{Goal, ParentTarget, Question, SearchSpace, Sought};
use super::speed::Motion;
use super::symmetry::SolutionSymmetry;
use crate::base::limits::SOLVED_WIDTH;
use crate::base::sorting;
use crate::shape::Point;

/// The widest margin that is tried for a parent, unless one is given.
const WIDEST_MARGIN: u32 = 8;
/// The effort that each margin gets in one pass after another. A narrow one may be far harder to refute than a wider one
/// is to solve.
const PARENT_EFFORTS: [u64; 3] = [100, 1000, 10_000];
/// The side of the largest box that is tried, unless one is given.
const LARGEST_SIDE: u32 = 64;
/// A smaller box is tried first if a given one has this many times its free cells, which makes its time negligible.
const FAR_LARGER: u32 = 3;
/// A narrower strip is tried first if a given one has this many more free columns.
const FAR_WIDER: u32 = 4;

/// One search on the way to a question's answer.
#[derive(Clone)]
pub struct Stage {
    pub question: Question,
    pub role: StageRole,
    /// How far the stage's box lies within the one that was asked for.
    pub offset: Point,
    /// The effort after which the stage is given up.
    pub most_effort: Option<u64>,
}

/// What a stage is for.
#[derive(Clone, Copy, PartialEq)]
pub enum StageRole {
    /// The stage is the question itself. It alone is split into shards.
    Whole,
    /// The stage is a part of the question, so any of its solutions is an answer.
    Narrower,
    /// The stage is the question itself, but is tried a generation at a time, which can only find a solution.
    Stepwise { thins: bool },
    /// The stage asks less than the question, so it counts only if it has no solution.
    Looser,
}

impl Stage {
    fn new(question: Question, role: StageRole) -> Self {
        Self { question, role, offset: Point::ORIGIN, most_effort: None }
    }
}

/// Lists the stages of a question that has been checked.
pub fn of(question: &Question) -> Vec<Stage> {
    let mut stages = match (&question.sought, &question.space) {
        (Sought::Parent(target), None) if target.checked_border.is_none() => margins(question, target),
        (Sought::Repeating(motion), None) if motion.shift.y != 0 && motion.shift.x == 0 => {
            widths(question, None)
        }
        (Sought::Repeating(_), &Some(SearchSpace::Width(width))) if question.goal.is_first() => {
            widths(question, Some(width))
        }
        (Sought::Repeating(motion), None) => boxes(question, *motion, None),
        (Sought::Repeating(motion), &Some(SearchSpace::Box { width, height }))
            if question.goal.is_first() =>
        {
            boxes(question, *motion, Some([width, height]))
        }
        _ => Vec::new(),
    };
    stages.retain(|stage| stage.question.check().is_ok());
    if question.space.is_some() || stages.is_empty() {
        stages.push(Stage::new(question.clone(), StageRole::Whole));
    }
    stages
}

fn narrower(question: &Question, space: SearchSpace, symmetry: SolutionSymmetry) -> Stage {
    Stage::new(Question { space: Some(space), symmetry, ..question.clone() }, StageRole::Narrower)
}

fn margins(question: &Question, target: &ParentTarget) -> Vec<Stage> {
    let within = |margin| narrower(question, SearchSpace::Margin(margin), question.symmetry);
    let anywhere = |border| {
        let sought = Sought::Parent(ParentTarget { checked_border: Some(border), ..target.clone() });
        Stage {
            most_effort: Some(PARENT_EFFORTS[1]),
            ..Stage::new(Question::new(question.rule, sought), StageRole::Looser)
        }
    };
    let mut pass = vec![within(1), anywhere(0), within(2), within(3), within(4), anywhere(2), within(6)];
    let mut stages = Vec::new();
    if question.goal == Goal::default() {
        pass.push(within(WIDEST_MARGIN));
        let is_stepwise = target.generations > 1 && question.symmetry == SolutionSymmetry::NONE;
        let stepwise = |thins| Stage {
            most_effort: Some(1),
            ..Stage::new(question.clone(), StageRole::Stepwise { thins })
        };
        stages.extend([false, true].map(stepwise).into_iter().filter(|_| is_stepwise));
        for effort in PARENT_EFFORTS {
            stages.extend(pass.iter().map(|stage| Stage { most_effort: Some(effort), ..stage.clone() }));
        }
    } else {
        stages = pass;
    }
    stages.extend([within(WIDEST_MARGIN), anywhere(WIDEST_MARGIN)]);
    stages
}

/// Returns the symmetry that was asked for. If that is none and any solution will do, it adds those that shrink a search.
fn symmetries(question: &Question, helpful: &[SolutionSymmetry]) -> Vec<SolutionSymmetry> {
    let is_free = question.symmetry == SolutionSymmetry::NONE && question.goal.is_first();
    let added = helpful.iter().copied().filter(|symmetry| is_free && symmetry.suits(&question.rule));
    [question.symmetry].into_iter().chain(added).collect()
}

/// Lists widths by their number of free columns. Within a given width, it lists only the far narrower ones.
fn widths(question: &Question, given: Option<u32>) -> Vec<Stage> {
    let mut choices = Vec::new();
    for symmetry in symmetries(question, &[SolutionSymmetry::MIRROR]) {
        let is_within = |width: u32, given: u32| {
            let is_centred = question.symmetry == SolutionSymmetry::NONE || width % 2 == given % 2;
            is_centred
                && width <= given
                && symmetry.free_columns(width) + FAR_WIDER <= question.symmetry.free_columns(given)
        };
        let widths =
            (1..=2 * SOLVED_WIDTH).filter(|&width| given.is_none_or(|given| is_within(width, given)));
        choices.extend(widths.map(|width| (width, symmetry)));
    }
    sorting::sort_by_key(&mut choices, |&(width, symmetry)| (symmetry.free_columns(width), width));
    let stage = |(width, symmetry): (u32, SolutionSymmetry)| {
        let offset = Point { x: given.map_or(0, |given| (given - width) as i32 / 2), y: 0 };
        Stage { offset, ..narrower(question, SearchSpace::Width(width), symmetry) }
    };
    choices.into_iter().map(stage).collect()
}

/// Lists boxes by their number of free cells. Within a given box, it lists only the far smaller ones.
fn boxes(question: &Question, motion: Motion, given: Option<[u32; 2]>) -> Vec<Stage> {
    type S = SolutionSymmetry;
    let free_cells =
        |[width, height]: [u32; 2], symmetry: S| width * height / (1 + symmetry.transforms().len() as u32);
    let mut choices = Vec::new();
    for symmetry in symmetries(question, &[S::MIRROR, S::DIAGONAL, S::TWO_MIRRORS, S::FOUR_MIRRORS]) {
        for side in (2..=LARGEST_SIDE).filter(|_| symmetry.keeps(motion.shift)) {
            let size = given.unwrap_or([side; 2]).map(|most| most.min(side));
            let is_centred = |given: [u32; 2]| {
                (given[0] - size[0]).is_multiple_of(2) && (given[1] - size[1]).is_multiple_of(2)
            };
            let is_quick =
                |given| FAR_LARGER * free_cells(size, symmetry) <= free_cells(given, question.symmetry);
            if given
                .is_none_or(|given| is_quick(given) && (question.symmetry == S::NONE || is_centred(given)))
            {
                choices.push((size, symmetry));
            }
        }
    }
    choices.dedup();
    sorting::sort_by_key(&mut choices, |&(size, symmetry)| free_cells(size, symmetry));
    let stage = |([width, height], symmetry): ([u32; 2], S)| {
        let [x, y] =
            given.map_or([0; 2], |given| [given[0] - width, given[1] - height]).map(|spare| spare as i32 / 2);
        Stage { offset: Point { x, y }, ..narrower(question, SearchSpace::Box { width, height }, symmetry) }
    };
    choices.into_iter().map(stage).collect()
}
