//! Raw samples to floats: `y = x · gain`. Table: `[gain]`.

use super::float;
use crate::pipeline::Samples;

pub fn from_i16(table: &[u32], samples: Samples<'_>, output: &mut [f32]) -> Option<()> {
    let Samples::I16(samples) = samples else { return None };
    convert(table, samples, output, f32::from)
}

pub fn from_i32(table: &[u32], samples: Samples<'_>, output: &mut [f32]) -> Option<()> {
    let Samples::I32(samples) = samples else { return None };
    convert(table, samples, output, |sample| sample as f32)
}

pub fn from_f32(table: &[u32], samples: Samples<'_>, output: &mut [f32]) -> Option<()> {
    let Samples::F32(samples) = samples else { return None };
    convert(table, samples, output, |sample| sample)
}

#[inline(always)]
fn convert<T: Copy>(table: &[u32], samples: &[T], output: &mut [f32], to_float: impl Fn(T) -> f32) -> Option<()> {
    let gain = float(*table.first()?);
    for (value, sample) in output.iter_mut().zip(samples) {
        *value = to_float(*sample) * gain;
    }
    Some(())
}
