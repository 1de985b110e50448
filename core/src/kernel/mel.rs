//! Overlapping triangular bands.
//!
//! A bin between two band centers counts `w` towards the upper band and `1 − w` towards the lower one. So one pass over
//! each gap gives `Σ w·x` for the upper band, and the lower band gets what is left of `Σ x`.

use super::float;
use crate::lane::Lane;

/// Table: for each gap, its number of bins and their weights `w`; after each gap but the first, the gain of the band
/// that ends there. The input starts at the first gap.
#[inline(always)]
pub fn triangles<L: Lane>(mut table: &[u32], mut bins: &[L], bands: &mut [L]) -> Option<()> {
    let zero = bands.first()?.splat(0.0);
    let (_, mut rising) = gap(&mut table, &mut bins, zero)?;
    for band in bands {
        let (total, upper) = gap(&mut table, &mut bins, zero)?;
        let gain = float(*table.split_off_first()?);
        *band = (rising + (total - upper)) * gain;
        rising = upper;
    }
    Some(())
}

/// Consumes one gap, and returns `Σ x` and `Σ w·x`.
#[inline(always)]
fn gap<L: Lane>(table: &mut &[u32], bins: &mut &[L], zero: L) -> Option<(L, L)> {
    let count = *table.split_off_first()? as usize;
    let (weights, values) = (table.split_off(..count)?, bins.split_off(..count)?);
    let (mut total, mut weighted) = (zero, zero);
    for (&x, &weight) in values.iter().zip(weights) {
        total = total + x;
        weighted = weighted + x * float(weight);
    }
    Some((total, weighted))
}
