"""The records of a bundle. In JSON their fields are in camel case, and None means not measured."""

from typing import Any

from attrs import field, frozen


@frozen(kw_only=True)
class Record:
    """The base of a bundle's records, which lets another collector's bundle be written back as it was read.

    `extra` holds the keys that uxgrill does not know, and `absent` those that the file left out.
    """

    extra: dict[str, Any] = field(factory=dict, repr=False, hash=False)
    absent: frozenset[str] = field(default=frozenset(), repr=False, eq=False)
