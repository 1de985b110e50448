//! The maths of each window, at one point of its rising half.
//!
//! Exponentials are in base 2, for which libm has a table and needs no division.

use core::f64::consts::{FRAC_PI_4, LOG2_E, PI};

use libm::{exp2, log};

use super::Window;

pub(super) type Curve = fn(&Window<'_>, Point) -> f64;

/// Sample `index` of a symmetric window whose last sample is `span`, which is at least 1. For a mirrored window,
/// `2 * index <= span`.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub index: usize,
    pub span: usize,
}

impl Point {
    /// From 0 at the edge to 1 in the middle.
    pub fn rise(self) -> f64 {
        (2 * self.index) as f64 / self.span as f64
    }

    /// From 1 at the edge to 0 in the middle.
    pub fn fall(self) -> f64 {
        2.0 * self.distance() / self.span as f64
    }

    /// In samples from the middle.
    fn distance(self) -> f64 {
        0.5 * (self.span - 2 * self.index) as f64
    }

    fn len(self) -> f64 {
        self.span as f64 + 1.0
    }
}

/// cos(pi x) for x from 0 to 1. Folding x is exact, so 0, 1/2 and 1 give exactly 1, 0 and -1.
fn cos_pi(x: f64) -> f64 {
    let (sign, x) = if x > 0.5 { (-1.0, 1.0 - x) } else { (1.0, x) };
    sign * quadrant(x, false)
}

/// sin(pi x) for x from 0 to 1.
fn sin_pi(x: f64) -> f64 {
    quadrant(if x > 0.5 { 1.0 - x } else { x }, true)
}

/// The sine or cosine of pi x, for x from 0 to 1/2.
#[inline(never)]
fn quadrant(x: f64, sine: bool) -> f64 {
    let (angle, sine) = if x > 0.25 { (PI * (0.5 - x), !sine) } else { (PI * x, sine) };
    // This changes no angle. It shows the bound on the bits that libm tests, so link-time optimization drops libm's
    // reduction of larger angles, which is half of a Hann window's flash.
    let angle = f64::from_bits(angle.to_bits().min(FRAC_PI_4.to_bits()));
    if sine { libm::sin(angle) } else { libm::cos(angle) }
}

pub(super) fn bartlett(_: &Window<'_>, at: Point) -> f64 {
    at.rise()
}

pub(super) fn triang(_: &Window<'_>, at: Point) -> f64 {
    // The triangle meets 0 half a sample outside an even window, and a whole sample outside an odd one.
    let margin = if at.span.is_multiple_of(2) { 2.0 } else { 1.0 };
    ((2 * at.index) as f64 + margin) / (at.span as f64 + margin)
}

pub(super) fn parzen(_: &Window<'_>, at: Point) -> f64 {
    let x = 2.0 * at.distance() / at.len();
    let rest = 1.0 - x;
    if x < 0.5 { 1.0 - 6.0 * x * x * rest } else { 2.0 * rest * rest * rest }
}

pub(super) fn cosine(_: &Window<'_>, at: Point) -> f64 {
    sin_pi((at.index as f64 + 0.5) / at.len())
}

pub(super) fn raised_cosine(window: &Window<'_>, at: Point) -> f64 {
    let [alpha, ..] = window.constants;
    alpha - (1.0 - alpha) * cos_pi(at.rise())
}

pub(super) fn cosine_sum(window: &Window<'_>, at: Point) -> f64 {
    let Some((&constant, harmonics)) = window.coefficients.split_first() else { return 0.0 };
    // The phase of harmonic k is k * index modulo the span. Kept as an integer, it is exact for any k.
    let (mut sum, mut sign, mut phase) = (constant, -1.0, 0);
    for &coefficient in harmonics {
        let to_wrap = at.span - phase;
        phase = if at.index < to_wrap { phase + at.index } else { at.index - to_wrap };
        sum += sign * coefficient * cos_pi(Point { index: phase.min(at.span - phase), ..at }.rise());
        sign = -sign;
    }
    sum
}

pub(super) fn povey(_: &Window<'_>, at: Point) -> f64 {
    // Hann is a squared sine, which does not cancel near the edge as 1 - cos does.
    exp2(2.0 * 0.85 * LOG2_E * log(sin_pi(0.5 * at.rise())))
}

pub(super) fn tukey(window: &Window<'_>, at: Point) -> f64 {
    let [alpha, ..] = window.constants;
    if at.rise() < alpha { 0.5 - 0.5 * cos_pi(at.rise() / alpha) } else { 1.0 }
}

pub(super) fn bohman(_: &Window<'_>, at: Point) -> f64 {
    let x = at.rise();
    sin_pi(x) / PI - x * cos_pi(x)
}

pub(super) fn barthann(_: &Window<'_>, at: Point) -> f64 {
    let x = at.rise();
    0.24 * x + 0.38 * (1.0 - cos_pi(x))
}

pub(super) fn lanczos(_: &Window<'_>, at: Point) -> f64 {
    let x = at.fall();
    if x > 0.0 { sin_pi(x) / (PI * x) } else { 1.0 }
}

pub(super) fn exponential(window: &Window<'_>, at: Point) -> f64 {
    let [tau, center, _] = window.constants;
    let distance = if window.mirrored { at.distance() } else { (at.index as f64 - center).abs() };
    exp2(-LOG2_E * (distance / tau))
}

pub(super) fn gaussian(window: &Window<'_>, at: Point) -> f64 {
    let [std, ..] = window.constants;
    let x = at.distance() / std;
    exp2(-0.5 * LOG2_E * x * x)
}

pub(super) fn general_gaussian(window: &Window<'_>, at: Point) -> f64 {
    let [p, sig, _] = window.constants;
    exp2(-0.5 * LOG2_E * exp2(p * (2.0 * LOG2_E * log(at.distance() / sig))))
}
