//! `stats`, `centroid` and `peak_frequency`: a few numbers that sum up a row.

use skewless_core::__private::{Opcode, Statistic};

use super::spectrum::need_spectrum;
use super::{Chain, Keys, Result};
use crate::compile::chain::Domain;
use crate::compile::program::{Call, float};

const STATISTICS: &[(&str, Statistic)] = &[
    ("mean", Statistic::Mean),
    ("rms", Statistic::Rms),
    ("std", Statistic::Std),
    ("min", Statistic::Min),
    ("max", Statistic::Max),
    ("peak_to_peak", Statistic::PeakToPeak),
    ("crest_factor", Statistic::CrestFactor),
    ("skew", Statistic::Skew),
    ("kurtosis", Statistic::Kurtosis),
    ("zero_crossings", Statistic::ZeroCrossings),
];

pub fn stats(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_frame_stage(keys)?;
    chain.need_floats(keys)?;
    let names: Vec<&str> = keys.get("names", None)?;
    let table =
        names.iter().map(|name| Ok(keys.lookup("names", name, STATISTICS)? as u32)).collect::<Result<Vec<_>>>()?;
    if table.is_empty() || (1..table.len()).any(|index| table[..index].contains(&table[index])) {
        return Err(keys.refuse("names", "one or more statistics, each once"));
    }
    let call = chain.program.call(Opcode::Stats, table);
    summarize(chain, call, &names);
    Ok(())
}

pub fn centroid(chain: &mut Chain, keys: &Keys) -> Result<()> {
    frequency(chain, keys, Opcode::Centroid)
}

pub fn peak_frequency(chain: &mut Chain, keys: &Keys) -> Result<()> {
    frequency(chain, keys, Opcode::PeakFrequency)
}

fn frequency(chain: &mut Chain, keys: &Keys, opcode: Opcode) -> Result<()> {
    let bins = need_spectrum(chain, keys)?;
    chain.settle();
    let call = chain.program.call(opcode, [bins.numbers.start as f64 * bins.spacing, bins.spacing].map(float));
    summarize(chain, call, &[keys.subject]);
    Ok(())
}

fn summarize(chain: &mut Chain, call: Call, names: &[&str]) {
    chain.map_rows(|program, row| program.apply(call, row, names.len()));
    chain.value.names = names.iter().map(|&name| name.to_owned()).collect();
    chain.value.domain = Domain::Features;
}
