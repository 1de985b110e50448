//! `skewless extract`: recordings in, features out.

use std::path::PathBuf;

use skewless::{Pipeline, Result, dataset};

use crate::input::DatasetArgs;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name, a .toml file or a .plan file
    pipeline: PathBuf,
    /// The file to write: .npy for one recording, .parquet or .csv for any number
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    dataset: DatasetArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let pipeline = Pipeline::load(&args.pipeline)?;
    let (recordings, options) = (args.dataset.recordings()?, args.dataset.options());

    let mut progress = Progress::new(recordings.len())?;
    let notes = args.dataset.selection.selection().notes();
    let summary =
        dataset::save(&args.output, &pipeline, &recordings, &options, &notes, |event| progress.on_event(&event))?;
    progress.finish(&summary);

    let skipped = match summary.skipped.len() {
        0 => String::new(),
        count => format!(", {count} skipped"),
    };
    crate::print(&format!(
        "{}: {} of {} {:?} from {}{skipped}\n",
        args.output.display(),
        crate::counted(summary.outputs, "output"),
        pipeline.output_dtype(),
        pipeline.output_shape(),
        crate::counted(summary.recordings as u64, "recording"),
    ))
}
