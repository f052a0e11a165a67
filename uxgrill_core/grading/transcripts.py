"""A frame known only by the words in its picture."""

from collections.abc import Iterable

from uxgrill_core.grading.strings import tidy
from uxgrill_core.schema.captures import Place, Role, Shown, Text
from uxgrill_core.schema.readings import Gap


def read_transcript(paragraphs: Iterable[str]) -> Shown | Gap:
    texts = tuple(Text(Role.OTHER, text) for text in map(tidy, paragraphs) if text)
    return Shown(Place.UNKNOWN, texts) if texts else Gap("no text was found in the picture")
