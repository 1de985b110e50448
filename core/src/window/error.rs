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
pub struct WindowError(pub(super) WindowErrorKind);

impl WindowError {
    /// What went wrong, with the values at fault.
    pub const fn kind(&self) -> WindowErrorKind {
        self.0
    }
}

/// The kinds of [`WindowError`]. A `parameter` is named as in [`Parameters`](super::Parameters).
///
/// ```
/// use skewless_core::window::{Window, WindowErrorKind};
///
/// let error = Window::gaussian(f64::NAN).unwrap_err();
/// assert!(matches!(error.kind(), WindowErrorKind::NotFinite { parameter: "std", .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum WindowErrorKind {
    /// The `value` of `parameter` is NaN or infinite.
    NotFinite { parameter: &'static str, value: f64 },
    /// The `value` of `parameter` is 0 or less.
    NotPositive { parameter: &'static str, value: f64 },
    /// The `value` of `parameter` is less than 0.
    Negative { parameter: &'static str, value: f64 },
    /// The `value` of `parameter` would take the window beyond the range of `f32`.
    TooLarge { parameter: &'static str, value: f64 },
    /// A cosine sum has no coefficients.
    NoCoefficients,
    /// A symmetric window was given a `center`.
    SymmetricCenter { center: f64 },
    /// The name is not among [`Window::names`].
    UnknownName,
    /// `window` needs `parameter`, which has no default.
    Missing { window: &'static str, parameter: &'static str },
    /// `window` does not take `parameter`.
    Unused { window: &'static str, parameter: &'static str },
}

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use WindowErrorKind as Kind;
        match self.0 {
            Kind::NotFinite { parameter, value } => write!(f, "{parameter} must be finite, not {value:?}"),
            Kind::NotPositive { parameter, value } => write!(f, "{parameter} must be above 0, not {value:?}"),
            Kind::Negative { parameter, value } => write!(f, "{parameter} must be 0 or more, not {value:?}"),
            Kind::TooLarge { parameter, value } => write!(f, "the window would overflow with {value:?} in {parameter}"),
            Kind::NoCoefficients => f.write_str("a cosine sum needs at least one coefficient"),
            Kind::SymmetricCenter { center } => {
                write!(f, "a symmetric window cannot have a center ({center:?}); leave it out, or make it periodic")
            }
            Kind::UnknownName => {
                f.write_str("unknown window; the names are")?;
                Window::names()
                    .enumerate()
                    .try_for_each(|(i, name)| write!(f, "{} {name}", if i > 0 { "," } else { "" }))
            }
            Kind::Missing { window, parameter } => write!(f, "the {window} window needs `{parameter}`"),
            Kind::Unused { window, parameter } => write!(f, "the {window} window takes no `{parameter}`"),
        }
    }
}

impl core::error::Error for WindowError {}

pub(super) const fn finite(parameter: &'static str, value: f64) -> Result<(), WindowError> {
    if value.is_finite() { Ok(()) } else { Err(WindowError(WindowErrorKind::NotFinite { parameter, value })) }
}

pub(super) const fn positive(parameter: &'static str, value: f64) -> Result<(), WindowError> {
    if value <= 0.0 && value.is_finite() {
        Err(WindowError(WindowErrorKind::NotPositive { parameter, value }))
    } else {
        finite(parameter, value)
    }
}

/// Checks a weight of a cosine sum, when the magnitudes of all weights so far add up to `total`.
pub(super) const fn weight(parameter: &'static str, value: f64, total: f64) -> Result<(), WindowError> {
    if total > f32::MAX as f64 && value.is_finite() {
        Err(WindowError(WindowErrorKind::TooLarge { parameter, value }))
    } else {
        finite(parameter, value)
    }
}
