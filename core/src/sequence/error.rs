use core::fmt;

use crate::dtype::Scalar;
use crate::tensor::{TensorError, TensorErrorKind};

/// Why sequences could not be described, sliced or converted.
///
/// ```
/// use skewless_core::{sequence::Ragged, tensor::Tensor};
///
/// let error = Ragged::new(Tensor::vector([1, 2, 3]), &[2, 2]).unwrap_err();
/// assert_eq!(error.to_string(), "the lengths add up to 4, but the data has 3 rows");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SequenceError(pub(super) Fault);

impl SequenceError {
    /// What went wrong.
    pub const fn kind(&self) -> SequenceErrorKind {
        match self.0 {
            Fault::Rank { .. } => SequenceErrorKind::WrongRank,
            Fault::Total { .. } | Fault::Overflow { .. } | Fault::Count { .. } | Fault::TooLong { .. } => {
                SequenceErrorKind::Mismatch
            }
            Fault::Unsorted { .. } | Fault::Indices { .. } => SequenceErrorKind::InvalidOrder,
            Fault::Capacity { .. } => SequenceErrorKind::Capacity,
            Fault::Width { .. } => SequenceErrorKind::NoWidth,
            Fault::Tensor(error) => SequenceErrorKind::Tensor(error.kind()),
        }
    }
}

/// The kinds of [`SequenceError`].
///
/// ```
/// use skewless_core::sequence::{Ragged, SequenceErrorKind};
/// use skewless_core::tensor::Tensor;
///
/// let error = Ragged::new(Tensor::vector([1, 2, 3]), &[1]).unwrap_err();
/// assert_eq!(error.kind(), SequenceErrorKind::Mismatch);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SequenceErrorKind {
    /// The data has too few axes.
    WrongRank,
    /// The lengths, or the number of lengths or indices, do not fit the data.
    Mismatch,
    /// Padded sequences do not have the longest first, or their indices are no permutation.
    InvalidOrder,
    /// A buffer for lengths or indices is too small.
    Capacity,
    /// A vector's largest element is no id.
    NoWidth,
    /// An index or range is out of bounds, or the data fits no shape or not its destination.
    Tensor(TensorErrorKind),
}

/// The values that a message names. A `column` is a position along the batch axis of padded data.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Fault {
    Rank { needed: usize, found: usize },
    Total { total: usize, rows: usize },
    Overflow { length: usize },
    Count { batch: usize, lengths: usize, indices: usize },
    TooLong { column: usize, length: usize, steps: usize },
    Unsorted { column: usize, length: usize, previous: usize },
    Indices { column: usize, index: usize, batch: usize },
    Capacity { needed: usize, capacity: usize },
    Width { maximum: Scalar },
    Tensor(TensorError),
}

impl fmt::Display for SequenceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Rank { needed, found } => write!(f, "the data must have rank {needed} or more, not {found}"),
            Fault::Total { total, rows } => write!(f, "the lengths add up to {total}, but the data has {rows} rows"),
            Fault::Overflow { length } => write!(f, "the sum of the lengths overflows at the length {length}"),
            Fault::Count { batch, lengths, indices } => {
                write!(f, "the data has {batch} sequences, but there are {lengths} lengths and {indices} indices")
            }
            Fault::TooLong { column, length, steps } => {
                write!(f, "column {column} has length {length}, but the data has {steps} time steps")
            }
            Fault::Unsorted { column, length, previous } => {
                write!(f, "column {column} has length {length} after one of {previous}; the longest must come first")
            }
            Fault::Indices { column, index, batch } => {
                write!(f, "column {column} has index {index}, but the indices must hold each of 0..{batch} once")
            }
            Fault::Capacity { needed, capacity } => {
                write!(f, "there are {needed} sequences, but room for {capacity} lengths or indices")
            }
            Fault::Width { maximum } => {
                write!(f, "a vector's width is its largest id plus 1, and {maximum} is not a valid id")
            }
            Fault::Tensor(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for SequenceError {}

impl From<TensorError> for SequenceError {
    fn from(error: TensorError) -> Self {
        Self(Fault::Tensor(error))
    }
}
