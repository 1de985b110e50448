"""Window functions, with the arguments of `torch.signal.windows` and the same bits on every machine.

Each gives a NumPy array of `M` points, which is symmetric bit for bit unless `sym` is false. Then it is periodic: the
symmetric window of one more point, without its last. Values are computed in float64 and rounded once to `dtype`,
which is float32, as in PyTorch, or float64.
"""

from collections.abc import Iterable
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arrays import type_name, whole_number

__all__ = [
    "bartlett",
    "blackman",
    "cosine",
    "exponential",
    "gaussian",
    "general_cosine",
    "general_hamming",
    "get_window",
    "hamming",
    "hann",
    "kaiser",
    "nuttall",
]

_Window = NDArray[np.floating[Any]]


class _Placement(TypedDict, total=False):
    """PyTorch's arguments. A NumPy array is strided, on the CPU and without a gradient, so others are refused."""

    layout: Any
    device: Any
    requires_grad: bool


def get_window(name: str, M: int, *, sym: bool, dtype: DTypeLike | None = None, **parameters: Any) -> _Window:
    """Any window that a pipeline's `window` stage takes, by its name, such as `"tukey"` with `alpha=0.25`.

    `sym` has no default: the windows here are symmetric, but those of SciPy's and librosa's `get_window` are periodic.
    """
    if str(layout := parameters.pop("layout", None)) not in ("None", "torch.strided"):
        raise ValueError(f"expected the strided layout, found {layout}")
    if str(device := parameters.pop("device", None)).partition(":")[0] not in ("None", "cpu"):
        raise ValueError(f"expected the CPU as the device, found {device}; copy the window there")
    if parameters.pop("requires_grad", False):
        raise ValueError("a NumPy array has no gradient; make a tensor of the window")
    window = np.empty(whole_number(M, "the window's length M", 0), _float_type(dtype))
    _native.fill_window(name, bool(sym), parameters, window)
    return window


def _float_type(dtype: Any) -> np.dtype[Any]:
    if dtype is None:
        return np.dtype(np.float32)
    if type(dtype).__module__ == "torch":
        dtype = str(dtype).removeprefix("torch.")
    try:
        found: np.dtype[Any] = np.dtype(dtype)
        if found in (np.float32, np.float64):
            return found
    except TypeError:
        pass
    raise ValueError(f"expected float32 or float64 for dtype, found {dtype}")


def bartlett(M: int, *, sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]) -> _Window:
    """The triangle whose ends are 0."""
    return get_window("bartlett", M, sym=sym, dtype=dtype, **placement)


def blackman(M: int, *, sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]) -> _Window:
    """Blackman's sum of three cosines, with the weights 0.42, 0.5 and 0.08."""
    return get_window("blackman", M, sym=sym, dtype=dtype, **placement)


def cosine(M: int, *, sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]) -> _Window:
    """Half a period of a sine, which would meet 0 half a point beyond each end."""
    return get_window("cosine", M, sym=sym, dtype=dtype, **placement)


def exponential(
    M: int,
    *,
    center: float | None = None,
    tau: float = 1.0,
    sym: bool = True,
    dtype: DTypeLike | None = None,
    **placement: Unpack[_Placement],
) -> _Window:
    """`exp(-|n - center| / tau)` at point n. Only a periodic window takes a `center` other than its middle."""
    return get_window("exponential", M, center=center, tau=tau, sym=sym, dtype=dtype, **placement)


def gaussian(
    M: int, *, std: float = 1.0, sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]
) -> _Window:
    """The bell curve whose deviation is `std` points."""
    return get_window("gaussian", M, std=std, sym=sym, dtype=dtype, **placement)


def general_cosine(
    M: int, *, a: Iterable[float], sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]
) -> _Window:
    """The sum of `a[k] cos(k pi t)`, where t runs from -1 to 1."""
    if not isinstance(a, Iterable):
        raise TypeError(f"expected a list of coefficients for a, found {type_name(a)}")
    return get_window("general_cosine", M, a=list(a), sym=sym, dtype=dtype, **placement)


def general_hamming(
    M: int, *, alpha: float = 0.54, sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]
) -> _Window:
    """`alpha + (1 - alpha) cos(pi t)`, where t runs from -1 to 1."""
    return get_window("general_hamming", M, alpha=alpha, sym=sym, dtype=dtype, **placement)


def hamming(M: int, *, sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]) -> _Window:
    """The raised cosine whose ends are 0.08."""
    return get_window("hamming", M, sym=sym, dtype=dtype, **placement)


def hann(M: int, *, sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]) -> _Window:
    """The raised cosine whose ends are 0."""
    return get_window("hann", M, sym=sym, dtype=dtype, **placement)


def kaiser(
    M: int, *, beta: float = 12.0, sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]
) -> _Window:
    """`I0(beta sqrt(1 - t^2)) / I0(beta)`, where t runs from -1 to 1. It is finite at any `beta`."""
    return get_window("kaiser", M, beta=beta, sym=sym, dtype=dtype, **placement)


def nuttall(M: int, *, sym: bool = True, dtype: DTypeLike | None = None, **placement: Unpack[_Placement]) -> _Window:
    """Nuttall's sum of four cosines, with side lobes at -98 dB."""
    return get_window("nuttall", M, sym=sym, dtype=dtype, **placement)
