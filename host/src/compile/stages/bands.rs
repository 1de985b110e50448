//! `bands`: sums of the bins between edges.

use skewless_core::__private::Opcode;

use super::spectrum::{first_bin_above, first_bin_from, frequency_range, need_spectrum};
use super::{Chain, Keys, Result};

pub fn bands(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let spectrum = need_spectrum(chain, keys)?;
    let edges: Vec<f64> = match keys.optional::<Vec<f64>>("edges")? {
        Some(_) if ["count", "low", "high"].iter().any(|key| keys.has(key)) => {
            return Err(keys.key_error("edges", "leaves no use for `count`, `low` or `high`"));
        }
        Some(edges) => {
            let is_within = edges.iter().all(|edge| (spectrum.low..=spectrum.high).contains(edge));
            if edges.len() < 2 || !is_within || !edges.is_sorted_by(|low, high| low < high) {
                let range =
                    format_args!("two or more rising frequencies from {} to {} Hz", spectrum.low, spectrum.high);
                return Err(keys.refuse("edges", range));
            }
            edges
        }
        None => {
            let count = keys.count("count", 1..=chain.width(), None)?;
            let (low, high) = frequency_range(keys, spectrum.low, spectrum.high)?;
            (0..=count).map(|edge| low + (high - low) * edge as f64 / count as f64).collect()
        }
    };
    // A bin on an edge belongs to the band above it, or to the last band.
    let last = edges.len() - 1;
    let bound = |(index, hz): (usize, &f64)| {
        let bin = if index == last { first_bin_above } else { first_bin_from }(hz / spectrum.spacing);
        bin.clamp(spectrum.numbers.start, spectrum.numbers.end) - spectrum.numbers.start
    };
    let bounds: Vec<usize> = edges.iter().enumerate().map(bound).collect();
    if let Some(band) = bounds.windows(2).position(|pair| pair[0] == pair[1]) {
        return Err(keys
            .error(format_args!("band {band}, from {} to {} Hz, covers no FFT bin", edges[band], edges[band + 1]))
            .with_help(format_args!(
                "the bins are {} Hz apart; use wider bands or a larger FFT size",
                spectrum.spacing
            )));
    }
    let call = chain.program.call(Opcode::Bands, bounds.windows(2).map(|pair| (pair[1] - pair[0]) as u32));
    chain.narrow(bounds[0]..bounds[last]);
    chain.map_rows(|program, row| program.apply(call, row, last));
    chain.number_features("band", last);
    Ok(())
}
