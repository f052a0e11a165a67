"""motion-endless: something that keeps moving beside the content, with nothing to stop it."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, each, survey
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey

MOST_SECONDS = 5
SMALLEST_SIDE_PX = 16

_STOP_WORDS = (
    r"\b(paus|stop|freeze|anhalten|arrêt|deten|parar|pauze)|animation|\bmotion|пауза|暂停|停止|일시정지|إيقاف"
)


@frozen
class MovingPart:
    """`kind` is `animation`, `marquee`, `video` or `picture`. `seconds` is None where it never ends.

    `is_unread`: a picture whose file could not be had. `says_wait`: it looks like a sign of loading.
    `has_stop`: some control's name offers to stop motion. `is_alone`: the page has no text.
    """

    element: Element
    kind: str
    seconds: float | None
    side: float
    says_wait: bool = False
    has_stop: bool = False
    has_button_beside: bool = False
    heeds_preference: bool = False
    is_alone: bool = False
    is_unread: bool = False


MOVING_PARTS = survey("moving-parts", Survey[MovingPart], stop_words=_STOP_WORDS)


def _defect(part: MovingPart) -> Defect | None:
    is_brief = part.seconds is not None and part.seconds <= MOST_SECONDS and not part.is_unread
    if is_brief or part.has_stop or part.is_alone:
        return None
    doubts = {
        "its file could not be read, to see whether it is animated": part.is_unread,
        "it may show that something is loading, which WCAG allows": part.says_wait,
        "a control beside it may stop it": part.has_button_beside,
        "it may stop for people who ask for reduced motion": part.heeds_preference,
        "it may be too small to distract": part.side < SMALLEST_SIDE_PX,
    }
    length = "without end" if part.seconds is None else f"for {part.seconds:.0f} s"
    return defect_of(
        part.element,
        f"this {part.kind} moves {length}, and no control stops it",
        next((doubt for doubt, holds in doubts.items() if holds), ""),
    )


CHECK = Check(
    id="motion-endless",
    source=MOVING_PARTS,
    judge=each(_defect),
    measures=f"A picture, video or animation that moves for over {MOST_SECONDS} s with nothing to stop it",
    fix=f"Let it end within {MOST_SECONDS} s, or add a button that pauses it.",
    misses="Motion that a script draws or steps, as in a canvas or a carousel, and background pictures.",
    wcag="2.2.2",
    thresholds={"most_seconds": MOST_SECONDS, "smallest_side_px": SMALLEST_SIDE_PX},
    severity=Severity.MEDIUM,
    profile=Profile.FULL,
)
