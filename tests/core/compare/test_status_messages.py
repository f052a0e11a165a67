"""When a message that was not announced counts as fixed."""

import pytest
from attrs import evolve

from tests.core.measures.cases.rubric import SAVED, shown
from tests.support.records import run
from uxgrill_core import compare_runs

TOLD = shown(evolve(SAVED, is_in_live_region=True))


@pytest.mark.parametrize(
    ("later", "outcome"),
    [
        (shown(SAVED), "persisting"),
        (TOLD, "fixed"),
        (evolve(shown(), reached=False), "unmeasured"),
        (shown(shows_success=True), "unmeasured"),
        (evolve(TOLD, steps=(evolve(TOLD.steps[0], text="click other"),)), "unmeasured"),
    ],
    ids=["still silent", "announced", "not reached", "gone too soon", "other steps"],
)
def test_only_a_message_that_was_seen_again_can_be_fixed(later, outcome):
    old, new = (run(walk, only=("status-not-announced",)) for walk in (shown(SAVED), later))
    assert len(getattr(compare_runs(old, new), outcome)) == 1
