use core::fmt;

use super::Shape;
use crate::dtype::{DType, Scalar};

/// Why a shape or a tensor could not be made, indexed or converted.
///
/// ```
/// use skewless_core::tensor::{Tensor, TensorErrorKind};
///
/// let error = Tensor::from_dims([1, 2, 3], &[2, 2]).unwrap_err();
/// assert_eq!(error.kind(), TensorErrorKind::Mismatch);
/// assert_eq!(error.to_string(), "the shape has 4 elements, but the data has 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TensorError(pub(crate) Fault);

impl TensorError {
    /// What went wrong.
    pub const fn kind(&self) -> TensorErrorKind {
        match self.0 {
            Fault::TooManyAxes { .. } => TensorErrorKind::TooManyAxes,
            Fault::Overflow { .. } => TensorErrorKind::Overflow,
            Fault::Length { .. } | Fault::IndexRank { .. } | Fault::PartRank { .. } | Fault::PartSize { .. } => {
                TensorErrorKind::Mismatch
            }
            Fault::Capacity { .. } => TensorErrorKind::Capacity,
            Fault::Index { .. } | Fault::Range { .. } => TensorErrorKind::OutOfBounds,
            Fault::NoAxis => TensorErrorKind::NoAxis,
            Fault::Empty => TensorErrorKind::Empty,
            Fault::Lossy { .. } => TensorErrorKind::Lossy,
            Fault::NonFinite { .. } => TensorErrorKind::NonFinite,
            Fault::Scale { .. } => TensorErrorKind::InvalidScale,
        }
    }
}

/// The kinds of [`TensorError`].
///
/// ```
/// use skewless_core::tensor::{Tensor, TensorErrorKind};
///
/// let error = Tensor::vector([1, 2, 3]).copy_to(&mut [0; 2]).unwrap_err();
/// assert_eq!(error.kind(), TensorErrorKind::Capacity);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TensorErrorKind {
    /// A shape would have more than [`Shape::MAX_RANK`] axes.
    TooManyAxes,
    /// The number of elements overflows `usize`.
    Overflow,
    /// A shape disagrees with its data, with an index's rank or with the other tensors to join.
    Mismatch,
    /// The destination is too small for the result.
    Capacity,
    /// An index or a range is outside its axis, or a range is reversed.
    OutOfBounds,
    /// The operation works along an axis, and the tensor has rank 0.
    NoAxis,
    /// There are no tensors to join, or no elements to search.
    Empty,
    /// A cast would change an element.
    Lossy,
    /// An element is NaN, or is infinite where that has no meaning.
    NonFinite,
    /// A quantization's scale is not a finite number above 0.
    InvalidScale,
}

/// The values that a message names. An element's `index` counts all elements, in C order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Fault {
    TooManyAxes { rank: usize },
    Overflow { axis: usize, size: usize },
    Length { expected: usize, found: usize },
    Capacity { needed: usize, capacity: usize },
    IndexRank { expected: usize, found: usize },
    Index { axis: usize, index: usize, size: usize },
    Range { start: usize, end: usize, size: usize },
    NoAxis,
    Empty,
    PartRank { part: usize, expected: usize, found: usize },
    PartSize { part: usize, axis: usize, expected: usize, found: usize },
    Lossy { index: usize, value: Scalar, dtype: DType },
    NonFinite { index: usize, value: f32 },
    Scale { scale: f32 },
}

impl fmt::Display for TensorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::TooManyAxes { rank } => write!(f, "a shape has at most {} axes, not {rank}", Shape::MAX_RANK),
            Fault::Overflow { axis, size } => {
                write!(f, "the number of elements overflows at axis {axis}, of size {size}")
            }
            Fault::Length { expected, found } => {
                write!(f, "the shape has {expected} elements, but the data has {found}")
            }
            Fault::Capacity { needed, capacity } => {
                write!(f, "the result has {needed} elements, but the destination has room for {capacity}")
            }
            Fault::IndexRank { expected, found } => {
                write!(f, "the index has {found} coordinates, but the tensor has rank {expected}")
            }
            Fault::Index { axis, index, size } => write!(f, "index {index} is outside axis {axis}, of size {size}"),
            Fault::Range { start, end, size } => write!(f, "{start}..{end} is not a range within 0..{size}"),
            Fault::NoAxis => f.write_str("a tensor of rank 0 has no axis to work along; reshape it to [1]"),
            Fault::Empty => f.write_str("the input is empty, and at least one item is needed"),
            Fault::PartRank { part, expected, found } => {
                write!(f, "tensor {part} has rank {found}, but tensor 0 has rank {expected}")
            }
            Fault::PartSize { part, axis, expected, found } => {
                write!(f, "axis {axis} has size {found} in tensor {part}, but {expected} in tensor 0")
            }
            Fault::Lossy { index, value, dtype } => {
                write!(f, "element {index} is {value}, which {dtype} cannot hold exactly")
            }
            Fault::NonFinite { index, value } => write!(f, "element {index} is {value}, not a finite number"),
            Fault::Scale { scale } => write!(f, "the scale must be finite and above 0, not {scale:?}"),
        }
    }
}

impl core::error::Error for TensorError {}
