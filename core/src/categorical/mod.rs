//! Class labels: one-hot encoding and decoding, names, and weights.
//!
//! A label is a whole number from 0 up, in any element type. A negative or fractional one is an error.

mod error;
mod one_hot;
mod vocabulary;
mod weights;

pub use error::{CategoricalError, CategoricalErrorKind};
pub use one_hot::{OneHot, Smoothing, decode};
pub use vocabulary::Vocabulary;
pub use weights::{balanced_weights, count_classes, sample_weights};

use self::error::Fault;
use crate::dtype::{Element, Integer, Scalar};

/// The class of the label at `index`. It is below `usize::MAX`, so a number of classes can include it.
#[inline]
fn class_of<L: Element>(index: usize, label: L) -> Result<usize, CategoricalError> {
    let value = Scalar::of(label);
    value.to_index().filter(|&class| class < usize::MAX).ok_or(CategoricalError(Fault::InvalidLabel { index, value }))
}

fn check_labels<L: Element>(labels: &[L], classes: usize) -> Result<(), CategoricalError> {
    labels.iter().enumerate().try_for_each(|(index, &label)| match class_of(index, label)? {
        label if label < classes => Ok(()),
        label => Err(CategoricalError(Fault::LabelRange { index, label, classes })),
    })
}

/// The class of a label that has passed [`check_labels`].
#[inline]
fn checked_class<L: Element>(label: L) -> usize {
    Scalar::of(label).to_lossy::<u64>() as usize
}

/// Checks that [`label_of`] loses nothing for any of these `classes`.
fn check_label_type<L: Integer>(classes: usize) -> Result<(), CategoricalError> {
    match Scalar::Unsigned(classes.saturating_sub(1) as u64).to::<L>() {
        Some(_) => Ok(()),
        None => Err(CategoricalError(Fault::LabelType { classes, dtype: L::DTYPE })),
    }
}

#[inline]
fn label_of<L: Integer>(class: usize) -> L {
    Scalar::Unsigned(class as u64).to_lossy()
}
