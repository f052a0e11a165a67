"""Runs the seven persona checks. Those of headings, landmarks and the skip link are in `structure`."""

import re

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.derive import structure
from uxgrill_core.evidence.derive.tree import LayoutTree, TreeElement
from uxgrill_core.evidence.facts import ImageFacts
from uxgrill_core.evidence.records import persona_checks as records
from uxgrill_core.sequences import group_pairs

MAX_CALLS_TO_ACTION = 3
MAX_NAV_ITEMS = 8
MAX_DENSE_BLOCKS = 2
_MAX_PARAGRAPH_WORDS = 20
_LISTED_ABOVE, _LISTED_BELOW, _LISTED_IMAGES = 5, 3, 5
_OVERSIZED_PX, _OVERSIZED_RATIO = 200, 2.5

_SIDEBAR_SHARE, _SIDEBAR_ROWS = 1 / 3, 3
_BREADCRUMB_OR_PAGER = re.compile("bread-?crumb|paginat|pager", re.IGNORECASE)
_BREADCRUMB_SEPARATORS = frozenset("»›>→")  # noqa: RUF001

MAX_READING_GRADE = 10
_PROSE_TAGS = frozenset({"h1", "h2", "h3", "h4", "p", "li", "label", "figcaption"})
_MIN_PROSE_LENGTH = 10
_MIN_WORDS = 10
_MAX_SAMPLES, _SAMPLE_LENGTH = 3, 100


def persona_checks(tree: LayoutTree) -> records.PersonaChecks:
    return records.PersonaChecks(
        heading_hierarchy=structure.heading_hierarchy(tree),
        landmarks=structure.landmarks(tree),
        skip_nav=structure.skip_nav(tree),
        above_fold_cta=_above_fold_cta(tree),
        reading_level=reading_level(tree),
        image_optimization=_image_optimization(tree),
        cognitive_density=_cognitive_density(tree),
    )


def _above_fold_cta(tree: LayoutTree) -> records.AboveFoldCta:
    """Check that at least one call to action starts in the first screen."""
    calls = [element for element in tree.visible if element.is_call_to_action]
    above = [call for call in calls if call.starts_in_first_screen]
    below = [call for call in calls if not call.starts_in_first_screen]

    def listed(some: list[TreeElement]) -> tuple[records.CallToAction, ...]:
        return tuple(records.CallToAction(call.tag, call.label, round(call.box.y)) for call in some)

    return records.AboveFoldCta(
        above_fold=len(above),
        below_fold=len(below),
        viewport_height=tree.layout.height,
        passed=bool(above),
        details=records.CallsToAction(listed(above[:_LISTED_ABOVE]), listed(below[:_LISTED_BELOW])),
    )


def _image_optimization(tree: LayoutTree) -> records.ImageOptimization:
    """Check that no image is broken, or much larger than it is shown."""
    images = [(e, picture) for e in tree.elements if (picture := e.node.picture) and not e.node.hidden]
    oversized = [
        records.OversizedImage(
            picture.src,
            f"{picture.natural_width}x{picture.natural_height}",
            f"{round(element.box.width)}x{round(element.box.height)}",
            short_number(picture.natural_width / element.box.width),
            picture.has_srcset,
        )
        for element, picture in images
        if element.is_visible and _is_oversized(picture, element.box.width)
    ]
    broken = [records.BrokenImage(p.src, p.alt) for _, p in images if p.is_broken]
    return records.ImageOptimization(
        total_images=len(images),
        oversized=len(oversized),
        issues=tuple(oversized[:_LISTED_IMAGES]),
        broken=len(broken),
        broken_images=tuple(broken[:_LISTED_IMAGES]),
        passed=not oversized and not broken,
    )


def _is_oversized(picture: ImageFacts, shown_width: float) -> bool:
    """Whether an image has far more pixels than are shown. An SVG never is: its size costs nothing."""
    is_drawing = picture.src.startswith("data:image/svg") or picture.src.partition("?")[0].endswith(".svg")
    return not is_drawing and picture.natural_width > max(_OVERSIZED_PX, _OVERSIZED_RATIO * shown_width)


def _cognitive_density(tree: LayoutTree) -> records.CognitiveDensity:
    """Check that the first screen has few enough calls to action, nav items and long paragraphs."""
    first_screen = [element for element in tree.visible if element.starts_in_first_screen]
    calls, nav_items = map(len, competing_controls(tree))
    dense = sum(e.tag == "p" and len(e.text.split()) > _MAX_PARAGRAPH_WORDS for e in first_screen)
    sections = [element for element in tree.visible if element.tag == "section"]
    return records.CognitiveDensity(
        cta_count=calls,
        nav_items=nav_items,
        dense_text_blocks=dense,
        visible_sections=sum(any(a.landmark == "main" for a in section.ancestors()) for section in sections),
        passed=calls <= MAX_CALLS_TO_ACTION and nav_items <= MAX_NAV_ITEMS and dense <= MAX_DENSE_BLOCKS,
    )


def competing_controls(tree: LayoutTree) -> tuple[list[TreeElement], list[TreeElement]]:
    """Return the calls to action and the navigation items that compete for attention in the first screen."""
    controls = [e for e in tree.visible if e.is_link or e.is_button]
    sidebars = _sidebars([e for e in controls if e.is_nav_item], tree.layout.width)
    competing = [
        element
        for element in controls
        if element.starts_in_first_screen
        and element.box.x < tree.layout.width
        and _has_words(element)
        and element.node.tail.strip() not in _BREADCRUMB_SEPARATORS
        and not any(e in sidebars or _is_control_group(e) for e in (element, *element.ancestors()))
    ]
    # A control that only expands a section or a menu asks the user for no decision.
    calls = [e for e in competing if e.is_call_to_action and not (e.control.expanded or e.control.haspopup)]
    return calls, [element for element in competing if element.is_nav_item]


def _sidebars(items: list[TreeElement], page_width: float) -> set[TreeElement]:
    """Return the navs that are a narrow column of links. Users scan those as one list, however long."""
    around = ((outer, item) for item in items for outer in item.ancestors())
    by_nav = group_pairs((outer, item) for outer, item in around if outer.landmark == "navigation")

    def is_column(links: list[TreeElement]) -> bool:
        starts = [link.box.x for link in links]
        rows = {round(link.box.y / 10) for link in links}
        is_stacked = len(rows) >= max(_SIDEBAR_ROWS, len(links) / 2)
        return is_stacked and max(starts) - min(starts) <= _SIDEBAR_SHARE * page_width

    return {nav for nav, links in by_nav.items() if is_column(links)}


def _is_control_group(element: TreeElement) -> bool:
    """Whether an element is breadcrumbs, a pager, a toolbar, a data table or the footer: all read as one."""
    if element.tag in ("html", "body"):
        return False
    is_trail = _BREADCRUMB_OR_PAGER.search(f"{element.node.classes} {element.node.label}") is not None
    is_data = element.tag == "table" and any(child.tag == "thead" for child in element.children)
    is_footer = element.landmark == "contentinfo"
    return is_trail or is_data or is_footer or element.role in ("toolbar", "grid")


def _has_words(element: TreeElement) -> bool:
    """Whether a control shows words. One with only an icon is a tool, and no call to action."""
    shown = element.text_without(lambda inner: not inner.is_visible)
    return element.tag == "input" or element.node.masked or any(map(str.isalpha, shown))


def reading_level(tree: LayoutTree) -> records.ReadingLevel:
    """Compute the Flesch-Kincaid grade of the page's visible English prose."""
    # A paragraph inside a list item is counted once, as a paragraph.
    blocks = (element for element in tree.visible if element.tag in _PROSE_TAGS)
    texts = (e.text_without(lambda inner: inner.tag in _PROSE_TAGS or inner.tag == "pre") for e in blocks)
    sentences = [
        sentence
        for text in texts
        if len(text) >= _MIN_PROSE_LENGTH
        for sentence in re.split(r"(?<=[.!?])\s+", text)
        if _words(sentence)
    ]
    words = [word for sentence in sentences for word in _words(sentence)]
    per_sentence = len(words) / len(sentences) if sentences else 0
    grade = None
    if len(words) >= _MIN_WORDS and _is_english(tree.layout.lang, words):
        grade = short_number(0.39 * per_sentence + 11.8 * sum(map(_syllables, words)) / len(words) - 15.59, 1)
    return records.ReadingLevel(
        grade_level=grade,
        total_words=len(words),
        total_sentences=len(sentences),
        avg_words_per_sentence=short_number(per_sentence, 1),
        passed=grade is not None and grade <= MAX_READING_GRADE,
        sample=tuple(sentence[:_SAMPLE_LENGTH] for sentence in sentences[:_MAX_SAMPLES]),
        insufficient=len(words) < _MIN_WORDS,
    )


def _words(sentence: str) -> list[str]:
    return [word for word in sentence.split() if any(map(str.isalnum, word))]


def _is_english(lang: str | None, words: list[str]) -> bool:
    """Whether the page is in English: by its `lang`, or else by having almost only ASCII letters."""
    if lang:
        return re.match(r"eng?($|[-_])", lang, re.IGNORECASE) is not None
    letters = [letter for word in words for letter in word if letter.isalpha()]
    return sum(map(str.isascii, letters)) >= 0.98 * len(letters)


def _syllables(word: str) -> int:
    """Estimate the syllables of an English word from its groups of vowels."""
    letters = re.sub("[^a-z]", "", word.lower())
    return max(len(re.findall("[aeiouy]+", letters)) - letters.endswith("e"), 1)
