"""How the count of findings has moved over the runs that measured the same things."""

import re
from collections.abc import Iterable

from attrs import frozen

from uxgrill_core.schema.observations import RunStatus
from uxgrill_core.schema.run import RunRecord

MAX_POINTS = 20


@frozen
class TrendPoint:
    """One run's findings by severity. Unless it `is_whole`, a low count must not look like progress."""

    timestamp: str
    counts: dict[str, int]
    is_whole: bool

    @property
    def total(self) -> int:
        return sum(self.counts.values())


def trend_of(earlier: Iterable[RunRecord], latest: RunRecord) -> tuple[TrendPoint, ...]:
    """The counts of the recent runs that are comparable with `latest`, from the oldest to `latest`."""
    comparable = [record for record in earlier if _are_comparable(record, latest)]
    return tuple(
        TrendPoint(record.header.timestamp, record.counts_by_severity, record.measured_everything)
        for record in [*comparable, latest][-MAX_POINTS:]
    )


def is_earlier_run_of(earlier: RunRecord, latest: RunRecord) -> bool:
    """Whether `earlier` is a finished run of the same audit, so that `latest` can be compared with it."""
    same_manifest = earlier.header.manifest_hash == latest.header.manifest_hash
    # The runs of `watch` have no manifest to tell one suite from another.
    overlaps = not (earlier.routes and latest.routes) or not set(earlier.routes).isdisjoint(latest.routes)
    is_finished = (
        earlier.header.status is RunStatus.COMPLETE and earlier.header.run_id != latest.header.run_id
    )
    return is_finished and same_manifest and overlaps and _setup(earlier) == _setup(latest)


def _setup(record: RunRecord) -> object:
    """The app, the rubric and the settings that two runs must share to be comparable."""
    header, settings = record.header, record.header.settings
    # An app that uxgrill starts or serves may get another port each time.
    hosts = header.manifest_path and {re.sub(r":\d+$", "", origin) for origin in header.origins}
    app = header.site or hosts or header.origins
    checks = record.rubric_hash, settings.only, settings.choices
    return app, checks, header.build, header.shard, settings.browser, settings.viewports


def _are_comparable(one: RunRecord, other: RunRecord) -> bool:
    """Whether two different runs measured the same routes with the same rubric and settings."""
    # An outage changes the routes that ran, and a new comment changes the manifest's hash.
    has_outage = not (one.measured_everything and other.measured_everything)
    same_manifest = one.header.manifest_hash == other.header.manifest_hash
    same_pages = set(one.routes) == set(other.routes) or (has_outage and same_manifest)
    return same_pages and _setup(one) == _setup(other) and one.header.run_id != other.header.run_id
