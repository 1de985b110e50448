//! The first coefficients of a DCT-II, folded on its symmetry as the float kernel's are.

use super::int::Int;
use crate::kernel::keep_rolled;
use crate::lane::Lane;

/// Table: for each even row and the odd row after it, their two weights for each mirrored pair of inputs.
/// The middle of an odd number of inputs is paired with itself.
#[inline(always)]
pub fn folded<L: Lane>(mut table: &[u32], input: &[L], output: &mut [L]) -> Option<()> {
    let zero = Int::of(*input.first()?).splat(0);
    let pairs = input.len().div_ceil(2);
    let (front, back) = (input.get(..pairs)?, input.get(input.len() - pairs..)?.get(..pairs)?);
    for rows in output.chunks_mut(2) {
        let weights = table.split_off(..2 * pairs)?.as_chunks().0.get(..pairs)?;
        let (mut even, mut odd) = (zero, zero);
        let mut back = back;
        for (&[of_sum, of_difference], &low) in weights.iter().zip(front) {
            keep_rolled();
            let (low, high) = (Int::of(low), Int::of(*back.split_off_last()?));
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
