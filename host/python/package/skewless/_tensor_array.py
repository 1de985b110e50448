"""A pandas column whose rows are tensors, and pandas columns to and from NumPy. Importing this imports pandas."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray, ExtensionDtype, register_extension_dtype, take

from ._arrays import Array


@register_extension_dtype
class TensorDtype(ExtensionDtype):  # type: ignore[misc]
    """The type of a `TensorArray`."""

    name = "skewless.tensor"
    type = np.ndarray
    na_value = None

    @classmethod
    def construct_array_type(cls) -> Any:
        return TensorArray

    def __from_arrow__(self, column: Any) -> "TensorArray":
        from ._arrow import decode_tensors

        return TensorArray(decode_tensors(column))


class TensorArray(ExtensionArray):  # type: ignore[misc]
    """Tensors of one rank: an array with a leading axis of rows, or a vector of arrays and `None`."""

    def __init__(self, rows: Array) -> None:
        self.rows = rows

    @classmethod
    def _from_sequence(cls, scalars: Any, *, dtype: Any = None, copy: bool = False) -> Self:
        rows = [None if is_missing(row) else np.asanyarray(row) for row in scalars]
        if len(ranks := {row.ndim for row in rows if row is not None}) > 1:
            raise ValueError(f"expected tensors of one rank, found the ranks {sorted(ranks)}")
        return cls(stack(as_objects(rows)))

    @classmethod
    def _concat_same_type(cls, to_concat: Sequence[Self]) -> Self:
        if len({(part.rows.shape[1:], part.rows.dtype) for part in to_concat}) == 1:
            return cls(np.concatenate([part.rows for part in to_concat]))
        return cls._from_sequence([row for part in to_concat for row in part.rows])

    @property
    def dtype(self) -> TensorDtype:
        return TensorDtype()

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes if self.rows.ndim > 1 else sum(row.nbytes for row in self.rows if row is not None)

    def isna(self) -> Array:
        return np.zeros(len(self), bool) if self.rows.ndim > 1 else np.array([row is None for row in self.rows], bool)

    def take(self, indices: Any, *, allow_fill: bool = False, fill_value: Any = None) -> Self:
        positions = take(np.arange(len(self)), indices, allow_fill=allow_fill, fill_value=-1)
        if np.all(positions >= 0):
            return type(self)(self.rows[positions])
        return self._from_sequence([self.rows[position] if position >= 0 else fill_value for position in positions])

    def copy(self) -> Self:
        return type(self)(self.rows.copy())

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int | np.integer):
            return self.rows[index]
        return type(self)(self.rows[self._check(index)])

    def __setitem__(self, index: Any, value: Any) -> None:
        rows = as_objects(self.rows)
        if isinstance(index, int | np.integer) or is_missing(value):
            rows[self._check(index)] = value
        else:
            rows[self._check(index)] = as_objects(value)
        self.rows = self._from_sequence(rows).rows

    def _check(self, index: Any) -> Any:
        # pandas sometimes indexes a column as `[..., rows]`.
        return pd.api.indexers.check_array_indexer(self, index[-1] if isinstance(index, tuple) else index)

    def __eq__(self, other: object) -> Any:
        if isinstance(other, pd.Series | pd.DataFrame | pd.Index):
            return NotImplemented
        others = other.rows if isinstance(other, TensorArray) else [other] * len(self)
        pairs: Any = zip(self.rows, others, strict=True)
        return np.array([row is not None and np.array_equal(row, that) for row, that in pairs], bool)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(as_objects(self.rows), dtype)

    def __arrow_array__(self, type: Any = None) -> Any:
        from ._arrow import encode_tensors

        return encode_tensors(self.rows)

    def _formatter(self, boxed: bool = False) -> Any:
        return lambda row: "None" if row is None else f"{row.dtype}{list(row.shape)}"


def is_missing(value: Any) -> bool:
    return value is None or value is pd.NA or (isinstance(value, float) and np.isnan(value))


def as_objects(rows: Any) -> Array:
    """A vector that holds each of `rows`."""
    return np.fromiter(rows, object, len(rows))


def stack(rows: Array) -> Array:
    """A vector of arrays as one array, if they all have one shape."""
    if not rows.dtype.hasobject or rows.ndim != 1 or not len(rows):
        return rows
    if not all(isinstance(row, np.ndarray) and row.shape == rows[0].shape for row in rows):
        return rows
    join: Any = np.ma.stack if any(isinstance(row, np.ma.MaskedArray) for row in rows) else np.stack
    stacked: Array = join(list(rows))
    return stacked


def tensor_rows(series: Any) -> Array | None:
    """The rows of a tensor column: ours, Ray's, or Arrow's inside pandas."""
    if isinstance(series.dtype, TensorDtype):
        rows: Array = series.array.rows
        return rows
    if type(series.dtype).__name__ == "TensorDtype":
        return np.asarray(series.array.to_numpy())
    if isinstance(series.dtype, pd.ArrowDtype):
        from ._arrow import decode_tensors, is_tensor_type

        if is_tensor_type(series.dtype.pyarrow_dtype):
            return decode_tensors(series.array.__arrow_array__())
    return None


def column_to_numpy(series: Any) -> Array:
    """The values of `series`, with tensors of one shape as one array and missing integers or booleans masked."""
    if (rows := tensor_rows(series)) is not None:
        return stack(rows)
    if isinstance(series.dtype, pd.CategoricalDtype) and series.dtype.categories.dtype.kind in "iu":
        series = series.astype(series.dtype.categories.dtype.name.replace("int", "Int").replace("uI", "UI"))
    dtype = getattr(series.dtype, "numpy_dtype", None)
    if dtype is not None and dtype.kind in "biu":
        values: Array = series.to_numpy(dtype, na_value=dtype.type(0))
        return np.ma.MaskedArray(values, series.isna().to_numpy()) if series.hasnans else values
    if dtype is not None and dtype.kind == "f":
        return np.asarray(series.to_numpy(dtype, na_value=np.nan))
    return stack(series.to_numpy())


def numpy_to_column(array: Array) -> Any:
    """The inverse of `column_to_numpy`. The rows of an array with several axes are views of it."""
    if array.ndim == 0:
        raise ValueError("expected an array with an axis of rows, found a scalar")
    if array.ndim > 1:
        # No row would be left to tell the shape.
        return pd.Series(as_objects(array) if len(array) else TensorArray(array), copy=False)
    if isinstance(array, np.ma.MaskedArray) and array.dtype.kind in "biu":
        nullable = pd.arrays.BooleanArray if array.dtype.kind == "b" else pd.arrays.IntegerArray
        return pd.Series(nullable(array.data, np.ma.getmaskarray(array), copy=True))
    return pd.Series(array)
