"""Batches of sequences of unequal length."""

import itertools
import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from . import _native
from ._arrays import Array, to_numbers, to_numpy, type_name


class Ragged:
    """Sequences end to end: sequence `i` is the next `lengths[i]` rows of `data`.

    As in Thinc, `data` is kept with two axes, and `dataXd` has the rows in their own shape. The lengths are checked
    when the sequences are first used.
    """

    data: Array
    """The rows of all sequences, each flattened."""
    lengths: Array
    """The number of rows in each sequence."""
    data_shape: tuple[int, ...]
    """-1, and then the shape of a row."""

    def __init__(self, data: Any, lengths: Any) -> None:
        data = to_numpy(data)
        if data.ndim == 0:
            raise ValueError("expected data with an axis of rows, found a scalar")
        self.data = data.reshape(len(data), math.prod(data.shape[1:]))
        self.lengths = to_numpy(lengths)
        self.data_shape = (-1, *data.shape[1:])

    @classmethod
    def from_sequences(cls, sequences: Iterable[Any]) -> "Ragged":
        """Joins arrays that differ only along their first axis."""
        arrays = [to_numpy(sequence) for sequence in sequences]
        return cls(np.concatenate(arrays), np.array([len(array) for array in arrays]))

    @property
    def dataXd(self) -> Array:
        """A view of `data` with the rows in their own shape."""
        return self.data.reshape(len(self.data), *self.data_shape[1:])

    @cached_property
    def _offsets(self) -> Array:
        lengths = counts(self.lengths, "lengths")
        _native.check_ragged(len(self.data), lengths)
        return np.cumsum([0, *lengths])

    def to_list(self) -> list[Array]:
        """A view of each sequence."""
        data, offsets = self.dataXd, self._offsets
        return [data[start:end] for start, end in itertools.pairwise(offsets)]

    def to_padded(self) -> "Padded":
        """The sequences side by side, filled up with zeros. Of two equally long ones, the later comes first."""
        lengths = np.diff(self._offsets).tolist()
        data = np.empty((max(lengths, default=0), len(lengths), *self.data_shape[1:]), self.data.dtype)
        parts = _native.pad(_as_bytes(self.data, 1), lengths, _as_bytes(data, 2))
        return Padded(data, *(np.array(part, np.int64) for part in parts))

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, index: Any) -> "Ragged":
        """The sequences at an index, a slice or an array of indices. Consecutive ones share this one's memory."""
        offsets, chosen = self._offsets, _positions(index, len(self))
        starts, lengths = offsets[chosen], offsets[chosen + 1] - offsets[chosen]
        if len(chosen) and np.all(np.diff(chosen) == 1):
            return Ragged(self.dataXd[starts[0] : starts[-1] + lengths[-1]], lengths)
        rows = np.arange(lengths.sum()) + np.repeat(starts + lengths - lengths.cumsum(), lengths)
        return Ragged(self.dataXd[rows], lengths)

    def __repr__(self) -> str:
        return f"<Ragged of {self.data.dtype} {self.dataXd.shape}, lengths {self.lengths}>"


@dataclass(eq=False)
class Padded:
    """Sequences side by side, longest first. The parts are checked against each other when they are first used."""

    data: Array
    """The rows, of shape `(time, batch, ...)`."""
    size_at_t: Array
    """For each time step, the number of sequences that reach it."""
    lengths: Array
    """For each column, the length of its sequence."""
    indices: Array
    """For each column, the position that its sequence had before sorting."""

    def copy(self) -> "Padded":
        """A copy that shares no memory."""
        return Padded(self.data.copy(), self.size_at_t.copy(), self.lengths.copy(), self.indices.copy())

    def to_ragged(self) -> Ragged:
        """The sequences end to end, in their order before sorting."""
        data, lengths, indices = self._checked()
        rows = np.empty((sum(lengths), *data.shape[2:]), data.dtype)
        return Ragged(rows, np.array(_native.unpad(_as_bytes(data, 2), lengths, indices, _as_bytes(rows, 1)), np.int64))

    def _checked(self) -> tuple[Array, list[int], list[int]]:
        data, lengths, indices = to_numpy(self.data), counts(self.lengths, "lengths"), counts(self.indices, "indices")
        if data.ndim < 2:
            raise ValueError(f"expected data of shape (time, batch, ...), found {data.shape}")
        _native.check_padded(data.shape[0], data.shape[1], counts(self.size_at_t, "size_at_t"), lengths, indices)
        return data, lengths, indices

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, index: Any) -> "Padded":
        """The columns at an index, a slice or an array of indices, as a batch of their own.

        It is sorted by length, its time axis ends with its longest sequence, and its `indices` count from 0.
        """
        data, all_lengths, all_indices = self._checked()
        columns = np.sort(_positions(index, len(self)))
        lengths, indices = np.array(all_lengths, np.int64)[columns], np.array(all_indices, np.int64)[columns]
        steps = np.arange(lengths.max(initial=0))
        size_at_t = np.searchsorted(-lengths, -steps)
        return Padded(data[: len(steps), columns], size_at_t, lengths, indices.argsort(kind="stable").argsort())


def get_width(X: Any, *, dim: int = -1) -> int:
    """The size that the layer which reads `X` must have.

    That is 0 for a scalar, the largest id plus 1 for a vector, and otherwise the size of the axis `dim`. A list has
    the width of its first item, or 0. Anything else raises `ValueError`.
    """
    if isinstance(X, Ragged | Padded):
        return get_width(X.data, dim=dim)
    if isinstance(X, list | tuple):
        return get_width(X[0], dim=dim) if X else 0
    if not hasattr(X, "shape"):
        raise ValueError(f"expected an array, a Ragged, a Padded or a list of them, found {type_name(X)}")
    if len(X.shape) == 1:
        return _native.id_width(to_numbers(X, "a vector of ids"))
    return int(X.shape[dim]) if len(X.shape) else 0


def counts(values: Any, name: str) -> list[int]:
    """A vector of whole numbers from 0 up, in any element type."""
    array = to_numbers(values, name)
    if array.ndim != 1:
        raise ValueError(f"expected one axis for {name}, found the shape {array.shape}")
    if len(bad := np.flatnonzero(~((array >= 0) & (array < 2.0**63) & (array == np.floor(array))))):
        raise ValueError(f"expected whole numbers from 0 up for {name}, found {array[bad[0]]} at position {bad[0]}")
    numbers: list[int] = array.astype(np.int64).tolist()
    return numbers


def _positions(index: Any, count: int) -> Array:
    if isinstance(index, tuple):
        raise IndexError("expected one index, for the sequences; index `data` for the other axes")
    if isinstance(index, int | np.integer):
        if not -count <= index < count:
            raise IndexError(f"there is no sequence {index} among {count}")
        return np.array([operator.index(index) % count])
    positions: Array = np.arange(count)[index].reshape(-1)
    return positions


def _as_bytes(data: Array, axes: int) -> Array:
    """`data` with its first `axes`, and one more for the bytes of a row."""
    if data.dtype.hasobject:
        raise TypeError("expected sequences of numbers, found objects")
    row_size = math.prod(data.shape[axes:]) * data.itemsize
    return np.ascontiguousarray(data).reshape(-1).view(np.uint8).reshape(*data.shape[:axes], row_size)
