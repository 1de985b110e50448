//! `spectrum` and `welch`: from frames of samples to frequency bins.

use std::ops::Range;

use skewless_core::__private::Opcode;

use super::{Chain, Keys, Result, too_large, window};
use crate::compile::chain::Domain;
use crate::compile::fft::{Fft, is_smooth};
use crate::compile::program::{MAX_STEPS, Program, float};

const MIN_SIZE: usize = 16;
const MAX_SIZE: usize = 16_384;

pub fn spectrum(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_signal(keys)?;
    let (size, is_magnitude) = read_size_and_power(chain, keys)?;
    // A shift changes only the phase, so the transform can start where the window does.
    let (start, weights) = chain.value.window.take().unwrap_or_else(|| (0, vec![1.0; chain.width()]));
    let gain = chain.take_gain();
    let fft = Fft::new(&mut chain.program, &weights.iter().map(|weight| weight * gain).collect::<Vec<_>>(), size);
    let bins = select_bins(chain, keys, size)?;
    chain.map_rows(|program, row| fft.power(program, row.slice(start..start + weights.len())).slice(bins.clone()));
    chain.value.owes_root = is_magnitude;
    Ok(())
}

/// One-sided, and scaled as `scipy.signal.welch` is.
pub fn welch(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_signal(keys)?;
    chain.settle();
    let length = keys.count("length", 2..=chain.width().min(MAX_SIZE), None)?;
    let hop = keys.count("hop", 1..=length, length - length / 2)?;
    let size = read_size(keys, length, if is_smooth(length) { length } else { length.next_power_of_two() })?;
    let weights = window::nested(keys, "window", length)?;
    let segments = 1 + (chain.width() - length) / hop;
    if segments > MAX_STEPS {
        return Err(too_large(keys));
    }

    let (sum, squares) =
        weights.iter().fold((0.0, 0.0), |(sum, squares), weight| (sum + weight, squares + weight * weight));
    let gain = 1.0
        / (keys.choice("scaling", &[("density", chain.rate * squares), ("spectrum", sum * sum)])? * segments as f64);
    if !(2.0 * gain as f32).is_normal() {
        return Err(keys.key_error("window", "is too close to zero to scale the spectrum by"));
    }
    let remove_mean = keys.get("remove_dc", true)?.then(|| chain.program.call(Opcode::RemoveMean, []));
    let fft = Fft::new(&mut chain.program, &weights, size);
    let bins = select_bins(chain, keys, size)?;
    // Every bin but DC and Nyquist also stands for its negative frequency.
    let gains = bins.clone().map(|bin| float(if bin == 0 || 2 * bin == size { gain } else { 2.0 * gain }));
    let (scale, add) = (chain.program.call(Opcode::Multiply, gains), chain.program.call(Opcode::Accumulate, []));

    chain.map_rows(|program, row| {
        let power = |program: &mut Program, segment: usize| {
            let samples = row.slice(segment * hop..segment * hop + length);
            let samples = remove_mean.map_or(samples, |call| program.apply(call, samples, length));
            fft.power(program, samples).slice(bins.clone())
        };
        let total = power(program, 0);
        for segment in 1..segments {
            let next = power(program, segment);
            program.step(add, next, total);
        }
        program.apply(scale, total, total.len)
    });
    Ok(())
}

/// The size of a `spectrum`, and whether it gives magnitudes.
pub fn read_size_and_power(chain: &Chain, keys: &Keys) -> Result<(usize, bool)> {
    let size = read_size(keys, chain.width(), chain.width().next_power_of_two())?;
    match keys.get("power", 2.0)? {
        1.0 => Ok((size, true)),
        2.0 => Ok((size, false)),
        _ => Err(keys.refuse("power", "1 for the magnitude or 2 for its square")),
    }
}

fn read_size(keys: &Keys, length: usize, default: usize) -> Result<usize> {
    let size = keys.count("size", MIN_SIZE..=MAX_SIZE, default.clamp(MIN_SIZE, MAX_SIZE))?;
    let complaint = if size < length {
        format!("is {size}, less than the {length} samples that it transforms")
    } else if !is_smooth(size) {
        format!("is {size}, which has a prime factor other than 2, 3 and 5")
    } else {
        return Ok(size);
    };
    let help = match (size.max(length)..=MAX_SIZE).find(|&size| is_smooth(size)) {
        Some(size) => format!("the next size that works is {size}"),
        None => format!("use frames of at most {MAX_SIZE} samples, or `welch`"),
    };
    Err(keys.key_error("size", complaint).with_help(help))
}

/// Describes the value as the bins from `low` to `high`, and returns their numbers.
pub fn select_bins(chain: &mut Chain, keys: &Keys, size: usize) -> Result<Range<usize>> {
    let (low, high) = frequency_range(keys, 0.0, chain.rate / 2.0)?;
    let spacing = chain.rate / size as f64;
    let bins = first_bin_from(low / spacing)..first_bin_above(high / spacing);
    if bins.is_empty() {
        return Err(keys
            .error(format_args!("no bin lies between {low} and {high} Hz, as they are {spacing} Hz apart"))
            .with_help("widen the range, or use a larger size"));
    }
    chain.value.names = bins.clone().map(|bin| format!("bin_{bin}")).collect();
    chain.value.domain = Domain::Spectrum { first: bins.start, spacing, low, high };
    Ok(bins)
}

/// Rounding must not move a frequency that is meant to be a bin's to either side of that bin.
const SLACK: f64 = 1e-9;

/// The first bin at or above `position`, which counts bins.
pub fn first_bin_from(position: f64) -> usize {
    libm::ceil(position - SLACK) as usize
}

/// The first bin above `position`, which counts bins.
pub fn first_bin_above(position: f64) -> usize {
    libm::floor(position + SLACK) as usize + 1
}

/// The keys `low` and `high`, which default to and must lie within the frequencies that there are.
pub fn frequency_range(keys: &Keys, lowest: f64, highest: f64) -> Result<(f64, f64)> {
    let (low, high): (f64, f64) = (keys.get("low", lowest)?, keys.get("high", highest)?);
    for (key, frequency) in [("low", low), ("high", high)] {
        if !(lowest..=highest).contains(&frequency) {
            return Err(keys
                .key_error(key, format_args!("is {frequency} Hz, but the spectrum covers {lowest} to {highest} Hz"))
                .with_help("stay within that range, which ends at half the rate at most"));
        }
    }
    if low < high { Ok((low, high)) } else { Err(keys.refuse("high", format_args!("above `low`, {low} Hz"))) }
}

/// The bins that a stage gets.
pub struct Bins {
    /// Their numbers in the whole spectrum.
    pub numbers: Range<usize>,
    pub spacing: f64,
    pub low: f64,
    pub high: f64,
}

/// Refuses a stage that needs a spectrum unless it gets one. The stage then calls [`Chain::narrow`] or settles the value.
pub fn need_spectrum(chain: &Chain, keys: &Keys) -> Result<Bins> {
    let Domain::Spectrum { first, spacing, low, high } = chain.value.domain else {
        return Err(keys
            .error(format_args!("{} needs a spectrum, which the stage before it does not give", keys.subject))
            .with_help("put it straight after `spectrum` or `welch`"));
    };
    chain.refuse_quantized(keys)?;
    Ok(Bins { numbers: first..first + chain.width(), spacing, low, high })
}
