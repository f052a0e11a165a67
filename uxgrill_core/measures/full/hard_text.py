"""text-hard-to-read: a long run of text whose type makes it slow to read."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, each, pixels, survey
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey

# Tiny type tires within a sentence, and the other faults only over a longer run.
SENTENCE, LONG_RUN = 50, 120
SMALLEST_PX = 11
TIGHTEST_LEADING = 1.1
WIDEST_LINE = 100
MOST = 0.9


@frozen
class Typeset:
    """One block. `length` and `widest_line` are in characters; `capitals` and `italics` are shares.

    `line_height` is None where it is left to the font.
    """

    element: Element
    length: int
    size: float
    lines: int
    widest_line: int
    line_height: float | None = None
    capitals: float = 0
    italics: float = 0
    justified: bool = False
    is_heading: bool = False


def _defect(text: Typeset) -> Defect | None:
    is_long = text.length >= LONG_RUN and not text.is_heading
    wraps = is_long and text.lines > 1
    is_tight = text.line_height is not None and text.line_height < TIGHTEST_LEADING * text.size
    faults = {
        f"only {pixels(text.size)} px high": text.size < SMALLEST_PX,
        "in capitals": is_long and text.capitals >= MOST,
        "in italics": is_long and text.italics >= MOST,
        "justified": wraps and text.justified,
        "set with too little room between its lines": wraps and is_tight,
        f"about {text.widest_line} characters wide": is_long and text.widest_line > WIDEST_LINE,
    }
    found = " and ".join(fault for fault, holds in faults.items() if holds)
    return defect_of(text.element, f"this text is {found}", advice=True) if found else None


CHECK = Check(
    id="text-hard-to-read",
    source=survey("typeset", Survey[Typeset], fewest_characters=SENTENCE),
    judge=each(_defect),
    measures="Advice: a long run of text that is tiny, in capitals, italic, justified, tightly led or over "
    f"{WIDEST_LINE} characters wide",
    fix="Set prose upright and ragged, at 16 px with a line height of 1.5 and a max-width of about 70ch.",
    misses="Hard words, ornate fonts, and text in pictures, fields and code.",
    thresholds={
        "long_run": LONG_RUN,
        "smallest_px": SMALLEST_PX,
        "tightest_leading": TIGHTEST_LEADING,
        "widest_line": WIDEST_LINE,
    },
    severity=Severity.LOW,
    profile=Profile.FULL,
)
