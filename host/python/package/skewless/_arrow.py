"""Arrow's tensor columns to and from NumPy, and its tables to and from pandas. Importing this imports pyarrow."""

import json
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from . import _native
from ._arrays import Array, to_numpy
from ._tensor_array import TensorArray, as_objects

_TENSOR_TYPES = {
    "arrow.fixed_shape_tensor",
    "arrow.variable_shape_tensor",
    "ray.data.arrow_tensor",
    "ray.data.arrow_tensor_v2",
    "ray.data.arrow_variable_shaped_tensor",
}


def is_tensor_type(arrow_type: Any, metadata: dict[bytes, bytes] | None = None) -> bool:
    """pyarrow leaves the name of an extension type that it does not know in the field's `metadata`."""
    name = getattr(arrow_type, "extension_name", None) or (metadata or {}).get(b"ARROW:extension:name", b"").decode()
    return name in _TENSOR_TYPES


def encode_tensors(rows: Array) -> Any:
    """A tensor column of an array with a leading axis of rows, which it shares, or of a vector of arrays and `None`."""
    return _encode(rows).column(0)


def _encode(rows: Array) -> Any:
    if rows.ndim > 1:
        return pa.table(_native.dense_to_tensors(_flat([rows]), rows.shape))
    present = [row for row in rows if row is not None]
    if not present:
        return pa.table([pa.nulls(len(rows))], [""])
    return pa.table(_native.rows_to_tensors(_flat(present), [None if row is None else row.shape for row in rows]))


def _flat(arrays: list[Array]) -> Any:
    values = arrays[0].ravel() if len(arrays) == 1 else np.concatenate(arrays, axis=None)
    mask = None
    if any(isinstance(array, np.ma.MaskedArray) for array in arrays):
        mask = np.concatenate([np.ma.getmaskarray(array) for array in arrays], axis=None)
    return pa.table([pa.array(to_numpy(np.asarray(values)), mask=mask)], [""])


def decode_tensors(column: Any, field: Any = None) -> Array:
    """The inverse of `encode_tensors`, for a column of any tensor type."""
    schema = pa.schema([field or pa.field("", column.type)])
    column = pa.table(_native.canonical_tensors(pa.table([column], schema=schema))).column(0)
    array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    storage = getattr(array, "storage", array)
    present = storage.drop_null() if storage.null_count else storage
    if isinstance(column.type, pa.FixedShapeTensorType):
        rows: Array = _values(present.flatten()).reshape(len(present), *column.type.shape)
    else:
        values, shapes = _values(present.field("data").flatten()), present.field("shape").to_pylist()
        pieces = np.split(values, np.cumsum([np.prod(shape, dtype=int) for shape in shapes], dtype=int))
        rows = as_objects([piece.reshape(shape) for piece, shape in zip(pieces[:-1], shapes, strict=True)])
    if not storage.null_count:
        return rows
    with_nulls = np.full(len(storage), None)
    with_nulls[storage.is_valid().to_numpy(zero_copy_only=False)] = as_objects(rows)
    return with_nulls


def _values(flat: Any) -> Any:
    if flat.null_count and (pa.types.is_integer(flat.type) or pa.types.is_boolean(flat.type)):
        filled = flat.fill_null(pa.scalar(0).cast(flat.type)).to_numpy(zero_copy_only=False)
        return np.ma.MaskedArray(filled, flat.is_null().to_numpy(zero_copy_only=False))
    return flat.to_numpy(zero_copy_only=False)


def table_to_pandas(table: Any) -> Any:
    """`table` as pyarrow converts it, but with tensor columns, and with integers that have nulls kept exact."""
    described = table.schema.pandas_metadata or {}
    index_names = [name for name in described.get("index_columns", []) if isinstance(name, str)]
    data_positions = [position for position, name in enumerate(table.column_names) if name not in index_names]
    own = {}
    for place, position in enumerate(data_positions):
        field, column = table.field(position), table.column(position)
        if is_tensor_type(field.type, field.metadata):
            own[place] = TensorArray(decode_tensors(column, field))
        elif pa.types.is_integer(field.type) and column.null_count:
            masked = _values(column.combine_chunks())
            own[place] = pd.arrays.IntegerArray(masked.data, masked.mask, copy=True)
        else:
            continue
        table = table.set_column(position, field.name, pa.nulls(len(table)))
        for entry in described.get("columns", []):
            if entry.get("field_name") == field.name:
                entry.update(pandas_type="empty", numpy_type="object", metadata=None)
    frame = (table.replace_schema_metadata({"pandas": json.dumps(described)}) if described else table).to_pandas()
    for place, column in own.items():
        frame.isetitem(place, pd.Series(column, frame.index, copy=False))
    return frame


def pandas_to_table(frame: Any, tensors: dict[int, Array]) -> Any:
    """`frame` without its index, and with tensor columns of these rows at these positions."""
    frame = frame.copy(deep=False)
    for position in tensors:
        frame.isetitem(position, np.full(len(frame), None))
    table = pa.Table.from_pandas(frame, preserve_index=False)
    for position, rows in tensors.items():
        name = table.field(position).name
        try:
            encoded = _encode(rows)
        except ValueError as error:
            raise ValueError(f"column {name!r}: {error}") from None
        table = table.set_column(position, encoded.field(0).with_name(name), encoded.column(0))
    return table
