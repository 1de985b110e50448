//! `spectrum` and `mel` in integers.

use skewless_core::__private::Opcode;

use super::{Chain, Form, Keys, Result, gain_and_exponent, half_gain, need_samples, out_of_range};
use crate::compile::fft::{Passes, Rows};
use crate::compile::program::{Call, Program, Role, View};
use crate::compile::stages::mel::{Bank, design};
use crate::compile::stages::spectrum::{read_size_and_power, select_bins};

/// The largest weight of a window, whose product with any sample fits 32 bits.
const MAX_WEIGHT: f64 = 65_535.0;
/// The largest value in an FFT. The rest of 31 bits is for its rounding errors.
const MAX_BIN: f64 = 0.99 * (1u32 << 31) as f64;
/// The words after the matrix: the Nyquist bin and the frame's exponent.
const TRAILER: usize = 3;
/// The left shift that the kernel gives a magnitude.
const MAGNITUDE_BITS: i32 = 14;
/// A gain's exponents for which no frame can take a power out of an `f32`'s normal range.
const EXPONENTS: std::ops::RangeInclusive<i32> = -126..=19;

/// The complex bins that an FFT left.
#[derive(Clone)]
pub struct Bins {
    /// The row of each bin that the stage selected.
    rows: Vec<u32>,
    /// What 1 stands for in a frame whose exponent is 0.
    unit: f64,
    is_magnitude: bool,
}

pub fn spectrum(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let sample_unit = need_samples(chain, keys)?;
    let (size, is_magnitude) = read_size_and_power(chain, keys)?;
    let (start, window) = chain.value.window.take().unwrap_or_else(|| (0, vec![1.0; chain.width()]));
    let weight_unit = window.iter().fold(f64::from(f32::MIN_POSITIVE), |peak, w| w.abs().max(peak)) / MAX_WEIGHT;
    let weights: Vec<i32> = window.iter().map(|weight| libm::round(weight / weight_unit) as i32).collect();

    let passes = Passes::of(size);
    let first = first_pass(&mut chain.program, &passes, &weights);
    let (splits, mut row_of_bin) = splits(&mut chain.program, &passes);
    row_of_bin.push(passes.len as u32 / 2);
    let unpack = chain.program.call(Opcode::FixedFftUnpack, []);
    chain.map_rows(|program, row| {
        let buffer = program.buffer(Role::Scratch, passes.len + TRAILER);
        program.step(first, row.slice(start..start + weights.len()), buffer);
        splits.iter().for_each(|&call| program.step(call, View::NONE, buffer.slice(0..passes.len)));
        program.step(unpack, View::NONE, buffer);
        buffer
    });

    let rows = select_bins(chain, keys, size)?.map(|bin| row_of_bin[bin * passes.len / size]).collect();
    let unit = libm::ldexp(sample_unit * weight_unit, splits.len() as i32);
    chain.form = Some(Form::Bins(Bins { rows, unit, is_magnitude }));
    Ok(())
}

fn first_pass(program: &mut Program, passes: &Passes, weights: &[i32]) -> Call {
    // After any pass a value is a halved transform of one column's samples, so that column's weights bound it.
    let (mut width, mut growth) = (passes.len, 1f64);
    for (halvings, radix) in std::iter::once(&passes.first).chain(&passes.later).enumerate() {
        width /= radix;
        let sum = |column| weights.iter().skip(column).step_by(width).map(|&w| f64::from(w.abs())).sum::<f64>();
        growth = (0..width).map(|column| libm::ldexp(sum(column), -(halvings as i32))).fold(growth, f64::max);
    }
    let opcode = match passes.first {
        2 => Opcode::FixedFftFirst2,
        4 => Opcode::FixedFftFirst4,
        _ => Opcode::FixedFftFirst8,
    };
    let (_, growth_bits) = libm::frexp(growth / MAX_BIN);
    program.call(opcode, std::iter::once(&growth_bits).chain(weights).map(|&word| word as u32))
}

/// The passes after the first, and the row in which they leave each bin below the Nyquist bin.
fn splits(program: &mut Program, passes: &Passes) -> (Vec<Call>, Vec<u32>) {
    let (mut rows, mut width) = (Rows::new(passes.first), passes.len / passes.first);
    let split = |&radix: &usize| {
        width /= radix;
        let opcode = match (radix, width) {
            (3, _) => Opcode::FixedFftSplit3,
            (5, _) => Opcode::FixedFftSplit5,
            (_, 8) => Opcode::FixedFftSplit8By8,
            (_, 1) => Opcode::FixedFftSplit8By1,
            _ => Opcode::FixedFftSplit8,
        };
        program.call(opcode, std::iter::once(width as u32).chain(rows.merge(radix).into_iter().map(half_gain)))
    };
    (passes.later.iter().map(split).collect(), rows.row_of_bin())
}

pub fn mel(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let mut bank = design(chain, keys)?;
    let Some(Form::Bins(bins)) = chain.form.clone() else {
        return Err(keys
            .error("in fixed arithmetic mel needs the complex bins, which an earlier stage has used up")
            .with_help("put it straight after `spectrum`"));
    };
    // A bin on the lowest corner counts for nothing, and being DC it might dwarf the bins that share its shift.
    if bank.gaps[0].first() == Some(&0.0) {
        bank.gaps[0].remove(0);
        bank.bins.start += 1;
    }
    sum_bands(chain, keys, &bins, &bank)?;
    chain.number_features("mel", bank.gains.len());
    Ok(())
}

/// Makes powers of any bins that no `mel` stage took.
pub fn settle(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let Some(Form::Bins(bins)) = chain.form.clone() else { return Ok(()) };
    let count = bins.rows.len();
    let gaps = std::iter::once(Vec::new()).chain(vec![vec![0.0]; count]).collect();
    sum_bands(chain, keys, &bins, &Bank { bins: 0..count, gaps, gains: vec![1.0; count] })
}

fn sum_bands(chain: &mut Chain, keys: &Keys, bins: &Bins, bank: &Bank) -> Result<()> {
    let (opcode, unit) = match bins.is_magnitude {
        true => (Opcode::FixedMagnitudes, libm::ldexp(bins.unit, -MAGNITUDE_BITS)),
        false => (Opcode::FixedPowers, bins.unit * bins.unit),
    };
    let (mut table, mut rows) = (Vec::new(), bins.rows[bank.bins.clone()].iter());
    for (index, gap) in bank.gaps.iter().enumerate() {
        // A power is at most 2²⁹, and a gap's sum must stay within 2³⁰.
        table.extend([gap.len() as u32, gap.len().next_power_of_two().ilog2().saturating_sub(1)]);
        table.extend(gap.iter().zip(&mut rows).map(|(&weight, row)| half_gain(weight) | row));
        if let Some(band) = index.checked_sub(1) {
            let (gain, exponent) = gain_and_exponent(bank.gains[band] * unit);
            if gain == 0 || !EXPONENTS.contains(&exponent) {
                return Err(out_of_range(keys));
            }
            table.push(gain | u32::from(exponent as u16));
        }
    }
    let call = chain.program.call(opcode, table);
    chain.map_rows(|program, row| program.apply(call, row, bank.gains.len()));
    chain.form = Some(Form::Powers);
    Ok(())
}
