"""The contrast list: the worst failures first, then what is unknown."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from uxgrill_core.css.colours import Colour
from uxgrill_core.css.contrast import is_large, required_ratio
from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.records.viewports import ContrastCounts, TextContrast
from uxgrill_core.schema.text_colours import Pair, TextPaint

_LISTED = 200
_LEAST_CHARACTERS, _TEXT_LENGTH = 2, 30
_ORDER = (False, None, True)


def contrast(
    texts: Sequence[tuple[TextPaint, Pair | None]], selectors: Mapping[int, str]
) -> tuple[tuple[TextContrast, ...], ContrastCounts]:
    """`selectors` are those of the `failing` texts."""
    entries = [
        evolve(_entry(text, pair), selector=selectors.get(number))
        for number, (text, pair) in enumerate(texts)
        if text.length >= _LEAST_CHARACTERS
    ]
    entries.sort(key=lambda e: (_ORDER.index(e.passes_aa), e.ratio if e.passes_aa is False else 0))
    verdicts = [entry.passes_aa for entry in entries]
    return tuple(entries[:_LISTED]), ContrastCounts(len(entries), verdicts.count(False), verdicts.count(None))


def failing(texts: Sequence[tuple[TextPaint, Pair | None]]) -> list[int]:
    return [number for number, (text, pair) in enumerate(texts) if _entry(text, pair).passes_aa is False]


def _entry(text: TextPaint, pair: Pair | None) -> TextContrast:
    return TextContrast(
        tag=text.tag,
        text=text.text[:_TEXT_LENGTH],
        fg=str(Colour(*pair.foreground)) if pair else None,
        bg=str(Colour(*pair.background)) if pair else None,
        ratio=short_number(pair.ratio) if pair else None,
        font_size=short_number(text.size),
        is_large=is_large(text.size, text.weight),
        passes_aa=pair.ratio >= required_ratio(text.size, text.weight) if pair else None,
    )
