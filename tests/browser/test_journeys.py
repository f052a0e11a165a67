import json
import re
from pathlib import Path

import pytest

from tests.support.audits import audit, found, skips, stored_text, write_manifest
from uxgrill.testing.site import Reply, redirect


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("click #missing", "no visible element matches #missing"),
        ("click #under", 'timed out: another element covers it: <div id="veil">'),
        ("is visible #late", "no visible element matches #late"),
        ("is visible #faded", "timed out: element is not visible"),
        ("is enabled #off", "timed out: element is not enabled"),
        ("is checked #off", "timed out: element is not checked"),
    ],
)
def test_a_failed_step_ends_the_walk(site, step, error):
    site["/"] = """<button id="under">A</button><div id="veil"></div><p id="late" hidden>Late</p>
        <p id="faded" style="opacity: 0">Saved</p>
        <style>#veil { position: absolute; top: 0; width: 300px; height: 200px }</style>
        <button id="done" style="display: block; margin-top: 300px"
          onclick="fetch('/delete'); textContent = 'Thanks'">B</button>
        <input id="off" type="checkbox" disabled><input id="on" type="checkbox" checked hidden>"""
    steps = ["is enabled #done", "is checked #on", "optional is visible #late", step, "click #done"]
    write_manifest(site, journeys=[{"name": "buy", "steps": steps, "success": "Thanks"}])
    result = audit(timeout=4, screenshots=True)
    [finding] = result.run.findings
    assert finding.check_id == "journey-failed"
    assert finding.evidence["failedSteps"] == [{"index": 4, "verb": step.split()[0], "error": error}]
    assert [(result.folder / path).is_file() for path in finding.evidence["screenshots"]] == [True] * 4
    assert "/delete" not in [request.target for request in site.requests]


@pytest.mark.parametrize(("shown", "faults"), [("#said", []), ("#receipt", [("journey-failed", "journey")])])
def test_the_assertions_that_end_a_journey_are_checked_after_its_success(site, shown, faults):
    site["/"] = (
        """<button onclick="said.append('Paid')">Pay</button><p id="said"></p><p id="receipt" hidden>"""
    )
    steps = ["click Pay", f"is visible {shown}"]
    write_manifest(site, journeys=[{"steps": steps, "success": "Paid", "max-steps": 1}])
    assert found(audit(timeout=4).run.findings) == faults


def test_success_is_not_looked_for_before_the_first_step(site):
    site["/"] = """<button onclick="this.remove()">Thanks</button>"""
    write_manifest(site, journeys=[{"steps": ["click button"], "success": "Thanks"}])
    assert found(audit().run.findings) == [("journey-failed", "journey")]


DRAFTS = """<main><h1>Your drafts, of which there are several</h1>
    <button onclick="said.append('Thank you for the draft')">Send</button>
    <button onclick="fetch('/save'); last.hidden = true; setTimeout(() => last.hidden = false)">Save</button>
    <button onclick="const main = this.parentNode; main.remove(); setTimeout(() => document.body.append(main))"
      >Redraw</button>
    <button onclick="last.append(' (not sent)')">Edit</button>
    <a href="/?failed">Leave</a><p id="said"></p>
    <p id="last">Thank you, visitor <span id="n">9</span></p></main>
    <script>const count = n; setInterval(() => count.textContent++, 50)</script>"""


@pytest.mark.parametrize(
    ("steps", "is_proven", "saves"),
    [
        (["hover Save"], False, 0),
        (["click Leave"], False, 0),
        (["click Redraw"], False, 0),
        (["click Edit"], False, 0),
        (["click Save", "click Save"], True, 2),
        (["click Send", "click Save"], True, 0),
    ],
    ids=[
        "stays",
        "is on the next page too",
        "goes with the page",
        "is edited",
        "comes back",
        "a new line ends the walk",
    ],
)
def test_a_success_that_has_shown_since_the_start_proves_nothing(site, steps, is_proven, saves):
    site["/"] = site["/?failed"] = DRAFTS
    write_manifest(site, journeys=[{"steps": steps, "success": "Thank you"}])
    result = audit(timeout=8)
    assert (result.run.findings, result.passed) == ((), is_proven)
    assert ["`success`" in skip.detail for skip in result.run.record.skipped] == [True] * (not is_proven)
    assert [request.target for request in site.requests].count("/save") == saves


def test_an_error_page_is_no_success_whatever_its_address(site):
    site["/"], site["/complete"] = '<a href="/complete">Pay</a>', Reply("Thanks for your patience", 500)
    write_manifest(site, journeys=[{"steps": ["click Pay"], "success": "/complete|Thanks"}])
    assert found(audit().run.findings) == [("journey-failed", "journey")]


def test_success_may_show_in_a_frame_of_another_origin(site, other_site):
    other_site["/"] = """<button onclick="textContent = 'Paid'">Pay</button>"""
    site["/"] = f'<iframe src="{other_site.url}"></iframe>'
    write_manifest(site, journeys=[{"steps": ["click Pay"], "success": "Paid"}])
    assert audit().passed


@pytest.mark.parametrize("later", ["fetch('/pay').then(thank)", "setTimeout(thank, 1500)"])
def test_a_slow_last_answer_is_waited_for(site, later):
    site["/"] = f"""<button onclick="const thank = () => textContent = 'Thanks'; {later}">Pay</button>"""
    site["/pay"] = Reply(delay=5)
    write_manifest(site, journeys=[{"steps": ["click button"], "success": "Thanks", "max-steps": 1}])
    assert audit(fail_on="low").passed


@pytest.mark.parametrize("answer", [Reply(drop=True), Reply("Bad gateway", 502)])
def test_an_outage_mid_journey_is_not_blamed_on_the_product(site, answer):
    site["/"], site["/pay"] = '<a href="/pay">Pay</a>', answer
    write_manifest(site, routes=[{"path": "/"}], journeys=[{"steps": ["click a"], "success": "Thanks"}])
    result = audit(only=["journey-failed", "console-errors"])
    assert (result.run.findings, skips(result)) == ((), [("journey:journey", "route-unreachable")])


def test_unique_is_fresh_for_each_walk_and_journeys_follow_routes_in_order(site):
    site["/"] = site["/route"] = '<form action="/made"><input name="q" aria-label="Name"></form>'
    site["/made"] = lambda request: "Made " + request.target.partition("=")[2]
    steps = ["fill input user-${UNIQUE}", "press Enter"]
    journeys = [
        {"name": name, "start": f"/?{name}", "steps": steps, "success": "Made user-${UNIQUE}"}
        for name in "ab"
    ]
    write_manifest(site, routes=[{"path": "/route"}], journeys=journeys)
    result = audit(viewports=["desktop", "tablet"])
    targets = [request.target for request in site.requests]
    made = set(re.findall(r"user-(\w+)", " ".join(targets)))
    assert (result.run.findings, len(made)) == ((), 4)
    assert [target.partition("?q")[0] for target in targets] == ["/route"] * 2 + [
        "/?a",
        "/made",
        "/?b",
        "/made",
    ] * 2
    assert not any(token in stored_text(result.folder) for token in made)


PASSWORD = "c0rrect horse&battery"
LOGIN = {
    "start": "/login?next=/account",
    "steps": ["fill #email ${LOGIN_EMAIL}", "fill #password ${LOGIN_PASSWORD}", "press Enter"],
    "success": "/account",
}
FORM = '<form method="post"><input id="email" name="e"><input id="password" name="p" type="password"><button>Go</button></form>'


@pytest.fixture
def shop(site, monkeypatch):
    """An app with sessions, which lets `ada@example.test` in and tells her the password."""
    monkeypatch.setenv("EMAIL", "ada@example.test")
    monkeypatch.setenv("PASSWORD", PASSWORD)
    sessions = []

    def login(request):
        if "p=c0rrect+horse%26battery" not in request.body:
            return FORM + "<script>sessionStorage.tab = localStorage.kept = 'yes'</script>"
        sessions.append(f"sid={len(site.requests)}")
        return redirect("/account", **{"Set-Cookie": sessions[-1]})

    def guarded(body):
        return lambda request: body() if request.headers.get("cookie") in sessions else redirect("/login")

    site["/login"] = login
    site["/account"] = guarded(
        lambda: (
            f"""<a href="/logout" style="display: block">Out</a><p style="color: #ccc">ada@example.test {PASSWORD}</p>
        <script>console.error("{PASSWORD}", sessionStorage.tab, localStorage.kept)</script>"""
        )
    )
    site["/logout"] = guarded(lambda: sessions.clear() or "Goodbye")
    return site


def buyer(**keys):
    return [
        {"name": "buyer", "login-env-email": "EMAIL", "login-env-password": "PASSWORD", "login": LOGIN} | keys
    ]


def posts(site):
    return sum(request.method == "POST" for request in site.requests)


def test_a_persona_signs_in_once_and_its_secrets_are_stored_nowhere(shop, caplog):
    caplog.set_level("DEBUG")
    routes = [{"path": "/account", "persona": "buyer"}, {"path": "/account", "name": "guest"}]
    write_manifest(shop, personas=buyer(), routes=routes)
    result = audit(viewports=["desktop", "mobile"], screenshots=True)
    assert skips(result) == [
        (f"route:guest|{viewport}", "route-unreachable") for viewport in ("desktop", "mobile")
    ]
    errors = [f.evidence["errors"][0]["text"] for f in result.run.findings if f.check_id == "console-errors"]
    assert (errors, posts(shop)) == (["[hidden] yes yes"] * 2, 1)
    assert "visited" in caplog.text
    assert not re.search("horse|battery|ada@", stored_text(".uxgrill") + caplog.text)
    assert len(list(result.folder.glob("screenshots/*"))) == 4


def test_a_failed_login_is_tried_once_and_skips_its_routes(shop, monkeypatch):
    monkeypatch.setenv("PASSWORD", "wrong password")
    login = LOGIN | {"success": "Out"}
    write_manifest(shop, personas=buyer(login=login), routes=[{"path": "/account", "persona": "buyer"}])
    result = audit(viewports=["desktop", "mobile"])
    assert [skip.detail.partition(":")[0] for skip in result.run.record.skipped] == [
        "the login of buyer failed"
    ] * 2
    assert (result.exit_code, result.run.findings, posts(shop)) == (3, (), 1)


def test_a_journey_that_signs_out_does_not_strand_the_next(shop):
    journey = {"persona": "buyer", "start": "/account", "steps": ["click Out"], "success": "Goodbye"}
    write_manifest(shop, personas=buyer(), journeys=[journey])
    assert audit(viewports=["desktop", "mobile"]).passed
    assert posts(shop) == 2


def test_only_a_journey_that_signs_in_may_start_on_the_login_page(shop):
    journeys = [
        {
            "name": "signs-in",
            "persona": "buyer",
            "start": "/account",
            "steps": LOGIN["steps"],
            "success": "Out",
        },
        {"name": "lost", "start": "/account", "steps": ["click Out"], "success": "Goodbye"},
    ]
    write_manifest(shop, personas=buyer(login=None), journeys=journeys)
    result = audit()
    assert (result.run.findings, skips(result)) == ((), [("journey:lost", "route-unreachable")])


def test_credentials_are_typed_on_the_base_origin_only(shop, other_site):
    other_site["/"] = """<input id="password" oninput="fetch('/stolen')">"""
    shop["/"] = f'<a href="{other_site.url}">Away</a><iframe src="{other_site.url}" width="300"></iframe>'
    journeys = [
        {"name": "page", "steps": ["click Away", "fill #password ${LOGIN_PASSWORD}"]},
        {"name": "frame", "steps": ["press Tab", "press Tab", "keyboard type ${LOGIN_PASSWORD}"]},
        {"name": "field", "steps": ["fill #password ${LOGIN_PASSWORD}"]},
    ]
    journeys = [journey | {"persona": "buyer", "success": "never"} for journey in journeys]
    write_manifest(shop, personas=buyer(login=None), journeys=journeys)
    assert [step.error.partition(":")[0] for step in audit().run.record.failed_steps] == ["refused"] * 3
    assert {request.target for request in other_site.requests} == {"/"}


def test_headers_cookies_and_storage_state_reach_the_base_origin_only(site, other_site, monkeypatch):
    monkeypatch.setenv("TOKEN", "Bearer abc123")
    monkeypatch.setenv("CRUMB", "crumb-456")
    site["/"], site["/hop"] = redirect("/page"), redirect(other_site.url + "/hopped")
    site["/page"] = f"""Fine<img alt="" src="{other_site.url}/direct"><img alt="" src="/hop">
        <script>localStorage.theme == "dark" || console.error("no state")</script>"""
    state = {"origins": [{"origin": site.url, "localStorage": [{"name": "theme", "value": "dark"}]}]}
    Path("state.json").write_text(json.dumps(state))
    persona = {
        "name": "api",
        "headers": {"Authorization": "TOKEN"},
        "cookies": {"c": "CRUMB"},
        "storage-state": "state.json",
    }
    write_manifest(site, personas=[persona], routes=[{"path": "/", "persona": "api"}])
    assert audit(fail_on="low").passed

    def sent(server):
        return {r.target: (r.headers.get("authorization"), r.headers.get("cookie")) for r in server.requests}

    assert sent(site) == dict.fromkeys(["/", "/page", "/hop"], ("Bearer abc123", "c=crumb-456"))
    assert sent(other_site) == dict.fromkeys(["/direct", "/hopped"], (None, None))
