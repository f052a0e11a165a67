"""What every part of a bundle has."""

from typing import Any

from attrs import field, frozen


@frozen(kw_only=True)
class Record:
    """`extra` holds the keys that uxgrill does not know, and `absent` those that the file left out.

    With both, a bundle that another collector wrote is written back as it was read.
    """

    extra: dict[str, Any] = field(factory=dict, repr=False, hash=False)
    absent: frozenset[str] = field(default=frozenset(), repr=False, eq=False)
