"""Conversion of a batch among pandas, Arrow and NumPy, with the arguments of Ray's functions of these names."""

import enum
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import Array, is_instance, type_name

_VALUE_COLUMN = "__value__"


class DataType(enum.Enum):
    """The forms of a batch."""

    PANDAS = 1
    """A `pandas.DataFrame`."""
    ARROW = 2
    """A `pyarrow.Table`."""
    NUMPY = 3
    """An array for one column, and otherwise a dict of arrays."""


def convert_batch_type_to_pandas(data: Any, cast_tensor_columns: bool = False) -> Any:
    """A `pandas.DataFrame` of an array, a dict of arrays, an Arrow table or a Polars frame. `data` is never changed.

    A bare array is the column `__value__`, and an array with several axes becomes a column that holds an array in each
    row. Arrow's tensor columns get the dtype `skewless.tensor`; with `cast_tensor_columns` they hold arrays instead.
    """
    import pandas as pd

    from ._tensor_array import as_objects, numpy_to_column, tensor_rows

    if isinstance(data, np.ndarray):
        data = {_VALUE_COLUMN: data}
    if isinstance(data, Mapping):
        columns = {}
        for name, array in data.items():
            if not isinstance(array, np.ndarray):
                raise ValueError(f"column {name!r}: expected a NumPy array, found {type_name(array)}")
            columns[name] = numpy_to_column(array)
        if len({len(column) for column in columns.values()}) > 1:
            lengths = ", ".join(f"{name!r} has {len(column)}" for name, column in columns.items())
            raise ValueError(f"the columns differ in their number of rows: {lengths}")
        frame = pd.DataFrame(columns, copy=False)
    elif isinstance(data, pd.DataFrame):
        frame = data
    elif hasattr(data, "__arrow_c_stream__") or is_instance(data, "pyarrow", "Table", "RecordBatch"):
        arrow = _load_arrow()
        frame = arrow.table_to_pandas(arrow.pa.table(data))
    else:
        raise ValueError(f"expected an array, a dict of arrays, a dataframe or an Arrow table, found {type_name(data)}")

    if cast_tensor_columns:
        frame = frame.copy(deep=False)
        for position in range(frame.shape[1]):
            if (rows := tensor_rows(frame.iloc[:, position])) is not None:
                frame.isetitem(position, as_objects(rows))
    return frame


def convert_pandas_to_batch_type(data: Any, type: DataType, cast_tensor_columns: bool = False) -> Any:
    """The `pandas.DataFrame` `data` in the form `type`. It is never changed, and its index is no column.

    With `cast_tensor_columns`, each column that holds arrays becomes a tensor column, and mixed ranks raise
    `ValueError`. In NumPy, tensors of one shape are one array, and missing integers are masked.
    """
    import pandas as pd

    from ._tensor_array import column_to_numpy, tensor_rows

    if not isinstance(type, DataType):
        raise ValueError(f"expected a DataType for type, found {type!r}")
    if not isinstance(data, pd.DataFrame):
        raise TypeError(f"expected a pandas DataFrame, found {type_name(data)}")
    if type is not DataType.PANDAS and data.columns.has_duplicates:
        raise ValueError(f"expected distinct names, found two columns {data.columns[data.columns.duplicated()][0]!r}")
    # Arrow's lists hold vectors, but nothing other than a tensor column holds arrays of higher rank.
    if cast_tensor_columns or type is DataType.ARROW:
        data = _with_tensor_columns(data, least_rank=1 if cast_tensor_columns else 2)
    if type is DataType.PANDAS:
        return data
    if type is DataType.NUMPY:
        arrays = {name: column_to_numpy(series) for name, series in data.items()}
        return next(iter(arrays.values())) if len(arrays) == 1 else arrays
    tensors: dict[int, Array] = {}
    for position, (_, series) in enumerate(data.items()):
        if (rows := tensor_rows(series)) is not None:
            tensors[position] = rows
    return _load_arrow().pandas_to_table(data, tensors)


def _with_tensor_columns(frame: Any, least_rank: int) -> Any:
    from ._tensor_array import TensorArray

    frame = frame.copy(deep=False)
    for position, (name, series) in enumerate(list(frame.items())):
        if series.dtype == object and any(isinstance(row, np.ndarray) and row.ndim >= least_rank for row in series):
            try:
                frame.isetitem(position, TensorArray._from_sequence(series))
            except ValueError as error:
                raise ValueError(f"column {name!r}: {error}") from None
    return frame


def _load_arrow() -> Any:
    try:
        from . import _arrow
    except ModuleNotFoundError as error:
        raise ValueError("Arrow tables need pyarrow: pip install pyarrow") from error
    return _arrow
