//! The native calls behind `gol_lab.solve`.

use std::path::PathBuf;

use gol::{Solver, SolverResult};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::calls::{duration, long_call};
use crate::integers::Int;
use crate::pattern::PyPattern;

/// The settings of a search, which Python passes as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SolverSettings {
    kind: String,
    generations: Option<Int>,
    period: Option<Int>,
    speed: Option<String>,
    cells: Option<Int>,
    size: Option<(Int, Int)>,
    width: Option<Int>,
    margin: Option<Int>,
    like: Option<String>,
    box_only: bool,
    symmetry: Option<String>,
    all: bool,
    fewest: bool,
    densest: bool,
    time_limit: Option<f64>,
    shard: (Int, Int),
    resume: Option<PathBuf>,
}

/// A result as Python takes it: its status, summary, solutions and partial result, and whether it shows a Garden of Eden.
type SolverFields = (String, String, Vec<PyPattern>, Option<PyPattern>, bool);

fn fields(result: SolverResult) -> SolverFields {
    let (status, solutions) =
        (result.status.to_string(), result.solutions.into_iter().map(PyPattern).collect());
    (status, result.summary, solutions, result.partial.map(PyPattern), result.is_garden_of_eden)
}

/// Runs a solver. `pattern` is a parent's target, and gives any other kind its rule.
#[pyfunction]
pub fn solve(py: Python, pattern: &PyPattern, mut settings: SolverSettings) -> PyResult<SolverFields> {
    let needs = |text: &'static str| PyValueError::new_err(text);
    let mut solver = match settings.kind.as_str() {
        "parent" => Solver::parent(&pattern.0),
        _ if pattern.0.grid() != gol::Grid::PLANE => {
            return Err(needs("this search is on the plane, so its rule takes no board"));
        }
        "oscillator" => Solver::oscillator(
            settings
                .period
                .take()
                .ok_or_else(|| needs("an oscillator needs a period"))?
                .narrowed("a period")?,
        ),
        "spaceship" => {
            Solver::spaceship(settings.speed.take().ok_or_else(|| needs("a spaceship needs a speed"))?)
        }
        "still-life" => Solver::still_life(),
        _ => return Err(needs("the kind is one of parent, oscillator, spaceship and still-life")),
    };
    if settings.speed.is_some() {
        return Err(needs("only a spaceship takes a speed"));
    }
    let counts = [
        (settings.generations, "generations", Solver::generations as fn(Solver, u32) -> Solver),
        (settings.period, "a period", Solver::period),
        (settings.cells, "cells", Solver::cells),
        (settings.width, "a width", Solver::width),
        (settings.margin, "a margin", Solver::margin),
    ];
    for (count, meaning, set) in counts {
        if let Some(count) = count {
            solver = set(solver, count.narrowed(meaning)?);
        }
    }
    let flags = [
        (settings.box_only, Solver::box_only as fn(Solver) -> Solver),
        (settings.all, Solver::all),
        (settings.fewest, Solver::fewest),
        (settings.densest, Solver::densest),
    ];
    solver = flags.into_iter().filter(|(is_set, _)| *is_set).fold(solver, |solver, (_, set)| set(solver));
    if let Some((width, height)) = settings.size {
        solver = solver.in_box(width.narrowed("a width")?, height.narrowed("a height")?);
    }
    solver = duration(settings.time_limit)?.into_iter().fold(solver, Solver::time_limit);
    solver = settings.like.into_iter().fold(solver, Solver::like);
    solver = settings.symmetry.into_iter().fold(solver, Solver::symmetry);
    solver = settings.resume.into_iter().fold(solver, Solver::resume);
    let (number, of) =
        (settings.shard.0.narrowed("a shard")?, settings.shard.1.narrowed("the number of shards")?);
    let solver = solver.shard(number, of).rule(pattern.0.rule());
    long_call(py, || solver.run().map(fields))
}

#[pyfunction]
pub fn merge_solved(py: Python, files: Vec<PathBuf>) -> PyResult<SolverFields> {
    long_call(py, || SolverResult::merge(files).map(fields))
}
