//! The criterion benchmarks, and each result as a ratio to its peer in the same run.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{Run, cargo, scratch};
use crate::table::Table;

/// The member of a group against which the others are measured.
const PEERS: [&str; 8] =
    ["realfft chain", "sequential memcpy", "sprs", "scipy", "by hand", "pandas", "kernels alone", "one thread"];

pub fn compare() -> Result<()> {
    fs::remove_dir_all(scratch("criterion")?)?;
    let results = scratch("criterion")?;
    cargo("bench --package skewless-tests --bench *").env("CRITERION_HOME", &results).run()?;

    let mut groups = BTreeMap::new();
    collect(&results, &mut groups)?;
    let mut table = Table::new(&["job", "contender", "peer"], &["speed against the peer"]);
    for (group, times) in &groups {
        let Some((peer, peer_time)) = PEERS.iter().find_map(|peer| times.get_key_value(*peer)) else { continue };
        for (name, time) in times.iter().filter(|(name, _)| *name != peer) {
            table.add(&[group, name, peer], [format!("{:.2}x", peer_time / time)]);
        }
    }
    table.print();
    Ok(())
}

/// The median time of each function of each group under `folder`.
fn collect(folder: &Path, groups: &mut BTreeMap<String, BTreeMap<String, f64>>) -> Result<()> {
    let read = |name: &str| -> Result<Value> { Ok(serde_json::from_slice(&fs::read(folder.join("new").join(name))?)?) };
    if folder.join("new").is_dir() {
        let id = read("benchmark.json")?;
        let [group, function] = ["group_id", "function_id"].map(|key| id[key].as_str().unwrap_or_default().to_owned());
        let median =
            read("estimates.json")?["median"]["point_estimate"].as_f64().context("criterion gave no median")?;
        groups.entry(group).or_default().insert(function, median);
        return Ok(());
    }
    let mut subfolders = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| path.is_dir());
    subfolders.try_for_each(|subfolder| collect(&subfolder, groups))
}
