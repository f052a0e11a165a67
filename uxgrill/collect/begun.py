"""Records a visit before its steps act, so that no resumed run walks it again, however this one ends."""

from collections.abc import Callable

from uxgrill.support.files import json_text
from uxgrill_core.schema import Missed, PlannedVisit, SkipReason, VisitKind, VisitObservation, to_json

_ADVICE = "begun when the run was stopped, and may have changed data; --resume --walk-again repeats it"
_BEGUN = {
    VisitKind.JOURNEY: Missed(SkipReason.MEASURE_FAILED, f"the journey had {_ADVICE}"),
    VisitKind.ROUTE: Missed(SkipReason.MEASURE_FAILED, f"the route's steps had {_ADVICE}", has_acted=True),
}


def record_begun(planned: PlannedVisit, save: Callable[[str, bytes], None]) -> None:
    """The visit's own observation takes this one's place when it ends."""
    begun = VisitObservation(planned.visit, _BEGUN[planned.visit.kind])
    save(planned.measures_path, json_text(to_json(begun)).encode())
