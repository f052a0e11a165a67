"""Arranges the findings about a CommCare app by menu, form and question, for the HTML report."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from attrs import frozen

from uxgrill_core import Finding, Observations
from uxgrill_core.compare.finding_fields import selector_of, visit_names
from uxgrill_core.measures.forms.questions import builder_name
from uxgrill_core.schema.form import FormPage, XForm
from uxgrill_core.sequences import group_pairs

_MAX_QUESTIONS = 2000


@frozen
class FaultyForm:
    """A form and its questions with findings, in order. `left_out` counts those over the page's limit."""

    form: XForm
    questions: list[tuple[str, list[Finding]]]  # each with its name
    left_out: int


def by_menu(findings: Iterable[Finding], observations: Observations) -> dict[str, list[FaultyForm]]:
    """List every form under its menu in the app's order, with its findings. Empty if the run has no forms."""
    forms = {v.visit: v.outcome.form for v in observations.visits if isinstance(v.outcome, FormPage)}
    if not forms:
        return {}
    worst_first = sorted(findings, key=lambda finding: finding.severity.rank)
    found = group_pairs(((visit_names(f)[0], selector_of(f)), f) for f in worst_first)
    menus: defaultdict[str, list[FaultyForm]] = defaultdict(list)
    room = _MAX_QUESTIONS
    for form in filter(None, (forms.get(planned.visit) for planned in observations.header.planned)):
        paths = dict.fromkeys(map(attrgetter("path"), (*form.groups, *form.questions, *form.formulas)))
        faulty = [(builder_name(path), own) for path in paths if (own := found.get((form.xmlns, path)))]
        menus[form.menu].append(FaultyForm(form, faulty[:room], len(faulty[room:])))
        room -= len(faulty[:room])
    return dict(menus)
