//! `arithmetic = "fixed"`: the table of stages that have integer kernels, and the formats of their values.
//!
//! The compiler carries each value's unit and its largest size, so a change of unit costs the device nothing, and a
//! parameter that could overflow is refused here. `docs/fixed-point.md` describes the formats.

mod cepstrum;
mod micro;
mod scaling;
mod spectrum;

use skewless_core::__private::Opcode;
use skewless_core::dtype::DType;

use super::chain::Chain;
use super::keys::Keys;
use super::program::float;
use super::stages::{self, Entry};
use crate::Result;

/// A stage that also has a float form takes the keys of that.
pub const STAGES: &[Entry] = &[
    ("scale", &[], scaling::scale),
    ("frame", &[], stages::frame::frame),
    ("window", &[], window),
    ("spectrum", &[], spectrum::spectrum),
    ("mel", &[], spectrum::mel),
    ("log", &[], cepstrum::log),
    ("dct", &[], cepstrum::dct),
    ("stack", &[], stack),
    ("normalize", &[], scaling::normalize),
    ("quantize", &[], scaling::quantize),
    ("micro_filterbank", &["bands", "low", "high", "allow_empty"], micro::filterbank),
    ("noise_reduction", &["even_smoothing", "odd_smoothing", "smoothing_bits", "min_signal"], micro::noise_reduction),
    ("pcan", &["strength", "offset", "gain_bits"], micro::pcan),
    ("micro_log", &["shift"], micro::log),
];

/// The largest size of any [`Scaled`] integer, which leaves room to add two.
const MAX_SIZE: f64 = (1 << 29) as f64;
const FULL_SCALE: f64 = 32_768.0;

/// What the words of the value are.
#[derive(Clone)]
pub enum Form {
    /// The input's own 16-bit integers.
    Samples {
        unit: f64,
    },
    /// The buffer of an FFT, which becomes powers once it is known whether they are summed into bands.
    Bins(spectrum::Bins),
    /// Numbers that are not negative, in the layout of an `f32`.
    Powers,
    Scaled(Scaled),
    /// Whole numbers on their way through TFLite Micro's front end.
    Micro(micro::Amplitudes),
}

/// Integers no larger than `size`, each of which stands for itself times `unit`.
#[derive(Clone, Copy)]
pub struct Scaled {
    unit: f64,
    size: f64,
}

/// The form of the input, if the pipeline's `keys` ask for integers.
pub fn begin(keys: &Keys, input: DType) -> Result<Option<Form>> {
    match (keys.choice("arithmetic", &[("float", false), ("fixed", true)])?, input) {
        (false, _) => Ok(None),
        (true, DType::I16) => Ok(Some(Form::Samples { unit: 1.0 / FULL_SCALE })),
        (true, _) => Err(keys
            .key_error("arithmetic", format_args!("is \"fixed\", which takes i16 samples, but the input is {input}"))
            .with_help("set the input's dtype to \"i16\", and give the pipeline each sample's upper 16 bits")),
    }
}

/// Makes floats of any integers that the last stage left.
pub fn end(chain: &mut Chain, keys: &Keys) -> Result<()> {
    if chain.form.is_none() || chain.value.dtype == DType::I8 {
        return Ok(());
    }
    settle(chain, keys)?;
    if let Some(Scaled { unit, size }) = scaled(chain) {
        if !(unit as f32).is_normal() || !((2.0 * unit * size) as f32).is_finite() {
            return Err(out_of_range(keys));
        }
        chain.map_values(Opcode::FixedToFloat, [float(unit)]);
    }
    chain.value.is_checked = true;
    Ok(())
}

/// The type of the value's words.
pub fn dtype(chain: &Chain) -> DType {
    if chain.form.is_some() && chain.value.dtype == DType::F32 { DType::I32 } else { chain.value.dtype }
}

fn window(chain: &mut Chain, keys: &Keys) -> Result<()> {
    need_samples(chain, keys)?;
    if chain.value.window.is_some() {
        return Err(keys.error("these frames already have a window").with_help("in fixed arithmetic, use one at most"));
    }
    stages::window::window(chain, keys)
}

fn stack(chain: &mut Chain, keys: &Keys) -> Result<()> {
    settle(chain, keys)?;
    chain.value.is_checked = true;
    stages::sequence::stack(chain, keys)
}

/// Adds the steps that a window or a spectrum left for the next stage.
fn settle(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let window = chain.value.window.take();
    chain.settle();
    if let (Some((start, weights)), Some(samples)) = (window, scaled(chain)) {
        scaling::weigh(chain, samples, start, &weights);
    }
    spectrum::settle(chain, keys)
}

fn scaled(chain: &Chain) -> Option<Scaled> {
    match chain.form.as_ref()? {
        Form::Samples { unit } => Some(Scaled { unit: *unit, size: FULL_SCALE }),
        Form::Scaled(scaled) => Some(*scaled),
        Form::Micro(amplitudes) => Some(Scaled { unit: 1.0, size: amplitudes.size }),
        Form::Bins(_) | Form::Powers => None,
    }
}

/// Settles the value, and refuses the stage if that is already quantized.
fn need_words(chain: &mut Chain, keys: &Keys) -> Result<()> {
    if chain.value.dtype == DType::I8 {
        return Err(keys
            .error(format_args!("{} cannot work on the i8 values of `quantize`", keys.subject))
            .with_help("move it before `quantize`"));
    }
    settle(chain, keys)
}

/// Refuses a stage that needs one unit for all values unless they have one.
fn need_scaled(chain: &mut Chain, keys: &Keys) -> Result<Scaled> {
    need_words(chain, keys)?;
    scaled(chain).ok_or_else(|| {
        keys.error(format_args!("{} has no integer form for powers, which span more than 32 bits", keys.subject))
            .with_help("put a `log` stage before it")
    })
}

/// Refuses a stage that needs frames of the input's own samples unless it gets them, and returns their unit.
fn need_samples(chain: &Chain, keys: &Keys) -> Result<f64> {
    chain.need_signal(keys)?;
    match chain.form {
        Some(Form::Samples { unit }) => Ok(unit),
        _ => Err(keys
            .error(format_args!("in fixed arithmetic {} needs 16-bit samples, but these are wider", keys.subject))
            .with_help("move the `stack` stage after it")),
    }
}

fn out_of_range(keys: &Keys) -> crate::Error {
    keys.error(format_args!("the values of {} could be too large or too small for an f32", keys.subject))
        .with_help("bring the gain of `scale` and the window's weights closer to 1")
}

/// The word whose upper half multiplies by `coefficient / 2`, for a coefficient from -1 to 1.
fn half_gain(coefficient: f64) -> u32 {
    (libm::round(coefficient * FULL_SCALE) as i16 as u32) << 16
}

/// `value` as a [`half_gain`] with all 15 bits in use, and the power of 2 that multiplies that.
fn gain_and_exponent(value: f64) -> (u32, i32) {
    let (fraction, exponent) = libm::frexp(value);
    (half_gain(fraction), exponent + 1)
}
