//! A constructor for each window.

use super::curve::{self, Curve};
use super::error::{finite, positive, weight};
use super::{Fault, Window, WindowError, kaiser};

/// `?` for a `const fn`.
macro_rules! check {
    ($result:expr) => {
        if let Err(error) = $result {
            return Err(error);
        }
    };
}

/// In the formulas, `t` runs from -1 to 1 across the symmetric window, and `d` is the distance from its middle in
/// samples. Parameters have SciPy's names, and must be finite.
impl<'a> Window<'a> {
    const fn new(name: &'static str, curve: Curve, constants: [f64; 3]) -> Self {
        Self { name, curve: Some(curve), constants, coefficients: &[], periodic: false, mirrored: true }
    }

    const fn plain(name: &'static str, curve: Curve) -> Self {
        Self::new(name, curve, [0.0; 3])
    }

    const fn cosine_sum(name: &'static str, coefficients: &'a [f64]) -> Self {
        Self { coefficients, ..Self::plain(name, curve::cosine_sum) }
    }

    /// Bartlett-Hann: `0.62 - 0.24 |t| + 0.38 cos(pi t)`.
    pub const fn barthann() -> Self {
        Self::plain("barthann", curve::barthann)
    }

    /// The triangle whose ends are 0: `1 - |t|`.
    pub const fn bartlett() -> Self {
        Self::plain("bartlett", curve::bartlett)
    }

    /// `0.42 + 0.5 cos(pi t) + 0.08 cos(2 pi t)`.
    pub const fn blackman() -> Self {
        Self::cosine_sum("blackman", &[0.42, 0.5, 0.08])
    }

    /// The four-term Blackman-Harris window, with side lobes at -92 dB.
    pub const fn blackmanharris() -> Self {
        Self::cosine_sum("blackmanharris", &[0.35875, 0.48829, 0.14128, 0.01168])
    }

    /// `(1 - |t|) cos(pi t) + sin(pi |t|) / pi`.
    pub const fn bohman() -> Self {
        Self::plain("bohman", curve::bohman)
    }

    /// All ones.
    pub const fn boxcar() -> Self {
        Self { name: "boxcar", curve: None, constants: [0.0; 3], coefficients: &[], periodic: false, mirrored: true }
    }

    /// Half a period of a sine, which would meet 0 half a sample beyond each end.
    pub const fn cosine() -> Self {
        Self::plain("cosine", curve::cosine)
    }

    /// `exp(-d / tau)`.
    ///
    /// # Errors
    /// Unless `tau` is above 0.
    pub const fn exponential(tau: f64) -> Result<Self, WindowError> {
        check!(positive("tau", tau));
        Ok(Self::new("exponential", curve::exponential, [tau, 0.0, 0.0]))
    }

    /// `exp(-|n - center| / tau)` at sample `n`. It cannot be symmetric, so it counts as periodic.
    ///
    /// # Errors
    /// Unless `tau` is above 0 and `center` is finite.
    pub const fn exponential_at(center: f64, tau: f64) -> Result<Self, WindowError> {
        check!(positive("tau", tau));
        check!(finite("center", center));
        Ok(Self { periodic: true, mirrored: false, ..Self::new("exponential", curve::exponential, [tau, center, 0.0]) })
    }

    /// The five-term flat-top window, for reading the amplitude of a tone between bins.
    pub const fn flattop() -> Self {
        Self::cosine_sum("flattop", &[0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368])
    }

    /// `exp(-(d / std)^2 / 2)`.
    ///
    /// # Errors
    /// Unless `std` is above 0.
    pub const fn gaussian(std: f64) -> Result<Self, WindowError> {
        check!(positive("std", std));
        Ok(Self::new("gaussian", curve::gaussian, [std, 0.0, 0.0]))
    }

    /// The sum of `coefficients[k] cos(k pi t)`.
    ///
    /// # Errors
    /// Without coefficients, or when their magnitudes do not add up to a finite `f32`.
    pub const fn general_cosine(coefficients: &'a [f64]) -> Result<Self, WindowError> {
        if coefficients.is_empty() {
            return Err(WindowError(Fault::NoCoefficients));
        }
        let (mut rest, mut total) = (coefficients, 0.0);
        while let [coefficient, others @ ..] = rest {
            total += coefficient.abs();
            check!(weight("coefficients", *coefficient, total));
            rest = others;
        }
        Ok(Self::cosine_sum("general_cosine", coefficients))
    }

    /// `exp(-(d / sig)^(2 p) / 2)`.
    ///
    /// # Errors
    /// Unless `p` and `sig` are above 0.
    pub const fn general_gaussian(p: f64, sig: f64) -> Result<Self, WindowError> {
        check!(positive("p", p));
        check!(positive("sig", sig));
        Ok(Self::new("general_gaussian", curve::general_gaussian, [p, sig, 0.0]))
    }

    /// `alpha + (1 - alpha) cos(pi t)`.
    ///
    /// # Errors
    /// When the window would not be finite in `f32`.
    pub const fn general_hamming(alpha: f64) -> Result<Self, WindowError> {
        check!(weight("alpha", alpha, alpha.abs() + (1.0 - alpha).abs()));
        Ok(Self::new("general_hamming", curve::raised_cosine, [alpha, 0.0, 0.0]))
    }

    /// `0.54 + 0.46 cos(pi t)`.
    pub const fn hamming() -> Self {
        Self::new("hamming", curve::raised_cosine, [0.54, 0.0, 0.0])
    }

    /// `0.5 + 0.5 cos(pi t)`.
    pub const fn hann() -> Self {
        Self::new("hann", curve::raised_cosine, [0.5, 0.0, 0.0])
    }

    /// `I0(beta sqrt(1 - t^2)) / I0(beta)`, which stays finite at any `beta`.
    ///
    /// # Errors
    /// Unless `beta` is 0 or more.
    pub fn kaiser(beta: f64) -> Result<Self, WindowError> {
        finite("beta", beta)?;
        if beta < 0.0 {
            return Err(WindowError(Fault::Negative { parameter: "beta", value: beta }));
        }
        Ok(Self::new("kaiser", kaiser::curve, kaiser::constants(beta)))
    }

    /// `sin(pi t) / (pi t)`.
    pub const fn lanczos() -> Self {
        Self::plain("lanczos", curve::lanczos)
    }

    /// Nuttall's four-term window with the lowest side lobes, at -98 dB.
    pub const fn nuttall() -> Self {
        Self::cosine_sum("nuttall", &[0.3635819, 0.4891775, 0.1365995, 0.0106411])
    }

    /// The cubic B-spline.
    pub const fn parzen() -> Self {
        Self::plain("parzen", curve::parzen)
    }

    /// Kaldi's default: Hann to the power 0.85.
    pub const fn povey() -> Self {
        Self::plain("povey", curve::povey)
    }

    /// The triangle whose ends are above 0.
    pub const fn triang() -> Self {
        Self::plain("triang", curve::triang)
    }

    /// Ones between cosine edges that together take the fraction `alpha` of the window. As in SciPy, it is a boxcar up
    /// to 0 and Hann from 1 on.
    ///
    /// # Errors
    /// Unless `alpha` is finite.
    pub const fn tukey(alpha: f64) -> Result<Self, WindowError> {
        check!(finite("alpha", alpha));
        Ok(Self::new("tukey", curve::tukey, [if alpha > 1.0 { 1.0 } else { alpha }, 0.0, 0.0]))
    }
}
