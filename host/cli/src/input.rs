//! The flags that every command which reads recordings shares.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use skewless::Result;
use skewless::dataset::{ExtractOptions, Recording, Selection};
use skewless::io::{Decimal, ReadOptions};

/// A pipeline, and the recordings to run it over.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct JobArgs {
    /// A preset's name, a .toml file or a .plan file
    pub pipeline: PathBuf,
    /// WAV, FLAC, .npy, CSV or TSV files, folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    pub selection: SelectionArgs,
}

impl JobArgs {
    /// The recordings, with any warnings printed.
    pub fn recordings(&self) -> Result<Vec<Recording>> {
        self.selection.selection().find(&self.inputs, |warning| eprintln!("warning: {warning}"))
    }

    /// Every file that is read, and so must not be written.
    pub fn files<'a>(&'a self, recordings: &'a [Recording]) -> impl Iterator<Item = &'a PathBuf> {
        recordings.iter().map(|recording| &recording.path).chain([&self.pipeline])
    }
}

/// A job whose recordings are worked on side by side.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct DatasetArgs {
    /// Go on past recordings that cannot be read, and list them
    #[arg(long)]
    skip_bad: bool,
    /// How many recordings to work on at once [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    pub job: JobArgs,
}

impl DatasetArgs {
    pub fn options(&self) -> ExtractOptions {
        let mut options = ExtractOptions::default();
        (options.read, options.threads, options.skip_bad) = (self.job.read.options(), self.threads, self.skip_bad);
        options
    }
}

/// How to read each recording.
#[derive(Args)]
#[command(next_help_heading = "Reading", about = None, long_about = None)]
pub struct ReadArgs {
    /// Convert recordings at another rate to the pipeline's
    #[arg(long)]
    resample: bool,
    /// Keep only this channel (0 is the first)
    #[arg(long, value_name = "N", conflicts_with = "mix")]
    channel: Option<usize>,
    /// Average all channels into one
    #[arg(long)]
    mix: bool,
    /// The columns of a log that hold the channels, in order, by name or by position (1 is the first)
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Vec<String>,
    /// The rate of logs and .npy files, in place of what a time column gives
    #[arg(long, value_name = "HZ")]
    rate: Option<f64>,
    /// Run on across gaps in a log's time or sequence column
    #[arg(long)]
    join: bool,
    /// Restart the pipeline at a log's blank rows
    #[arg(long)]
    split_at_blank: bool,
    /// The decimal mark, for logs whose numbers leave it open
    #[arg(long, value_name = "MARK")]
    decimal: Option<Mark>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mark {
    Point,
    Comma,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.resample = self.resample;
        options.channel = self.channel;
        options.mix = self.mix;
        options.columns = self.columns.clone();
        options.rate = self.rate;
        options.join = self.join;
        options.split_at_blank = self.split_at_blank;
        options.decimal = self.decimal.map(|mark| match mark {
            Mark::Point => Decimal::Point,
            Mark::Comma => Decimal::Comma,
        });
        options
    }
}

/// Which recordings to take, and their labels and splits.
#[derive(Args)]
#[command(next_help_heading = "Files, labels and splits", about = None, long_about = None)]
pub struct SelectionArgs {
    /// Take from folders exactly the files that match, such as '*.txt' (may be repeated)
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Find the label in the file's name, as '^([^_]+)' does, instead of using its folder's name
    #[arg(long, value_name = "REGEX")]
    label_pattern: Option<String>,
    /// Deal whole recordings into splits, such as train=0.8,test=0.2
    #[arg(long, value_name = "NAME=SHARE,...", value_delimiter = ',', value_parser = share)]
    split: Vec<(String, f64)>,
    /// Find in the file's name a group, such as the speaker, that must stay within one split
    #[arg(long, value_name = "REGEX")]
    group_pattern: Option<String>,
    /// Deal the splits differently, by another number
    #[arg(long, value_name = "N", default_value_t = 0, requires = "split")]
    split_seed: u64,
    /// Find the split in the file's name or path, as '/(train|test)/' does
    #[arg(long, value_name = "REGEX")]
    split_pattern: Option<String>,
    /// Keep only the recordings of this split
    #[arg(long, value_name = "NAME")]
    only_split: Option<String>,
}

impl SelectionArgs {
    pub fn selection(&self) -> Selection {
        let mut selection = Selection::default();
        selection.include = self.include.clone();
        selection.label_pattern = self.label_pattern.clone();
        selection.split = self.split.clone();
        selection.group_pattern = self.group_pattern.clone();
        selection.split_seed = self.split_seed;
        selection.split_pattern = self.split_pattern.clone();
        selection.only_split = self.only_split.clone();
        selection
    }
}

fn share(text: &str) -> Result<(String, f64), &'static str> {
    let share =
        text.split_once('=').and_then(|(name, share)| Some((name.trim().to_owned(), share.trim().parse().ok()?)));
    share.ok_or("expected a name and a share, as in train=0.8,test=0.2")
}
