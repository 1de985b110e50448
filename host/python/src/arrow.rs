//! Tables through Arrow's C stream interface, and their tensor columns.

use std::ffi::CStr;

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::{RecordBatchIterator, RecordBatchReader};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use skewless::arrow::{Column, DataFrame, Dense, TensorFormat};

use crate::call::{detached, guarded};
use crate::error::{invalid, raise};

const CAPSULE: &CStr = c"arrow_array_stream";

/// The frame behind any object that has `__arrow_c_stream__`. It shares that object's memory.
#[allow(unsafe_code, reason = "the stream arrives as a C pointer")]
pub fn import(table: &Bound<'_, PyAny>) -> PyResult<DataFrame> {
    let capsule = table.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
    let stream = capsule.pointer_checked(Some(CAPSULE))?.cast::<FFI_ArrowArrayStream>();
    guarded(|| {
        // SAFETY: a capsule of this name holds a valid stream, which its consumer may move out.
        let reader = unsafe { RecordBatchStreamReader::from_raw(stream.as_ptr()) }.map_err(bad_schema)?;
        let schema = reader.schema();
        DataFrame::from_record_batches(&schema, &reader.collect::<Result<Vec<_>, _>>().map_err(invalid)?).map_err(raise)
    })
}

/// Arrow's Rust importer takes metadata for text, which a pickle is not.
fn bad_schema(error: impl ToString) -> PyErr {
    match error.to_string() {
        text if text.contains("invalid utf-8") => invalid(
            "a column's metadata is pickled or otherwise binary, and is never unpickled\n  \
             help: Ray 2.49 to 2.54 pickled it: if you trust the data, write it again with a newer Ray",
        ),
        text => invalid(text),
    }
}

/// A table of one column, for `pyarrow.table`.
#[pyclass(frozen, module = "skewless._native")]
pub struct ArrowStream(DataFrame);

#[pymethods]
impl ArrowStream {
    /// The interface lets a producer ignore the requested schema.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let _ = requested_schema;
        let batches =
            RecordBatchIterator::new(self.0.to_record_batches().map_err(raise)?.into_iter().map(Ok), self.0.schema());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), CAPSULE)
    }
}

fn convert(
    table: &Bound<'_, PyAny>,
    convert: impl FnOnce(Column) -> skewless::Result<Column> + Send,
) -> PyResult<ArrowStream> {
    let frame = import(table)?;
    detached(table.py(), || {
        frame.to_array().and_then(convert).map(DataFrame::from_array).map(ArrowStream).map_err(raise)
    })
}

/// The only column of `table`, of any tensor type, as one of Arrow's own two with no permutation.
#[pyfunction]
pub fn canonical_tensors(table: &Bound<'_, PyAny>) -> PyResult<ArrowStream> {
    convert(table, |column| column.to_format(TensorFormat::Arrow))
}

/// A tensor column over flat `values` of this `shape`, rows first.
#[pyfunction]
pub fn dense_to_tensors(values: &Bound<'_, PyAny>, shape: Vec<usize>) -> PyResult<ArrowStream> {
    convert(values, |column| Dense::new(column.to_arrow()?, &shape)?.try_into())
}

/// A tensor column of flat `values`, cut into rows of these `shapes`. A row without a shape is null.
#[pyfunction]
pub fn rows_to_tensors(values: &Bound<'_, PyAny>, shapes: Vec<Option<Vec<usize>>>) -> PyResult<ArrowStream> {
    convert(values, |column| {
        let (values, mut start) = (column.to_arrow()?, 0);
        let mut next = |shape: &Vec<usize>| {
            let len = shape.iter().product();
            start += len;
            Dense::new(values.slice(start - len, len), shape)
        };
        let rows = shapes.iter().map(|shape| shape.as_ref().map(&mut next).transpose());
        Column::from_rows(rows.collect::<skewless::Result<Vec<_>>>()?)
    })
}
