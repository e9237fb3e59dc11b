//! `gol_lab._native`, which has one call for each method of gol's public API. People use the Python in `src/gol_lab`,
//! which wraps it.

mod calls;
mod catalysts;
mod circuits;
mod integers;
mod pattern;
mod picture;
mod recipes;
mod solver;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use calls::{long_call, to_exception};
use integers::Int;
use pattern::PyPattern;

#[pyfunction]
fn pattern_names() -> Vec<&'static str> {
    gol::pattern_names().collect()
}

/// Runs a search, and gives its JSON.
#[pyfunction]
fn search(
    py: Python,
    prefix: &str,
    soups: Int,
    symmetry: &str,
    rule: &str,
    shard: (Int, Int),
) -> PyResult<String> {
    let blank = gol::Pattern::default().with_rule_named(rule).map_err(to_exception)?;
    if blank.grid() != gol::Grid::PLANE {
        return Err(PyValueError::new_err("soups are run on the plane, so their rule takes no board"));
    }
    let search = gol::Search::new(prefix, soups.narrowed("soups")?).symmetry(symmetry).rule(blank.rule());
    let search = search.shard(shard.0.narrowed("a shard")?, shard.1.narrowed("the number of shards")?);
    long_call(py, || Ok(search.run()?.to_json()))
}

#[pyfunction]
fn merge(py: Python, shards: Vec<String>) -> PyResult<String> {
    long_call(py, || Ok(gol::SearchResult::merge(shards.iter().map(String::as_str))?.to_json()))
}

/// Lists the collisions of two objects, each as JSON.
#[pyfunction]
fn collide(
    py: Python,
    a: &PyPattern,
    b: &PyPattern,
    want: Option<&PyPattern>,
    budget: Option<Int>,
) -> PyResult<Vec<String>> {
    let mut collider = gol::Collider::new(&a.0, &b.0);
    if let Some(wanted) = want {
        collider = collider.want(&wanted.0);
    }
    if let Some(budget) = budget {
        collider = collider.budget(budget.narrowed("a budget")?);
    }
    long_call(py, || Ok(collider.run()?.iter().map(gol::Collision::to_json).collect()))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::calls::{configure, note_fork};
    #[pymodule_export]
    use super::catalysts::solve_catalysts;
    #[pymodule_export]
    use super::circuits::{build_chain, build_periodic, build_route, part, part_ids};
    #[pymodule_export]
    use super::pattern::{PyPattern, PyRun};
    #[pymodule_export]
    use super::recipes::{build_recipe, check_recipe};
    #[pymodule_export]
    use super::solver::{merge_solved, solve};
    #[pymodule_export]
    use super::{collide, merge, pattern_names, search};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
