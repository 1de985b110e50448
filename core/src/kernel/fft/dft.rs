//! Discrete Fourier transforms of 2 to 8 real values, with `X[k] = Σ x[j]·exp(−2πi·jk / R)`.

use core::f32::consts::FRAC_1_SQRT_2;
use core::ops::{Add, Mul, Neg, Sub};

use crate::lane::Lane;

const SIN_60: f32 = 0.866_025_4;
const COS_72: f32 = 0.309_017;
const SIN_72: f32 = 0.951_056_54;
const COS_144: f32 = -0.809_017;
const SIN_144: f32 = 0.587_785_24;
const COS_22_5: f32 = 0.923_879_5;
const SIN_22_5: f32 = 0.382_683_43;

/// What the transforms compute with: lanes of floats, or of integers.
pub trait Real: Copy + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self> + Mul<f32, Output = Self> {
    /// `self + other` and `self − other`.
    fn plus_minus(self, other: Self) -> (Self, Self);
}

impl<L: Lane> Real for L {
    #[inline(always)]
    fn plus_minus(self, other: Self) -> (Self, Self) {
        self.sum_and_difference(other)
    }
}

/// The bins from 0 to R/2.
pub trait WholeBins {
    /// `[X[0], re X[1], im X[1], re X[2], …]`, ending with the real `X[R/2]` when R is even.
    ///
    /// An even size takes the values from index `LIVE` on, at least R/2, as zero and spends nothing on them.
    fn whole_bins<const LIVE: usize>(self) -> Self;
}

/// The bins between those of [`WholeBins`].
pub trait HalfBins: WholeBins {
    /// `[re X[½], im X[½], re X[1½], …]`, ending with the real `X[R/2]` when R is odd.
    fn half_bins(self) -> Self;
}

#[inline(always)]
fn plus_minus_live<L: Real>(a: L, b: L, b_is_live: bool) -> (L, L) {
    if b_is_live { a.plus_minus(b) } else { (a, a) }
}

impl<L: Real> WholeBins for [L; 2] {
    #[inline(always)]
    fn whole_bins<const LIVE: usize>(self) -> Self {
        plus_minus_live(self[0], self[1], LIVE > 1).into()
    }
}

impl<L: Real> WholeBins for [L; 3] {
    #[inline(always)]
    fn whole_bins<const LIVE: usize>(self) -> Self {
        let [x0, x1, x2] = self;
        let (sum, difference) = x2.plus_minus(x1);
        [x0 + sum, x0 - sum * 0.5, difference * SIN_60]
    }
}

impl<L: Real> WholeBins for [L; 4] {
    #[inline(always)]
    fn whole_bins<const LIVE: usize>(self) -> Self {
        let (s0, d0) = plus_minus_live(self[0], self[2], LIVE > 2);
        let (s1, d1) = plus_minus_live(self[1], self[3], LIVE > 3);
        let (y0, y3) = s0.plus_minus(s1);
        [y0, d0, -d1, y3]
    }
}

impl<L: Real> WholeBins for [L; 5] {
    #[inline(always)]
    fn whole_bins<const LIVE: usize>(self) -> Self {
        let [x0, x1, x2, x3, x4] = self;
        let ((s1, d1), (s2, d2)) = (x4.plus_minus(x1), x3.plus_minus(x2));
        [
            x0 + (s1 + s2),
            x0 + (s1 * COS_72 + s2 * COS_144),
            d1 * SIN_72 + d2 * SIN_144,
            x0 + (s1 * COS_144 + s2 * COS_72),
            d1 * SIN_144 - d2 * SIN_72,
        ]
    }
}

impl<L: Real> WholeBins for [L; 8] {
    #[inline(always)]
    fn whole_bins<const LIVE: usize>(self) -> Self {
        let (s0, d0) = plus_minus_live(self[0], self[4], LIVE > 4);
        let (s1, d1) = plus_minus_live(self[1], self[5], LIVE > 5);
        let (s2, d2) = plus_minus_live(self[2], self[6], LIVE > 6);
        let (s3, d3) = plus_minus_live(self[3], self[7], LIVE > 7);
        eight_from_opposites([s0, s1, s2, s3, d0, d1, d2, d3], FRAC_1_SQRT_2)
    }
}

/// The whole bins of 8 values: the even ones from the four sums of opposite values, and the odd ones from their four
/// differences. `root_half` is √½.
#[inline(always)]
pub fn eight_from_opposites<L: Real + Mul<C, Output = L>, C: Copy>(opposites: [L; 8], root_half: C) -> [L; 8] {
    let [s0, s1, s2, s3, d0, d1, d2, d3] = opposites;
    let ((even, y3), (odd, y4), (im, re)) = (s0.plus_minus(s2), s3.plus_minus(s1), d1.plus_minus(d3));
    let (y0, y7) = even.plus_minus(odd);
    let (y1, y5) = d0.plus_minus(re * root_half);
    let (y6, y2) = (-(im * root_half)).plus_minus(d2);
    [y0, y1, y2, y3, y4, y5, y6, y7]
}

// Negating every other value shifts a spectrum by R/2. For an odd R that maps whole bins to half bins, mirrored.

impl<L: Real> HalfBins for [L; 3] {
    #[inline(always)]
    fn half_bins(self) -> Self {
        let [middle, re, im] = [self[0], -self[1], self[2]].whole_bins::<3>();
        [re, -im, middle]
    }
}

impl<L: Real> HalfBins for [L; 5] {
    #[inline(always)]
    fn half_bins(self) -> Self {
        let [middle, re1, im1, re2, im2] = [self[0], -self[1], self[2], -self[3], self[4]].whole_bins::<5>();
        [re2, -im2, re1, -im1, middle]
    }
}

impl<L: Real> HalfBins for [L; 8] {
    #[inline(always)]
    fn half_bins(self) -> Self {
        // At a half bin, x[j] and x[8 − j] have opposite cosines and equal sines.
        let [x0, x1, x2, x3, x4, x5, x6, x7] = self;
        let ((s1, d1), (s2, d2), (s3, d3)) = (x1.plus_minus(x7), x2.plus_minus(x6), x3.plus_minus(x5));
        // Bins ½ and 3½ (outer) share their terms up to a sign, and so do 1½ and 2½ (inner).
        let (outer_re, inner_re) = x0.plus_minus(d2 * FRAC_1_SQRT_2);
        let (outer_im, inner_im) = (s2 * FRAC_1_SQRT_2).plus_minus(x4);
        let (y0, y6) = outer_re.plus_minus(d1 * COS_22_5 + d3 * SIN_22_5);
        let (y7, y1) = (s1 * -SIN_22_5 - s3 * COS_22_5).plus_minus(outer_im);
        let (y2, y4) = inner_re.plus_minus(d1 * SIN_22_5 - d3 * COS_22_5);
        let (y5, y3) = (s3 * SIN_22_5 - s1 * COS_22_5).plus_minus(inner_im);
        [y0, y1, y2, y3, y4, y5, y6, y7]
    }
}
