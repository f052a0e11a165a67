import pytest
from attrs import evolve

from tests.support.records import axe, page, rule, run, target, targets, walk
from uxgrill_core.schema import Box, ErrorKind, PageError, PageErrors, Title, Widths


def checks(outcome):
    return [finding.check_id for finding in run(outcome).findings]


@pytest.mark.parametrize(
    ("width", "height", "expected"),
    [
        (23.6, 44, ["target-size-floor"]),
        (150, 23.984375, ["target-size-floor"]),
        (24, 24, ["target-size-target"]),
        (23.999996, 24, ["target-size-target"]),
        (44, 43.6, ["target-size-target"]),
        (44, 44, []),
    ],
)
def test_sizes_are_judged_unrounded(width, height, expected):
    assert checks(page(targets=targets(target(width, height)))) == expected


def test_a_size_never_reads_as_enough_when_it_is_not():
    [finding] = run(page(targets=targets(target(23.996, 20)))).findings
    assert finding.message == "interactive target measures 23.99x20 CSS px"


def test_a_control_and_its_label_are_judged_by_the_better_box():
    assert checks(page(targets=targets(target(13, 13, labels=(Box(0, 0, 200, 48),))))) == []
    assert checks(page(targets=targets(target(200, 48, labels=(Box(0, 0, 40, 12),))))) == []
    [finding] = run(page(targets=targets(target(13, 60, labels=(Box(0, 0, 200, 30),))))).findings
    assert (finding.check_id, finding.evidence["height"]) == ("target-size-target", 30)


@pytest.mark.parametrize("fact", ["in_sentence", "obscured"])
def test_links_in_sentences_and_obscured_fields_are_not_reported(fact):
    assert checks(page(targets=targets(target(10, 10, **{fact: True})))) == []


def test_sizing_has_no_cap():
    assert len(checks(page(targets=targets(*(target(9, 9, f"a:nth({n})") for n in range(500)))))) == 500


def test_overflow_tolerates_one_pixel():
    assert checks(page(widths=Widths(394, 393, 394))) == []
    [finding] = run(page(widths=Widths(395, 393, 380))).findings
    assert finding.locator == "/|desktop|document"
    assert finding.message == "page scrolls horizontally: scrollWidth 395 > innerWidth 393"


def test_a_title_is_judged_only_against_a_pattern():
    assert checks(page(title=Title("Home", "^Home", matched=True))) == []
    [finding] = run(page(title=Title("Home", "^Orders", matched=False))).findings
    assert (finding.locator, finding.severity, finding.evidence["title"]) == (
        "/|desktop|title",
        "low",
        "Home",
    )
    assert run(page()).record.coverage[0].checks["title-mismatch"].state == "not-applicable"


def test_many_errors_are_one_finding():
    errors = PageErrors(30, tuple(PageError(ErrorKind.CONSOLE, f"e{n}") for n in range(20)))
    [finding] = run(page(errors=errors)).findings
    assert (finding.locator, finding.evidence["errorCount"]) == ("/|desktop|console", 30)
    assert finding.evidence["errors"][0] == {"kind": "console.error", "text": "e0"}


def test_axe_gives_a_finding_for_each_rule_and_element():
    results = axe(
        rule("label", "#a", "#b"), rule("button-name", "#a", impact="minor"), incomplete=(rule("x", "#c"),)
    )
    assert [(f.locator, f.check_id, f.severity) for f in run(page(axe=results)).findings] == [
        ("/|desktop|#a", "axe-button-name", "low"),
        ("/|desktop|#a", "axe-label", "high"),
        ("/|desktop|#b", "axe-label", "high"),
    ]


def test_equal_names_still_give_distinct_fingerprints():
    findings = run(page(axe=axe(rule("label", "#[hidden]", "#[hidden]")))).findings
    assert len({finding.fingerprint for finding in findings}) == 2


@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        (walk(2), []),
        (walk(3), ["journey-step-count"]),
        (walk(6), ["journey-step-count"]),
        (walk(7), ["journey-failed"]),
        (walk(1, reached=False), ["journey-failed"]),
        (walk(50, max_steps=None), []),
        (walk(3, max_steps=None, reached=False), ["journey-failed"]),
    ],
)
def test_journeys(outcome, expected):
    assert checks(outcome) == expected


def test_failed_steps_are_recorded_even_on_success():
    assert [(step.index, step.error) for step in run(walk(2, failing=[1])).record.failed_steps] == [
        (1, "no match")
    ]
    [finding] = run(walk(2, reached=False, failing=[2])).findings
    assert finding.locator == "journey|desktop|buy"
    assert finding.evidence["failedSteps"] == [{"index": 2, "verb": "click", "error": "no match"}]


def test_a_walk_whose_success_proves_nothing_is_a_skip_and_no_finding():
    result = run(evolve(walk(1, reached=False), is_unproven=True))
    assert (result.findings, ["`success`" in skip.detail for skip in result.record.skipped]) == ((), [True])


@pytest.mark.parametrize(("unread", "skips"), [((), 0), (("#mail",), 1)], ids=["a vendor's", "the app's"])
def test_a_frame_that_was_left_out_is_a_skip_if_it_is_the_apps(unread, skips):
    result = run(page(axe=axe(frames_left_out=("#mail",), own_frames_unread=unread)))
    assert len(result.record.skipped) == skips
