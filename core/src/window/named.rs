//! Windows chosen at run time, as from a configuration file.

use super::{Fault, Window, WindowError};

/// The parameters for [`Window::from_name`]. Set only those that the window takes.
///
/// ```
/// use skewless_core::window::{Parameters, Window};
///
/// let mut parameters = Parameters::default();
/// parameters.beta = Some(8.6);
/// assert_eq!(Window::from_name("kaiser", true, parameters)?.name(), "kaiser");
/// assert!(Window::from_name("hann", true, parameters).is_err());
/// # Ok::<(), skewless_core::window::WindowError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Parameters<'a> {
    /// For `general_hamming`, 0.54 by default, and `tukey`, 0.5 by default.
    pub alpha: Option<f64>,
    /// For `kaiser`, 12 by default.
    pub beta: Option<f64>,
    /// For a periodic `exponential`, its middle by default.
    pub center: Option<f64>,
    /// Needed for `general_cosine`.
    pub coefficients: Option<&'a [f64]>,
    /// Needed for `general_gaussian`.
    pub p: Option<f64>,
    /// Needed for `general_gaussian`.
    pub sig: Option<f64>,
    /// For `gaussian`, 1 by default.
    pub std: Option<f64>,
    /// For `exponential`, 1 by default.
    pub tau: Option<f64>,
}

impl Parameters<'_> {
    fn first_given(&self) -> Option<&'static str> {
        let Self { alpha, beta, center, coefficients, p, sig, std, tau } = *self;
        [("alpha", alpha), ("beta", beta), ("center", center), ("p", p), ("sig", sig), ("std", std), ("tau", tau)]
            .into_iter()
            .find_map(|(name, value)| value.and(Some(name)))
            .or(coefficients.and(Some("coefficients")))
    }
}

fn needed<T>(value: &mut Option<T>, window: &'static str, parameter: &'static str) -> Result<T, WindowError> {
    value.take().ok_or(WindowError(Fault::Missing { window, parameter }))
}

/// One list makes both the names and the constructors, so that a message with the names links no window.
macro_rules! by_name {
    (|$given:ident| $($name:literal => $window:expr,)*) => {
        const NAMES: &[&str] = &[$($name),*];

        /// Takes the parameters that the window uses out of those given.
        fn construct<'a>(name: &str, $given: &mut Parameters<'a>) -> Result<Window<'a>, WindowError> {
            match name {
                $($name => Ok($window),)*
                _ => Err(WindowError(Fault::UnknownName)),
            }
        }
    };
}

by_name! { |given|
    "barthann" => Window::barthann(),
    "bartlett" => Window::bartlett(),
    "blackman" => Window::blackman(),
    "blackmanharris" => Window::blackmanharris(),
    "bohman" => Window::bohman(),
    "boxcar" => Window::boxcar(),
    "cosine" => Window::cosine(),
    "exponential" => match (given.center.take(), given.tau.take().unwrap_or(1.0)) {
        (Some(center), tau) => Window::exponential_at(center, tau)?,
        (None, tau) => Window::exponential(tau)?,
    },
    "flattop" => Window::flattop(),
    "gaussian" => Window::gaussian(given.std.take().unwrap_or(1.0))?,
    "general_cosine" => Window::general_cosine(needed(&mut given.coefficients, "general_cosine", "coefficients")?)?,
    "general_gaussian" => Window::general_gaussian(
        needed(&mut given.p, "general_gaussian", "p")?,
        needed(&mut given.sig, "general_gaussian", "sig")?,
    )?,
    "general_hamming" => Window::general_hamming(given.alpha.take().unwrap_or(0.54))?,
    "hamming" => Window::hamming(),
    "hann" => Window::hann(),
    "kaiser" => Window::kaiser(given.beta.take().unwrap_or(12.0))?,
    "lanczos" => Window::lanczos(),
    "nuttall" => Window::nuttall(),
    "parzen" => Window::parzen(),
    "povey" => Window::povey(),
    "triang" => Window::triang(),
    "tukey" => Window::tukey(given.alpha.take().unwrap_or(0.5))?,
}

impl<'a> Window<'a> {
    /// The names that [`from_name`](Self::from_name) knows, in alphabetical order.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        NAMES.iter().copied()
    }

    /// The window whose constructor has this `name`, `symmetric` or else periodic.
    ///
    /// # Errors
    /// For an unknown name, for a parameter that is invalid, missing or not one of this window's, and for a center on a
    /// symmetric window.
    pub fn from_name(name: &str, symmetric: bool, parameters: Parameters<'a>) -> Result<Self, WindowError> {
        let mut unused = parameters;
        let window = construct(name, &mut unused)?;
        if let Some(parameter) = unused.first_given() {
            return Err(WindowError(Fault::Unused { window: window.name, parameter }));
        }
        match parameters.center {
            Some(center) if symmetric => Err(WindowError(Fault::SymmetricCenter { center })),
            _ => Ok(if symmetric { window } else { window.periodic() }),
        }
    }
}
