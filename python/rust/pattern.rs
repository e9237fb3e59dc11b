//! The native class that offers Python each method of `gol::Pattern`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use gol::{Edge, Grid, Matching, Picture};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList};

use crate::calls::{long_call, long_list};
use crate::integers::{AreaTuple, Int, to_area, to_bounds};
use crate::picture::with_options;

/// A `gol::Pattern` as a Python object, which `gol_lab.Pattern` wraps.
#[pyclass(frozen, module = "gol_lab._native", name = "Pattern")]
pub struct PyPattern(pub gol::Pattern);

/// A Python iterator over the patterns of a run.
#[pyclass(frozen, module = "gol_lab._native", name = "Run")]
pub struct PyRun(Mutex<Box<dyn Iterator<Item = gol::Result<gol::Pattern>> + Send>>);

/// A `Matching` as Python passes it: whether a match may be in any orientation, and whether in any phase.
type FormFlags = (bool, bool);

/// A series of populations as Python gets it. The bytes hold a 64-bit integer for each, with 0 for one that does not
/// fit. The list has the index and the value of each that does not.
type PackedCounts<'py> = (Bound<'py, PyByteArray>, Vec<(usize, Int)>);

fn matching((any_orientation, any_phase): FormFlags) -> Matching {
    Matching::EXACT.any_orientation(any_orientation).any_phase(any_phase)
}

/// Makes a pattern in a [`long_call`].
fn make(py: Python, work: impl FnOnce() -> gol::Result<gol::Pattern> + Send) -> PyResult<PyPattern> {
    long_call(py, work).map(PyPattern)
}

#[pymethods]
impl PyPattern {
    #[staticmethod]
    fn blank(py: Python, rule: Option<&str>) -> PyResult<Self> {
        let life = gol::Pattern::default();
        make(py, || rule.map_or_else(|| Ok(life.clone()), |rule| life.with_rule_named(rule)))
    }

    #[staticmethod]
    fn parse(py: Python, text: &str, rule: Option<&str>) -> PyResult<Self> {
        make(py, || rule.map_or_else(|| text.parse(), |rule| gol::Pattern::parse_in(text, rule)))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf, rule: Option<&str>) -> PyResult<Self> {
        make(py, || rule.map_or_else(|| gol::Pattern::load(&path), |rule| gol::Pattern::load_in(&path, rule)))
    }

    // The next three methods fill a blank pattern, which gives the result its rule and its board.

    fn with_states(&self, py: Python, cells: Vec<(Int, Int, Int)>) -> PyResult<Self> {
        let cells = cells.into_iter().map(|(x, y, state)| Ok((x.0, y.0, state.narrowed("a state")?)));
        let cells: Vec<_> = cells.collect::<PyResult<_>>()?;
        make(py, || self.0.union(&gol::Pattern::from_states(cells, self.0.rule())?))
    }

    fn with_rows(&self, py: Python, states: &[u8], width: usize) -> PyResult<Self> {
        let half = |side: usize| if self.0.grid() == Grid::PLANE { 0 } else { -(side as i64 / 2) };
        let (left, top) = (half(width), half(states.len() / width.max(1)));
        let rows = || gol::Pattern::from_rows(states, width, self.0.rule());
        make(py, || rows()?.shift(left, top)?.with_grid(self.0.grid()))
    }

    fn with_random(&self, py: Python, width: Int, height: Int, percent: f64, seed: Int) -> PyResult<Self> {
        let (width, height) = (width.narrowed("a width")?, height.narrowed("a height")?);
        let (seed, rule) = (seed.narrowed("a seed")?, self.0.rule());
        make(py, || gol::Pattern::random(width, height, percent, seed, rule)?.with_grid(self.0.grid()))
    }

    fn with_rule(&self, py: Python, rule: &str) -> PyResult<Self> {
        make(py, || self.0.with_rule_named(rule))
    }

    fn with_board(&self, py: Python, width: Int, height: Int, edge: &str) -> PyResult<Self> {
        let edge = match edge {
            "wrap" => Edge::Wrap,
            "dead" => Edge::Dead,
            "infinite" => Edge::Infinite,
            _ => Err(PyValueError::new_err(format!("an edge is wrap, dead or infinite, not {edge:?}")))?,
        };
        let (width, height) = (width.narrowed("a width")?, height.narrowed("a height")?);
        make(py, || self.0.with_grid(Grid::new(width, height, edge)?))
    }

    fn with_name(&self, name: &str) -> Self {
        Self(self.0.with_name(name))
    }

    fn restart(&self) -> Self {
        Self(self.0.restart())
    }

    fn rule(&self) -> String {
        format!("{}{}", self.0.rule(), self.0.grid())
    }

    fn is_bounded(&self) -> bool {
        self.0.grid().width().and(self.0.grid().height()).is_some()
    }

    fn generation(&self) -> Int {
        self.0.generation().into()
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn comments(&self) -> &[String] {
        self.0.comments()
    }

    fn warnings(&self) -> &[String] {
        self.0.warnings()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn population(&self) -> Int {
        self.0.population().into()
    }

    fn bounds(&self) -> Option<AreaTuple> {
        self.0.bounds().map(to_area)
    }

    fn area(&self) -> AreaTuple {
        to_area(self.0.area())
    }

    fn is_alive(&self, x: Int, y: Int) -> bool {
        self.0.get(x.0, y.0)
    }

    fn state(&self, x: Int, y: Int) -> u8 {
        self.0.state(x.0, y.0)
    }

    fn state_counts(&self, py: Python) -> Vec<(u8, Int)> {
        py.detach(|| self.0.state_counts()).into_iter().map(|(state, count)| (state, count.into())).collect()
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        long_list(py, long_call(py, || self.0.cells::<Int>())?)
    }

    fn states<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        long_list(py, long_call(py, || self.0.states::<Int>())?)
    }

    fn rows<'py>(&self, py: Python<'py>, area: AreaTuple) -> PyResult<Bound<'py, PyByteArray>> {
        let area = to_bounds(area)?;
        Ok(PyByteArray::new(py, &long_call(py, || self.0.to_rows(&area))?))
    }

    fn equals(&self, py: Python, other: &Self) -> bool {
        py.detach(|| self.0 == other.0)
    }

    fn digest(&self, py: Python) -> u64 {
        let mut hasher = DefaultHasher::new();
        py.detach(|| self.0.hash(&mut hasher));
        hasher.finish()
    }

    fn shift(&self, py: Python, dx: Int, dy: Int) -> PyResult<Self> {
        make(py, || self.0.shift(dx.0, dy.0))
    }

    fn move_to(&self, py: Python, x: Int, y: Int) -> PyResult<Self> {
        make(py, || self.0.move_to(x.0, y.0))
    }

    fn transform(&self, py: Python, name: &str) -> PyResult<Self> {
        make(py, || self.0.transform(name.parse()?))
    }

    fn crop(&self, py: Python, area: AreaTuple) -> PyResult<Self> {
        let area = to_bounds(area)?;
        make(py, || Ok(self.0.crop(&area)))
    }

    fn union(&self, py: Python, other: &Self) -> PyResult<Self> {
        make(py, || self.0.union(&other.0))
    }

    fn intersection(&self, py: Python, other: &Self) -> PyResult<Self> {
        make(py, || self.0.intersection(&other.0))
    }

    fn difference(&self, py: Python, other: &Self) -> PyResult<Self> {
        make(py, || self.0.difference(&other.0))
    }

    fn exclusive_or(&self, py: Python, other: &Self) -> PyResult<Self> {
        make(py, || self.0.exclusive_or(&other.0))
    }

    fn advance(&self, py: Python, generations: Int) -> PyResult<Self> {
        let generations = generations.count("generations")?;
        make(py, || self.0.advance(generations))
    }

    fn rewind(&self, py: Python, generations: Int) -> PyResult<Self> {
        let generations = generations.count("generations")?;
        make(py, || self.0.rewind(generations))
    }

    fn run(&self, py: Python, generations: Int, step: Int) -> PyResult<PyRun> {
        let (generations, step) = (generations.count("generations")?, step.count("a step")?);
        Ok(PyRun(Mutex::new(Box::new(long_call(py, || self.0.run(generations, step))?))))
    }

    fn populations<'py>(&self, py: Python<'py>, generations: Int, step: Int) -> PyResult<PackedCounts<'py>> {
        let (generations, step) = (generations.count("generations")?, step.count("a step")?);
        let (mut small, mut large) = (Vec::new(), Vec::new());
        long_call(py, || {
            for (index, population) in self.0.populations(generations, step)?.enumerate() {
                let population = population?;
                let fitting = i64::try_from(&population).ok();
                small.extend(fitting.unwrap_or(0).to_ne_bytes());
                large.extend(fitting.is_none().then(|| (index, population.into())));
            }
            Ok(())
        })?;
        Ok((PyByteArray::new(py, &small), large))
    }

    fn find<'py>(&self, py: Python<'py>, sought: &Self, forms: FormFlags) -> PyResult<Bound<'py, PyList>> {
        let matches = long_call(py, || self.0.find(&sought.0, matching(forms)))?;
        let tuples = matches.into_iter().map(|it| (Int(it.x), Int(it.y), it.transform.to_string(), it.phase));
        long_list(py, tuples)
    }

    fn count(&self, py: Python, sought: &Self, forms: FormFlags) -> PyResult<Int> {
        long_call(py, || self.0.count(&sought.0, matching(forms)).map(Int::from))
    }

    fn replace(&self, py: Python, old: &Self, new: &Self, forms: FormFlags) -> PyResult<Self> {
        make(py, || self.0.replace(&old.0, &new.0, matching(forms)))
    }

    fn objects(&self, py: Python) -> PyResult<Vec<Self>> {
        Ok(long_call(py, || self.0.objects())?.into_iter().map(Self).collect())
    }

    /// Identifies the pattern, and returns the answer as JSON.
    fn identify(&self, py: Python, budget: Option<Int>, period: Option<Int>) -> PyResult<String> {
        let budget = budget.map(|budget| budget.narrowed("a budget")).transpose()?;
        let period = period.map(|period| period.narrowed("a period")).transpose()?;
        let answer = || match (period, budget) {
            (Some(period), _) => self.0.test_period(period, budget),
            (None, Some(budget)) => self.0.identify_within(budget),
            (None, None) => self.0.identify(),
        };
        long_call(py, || Ok(answer()?.to_json()))
    }

    fn drawing(&self) -> String {
        self.0.to_string()
    }

    fn to_rle(&self, py: Python) -> PyResult<String> {
        long_call(py, || self.0.to_rle())
    }

    fn to_text(&self, py: Python) -> PyResult<String> {
        long_call(py, || self.0.to_text())
    }

    fn render(&self, py: Python, format: &str, options: &Bound<PyDict>) -> PyResult<Vec<u8>> {
        let picture = with_options(Picture::new(format), options)?;
        long_call(py, || self.0.render(&picture))
    }

    /// Saves the pattern, and returns warnings on what the format drops. Only a picture takes options.
    fn save(&self, py: Python, path: PathBuf, force: bool, options: &Bound<PyDict>) -> PyResult<Vec<String>> {
        if options.is_empty() {
            return long_call(py, || if force { self.0.force_save(&path) } else { self.0.save(&path) });
        }
        let picture = with_options(Picture::for_path(&path), options)?;
        let save = if force { gol::Pattern::force_save_picture } else { gol::Pattern::save_picture };
        long_call(py, || save(&self.0, &path, &picture).map(|()| Vec::new()))
    }
}

#[pymethods]
impl PyRun {
    fn __iter__(run: PyRef<Self>) -> PyRef<Self> {
        run
    }

    fn __next__(&self, py: Python) -> PyResult<Option<PyPattern>> {
        let next = || self.0.lock().unwrap_or_else(PoisonError::into_inner).next().transpose();
        Ok(long_call(py, next)?.map(PyPattern))
    }
}
