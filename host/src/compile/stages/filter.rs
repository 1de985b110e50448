//! `lowpass`, `highpass`, `bandpass` and `decimate`: analog prototypes as state-variable sections.
//!
//! Frequencies are prewarped, `tan(π·f / rate)`, so the responses are those of SciPy's bilinear designs.

use std::f64::consts::PI;

use skewless_core::__private::{MAX_HOP, Opcode};

use super::{Chain, Keys, Result};
use crate::compile::program::float;

const MAX_ORDER: usize = 16;

/// `(high·s² + band·s + low) / (s² + damping·s + 1)`, with `s` relative to `corner`.
struct Section {
    corner: f64,
    damping: f64,
    /// `[high, band, low]`.
    mix: [f64; 3],
}

impl Section {
    /// The section with the pole `re + i·im` and its conjugate.
    fn from_pole(re: f64, im: f64, mix: impl Fn(f64) -> [f64; 3]) -> Self {
        let corner = libm::hypot(re, im);
        Self { corner, damping: -2.0 * re / corner, mix: mix(corner) }
    }
}

pub fn lowpass(chain: &mut Chain, keys: &Keys) -> Result<()> {
    one_sided(chain, keys, [0.0, 0.0, 1.0])
}

pub fn highpass(chain: &mut Chain, keys: &Keys) -> Result<()> {
    one_sided(chain, keys, [1.0, 0.0, 0.0])
}

fn one_sided(chain: &mut Chain, keys: &Keys, mix: [f64; 3]) -> Result<()> {
    chain.need_samples(keys)?;
    let (corner, order) = (prewarp(chain, keys, "cutoff")?, keys.count("order", 1..=MAX_ORDER, 2)?);
    // A lone real pole is a double one with a zero on top, as in (s + 1) / (s + 1)².
    let real = (order % 2 == 1).then_some(Section { corner, damping: 2.0, mix: [mix[0], 1.0, mix[2]] });
    let pairs = angles(order).map(|(sin, _)| Section { corner, damping: 2.0 * sin, mix });
    cascade(chain, keys, real.into_iter().chain(pairs))
}

pub fn bandpass(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_samples(keys)?;
    let (low, high) = (prewarp(chain, keys, "low")?, prewarp(chain, keys, "high")?);
    if high <= low {
        return Err(keys.refuse("high", "above `low`"));
    }
    let order = keys.count("order", 1..=MAX_ORDER, 2)?;
    let (width, center) = (high - low, libm::sqrt(low * high));
    let mix = |corner: f64| [0.0, width / corner, 0.0];
    let real = (order % 2 == 1).then(|| Section { corner: center, damping: width / center, mix: mix(center) });
    // Each pole p of the low-pass prototype becomes the two roots of s² − p·width·s + center².
    let pairs = angles(order).flat_map(|(sin, cos)| {
        let (re, im) = (-sin * width / 2.0, cos * width / 2.0);
        let (square_re, square_im) = (re * re - im * im - center * center, 2.0 * re * im);
        let modulus = libm::sqrt(libm::hypot(square_re, square_im));
        let (sin, cos) = libm::sincos(libm::atan2(square_im, square_re) / 2.0);
        [-modulus, modulus].map(|root| Section::from_pole(re + root * cos, im + root * sin, mix))
    });
    cascade(chain, keys, real.into_iter().chain(pairs))
}

/// The filter of `scipy.signal.decimate`: Chebyshev I of order 8, with 0.05 dB of ripple up to 0.8 of the new Nyquist.
pub fn decimate(chain: &mut Chain, keys: &Keys) -> Result<()> {
    const ORDER: usize = 8;
    chain.need_samples(keys)?;
    let factor = keys.count("factor", 2..=1024.min(MAX_HOP / chain.decimation), None)?;
    let edge = libm::tan(PI * 0.4 / factor as f64);
    let ripple = libm::exp10(0.05 / 10.0);
    let spread = libm::asinh(1.0 / libm::sqrt(ripple - 1.0)) / ORDER as f64;
    // An even order starts at the bottom of its ripple. The sections share that loss.
    let gain = libm::pow(ripple, -1.0 / ORDER as f64);
    let section = |(sin, cos): (f64, f64)| {
        Section::from_pole(-edge * libm::sinh(spread) * sin, edge * libm::cosh(spread) * cos, |_| [0.0, 0.0, gain])
    };
    cascade(chain, keys, angles(ORDER).map(section))?;
    chain.sample_step(Opcode::Downsample, [chain.channels.len() as u32, factor as u32], 1);
    chain.rate /= factor as f64;
    chain.decimation *= factor;
    Ok(())
}

/// The sine and cosine of each complex pole pair's angle from the imaginary axis, the most damped first.
fn angles(order: usize) -> impl Iterator<Item = (f64, f64)> {
    (0..order / 2).rev().map(move |pair| libm::sincos(PI * (2 * pair + 1) as f64 / (2 * order) as f64))
}

fn prewarp(chain: &Chain, keys: &Keys, key: &str) -> Result<f64> {
    let (frequency, nyquist) = (keys.positive(key, None)?, chain.rate / 2.0);
    if frequency >= nyquist {
        return Err(keys
            .key_error(key, format_args!("is {frequency} Hz, but must be below the Nyquist frequency, {nyquist} Hz"))
            .with_help("lower it, or filter at a higher rate"));
    }
    Ok(libm::tan(PI * frequency / chain.rate))
}

fn cascade(chain: &mut Chain, keys: &Keys, sections: impl Iterator<Item = Section>) -> Result<()> {
    let channels = chain.channels.len();
    let mut table = vec![channels as u32, keys.choice("start", &[("zero", 0), ("steady", 1)])?];
    let mut state = 1;
    for Section { corner: g, damping, mix: [high, band, low] } in sections {
        table.extend([g, g + damping, 1.0 / (1.0 + g * (g + damping)), high, band, low].map(float));
        state += 3 * channels;
    }
    chain.sample_step(Opcode::Filter, table, state);
    Ok(())
}
