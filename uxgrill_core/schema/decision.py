"""What a person decided about a case that no check could."""

from attrs import frozen

from uxgrill_core.schema.fingerprint import sha256


@frozen
class Decision:
    """A person's pass or fail of one case, as they saw it.

    `doubt` is a digest of why the check could not decide, and `appearance` one of how its element looked.
    """

    fingerprint: str
    passes: bool
    doubt: str
    reason: str = ""
    appearance: int = 0

    def applies_to(self, doubt: str, appearance: int) -> bool:
        """Whether it still holds. A fail outlasts a new appearance, which nobody has seen to be better."""
        return self.doubt == doubt_digest(doubt) and (not self.passes or self.appearance in (0, appearance))


def doubt_digest(doubt: str) -> str:
    return sha256(doubt)[:8]
