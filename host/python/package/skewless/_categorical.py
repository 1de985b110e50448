"""One-hot encoding."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import to_numbers, whole_number


def to_categorical(
    Y: Any,
    n_classes: int | None = None,
    *,
    label_smoothing: float = 0.0,
    smooth_over: Literal["other_classes", "all_classes"] = "other_classes",
) -> NDArray[np.float32]:
    """The labels `Y` as one-hot rows, of shape `Y.shape + (n_classes,)`.

    By default the last class is the largest label.

    With a `label_smoothing` of s and n classes, `"other_classes"` gives the true class 1 - s and the others
    s / (n - 1), as Thinc does. `"all_classes"` gives every class s / n and the true one 1 - s more, as the losses of
    Keras and PyTorch do.
    """
    if smooth_over not in ("other_classes", "all_classes"):
        raise ValueError(f"expected 'other_classes' or 'all_classes' for smooth_over, found {smooth_over!r}")
    labels = to_numbers(Y, "the labels")
    classes = _native.count_classes(labels) if n_classes is None else whole_number(n_classes, "n_classes", 1)
    encoded = np.empty((*labels.shape, classes), np.float32)
    _native.one_hot(labels, classes, label_smoothing, smooth_over == "all_classes", encoded.reshape(-1))
    return encoded
