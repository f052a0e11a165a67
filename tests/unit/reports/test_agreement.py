"""The terminal and the reports say the same of one run."""

import re
from pathlib import Path

import pytest

import uxgrill
from tests.support.stored_runs import DOWN, audited, route, with_controls
from uxgrill.cli.audit import show_result
from uxgrill.cli.options import Format, Threshold
from uxgrill_core.schema.decision import Ignore


def said(result, capsys, baseline=None):
    show_result(result, Format.TEXT, Threshold.HIGH, baseline, include_platform=False)
    page = " ".join(re.sub("<[^>]*>", " ", result.report.read_text()).split())
    return capsys.readouterr().out, page, uxgrill.report(result.folder, "markdown")


@pytest.mark.parametrize(
    ("outcome", "verdict", "reason"),
    [
        (DOWN, "Incomplete", "1 of 1 visit could not be measured whole"),
        (with_controls("#a"), "Failed", "1 finding of high severity"),
        (with_controls(), "Passed", "no finding of high severity"),
    ],
)
def test_the_verdict(outcome, verdict, reason, capsys):
    terminal, page, markdown = said(audited("run", {route("/"): outcome}), capsys)
    assert f"{verdict}: {reason}" in terminal
    assert f"{verdict} {reason.capitalize()}" in page
    assert f"{verdict.lower()}: {reason}" in markdown


def test_ignored_findings_are_counted_apart_and_markdown_names_the_check(capsys):
    outcomes = {route("/"): with_controls("#a", "#ad")}
    audited("old", outcomes)
    result = audited("new", outcomes, baseline="old", ignores=[Ignore("Theirs", element="#ad")])
    terminal, page, markdown = said(result, capsys, Path("old"))
    headcount = "1 finding (1 high, 0 medium, 0 low) and 1 ignored"
    assert (headcount in terminal, headcount in markdown, "1 finding and 1 ignored 1 high" in page) == (
        True,
    ) * 3
    assert ("1 persisting" in terminal, "1 still there" in page, "`target-size-floor`" in markdown) == (
        True,
    ) * 3
