//! `skewless fit`: a pipeline and a dataset in, a pipeline that normalizes out.

use std::path::PathBuf;

use skewless::__private::AtomicFile;
use skewless::dataset::{self, Event};
use skewless::{Fitter, Pipeline, Result};

use crate::input::DatasetArgs;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name, a .toml file or a .plan file
    pipeline: PathBuf,
    /// The pipeline to write: a .toml file, or a .plan file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    dataset: DatasetArgs,
}

pub fn run(args: &Args) -> Result<()> {
    crate::need_extension(&args.output, &["toml", "plan"])?;
    let mut fitter = Fitter::new(&Pipeline::load(&args.pipeline)?)?;
    let recordings = args.dataset.recordings()?;
    let mut splits = recordings.iter().filter_map(|recording| recording.split.as_deref());
    if splits.next().is_some_and(|first| splits.any(|split| split != first)) {
        eprintln!("warning: learning from every split; add --only-split NAME to keep to the training split");
    }
    let inputs = recordings.iter().map(|recording| &recording.path).chain([&args.pipeline]);
    let file = AtomicFile::create(&args.output, inputs)?;

    let mut progress = Progress::new(recordings.len())?;
    let summary = dataset::extract(&fitter.source().clone(), &recordings, &args.dataset.options(), |event| {
        if let Event::Features { features, .. } = event {
            fitter.add(features)?;
        }
        progress.on_event(&event)
    })?;
    progress.finish(&summary);

    let fitted = fitter.finish()?;
    let bytes = if crate::has_extension(&args.output, "plan") { fitted.plan_bytes() } else { fitted.toml().into() };
    crate::save(file, &args.output, &bytes)?;
    crate::print(&format!(
        "{}: fingerprint {:016x}, fitted to {} from {}\n",
        args.output.display(),
        fitted.fingerprint(),
        crate::counted(summary.outputs, "output"),
        crate::counted(summary.recordings as u64, "recording"),
    ))
}
