//! Class weights, and the check on sample weights.

use std::collections::BTreeMap;

use skewless_core::__private::Scalar;

use super::values::{cast, each};
use super::{Array, Layout, Leaf};
use crate::dtype::Element;
use crate::{Error, ErrorKind, Result};

/// About this many values are looked at in one go, so that a leaf is never copied whole.
const BLOCK_LEN: usize = 1 << 16;

/// A weight for each class. A class that is not listed weighs 1.
///
/// ```
/// use skewless::batch::{ClassWeights, Leaf};
///
/// let weights = ClassWeights::new([(0, 0.5), (2, 4.0)])?.weigh(&Leaf::vector([2, 1, 0]))?;
/// assert_eq!(weights.as_slice::<f32>().unwrap(), [4.0, 1.0, 0.5]);
/// # Ok::<(), skewless::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ClassWeights(BTreeMap<i64, f32>);

impl ClassWeights {
    /// These weights, each after its class.
    ///
    /// # Errors
    /// When a weight is negative or not finite, or a class appears twice.
    pub fn new(weights: impl IntoIterator<Item = (i64, f32)>) -> Result<Self> {
        let mut map = BTreeMap::new();
        for (class, weight) in weights {
            if !is_weight(weight) {
                return Err(bad_weight(format_args!("class {class}"), weight));
            }
            if map.insert(class, weight).is_some() {
                return Err(Error::new(ErrorKind::InvalidValue, format!("class {class} is given two weights")));
            }
        }
        Ok(Self(map))
    }

    /// The weight of `class`.
    pub fn get(&self, class: i64) -> f32 {
        self.0.get(&class).copied().unwrap_or(1.0)
    }

    /// The f32 weight of each label.
    ///
    /// | Labels | Class | Weights |
    /// |---|---|---|
    /// | `(n,)`, `(n, 1)` | the label, rounded half to even | `(n,)` |
    /// | `(n, k)` | the place of the first largest value | `(n,)` |
    /// | `(n, steps, 1)`, `(n, steps, k)` and so on | the same, along the last axis | `(n, steps)` |
    ///
    /// # Errors
    /// When a label is not finite or the labels are ragged. Also when `k` integers or booleans are not one-hot, because
    /// they may just as well be a class for each of `k` steps.
    pub fn weigh(&self, labels: &Leaf<'_>) -> Result<Array> {
        if labels.layout() == Layout::Ragged {
            return Err(Error::new(ErrorKind::Unsupported, "class weights cannot be applied to ragged labels")
                .with_help("pad the labels, or give ragged sample weights"));
        }
        let (shape, label_len) = match labels.shape() {
            [shape @ .., last] if !shape.is_empty() => (shape, *last),
            shape => (shape, 1),
        };
        if label_len == 0 {
            return Err(Error::new(
                ErrorKind::InvalidValue,
                format!("labels of shape {:?} hold no class", labels.shape()),
            ));
        }
        let (mut weights, mut dense) = (Vec::new(), Array::default());
        for_each_block(labels, Leaf::gather_exact, |rows, block| {
            block.to_dense_into(&mut dense)?;
            each!(&dense.values, values => values.chunks_exact(label_len).enumerate().try_for_each(|(index, label)| {
                let class = class_of(label, || rows[dense.row_of(index * label_len)])?;
                weights.push(class.map_or(1.0, |class| self.get(class)));
                Ok(())
            }))
        })?;
        Array::new(weights, shape)
    }
}

/// The class that `label` stands for, or `None` for one beyond i64, which no map can list.
fn class_of<T: Element>(label: &[T], row: impl Fn() -> usize) -> Result<Option<i64>> {
    if let Some(value) = label.iter().find(|&&value| !cast::<f64>(value).is_finite()) {
        return Err(Error::new(
            ErrorKind::NonFinite,
            format!("row {} has the label {value:?}, which is no class", row()),
        ));
    }
    let largest = (0..label.len()).fold(0, |best, index| if label[index] > label[best] { index } else { best });
    let is_one_hot = || (0..label.len()).all(|index| label[index] == cast(index == largest));
    match (label.len(), Scalar::of(label[0])) {
        (1, Scalar::Signed(class)) => Ok(Some(class)),
        (1, Scalar::Unsigned(class)) => Ok(class.try_into().ok()),
        (1, Scalar::Float(class)) => Ok(Scalar::Float(class.round_ties_even()).to()),
        (_, Scalar::Signed(_) | Scalar::Unsigned(_)) if !is_one_hot() => {
            let message = format!("row {} has {} integer labels that are not one-hot", row(), label.len());
            Err(Error::new(ErrorKind::Ambiguous, message).with_help(
                "for a class at each step, give the labels the shape (rows, steps, 1); for scores, make them floats",
            ))
        }
        _ => Ok(largest.try_into().ok()),
    }
}

/// Checks that every weight is finite and not negative, in the type that it will have in a batch.
pub(super) fn check_weights(weights: &Leaf<'_>) -> Result<()> {
    for_each_block(weights, Leaf::gather_into, |rows, block| {
        let bad = each!(&block.values, values => {
            values.iter().map(|&value| cast::<f32>(value)).enumerate().find(|&(_, weight)| !is_weight(weight))
        });
        bad.map_or(Ok(()), |(index, weight)| Err(bad_weight(format_args!("row {}", rows[block.row_of(index)]), weight)))
    })
}

fn is_weight(weight: f32) -> bool {
    weight.is_finite() && weight >= 0.0
}

fn bad_weight(owner: std::fmt::Arguments<'_>, weight: f32) -> Error {
    Error::new(ErrorKind::InvalidValue, format!("{owner} has the weight {weight}; it must be finite and at least 0"))
}

fn for_each_block<'a>(
    leaf: &Leaf<'a>,
    gather: fn(&Leaf<'a>, &[usize], &mut Array) -> Result<()>,
    mut visit: impl FnMut(&[usize], &Array) -> Result<()>,
) -> Result<()> {
    let block_rows = leaf.shape()[1..].iter().fold(BLOCK_LEN, |rows, &size| rows / size.max(1)).max(1);
    let (mut rows, mut block) = (Vec::new(), Array::default());
    (0..leaf.len()).step_by(block_rows).try_for_each(|first| {
        rows.clear();
        rows.extend((first..leaf.len()).take(block_rows));
        gather(leaf, &rows, &mut block)?;
        visit(&rows, &block)
    })
}
