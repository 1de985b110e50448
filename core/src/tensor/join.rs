//! Stacking and concatenation.

use super::{Borrowed, Destination, Fault, Shape, Storage, StorageMut, Tensor, TensorError, copy};

impl<S: StorageMut> Tensor<S> {
    /// Joins `parts` of one shape along a new first axis, in `out`.
    ///
    /// ```
    /// use skewless_core::tensor::Tensor;
    ///
    /// let mut buffer = [0; 8];
    /// let stacked = Tensor::stack(&[Tensor::vector([1, 2]), Tensor::vector([3, 4])], &mut buffer)?;
    /// assert_eq!(stacked, Tensor::from_dims([1, 2, 3, 4], &[2, 2])?);
    /// # Ok::<(), skewless_core::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// When there are no parts, their shapes differ, or the result fits no shape or not in `out`.
    pub fn stack<P, D>(parts: &[Tensor<P>], out: D) -> Result<Self, TensorError>
    where
        P: Storage<Element = S::Element>,
        D: Destination<Storage = S>,
    {
        Self::from_parts(common_shape(parts, 0)?.prepend(parts.len())?, parts, out)
    }

    /// Joins `parts` along their first axis, in `out`.
    ///
    /// # Errors
    /// When there are no parts, they have rank 0 or differ after the first axis, or the result does not fit in `out`.
    pub fn concatenate<P, D>(parts: &[Tensor<P>], out: D) -> Result<Self, TensorError>
    where
        P: Storage<Element = S::Element>,
        D: Destination<Storage = S>,
    {
        let (_, row) = common_shape(parts, 1)?.split_first().ok_or(TensorError(Fault::NoAxis))?;
        let count = parts.iter().filter_map(|part| part.dims().first()).try_fold(0usize, |count, &size| {
            count.checked_add(size).ok_or(TensorError(Fault::Overflow { axis: 0, size }))
        })?;
        Self::from_parts(row.prepend(count)?, parts, out)
    }

    fn from_parts<P, D>(shape: Shape, parts: &[Tensor<P>], out: D) -> Result<Self, TensorError>
    where
        P: Storage<Element = S::Element>,
        D: Destination<Storage = S>,
    {
        let mut tensor = Self::claim(shape, out)?;
        parts.iter().fold(tensor.as_mut_slice(), |rest, part| {
            copy(part.as_slice(), rest);
            rest.divide(part.len()).1
        });
        Ok(tensor)
    }
}

/// The shape of the first part, if all have its rank and its sizes from `first_axis` on.
fn common_shape<P: Storage>(parts: &[Tensor<P>], first_axis: usize) -> Result<Shape, TensorError> {
    let shape = parts.first().ok_or(TensorError(Fault::Empty))?.shape();
    for (part, dims) in parts.iter().map(Tensor::dims).enumerate() {
        if dims.len() != shape.rank() {
            return Err(TensorError(Fault::PartRank { part, expected: shape.rank(), found: dims.len() }));
        }
        let mut sizes = shape.dims().iter().zip(dims).enumerate().skip(first_axis);
        if let Some((axis, (&expected, &found))) = sizes.find(|(_, (expected, found))| expected != found) {
            return Err(TensorError(Fault::PartSize { part, axis, expected, found }));
        }
    }
    Ok(shape)
}
