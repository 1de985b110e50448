//! Arrays of samples on their way into an extractor.

use numpy::PyReadonlyArray3;
use numpy::ndarray::{ArrayView2, ArrayView3, Axis};
use pyo3::prelude::*;
use skewless::dtype::DType;
use skewless::{Error, Extractor, Features, Pipeline, Samples};

use crate::call::Signals;
use crate::error::{invalid, raise};

/// A piece is what is pushed between two looks at Ctrl-C. It has at most this many values, to stay in the cache,
const PIECE_VALUES: usize = 1 << 15;
/// and at most this many hops, since a hop of one sample can cost a whole FFT.
const PIECE_HOPS: usize = 256;

/// An array of shape `(recordings, samples, channels)`, with any strides.
#[derive(FromPyObject)]
pub enum Recordings<'py> {
    I16(PyReadonlyArray3<'py, i16>),
    F32(PyReadonlyArray3<'py, f32>),
    F64(PyReadonlyArray3<'py, f64>),
    I32(PyReadonlyArray3<'py, i32>),
}

/// [`Recordings`] that can be read without the GIL.
#[derive(Clone, Copy)]
pub enum View<'a> {
    I16(ArrayView3<'a, i16>),
    F32(ArrayView3<'a, f32>),
    F64(ArrayView3<'a, f64>),
    I32(ArrayView3<'a, i32>),
}

impl Recordings<'_> {
    pub fn view(&self) -> View<'_> {
        match self {
            Self::I16(array) => View::I16(array.as_array()),
            Self::F32(array) => View::F32(array.as_array()),
            Self::F64(array) => View::F64(array.as_array()),
            Self::I32(array) => View::I32(array.as_array()),
        }
    }
}

impl View<'_> {
    /// The number of recordings.
    pub fn count(&self) -> usize {
        match self {
            Self::I16(all) => all.dim().0,
            Self::F32(all) => all.dim().0,
            Self::F64(all) => all.dim().0,
            Self::I32(all) => all.dim().0,
        }
    }

    /// The exception for an `error` in one of the recordings.
    fn raise(&self, index: usize, error: Error) -> PyErr {
        raise(if self.count() > 1 { error.at(format_args!("recording {index}")) } else { error })
    }
}

/// An extractor, with the memory to bring samples into its order and type.
pub struct Feeder {
    pub extractor: Extractor,
    dtype: DType,
    /// The samples of each channel in a piece.
    piece_len: usize,
    shorts: Vec<i16>,
    longs: Vec<i32>,
    floats: Vec<f32>,
}

impl Feeder {
    pub fn new(pipeline: &Pipeline) -> Self {
        let piece_len = (PIECE_VALUES / pipeline.channels()).min(pipeline.plan().hop().saturating_mul(PIECE_HOPS));
        let (extractor, dtype, (shorts, longs, floats)) =
            (pipeline.extractor(), pipeline.input_dtype(), Default::default());
        Self { extractor, dtype, piece_len: piece_len.max(1), shorts, longs, floats }
    }

    /// Pushes one of the recordings in `view`, and leaves it unfinished.
    pub fn push(&mut self, view: View<'_>, index: usize, out: &mut Features, signals: &mut Signals) -> PyResult<()> {
        let raise = |error| view.raise(index, error);
        match view {
            View::I16(all) => self.push_pieces(all.index_axis(Axis(0), index), out, signals, raise),
            View::F32(all) => self.push_pieces(all.index_axis(Axis(0), index), out, signals, raise),
            View::F64(all) => self.push_pieces(all.index_axis(Axis(0), index), out, signals, raise),
            View::I32(all) => self.push_pieces(all.index_axis(Axis(0), index), out, signals, raise),
        }
    }

    /// Appends the outputs of one whole recording.
    pub fn run(&mut self, view: View<'_>, index: usize, out: &mut Features, signals: &mut Signals) -> PyResult<()> {
        self.push(view, index, out, signals)?;
        self.extractor.finish(out).map_err(|error| view.raise(index, error))?;
        signals.check()
    }

    fn push_pieces<T: Value>(
        &mut self,
        recording: ArrayView2<'_, T>,
        out: &mut Features,
        signals: &mut Signals,
        raise: impl Fn(Error) -> PyErr,
    ) -> PyResult<()> {
        let mut gathered = Vec::new();
        for piece in recording.axis_chunks_iter(Axis(0), self.piece_len) {
            let values = piece.as_slice().unwrap_or_else(|| {
                gathered.clear();
                piece.iter().for_each(|&value| gathered.push(value));
                &gathered
            });
            let samples = match (T::as_samples(values).filter(|samples| samples.dtype() == self.dtype), self.dtype) {
                (Some(samples), _) => samples,
                (None, DType::I16) => Samples::I16(refill(&mut self.shorts, values, T::to_i16)),
                (None, DType::I32) => Samples::I32(refill(&mut self.longs, values, T::to_i32)),
                (None, DType::F32) => Samples::F32(refill(&mut self.floats, values, |value| value.into() as f32)),
                (None, other) => return Err(invalid(format!("the wheel cannot make samples of type {other}"))),
            };
            self.extractor.push(samples, out).map_err(&raise)?;
            signals.check()?;
        }
        Ok(())
    }
}

fn refill<'a, T: Copy, U>(samples: &'a mut Vec<U>, values: &[T], convert: impl Fn(T) -> U) -> &'a [U] {
    samples.clear();
    samples.extend(values.iter().map(|&value| convert(value)));
    samples
}

/// An element of [`Recordings`]. Integers arrive in the pipeline's own type, so only floats are converted: as finite
/// audio at full scale 1, to the same integers as a file of floats.
trait Value: Copy + Into<f64> {
    fn as_samples(values: &[Self]) -> Option<Samples<'_>>;

    fn to_i16(self) -> i16 {
        nearest((self.into() * 32_768.0).clamp(i16::MIN.into(), i16::MAX.into())) as i16
    }

    fn to_i32(self) -> i32 {
        nearest((self.into() * 2_147_483_648.0).clamp(i32::MIN.into(), i32::MAX.into()))
    }
}

/// The nearest integer, ties to even. The sum leaves it in the low bits, which vectorizes where `round` is a call.
fn nearest(value: f64) -> i32 {
    (value + (3u64 << 51) as f64).to_bits() as i32
}

impl Value for i16 {
    fn as_samples(values: &[Self]) -> Option<Samples<'_>> {
        Some(values.into())
    }
}

impl Value for i32 {
    fn as_samples(values: &[Self]) -> Option<Samples<'_>> {
        Some(values.into())
    }
}

impl Value for f32 {
    fn as_samples(values: &[Self]) -> Option<Samples<'_>> {
        Some(values.into())
    }

    /// The commonest conversion stays in f32, which is exact here and twice as wide.
    fn to_i16(self) -> i16 {
        ((self * 32_768.0).clamp(-32_768.0, 32_767.0) + (3 << 22) as f32).to_bits() as i16
    }
}

impl Value for f64 {
    fn as_samples(_: &[Self]) -> Option<Samples<'_>> {
        None
    }
}
