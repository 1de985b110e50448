//! The one table from a stage's `op` to its keys and its compiler.

mod bands;
mod branch;
pub mod dct;
pub mod elementwise;
mod filter;
pub mod frame;
pub mod mel;
pub mod model;
mod samples;
pub mod sequence;
pub mod spectrum;
mod stats;
pub mod window;

use super::chain::Chain;
use super::fixed;
use super::keys::{Keys, suggest};
use super::program::MAX_STEPS;
use crate::Result;

/// The most stages in a pipeline, with those in branches.
const MAX_STAGES: usize = 256;

/// A stage's `op`, its keys and its compiler.
pub type Entry = (&'static str, &'static [&'static str], fn(&mut Chain, &Keys) -> Result<()>);

const STAGES: &[Entry] = &[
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
    let (op, known, compile) = find(&keys, chain.form.is_some())?;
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

/// The entry for the stage's `op`, in the pipeline's arithmetic.
fn find(keys: &Keys, is_fixed: bool) -> Result<Entry> {
    let name: &str = keys.get("op", None)?;
    let [float, integer] = [STAGES, fixed::STAGES].map(|table| table.iter().find(|stage| stage.0 == name).copied());
    let names = if is_fixed { fixed::STAGES } else { STAGES }.iter().map(|stage| stage.0);
    match (is_fixed, float, integer) {
        (false, Some(entry), _) | (true, None, Some(entry)) => Ok(entry),
        (true, Some((_, known, _)), Some((op, _, compile))) => Ok((op, known, compile)),
        (true, Some(_), None) => Err(keys.error(format_args!("{name} has no integer form")).with_help(format_args!(
            "remove it or the line arithmetic = \"fixed\", which allows {}",
            names.collect::<Vec<_>>().join(", ")
        ))),
        (false, None, Some(_)) => Err(keys
            .error(format_args!("{name} works only in integers"))
            .with_help("add the line arithmetic = \"fixed\" after the edition")),
        (_, None, None) => {
            Err(keys.key_error("op", format_args!("cannot be \"{name}\"")).with_help(suggest(name, names)))
        }
    }
}

fn too_large(keys: &Keys) -> crate::Error {
    keys.error(format_args!(
        "{} takes the plan past its limits: {MAX_STEPS} steps, 16 MiB of tables or 16 MiB of RAM",
        keys.subject
    ))
    .with_help("use fewer channels, features, segments or stacked frames")
}
