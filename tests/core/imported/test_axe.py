import json

import pytest

from tests.support.axe_json import node, result, rule
from uxgrill_core import GatePolicy, compare_runs, compare_with, run_from_axe, schema, take_baseline, to_json
from uxgrill_core.compare import ExitCode, update_baseline

FAULT = rule("image-alt", "#tea")
BEFORE = run_from_axe(result(FAULT))
PART = {"passes": [], "inapplicable": [rule("html-has-lang"), rule("image-alt")]}


def locators(findings):
    return sorted(finding.locator for finding in findings)


def exit_code(old, new):
    return GatePolicy(old).gate(new).exit_code(new)


def test_text_a_result_and_a_list_give_the_same_run():
    assert run_from_axe(json.dumps(result(FAULT))) == run_from_axe([result(FAULT)]) == BEFORE
    [finding] = BEFORE.findings
    assert (finding.check_id, finding.locator, finding.severity) == (
        "axe-image-alt",
        "/|desktop|#tea",
        "high",
    )


def test_frames_and_shadow_roots_are_joined_in_one_selector():
    run = run_from_axe(result(rule("label", node(["#frame", ["#host", "input"]]))))
    assert locators(run.findings) == ["/|desktop|#frame >>> #host >>> input"]


def test_pages_are_named_by_their_path_and_width_or_by_the_caller():
    phone = {"windowWidth": 390, "windowHeight": 800}
    pages = [
        result(FAULT, url="https://me:pw@a.test:1/x?page=2#top"),
        result(FAULT, url="http://b.test/#/cart", testEnvironment=phone),
    ]
    assert locators(run_from_axe(pages).findings) == ["/#/cart|mobile|#tea", "/x?page=2|desktop|#tea"]
    assert run_from_axe({"home": result(), "menu": result()}).record.routes == ("home", "menu")


def test_what_axe_could_not_decide_is_for_review_and_does_not_block():
    run = run_from_axe(result(incomplete=[FAULT]))
    assert (locators(run.review), exit_code(None, run)) == (["/|desktop|#tea"], ExitCode.PASSED)


def test_a_new_fault_blocks_and_an_accepted_one_does_not_on_any_host():
    assert exit_code(BEFORE, run_from_axe(result(FAULT, url="https://staging.test/"))) is ExitCode.PASSED
    assert exit_code(BEFORE, run_from_axe(result(FAULT, rule("label", "#name")))) is ExitCode.FINDINGS


@pytest.mark.parametrize("old", [BEFORE, take_baseline(BEFORE).baseline], ids=["run", "baseline"])
def test_a_fault_that_is_gone_while_its_rule_ran_is_fixed(old):
    assert locators(compare_with(old, run_from_axe(result())).fixed) == ["/|desktop|#tea"]


@pytest.mark.parametrize(
    ("later", "reason"),
    [
        (result(inapplicable=[]), "this rule did not run"),
        (result(url="http://localhost:8000/other"), "did not include this visit"),
        (result(**PART), "no scope names it"),
        ({"url": "http://localhost:8000/", "violations": []}, "leaves out what axe could not decide"),
        (result(incomplete=[FAULT]), "could not decide"),
        (result(incomplete=[rule("image-alt", node("img", "<x>#tea</x>"))]), "could not decide"),
        (
            result(incomplete=[rule("image-alt", "#a")], toolOptions={"resultTypes": ["violations"]}),
            "did not run",
        ),
        (result(incomplete=[rule("image-alt", error={"message": "boom"})]), "did not run"),
        (result(incomplete=[rule("frame-tested", "#f")]), "frames were left out"),
        (result(toolOptions={"iframes": False}), "frames were left out"),
        (result(testEngine={"version": "4.11.0"}), "revised"),
        (
            result(testEnvironment={"userAgent": "Chrome/140", "windowWidth": 800, "windowHeight": 600}),
            "geometry",
        ),
        (
            result(testEnvironment={"userAgent": "Firefox/140", "windowWidth": 1280, "windowHeight": 720}),
            "engine",
        ),
    ],
)
def test_a_fault_that_was_not_looked_for_is_unmeasured_and_stays_out_of_fixed(later, reason):
    comparison = compare_runs(BEFORE, run_from_axe(later))
    assert (comparison.fixed, comparison.unmeasured) == ((), BEFORE.findings)
    assert reason in "".join(comparison.reasons.values())


@pytest.mark.parametrize(("scope", "fixed"), [("main", 1), ("footer", 0), (None, 0)])
def test_only_the_same_scope_proves_a_fix(scope, fixed):
    old = run_from_axe(result(FAULT, **PART), scope="main")
    assert compare_runs(old, run_from_axe(result(**PART), scope=scope)).counts.fixed == fixed


@pytest.mark.parametrize(
    "later",
    [
        result(url="chrome-error://chromewebdata/"),
        result(passes=[], inapplicable=[]),
        result(
            inapplicable=[
                *map(
                    rule, ["color-contrast", "image-alt", "link-name", "button-name", "label", "frame-title"]
                )
            ]
        ),
    ],
    ids=["error page", "no rule", "blank page"],
)
def test_a_result_of_nothing_is_incomplete(later):
    run = run_from_axe(later)
    assert (exit_code(None, run), compare_runs(BEFORE, run).fixed) == (ExitCode.INCOMPLETE, ())


def test_another_version_of_axe_keeps_accepted_faults_accepted():
    assert exit_code(BEFORE, run_from_axe(result(FAULT, testEngine={"version": "4.11.0"}))) is ExitCode.PASSED


def test_an_element_is_known_by_its_markup_when_another_takes_its_selector():
    old = take_baseline(
        run_from_axe(result(rule("image-alt", node("img:nth-child(1)", "<img tea>"))))
    ).baseline
    moved, added = node("img:nth-child(2)", "<img tea>"), node("img:nth-child(1)", "<img pot>")
    run = run_from_axe(result(rule("image-alt", added, moved)))
    comparison = compare_with(old, run)
    assert ([finding.evidence["html"] for finding in comparison.new], comparison.fixed) == (["<img pot>"], ())
    assert compare_with(update_baseline(old, run).baseline, run).counts.persisting == 2


def test_one_more_of_identical_elements_is_the_new_one():
    old, new = (
        run_from_axe(result(rule("label", *(node(name, "<input>") for name in names))))
        for names in ("bc", "abc")
    )
    assert locators(compare_runs(old, new).new) == ["/|desktop|a"]


def test_a_text_that_fades_is_new():
    def text(ratio):
        data = {
            "contrastRatio": ratio,
            "fgColor": "#999999",
            "bgColor": "#ffffff",
            "expectedContrastRatio": "4.5:1",
        }
        return run_from_axe(result(rule("color-contrast", node("p", any=[{"data": data}]))))

    assert [*compare_runs(text(4.0), text(2)).why_new.values()] == ["fell from 4:1 to 2:1"]


def test_field_values_and_tokens_are_not_kept():
    field = node('input[value="plum-tree"]', '<input type="password" value="plum-tree">')
    link = node("a", '<a href="/out?a=1&amp;apiKey=plum-tree">')
    run = run_from_axe(result(rule("label", field, link), url="http://a.test/?token=plum-tree&page=2"))
    assert run.record.routes == ("/?token=[hidden]&page=2",)
    assert "plum" not in json.dumps(to_json(run))


@pytest.mark.parametrize(
    ("expires", "code"), [("2026-03-01", ExitCode.PASSED), ("2026-02-28", ExitCode.FINDINGS)]
)
def test_the_headers_ignores_apply_until_they_expire(expires, code):
    settings = schema.Settings(ignores=(schema.Ignore("A supplier's.", element="#tea", expires=expires),))
    assert exit_code(None, run_from_axe(result(FAULT), header=schema.RunHeader(settings=settings))) is code


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([], "there is no axe result"),
        ("3", "there is no axe result"),
        ([result(), {"url": "/"}], r"axe result 1: required field missing @ \$.violations"),
        ({"home": result(rule("label", {"html": ""}))}, r"'home': .* @ \$.violations\[0\].nodes\[0\].target"),
        ([result(), result()], "axe result 1: an earlier one is of / too"),
        (result(toolOptions={"resultTypes": ["passes"]}), "resultTypes lack violations"),
    ],
)
def test_bad_input_is_refused_with_its_place(given, message):
    with pytest.raises(ValueError, match=message):
        run_from_axe(given)
