//! Turning one recording after another into features, on one thread.

use std::path::Path;

use crate::io::{ReadOptions, Reader, Warning, WarningKind, counted, name_of};
use crate::{Extractor, Features, Pipeline, Result, Samples};

/// Features are handed on in pieces of about this many bytes.
pub(super) const PIECE_SIZE: usize = 1 << 17;
/// Samples are pushed in runs of at least this many hops, to fill the SIMD lanes.
const LEAST_HOPS: usize = 64;

/// Part of the stream of results, in which each recording gives its features and then its end.
pub(super) enum Item {
    Features(Features),
    End(Result<Report>),
}

/// What there is to say about a recording that could be read.
pub(super) struct Report {
    pub warnings: Vec<Warning>,
    pub columns: Option<Vec<String>>,
}

/// Where a worker's results go. An error from either method stops the run.
pub(super) trait Sink {
    fn put(&mut self, item: Item) -> Result<()>;

    /// Called after every block of samples, whether or not it gave features.
    fn pulse(&mut self) -> Result<()>;
}

pub(super) struct Worker<'a> {
    pipeline: &'a Pipeline,
    options: &'a ReadOptions,
    extractor: Extractor,
    features: Features,
    /// The last recording's reader, if it came to its end.
    previous: Option<Reader>,
    /// The most samples to push at once. With a small hop and large outputs, one block could give gigabytes.
    run_len: usize,
}

/// Whose fault it is that a recording was not read to its end.
enum Stop {
    Recording(crate::Error),
    Sink(crate::Error),
}

impl<'a> Worker<'a> {
    pub fn new(pipeline: &'a Pipeline, options: &'a ReadOptions) -> Self {
        let output_size = pipeline.output_shape().iter().product::<usize>() * pipeline.output_dtype().size();
        let hops = (PIECE_SIZE / output_size.max(1)).max(LEAST_HOPS);
        let run_len = hops.saturating_mul(pipeline.plan().hop()).saturating_mul(pipeline.channels()).max(1);
        Self {
            pipeline,
            options,
            extractor: pipeline.extractor(),
            features: Features::new(pipeline),
            previous: None,
            run_len,
        }
    }

    /// Sends `sink` the features of the recording at `path`, then its end.
    pub fn run(&mut self, path: &Path, sink: &mut impl Sink) -> Result<()> {
        match self.read(path, sink) {
            Ok(report) => sink.put(Item::End(Ok(report))),
            Err(Stop::Sink(error)) => Err(error),
            Err(Stop::Recording(error)) => {
                self.extractor.reset();
                self.features.clear();
                sink.put(Item::End(Err(error.at(name_of(path)))))
            }
        }
    }

    fn read(&mut self, path: &Path, sink: &mut impl Sink) -> Result<Report, Stop> {
        let mut reader =
            Reader::open_after(self.previous.take(), path, self.pipeline, self.options).map_err(Stop::Recording)?;
        let (mut outputs, mut take_len, mut longest_take) = (0, 0, 0);
        while let Some(block) = reader.read().map_err(Stop::Recording)? {
            take_len += match block.samples {
                Samples::I16(samples) => self.push(samples, &mut outputs, sink),
                Samples::I32(samples) => self.push(samples, &mut outputs, sink),
                Samples::F32(samples) => self.push(samples, &mut outputs, sink),
                _ => unreachable!("a reader gives the pipeline's input type"),
            }?;
            if block.ends_take {
                self.extractor.finish(&mut self.features).map_err(Stop::Recording)?;
                longest_take = longest_take.max(std::mem::take(&mut take_len));
            }
            sink.pulse().map_err(Stop::Sink)?;
        }
        self.hand_on(1, &mut outputs, sink)?;

        let mut warnings = reader.take_warnings();
        if outputs == 0 {
            let samples = counted(longest_take / self.pipeline.channels() as u64, "sample");
            let message = format!("the recording is too short to give any output: it has {samples} in a row");
            warnings.push(Warning::new(WarningKind::TooShort, message).at(name_of(path)));
        }
        let columns = reader.columns().map(<[String]>::to_vec);
        self.previous = Some(reader);
        Ok(Report { warnings, columns })
    }

    /// Returns the number of samples.
    fn push<'s, T>(&mut self, samples: &'s [T], outputs: &mut usize, sink: &mut impl Sink) -> Result<u64, Stop>
    where
        Samples<'s>: From<&'s [T]>,
    {
        for run in samples.chunks(self.run_len) {
            self.extractor.push(run, &mut self.features).map_err(Stop::Recording)?;
            self.hand_on(PIECE_SIZE, outputs, sink)?;
        }
        Ok(samples.len() as u64)
    }

    /// Passes on the features so far, if they take `least` bytes.
    fn hand_on(&mut self, least: usize, outputs: &mut usize, sink: &mut impl Sink) -> Result<(), Stop> {
        if self.features.as_bytes().len() >= least {
            *outputs += self.features.len();
            sink.put(Item::Features(self.features.clone())).map_err(Stop::Sink)?;
            self.features.clear();
        }
        Ok(())
    }
}
