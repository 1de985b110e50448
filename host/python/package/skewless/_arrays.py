"""Telling the frameworks' arrays apart without importing any, and viewing them as NumPy's."""

import operator
import sys
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def is_instance(value: object, module: str, *names: str) -> bool:
    """Whether `value` is of one of these classes. It cannot be if their module has not been imported."""
    loaded = sys.modules.get(module)
    return loaded is not None and any(isinstance(value, getattr(loaded, name, ())) for name in names)


def is_numpy_array(obj: object) -> bool:
    """Whether `obj` is a NumPy array."""
    return isinstance(obj, np.ndarray)


def is_cupy_array(obj: object) -> bool:
    """Whether `obj` is a CuPy array."""
    return is_instance(obj, "cupy", "ndarray")


def get_array_module(arr: object) -> ModuleType:
    """The module, `numpy` or `cupy`, whose array `arr` is. Anything else raises `ValueError`."""
    if is_numpy_array(arr):
        return np
    if is_cupy_array(arr):
        return sys.modules["cupy"]
    raise ValueError(f"expected a NumPy or CuPy array, found {type_name(arr)}")


def type_name(value: object) -> str:
    return type(value).__name__


def to_numpy(value: Any) -> Array:
    """`value` as an aligned array in this machine's byte order, which shares its memory where that is possible."""
    if type(value) is not np.ndarray:
        value = _from_foreign(value)
    if value.dtype.name == "bfloat16":
        value = value.astype(np.float32)
    if not (value.dtype.isnative and value.flags.aligned):
        value = value.astype(value.dtype.newbyteorder("="))
    array: Array = value
    return array


def _from_foreign(value: Any) -> Array:
    if is_instance(value, "torch", "Tensor"):
        if value.device.type != "cpu":
            raise TypeError(f"expected a tensor on the CPU, found one on {value.device}; call .cpu() on it")
        value = (value.float() if str(value.dtype) == "torch.bfloat16" else value).numpy(force=True)
    elif is_instance(value, "numpy.ma", "MaskedArray") and np.ma.is_masked(value):
        raise ValueError("expected no missing values, found masked ones; fill them or leave them out")
    return np.asarray(value)


def to_numbers(value: Any, name: str) -> Array:
    """`value` in C order, as booleans, integers, float32 or float64."""
    array = to_numpy(value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"expected real numbers for {name}, found {array.dtype}")
    return np.asarray(widen_floats(array), order="C")


def widen_floats(array: Array) -> Array:
    """`array`, with a float type that Rust lacks replaced by the nearest one."""
    if array.dtype.kind == "f" and array.dtype.itemsize not in (4, 8):
        return array.astype(np.float32 if array.dtype.itemsize < 4 else np.float64)
    return array


def whole_number(value: Any, name: str, least: int, bits: int = 63) -> int:
    """`value` as an `int` from `least` up that fits in `bits`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"expected an integer for {name}, found {type_name(value)}")
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} is {number}; it must be at least {least}")
    if number >> bits:
        raise ValueError(f"{name} is {number}; it must be below 2**{bits}")
    return number
