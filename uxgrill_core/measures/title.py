"""title-mismatch: the page's title is not what its route expects."""

from uxgrill_core.measures.check import NOT_APPLICABLE, Check, Defect, Judgement, ReadingSource
from uxgrill_core.schema.readings import Title


def _judge(title: Title) -> Judgement:
    if title.pattern is None:
        return NOT_APPLICABLE
    message = f"page title does not match title-pattern {title.pattern}"
    defect = Defect("title", message, {"title": title.text})
    return Judgement(() if title.matched else (defect,), parameters={"title-pattern": title.pattern})


CHECK = Check(
    id="title-mismatch",
    source=ReadingSource.TITLE,
    judge=_judge,
    measures="A title that does not match the route's title-pattern",
    fix="Give the page a title that says what it is, or correct the pattern.",
    misses="Routes that have no title-pattern.",
    wcag="2.4.2",
    needs_whole_page=True,
)
