"""How the count of findings has moved over the runs that measured the same things."""

from collections.abc import Iterable

from attrs import frozen

from uxgrill_core.schema.run import RunRecord

MOST_POINTS = 20


@frozen
class TrendPoint:
    """A run that is not whole has fewer findings for a bad reason, and must not look like progress."""

    timestamp: str
    counts: dict[str, int]
    is_whole: bool

    @property
    def total(self) -> int:
        return sum(self.counts.values())


def trend_of(earlier: Iterable[RunRecord], latest: RunRecord) -> tuple[TrendPoint, ...]:
    """The oldest first, and `latest` last."""
    peers = [record for record in earlier if _asked_the_same(record, latest)]
    return tuple(
        TrendPoint(record.header.timestamp, record.counts_by_severity, record.measured_everything)
        for record in [*peers, latest][-MOST_POINTS:]
    )


def _asked_the_same(one: RunRecord, other: RunRecord) -> bool:
    def standard(record: RunRecord) -> object:
        header, settings = record.header, record.header.settings
        return (
            record.rubric_hash,
            header.build,
            header.shard,
            settings.only,
            settings.choices,
            settings.viewports,
        )

    # An outage changes the routes that ran, and a new comment changes the manifest's hash.
    has_outage = not (one.measured_everything and other.measured_everything)
    same_pages = set(one.routes) == set(other.routes) or (
        has_outage and one.header.manifest_hash == other.header.manifest_hash
    )
    return same_pages and standard(one) == standard(other) and one.header.run_id != other.header.run_id
