"""Hovers over controls, and over images."""

from collections.abc import Sequence

from uxgrill.commands.evidence.page import within
from uxgrill.commands.evidence.tab import Tab
from uxgrill.support.deadline import Deadline
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.derive import hovering
from uxgrill_core.evidence.derive.hovering import Styles
from uxgrill_core.evidence.derive.tree import Tree
from uxgrill_core.evidence.records.passes import (
    HoverState,
    ImageHover,
    ImageHoverTransforms,
    InteractiveElement,
)


def hover_pass(tab: Tab, refs: Sequence[InteractiveElement], fold: float) -> tuple[HoverState, ...] | None:
    page, what = tab.page, "hoverStates"
    budget, controls = page.mode.hover, hovering.controls_to_hover(refs, fold)
    states: list[HoverState] = []

    def work(clock: Deadline) -> None:
        for ref in within(clock, controls[: budget.most]):
            states.append(hovering.hover_state(ref, *_hover(tab, ref.selector, hovering.CONTROL_PROPERTIES)))
        page.notes.cap(what, budget.most, len(controls), "controls")
        if states and not any(state.after for state in states):
            page.notes.miss(what, "the pointer reached none of the controls")

    page.run_pass(what, "hover", budget, work)
    return None if page.notes.lacks(what) and not states else tuple(states)


def image_hover_pass(tab: Tab, tree: Tree) -> ImageHoverTransforms | None:
    page, what = tab.page, "imageHoverTransforms"
    budget, images = page.mode.image_hover, hovering.images_to_hover(tree)
    samples: list[ImageHover] = []

    def work(clock: Deadline) -> None:
        for image in within(clock, images[: budget.most]):
            before, after = _hover(tab, image.node.selector, hovering.IMAGE_PROPERTIES)
            if before and after:
                samples.append(hovering.image_hover(image, before, after))
        page.notes.cap(what, budget.most, len(images), "images")
        if images and not samples:
            page.notes.miss(what, "the pointer reached none of the images")

    page.run_pass(what, "imageHover", budget, work)
    return None if page.notes.lacks(what) and not samples else hovering.image_hover_transforms(samples)


def _hover(tab: Tab, selector: str, properties: Sequence[str]) -> tuple[Styles | None, Styles | None]:
    aim = tab.aim(selector, properties)
    if aim.obstacle:
        return aim.styles, None
    earlier_stops = len(tab.page.stopped())
    tab.point((aim.x, aim.y))
    after = tab.page.read(probes.aimed_styles(properties)) or None
    is_undecided = after == aim.styles and len(tab.page.stopped()) > earlier_stops
    return aim.styles, None if is_undecided else after
