//! One-hot encoding.

use numpy::{PyReadwriteArrayDyn, PyUntypedArray};
use pyo3::prelude::*;
use skewless::categorical::{OneHot, Smoothing};
use skewless::tensor::Tensor;

use crate::array::{Shared, dtype_of, with_element};
use crate::call::detached;
use crate::error::invalid;

/// The largest of `labels`, plus 1.
#[pyfunction]
pub fn count_classes(labels: &Bound<'_, PyUntypedArray>) -> PyResult<usize> {
    with_element!(dtype_of(labels)?, T => {
        let values = Shared::<T>::new(labels)?;
        detached(labels.py(), || Ok(OneHot::infer(values.as_ref(), Smoothing::None).map_err(invalid)?.classes()))
    })
}

/// Fills `out` with a row of `classes` values for each label.
#[pyfunction]
pub fn one_hot(
    labels: &Bound<'_, PyUntypedArray>,
    classes: usize,
    smoothing: f64,
    over_all_classes: bool,
    mut out: PyReadwriteArrayDyn<'_, f32>,
) -> PyResult<()> {
    let smoothing =
        if over_all_classes { Smoothing::AllClasses(smoothing) } else { Smoothing::OtherClasses(smoothing) };
    let (encoding, out) = (OneHot::new(classes, smoothing).map_err(invalid)?, out.as_slice_mut()?);
    with_element!(dtype_of(labels)?, T => {
        let values = Shared::<T>::new(labels)?;
        detached(labels.py(), || encoding.encode(&Tensor::vector(values.as_ref()), out).map(drop).map_err(invalid))
    })
}
