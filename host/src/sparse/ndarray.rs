//! Conversions to and from ndarray's dense arrays.

use ndarray::{Array, Array2, ArrayD, ArrayRef, ArrayRef2, Dimension};

use super::{Coo, Csr, Index};
use crate::dtype::Element;
use crate::{Error, ErrorKind, Result};

impl<T: Element> Coo<'static, T> {
    /// The elements of `dense` that are not zero, in C order whatever its strides.
    pub fn from_ndarray<D: Dimension>(dense: &ArrayRef<T, D>) -> Self {
        Self::from_elements(dense.shape(), dense.iter().copied())
    }
}

impl<T: Element, I: Index> Coo<'_, T, I> {
    /// A dense copy, of any rank.
    ///
    /// # Errors
    /// When it does not fit in memory, or a sum of integers overflows.
    pub fn to_ndarray(&self) -> Result<ArrayD<T>> {
        let mut values = Vec::new();
        self.write_dense(&mut values)?;
        Array::from_shape_vec(self.shape(), values).map_err(|error| Error::new(ErrorKind::Limit, error))
    }
}

impl<T: Element> Csr<'static, T> {
    /// The elements of `dense` that are not zero.
    ///
    /// # Errors
    /// When the offsets of its rows do not fit in memory.
    pub fn from_ndarray(dense: &ArrayRef2<T>) -> Result<Self> {
        Coo::from_ndarray(dense).to_csr()
    }
}

impl<T: Element, I: Index> Csr<'_, T, I> {
    /// A dense copy.
    ///
    /// # Errors
    /// When it does not fit in memory, or a sum of integers overflows.
    pub fn to_ndarray(&self) -> Result<Array2<T>> {
        let mut values = Vec::new();
        self.write_dense(&mut values)?;
        Array::from_shape_vec(self.shape, values).map_err(|error| Error::new(ErrorKind::Limit, error))
    }
}
