//! A linear classifier of int8 features. It stands in for your model: `examples/train` writes its weights.

use micromath::F32Ext;
use skewless_core::plan::Plan;

pub struct Model {
    /// That of the plan whose features it was trained on.
    pub fingerprint: u64,
    pub labels: &'static [&'static str],
    /// A row for each label, with a weight for each feature.
    pub weights: &'static [&'static [i8]],
    pub biases: &'static [i32],
    /// The logit that one unit of a score stands for.
    pub scale: f32,
}

impl Model {
    /// In a `const`, makes it a compile error to run the model on other features than it learned from.
    pub const fn trained_on(self, plan: Plan<'_>) -> Self {
        assert!(self.fingerprint == plan.fingerprint(), "the model was trained on another plan: train it again");
        self
    }

    /// The likeliest class, and its probability.
    pub fn classify(&self, features: &[i8]) -> (usize, f32) {
        let (mut class, mut best, mut odds) = (0, i32::MIN, 0.0);
        for (index, (row, bias)) in self.weights.iter().zip(self.biases).enumerate() {
            let score = row.iter().zip(features).fold(*bias, |sum, (&w, &x)| sum + i32::from(w) * i32::from(x));
            // `odds` is the softmax's denominator, relative to the best score so far.
            let ratio = F32Ext::exp((-self.scale * score.abs_diff(best) as f32).max(-20.0));
            if score > best {
                (class, best, odds) = (index, score, odds * ratio + 1.0);
            } else {
                odds += ratio;
            }
        }
        (class, 1.0 / odds)
    }
}
