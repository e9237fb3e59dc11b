//! Running a solution, by other code than found it, to see that it does what was asked.

use super::question::{ParentTarget, Question, Sought};
use super::speed::Motion;
use crate::analysis::separate;
use crate::shape::{self, Extent, Orbit, Point, TwoStateRule};
use crate::universe::{Settings, Universe};
use crate::{Error, Result};

/// Returns some cells on the plane and their next generations.
pub fn phases(rule: &TwoStateRule, cells: &[Point], generations: u32) -> Vec<Vec<Point>> {
    let mut phases = vec![cells.to_vec()];
    for generation in 0..generations {
        phases.push(rule.step(&phases[generation as usize], generation.into()));
    }
    phases
}

/// Whether the cells of a still life are one object, as Identify counts them.
pub fn is_one_object(rule: &TwoStateRule, cells: &[Point]) -> bool {
    let orbit = Orbit { phases: vec![cells.to_vec()], shift: Point::ORIGIN };
    separate::objects(&orbit, rule).objects.len() == 1
}

/// Fails unless the cells do what a question asks.
pub fn check(question: &Question, cells: &[Point]) -> Result<()> {
    let is_right = match &question.sought {
        Sought::Parent(target) => becomes(question, cells, target)?,
        Sought::Repeating(motion) => repeats(&question.rule, cells, *motion),
        Sought::StrictStillLife(count) => {
            cells.len() == *count as usize && repeats(&question.rule, cells, Motion::STILL)
        }
    };
    if is_right {
        Ok(())
    } else {
        Err(Error::invalid("a solution did not do what was asked when it was run"))
    }
}

fn repeats(rule: &TwoStateRule, cells: &[Point], motion: Motion) -> bool {
    let phases = phases(rule, cells, motion.period);
    let has = |Motion { period, shift }| {
        phases[period as usize].iter().copied().eq(cells.iter().map(|&it| it + shift))
    };
    !cells.is_empty() && has(motion) && !motion.shorter(rule.background_period()).into_iter().any(has)
}

fn becomes(question: &Question, cells: &[Point], target: &ParentTarget) -> Result<bool> {
    let mut child = if target.topology.is_plane() {
        phases(&question.rule, cells, target.generations).pop().unwrap_or_default()
    } else {
        let parent = question.moment_of(cells);
        let settings = Settings { threads: 1, ..Settings::default() };
        let child = Universe::cells_at(&parent, &(&parent.generation + target.generations), settings)?;
        // A parent may lie across the edge of a vast board, where its places are too far apart for `shape::list`.
        let mut points = Vec::new();
        child.for_each_cell(&mut |x, y, _| {
            let near = |offset| i32::try_from(offset).unwrap_or(i32::MAX);
            points.push(Point { x: near(x - &target.origin.0), y: near(y - &target.origin.1) });
            Ok(())
        })?;
        shape::joined(&[points])
    };
    if let Some(border) = target.checked_border {
        let checked = Extent::of_size(target.size()).grown(border as i32);
        child.retain(|&cell| checked.contains(cell));
    }
    Ok(child == target.cells)
}
