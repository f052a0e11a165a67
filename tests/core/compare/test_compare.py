import pytest
from attrs import evolve

from tests.support.records import CONDITIONS, HOME, axe, page, rule, run, target, targets, walk
from uxgrill_core import compare_runs, make_finding, run_from_findings
from uxgrill_core.schema import Build, Gap, Missed, Screen, SkipReason, Targets, Title

TINY = page(targets=targets(target(9, 9)))
UNLABELLED = page(axe=axe(rule("label", "#email")))


def sizes(comparison):
    return len(comparison.new), len(comparison.persisting), len(comparison.fixed), len(comparison.unmeasured)


def test_findings_are_new_persisting_or_fixed():
    old = run(page(targets=targets(target(9, 9, "#gone"), target(9, 9, "#stays"))))
    new = run(page(targets=targets(target(12, 12, "#stays"), target(9, 9, "#comes"))))
    comparison = compare_runs(old, new)
    assert [f.locator for f in comparison.new] == ["/|desktop|#comes"]
    assert [f.locator for f in comparison.fixed] == ["/|desktop|#gone"]
    assert [f.evidence["width"] for f in comparison.persisting] == [12]


def test_lists_are_sorted_by_fingerprint():
    new = run(page(targets=targets(*(target(9, 9, f"#t{n}") for n in range(9)))))
    keys = [finding.fingerprint for finding in compare_runs(run(page()), new).new]
    assert keys == sorted(finding.fingerprint for finding in new.findings)


def under(**conditions):
    return run(page(evolve(CONDITIONS, **conditions)))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (TINY, run(Missed(SkipReason.ROUTE_UNREACHABLE, "HTTP 503")), "HTTP 503"),
        (TINY, run({HOME: None}), "no observations"),
        (TINY, run({evolve(HOME, viewport="mobile"): page()}), "did not include"),
        (TINY, run({evolve(HOME, name="/other"): page()}), "did not include"),
        (TINY, run(page(targets=Gap("it broke"))), "it broke"),
        (TINY, run(page(targets=Gap("not here", unsupported=True))), "not here"),
        (TINY, run(page(), only=("target-size-target",)), "not requested"),
        (TINY, run(page(targets=targets(target(9, 9, obscured=True)))), "could not decide"),
        (TINY, run(page(targets=Targets((), ("iframe",)))), "frames"),
        (TINY, under(unsettled="a request was open"), "had not settled"),
        (TINY, under(persona="admin"), "persona"),
        (TINY, under(engine="firefox"), "engine"),
        (TINY, under(screen=Screen(1280, 800)), "geometry"),
        (TINY, under(scope="#dialog"), "measured part"),
        (TINY, under(mask=(".name",)), "mask"),
        (TINY, under(landed="/home"), "leads to"),
        (TINY, under(record="0123456789ab"), "another record"),
        (TINY, under(obstacles=("the request for /api failed",)), "/api failed"),
        (UNLABELLED, run(page(axe=axe(incomplete=(rule("label", "#email"),)))), "could not decide"),
        (UNLABELLED, run(page(axe=axe(rules=("button-name",))), only=("axe-button-name",)), "did not run"),
        (page(title=Title("a", "^b", False)), run(page(title=Title("a", "^a"))), "title-pattern changed"),
        (page(title=Title("a", "^b", False)), run(page()), "not applicable"),
        (walk(3), run(walk(3, max_steps=3)), "max-steps changed"),
        (walk(2, reached=False), run(walk(2, success=".")), "success changed"),
    ],
)
def test_only_equal_coverage_proves_a_fix(old, new, reason):
    comparison = compare_runs(run(old), new)
    assert sizes(comparison) == (0, 0, 0, 1)
    assert reason in comparison.reasons[comparison.unmeasured[0].fingerprint]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TINY, run(page(axe=Gap("another check broke")))),
        (TINY, run(page(), only=("target-size-floor",))),
        (evolve(TINY, conditions=evolve(CONDITIONS, obstacles=("a modal dialog was open",))), run(page())),
        (UNLABELLED, run(page(axe=axe(rules=("label",))), only=("axe-label",))),
        (UNLABELLED, run(page(axe=axe(incomplete=(rule("label", "#other"),))))),
        (walk(3), run(walk(2))),
        (walk(2, reached=False), run(walk(2))),
    ],
)
def test_a_fix_needs_only_its_own_check(old, new):
    assert sizes(compare_runs(run(old), new)) == (0, 0, 1, 0)


def test_a_late_journey_that_now_fails_is_not_fixed():
    comparison = compare_runs(run(walk(3)), run(walk(3, reached=False)))
    assert [f.check_id for f in comparison.new] == ["journey-failed"]
    assert [f.check_id for f in comparison.unmeasured] == ["journey-step-count"]


def test_a_revised_check_proves_nothing():
    old = run(TINY)
    checks = old.record.coverage[0].checks
    checks["target-size-floor"] = evolve(checks["target-size-floor"], revision=0)
    assert sizes(compare_runs(old, run(page()))) == (0, 0, 0, 1)


def test_a_route_with_bars_and_a_cut_locator_still_compares():
    visit = evolve(HOME, name="/a|b|" + "x" * 300)
    assert sizes(compare_runs(run({visit: TINY}), run({visit: page()}))) == (0, 0, 1, 0)


def test_a_finding_that_names_no_visit_is_never_fixed():
    old = evolve(run(page()), findings=(make_finding("target-size-floor", "/|desktop|#go"),))
    assert sizes(compare_runs(old, run(page()))) == (0, 0, 0, 1)


def test_another_rubric_makes_everything_new():
    comparison = compare_runs(run(TINY, axe_version="4.0.0"), run(TINY))
    assert (comparison.comparable, sizes(comparison)) == (False, (1, 0, 0, 0))


def test_another_manifest_or_build_only_warns():
    comparison = compare_runs(run(TINY), run(page(), manifest_hash="f" * 64, build=Build.DEV))
    assert (comparison.comparable, sizes(comparison), len(comparison.warnings)) == (True, (0, 0, 1, 0), 2)


def test_a_finding_with_no_element_is_new_when_its_severity_rises():
    def rated(severity):
        return run_from_findings(
            [make_finding("form-never-shown", "visit|form|/data/alert", severity=severity)]
        )

    assert list(compare_runs(rated("medium"), rated("high")).why_new.values()) == [
        "was of medium severity before"
    ]
    assert compare_runs(rated("high"), rated("medium")).new == ()
