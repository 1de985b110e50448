//! Ragged and padded sequences. Their data is only moved, so it arrives as bytes with one last axis for a row.

use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use skewless::sequence::{Padded, Ragged, Width};
use skewless::tensor::{Tensor, TensorView};

use crate::array::{Shared, dtype_of, with_element};
use crate::call::detached;
use crate::error::invalid;

type Bytes<'py> = PyReadonlyArrayDyn<'py, u8>;

fn tensor<'a>(bytes: &'a Bytes<'_>) -> PyResult<TensorView<'a, u8>> {
    Tensor::from_dims(bytes.as_slice()?, bytes.shape()).map_err(invalid)
}

/// A tensor with these sizes and rows of no bytes, for checks that need no data.
fn hollow(sizes: &[usize]) -> PyResult<TensorView<'static, u8>> {
    Tensor::from_dims(&[][..], &[sizes, &[0]].concat()).map_err(invalid)
}

/// The width of a vector of `ids`.
#[pyfunction]
pub fn id_width(ids: &Bound<'_, PyUntypedArray>) -> PyResult<usize> {
    with_element!(dtype_of(ids)?, T => Tensor::vector(Shared::<T>::new(ids)?.as_ref()).width().map_err(invalid))
}

#[pyfunction]
pub fn check_ragged(rows: usize, lengths: Vec<usize>) -> PyResult<()> {
    Ragged::new(hollow(&[rows])?, &lengths).map(drop).map_err(invalid)
}

#[pyfunction]
pub fn check_padded(
    steps: usize,
    columns: usize,
    size_at_t: Vec<usize>,
    lengths: Vec<usize>,
    indices: Vec<usize>,
) -> PyResult<()> {
    let padded = Padded::new(hollow(&[steps, columns])?, &lengths, &indices).map_err(invalid)?;
    if size_at_t.len() != steps {
        return Err(invalid(format!("size_at_t has {} entries, but the data has {steps} time steps", size_at_t.len())));
    }
    match padded.size_at_t().zip(size_at_t).enumerate().find(|(_, (expected, found))| expected != found) {
        Some((step, (expected, found))) => {
            Err(invalid(format!("size_at_t is {found} at step {step}, but the lengths give {expected}")))
        }
        None => Ok(()),
    }
}

/// Writes ragged `data` side by side into `out`, and returns its `size_at_t`, lengths and indices there.
#[pyfunction]
pub fn pad(
    data: Bytes<'_>,
    lengths: Vec<usize>,
    mut out: PyReadwriteArrayDyn<'_, u8>,
) -> PyResult<(Vec<usize>, Vec<usize>, Vec<usize>)> {
    let (ragged, out) = (Ragged::new(tensor(&data)?, &lengths).map_err(invalid)?, out.as_slice_mut()?);
    let (mut sorted, mut indices) = (vec![0; lengths.len()], vec![0; lengths.len()]);
    let size_at_t = detached(data.py(), || {
        Ok(ragged.to_padded(0, out, &mut sorted, &mut indices).map_err(invalid)?.size_at_t().collect())
    })?;
    Ok((size_at_t, sorted, indices))
}

/// Writes padded `data` end to end into `out`, in its order before sorting, and returns its lengths there.
#[pyfunction]
pub fn unpad(
    data: Bytes<'_>,
    lengths: Vec<usize>,
    indices: Vec<usize>,
    mut out: PyReadwriteArrayDyn<'_, u8>,
) -> PyResult<Vec<usize>> {
    let (padded, out) = (Padded::new(tensor(&data)?, &lengths, &indices).map_err(invalid)?, out.as_slice_mut()?);
    let mut unsorted = vec![0; lengths.len()];
    detached(data.py(), || padded.to_ragged(out, &mut unsorted).map(drop).map_err(invalid))?;
    Ok(unsorted)
}
