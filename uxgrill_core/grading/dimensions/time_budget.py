"""The dimension time_budget: the journey takes about as long as planned, and not far less."""

from uxgrill_core.grading.rating import Rating, fail, ok, unmeasured, warn
from uxgrill_core.grading.strings import listed
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.schema.verdict import Party

SECONDS_PER_STEP = 5
FAR_OVER, OVER, FAR_UNDER = 2.0, 1.5, 0.5


def rate_time_budget(walk: Walkthrough) -> Rating:
    """Rate the time estimated from the step count. Conditional steps count only in the app's favour."""
    script, budget = walk.journey.script, walk.spec.budget_seconds
    if budget is None:
        return unmeasured("the test case has no pdd_time_budget_seconds", owner=Party.INSTRUMENT)

    def describe(steps: int) -> str:
        counted = "1 step" if steps == 1 else f"{steps} steps"
        return f"{counted} for {walk.frame_range}, or {steps * SECONDS_PER_STEP} s of {budget:g} s"

    shortest, longest = script.fewest_steps * SECONDS_PER_STEP, script.most_steps * SECONDS_PER_STEP
    if shortest > FAR_OVER * budget:
        return fail(f"over twice the budget: {describe(script.fewest_steps)}")
    if script.uncounted:
        return unmeasured(listed(script.uncounted, "; "))
    if shortest > OVER * budget:
        return warn(f"well over budget: {describe(script.fewest_steps)}")
    if longest < FAR_UNDER * budget:
        too_short = "recipe far under budget — likely under-built form, not efficiency"
        return warn(f"{too_short}: {describe(script.most_steps)}")
    conditional = f"; {longest} s with the steps under a condition" if longest > shortest else ""
    return ok(describe(script.fewest_steps) + conditional)
