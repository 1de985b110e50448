//! `scale`, `abs` and `log`: functions of one value.

use std::f64::consts::{LOG2_E, LOG10_E};

use skewless_core::__private::Opcode;

use super::{Chain, Keys, Result};
use crate::compile::chain::Domain;
use crate::compile::keys::Either;
use crate::compile::program::float;

pub fn scale(chain: &mut Chain, keys: &Keys) -> Result<()> {
    if chain.frames.is_some() {
        chain.need_floats(keys)?;
        chain.map_values(Opcode::Scale, [float(keys.get("gain", 1.0)?), float(keys.get("offset", 0.0)?)]);
        return Ok(());
    }
    let channels = chain.channels.len();
    let (gains, offsets) = (per_channel(keys, "gain", 1.0, channels)?, per_channel(keys, "offset", 0.0, channels)?);
    let is_plain_gain = gains.iter().all(|&gain| gain == gains[0]) && offsets.iter().all(|&offset| offset == 0.0);
    if is_plain_gain && !chain.has_sample_steps() && ((chain.gain * gains[0]) as f32).is_normal() {
        chain.gain *= gains[0];
    } else {
        chain.sample_step(
            Opcode::ScaleSamples,
            gains.into_iter().zip(offsets).flat_map(|(gain, offset)| [gain, offset]).map(float),
            0,
        );
    }
    Ok(())
}

fn per_channel(keys: &Keys, key: &str, default: f64, channels: usize) -> Result<Vec<f64>> {
    match keys.get::<Either<f64, Vec<f64>>>(key, Either::First(default))? {
        Either::First(value) => Ok(vec![value; channels]),
        Either::Second(values) if values.len() == channels => Ok(values),
        Either::Second(values) => {
            Err(keys.key_error(key, format_args!("has {} values for {channels} channels", values.len())))
        }
    }
}

pub fn abs(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_floats(keys)?;
    chain.map_values(Opcode::Abs, []);
    Ok(())
}

pub fn log(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_floats(keys)?;
    let table = describe_log(chain, keys)?;
    chain.map_values(Opcode::Log, table.map(float));
    Ok(())
}

/// Describes the value as logarithms, and returns their offset, their floor and what multiplies the natural one.
pub fn describe_log(chain: &mut Chain, keys: &Keys) -> Result<[f64; 3]> {
    let gains =
        [("ln", 1.0), ("log2", LOG2_E), ("log10", LOG10_E), ("db", 10.0 * LOG10_E), ("amplitude_db", 20.0 * LOG10_E)];
    let table = [keys.get("offset", 0.0)?, keys.positive("floor", 1e-10)?, keys.choice("scale", &gains)?];
    chain.value.names.iter_mut().for_each(|name| name.insert_str(0, "log_"));
    chain.value.domain = Domain::Features;
    Ok(table)
}
