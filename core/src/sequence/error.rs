use core::fmt;

use crate::dtype::Scalar;
use crate::tensor::TensorError;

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
pub struct SequenceError(pub(super) SequenceErrorKind);

impl SequenceError {
    /// What went wrong, with the values at fault.
    pub const fn kind(&self) -> SequenceErrorKind {
        self.0
    }
}

/// The kinds of [`SequenceError`]. A `column` is a position along the batch axis of padded data.
///
/// ```
/// use skewless_core::sequence::{Ragged, SequenceErrorKind};
/// use skewless_core::tensor::Tensor;
///
/// let error = Ragged::new(Tensor::vector([1, 2, 3]), &[1]).unwrap_err();
/// assert_eq!(error.kind(), SequenceErrorKind::Total { total: 1, rows: 3 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum SequenceErrorKind {
    /// The data needs at least `needed` axes, and has `found`.
    Rank { needed: usize, found: usize },
    /// The lengths add up to `total`, but the data has this many `rows`.
    Total { total: usize, rows: usize },
    /// The sum of the lengths overflows `usize` at this `length`.
    Overflow { length: usize },
    /// There are `batch` sequences, but this many `lengths` and `indices`.
    Count { batch: usize, lengths: usize, indices: usize },
    /// The `length` of `column` is more than the data's number of `steps`.
    TooLong { column: usize, length: usize, steps: usize },
    /// The `length` of `column` is more than the `previous` one.
    Unsorted { column: usize, length: usize, previous: usize },
    /// The `index` of `column` is repeated, or is not below the size of the `batch`.
    Indices { column: usize, index: usize, batch: usize },
    /// The data has `expected` time steps, and a stated `size_at_t` has `found`.
    Steps { expected: usize, found: usize },
    /// `expected` sequences reach `step`, and a stated `size_at_t` has `found` there.
    SizeAtT { step: usize, expected: usize, found: usize },
    /// There are `needed` sequences, and a buffer for their lengths or indices has room for `capacity`.
    Capacity { needed: usize, capacity: usize },
    /// A vector's `maximum` is no id, so it has no width.
    Width { maximum: Scalar },
    /// An index or range is out of bounds, or the data fits no shape or not its destination.
    Tensor(TensorError),
}

impl fmt::Display for SequenceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use SequenceErrorKind as Kind;
        match self.0 {
            Kind::Rank { needed, found } => write!(f, "the data must have rank {needed} or more, not {found}"),
            Kind::Total { total, rows } => write!(f, "the lengths add up to {total}, but the data has {rows} rows"),
            Kind::Overflow { length } => write!(f, "the sum of the lengths overflows at the length {length}"),
            Kind::Count { batch, lengths, indices } => {
                write!(f, "the data has {batch} sequences, but there are {lengths} lengths and {indices} indices")
            }
            Kind::TooLong { column, length, steps } => {
                write!(f, "column {column} has length {length}, but the data has {steps} time steps")
            }
            Kind::Unsorted { column, length, previous } => {
                write!(f, "column {column} has length {length} after one of {previous}; the longest must come first")
            }
            Kind::Indices { column, index, batch } => {
                write!(f, "column {column} has index {index}, but the indices must hold each of 0..{batch} once")
            }
            Kind::Steps { expected, found } => {
                write!(f, "size_at_t has {found} entries, but the data has {expected} time steps")
            }
            Kind::SizeAtT { step, expected, found } => {
                write!(f, "size_at_t is {found} at step {step}, but the lengths give {expected}")
            }
            Kind::Capacity { needed, capacity } => {
                write!(f, "there are {needed} sequences, but room for {capacity} lengths or indices")
            }
            Kind::Width { maximum } => {
                write!(f, "a vector's width is its largest id plus 1, and {maximum} is not a valid id")
            }
            Kind::Tensor(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for SequenceError {}

impl From<TensorError> for SequenceError {
    fn from(error: TensorError) -> Self {
        Self(SequenceErrorKind::Tensor(error))
    }
}
