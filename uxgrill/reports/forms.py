"""The findings about a CommCare app's forms, arranged as its builder knows the app."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

from uxgrill_core import Finding, Observations
from uxgrill_core.compare.element import selector_of, visit_of
from uxgrill_core.schema.form import Form, FormPage, Question

MOST_QUESTIONS = 2000


@frozen
class FaultyQuestion:
    findings: tuple[Finding, ...]

    @property
    def name(self) -> str:
        """As the form builder writes it: `#form/child/age` for `/data/child/age`."""
        return "#form/" + selector_of(self.findings[0]).split("/", 2)[-1]


@frozen
class FaultyForm:
    """`questions` are in the form's own order. `left_out` counts those that the page has no room for."""

    form: Form
    questions: tuple[FaultyQuestion, ...]
    left_out: int


def by_menu(findings: Iterable[Finding], observations: Observations) -> dict[str, list[FaultyForm]]:
    """Every form, with or without findings, in the app's own order. Empty for any other kind of run."""
    forms = {
        seen.visit: seen.outcome.form for seen in observations.visits if isinstance(seen.outcome, FormPage)
    }
    if not forms:
        return {}
    found: defaultdict[str, defaultdict[str, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for finding in sorted(findings, key=lambda finding: finding.severity.rank):
        found[visit_of(finding)[0]][selector_of(finding)].append(finding)
    menus: defaultdict[str, list[FaultyForm]] = defaultdict(list)
    room = MOST_QUESTIONS
    for form in filter(None, (forms.get(planned.visit) for planned in observations.header.planned)):
        faulty = _in_order(form.questions, found[form.xmlns])
        menus[form.menu].append(FaultyForm(form, tuple(faulty[:room]), len(faulty[room:])))
        room -= len(faulty[:room])
    return dict(menus)


def _in_order(questions: Iterable[Question], found: dict[str, list[Finding]]) -> list[FaultyQuestion]:
    paths = dict.fromkeys(question.path for question in questions)
    return [FaultyQuestion(tuple(found[path])) for path in paths if path in found]
