"""What a person decided about a case that no check could."""

from attrs import frozen

from uxgrill_core.schema.fingerprint import sha256


@frozen
class Decision:
    """`doubt` is a digest of why the check could not decide. A case with another doubt is another case."""

    fingerprint: str
    passes: bool
    doubt: str
    reason: str = ""


def doubt_digest(doubt: str) -> str:
    return sha256(doubt)[:8]
