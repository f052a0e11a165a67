"""Watches a page that nobody uses, for text that keeps changing."""

from uxgrill.collect.page.context import PageContext, S
from uxgrill_core.driver import Probe
from uxgrill_core.measures.full.changing_text import MAX_PAUSE_SECONDS, MIN_SECONDS, ChangingText
from uxgrill_core.measures.full.motion import STOP_WORDS
from uxgrill_core.schema.readings import PassiveReading, ReadingExtent

_CHANGING_TEXTS = Probe(
    "changing-texts",
    list[ChangingText],
    {"stop_words": STOP_WORDS, "watch_ms": 1000 * MIN_SECONDS, "max_pause_ms": 1000 * MAX_PAUSE_SECONDS},
)


def read(page: PageContext[S]) -> PassiveReading[ChangingText]:
    texts = tuple(page.ask(_CHANGING_TEXTS))
    return page.hide(PassiveReading(texts, ReadingExtent(frames=page.frames_left_out)))
