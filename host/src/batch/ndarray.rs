//! Conversions to and from ndarray's arrays.

use ndarray::{ArrayView, ArrayViewD, Axis, Dimension};

use super::{Array, Layout, Leaf};
use crate::dtype::Element;
use crate::{Error, Result};

/// Borrows the view, whatever its strides. It fails for a scalar.
impl<'a, T: Element, D: Dimension> TryFrom<ArrayView<'a, T, D>> for Leaf<'a> {
    type Error = Error;

    fn try_from(view: ArrayView<'a, T, D>) -> Result<Self> {
        if let Some(values) = view.to_slice() {
            return Self::dense(values, view.shape());
        }
        let view = view.into_dyn();
        Ok(Self::new(Layout::Dense, T::DTYPE, view.shape().to_vec(), move |rows: &[usize], out: &mut Array| {
            for row in rows.iter().map(|&row| view.index_axis(Axis(0), row)) {
                match row.as_slice() {
                    Some(values) => out.values.append(std::iter::once(values)),
                    None => out.values.extend(row.iter().copied()),
                }
            }
            Ok(())
        }))
    }
}

impl Array {
    /// A dense array as ndarray's view.
    pub fn as_ndarray<T: Element>(&self) -> Option<ArrayViewD<'_, T>> {
        ArrayView::from_shape(self.shape(), self.as_slice()?).ok()
    }
}
