"""Which columns of a dataframe are a pipeline's channels."""

import re
from typing import Any

import numpy as np

from ._arrays import Array, is_instance, to_numpy
from ._warnings import warn

# A bracketed unit, or punctuation.
_IGNORED = re.compile(r"\(.*?\)|\[.*?\]|\{.*?\}|[\W_]")


def is_frame(value: object) -> bool:
    return (
        is_instance(value, "pandas", "DataFrame")
        or is_instance(value, "polars", "DataFrame")
        or is_instance(value, "pyarrow", "Table", "RecordBatch")
    )


def frame_to_numpy(frame: Any, names: tuple[str, ...] | None) -> Array:
    """The columns of the channels `names`, or else all columns, as `(samples, channels)`."""
    if is_instance(frame, "pyarrow", "Table", "RecordBatch"):
        return np.column_stack([frame.column(position) for position in _positions(frame.column_names, names)])
    positions, table = _positions(list(frame.columns), names), getattr(frame, "iloc", frame)
    # A frame with columns of pandas' nullable types becomes objects, though each column alone becomes numbers.
    array = to_numpy(table[:, positions])
    return np.column_stack([table[:, position] for position in positions]) if array.dtype.hasobject else array


def _positions(headings: list[Any], names: tuple[str, ...] | None) -> list[int]:
    """Names match as they do in a log. A frame that has none of them is taken in its own order."""
    if names is None:
        return list(range(len(headings)))
    found = [_matches(headings, name) for name in names]
    if not any(found) and len(headings) == len(names):
        keys = [_key(heading) for heading in headings]
        if not all(key.endswith(_key(name)) or key.isdigit() for key, name in zip(keys, names, strict=True)):
            warn(f"the columns {headings} are taken as the channels {names}; if that is right, give `to_numpy()`")
        return list(range(len(headings)))
    positions = [matches[0] for matches in found if len(matches) == 1]
    if len(set(positions)) != len(names):
        raise ValueError(
            f"expected one column for each of the channels {names}, found {headings}; rename them, or select them"
        )
    return positions


def _matches(headings: list[Any], name: str) -> list[int]:
    """Brackets settle a tie, as between `x [g]` and `x [mg]`, and `x[0]` is never `x[1]`."""
    alike = [position for position, heading in enumerate(headings) if _key(heading) == _key(name)]
    exact = [position for position in alike if str(headings[position]).strip().casefold() == name.casefold()]
    return exact if exact or re.search(r"\d\]$", name) else alike


def _key(heading: object) -> str:
    return _IGNORED.sub("", str(heading)).casefold()
