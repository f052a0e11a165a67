"""The 26 visual patterns of templated design."""

from collections.abc import Callable

from attrs import frozen

from uxgrill_core.css import values
from uxgrill_core.css.colours import Colour, parse_colour
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring.records import PatternResult, Patterns, Status
from uxgrill_core.scoring.rule import Look, Seen, at, first_measured, judge, seen, unmeasured, when

DESKTOP = "viewports.desktop"
STYLES = "computedStyles"

_BANDS = ((7, "TERMINAL"), (4, "SLOPPY"), (2, "MILD"), (0, "CLEAN"))
_GENERIC_FONTS = frozenset(
    {"inter", "roboto", "arial", "open sans", "helvetica", "helvetica neue", "segoe ui", "system-ui"}
)
_GRID_PX = 4


@frozen
class Pattern:
    """Without `look` it needs judgment."""

    name: str
    severity: int
    threshold: str = ""
    look: Look | None = None

    @property
    def absence(self) -> str:
        return f"none of this pattern, whose signal is {self.threshold}"


def _signal(name: str, least: int) -> Look:
    return when(f"patternSignals.{name}", lambda count: count >= least, STYLES)


def _page_background(bundle: Bundle) -> tuple[str, Colour | None]:
    """A body that is not opaque says nothing of what is behind it."""
    if colour := parse_colour(at(bundle, path := "patternSignals.pageBackground")):
        return path, colour
    samples = at(bundle, path := f"{DESKTOP}.colors") or ()
    body = next((parse_colour(sample.bg) for sample in samples if sample.tag == "body"), None)
    return path, body if body and body.alpha == 1 else None


def _on_dark(look: Look) -> Look:
    def on_dark(bundle: Bundle) -> Seen:
        (path, page), found = _page_background(bundle), look(bundle)
        if page is None:
            return found if found.status is Status.CLEAR else unmeasured(path)
        return found if palette.is_dark(page) else Seen(Status.CLEAR, path, str(page))

    return on_dark


def _texts(signal: str, least: int, test: Callable[[Colour, Colour], bool]) -> Look:
    """The contrast list is cut, so it can prove that there are enough such texts, never too few."""

    def in_contrast_list(bundle: Bundle) -> Seen:
        texts = at(bundle, path := f"{DESKTOP}.contrast") or ()
        pairs = ((parse_colour(t.fg), parse_colour(t.bg)) for t in texts)
        count = sum(test(ink, ground) for ink, ground in pairs if ink and ground)
        return seen(path, count, fault=count >= least, whole=False)

    return first_measured(_signal(signal, least), in_contrast_list)


def _gradient_text(bundle: Bundle) -> Seen:
    if (found := at(bundle, path := f"{DESKTOP}.decorations")) is None:
        return unmeasured(path)
    count = sum(
        d.type == "gradientText" and d.tag.upper() in {f"H{n}" for n in range(1, 7)} for d in found.details
    )
    whole = not found.counts.gradient_texts and bundle.confidence.computed_styles
    return seen(f"{path}.details", count, fault=count > 0, whole=whole)


def _sampled_gradient(bundle: Bundle) -> Seen:
    samples = at(bundle, path := f"{DESKTOP}.colors") or ()
    count = sum(palette.is_purple_blue_gradient(sample.background_image) for sample in samples)
    return seen(path, count, fault=count > 0, whole=False)


def _generic_fonts(bundle: Bundle) -> Seen:
    if (fonts := at(bundle, path := f"{DESKTOP}.typography")) is None:
        return unmeasured(path)
    body = fonts["p"].font_family if "p" in fonts else at(bundle, "patternSignals.bodyFont")
    if "h1" not in fonts:
        return seen(path, None, fault=False, whole=bundle.confidence.computed_styles)
    if body is None:
        return unmeasured(f"{path}.p")
    leading = [values.leading_family(family) for family in (body, fonts["h1"].font_family)]
    return seen(path, leading, fault=all(family.lower() in _GENERIC_FONTS for family in leading))


def _pure_background(bundle: Bundle) -> Seen:
    path, page = _page_background(bundle)
    return seen(path, str(page), fault={*page.channels} in ({0}, {255})) if page else unmeasured(path)


def _share(part: str, whole: str, least: int, is_fault: Callable[[float], bool]) -> Look:
    def look(bundle: Bundle) -> Seen:
        count, total = at(bundle, path := f"patternSignals.{part}"), at(bundle, f"patternSignals.{whole}")
        if count is None or total is None:
            return unmeasured(path)
        fault = total >= least and is_fault(count / total)
        return seen(path, f"{count} of {total}", fault=fault, whole=bundle.confidence.computed_styles)

    return look


def _uniform_spacing(bundle: Bundle) -> Seen:
    if (samples := at(bundle, path := f"{DESKTOP}.spacing")) is None:
        return unmeasured(path)
    spacings = [
        size for s in samples for sides in (s.padding, s.margin) for size in values.sides(sides)[::2] if size
    ]
    steps = sorted({round(size / _GRID_PX) * _GRID_PX for size in spacings})
    fault = len(spacings) >= 7 and len(steps) <= 2
    return seen(
        path,
        {"spacings": len(spacings), "sizes": steps},
        fault=fault,
        whole=bundle.confidence.computed_styles,
    )


PATTERNS = {
    1: Pattern(
        "Gradient text",
        3,
        "1+ headings or metrics",
        first_measured(_signal("gradientHeadings", 1), _gradient_text),
    ),
    2: Pattern(
        "Glassmorphism",
        2,
        "3+ backdrop filters",
        when(f"{DESKTOP}.decorations.counts.blurs", lambda n: n >= 3, STYLES),
    ),
    3: Pattern("Dark glow", 3, "3+ coloured shadows on a dark page", _on_dark(_signal("glowShadows", 3))),
    4: Pattern(
        "Cyan on dark",
        3,
        "3+ cyan texts on a dark page",
        _on_dark(_texts("cyanTexts", 3, lambda ink, _: palette.is_cyan(ink))),
    ),
    5: Pattern(
        "Purple-blue gradient",
        2,
        "1+ gradients",
        first_measured(_signal("purpleBlueGradients", 1), _sampled_gradient),
    ),
    6: Pattern("Hero metrics", 3, "2+ large numbers", _signal("heroMetrics", 2)),
    7: Pattern("Identical cards", 2, "3+ equal siblings", _signal("identicalCards", 3)),
    8: Pattern("Generic fonts", 1, "body and h1 both in a stock font", _generic_fonts),
    9: Pattern("Nested cards", 2, "2+ cards inside cards", _signal("nestedCards", 2)),
    10: Pattern("Rounded shadow boxes", 1, "5+ boxes", _signal("roundedShadowBoxes", 5)),
    11: Pattern("Decorative sparklines", 2),
    12: Pattern("Decorative monospace", 2, "3+ texts outside code", _signal("monospaceTexts", 3)),
    13: Pattern("Bounce easing", 2, "1+ elements", _signal("bounceEasings", 1)),
    14: Pattern("Modal overuse", 1, "3+ dialogs", _signal("dialogs", 3)),
    15: Pattern("Accent borders", 2, "3+ boxes", _signal("accentBorders", 3)),
    16: Pattern("Pure black or white", 1, "a page of #000 or #fff", _pure_background),
    17: Pattern(
        "All centred",
        2,
        "over 70% of 5+ headings and paragraphs",
        _share("centredBlocks", "textBlocks", 5, lambda share: share > 0.7),
    ),
    18: Pattern("Icon above heading", 2, "3+ headings", _signal("iconHeadings", 3)),
    19: Pattern("Redundant copy", 2, "2+ subheads", _signal("redundantSubheads", 2)),
    20: Pattern(
        "All buttons primary",
        2,
        "styles under 40% of 3+ buttons",
        _share("buttonStyles", "buttons", 3, lambda share: share < 0.4),
    ),
    21: Pattern("Uniform spacing", 1, "7+ spacings in at most 2 sizes", _uniform_spacing),
    22: Pattern(
        "Neon on dark",
        2,
        "4+ neon texts on a dark page",
        _on_dark(_texts("neonTexts", 4, lambda ink, _: palette.is_neon(ink))),
    ),
    23: Pattern("Cards everywhere", 2, "7+ padded cards", _signal("paddedCards", 7)),
    24: Pattern("Grey on colour", 2, "3+ texts", _texts("greyOnColourTexts", 3, palette.is_grey_on_colour)),
    25: Pattern("Generic hero", 1),
    26: Pattern(
        "Uniform hover zoom",
        1,
        "3+ images with one zoom",
        when("imageHoverTransforms.uniform", bool, "imageHoverTransforms"),
    ),
}


def pattern(number: int) -> Look:
    return PATTERNS[number].look or (lambda _: Seen(Status.NEEDS_JUDGMENT, ""))


def judge_patterns(bundle: Bundle) -> Patterns:
    results = []
    for number, each in PATTERNS.items():
        found = judge(pattern(number), bundle)
        results.append(
            PatternResult(
                number, each.name, each.severity, found.status, found.path, found.value, each.threshold
            )
        )
    count = sum(result.status is Status.FAULT for result in results)
    possible = count + sum(result.status is Status.UNMEASURED for result in results)
    least, most = (next(band for start, band in _BANDS if number >= start) for number in (count, possible))
    return Patterns(count, least if least == most else None, least, tuple(results))
