//! Making files, and reading them back through a pipeline that changes nothing.

use std::path::{Path, PathBuf};

use skewless::io::{ReadOptions, Reader, Warning, WarningKind};
use skewless::{Error, ErrorKind, Pipeline, Result, Samples};

/// A pipeline without stages. `channels` is a count or a list of names, as TOML.
pub fn plain(rate: impl std::fmt::Display, channels: impl std::fmt::Display, dtype: &str) -> Pipeline {
    let input = format!("{{ rate = {rate}, channels = {channels}, dtype = {dtype:?} }}");
    Pipeline::from_toml(&format!("edition = 1\ninput = {input}\nstages = []")).unwrap()
}

/// Three unnamed f32 channels at 100 Hz.
pub fn three() -> Pipeline {
    plain(100, 3, "f32")
}

/// The f32 channels x, y and z at 100 Hz.
pub fn xyz() -> Pipeline {
    plain(100, r#"["x", "y", "z"]"#, "f32")
}

pub fn options(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    change(&mut options);
    options
}

pub fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

/// Writes the file `name` under `folder`, with the folders between.
pub fn put(folder: &Path, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path
}

/// All that a reader gave.
#[derive(Debug)]
pub struct Reading {
    pub takes: Vec<Vec<f64>>,
    pub warnings: Vec<Warning>,
}

impl Reading {
    /// The samples of a recording without gaps.
    #[track_caller]
    pub fn samples(&self) -> &[f64] {
        assert_eq!(self.takes.len(), 1, "{:?}", self.warnings);
        &self.takes[0]
    }

    pub fn take_lens(&self, channels: usize) -> Vec<usize> {
        self.takes.iter().map(|take| take.len() / channels).collect()
    }

    /// The kinds of warning, but for the assumed rate that every log without times gives.
    pub fn kinds(&self) -> Vec<WarningKind> {
        self.warnings.iter().map(Warning::kind).filter(|&kind| kind != WarningKind::RateAssumed).collect()
    }

    /// Asserts that there is exactly one such warning, and that it contains each of `parts`.
    #[track_caller]
    pub fn assert_warns(&self, kind: WarningKind, parts: &[&str]) {
        assert_eq!(self.kinds(), [kind], "{:?}", self.warnings);
        let text = self.warnings.iter().find(|warning| warning.kind() == kind).unwrap().to_string();
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

pub fn read_path(path: &Path, pipeline: &Pipeline, options: &ReadOptions) -> Result<Reading> {
    let mut reader = Reader::open(path, pipeline, options)?;
    let (mut takes, mut take) = (Vec::new(), Vec::new());
    while let Some(block) = reader.read()? {
        match block.samples {
            Samples::I16(samples) => take.extend(samples.iter().map(|&sample| f64::from(sample))),
            Samples::I32(samples) => take.extend(samples.iter().map(|&sample| f64::from(sample))),
            Samples::F32(samples) => take.extend(samples.iter().map(|&sample| f64::from(sample))),
            other => panic!("unexpected {other:?}"),
        }
        assert_eq!(take.len() % pipeline.channels(), 0, "a block holds whole frames");
        takes.extend(block.ends_take.then(|| std::mem::take(&mut take)));
    }
    assert!(take.is_empty(), "the last block ends a take");
    Ok(Reading { takes, warnings: reader.take_warnings() })
}

/// Reads a file called `take` that holds `bytes`.
pub fn read_with(bytes: impl AsRef<[u8]>, pipeline: &Pipeline, options: &ReadOptions) -> Result<Reading> {
    let folder = tempfile::tempdir().unwrap();
    read_path(&put(folder.path(), "take", bytes), pipeline, options)
}

pub fn read(bytes: impl AsRef<[u8]>, pipeline: &Pipeline) -> Result<Reading> {
    read_with(bytes, pipeline, &ReadOptions::default())
}

/// Asserts that `result` is an error of `kind` whose text contains each of `parts`.
#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, parts: &[&str]) {
    let error = result.expect_err("it should be refused");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
}

pub fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes()[..], body, &[0][..body.len() % 2]].concat()
}

pub fn format_chunk(tag: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let frame = channels.wrapping_mul(bits.div_ceil(8));
    let fields = [tag.to_le_bytes(), channels.to_le_bytes()].concat();
    let rates = [rate.to_le_bytes(), rate.wrapping_mul(frame.into()).to_le_bytes()].concat();
    chunk(b"fmt ", &[fields, rates, [frame.to_le_bytes(), bits.to_le_bytes()].concat()].concat())
}

pub fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    let body = [b"WAVE".to_vec(), chunks.concat()].concat();
    [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat()
}

/// A plain 16-bit WAV file.
pub fn wav(rate: u32, channels: u16, samples: &[i16]) -> Vec<u8> {
    let bytes: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    riff(&[format_chunk(1, channels, rate, 16), chunk(b"data", &bytes)])
}

pub fn float_wav(rate: u32, samples: &[f64]) -> Vec<u8> {
    let bytes: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    riff(&[format_chunk(3, 1, rate, 64), chunk(b"data", &bytes)])
}
