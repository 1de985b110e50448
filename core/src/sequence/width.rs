use super::{Fault, Padded, Ragged, SequenceError};
use crate::dtype::Scalar;
use crate::tensor::{Storage, Tensor};

/// The width of data: the size that the layer which reads it must have.
///
/// | Data | Width |
/// |---|---|
/// | A tensor of rank 0 | 0 |
/// | A tensor of rank 1, which holds ids | the largest plus 1, or 0 if it is empty |
/// | A tensor of higher rank | the size of its last axis |
/// | [`Ragged`], [`Padded`] | the number of elements in one row of a sequence |
/// | A slice of these | that of its first item, or 0 if it is empty |
///
/// ```
/// use skewless_core::{sequence::Width, tensor::Tensor};
///
/// assert_eq!(Tensor::vector([1, 2]).width()?, 3);
/// assert_eq!([Tensor::from_dims([0.0; 8], &[2, 4])?].width()?, 4);
/// # Ok::<(), skewless_core::sequence::SequenceError>(())
/// ```
pub trait Width: sealed::Sealed {
    /// The width, as in the table.
    ///
    /// # Errors
    /// When a tensor of rank 1 holds NaN, or its largest element is not a whole number from 0 up.
    fn width(&self) -> Result<usize, SequenceError>;
}

mod sealed {
    use super::{Padded, Ragged, Storage, Tensor};

    pub trait Sealed {}

    impl<S: Storage> Sealed for Tensor<S> {}
    impl<S: Storage> Sealed for Ragged<'_, S> {}
    impl<S: Storage> Sealed for Padded<'_, S> {}
    impl<W: Sealed> Sealed for [W] {}
}

impl<S: Storage> Width for Tensor<S> {
    fn width(&self) -> Result<usize, SequenceError> {
        match self.dims() {
            [] | [0] => Ok(0),
            [_] => {
                let maximum = Scalar::of(self.get(&[self.argmax()?])?);
                maximum.to_index().and_then(|id| id.checked_add(1)).ok_or(SequenceError(Fault::Width { maximum }))
            }
            [.., last] => Ok(*last),
        }
    }
}

impl<S: Storage> Width for Ragged<'_, S> {
    fn width(&self) -> Result<usize, SequenceError> {
        Ok(self.row_shape().len())
    }
}

impl<S: Storage> Width for Padded<'_, S> {
    fn width(&self) -> Result<usize, SequenceError> {
        Ok(self.row_shape().len())
    }
}

impl<W: Width> Width for [W] {
    fn width(&self) -> Result<usize, SequenceError> {
        self.first().map_or(Ok(0), W::width)
    }
}
