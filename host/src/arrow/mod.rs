//! Dataframes through Arrow: conversions, tensor columns, batch sources, and Parquet and IPC files.
//!
//! A [`Dense`] array becomes a [`Column`], and columns make a [`DataFrame`], which converts to and from a bare array, a
//! map of arrays and record batches. Strings and nulls pass through, and values are copied only where a method says so.
//!
//! ```
//! use skewless::arrow::{Column, DataFrame, Dense};
//! use skewless::tensor::Tensor;
//!
//! let images = Dense::from(Tensor::from_dims(vec![0.5f32; 24], &[4, 2, 3]).unwrap());
//! let batch = DataFrame::from_array(Column::try_from(images)?).to_record_batch()?;
//! assert_eq!(batch.schema().field(0).extension_type_name(), Some("arrow.fixed_shape_tensor"));
//!
//! let leaf = DataFrame::try_from(batch)?.column("__value__")?.to_leaf()?;
//! assert_eq!(leaf.gather(&[3, 0])?.shape(), [2, 2, 3]);
//! # Ok::<(), skewless::Error>(())
//! ```

mod chunk;
mod column;
mod compression;
mod dataframe;
mod dense;
mod encode;
mod extension;
mod ipc;
mod leaf;
#[cfg(feature = "parquet")]
mod parquet;
mod tensors;

pub use column::Column;
pub use compression::Compression;
pub use dataframe::DataFrame;
pub use dense::Dense;
pub use extension::TensorFormat;

/// The name of the column that holds a bare array, as in Ray.
pub const VALUE_COLUMN: &str = "__value__";

/// `error`, located at the column with this name.
fn in_column(error: crate::Error, name: &str) -> crate::Error {
    error.at(format_args!("column {name:?}"))
}
