from attrs import evolve

from tests.support.records import HOME, axe, page, rule, run, target, targets
from uxgrill_core import make_finding
from uxgrill_core.schema import Build, Gap, Missed, SkipReason, Visit, VisitKind
from uxgrill_core.schema.choices import OwnCheckEntry
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.triage.criteria import CriteriaLookup, by_criterion

OTHER = Visit(VisitKind.ROUTE, "/other", "desktop")
LOOKUP = CriteriaLookup({"label": ["wcag412"], "link-name": ["wcag244", "wcag412"], "blink": ["wcag222"]})
NUMBERS = ("1.1.1", "1.4.10", "2.2.2", "2.4.2", "2.4.4", "2.5.8", "4.1.2")


def outcomes(judged, *numbers):
    results = by_criterion(judged, NUMBERS, LOOKUP).by_number
    return [results[number].outcome for number in numbers]


def with_finding(check_id, **evidence):
    finding = make_finding(check_id, "/|desktop|#a", severity="high", evidence=evidence)
    return evolve(run(page()), findings=(finding,))


def test_a_rule_that_did_not_run_checks_nothing():
    assert outcomes(run(page()), "4.1.2", "2.2.2", "2.4.2") == ["nothing found", "not checked", "not checked"]


def test_a_violation_fails_each_of_its_criteria_and_counts_once():
    judged = run(page(axe=axe(rule("link-name", "#a"), rule("region", "#b"))))
    assert outcomes(judged, "2.4.4", "4.1.2") == ["failed", "failed"]
    assert by_criterion(judged, NUMBERS, LOOKUP).totals == {"failure": 1, "outside these criteria": 1}


def test_a_skipped_visit_or_a_failed_check_leaves_a_criterion_incomplete():
    down = Missed(SkipReason.ROUTE_UNREACHABLE, "HTTP 503")
    assert outcomes(run({HOME: page(), OTHER: down}), "4.1.2", "1.4.10") == ["incomplete"] * 2
    assert outcomes(run({HOME: down}), "4.1.2", "1.4.10") == ["not checked"] * 2
    without_axe = run({HOME: page(), OTHER: page(axe=Gap("it crashed"))})
    assert outcomes(without_axe, "4.1.2", "1.4.10") == ["incomplete", "nothing found"]
    result = by_criterion(without_axe, NUMBERS, LOOKUP).by_number["4.1.2"]
    assert (result.ran, result.missed) == ({"axe-label": 1}, 1)


def test_advice_fails_nothing_and_an_ignored_finding_still_fails():
    assert outcomes(with_finding("target-size-floor", advice=True), "2.5.8") == ["nothing found"]
    judged = run(page(axe=axe(rule("label", "#ad"))))
    header = judged.record.header
    header = evolve(header, settings=evolve(header.settings, ignores=(Ignore("Theirs", element="#ad"),)))
    results = by_criterion(evolve(judged, record=evolve(judged.record, header=header)), NUMBERS, LOOKUP)
    assert (results.by_number["4.1.2"].outcome, results.totals) == ("failed", {"ignored": 1})


def test_what_is_not_sure_to_fail_is_left_to_review():
    assert outcomes(run(page(axe=axe(incomplete=(rule("label", "#a"),)))), "4.1.2") == ["to review"]
    assert outcomes(run(page(targets=targets(target(9, 9))), build=Build.DEV), "2.5.8") == ["to review"]
    assert outcomes(with_finding("target-size-floor", owner="app"), "2.5.8") == ["to review"]
    assert outcomes(with_finding("name-is-placeholder"), "1.1.1", "2.4.2") == ["to review"] * 2


def test_a_findings_tags_choose_among_its_checks_criteria():
    judged = with_finding("name-is-placeholder", tags=["wcag111"])
    assert outcomes(judged, "1.1.1", "2.4.2") == ["failed", "not checked"]


def test_a_users_own_check_has_the_criteria_that_it_names():
    own = OwnCheckEntry("own-alt", "Alts", "Add them", "high", "SC 1.1.1 and 1.4.10 (AA)")
    assert CriteriaLookup({}, [own]).of_check("own-alt") == ("1.1.1", "1.4.10")
