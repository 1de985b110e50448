//! Writing a feature file as a stream.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use arrow_array::builder::{ArrayBuilder, Int64Builder, StringBuilder};
use arrow_array::{ArrayRef, FixedSizeListArray, Float32Array, Int8Array, RecordBatch};
use arrow_buffer::MutableBuffer;
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use parquet::arrow::ArrowWriter;
use parquet::basic::Encoding;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::schema::types::ColumnPath;
use serde_json::json;

use super::checksum::{CREATOR, Summing};
use super::{Origin, column, metadata};
use crate::arrow_support::{FIXED_SHAPE_TENSOR, item_field, with_extension, write_error};
use crate::dtype::DType;
use crate::{Error, ErrorKind, Features, Pipeline, Result};

/// Feature values in a row group, which the encoder holds until it is full. This bounds the memory.
const GROUP_VALUES: usize = 1 << 20;

/// Feature values that go to the encoder at once: enough to hide its overhead, few enough to stay in the cache.
const BATCH_VALUES: usize = 1 << 15;

/// Writes a feature file to any sink, in a few megabytes of memory however many rows there are.
///
/// The bytes depend on the rows alone, not on how they were divided among calls. The file is valid only after
/// [`finish`](Self::finish).
///
/// ```
/// use skewless::Pipeline;
/// use skewless::feature_file::{Origin, Writer};
///
/// let pipeline = Pipeline::preset("mfcc")?;
/// let mut writer = Writer::new(Vec::new(), &pipeline, &[])?;
/// let mut origin = Origin::new("quiet/0.wav");
/// origin.label = Some("quiet");
/// writer.write(&origin, &pipeline.extract(&[0i16; 16_000][..])?)?;
/// assert!(writer.finish()?.ends_with(b"PAR1"));
/// # Ok::<(), skewless::Error>(())
/// ```
pub struct Writer<W: Write + Send> {
    encoder: ArrowWriter<Summing<W>>,
    schema: SchemaRef,
    shape: Vec<usize>,
    dtype: DType,
    pending: Pending,
    /// The error that left the sink in an unknown state.
    failure: Option<Error>,
}

/// Rows that the encoder has not had yet.
#[derive(Default)]
struct Pending {
    paths: StringBuilder,
    labels: StringBuilder,
    splits: StringBuilder,
    indices: Int64Builder,
    features: Vec<u8>,
}

impl<W: Write + Send> Writer<W> {
    /// Starts a file of `pipeline`'s outputs. `notes` say what was done to the input, such as resampling.
    ///
    /// # Errors
    /// When the sink fails.
    pub fn new(sink: W, pipeline: &Pipeline, notes: &[(&str, String)]) -> Result<Self> {
        let (shape, dtype) = (pipeline.output_shape().to_vec(), pipeline.output_dtype());
        let entries = metadata::entries(pipeline, notes);
        let schema = Arc::new(schema(&shape, dtype)?.with_metadata(HashMap::from(entries.clone())));
        let properties = properties(shape.iter().product(), dtype, entries);
        let encoder =
            ArrowWriter::try_new(Summing::new(sink), schema.clone(), Some(properties)).map_err(write_error)?;
        Ok(Self { encoder, schema, shape, dtype, pending: Pending::default(), failure: None })
    }

    /// Adds one row for each output in `features`, numbered from `origin.first_index`.
    ///
    /// # Errors
    /// When the features have another shape or type than the pipeline's, which adds nothing. When the sink fails, after
    /// which every call fails.
    pub fn write(&mut self, origin: &Origin<'_>, features: &Features) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let (shape, dtype) = (features.shape().split_off(1), features.dtype());
        if shape != self.shape || dtype != self.dtype {
            let message = format!("found outputs of {dtype} {shape:?}; the file's are {} {:?}", self.dtype, self.shape);
            return Err(Error::new(ErrorKind::Mismatch, message).at(origin.path));
        }
        let Ok(end) = i64::try_from(origin.first_index.saturating_add(features.len() as u64)) else {
            return Err(Error::new(ErrorKind::Limit, "an output's index does not fit in i64").at(origin.path));
        };
        let row_len: usize = self.shape.iter().product();
        let (row_bytes, batch_rows) = (row_len * dtype.size(), (BATCH_VALUES / row_len).max(1));
        let (mut index, mut bytes) = (origin.first_index as i64, features.as_bytes());
        while index < end {
            let rows = (batch_rows - self.pending.indices.len()).min(bytes.len() / row_bytes);
            let (now, later) = bytes.split_at(rows * row_bytes);
            self.pending.push(origin, index..index + rows as i64, now);
            (index, bytes) = (index + rows as i64, later);
            if self.pending.indices.len() == batch_rows {
                self.encode().inspect_err(|error| self.failure = Some(error.clone()))?;
            }
        }
        Ok(())
    }

    /// Writes the remaining rows and the footer, flushes the sink and returns it.
    ///
    /// # Errors
    /// When the sink fails, or has failed.
    pub fn finish(mut self) -> Result<W> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.encode()?;
        self.encoder.flush().map_err(write_error)?;
        self.encoder.sync()?;
        self.encoder.append_key_value_metadata(self.encoder.inner().entry());
        // The encoder's `into_inner` would turn a full disk's error into mere text.
        self.encoder.finish().map_err(write_error)?;
        let mut sink = self.encoder.inner_mut().take_sink()?;
        sink.flush()?;
        Ok(sink)
    }

    fn encode(&mut self) -> Result<()> {
        let batch = self.pending.take(&self.schema, self.shape.iter().product(), self.dtype)?;
        self.encoder.write(&batch).map_err(write_error)
    }
}

impl<W: Write + Send> std::fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Writer").field("shape", &self.shape).field("dtype", &self.dtype).finish_non_exhaustive()
    }
}

impl Pending {
    fn push(&mut self, origin: &Origin<'_>, indices: std::ops::Range<i64>, features: &[u8]) {
        let rows = indices.clone().count();
        let texts =
            [(&mut self.paths, Some(origin.path)), (&mut self.labels, origin.label), (&mut self.splits, origin.split)];
        for (builder, text) in texts {
            match text {
                Some(text) => builder.append_value_n(text, rows),
                None => builder.append_nulls(rows),
            }
        }
        indices.for_each(|index| self.indices.append_value(index));
        self.features.extend_from_slice(features);
    }

    fn take(&mut self, schema: &SchemaRef, row_len: usize, dtype: DType) -> Result<RecordBatch> {
        let mut aligned = MutableBuffer::new(self.features.len());
        aligned.extend_from_slice(&self.features);
        self.features.clear();
        let values: ArrayRef = match dtype {
            DType::I8 => Arc::new(Int8Array::new(aligned.into(), None)),
            _ => Arc::new(Float32Array::new(aligned.into(), None)),
        };
        let features = FixedSizeListArray::try_new(item_field(values.data_type()), row_len as i32, values, None);
        let columns: Vec<ArrayRef> = vec![
            Arc::new(self.paths.finish()),
            Arc::new(self.labels.finish()),
            Arc::new(self.splits.finish()),
            Arc::new(self.indices.finish()),
            Arc::new(features.map_err(write_error)?),
        ];
        RecordBatch::try_new(schema.clone(), columns).map_err(write_error)
    }
}

fn schema(shape: &[usize], dtype: DType) -> Result<Schema> {
    let item = match dtype {
        DType::F32 => DataType::Float32,
        DType::I8 => DataType::Int8,
        _ => return Err(Error::new(ErrorKind::Unsupported, format!("a feature file cannot hold {dtype}"))),
    };
    let Ok(row_len @ 1..) = i32::try_from(shape.iter().product::<usize>()) else {
        return Err(Error::new(ErrorKind::Limit, format!("a feature file cannot hold outputs of shape {shape:?}")));
    };
    let features = Field::new(column::FEATURES, DataType::FixedSizeList(item_field(&item), row_len), false);
    Ok(Schema::new(vec![
        Field::new(column::PATH, DataType::Utf8, false),
        Field::new(column::LABEL, DataType::Utf8, true),
        Field::new(column::SPLIT, DataType::Utf8, true),
        Field::new(column::INDEX, DataType::Int64, false),
        with_extension(features, FIXED_SHAPE_TENSOR, &json!({ "shape": shape })),
    ]))
}

/// Features are close to noise, so compression, a dictionary and statistics would cost time and gain next to nothing.
/// The strings repeat, and their statistics let other readers skip row groups.
fn properties(row_len: usize, dtype: DType, entries: [(String, String); 5]) -> WriterProperties {
    let mut builder = WriterProperties::builder()
        .set_created_by(format!("{CREATOR}{}", env!("CARGO_PKG_VERSION")))
        .set_key_value_metadata(Some(entries.map(|(key, value)| KeyValue::new(key, value)).into()))
        .set_max_row_group_row_count(Some((GROUP_VALUES / row_len).max(1)))
        .set_dictionary_enabled(false)
        .set_statistics_enabled(EnabledStatistics::None)
        .set_offset_index_disabled(true)
        .set_column_encoding(column::INDEX.into(), Encoding::DELTA_BINARY_PACKED);
    for name in [column::PATH, column::LABEL, column::SPLIT] {
        builder = builder.set_column_dictionary_enabled(name.into(), true);
    }
    for name in [column::LABEL, column::SPLIT] {
        builder = builder.set_column_statistics_enabled(name.into(), EnabledStatistics::Chunk);
    }
    if dtype == DType::I8 {
        // Parquet's plain encoding would spend four bytes on each.
        let values = ColumnPath::new([column::FEATURES, "list", "item"].map(str::to_owned).into());
        builder = builder.set_column_encoding(values, Encoding::DELTA_BINARY_PACKED);
    }
    builder.build()
}
