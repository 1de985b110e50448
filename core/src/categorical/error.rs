use core::fmt;

use super::Smoothing;
use crate::dtype::{DType, Scalar};
use crate::spec::Excerpt;
use crate::tensor::TensorError;

/// Why labels could not be encoded, decoded or weighed.
///
/// ```
/// use skewless_core::categorical::{OneHot, Smoothing};
/// use skewless_core::tensor::Tensor;
///
/// let error = OneHot::new(3, Smoothing::None)?.encode(&Tensor::vector([0, -1]), &mut [0.0f32; 6]).unwrap_err();
/// assert_eq!(error.to_string(), "label 1 is -1, not a whole number from 0 up");
/// # Ok::<(), skewless_core::categorical::CategoricalError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CategoricalError(pub(super) CategoricalErrorKind);

impl CategoricalError {
    /// What went wrong, with the values at fault.
    pub const fn kind(&self) -> CategoricalErrorKind {
        self.0
    }
}

/// The kinds of [`CategoricalError`]. A label's `index` counts all labels, in C order.
///
/// ```
/// use skewless_core::categorical::{CategoricalErrorKind, count_classes};
///
/// let error = count_classes(&[0, 7], &mut [0; 3]).unwrap_err();
/// assert_eq!(error.kind(), CategoricalErrorKind::LabelRange { index: 1, label: 7, classes: 3 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum CategoricalErrorKind {
    /// The `value` at `index` is negative, fractional, NaN or beyond any number of classes.
    InvalidLabel { index: usize, value: Scalar },
    /// The `label` at `index` is not below the number of `classes`.
    LabelRange { index: usize, label: usize, classes: usize },
    /// The number of classes cannot be inferred from no labels.
    NoLabels,
    /// The number of classes is 0.
    NoClasses,
    /// Smoothing over the other classes needs at least two classes, and there is one.
    NoOtherClass,
    /// `smoothing` is NaN, or outside its range for this number of `classes`.
    Smoothing { smoothing: Smoothing, classes: usize },
    /// Smoothed labels are fractions, which `dtype` cannot hold.
    SmoothedInteger { dtype: DType },
    /// `dtype` cannot hold the last of these `classes`.
    LabelType { classes: usize, dtype: DType },
    /// No label has this `class`, so its balanced weight would be infinite.
    EmptyClass { class: usize },
    /// The `weight` of `class` is negative or not finite.
    Weight { class: usize, weight: f64 },
    /// The vocabulary does not hold `name`.
    UnknownName { name: Excerpt },
    /// `name` is listed twice.
    DuplicateName { name: Excerpt },
    /// The vocabulary already holds its `capacity` of names, and `name` is another.
    VocabularyFull { name: Excerpt, capacity: usize },
    /// The result fits no shape or not its destination, or scores have no axis or hold NaN.
    Tensor(TensorError),
}

impl fmt::Display for CategoricalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use CategoricalErrorKind as Kind;
        match self.0 {
            Kind::InvalidLabel { index, value } if value.to_lossy::<f64>() >= usize::MAX as f64 => {
                write!(f, "label {index} is {value}, beyond any number of classes")
            }
            Kind::InvalidLabel { index, value } => write!(f, "label {index} is {value}, not a whole number from 0 up"),
            Kind::LabelRange { index, label, classes } => {
                write!(f, "label {index} is {label}, but must be below the number of classes, {classes}")
            }
            Kind::NoLabels => f.write_str("the number of classes cannot be inferred from no labels; give it"),
            Kind::NoClasses => f.write_str("there must be at least 1 class, not 0"),
            Kind::NoOtherClass => f.write_str("label smoothing needs at least 2 classes, not 1"),
            Kind::Smoothing { smoothing: Smoothing::OtherClasses(amount), classes } => write!(
                f,
                "with {classes} classes, label smoothing must be at least 0 and below {}/{classes}, not {amount:?}",
                classes.saturating_sub(1)
            ),
            Kind::Smoothing { smoothing, .. } => {
                write!(f, "label smoothing must be from 0 to 1, not {:?}", smoothing.amount())
            }
            Kind::SmoothedInteger { dtype } => write!(f, "smoothed labels need f32 or f64 elements, not {dtype}"),
            Kind::LabelType { classes, dtype } => {
                write!(f, "{dtype} cannot number {classes} classes; use a wider type")
            }
            Kind::EmptyClass { class } => write!(f, "class {class} has no labels, so no weight can balance it"),
            Kind::Weight { class, weight } => {
                write!(f, "the weight of class {class} must be finite and 0 or more, not {weight:?}")
            }
            Kind::UnknownName { name } => write!(f, "`{name}` is not in the vocabulary"),
            Kind::DuplicateName { name } => write!(f, "`{name}` is listed twice"),
            Kind::VocabularyFull { name, capacity } => {
                write!(f, "cannot add `{name}`: the vocabulary has room for {capacity} names")
            }
            Kind::Tensor(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for CategoricalError {}

impl From<TensorError> for CategoricalError {
    fn from(error: TensorError) -> Self {
        Self(CategoricalErrorKind::Tensor(error))
    }
}
