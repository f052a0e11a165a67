"""What uxgrill's own scrolling sets off may read, and never writes."""

import json

import pytest

import uxgrill
from tests.support.audits import DRIVERS, USUAL_DRIVER, audit, driver_options, found, write_manifest
from tests.support.sockets import SocketServer
from uxgrill.testing.site import Reply
from uxgrill_core.measures.page.readiness import BEHIND_A_WRITE

NAMELESS = "document.querySelector('main').insertAdjacentHTML('beforeend', '<button id=more></button>')"


def on_scrolling(script, before=""):
    return f"""<h1>Inbox</h1><p style="height: 2500px">You have three messages, and older ones follow.</p>
        <p id="end">That is all.</p><script>{before}
        const graphql = (query) => ({{method: "POST", body: JSON.stringify({{query}})}});
        new IntersectionObserver(async ([entry], observer) => {{
          if (entry.isIntersecting) {{ observer.disconnect(); {script} }}
        }}).observe(end)</script>"""


def writes(site):
    return [request.target for request in site.requests if "change" in request.target]


def unreached(result):
    return result.run.record.coverage[0].conditions.unreached


@pytest.mark.parametrize("name", DRIVERS)
def test_nothing_is_written_by_any_way(site, other_site, name):
    with SocketServer() as sockets:
        site["/worker.js"] = Reply(
            "onmessage = () => fetch('/change-worker', {method: 'POST'})",
            headers={"Content-Type": "text/javascript"},
        )
        other_site["/"] = "<script>onmessage = () => fetch('/change-frame', {method: 'POST'})</script>"
        before = (
            f"const socket = new WebSocket('{sockets.url}'), worker = new Worker('/worker.js'), post = fetch;"
        )
        before += """let database; const opening = indexedDB.open("outbox");
            opening.onupgradeneeded = () => opening.result.createObjectStore("mail");
            opening.onsuccess = () => {
              database = opening.result;
              database.transaction("mail").objectStore("mail").count().onsuccess = ({target}) =>
                target.result + localStorage.length + document.cookie.length && post("/change-kept?" + [target.result, localStorage.length, document.cookie, sessionStorage.length]);
            };"""
        ways = """socket.send("change"); worker.postMessage("change"); frames[0].postMessage("change", "*");
            post("/change-fetch", {method: "DELETE"}); navigator.sendBeacon("/change-beacon");
            post(new Request("/change-request", {method: "POST", body: "id=7"}));
            post("/change-mutation", graphql("query A { a } mutation B { b }"));
            post("/change-persisted", {method: "POST", body: '{"operationName": "A"}'});
            const request = new XMLHttpRequest(); request.open("PUT", "/change-xhr"); request.send();
            document.forms[0].submit(); document.forms[0].requestSubmit();
            addEventListener("pagehide", () => { new Image().src = "/change-leaving"; });
            new Worker("/change-worker.js"); document.cookie = "outbox=1"; localStorage.outbox = 1;
            database.transaction("mail", "readwrite").objectStore("mail").put("read", 1);
            Promise.race([post("/change-raced", {method: "POST"}), new Promise((_, no) => setTimeout(no, 50))]);
            setTimeout(() => post("/change-later", {method: "POST"}), 700);"""
        site[
            "/"
        ] = f"""<iframe title="Side" src="{other_site.url.replace("127.0.0.1", "localhost")}"></iframe>
            <form method="post" action="/change-form"></form>{on_scrolling(ways, before)}"""
        result = audit(site.url, **driver_options(name), screenshots=True)
        assert (writes(site), writes(other_site), set(sockets.messages)) == ([], [], {"/"})
    assert (result.run.findings, result.passed, unreached(result)) == ((), True, (BEHIND_A_WRITE,))


@pytest.mark.parametrize("name", DRIVERS)
def test_queries_are_answered_and_tracking_hides_nothing(site, name):
    site["/graphql"] = Reply("{}")
    batch = json.dumps([{"query": '# mutation\n{ a(b: "} mutation") }'}, {"query": "query B { b }"}])
    site["/"] = on_scrolling(
        f"""navigator.sendBeacon("/change-beacon"); fetch("/analytics/change", {{method: "POST"}});
        await fetch("/graphql", graphql("fragment F on A {{ a }} query Q {{ ...F }}"));
        await fetch(new Request("/graphql", {{method: "POST", body: {json.dumps(batch)}}}));
        await fetch("/graphql?page=2"); {NAMELESS}"""
    )
    result = audit(site.url, **driver_options(name))
    assert (found(result.run.findings), unreached(result)) == ([("axe-button-name", "#more")], ())
    assert (writes(site), [request.target for request in site.requests].count("/")) == ([], 1)


def test_a_post_that_the_page_would_have_sent_unscrolled_is_not_lost(site):
    """The baseline makes the visit wait for the late part, so its request always comes after the scrolling."""
    site["/rpc"] = Reply("{}")
    load_part = f"fetch('/rpc', {{method: 'POST'}}).then(() => {NAMELESS})"
    site["/"] = on_scrolling("", load_part)
    before = audit(site.url)
    site["/"] = on_scrolling("", f"setTimeout(() => {load_part}, 2000);")
    after = audit(site.url, baseline=before.folder)
    assert (found(after.run.findings), unreached(after)) == ([("axe-button-name", "#more")], ())
    assert after.passed


@pytest.mark.parametrize(
    ("before", "state", "texts"), [("", "unsupported", []), ("console.error('own');", "measured", [["own"]])]
)
def test_an_error_after_a_held_write_is_neither_a_finding_nor_clean(site, before, state, texts):
    site["/"] = on_scrolling("fetch('/change', {method: 'POST'}); console.error('timed out')", before)
    run = audit(site.url).run
    assert run.record.coverage[0].checks["console-errors"].state == state
    assert [finding.evidence["distinctErrors"] for finding in run.findings] == texts


def test_a_spinner_that_waits_for_a_held_write_skips_no_page(site):
    site["/"] = on_scrolling(
        "end.textContent = 'Loading…'; end.ariaBusy = true; fetch('/change', {method: 'POST'})"
    )
    result = audit(site.url)
    assert (result.passed, unreached(result)) == (True, (BEHIND_A_WRITE,))


def test_a_state_in_the_middle_of_a_journey_is_not_scrolled(site):
    site[
        "/"
    ] = """<button onclick="fetch('/pay', {method: 'POST'}).then(() => this.after('Paid'))">Pay</button>
        <style>#end { background: linear-gradient(#fff, #eee) }</style>""" + on_scrolling(
        "fetch('/change', {method: 'POST'})"
    )
    write_manifest(site, journeys=[{"steps": ["hover Pay", "audit cart", "click Pay"], "success": "Paid"}])
    result = audit(only=["text-contrast-rendered", "journey-failed"])
    assert (result.passed, writes(site)) == (True, [])
    assert [case.selector for case in result.run.record.review] == ["#end"]


def test_evidence_reads_too_and_says_what_it_held(site, tmp_path):
    site["/graphql"] = Reply("{}")
    site["/"] = on_scrolling("await fetch('/graphql', graphql('{ a }')); fetch('/change', {method: 'POST'})")
    [bundle] = uxgrill.collect_evidence(site.url, out=tmp_path / "b.json", **USUAL_DRIVER).values()
    assert ("/graphql" in [request.target for request in site.requests], writes(site)) == (True, [])
    assert [one.what for one in bundle.meta.capped if BEHIND_A_WRITE in one.reason] == ["scroll"]
    assert bundle.console.errors == ()
