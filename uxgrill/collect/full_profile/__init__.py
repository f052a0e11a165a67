"""Takes the readings of the full profile, which a page stores under the key `trials`.

A passive reading only looks at the page. An interactive one uses keys, the pointer, styles or a resize.
"""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.full_profile.languages import with_languages
from uxgrill.collect.page.context import FRAMES_LEFT_OUT, PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Session
from uxgrill_core.measures import full, requested_checks
from uxgrill_core.measures.check import FullProfileReading
from uxgrill_core.measures.story import why_not_checked
from uxgrill_core.schema import Gap, Page, Platform, RecordError, Settings, VisitKind, from_json

_BORROWED = Gap("it would touch a page that belongs to the caller", unsupported=True)


def with_passive_readings(context: PageContext[S], page: Page) -> Page:
    """Adds the requested passive readings to a page, and marks the interactive ones as unsupported."""
    sources = sorted(_requested_sources(context, page), key=lambda source: source.key)
    if not sources:
        return page
    readings: dict[str, Any] = {source.key: _BORROWED for source in sources}
    cache_key = secrets.token_hex(4)
    with context.using(Deadline(context.settings.timeout), page.conditions):
        frames = reading_or_gap(lambda: context.ask(FRAMES_LEFT_OUT))
        for source in sources:
            if source.is_passive:
                readings[source.key] = reading_or_gap(partial(_read, context, source, cache_key, frames))
    return evolve(page, trials=readings)


def with_full_profile(
    context: PageContext[Session], page: Page, photograph: Callable[[Page], Page], *, may_disturb: bool = True
) -> Page:
    """Adds all requested readings of the full profile to a page, and its screenshots.

    `photograph` runs before anything touches the page. The interactive readings get their own `--timeout`.
    """
    page = with_passive_readings(context, page)
    wanted = {source for source in _requested_sources(context, page) if not source.is_passive}
    if not wanted:
        return photograph(page)
    from uxgrill.collect.full_profile.order import read_in_order  # it brings Pillow along

    deadline = Deadline(context.settings.timeout)
    with context.using(deadline, page.conditions):
        failure = reading_or_gap(context.note_original)
    page = photograph(page)
    if failure:
        readings: dict[str, Any] = {source.key: failure for source in wanted}
    else:
        with context.using(deadline, page.conditions):
            readings = read_in_order(context, wanted, page.axe, may_disturb=may_disturb)
    return evolve(page, trials=(page.trials or {}) | readings)


def uses_input(settings: Settings) -> bool:
    """Whether any requested check needs an interactive reading."""
    sources = (check.source for check in requested_checks(VisitKind.ROUTE, settings, Platform.WEB))
    return any(isinstance(source, FullProfileReading) and not source.is_passive for source in sources)


def _requested_sources(context: PageContext[S], page: Page) -> set[FullProfileReading[Any]]:
    checks = requested_checks(VisitKind.ROUTE, context.settings, Platform.WEB)
    sources = (check.source for check in checks if not why_not_checked(check, page.story))
    return {source for source in sources if isinstance(source, FullProfileReading)}


def _read(
    context: PageContext[S], source: FullProfileReading[Any], cache_key: str, frames: list[str] | Gap
) -> Any:
    """Takes one passive reading, with the facts that only a Python library can add."""
    if isinstance(frames, Gap):
        return frames
    items = context.ask(source.key, cache_key=cache_key, **(source.probe_arguments or {}))
    try:
        reading = from_json({"items": items, "reach": {"frames": frames}}, source.record)
    except RecordError as error:
        return Gap(f"the page garbled a probe's answer: {error}")
    if source == full.language.PASSAGES:
        reading = evolve(reading, items=with_languages(context, reading.items))
    elif source == full.motion.MOVING_PARTS:
        from uxgrill.collect.full_profile.animated_pictures import with_durations  # it brings Pillow along

        reading = evolve(reading, items=with_durations(context, reading.items))
    return context.hide(reading)
