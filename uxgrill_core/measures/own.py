"""A user's own check, as the core sees it: its catalogue entry, and the problems that it named."""

from uxgrill_core.measures.check import Check, Defect, Judgement, Source, defect_of, sorted_by_doubt
from uxgrill_core.schema.choices import OwnCheckEntry, OwnResult, Problem
from uxgrill_core.schema.readings import Gap


def _defect(problem: Problem) -> Defect:
    doubt = (problem.message or "the check was unsure") if problem.unsure else ""
    if problem.element is None:
        return Defect("document", problem.message, doubt=doubt)
    return defect_of(problem.element, problem.message, doubt)


def check_of(entry: OwnCheckEntry) -> Check[tuple[OwnResult, ...]]:
    def judge(results: tuple[OwnResult, ...]) -> Judgement:
        result = next((result for result in results if result.check_id == entry.id), None)
        if result is None or result.failure is not None:
            return Judgement(gap=Gap(f"{entry.id}: {result.failure if result else 'it did not run'}"))
        return sorted_by_doubt(map(_defect, result.problems))

    return Check(
        entry.id,
        Source.OWN,
        judge,
        entry.measures,
        entry.fix,
        entry.wcag,
        revision=entry.revision,
        severity=entry.severity,
        misses=entry.misses,
    )
