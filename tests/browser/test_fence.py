"""Nothing that a key or a click sets off behind the fence reaches the app, then or later."""

import pytest

from tests.support.faults import wait_until
from tests.support.sockets import SocketServer
from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support.deadline import Deadline
from uxgrill.testing.site import Reply
from uxgrill_core.driver import RequestKind, UnsupportedError, probes

SCRIPT = {"Content-Type": "text/javascript"}
BUTTON = '<button id="go" style="position: fixed; inset: 0; margin: 0; width: 200px">Go</button>'
# Each of these tells the app of a change. `send` and `post` are taken before the fence is up.
WAYS = """
const socket = new WebSocket(SOCKET), send = socket.send.bind(socket), post = fetch.bind(window);
const worker = new Worker("/worker.js"), handed = new MessageChannel(), own = new MessageChannel();
worker.postMessage("port", [handed.port2]);
own.port1.onmessage = () => go.append(" scheduled");
let database;
const opening = indexedDB.open("outbox");
opening.onupgradeneeded = () => opening.result.createObjectStore("mail", {autoIncrement: true});
opening.onsuccess = () => {
  database = opening.result;
  database.transaction("mail").objectStore("mail").count().onsuccess = ({target}) => {
    if (target.result + localStorage.length + sessionStorage.length + document.cookie.length) fetch("/change-kept");
    fetch("/ready");
  };
};
socket.onopen = () => send("hello");
const link = (more) => Object.assign(document.createElement("a"), {href: "/change-link", ...more});
const ways = [
  () => send("change"),
  () => new WebSocket(SOCKET + "change").addEventListener("open", () => {}),
  () => worker.postMessage("change-worker"),
  () => handed.port1.postMessage("change-port"),
  () => new BroadcastChannel("news").postMessage("change-broadcast"),
  () => new Worker("/change-worker.js"),
  () => post("/change-get"),
  () => { const request = new XMLHttpRequest(); request.open("POST", "/change-xhr"); request.send(); },
  () => navigator.sendBeacon("/change-beacon"),
  () => new EventSource("/change-stream"),
  () => frames[0].postMessage("change-frame", "*"),
  () => open("/change-pop-up"),
  () => link({download: "file"}).click(),
  () => document.body.appendChild(link({target: "_blank"})).click(),
  () => document.forms[0].submit(),
  () => database.transaction("mail", "readwrite").objectStore("mail").add("change"),
  () => { localStorage.outbox = sessionStorage.outbox = document.cookie = "change=1"; },
  () => addEventListener("pagehide", () => { new Image().src = "/change-leaving"; localStorage.late = 1; }),
  () => setInterval(() => post("/change-retried"), 20),
  () => own.port2.postMessage("work"),
  () => { new Image().src = "/change-pixel"; new Image().src = "/pixel.gif?change=delete"; },
  () => document.body.append(Object.assign(document.createElement("script"), {src: "/jsonp.js?change=1"})),
  () => document.head.append(Object.assign(document.createElement("link"), {rel: "prefetch", href: "/change-next"})),
  () => document.body.append(Object.assign(new Image(), {src: "/picture.png?v=2"})),
  () => setTimeout(() => location = "/change-page", 300),
];
go.onclick = () => ways.forEach((way) => way());
"""
WORKER = """const tell = ({data, ports}) => ports[0] ? (ports[0].onmessage = tell) : fetch("/" + data);
onmessage = new BroadcastChannel("news").onmessage = tell;"""


def visit(session, site):
    session.prepare_fence(30)
    load(session, Traffic(session), Destination(site.url, may_be_blank=True), Deadline(60))


def title(session):
    return session.realm.evaluate("document.title", timeout=30)


def targets(site, part):
    return [request.target for request in site.requests if part in request.target]


def test_nothing_reaches_the_app_by_any_way_until_the_page_is_gone(session, site, other_site):
    with SocketServer() as sockets:
        site["/worker.js"] = Reply(WORKER, headers=SCRIPT)
        other_site["/"] = f"""<script>const socket = new WebSocket("{sockets.url}");
            socket.onopen = () => socket.send("hello"); onmessage = ({{data}}) => socket.send(data)</script>"""
        site["/"] = f"""{BUTTON}<iframe src="{other_site.url}"></iframe>
            <iframe loading="lazy" src="/lazy" style="margin-top: 20000px"></iframe>
            <form action="/change-form" method="post" target="_blank"></form>
            <script>const SOCKET = "{sockets.url}"; {WAYS}</script>"""
        visit(session, site)
        wait_until(lambda: sockets.messages.count("hello") == 2 and targets(site, "ready"))
        session.fence(30)
        session.point((20, 20), 1, 30)
        wait_until(lambda: session.stopped(30).count(RequestKind.PAGE) == 5 and targets(site, "picture"))
        assert "Go scheduled" in session.eval(probes.VISIBLE_TEXT, timeout=30)

        visit(session, site)
        wait_until(lambda: sockets.messages.count("hello") == 4 and len(targets(site, "ready")) == 2)
        assert targets(site, "change") == []
        assert [message for message in sockets.messages if "change" in message] == []


def test_a_poll_is_stopped_but_not_put_down_to_an_action(session, site):
    site["/"] = """<script>let polls = 0;
        setInterval(() => { fetch("/poll?at=" + Date.now()); document.title = ++polls }, 30)</script>"""
    visit(session, site)
    wait_until(lambda: len(targets(site, "poll")) > 2)
    session.fence(30)
    before, polls = session.stopped(30), int(title(session))
    wait_until(lambda: int(title(session)) > polls + 5)
    assert session.stopped(30) == before


def test_a_service_worker_is_passed_by_or_the_page_is_refused(driver, session, site):
    site["/relay.js"] = Reply(
        "onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request))",
        headers=SCRIPT,
    )
    site["/"] = f"""<form action="/change" method="post">{BUTTON}</form><script>
        navigator.serviceWorker.oncontrollerchange = () => document.title = "Relayed";
        navigator.serviceWorker.register("/relay.js")</script>"""
    visit(session, site)
    wait_until(lambda: title(session) == "Relayed")
    if driver.engine != "chromium":
        with pytest.raises(UnsupportedError, match="a service worker"):
            session.fence(30)
        return
    session.fence(30)
    session.point((20, 20), 1, 30)
    wait_until(lambda: RequestKind.PAGE in session.stopped(30))
    assert targets(site, "change") == []
