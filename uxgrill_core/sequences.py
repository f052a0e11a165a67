"""Groups items by a key. `itertools.groupby` does that only for neighbours."""

from collections.abc import Callable, Iterable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def group_pairs(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    """Collects the values of (key, value) pairs into a list for each key, in their order."""
    groups: dict[K, list[V]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def group_by(items: Iterable[V], key: Callable[[V], K]) -> dict[K, list[V]]:
    """Collects the items into a list for each value of `key`, in their order."""
    return group_pairs((key(item), item) for item in items)
