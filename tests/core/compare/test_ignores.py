import json
from pathlib import Path

import pytest

from tests.support.records import axe, rule
from tests.support.stored_runs import audited, command, control, observed, route, with_controls
from uxgrill import InputError
from uxgrill.inputs.manifest import read_manifest
from uxgrill_core import evaluate
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.schema.decision import Ignore

SHOP = {
    route("/"): with_controls("#chat a", "#chatter", axe=axe(rule("label", "#q"))),
    route("/blog/a?x=[1]", "mobile"): with_controls(control("b", '<b class="ad wide">', "#side > b")),
}


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        ({"check": "axe-violations"}, ["#q"]),
        ({"check": "target-*", "route": "/"}, ["#chat a", "#chatter"]),
        ({"route": "/blog/*"}, ["b"]),
        ({"route": "/blog/a?x=[1]"}, ["b"]),
        ({"check": "*", "viewport": "mobile"}, ["b"]),
        ({"element": "#chat"}, ["#chat a"]),
        ({"element": "#side"}, ["b"]),
        ({"element": "b.wide"}, ["b"]),
        ({"element": "a.wide"}, []),
    ],
)
def test_what_an_ignore_covers(patterns, expected):
    run = evaluate(observed(SHOP, [Ignore("why", **patterns)]))
    ignored = apply_ignores(run)
    assert sorted(f.locator.split("|")[2] for f in run.findings if f in ignored) == expected
    assert bool(ignored.unused) == (not expected)


@pytest.mark.parametrize(("expires", "exit_code"), [("2026-01-01", 0), ("2025-12-31", 1)])
def test_an_ignore_holds_through_its_last_day(expires, exit_code):
    audited("clean", with_controls())
    result = audited("run", with_controls("#a"), ignores=[Ignore("why", element="#a", expires=expires)])
    assert (result.exit_code, len(result.run.findings)) == (exit_code, 1)
    assert any("ran out on 2025-12-31" in warning for warning in result.warnings) == bool(exit_code)
    assert command("compare", "clean", "run").exit_code == exit_code


def test_ignored_findings_stay_visible_and_unused_ignores_are_named():
    ignores = [Ignore("A vendor's widget", element="#chat"), Ignore("Long gone", route="/old")]
    result = audited("run", SHOP, ignores=ignores)
    assert result.warnings == ("the ignore of route /old matched no finding in what was measured",)
    for kind in ("html", "markdown", "csv", "sarif"):
        assert "s widget" in command("report", "--format", kind).stdout
    assert "Long gone" in result.report.read_text()


def test_an_ignored_finding_stays_out_of_the_baseline_so_that_its_expiry_counts():
    audited("run", with_controls("#a", "#b"), ignores=[Ignore("why", element="#a")])
    assert json.loads(command("baseline", "--format", "json").stdout)["entries"] == 1


def manifest(ignores):
    Path("uxgrill.yaml").write_text(
        f"base-url: http://localhost\nbuild: prod\nroutes: [{{path: /}}]\nignores:\n{ignores}"
    )
    return read_manifest(Path("uxgrill.yaml")).manifest


def test_ignores_are_read_in_any_letter_case():
    read = manifest("  - {Check: AXE-Label, REASON: Later, expires: 2027-02-28}")
    assert read.ignores == (Ignore("Later", "axe-label", expires="2027-02-28"),)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("  - {check: a}", "5: reason is required"),
        ("  - {reason: a}", "5: an ignore needs a check, a route or an element"),
        ("  - {check: a, reason: a, expires: 2027-02-30}", "5: expires must be a day"),
        ("  - {check: a, reason: a, rout: /}", "5: an ignore has no key rout"),
        ("  - check: a\n    reason: a\n    element: #chat", "7: element is empty"),
    ],
)
def test_an_ignore_that_could_hide_too_much_is_a_defect(entry, message):
    with pytest.raises(InputError, match=f"uxgrill.yaml:{message}"):
        manifest(entry)
