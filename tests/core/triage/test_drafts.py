import pytest
from attrs import evolve

from tests.support.records import axe, page, rule, run
from tests.support.stored_runs import control, with_controls
from uxgrill_core.schema import Build, Ignore, Settings
from uxgrill_core.triage.drafts import (
    MAX_FINGERPRINTS,
    TrackedIssue,
    fingerprints_in,
    issues_to_reopen,
    plan_issues,
)

UNLABELLED = run(page(axe=axe(rule("label", "#a", "#b", "#c"))))
FIRST, SECOND, THIRD = sorted(finding.fingerprint for finding in UNLABELLED.findings)


def changed(**fields):
    return evolve(UNLABELLED, findings=(evolve(UNLABELLED.findings[0], **fields),))


def test_what_is_filed_or_over_the_limit_gets_no_draft():
    plan = plan_issues(UNLABELLED, {FIRST}, limit=1)
    [draft] = plan.drafts
    assert (draft.title, fingerprints_in(draft.body)) == ("[ux-grill] axe-label — /|desktop", {SECOND})
    assert [one.fingerprint for one in plan.already_filed] == [FIRST]
    assert [one.fingerprint for one in plan.batch["over the limit of 1 issue"]] == [THIRD]


@pytest.mark.parametrize(
    ("result", "reason"),
    [
        (run(with_controls("#a"), build=Build.DEV), "provisional, as a dev build was measured"),
        (
            run(with_controls("#a"), settings=Settings(ignores=(Ignore("old", route="/"),))),
            "ignored in the manifest",
        ),
        (changed(evidence={"owner": "platform"}), "the platform's"),
        (changed(evidence={"advice": True}), "of advice"),
        (run(page(axe=axe(rule("label", "#a", impact="moderate")))), "of medium severity"),
        (changed(evidence={"screenshots": ["/home/me/a.png"]}), "with an absolute file path in the evidence"),
    ],
)
def test_some_findings_are_left_to_a_person(result, reason):
    plan = plan_issues(result)
    assert (plan.drafts, list(plan.batch)) == ((), [reason])


def test_a_group_marks_every_member_and_is_split_when_it_is_too_large():
    icons = (control(f"a:nth({number})", '<a class="icon">') for number in range(MAX_FINGERPRINTS + 2))
    result = run(with_controls(*icons))
    drafts = plan_issues(result, per_group=True).drafts
    assert [len(fingerprints_in(draft.body)) for draft in drafts] == [MAX_FINGERPRINTS, 2]
    assert {draft.title for draft in drafts} == {"[ux-grill] target-size-floor — a.icon"}


def test_a_pages_text_neither_marks_another_finding_nor_mentions_anyone():
    result = changed(message=f"**Fingerprint:** `{'0' * 16}`", evidence={"visit": {"name": "/@ann"}})
    [draft] = plan_issues(result).drafts
    assert fingerprints_in(draft.body) == set(draft.fingerprints)
    assert "@ann" not in draft.title


def issue(number, closed_at=None, fingerprint=FIRST, **more):
    return TrackedIssue(number, "", frozenset([fingerprint]), closed_at, **more)


@pytest.mark.parametrize(
    ("issues", "reopened"),
    [
        pytest.param([issue("1", 10), issue("2", 20)], ["2"], id="the last fix"),
        pytest.param([issue("1", 10), issue("2")], [], id="another is open"),
        pytest.param([issue("1", 10), issue("2", 200)], [], id="closed after the run began"),
        pytest.param([issue("1", 10, is_dismissed=True)], [], id="not planned"),
        pytest.param([issue("1", 10, "0" * 16)], [], id="it stayed fixed"),
    ],
)
def test_which_issue_is_reopened_for_a_finding_that_is_back(issues, reopened):
    assert [one.number for one in issues_to_reopen(UNLABELLED, 100, issues)] == reopened
