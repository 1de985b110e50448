//! The host's features, which firmware must equal.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::apps::signals::Signals;
use crate::shell::{root, scratch};
use crate::skewless;

/// The bytes of all that `pipeline`, a preset or a path in the checkout, makes of `samples` from this sensor.
pub fn features(pipeline: &str, sensor: &Signals, samples: &[i16]) -> Result<Vec<u8>> {
    let [log, array] = ["samples.csv", "features.npy"].map(|name| scratch("oracle").map(|folder| folder.join(name)));
    let (log, array) = (log?, array?);
    fs::write(&log, sensor.csv(samples))?;
    let mut extract = skewless::command(&format!("extract {pipeline} --rate {}", sensor.rate))?;
    let output = extract.current_dir(root()).arg(log).arg("-o").arg(&array).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let mut file = fs::read(array)?;
    let header_len = file.get(8..).and_then(<[u8]>::first_chunk).context("the array has no header")?;
    Ok(file.split_off(10 + usize::from(u16::from_le_bytes(*header_len))))
}
