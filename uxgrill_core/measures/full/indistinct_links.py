"""link-indistinct: a link that looks just like the text around it."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, judge_each, passive_reading
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading

MIN_WORDS = 3
# Outside a paragraph, fewer words are as likely a byline or a row of data.
SENTENCE_WORDS = 8


@frozen
class ProseLink:
    """A link in the colour of the words around it. `marks` are the other styles that set it apart."""

    element: Element
    marks: tuple[str, ...]
    words_around: int
    shares_line: bool = True
    in_paragraph: bool = True
    in_navigation: bool = False


def _defect(link: ProseLink) -> Defect | None:
    """Reports a link within prose that nothing sets apart from that prose."""
    if link.marks or link.in_navigation or not link.shares_line or link.words_around < MIN_WORDS:
        return None
    is_prose = link.in_paragraph or link.words_around >= SENTENCE_WORDS
    reason = "" if is_prose else "the few words around it may be no prose"
    return defect_of(link.element, "this link looks just like the text around it", reason)


CHECK = Check(
    id="link-indistinct",
    source=passive_reading("prose-links", PassiveReading[ProseLink]),
    judge=judge_each(_defect),
    measures="A link within prose that has the same colour and type as the prose, and no other mark",
    fix="Underline it.",
    misses="A link that differs by its colour alone, which is axe-link-in-text-block's.",
    wcag="1.4.1",
    thresholds={"fewest_words": MIN_WORDS, "sentence_words": SENTENCE_WORDS},
    revision=2,
    severity=Severity.MEDIUM,
    axe_rule="link-in-text-block",
)
