//! Opening a feature file for training.

use std::collections::BTreeSet;
use std::fs::File;
use std::ops::Range;
use std::path::Path;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Int8Type};
use arrow_array::{Array as _, Int64Array, ListArray, RecordBatch, StringArray};

use super::{Metadata, Origin, checksum, column, metadata, parts};
use crate::arrow_support::parquet::for_each_batch;
use crate::arrow_support::{damaged, reading};
use crate::batch::values::each;
use crate::batch::{Array, Batcher, Leaf, Options, Source};
use crate::dtype::DType;
use crate::{Error, ErrorKind, Result};

const BATCH_VALUES: u64 = 1 << 16;

/// The rows of a feature file, or of one of its splits, in memory.
///
/// ```no_run
/// use skewless::batch::{Options, Shuffle};
/// use skewless::feature_file::FeatureFile;
///
/// let train = FeatureFile::open_split("kws.parquet", "train")?;
/// let batcher = train.batches(&Options::new().batch_size(256).shuffle(Shuffle::Full))?;
/// # Ok::<(), skewless::Error>(())
/// ```
#[derive(Clone)]
pub struct FeatureFile {
    metadata: Metadata,
    features: Array,
    runs: Vec<Run>,
    label_names: Vec<String>,
    split_names: Vec<String>,
}

/// Consecutive outputs of one recording.
#[derive(Clone)]
struct Run {
    rows: Range<usize>,
    path: String,
    label: Option<String>,
    split: Option<String>,
    first_index: u64,
}

impl Run {
    fn origin(&self, row: usize) -> Origin<'_> {
        let first_index = self.first_index + (row - self.rows.start) as u64;
        Origin { path: &self.path, label: self.label.as_deref(), split: self.split.as_deref(), first_index }
    }
}

impl FeatureFile {
    /// Reads a feature file, or a folder of parts.
    ///
    /// # Errors
    /// Those of [`Metadata::read`], and when the rows are damaged or features are null.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::load(path.as_ref(), None)
    }

    /// Like [`open`](Self::open), but keeps only the rows of one split. Labels are still numbered over the whole file,
    /// so that all splits agree.
    ///
    /// # Errors
    /// Those of [`open`](Self::open), and when no row is in that split.
    pub fn open_split(path: impl AsRef<Path>, split: &str) -> Result<Self> {
        let file = Self::load(path.as_ref(), Some(split))?;
        if file.is_empty() {
            let help = match file.split_names() {
                [] => "the file has no splits: open it whole".to_owned(),
                names => format!("use one of {names:?}"),
            };
            let error = Error::new(ErrorKind::InvalidValue, format!("no row is in the split {split:?}"));
            return Err(error.at(path.as_ref().display()).with_help(help));
        }
        Ok(file)
    }

    fn load(path: &Path, split: Option<&str>) -> Result<Self> {
        let parts = parts::list(path)?;
        let metadata = Metadata::of_parts(&parts)?;
        let mut loader = Loader::new(&metadata, split);
        for part in std::iter::once(&parts.first).chain(&parts.others) {
            reading(part, || {
                let file = File::open(part)?;
                let (part_metadata, reader) = metadata::open(file.try_clone()?)?;
                metadata.check_part(&part_metadata)?;
                checksum::verify(&file, reader.metadata().file_metadata())?;
                for_each_batch(reader, BATCH_VALUES, |first_row, batch| loader.append(first_row, &batch))
            })?;
        }
        let Loader { mut features, runs, labels, splits, .. } = loader;
        each!(&mut features.values, values => values.shrink_to_fit());
        let (label_names, split_names) = (labels.into_iter().collect(), splits.into_iter().collect());
        Ok(Self { metadata, features, runs, label_names, split_names })
    }

    /// The pipeline and the other facts about the whole file.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The number of rows that were kept.
    pub fn len(&self) -> usize {
        self.features.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.features.is_empty()
    }

    /// The features: dense f32 or i8, rows first.
    pub fn features(&self) -> &Array {
        &self.features
    }

    /// The [`features`](Self::features), without a copy.
    pub fn into_features(self) -> Array {
        self.features
    }

    /// The labels of the whole file, sorted by their UTF-8 bytes.
    pub fn label_names(&self) -> &[String] {
        &self.label_names
    }

    /// The splits of the whole file, sorted by their UTF-8 bytes.
    pub fn split_names(&self) -> &[String] {
        &self.split_names
    }

    /// Each row's label, as its index in [`label_names`](Self::label_names).
    ///
    /// # Errors
    /// When a row has no label.
    pub fn label_ids(&self) -> Result<Vec<i64>> {
        let mut labels = Vec::with_capacity(self.len());
        for Run { rows, path, label, .. } in &self.runs {
            let class =
                label.as_ref().and_then(|label| self.label_names.binary_search(label).ok()).ok_or_else(|| {
                    Error::new(ErrorKind::InvalidValue, format!("row {} is null: {path} has no label", rows.start))
                        .at(format_args!("column {:?}", column::LABEL))
                        .with_help("label every recording, or leave out those that have no label")
                })?;
            labels.resize(rows.end, class as i64);
        }
        Ok(labels)
    }

    /// Where this row came from. `first_index` is the row's own index.
    pub fn origin(&self, row: usize) -> Option<Origin<'_>> {
        self.runs.get(self.runs.partition_point(|run| run.rows.end <= row)).map(|run| run.origin(row))
    }

    /// A source with the features as `x` and the [`label_ids`](Self::label_ids) as `y`, to which weights can be added.
    /// If no row has a label, there is no `y`.
    ///
    /// # Errors
    /// When only some rows have a label.
    pub fn source(&self) -> Result<Source<'_>> {
        let source = Source::new(each!(&self.features.values, values => Leaf::dense(values, self.features.shape()))?);
        let is_labelled = self.runs.iter().any(|run| run.label.is_some());
        Ok(if is_labelled { source.y(Leaf::vector(self.label_ids()?)) } else { source })
    }

    /// The batches of [`source`](Self::source).
    ///
    /// # Errors
    /// When only some rows have a label, or an option is 0.
    pub fn batches(&self, options: &Options) -> Result<Batcher<'_>> {
        self.source()?.batches(options)
    }
}

impl std::fmt::Debug for FeatureFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut file = f.debug_struct("FeatureFile");
        file.field("shape", &self.features.shape()).field("label_names", &self.label_names).finish_non_exhaustive()
    }
}

/// Collects the wanted rows, and the names in all rows.
struct Loader<'a> {
    split: Option<&'a str>,
    features: Array,
    runs: Vec<Run>,
    labels: BTreeSet<String>,
    splits: BTreeSet<String>,
}

impl<'a> Loader<'a> {
    fn new(metadata: &Metadata, split: Option<&'a str>) -> Self {
        let mut features = Array { shape: [&[0], metadata.output_shape()].concat(), ..Array::default() };
        features.values.reset(metadata.output_dtype());
        Self { split, features, runs: Vec::new(), labels: BTreeSet::new(), splits: BTreeSet::new() }
    }

    fn append(&mut self, first_row: u64, batch: &RecordBatch) -> Result<()> {
        let columns = Columns::new(batch)?;
        columns.check(first_row, self.features.shape[1..].iter().product())?;
        let mut start = 0;
        while start < batch.num_rows() {
            let origin = columns.origin(start);
            let continues = |row: usize| {
                columns.origin(row) == Origin { first_index: origin.first_index + (row - start) as u64, ..origin }
            };
            let end = (start + 1..batch.num_rows()).find(|&row| !continues(row)).unwrap_or(batch.num_rows());
            self.labels.extend(origin.label.map(str::to_owned));
            self.splits.extend(origin.split.map(str::to_owned));
            if self.split.is_none() || self.split == origin.split {
                self.keep(origin, columns.features, start..end);
            }
            start = end;
        }
        Ok(())
    }

    fn keep(&mut self, origin: Origin<'_>, features: &ListArray, rows: Range<usize>) {
        let span = features.value_offsets()[rows.start] as usize..features.value_offsets()[rows.end] as usize;
        let (from, to) = (features.values(), &mut self.features.values);
        match to.dtype() {
            DType::I8 => to.typed().extend_from_slice(&from.as_primitive::<Int8Type>().values()[span]),
            _ => to.typed().extend_from_slice(&from.as_primitive::<Float32Type>().values()[span]),
        }
        let rows = self.features.len()..self.features.len() + rows.len();
        self.features.shape[0] = rows.end;
        match self.runs.last_mut() {
            Some(run) if run.origin(rows.start) == origin => run.rows.end = rows.end,
            _ => {
                let (label, split) = (origin.label.map(str::to_owned), origin.split.map(str::to_owned));
                self.runs.push(Run {
                    rows,
                    path: origin.path.to_owned(),
                    label,
                    split,
                    first_index: origin.first_index,
                });
            }
        }
    }
}

struct Columns<'a> {
    paths: &'a StringArray,
    labels: &'a StringArray,
    splits: &'a StringArray,
    indices: &'a Int64Array,
    features: &'a ListArray,
}

impl<'a> Columns<'a> {
    fn new(batch: &'a RecordBatch) -> Result<Self> {
        fn typed<'a, A: 'static>(batch: &'a RecordBatch, name: &str, kind: &str) -> Result<&'a A> {
            let array = batch.column_by_name(name).and_then(|array| array.as_any().downcast_ref());
            array.ok_or_else(|| damaged(format_args!("it has no column {name:?} of {kind}")))
        }
        Ok(Self {
            paths: typed(batch, column::PATH, "strings")?,
            labels: typed(batch, column::LABEL, "strings")?,
            splits: typed(batch, column::SPLIT, "strings")?,
            indices: typed(batch, column::INDEX, "int64")?,
            features: typed(batch, column::FEATURES, "tensors")?,
        })
    }

    fn check(&self, first_row: u64, row_len: usize) -> Result<()> {
        let has_nulls = self.features.values().null_count() > 0;
        (0..self.paths.len()).try_for_each(|row| {
            let (name, fault) = if self.paths.is_null(row) {
                (column::PATH, "is null".to_owned())
            } else if self.indices.is_null(row) || self.indices.value(row) < 0 {
                (column::INDEX, "is null or negative".to_owned())
            } else if self.features.is_null(row) || has_nulls && self.features.value(row).null_count() > 0 {
                (column::FEATURES, "holds a null".to_owned())
            } else if self.features.value_length(row) as usize != row_len {
                (column::FEATURES, format!("has {} values, expected {row_len}", self.features.value_length(row)))
            } else {
                return Ok(());
            };
            let message = format!("row {} {fault}", first_row + row as u64);
            Err(Error::new(ErrorKind::InvalidValue, message).at(format_args!("column {name:?}")))
        })
    }

    fn origin(&self, row: usize) -> Origin<'a> {
        let text = |array: &'a StringArray| array.is_valid(row).then(|| array.value(row));
        let first_index = self.indices.value(row).unsigned_abs();
        Origin { path: self.paths.value(row), label: text(self.labels), split: text(self.splits), first_index }
    }
}
