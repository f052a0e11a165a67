"""The culprits that a bundle only counts, and that the desktop layout names while it is collected."""

import itertools
from collections.abc import Callable, Iterable

from uxgrill_core.css.colours import colours_in
from uxgrill_core.css.contrast import hex_of
from uxgrill_core.css.values import leading_family, pixels, short_number
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.derive import looks, signals
from uxgrill_core.evidence.derive.first_screen import competitors
from uxgrill_core.evidence.derive.persona_checks import MOST_CALLS_TO_ACTION
from uxgrill_core.evidence.derive.ref_map import posers
from uxgrill_core.evidence.derive.structure import has_alt
from uxgrill_core.evidence.derive.tree import Tree, TreeElement
from uxgrill_core.evidence.derive.typography import SCALE_TAGS
from uxgrill_core.scoring.culprits.culprit import Culprit, label_of
from uxgrill_core.scoring.pillars.color import hue_bin

Finder = Callable[[Tree], Iterable[Culprit]]


def _culprit(element: TreeElement, note: str = "") -> Culprit:
    words = element.node.label if element.landmark else element.label or element.control.hint
    if element.node.picture and not words:
        words = element.node.picture.src.partition("?")[0].rpartition("/")[2]
    return Culprit(label_of(element.tag, words, element.classes), note, node=element.index)


def _size(element: TreeElement) -> float:
    return short_number(pixels(element.style.font_size), 1)


def _sized(elements: Iterable[TreeElement]) -> list[Culprit]:
    return [_culprit(element, f"{_size(element)} px") for element in elements]


def _firsts(tree: Tree, tags: Iterable[str]) -> list[TreeElement]:
    first = {element.tag: element for element in reversed(tree.visible)}
    return [first[tag] for tag in tags if tag in first]


def _weak_h1(tree: Tree) -> list[Culprit]:
    return _sized(_firsts(tree, ["h1"])) or _in_place_of_an_h1(tree)


def _in_place_of_an_h1(tree: Tree) -> list[Culprit]:
    texts = [e for e in tree.visible if e.own_text and e.starts_in_first_screen]
    return [_culprit(max(texts, key=_size), "the largest text, but no h1")] if texts else []


def _inverted_headings(tree: Tree) -> list[Culprit]:
    pairs = itertools.combinations(_firsts(tree, (f"h{level}" for level in range(1, 7))), 2)
    return _sized(dict.fromkeys(e for high, low in pairs if _size(low) > _size(high) for e in (low, high)))


def _crowd(tree: Tree) -> Iterable[Culprit]:
    calls, items = competitors(tree)
    return map(_culprit, calls if len(calls) > MOST_CALLS_TO_ACTION else items)


def _hues(tree: Tree) -> list[Culprit]:
    found: dict[int, Culprit] = {}
    for element in filter(looks.is_sampled_for_colour, tree.visible):
        style = element.style
        painted = (
            f"{style.background_color} {style.color} {style.background_image} {looks.border_colour(element)}"
        )
        for colour in filter(palette.is_accent, colours_in(painted)):
            found.setdefault(hue_bin(colour), _culprit(element, hex_of(colour.channels)))
    return [*found.values()]


def _heading_order(tree: Tree) -> Iterable[Culprit]:
    above, has_h1 = None, False
    headings = [(element, level) for element in tree.announced if (level := element.heading_level)]
    if all(level > 1 for _, level in headings):
        yield from _in_place_of_an_h1(tree)
    for element, level in headings:
        if above and level > above + 1:
            yield _culprit(element, f"level {level} follows level {above}")
        elif level == 1 and has_h1:
            yield _culprit(element, "another h1")
        above, has_h1 = level, has_h1 or level == 1


def _bad_images(tree: Tree) -> Iterable[Culprit]:
    for element in tree.elements:
        if (picture := element.node.picture) and not element.node.hidden:
            faults = {
                "no alt text": element.is_announced and not has_alt(element),
                "did not load": picture.is_broken,
            }
            if any(faults.values()):
                yield _culprit(element, ", ".join(name for name, holds in faults.items() if holds))


def _signals(*names: str) -> Finder:
    def find(tree: Tree) -> Iterable[Culprit]:
        elements = signals.signal_elements(tree)
        return map(_culprit, dict.fromkeys(element for name in names for element in elements[name]))

    return find


def _where(test: Callable[[TreeElement], object]) -> Finder:
    return lambda tree: map(_culprit, filter(test, tree.visible))


def _stock_fonts(tree: Tree) -> list[Culprit]:
    return [_culprit(e, leading_family(e.style.font_family)) for e in _firsts(tree, ("h1", "p"))]


_PATTERN_SIGNALS = {
    1: "gradient_headings",
    3: "glow_shadows",
    4: "cyan_texts",
    5: "purple_blue_gradients",
    6: "hero_metrics",
    7: "identical_cards",
    9: "nested_cards",
    10: "rounded_shadow_boxes",
    12: "monospace_texts",
    13: "bounce_easings",
    15: "accent_borders",
    17: "centred_blocks",
    18: "icon_headings",
    19: "redundant_subheads",
    20: "buttons",
    22: "neon_texts",
    23: "padded_cards",
    24: "grey_on_colour_texts",
}

IN_LAYOUT: dict[str, Finder] = {
    "weak-h1": _weak_h1,
    "inverted-headings": _inverted_headings,
    "crowded-first-screen": _crowd,
    "buried-action": _where(lambda element: element.is_call_to_action),
    "flat-hierarchy": lambda tree: _sized(_firsts(tree, SCALE_TAGS)),
    "many-families": lambda tree: [_culprit(e, name) for name, e in signals.typefaces(tree).items()],
    "generic-fonts": _stock_fonts,
    "many-hues": _hues,
    "stock-dark-theme": _signals("purple_blue_gradients", "glow_shadows", "cyan_texts"),
    "glow-or-cyan": _signals("glow_shadows", "cyan_texts"),
    "heading-order": _heading_order,
    "bad-images": _bad_images,
    "unlabelled-field": lambda tree: [
        _culprit(e) for e in tree.announced if e.is_field and not e.control.name
    ],
    "no-skip-link": _where(lambda element: element.landmark == "navigation"),
    "posing-controls": lambda tree: map(_culprit, posers(tree)),
    "pattern-2": _where(looks.is_blurred),
    "pattern-8": _stock_fonts,
    **{f"pattern-{number}": _signals(name) for number, name in _PATTERN_SIGNALS.items()},
}
