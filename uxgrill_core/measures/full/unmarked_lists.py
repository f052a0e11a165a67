"""list-not-marked-up: a list that is only typed as one."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, each, survey
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey

FEWEST_LINES = 3

_DASHES = "-\N{EN DASH}\N{EM DASH}"
_BULLETS = _DASHES + "*+•◦▪▫‣●○■□◆◇·►▶▸➤➢→⇒»✓✔✅☑★"


@frozen
class SignedLines:
    """Lines in a row that start with one `sign`. `questions` of them end in ? or !."""

    element: Element
    sign: str
    lines: int
    questions: int = 0


def _defect(run: SignedLines) -> Defect | None:
    if run.lines < FEWEST_LINES or run.sign not in _BULLETS:
        return None
    is_speech = run.sign in _DASHES and (run.questions or run.sign == "\N{EM DASH}")
    return defect_of(
        run.element,
        f"{run.lines} lines start with {run.sign}, and are no list to a screen reader",
        "the dashes may mark the turns of a dialogue" if is_speech else "",
        lines=run.lines,
    )


CHECK = Check(
    id="list-not-marked-up",
    source=survey("signed-lines", Survey[SignedLines]),
    judge=each(_defect),
    measures=f"{FEWEST_LINES} or more lines that start with the same bullet, and are no list",
    fix="Use <ul> and <li>, and leave the bullets to the browser.",
    misses="Numbered lines, and bullets that are pictures or come from a style sheet.",
    wcag="1.3.1",
    thresholds={"fewest_lines": FEWEST_LINES},
    severity=Severity.MEDIUM,
    profile=Profile.FULL,
)
