from attrs import evolve

from tests.support.records import page, run
from uxgrill.reports.digest import limits
from uxgrill_core.schema import Visit, VisitKind
from uxgrill_core.schema.choices import StoryChoices


def test_reports_count_the_stories_that_turn_checks_off():
    stories = {"a": StoryChoices(is_off=True), "b": StoryChoices(rules_off=("label",)), "c": StoryChoices()}
    visits = {
        Visit(VisitKind.ROUTE, f"/story/{name}", viewport): evolve(page(), story=story)
        for name, story in stories.items()
        for viewport in ("desktop", "mobile")
    }
    assert limits(run(visits).record) == ["Stories that turn accessibility checks off: 2"]
