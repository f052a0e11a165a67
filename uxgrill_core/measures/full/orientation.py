"""orientation-locked: content that CSS rotates back when the device is rotated."""

from attrs import Factory, frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, defect_of, make_judgement
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import ReadingExtent

SLACK_DEGREES = 5
MIN_SCREEN_SHARE = 0.25
MIN_TEXT_SHARE = 0.5


@frozen
class OrientationChange:
    """An element's CSS rotation in portrait and in landscape, in degrees."""

    element: Element
    portrait: float
    landscape: float
    area_share: float  # of the viewport
    text_share: float  # of the page's text
    when_square: float | None = None  # the difference between two screens that are square but for one pixel


@frozen
class OrientationChanges:
    turns: tuple[OrientationChange, ...]
    reach: ReadingExtent = Factory(ReadingExtent)


ORIENTATION_CHANGES = FullProfileReading("turns", OrientationChanges, "resize:orientation")


def _is_quarter_turn(degrees: float) -> bool:
    return abs(degrees % 180 - 90) <= SLACK_DEGREES


def is_main_content(turn: OrientationChange) -> bool:
    return turn.area_share >= MIN_SCREEN_SHARE or turn.text_share >= MIN_TEXT_SHARE


def _defect(turn: OrientationChange) -> Defect | None:
    """Reports the main content, or some text, if it turns by a quarter with the orientation."""
    # An icon has no text. A label that turns at some width stays as it is between two square screens.
    follows_orientation = turn.text_share > 0 and _is_quarter_turn(turn.when_square or 0)
    matters = is_main_content(turn) or follows_orientation
    if not (matters and _is_quarter_turn(turn.landscape - turn.portrait)):
        return None
    return defect_of(
        turn.element,
        "content is turned by a quarter between portrait and landscape, which locks its orientation",
        portraitDegrees=round(turn.portrait, 1),
        landscapeDegrees=round(turn.landscape, 1),
    )


CHECK: Check[OrientationChanges] = Check(
    id="orientation-locked",
    source=ORIENTATION_CHANGES,
    judge=lambda reading: make_judgement(filter(None, map(_defect, reading.turns)), reading.reach),
    measures="Content whose CSS rotation differs by a quarter turn between portrait and landscape",
    fix="Remove the rotation from the orientation media query, and lay the page out for both.",
    misses="A lock by script or by the web app manifest, and a notice that asks to turn the device.",
    wcag="1.3.4",
    act=("b33eff",),
    thresholds={"slack_degrees": SLACK_DEGREES},
    severity=Severity.HIGH,
    axe_rule="css-orientation-lock",
)
