//! A SIMD vector as the core's lane type.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;
use skewless_core::__private::Lane;

use super::ints::Ints;

/// The most lanes of any vector.
pub const MAX_WIDTH: usize = 16;

/// A lane type that can be filled from frames.
pub trait Vector: Lane + Send + Sync + 'static {
    /// Its lanes: a power of two.
    const WIDTH: usize;

    /// The first `WIDTH` of `values`.
    fn load(self, values: &[f32]) -> Self;
    /// Writes the first `WIDTH` of `values`.
    fn store(self, values: &mut [f32]);
    /// The lanes of both in turn: the first half of those, and the second.
    fn interleave(self, other: Self) -> (Self, Self);
}

/// For processors without vectors.
impl Vector for f32 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn load(self, values: &[f32]) -> f32 {
        values[0]
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        values[0] = self;
    }

    #[inline(always)]
    fn interleave(self, other: f32) -> (f32, f32) {
        (self, other)
    }
}

/// The widest vector of floats that the instruction set `S` has.
#[derive(Clone, Copy)]
pub struct Floats<S: Simd>(S::f32s);

impl<S: Simd> Floats<S> {
    pub fn zero(simd: S) -> Self {
        Self(S::f32s::splat(simd, 0.0))
    }
}

impl<S: Simd> Vector for Floats<S> {
    const WIDTH: usize = S::f32s::LEN;

    #[inline(always)]
    fn load(self, values: &[f32]) -> Self {
        Self(S::f32s::from_slice(self.0.token(), &values[..Self::WIDTH]))
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        self.0.store_slice(&mut values[..Self::WIDTH]);
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> (Self, Self) {
        let (low, high) = self.0.interleave(other.0);
        (Self(low), Self(high))
    }
}

macro_rules! operators {
    ($($trait:ident<$rhs:ty>::$method:ident($other:ident => $value:expr);)*) => {$(
        impl<S: Simd> $trait<$rhs> for Floats<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $rhs) -> Self {
                Self(self.0.$method($value))
            }
        }
    )*};
}

operators! {
    Add<Self>::add(other => other.0);
    Sub<Self>::sub(other => other.0);
    Mul<Self>::mul(other => other.0);
    Div<Self>::div(other => other.0);
    Add<f32>::add(other => other);
    Mul<f32>::mul(other => other);
}

impl<S: Simd> Neg for Floats<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Lane for Floats<S> {
    type Int = Ints<S>;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.0.token().vectorize(kernel)
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self(S::f32s::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn if_below(self, limit: Self, then: Self, otherwise: Self) -> Self {
        Self(self.0.simd_lt(limit.0).select(then.0, otherwise.0))
    }

    #[inline(always)]
    fn to_bits(self) -> Ints<S> {
        Ints(self.0.bitcast())
    }

    #[inline(always)]
    fn from_bits(bits: Ints<S>) -> Self {
        Self(bits.0.bitcast())
    }

    #[inline(always)]
    fn from_int(value: Ints<S>) -> Self {
        Self(value.0.to_float())
    }
}
