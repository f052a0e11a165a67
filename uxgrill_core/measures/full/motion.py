"""motion-endless: something that keeps moving beside the content, with nothing to stop it."""

from attrs import evolve, frozen

from uxgrill_core.measures.check import Check, Defect, Judgement, defect_of, judge_each, passive_reading
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading

MAX_SECONDS = 5
MIN_SIDE_PX = 32  # icons and status dots are smaller

STOP_WORDS = (
    r"\b(paus|stop|freeze|anhalten|arrêt|deten|parar|pauze)|animation|\bmotion|пауза|暂停|停止|일시정지|إيقاف"
)


@frozen
class MovingPart:
    """Something on a page that moves by itself, and what may stop it."""

    element: Element
    kind: str  # `animation`, `marquee`, `video` or `picture`
    seconds: float | None  # None if it never ends
    side: float  # its longer side, in px
    says_wait: bool = False  # it looks like a loading indicator
    has_stop: bool = False  # some control's name offers to stop motion
    has_button_beside: bool = False
    heeds_preference: bool = False  # it may stop under prefers-reduced-motion
    is_alone: bool = False  # the page has no text
    is_unread: bool = False  # it is a picture whose file could not be fetched


MOVING_PARTS = passive_reading("moving-parts", PassiveReading[MovingPart], stop_words=STOP_WORDS)


def _defect(part: MovingPart) -> Defect | None:
    """Reports something that moves for long beside text, with no control to stop it."""
    is_brief = part.seconds is not None and part.seconds <= MAX_SECONDS and not part.is_unread
    if is_brief or part.has_stop or part.is_alone:
        return None
    review_reasons = {
        "its file could not be read, to see whether it is animated": part.is_unread,
        "it may show that something is loading, which WCAG allows": part.says_wait,
        "a control beside it may stop it": part.has_button_beside,
        "it may stop for people who ask for reduced motion": part.heeds_preference,
        "it may be too small to distract": part.side < MIN_SIDE_PX,
    }
    length = "without end" if part.seconds is None else f"for {part.seconds:.0f} s"
    return defect_of(
        part.element,
        f"this {part.kind} moves {length}, and no control stops it",
        next((reason for reason, holds in review_reasons.items() if holds), ""),
    )


def _judge(reading: PassiveReading[MovingPart]) -> Judgement:
    """Judges each part. Small ones that are alike, such as a pulsing dot in each row, count once."""
    parts: dict[MovingPart, MovingPart] = {}
    for part in reading.items:
        parts.setdefault(evolve(part, element=Element("", "")) if part.side < MIN_SIDE_PX else part, part)
    return judge_each(_defect)(evolve(reading, items=tuple(parts.values())))


CHECK = Check(
    id="motion-endless",
    source=MOVING_PARTS,
    judge=_judge,
    measures=f"A picture, video or animation that moves for over {MAX_SECONDS} s with nothing to stop it",
    fix=f"Let it end within {MAX_SECONDS} s, or add a button that pauses it.",
    misses="Motion that a script draws or steps, as in a canvas or a carousel, and background pictures.",
    wcag="2.2.2",
    revision=2,
    thresholds={"most_seconds": MAX_SECONDS, "smallest_side_px": MIN_SIDE_PX},
    severity=Severity.MEDIUM,
)
