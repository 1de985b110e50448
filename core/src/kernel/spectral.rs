//! Frequencies that sum up a spectrum. Table of both: `[the first bin's frequency, the bins' spacing]`.

use super::float;
use crate::lane::Lane;

/// The mean frequency, weighted by the bins. Silence gives 0.
#[inline(always)]
pub fn centroid<L: Lane>(table: &[u32], bins: &[L], output: &mut [L]) -> Option<()> {
    let (&[first, spacing], [result]) = (table.as_array()?, output.as_mut_array()?);
    let zero = result.splat(0.0);
    let (mut total, mut moment, mut index) = (zero, zero, 0.0);
    for &x in bins {
        total = total + x;
        moment = moment + x * index;
        index += 1.0;
    }
    *result = zero.if_below(total, moment / total * float(spacing) + float(first), zero) + total.taint();
    Some(())
}

/// The frequency of the first of the largest bins.
#[inline(always)]
pub fn peak<L: Lane>(table: &[u32], bins: &[L], output: &mut [L]) -> Option<()> {
    let (&[first, spacing], [result]) = (table.as_array()?, output.as_mut_array()?);
    let zero = result.splat(0.0);
    let (mut largest, mut place, mut taint, mut index) = (*bins.first()?, zero, zero, 0.0);
    for &x in bins {
        place = largest.if_below(x, x.splat(index), place);
        largest = largest.at_least(x);
        taint = taint + x.taint();
        index += 1.0;
    }
    *result = place * float(spacing) + float(first) + taint;
    Some(())
}
