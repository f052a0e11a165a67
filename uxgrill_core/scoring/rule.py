"""Scoring rules, and helpers to build them. Partial evidence can prove a fault, but never a pass."""

from collections.abc import Callable
from typing import Any

import attrs
from attrs import frozen

from uxgrill_core.evidence.codec import keyed_fields
from uxgrill_core.evidence.records.bundle import OWN_FRAMES, Bundle
from uxgrill_core.scoring.records import Status


@frozen
class RuleResult:
    """What a rule found in a bundle: its status, and the value at the dotted `path` that decided it."""

    status: Status
    path: str
    value: Any = None

    @classmethod
    def of(cls, path: str, value: Any, *, fault: bool, complete: bool = True) -> "RuleResult":
        """Build a rule's result. No fault counts as a pass only if the evidence is `complete`."""
        return cls(Status.FAULT if fault else Status.CLEAR if complete else Status.UNMEASURED, path, value)

    @classmethod
    def unmeasured(cls, path: str) -> "RuleResult":
        return cls(Status.UNMEASURED, path)

    @property
    def is_fault(self) -> bool:
        return self.status is Status.FAULT


Evaluator = Callable[[Bundle], RuleResult]


@frozen
class ScoreRule:
    """A rule of a pillar. A fault costs one point, or limits the pillar's score to `cap` if it has one."""

    id: str
    message: str
    threshold: str
    evaluate: Evaluator
    cap: int | None = None

    def judge(self, bundle: Bundle) -> RuleResult:
        """Evaluate the rule. A pass becomes unmeasured if a frame was not read, as the fault may be in it."""
        found = self.evaluate(bundle)
        if found.status in (Status.CLEAR, Status.INAPPLICABLE) and has_unread_frames(bundle):
            return RuleResult.unmeasured(found.path)
        return found


def has_unread_frames(bundle: Bundle) -> bool:
    return any(omission.what == OWN_FRAMES for omission in bundle.meta.capped)


def value_at(bundle: Bundle, path: str) -> Any:
    """Return the bundle's value at a dotted path of JSON keys, or None if it has none."""
    value: Any = bundle
    for key in path.split("."):
        if attrs.has(type(value)):
            value = getattr(value, keyed_fields(type(value))[key].name)
        elif isinstance(value, tuple):
            value = value[int(key)] if int(key) < len(value) else None
        elif value is not None:
            value = value.get(key)
    return value


def fault_if(
    path: str,
    is_fault: Callable[[Any], Any],
    flag: str | None = None,
    measure: Callable[[Any], Any] = lambda value: value,
) -> Evaluator:
    """Return an evaluator that applies `is_fault` to the bundle's value at `path`, or to a `measure` of it.

    A missing value is unmeasured. So is a value without a fault, if the confidence `flag` is false.
    """

    def evaluate(bundle: Bundle) -> RuleResult:
        if (stored := value_at(bundle, path)) is None:
            return RuleResult.unmeasured(path)
        value, complete = measure(stored), flag is None or value_at(bundle, f"confidence.{flag}")
        return RuleResult.of(path, value, fault=bool(is_fault(value)), complete=complete)

    return evaluate


def any_of(*evaluators: Evaluator) -> Evaluator:
    """Combine evaluators: a fault if any finds one, and a pass only if all that apply pass."""
    order = (Status.FAULT, Status.UNMEASURED, Status.CLEAR, Status.INAPPLICABLE)
    return lambda bundle: min((each(bundle) for each in evaluators), key=lambda r: order.index(r.status))


def at_least(count: int, *evaluators: Evaluator) -> Evaluator:
    """Combine evaluators: a fault if `count` of them find one, and a pass only if too few possibly could."""

    def evaluate(bundle: Bundle) -> RuleResult:
        found = [each(bundle) for each in evaluators]
        faults = [item for item in found if item.is_fault]
        if len(faults) >= count:
            return RuleResult(Status.FAULT, faults[0].path, {item.path: item.value for item in faults})
        unknown = [item for item in found if item.status is Status.UNMEASURED]
        return unknown[0] if len(faults) + len(unknown) >= count else RuleResult(Status.CLEAR, found[0].path)

    return evaluate


def first_measured(*evaluators: Evaluator) -> Evaluator:
    """Combine evaluators: the first result that is measured. Later ones serve other collectors' bundles."""

    def evaluate(bundle: Bundle) -> RuleResult:
        found = [each(bundle) for each in evaluators]
        return next((item for item in found if item.status is not Status.UNMEASURED), found[0])

    return evaluate
