use core::fmt;

use super::Shape;
use crate::dtype::{DType, Scalar};

/// Why a shape or a tensor could not be made, indexed or converted.
///
/// ```
/// use skewless_core::tensor::{Tensor, TensorErrorKind};
///
/// let error = Tensor::from_dims([1, 2, 3], &[2, 2]).unwrap_err();
/// assert_eq!(error.kind(), TensorErrorKind::Length { expected: 4, found: 3 });
/// assert_eq!(error.to_string(), "the shape has 4 elements, but the data has 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TensorError(pub(crate) TensorErrorKind);

impl TensorError {
    /// What went wrong, with the values at fault.
    pub const fn kind(&self) -> TensorErrorKind {
        self.0
    }
}

/// The kinds of [`TensorError`]. An element's `index` counts all elements, in C order.
///
/// ```
/// use skewless_core::tensor::{Tensor, TensorErrorKind};
///
/// let error = Tensor::vector([1, 2, 3]).copy_to(&mut [0; 2]).unwrap_err();
/// assert!(matches!(error.kind(), TensorErrorKind::Capacity { needed: 3, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum TensorErrorKind {
    /// A shape would have `rank` axes, more than [`Shape::MAX_RANK`].
    TooManyAxes { rank: usize },
    /// The number of elements overflows `usize` at `axis`, whose size is `size`.
    Overflow { axis: usize, size: usize },
    /// The shape has `expected` elements and the data `found`.
    Length { expected: usize, found: usize },
    /// The result has `needed` elements, and the destination has room for `capacity`.
    Capacity { needed: usize, capacity: usize },
    /// An index has `found` coordinates for a tensor of rank `expected`.
    IndexRank { expected: usize, found: usize },
    /// `index` is outside `axis`, whose size is `size`.
    Index { axis: usize, index: usize, size: usize },
    /// `start..end` is reversed, or reaches beyond the `size` of its axis.
    Range { start: usize, end: usize, size: usize },
    /// The operation works along an axis, and the tensor has rank 0.
    NoAxis,
    /// There are no tensors to join, or no elements to search.
    Empty,
    /// The tensor numbered `part` has rank `found`, and the first one `expected`.
    PartRank { part: usize, expected: usize, found: usize },
    /// Along `axis`, the tensor numbered `part` has size `found`, and the first one `expected`.
    PartSize { part: usize, axis: usize, expected: usize, found: usize },
    /// `dtype` cannot hold the `value` at `index` exactly.
    Lossy { index: usize, value: Scalar, dtype: DType },
    /// The `value` at `index` is NaN, or is infinite where that has no meaning.
    NotFinite { index: usize, value: f32 },
    /// A quantization's `scale` is not a finite number above 0.
    Scale { scale: f32 },
}

impl fmt::Display for TensorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use TensorErrorKind as Kind;
        match self.0 {
            Kind::TooManyAxes { rank } => write!(f, "a shape has at most {} axes, not {rank}", Shape::MAX_RANK),
            Kind::Overflow { axis, size } => {
                write!(f, "the number of elements overflows at axis {axis}, of size {size}")
            }
            Kind::Length { expected, found } => {
                write!(f, "the shape has {expected} elements, but the data has {found}")
            }
            Kind::Capacity { needed, capacity } => {
                write!(f, "the result has {needed} elements, but the destination has room for {capacity}")
            }
            Kind::IndexRank { expected, found } => {
                write!(f, "the index has {found} coordinates, but the tensor has rank {expected}")
            }
            Kind::Index { axis, index, size } => write!(f, "index {index} is outside axis {axis}, of size {size}"),
            Kind::Range { start, end, size } => write!(f, "{start}..{end} is not a range within 0..{size}"),
            Kind::NoAxis => f.write_str("a tensor of rank 0 has no axis to work along; reshape it to [1]"),
            Kind::Empty => f.write_str("the input is empty, and at least one item is needed"),
            Kind::PartRank { part, expected, found } => {
                write!(f, "tensor {part} has rank {found}, but tensor 0 has rank {expected}")
            }
            Kind::PartSize { part, axis, expected, found } => {
                write!(f, "axis {axis} has size {found} in tensor {part}, but {expected} in tensor 0")
            }
            Kind::Lossy { index, value, dtype } => {
                write!(f, "element {index} is {value}, which {dtype} cannot hold exactly")
            }
            Kind::NotFinite { index, value } => write!(f, "element {index} is {value}, not a finite number"),
            Kind::Scale { scale } => write!(f, "the scale must be finite and above 0, not {scale:?}"),
        }
    }
}

impl core::error::Error for TensorError {}
