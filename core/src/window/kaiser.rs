//! The Kaiser window, I0(beta r) / I0(beta), where r = sqrt(1 - t^2) for t from -1 to 1.
//!
//! I0 overflows f64 from 714 on, so for large arguments the ratio is taken of I0(x) = e^x tail(x) / sqrt(2 pi x), in
//! which the exponentials meet as e^(beta (r - 1)).

use core::f64::consts::TAU;

use libm::{exp, sqrt};

use super::Window;
use super::curve::Point;

/// From here on the terms of the asymptotic series fall below 2^-54 before they grow again.
const ASYMPTOTIC: f64 = 20.0;

/// Beta, I0(beta), which may be infinite, and tail(beta).
pub(super) fn constants(beta: f64) -> [f64; 3] {
    if beta > ASYMPTOTIC {
        [beta, exp(beta) * tail(beta) / sqrt(beta) / sqrt(TAU), tail(beta)]
    } else {
        [beta, bessel_i0(beta * beta), 1.0]
    }
}

pub(super) fn curve(window: &Window<'_>, at: Point) -> f64 {
    let [beta, i0_beta, tail_beta] = window.constants;
    let t = at.fall();
    let r_squared = at.rise() * (1.0 + t);
    let x_squared = beta * r_squared * beta;
    if x_squared > ASYMPTOTIC * ASYMPTOTIC {
        let r = sqrt(r_squared);
        // r - 1 = -t^2 / (1 + r), which does not cancel near the middle.
        exp(-beta * (t * t / (1.0 + r))) * tail(beta * r) / (tail_beta * sqrt(r))
    } else {
        bessel_i0(x_squared) / i0_beta
    }
}

/// I0(x): the sum of (x^2 / 4)^k / k!^2.
fn bessel_i0(x_squared: f64) -> f64 {
    series(|k| 0.25 * x_squared / (k * k))
}

/// The sum of (2k - 1)!!^2 / (k! (8x)^k).
fn tail(x: f64) -> f64 {
    series(|k| (k - 0.5) * (k - 0.5) / (2.0 * k * x))
}

/// 1 and the positive terms after it, of which term k is `ratio(k)` times the one before.
#[inline]
fn series(ratio: impl Fn(f64) -> f64) -> f64 {
    let (mut sum, mut term, mut k) = (1.0, 1.0, 0.0);
    while term > sum * (f64::EPSILON / 4.0) {
        k += 1.0;
        term *= ratio(k);
        sum += term;
    }
    sum
}
