//! `log` and `dct` in integers.

use std::f64::consts::LN_2;

use skewless_core::__private::Opcode;

use super::scaling::fit;
use super::{Chain, FULL_SCALE, Form, Keys, MAX_SIZE, Result, Scaled, need_scaled, need_words};
use crate::compile::program::float;
use crate::compile::stages::dct::Matrix;
use crate::compile::stages::elementwise::describe_log;

/// The logarithm of 2, as the kernel gives it.
const OCTAVE: f64 = 65_536.0;
/// The most inputs of a DCT. Its sums must fit 32 bits, so every doubling costs each input a bit.
const MAX_DCT_LEN: usize = 4096;

pub fn log(chain: &mut Chain, keys: &Keys) -> Result<()> {
    need_words(chain, keys)?;
    if !matches!(chain.form, Some(Form::Powers)) {
        return Err(keys
            .error("in fixed arithmetic log needs powers, which the stage before it does not give")
            .with_help("put it after `spectrum` or `mel`; after `micro_filterbank`, use `micro_log`"));
    }
    let [offset, floor, gain] = describe_log(chain, keys)?;
    if offset < 0.0 {
        return Err(keys.refuse("offset", "at least 0 in fixed arithmetic"));
    }
    chain.map_values(Opcode::FixedLog, [offset.abs(), floor].map(float));
    chain.form = Some(Form::Scaled(Scaled { unit: gain * LN_2 / OCTAVE, size: f64::from(f32::MAX_EXP) * OCTAVE }));
    Ok(())
}

pub fn dct(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_frame_stage(keys)?;
    let input = need_scaled(chain, keys)?;
    let len = chain.width();
    if len > MAX_DCT_LEN {
        return Err(keys
            .error(format_args!("dct of {len} values could overflow: fixed arithmetic allows {MAX_DCT_LEN}"))
            .with_help("use fewer bands or a shorter frame"));
    }
    let (matrix, pairs) = (Matrix::new(keys, len)?, len.div_ceil(2));
    let rows: Vec<Vec<f64>> =
        (0..matrix.rows()).map(|row| (0..pairs).map(|pair| matrix.weight(row, pair)).collect()).collect();
    // Rounding may add a whole unit to a weight.
    let weight_unit = rows.iter().flatten().fold(0.0, |peak, weight| weight.abs().max(peak)) / (FULL_SCALE - 2.0);
    let rows: Vec<Vec<i32>> = rows.iter().map(|row| round_sums(row, weight_unit)).collect();

    // A weight of 32768 halves the sum of two inputs.
    let growth = |row: &Vec<i32>| row.iter().map(|&weight| f64::from(weight.abs()) / FULL_SCALE).sum::<f64>();
    let growth = rows.iter().map(growth).fold(1.0, f64::max);
    let input = fit(chain, input, (MAX_SIZE - pairs as f64) / growth);

    let weights = |pair: usize| rows.iter().map(move |row| (row[pair] << 16) as u32);
    let call = chain.program.call(Opcode::FixedDct, (0..pairs).flat_map(weights));
    chain.map_rows(|program, row| program.apply(call, row, matrix.rows()));
    chain.number_features("dct", matrix.rows());
    let unit = input.unit * weight_unit * 2.0 * FULL_SCALE;
    chain.form = Some(Form::Scaled(Scaled { unit, size: input.size * growth + pairs as f64 }));
    Ok(())
}

/// Rounds the running sum in place of each weight, so that the errors cancel on the level that all bands share.
fn round_sums(weights: &[f64], unit: f64) -> Vec<i32> {
    let mut sum = 0.0;
    let step = |weight: &f64| {
        let before = libm::round(sum);
        sum += weight / unit;
        (libm::round(sum) - before) as i32
    };
    weights.iter().map(step).collect()
}
