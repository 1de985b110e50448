//! Window functions.

use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use skewless::window::{Parameters, Window};

use crate::call::detached;
use crate::error::invalid;

#[derive(FromPyObject)]
pub enum Floats<'py> {
    F32(PyReadwriteArray1<'py, f32>),
    F64(PyReadwriteArray1<'py, f64>),
}

/// Writes the window with this name and these `parameters` into `out`.
#[pyfunction]
pub fn fill_window(name: &str, symmetric: bool, parameters: &Bound<'_, PyDict>, out: Floats<'_>) -> PyResult<()> {
    let (py, mut given, mut coefficients) = (parameters.py(), Parameters::default(), None::<Vec<f64>>);
    for (key, value) in parameters {
        match key.extract::<&str>()? {
            "a" => coefficients = value.extract()?,
            "alpha" => given.alpha = value.extract()?,
            "beta" => given.beta = value.extract()?,
            "center" => given.center = value.extract()?,
            "p" => given.p = value.extract()?,
            "sig" => given.sig = value.extract()?,
            "std" => given.std = value.extract()?,
            "tau" => given.tau = value.extract()?,
            other => return Err(PyTypeError::new_err(format!("no window has a parameter `{other}`"))),
        }
    }
    given.coefficients = coefficients.as_deref();
    let window = Window::from_name(name, symmetric, given).map_err(invalid)?;
    match out {
        Floats::F32(mut out) => fill(py, &window, out.as_slice_mut()?),
        Floats::F64(mut out) => fill(py, &window, out.as_slice_mut()?),
    }
}

fn fill<T: skewless::dtype::Float>(py: Python<'_>, window: &Window<'_>, out: &mut [T]) -> PyResult<()> {
    detached(py, || {
        window.fill(out);
        Ok(())
    })
}
