//! The one table from a stage's `op` to its keys and its compiler.

mod bands;
mod branch;
mod dct;
mod elementwise;
mod filter;
mod frame;
mod mel;
mod model;
mod samples;
mod sequence;
mod spectrum;
mod stats;
mod window;

use super::chain::Chain;
use super::keys::{Keys, suggest};
use super::program::MAX_STEPS;
use crate::Result;

/// The most stages in a pipeline, with those in branches.
const MAX_STAGES: usize = 256;

type Compiler = fn(&mut Chain, &Keys) -> Result<()>;

const STAGES: &[(&str, &[&str], Compiler)] = &[
    ("scale", &["gain", "offset"], elementwise::scale),
    ("magnitude", &["of", "keep"], samples::magnitude),
    ("lowpass", &["cutoff", "order", "start"], filter::lowpass),
    ("highpass", &["cutoff", "order", "start"], filter::highpass),
    ("bandpass", &["low", "high", "order", "start"], filter::bandpass),
    ("decimate", &["factor", "start"], filter::decimate),
    ("preemphasis", &["coefficient"], samples::preemphasis),
    ("frame", &["length", "hop", "pad", "fill"], frame::frame),
    ("remove_dc", &[], samples::remove_dc),
    ("abs", &[], elementwise::abs),
    ("window", window::STAGE_KEYS, window::window),
    ("spectrum", &["size", "power", "low", "high"], spectrum::spectrum),
    ("welch", &["length", "hop", "window", "size", "remove_dc", "scaling", "low", "high"], spectrum::welch),
    ("mel", &["bands", "low", "high", "scale", "triangles", "norm", "allow_empty"], mel::mel),
    ("bands", &["count", "edges", "low", "high"], bands::bands),
    ("centroid", &[], stats::centroid),
    ("peak_frequency", &[], stats::peak_frequency),
    ("log", &["floor", "offset", "scale"], elementwise::log),
    ("dct", &["keep", "norm", "lifter"], dct::dct),
    ("stats", &["names"], stats::stats),
    ("branch", &["branches"], branch::branch),
    ("deltas", &["order", "width"], sequence::deltas),
    ("stack", &["frames", "hop", "pad", "fill"], sequence::stack),
    ("top_db", &["range"], model::top_db),
    ("normalize_clip", &["per_feature", "variance", "epsilon"], model::normalize_clip),
    ("normalize", &["mean", "std"], model::normalize),
    ("quantize", &["scale", "zero_point"], model::quantize),
];

/// Adds the stage that `keys` describe, and returns its `op`.
pub fn add(chain: &mut Chain, keys: Keys) -> Result<&'static str> {
    let name: &str = keys.get("op", None)?;
    let Some(&(op, known, compile)) = STAGES.iter().find(|stage| stage.0 == name) else {
        let help = suggest(name, STAGES.iter().map(|stage| stage.0));
        return Err(keys.key_error("op", format_args!("cannot be \"{name}\"")).with_help(help));
    };
    let keys = keys.only(op, &[&["op"], known].concat())?;
    chain.stage_count += 1;
    if chain.stage_count > MAX_STAGES {
        return Err(keys.error(format_args!("a pipeline has at most {MAX_STAGES} stages")));
    }
    compile(chain, &keys)?;
    if chain.program.is_too_large() {
        return Err(too_large(&keys));
    }
    Ok(op)
}

fn too_large(keys: &Keys) -> crate::Error {
    keys.error(format_args!(
        "{} takes the plan past its limits: {MAX_STEPS} steps, 16 MiB of tables or 16 MiB of RAM",
        keys.subject
    ))
    .with_help("use fewer channels, features, segments or stacked frames")
}
