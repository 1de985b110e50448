//! `scale`, `normalize` and `quantize` in integers, and changes of unit.

use skewless_core::__private::Opcode;

use super::{Chain, Form, Keys, MAX_SIZE, Result, Scaled, gain_and_exponent, need_scaled, need_words, out_of_range};
use crate::compile::chain::Domain;
use crate::compile::program::{Call, Program};
use crate::compile::stages::model::{pack_bytes, read_normalization, read_quantization};

/// The coarsest step that a normalized value may have, unless its input was as coarse.
const MAX_NORMALIZED_UNIT: f64 = 1.0 / 1024.0;

/// Only changes the unit, and so adds no step.
pub fn scale(chain: &mut Chain, keys: &Keys) -> Result<()> {
    if keys.has("offset") {
        return Err(keys.key_error("offset", "has no integer form").with_help("use the `mean` of `normalize`"));
    }
    let gain = keys.positive("gain", 1.0)?;
    let unit = match &mut chain.form {
        Some(Form::Samples { unit }) if chain.value.dtype.size() > 1 => {
            *unit *= gain;
            *unit
        }
        _ => {
            let Scaled { unit, size } = need_scaled(chain, keys)?;
            chain.form = Some(Form::Scaled(Scaled { unit: unit * gain, size }));
            unit * gain
        }
    };
    if (unit as f32).is_normal() { Ok(()) } else { Err(out_of_range(keys)) }
}

pub fn normalize(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let input = need_scaled(chain, keys)?;
    let terms = read_normalization(chain, keys)?;
    let max_mean = MAX_SIZE * input.unit;
    if let Some(feature) = terms.iter().position(|[mean, _]| mean.abs() > max_mean) {
        return Err(keys
            .key_error("mean", format_args!("is {} for feature {feature}, which would overflow", terms[feature][0]))
            .with_help(format_args!("in fixed arithmetic these features allow a size of {max_mean:.0} at most")));
    }
    let (call, output) = affine(&mut chain.program, input, &terms, MAX_SIZE);
    if terms.iter().any(|[_, gain]| output.unit > MAX_NORMALIZED_UNIT.max(input.unit * gain)) {
        let feature = (0..terms.len()).max_by(|&a, &b| terms[a][1].total_cmp(&terms[b][1])).unwrap_or(0);
        let std = (1.0 / terms[feature][1]) as f32;
        return Err(keys
            .key_error("std", format_args!("is {std} for feature {feature}, so small that the result could overflow"))
            .with_help("use 1 for a feature that is nearly constant"));
    }
    chain.map_whole(call);
    (chain.form, chain.value.domain) = (Some(Form::Scaled(output)), Domain::Features);
    Ok(())
}

pub fn quantize(chain: &mut Chain, keys: &Keys) -> Result<()> {
    need_words(chain, keys)?;
    let (scale, zero_point) = read_quantization(keys)?;
    let unit = super::scaled(chain).map(|scaled| scaled.unit);
    // The gain rounds up, so that an exact half is never taken for a little less.
    let (fraction, exponent) = libm::frexp(unit.unwrap_or(1.0) / f64::from(scale as f32));
    let table = [libm::ceil(libm::ldexp(fraction, 31)) as u32, (31 - exponent) as u32, zero_point as u32];
    let call = chain.program.call(Opcode::FixedQuantize, table.into_iter().chain([u32::from(unit.is_none())]));
    pack_bytes(chain, call, zero_point);
    Ok(())
}

/// Applies a window whose `weights` begin at `start`.
pub fn weigh(chain: &mut Chain, input: Scaled, start: usize, weights: &[f64]) {
    let weight = |index: usize| index.checked_sub(start).and_then(|index| weights.get(index)).copied();
    let terms: Vec<_> = (0..chain.width()).map(|index| [0.0, weight(index).unwrap_or(0.0)]).collect();
    let (call, output) = affine(&mut chain.program, input, &terms, MAX_SIZE);
    chain.map_rows(|program, row| program.apply(call, row, row.len));
    chain.form = Some(Form::Scaled(output));
}

/// Changes the unit if the integers could exceed `limit`, or stay so far below it that they waste its precision.
pub fn fit(chain: &mut Chain, input: Scaled, limit: f64) -> Scaled {
    if (limit / 64.0..=limit).contains(&input.size) {
        return input;
    }
    let (call, output) = affine(&mut chain.program, input, &[[0.0, 1.0]], limit);
    chain.map_rows(|program, row| program.apply(call, row, row.len));
    output
}

/// The call for `(x − mean) · gain` of each feature's `terms`, and its result, whose integers stay within `limit`.
fn affine(program: &mut Program, input: Scaled, terms: &[[f64; 2]], limit: f64) -> (Call, Scaled) {
    let largest = |of: &dyn Fn(f64, f64) -> f64| {
        terms.iter().map(|[mean, gain]| of(mean.abs(), gain.abs())).fold(f64::from(f32::MIN_POSITIVE), f64::max)
    };
    let left = libm::ilogb(MAX_SIZE / largest(&|mean, _| input.size.max(mean / input.unit))).max(0);
    let fine_unit = libm::ldexp(input.unit, -left);
    let reach = largest(&|mean, gain| (input.size * input.unit + mean) * gain);
    // The kernel's gains are below one half. Making the largest a power of 2 keeps a plain change of unit exact.
    let top_unit = largest(&|_, gain| gain) * fine_unit;
    let unit = libm::ldexp(top_unit, libm::frexp(reach / top_unit / (0.999 * limit)).1.max(2));

    let feature = |&[mean, gain]: &[f64; 2]| {
        let gain = match gain_and_exponent(gain * fine_unit / unit) {
            (gain, exponent @ -31..=0) => gain | exponent.unsigned_abs(),
            _ => 0,
        };
        [libm::round(mean / fine_unit) as i32 as u32, gain]
    };
    let call = program.call(Opcode::FixedAffine, std::iter::once(left as u32).chain(terms.iter().flat_map(feature)));
    (call, Scaled { unit, size: limit.min(1.001 * reach / unit + 2.0) })
}
