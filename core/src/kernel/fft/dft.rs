//! Discrete Fourier transforms of 2 to 8 real values, with `X[k] = Σ x[j]·exp(−2πi·jk / R)`.

use core::f32::consts::FRAC_1_SQRT_2;
use core::ops::{Add, Mul, Neg, Sub};

const SIN_60: f32 = 0.866_025_4;
const COS_72: f32 = 0.309_017;
const SIN_72: f32 = 0.951_056_54;
const COS_144: f32 = -0.809_017;
const SIN_144: f32 = 0.587_785_24;
const COS_22_5: f32 = 0.923_879_5;
const SIN_22_5: f32 = 0.382_683_43;

/// What the transforms compute with: lanes of floats, or of integers.
pub trait Real: Copy + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self> + Mul<f32, Output = Self> {}

impl<L: Copy + Add<Output = L> + Sub<Output = L> + Neg<Output = L> + Mul<f32, Output = L>> Real for L {}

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
fn sum_and_difference<L: Real>(a: L, b: L, b_is_live: bool) -> (L, L) {
    if b_is_live { (a + b, a - b) } else { (a, a) }
}

impl<L: Real> WholeBins for [L; 2] {
    #[inline(always)]
    fn whole_bins<const LIVE: usize>(self) -> Self {
        sum_and_difference(self[0], self[1], LIVE > 1).into()
    }
}

impl<L: Real> WholeBins for [L; 3] {
    #[inline(always)]
    fn whole_bins<const LIVE: usize>(self) -> Self {
        let [x0, x1, x2] = self;
        let sum = x1 + x2;
        [x0 + sum, x0 - sum * 0.5, (x2 - x1) * SIN_60]
    }
}

impl<L: Real> WholeBins for [L; 4] {
    #[inline(always)]
    fn whole_bins<const LIVE: usize>(self) -> Self {
        let (s0, d0) = sum_and_difference(self[0], self[2], LIVE > 2);
        let (s1, d1) = sum_and_difference(self[1], self[3], LIVE > 3);
        [s0 + s1, d0, -d1, s0 - s1]
    }
}

impl<L: Real> WholeBins for [L; 5] {
    #[inline(always)]
    fn whole_bins<const LIVE: usize>(self) -> Self {
        let [x0, x1, x2, x3, x4] = self;
        let (s1, s2, d1, d2) = (x1 + x4, x2 + x3, x4 - x1, x3 - x2);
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
        // The even bins are a transform of the sums of opposite values, and the odd bins one of their differences.
        let (s0, d0) = sum_and_difference(self[0], self[4], LIVE > 4);
        let (s1, d1) = sum_and_difference(self[1], self[5], LIVE > 5);
        let (s2, d2) = sum_and_difference(self[2], self[6], LIVE > 6);
        let (s3, d3) = sum_and_difference(self[3], self[7], LIVE > 7);
        let (even, odd) = (s0 + s2, s1 + s3);
        let (re, im) = ((d1 - d3) * FRAC_1_SQRT_2, (d1 + d3) * -FRAC_1_SQRT_2);
        [even + odd, d0 + re, im - d2, s0 - s2, s3 - s1, d0 - re, im + d2, even - odd]
    }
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
        let (d1, d2, d3) = (x1 - x7, (x2 - x6) * FRAC_1_SQRT_2, x3 - x5);
        let (s1, s2, s3) = (x1 + x7, (x2 + x6) * FRAC_1_SQRT_2, x3 + x5);
        // Bins ½ and 3½ (outer) share their terms up to a sign, and so do 1½ and 2½ (inner).
        let outer = [x0 + d2, d1 * COS_22_5 + d3 * SIN_22_5, s1 * -SIN_22_5 - s3 * COS_22_5, s2 + x4];
        let inner = [x0 - d2, d1 * SIN_22_5 - d3 * COS_22_5, s3 * SIN_22_5 - s1 * COS_22_5, s2 - x4];
        [
            outer[0] + outer[1],
            outer[2] - outer[3],
            inner[0] + inner[1],
            inner[2] - inner[3],
            inner[0] - inner[1],
            inner[2] + inner[3],
            outer[0] - outer[1],
            outer[2] + outer[3],
        ]
    }
}
