"""A team's decision to live with some findings."""

from attrs import frozen


@frozen
class Ignore:
    """It applies where all of its patterns match. `expires` is its last day, as YYYY-MM-DD in UTC."""

    reason: str
    check: str | None = None
    route: str | None = None
    viewport: str | None = None
    element: str | None = None
    expires: str | None = None

    @property
    def label(self) -> str:
        parts = {"check": self.check, "route": self.route, "viewport": self.viewport, "element": self.element}
        return ", ".join(f"{key} {pattern}" for key, pattern in parts.items() if pattern)
