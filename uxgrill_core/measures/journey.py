"""journey-failed and journey-step-count: a journey does not succeed, or takes too many steps."""

from difflib import get_close_matches
from typing import Any

from attrs import evolve

from uxgrill_core.measures.check import NOT_APPLICABLE, Check, Defect, Judgement, ReadingSource
from uxgrill_core.schema.observations import Walk
from uxgrill_core.schema.readings import Gap, PageTextRole, PageTexts

STEP_OVERRUN = 4
_MAX_CONTROLS, _MAX_ALERT_LENGTH = 3, 200
UNPROVEN = "its `success` has matched since the start page, and so proves nothing"

_ASK_FOR_A_BETTER_SUCCESS = Judgement(
    gap=Gap(f"{UNPROVEN}. Give it a `success` that shows only once the task is done")
)


def step_cap(max_steps: int | None) -> int | None:
    """How many steps a journey may take: a few over its budget, to tell a late success from none."""
    return None if max_steps is None else max_steps + STEP_OVERRUN


def _succeeded(walk: Walk) -> bool:
    cap = step_cap(walk.max_steps)
    return walk.reached and (cap is None or walk.step_count <= cap)


def _defect(walk: Walk, message: str) -> Defect:
    failed = (step for step in walk.steps if step.error)
    evidence = {
        "stepsRun": walk.step_count,
        "maxSteps": walk.max_steps,
        "start": walk.start,
        "failedSteps": [{"index": step.index, "verb": step.verb, "error": step.error} for step in failed],
        "screenshots": [step.screenshot for step in walk.steps if step.screenshot],
    }
    return Defect("", message, evidence)


def _failure_facts(walk: Walk) -> dict[str, Any]:
    """Evidence of what the page showed when a journey failed, and of a request that failed on the way."""
    last = walk.steps[-1] if walk.steps else None
    texts = last.texts.texts if last and isinstance(last.texts, PageTexts) else ()
    alerts = dict.fromkeys(
        one.text for one in texts if one.part in (PageTextRole.ALERT, PageTextRole.INVALID)
    )
    missed = last.text if last and last.matched_nothing else ""
    facts = {
        "failedRequest": walk.server_error,
        "endedAt": walk.ended_at,
        "alert": " ".join(alerts)[:_MAX_ALERT_LENGTH],
        "controlsShown": missed and get_close_matches(missed, walk.controls, _MAX_CONTROLS, cutoff=0),
    }
    return {key: value for key, value in facts.items() if value}


def _parameters(walk: Walk) -> dict[str, Any]:
    """What must be equal for a finding to count as fixed. The steps may change, as a fix shortens them."""
    return {"start": walk.start, "success": walk.success, "max-steps": walk.max_steps}


def _judge_success(walk: Walk) -> Judgement:
    if walk.is_unproven:
        return _ASK_FOR_A_BETTER_SUCCESS
    defect = _defect(walk, f"journey did not reach its success condition after {walk.step_count} step(s)")
    defect = evolve(defect, evidence=defect.evidence | _failure_facts(walk))
    return Judgement(() if _succeeded(walk) else (defect,), parameters=_parameters(walk))


def _judge_length(walk: Walk) -> Judgement:
    if walk.max_steps is None:
        return NOT_APPLICABLE
    if walk.is_unproven:
        return _ASK_FOR_A_BETTER_SUCCESS
    message = f"journey reached success in {walk.step_count} step(s), budget is {walk.max_steps}"
    defect = _defect(walk, message)
    if not _succeeded(walk):
        return Judgement(undecided=(defect,), parameters=_parameters(walk))
    return Judgement((defect,) if walk.step_count > walk.max_steps else (), parameters=_parameters(walk))


FAILED = Check(
    id="journey-failed",
    source=ReadingSource.WALK,
    judge=_judge_success,
    measures=f"A journey with a failed step, or no success within max-steps + {STEP_OVERRUN} steps",
    fix="Look at the first failed step and its screenshot: either the product or the script is out of date.",
    misses="Whether the script or the product is at fault.",
    thresholds={"step_overrun": STEP_OVERRUN},
    stops_people=True,
)

STEP_COUNT = Check(
    id="journey-step-count",
    source=ReadingSource.WALK,
    judge=_judge_length,
    measures="A journey that succeeds, but in more than max-steps steps",
    fix="Take a step out of the flow, for example by filling in a default or merging two screens.",
    misses="Why the journey is long.",
    thresholds={"step_overrun": STEP_OVERRUN},
)
