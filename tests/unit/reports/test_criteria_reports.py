"""The view by criterion, the OpenACR draft and the dossier, and what reports say of axe's results."""

import html
import re
from pathlib import Path

import pytest
from attrs import evolve
from markdown_it import MarkdownIt
from ruamel.yaml import YAML

import uxgrill
from tests.support.records import axe, observations, page, rule
from tests.support.stored_runs import DOWN, audited, command, control, route, with_controls
from uxgrill.commands.review import review
from uxgrill.reports.guidance import criteria_lookup, wording
from uxgrill.web.scripts import axe_rule_tags
from uxgrill_core import evaluate
from uxgrill_core.measures import ANDROID_CHECKS, CHECKS
from uxgrill_core.schema import AxeNode, Gap, Missed, Settings, SkipReason
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.schema.observations import Platform
from uxgrill_core.schema.run import OverruledViolation

LONG = " > ".join(["section.wide"] * 30)
PICTURE = "screenshots/a.png"


def draft_of(run):
    draft = YAML(typ="safe").load(uxgrill.report(run, "openacr"))
    criteria = (one for chapter in draft["chapters"].values() for one in chapter.get("criteria", ()))
    return draft, {one["num"]: one["components"][0] for one in criteria}


def words_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


@pytest.fixture
def result():
    """One finding each is old, new, advice and ignored. One case awaits review, and one visit is skipped."""
    old = ["#old", control("#small", size=30)]
    audited("old", {route("/"): with_controls(*old)})
    unsure = axe(incomplete=(rule("label", "#maybe"),))
    now = with_controls(*old, control("#new", selector=LONG), "#ad", axe=unsure, screenshot_fold=PICTURE)
    ignores = [Ignore("Theirs", element="#ad")]
    outcomes = {route("/"): now, route("/down"): DOWN}
    return audited("new", outcomes, baseline="old", pictures=[PICTURE], ignores=ignores)


def test_the_report_the_dossier_and_the_draft_count_alike(result):
    draft, criteria = draft_of("new")
    page_text, dossier = words_of(result.report.read_text()), review("new").dossier.read_text()
    tally = (
        "55 criteria at levels A and AA: 1 failed, 1 to review, 1 incomplete, 52 not checked. "
        "Findings: 2 failures, 1 advice, 1 ignored."
    )
    assert all(tally in text for text in (page_text, dossier, draft["notes"]))
    counts = "2 failures, 1 ignored, not fully checked on 1 of 2 visits"
    assert all(counts in text for text in (page_text, dossier, criteria["2.5.8"]["adherence"]["notes"]))
    for fact in ("3 findings (2 high, 0 medium, 0 low, 1 advice) and 1 ignored", "route:/down|desktop"):
        assert all(fact in text for text in (dossier, draft["evaluation_methods_used"]))
    assert "3 findings and 1 ignored 2 high 0 medium 0 low 1 advice" in page_text


def test_the_dossier_marks_what_is_new_and_keeps_its_selector_whole(result):
    dossier = review("new").dossier.read_text()
    assert "Since the baseline: 1 new, 2 persisting" in dossier
    assert re.search(f"1 new: .*\n.*`{LONG}`", dossier)


def test_the_draft_has_every_criterion_and_supports_none(result):
    assert command("report", "--out", "acr.yaml").exit_code == 0
    draft, criteria = draft_of("new")
    assert YAML(typ="safe").load(Path("acr.yaml")) == draft
    assert [len(draft["chapters"][f"success_criteria_level_{one}"]["criteria"]) for one in ("a", "aa")] == [
        31,
        24,
    ]
    levels = {number: component["adherence"]["level"] for number, component in criteria.items()}
    assert levels == dict.fromkeys(levels, "not-evaluated") | {"2.5.8": "partially-supports"}
    assert {component["name"] for component in criteria.values()} == {"web"}


def test_an_android_draft_is_about_software():
    run = audited("run", {route("/"): DOWN}).run
    header = evolve(run.record.header, settings=Settings(platform=Platform.ANDROID))
    _, criteria = draft_of(evolve(run, record=evolve(run.record, header=header)))
    assert {component["name"] for component in criteria.values()} == {"software"}


def test_text_from_outside_stays_text_in_the_draft():
    text = "\ncatalog: x\n--- &a !!b <b>bold</b> ` [link](http://a.test) \x1b\x85\u2028\ud83d"
    audited("run", {route(f"/{text[:-1]}"): page(), route("/b"): Missed(SkipReason.ROUTE_UNREACHABLE, text)})
    draft, _ = draft_of("run")
    rendered = MarkdownIt().render(draft["evaluation_methods_used"])
    assert (draft["catalog"], rendered.count("&lt;b&gt;bold")) == ("2.5-edition-wcag-2.2-en", 2)
    assert set(re.findall(r"<(\w+)", rendered)) == {"ul", "li", "code"}


def test_every_axe_rule_has_advice_and_every_check_names_real_criteria():
    assert wording("axe_fixes").keys() == axe_rule_tags().keys()
    for check in (*CHECKS.values(), *ANDROID_CHECKS.values()):
        assert ", ".join(criteria_lookup(()).of_check(check.id)) == (check.wcag or "")


def test_reports_show_repeats_and_what_uxgrill_decided_in_place_of_axe():
    rows = tuple(AxeNode(control(f"#row-{n}", selector=f"li:nth-of-type({n})").element) for n in range(1, 4))
    results = axe(rule("link-name", "#a"), incomplete=(evolve(rule("label"), nodes=rows),))
    run = evaluate(observations(page(axe=results)))
    (finding,) = run.findings
    overruled = OverruledViolation("axe-list", "/|desktop|#menu", "#menu", "It failed", "it is <hidden>")
    decided = evolve(finding, evidence=finding.evidence | {"decidedBy": "uxgrill"})
    run = evolve(run, findings=(decided,), record=evolve(run.record, overruled=(overruled,)))
    page_text = words_of(uxgrill.report(run, "html"))
    table, markdown = uxgrill.report(run, "csv"), uxgrill.report(run, "markdown")
    for text in (page_text, table, markdown):
        assert "also holds for 2 more in other rows" in text
        assert "ecided by uxgrill, not by axe" in text
    assert "overruled 1 of axe's violations" in markdown
    assert all(
        part in page_text
        for part in ("overruled 1 violation", "#menu It is <hidden>", "Fail uxgrill decide fail")
    )
    assert re.search('"overruled",.*"it is <hidden>"', table)


def test_the_dossier_and_the_draft_tell_of_visits_that_were_measured_in_part():
    seen = with_controls("#a", widths=Gap("it froze"), screenshot_fold=PICTURE)
    audited("run", {route("/"): seen}, pictures=[PICTURE])
    dossier, methods = review("run").dossier.read_text(), draft_of("run")[0]["evaluation_methods_used"]
    assert all("1 visit: 0 measured whole, 1 only in part" in text for text in (dossier, methods))
