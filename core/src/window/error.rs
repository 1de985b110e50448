use core::fmt;

use super::Window;

/// Why a window could not be described.
///
/// ```
/// use skewless_core::window::Window;
///
/// let error = Window::kaiser(-5.0).unwrap_err();
/// assert_eq!(error.to_string(), "beta must be 0 or more, not -5.0");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct WindowError(pub(super) Fault);

impl WindowError {
    /// What went wrong.
    pub const fn kind(&self) -> WindowErrorKind {
        match self.0 {
            Fault::NonFinite { .. } => WindowErrorKind::NonFinite,
            Fault::NotPositive { .. }
            | Fault::Negative { .. }
            | Fault::TooLarge { .. }
            | Fault::NoCoefficients
            | Fault::SymmetricCenter { .. } => WindowErrorKind::InvalidParameter,
            Fault::UnknownName => WindowErrorKind::UnknownName,
            Fault::Missing { .. } => WindowErrorKind::MissingParameter,
            Fault::Unused { .. } => WindowErrorKind::UnusedParameter,
        }
    }
}

/// The kinds of [`WindowError`].
///
/// ```
/// use skewless_core::window::{Window, WindowErrorKind};
///
/// assert_eq!(Window::gaussian(f64::NAN).unwrap_err().kind(), WindowErrorKind::NonFinite);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum WindowErrorKind {
    /// A parameter is NaN or infinite.
    NonFinite,
    /// A parameter is outside its range, there are no coefficients, or a symmetric window was given a center.
    InvalidParameter,
    /// The name is not among [`Window::names`].
    UnknownName,
    /// The window needs a parameter that has no default.
    MissingParameter,
    /// The window does not take a parameter that was given.
    UnusedParameter,
}

/// The values that a message names. A `parameter` is named as in [`Parameters`](super::Parameters).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Fault {
    NonFinite { parameter: &'static str, value: f64 },
    NotPositive { parameter: &'static str, value: f64 },
    Negative { parameter: &'static str, value: f64 },
    TooLarge { parameter: &'static str, value: f64 },
    NoCoefficients,
    SymmetricCenter { center: f64 },
    UnknownName,
    Missing { window: &'static str, parameter: &'static str },
    Unused { window: &'static str, parameter: &'static str },
}

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::NonFinite { parameter, value } => write!(f, "{parameter} must be finite, not {value:?}"),
            Fault::NotPositive { parameter, value } => write!(f, "{parameter} must be above 0, not {value:?}"),
            Fault::Negative { parameter, value } => write!(f, "{parameter} must be 0 or more, not {value:?}"),
            Fault::TooLarge { parameter, value } => {
                write!(f, "the window would overflow with {value:?} in {parameter}")
            }
            Fault::NoCoefficients => f.write_str("a cosine sum needs at least one coefficient"),
            Fault::SymmetricCenter { center } => {
                write!(f, "a symmetric window cannot have a center ({center:?}); leave it out, or make it periodic")
            }
            Fault::UnknownName => {
                f.write_str("unknown window; the names are")?;
                Window::names()
                    .enumerate()
                    .try_for_each(|(i, name)| write!(f, "{} {name}", if i > 0 { "," } else { "" }))
            }
            Fault::Missing { window, parameter } => write!(f, "the {window} window needs `{parameter}`"),
            Fault::Unused { window, parameter } => write!(f, "the {window} window takes no `{parameter}`"),
        }
    }
}

impl core::error::Error for WindowError {}

pub(super) const fn finite(parameter: &'static str, value: f64) -> Result<(), WindowError> {
    if value.is_finite() { Ok(()) } else { Err(WindowError(Fault::NonFinite { parameter, value })) }
}

pub(super) const fn positive(parameter: &'static str, value: f64) -> Result<(), WindowError> {
    if value <= 0.0 && value.is_finite() {
        Err(WindowError(Fault::NotPositive { parameter, value }))
    } else {
        finite(parameter, value)
    }
}

/// Checks a weight of a cosine sum, when the magnitudes of all weights so far add up to `total`.
pub(super) const fn weight(parameter: &'static str, value: f64, total: f64) -> Result<(), WindowError> {
    if total > f32::MAX as f64 && value.is_finite() {
        Err(WindowError(Fault::TooLarge { parameter, value }))
    } else {
        finite(parameter, value)
    }
}
