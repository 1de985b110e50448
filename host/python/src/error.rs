//! The libraries' errors as Python's exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use skewless::ErrorKind;

use crate::options::as_keywords;

/// The exception for `error`: the matching `OSError` if the system refused, and otherwise `ValueError`.
pub fn raise(error: skewless::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(kind) => std::io::Error::new(kind, describe(&error)).into(),
        _ => PyValueError::new_err(describe(&error)),
    }
}

/// The text of `error`, for a reader who writes Python.
pub fn describe(error: &skewless::Error) -> String {
    compose(error.location(), error.message(), error.help())
}

/// The text of an error or a warning, with keywords where the command line has flags.
pub fn compose(location: Option<&str>, message: &str, help: Option<&str>) -> String {
    let location = location.map(|location| format!("{location}: ")).unwrap_or_default();
    let help = help.map(|help| format!("\n  help: {help}")).unwrap_or_default();
    location + &as_keywords(&format!("{message}{help}"))
}

/// The exception for an error of the core, all of which are about a value.
pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}
