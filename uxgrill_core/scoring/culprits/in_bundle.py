"""The culprits that a bundle's own fields list, whoever collected it."""

from collections import defaultdict
from collections.abc import Callable

from uxgrill_core.css.colours import parse_colour
from uxgrill_core.css.contrast import MIN_RATIO, MIN_RATIO_LARGE, hex_of
from uxgrill_core.css.shades import nearest_passing
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.passes import ACCORDION, ANCHOR_LINK, MOBILE_MENU, TABS
from uxgrill_core.evidence.records.viewports import TextContrast
from uxgrill_core.scoring.culprits.culprit import Culprit, Culprits, label_of
from uxgrill_core.scoring.rule import at

Finder = Callable[[Bundle, str], Culprits]

_TEXTS_OF_A_PAIR = 3


def failing_pairs(bundle: Bundle) -> list[list[TextContrast]]:
    """The texts that fail, by their two colours. The lowest ratio comes first."""
    pairs: defaultdict[tuple[str | None, str | None], list[TextContrast]] = defaultdict(list)
    failing = (text for text in at(bundle, "viewports.desktop.contrast") or () if text.passes_aa is False)
    for text in sorted(failing, key=lambda text: (text.ratio or 0, text.is_large)):
        pairs[text.fg, text.bg].append(text)
    return [*pairs.values()]


def passing_colour(text: TextContrast) -> str:
    """The text's colour moves if that can do it. Both are named, since the page's may be translucent."""
    ink, ground = parse_colour(text.fg), parse_colour(text.bg)
    wanted = MIN_RATIO_LARGE if text.is_large else MIN_RATIO
    if ink and ground:
        if shade := nearest_passing(ink.channels, ground.channels, wanted):
            return f"{hex_of(shade)} on {hex_of(ground.channels)} would pass"
        if shade := nearest_passing(ground.channels, ink.channels, wanted):
            return f"{hex_of(ink.channels)} on {hex_of(shade)} would pass"
    return f"it needs {wanted:g}:1"


def _contrast(bundle: Bundle, viewport: str) -> Culprits:
    """One text of each pair comes before a second of any."""
    pairs = failing_pairs(bundle)
    texts = [pair[0] for pair in pairs] + [text for pair in pairs for text in pair[1:_TEXTS_OF_A_PAIR]]
    found = (Culprit(label_of(t.tag, t.text), f"{t.ratio}:1; {passing_colour(t)}", t.selector) for t in texts)
    count = at(bundle, "viewports.desktop.contrastCounts.failing") or sum(map(len, pairs))
    return Culprits.of(viewport, found, count)


def _body_text(bundle: Bundle, viewport: str) -> Culprits:
    metrics = at(bundle, f"viewports.{viewport}.typographyMetrics")
    if not (metrics and metrics.body_selector):
        return Culprits.of(viewport, [])
    label = "The body text" if metrics.has_running_text else "Most of the page's text, such as this"
    return Culprits.of(viewport, [Culprit(label, selector=metrics.body_selector)])


def _h1(bundle: Bundle, viewport: str) -> Culprits:
    size = at(bundle, f"viewports.{viewport}.typographyMetrics.h1FontSize")
    return Culprits.of(viewport, [Culprit("h1", f"{size} px" if size else "", "h1")])


def _targets(key: str) -> Finder:
    def find(bundle: Bundle, viewport: str) -> Culprits:
        targets = at(bundle, "viewports.mobile.touchTargets")
        group = at(bundle, f"viewports.mobile.touchTargets.{key}")
        listed, count = (group.targets, group.count) if group else (targets.issues, targets.undersized)
        found = (
            Culprit(label_of(t.tag, t.text), f"{t.width:.0f} by {t.height:.0f} px", t.selector)
            for t in listed
        )
        return Culprits.of(viewport, found, count)

    return find


def _overflowing(bundle: Bundle, viewport: str) -> Culprits:
    overflow = at(bundle, f"viewports.{viewport}.overflow")
    found = (
        Culprit(
            label_of(e.tag, classes=e.classes),
            f"{e.right - e.doc_width:.0f} px past the edge" if e.right and e.doc_width else "",
            e.selector,
        )
        for e in overflow.elements
    )
    return Culprits.of(viewport, found, overflow.count)


def _clipped(bundle: Bundle, viewport: str) -> Culprits:
    overflow = at(bundle, f"viewports.{viewport}.overflow")
    found = (
        Culprit(
            label_of(e.tag, e.text), f"{e.scroll_width:.0f} px in a box of {e.client_width:.0f}", e.selector
        )
        for e in overflow.clipped or ()
    )
    return Culprits.of(viewport, found, overflow.clipped_count)


def _unmarked_stops(bundle: Bundle, viewport: str) -> Culprits:
    stops = at(bundle, "focusPass.missingIndicators")
    found = (Culprit(label_of("", stop.text) or "A stop with no words", "", stop.selector) for stop in stops)
    return Culprits.of(viewport, found, at(bundle, "focusPass.withoutIndicator"))


def _broken(viewport: str, *patterns: str) -> Finder:
    def find(bundle: Bundle, _: str) -> Culprits:
        results = at(bundle, "interactivePromises.results") or ()
        failed = (r for r in results if r.pattern in patterns and not (r.passed or r.was_skipped))
        found = (
            Culprit(r.pattern.replace("-", " ").capitalize(), r.actual, r.trigger_selector) for r in failed
        )
        return Culprits.of(viewport, found)

    return find


def _zooming(bundle: Bundle, viewport: str) -> Culprits:
    hover = at(bundle, "imageHoverTransforms")
    same = (image for image in hover.samples if image.after == hover.uniform_transform)
    return Culprits.of(viewport, (Culprit(label_of(i.tag, i.alt or ""), "", i.selector) for i in same))


_OF_BODY_TEXT = ("line-length", "small-text", "leading", "tracking", "justified-or-caps", "text-at-edge")

IN_BUNDLE: dict[str, Finder] = {
    **dict.fromkeys((*_OF_BODY_TEXT, "small-mobile-text"), _body_text),
    "oversized-h1": _h1,
    "small-targets": _targets("hardToHit"),
    "tiny-targets": _targets("cramped"),
    "clipped-text": _clipped,
    "overflow": _overflowing,
    "lost-on-long-page": _broken("desktop", ANCHOR_LINK),
    "broken-menu": _broken("mobile", MOBILE_MENU),
    "overflow-and-broken-menu": _broken("mobile", MOBILE_MENU),
    "broken-widget": _broken("desktop", TABS, ACCORDION),
    "low-contrast": _contrast,
    "no-focus-indicator": _unmarked_stops,
    "focus-mostly-unseen": _unmarked_stops,
    "pattern-26": _zooming,
}
