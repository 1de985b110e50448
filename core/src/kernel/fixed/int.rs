//! Operators for the integers of a lane type.

use core::ops::{Add, BitAnd, BitOr, Mul, Neg, Shl, Shr, Sub};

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

/// For the constants of the small transforms, from 2⁻⁸ to 1 in size, which it rounds to 16 fraction bits.
impl<L: Lane> Mul<f32> for Int<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, constant: f32) -> Self {
        // Read from its bits, so that not even an unoptimized build needs floats.
        let bits = constant.to_bits();
        let halves = (bits & 0x7F_FFFF | 0x80_0000).wrapping_shr(133u32.wrapping_sub(bits >> 23 & 0xFF));
        let size = (halves + 1) >> 1;
        // A coefficient is below one half, and a positive one is the cheaper on Arm.
        let product = match size {
            ..0x8000 => self.mul_high(size << 16),
            0x8000 => self >> 1,
            _ => self + (-self).mul_high(size.wrapping_neg() << 16),
        };
        if bits >> 31 == 0 { product } else { -product }
    }
}

/// A square root, found one bit at a time.
#[derive(Clone, Copy)]
pub struct Root<L: Lane> {
    floor: Int<L>,
    /// What the radicand has beyond the square of `floor`.
    rest: Int<L>,
}

impl<L: Lane> Root<L> {
    /// The root of a value below 2³⁰.
    #[inline(always)]
    pub fn of(value: Int<L>) -> Self {
        Self { floor: value.splat(0), rest: value }.find::<15>()
    }

    /// The root once the 12 bits of `low` are appended to the radicand.
    #[inline(always)]
    pub fn extend(self, low: Int<L>) -> Self {
        Self { floor: self.floor << 12, rest: (self.rest << 12) + low }.find::<6>()
    }

    #[inline(always)]
    pub fn floor(self) -> Int<L> {
        self.floor
    }

    #[inline(always)]
    pub fn nearest(self) -> Int<L> {
        self.floor.if_below(self.rest, self.floor + 1, self.floor)
    }

    /// Setting bit `b` of a root `r` adds `2r·2ᵇ + 4ᵇ` to its square. Until the last bit, `floor` is that first term.
    #[inline(always)]
    fn find<const BITS: u32>(self) -> Self {
        let Self { mut floor, mut rest } = self;
        for bit in (0..BITS).rev() {
            let (growth, halved) = (floor + (1 << (2 * bit)), floor >> 1);
            floor = rest.if_below(growth, halved, halved + (1 << (2 * bit)));
            rest = rest.if_below(growth, rest, rest - growth);
        }
        Self { floor, rest }
    }
}
