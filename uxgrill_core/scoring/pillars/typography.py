"""Typography: whether the text is easy to read, at the worse of desktop and mobile."""

from collections.abc import Callable
from typing import Any

from uxgrill_core.css.values import leading_family
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring.patterns import DESKTOP, PATTERNS, pattern
from uxgrill_core.scoring.records import Status
from uxgrill_core.scoring.rule import Look, Rule, Seen, at, either, seen, unmeasured, when

SMALLEST_BODY_PX = 14
_METRICS = {name: f"viewports.{name}.typographyMetrics" for name in ("desktop", "mobile")}
_LONGEST_LINE = 85
_SHORTEST_LINES = {"desktop": 45, "mobile": 30}
_LEADING = (1.3, 1.9)
_TRACKING = (-0.02, 0.1)
_MOST_FAMILIES = 3

# Any text at all will do.
NEEDS = (
    " or ".join([*(f"{path}.bodyFontSize" for path in _METRICS.values()), "patternSignals.fontFamilies.0"]),
)


def of_body(viewport: str, key: str, is_fault: Callable[[Any], Any], *, of_lines: bool = False) -> Look:
    """A rule `of_lines` does not apply to a page that has only labels and cells."""

    def look(bundle: Bundle) -> Seen:
        metrics, found = at(bundle, _METRICS[viewport]), when(f"{_METRICS[viewport]}.{key}", is_fault)(bundle)
        if metrics is None or found.is_fault:
            return found
        if metrics.has_running_text is False and (of_lines or metrics.body_font_size is None):
            return Seen(Status.INAPPLICABLE, found.path)
        return found if metrics.body_font_size is not None else unmeasured(found.path)

    return look


def _on_both(key: str, is_fault: Callable[[Any], Any], *, of_lines: bool = False) -> Look:
    return either(*(of_body(viewport, key, is_fault, of_lines=of_lines) for viewport in _METRICS))


def _line_length(viewport: str) -> Look:
    def look(bundle: Bundle) -> Seen:
        # A short last line pulls the mean down, so lines are too short only if they are so without it.
        lines = at(bundle, f"{_METRICS[viewport]}.bodyLines") or 0
        to_full_line = lines / (lines - 1) if lines > 1 else 1

        def is_fault(length: float) -> bool:
            return length > _LONGEST_LINE or length * to_full_line < _SHORTEST_LINES[viewport]

        return of_body(viewport, "bodyCharsPerLine", is_fault, of_lines=True)(bundle)

    return look


def _families(bundle: Bundle) -> Seen:
    families = at(bundle, path := "patternSignals.fontFamilies")
    if families is None:
        if (fonts := at(bundle, path := f"{DESKTOP}.typography")) is None:
            return unmeasured(path)
        families = {leading_family(font.font_family) for font in fonts.values()}
    fault = len({family.lower() for family in families}) > _MOST_FAMILIES
    return seen(path, sorted(families), fault=fault, whole=bundle.confidence.computed_styles)


def _failed_font(bundle: Bundle) -> Seen:
    if (failed := at(bundle, path := "network.failed")) is None:
        return unmeasured(path)
    fonts = [request.url for request in failed if request.type == "font"]
    return seen(path, fonts, fault=bool(fonts))


RULES = (
    Rule(
        "line-length",
        "Lines are too long or too short",
        "{desktop} to {most} characters; from {mobile} on mobile".format(
            most=_LONGEST_LINE, **_SHORTEST_LINES
        ),
        either(*map(_line_length, _METRICS)),
    ),
    Rule(
        "small-text",
        "Body text is small",
        f"{SMALLEST_BODY_PX} px or more",
        _on_both("bodyFontSize", lambda size: size < SMALLEST_BODY_PX),
    ),
    Rule(
        "leading",
        "Lines are too tight or too loose",
        "{} to {}".format(*_LEADING),
        _on_both("bodyLeadingRatio", lambda ratio: not _LEADING[0] <= ratio <= _LEADING[1], of_lines=True),
    ),
    Rule(
        "tracking",
        "Letters are too tight or too loose",
        "{} to {} em".format(*_TRACKING),
        _on_both("bodyTrackingEm", lambda em: not _TRACKING[0] <= em <= _TRACKING[1]),
    ),
    Rule(
        "justified-or-caps",
        "Body text is justified or in capitals",
        "neither",
        either(*(_on_both(key, bool, of_lines=True) for key in ("justifiedBody", "allCapsBody"))),
    ),
    Rule(
        "oversized-h1",
        "The h1 is too large for the screen",
        "under 40 px, or 7% of the width at most",
        either(*(when(f"{path}.oversizedH1", bool) for path in _METRICS.values())),
    ),
    Rule(
        "text-at-edge",
        "Body text runs to the edge of the screen",
        "a gutter of 12 px",
        _on_both("bodyAtViewportEdge", bool, of_lines=True),
    ),
    Rule("many-families", "There are too many typefaces", f"at most {_MOST_FAMILIES}", _families),
    Rule("failed-font", "A font did not load", "none", _failed_font),
    Rule("generic-fonts", PATTERNS[8].name, PATTERNS[8].absence, pattern(8), cap=3),
)
