"""What the full profile's readings share. Each reading's own record stands beside its check."""

from typing import Generic, TypeVar

from attrs import Factory, field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE

T = TypeVar("T")


@frozen
class Reach:
    """How far a trial got. `left_out` is empty when it saw everything; `ran_out`: a limit was the cause."""

    left_out: str = ""
    ran_out: bool = False
    frames: tuple[str, ...] = field(default=(), metadata=OUTSIDE)


@frozen
class Survey(Generic[T]):
    """A reading that is a list of like records."""

    items: tuple[T, ...]
    reach: Reach = Factory(Reach)
