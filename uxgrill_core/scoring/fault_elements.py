"""Finds the elements that cause each fault of a scorecard, so that a report can point at them.

For some rules the bundle lists the elements, whoever collected it (`BUNDLE_FINDERS`). For others it has only
a count, and they can be found only in the desktop layout, during collection (`LAYOUT_FINDERS`). Any other
fault concerns the whole page.
"""

import itertools
from collections.abc import Callable, Collection, Iterable
from functools import partial

from attrs import frozen

from uxgrill_core.css.colours import colours_in, parse_colour
from uxgrill_core.css.contrast import MIN_RATIO, MIN_RATIO_LARGE, hex_of
from uxgrill_core.css.shades import nearest_passing
from uxgrill_core.css.values import leading_family, pixels, short_number
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.derive import signals, styles
from uxgrill_core.evidence.derive.persona_checks import MAX_CALLS_TO_ACTION, competing_controls
from uxgrill_core.evidence.derive.ref_map import fake_controls
from uxgrill_core.evidence.derive.structure import has_alt, unlabelled_fields
from uxgrill_core.evidence.derive.tree import HEADING_TAGS, LayoutTree, TreeElement
from uxgrill_core.evidence.derive.typography import SCALE_TAGS
from uxgrill_core.evidence.records.bundle import Bundle, FaultMarks, MarkedElement
from uxgrill_core.evidence.records.passes import ACCORDION, ANCHOR_LINK, MOBILE_MENU, TABS
from uxgrill_core.evidence.records.viewports import ClippedText, SmallTarget, TextContrast
from uxgrill_core.scoring.patterns import PATTERNS
from uxgrill_core.scoring.pillars.color import hue_bin
from uxgrill_core.scoring.records import Deduction, PatternResult, Scorecard, Status
from uxgrill_core.scoring.rule import value_at
from uxgrill_core.sequences import group_by

_MAX_LISTED = 8
_TEXT_LENGTH = 50
_PLAIN_NAMES = {"a": "link", "img": "image", "p": "paragraph", "li": "list item", "td": "cell", "th": "cell"}
_MAX_TEXTS_PER_PAIR = 3


@frozen(kw_only=True)
class LayoutMark(MarkedElement):
    """An element at fault that has no selector yet. `node` is its index in the layout."""

    node: int


def _marks(viewport: str, elements: Iterable[MarkedElement], count: int | None = None) -> FaultMarks:
    """Count a fault's elements and keep the first few. Pass `count` if `elements` has already been cut."""
    found = tuple(elements)
    return FaultMarks(viewport, max(count or 0, len(found)), found[:_MAX_LISTED])


def _label(tag: str, text: str = "", classes: str = "") -> str:
    """Name an element for a reader: by its kind and text, or else by its tag and first two classes."""
    if text := text.strip():
        words = text[:_TEXT_LENGTH] + "…" * (len(text) > _TEXT_LENGTH)
        return f"{_PLAIN_NAMES.get(tag, tag)} “{words}”".strip()
    return ".".join([tag, *classes.split()[:2]])


def _mark(element: TextContrast | SmallTarget | ClippedText, note: str) -> MarkedElement:
    return MarkedElement(_label(element.tag, element.text), note, element.selector)


def failing_pairs(bundle: Bundle) -> list[list[TextContrast]]:
    """Group the texts that fail contrast by their pair of colours, the lowest ratio first."""
    texts = value_at(bundle, "viewports.desktop.contrast") or ()
    failing = (text for text in texts if text.passes_aa is False)
    worst_first = sorted(failing, key=lambda text: (text.ratio or 0, text.is_large))
    return [*group_by(worst_first, lambda text: (text.fg, text.bg)).values()]


def passing_colour(text: TextContrast) -> str:
    """Suggest, in words, the nearest colours at which a text would have enough contrast.

    The text's colour changes if that is enough. Both colours are named, since the page's may be translucent.
    """
    colour, background = parse_colour(text.fg), parse_colour(text.bg)
    wanted = MIN_RATIO_LARGE if text.is_large else MIN_RATIO
    if colour and background:
        if shade := nearest_passing(colour.channels, background.channels, wanted):
            return f"{hex_of(shade)} on {hex_of(background.channels)} would pass"
        if shade := nearest_passing(background.channels, colour.channels, wanted):
            return f"{hex_of(colour.channels)} on {hex_of(shade)} would pass"
    return f"it needs {wanted:g}:1"


def _low_contrast_texts(bundle: Bundle, viewport: str) -> FaultMarks:
    """List texts that fail contrast, with one of every pair of colours before a second of any."""
    pairs = failing_pairs(bundle)
    texts = [pair[0] for pair in pairs] + [text for pair in pairs for text in pair[1:_MAX_TEXTS_PER_PAIR]]
    found = (_mark(text, f"{text.ratio}:1; {passing_colour(text)}") for text in texts)
    count = value_at(bundle, "viewports.desktop.contrastCounts.failing") or sum(map(len, pairs))
    return _marks(viewport, found, count)


def _body_text_element(bundle: Bundle, viewport: str) -> FaultMarks:
    metrics = value_at(bundle, f"viewports.{viewport}.typographyMetrics")
    if not (metrics and metrics.body_selector):
        return _marks(viewport, [])
    label = "The body text" if metrics.has_running_text else "Most of the page's text, such as this"
    return _marks(viewport, [MarkedElement(label, selector=metrics.body_selector)])


def _h1_element(bundle: Bundle, viewport: str) -> FaultMarks:
    size = value_at(bundle, f"viewports.{viewport}.typographyMetrics.h1FontSize")
    return _marks(viewport, [MarkedElement("h1", f"{size} px" if size else "", "h1")])


def _targets(key: str, bundle: Bundle, viewport: str) -> FaultMarks:
    """List the touch targets in the bundle's group `key`, or all undersized ones if it has no such group."""
    targets = value_at(bundle, "viewports.mobile.touchTargets")
    group = value_at(bundle, f"viewports.mobile.touchTargets.{key}")
    listed, count = (group.targets, group.count) if group else (targets.issues, targets.undersized)
    return _marks(viewport, (_mark(t, f"{t.width:.0f} by {t.height:.0f} px") for t in listed), count)


def _overflowing_elements(bundle: Bundle, viewport: str) -> FaultMarks:
    overflow, found = value_at(bundle, f"viewports.{viewport}.overflow"), []
    for each in overflow.elements:
        note = f"{each.right - each.doc_width:.0f} px past the edge" if each.right and each.doc_width else ""
        found.append(MarkedElement(_label(each.tag, classes=each.classes), note, each.selector))
    return _marks(viewport, found, overflow.count)


def _clipped_texts(bundle: Bundle, viewport: str) -> FaultMarks:
    overflow = value_at(bundle, f"viewports.{viewport}.overflow")
    texts = overflow.clipped or ()
    found = (_mark(text, f"{text.scroll_width:.0f} px in a box of {text.client_width:.0f}") for text in texts)
    return _marks(viewport, found, overflow.clipped_count)


def _stops_without_focus(bundle: Bundle, viewport: str) -> FaultMarks:
    stops = value_at(bundle, "focusPass.missingIndicators")
    found = (MarkedElement(_label("", s.text) or "A stop with no words", "", s.selector) for s in stops)
    return _marks(viewport, found, value_at(bundle, "focusPass.withoutIndicator"))


def _broken_widgets(patterns: Collection[str], bundle: Bundle, _: str) -> FaultMarks:
    """List the widgets of these kinds that did not work when clicked."""
    results = value_at(bundle, "interactivePromises.results") or ()
    failed = (r for r in results if r.pattern in patterns and not (r.passed or r.was_skipped))
    found = (
        MarkedElement(r.pattern.replace("-", " ").capitalize(), r.actual, r.trigger_selector) for r in failed
    )
    return _marks("mobile" if MOBILE_MENU in patterns else "desktop", found)


def _zooming_images(bundle: Bundle, viewport: str) -> FaultMarks:
    hover = value_at(bundle, "imageHoverTransforms")
    same = (image for image in hover.samples if image.after == hover.uniform_transform)
    return _marks(viewport, (MarkedElement(_label(i.tag, i.alt or ""), "", i.selector) for i in same))


_BODY_TEXT_RULES = ("line-length", "small-text", "leading", "tracking", "justified-or-caps", "text-at-edge")

BUNDLE_FINDERS: dict[str, Callable[[Bundle, str], FaultMarks]] = {
    **dict.fromkeys((*_BODY_TEXT_RULES, "small-mobile-text"), _body_text_element),
    "oversized-h1": _h1_element,
    "small-targets": partial(_targets, "hardToHit"),
    "tiny-targets": partial(_targets, "cramped"),
    "clipped-text": _clipped_texts,
    "overflow": _overflowing_elements,
    "lost-on-long-page": partial(_broken_widgets, [ANCHOR_LINK]),
    "broken-menu": partial(_broken_widgets, [MOBILE_MENU]),
    "overflow-and-broken-menu": partial(_broken_widgets, [MOBILE_MENU]),
    "broken-widget": partial(_broken_widgets, [TABS, ACCORDION]),
    "low-contrast": _low_contrast_texts,
    "no-focus-indicator": _stops_without_focus,
    "focus-mostly-unseen": _stops_without_focus,
    "pattern-26": _zooming_images,
}


def _describe(element: TreeElement, note: str = "") -> LayoutMark:
    """Describe a layout element for a list of faults, by its text, or an image by its file name."""
    words = element.node.label if element.landmark else element.label or element.control.hint
    if element.node.picture and not words:
        words = element.node.picture.src.partition("?")[0].rpartition("/")[2]
    return LayoutMark(_label(element.tag, words, element.classes), note, node=element.index)


def _font_size(element: TreeElement) -> float:
    return short_number(pixels(element.style.font_size), 1)


def _describe_with_sizes(elements: Iterable[TreeElement]) -> list[LayoutMark]:
    return [_describe(element, f"{_font_size(element)} px") for element in elements]


def _first_of_each_tag(tree: LayoutTree, tags: Iterable[str]) -> list[TreeElement]:
    first = {element.tag: element for element in reversed(tree.visible)}
    return [first[tag] for tag in tags if tag in first]


def _largest_text(tree: LayoutTree) -> list[LayoutMark]:
    """Return the largest text on the first screen, as the element that should have been the h1."""
    texts = [e for e in tree.visible if e.own_text and e.starts_in_first_screen]
    return [_describe(max(texts, key=_font_size), "the largest text, but no h1")] if texts else []


def _inverted_headings(tree: LayoutTree) -> list[LayoutMark]:
    """List the headings that have a larger font than one of a higher level, and those higher ones."""
    pairs = itertools.combinations(_first_of_each_tag(tree, HEADING_TAGS), 2)
    inverted = (e for high, low in pairs if _font_size(low) > _font_size(high) for e in (low, high))
    return _describe_with_sizes(dict.fromkeys(inverted))


def _crowding_controls(tree: LayoutTree) -> Iterable[LayoutMark]:
    """List the first screen's calls to action if there are too many, or else its navigation items."""
    calls, items = competing_controls(tree)
    return map(_describe, calls if len(calls) > MAX_CALLS_TO_ACTION else items)


def _accent_examples(tree: LayoutTree) -> list[LayoutMark]:
    """List the first element with each accent hue."""
    found: dict[int, LayoutMark] = {}
    for element in filter(styles.is_sampled_for_colour, tree.visible):
        style, border = element.style, styles.border_colour(element)
        painted = f"{style.background_color} {style.color} {style.background_image} {border}"
        for colour in filter(palette.is_accent, colours_in(painted)):
            found.setdefault(hue_bin(colour), _describe(element, hex_of(colour.channels)))
    return [*found.values()]


def _misordered_headings(tree: LayoutTree) -> Iterable[LayoutMark]:
    """List the headings that skip a level or repeat the h1, and the largest text if there is no h1."""
    above, has_h1 = None, False
    headings = [(element, level) for element in tree.announced if (level := element.heading_level)]
    if all(level > 1 for _, level in headings):
        yield from _largest_text(tree)
    for element, level in headings:
        if above and level > above + 1:
            yield _describe(element, f"level {level} follows level {above}")
        elif level == 1 and has_h1:
            yield _describe(element, "another h1")
        above, has_h1 = level, has_h1 or level == 1


def _bad_images(tree: LayoutTree) -> Iterable[LayoutMark]:
    """List the images that lack alt text or did not load."""
    for element in tree.elements:
        if (picture := element.node.picture) and not element.node.hidden:
            lacks_alt = element.is_announced and not has_alt(element)
            faults = {"no alt text": lacks_alt, "did not load": picture.is_broken}
            if any(faults.values()):
                yield _describe(element, ", ".join(name for name, holds in faults.items() if holds))


def _signals(names: Iterable[str], tree: LayoutTree) -> Iterable[LayoutMark]:
    """List the elements that these pattern signals count."""
    elements = signals.signal_elements(tree)
    return map(_describe, dict.fromkeys(element for name in names for element in elements[name]))


def _stock_fonts(tree: LayoutTree) -> list[LayoutMark]:
    """List the first h1 and the first paragraph, each with its font family."""
    return [_describe(e, leading_family(e.style.font_family)) for e in _first_of_each_tag(tree, ("h1", "p"))]


LAYOUT_FINDERS: dict[str, Callable[[LayoutTree], Iterable[LayoutMark]]] = {
    "weak-h1": lambda tree: _describe_with_sizes(_first_of_each_tag(tree, ["h1"])) or _largest_text(tree),
    "inverted-headings": _inverted_headings,
    "crowded-first-screen": _crowding_controls,
    "buried-action": lambda tree: [_describe(e) for e in tree.visible if e.is_call_to_action],
    "flat-hierarchy": lambda tree: _describe_with_sizes(_first_of_each_tag(tree, SCALE_TAGS)),
    "many-families": lambda tree: [_describe(e, name) for name, e in signals.typefaces(tree).items()],
    "generic-fonts": _stock_fonts,
    "many-hues": _accent_examples,
    "stock-dark-theme": partial(_signals, ["purple_blue_gradients", "glow_shadows", "cyan_texts"]),
    "glow-or-cyan": partial(_signals, ["glow_shadows", "cyan_texts"]),
    "heading-order": _misordered_headings,
    "bad-images": _bad_images,
    "unlabelled-field": lambda tree: map(_describe, unlabelled_fields(tree)),
    "no-skip-link": lambda tree: [_describe(e) for e in tree.visible if e.landmark == "navigation"],
    "posing-controls": lambda tree: map(_describe, fake_controls(tree)),
    "pattern-2": lambda tree: map(_describe, filter(styles.is_blurred, tree.visible)),
    "pattern-8": _stock_fonts,
    **{f"pattern-{n}": partial(_signals, [each.signal]) for n, each in PATTERNS.items() if each.signal},
}


def faults_of(card: Scorecard) -> dict[str, Deduction | PatternResult]:
    """Return the failed rules and then the patterns that were found, by their rule ids."""
    deductions = {found.rule: found for pillar in card.pillars.values() for found in pillar.deductions}
    return deductions | {found.rule: found for found in card.patterns.results if found.status is Status.FAULT}


def is_of_whole_page(rule: str) -> bool:
    """Whether a rule's fault concerns the page as a whole, and no particular elements."""
    return rule not in BUNDLE_FINDERS and rule not in LAYOUT_FINDERS


def elements_of_fault(rule: str, path: str, bundle: Bundle, tree: LayoutTree | None = None) -> FaultMarks:
    """Find the elements that cause a rule's fault, given the `path` of its evidence in the bundle.

    There are none for a fault of the whole page, or for one that needs a `tree` if there is none.
    """
    if rule in BUNDLE_FINDERS:
        viewport = path.split(".")[1] if path.startswith("viewports.") else "desktop"
        return BUNDLE_FINDERS[rule](bundle, viewport)
    return _marks("desktop", LAYOUT_FINDERS[rule](tree) if tree and rule in LAYOUT_FINDERS else ())
