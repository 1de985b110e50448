//! Window functions, with SciPy's definitions and the same bits on every machine.
//!
//! Every value is computed in `f64` with `libm`, and an `f32` window is the `f64` one rounded once. Firmware links only
//! the windows whose constructors it calls; [`Window::from_name`] links them all.

mod catalog;
mod curve;
mod error;
mod kaiser;
mod named;

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::ops::Range;

pub use error::{WindowError, WindowErrorKind};
pub use named::Parameters;

use crate::dtype::{Float, Scalar};
use curve::{Curve, Point};
use error::Fault;

/// A window function with checked parameters, to be sampled at any length.
///
/// A window is symmetric, bit for bit, until it is made [`periodic`](Self::periodic). At length 1 it is `[1]`.
///
/// ```
/// use skewless_core::window::Window;
///
/// let mut table = [0.0f32; 5];
/// Window::hann().fill(&mut table);
/// assert_eq!(table, [0.0, 0.5, 1.0, 0.5, 0.0]);
///
/// let mut frame = [2.0f32; 4];
/// Window::hann().periodic().apply(&mut frame);
/// assert_eq!(frame, [0.0, 1.0, 2.0, 1.0]);
///
/// assert_eq!(Window::kaiser(7.8)?.iter::<f64>(3).nth(1), Some(1.0));
/// # Ok::<(), skewless_core::window::WindowError>(())
/// ```
///
/// A window has no integer form:
///
/// ```compile_fail,E0277
/// skewless_core::window::Window::hann().fill(&mut [0i64; 3]);
/// ```
#[derive(Clone, Copy)]
pub struct Window<'a> {
    name: &'static str,
    /// A pointer, where a `match` on the kind of window would link the maths of them all. The boxcar has none.
    curve: Option<Curve>,
    /// The curve's parameters, and what its constructor worked out from them.
    constants: [f64; 3],
    coefficients: &'a [f64],
    periodic: bool,
    /// False only for an exponential window with a center of its own.
    mirrored: bool,
}

impl<'a> Window<'a> {
    /// The window for spectral analysis: the symmetric one of one more sample, without its last.
    #[must_use]
    pub const fn periodic(self) -> Self {
        Self { periodic: true, ..self }
    }

    /// Whether the window is symmetric, and not periodic.
    pub const fn is_symmetric(&self) -> bool {
        !self.periodic
    }

    /// The name of its constructor, such as `"hann"`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The `len` values of the window. [`fill`](Self::fill) gives the same bits in half the time.
    pub const fn iter<T: Float>(&self, len: usize) -> Iter<'a, T> {
        Iter { window: *self, len, indices: 0..len, element: PhantomData }
    }

    /// Writes the window of length `out.len()`.
    pub fn fill<T: Float>(&self, out: &mut [T]) {
        self.visit(out, |slot, weight| *slot = weight);
    }

    /// Multiplies `signal` by the window of its length, with the same bits as by a table from [`fill`](Self::fill).
    pub fn apply<T: Float>(&self, signal: &mut [T]) {
        self.visit(signal, |sample, weight| *sample = *sample * weight);
    }

    /// The mean of the window: the factor by which it scales a tone at the center of a bin. `None` at length 0.
    pub fn coherent_gain(&self, len: usize) -> Option<f64> {
        (len > 0).then(|| self.iter::<f64>(len).sum::<f64>() / len as f64)
    }

    /// The equivalent noise bandwidth in bins, `len * sum(w^2) / sum(w)^2`. `None` when the window sums to 0.
    pub fn noise_bandwidth(&self, len: usize) -> Option<f64> {
        let gain = self.coherent_gain(len)?;
        // Dividing first keeps the squares of a tiny window from underflowing.
        let bandwidth = self.iter::<f64>(len).map(|w| (w / gain) * (w / gain)).sum::<f64>() / len as f64;
        bandwidth.is_finite().then_some(bandwidth)
    }

    /// Gives each slot its weight, and computes the weight of a mirrored pair once.
    #[inline]
    fn visit<T: Float>(&self, slots: &mut [T], update: impl Fn(&mut T, T)) {
        if self.curve.is_none() {
            return slots.iter_mut().for_each(|slot| update(slot, Scalar::Float(1.0).to_lossy()));
        }
        let len = slots.len();
        let mut slots = slots.iter_mut();
        let mut index = 0;
        while let Some(slot) = slots.next() {
            let weight = self.value(index, len);
            update(slot, weight);
            // The mirror image of a periodic window's first sample is the one that was dropped.
            if self.mirrored
                && (index > 0 || !self.periodic)
                && let Some(mirror) = slots.next_back()
            {
                update(mirror, weight);
            }
            index += 1;
        }
    }

    #[inline]
    fn value<T: Float>(&self, index: usize, len: usize) -> T {
        let value = if let Some(curve) = self.curve
            && len > 1
        {
            let span = len - usize::from(!self.periodic);
            let index = if self.mirrored { index.min(span - index) } else { index };
            curve(self, Point { index, span })
        } else {
            1.0
        };
        Scalar::Float(value).to_lossy()
    }
}

impl fmt::Debug for Window<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("name", &self.name).field("periodic", &self.periodic).finish_non_exhaustive()
    }
}

/// The values of a [`Window`], computed one at a time.
///
/// ```
/// use skewless_core::window::Window;
///
/// assert!(Window::bartlett().iter::<f32>(5).eq([0.0, 0.5, 1.0, 0.5, 0.0]));
/// ```
#[derive(Clone, Debug)]
pub struct Iter<'a, T> {
    window: Window<'a>,
    len: usize,
    indices: Range<usize>,
    element: PhantomData<T>,
}

impl<T: Float> Iterator for Iter<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.indices.next().map(|index| self.window.value(index, self.len))
    }

    fn nth(&mut self, n: usize) -> Option<T> {
        self.indices.nth(n).map(|index| self.window.value(index, self.len))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T: Float> DoubleEndedIterator for Iter<'_, T> {
    fn next_back(&mut self) -> Option<T> {
        self.indices.next_back().map(|index| self.window.value(index, self.len))
    }
}

impl<T: Float> ExactSizeIterator for Iter<'_, T> {}

impl<T: Float> FusedIterator for Iter<'_, T> {}
