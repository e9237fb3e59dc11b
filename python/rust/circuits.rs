//! The native calls behind `gol_lab`'s parts and circuits.

use gol::{Circuit, Part, Route};
use pyo3::prelude::*;

use crate::calls::long_call;
use crate::integers::Int;
use crate::pattern::PyPattern;

/// A part as Python takes it: its name, its id, its JSON and its pattern.
type PartFields = (String, Option<&'static str>, String, PyPattern);

/// A circuit as Python takes it: its JSON and its pattern.
type CircuitFields = (String, PyPattern);

fn circuit_fields(circuit: Circuit) -> CircuitFields {
    (circuit.to_json(), PyPattern(circuit.pattern))
}

#[pyfunction]
pub fn part_ids() -> Vec<&'static str> {
    Part::built_in().iter().filter_map(Part::id).collect()
}

#[pyfunction]
pub fn part(py: Python, pattern: &PyPattern) -> PyResult<PartFields> {
    let fields = |part: Part| (part.name().into(), part.id(), part.to_json(), PyPattern(part.pattern()));
    long_call(py, || Part::of(&pattern.0).map(fields))
}

#[pyfunction]
pub fn build_periodic(py: Python, period: Int, is_gun: bool) -> PyResult<CircuitFields> {
    let (period, build) =
        (period.narrowed("a period")?, if is_gun { Circuit::gun } else { Circuit::oscillator });
    long_call(py, || build(period).map(circuit_fields))
}

#[pyfunction]
pub fn build_chain(py: Python, parts: Vec<PyRef<PyPattern>>) -> PyResult<CircuitFields> {
    let patterns = Vec::from_iter(parts.iter().map(|part| part.0.clone()));
    long_call(py, || {
        let parts = patterns.iter().map(Part::of).collect::<gol::Result<Vec<_>>>()?;
        Circuit::chain(&parts).map(circuit_fields)
    })
}

#[pyfunction]
pub fn build_route(
    py: Python,
    start: &PyPattern,
    end: &PyPattern,
    around: &PyPattern,
    arrival: Option<Int>,
    period: Option<Int>,
) -> PyResult<CircuitFields> {
    let mut route = Route::new(&start.0, &end.0).around(&around.0);
    if let Some(arrival) = arrival {
        route = route.arrival(arrival.narrowed("the generation of arrival")?);
    }
    if let Some(period) = period {
        route = route.period(period.narrowed("a period")?);
    }
    long_call(py, || route.build().map(circuit_fields))
}
