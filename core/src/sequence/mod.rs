//! Batches of sequences of unequal length: end to end in [`Ragged`], or side by side in [`Padded`].
//!
//! Both are a tensor with borrowed lengths, which their constructors check. A conversion writes its data to a
//! [`Destination`](crate::tensor::Destination), and its lengths and indices to the start of buffers that need one
//! entry a sequence. After an error, all of these are as they were.

mod error;
mod order;
mod padded;
mod ragged;
mod width;

pub use error::{SequenceError, SequenceErrorKind};
pub use padded::Padded;
pub use ragged::Ragged;
pub use width::Width;

use self::error::Fault;

/// The first `needed` entries of a buffer for lengths or indices.
fn entries(buffer: &mut [usize], needed: usize) -> Result<&mut [usize], SequenceError> {
    let capacity = buffer.len();
    buffer.get_mut(..needed).ok_or(SequenceError(Fault::Capacity { needed, capacity }))
}

fn total(mut lengths: impl Iterator<Item = usize>) -> Result<usize, SequenceError> {
    lengths.try_fold(0usize, |total, length| total.checked_add(length).ok_or(SequenceError(Fault::Overflow { length })))
}

/// The entry at a `position` that the caller knows to exist.
#[inline]
fn at(entries: &[usize], position: usize) -> usize {
    entries.get(position).copied().unwrap_or(0)
}

/// Copies `len` elements from `from[source..]` to `to[target..]`, ranges that the caller knows to exist.
#[inline]
fn copy_run<T: Copy>(from: &[T], source: usize, to: &mut [T], target: usize, len: usize) {
    if let (Some(from), Some(to)) = (from.get(source..source + len), to.get_mut(target..)) {
        crate::tensor::copy(from, to);
    }
}
