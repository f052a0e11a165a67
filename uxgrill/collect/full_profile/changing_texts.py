"""Watches a page that nobody uses, for text that keeps changing."""

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext, S
from uxgrill_core.driver import Probe
from uxgrill_core.measures import requested_checks
from uxgrill_core.measures.full.changing_text import CHECK, MAX_PAUSE_SECONDS, MIN_SECONDS, ChangingText
from uxgrill_core.measures.full.motion import STOP_WORDS
from uxgrill_core.schema import Platform, VisitKind
from uxgrill_core.schema.readings import PassiveReading, ReadingExtent

_CHANGING_TEXTS = Probe(
    "changing-texts",
    list[ChangingText],
    {"stop_words": STOP_WORDS, "watch_ms": 1000 * MIN_SECONDS, "max_pause_ms": 1000 * MAX_PAUSE_SECONDS},
)


def begin_early(page: PageContext[S]) -> None:
    """Starts the watch if the run needs it, so that its time passes while other readings are taken."""
    if CHECK.id in (check.id for check in requested_checks(VisitKind.ROUTE, page.settings, Platform.WEB)):
        reading_or_gap(lambda: page.ask("watch-for-rewrites"))  # if this fails, `read` starts it


def read(page: PageContext[S]) -> PassiveReading[ChangingText]:
    texts = tuple(page.ask(_CHANGING_TEXTS))
    return page.hide(PassiveReading(texts, ReadingExtent(frames=page.frames_left_out)))
