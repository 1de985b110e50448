//! `window`: tapering each frame.

use skewless_core::window::{Parameters, Window, WindowErrorKind};

use super::{Chain, Keys, Result};
use crate::compile::keys::{Either, suggest};

/// The stage's keys. Those after the first two describe the window itself.
pub const STAGE_KEYS: &[&str] =
    &["length", "align", "name", "symmetric", "alpha", "beta", "center", "coefficients", "p", "sig", "std", "tau"];

/// The most terms of a cosine sum.
const MAX_COEFFICIENTS: usize = 64;

pub fn window(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_signal(keys)?;
    chain.settle();
    let length = keys.count("length", 1..=chain.width(), chain.width())?;
    let start = keys.choice("align", &[("left", 0), ("center", (chain.width() - length) / 2)])?;
    chain.value.window = Some((start, described(keys, true, length)?));
    Ok(())
}

/// The weights of the window that another stage's `key` gives, as a name or a table. It is periodic by default.
pub fn nested(keys: &Keys, key: &str, length: usize) -> Result<Vec<f64>> {
    match keys.get::<Either<&str, Keys>>(key, Either::First("hann"))? {
        Either::First(name) => weights(keys, key, name, false, Parameters::default(), length),
        Either::Second(table) => described(&table.only("window", &STAGE_KEYS[2..])?, false, length),
    }
}

fn described(keys: &Keys, symmetric_by_default: bool, length: usize) -> Result<Vec<f64>> {
    let coefficients: Option<Vec<f64>> = keys.optional("coefficients")?;
    if coefficients.as_ref().is_some_and(|coefficients| coefficients.len() > MAX_COEFFICIENTS) {
        return Err(keys.refuse("coefficients", format_args!("at most {MAX_COEFFICIENTS} numbers")));
    }
    let mut parameters = Parameters::default();
    parameters.coefficients = coefficients.as_deref();
    let Parameters { alpha, beta, center, p, sig, std, tau, .. } = &mut parameters;
    for (key, value) in
        [("alpha", alpha), ("beta", beta), ("center", center), ("p", p), ("sig", sig), ("std", std), ("tau", tau)]
    {
        *value = keys.optional(key)?;
    }
    weights(keys, "name", keys.get("name", None)?, keys.get("symmetric", symmetric_by_default)?, parameters, length)
}

fn weights(
    keys: &Keys,
    key: &str,
    name: &str,
    symmetric: bool,
    parameters: Parameters,
    length: usize,
) -> Result<Vec<f64>> {
    match Window::from_name(name, symmetric, parameters) {
        Ok(window) => Ok(window.iter(length).collect()),
        Err(error) if error.kind() == WindowErrorKind::UnknownName => {
            Err(keys.key_error(key, format_args!("cannot be \"{name}\"")).with_help(suggest(name, Window::names())))
        }
        Err(error) => Err(keys.error(format_args!("{}: {error}", keys.subject))),
    }
}
