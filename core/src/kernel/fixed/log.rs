//! The binary logarithm of a power. Any other base is only another unit.

use super::int::Int;
use super::wide::{EXPONENT_BIAS, FRACTION_BITS, Wide};
use crate::lane::Lane;

/// The cubic `q` that brings `f + f·(1 − f)·q(f)` closest to `log₂(1 + f)`, times 2¹⁶, from its highest term down.
const CUBIC: [i32; 4] = [-2959, 9727, -17510, 28961];

/// `y = 2¹⁶ · log₂(max(x + offset, floor))`, within 3 units. Table: `[offset, floor]`, as the bits of two `f32`.
#[inline(always)]
pub fn floored<L: Lane>(table: &[u32], input: &[L], output: &mut [L]) -> Option<()> {
    let &[offset, floor] = table.as_array()?;
    for (y, &x) in output.iter_mut().zip(input) {
        let mut bits = Int::of(x);
        if offset != 0 {
            bits = Wide::unpack(bits).plus(Wide::unpack(bits.splat(offset.cast_signed()))).pack();
        }
        // The exponent and the fraction `f` after it are already the logarithm's chord.
        let chord = (bits.at_least(bits.splat(floor.cast_signed())) >> (FRACTION_BITS - 16)) - (EXPONENT_BIAS << 16);
        let f = chord & 0xFFFF;
        let mut q = f.splat(CUBIC[0]);
        for term in 1..CUBIC.len() {
            q = ((q * f) >> 16) + CUBIC[term];
        }
        let arch = (f * (f.splat(1 << 16) - f)) >> 14;
        *y = (chord + ((arch * q + (3 << 16)) >> 18)).word();
    }
    Some(())
}
