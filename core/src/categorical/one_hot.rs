//! One-hot encoding, with label smoothing, and decoding.

use super::{CategoricalError, Fault};
use super::{check_label_type, check_labels, checked_class, class_of, label_of};
use crate::dtype::{DType, Element, Integer, Scalar};
use crate::tensor::{
    Destination, Fault as TensorFault, Shape, Storage, Tensor, TensorError, first_maximum, refuse_nan,
};

/// How much of a label's probability, `s`, is spread, and over which of the `n` classes.
///
/// ```
/// use skewless_core::categorical::{OneHot, Smoothing};
///
/// let mut row = [0.0f32; 3];
/// OneHot::new(3, Smoothing::OtherClasses(0.3))?.encode_one(0, &mut row)?;
/// assert_eq!(row, [0.7, 0.15, 0.15]);
/// OneHot::new(3, Smoothing::AllClasses(0.3))?.encode_one(0, &mut row)?;
/// assert_eq!(row, [0.8, 0.1, 0.1]);
/// # Ok::<(), skewless_core::categorical::CategoricalError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Smoothing {
    /// The true class gets 1, and the others 0.
    #[default]
    None,
    /// Thinc's: the true class gets `1 - s`, and the others `s / (n - 1)`. The true class must stay the likeliest, so
    /// `s` is 0, or lies between 0 and `(n - 1) / n`.
    OtherClasses(f64),
    /// Keras' and PyTorch's: every class gets `s / n`, and the true one `1 - s` more, for `s` from 0 to 1.
    AllClasses(f64),
}

impl Smoothing {
    pub(super) const fn amount(self) -> f64 {
        match self {
            Self::None => 0.0,
            Self::OtherClasses(amount) | Self::AllClasses(amount) => amount,
        }
    }
}

/// Turns each label into a row with one value a class.
///
/// ```
/// use skewless_core::categorical::{OneHot, Smoothing};
/// use skewless_core::tensor::Tensor;
///
/// let labels = Tensor::vector([1u8, 2]);
/// let mut buffer = [0.0f32; 8];
/// let encoded = OneHot::infer(labels.as_slice(), Smoothing::None)?.encode(&labels, &mut buffer)?;
/// assert_eq!(encoded, Tensor::from_dims([0.0, 1.0, 0.0, 0.0, 0.0, 1.0], &[2, 3])?);
/// # Ok::<(), skewless_core::categorical::CategoricalError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct OneHot {
    classes: usize,
    /// The values of the true class and of the others, if they are not 1 and 0.
    smoothed: Option<(f64, f64)>,
}

impl OneHot {
    /// The encoding for this number of `classes`.
    ///
    /// # Errors
    /// Without classes, or when `smoothing` is outside its range.
    #[inline]
    pub const fn new(classes: usize, smoothing: Smoothing) -> Result<Self, CategoricalError> {
        let n = classes as f64;
        let smoothed = match smoothing {
            _ if classes == 0 => return Err(CategoricalError(Fault::NoClasses)),
            Smoothing::None | Smoothing::OtherClasses(0.0) | Smoothing::AllClasses(0.0) => None,
            Smoothing::OtherClasses(s) if s > 0.0 && classes == 1 => return Err(CategoricalError(Fault::NoOtherClass)),
            Smoothing::OtherClasses(s) if s > 0.0 && s < (n - 1.0) / n => Some((1.0 - s, s / (n - 1.0))),
            Smoothing::AllClasses(s) if s > 0.0 && s <= 1.0 => Some((1.0 - s + s / n, s / n)),
            _ => return Err(CategoricalError(Fault::Smoothing { smoothing, classes })),
        };
        Ok(Self { classes, smoothed })
    }

    /// The encoding whose last class is the largest of `labels`.
    ///
    /// # Errors
    /// When there are no labels or one is invalid, and as for [`new`](Self::new).
    pub fn infer<L: Element>(labels: &[L], smoothing: Smoothing) -> Result<Self, CategoricalError> {
        let mut classes = 0;
        for (index, &label) in labels.iter().enumerate() {
            classes = classes.max(class_of(index, label)? + 1);
        }
        if labels.is_empty() { Err(CategoricalError(Fault::NoLabels)) } else { Self::new(classes, smoothing) }
    }

    /// The number of classes.
    pub const fn classes(&self) -> usize {
        self.classes
    }

    /// Encodes `labels` of any shape in `out`, with a new last axis for the classes.
    ///
    /// # Errors
    /// When a label is invalid or out of range, smoothed labels go to other elements than floats, or the result fits no
    /// shape or not in `out`.
    pub fn encode<S, D>(&self, labels: &Tensor<S>, out: D) -> Result<Tensor<D::Storage>, CategoricalError>
    where
        S: Storage,
        D: Destination,
    {
        let (on, off) = self.levels()?;
        check_labels(labels.as_slice(), self.classes)?;
        let mut encoded = Tensor::full(labels.shape().append(self.classes)?, off, out)?;
        let values = encoded.as_mut_slice();
        for (row, &label) in labels.as_slice().iter().enumerate() {
            if let Some(value) = values.get_mut(row * self.classes + checked_class(label)) {
                *value = on;
            }
        }
        Ok(encoded)
    }

    /// Encodes one `label` as a vector in `out`, with the errors of [`encode`](Self::encode).
    pub fn encode_one<D: Destination>(&self, label: usize, out: D) -> Result<Tensor<D::Storage>, CategoricalError> {
        self.encode(&Tensor::new([label as u64], Shape::SCALAR)?, out)
    }

    #[inline]
    fn levels<T: Element>(&self) -> Result<(T, T), CategoricalError> {
        match (self.smoothed, T::DTYPE) {
            (None, _) => Ok((Scalar::Unsigned(1).to_lossy(), T::default())),
            (Some((on, off)), DType::F32 | DType::F64) => {
                Ok((Scalar::Float(on).to_lossy(), Scalar::Float(off).to_lossy()))
            }
            (Some(_), dtype) => Err(CategoricalError(Fault::SmoothedInteger { dtype })),
        }
    }
}

/// The label of each row of `scores`, in `out`: the position of the first maximum along the last axis.
///
/// ```
/// use skewless_core::{categorical::decode, tensor::Tensor};
///
/// let scores = Tensor::from_dims([-128i8, 90, 3, 7, 7, 0], &[2, 3])?;
/// assert_eq!(decode(&scores, &mut [0u8; 2])?.as_slice(), [1, 0]);
/// # Ok::<(), skewless_core::categorical::CategoricalError>(())
/// ```
///
/// # Errors
/// When `scores` has rank 0, no classes or a NaN, or `out` is too small or of a type that cannot hold every class.
pub fn decode<S, D>(scores: &Tensor<S>, out: D) -> Result<Tensor<D::Storage>, CategoricalError>
where
    S: Storage,
    D: Destination<Element: Integer>,
{
    let (classes, shape) = scores.shape().split_last().ok_or(TensorError(TensorFault::NoAxis))?;
    if classes == 0 {
        return Err(CategoricalError(Fault::NoClasses));
    }
    check_label_type::<D::Element>(classes)?;
    refuse_nan(scores.as_slice())?;
    let mut labels = Tensor::claim(shape, out)?;
    for (label, row) in labels.as_mut_slice().iter_mut().zip(scores.as_slice().chunks_exact(classes)) {
        *label = label_of(first_maximum(row));
    }
    Ok(labels)
}
