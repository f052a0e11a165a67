"""Patterns for what an app says in its own words, in English and the languages that CommCare ships."""

import re
from collections.abc import Iterable

from uxgrill_core.grading.strings import normalised

_ERROR = "error|erreur|erro|kuskure|त्रुटि|klaida|feil|hitilafu|kosa|ጌጋ"
_ENTERED = r"(?<!no )\b(data|answers?|changes|form|work|entry|entries|record|submission)"

LOST = re.compile(
    rf"{_ENTERED} (was|were|got|ha(s|ve) been) lost\b(?! to)|: data lost|we (have )?lost your"
    r"|données ont été perdues|datos se (han perdido|perdieron)|dados foram perdidos"
)
UNSAVED = re.compile(
    rf"{_ENTERED} (was|were|could) ?n[o']t (be )?(saved|stored)|internal server error"
    r"|(could ?n[o']t|failed to|unable to) (save|store)"
)
ERROR_NOTICE = re.compile(
    rf"^\W*({_ERROR})( \d+)?( ?[:!.\u2013\u2014]| -|$)|something went wrong|there was (an error|a problem)"
    rf"|\berror (has )?occurred|\b(save|saving|submission|upload|request) failed|{UNSAVED.pattern}"
)
# An error that has nothing but these words names neither the fault nor its fix.
VAGUE_WORDS = re.compile(
    rf"(?<!\w)(({_ERROR})( \d+)?|(in)?v[aá]lid[aeo]?|incorrect[aeo]?|wrong|bad|fail(ed|ure)|not|no|non"
    r"|allowed|input|value|valeur|valor|answer|response|réponse|respuesta|resposta|entry|data|batili"
    r"|sorry|oops|please|try|again|check|something|went|occurred|an?|the|this|your|is|has|अमान्य|गलत)(?!\w)"
)
EARLIER_VISIT = re.compile(
    r"\b(already|again|earlier|previous(ly)?|today|yesterday|visited|because|since|déjà|ya|já|tayari|riga)\b"
    r"|\b(first|second|third|last|repeat|follow-up) (visit|time|meeting)|aujourd'hui|\bho(y|je)\b|पहले"
)

_COMMON_WORDS = re.compile(r"the|and|for|with|what|how|are|enter|journey|deliver|learn|out")


def statements(texts: Iterable[str]) -> list[str]:
    """The texts' sentences in lower case, without questions and conditions, which state no fact."""
    sentences = (one for text in texts for one in re.split(r"(?<=[.!?]) ", normalised(text)))
    return [one for one in sentences if not re.search(r"\?$|^when|^[^,;]*\b(if|unless|in case)\b", one)]


def shared_words(one: str, other: str) -> int:
    """How many words two names or sentences have in common, leaving out words such as "the"."""
    first, second = (set(re.findall(r"[^\W\d_]{3,}", normalised(text))) for text in (one, other))
    return sum(not _COMMON_WORDS.fullmatch(word) for word in first & second)
