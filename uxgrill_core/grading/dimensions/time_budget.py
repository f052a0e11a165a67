"""time_budget: the journey takes about as long as it was meant to. Far quicker is no virtue."""

from attrs import evolve

from uxgrill_core.grading.marks import Mark, hard, listed, sound, span, unmeasured, weak
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.schema.verdict import Party

SECONDS_PER_STEP = 5
FAR_OVER, OVER, FAR_UNDER = 2.0, 1.5, 0.5


def time_budget(walk: Walkthrough) -> Mark:
    """Steps under a condition count only where that is in the app's favour."""
    script, budget = walk.journey.script, walk.spec.budget_seconds
    if budget is None:
        return unmeasured("the test case has no pdd_time_budget_seconds", owner=Party.INSTRUMENT)

    def takes(steps: int) -> str:
        counted = "1 step" if steps == 1 else f"{steps} steps"
        return f"{counted} for {span(walk.views)}, or {steps * SECONDS_PER_STEP} s of {budget:g} s"

    least, most = script.fewest_steps * SECONDS_PER_STEP, script.most_steps * SECONDS_PER_STEP
    if least > FAR_OVER * budget:
        return hard(f"over twice the budget: {takes(script.fewest_steps)}")
    if script.uncounted:
        return unmeasured(listed(script.uncounted, "; "))
    if least > OVER * budget:
        return weak(f"well over budget: {takes(script.fewest_steps)}")
    if most < FAR_UNDER * budget:
        thin = "recipe far under budget — likely under-built form, not efficiency"
        return weak(f"{thin}: {takes(script.most_steps)}")
    mark = sound(takes(script.fewest_steps))
    if most > least:
        return evolve(mark, reason=f"{mark.reason}; {most} s with the steps under a condition")
    return mark
