"""Warnings about input that could still be used."""

import os
import sys
import warnings
from collections import Counter
from collections.abc import Iterable
from types import FrameType

_SHOWN_OF_A_KIND = 20
_PACKAGE = os.path.dirname(__file__) + os.sep


class InputWarning(UserWarning):
    """Something in the input is doubtful: a file is damaged or skipped, samples are clipped, a rate is assumed."""


def warn(text: str) -> None:
    """Warns at the line that called into this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, InputWarning, stacklevel=level)


def warn_each(notices: Iterable[tuple[str, str]]) -> None:
    """Gives the first few of each kind among pairs of a kind and a text, and counts the rest."""
    counts: Counter[str] = Counter()
    for kind, text in notices:
        counts[kind] += 1
        if counts[kind] <= _SHOWN_OF_A_KIND:
            warn(text)
    if unshown := sum(max(count - _SHOWN_OF_A_KIND, 0) for count in counts.values()):
        warn(f"and {unshown} more of the same kinds")
