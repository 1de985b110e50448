//! The dimensions of a tensor spec. Element types are each framework's own objects, so Python compares those.

use pyo3::prelude::*;
use skewless::spec::{Dim, SpecError, TensorSpec, Ties};

use crate::error::invalid;

/// The most names that are held to one size across tensors.
const MAX_TIES: usize = 256;

/// The text of a spec that parses.
#[pyclass(frozen, module = "skewless._native")]
pub struct Spec(String);

impl Spec {
    fn of(spec: Result<TensorSpec<'_>, SpecError>) -> PyResult<Self> {
        let dims: Vec<_> = spec.map_err(invalid)?.dims().iter().map(Dim::to_string).collect();
        Ok(Self(dims.join(", ")))
    }

    fn parsed(&self) -> PyResult<TensorSpec<'_>> {
        TensorSpec::parse(&self.0).map_err(invalid)
    }
}

#[pymethods]
impl Spec {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        Self::of(TensorSpec::parse(text))
    }

    fn __getnewargs__(&self) -> (&str,) {
        (&self.0,)
    }

    /// Each dimension's name and size.
    fn dims(&self) -> PyResult<Vec<(Option<&str>, Option<usize>)>> {
        Ok(self.parsed()?.dims().iter().map(|dim| (dim.name(), dim.size())).collect())
    }

    fn bind(&self, name: &str, size: usize) -> PyResult<Self> {
        Self::of(self.parsed()?.bind(name, size))
    }

    fn rdrop(&self, count: usize) -> PyResult<Self> {
        Self::of(self.parsed()?.rdrop(count))
    }

    fn append(&self, other: &Self) -> PyResult<Self> {
        Self::of(self.parsed()?.append(&other.parsed()?))
    }
}

/// Checks each shape against its spec, and holds each name to one size. `None` is a size that a TensorFlow graph does
/// not know yet, which only a free dimension matches.
#[pyfunction]
pub fn check_shapes(pairs: Vec<(PyRef<'_, Spec>, Vec<Option<usize>>)>) -> PyResult<()> {
    let mut ties = Ties::<MAX_TIES>::default();
    for (spec, shape) in &pairs {
        let fault = |error: &dyn std::fmt::Display| {
            let sizes: Vec<_> = shape.iter().map(|size| size.map_or("None".into(), |size| size.to_string())).collect();
            invalid(format!("expected the shape ({}), found ({}): {error}", spec.0, sizes.join(", ")))
        };
        let mut dims = spec.parsed()?.dims().to_vec();
        for (axis, (dim, _)) in dims.iter_mut().zip(shape).enumerate().filter(|(_, (_, size))| size.is_none()) {
            if dim.size().is_some() {
                return Err(fault(&format_args!("the size of dimension {axis} is unknown")));
            }
            *dim = Dim::fixed(1);
        }
        let sizes: Vec<_> = shape.iter().map(|size| size.unwrap_or(1)).collect();
        TensorSpec::new(&dims).and_then(|known| ties.validate_dims(&known, &sizes)).map_err(|error| fault(&error))?;
    }
    Ok(())
}
