//! `skewless compile`.

use std::path::PathBuf;

use skewless::__private::AtomicFile;
use skewless::{Pipeline, Result};

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name, a .toml or a .plan
    pipeline: PathBuf,
    /// The plan to write, for `include_plan!`
    #[arg(short, long, value_name = "X.plan")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    crate::need_extension(&args.output, &["plan"])?;
    let pipeline = Pipeline::load(&args.pipeline)?;
    crate::save(AtomicFile::create(&args.output, [&args.pipeline])?, &args.output, &pipeline.plan_bytes())?;
    let plan = pipeline.plan();
    crate::print(&format!(
        "{}: fingerprint {:016x}, {} bytes of flash, {} bytes of arena\n",
        args.output.display(),
        plan.fingerprint(),
        4 * plan.words().len(),
        4 * plan.arena_len()
    ))
}
