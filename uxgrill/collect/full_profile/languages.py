"""Finds the language of each passage, with py3langid."""

import functools
import threading
from collections.abc import Callable
from typing import Any

from attrs import evolve

from uxgrill_core.measures.full.language import Passage, primary
from uxgrill_core.schema.trials import Survey

_STORED_CHARACTERS = 80
# Codes that pages declare, and that the model has under another.
_ALIASES = {"nb": "no", "fil": "tl", "iw": "he", "in": "id", "cmn": "zh"}

_one_at_a_time = threading.Lock()


@functools.cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # it takes a second to load

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def with_languages(reading: Survey[Passage], hide: Callable[[str], str]) -> Survey[Passage]:
    def detected(passage: Passage) -> Passage:
        short = evolve(passage, text=hide(passage.text)[:_STORED_CHARACTERS])
        declared = primary(passage.declared)
        if not declared or _ALIASES.get(declared, declared) not in _identifier().labels:
            return short
        language, confidence = _identifier().classify(passage.text)
        return evolve(short, detected=str(language), confidence=round(float(confidence), 4))

    with _one_at_a_time:
        return evolve(reading, items=tuple(map(detected, reading.items)))
