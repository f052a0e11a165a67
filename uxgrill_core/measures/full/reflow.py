"""reflow-320: the page scrolls sideways on the narrowest screen that WCAG asks for."""

from attrs import evolve

from uxgrill_core.measures.check import (
    Check,
    Defect,
    Judgement,
    Trial,
    element_evidence,
    pixels,
    sorted_by_doubt,
)
from uxgrill_core.measures.overflow import TOLERANCE_PX, culprits
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.readings import Widths
from uxgrill_core.schema.severity import Severity

WIDTH = 320


NARROW = Trial("narrow", Widths, "resize:reflow")


def _judge(widths: Widths) -> Judgement:
    if widths.scroll_width <= widths.client_width + TOLERANCE_PX:
        return Judgement()
    found = culprits(widths)
    # WCAG exempts what needs two dimensions, and only a person can say whether a table or a picture does.
    plain = [culprit for culprit in found if not culprit.two_dimensional]
    message = (
        f"at {WIDTH} px the page scrolls sideways by {pixels(widths.scroll_width - widths.client_width)} px"
    )
    evidence = {"scrollWidth": pixels(widths.scroll_width), "innerWidth": pixels(widths.client_width)}
    if widest := next(iter(plain or found), None):
        message += f"; the widest element is {widest.element.name}"
        evidence |= element_evidence(evolve(widest.element, box=None))
    doubt = (
        "only a table, picture or diagram sticks out, and WCAG may exempt it" if found and not plain else ""
    )
    return sorted_by_doubt([Defect("document", message, evidence, doubt=doubt)])


CHECK = Check(
    id="reflow-320",
    source=NARROW,
    judge=_judge,
    measures=f"A page that scrolls sideways by more than {TOLERANCE_PX} px at a width of {WIDTH} px",
    fix="Let the widest element wrap or shrink (max-width: 100%, overflow-wrap: anywhere).",
    misses="Content that is cut off instead of scrolling, and sideways scrolling inside an element.",
    wcag="1.4.10",
    thresholds={"width_px": WIDTH, "tolerance_px": TOLERANCE_PX},
    severity=Severity.MEDIUM,
    profile=Profile.FULL,
)
