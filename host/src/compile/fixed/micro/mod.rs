//! The stages of TFLite Micro's audio front end.
//!
//! That front end computes its tables in `f32`, and their roundings are part of its results, so these do the same.

mod filterbank;

use skewless_core::__private::Opcode;

pub use filterbank::filterbank;

use super::{Chain, Form, Keys, Result, Scaled};
use crate::compile::program::{Call, Role, View};

const WORD_RANGE: f64 = (1u64 << 32) as f64;
/// 1 in the coefficients of `noise_reduction`.
const ONE: f32 = 16_384.0;
/// The fraction bits of PCAN's signal-to-noise ratio, and those that its result drops.
const RATIO_BITS: i32 = 12;
const DROPPED_RATIO_BITS: i32 = 6;
/// The most fraction bits that leave room for an amplitude, and for a logarithm.
const MAX_SMOOTHING_BITS: usize = 11;
const MAX_LOG_SHIFT: usize = 11;

/// What the stages before `micro_log` hand on.
#[derive(Clone, Copy)]
pub struct Amplitudes {
    /// No value is larger.
    pub size: f64,
    /// The left shift that undoes the scaling of the FFT and of the bands' weights.
    correction: i32,
    /// Straight after `noise_reduction`, its result with its estimates, and their extra fraction bits.
    noise: Option<(View, i32)>,
}

pub fn noise_reduction(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let input = need_amplitudes(chain, keys)?;
    let share = |key: &str, default: f64| match keys.get(key, default)? {
        share @ 0.0..=1.0 => Ok((share as f32 * ONE) as u32),
        _ => Err(keys.refuse(key, "from 0 to 1")),
    };
    let smoothing = [share("even_smoothing", 0.025)?, share("odd_smoothing", 0.06)?];
    let bits = keys.count("smoothing_bits", 0..=MAX_SMOOTHING_BITS, 10)? as i32;
    if libm::ldexp(input.size, bits) > WORD_RANGE {
        return Err(overflow(keys, "smoothing_bits", "lower it, or move the stage before `pcan`"));
    }
    let (signal, width) = (chain.whole(), chain.width());
    let bands = (0..signal.len).map(|index| smoothing[index % width % 2]);
    let table = [bits as u32, share("min_signal", 0.05)?].into_iter().chain(bands);
    let (call, state) =
        (chain.program.call(Opcode::MicroNoise, table), chain.program.buffer(Role::State, 2 * signal.len));
    chain.program.step(call, signal, state);
    chain.value.rows = state.slice(0..signal.len).split(chain.value.rows.len());
    chain.form = Some(Form::Micro(Amplitudes { noise: Some((state, bits)), ..input }));
    Ok(())
}

pub fn pcan(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let input = need_amplitudes(chain, keys)?;
    let Some((state, smoothing_bits)) = input.noise else {
        return Err(keys
            .error("pcan divides by the estimate of `noise_reduction`, which does not come straight before it")
            .with_help("add that stage; with min_signal = 1 it only estimates"));
    };
    let (strength, offset): (f64, f64) = (keys.get("strength", 0.95)?, keys.get("offset", 80.0)?);
    if let Some((key, _)) = [("strength", strength), ("offset", offset)].into_iter().find(|&(_, value)| value < 0.0) {
        return Err(keys.refuse(key, "at least 0"));
    }
    let least_bits = (RATIO_BITS + input.correction) as usize;
    let gain_bits = keys.count("gain_bits", least_bits..=31, 21)? as i32;
    let (estimate_bits, shift) = (smoothing_bits - input.correction, gain_bits - least_bits as i32);
    if estimate_bits < 0 {
        return Err(keys
            .error(format_args!("pcan needs an estimate with {} fraction bits, not {smoothing_bits}", input.correction))
            .with_help("raise `smoothing_bits` of `noise_reduction`"));
    }

    let gain = |estimate: u32| {
        let noise = libm::ldexpf(estimate as f32, -estimate_bits);
        i32::from((libm::ldexpf(libm::powf(noise + offset as f32, -strength as f32), gain_bits) + 0.5) as i16)
    };
    let parabolas: Vec<[i32; 3]> = (0..=u32::BITS).map(|bit_len| parabola(bit_len, gain)).collect();
    let peak = parabolas.iter().try_fold(0.0, |peak, &terms| Some(highest_gain(terms)?.max(peak)));
    let peak = peak.ok_or_else(|| overflow(keys, "gain_bits", "lower it, or raise `offset` or lower `strength`"))?;
    let ratio = libm::ldexp(input.size * peak, -shift);
    if ratio >= WORD_RANGE {
        return Err(overflow(keys, "gain_bits", "raise it, or raise `offset` or `strength`"));
    }

    let table = std::iter::once(shift).chain(parabolas.into_iter().flatten()).map(i32::cast_unsigned);
    let call = chain.program.call(Opcode::MicroPcan, table);
    apply(chain, call, state);
    let size = libm::ldexp(ratio, -DROPPED_RATIO_BITS).max(1.0);
    chain.form = Some(Form::Micro(Amplitudes { size, noise: None, ..input }));
    Ok(())
}

/// The parabola through the `gain` at both ends and the middle of the estimates that have `bit_len` bits.
fn parabola(bit_len: u32, gain: impl Fn(u32) -> i32) -> [i32; 3] {
    if bit_len < 2 {
        return [gain(bit_len), 0, 0];
    }
    let low = 1u32 << (bit_len - 1);
    let [start, middle, end] = [low, low + low / 2, low.saturating_mul(2)].map(gain);
    let linear = 4 * (middle - start) - (end - start);
    [start, linear, end - start - linear]
}

/// The top of a parabola, unless it or its terms leave the front end's 16 bits.
fn highest_gain(terms: [i32; 3]) -> Option<f64> {
    let [constant, linear, square] = terms.map(f64::from);
    let turn = if square == 0.0 { 0.0 } else { (-linear / (2.0 * square)).clamp(0.0, 1.0) };
    let gains = [0.0, turn, 1.0].map(|place| constant + place * (linear + place * square));
    let fits = terms.iter().all(|&term| i16::try_from(term).is_ok());
    let fits = fits && gains.iter().all(|gain| (-0.45..32_767.45).contains(gain));
    fits.then(|| libm::ceil(gains.into_iter().fold(0.0, f64::max)))
}

pub fn log(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let input = need_amplitudes(chain, keys)?;
    let shift = keys.count("shift", 0..=MAX_LOG_SHIFT, 6)? as i32;
    let arch = (0..=128).map(|step| {
        let fraction = f64::from(step) / 128.0;
        libm::round(65_536.0 * (libm::log2(1.0 + fraction) - fraction)) as u32
    });
    // The correction is at most 5 bits, and PCAN gives at most 26.
    let shifts = [input.correction.max(0), (-input.correction).max(0), shift].map(i32::cast_unsigned);
    let (call, values) = (chain.program.call(Opcode::MicroLog, shifts.into_iter().chain(arch)), chain.whole());
    apply(chain, call, values);
    chain.value.names.iter_mut().for_each(|name| name.insert_str(0, "log_"));
    chain.form = Some(Form::Scaled(Scaled { unit: 1.0, size: libm::ldexp(libm::log(WORD_RANGE), shift) + 1.0 }));
    Ok(())
}

/// Replaces the value with what a sequence kernel makes of `input`.
fn apply(chain: &mut Chain, call: Call, input: View) {
    let rows = chain.value.rows.len();
    chain.value.rows = chain.program.apply(call, input, rows * chain.width()).split(rows);
}

fn need_amplitudes(chain: &mut Chain, keys: &Keys) -> Result<Amplitudes> {
    chain.need_sequence(keys)?;
    super::need_words(chain, keys)?;
    match chain.form {
        Some(Form::Micro(amplitudes)) => Ok(amplitudes),
        _ => Err(keys
            .error(format_args!("{} needs the bands of `micro_filterbank`, which it does not get", keys.subject))
            .with_help("the order is micro_filterbank, noise_reduction, pcan, micro_log; the last three are optional")),
    }
}

fn overflow(keys: &Keys, key: &str, help: &str) -> crate::Error {
    keys.key_error(key, "could make a value overflow").with_help(help)
}
