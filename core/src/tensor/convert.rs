//! Copies and casts.

use super::{Destination, Fault, Storage, Tensor, TensorError};
use crate::dtype::{Element, Scalar};

impl<S: Storage> Tensor<S> {
    /// A copy in `out`.
    ///
    /// # Errors
    /// When `out` is too small.
    pub fn copy_to<D: Destination<Element = S::Element>>(&self, out: D) -> Result<Tensor<D::Storage>, TensorError> {
        self.map(out, |value| value)
    }

    /// The same numbers in the element type of `out`. `false` and `true` are 0 and 1.
    ///
    /// ```
    /// use skewless_core::tensor::Tensor;
    ///
    /// assert_eq!(Tensor::vector([1.0, -2.0]).cast(&mut [0i8; 2])?.as_slice(), [1, -2]);
    /// let error = Tensor::vector([1, 300]).cast(&mut [0u8; 2]).unwrap_err();
    /// assert_eq!(error.to_string(), "element 1 is 300, which u8 cannot hold exactly");
    /// # Ok::<(), skewless_core::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// When an element would change, by range or by rounding, or `out` is too small.
    pub fn cast<D: Destination>(&self, out: D) -> Result<Tensor<D::Storage>, TensorError> {
        let mut values = self.as_slice().iter().map(|&value| Scalar::of(value)).enumerate();
        match values.find(|&(_, value)| loses::<S::Element, D::Element>(value)) {
            Some((index, value)) => Err(TensorError(Fault::Lossy { index, value, dtype: D::Element::DTYPE })),
            None => self.map(out, |value| Scalar::of(value).to_lossy()),
        }
    }

    /// A cast that accepts loss, and the number of elements that it changed.
    ///
    /// Integers saturate, fractions are cut toward zero and NaN becomes 0. Floats round to nearest, and overflow to
    /// infinity. Anything but zero is `true`.
    ///
    /// # Errors
    /// When `out` is too small.
    pub fn cast_lossy<D: Destination>(&self, out: D) -> Result<(Tensor<D::Storage>, usize), TensorError> {
        let mut changed = 0;
        let tensor = self.map(out, |value| {
            let value = Scalar::of(value);
            changed += usize::from(loses::<S::Element, D::Element>(value));
            value.to_lossy()
        })?;
        Ok((tensor, changed))
    }

    pub(crate) fn map<D: Destination>(
        &self,
        out: D,
        mut convert: impl FnMut(S::Element) -> D::Element,
    ) -> Result<Tensor<D::Storage>, TensorError> {
        let mut tensor = Tensor::claim(self.shape, out)?;
        tensor.as_mut_slice().iter_mut().zip(self.as_slice()).for_each(|(slot, &value)| *slot = convert(value));
        Ok(tensor)
    }
}

/// Whether `To` cannot hold this `value` of type `From`. A widening cast tests no element.
#[inline]
fn loses<From: Element, To: Element>(value: Scalar) -> bool {
    !const { To::DTYPE.includes(From::DTYPE) } && value.to::<To>().is_none()
}
