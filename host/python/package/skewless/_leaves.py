"""Each framework's arrays as the leaves that batches are drawn from."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._arrays import Array, is_instance, to_numbers, to_numpy, type_name
from ._sequences import Ragged, counts


@dataclass(frozen=True)
class Source:
    """One array of a training set."""

    leaf: _native.Leaf
    take: Callable[[Array, bool], Any] | None = None
    """For what Rust cannot hold, the leaf holds row numbers, and this gives those rows, ragged if it is asked to."""


def to_source(value: Any, path: str) -> Source:
    """The source for the array at `path`. As in Keras, what is no array raises `ValueError`."""
    try:
        return _convert(value)
    except (TypeError, ValueError) as error:
        raise (TypeError if isinstance(error, TypeError) else ValueError)(f"{path}: {error}") from None


def _convert(value: Any) -> Source:
    if isinstance(value, np.ndarray):
        return _from_numpy(to_numpy(value))
    if isinstance(value, Ragged):
        return _ragged(value.dataXd, value.lengths)
    if is_instance(value, "pandas", "DataFrame"):
        return _from_pandas_frame(value)
    if is_instance(value, "pandas", "Series"):
        return _as_column(_from_pandas_series(value))
    if is_instance(value, "polars", "Series"):
        return _as_column(Source(_native.Leaf.arrow_column(value.to_frame())))
    if is_instance(value, "pyarrow", "Array", "ChunkedArray"):
        return _from_pyarrow(value, "")
    if hasattr(value, "__arrow_c_stream__"):
        return Source(_native.Leaf.arrow_table(value))
    if is_instance(value, "tensorflow", "RaggedTensor"):
        return _from_tensorflow_ragged(value)
    if (sparse := _from_sparse(value)) is not None:
        return Source(sparse)
    if hasattr(value, "__array__"):
        return _from_numpy(to_numpy(value))
    raise ValueError(f"expected an array, a tensor or a dataframe, found {type_name(value)}")


def _from_numpy(array: Array) -> Source:
    if array.dtype.hasobject and array.ndim == 1 and len(array) and isinstance(array[0], np.ndarray | list):
        rows = [np.asarray(row) for row in array]
        if len({row.shape for row in rows}) == 1:
            return _from_numpy(np.stack(rows))
        return _convert(Ragged.from_sequences(rows))
    if array.dtype.hasobject and not any(isinstance(item, str | bytes) for item in array.flat):
        if any(item is None for item in array.flat):
            raise ValueError("expected no missing values, found None; fill them or leave those rows out")
        array = np.array(array.tolist())
        array = array.astype(np.float32) if array.dtype.hasobject else array
    if array.dtype.kind in "OSUTc" and array.ndim:
        return _by_row(len(array), lambda rows, _: array[rows])
    if array.dtype == np.float16:
        return Source(_native.Leaf.dense_f16(np.asarray(array, order="C").view(np.uint16)))
    return Source(_native.Leaf.dense(to_numbers(array, "an array")))


def _by_row(count: int, take: Callable[[Array, bool], Any]) -> Source:
    return Source(_native.Leaf.dense(np.arange(count)), take)


def _ragged(values: Any, lengths: Any) -> Source:
    return Source(_native.Leaf.ragged(to_numbers(values, "ragged values"), counts(lengths, "lengths")))


def _as_column(source: Source) -> Source:
    """One value a row gets the shape `(rows, 1)`."""
    if (take := source.take) is not None:
        return Source(source.leaf, lambda rows, ragged: take(rows, ragged)[:, None])
    return Source(_native.Leaf.columns([("", source.leaf)])) if len(source.leaf.shape()) == 1 else source


def _from_pyarrow(column: Any, name: str) -> Source:
    return Source(_native.Leaf.arrow_column(sys.modules["pyarrow"].table([column], [name])))


def _from_pandas_series(series: Any) -> Source:
    from ._tensor_array import column_to_numpy

    if is_instance(series.dtype, "pandas", "ArrowDtype") and series.dtype.kind != "U":
        return _from_pyarrow(series.array.__arrow_array__(), str(series.name))
    return _from_numpy(to_numpy(column_to_numpy(series)))


def _from_pandas_frame(frame: Any) -> Source:
    dtypes = set(frame.dtypes)
    # Rows of one type are faster to draw from one array than from many columns.
    if len(dtypes) == 1 and isinstance(dtype := dtypes.pop(), np.dtype) and dtype.kind in "biuf":
        return _from_numpy(to_numpy(frame.to_numpy()))
    columns = []
    for name, series in frame.items():
        try:
            source = _from_pandas_series(series)
        except (TypeError, ValueError) as error:
            raise ValueError(f"column {name!r}: {error}") from None
        if source.take is not None:
            raise ValueError(f"column {name!r}: expected numbers, found {series.dtype}; encode it or leave it out")
        columns.append((str(name), source.leaf))
    return Source(_native.Leaf.columns(columns))


def _from_tensorflow_ragged(tensor: Any) -> Source:
    if tensor.ragged_rank == 1 and tensor.dtype.is_numeric:
        return _ragged(tensor.values, tensor.row_lengths())
    tf = sys.modules["tensorflow"]
    tensor = tf.cast(tensor, tf.float32) if tensor.dtype.is_floating else tensor

    def take(rows: Array, ragged: bool) -> Any:
        taken = tf.gather(tensor, rows)
        return taken if ragged else taken.to_tensor().numpy()

    return _by_row(int(tensor.nrows()), take)


def _from_sparse(array: Any) -> _native.Leaf | None:
    if is_instance(array, "scipy.sparse", "sparray", "spmatrix"):
        if array.format == "csr" and array.ndim == 2:
            stored = slice(array.indptr[-1])
            values = to_numbers(array.data[stored], "sparse values")
            return _native.Leaf.csr(array.shape, _indices(array.indptr), _indices(array.indices[stored]), values)
        array = array.tocoo()
        return _coo(array.shape, np.stack(getattr(array, "coords", None) or (array.row, array.col), -1), array.data)
    if is_instance(array, "tensorflow", "SparseTensor"):
        return _coo(to_numpy(array.dense_shape), array.indices, array.values)
    if is_instance(array, "jax.experimental.sparse", "BCOO", "BCSR"):
        array = (array.to_bcoo() if hasattr(array, "to_bcoo") else array).update_layout(n_batch=0, n_dense=0)
        indices = to_numpy(array.indices)
        # JAX pads with entries beyond the shape.
        stored = (indices < array.shape).all(axis=1)
        return _coo(array.shape, indices[stored], to_numpy(array.data)[stored])
    if is_instance(array, "torch", "Tensor") and str(array.layout) != "torch.strided":
        array = array.to_sparse_coo().coalesce()
        return _coo(array.shape, to_numpy(array.indices()).T, array.values())
    return None


def _coo(shape: Any, indices: Any, values: Any) -> _native.Leaf:
    return _native.Leaf.coo([int(size) for size in shape], _indices(indices), to_numbers(values, "sparse values"))


def _indices(indices: Any) -> Array:
    return np.ascontiguousarray(to_numpy(indices), np.int64)
