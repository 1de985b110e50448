//! Square roots of integers.

use super::int::Int;
use crate::lane::Lane;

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
