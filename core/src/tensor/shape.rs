use core::fmt;

use super::{Fault, TensorError};

/// The sizes of a tensor's axes. Their product is known to fit a `usize`.
///
/// ```
/// use skewless_core::tensor::Shape;
///
/// let shape = Shape::new(&[49, 10])?;
/// assert_eq!((shape.rank(), shape.len()), (2, 490));
/// assert_eq!(shape.prepend(1)?.dims(), [1, 49, 10]);
/// assert!(Shape::new(&[usize::MAX, 2]).is_err());
/// # Ok::<(), skewless_core::tensor::TensorError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Zero beyond the rank, so that the derived comparisons hold.
    dims: [usize; Self::MAX_RANK],
    rank: usize,
    len: usize,
}

impl Shape {
    /// The most axes that a shape has. A later version may raise it.
    pub const MAX_RANK: usize = 8;

    /// The shape of rank 0, which has one element.
    pub const SCALAR: Self = Self { dims: [0; Self::MAX_RANK], rank: 0, len: 1 };

    /// The shape with these sizes, outermost first.
    ///
    /// # Errors
    /// With more than [`MAX_RANK`](Self::MAX_RANK) sizes, or when the product of those that are not 0 overflows.
    pub const fn new(dims: &[usize]) -> Result<Self, TensorError> {
        if dims.len() > Self::MAX_RANK {
            return Err(TensorError(Fault::TooManyAxes { rank: dims.len() }));
        }
        let mut shape = Self::SCALAR;
        // A 0 must not hide an overflow: dropping its axis would bring the overflow back.
        let mut product = 1usize;
        while shape.rank < dims.len() {
            let size = dims[shape.rank];
            product = match product.checked_mul(size) {
                Some(0) => product,
                Some(product) => product,
                None => return Err(TensorError(Fault::Overflow { axis: shape.rank, size })),
            };
            shape.dims[shape.rank] = size;
            shape.len = shape.len.wrapping_mul(size);
            shape.rank += 1;
        }
        Ok(shape)
    }

    /// The shape `[len]`.
    #[inline]
    pub const fn vector(len: usize) -> Self {
        let mut dims = [0; Self::MAX_RANK];
        dims[0] = len;
        Self { dims, rank: 1, len }
    }

    /// The size of each axis, outermost first.
    #[inline]
    pub const fn dims(&self) -> &[usize] {
        match self.dims.split_at_checked(self.rank) {
            Some((dims, _)) => dims,
            None => &[],
        }
    }

    /// The number of axes.
    #[inline]
    pub const fn rank(&self) -> usize {
        self.rank
    }

    /// The number of elements: the product of the sizes.
    #[inline]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether an axis has size 0.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// This shape with a new first axis.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn prepend(&self, size: usize) -> Result<Self, TensorError> {
        Self::joined(&[size], self.dims())
    }

    /// This shape with a new last axis.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn append(&self, size: usize) -> Result<Self, TensorError> {
        Self::joined(self.dims(), &[size])
    }

    /// The size of the first axis and the shape of the others, or `None` at rank 0.
    #[inline]
    pub fn split_first(&self) -> Option<(usize, Self)> {
        let (&first, rest) = self.dims().split_first()?;
        Some((first, Self::new(rest).ok()?))
    }

    /// The size of the last axis and the shape of the others, or `None` at rank 0.
    #[inline]
    pub fn split_last(&self) -> Option<(usize, Self)> {
        let (&last, rest) = self.dims().split_last()?;
        Some((last, Self::new(rest).ok()?))
    }

    pub(crate) fn joined(outer: &[usize], inner: &[usize]) -> Result<Self, TensorError> {
        let rank = outer.len() + inner.len();
        let mut dims = [0; Self::MAX_RANK];
        let dims = dims.get_mut(..rank).ok_or(TensorError(Fault::TooManyAxes { rank }))?;
        dims.iter_mut().zip(outer.iter().chain(inner)).for_each(|(slot, &size)| *slot = size);
        Self::new(dims)
    }

    /// Where the element at `index` lies in C order.
    #[inline]
    pub(super) fn offset(&self, index: &[usize]) -> Result<usize, TensorError> {
        if index.len() != self.rank {
            return Err(TensorError(Fault::IndexRank { expected: self.rank, found: index.len() }));
        }
        index.iter().zip(self.dims()).enumerate().try_fold(0, |offset, (axis, (&index, &size))| {
            if index < size { Ok(offset * size + index) } else { Err(TensorError(Fault::Index { axis, index, size })) }
        })
    }
}

impl AsRef<[usize]> for Shape {
    fn as_ref(&self) -> &[usize] {
        self.dims()
    }
}

impl<const N: usize> PartialEq<[usize; N]> for Shape {
    fn eq(&self, dims: &[usize; N]) -> bool {
        self.dims() == dims
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.dims())
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Shape {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=[?]}", self.dims());
    }
}
