//! `skewless extract`: recordings in, features out.

use std::num::NonZero;
use std::path::PathBuf;

use skewless::dataset::{self, ExtractOptions};
use skewless::{Pipeline, Result};

use crate::input::{ReadArgs, SelectionArgs};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name, a .toml file or a .plan file
    pipeline: PathBuf,
    /// WAV, FLAC, .npy, CSV or TSV files, folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The file to write: .npy for one recording, .parquet or .csv for any number
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Go on past recordings that cannot be read, and list them
    #[arg(long)]
    skip_bad: bool,
    /// How many recordings to work on at once [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let pipeline = Pipeline::load(&args.pipeline)?;
    let recordings = args.selection.find(&args.inputs)?;
    let mut options = ExtractOptions::default();
    (options.read, options.threads, options.skip_bad) = (args.read.options(), args.threads, args.skip_bad);

    let mut progress = Progress::new(recordings.len())?;
    let notes = args.selection.selection().notes();
    let summary =
        dataset::save(&args.output, &pipeline, &recordings, &options, &notes, |event| progress.on_event(&event))?;
    progress.finish(&summary);

    let skipped = match summary.skipped.len() {
        0 => String::new(),
        count => format!(", {count} skipped"),
    };
    let plural = |is_one: bool| if is_one { "" } else { "s" };
    crate::print(&format!(
        "{}: {} output{} of {} {:?} from {} recording{}{skipped}\n",
        args.output.display(),
        summary.outputs,
        plural(summary.outputs == 1),
        pipeline.output_dtype(),
        pipeline.output_shape(),
        summary.recordings,
        plural(summary.recordings == 1),
    ))
}
