import itertools
import json
import threading
from pathlib import Path

import pytest

from tests.support.audits import CROWDED, audit, found, skips, stored_text, write_manifest
from uxgrill import CannotMeasureError, load_observations
from uxgrill.testing.site import Reply, page, redirect
from uxgrill_core import evaluate

DRAWS_FROM_DATA = '<div id="app"></div><script>fetch("/data").then(r => r.ok ? r.text() : "", () => "").then(t => app.innerHTML = t)</script>'


def conditions(result):
    return {entry.visit.name: entry.conditions for entry in result.run.record.coverage}


def details(result):
    return {
        skip.what.removeprefix("route:").removesuffix("|desktop"): skip.detail
        for skip in result.run.record.skipped
    }


def test_the_findings_of_an_empty_page_stand_beside_its_skip_and_nothing_is_fixed(site):
    site["/bare"], site["/scripted"] = CROWDED, CROWDED
    urls = f"{site.url}/bare", f"{site.url}/scripted"
    before = audit(*urls)
    site["/bare"], site["/scripted"] = Reply("<a href=/a></a>"), Reply("<a href=/a></a><script></script>")
    after = audit(*urls, baseline=before.folder, timeout=5)
    assert (set(details(after)), after.comparison.fixed, after.exit_code) == ({"/bare", "/scripted"}, (), 3)
    assert {(one.check_id, one.evidence["visit"]["name"]) for one in after.run.findings} == {
        (f"axe-{rule}", "/bare") for rule in ("document-title", "html-has-lang", "link-name")
    }
    assert (after.folder / after.run.findings[0].evidence["axe"]).exists()
    assert evaluate(load_observations(after.folder)).findings == after.run.findings


def test_a_page_that_lacks_its_content_is_a_skip_that_says_why(site):
    mishaps = {
        "slow": (Reply(CROWDED, delay=20), "the request for /slow was still open"),
        "endless": (Reply(hang=True), "the request for /endless was still open"),
        "broken": (Reply(status=500), "the request for /broken failed"),
        "dropped": (Reply(drop=True), "the request for /dropped failed"),
        "busy": (Reply('<p aria-busy="true">Loading</p>'), "that it was loading"),
        "asking": (
            Reply('<div role="dialog" aria-modal="true" aria-label="Cookies">Yes?</div>'),
            '"Cookies"',
        ),
    }
    for name in mishaps:
        site[f"/page/{name}"], site[f"/{name}"] = DRAWS_FROM_DATA.replace("/data", f"/{name}"), Reply(CROWDED)
    urls = [f"{site.url}/page/{name}" for name in mishaps]
    before = audit(*urls, workers=6)
    for name, (reply, _) in mishaps.items():
        site[f"/{name}"] = reply
    after = audit(*urls, baseline=before.folder, timeout=12, workers=6)
    assert (len(after.comparison.unmeasured), after.comparison.fixed, after.exit_code) == (6, (), 3)
    assert [
        name for name, (_, cause) in mishaps.items() if cause not in details(after)[f"/page/{name}"]
    ] == []


def test_pages_that_never_rest_still_settle(site):
    site["/ping"] = Reply("ok")
    site["/events"] = Reply("data: 1\n\n", headers={"Content-Type": "text/event-stream"}, hang=True)
    site["/polls"] = "Polls<script>setInterval(() => fetch('/ping?_=' + Date.now()), 100)</script>"
    site["/streams"] = (
        "Streams<script>new EventSource('/events'); fetch('/events').then(r => r.text())</script>"
    )
    site["/ticks"] = "<p id='t'></p><script>setInterval(() => t.textContent = Date.now(), 50)</script>"
    result = audit(*(site.url + path for path in ("/polls", "/streams", "/ticks")))
    assert [seen.unsettled for seen in conditions(result).values()] == [None] * 3


def test_posts_to_one_address_are_not_taken_for_polling(site):
    site["/graphql"] = lambda request: Reply(CROWDED, delay=1.5) if request.body == "third" else Reply("")
    ask = "for (const body of ['first', 'second', 'third']) app.innerHTML = await (await fetch('/graphql', {method: 'POST', body})).text()"
    site["/"] = f'<div id="app"></div><script type="module">{ask}</script>'
    assert found(audit(site.url).run.findings) == [("target-size-floor", "#tiny")]


def test_ready_waits_for_the_content_or_fails_the_visit(site):
    site["/late"], site["/data"], site["/never"] = (
        DRAWS_FROM_DATA,
        Reply(CROWDED, delay=5),
        "Under maintenance",
    )
    write_manifest(site, routes=[{"path": "/late", "ready": "#tiny"}, {"path": "/never", "ready": "tenance"}])
    result = audit(timeout=12)
    assert (found(result.run.findings), conditions(result)["/late"].unsettled) == (
        [("target-size-floor", "#tiny")],
        None,
    )
    assert skips(result) == [("route:/never|desktop", "measure-failed")]
    assert details(result) == {"/never": "no visible element matches tenance"}


def test_what_is_not_the_route_is_unreachable(site, other_site):
    other_site["/"] = "Elsewhere"
    site["/"] = site["/was-fixed"] = "Fine"
    site["/enter"] = '<input type="password" aria-label="Password">'
    mishaps = {
        "/empty-error": (Reply(status=500), "HTTP 500"),
        "/script-to-404": ("<script>setTimeout(() => location = '/nowhere', 50)</script>", "HTTP 404"),
        "/script-to-login": (
            "<script>history.replaceState(0, '', '/sign-in')</script>",
            "login page /sign-in",
        ),
        "/hash-login": ("<script>location.hash = '/login'</script>", "login page"),
        "/admin/auth/user": (redirect("/enter"), "login page /enter"),
        "/to-password": (redirect("/enter"), "login page /enter"),
        "/away": (redirect(other_site.url), "another origin"),
        "/loop": (redirect("/loop"), "TOO_MANY_REDIRECTS"),
        "/file": (Reply("x", headers={"Content-Disposition": "attachment"}), "ownload"),
        "/no-style": ('<link rel="stylesheet" href="/dropped.css">', "stopped answering"),
        "/half": (Reply("<h1>Half", hang=True), "did not finish loading"),
        "/silent": (Reply(delay=60), "no response"),
    }
    site["/dropped.css"] = Reply(drop=True)
    for path, (answer, _) in mishaps.items():
        site[path] = answer
    expected_errors = [{"path": "/gone", "status": 404}, {"path": "/was-fixed", "status": 404}]
    site["/gone"] = Reply(page("Gone"), 404)
    write_manifest(site, routes=[{"path": path} for path in ("/", *mishaps)] + expected_errors)
    result = audit(timeout=8)
    causes = {path: cause for path, (_, cause) in mishaps.items()} | {"/was-fixed": "HTTP 200 where 404"}
    assert {
        path: causes[path] if causes.get(path, "?") in detail else detail
        for path, detail in details(result).items()
    } == causes
    assert {reason for _, reason in skips(result)} == {"route-unreachable"}
    assert (result.run.record.routes, result.run.findings, result.exit_code) == (("/", "/gone"), (), 3)


def test_a_dead_app_is_one_error_and_leaves_no_folder(site):
    site.stop()
    with pytest.raises(CannotMeasureError, match=f"nothing answers at {site.url} .ERR_CONNECTION_REFUSED"):
        audit(site.url + "/a", site.url + "/b", out="run")
    assert not Path("run").exists()


def test_every_visit_starts_clean_and_as_its_device(site):
    site["/a"] = site["/b"] = """Fine<script>
        if (document.cookie || localStorage.length) console.error("not clean");
        document.cookie = localStorage.seen = "seen=1";
        fetch(`/report?${innerWidth},${devicePixelRatio},${navigator.maxTouchPoints > 0},${/iPhone/.test(navigator.userAgent)}`)
    </script>"""
    result = audit(site.url + "/a", site.url + "/b", viewports=["mobile", "desktop"], workers=1)
    reports = [request.target for request in site.requests if request.target.startswith("/report")]
    assert reports == ["/report?393,3,true,true"] * 2 + ["/report?1440,1,false,false"] * 2
    assert result.run.findings == ()


def test_pages_are_measured_side_by_side(site):
    """Each page answers only once both have been asked for."""
    both = threading.Barrier(2, timeout=20)
    site["/a"] = site["/b"] = lambda _: f"{both.wait()}"
    assert audit(site.url + "/a", site.url + "/b", workers=2).passed


def test_a_viewport_that_is_not_as_expected_is_skipped(site):
    site["/"] = CROWDED
    viewports = [
        {"name": "old", "device": "Nokia 3310"},
        {"name": "wrong", "device": "Pixel 9", "expected-width": 400},
        {"name": "right", "device": "Pixel 9", "expected-width": 412},
    ]
    write_manifest(site, routes=[{"path": "/"}], viewports=viewports)
    result = audit(viewports=())
    assert skips(result) == [("viewport:old", "device-mismatch"), ("viewport:wrong", "device-mismatch")]
    assert [finding.locator for finding in result.run.findings] == ["/|right|#tiny"]


def test_only_runs_the_named_checks_and_fixes_nothing_else(site):
    site["/"] = '<button id="tiny" class="tiny"></button><input id="bare"><script>console.error("x")</script>'
    whole = audit(site.url)
    part = audit(site.url, only=["axe-label", "Console-Errors"], baseline=whole.folder)
    assert found(part.run.findings) == [("axe-label", "#bare"), ("console-errors", "console")]
    assert found(part.comparison.unmeasured) == [("axe-button-name", "#tiny"), ("target-size-floor", "#tiny")]
    assert (whole.exit_code, part.exit_code) == (1, 0)


def test_the_ledger_informs_but_only_a_baseline_gates(site):
    site["/"] = CROWDED
    first, second = audit(site.url), audit(site.url)
    assert (first.comparison, second.run.record.compare.persisting, second.exit_code) == (None, 1, 1)
    lines = [json.loads(line) for line in Path(".uxgrill/ledger.jsonl").read_text().splitlines()]
    assert [Path(line["folder"]).name for line in lines] == [first.folder.name, second.folder.name]


def test_masked_text_is_measured_and_stored_nowhere(site):
    body = '<a class="pii" href="/lovelace" style="display: block; color: #ccc">Ada Lovelace</a>'
    site["/"] = Reply(
        page(body + '<script>console.error("no record of Ada Lovelace")</script>', "Ada Lovelace")
    )
    write_manifest(site, routes=[{"path": "/", "title-pattern": "^Patient"}], mask=[".pii"])
    result = audit(screenshots=True)
    checks = ["axe-color-contrast", "console-errors", "target-size-floor", "title-mismatch"]
    assert [check for check, _ in found(result.run.findings)] == checks
    assert "lovelace" not in stored_text(".uxgrill").lower()


def test_a_page_that_keeps_reloading_is_never_clean(site):
    count = itertools.count()
    site["/"] = lambda _: f"<p>{next(count)}</p><script>setTimeout(() => location.reload(), 200)</script>"
    result = audit(site.url, timeout=6)
    assert not result.passed or conditions(result)["/"].unsettled
