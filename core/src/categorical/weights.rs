//! Class weights, for training on classes of unequal size.

use super::{CategoricalError, Fault, check_labels, checked_class};
use crate::dtype::{Element, Float, Scalar};
use crate::tensor::{Destination, Shape, Storage, Tensor};

/// Adds the number of `labels` of each class to `counts`, so that a data set can be counted batch by batch.
///
/// # Errors
/// When a label is invalid, or is not below `counts.len()`. Nothing is then counted.
pub fn count_classes<L: Element>(labels: &[L], counts: &mut [usize]) -> Result<(), CategoricalError> {
    check_labels(labels, counts.len())?;
    for &label in labels {
        if let Some(count) = counts.get_mut(checked_class(label)) {
            *count = count.saturating_add(1);
        }
    }
    Ok(())
}

/// The weights that give each class the same total, `labels / (classes * count)`, as a vector in `out`. scikit-learn
/// calls them "balanced".
///
/// ```
/// use skewless_core::categorical::{balanced_weights, count_classes, sample_weights};
/// use skewless_core::tensor::Tensor;
///
/// let labels = Tensor::vector([0u8, 0, 0, 0, 1]);
/// let (mut counts, mut weights) = ([0; 2], [0.0f32; 2]);
/// count_classes(labels.as_slice(), &mut counts)?;
/// balanced_weights(&counts, &mut weights)?;
/// assert_eq!(sample_weights(&labels, &weights, &mut [0.0; 5])?.as_slice(), [0.625, 0.625, 0.625, 0.625, 2.5]);
/// # Ok::<(), skewless_core::categorical::CategoricalError>(())
/// ```
///
/// # Errors
/// When there are no classes, a count is 0, or `out` is too small.
pub fn balanced_weights<D>(counts: &[usize], out: D) -> Result<Tensor<D::Storage>, CategoricalError>
where
    D: Destination<Element: Float>,
{
    if counts.is_empty() {
        return Err(CategoricalError(Fault::NoClasses));
    }
    if let Some(class) = counts.iter().position(|&count| count == 0) {
        return Err(CategoricalError(Fault::EmptyClass { class }));
    }
    let labels: f64 = counts.iter().map(|&count| count as f64).sum();
    let mut weights = Tensor::claim(Shape::vector(counts.len()), out)?;
    for (weight, &count) in weights.as_mut_slice().iter_mut().zip(counts) {
        *weight = Scalar::Float(labels / (counts.len() as f64 * count as f64)).to_lossy();
    }
    Ok(weights)
}

/// The weight of each label's class, in `out` and in the shape of `labels`: labels per time step get weights per step.
///
/// # Errors
/// When a weight is negative or not finite, a label is invalid or has no weight, or `out` is too small.
pub fn sample_weights<S, D>(
    labels: &Tensor<S>,
    class_weights: &[D::Element],
    out: D,
) -> Result<Tensor<D::Storage>, CategoricalError>
where
    S: Storage,
    D: Destination<Element: Float>,
{
    let mut weights = class_weights.iter().map(|&weight| Scalar::of(weight).to_lossy::<f64>()).enumerate();
    if let Some((class, weight)) = weights.find(|(_, weight)| !(0.0..f64::INFINITY).contains(weight)) {
        return Err(CategoricalError(Fault::Weight { class, weight }));
    }
    check_labels(labels.as_slice(), class_weights.len())?;
    Ok(labels.map(out, |label| class_weights.get(checked_class(label)).copied().unwrap_or_default())?)
}
