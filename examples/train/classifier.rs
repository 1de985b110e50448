//! Softmax regression on int8 features, rounded to int8 weights.

use skewless::batch::{Array, ClassWeights, Leaf, Options, Shuffle, Source};
use skewless::categorical::{self, OneHot, Smoothing};
use skewless::tensor::Tensor;
use skewless::tree::Tree;

use crate::Result;

const EPOCHS: u64 = 30;
const WEIGHT_DECAY: f32 = 1e-3;
/// Brings the features, which fill an int8, to a spread of about 1.
const INPUT_SCALE: f32 = 1.0 / 32.0;

/// Outputs of a pipeline, one after another, and the class of each.
#[derive(Default)]
pub struct Examples {
    pub features: Vec<i8>,
    pub classes: Vec<u32>,
}

/// The class with the highest `bias + weights · features` wins.
pub struct Classifier {
    pub weights: Vec<Vec<i8>>,
    pub biases: Vec<i32>,
    /// The logit that one unit of a score stands for.
    pub scale: f32,
}

impl Classifier {
    /// Learns by stochastic gradient descent. Every one of the `classes` needs an example.
    pub fn train(examples: &Examples, classes: usize) -> Result<Self> {
        let (rows, width) = (examples.classes.len(), examples.features.len() / examples.classes.len());
        let mut targets = vec![0.0f32; rows * classes];
        let labels = Tensor::vector(&examples.classes[..]);
        OneHot::new(classes, Smoothing::AllClasses(0.02))?.encode(&labels, &mut targets[..])?;

        // A class with few recordings counts as much as one with many.
        let (mut counts, mut balance) = (vec![0; classes], vec![0.0f32; classes]);
        categorical::count_classes(&examples.classes, &mut counts)?;
        categorical::balanced_weights(&counts, &mut balance[..])?;
        let batcher = Source::new(Leaf::dense(&examples.features, &[rows, width])?)
            .y(Leaf::dense(&targets, &[rows, classes])?)
            .class_weights(ClassWeights::new((0..).zip(balance))?)
            .batches(&Options::new().batch_size(16).shuffle(Shuffle::Full))?;

        // The last weight of each class is its bias, whose input is always 1.
        let mut weights = vec![vec![0.0f32; width + 1]; classes];
        for number in 0..EPOCHS {
            let (epoch, rate) = (batcher.epoch(number), (1.0 - number as f32 / EPOCHS as f32) / (width as f32).sqrt());
            for index in 0..epoch.len() {
                let batch = epoch.get(index)?;
                let (x, y) = (values::<i8>(&batch.x).chunks(width), values::<f32>(&batch.y).chunks(classes));
                descend(&mut weights, x.zip(y).zip(values::<f32>(&batch.weights)), rate / batch.rows.len() as f32);
            }
        }
        Ok(Self::rounded(&weights))
    }

    fn rounded(weights: &[Vec<f32>]) -> Self {
        let rows = || weights.iter().filter_map(|row| row.split_last());
        let step = rows().flat_map(|(_, row)| row).fold(1e-6, |most, weight| weight.abs().max(most)) / 127.0;
        let scale = step * INPUT_SCALE;
        Self {
            weights: rows().map(|(_, row)| row.iter().map(|weight| (weight / step).round() as i8).collect()).collect(),
            biases: rows().map(|(bias, _)| (bias / scale).round() as i32).collect(),
            scale,
        }
    }

    /// How many of `examples` it gets right, in the integer arithmetic of the device.
    pub fn hits(&self, examples: &Examples) -> usize {
        let classify = |features: &[i8]| {
            let dot = |row: &[i8]| row.iter().zip(features).map(|(&w, &x)| i32::from(w) * i32::from(x)).sum::<i32>();
            let scores: Vec<i32> = self.weights.iter().zip(&self.biases).map(|(row, bias)| bias + dot(row)).collect();
            Tensor::vector(scores).argmax().ok()
        };
        let guesses = examples.features.chunks(self.weights[0].len()).map(classify);
        guesses.zip(&examples.classes).filter(|&(guess, &class)| guess == Some(class as usize)).count()
    }
}

fn values<T: skewless::dtype::Element>(tree: &Tree<Array>) -> &[T] {
    tree.as_leaf().and_then(Array::as_slice).expect("a batch has the types of its source")
}

/// One step down the cross-entropy of a batch of features, targets and importances.
fn descend<'a>(weights: &mut [Vec<f32>], batch: impl Iterator<Item = ((&'a [i8], &'a [f32]), &'a f32)>, rate: f32) {
    let before = weights.to_vec();
    for ((features, targets), importance) in batch {
        let inputs: Vec<f32> = features.iter().map(|&x| f32::from(x) * INPUT_SCALE).chain([1.0]).collect();
        let logits: Vec<f32> = before.iter().map(|row| row.iter().zip(&inputs).map(|(w, x)| w * x).sum()).collect();
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        // libm gives the same bits on every machine, which std does not promise.
        let odds: Vec<f32> = logits.iter().map(|logit| libm::expf(logit - top)).collect();
        let total: f32 = odds.iter().sum();
        for ((row, odds), target) in weights.iter_mut().zip(odds).zip(targets) {
            let error = importance * (odds / total - target);
            row.iter_mut().zip(&inputs).for_each(|(w, x)| *w -= rate * (error * x + WEIGHT_DECAY * *w));
        }
    }
}
