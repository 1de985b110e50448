//! Series over time, summed up in a fixed number of buckets however long the recording is.

use std::ops::Range;

/// A few for each pixel.
const BUCKETS: u64 = 4096;

/// Some values of one series.
#[derive(Clone, Copy)]
pub struct Spread {
    pub min: f64,
    pub max: f64,
    sum: f64,
    count: f64,
}

impl Spread {
    const EMPTY: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY, sum: 0.0, count: 0.0 };

    pub fn merge(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            sum: self.sum + other.sum,
            count: self.count + other.count,
        }
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count
    }

    /// Where `value` lies, from 0 at the least to 1 at the greatest.
    pub fn share(self, value: f64) -> f64 {
        if self.max > self.min { (value - self.min) / (self.max - self.min) } else { 0.5 }
    }
}

pub struct Timeline {
    series: Vec<Vec<Spread>>,
    /// The samples in a bucket.
    span: u64,
}

impl Timeline {
    pub fn new(series: usize) -> Self {
        Self { series: vec![Vec::new(); series], span: 1 }
    }

    /// How many series there are.
    pub fn len(&self) -> usize {
        self.series.len()
    }

    /// Whether nothing was added.
    pub fn is_empty(&self) -> bool {
        self.series.iter().all(Vec::is_empty)
    }

    /// Notes a value of each series at `sample`, which is not before any so far.
    pub fn add(&mut self, sample: u64, values: &[f32]) {
        while sample / self.span >= BUCKETS {
            self.span *= 2;
            for buckets in &mut self.series {
                *buckets = buckets.chunks(2).map(merged).collect();
            }
        }
        let bucket = (sample / self.span) as usize;
        for (buckets, &value) in self.series.iter_mut().zip(values) {
            let value = f64::from(value);
            buckets.resize(buckets.len().max(bucket + 1), Spread::EMPTY);
            buckets[bucket] = buckets[bucket].merge(Spread { min: value, max: value, sum: value, count: 1.0 });
        }
    }

    /// The values of `series` in the buckets that `samples` touch, if there are any.
    pub fn spread(&self, series: usize, samples: Range<u64>) -> Option<Spread> {
        let buckets = &self.series[series];
        let bucket = |index: u64| index.min(buckets.len() as u64) as usize;
        let spread = merged(&buckets[bucket(samples.start / self.span)..bucket(samples.end.div_ceil(self.span))]);
        (spread.count > 0.0).then_some(spread)
    }
}

fn merged(buckets: &[Spread]) -> Spread {
    buckets.iter().copied().fold(Spread::EMPTY, Spread::merge)
}
