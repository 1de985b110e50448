//! The exactly rounded square root, with no product wider than 32 bits.

use super::ONE;

/// `2⁸ / √x` in the middle of each 32nd from 1 to 4.
const RECIPROCALS: [u8; 96] = {
    let (mut table, mut index) = ([0; 96], 0);
    while index < table.len() {
        table[index] = ((1 << 22) / (2 * index + 65)).isqrt() as u8;
        index += 1;
    }
    table
};

#[inline(never)]
pub fn square_root(bits: u32) -> u32 {
    let (exponent, mantissa) = match bits >> 23 {
        _ if bits << 1 == 0 => return bits,
        0 => (33 - (bits << 8).leading_zeros(), bits << (bits << 8).leading_zeros()),
        exponent @ 1..255 => (exponent + 32, bits % ONE + ONE),
        _ => return if bits == f32::INFINITY.to_bits() { bits } else { f32::NAN.to_bits() },
    };
    // The exponent has 32 added, so that a subnormal's is positive. An even power of two leaves `x` from 1 to 4.
    let x = mantissa << (!exponent & 1);
    let guess = u32::from(RECIPROCALS.get((x >> 18) as usize - 32).copied().unwrap_or(0));

    // Newton's steps `r·(3 − x·r²) / 2` for the reciprocal and `s + r·(x − s²) / 2` for the root double the good bits.
    // The reciprocal has 16 fraction bits, the rough root 15, and `x` and the root 23.
    let reciprocal = (guess * (((3 << 30) - guess * guess * (x >> 9)) >> 8)) >> 15;
    let rough = ((x >> 9) * reciprocal) >> 15;
    let shortfall = (x << 7).wrapping_sub(rough.wrapping_mul(rough)).cast_signed();
    let mut root = (rough << 8).cast_signed() + (((shortfall >> 8) * reciprocal.cast_signed()) >> 16);

    // As `(s ± ½)² = s² ± s + ¼`, the nearest root leaves a remainder above `−s` and up to `s`.
    let mut remainder = (x << 23).cast_signed().wrapping_sub(root.wrapping_mul(root));
    while remainder > root {
        (remainder, root) = (remainder - (2 * root + 1), root + 1);
    }
    while remainder <= -root {
        (remainder, root) = (remainder + (2 * root - 1), root - 1);
    }
    // The root's hidden bit adds the last 1 to the exponent.
    ((exponent + (127 - 32 - 2)) / 2) * ONE + root.cast_unsigned()
}
