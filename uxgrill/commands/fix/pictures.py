"""Takes the before and after pictures of fixes."""

import io
from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import astuple, evolve

from uxgrill.collect.page.element_pictures import picture_elements
from uxgrill.collect.page.pixels import decoded
from uxgrill.commands.fix.pages import CHEAPEST_CHECK, OpenPage, Pages
from uxgrill.reports.crops import CROP_HEIGHT, CROP_WIDTH, crop_around
from uxgrill.reports.pictures import PictureArea
from uxgrill_core.compare.finding_fields import selector_of, visit_of
from uxgrill_core.driver import DriverError
from uxgrill_core.fixes.overrides import Override
from uxgrill_core.fixes.proof import FOCUS
from uxgrill_core.schema import Box, Finding, Visit
from uxgrill_core.schema.fixes import ElementPicture

_MAX_PICTURED = 60


def take_pictures(
    pages: Pages, rules: Sequence[Override], findings: Mapping[str, Finding], files: dict[str, bytes]
) -> dict[tuple[int, str], ElementPicture]:
    """Pictures the first element of each rule, without the rules and with them, and adds the PNGs to `files`.

    The result goes by a rule's number from 1, and `before` or `after`. Only the rules that remove the most
    findings are pictured, and none for the focus, since no element has it.
    """
    order = {key: rank for rank, key in enumerate(findings)}
    examples: defaultdict[Visit, dict[int, str]] = defaultdict(dict)
    for number, rule in sorted(enumerate(rules, 1), key=lambda pair: -len(pair[1].targeted))[:_MAX_PICTURED]:
        first = findings[min(rule.targeted, key=order.__getitem__)]
        if first.check_id not in FOCUS and selector_of(first):
            examples[visit_of(first)][number] = selector_of(first)
    pictures = {}

    def take(visit: Visit) -> None:
        for view, applied in (("before", ()), ("after", rules)):
            try:
                with pages.open(visit, applied, CHEAPEST_CHECK) as page:
                    for number, selector in examples[visit].items():
                        if taken := _picture(page, selector):
                            path = f"screenshots/fix-{number}-{view}.png"
                            files[path], box = taken
                            pictures[number, view] = ElementPicture(path, box)
            except DriverError:  # the proof does not rest on a picture
                return

    pages.each(examples, take)
    return pictures


def _picture(page: OpenPage, selector: str) -> tuple[bytes, Box] | None:
    """A small PNG of an element, and the element's box in it. None if it cannot be shown."""
    context = page.context
    for screen, boxes in picture_elements(context, [selector], lambda _: decoded(context.picture())):
        box, whole = boxes[selector], PictureArea(0, 0, *screen.size)
        window = crop_around(PictureArea(*astuple(box)), CROP_WIDTH, CROP_HEIGHT, whole)
        left, top = round(window.x), round(window.y)
        screen.crop((left, top, left + CROP_WIDTH, top + CROP_HEIGHT)).save(data := io.BytesIO(), "PNG")
        return data.getvalue(), evolve(box, x=box.x - left, y=box.y - top)
    return None
