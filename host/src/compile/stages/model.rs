//! `normalize`, `normalize_clip`, `top_db` and `quantize`: what a model expects of its input.

use skewless_core::__private::Opcode;
use skewless_core::dtype::DType;

use super::{Chain, Keys, Result};
use crate::compile::chain::Domain;
use crate::compile::keys::Either;
use crate::compile::program::{Call, float};

pub fn normalize(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_floats(keys)?;
    let table = read_normalization(chain, keys)?.into_iter().flatten();
    let call = chain.program.call(Opcode::Normalize, table.map(float));
    chain.map_whole(call);
    // Each value now has a scale of its own.
    chain.value.domain = Domain::Features;
    Ok(())
}

/// The mean and the gain of each feature.
pub fn read_normalization(chain: &Chain, keys: &Keys) -> Result<Vec<[f64; 2]>> {
    let features = chain.channel_rows() * chain.width();
    let (means, stds) = (per_feature(keys, "mean", 0.0, features)?, per_feature(keys, "std", 1.0, features)?);
    if let Some(feature) = stds.iter().position(|&std| std <= 0.0 || !((1.0 / std) as f32).is_normal()) {
        return Err(keys
            .key_error("std", format_args!("is {} for feature {feature}, which cannot be divided by", stds[feature]))
            .with_help("use 1 for a constant feature"));
    }
    Ok(means.into_iter().zip(stds).map(|(mean, std)| [mean, 1.0 / std]).collect())
}

fn per_feature(keys: &Keys, key: &str, default: f64, features: usize) -> Result<Vec<f64>> {
    match keys.get::<Either<f64, Vec<f64>>>(key, Either::First(default))? {
        Either::First(value) => Ok(vec![value; features]),
        Either::Second(values) if values.len() == features => Ok(values),
        Either::Second(values) => Err(keys
            .key_error(key, format_args!("has {} values, but a frame has {features} features", values.len()))
            .with_help("run `skewless fit` again after changing the stages before it")),
    }
}

pub fn normalize_clip(chain: &mut Chain, keys: &Keys) -> Result<()> {
    need_clip(chain, keys)?;
    let columns = if keys.get("per_feature", true)? { chain.channel_rows() * chain.width() } else { 1 };
    let table =
        [columns as u32, u32::from(keys.get::<bool>("variance", true)?), float(keys.positive("epsilon", 1e-6)?)];
    let call = chain.program.call(Opcode::NormalizeClip, table);
    chain.map_whole(call);
    chain.value.domain = Domain::Features;
    Ok(())
}

pub fn top_db(chain: &mut Chain, keys: &Keys) -> Result<()> {
    need_clip(chain, keys)?;
    let call = chain.program.call(Opcode::TopDb, [float(keys.positive("range", 80.0)?)]);
    chain.map_whole(call);
    Ok(())
}

fn need_clip(chain: &mut Chain, keys: &Keys) -> Result<()> {
    if chain.stack.is_none() {
        return Err(keys
            .error(format_args!(
                "{} needs the whole clip, and a device that streams sees one frame at a time",
                keys.subject
            ))
            .with_help("put it after a `stack` stage, whose frames are then the clip"));
    }
    chain.need_floats(keys)
}

pub fn quantize(chain: &mut Chain, keys: &Keys) -> Result<()> {
    if chain.depth > 0 {
        return Err(keys.error("quantize cannot stand inside a branch").with_help("move it after the `branch` stage"));
    }
    chain.need_floats(keys)?;
    let (scale, zero_point) = read_quantization(keys)?;
    let call = chain.program.call(Opcode::Quantize, [float(scale), zero_point as u32]);
    pack_bytes(chain, call, zero_point);
    Ok(())
}

/// The scale and the zero point.
pub fn read_quantization(keys: &Keys) -> Result<(f64, i8)> {
    let scale = keys.positive("scale", None)?;
    let zero_point =
        i8::try_from(keys.get::<i64>("zero_point", 0)?).map_err(|_| keys.refuse("zero_point", "from -128 to 127"))?;
    Ok((scale, zero_point))
}

/// Applies a kernel that makes an `i8` of each value.
pub fn pack_bytes(chain: &mut Chain, call: Call, zero_point: i8) {
    chain.zero_point = zero_point;
    let input = chain.whole();
    chain.value.rows = vec![chain.program.apply(call, input, input.len.div_ceil(4))];
    (chain.value.dtype, chain.value.domain) = (DType::I8, Domain::Features);
}
