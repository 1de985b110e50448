//! The natural logarithm, from the highest bit and a table for the rest.

use crate::kernel::Flow;
use crate::lane::IntLane;

/// `ln 2` with 16 fraction bits.
const LN_2: u32 = 45_426;
const HALF: u32 = 1 << 15;
/// The bits of the fraction within one of the table's 128 segments.
const SEGMENT_BITS: u32 = 9;

/// `y = 2^shift · ln(x · 2^left / 2^right)`, or 0 where that argument is below 2.
///
/// Table: `[left, right, shift]`, then `2¹⁶·(log₂(1 + f) − f)` for `f` from 0 to 1 in 128 steps.
pub fn scaled(table: &[u32], input: &[f32], output: &mut [f32]) -> Option<Flow> {
    let (&[left, right, shift], arch) = table.split_first_chunk()?;
    let arch: &[u32; 129] = arch.as_array()?;
    for (y, &x) in output.iter_mut().zip(input) {
        let value = x.to_bits().wrapping_shl(left).wrapping_shr(right).max(1);
        let zeros = 32 - value.cast_signed().bit_len().cast_unsigned();
        let fraction = (value << zeros) >> 15 & 0xFFFF;
        let segment = (fraction >> SEGMENT_BITS) as usize;
        let (start, end) = (*arch.get(segment)?, *arch.get(segment + 1)?);
        // Dividing by the whole range where the segment's length belongs is the front end's own choice.
        let along = end.wrapping_sub(start).wrapping_mul(fraction % (1 << SEGMENT_BITS)).cast_signed() >> 16;
        let log2_fraction = fraction.wrapping_add(start).wrapping_add_signed(along);
        let ln = (31 - zeros) * LN_2 + (log2_fraction.wrapping_mul(LN_2).wrapping_add(HALF) >> 16);
        *y = f32::from_bits(ln.wrapping_shl(shift).wrapping_add(HALF) >> 16);
    }
    Some(if input.is_empty() { Flow::Wait } else { Flow::Continue })
}
