"""Records a journey before it acts, so that no resumed run walks it again, however this one ends."""

from collections.abc import Callable

from uxgrill.support.files import json_text
from uxgrill_core.schema import Missed, PlannedVisit, SkipReason, VisitObservation, to_json

_BEGUN = Missed(
    SkipReason.MEASURE_FAILED,
    "the journey had begun when the run was stopped, and may have changed data; "
    "--resume --walk-again repeats it",
)


def record_begun(planned: PlannedVisit, save: Callable[[str, bytes], None]) -> None:
    """The journey's own observation takes this one's place when it ends."""
    save(planned.measures_path, json_text(to_json(VisitObservation(planned.visit, _BEGUN))).encode())
