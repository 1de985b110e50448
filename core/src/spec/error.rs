use core::fmt;

use super::Excerpt;
use crate::dtype::DType;
use crate::tensor::{TensorError, TensorErrorKind};

/// Why a spec could not be made, or why a tensor does not match one.
///
/// ```
/// use skewless_core::spec::TensorSpec;
///
/// let error = TensorSpec::parse("batch, bands=40")?.validate_dims(&[8, 32]).unwrap_err();
/// assert_eq!(error.to_string(), "dimension 1 (bands) must have size 40, not 32");
/// # Ok::<(), skewless_core::spec::SpecError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SpecError(pub(super) Fault);

/// The kinds of [`SpecError`].
///
/// ```
/// use skewless_core::{spec, spec::SpecErrorKind};
///
/// let error = spec!("batch, 40").validate_dims(&[8, 32]).unwrap_err();
/// assert_eq!(error.kind(), SpecErrorKind::WrongSize);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SpecErrorKind {
    /// A dimension is not a name, a size or `name=size`.
    Syntax,
    /// Two dimensions have the same name.
    DuplicateName,
    /// No dimension has the name to bind.
    UnknownName,
    /// The dimension to bind already has a size.
    AlreadyBound,
    /// A dimension was given the size 0.
    ZeroSize,
    /// A tensor has another rank than the spec, or the spec has fewer dimensions than are to be dropped.
    WrongRank,
    /// A tensor's size differs from the spec's, or from the one that its name had in an earlier tensor.
    WrongSize,
    /// A tensor has another element type than the spec.
    WrongType,
    /// [`Ties`](super::Ties) has no room for another name.
    Capacity,
    /// The dimensions make no shape, or a filled tensor does not fit its destination.
    Tensor(TensorErrorKind),
}

/// The values that a message names. A `name` is empty for a dimension that has only a size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Fault {
    Syntax { axis: usize, text: Excerpt },
    DuplicateName { name: Excerpt },
    UnknownName { name: Excerpt },
    AlreadyBound { name: Excerpt, size: usize },
    ZeroSize { axis: usize, name: Excerpt },
    Drop { count: usize, rank: usize },
    Rank { expected: usize, found: usize },
    Size { axis: usize, name: Excerpt, expected: usize, found: usize },
    Tie { axis: usize, name: Excerpt, expected: usize, found: usize },
    DType { expected: DType, found: DType },
    TooManyNames { name: Excerpt, capacity: usize },
    Tensor(TensorError),
}

impl SpecError {
    /// What went wrong.
    pub const fn kind(&self) -> SpecErrorKind {
        match self.0 {
            Fault::Syntax { .. } => SpecErrorKind::Syntax,
            Fault::DuplicateName { .. } => SpecErrorKind::DuplicateName,
            Fault::UnknownName { .. } => SpecErrorKind::UnknownName,
            Fault::AlreadyBound { .. } => SpecErrorKind::AlreadyBound,
            Fault::ZeroSize { .. } => SpecErrorKind::ZeroSize,
            Fault::Drop { .. } | Fault::Rank { .. } => SpecErrorKind::WrongRank,
            Fault::Size { .. } | Fault::Tie { .. } => SpecErrorKind::WrongSize,
            Fault::DType { .. } => SpecErrorKind::WrongType,
            Fault::TooManyNames { .. } => SpecErrorKind::Capacity,
            Fault::Tensor(error) => SpecErrorKind::Tensor(error.kind()),
        }
    }

    /// The message for a bad `spec!`. A constant cannot format one.
    #[doc(hidden)]
    pub const fn summary(&self) -> &'static str {
        match self.0 {
            Fault::DuplicateName { .. } => "two dimensions of this spec have the same name",
            Fault::ZeroSize { .. } => "a size in this spec is 0; sizes start at 1",
            Fault::Tensor(_) => "this spec has too many dimensions or elements for a shape",
            _ => "each dimension of a spec must be a name, a size or name=size, with commas between them",
        }
    }
}

/// `dimension 1 (bands)`, or `dimension 1` if it has no name.
struct Dimension(usize, Excerpt);

impl fmt::Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "dimension {}", self.0)?;
        if self.1.as_str().is_empty() { Ok(()) } else { write!(f, " ({})", self.1) }
    }
}

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Syntax { axis, text } => write!(
                f,
                "dimension {axis} is `{text}`; expected a name (`time`), a size (`40`) or both (`time=49`), with \
                 commas between dimensions"
            ),
            Fault::DuplicateName { name } => write!(f, "two dimensions are named `{name}`"),
            Fault::UnknownName { name } => write!(f, "no dimension is named `{name}`"),
            Fault::AlreadyBound { name, size } => write!(f, "dimension `{name}` is already bound to {size}"),
            Fault::ZeroSize { axis, name } => {
                write!(f, "{} must have a size of 1 or more, not 0", Dimension(axis, name))
            }
            Fault::Drop { count, rank } => write!(f, "cannot drop {count} dimensions from a spec that has {rank}"),
            Fault::Rank { expected, found } => write!(f, "the tensor must have rank {expected}, not {found}"),
            Fault::Size { axis, name, expected, found } => {
                write!(f, "{} must have size {expected}, not {found}", Dimension(axis, name))
            }
            Fault::Tie { axis, name, expected, found } => {
                write!(f, "{} has size {found}, but had {expected} in an earlier tensor", Dimension(axis, name))
            }
            Fault::DType { expected, found } => write!(f, "the elements must be {expected}, not {found}"),
            Fault::TooManyNames { name, capacity } => {
                write!(f, "cannot tie `{name}`: there is room for {capacity} names; use a larger `Ties`")
            }
            Fault::Tensor(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for SpecError {}

impl From<TensorError> for SpecError {
    fn from(error: TensorError) -> Self {
        Self(Fault::Tensor(error))
    }
}
