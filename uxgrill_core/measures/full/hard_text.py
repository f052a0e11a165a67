"""text-hard-to-read: a long run of text whose type makes it slow to read."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, judge_each, passive_reading, two_decimals
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading

# Tiny type tires within a sentence, and the other faults only over a longer run.
MIN_CHARACTERS, LONG_TEXT_CHARACTERS = 50, 120
MIN_SIZE_PX = 11
MIN_LINE_HEIGHT = 1.1
MAX_LINE_CHARACTERS = 100
MIN_STYLED_SHARE = 0.9


@frozen
class TextStyle:
    """The typography of one block of text."""

    element: Element
    length: int  # in characters
    size: float
    lines: int
    widest_line: int  # in characters
    line_height: float | None = None  # None where it is left to the font
    capitals: float = 0  # a share of the text
    italics: float = 0  # a share of the text
    justified: bool = False
    is_heading: bool = False


def _defect(text: TextStyle) -> Defect | None:
    """Advises against tiny text, and against long text in a style that is slow to read."""
    is_long = text.length >= LONG_TEXT_CHARACTERS and not text.is_heading
    wraps = is_long and text.lines > 1
    is_tight = text.line_height is not None and text.line_height < MIN_LINE_HEIGHT * text.size
    faults = {
        f"only {two_decimals(text.size)} px high": text.size < MIN_SIZE_PX,
        "in capitals": is_long and text.capitals >= MIN_STYLED_SHARE,
        "in italics": is_long and text.italics >= MIN_STYLED_SHARE,
        "justified": wraps and text.justified,
        "set with too little room between its lines": wraps and is_tight,
        f"about {text.widest_line} characters wide": is_long and text.widest_line > MAX_LINE_CHARACTERS,
    }
    found = " and ".join(fault for fault, holds in faults.items() if holds)
    return defect_of(text.element, f"this text is {found}", advice=True) if found else None


CHECK = Check(
    id="text-hard-to-read",
    source=passive_reading("typeset", PassiveReading[TextStyle], min_characters=MIN_CHARACTERS),
    judge=judge_each(_defect),
    measures="Advice: a long run of text that is tiny, in capitals, italic, justified, cramped or over "
    f"{MAX_LINE_CHARACTERS} characters wide",
    fix="Use upright, unjustified text of 16 px, with a line height of 1.5 and a max-width of about 70ch.",
    misses="Hard words, ornate fonts, and text in pictures, fields and code.",
    thresholds={
        "long_run": LONG_TEXT_CHARACTERS,
        "smallest_px": MIN_SIZE_PX,
        "tightest_leading": MIN_LINE_HEIGHT,
        "widest_line": MAX_LINE_CHARACTERS,
    },
    severity=Severity.LOW,
)
