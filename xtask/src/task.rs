//! Running a list of checks or benchmarks.

use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::needs::{self, Need};

/// A check or a benchmark.
pub struct Task {
    pub name: &'static str,
    pub needs: &'static [&'static [Need]],
    pub run: fn() -> Result<()>,
}

impl Task {
    pub fn needs(&self) -> impl Iterator<Item = Need> {
        self.needs.iter().copied().flatten().copied()
    }
}

/// Runs the tasks whose names contain one of `names`, or all if there are none. It goes on after a failure, and ends
/// with a summary.
pub fn run<'a>(noun: &str, tasks: impl Iterator<Item = &'a Task>, names: &[&str]) -> Result<()> {
    let mut tasks: Vec<&Task> = tasks.collect();
    if let Some(name) = names.iter().find(|name| !tasks.iter().any(|task| task.name.contains(**name))) {
        let known: Vec<&str> = tasks.iter().map(|task| task.name).collect();
        bail!("\"{name}\" is not an option, nor part of a name. The {noun} are: {}", known.join(", "));
    }
    tasks.retain(|task| names.is_empty() || names.iter().any(|name| task.name.contains(name)));
    needs::install(tasks.iter().flat_map(|task| task.needs()))?;

    let mut summary = String::new();
    let mut failed = Vec::new();
    for task in &tasks {
        println!("\n=== {}", task.name);
        let start = Instant::now();
        let outcome = (task.run)().inspect_err(|error| println!("error: {error:#}"));
        let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
        summary += &format!("{verdict:<7}{:>4} s  {}\n", start.elapsed().as_secs(), task.name);
        failed.extend(outcome.is_err().then_some(task.name));
    }
    println!("\n=== summary\n{summary}\n{noun}: {} passed, {} failed", tasks.len() - failed.len(), failed.len());
    ensure!(failed.is_empty(), "these failed: {}. Add a name to the command to run one alone", failed.join(", "));
    Ok(())
}
