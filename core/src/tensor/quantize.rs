//! Affine int8 quantization.

use super::{Destination, Fault, Storage, Tensor, TensorError};

/// The map `real = scale * (quantized - zero_point)` of an int8 model's input or output.
///
/// It rounds as the reference kernel of TensorFlow Lite and TFLite Micro does: divide in f32, round halves away from
/// zero, add the zero point, saturate.
///
/// ```
/// use skewless_core::tensor::{Quantization, Tensor};
///
/// let quantization = Quantization::new(0.5, -1)?;
/// assert_eq!(quantization.quantize(1.25), Some(2));
/// assert_eq!(quantization.dequantize(2), 1.5);
///
/// let mut input = [0i8; 3];
/// Tensor::vector([-0.25, 0.0, 1e9]).quantize(quantization, &mut input)?;
/// assert_eq!(input, [-2, -1, 127]);
/// # Ok::<(), skewless_core::tensor::TensorError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Quantization {
    scale: f32,
    zero_point: i8,
}

impl Quantization {
    /// The map with the parameters that the model states.
    ///
    /// # Errors
    /// Unless `scale` is finite and above 0.
    #[inline]
    pub const fn new(scale: f32, zero_point: i8) -> Result<Self, TensorError> {
        if scale > 0.0 && scale.is_finite() {
            Ok(Self { scale, zero_point })
        } else {
            Err(TensorError(Fault::Scale { scale }))
        }
    }

    /// The real step between neighboring integers.
    pub const fn scale(self) -> f32 {
        self.scale
    }

    /// The integer that stands for 0.
    pub const fn zero_point(self) -> i8 {
        self.zero_point
    }

    /// The integer for `value`, or `None` unless it is finite.
    #[inline]
    pub fn quantize(self, value: f32) -> Option<i8> {
        value.is_finite().then(|| self.round(value))
    }

    /// The real number that `value` stands for.
    #[inline]
    pub fn dequantize(self, value: i8) -> f32 {
        self.scale * f32::from(i16::from(value) - i16::from(self.zero_point))
    }

    #[inline]
    fn round(self, value: f32) -> i8 {
        // Doubling is exact, and the whole number of halves tells which way to round. Adding 0.5 in f32 instead would
        // round 0.49999997 up.
        let steps = value / self.scale;
        let halves = i32::from((steps + steps) as i16);
        (halves - halves / 2 + i32::from(self.zero_point)).clamp(-128, 127) as i8
    }
}

impl<S: Storage<Element = f32>> Tensor<S> {
    /// The tensor as int8, in `out`. Values beyond the range saturate.
    ///
    /// # Errors
    /// When an element is not finite, or `out` is too small.
    pub fn quantize<D>(&self, quantization: Quantization, out: D) -> Result<Tensor<D::Storage>, TensorError>
    where
        D: Destination<Element = i8>,
    {
        match self.as_slice().iter().enumerate().find(|(_, value)| !value.is_finite()) {
            Some((index, &value)) => Err(TensorError(Fault::NonFinite { index, value })),
            None => self.map(out, |value| quantization.round(value)),
        }
    }
}

impl<S: Storage<Element = i8>> Tensor<S> {
    /// The real numbers that the tensor stands for, in `out`.
    ///
    /// # Errors
    /// When `out` is too small.
    pub fn dequantize<D>(&self, quantization: Quantization, out: D) -> Result<Tensor<D::Storage>, TensorError>
    where
        D: Destination<Element = f32>,
    {
        self.map(out, |value| quantization.dequantize(value))
    }
}
