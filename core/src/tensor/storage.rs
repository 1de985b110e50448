//! Where a tensor's elements live, and where a new tensor's are written.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

use super::{Fault, TensorError};
use crate::dtype::Element;

/// Contiguous elements: a slice, an array, [`Inline`] or, with the feature `alloc`, a `Vec` or a boxed slice.
pub trait Storage: sealed::Sealed {
    /// The type of the elements.
    type Element: Element;

    #[doc(hidden)]
    fn elements(&self) -> &[Self::Element];
}

/// [`Storage`] that can be written: all but shared references.
pub trait StorageMut: Storage {
    #[doc(hidden)]
    fn elements_mut(&mut self) -> &mut [Self::Element];
}

/// The [`Storage`] of a view, `&[T]` or `&mut [T]`, which can be divided without copying.
pub trait Borrowed: Storage + Default {
    /// Both parts are empty if `mid` is beyond the end.
    #[doc(hidden)]
    fn divide(self, mid: usize) -> (Self, Self);
}

/// Room for a new tensor. An operation that fails leaves it as it was.
///
/// | Destination | Capacity | The tensor's storage |
/// |---|---|---|
/// | `&mut [T]`, `&mut [T; N]` | its length | its first elements; the others are not touched |
/// | [`Inline::<T, N>::new()`](Inline) | `N` | itself |
/// | `Vec<T>`, `&mut Vec<T>` (feature `alloc`) | what can be allocated | the vector, resized to fit |
pub trait Destination: sealed::Sealed {
    /// The type of the elements.
    type Element: Element;
    /// The storage of the tensor that is written here.
    type Storage: StorageMut<Element = Self::Element>;

    /// Storage for exactly `len` elements, which hold any values.
    #[doc(hidden)]
    fn claim(self, len: usize) -> Result<Self::Storage, TensorError>;
}

/// Storage for up to `N` elements inside the tensor itself, so on the stack or in a `static`.
///
/// ```
/// use skewless_core::tensor::{Inline, InlineTensor, Shape, Tensor};
///
/// let ones: InlineTensor<f32, 16> = Tensor::full(Shape::new(&[2, 3])?, 1.0, Inline::new())?;
/// assert_eq!(ones.as_slice(), [1.0; 6]);
/// assert!(ones.copy_to(Inline::<f32, 4>::new()).is_err());
/// # Ok::<(), skewless_core::tensor::TensorError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inline<T, const N: usize>(heapless::Vec<T, N>);

impl<T, const N: usize> Inline<T, N> {
    /// Empty storage, to pass as a [`Destination`].
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! storage {
    ($ty:ty $(, const $n:ident)? $(; $field:tt)?) => {
        impl<T: Element $(, const $n: usize)?> sealed::Sealed for $ty {}

        impl<T: Element $(, const $n: usize)?> Storage for $ty {
            type Element = T;

            #[inline]
            fn elements(&self) -> &[T] {
                &self$(.$field)?[..]
            }
        }
    };
}

macro_rules! storage_mut {
    ($ty:ty $(, const $n:ident)? $(; $field:tt)?) => {
        storage!($ty $(, const $n)? $(; $field)?);

        impl<T: Element $(, const $n: usize)?> StorageMut for $ty {
            #[inline]
            fn elements_mut(&mut self) -> &mut [T] {
                &mut self$(.$field)?[..]
            }
        }
    };
}

storage!(&[T]);
storage!(&[T; N], const N);
storage_mut!(&mut [T]);
storage_mut!(&mut [T; N], const N);
storage_mut!([T; N], const N);
storage_mut!(Inline<T, N>, const N; 0);
#[cfg(feature = "alloc")]
storage_mut!(Vec<T>);
#[cfg(feature = "alloc")]
storage_mut!(Box<[T]>);

impl<T: Element> Borrowed for &[T] {
    #[inline]
    fn divide(self, mid: usize) -> (Self, Self) {
        self.split_at_checked(mid).unwrap_or_default()
    }
}

impl<T: Element> Borrowed for &mut [T] {
    #[inline]
    fn divide(self, mid: usize) -> (Self, Self) {
        self.split_at_mut_checked(mid).unwrap_or_default()
    }
}

impl<T: Element> Destination for &mut [T] {
    type Element = T;
    type Storage = Self;

    fn claim(self, len: usize) -> Result<Self, TensorError> {
        let capacity = self.len();
        self.get_mut(..len).ok_or(TensorError(Fault::Capacity { needed: len, capacity }))
    }
}

impl<'a, T: Element, const N: usize> Destination for &'a mut [T; N] {
    type Element = T;
    type Storage = &'a mut [T];

    fn claim(self, len: usize) -> Result<&'a mut [T], TensorError> {
        self.as_mut_slice().claim(len)
    }
}

impl<T: Element, const N: usize> Destination for Inline<T, N> {
    type Element = T;
    type Storage = Self;

    fn claim(mut self, len: usize) -> Result<Self, TensorError> {
        self.0.resize_default(len).map_err(|_| TensorError(Fault::Capacity { needed: len, capacity: N }))?;
        Ok(self)
    }
}

#[cfg(feature = "alloc")]
impl<T: Element> sealed::Sealed for &mut Vec<T> {}

#[cfg(feature = "alloc")]
impl<'a, T: Element> Destination for &'a mut Vec<T> {
    type Element = T;
    type Storage = &'a mut [T];

    fn claim(self, len: usize) -> Result<&'a mut [T], TensorError> {
        let refused = TensorError(Fault::Capacity { needed: len, capacity: self.capacity() });
        self.try_reserve_exact(len.saturating_sub(self.len())).map_err(|_| refused)?;
        self.resize(len, T::default());
        Ok(self)
    }
}

#[cfg(feature = "alloc")]
impl<T: Element> Destination for Vec<T> {
    type Element = T;
    type Storage = Self;

    fn claim(mut self, len: usize) -> Result<Self, TensorError> {
        (&mut self).claim(len)?;
        Ok(self)
    }
}
