use core::fmt;

use super::Smoothing;
use crate::dtype::{DType, Scalar};
use crate::spec::Excerpt;
use crate::tensor::{TensorError, TensorErrorKind};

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
pub struct CategoricalError(pub(super) Fault);

impl CategoricalError {
    /// What went wrong.
    pub const fn kind(&self) -> CategoricalErrorKind {
        match self.0 {
            Fault::InvalidLabel { .. } | Fault::LabelRange { .. } => CategoricalErrorKind::InvalidLabel,
            Fault::NoLabels | Fault::NoClasses => CategoricalErrorKind::NoClasses,
            Fault::NoOtherClass | Fault::Smoothing { .. } => CategoricalErrorKind::InvalidSmoothing,
            Fault::SmoothedInteger { .. } | Fault::LabelType { .. } => CategoricalErrorKind::WrongType,
            Fault::EmptyClass { .. } => CategoricalErrorKind::EmptyClass,
            Fault::Weight { .. } => CategoricalErrorKind::InvalidWeight,
            Fault::UnknownName { .. } => CategoricalErrorKind::UnknownName,
            Fault::DuplicateName { .. } => CategoricalErrorKind::DuplicateName,
            Fault::VocabularyFull { .. } => CategoricalErrorKind::Capacity,
            Fault::Tensor(error) => CategoricalErrorKind::Tensor(error.kind()),
        }
    }
}

/// The kinds of [`CategoricalError`].
///
/// ```
/// use skewless_core::categorical::{CategoricalErrorKind, count_classes};
///
/// let error = count_classes(&[0, 7], &mut [0; 3]).unwrap_err();
/// assert_eq!(error.kind(), CategoricalErrorKind::InvalidLabel);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum CategoricalErrorKind {
    /// A label is negative, fractional, NaN or not below the number of classes.
    InvalidLabel,
    /// The number of classes is 0, or is to be inferred from no labels.
    NoClasses,
    /// The smoothing is NaN, or outside its range for this number of classes.
    InvalidSmoothing,
    /// The destination's element type cannot hold smoothed labels, or the number of the last class.
    WrongType,
    /// A class has no label, so its balanced weight would be infinite.
    EmptyClass,
    /// A class's weight is negative or not finite.
    InvalidWeight,
    /// The vocabulary does not hold a name.
    UnknownName,
    /// A name is listed twice.
    DuplicateName,
    /// The vocabulary has no room for another name.
    Capacity,
    /// The result fits no shape or not its destination, or scores have no axis or hold NaN.
    Tensor(TensorErrorKind),
}

/// The values that a message names. A label's `index` counts all labels, in C order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Fault {
    InvalidLabel { index: usize, value: Scalar },
    LabelRange { index: usize, label: usize, classes: usize },
    NoLabels,
    NoClasses,
    NoOtherClass,
    Smoothing { smoothing: Smoothing, classes: usize },
    SmoothedInteger { dtype: DType },
    LabelType { classes: usize, dtype: DType },
    EmptyClass { class: usize },
    Weight { class: usize, weight: f64 },
    UnknownName { name: Excerpt },
    DuplicateName { name: Excerpt },
    VocabularyFull { name: Excerpt, capacity: usize },
    Tensor(TensorError),
}

impl fmt::Display for CategoricalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::InvalidLabel { index, value } if value.to_lossy::<f64>() >= usize::MAX as f64 => {
                write!(f, "label {index} is {value}, beyond any number of classes")
            }
            Fault::InvalidLabel { index, value } => write!(f, "label {index} is {value}, not a whole number from 0 up"),
            Fault::LabelRange { index, label, classes } => {
                write!(f, "label {index} is {label}, but must be below the number of classes, {classes}")
            }
            Fault::NoLabels => f.write_str("the number of classes cannot be inferred from no labels; give it"),
            Fault::NoClasses => f.write_str("there must be at least 1 class, not 0"),
            Fault::NoOtherClass => f.write_str("label smoothing needs at least 2 classes, not 1"),
            Fault::Smoothing { smoothing: Smoothing::OtherClasses(amount), classes } => write!(
                f,
                "with {classes} classes, label smoothing must be at least 0 and below {}/{classes}, not {amount:?}",
                classes.saturating_sub(1)
            ),
            Fault::Smoothing { smoothing, .. } => {
                write!(f, "label smoothing must be from 0 to 1, not {:?}", smoothing.amount())
            }
            Fault::SmoothedInteger { dtype } => write!(f, "smoothed labels need f32 or f64 elements, not {dtype}"),
            Fault::LabelType { classes, dtype } => {
                write!(f, "{dtype} cannot number {classes} classes; use a wider type")
            }
            Fault::EmptyClass { class } => write!(f, "class {class} has no labels, so no weight can balance it"),
            Fault::Weight { class, weight } => {
                write!(f, "the weight of class {class} must be finite and 0 or more, not {weight:?}")
            }
            Fault::UnknownName { name } => write!(f, "`{name}` is not in the vocabulary"),
            Fault::DuplicateName { name } => write!(f, "`{name}` is listed twice"),
            Fault::VocabularyFull { name, capacity } => {
                write!(f, "cannot add `{name}`: the vocabulary has room for {capacity} names")
            }
            Fault::Tensor(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for CategoricalError {}

impl From<TensorError> for CategoricalError {
    fn from(error: TensorError) -> Self {
        Self(Fault::Tensor(error))
    }
}
