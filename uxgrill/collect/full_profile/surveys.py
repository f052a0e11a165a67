"""The full profile's readings that only look at a page, and so can be taken anywhere."""

import base64
import functools
import io
import secrets
import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from attrs import evolve
from PIL import Image, ImageSequence

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import FRAMES_LEFT_OUT, PageContext, S
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.check import FullProfileReading
from uxgrill_core.measures.full.language import PASSAGES, LanguagePassage, primary_language
from uxgrill_core.measures.full.motion import MOVING_PARTS, MovingPart
from uxgrill_core.schema import Gap, RecordError, from_json
from uxgrill_core.schema.readings import PassiveReading

_STORED_CHARACTERS = 80
# Codes that pages declare, and that the model has under another.
_ALIASES = {"nb": "no", "fil": "tl", "iw": "he", "in": "id", "cmn": "zh"}

_one_at_a_time = threading.Lock()

MOST_PICTURES = 30
_PICTURE_BYTES = untyped_probe("picture-bytes").given(max_bytes=8_000_000)
# Browsers show a frame that asks for less than the first for as long as the second.
_SHORTEST_FRAME_MS, _USUAL_FRAME_MS = 20, 100


def read_surveys(context: PageContext[S], wanted: Iterable[FullProfileReading[Any]]) -> dict[str, Any]:
    """Takes the readings that only look at the page, and returns them by key."""
    look = secrets.token_hex(4)
    # Facts that take a library to find out.
    completions: dict[FullProfileReading[Any], Callable[[Any, Any], Any]] = {
        PASSAGES: _with_languages,
        MOVING_PARTS: _with_durations,
    }
    frames = reading_or_gap(lambda: context.ask(FRAMES_LEFT_OUT))

    def read(trial: FullProfileReading[Any]) -> Any:
        if isinstance(frames, Gap):
            return frames
        items = context.ask(untyped_probe(trial.key), look=look, **(trial.probe_arguments or {}))
        try:
            reading = from_json({"items": items, "reach": {"frames": frames}}, trial.record)
        except RecordError as error:
            return Gap(f"the page garbled a probe's answer: {error}")
        return context.hide(completions[trial](context, reading) if trial in completions else reading)

    return {trial.key: reading_or_gap(partial(read, trial)) for trial in wanted}


@functools.cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # it takes a second to load

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _with_languages(
    context: PageContext[S], reading: PassiveReading[LanguagePassage]
) -> PassiveReading[LanguagePassage]:
    """Adds the language that py3langid detects in each passage, and shortens the passage."""

    def detected(passage: LanguagePassage) -> LanguagePassage:
        short = evolve(passage, text=context.hide(passage.text)[:_STORED_CHARACTERS])
        declared = primary_language(passage.declared)
        if not declared or _ALIASES.get(declared, declared) not in _identifier().labels:
            return short
        language, confidence = _identifier().classify(passage.text)
        return evolve(short, detected=str(language), confidence=round(float(confidence), 4))

    with _one_at_a_time:
        return evolve(reading, items=tuple(map(detected, reading.items)))


def _with_durations(
    context: PageContext[S], reading: PassiveReading[MovingPart]
) -> PassiveReading[MovingPart]:
    """Adds how long each animated picture moves, which only its file says."""
    pictures = [part for part in reading.items if part.kind == "picture"]

    def timed(part: MovingPart) -> MovingPart:
        if part.kind != "picture":
            return part
        probe = _PICTURE_BYTES.given(selector=part.element.selector)
        encoded = context.ask(probe) if part in pictures[:MOST_PICTURES] else None
        try:
            return evolve(part, seconds=_seconds(base64.b64decode(encoded or "")))
        except (OSError, ValueError, Image.DecompressionBombError):
            return evolve(part, is_unread=True)

    return evolve(reading, items=tuple(map(timed, reading.items)))


def _seconds(data: bytes) -> float | None:
    """None for a picture that never comes to rest."""
    with Image.open(io.BytesIO(data), formats=("GIF", "PNG", "WEBP", "JPEG")) as picture:
        if not getattr(picture, "is_animated", False):
            return 0
        if (loops := picture.info.get("loop")) == 0:
            return None
        # A GIF counts the repeats after its first run.
        runs = (loops or 0) + 1 if picture.format == "GIF" else loops or 1
        lengths = [frame.copy().info.get("duration", 0) for frame in ImageSequence.Iterator(picture)]
        return float(runs * sum(ms if ms >= _SHORTEST_FRAME_MS else _USUAL_FRAME_MS for ms in lengths) / 1000)
