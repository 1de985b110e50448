//! The element types of tensors.

use core::fmt;
use core::ops::Mul;

/// The type of a tensor's elements, as a value.
///
/// ```
/// use skewless_core::dtype::{DType, Element};
///
/// assert_eq!(i16::DTYPE, DType::I16);
/// assert_eq!((DType::I16.name(), DType::I16.size()), ("i16", 2));
/// assert_eq!(DType::from_name("f32"), Some(DType::F32));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is the Rust type of that name")]
pub enum DType {
    Bool,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    F32,
    F64,
}

impl DType {
    /// Whether this type holds every value of `other` exactly.
    pub(crate) const fn includes(self, other: Self) -> bool {
        let ((family, digits), (other_family, other_digits)) = (self.reach(), other.reach());
        family >= other_family && digits >= other_digits
    }

    /// 0 for unsigned types, 1 for signed ones and 2 for floats; and the number of binary digits beside the sign.
    const fn reach(self) -> (u8, usize) {
        match self {
            Self::Bool => (0, 1),
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => (0, 8 * self.size()),
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => (1, 8 * self.size() - 1),
            Self::F32 => (2, f32::MANTISSA_DIGITS as usize),
            Self::F64 => (2, f64::MANTISSA_DIGITS as usize),
        }
    }
}

impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A type that tensors hold: `bool`, the 8- to 64-bit integers, `f32` and `f64`.
pub trait Element: Copy + Default + PartialOrd + fmt::Debug + Send + Sync + 'static + sealed::Sealed {
    /// This type, as a value.
    const DTYPE: DType;
}

/// An [`Element`] that is an integer, as class labels and sequence lengths are.
pub trait Integer: Element + Ord {}

/// An [`Element`] that is `f32` or `f64`.
pub trait Float: Element + Mul<Output = Self> {}

/// One element of any type, widened without loss. Errors use it to name a value.
///
/// ```
/// use skewless_core::dtype::Scalar;
///
/// assert_eq!(Scalar::of(-3i8), Scalar::Signed(-3));
/// assert_eq!(Scalar::of(200u8).to::<f32>(), Some(200.0));
/// assert_eq!(Scalar::of(200u8).to::<i8>(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Scalar {
    /// A signed integer.
    Signed(i64),
    /// An unsigned integer, or a `bool` as 0 or 1.
    Unsigned(u64),
    /// An `f32` or an `f64`.
    Float(f64),
}

impl Scalar {
    /// Widens `value`.
    #[inline]
    pub fn of<T: Element>(value: T) -> Self {
        value.widen()
    }

    /// The same number as a `T`, if `T` holds it exactly. Both float types hold NaN.
    #[inline]
    pub fn to<T: Element>(self) -> Option<T> {
        let narrow = T::narrow(self);
        self.same_number(narrow.widen()).then_some(narrow)
    }

    /// The number as a `T`, whatever is lost.
    #[inline]
    pub(crate) fn to_lossy<T: Element>(self) -> T {
        T::narrow(self)
    }

    /// The number as a `usize`, if it is an integer that fits.
    #[inline]
    pub(crate) fn to_index(self) -> Option<usize> {
        usize::try_from(self.to::<u64>()?).ok()
    }

    #[inline]
    fn same_number(self, other: Self) -> bool {
        use Scalar::{Float, Signed, Unsigned};
        // The largest integers round up to 2^63 and 2^64, which saturate back to them: hence the strict bounds.
        match (self, other) {
            (Signed(a), Signed(b)) => a == b,
            (Unsigned(a), Unsigned(b)) => a == b,
            (Float(a), Float(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Signed(a), Unsigned(b)) | (Unsigned(b), Signed(a)) => u64::try_from(a) == Ok(b),
            (Signed(a), Float(b)) | (Float(b), Signed(a)) => a as f64 == b && b as i64 == a && b < i64::MAX as f64,
            (Unsigned(a), Float(b)) | (Float(b), Unsigned(a)) => a as f64 == b && b as u64 == a && b < u64::MAX as f64,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signed(value) => value.fmt(f),
            Self::Unsigned(value) => value.fmt(f),
            // Unlike `Display`, `Debug` does not spell 1e300 out.
            Self::Float(value) => fmt::Debug::fmt(value, f),
        }
    }
}

mod sealed {
    use super::Scalar;

    pub trait Sealed {
        fn widen(self) -> Scalar;
        fn narrow(value: Scalar) -> Self;
    }
}

impl sealed::Sealed for bool {
    #[inline]
    fn widen(self) -> Scalar {
        Scalar::Unsigned(self.into())
    }

    #[inline]
    fn narrow(value: Scalar) -> Self {
        !value.same_number(Scalar::Unsigned(0))
    }
}

macro_rules! numbers {
    ($family:ident, $variant:ident, |$integer:ident| $narrow:expr, $($ty:ty),*) => {$(
        impl $family for $ty {}

        impl sealed::Sealed for $ty {
            #[inline]
            fn widen(self) -> Scalar {
                Scalar::$variant(self.into())
            }

            #[inline]
            #[allow(clippy::useless_conversion, reason = "one body serves every width and sign")]
            fn narrow(value: Scalar) -> Self {
                match value {
                    Scalar::Signed($integer) => $narrow,
                    Scalar::Unsigned($integer) => $narrow,
                    Scalar::Float(float) => float as Self,
                }
            }
        }
    )*};
}

numbers!(Integer, Signed, |n| n.try_into().unwrap_or(if n > 0 { Self::MAX } else { Self::MIN }), i8, i16, i32, i64);
numbers!(Integer, Unsigned, |n| n.try_into().unwrap_or(if n > 0 { Self::MAX } else { 0 }), u8, u16, u32, u64);
numbers!(Float, Float, |n| n as Self, f32, f64);

macro_rules! elements {
    ($($variant:ident $ty:ident),*) => {
        $(
            impl Element for $ty {
                const DTYPE: DType = DType::$variant;
            }
        )*

        impl DType {
            /// The Rust name of the type, such as `"i16"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($ty),)*
                }
            }

            /// The type with this Rust name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($ty) => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// The size of one element in bytes.
            pub const fn size(self) -> usize {
                match self {
                    $(Self::$variant => size_of::<$ty>(),)*
                }
            }
        }
    };
}

elements!(Bool bool, I8 i8, I16 i16, I32 i32, I64 i64, U8 u8, U16 u16, U32 u32, U64 u64, F32 f32, F64 f64);
