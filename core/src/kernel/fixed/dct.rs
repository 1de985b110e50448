//! The first coefficients of a DCT-II, folded on its symmetry as the float kernel's are.

use super::int::Int;
use crate::lane::Lane;

/// Table: for each even row and the odd row after it, their two weights for each mirrored pair of inputs.
/// The middle of an odd number of inputs is paired with itself.
#[inline(always)]
pub fn folded<L: Lane>(mut table: &[u32], input: &[L], output: &mut [L]) -> Option<()> {
    let zero = Int::of(*input.first()?).splat(0);
    for rows in output.chunks_mut(2) {
        let weights = table.split_off(..input.len().next_multiple_of(2))?.as_chunks().0;
        let (mut even, mut odd) = (zero, zero);
        for ((&[of_sum, of_difference], &low), &high) in weights.iter().zip(input).zip(input.iter().rev()) {
            let (low, high) = (Int::of(low), Int::of(high));
            even = even + (low + high).mul_high(of_sum);
            odd = odd + (low - high).mul_high(of_difference);
        }
        *rows.first_mut()? = even.word();
        if let Some(second) = rows.get_mut(1) {
            *second = odd.word();
        }
    }
    Some(())
}
