//! The `skewless` command, as a library so that the Python wheel can install it too.
//!
//! The commands and flags are stable. This Rust API is not, and may change in any release.

mod compile;
mod device;
mod export;
mod extract;
mod fit;
mod input;
mod inspect;
mod plot;
mod presets;
mod progress;
mod verify;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use clap::{Parser, Subcommand};
use skewless::__private::AtomicFile;

/// Signal features with the same bits on a laptop and on every Cortex-M.
#[derive(Parser)]
#[command(name = "skewless", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the presets, or print one's TOML
    Presets(presets::Args),
    /// Compile a pipeline into the plan that a device runs
    Compile(compile::Args),
    /// Compute the features of recordings, sensor logs or folders of them
    Extract(Box<extract::Args>),
    /// Learn each feature's normalization from a dataset, and write the pipeline with it
    Fit(Box<fit::Args>),
    /// Show a pipeline's stages, latency, sizes and fingerprint, or those of a feature file
    Inspect(inspect::Args),
    /// Draw a recording and its features
    Plot(Box<plot::Args>),
    /// Run recordings on a Cortex-M and on this machine, and compare every bit
    Verify(Box<verify::Args>),
    /// Write a pipeline as a C library, with its header and a CMake file
    Export(export::Args),
    /// Build the twin, the firmware that `verify --port` talks to on a real board
    Twin(device::image::Args),
}

/// Runs the command line `args`, whose first item is the program's name, and returns its exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            // A closed pipe leaves nobody to tell.
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    dispatch(cli.command).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        2
    })
}

/// Returns the exit status: 0, or 1 for a comparison that ran and found a difference.
fn dispatch(command: Command) -> skewless::Result<u8> {
    match command {
        Command::Presets(args) => presets::run(&args).map(|()| 0),
        Command::Compile(args) => compile::run(&args).map(|()| 0),
        Command::Extract(args) => extract::run(&args).map(|()| 0),
        Command::Fit(args) => fit::run(&args).map(|()| 0),
        Command::Inspect(args) => inspect::run(&args).map(|()| 0),
        Command::Plot(args) => plot::run(&args).map(|()| 0),
        Command::Verify(args) => verify::run(&args).map(|matches| u8::from(!matches)),
        Command::Export(args) => export::run(&args).map(|()| 0),
        Command::Twin(args) => device::image::run(&args).map(|()| 0),
    }
}

/// Writes a result to standard output. A reader that has seen enough, such as `head`, is no fault.
fn print(text: &str) -> skewless::Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(skewless::Error::io("standard output", error))
        }
        _ => Ok(()),
    }
}

/// Writes all of `file`, which is to be `path`.
fn save(mut file: AtomicFile, path: &Path, bytes: &[u8]) -> skewless::Result<()> {
    file.write_all(bytes).map_err(|error| skewless::Error::io(path, error))?;
    file.commit()
}

/// Refuses an output whose name says that it is something else, such as a recording.
fn need_extension(path: &Path, extensions: &[&str]) -> skewless::Result<()> {
    if extensions.iter().any(|extension| has_extension(path, extension)) {
        return Ok(());
    }
    let message = format!("the output must be a .{} file", extensions.join(" or ."));
    Err(skewless::Error::new(skewless::ErrorKind::Unsupported, message).at(path.display()))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// "1 output" or "2 outputs".
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
