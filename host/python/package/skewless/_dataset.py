"""The features of many files, in memory or on disk."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Array, type_name
from ._warnings import warn_each

Path = str | os.PathLike[str]
Inputs = Path | Iterable[Path]


class FileOptions(TypedDict, total=False):
    """How to find and read recordings. Each is the flag of `skewless extract` with the same name."""

    resample: bool
    channel: int | None
    mix: bool
    columns: Sequence[str | int] | None
    rate: float | None
    join: bool
    split_at_blank: bool
    decimal: Literal["point", "comma"] | None
    include: str | Sequence[str] | None
    label_pattern: str | None
    split: dict[str, float] | None
    group_pattern: str | None
    split_seed: int
    split_pattern: str | None
    only_split: str | None
    skip_bad: bool
    threads: int | None


@dataclass(frozen=True, kw_only=True)
class Summary:
    """What a run over files has done. It may gain fields, so its constructor is private."""

    recordings: int
    """The number of recordings that were read."""
    outputs: int
    """The number of rows that were written."""
    skipped: dict[str, str]
    """The fault of each recording that `skip_bad` passed over, by its path."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Dataset:
    """Outputs of a pipeline, one a row, with where each came from. `Pipeline.read` and `Dataset.load` make one.

    It may gain fields, so its constructor is private.
    """

    features: Array
    """The outputs, float32 or int8."""
    paths: NDArray[np.object_]
    """Each row's recording."""
    labels: NDArray[np.object_]
    """Each row's label, or `None`."""
    splits: NDArray[np.object_]
    """Each row's split, or `None`."""
    indices: NDArray[np.int64]
    """Each row's number among the outputs of its recording."""
    label_names: tuple[str, ...]
    """The labels in sorted order. `select` keeps them all, so that every split numbers them alike."""
    fingerprint: str
    """That of the pipeline."""

    @classmethod
    def load(cls, path: Path) -> "Dataset":
        """Reads a Parquet file from `Pipeline.extract` or `skewless extract`, or a folder from `skewless.dask`."""
        features, runs, fingerprint = _native.load_features(path)
        return assemble(features, runs, f"{fingerprint:016x}")

    @cached_property
    def label_ids(self) -> NDArray[np.int64]:
        """Each row's label, as its position in `label_names`. A row without a label raises `ValueError`."""
        numbers = {name: number for number, name in enumerate(self.label_names)}
        ids = np.fromiter((numbers.get(label, -1) for label in self.labels), np.int64, len(self))
        if len(unlabeled := np.flatnonzero(ids < 0)):
            raise ValueError(f"{self.paths[unlabeled[0]]} has no label; put it in a folder, or give `label_pattern`")
        return ids

    def select(self, split: str) -> Self:
        """A copy of the rows in one split."""
        rows = self.splits == split
        if not rows.any():
            raise ValueError(f"no row is in the split {split!r}; the splits are {sorted(set(self.splits) - {None})}")
        columns = ("features", "paths", "labels", "splits", "indices")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    def __len__(self) -> int:
        return len(self.features)

    def __repr__(self) -> str:
        return f"<Dataset of {self.features.dtype} {self.features.shape}, labels {list(self.label_names)}>"


def assemble(features: Array, runs: "list[_native._Run]", fingerprint: str) -> Dataset:
    runs = [run for run in runs if run[4]]
    firsts, counts = (np.array([run[field] for run in runs], np.int64) for field in (3, 4))
    paths, labels, splits = (np.array([run[field] for run in runs], object).repeat(counts) for field in range(3))
    return Dataset(
        features=features,
        paths=paths,
        labels=labels,
        splits=splits,
        indices=np.arange(len(features)) + (firsts + counts - counts.cumsum()).repeat(counts),
        label_names=tuple(sorted({run[1] for run in runs if run[1] is not None})),
        fingerprint=fingerprint,
    )


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def find(inputs: Any, options: FileOptions) -> _native.Job:
    """The recordings in one or several files and folders."""
    paths = list(inputs) if isinstance(inputs, Iterable) and not is_path(inputs) else [inputs]
    for path in paths:
        if not is_path(path):
            raise TypeError(f"expected the path of a file or a folder, found {type_name(path)}")
    job, notices = _native.Job.find(paths, dict(options))
    warn_each(notices)
    return job


def summarize(*reports: "_native.Report") -> Summary:
    """Adds up `reports`, and gives their warnings. To have skipped every recording is an error."""
    skipped = {path: fault for report in reports for path, fault in report["skipped"]}
    recordings = sum(report["recordings"] for report in reports)
    if skipped and not recordings:
        raise ValueError(f"no recording could be read; the first fault is {next(iter(skipped.values()))}")
    notices = [(kind, text) for report in reports for kind, text in report["warnings"]]
    warn_each(notices + [("Skipped", f"skipped {fault}") for fault in skipped.values()])
    return Summary(recordings=recordings, outputs=sum(report["outputs"] for report in reports), skipped=skipped)
