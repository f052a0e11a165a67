"""console-errors: the page raised errors. Any number of them is one finding."""

from uxgrill_core.measures.check import Check, Defect, Judgement, Source
from uxgrill_core.schema.readings import PageErrors

MIN_ERRORS = 1
_LISTED = 5


def _judge(reading: PageErrors) -> Judgement:
    if reading.count < MIN_ERRORS:
        return Judgement()
    listed = [{"kind": error.kind.value, "text": error.text} for error in reading.errors[:_LISTED]]
    message = f"{reading.count} page error(s) recorded on this route"
    return Judgement((Defect("console", message, {"errorCount": reading.count, "errors": listed}),))


CHECK = Check(
    id="console-errors",
    source=Source.ERRORS,
    judge=_judge,
    measures="Uncaught exceptions, unhandled rejections and console.error calls",
    fix="Open the route with the browser's console showing, and fix the first error.",
    thresholds={"min_errors": MIN_ERRORS},
)
