"""console-errors: the page raised errors. Any number of them is one finding."""

import re

from uxgrill_core.measures.check import Check, Defect, Judgement, ReadingSource
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.readings import PageErrors

MIN_ERRORS = 1
_MAX_LISTED = 5


def _judge(reading: PageErrors) -> Judgement:
    if reading.count < MIN_ERRORS:
        return Judgement()
    listed = [{"kind": error.kind.value, "text": error.text} for error in reading.errors[:_MAX_LISTED]]
    message = f"{reading.count} page error(s) recorded on this route"
    distinct = {normalise_error(error.text): error.text for error in reading.errors}
    evidence = {
        "errorCount": reading.count,
        "errors": listed,
        "distinctErrors": list(distinct.values()),
        "unheardErrors": reading.count - len(reading.errors),
    }
    return Judgement((Defect("console", message, evidence),))


def normalise_error(text: str) -> str:
    """An error's first line without the hosts, numbers, ids and hashes that differ between two runs."""
    return re.sub(r"\b\w+://[^/\s]+|\b[^\W\d]*\d\w*", "*", text.partition("\n")[0])


def new_errors(old: Finding, new: Finding) -> tuple[str, ...]:
    """The errors that a persisting finding has gained. Empty unless the old one lists all of its own."""
    if old.evidence.get("unheardErrors") != 0:
        return ()
    known = set(map(normalise_error, old.evidence.get("distinctErrors", ())))
    errors = new.evidence.get("distinctErrors", ())
    return tuple(text for text in errors if normalise_error(text) not in known)


CHECK = Check(
    id="console-errors",
    source=ReadingSource.ERRORS,
    judge=_judge,
    measures="Uncaught exceptions, unhandled rejections and console.error calls",
    fix="Open the route with the browser's console showing, and fix the first error.",
    misses="Failed resources, warnings, and errors that come only after an interaction.",
    thresholds={"min_errors": MIN_ERRORS},
)
