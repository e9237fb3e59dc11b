//! Converting Python's integers, which have any size, to and from Rust's.

use gol::{BigInt, BigUint, Bounds};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;

/// A Python integer. One of over 64 bits is converted through hexadecimal, for which Python has no limit on digits.
pub struct Int(pub BigInt);

/// A rectangle as Python passes it: the tuple of its x, y, width and height.
pub type AreaTuple = (Int, Int, Int, Int);

impl Int {
    /// Converts to an unsigned integer of any size. `meaning` names the argument in an error.
    pub fn count(self, meaning: &str) -> PyResult<BigUint> {
        let refusal = || PyValueError::new_err(format!("{meaning} cannot be negative, as {} is", self.0));
        self.0.to_biguint().ok_or_else(refusal)
    }

    /// Converts to an unsigned integer of fixed size. `meaning` names the argument in an error.
    pub fn narrowed<T: TryFrom<BigUint>>(self, meaning: &str) -> PyResult<T> {
        let refusal = || PyValueError::new_err(format!("{meaning} must be below 2**{}", 8 * size_of::<T>()));
        self.count(meaning)?.try_into().map_err(|_| refusal())
    }
}

impl From<BigUint> for Int {
    fn from(count: BigUint) -> Self {
        Self(count.into())
    }
}

impl From<BigInt> for Int {
    fn from(number: BigInt) -> Self {
        Self(number)
    }
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        match object.extract::<i64>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => {
                let digits = object.call_method0("__index__")?.call_method1("__format__", ("x",))?;
                BigInt::parse_bytes(digits.extract::<String>()?.as_bytes(), 16).map(Self).ok_or(error)
            }
            small => small.map(|small| Self(small.into())),
        }
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match i64::try_from(&self.0) {
            Ok(small) => Ok(PyInt::new(py, small).into_any()),
            Err(_) => py.get_type::<PyInt>().call1((self.0.to_str_radix(16), 16)),
        }
    }
}

pub fn to_bounds((x, y, width, height): AreaTuple) -> PyResult<Bounds> {
    Ok(Bounds::new(x.0, y.0, width.count("a width")?, height.count("a height")?))
}

pub fn to_area(Bounds { x, y, width, height, .. }: Bounds) -> AreaTuple {
    (x.into(), y.into(), width.into(), height.into())
}
