//! `mel`: triangular bands, evenly spaced on a mel scale.

use std::ops::Range;

use skewless_core::__private::Opcode;

use super::spectrum::{frequency_range, need_spectrum};
use super::{Chain, Keys, Result};
use crate::compile::program::float;

pub const MAX_BANDS: usize = 4096;

#[derive(Clone, Copy)]
enum Scale {
    /// `1127·ln(1 + f / 700)`.
    Htk,
    /// Linear up to mel 15 at 1 kHz, then 27 mels for each factor of 6.4.
    Slaney,
}

impl Scale {
    fn mel(self, hz: f64) -> f64 {
        match self {
            Self::Htk => 1127.0 * libm::log1p(hz / 700.0),
            Self::Slaney if hz < 1000.0 => hz * 0.015,
            Self::Slaney => 15.0 + 27.0 * libm::log(hz / 1000.0) / libm::log(6.4),
        }
    }

    fn hz(self, mel: f64) -> f64 {
        match self {
            Self::Htk => 700.0 * libm::expm1(mel / 1127.0),
            Self::Slaney if mel < 15.0 => mel / 0.015,
            Self::Slaney => 1000.0 * libm::pow(6.4, (mel - 15.0) / 27.0),
        }
    }
}

/// A bank of triangles, as the gaps between neighboring corners.
pub struct Bank {
    /// The part of a row that the gaps cover.
    pub bins: Range<usize>,
    /// For each gap, the weight of each of its bins in the band that rises there. The band that falls gets the rest.
    pub gaps: Vec<Vec<f64>>,
    pub gains: Vec<f64>,
}

pub fn mel(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let Bank { bins, gaps, gains } = design(chain, keys)?;
    let ends = gaps.iter().scan(0, |end, gap| {
        *end += gap.len() as u32;
        Some(*end)
    });
    let heads = ends.zip([&0.0].into_iter().chain(&gains)).flat_map(|(end, &gain)| [end, float(gain)]);
    let call = chain.program.call(Opcode::Mel, heads.chain(gaps.iter().flatten().copied().map(float)));
    chain.narrow(bins);
    chain.map_rows(|program, row| program.apply(call, row, gains.len()));
    chain.number_features("mel", gains.len());
    Ok(())
}

pub fn design(chain: &Chain, keys: &Keys) -> Result<Bank> {
    let spectrum = need_spectrum(chain, keys)?;
    let bands = keys.count("bands", 1..=MAX_BANDS, None)?;
    let (low, high) = frequency_range(keys, spectrum.low, spectrum.high)?;
    let scale = keys.choice("scale", &[("htk", Scale::Htk), ("slaney", Scale::Slaney)])?;
    let is_straight_in_hz = keys.choice("triangles", &[("mel", false), ("hz", true)])?;
    let has_unit_area = keys.choice("norm", &[("peak", false), ("area", true)])?;

    let step = (scale.mel(high) - scale.mel(low)) / (bands + 1) as f64;
    let inner = (1..=bands).map(|corner| scale.hz(scale.mel(low) + corner as f64 * step));
    let corners: Vec<f64> = [low].into_iter().chain(inner).chain([high]).collect();
    let frequencies: Vec<f64> = spectrum.numbers.map(|bin| bin as f64 * spectrum.spacing).collect();
    let first_from = |hz: f64| frequencies.partition_point(|&frequency| frequency < hz);
    let position = |hz: f64| if is_straight_in_hz { hz } else { scale.mel(hz) };
    let gap = |ends: &[f64]| -> Vec<f64> {
        let (start, end) = (position(ends[0]), position(ends[1]));
        let inside = frequencies.get(first_from(ends[0])..first_from(ends[1])).unwrap_or_default();
        inside.iter().map(|&hz| (position(hz) - start) / (end - start)).collect()
    };
    let gaps: Vec<Vec<f64>> = corners.windows(2).map(gap).collect();

    let is_empty = |band: &usize| gaps[*band].iter().all(|&weight| weight == 0.0) && gaps[band + 1].is_empty();
    let empty: Vec<usize> = (0..bands).filter(is_empty).collect();
    allow_empty(keys, &empty)?;
    let gains = corners.windows(3).map(|band| if has_unit_area { 2.0 / (band[2] - band[0]) } else { 1.0 }).collect();
    Ok(Bank { bins: first_from(low)..first_from(high), gaps, gains })
}

/// Refuses `empty` bands unless the stage allows them.
pub fn allow_empty(keys: &Keys, empty: &[usize]) -> Result<()> {
    if !keys.get("allow_empty", false)? && !empty.is_empty() {
        return Err(keys
            .error(format_args!("mel {} no FFT bin", list_bands(empty)))
            .with_help("use fewer bands, a larger FFT size, or allow_empty = true"));
    }
    Ok(())
}

/// Such as "bands 0, 3 and 6 cover".
fn list_bands(bands: &[usize]) -> String {
    const SHOWN: usize = 12;
    let mut items: Vec<String> = bands.iter().take(SHOWN).map(usize::to_string).collect();
    items.extend((bands.len() > SHOWN).then(|| format!("{} more", bands.len() - SHOWN)));
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("bands {} and {last} cover", first.join(", ")),
        _ => format!("band {} covers", items.concat()),
    }
}
