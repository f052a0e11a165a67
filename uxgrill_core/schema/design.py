"""A design's frames, and the routes that they cover."""

from attrs import frozen


@frozen
class DesignFrame:
    """`width` is None for a frame that takes its size from its content."""

    id: str
    name: str
    width: float | None


@frozen
class DesignCoverage:
    """Each route has a `route` and a `frame`. `problem` is why there were no frames to compare with."""

    routes: tuple[dict[str, str], ...] = ()
    problem: str | None = None
