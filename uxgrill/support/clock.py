"""The time, as stored files spell it."""

from datetime import UTC, datetime


def timestamp(moment: datetime | None = None) -> str:
    """Of a moment in UTC, or of now."""
    return (moment or datetime.now(UTC)).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def epoch_seconds(text: object) -> float:
    """Reads a time in ISO 8601, which is in UTC if it has no zone. Raises ValueError."""
    moment = datetime.fromisoformat(str(text))
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
