//! Powers, which span more than 32 bits. In the arena one has the layout of an `f32`, but only integers compute it.

use super::int::Int;
use crate::lane::Lane;

pub const FRACTION_BITS: u32 = 23;
pub const EXPONENT_BIAS: i32 = 127;
const ONE: i32 = 1 << FRACTION_BITS;

/// `mantissa · 2^exponent`, where the mantissa is not negative.
#[derive(Clone, Copy)]
pub struct Wide<L: Lane> {
    pub mantissa: Int<L>,
    pub exponent: Int<L>,
}

impl<L: Lane> Wide<L> {
    /// Reads what [`Self::pack`] wrote. Zero becomes 2⁻¹²⁷.
    #[inline(always)]
    pub fn unpack(bits: Int<L>) -> Self {
        let exponent = (bits >> FRACTION_BITS) - (EXPONENT_BIAS + FRACTION_BITS as i32);
        Self { mantissa: (bits & (ONE - 1)) + ONE, exponent }
    }

    /// The bits of the `f32` at or just below it. They are ordered as the values are.
    #[inline(always)]
    pub fn pack(self) -> Int<L> {
        let (len, zero) = (self.mantissa.bit_len(), self.mantissa.splat(0));
        let mantissa = (self.mantissa << (len.splat(31) - len)) >> (30 - FRACTION_BITS);
        // The mantissa's leading one adds 1 to the exponent.
        zero.if_below(len, ((self.exponent + len + (EXPONENT_BIAS - 2)) << FRACTION_BITS) + mantissa, zero)
    }

    /// The sum, at the larger exponent.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let exponent = self.exponent.at_least(other.exponent);
        Self { mantissa: self.at(exponent) + other.at(exponent), exponent }
    }

    #[inline(always)]
    fn at(self, exponent: Int<L>) -> Int<L> {
        self.mantissa >> (exponent - self.exponent).at_most(exponent.splat(31))
    }
}
