//! Shifting and scaling each value: `normalize`, a window without a spectrum, and any change of unit.

use super::int::Int;
use crate::lane::Lane;

/// `y = ((x·2^left − mean) · gain / 2¹⁶) / 2^right`, rounded down.
///
/// Table: `left`, then for each feature its mean, and its gain and `right` as the halves of a word.
/// The features repeat.
#[inline(always)]
pub fn apply<L: Lane>(table: &[u32], input: &[L], output: &mut [L]) -> Option<()> {
    let (&left, features) = table.split_first()?;
    let features = features.as_chunks().0;
    for ((y, &x), &[mean, gain]) in output.iter_mut().zip(input).zip(features.iter().cycle()) {
        *y = (((Int::of(x) << left) - mean.cast_signed()).mul_upper_half(gain) >> gain).word();
    }
    Some(())
}
