"""One slice of a run."""

from attrs import frozen


@frozen
class Shard:
    """`index` counts from 1."""

    index: int
    count: int

    def __str__(self) -> str:
        return f"{self.index}/{self.count}"
