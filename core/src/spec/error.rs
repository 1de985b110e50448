use core::fmt;

use super::Excerpt;
use crate::dtype::DType;
use crate::tensor::TensorError;

/// Why a spec could not be made, or why a tensor does not match one.
///
/// ```
/// use skewless_core::spec::TensorSpec;
///
/// let error = TensorSpec::parse("batch, bands=40")?.check_dims(&[8, 32]).unwrap_err();
/// assert_eq!(error.to_string(), "dimension 1 (bands) must have size 40, not 32");
/// # Ok::<(), skewless_core::spec::SpecError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SpecError(pub(super) SpecErrorKind);

/// The kinds of [`SpecError`].
///
/// ```
/// use skewless_core::{spec, spec::SpecErrorKind};
///
/// let error = spec!("batch, 40").check_dims(&[8, 32]).unwrap_err();
/// assert!(matches!(error.kind(), SpecErrorKind::Size { axis: 1, expected: 40, found: 32, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum SpecErrorKind {
    /// The `text` for `axis` is not a name, a size or `name=size`.
    Syntax { axis: usize, text: Excerpt },
    /// Two dimensions have this `name`.
    DuplicateName { name: Excerpt },
    /// No dimension has this `name`.
    UnknownName { name: Excerpt },
    /// The dimension `name` already has a `size`.
    AlreadyBound { name: Excerpt, size: usize },
    /// `axis`, whose `name` may be empty, was given the size 0.
    ZeroSize { axis: usize, name: Excerpt },
    /// `count` dimensions cannot be dropped from a spec of this `rank`.
    Drop { count: usize, rank: usize },
    /// The spec has rank `expected`, and the tensor `found`.
    Rank { expected: usize, found: usize },
    /// `axis`, whose `name` may be empty, has size `expected` in the spec and `found` in the tensor.
    Size { axis: usize, name: Excerpt, expected: usize, found: usize },
    /// The dimension `name` had size `expected` in an earlier tensor, and has size `found` at `axis` of this one.
    Tie { axis: usize, name: Excerpt, expected: usize, found: usize },
    /// The spec has the element type `expected`, and the tensor `found`.
    DType { expected: DType, found: DType },
    /// [`Ties`](super::Ties) already holds its `capacity` of names, and `name` is another.
    TooManyNames { name: Excerpt, capacity: usize },
    /// The dimensions make no shape, or a filled tensor does not fit its destination.
    Tensor(TensorError),
}

impl SpecError {
    /// What went wrong, with the values at fault.
    pub const fn kind(&self) -> SpecErrorKind {
        self.0
    }

    /// The message for a bad `spec!`. A constant cannot format one.
    #[doc(hidden)]
    pub const fn summary(&self) -> &'static str {
        match self.0 {
            SpecErrorKind::DuplicateName { .. } => "two dimensions of this spec have the same name",
            SpecErrorKind::ZeroSize { .. } => "a size in this spec is 0; sizes start at 1",
            SpecErrorKind::Tensor(_) => "this spec has too many dimensions or elements for a shape",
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
        use SpecErrorKind as Kind;
        match self.0 {
            Kind::Syntax { axis, text } => write!(
                f,
                "dimension {axis} is `{text}`; expected a name (`time`), a size (`40`) or both (`time=49`), with \
                 commas between dimensions"
            ),
            Kind::DuplicateName { name } => write!(f, "two dimensions are named `{name}`"),
            Kind::UnknownName { name } => write!(f, "no dimension is named `{name}`"),
            Kind::AlreadyBound { name, size } => write!(f, "dimension `{name}` is already bound to {size}"),
            Kind::ZeroSize { axis, name } => {
                write!(f, "{} must have a size of 1 or more, not 0", Dimension(axis, name))
            }
            Kind::Drop { count, rank } => write!(f, "cannot drop {count} dimensions from a spec that has {rank}"),
            Kind::Rank { expected, found } => write!(f, "the tensor must have rank {expected}, not {found}"),
            Kind::Size { axis, name, expected, found } => {
                write!(f, "{} must have size {expected}, not {found}", Dimension(axis, name))
            }
            Kind::Tie { axis, name, expected, found } => {
                write!(f, "{} has size {found}, but had {expected} in an earlier tensor", Dimension(axis, name))
            }
            Kind::DType { expected, found } => write!(f, "the elements must be {expected}, not {found}"),
            Kind::TooManyNames { name, capacity } => {
                write!(f, "cannot tie `{name}`: there is room for {capacity} names; use a larger `Ties`")
            }
            Kind::Tensor(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for SpecError {}

impl From<TensorError> for SpecError {
    fn from(error: TensorError) -> Self {
        Self(SpecErrorKind::Tensor(error))
    }
}
