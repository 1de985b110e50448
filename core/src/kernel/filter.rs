//! IIR filters as cascades of state-variable sections.
//!
//! A section is the analog loop `high = x − k·band − low`, `band = ∫ high`, `low = ∫ band`, with trapezoidal integrators
//! of gain `g = tan(π·f / rate)`. That is the bilinear transform, as in a biquad, but its coefficients and states stay
//! accurate in `f32` when the corner is far below the rate. The second integrator holds the signal's offset, beside
//! which its steps may be too small to count, so it carries what each sum rounds away.

use super::{float, load_count, store_count};

/// Table: `[channels, steady]`, then for each section `[g, g + k, 1 / (1 + g·(g + k))]` and the output's weights of
/// `[high, band, low]`. State: whether a sample was seen, then both integrators and the carry for each section and channel.
///
/// With `steady`, the filter starts as if its first sample had always been there.
pub fn cascade(table: &[u32], state: &mut [f32], block: &mut [f32], count: usize) -> Option<usize> {
    let (&[channels, steady], sections) = table.split_first_chunk()?;
    let channels = (channels as usize).max(1);
    let block = block.get_mut(..count.checked_mul(channels)?)?;
    if block.is_empty() {
        return Some(0);
    }
    let (started, integrators) = state.split_first_mut()?;
    let settle = steady != 0 && load_count(*started) == 0;
    *started = store_count(1);

    let mut integrators = integrators.as_chunks_mut().0.iter_mut();
    for section in sections.as_chunks().0 {
        let [g, feedback, gain, of_high, of_band, of_low] = section.map(float);
        for channel in 0..channels {
            let state = integrators.next()?;
            let [mut first, mut second, mut carry] = if settle { [0.0, *block.get(channel)?, 0.0] } else { *state };
            let mut index = channel;
            while let Some(value) = block.get_mut(index) {
                let high = (*value - second - carry - feedback * first) * gain;
                let band = first + g * high;
                let step = g * band;
                *value = of_high * high + of_band * band + of_low * (second + (carry + step));
                let owed = carry + (step + step);
                let sum = second + owed;
                (first, second, carry) = (flush(band + g * high), flush(sum), flush(owed - (sum - second)));
                index += channels;
            }
            *state = [first, second, carry];
        }
    }
    Some(count)
}

/// Zero below 2⁻¹⁰⁰. A decaying state would otherwise stick at a subnormal, which is slow on many processors.
#[inline(always)]
fn flush(state: f32) -> f32 {
    const SMALLEST_EXPONENT: u32 = 127 - 100;
    if state.to_bits() << 1 < SMALLEST_EXPONENT << 24 { 0.0 } else { state }
}
