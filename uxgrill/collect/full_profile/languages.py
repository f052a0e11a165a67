"""Detects the language of a page's passages with py3langid."""

import functools
import threading
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from uxgrill.collect.page.context import PageContext, S
from uxgrill_core.measures.full.language import LanguagePassage, primary_language

_STORED_CHARACTERS = 80
# Codes that pages declare, and that the model has under another.
_ALIASES = {"nb": "no", "fil": "tl", "iw": "he", "in": "id", "cmn": "zh"}

_one_at_a_time = threading.Lock()


def with_languages(
    context: PageContext[S], passages: Sequence[LanguagePassage]
) -> tuple[LanguagePassage, ...]:
    """Adds the detected language to each passage whose declared one the model knows, and shortens all."""

    def detect(passage: LanguagePassage) -> LanguagePassage:
        short = evolve(passage, text=context.hide(passage.text)[:_STORED_CHARACTERS])
        declared = primary_language(passage.declared)
        if not declared or _ALIASES.get(declared, declared) not in _model().labels:
            return short
        language, confidence = _model().classify(passage.text)
        return evolve(short, detected=str(language), confidence=round(float(confidence), 4))

    with _one_at_a_time:
        return tuple(map(detect, passages))


@functools.cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # it takes a second to load

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
