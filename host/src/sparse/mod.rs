//! Sparse arrays: coordinates of any rank ([`Coo`]) and compressed rows ([`Csr`]).
//!
//! Both are checked once and then borrow or own their parts. Entries may come in any order, and rows may be empty.
//! Entries at one place stand for their sum, which for booleans is "or".
//!
//! ```
//! use skewless::sparse::Coo;
//!
//! let coo = Coo::new(&[3, 2], vec![2, 1, 0, 0, 2, 1], vec![1.0f32, 5.0, 2.0])?;
//! assert_eq!(coo.to_dense()?.as_slice(), [5.0, 0.0, 0.0, 0.0, 0.0, 3.0]);
//! assert_eq!(coo.to_csr()?.gather(&[2, 1])?.offsets(), [0, 2, 2]);
//! # Ok::<(), skewless::Error>(())
//! ```

mod coo;
mod csr;
mod index;
#[cfg(feature = "ndarray-0_17")]
mod ndarray;
#[cfg(feature = "sprs-0_11")]
mod sprs;

pub use coo::Coo;
pub use csr::Csr;
pub use index::Index;

use crate::batch::element_count;
use crate::batch::values::checked_add;
use crate::dtype::Element;
use crate::{Error, ErrorKind, Result};

/// Makes `out` the zeros of `shape`. A sparse shape can be of any size, so a lack of memory is an error here.
pub(crate) fn fill_zeros<T: Clone + Default>(out: &mut Vec<T>, shape: &[usize]) -> Result<()> {
    let len = element_count(shape)?;
    out.clear();
    out.try_reserve(len).map_err(|_| {
        Error::new(ErrorKind::Limit, format!("a dense array of shape {shape:?} does not fit in memory"))
            .with_help("keep it sparse, or take fewer rows at a time")
    })?;
    out.resize(len, T::default());
    Ok(())
}

/// Adds an entry's `value` to the `sum` at its `place`.
fn accumulate<T: Element>(sum: &mut T, value: T, place: impl std::fmt::Debug) -> Result<()> {
    *sum = checked_add(*sum, value).ok_or_else(|| {
        Error::new(ErrorKind::InvalidValue, format!("the sum of the entries at {place:?} overflows {}", T::DTYPE))
            .with_help("use a wider element type")
    })?;
    Ok(())
}
