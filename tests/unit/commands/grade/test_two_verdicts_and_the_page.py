import json
import re
from pathlib import Path

import pytest
from attrs import evolve

import uxgrill
from tests.support.audits import run_cli
from tests.support.grading_runs import (
    AGE,
    FATAL,
    FEVER,
    HEADING,
    NEXT,
    SENT,
    AppFolder,
    form,
    graded,
    home,
    journey,
    pictured,
    walked,
)
from uxgrill.commands.compare import exit_code_of
from uxgrill.inputs.steps import parse_step
from uxgrill.reports.verdict_page import render_verdict_page
from uxgrill_core.grading import grade_journeys
from uxgrill_core.grading.changes import compare_verdicts
from uxgrill_core.grading.web import WebStep, web_journey
from uxgrill_core.schema import FailOn
from uxgrill_core.schema.captures import JourneySpec
from uxgrill_core.schema.readings import PageText, PageTextRole, PageTexts

SOUND = graded(journey(AGE, SENT))


@pytest.mark.parametrize(
    ("old", "new", "changes", "exit_code"),
    [
        (SOUND, SOUND, {}, 0),
        (SOUND, graded(journey(form("hh_size"), home())), {"worse": ["clarity", "journey_completion"]}, 1),
        (SOUND, graded(journey(AGE, FATAL, FEVER, SENT)), {"worse": ["error_recovery"]}, 1),
        (graded(journey(AGE, FATAL)), SOUND, {"better": ["error_recovery", "journey_completion"]}, 0),
        (graded(journey(AGE, FEVER, AGE, SENT)), graded(journey(AGE, pictured("Fever?"), SENT)), {"no_longer_measured": ["flow_predictability"]}, 3),
        (SOUND, graded(), {"no_longer_measured": ["clarity", "flow_predictability", "time_budget", "journey_completion"]}, 3),
        (graded(journey(AGE, SENT, budget_seconds=None)), SOUND, {"newly_measured": ["time_budget"]}, 0),
        (evolve(SOUND, rubric_version=1), SOUND, {}, 3),
    ],
)  # fmt: skip
def test_what_changed_between_two_verdicts(old, new, changes, exit_code):
    comparison = compare_verdicts(old, new)
    kinds = ("better", "worse", "no_longer_measured", "newly_measured")
    found = {kind: [one.dimension for one in getattr(comparison, kind)] for kind in kinds}
    assert (
        {kind: names for kind, names in found.items() if names},
        exit_code_of(comparison, FailOn.HIGH),
    ) == (
        changes,
        exit_code,
    )


def test_compare_takes_graded_runs_and_verdict_files():
    old, new = AppFolder.sound("old"), AppFolder.sound("new")
    new.frame("visit", "f2").write_text(form("q3_v2"))
    uxgrill.grade(old.path, out="old.yaml")
    uxgrill.grade(new.path)
    done = run_cli("compare", "old.yaml", "new", "--format", "json")
    (worse,) = json.loads(done.stdout)["worse"]
    assert (done.returncode, worse["journey"], worse["before"], worse["after"]) == (1, "visit", 3, 1)
    ungraded = run_cli("compare", "old", "new")
    assert (ungraded.returncode, "run `uxgrill grade` first" in ungraded.stderr) == (2, True)


def test_the_page_starts_with_the_release_and_a_blocker_replaces_it():
    run, page = AppFolder.sound(), Path("verdict.html")

    def words():
        return page.read_text().partition("<body>")[2]

    uxgrill.grade(run.path, html=page)
    assert ("The release is not blocked" in words(), "What to change" in words()) == (True, False)
    run.frame("visit", "f2").write_text(form("q3_v2"))
    uxgrill.grade(run.path, html=page)
    places = [
        words().index(text)
        for text in ("is blocked: 1 of 2 journeys failed", "Reword that text", "q3_v2", "Journeys")
    ]
    assert places == sorted(places)
    run.release("d-10", "2027-01-01T00:00:00Z")
    with pytest.raises(uxgrill.InputError):
        uxgrill.grade(run.path, html=page)
    assert ("build d-10 was released after" in words(), "Journeys" in words()) == (True, False)


def test_the_page_marks_the_web_step_that_failed_with_its_text_and_error():
    page = PageTexts((PageText(PageTextRole.LABEL, "Age"),))
    steps = [
        WebStep(parse_step("click #save"), page, None, "<b> covers it"),
        WebStep(parse_step("click #next"), page, None),
    ]
    walk = web_journey(JourneySpec("web", "web", "desktop"), "/", steps, reached=False)
    verdict = grade_journeys([walk], HEADING)
    failed, other = (
        render_verdict_page(verdict, [walk], Path()).partition('<ol class="film')[2].split("<li")[1:3]
    )
    assert all(text in failed for text in ('class="hard"', "click #save", "&lt;b&gt; covers it"))
    assert "hard" not in other


def test_the_page_names_a_fault_once_with_its_place_and_a_link_to_its_frame():
    walk = walked(
        *("tapOn: Child visit", AGE, NEXT, FEVER, "tapOn: {id: 'app:id/nav_btn_finish'}", FATAL),
        name="<b>visit",
        forms=("referral", "child_visit"),
        fields=("age_months", "has_fever"),
    )
    page = render_verdict_page(grade_journeys([walk], HEADING), [walk], Path())
    change = page.partition('list changes">')[2].partition("</li>")[0]
    words = re.sub("<.*?>", "", change)
    assert "Journey: &lt;b&gt;visit · Form: child_visit · Field: has_fever" in words
    assert "Last tap: nav_btn_finish" in words
    assert page.partition("<main>")[0].count("shows a fatal error") == 1
    (anchor,) = re.findall(r'href="#([^"]+)"', change)
    assert "<code>f3</code>" in page.partition(f'id="{anchor}"')[2].partition("</li>")[0]
