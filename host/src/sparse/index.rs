//! The integer types of sparse indices.

use std::fmt;

use crate::{Error, ErrorKind, Result};

/// A type that indices are stored in: `usize`, `u32`, `u64`, `i32` or `i64`. Other libraries' arrays can therefore be
/// borrowed as they are.
pub trait Index: Copy + Ord + fmt::Debug + Send + Sync + 'static + sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        /// The index, unless it is negative or too large.
        fn checked(self) -> Option<usize>;
        /// An index that has been checked.
        fn get(self) -> usize;
    }
}

macro_rules! indices {
    ($($ty:ident)*) => {$(
        impl Index for $ty {}
        impl sealed::Sealed for $ty {
            #[inline]
            fn checked(self) -> Option<usize> {
                usize::try_from(self).ok()
            }

            #[inline]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}

indices!(usize u32 u64 i32 i64);

/// Checks that the `index` of `entry` along `axis` is inside `shape`.
#[inline]
pub(super) fn check_index<I: Index>(entry: usize, index: I, axis: usize, shape: &[usize]) -> Result<()> {
    if index.checked().is_some_and(|index| index < shape[axis]) {
        return Ok(());
    }
    let message = format!("entry {entry} has the index {index:?} on axis {axis}, outside the shape {shape:?}");
    Err(Error::new(ErrorKind::InvalidValue, message))
}
