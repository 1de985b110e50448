//! Merging R transforms of length `span` into one, a bin at a time.

use super::dft::{HalfBins, Real, WholeBins};
use crate::kernel::float;
use crate::lane::Lane;

/// The real and the imaginary part. In a packed row, the two real bins 0 and `span / 2`.
pub type Complex<L> = [L; 2];

/// From the packed bins of R transforms: the new packed pair, the bins `span`, `2·span`, …, then `span / 2`,
/// `3·span / 2`, ….
#[inline(always)]
pub fn packed<L: Real, const R: usize>(x: [Complex<L>; R]) -> [Complex<L>; R]
where
    [L; R]: HalfBins,
{
    let (mut at_zero, mut at_half) = ([x[0][0]; R], [x[0][1]; R]);
    for i in 1..R {
        [at_zero[i], at_half[i]] = x[i];
    }
    let (whole, half) = (at_zero.whole_bins::<R>(), at_half.half_bins());
    let mut y = [[whole[0], if R.is_multiple_of(2) { whole[R - 1] } else { half[R - 1] }]; R];
    for i in 1..R.div_ceil(2) {
        y[i] = [whole[2 * i - 1], whole[2 * i]];
    }
    for i in 0..R / 2 {
        y[R.div_ceil(2) + i] = [half[2 * i], half[2 * i + 1]];
    }
    y
}

/// From bin `k` of R transforms: the bins `k + i·span` below the new Nyquist bin, then `(R − i)·span − k` for the
/// remaining `i`, which are the conjugates of those above it. `twiddles` belong to `x[1..]`.
#[inline(always)]
pub fn complex<L: Lane, const R: usize>(x: [Complex<L>; R], twiddles: &[[u32; 2]]) -> Option<[Complex<L>; R]>
where
    [L; R]: WholeBins,
{
    let (mut re, mut im) = ([x[0][0]; R], [x[0][1]; R]);
    for i in 1..R {
        let ([x_re, x_im], &[w_re, w_im]) = (x[i], twiddles.get(i - 1)?);
        re[i] = x_re * float(w_re) - x_im * float(w_im);
        im[i] = x_re * float(w_im) + x_im * float(w_re);
    }
    Some(merge(re.whole_bins::<R>(), im.whole_bins::<R>()))
}

/// The end of [`complex`]. A transform is linear, so it is `a`, that of the real parts, plus i times `b`, that of the
/// imaginary parts.
#[inline(always)]
pub fn merge<L: Real, const R: usize>(a: [L; R], b: [L; R]) -> [Complex<L>; R] {
    let mut y = [[a[0], b[0]]; R];
    for i in 1..R.div_ceil(2) {
        (y[R - i][0], y[i][0]) = a[2 * i - 1].plus_minus(b[2 * i]);
        (y[i][1], y[R - i][1]) = a[2 * i].plus_minus(b[2 * i - 1]);
    }
    if R.is_multiple_of(2) {
        // This is the conjugate times i, which saves a negation. A factor on a whole row does not change any power.
        y[R / 2] = [b[R - 1], a[R - 1]];
    }
    y
}
