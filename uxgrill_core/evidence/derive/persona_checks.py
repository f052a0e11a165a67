"""The seven persona checks, of which three are about the first screen and the images."""

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.derive import structure
from uxgrill_core.evidence.derive.first_screen import competitors
from uxgrill_core.evidence.derive.reading_level import reading_level
from uxgrill_core.evidence.derive.tree import Tree, TreeElement
from uxgrill_core.evidence.facts import ImageFacts
from uxgrill_core.evidence.records.persona_checks import (
    AboveFoldCta,
    BrokenImage,
    CallsToAction,
    CallToAction,
    CognitiveDensity,
    ImageOptimization,
    OversizedImage,
    PersonaChecks,
)

MOST_CALLS_TO_ACTION = 3
MOST_NAV_ITEMS = 8
MOST_DENSE_BLOCKS = 2
_DENSE_OVER_WORDS = 20
_LISTED_ABOVE, _LISTED_BELOW, _LISTED_IMAGES = 5, 3, 5
_OVERSIZED_PX, _OVERSIZED_RATIO = 200, 2.5


def persona_checks(tree: Tree) -> PersonaChecks:
    return PersonaChecks(
        heading_hierarchy=structure.heading_hierarchy(tree),
        landmarks=structure.landmarks(tree),
        skip_nav=structure.skip_nav(tree),
        above_fold_cta=_above_fold_cta(tree),
        reading_level=reading_level(tree),
        image_optimization=_image_optimization(tree),
        cognitive_density=_cognitive_density(tree),
    )


def _above_fold_cta(tree: Tree) -> AboveFoldCta:
    calls = [element for element in tree.visible if element.is_call_to_action]
    above = [call for call in calls if call.starts_in_first_screen]
    below = [call for call in calls if not call.starts_in_first_screen]

    def listed(elements: list[TreeElement]) -> tuple[CallToAction, ...]:
        return tuple(CallToAction(element.tag, element.label, round(element.box.y)) for element in elements)

    return AboveFoldCta(
        above_fold=len(above),
        below_fold=len(below),
        viewport_height=tree.layout.height,
        passed=bool(above),
        details=CallsToAction(listed(above[:_LISTED_ABOVE]), listed(below[:_LISTED_BELOW])),
    )


def _image_optimization(tree: Tree) -> ImageOptimization:
    images = [(e, picture) for e in tree.elements if (picture := e.node.picture) and not e.node.hidden]
    oversized = [
        OversizedImage(
            picture.src,
            f"{picture.natural_width}x{picture.natural_height}",
            f"{round(element.box.width)}x{round(element.box.height)}",
            short_number(picture.natural_width / element.box.width),
            picture.has_srcset,
        )
        for element, picture in images
        if element.is_visible and _is_oversized(picture, element.box.width)
    ]
    broken = [BrokenImage(p.src, p.alt) for _, p in images if p.is_broken]
    return ImageOptimization(
        total_images=len(images),
        oversized=len(oversized),
        issues=tuple(oversized[:_LISTED_IMAGES]),
        broken=len(broken),
        broken_images=tuple(broken[:_LISTED_IMAGES]),
        passed=not oversized and not broken,
    )


def _is_oversized(picture: ImageFacts, shown_width: float) -> bool:
    """A drawing weighs the same at any size."""
    is_drawing = picture.src.startswith("data:image/svg") or picture.src.partition("?")[0].endswith(".svg")
    return not is_drawing and picture.natural_width > max(_OVERSIZED_PX, _OVERSIZED_RATIO * shown_width)


def _cognitive_density(tree: Tree) -> CognitiveDensity:
    first_screen = [element for element in tree.visible if element.starts_in_first_screen]
    calls, nav_items = map(len, competitors(tree))
    dense = sum(e.tag == "p" and len(e.text.split()) > _DENSE_OVER_WORDS for e in first_screen)
    sections = [element for element in tree.visible if element.tag == "section"]
    return CognitiveDensity(
        cta_count=calls,
        nav_items=nav_items,
        dense_text_blocks=dense,
        visible_sections=sum(any(a.landmark == "main" for a in section.ancestors()) for section in sections),
        passed=calls <= MOST_CALLS_TO_ACTION and nav_items <= MOST_NAV_ITEMS and dense <= MOST_DENSE_BLOCKS,
    )
