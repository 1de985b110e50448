//! Conversions between any two element types, by way of one that holds them all.

use core::fmt;

use super::{Element, Float, Integer};

/// One element of any type, widened without loss.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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

    /// The number as a `T`: integers saturate, fractions are cut, and floats round to nearest.
    #[inline]
    pub fn to_lossy<T: Element>(self) -> T {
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

/// Keeps other crates from adding an [`Element`].
pub trait Sealed {
    fn widen(self) -> Scalar;
    fn narrow(value: Scalar) -> Self;
}

impl Sealed for bool {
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

        impl Sealed for $ty {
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
