"""list-not-marked-up: lines with typed bullets, which are no list in the markup."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, judge_each, passive_reading
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading

MIN_LINES = 3

_DASHES = "-\N{EN DASH}\N{EM DASH}"
_BULLETS = _DASHES + "*+•◦▪▫‣●○■□◆◇·►▶▸➤➢→⇒»✓✔✅☑★"


@frozen
class BulletedLines:
    """Consecutive lines that start with the same character, `sign`. `questions` of them end in ? or !."""

    element: Element
    sign: str
    lines: int
    questions: int = 0


def _defect(run: BulletedLines) -> Defect | None:
    """Reports enough lines with the same bullet to be a list."""
    if run.lines < MIN_LINES or run.sign not in _BULLETS:
        return None
    may_be_dialogue = run.sign in _DASHES and (run.questions or run.sign == "\N{EM DASH}")
    return defect_of(
        run.element,
        f"{run.lines} lines start with {run.sign}, and are no list to a screen reader",
        "the dashes may mark the turns of a dialogue" if may_be_dialogue else "",
        lines=run.lines,
    )


CHECK = Check(
    id="list-not-marked-up",
    source=passive_reading("signed-lines", PassiveReading[BulletedLines]),
    judge=judge_each(_defect),
    measures=f"{MIN_LINES} or more lines that start with the same bullet, and are no list",
    fix="Use <ul> and <li>, and leave the bullets to the browser.",
    misses="Numbered lines, and bullets that are pictures or come from a style sheet.",
    wcag="1.3.1",
    thresholds={"fewest_lines": MIN_LINES},
    severity=Severity.MEDIUM,
)
