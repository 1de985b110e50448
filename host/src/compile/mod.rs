//! From TOML to a plan.
//!
//! Each stage checks its keys against what the stages before it made, computes its tables and adds steps to a chain.
//! Tables are computed in `f64` with `libm` and rounded once, so a TOML compiles to the same bytes on every machine.

mod assemble;
mod chain;
mod fft;
mod fixed;
mod keys;
mod layout;
mod program;
mod stages;

use skewless_core::dtype::DType;
use toml::de::DeTable;

use chain::Chain;
use keys::{Either, Keys};
pub use keys::{Source, suggest};

use crate::{Error, ErrorKind, Result, Stage};

/// The newest meaning of a pipeline's TOML that this release knows.
const EDITION: i64 = 1;
/// The most channels of an input.
const MAX_CHANNELS: usize = 256;

/// What the device delivers.
pub struct Input {
    rate: f64,
    channels: usize,
    dtype: DType,
    pub names: Option<Vec<String>>,
}

/// What a TOML says about its plan beyond the plan's own words.
pub struct Description {
    pub input: Input,
    pub stages: Vec<Stage>,
    pub shape: Vec<usize>,
    /// The parts of the features' names, by axis. An empty list stands for no axis.
    pub names: [Vec<String>; 3],
    /// The input samples, in each channel, until the first output.
    pub latency: usize,
}

/// The plan of `source`, without metadata, and its description.
pub fn compile(source: Source<'_>) -> Result<(Vec<u32>, Description)> {
    let document =
        DeTable::parse(source.text).map_err(|error| source.error(error.span().unwrap_or(0..0), error.message()))?;
    let keys = Keys::root(source, document.get_ref());
    check_edition(&keys)?;
    let keys = keys.only("the pipeline", &["edition", "arithmetic", "input", "stages"])?;
    let input = read_input(keys.get("input", None)?)?;

    let channels =
        input.names.clone().unwrap_or_else(|| (0..input.channels).map(|index| format!("ch{index}")).collect());
    let mut chain = Chain::new(input.rate, channels, if input.dtype == DType::I16 { 1.0 / 32768.0 } else { 1.0 });
    chain.form = fixed::begin(&keys, input.dtype)?;
    let mut stages = Vec::new();
    for stage in keys.get::<Vec<Keys>>("stages", None)? {
        let tables_before = chain.program.pool.len();
        let op = stages::add(&mut chain, stage)?;
        let table_bytes = 4 * (chain.program.pool.len() - tables_before);
        stages.push(Stage { op, shape: chain.shape(), dtype: fixed::dtype(&chain), table_bytes });
    }
    fixed::end(&mut chain, &keys)?;
    let words = assemble::assemble(&mut chain, &input, &keys)?;
    let (shape, latency) = (chain.shape(), latency(&chain));
    let times = (0..chain.stack.map_or(0, |(frames, _)| frames)).map(|frame| format!("t{frame}")).collect();
    let channels = if chain.channel_rows() > 1 { chain.channels } else { Vec::new() };
    Ok((words, Description { input, stages, shape, names: [times, channels, chain.value.names], latency }))
}

fn check_edition(keys: &Keys) -> Result<()> {
    match keys.optional("edition")? {
        Some(EDITION) => Ok(()),
        Some(newer @ EDITION..) => {
            let error = keys.key_error("edition", format_args!("is {newer}, but this release knows only {EDITION}"));
            let location = error.location().unwrap_or_default();
            Err(Error::new(ErrorKind::NewerVersion, error.message()).at(location).with_help("upgrade skewless"))
        }
        Some(_) => Err(keys.refuse("edition", EDITION)),
        None => Err(keys.error("the pipeline needs the key `edition`").with_help("start the file with `edition = 1`")),
    }
}

fn read_input(keys: Keys) -> Result<Input> {
    let keys = keys.only("the input", &["rate", "channels", "dtype"])?;
    let rate = keys.positive("rate", None)?;
    let dtypes = [("i16", DType::I16), ("i32", DType::I32), ("f32", DType::F32)];
    let dtype = keys.lookup("dtype", keys.get("dtype", None)?, &dtypes)?;
    let Either::Second(names) = keys.get::<Either<i64, Vec<&str>>>("channels", None)? else {
        return Ok(Input { rate, channels: keys.count("channels", 1..=MAX_CHANNELS, None)?, dtype, names: None });
    };
    if !(1..=MAX_CHANNELS).contains(&names.len()) {
        return Err(
            keys.key_error("channels", format_args!("must have 1 to {MAX_CHANNELS} names, not {}", names.len()))
        );
    }
    if let Some((_, name)) =
        names.iter().enumerate().find(|&(index, name)| name.trim().is_empty() || names[..index].contains(name))
    {
        return Err(
            keys.key_error("channels", format_args!("needs names that are distinct and not blank, unlike \"{name}\""))
        );
    }
    Ok(Input { rate, channels: names.len(), dtype, names: Some(names.into_iter().map(str::to_owned).collect()) })
}

fn latency(chain: &Chain) -> usize {
    let (framing, _) = chain.frames.expect("an assembled chain has frames");
    let last_frame_end = chain.wait * framing.hop + framing.length - framing.lead();
    let mirrored = framing.margin() * (framing.lead() + 1);
    (last_frame_end.max(mirrored) - 1).saturating_mul(chain.decimation).saturating_add(1)
}
