//! Changing the rate of a stream, through the crate `rubato`.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, Fft, FixedAsync, FixedSync, SincInterpolationParameters, WindowFunction};

use crate::{Error, ErrorKind, Result};

/// The largest factor between the two rates.
const MAX_FACTOR: f64 = 128.0;
/// The length of the anti-alias filter, in samples at the lower rate.
const FILTER_LEN: f64 = 256.0;
/// Whole rates that repeat within this many samples go through FFTs, which is exact in time and much faster.
const MAX_PERIOD: usize = 4096;
const WINDOW: WindowFunction = WindowFunction::BlackmanHarris2;

/// Resamples takes one after another. The output lines up with the input, and lasts as long.
///
/// A take is continued by its first and last values, not by zeros: a sensor that rests at 1 g would ring otherwise.
pub(super) struct Resampler {
    filter: Box<dyn rubato::Resampler<f64>>,
    from: f64,
    to: f64,
    channels: usize,
    /// The take's first frame. The filter's history starts at zero, so it works on the difference from this.
    first: Vec<f64>,
    last: Vec<f64>,
    waiting: Vec<f64>,
    filtered: Vec<f64>,
    frames_in: u64,
    /// What the filter has given for this take, its delay included.
    frames_out: u64,
}

impl Resampler {
    pub fn new(from: f64, to: f64, channels: usize) -> Result<Self> {
        if !(1.0 / MAX_FACTOR..=MAX_FACTOR).contains(&(to / from)) {
            let message =
                format!("{from} Hz and {to} Hz are too far apart to resample; the limit is a factor of {MAX_FACTOR}");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let slowdown = (from / to).max(1.0);
        let filter_len = (FILTER_LEN * slowdown) as usize;
        let filter: Box<dyn rubato::Resampler<f64>> = if let Some((period, period_out)) = periods(from, to) {
            // An even number of periods makes the delay a whole number of samples.
            let chunk = (2 * filter_len).next_multiple_of(2 * period);
            Box::new(Fft::new_custom(period, period_out, chunk, 1, channels, WINDOW, FixedSync::Both).map_err(failed)?)
        } else {
            let mut sinc = SincInterpolationParameters::new(filter_len.next_multiple_of(8), WINDOW);
            sinc.oversampling_factor = (64.0 / slowdown).max(4.0) as usize;
            Box::new(Async::new_sinc(to / from, 1.0, &sinc, 256, channels, FixedAsync::Output).map_err(failed)?)
        };
        let filtered = vec![0.0; filter.output_frames_max() * channels];
        let (first, last, waiting) = (Vec::new(), Vec::new(), Vec::new());
        Ok(Self { filter, from, to, channels, first, last, waiting, filtered, frames_in: 0, frames_out: 0 })
    }

    pub fn input_rate(&self) -> f64 {
        self.from
    }

    /// Output frames for each input frame.
    pub fn ratio(&self) -> f64 {
        self.to / self.from
    }

    /// Replaces `values` by as much output as they complete, or by all the rest if they end the take.
    pub fn process(&mut self, values: &mut Vec<f64>, ends_take: bool) -> Result<()> {
        if let Some(last) = values.rchunks_exact(self.channels).next() {
            if self.frames_in == 0 {
                values[..self.channels].clone_into(&mut self.first);
            }
            last.clone_into(&mut self.last);
        }
        self.frames_in += (values.len() / self.channels) as u64;
        self.waiting.extend(values.drain(..).zip(self.first.iter().cycle()).map(|(value, first)| value - first));

        let delay = self.filter.output_delay() as u64;
        let end = delay + (self.frames_in as f64 * self.to / self.from).round() as u64;
        let mut used = 0;
        while self.frames_in > 0 && (!ends_take || self.frames_out < end) {
            let (frames_in, room) = (self.filter.input_frames_next(), self.filter.output_frames_max());
            let missing = (used + frames_in * self.channels).saturating_sub(self.waiting.len());
            if missing > 0 && !ends_take {
                break;
            }
            self.waiting
                .extend(self.last.iter().zip(&self.first).map(|(last, first)| last - first).cycle().take(missing));
            let input = InterleavedSlice::new(&self.waiting[used..], self.channels, frames_in).map_err(failed)?;
            let mut output = InterleavedSlice::new_mut(&mut self.filtered, self.channels, room).map_err(failed)?;
            let (read, written) = self.filter.process_into_buffer(&input, &mut output, None).map_err(failed)?;
            used += read * self.channels;

            let offset =
                |frame: u64| frame.saturating_sub(self.frames_out).min(written as u64) as usize * self.channels;
            let kept = &self.filtered[offset(delay)..offset(end)];
            values.extend(kept.iter().zip(self.first.iter().cycle()).map(|(value, first)| value + first));
            self.frames_out += written as u64;
        }
        self.waiting.drain(..used);
        if ends_take {
            self.filter.reset();
            self.waiting.clear();
            (self.frames_in, self.frames_out) = (0, 0);
        }
        Ok(())
    }
}

/// The two rates in lowest terms, if those are small whole numbers.
fn periods(from: f64, to: f64) -> Option<(usize, usize)> {
    let (mut divisor, mut rest) = (from, to);
    while rest != 0.0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (from.max(to) / divisor <= MAX_PERIOD as f64).then_some(((from / divisor) as usize, (to / divisor) as usize))
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, format!("cannot resample: {error}"))
}
