"""The contrast of texts, for the rendered-contrast check and for the evidence bundle."""

import contextlib
from collections.abc import Mapping

from attrs import frozen

from uxgrill.collect.page import pixels
from uxgrill.collect.page.fence import hold_writes
from uxgrill.collect.page.glyphs import read_glyphs
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError, Observable, Probe
from uxgrill_core.driver.probes import Scope, untyped_probe
from uxgrill_core.schema.text_colours import Pair, TextPaint, TextPixels

_CLOSE_SECONDS = 2.0


@frozen
class _Shown:
    number: int
    boxes: list[tuple[float, float, float, float]]
    opacity: float


def read_contrast(
    session: Observable, scope: Scope, deadline: Deadline, *, most_screens: int, budget: Deadline
) -> list[tuple[TextPaint, Pair | None]]:
    """Every visible text, with its painted colours at the worst point behind it. None is unknown."""
    texts = session.eval(scope.of(Probe("text-paints", list[TextPaint])), timeout=deadline.left)
    doubtful = {number: text for number, text in enumerate(texts) if text.layers is None}
    seen = read_pixels(session, doubtful, deadline, most_screens=most_screens, budget=budget)
    worst = {number: found.worst for number, found in seen.items() if found}
    return [(text, text.composite() or worst.get(number)) for number, text in enumerate(texts)]


def read_pixels(
    session: Observable,
    texts: Mapping[int, TextPaint],
    deadline: Deadline,
    *,
    most_screens: int,
    budget: Deadline,
    may_scroll: bool = True,
) -> dict[int, TextPixels | None]:
    """`texts` are numbered as the page last listed them. One that was not reached is not in the answer.

    None is a text that left no mark on the screen. With `may_scroll` the page is scrolled, and scrolled back,
    and can no longer write.
    """
    found: dict[int, TextPixels | None] = {}
    if not texts:
        return found
    next_screen = Probe("text-pixels-next", list[_Shown]).given(
        may_scroll=may_scroll and hold_writes(session, deadline)
    )
    session.eval(untyped_probe("text-pixels-open").given(numbers=list(texts)), timeout=deadline.left)
    try:
        screens = 0
        while len(found) < len(texts) and screens < most_screens and not budget.passed:
            shown = session.eval(next_screen, timeout=deadline.left)
            found |= dict.fromkeys(text.number for text in shown)
            if not any(text.boxes for text in shown):
                continue
            screens += 1
            drawn = pixels.look(session, deadline)
            session.eval(untyped_probe("text-pixels-unfill"), timeout=deadline.left)
            bare = pixels.look(session, deadline)
            for text in shown:
                red, green, blue, alpha = texts[text.number].fill
                found[text.number] = read_glyphs(
                    drawn, bare, text.boxes, (red, green, blue, alpha * text.opacity)
                )
    finally:
        with contextlib.suppress(DriverError):  # a page that is gone needs no restoring
            session.eval(untyped_probe("text-pixels-close"), timeout=_CLOSE_SECONDS)
    return found
