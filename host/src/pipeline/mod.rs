//! A compiled pipeline on the host.

mod file;

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use skewless_core::__private::embed;
use skewless_core::dtype::DType;
use skewless_core::pipeline::Samples;
use skewless_core::plan::Plan;

use crate::compile::{Description, Source, compile, suggest};
use crate::{Error, ErrorKind, Extractor, Features, Result, presets};

/// The most bytes of a pipeline's file: 16 MiB of plan, and as much TOML.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// A pipeline: what it takes, what it gives, and the plan that a device runs. Clones share their data.
///
/// ```
/// let pipeline = skewless::Pipeline::preset("mfcc")?;
/// let features = pipeline.extract(&vec![0i16; 16_000])?;
/// assert_eq!(features.shape(), [98, 13]);
/// # Ok::<(), skewless::Error>(())
/// ```
#[derive(Clone)]
pub struct Pipeline(Arc<Compiled>);

struct Compiled {
    /// A plan that has passed its checks.
    words: Vec<u32>,
    toml: String,
    description: Description,
}

/// One stage of a pipeline, as compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// Its `op`.
    pub op: &'static str,
    /// The shape of what it gives.
    pub shape: Vec<usize>,
    /// The type of what it gives.
    pub dtype: DType,
    /// The bytes of the tables that it adds to the plan. A window's are part of the spectrum's that follows it.
    pub table_bytes: usize,
}

impl Pipeline {
    /// Opens a preset by its name, or else a TOML or plan file.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let name = path.to_string_lossy();
        if presets().any(|preset| preset.name() == name) || (!name.contains(['.', '/', '\\']) && !path.is_file()) {
            return Self::preset(&name);
        }
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| Error::io(path, error))? as u64 > MAX_FILE_BYTES {
            return Err(Error::new(ErrorKind::Limit, "a pipeline's file has at most 32 MiB").at(name));
        }
        if file::is_plan(&bytes) || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("plan")) {
            return Self::from_plan(&bytes).map_err(|error| error.at(name));
        }
        let text = decode(&bytes).ok_or_else(|| {
            Error::new(ErrorKind::Pipeline, "this is neither a plan nor text in UTF-8 or UTF-16")
                .at(&name)
                .with_help("the pipeline comes first: a preset's name, a .toml saved as UTF-8, or a .plan")
        })?;
        Self::compile(Source { name: &name, text: &text })
    }

    /// One of the [`presets`].
    pub fn preset(name: &str) -> Result<Self> {
        let preset = presets().find(|preset| preset.name() == name).ok_or_else(|| {
            let names: Vec<_> = presets().map(|preset| preset.name()).collect();
            Error::new(ErrorKind::Pipeline, format_args!("there is no preset `{name}`"))
                .with_help(suggest(name, names.into_iter()))
        })?;
        Self::compile(Source { name, text: preset.toml() })
    }

    /// Compiles a pipeline's TOML.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::compile(Source { name: "<toml>", text })
    }

    /// Opens the bytes of a `.plan` file. It runs as it was stored, and is not compiled again.
    pub fn from_plan(bytes: &[u8]) -> Result<Self> {
        let (words, toml) = file::read(bytes)?;
        let (_, description) = compile(Source { name: "the plan's TOML", text: &toml })?;
        let pipeline = Self(Arc::new(Compiled { words, toml, description }));
        let has_its_channels = pipeline.channel_names().is_none_or(|names| names.len() == pipeline.channels());
        if pipeline.plan().output_shape().dims() != pipeline.output_shape() || !has_its_channels {
            return Err(Error::new(ErrorKind::Corrupt, "the plan and its TOML disagree").with_help("compile it again"));
        }
        Ok(pipeline)
    }

    fn compile(source: Source<'_>) -> Result<Self> {
        let source = Source { text: source.text.trim_start_matches('\u{FEFF}'), ..source };
        let (words, description) = compile(source)?;
        Plan::new(&words).map_err(|error| Error::new(ErrorKind::Pipeline, error).at(source.name))?;
        Ok(Self(Arc::new(Compiled { words, toml: source.text.to_owned(), description })))
    }

    /// The plan, to run with `skewless_core` as a device does.
    pub fn plan(&self) -> Plan<'_> {
        embed::checked_before(&self.0.words).expect("a checked plan has a header")
    }

    /// The bytes of a `.plan` file: the plan and its TOML.
    pub fn plan_bytes(&self) -> Vec<u8> {
        file::write(&self.0.words, &self.0.toml)
    }

    /// The TOML that it was compiled from.
    pub fn toml(&self) -> &str {
        &self.0.toml
    }

    /// Identifies what it computes. Feature files and devices report the same number, as 16 hexadecimal digits.
    pub fn fingerprint(&self) -> u64 {
        self.plan().fingerprint()
    }

    /// The input's samples per second, in each channel.
    pub fn rate(&self) -> f64 {
        self.plan().rate()
    }

    /// The input's channels.
    pub fn channels(&self) -> usize {
        self.plan().channels()
    }

    /// The input channels' names, if the TOML gives them.
    pub fn channel_names(&self) -> Option<&[String]> {
        self.0.description.input.names.as_deref()
    }

    /// The type of the samples: `i16`, `i32` or `f32`.
    pub fn input_dtype(&self) -> DType {
        self.plan().input_dtype()
    }

    /// The type of the features: `f32` or `i8`.
    pub fn output_dtype(&self) -> DType {
        self.plan().output_dtype()
    }

    /// The shape of one output: `[stacked frames, channels, features]`, without an axis that it has no use for.
    pub fn output_shape(&self) -> &[usize] {
        &self.0.description.shape
    }

    /// A name for each value of an output, in C order, such as `x_mean` or `t3_dct_0`.
    pub fn feature_names(&self) -> Vec<String> {
        let axes = self.0.description.names.iter().filter(|parts| !parts.is_empty());
        let extend = |names: Vec<String>, parts: Vec<String>| {
            names.iter().flat_map(|name| parts.iter().map(move |part| format!("{name}_{part}"))).collect()
        };
        axes.cloned().reduce(extend).unwrap_or_default()
    }

    /// Its stages, in order.
    pub fn stages(&self) -> &[Stage] {
        &self.0.description.stages
    }

    /// The input samples, in each channel, that the first output waits for.
    pub fn latency(&self) -> usize {
        self.0.description.latency
    }

    /// The features of one whole recording, whose channels are interleaved.
    pub fn extract<'a>(&self, samples: impl Into<Samples<'a>>) -> Result<Features> {
        let (mut extractor, mut features) = (self.extractor(), Features::new(self));
        extractor.push(samples, &mut features)?;
        extractor.finish(&mut features)?;
        Ok(features)
    }

    /// The state for one stream, to feed in chunks and to reuse from one recording to the next.
    pub fn extractor(&self) -> Extractor {
        Extractor::new(self, usize::MAX)
    }
}

/// Text as editors save it. Windows PowerShell redirects `skewless presets mfcc > mfcc.toml` as UTF-16.
fn decode(bytes: &[u8]) -> Option<String> {
    let unit = match bytes {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ => return String::from_utf8(bytes.to_vec()).ok(),
    };
    let (units, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(units.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pipeline({:016x})", self.fingerprint())
    }
}
