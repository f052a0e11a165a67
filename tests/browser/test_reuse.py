"""A context that is passed on to the next session holds nothing of the last one."""

import contextlib
import io
import json
import secrets

import pytest
from attrs import evolve
from PIL import Image

from uxgrill.collect.page.settle import poll
from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import launch_driver
from uxgrill.testing.site import Reply, page
from uxgrill.web import reuse
from uxgrill_core.driver import DriverError, Identity, SessionLostError, probes
from uxgrill_core.schema.viewport import PRESETS, Preferences

DESKTOP = PRESETS["desktop"]
SCRIPT = {"Content-Type": "text/javascript"}

READ = """async () => ({
  cookie: document.cookie, local: localStorage.length, session: sessionStorage.length, name: window.name,
  history: history.length, referrer: document.referrer, width: innerWidth, language: Intl.DateTimeFormat().resolvedOptions().locale,
  databases: (await indexedDB.databases()).length, caches: await caches.keys(), buckets: await navigator.storageBuckets.keys(),
  files: await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
  workers: (await navigator.serviceWorker.getRegistrations()).length, locks: (await navigator.locks.query()).held.length,
})"""
WRITE = """async () => {
  const scribble = () => { document.cookie = "a=1; max-age=999"; localStorage.a = sessionStorage.a = "1"; };
  scribble(); setInterval(scribble, 1); history.pushState(1, "", "#further");
  addEventListener("pagehide", () => { scribble(); navigator.sendBeacon("/late-cookie"); });
  await new Promise((done) => { indexedDB.open("a").onsuccess = done; });
  await (await caches.open("a")).put("/a", new Response("1"));
  await (await navigator.storage.getDirectory()).getFileHandle("a", { create: true });
  await new Promise((held) => navigator.locks.request("a", () => new Promise(() => held())));
  return "written";
}"""


@pytest.fixture(scope="module", params=["playwright", "selenium"])
def chromium(request):
    with launch_driver(request.param, "chromium") as running:
        yield running


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(reuse, "_WIPE_SECONDS", 60)


def answering(function, before=""):
    return (
        f"{before}<script>({function})().then((answer) => document.title = JSON.stringify([answer]))</script>"
    )


def answer_at(session, url):
    session.prepare_fence(60)
    session.open(url, timeout=60)

    def look():
        return session.eval(probes.TITLE, timeout=60).text.removeprefix("Test")

    return json.loads(poll(look, Deadline(60), "no answer"))[0]


def visit(chromium, url, device=DESKTOP, identity=None):
    """The page's answer, and the session that it had."""
    with chromium.session(device, identity, timeout=60) as session:
        answer = answer_at(session, url)
        return answer, session


def in_a_new_context(chromium, url):
    return visit(chromium, url, identity=Identity(url, providers=(secrets.token_hex(),)))[0]


def test_the_same_context_comes_back_empty(chromium, site):
    site["/cached.js"] = Reply(
        "", headers=SCRIPT | {"Cache-Control": "max-age=999", "Set-Cookie": "b=1; HttpOnly"}
    )
    site["/late-cookie"] = Reply(headers={"Set-Cookie": "c=1"})
    site["/write"] = answering(WRITE, '<script src="/cached.js"></script>')
    site["/read"] = answering(READ, '<script src="/cached.js"></script>')
    clean = in_a_new_context(chromium, f"{site.url}/read")
    with chromium.session(DESKTOP, None, timeout=60) as session:
        assert answer_at(session, f"{site.url}/write") == "written"
        poll(
            lambda: not any(r.state == "open" for r in session.requests()),
            Deadline(60),
            "a request stayed open",
        )
    assert not any(seen.target == "/late-cookie" for seen in site.requests)
    site.requests.clear()
    assert visit(chromium, f"{site.url}/read") == (clean, session)
    assert "cookie" not in site.requests[0].headers
    assert [seen.target for seen in site.requests if seen.target != "/favicon.ico"] == ["/read", "/cached.js"]


@pytest.mark.parametrize(
    "leftover",
    [
        "await navigator.serviceWorker.register('/worker.js'); await navigator.serviceWorker.ready",
        "navigator.serviceWorker.register('/slow-worker.js'); await fetch('/wait')",
        "fetch('/slow-cookie'); await fetch('/wait')",
        "new SharedWorker('/worker.js'); await fetch('/wait')",
        "window.name = 'kept'",
        "await navigator.storageBuckets.open('a')",
        "fetchLater('/slow-cookie')",
    ],
)
def test_what_outlives_a_page_reaches_no_later_one(chromium, site, leftover):
    worker = "setInterval(() => indexedDB.open('late'), 5)"
    site["/worker.js"], site["/slow-worker.js"] = (
        Reply(worker, headers=SCRIPT),
        Reply(worker, headers=SCRIPT, delay=1),
    )
    site["/slow-cookie"], site["/wait"] = (
        Reply(headers={"Set-Cookie": "c=1"}, delay=1),
        Reply("ok", delay=0.1),
    )
    site["/leave"], site["/read"] = answering(f"async () => {{ {leftover}; }}"), answering(READ)
    site["/read-late"] = answering(f"() => new Promise((go) => setTimeout(go, 1200)).then({READ})")
    clean = in_a_new_context(chromium, f"{site.url}/read")
    visit(chromium, f"{site.url}/leave")
    assert visit(chromium, f"{site.url}/read-late")[0] == clean


def test_client_hints_reach_no_later_visit(chromium, site):
    site["/"] = Reply(page(answering("async () => 1")), headers={"Accept-CH": "Sec-CH-Prefers-Color-Scheme"})
    for _ in range(2):
        visit(chromium, site.url)
    assert ["sec-ch-prefers-color-scheme" in one.headers for one in site.requests if one.target == "/"] == [
        False
    ] * 2


def test_another_origins_frame_keeps_nothing(chromium, site, other_site):
    other_site["/"] = "<script>parent.postMessage(localStorage.length, '*'); localStorage.a = 1</script>"
    frame = f'<iframe src="{other_site.url.replace("127.0.0.1", "localhost")}"></iframe>'
    site["/"] = answering("() => new Promise((done) => onmessage = (event) => done(event.data))") + frame
    assert [visit(chromium, site.url)[0] for _ in range(2)] == [0, 0]


def signed_in(url, name, **more):
    cookie = {"name": "who", "value": name, "domain": "127.0.0.1", "path": "/", "expires": -1}
    cookie |= {"httpOnly": False, "secure": False, "sameSite": "Lax"}
    stores = {store: [{"name": "who", "value": name}] for store in ("localStorage", "sessionStorage")}
    state = {"cookies": [cookie], "origins": [{"origin": url, **stores, **more}]}
    return Identity(url, storage_state=state, headers={"X-Who": name})


def test_a_persona_gets_its_own_state_back_and_nobody_else_does(chromium, site):
    site["/"] = answering(
        """async () => {
          const found = [document.cookie, {...localStorage}, {...sessionStorage}, (await indexedDB.databases()).length];
          document.cookie = "who=gone"; document.cookie = "more=1";
          localStorage.who = localStorage.more = sessionStorage.who = sessionStorage.more = "1";
          await new Promise((done) => { indexedDB.open("a").onsuccess = done; });
          return found;
        }"""
    )
    names = ["ana", "ana", "ben", None, "ana"]
    seen = [visit(chromium, site.url, identity=name and signed_in(site.url, name)) for name in names]
    assert [answer for answer, _ in seen] == [
        [f"who={name}", {"who": name}, {"who": name}, 0] if name else ["", {}, {}, 0] for name in names
    ]
    assert [request.headers.get("x-who") for request in site.requests if request.target == "/"] == names
    sessions = [session for _, session in seen]
    assert sessions[0] is sessions[1]
    assert len({*map(id, sessions[1:4])}) == 3


def test_a_login_in_a_database_is_restored_for_each_visit(site):
    site["/"] = answering("async () => (await indexedDB.databases()).map((one) => one.name)")
    identity = signed_in(site.url, "ana", indexedDB=[{"name": "login", "version": 1, "stores": []}])
    with launch_driver("playwright", "chromium") as driver:
        assert [visit(driver, site.url, identity=identity)[0] for _ in range(2)] == [["login"]] * 2


@pytest.mark.parametrize(
    "touch",
    [
        lambda session: session.set_viewport(evolve(DESKTOP.screen, width=320), timeout=60),
        lambda session: session.point((700, 500), 0, 60),
    ],
)
def test_a_resize_or_the_pointer_reaches_no_later_page(chromium, site, touch):
    hovered = "() => new Promise((done) => setTimeout(() => done([innerWidth, !!document.querySelector(':hover')]), 300))"
    site["/"] = answering(hovered, '<div style="height: 900px"></div>')
    with chromium.session(DESKTOP, None, timeout=60) as session:
        before = answer_at(session, site.url)
        touch(session)
    assert visit(chromium, site.url)[0] == before


@pytest.mark.parametrize("device", ["desktop", "mobile"])
def test_a_page_cannot_tell_how_much_of_it_is_drawn(chromium, site, device):
    screen = PRESETS[device].screen
    facts = """async () => {
      const seen = await new Promise((done) => new IntersectionObserver(([one]) => done(one.isIntersecting)).observe(corner));
      onresize = () => document.title = "resized";
      return [seen, innerWidth, innerHeight, visualViewport.width, visualViewport.height];
    }"""
    corner = '<div id=corner style="position: fixed; right: 0; bottom: 0; width: 9px; height: 9px; background: #f00"></div>'
    site["/"] = answering(facts, corner)
    for _ in range(2):
        with chromium.session(PRESETS[device], None, timeout=60) as session:
            assert answer_at(session, site.url) == [True, *[screen.width, screen.height] * 2]
            with Image.open(io.BytesIO(session.screenshot(full_page=False, mask=(), timeout=60))) as picture:
                assert picture.convert("RGB").getpixel((screen.width - 4, screen.height - 4)) == (255, 0, 0)
            assert session.eval(probes.TITLE, timeout=60).text != "resized"


def test_a_locale_holds_in_each_session(chromium, site):
    site["/"], german = answering(READ), evolve(DESKTOP, preferences=Preferences(locale="de-DE"))
    assert [visit(chromium, site.url, german)[0]["language"] for _ in range(2)] == ["de-DE"] * 2


def test_a_page_that_freezes_harms_no_other(chromium, site, monkeypatch):
    monkeypatch.setattr(reuse, "_WIPE_SECONDS", 0.5)
    site["/freeze"], site["/"] = (
        "<script>onload = () => { navigator.sendBeacon('/frozen'); for (;;); }</script>",
        answering("async () => 1"),
    )
    with chromium.session(DESKTOP, None, timeout=60) as frozen:
        frozen.open(f"{site.url}/freeze", timeout=60)
        poll(lambda: any(seen.target == "/frozen" for seen in site.requests), Deadline(60), "it never froze")
        assert visit(chromium, site.url)[0] == 1
    assert [visit(chromium, site.url)[0] for _ in range(2)] == [1, 1]


def test_a_crashed_tab_is_a_lost_session(chromium, site):
    site["/"] = answering("async () => 1")
    with chromium.session(DESKTOP, None, timeout=60) as session:
        answer_at(session, site.url)
        with contextlib.suppress(DriverError):
            session.open("chrome://crash", timeout=5)
        with pytest.raises(SessionLostError):
            poll(lambda: not session.eval(probes.STATE, timeout=10), Deadline(30), "it never crashed")
    assert visit(chromium, site.url)[0] == 1


def test_a_picture_of_the_whole_page_leaves_the_phone_as_it_was(chromium, site):
    phone = PRESETS["mobile"]
    facts = "[innerWidth, innerHeight, devicePixelRatio, screen.width, screen.orientation.type, matchMedia('(pointer: coarse)').matches]"
    site["/"] = answering(f"async () => {facts}", '<div style="height: 3000px; background: #f00"></div>')
    with chromium.session(phone, None, timeout=60) as session:
        before = answer_at(session, site.url)
        with Image.open(io.BytesIO(session.screenshot(full_page=True, mask=(), timeout=60))) as picture:
            assert (picture.size, picture.convert("RGB").getpixel((200, 2990))) == ((393, 3032), (255, 0, 0))
        assert session.realm.evaluate(facts, timeout=60) == before
        session.set_viewport(evolve(phone.screen, width=320), timeout=60)
        assert answer_at(session, f"{site.url}/?again")[:4] == [320, 852, 3, 320]
