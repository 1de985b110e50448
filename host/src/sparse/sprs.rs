//! Conversions to and from the matrices of sprs.

use sprs::{CsMat, CsMatViewI, SpIndex, TriMat, TriMatViewI};

use super::{Coo, Csr, Index};
use crate::dtype::Element;
use crate::{Error, ErrorKind, Result};

impl<'a, T: Element, I: Index + SpIndex> Csr<'a, T, I> {
    /// Borrows the entries of a matrix in compressed rows. One in compressed columns is copied.
    ///
    /// # Errors
    /// When the matrix breaks the rules of [`new`](Self::new).
    pub fn from_sprs(matrix: CsMatViewI<'a, T, I>) -> Result<Self> {
        let shape = [matrix.rows(), matrix.cols()];
        if matrix.is_csc() {
            let (offsets, columns, values) = matrix.to_csr().into_raw_storage();
            return Self::new(shape, offsets, columns, values);
        }
        // The offsets of a view that was sliced do not start at 0.
        let rebased = (!matrix.indptr().is_proper()).then(|| matrix.proper_indptr().into_owned());
        let (offsets, columns, values) = matrix.into_raw_storage();
        Self::new(shape, rebased.map_or(offsets.into(), std::borrow::Cow::Owned), columns, values)
    }
}

impl<T: Element, I: Index> Csr<'_, T, I> {
    /// A copy in the [canonical](Self::to_canonical) form that sprs demands.
    ///
    /// # Errors
    /// When a sum of integers overflows.
    pub fn to_sprs(&self) -> Result<CsMat<T>> {
        let Csr { shape: [rows, width], offsets, columns, values } = self.to_canonical()?;
        CsMat::try_new((rows, width), offsets.into_owned(), columns.into_owned(), values.into_owned())
            .map_err(|(.., error)| Error::new(ErrorKind::Limit, error))
    }
}

impl<T: Element> Coo<'static, T> {
    /// A copy of these triplets, in their order.
    ///
    /// # Errors
    /// When the triplets break the rules of [`new`](Self::new).
    pub fn from_sprs<I: SpIndex>(triplets: TriMatViewI<'_, T, I>) -> Result<Self> {
        let places = triplets.row_inds().iter().zip(triplets.col_inds());
        let indices: Vec<_> = places.flat_map(|(row, column)| [row.index(), column.index()]).collect();
        Self::new(&[triplets.rows(), triplets.cols()], indices, triplets.data().to_vec())
    }
}

impl<T: Element, I: Index> Coo<'_, T, I> {
    /// A copy as triplets, in their order.
    ///
    /// # Errors
    /// When the array does not have two axes.
    pub fn to_sprs(&self) -> Result<TriMat<T>> {
        let &[rows, width] = self.shape() else {
            let message = format!("found the shape {:?}; triplets have two axes", self.shape());
            return Err(Error::new(ErrorKind::Mismatch, message));
        };
        let (row_of, column_of) = self.indices().chunks_exact(2).map(|place| (place[0].get(), place[1].get())).unzip();
        Ok(TriMat::from_triplets((rows, width), row_of, column_of, self.values().to_vec()))
    }
}
