//! The native call behind `gol_lab.solve_catalysts`.

use gol::CatalystSearch;
use pyo3::prelude::*;

use crate::calls::{duration, long_call};
use crate::integers::Int;
use crate::pattern::PyPattern;

/// The settings of a search for catalysts, which Python passes as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CatalystSettings {
    count: Option<Int>,
    recovery: Option<Vec<Int>>,
    size: Option<(Int, Int)>,
    touched_by: Option<Int>,
    first_by: Option<Int>,
    hold: Option<Int>,
    time_limit: Option<f64>,
}

/// Returns the result's JSON, and for each of its solutions the pattern and the catalysts alone.
#[pyfunction]
pub fn solve_catalysts(
    py: Python,
    pattern: &PyPattern,
    kinds: Vec<PyRef<PyPattern>>,
    want: Option<&PyPattern>,
    settings: CatalystSettings,
) -> PyResult<(String, Vec<(PyPattern, PyPattern)>)> {
    let mut search = CatalystSearch::new(&pattern.0).with(kinds.iter().map(|kind| kind.0.clone()));
    search = want.iter().map(|it| &it.0).fold(search, CatalystSearch::want);
    search = duration(settings.time_limit)?.into_iter().fold(search, CatalystSearch::time_limit);
    for (value, noun, set) in [
        (settings.count, "a count", CatalystSearch::count as fn(_, _) -> _),
        (settings.touched_by, "a generation", CatalystSearch::touched_by),
        (settings.first_by, "a generation", CatalystSearch::first_by),
        (settings.hold, "a hold", CatalystSearch::hold),
    ] {
        search = value.map(|it| it.narrowed(noun)).transpose()?.into_iter().fold(search, set);
    }
    if let Some(times) = settings.recovery {
        search = search
            .recovery(times.into_iter().map(|it| it.narrowed("a recovery")).collect::<PyResult<Vec<_>>>()?);
    }
    if let Some((width, height)) = settings.size {
        search = search.in_box(width.narrowed("a width")?, height.narrowed("a height")?);
    }
    long_call(py, || {
        let result = search.run()?;
        let (json, solutions) = (result.to_json(), result.outcomes.into_iter().flat_map(|it| it.solutions));
        Ok((json, solutions.map(|it| (PyPattern(it.pattern), PyPattern(it.catalysts))).collect()))
    })
}
