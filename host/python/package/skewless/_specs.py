"""What type and shape a value must have."""

import abc
import builtins
import copy
import importlib
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from . import _native
from ._arrays import type_name, whole_number

# Each framework's module, and its class of tensors.
_FRAMEWORKS = {
    "np": ("numpy", "ndarray"),
    "torch": ("torch", "Tensor"),
    "tf2": ("tensorflow", "Tensor"),
    "jax": ("jax.numpy", "ndarray"),
}


class Spec(abc.ABC):
    """A condition on a value."""

    @abc.abstractmethod
    def validate(self, data: Any, /) -> None:
        """Raises `ValueError` unless `data` meets the condition."""


class TypeSpec(Spec):
    """Matches the instances of the class `dtype`."""

    dtype: type

    def __init__(self, dtype: type) -> None:
        self.dtype = dtype

    def validate(self, data: Any) -> None:
        """Raises `ValueError` unless `data` is an instance of the class."""
        if not isinstance(data, self.dtype):
            raise ValueError(f"expected an instance of {self.dtype}, found {type(data)}")

    def __eq__(self, other: object) -> bool:
        return self.dtype == other.dtype if isinstance(other, TypeSpec) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.dtype)

    def __repr__(self) -> str:
        return f"TypeSpec({self.dtype})"


class TensorSpec(Spec):
    """Matches the tensors of a shape, and perhaps of one `dtype` and one `framework`.

    `shape` lists names and sizes, such as `"batch, time, 40"`, and `""` is a scalar. A keyword gives a name its size,
    and any other name matches every size. `framework` is `"np"`, `"torch"`, `"tf2"` or `"jax"`.
    """

    def __init__(
        self, shape: str, *, dtype: Any = None, framework: str | None = None, **shape_vals: int | None
    ) -> None:
        if framework is not None and framework not in _FRAMEWORKS:
            raise ValueError(f"expected one of the frameworks {list(_FRAMEWORKS)}, found {framework!r}")
        self._dims, self._dtype, self._framework = _native.Spec(shape), dtype, framework
        for name, size in shape_vals.items():
            try:
                bound = self._dims.bind(name, 1 if size is None else whole_number(size, f"the size of {name}", 1))
            except TypeError as error:
                raise ValueError(*error.args) from None
            self._dims = self._dims if size is None else bound

    @property
    def shape(self) -> tuple[int | str, ...]:
        """Each dimension's size, or its name if any size will do."""
        return tuple(size or name or "" for name, size in self._dims.dims())

    @property
    def full_shape(self) -> tuple[int, ...]:
        """The shape in which each free dimension has size 1."""
        return tuple(size or 1 for _, size in self._dims.dims())

    @property
    def dtype(self) -> Any:
        """The element type, or `None` if any will do."""
        return self._dtype

    @property
    def type(self) -> builtins.type:
        """The framework's class of tensors, or `object`."""
        if self._framework is None:
            return object
        module, name = _FRAMEWORKS[self._framework]
        tensor_class: builtins.type = getattr(importlib.import_module(module), name)
        return tensor_class

    def get_shape(self, tensor: Any) -> tuple[int | None, ...]:
        """The shape of `tensor`, with `None` for a size that a TensorFlow graph does not know yet."""
        return tuple(None if size is None else int(size) for size in tensor.shape)

    def get_dtype(self, tensor: Any) -> Any:
        """The element type of `tensor`."""
        return tensor.dtype

    def rdrop(self, n: int) -> Self:
        """This spec without its last `n` dimensions. As in RLlib, a negative `n` raises `AssertionError`."""
        try:
            count = whole_number(n, "the number of dimensions to drop", 0)
        except (TypeError, ValueError) as error:
            raise AssertionError(*error.args) from None
        return self._with(self._dims.rdrop(count))

    def append(self, spec: "TensorSpec") -> Self:
        """This spec, followed by the dimensions of `spec`."""
        if not isinstance(spec, TensorSpec):
            raise TypeError(f"expected a TensorSpec, found {type_name(spec)}")
        return self._with(self._dims.append(spec._dims))

    def _with(self, dims: _native.Spec) -> Self:
        spec = copy.copy(self)
        spec._dims = dims
        return spec

    def validate(self, tensor: Any) -> None:
        """Raises `ValueError` unless `tensor` has the class, the shape and the element type."""
        self.validate_all([(self, tensor)])

    @staticmethod
    def validate_all(pairs: "Iterable[tuple[TensorSpec, Any]]") -> None:
        """Validates each tensor against the spec before it, and holds each name to one size across them all."""
        shapes = []
        for spec, tensor in pairs:
            if not isinstance(tensor, spec.type) or not hasattr(tensor, "shape"):
                expected = f"a tensor of {_FRAMEWORKS[spec._framework][0]}" if spec._framework else "a tensor"
                raise ValueError(f"expected {expected}, found {type_name(tensor)}")
            if spec.dtype is not None and not _same_dtype(spec.get_dtype(tensor), spec.dtype):
                raise ValueError(f"expected the element type {spec.dtype}, found {spec.get_dtype(tensor)}")
            shapes.append((spec._dims, spec.get_shape(tensor)))
        _native.check_shapes(shapes)

    def fill(self, fill_value: float = 0) -> Any:
        """A tensor of the framework and of `full_shape`, with `fill_value` everywhere."""
        if self._framework is None:
            raise ValueError("only a spec with a `framework` can make a tensor")
        module = importlib.import_module(_FRAMEWORKS[self._framework][0])
        if self._framework == "tf2":
            value = fill_value if self.dtype is None else module.cast(np.array(fill_value), self.dtype)
            return module.fill(self.full_shape, value)
        return module.full(self.full_shape, fill_value, dtype=self.dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TensorSpec):
            return NotImplemented
        return self.shape == other.shape and _same_dtype(self.dtype, other.dtype)

    def __hash__(self) -> int:
        return hash(self.shape)

    def __repr__(self) -> str:
        return f"TensorSpec(shape={self.shape}, dtype={self.dtype})"


def _same_dtype(a: Any, b: Any) -> bool:
    # NumPy takes `None` for float64, and raises an error on the types of some frameworks.
    if a is None or b is None:
        return a is b
    try:
        return bool(a == b)
    except TypeError:
        return False
