//! `skewless compile`.

use std::io::Write;
use std::path::PathBuf;

use skewless::io::AtomicFile;
use skewless::{Error, Pipeline, Result};

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name, a .toml or a .plan
    pipeline: PathBuf,
    /// The plan to write, for `include_plan!`
    #[arg(short, long, value_name = "X.plan")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let pipeline = Pipeline::load(&args.pipeline)?;
    let mut file = AtomicFile::create(&args.output, [&args.pipeline])?;
    file.write_all(&pipeline.plan_bytes()).map_err(|error| Error::io(&args.output, error))?;
    file.commit()?;
    let plan = pipeline.plan();
    crate::print(&format!(
        "{}: fingerprint {:016x}, {} bytes of flash, {} bytes of arena\n",
        args.output.display(),
        plan.fingerprint(),
        4 * plan.words().len(),
        4 * plan.arena_len()
    ))
}
