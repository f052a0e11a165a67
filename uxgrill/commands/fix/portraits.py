"""Pictures one element of each rule, without the rules and with them."""

import io
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from attrs import astuple, evolve

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.element_pictures import picture_elements
from uxgrill.collect.page.pixels import decoded
from uxgrill.commands.fix.pages import CHEAPEST_CHECK, Pages
from uxgrill.reports.crops import CROP_HEIGHT, CROP_WIDTH, crop_around
from uxgrill.reports.pictures import PictureArea
from uxgrill_core.driver import DriverError, Session
from uxgrill_core.fixes.overrides import Override
from uxgrill_core.schema import Box, Visit
from uxgrill_core.schema.fixes import ElementPicture


def take_portraits(
    pages: Pages,
    rules: Sequence[Override],
    examples: Mapping[int, tuple[Visit, str]],
    save: Callable[[str, bytes], None],
) -> dict[tuple[int, str], ElementPicture]:
    """By a rule's number, and `before` or `after`. `examples` have a visit and a selector for each number."""
    by_visit: defaultdict[Visit, dict[int, str]] = defaultdict(dict)
    for number, (visit, selector) in examples.items():
        by_visit[visit][number] = selector
    portraits = {}

    def take(visit: Visit) -> None:
        for view, applied in (("before", ()), ("after", rules)):
            try:
                with pages.open(visit, applied, CHEAPEST_CHECK) as page:
                    for number, selector in by_visit[visit].items():
                        if taken := _picture(page.context, selector):
                            save(path := f"screenshots/fix-{number}-{view}.png", taken[0])
                            portraits[number, view] = ElementPicture(path, taken[1])
            except DriverError:  # the proof does not rest on a picture
                return

    pages.each(by_visit, take)
    return portraits


def _picture(context: PageContext[Session], selector: str) -> tuple[bytes, Box] | None:
    """A small PNG of an element, and the element's box in it. None if it cannot be shown."""
    for screen, boxes in picture_elements(context, [selector], lambda _: decoded(context.picture())):
        box = boxes[selector]
        window = crop_around(
            PictureArea(*astuple(box)), CROP_WIDTH, CROP_HEIGHT, PictureArea(0, 0, *screen.size)
        )
        left, top = round(window.x), round(window.y)
        screen.crop((left, top, left + CROP_WIDTH, top + CROP_HEIGHT)).save(data := io.BytesIO(), "PNG")
        return data.getvalue(), evolve(box, x=box.x - left, y=box.y - top)
    return None
