"""Writes and reads times in ISO 8601, as stored files have them."""

from datetime import UTC, datetime


def timestamp(moment: datetime | None = None) -> str:
    """Formats a moment in UTC, by default now, as ISO 8601 with milliseconds."""
    return (moment or datetime.now(UTC)).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def epoch_seconds(text: object) -> float:
    """Converts an ISO 8601 time to Unix seconds. One without a zone is in UTC. Raises `ValueError`."""
    moment = datetime.fromisoformat(str(text))
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
