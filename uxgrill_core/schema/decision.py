"""What people decided about results: to ignore findings, and to pass or fail review items."""

from attrs import frozen

from uxgrill_core.schema.fingerprint import sha256


@frozen
class Ignore:
    """A rule that accepts the findings which match all of its patterns, so that they do not block.

    `expires` is its last day, as YYYY-MM-DD in UTC.
    """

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


@frozen
class Decision:
    """A person's pass or fail of a review item, which a check had left undecided.

    `doubt` is a digest of why the check could not decide, and `appearance` one of how the element looked.
    """

    fingerprint: str
    passes: bool
    doubt: str
    reason: str = ""
    appearance: int = 0

    def applies_to(self, undecided_reason: str, appearance: int) -> bool:
        """Whether the decision still holds for an item with this reason and appearance.

        A new appearance ends a pass. It does not end a fail, since nobody has seen that it is better.
        """
        looks_the_same = self.appearance in (0, appearance)
        return self.doubt == reason_digest(undecided_reason) and (looks_the_same or not self.passes)


def reason_digest(undecided_reason: str) -> str:
    """The digest by which a decision remembers why a check could not decide."""
    return sha256(undecided_reason)[:8]
