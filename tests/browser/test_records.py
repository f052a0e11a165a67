"""Routes that stand for the first record of a list."""

from pathlib import Path

import uxgrill
from tests.support.audits import CROWDED, USUAL_DRIVER, audit, write_manifest
from tests.support.stored_runs import command
from uxgrill.inputs.manifest import read_manifest

ONLY = {"only": ("target-size-floor",)}
RECORD = {"path": "/view/{id}", "first-of": "/"}


def fill(site, *ids):
    """A list that a script draws in a shadow root, behind a shell that has one link."""
    rows = "".join(f'<li><a href="/view/{one}">Mail</a></li>' for one in ids)
    site.pages.clear()
    site["/"] = f"""<h1>Inbox</h1><a href="/help">Help</a><div id="app"></div><script>
        app.attachShadow({{mode: "open"}}).innerHTML = `<a href="/view/1" data-method="delete">x</a>
        <ul>{rows}</ul>`</script>"""
    for one in ids:
        site[f"/view/{one}"] = f"<h1>Mail</h1>{CROWDED}"


def test_inits_route_measures_the_first_record_of_any_database_or_says_that_there_is_none(site):
    fill(site, "9f8e7d6c5b4a", "0a1b2c3d4e5f")
    assert "uxgrill: init: reading / in a browser\n" in command("init", site.url).stderr
    routes = read_manifest(Path("uxgrill.yaml")).manifest.routes
    assert [(route.name, route.first_of) for route in routes] == [("/", ()), ("/view/{id}", ("/",))]
    first = audit(out="first", **ONLY)
    assert "/view/{id}|desktop|#tiny" in [finding.locator for finding in first.run.findings]

    fill(site, "77", "78")
    assert audit(baseline="first", **ONLY).exit_code == 0
    assert {"/view/1", "/view/78"}.isdisjoint(request.target for request in site.requests)

    fill(site)
    empty = audit(baseline="first", **ONLY)
    assert (empty.exit_code, empty.comparison.fixed) == (3, ())
    assert [skip.detail for skip in empty.run.record.skipped] == [
        "its list is empty: / has no link to a page like /view/{id}"
    ]


def test_evidence_and_fix_work_on_the_record(site):
    fill(site, "77")
    write_manifest(site, routes=[RECORD])
    [bundle] = uxgrill.collect_evidence(out="bundles", **USUAL_DRIVER).values()
    assert not bundle.navigation_error
    assert "/view/77" in [request.target for request in site.requests]

    site["/view/77"] = '<h1>Mail</h1><p style="color: #aaa">Pale text</p>'
    audit(out="run", only=("axe-color-contrast",))
    assert command("fix", "run", "--out", "fixed.css").exit_code == 0
    assert "color:" in Path("fixed.css").read_text()
