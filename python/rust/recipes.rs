//! The native calls behind `gol_lab`'s glider recipes.

use gol::{Recipe, RecipeSearch};
use pyo3::prelude::*;

use crate::calls::{duration, long_call};
use crate::pattern::PyPattern;

/// Returns a recipe's JSON and its pattern, if one is found in time.
#[pyfunction]
pub fn build_recipe(
    py: Python,
    product: &PyPattern,
    start: Option<&PyPattern>,
    time_limit: Option<f64>,
) -> PyResult<Option<(String, PyPattern)>> {
    let search =
        start.iter().map(|it| &it.0).fold(RecipeSearch::new(&product.0), RecipeSearch::starting_from);
    let search = duration(time_limit)?.into_iter().fold(search, RecipeSearch::time_limit);
    long_call(py, || Ok(search.run()?.map(|recipe| (recipe.to_json(), PyPattern(recipe.pattern)))))
}

#[pyfunction]
pub fn check_recipe(py: Python, recipe: &PyPattern, product: Option<&PyPattern>) -> PyResult<String> {
    long_call(py, || Ok(Recipe::check(&recipe.0, product.map(|it| &it.0))?.to_json()))
}
