"""The rules of the typography pillar: whether text is easy to read, at the worse of desktop and mobile."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from attrs import evolve

from uxgrill_core.css.values import leading_family
from uxgrill_core.evidence.records.bundle import Bundle, FailedRequest
from uxgrill_core.scoring.patterns import DESKTOP, pattern_rule
from uxgrill_core.scoring.records import Status
from uxgrill_core.scoring.rule import Evaluator, RuleResult, ScoreRule, any_of, fault_if, value_at

MIN_BODY_PX = 14
_METRICS = {name: f"viewports.{name}.typographyMetrics" for name in ("desktop", "mobile")}
_MAX_LINE = 85
_MIN_LINE = {"desktop": 45, "mobile": 30}
_LEADING = (1.3, 1.9)
_TRACKING = (-0.02, 0.1)
_MAX_FAMILIES = 3

# The pillar can be scored if the page has any text at all.
NEEDS = (
    " or ".join([*(f"{path}.bodyFontSize" for path in _METRICS.values()), "patternSignals.fontFamilies.0"]),
)


def body_metric(
    viewport: str, key: str, is_fault: Callable[[Any], Any], bundle: Bundle, *, needs_lines: bool = False
) -> RuleResult:
    """Apply `is_fault` to one metric of the body text at one viewport.

    A rule that `needs_lines` does not apply to a page that has only labels and cells.
    """
    path = _METRICS[viewport]
    metrics, found = value_at(bundle, path), fault_if(f"{path}.{key}", is_fault)(bundle)
    if metrics is None or found.is_fault:
        return found
    if metrics.has_running_text is False and (needs_lines or metrics.body_font_size is None):
        return RuleResult(Status.INAPPLICABLE, found.path)
    return found if metrics.body_font_size is not None else RuleResult.unmeasured(found.path)


def _body_metrics(key: str, is_fault: Callable[[Any], Any], *, needs_lines: bool = False) -> Evaluator:
    """Return an evaluator that tests one metric of the body text on both desktop and mobile."""
    return any_of(*(partial(body_metric, name, key, is_fault, needs_lines=needs_lines) for name in _METRICS))


def _line_length(viewport: str, bundle: Bundle) -> RuleResult:
    """Find a fault if the lines of body text are too long or too short at a viewport."""
    # A short last line pulls the mean down, so lines are too short only if they are so without it.
    lines = value_at(bundle, f"{_METRICS[viewport]}.bodyLines") or 0
    to_full_line = lines / (lines - 1) if lines > 1 else 1

    def is_fault(length: float) -> bool:
        return length > _MAX_LINE or length * to_full_line < _MIN_LINE[viewport]

    return body_metric(viewport, "bodyCharsPerLine", is_fault, bundle, needs_lines=True)


def _many_families(bundle: Bundle) -> RuleResult:
    """Find a fault if the page uses too many font families."""
    families = value_at(bundle, path := "patternSignals.fontFamilies")
    if families is None:
        if (fonts := value_at(bundle, path := f"{DESKTOP}.typography")) is None:
            return RuleResult.unmeasured(path)
        families = {leading_family(font.font_family) for font in fonts.values()}
    fault = len({family.lower() for family in families}) > _MAX_FAMILIES
    return RuleResult.of(path, sorted(families), fault=fault, complete=bundle.confidence.computed_styles)


def _font_urls(requests: Iterable[FailedRequest]) -> list[str]:
    return [request.url for request in requests if request.type == "font"]


_bad_line_length = any_of(*(partial(_line_length, viewport) for viewport in _METRICS))
_small_text = _body_metrics("bodyFontSize", lambda size: size < MIN_BODY_PX)
_bad_leading = _body_metrics(
    "bodyLeadingRatio", lambda ratio: not _LEADING[0] <= ratio <= _LEADING[1], needs_lines=True
)
_bad_tracking = _body_metrics("bodyTrackingEm", lambda em: not _TRACKING[0] <= em <= _TRACKING[1])
_justified = _body_metrics("justifiedBody", bool, needs_lines=True)
_justified_or_caps = any_of(_justified, _body_metrics("allCapsBody", bool, needs_lines=True))
_text_at_edge = _body_metrics("bodyAtViewportEdge", bool, needs_lines=True)
_large_h1 = any_of(*(fault_if(f"{path}.oversizedH1", bool) for path in _METRICS.values()))
_failed_fonts = fault_if("network.failed", bool, measure=_font_urls)
_LINE_LIMITS = f"{_MIN_LINE['desktop']} to {_MAX_LINE} characters; from {_MIN_LINE['mobile']} on mobile"
_TRACKING_LIMITS = "{} to {} em".format(*_TRACKING)
_H1_LIMIT = "under 40 px, or 7% of the width at most"

RULES = (
    ScoreRule("line-length", "Lines are too long or too short", _LINE_LIMITS, _bad_line_length),
    ScoreRule("small-text", "Body text is small", f"{MIN_BODY_PX} px or more", _small_text),
    ScoreRule("leading", "Lines are too tight or too loose", "{} to {}".format(*_LEADING), _bad_leading),
    ScoreRule("tracking", "Letters are too tight or too loose", _TRACKING_LIMITS, _bad_tracking),
    ScoreRule("justified-or-caps", "Body text is justified or in capitals", "neither", _justified_or_caps),
    ScoreRule("oversized-h1", "The h1 is too large for the screen", _H1_LIMIT, _large_h1),
    ScoreRule("text-at-edge", "Body text runs to the edge of the screen", "a gutter of 12 px", _text_at_edge),
    ScoreRule("many-families", "There are too many typefaces", f"at most {_MAX_FAMILIES}", _many_families),
    ScoreRule("failed-font", "A font did not load", "none", _failed_fonts),
    evolve(pattern_rule(8), id="generic-fonts", cap=3),
)
