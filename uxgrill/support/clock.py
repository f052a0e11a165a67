"""The time, as stored files spell it."""

from datetime import UTC, datetime


def timestamp(moment: datetime | None = None) -> str:
    """Of a moment in UTC, or of now."""
    return (moment or datetime.now(UTC)).isoformat(timespec="milliseconds").replace("+00:00", "Z")
