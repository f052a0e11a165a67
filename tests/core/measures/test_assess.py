"""What happens to a check's defects on their way to a run: decisions, own checks, and later facts."""

import pytest
from attrs import evolve

from tests.support.records import axe, page, rule, run, walk
from uxgrill_core.measures import CHECKS
from uxgrill_core.measures.assess import defects_of
from uxgrill_core.measures.axe import with_rules_of_profile
from uxgrill_core.measures.console_errors import new_errors
from uxgrill_core.schema import (
    AxeNode,
    Element,
    ErrorKind,
    PageError,
    PageErrors,
    Settings,
    Severity,
    WalkedStep,
    Widths,
)
from uxgrill_core.schema.choices import Choices, OwnCheckEntry, OwnResult, Problem, Profile
from uxgrill_core.schema.decision import Decision, reason_digest
from uxgrill_core.schema.readings import ComponentName, PageText, PageTextRole, PageTexts, Protrusion

LISTS = CHECKS["list-not-marked-up"]


def undecided_page(appearance, reason="It lies on a picture"):
    node = AxeNode(Element("#a", "#a", appearance=appearance), "serious", f"Fix this:\n  {reason}")
    return page(axe=axe(incomplete=(evolve(rule("color-contrast"), nodes=(node,)),)))


@pytest.mark.parametrize(
    ("passes", "now", "findings", "for_review"),
    [
        (True, undecided_page(1), 0, 0),
        (True, undecided_page(2), 0, 1),
        (False, undecided_page(1), 1, 0),
        (False, undecided_page(2), 1, 0),
        (False, undecided_page(1, "It is covered"), 0, 1),
    ],
)
def test_a_decision_holds_for_the_same_reason_and_a_pass_for_the_same_looks(
    passes, now, findings, for_review
):
    [item] = run(undecided_page(1)).review
    decision = Decision(item.fingerprint, passes, reason_digest(item.reason), "I looked", item.appearance)
    result = run(now, settings=Settings(decisions=(decision,)))
    assert [one.evidence["decided"] for one in result.findings] == ["I looked"] * findings
    assert len(result.review) == for_review


def with_own_check(*results):
    entry = OwnCheckEntry("vague", "Vague links", "Say where it leads.", Severity.LOW)
    return run(page(own=results), settings=Settings(choices=Choices(own=(entry,))))


def test_an_own_check_gives_findings_and_review_items():
    problems = (Problem(Element("#a", "#a"), "It says here"), Problem(None, "", unsure=True))
    result = with_own_check(OwnResult("vague", problems))
    assert [(one.locator, one.severity) for one in result.findings] == [("/|desktop|#a", "low")]
    assert [(one.locator, one.reason) for one in result.review] == [
        ("/|desktop|document", "the check was unsure")
    ]


@pytest.mark.parametrize(
    ("stored", "detail"),
    [
        (OwnResult("vague"), None),
        (OwnResult("vague", failure="it threw"), "it threw"),
        (OwnResult("x"), "it did not run"),
    ],
)
def test_an_own_check_passes_only_if_it_answered(stored, detail):
    skips = with_own_check(stored).record.skipped
    assert [skip.detail for skip in skips] == ([f"vague: {detail}"] if detail else [])


def test_a_finding_names_the_component_that_drew_its_element():
    seen = page(axe=axe(rule("label", "#a", "#b")), component_names=(ComponentName("#a", "Search"),))
    assert [one.evidence.get("componentName") for one in run(seen).findings] == ["Search", None]


def test_an_open_page_lists_its_sure_and_its_undecided_defects():
    seen = page(axe=axe(rule("label", "#a"), incomplete=(rule("bypass", "#b"),)))
    listed = [(check_id, defect.subject) for check_id, defect in defects_of(seen, Settings())]
    assert listed == [("axe-label", "#a"), ("axe-bypass", "#b")]


def test_the_full_profile_adds_axes_newer_rules_and_its_target_size_only_on_request():
    assert with_rules_of_profile(Choices()) == Choices()
    full = with_rules_of_profile(Choices(Profile.FULL))
    assert (full.axe_tags, full.off) == (("wcag21a", "wcag21aa", "wcag22aa"), ("axe-target-size",))
    assert with_rules_of_profile(Choices(Profile.FULL, ("wcag22aa",))).off == ()


def test_an_error_is_new_only_if_the_old_finding_lists_all_of_its_own():
    def finding(count, *texts):
        errors = PageErrors(count, tuple(PageError(ErrorKind.CONSOLE, text) for text in texts))
        return run(page(errors=errors)).findings[0]

    now = finding(2, "order 42 failed", "no cart")
    assert new_errors(finding(1, "order 41 failed"), now) == ("no cart",)
    assert new_errors(finding(9, "order 41 failed"), now) == ()


def test_overflow_points_at_the_outermost_element_that_sticks_out():
    def protrusion(name, overhang, outermost):
        return Protrusion(Element(name, name), "div", "", overhang, outermost, False)

    sticking_out = (
        protrusion("#inner", 300, False),
        protrusion("#wide", 200, True),
        protrusion("#edge", 1, True),
    )
    [finding] = run(page(widths=Widths(600, 400, 600, sticking_out, pane=Element("main", "main")))).findings
    assert (finding.evidence["selector"], finding.evidence["pane"]) == ("#wide", "main")
    assert finding.evidence["culprits"] == [{"selector": "#wide", "overhang": 200}]


def test_a_failed_journey_states_what_was_there_and_guesses_no_cause():
    said = PageTexts((PageText(PageTextRole.ALERT, "Card declined"), PageText(PageTextRole.TEXT, "Shop")))
    step = WalkedStep(1, "click", "click #pay", "no match", texts=said, matched_nothing=True)
    controls = ("nav a", "footer select", "header input", "#pay-now")
    failed = evolve(walk(1, reached=False), steps=(step,), server_error="/pay gave 500")
    [finding] = run(evolve(failed, ended_at="/cart", controls=controls)).findings
    facts = [finding.evidence.get(key) for key in ("endedAt", "alert", "failedRequest", "likelyCause")]
    assert facts == ["/cart", "Card declined", "/pay gave 500", None]
    assert finding.evidence["controlsShown"][0] == "#pay-now"


@pytest.mark.parametrize(
    ("stored", "state"), [({"another": {}}, "unsupported"), ({LISTS.source.key: {"items": 3}}, "failed")]
)
def test_a_reading_that_a_run_lacks_or_has_damaged_is_not_a_pass(stored, state):
    [coverage] = run(page(trials=stored), only=(LISTS.id,)).record.coverage
    assert coverage.checks[LISTS.id].state == state
