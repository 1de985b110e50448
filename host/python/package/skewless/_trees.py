"""Python's own nested containers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self


@dataclass
class ArgsKwargs:
    """The arguments of a call `f(*args, **kwargs)`. It is a container to `convert_recursive`."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    @classmethod
    def from_items(cls, items: Iterable[tuple[int | str, Any]]) -> Self:
        """The inverse of `items`. Values under integers become `args`, in the order in which they come."""
        pairs = list(items)
        args = tuple(value for key, value in pairs if isinstance(key, int))
        return cls(args, {key: value for key, value in pairs if not isinstance(key, int)})

    def items(self) -> Iterator[tuple[int | str, Any]]:
        """Each of `args` after its position, and then each of `kwargs` after its name."""
        return iter([*enumerate(self.args), *self.kwargs.items()])

    def keys(self) -> Iterator[int | str]:
        """The first halves of `items`."""
        return (key for key, _ in self.items())

    def values(self) -> Iterator[Any]:
        """The second halves of `items`."""
        return (value for _, value in self.items())


def convert_recursive(is_match: Callable[[Any], bool], convert_item: Callable[[Any], Any], obj: Any) -> Any:
    """A copy of nested dicts, lists, tuples and `ArgsKwargs`, in which `convert_item` has replaced each match.

    The outermost match wins. Keys are converted too, and two that become equal raise `ValueError`.
    """

    def convert(node: Any) -> Any:
        if is_match(node):
            return convert_item(node)
        if isinstance(node, ArgsKwargs):
            return ArgsKwargs(tuple(map(convert, node.args)), convert_entries(node.kwargs))
        if isinstance(node, dict):
            return convert_entries(node)
        return _like(node, map(convert, node)) if isinstance(node, list | tuple) else node

    def convert_entries(entries: dict[Any, Any]) -> dict[Any, Any]:
        converted = {}
        for key, value in entries.items():
            if (new_key := convert(key)) in converted:
                raise ValueError(
                    f"the key {key!r} and an earlier one both become {new_key!r}, so a value would be lost"
                )
            converted[new_key] = convert(value)
        return converted

    return convert(obj)


def map_leaves(function: Callable[[Any, str], Any], node: Any, path: str = "", *, lists: bool = True) -> Any:
    """The same structure around `function(leaf, path)`, depth first. Without `lists`, those become tuples."""
    if isinstance(node, Mapping):
        return {key: map_leaves(function, item, f"{path}[{key!r}]", lists=lists) for key, item in node.items()}
    if isinstance(node, list | tuple):
        items = [map_leaves(function, item, f"{path}[{index}]", lists=lists) for index, item in enumerate(node)]
        return _like(node, items) if lists or isinstance(node, tuple) else tuple(items)
    return None if node is None else function(node, path)


def leaves(node: Any) -> list[Any]:
    """The leaves in the order of `map_leaves`. `None` is no leaf."""
    found: list[Any] = []
    map_leaves(lambda leaf, _: found.append(leaf), node)
    return found


def is_nested(node: Any) -> bool:
    return isinstance(node, Mapping | list | tuple)


def _like(sequence: Any, items: Iterable[Any]) -> Any:
    if hasattr(sequence, "_make"):
        return sequence._make(items)
    return list(items) if isinstance(sequence, list) else tuple(items)
