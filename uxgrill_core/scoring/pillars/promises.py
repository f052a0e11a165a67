"""Reads the promises pass for the pillars that widgets count towards."""

from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring.rule import Look, Seen, seen, unmeasured

_PATH = "interactivePromises.results"


def broken_promise(*patterns: str) -> Look:
    """A probe that was skipped is no fault, but a pattern of which none was tried has not passed."""

    def look(bundle: Bundle) -> Seen:
        if (promises := bundle.interactive_promises) is None:
            return unmeasured(_PATH)
        tried = [r for r in promises.results if r.pattern in patterns and not r.was_skipped]
        failed = [result.trigger_selector for result in tried if not result.passed]
        present = {
            each.pattern for each in (*promises.detected, *promises.results) if each.pattern in patterns
        }
        whole = bundle.confidence.interactive_promises and present <= {result.pattern for result in tried}
        return seen(_PATH, failed, fault=bool(failed), whole=whole)

    return look
