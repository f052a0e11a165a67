"""The full profile's readings that only look at a page, and so can be taken anywhere."""

import secrets
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.full_profile.animated_pictures import with_durations
from uxgrill.collect.full_profile.languages import with_languages
from uxgrill.collect.full_profile.page import FRAMES_LEFT_OUT
from uxgrill.collect.page.context import PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Probe
from uxgrill_core.driver.probes import Scope, untyped_probe
from uxgrill_core.measures.check import Trial
from uxgrill_core.measures.full.language import PASSAGES
from uxgrill_core.measures.full.motion import MOVING_PARTS
from uxgrill_core.schema import Gap, RecordError, from_json


def read_surveys(context: PageContext[S], scope: Scope, wanted: Iterable[Trial[Any]]) -> dict[str, Any]:
    deadline, look = Deadline(context.settings.timeout), secrets.token_hex(4)

    def ask(probe: Probe[Any]) -> Any:
        return context.session.eval(scope.of(probe), timeout=deadline.left)

    # Facts that take a library to find out.
    completions: dict[Trial[Any], Callable[[Any], Any]] = {
        PASSAGES: lambda reading: with_languages(reading, context.hide),
        MOVING_PARTS: lambda reading: with_durations(reading, ask),
    }
    frames = reading_or_gap(lambda: ask(FRAMES_LEFT_OUT))

    def read(trial: Trial[Any]) -> Any:
        if isinstance(frames, Gap):
            return frames
        items = ask(untyped_probe(trial.key).given(look=look, **(trial.probe_arguments or {})))
        try:
            reading = from_json({"items": items, "reach": {"frames": frames}}, trial.record)
        except RecordError as error:
            return Gap(f"the page garbled a probe's answer: {error}")
        return context.hide(completions[trial](reading) if trial in completions else reading)

    return {trial.key: reading_or_gap(partial(read, trial)) for trial in wanted}
