//! Reading the options of a picture from Python's keyword arguments.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::calls::to_exception;
use crate::integers::{Int, to_bounds};

/// Sets each option that is not `None`.
pub fn with_options(picture: gol::Result<gol::Picture>, options: &Bound<PyDict>) -> PyResult<gol::Picture> {
    let mut picture = picture.map_err(to_exception)?;
    for (name, value) in options.iter().filter(|(_, value)| !value.is_none()) {
        let name: String = name.extract()?;
        let changed = match name.as_str() {
            "generations" => Ok(picture.generations(value.extract::<Int>()?.count(&name)?)),
            "step" => picture.step(value.extract::<Int>()?.count(&name)?),
            "area" => picture.area(&to_bounds(value.extract()?)?),
            "scale" => picture.scale(value.extract()?),
            "theme" => picture.theme(&value.extract::<String>()?),
            "dark" => Ok(picture.dark(value.is_truthy()?)),
            "grid" => Ok(picture.grid(value.is_truthy()?)),
            "delay" => picture.delay(value.extract::<Int>()?.narrowed(&name)?),
            _ => {
                let known = "generations, step, area, scale, theme, dark, grid and delay";
                return Err(PyTypeError::new_err(format!("a picture has no option {name:?}, only {known}")));
            }
        };
        picture = changed.map_err(to_exception)?;
    }
    Ok(picture)
}
