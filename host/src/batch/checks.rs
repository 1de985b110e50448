//! Checks of shapes and row numbers, for dense and sparse arrays alike.

use crate::{Error, ErrorKind, Result};

/// Checks that each of `rows` is below `len`.
pub(crate) fn check_rows(rows: &[usize], len: usize) -> Result<()> {
    rows.iter().find(|&&row| row >= len).map_or(Ok(()), |row| {
        Err(Error::new(ErrorKind::InvalidValue, format!("there is no row {row} among {len} rows")))
    })
}

/// The product of `shape`. A size of 0 must not hide an overflow, so that any part of it can be multiplied.
pub(crate) fn element_count(shape: &[usize]) -> Result<usize> {
    match shape.iter().try_fold(1usize, |count, &size| count.checked_mul(size.max(1))) {
        Some(_) => Ok(shape.iter().product()),
        None => Err(Error::new(ErrorKind::Limit, format!("the shape {shape:?} has too many elements to count"))),
    }
}

/// Checks that `shape` has `len` elements.
pub(crate) fn check_shape(len: usize, shape: &[usize]) -> Result<()> {
    match element_count(shape)? {
        count if count == len => Ok(()),
        count => Err(Error::new(ErrorKind::Mismatch, format!("found {len} values; the shape {shape:?} needs {count}"))),
    }
}
