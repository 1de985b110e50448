//! The inputs, labels and weights of a training set, and the checks that they belong together.

use super::weights::check_weights;
use super::{Batcher, ClassWeights, Layout, Leaf, Options, Schedule, common_length};
use crate::tree::Tree;
use crate::{Error, ErrorKind, Result};

/// Inputs `x` with optional labels `y` and weights. Each is a [`Leaf`] or a [`Tree`] of them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Source<'a> {
    x: Tree<Leaf<'a>>,
    y: Tree<Leaf<'a>>,
    sample_weights: Tree<Leaf<'a>>,
    class_weights: Option<ClassWeights>,
}

impl<'a> Source<'a> {
    /// A source of inputs alone.
    pub fn new(x: impl Into<Tree<Leaf<'a>>>) -> Self {
        Self { x: x.into(), y: Tree::Empty, sample_weights: Tree::Empty, class_weights: None }
    }

    /// Sets the labels.
    pub fn y(self, y: impl Into<Tree<Leaf<'a>>>) -> Self {
        Self { y: y.into(), ..self }
    }

    /// Sets the weights: a tree with the structure of `y`, or one leaf of shape `(rows,)` or `(rows, 1)` to repeat for
    /// every leaf of `y`.
    pub fn sample_weights(self, weights: impl Into<Tree<Leaf<'a>>>) -> Self {
        Self { sample_weights: weights.into(), ..self }
    }

    /// Weighs each row by its class in `y`, which must be a single leaf.
    pub fn class_weights(self, weights: ClassWeights) -> Self {
        Self { class_weights: Some(weights), ..self }
    }

    /// Checks the source, and cuts it into batches.
    ///
    /// # Errors
    /// When `x` has no leaf, the leaves differ in length, a weight is negative or not finite, the weights do not fit
    /// `y`, both kinds of weight are given, or an option is 0.
    pub fn batches(self, options: &Options) -> Result<Batcher<'a>> {
        let schedule = Schedule::new(self.row_count()?, options)?;
        let weights = match (&self.class_weights, &self.sample_weights) {
            (None, Tree::Empty) => Tree::Empty,
            (Some(_), Tree::Empty) | (None, _) if self.y.leaves().is_empty() => {
                return Err(Error::new(ErrorKind::InvalidValue, "there are weights, but no y for them to weigh")
                    .with_help("give y, or leave the weights out"));
            }
            (Some(classes), Tree::Empty) => self.weigh_classes(classes)?,
            (None, _) => self.spread_sample_weights()?,
            (Some(_), _) => {
                return Err(Error::new(ErrorKind::InvalidValue, "both class weights and sample weights are given")
                    .with_help("multiply the class weights into the sample weights, and give those alone"));
            }
        };
        Ok(Batcher { x: self.x, y: self.y, weights, schedule, dense: options.dense })
    }

    fn row_count(&self) -> Result<usize> {
        if self.x.leaves().is_empty() {
            return Err(Error::new(ErrorKind::InvalidValue, "x holds no array"));
        }
        let mut lengths = Vec::new();
        for (root, tree) in [("x", &self.x), ("y", &self.y), ("weights", &self.sample_weights)] {
            lengths.extend(tree.paths(root).into_iter().zip(tree.leaves().into_iter().map(Leaf::len)));
        }
        common_length("arrays", &lengths)
    }

    fn weigh_classes(&self, classes: &ClassWeights) -> Result<Tree<Leaf<'a>>> {
        if self.y.is_nested() {
            return Err(Error::new(ErrorKind::Unsupported, "class weights need a single array of labels; y is nested")
                .with_help("give sample weights for each array of y"));
        }
        self.y.as_ref().try_map("y", |labels| Leaf::try_from(classes.weigh(labels)?))
    }

    fn spread_sample_weights(&self) -> Result<Tree<Leaf<'a>>> {
        let weights = match &self.sample_weights {
            Tree::Leaf(leaf) if self.y.is_nested() => {
                if leaf.layout() == Layout::Ragged || !matches!(leaf.shape(), [_] | [_, 1]) {
                    let message = format!("found the shape {:?}, but y is nested", leaf.shape());
                    return Err(Error::new(ErrorKind::Mismatch, message)
                        .at("weights")
                        .with_help("give one weight a row, or one array of weights for each array of y"));
                }
                self.y.as_ref().map(|_| leaf.clone())
            }
            weights => {
                weights
                    .check_structure("weights", &self.y)
                    .map_err(|error| error.with_help("give one array of weights for each array of y"))?;
                let labelled = self.y.paths("weights");
                if let Some(path) = weights.paths("weights").into_iter().find(|path| !labelled.contains(path)) {
                    return Err(Error::new(ErrorKind::Mismatch, "there are weights here, but y is empty").at(path));
                }
                weights.clone()
            }
        };
        self.sample_weights.as_ref().try_map("weights", check_weights)?;
        Ok(weights)
    }
}
