//! Views along the first axis.

use core::iter::FusedIterator;
use core::mem;
use core::ops::{Bound, Range, RangeBounds};

use super::{Borrowed, Fault, Shape, Storage, Tensor, TensorError, TensorView};

impl<S: Storage> Tensor<S> {
    /// The item at `index` of the first axis, whose rank is one less.
    ///
    /// # Errors
    /// At rank 0, or when `index` is outside the axis.
    pub fn row(&self, index: usize) -> Result<TensorView<'_, S::Element>, TensorError> {
        self.view().into_row(index)
    }

    /// A `range` of the first axis, of the same rank.
    ///
    /// # Errors
    /// At rank 0, or when `range` is reversed or reaches beyond the axis.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<TensorView<'_, S::Element>, TensorError> {
        self.view().into_sliced(range)
    }

    /// Each item of the first axis in turn.
    ///
    /// # Errors
    /// At rank 0.
    pub fn rows(&self) -> Result<Rows<&[S::Element]>, TensorError> {
        self.view().into_rows()
    }
}

/// These consume a view, so their results live as long as the data, and may write if the view may.
impl<S: Borrowed> Tensor<S> {
    /// As [`row`](Self::row), with the same errors.
    pub fn into_row(self, index: usize) -> Result<Self, TensorError> {
        let mut rows = self.into_rows()?;
        let size = rows.len();
        rows.nth(index).ok_or(TensorError(Fault::Index { axis: 0, index, size }))
    }

    /// As [`slice`](Self::slice), with the same errors.
    pub fn into_sliced(self, range: impl RangeBounds<usize>) -> Result<Self, TensorError> {
        let Rows { storage, row, count } = self.into_rows()?;
        let range = resolve(range, count)?;
        let storage = storage.divide(range.end * row.len()).0.divide(range.start * row.len()).1;
        Ok(Self { storage, shape: row.prepend(range.len())? })
    }

    /// As [`rows`](Self::rows), with the same errors.
    pub fn into_rows(self) -> Result<Rows<S>, TensorError> {
        let (count, row) = self.shape.split_first().ok_or(TensorError(Fault::NoAxis))?;
        Ok(Rows { storage: self.storage, row, count })
    }
}

/// The indices that `range` selects on an axis of this `size`.
pub(crate) fn resolve(range: impl RangeBounds<usize>, size: usize) -> Result<Range<usize>, TensorError> {
    let start = match range.start_bound() {
        Bound::Included(&start) => Some(start),
        Bound::Excluded(start) => start.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let end = match range.end_bound() {
        Bound::Included(end) => end.checked_add(1),
        Bound::Excluded(&end) => Some(end),
        Bound::Unbounded => Some(size),
    };
    match (start, end) {
        (Some(start), Some(end)) if start <= end && end <= size => Ok(start..end),
        _ => {
            Err(TensorError(Fault::Range { start: start.unwrap_or(usize::MAX), end: end.unwrap_or(usize::MAX), size }))
        }
    }
}

/// The items of a tensor's first axis, as views.
///
/// ```
/// use skewless_core::tensor::Tensor;
///
/// let mut tensor = Tensor::from_dims([0; 6], &[3, 2])?;
/// for (mut row, value) in tensor.view_mut().into_rows()?.zip(1..) {
///     row.fill(value);
/// }
/// assert_eq!(tensor.rows()?.next_back().unwrap().as_slice(), [3, 3]);
/// # Ok::<(), skewless_core::tensor::TensorError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rows<S> {
    storage: S,
    row: Shape,
    /// The storage cannot tell this when the rows are empty.
    count: usize,
}

impl<S: Borrowed> Iterator for Rows<S> {
    type Item = Tensor<S>;

    #[inline]
    fn next(&mut self) -> Option<Tensor<S>> {
        self.count = self.count.checked_sub(1)?;
        let (storage, rest) = mem::take(&mut self.storage).divide(self.row.len());
        self.storage = rest;
        Some(Tensor { storage, shape: self.row })
    }

    fn nth(&mut self, n: usize) -> Option<Tensor<S>> {
        let skipped = n.min(self.count);
        self.count -= skipped;
        self.storage = mem::take(&mut self.storage).divide(skipped * self.row.len()).1;
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }
}

impl<S: Borrowed> DoubleEndedIterator for Rows<S> {
    fn next_back(&mut self) -> Option<Tensor<S>> {
        self.count = self.count.checked_sub(1)?;
        let (rest, storage) = mem::take(&mut self.storage).divide(self.count * self.row.len());
        self.storage = rest;
        Some(Tensor { storage, shape: self.row })
    }
}

impl<S: Borrowed> ExactSizeIterator for Rows<S> {}

impl<S: Borrowed> FusedIterator for Rows<S> {}
