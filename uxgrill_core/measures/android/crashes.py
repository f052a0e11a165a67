"""console-errors: the app crashed or stopped responding."""

from attrs import evolve

from uxgrill_core.measures import console_errors as web
from uxgrill_core.measures.check import Judgement, ReadingSource
from uxgrill_core.schema.native import Crashes


def _judge(crashes: Crashes) -> Judgement:
    found = web.CHECK.judge(crashes.errors).defects
    return Judgement(
        tuple(evolve(defect, message="the app crashed or stopped responding") for defect in found),
        parameters={"access to logcat": crashes.from_logcat},
        detail="" if crashes.from_logcat else "console-errors saw error dialogs only, and no logcat",
    )


CHECK = evolve(
    web.CHECK.reading(ReadingSource.ERRORS, _judge),
    measures="A crash, or an app that is not responding",
    fix="Open the screen with `adb logcat` running, and read the first stack trace.",
)
