//! Operators for the integers of a lane type.

use core::ops::{Add, BitAnd, BitOr, Mul, Neg, Shl, Shr, Sub};

use crate::kernel::fft::dft::Real;
use crate::lane::{IntLane, Lane};

/// The bits of an arena word as integers, whose arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Int<L: Lane>(L::Int);

impl<L: Lane> Int<L> {
    #[inline(always)]
    pub fn of(word: L) -> Self {
        Self(word.to_bits())
    }

    #[inline(always)]
    pub fn word(self) -> L {
        L::from_bits(self.0)
    }

    #[inline(always)]
    pub fn splat(self, value: i32) -> Self {
        Self(self.0.splat(value))
    }

    /// `then` where `self < limit`, and `otherwise` elsewhere.
    #[inline(always)]
    pub fn if_below(self, limit: Self, then: Self, otherwise: Self) -> Self {
        Self(self.0.if_below(limit.0, then.0, otherwise.0))
    }

    #[inline(always)]
    pub fn at_least(self, floor: Self) -> Self {
        self.if_below(floor, floor, self)
    }

    #[inline(always)]
    pub fn at_most(self, ceiling: Self) -> Self {
        self.if_below(ceiling, self, ceiling)
    }

    /// `|self|`, less 1 where `self` is negative. The [`Self::bit_len`] of that is the width without the sign.
    #[inline(always)]
    pub fn without_sign(self) -> Self {
        Self(self.0.xor(self.0.shr(31)))
    }

    /// See [`IntLane::bit_len`].
    #[inline(always)]
    pub fn bit_len(self) -> Self {
        Self(self.0.bit_len())
    }

    /// See [`IntLane::mul_high`]. A coefficient with 15 fraction bits gives half the product.
    #[inline(always)]
    pub fn mul_high(self, word: u32) -> Self {
        Self(self.0.mul_high(word))
    }

    /// [`Self::mul_high`] by a word whose lower half holds something else.
    #[inline(always)]
    pub fn mul_upper_half(self, word: u32) -> Self {
        self.mul_high(word & 0xFFFF_0000)
    }

    /// What an `i16` would hold.
    #[inline(always)]
    pub fn low_half(self) -> Self {
        (self << 16) >> 16
    }
}

macro_rules! operators {
    ($($trait:ident<$rhs:ty>::$method:ident($a:ident, $b:ident) => $value:expr;)*) => {$(
        impl<L: Lane> $trait<$rhs> for Int<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self.0;
                Self($value)
            }
        }
    )*};
}

operators! {
    Add<Self>::add(a, b) => a.add(b.0);
    Sub<Self>::sub(a, b) => a.sub(b.0);
    Mul<Self>::mul(a, b) => a.mul(b.0);
    BitOr<Self>::bitor(a, b) => a.or(b.0);
    Shl<Self>::shl(a, b) => a.shl_each(b.0);
    Shr<Self>::shr(a, b) => a.shr_each(b.0);
    Add<i32>::add(a, b) => a.add(a.splat(b));
    Sub<i32>::sub(a, b) => a.sub(a.splat(b));
    Mul<i32>::mul(a, b) => a.mul(a.splat(b));
    BitAnd<i32>::bitand(a, b) => a.and(a.splat(b));
    Shl<u32>::shl(a, b) => a.shl(b);
    Shr<u32>::shr(a, b) => a.shr(b);
}

impl<L: Lane> Neg for Int<L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.splat(0) - self
    }
}

impl<L: Lane> Real for Int<L> {
    #[inline(always)]
    fn plus_minus(self, other: Self) -> (Self, Self) {
        (self + other, self - other)
    }
}

/// The size of a constant from 2⁻⁸ to 1, with 16 fraction bits, in the upper half of a word.
#[derive(Clone, Copy)]
pub struct Fraction(u32);

impl Fraction {
    /// Rounds from the bits, so that not even an unoptimized build needs floats.
    #[inline(always)]
    pub fn of(constant: f32) -> Self {
        let bits = constant.to_bits();
        let halves = (bits & 0x7F_FFFF | 0x80_0000).wrapping_shr(133u32.wrapping_sub(bits >> 23 & 0xFF));
        Self((halves + 1) >> 1 << 16)
    }
}

/// For a fraction of a half or more, which as a signed coefficient is less by 1.
impl<L: Lane> Mul<Fraction> for Int<L> {
    type Output = Self;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl)]
    fn mul(self, fraction: Fraction) -> Self {
        self + self.mul_high(fraction.0)
    }
}

/// For the constants of the small transforms.
impl<L: Lane> Mul<f32> for Int<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, constant: f32) -> Self {
        const HALF: u32 = 1 << 31;
        // A coefficient is below one half, and a positive constant is the cheaper on Arm.
        let product = match Fraction::of(constant).0 {
            size @ ..HALF => self.mul_high(size),
            HALF => self >> 1,
            size => self + (-self).mul_high(size.wrapping_neg()),
        };
        if constant.is_sign_negative() { -product } else { product }
    }
}
