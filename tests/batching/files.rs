//! Parquet and IPC files, exchanged with pyarrow.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array, StringArray};
use skewless::ErrorKind;
use skewless::arrow::{Column, Compression, DataFrame, Dense, TensorFormat};
use skewless::batch::Array;
use skewless::tensor::Tensor;
use skewless_tests::python;

use crate::assert_fails;
use crate::columns::{counting, ints};

/// One table in pyarrow's own terms. Extension types that pyarrow does not know are a field's metadata to it.
const TABLE: &str = r#"
import sys
import numpy as np, pyarrow as pa, pyarrow.parquet as pq
def extension(name, kind, metadata, storage):
    return pa.field(name, storage.type, metadata={"ARROW:extension:name": kind, "ARROW:extension:metadata": metadata})
def variable(data, shape):
    rows = [{"data": list(range(2 * n)), "shape": [n, 2]} for n in (1, 0, 2)]
    return pa.array(rows, pa.struct([("data", data(pa.int32())), ("shape", shape)]))
cube = np.arange(18, dtype="int32").reshape(3, 2, 3)
columns = {
    "text": pa.array(["é", None, ""]),
    "large": pa.array([None, 2**63 - 2, -1]),
    "fixed": pa.FixedShapeTensorArray.from_numpy_ndarray(cube),
    "flags": pa.ExtensionArray.from_storage(
        pa.fixed_shape_tensor(pa.bool_(), [3]), pa.array([[False, True, True]] * 3, pa.list_(pa.bool_(), 3))),
    "v1": pa.array(cube.reshape(3, 6).tolist(), pa.list_(pa.int32())),
    "v2": pa.array(cube.reshape(3, 6).tolist(), pa.large_list(pa.int32())),
    "variable": variable(pa.list_, pa.list_(pa.int32(), 2)),
    "ray": variable(pa.large_list, pa.list_(pa.int64())),
}
kinds = {
    "v1": ("ray.data.arrow_tensor", "[2,3]"),
    "v2": ("ray.data.arrow_tensor_v2", "[2,3]"),
    "variable": ("arrow.variable_shape_tensor", "{}"),
    "ray": ("ray.data.arrow_variable_shaped_tensor", "2"),
}
fields = [extension(n, *kinds[n], c) if n in kinds else pa.field(n, c.type) for n, c in columns.items()]
table = pa.table(list(columns.values()), pa.schema(fields, {"key": "value"}))
"#;

/// The same table in ours.
pub fn table() -> DataFrame {
    let fixed = Column::try_from(counting(&[3, 2, 3])).unwrap();
    let flags = Dense::from(Tensor::from_dims([false, true, true].repeat(3), &[3, 3]).unwrap());
    let variable = Column::from_rows([1, 0, 2].map(|length| counting(&[length, 2]))).unwrap();
    let text: ArrayRef = Arc::new(StringArray::from(vec![Some("é"), None, Some("")]));
    let large: ArrayRef = Arc::new(Int64Array::from(vec![None, Some(i64::MAX - 1), Some(-1)]));
    let columns = [
        ("text", text.into()),
        ("large", large.into()),
        ("fixed", fixed.clone()),
        ("flags", flags.try_into().unwrap()),
        ("v1", fixed.to_format(TensorFormat::RayV1).unwrap()),
        ("v2", fixed.to_format(TensorFormat::RayV2).unwrap()),
        ("variable", variable.clone()),
        ("ray", variable.to_format(TensorFormat::RayV2).unwrap()),
    ];
    DataFrame::from_map(columns).unwrap().with_metadata("key", "value")
}

pub fn read(path: &Path) -> skewless::Result<DataFrame> {
    if path.extension().unwrap() == "parquet" { DataFrame::read_parquet(path) } else { DataFrame::read_ipc(path) }
}

#[test]
fn we_read_what_pyarrow_writes() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"
for codec in ["none", "snappy", "gzip", "brotli", "lz4", "zstd"]:
    pq.write_table(table, f"{sys.argv[1]}/{codec}.parquet", compression=codec, row_group_size=2)
pq.write_table(table, f"{sys.argv[1]}/v2.parquet", data_page_version="2.0", write_page_checksum=True)
for codec in [None, "lz4", "zstd"]:
    for kind, new in [("arrow", pa.ipc.new_file), ("arrows", pa.ipc.new_stream)]:
        with new(f"{sys.argv[1]}/{codec}.{kind}", table.schema, options=pa.ipc.IpcWriteOptions(compression=codec)) as w:
            w.write_table(table, max_chunksize=2)
"#;
    python(&format!("{TABLE}{script}"), [folder.path()]);
    let paths = Vec::from_iter(folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()));
    assert_eq!(paths.len(), 13);
    let rows = |frame: &DataFrame| frame.to_tree().map(|column| column.to_rows().unwrap());
    for path in paths {
        let frame = read(&path).unwrap();
        assert_eq!((rows(&frame), frame.metadata()), (rows(&table()), table().metadata()), "{path:?}");
    }
}

#[test]
fn pyarrow_reads_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let whole = table().to_record_batch().unwrap();
    let frame = DataFrame::from_record_batches(&whole.schema(), &[whole.slice(0, 1), whole.slice(1, 2)]).unwrap();
    let create = |codec, kind| File::create(folder.path().join(format!("{codec:?}.{kind}"))).unwrap();
    for codec in [Compression::None, Compression::Lz4, Compression::Zstd] {
        frame.write_parquet(create(codec, "parquet"), codec).unwrap();
        frame.write_ipc(create(codec, "arrow"), codec).unwrap();
        frame.write_ipc_stream(create(codec, "arrows"), codec).unwrap();
    }
    for codec in [Compression::Snappy, Compression::Gzip, Compression::Brotli] {
        frame.write_parquet(create(codec, "parquet"), codec).unwrap();
        assert_fails(frame.write_ipc(Vec::new(), codec), ErrorKind::Unsupported, &["use Lz4 or Zstd"]);
    }
    let script = r#"
import pathlib
paths = list(pathlib.Path(sys.argv[1]).iterdir())
for path in paths:
    if path.suffix == ".parquet":
        found = pq.read_table(path)
        codec = pq.read_metadata(path).row_group(0).column(0).compression
        assert codec.startswith(path.stem.upper().replace("NONE", "UNCOMPRESSED")), (path, codec)
    else:
        found = (pa.ipc.open_file if path.suffix == ".arrow" else pa.ipc.open_stream)(path).read_all()
    found.validate(full=True)
    assert found.to_pylist() == table.to_pylist() and found.schema.metadata == {b"key": b"value"}, path
    assert np.array_equal(found["fixed"].combine_chunks().to_numpy_ndarray(), cube), path
    for name, (kind, _) in kinds.items():
        field = found.schema.field(name)
        assert (getattr(field.type, "extension_name", None) or field.metadata[b"ARROW:extension:name"].decode()) == kind
print(len(paths))
"#;
    assert_eq!(python(&format!("{TABLE}{script}"), [folder.path()]).trim(), "12");
}

#[test]
fn what_other_tools_write_becomes_batches() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"
import os, sys
import numpy as np, pandas as pd, pyarrow as pa, pyarrow.parquet as pq
os.chdir(sys.argv[1])
pd.DataFrame({"a": [1, 2, 3], "b": np.array([0.5, 1.5, 2.5], "float16")}, index=[7, 3, 9]).to_parquet("pandas.parquet")
kind = pa.fixed_shape_tensor(pa.int32(), [2, 3, 4], permutation=[2, 0, 1])
column = pa.ExtensionArray.from_storage(kind, pa.FixedSizeListArray.from_arrays(np.arange(48, dtype="int32"), 24))
pq.write_table(pa.table({"t": column}), "permuted.parquet")
pq.write_table(pa.table({"t": column[:0]}), "empty.parquet")
words = [pa.array([word]).dictionary_encode() for word in "ab"]
with pa.ipc.new_stream("words.arrows", pa.schema({"w": words[0].type})) as writer:
    writer.write_table(pa.table({"w": pa.chunked_array(words)}))
print(*np.arange(24, 48).reshape(kind.shape).transpose(kind.permutation).ravel())
"#;
    let printed = python(script, [folder.path()]);
    let open = |name: &str| read(&folder.path().join(name)).unwrap();

    let pandas = open("pandas.parquet");
    assert_eq!(pandas.to_leaf().unwrap().gather(&[2]).unwrap(), Array::new(vec![3f32, 2.5], &[1, 2]).unwrap());
    assert_eq!(pandas.to_tree().paths(""), [r#"["a"]"#, r#"["b"]"#]);
    assert_eq!(pandas.select(["__index_level_0__"]).unwrap().to_leaf().unwrap().shape(), [3, 1]);

    let second = Vec::from_iter(printed.split_whitespace().map(|word| word.parse::<i32>().unwrap()));
    let permuted = open("permuted.parquet").to_array().unwrap().to_leaf().unwrap();
    assert_eq!(permuted.gather(&[1]).unwrap(), Array::new(second, &[1, 4, 2, 3]).unwrap());
    assert_eq!(open("empty.parquet").to_array().unwrap().to_leaf().unwrap().shape(), [0, 4, 2, 3]);

    let words = open("words.arrows");
    words.write_ipc(File::create(folder.path().join("words.arrow")).unwrap(), Compression::None).unwrap();
    assert_eq!(open("words.arrow").to_record_batch().unwrap(), words.to_record_batch().unwrap());
}

#[test]
fn pickled_metadata_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"
import os, pickle, sys
import pyarrow as pa, pyarrow.parquet as pq
os.chdir(sys.argv[1])
metadata = {"ARROW:extension:name": "ray.data.arrow_tensor_v2", "ARROW:extension:metadata": pickle.dumps((2,))}
schema = pa.schema([pa.field("t", pa.large_list(pa.int32()), metadata=metadata)])
table = pa.table({"t": [[1, 2]]}, schema)
pq.write_table(table, "t.parquet")
for path, new in [("t.arrow", pa.ipc.new_file), ("t.arrows", pa.ipc.new_stream)]:
    with new(path, schema) as writer:
        writer.write_table(table)
"#;
    python(script, [folder.path()]);
    for name in ["t.parquet", "t.arrow", "t.arrows"] {
        assert_fails(read(&folder.path().join(name)), ErrorKind::Unsupported, &[name, "never unpickled", "newer Ray"]);
    }
}

#[test]
fn a_full_sink_is_an_error() {
    let (frame, full) = (DataFrame::from_array(ints(0..100)), ErrorKind::Io(std::io::ErrorKind::WriteZero));
    assert_fails(frame.write_parquet(&mut [0; 64][..], Compression::None), full, &[]);
    assert_fails(frame.write_ipc(&mut [0; 64][..], Compression::None), full, &[]);
}
