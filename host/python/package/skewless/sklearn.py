"""A pipeline as a scikit-learn transformer. Importing this imports scikit-learn."""

from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from ._arrays import Array, to_numpy
from ._dataset import FileOptions, Path, is_path
from ._pipeline import Pipeline

__all__ = ["PipelineTransformer"]


class PipelineTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns each recording into one row of features.

    `X` is an array of shape `(recordings, samples)` or `(recordings, samples, channels)`, or a list of recordings or of
    paths, which are read with `options`. `pooling` makes the row: `"flatten"` lays the outputs end to end and needs as
    many from each recording, and `"mean"` and `"mean_std"` take each feature's statistics over time. With `normalize`,
    `fit` learns the pipeline's normalization.
    """

    pipeline_: Pipeline
    """The fitted pipeline: the one to save for the device."""
    n_outputs_: int
    """The number of outputs of the first recording that `fit` saw."""

    def __init__(
        self,
        pipeline: Pipeline | Path = "mfcc",
        *,
        pooling: Literal["flatten", "mean", "mean_std"] = "flatten",
        normalize: bool = False,
        options: FileOptions | None = None,
    ) -> None:
        self.pipeline = pipeline
        self.pooling = pooling
        self.normalize = normalize
        self.options = options

    def fit(self, X: Any, y: Any = None) -> Self:
        """Compiles the pipeline, and learns its normalization if that is asked for. `y` is ignored."""
        if self.pooling not in ("flatten", "mean", "mean_std"):
            raise ValueError(f"expected 'flatten', 'mean' or 'mean_std' for pooling, found {self.pooling!r}")
        pipeline = self.pipeline if isinstance(self.pipeline, Pipeline) else Pipeline(self.pipeline)
        recordings = _recordings(X)
        if self.normalize:
            options: FileOptions = (self.options or {}) if is_path(recordings[0]) else {}
            pipeline = pipeline.fit(recordings, **options)
        self.n_outputs_ = len(self._outputs(pipeline, recordings[0], 0))
        self.pipeline_ = pipeline
        return self

    def transform(self, X: Any) -> Array:
        """An array with one row for each recording."""
        check_is_fitted(self)
        recordings = enumerate(_recordings(X))
        return np.stack(
            [self._pool(self._outputs(self.pipeline_, item, number), number) for number, item in recordings]
        )

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The name of each column of the result. `input_features` is ignored."""
        check_is_fitted(self)
        prefixes = (
            [f"output{n}" for n in range(self.n_outputs_)] if self.pooling == "flatten" else self.pooling.split("_")
        )
        names = self.pipeline_.feature_names
        return np.array([f"{prefix}_{name}" for prefix in prefixes for name in names], object)

    def _outputs(self, pipeline: Pipeline, recording: Any, number: int) -> Array:
        if is_path(recording):
            outputs = pipeline.read(recording, **(self.options or {})).features
        else:
            outputs = pipeline(recording)
        if outputs.ndim != 1 + len(pipeline.output_shape):
            raise ValueError(f"expected recording {number} to have the shape (samples, {pipeline.channels})")
        if not len(outputs):
            raise ValueError(f"recording {number} is too short: the first output needs {pipeline.latency} samples")
        return outputs.reshape(len(outputs), -1)

    def _pool(self, outputs: Array, number: int) -> Array:
        if self.pooling != "flatten":
            statistics = [getattr(outputs, name)(axis=0, dtype=np.float64) for name in self.pooling.split("_")]
            return np.concatenate(statistics).astype(np.float32)
        if len(outputs) != self.n_outputs_:
            raise ValueError(
                f"expected {self.n_outputs_} outputs from each recording, but number {number} gives {len(outputs)}; "
                "cut the recordings to one length, or use pooling='mean_std'"
            )
        return outputs.ravel()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = tags.input_tags.string = True
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags


def _recordings(X: Any) -> list[Any]:
    if is_path(X):
        raise TypeError("expected an array or a list of recordings, found one path; list the files, one for each row")
    if not isinstance(X, list | tuple):
        X = to_numpy(X)
        if X.ndim == 0:
            raise TypeError("expected an array or a list of recordings, found a single value")
        # A dataframe's one column of paths, or of arrays.
        X = X[:, 0] if X.dtype.kind in "OUT" and X.shape[1:] == (1,) else X
    if not len(X):
        raise ValueError("expected at least one recording, found none")
    return list(X)
