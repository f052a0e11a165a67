"""Pictures one element of each rule, without the rules and with them."""

import io
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from attrs import evolve

from uxgrill.collect.page.pixels import decoded
from uxgrill.collect.page.sightings import look_at
from uxgrill.commands.fix.pages import CHEAPEST_CHECK, OpenPage, Pages
from uxgrill_core.driver import DriverError
from uxgrill_core.mending.overrides import Override
from uxgrill_core.schema import Box, Visit
from uxgrill_core.schema.mends import Portrait

_WIDTH, _HEIGHT, _MARGIN = 320, 160, 24


def take_portraits(
    pages: Pages,
    rules: Sequence[Override],
    examples: Mapping[int, tuple[Visit, str]],
    save: Callable[[str, bytes], None],
) -> dict[tuple[int, str], Portrait]:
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
                        if taken := _picture(page, selector):
                            save(path := f"screenshots/fix-{number}-{view}.png", taken[0])
                            portraits[number, view] = Portrait(path, taken[1])
            except DriverError:  # the proof does not rest on a picture
                return

    pages.each(by_visit, take)
    return portraits


def _picture(page: OpenPage, selector: str) -> tuple[bytes, Box] | None:
    context = page.context
    if (box := look_at(context, [selector]).get(selector)) is None:
        return None
    whole = decoded(context.picture())

    def start(near: float, length: float, room: int, end: int) -> int:
        return round(max(min(near - max((room - length) / 2, _MARGIN), end - room), 0))

    left, top = start(box.x, box.width, _WIDTH, whole.width), start(box.y, box.height, _HEIGHT, whole.height)
    whole.crop((left, top, left + _WIDTH, top + _HEIGHT)).save(data := io.BytesIO(), "PNG")
    return data.getvalue(), evolve(box, x=box.x - left, y=box.y - top)
