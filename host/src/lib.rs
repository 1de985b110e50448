//! Compile feature pipelines, run them with the bits that a microcontroller gets, and batch the results for training.

#[cfg(any(feature = "arrow-60", feature = "parquet"))]
mod arrow_support;
mod compile;
mod error;
mod extract;
mod features;
mod fit;
mod pipeline;
mod presets;

#[cfg(feature = "arrow-60")]
pub mod arrow;
pub mod batch;
#[cfg(feature = "files")]
pub mod dataset;
#[cfg(feature = "parquet")]
pub mod feature_file;
#[cfg(feature = "files")]
pub mod io;
pub mod sparse;
pub mod tree;

pub use error::{Error, ErrorKind, Result};
pub use extract::Extractor;
pub use features::{Features, Values};
pub use fit::Fitter;
pub use pipeline::{Pipeline, Stage};
pub use presets::{Preset, presets};
pub use skewless_core::pipeline::Samples;
pub use skewless_core::{categorical, dtype, plan, sequence, spec, tensor, window};
