import pytest
from attrs import evolve

from tests.support.records import axe, page, rule, run, target, targets
from uxgrill_core.compare.gate import ExitCode, GatePolicy
from uxgrill_core.measures import CHECKS
from uxgrill_core.measures.story import story_choices, why_not_checked
from uxgrill_core.schema import CoverageState, Regions, Title
from uxgrill_core.schema.choices import StoryChoices

LABEL_OFF, LABEL_ON = ({"id": "label", "enabled": enabled} for enabled in (False, True))
FAULTY = page(
    axe=axe(rule("label", "#bare"), rule("button-name", "#go")), targets=targets(target(10, 10, "#tiny"))
)


def run_of(parameters, readings=FAULTY, **header):
    return run(evolve(readings, story=story_choices(parameters)), **header)


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ({"disable": True}, StoryChoices(is_off=True)),
        ({"test": "off"}, StoryChoices(is_off=True)),
        ({"manual": True}, StoryChoices()),
        ({"config": {"rules": [LABEL_ON, LABEL_OFF]}}, StoryChoices(rules_off=("label",))),
        ({"options": {"rules": {"label": {"enabled": False}}}}, StoryChoices(rules_off=("label",))),
        ({"context": "#card"}, StoryChoices(regions=Regions(("#card",)))),
        ({"element": "#card"}, StoryChoices(regions=Regions(("#card",)))),
        ({"context": {"exclude": ".ad"}}, StoryChoices(regions=Regions((), (".ad",)))),
        (
            {"context": {"include": ["a", ["b"]], "exclude": [["iframe", "p"], ".ad"]}},
            StoryChoices(regions=Regions(("a", "b"), (".ad",))),
        ),
    ],
)
def test_what_the_addon_honours_is_read(parameters, expected):
    assert story_choices(parameters) == expected


@pytest.mark.parametrize(
    "parameters",
    [
        None,
        "off",
        {"test": "todo"},
        {"test": "error", "disable": False},
        {"disable": "true"},
        {"config": {"rules": [LABEL_OFF, LABEL_ON]}},
        {"config": {"rules": [LABEL_OFF]}, "options": {"rules": {"label": {"enabled": True}}}},
        {"config": {"rules": [None, 3, {"enabled": False}, {"id": "label", "selector": "p"}]}},
        {"config": [], "options": {"rules": ["label"]}, "context": 3},
        {"context": {"include": ["#card", {"fromShadowDom": ["x-card", "p"]}]}},
    ],
)
def test_anything_else_turns_nothing_off(parameters):
    assert story_choices(parameters) == StoryChoices()


@pytest.mark.parametrize(
    ("parameters", "unmeasured"),
    [
        ({"disable": True}, {"axe-label", "axe-button-name", "target-size-floor"}),
        ({"config": {"rules": [LABEL_OFF]}}, {"axe-label"}),
        ({"options": {"rules": {"target-size": {"enabled": False}}}}, {"target-size-floor"}),
    ],
)
def test_what_is_off_is_neither_found_nor_fixed_and_leaves_the_gate_green(parameters, unmeasured):
    later, gate = GatePolicy(run_of(None)).hold(run_of(parameters))
    assert {finding.check_id for finding in gate.comparison.unmeasured} == unmeasured
    assert not unmeasured & {finding.check_id for finding in later.findings}
    assert (gate.comparison.fixed, gate.exit_code(later)) == ((), ExitCode.PASSED)


def test_a_story_that_is_off_keeps_only_its_console_errors():
    [visit] = run_of({"test": "off"}).record.coverage
    asked = [name for name, check in visit.checks.items() if check.state is not CoverageState.NOT_REQUESTED]
    assert asked == ["console-errors"]
    assert (
        visit.checks["axe-violations"].detail == "the story's a11y settings turn off all accessibility checks"
    )


def test_naming_a_rule_does_not_turn_it_on_for_a_story():
    assert (
        run_of(
            {"config": {"rules": [LABEL_OFF]}}, page(axe=axe(rule("label", "#bare"))), only=("axe-label",)
        ).findings
        == ()
    )


def test_rules_for_whole_pages_apply_to_a_route_and_not_to_a_story():
    readings = page(axe=axe(rule("region", "p"), rules=("region",)), title=Title("Storybook", "Shop", False))
    assert {finding.check_id for finding in run(readings).findings} == {"axe-region", "title-mismatch"}
    assert run_of(None, readings).findings == ()


def test_checks_go_off_with_the_axe_rule_for_the_same_fault():
    rules = ("color-contrast", "link-in-text-block", "css-orientation-lock")
    off, usual = (
        {check.id for check in CHECKS.values() if why_not_checked(check, story)}
        for story in (StoryChoices(rules_off=rules), StoryChoices())
    )
    assert usual == {
        "title-mismatch",
        "language-mismatch",
        "no-skip-to-content",
        "no-way-past-navigation",
        "one-key-shortcut",
    }
    assert off - usual == {"text-contrast-rendered", "link-indistinct", "orientation-locked"}
