"""A typed sample of each public use. `scripts/test` checks it with `mypy --strict`, and nothing runs it."""

from collections.abc import Iterator
from pathlib import Path
from typing import assert_type

from appium.webdriver.webdriver import WebDriver as AppiumDriver
from playwright import async_api, sync_api
from selenium.webdriver.remote.webdriver import WebDriver

import uxgrill
import uxgrill_core
from uxgrill_core import compare, evidence, grading, schema, scoring


def audit() -> None:
    result = uxgrill.audit(["http://localhost:8000/", Path("dist")], viewports="mobile", workers=2)
    assert_type(result, uxgrill.AuditResult)
    assert_type(result.blocking, tuple[uxgrill_core.Finding, ...])
    assert_type(result.blocking[0].evidence["selector"], str)
    assert_type(result.run.review, tuple[schema.ReviewItem, ...])
    uxgrill.audit(viewport="mobile")  # type: ignore[call-arg]
    uxgrill.audit(resume="yes")  # type: ignore[arg-type]


def stored_runs() -> None:
    assert_type(uxgrill.merge(["one", "two"], out="all"), uxgrill.AuditResult)
    assert_type(uxgrill.save_baseline("all", add_new=False), compare.BaselineUpdate)
    assert_type(uxgrill.report("all", "junit", baseline=Path("accepted.jsonl")), str)
    again = uxgrill_core.evaluate(uxgrill.load_observations("all"))
    assert_type(uxgrill_core.compare_runs(uxgrill.load_run("one"), again).counts, schema.CompareCounts)


def fix() -> None:
    result = uxgrill.fix("run", out="fixes.css")
    assert_type(result, uxgrill.FixResult)
    assert_type(result.mends[0].css, str)


def own_check() -> None:
    def judge(count: int) -> Iterator[uxgrill.Problem]:
        if count > 1:
            yield uxgrill.Problem(None, "it has several h1")

    probe = "() => document.querySelectorAll('h1').length"
    uxgrill.audit(
        checks=uxgrill.OwnCheck(id="one-h1", probe=probe, judge=judge, measures="h1", fix="Keep one.")
    )


def fixture(page: sync_api.Page, browser: WebDriver, phone: AppiumDriver, ux: uxgrill.Checker) -> None:
    ux.check(page, "cart", within="dialog")
    assert_type(ux.snapshot(browser, "cart"), uxgrill.Snapshot)
    assert_type(ux.snapshot(phone, "login").passed, bool)


def recorder(page: sync_api.Page) -> None:
    uxgrill.snapshot(page, "cart").assert_passed()
    with uxgrill.Recorder("run", baseline="before", mask=[".name"]) as recording:
        recording.attach(page)
        assert_type(recording.snapshot(page, "cart"), uxgrill.Snapshot)
    assert_type(recording.finish(), uxgrill.AuditResult)
    uxgrill.Recorder(masks=[".name"])  # type: ignore[call-arg]


async def async_pages(page: async_api.Page, ux: uxgrill.Checker) -> None:
    await ux.check_async(page, "cart")
    assert_type(await uxgrill.snapshot_async(page, "cart"), uxgrill.Snapshot)
    assert_type(await uxgrill.evidence_of_async(page, out="cart.json"), evidence.Bundle)
    async with uxgrill.Recorder() as recording:
        await recording.attach_async(page)
        assert_type(await recording.snapshot_async(page, "cart"), uxgrill.Snapshot)
        assert_type(await recording.check_async(page, "checkout"), uxgrill.Snapshot)


def watched_suite() -> None:
    assert_type(uxgrill.watch(["pytest", "-q"], baseline="before"), uxgrill.AuditResult)


def other_tools_results(text: str) -> None:
    ignores = (schema.Ignore("A supplier's.", element="#chat"),)
    run = uxgrill_core.run_from_axe(text, header=schema.RunHeader(settings=schema.Settings(ignores=ignores)))
    found = uxgrill_core.make_finding("no-jargon", "/|desktop|h1", severity="high")
    baseline = uxgrill_core.take_baseline(uxgrill_core.run_from_findings([found])).baseline
    assert_type(uxgrill_core.GatePolicy(baseline).gate(run).exit_code(run), compare.ExitCode)
    assert_type(uxgrill_core.compare_with(baseline, run), uxgrill_core.Comparison)
    assert_type(uxgrill_core.from_json(uxgrill_core.to_json(run), uxgrill_core.Run), uxgrill_core.Run)
    assert_type(uxgrill.save_run(run, "run", baseline=baseline), uxgrill.AuditResult)
    assert_type(uxgrill.report(run, "sarif", baseline=baseline), str)


def scores(page: sync_api.Page) -> None:
    assert_type(
        uxgrill.collect_evidence("http://localhost:8000/", out="home.json"), dict[Path, evidence.Bundle]
    )
    old, new = uxgrill.load_bundle("home.json"), uxgrill.evidence_of(page, out="cart.json")
    assert_type(scoring.compare_scores(scoring.score(old), scoring.score(new)), scoring.ScoreComparison)


def grades() -> None:
    assert_type(uxgrill.capture("run").outcomes, dict[str, uxgrill.CaptureOutcome])
    graded = uxgrill.grade("run", judge=uxgrill.Judge("http://localhost:8001/v1", "a-model"))
    assert_type(graded, uxgrill.GradeResult)
    assert_type(graded.verdict, grading.Verdict)
    assert_type(uxgrill.gate("run"), grading.GateDecision)


def errors() -> list[type[uxgrill.UxgrillError]]:
    return [uxgrill.InputError, uxgrill.CannotMeasureError]
