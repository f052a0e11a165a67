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
        label = _ALIASES.get(declared, declared)
        if not label or label not in _model().labels:
            return short
        ranking = _model().rank(passage.text)
        (language, confidence), chances = ranking[0], dict(ranking)
        short = evolve(short, is_likelier_english=bool(chances["en"] > chances[label]))
        return evolve(short, detected=str(language), confidence=round(float(confidence), 4))

    with _one_at_a_time:
        return tuple(map(detect, passages))


@functools.cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # it takes a second to load

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
