//! The lane type of processors without an FPU. It has the bits of `f32`, in half the instructions.

mod arithmetic;
mod root;
#[cfg(test)]
mod tests;

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use super::Lane;

const SIGN: u32 = 1 << 31;
/// A mantissa's hidden bit, and also one step of the exponent.
const ONE: u32 = 1 << 23;

/// The bits of an `f32`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Soft(u32);

// SAFETY: it is a `u32`, for which any bits are valid. Deriving this would add a procedural macro to every build.
#[allow(unsafe_code)]
unsafe impl bytemuck::Zeroable for Soft {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl bytemuck::Pod for Soft {}

impl Soft {
    #[inline(always)]
    fn float(self) -> f32 {
        f32::from_bits(self.0)
    }
}

macro_rules! operators {
    ($($trait:ident<$rhs:ty>::$method:ident($a:ident, $b:ident) => $bits:expr;)*) => {$(
        impl $trait<$rhs> for Soft {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self;
                Self($bits)
            }
        }
    )*};
}

operators! {
    Add<Self>::add(a, b) => arithmetic::add(a.0, b.0);
    Sub<Self>::sub(a, b) => arithmetic::add(a.0, (-b).0);
    Mul<Self>::mul(a, b) => arithmetic::multiply(a.0, b.0);
    Div<Self>::div(a, b) => (a.float() / b.float()).to_bits();
    Add<f32>::add(a, b) => arithmetic::add(a.0, b.to_bits());
    Mul<f32>::mul(a, b) => arithmetic::multiply(a.0, b.to_bits());
}

impl AddAssign for Soft {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Neg for Soft {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0 ^ SIGN)
    }
}

impl Lane for Soft {
    type Int = i32;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self(value.to_bits())
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0 & !SIGN)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(root::square_root(self.0))
    }

    #[inline(always)]
    fn if_below(self, limit: Self, then: Self, otherwise: Self) -> Self {
        if self.float() < limit.float() { then } else { otherwise }
    }

    #[inline(always)]
    fn to_bits(self) -> i32 {
        self.0.cast_signed()
    }

    #[inline(always)]
    fn from_bits(bits: i32) -> Self {
        Self(bits.cast_unsigned())
    }

    #[inline(always)]
    fn from_int(value: i32) -> Self {
        Self((value as f32).to_bits())
    }

    #[inline(always)]
    fn sum_and_difference(self, other: Self) -> (Self, Self) {
        let both = arithmetic::add_and_subtract(self.0, other.0);
        (Self(both as u32), Self((both >> 32) as u32))
    }

    #[inline(always)]
    fn taint(self) -> Self {
        self.splat(if self.float().is_finite() { 0.0 } else { f32::NAN })
    }
}
