"""Contract tests for a driver of web pages."""

import struct
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import pytest

from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.settle import poll
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support.deadline import Deadline
from uxgrill.testing.contract import SECONDS, DriverContract
from uxgrill.testing.site import TINY, Reply, Site, page, redirect
from uxgrill_core.driver import (
    A11yRequest,
    Driver,
    DriverTimeoutError,
    Fencing,
    Identity,
    Keyboard,
    NavigationError,
    NoAnswerError,
    Pointer,
    RequestKind,
    Session,
    UnsupportedError,
    probes,
)
from uxgrill_core.measures import axe
from uxgrill_core.schema import Device, ErrorKind
from uxgrill_core.schema.viewport import DEVICES

# Its title lists the real mouse events on a button that is at 200, 100 only once the page has scrolled.
_POINTER_LOG = """
<div style="height: 3000px"></div>
<button id="go" style="position: absolute; margin: 0; left: 200px; top: 1100px">Go</button>
<script>
const seen = [];
for (const type of ["mouseenter", "click", "dblclick"]) go.addEventListener(type, (event) => {
  if (event.isTrusted) document.title = (seen.push(`${type} ${event.clientX},${event.clientY}`), seen.join("; "));
});
scrollTo(0, 1000);
</script>
"""
# Each key sends one kind of request. The title tells of the two that a fence may let through.
_SENDER = """<script>
const keys = {
  w: () => fetch("/write", { method: "POST" }),
  r: () => fetch("/read").then(() => { document.title = "read" }),
  p: () => { new Image().src = "/pixel?delete=1" },
  n: () => { location = "/away" },
  s: () => Object.assign(new Image(), { onerror: () => { document.title = "static" }, src: "/logo.png" }),
};
onkeydown = (event) => { keys[event.key]() };
</script>"""


def show(session: Session, site: Site, body: str | Reply) -> Session:
    """Serves this body or reply at `/`, and loads it in the session."""
    site["/"] = body
    load(session, Traffic(session), Destination(site.url, may_be_blank=True), Deadline(SECONDS))
    return session


def await_title(session: Session, title: str, after: str) -> None:
    """Waits until the page has this title. `after` names the input that should have set it."""
    failure = f"after `{after}` the title did not become {title}"
    poll(lambda: session.eval(probes.TITLE, timeout=SECONDS).text == title, Deadline(10), failure)


def _point(session: Session, at: tuple[int, int], clicks: int) -> None:
    """Moves and clicks the pointer, or skips the test if the driver has none."""
    if not isinstance(session, Pointer):
        pytest.skip("this driver has no Pointer")
    session.point(at, clicks, SECONDS)


def _show_before_fence(session: Session, site: Site) -> Fencing:
    """Opens the page whose keys send requests, with its fence prepared but not yet up."""
    if not isinstance(session, Fencing):
        pytest.skip("this driver has no Fencing")
    site["/read"] = site["/write"] = site["/away"] = "Answered"
    session.prepare_fence(SECONDS)
    show(session, site, _SENDER)
    site.requests.clear()
    return session


def _press(session: Session, keys: str, title: str) -> None:
    """Presses these keys one after the other, and waits for the title that they lead to."""
    if not isinstance(session, Keyboard):
        pytest.skip("this driver has no Keyboard")
    session.press([[key] for key in keys], SECONDS)
    await_title(session, title, f"press {keys}")


def _received(site: Site) -> set[str]:
    """Returns the paths that the page has requested from the site."""
    return {request.target for request in site.requests} - {"/", "/favicon.ico"}


class WebDriverContract(DriverContract):
    """Tests a browser driver on pages that it serves on loopback. Needs the fixture `driver`.

    The tests of `Pointer` and `Fencing` are skipped for a driver without them.
    """

    @pytest.fixture
    def site(self) -> Iterator[Site]:
        with Site() as site:
            yield site

    @pytest.fixture
    def address(self, site: Site) -> str:
        site["/"] = TINY + "<button>Twin</button>" * 2
        return site.url

    @pytest.fixture
    def opened(self, session: Session, site: Site, address: str) -> Session:
        load(session, Traffic(session), Destination(address), Deadline(SECONDS))
        return session

    def test_open_gives_the_final_status_and_address(self, session: Session, site: Site) -> None:
        site["/old"], site["/new"], site["/bare"] = redirect("/new"), Reply("Gone", 410), Reply(status=500)
        landing = session.open(site.url + "/old", timeout=SECONDS)
        assert (landing.url, landing.status) == (site.url + "/new", 410)
        assert session.open(site.url + "/bare", timeout=SECONDS).status == 500

    def test_a_dead_server_is_no_answer(self, session: Session, site: Site) -> None:
        site.stop()
        with pytest.raises(NoAnswerError):
            session.open(site.url, timeout=SECONDS)

    def test_open_times_out_on_a_silent_server(self, session: Session, site: Site) -> None:
        site["/"] = Reply(delay=SECONDS)
        with pytest.raises((NavigationError, DriverTimeoutError)):
            session.open(site.url, timeout=1)

    def test_sizes_are_unrounded(self, session: Session, site: Site) -> None:
        show(session, site, '<button id="odd" class="tiny" style="width: 23.5px"></button>')
        [target] = session.eval(probes.targets(), timeout=SECONDS).targets
        assert (target.element.name, target.box.width, target.box.height) == ("#odd", 23.5, 18)

    def test_axe_runs_in_frames_and_in_a_hostile_page(self, session: Session, site: Site) -> None:
        site["/inner"] = '<button id="inside"></button>'
        script = (
            "define = () => console.error('captured'); define.amd = {}; Array.prototype.toJSON = () => ''"
        )
        body = f'<button id="outside"></button><iframe id="f" title="F" src="/inner"></iframe><script>{script}</script>'
        policy = "default-src 'self' 'unsafe-inline'; require-trusted-types-for 'script'"
        show(session, site, Reply(page(body), headers={"Content-Security-Policy": policy}))
        [rule] = session.a11y(A11yRequest(axe.TAGS), timeout=SECONDS).violations
        assert rule.id == "button-name"
        assert [node.element.name for node in rule.nodes] == ["#outside", "#f >>> #inside"]
        assert session.errors(timeout=SECONDS).count == 0

    def test_errors_are_those_of_scripts_and_of_this_load(self, session: Session, site: Site) -> None:
        script = "console.error('said'); console.warn('no'); Promise.reject(new Error('refused')); throw new Error('thrown')"
        show(session, site, f'<img alt="" src="/none"><script>{script}</script>')
        errors = session.errors(timeout=SECONDS).errors
        assert sorted((error.kind, error.text.split()[-1]) for error in errors) == [
            (ErrorKind.CONSOLE, "said"),
            (ErrorKind.EXCEPTION, "refused"),
            (ErrorKind.EXCEPTION, "thrown"),
        ]
        assert show(session, site, "Quiet").errors(timeout=SECONDS).count == 0

    def test_dialogs_do_not_block(self, session: Session, site: Site) -> None:
        show(session, site, "<script>alert('Hello'); document.title = confirm('Tour?')</script>")
        assert session.eval(probes.TITLE, timeout=SECONDS).text == "false"

    def test_a_phone_is_emulated_and_captured_in_css_pixels(self, driver: Driver, site: Site) -> None:
        phone = DEVICES["Galaxy S25"]
        with driver.session(phone, None, timeout=SECONDS) as session:
            session.set_viewport(phone.screen, timeout=SECONDS)
            assert session.eval(probes.VIEWPORT_WIDTH, timeout=SECONDS) == 360
            show(session, site, '<style>body { margin: 0 }</style><div style="height: 1000px"></div>')
            assert session.eval(probes.SCREEN, timeout=SECONDS).scale == 3
            pictures = [
                session.screenshot(full_page=whole, mask=(), timeout=SECONDS) for whole in (False, True)
            ]
        assert site.requests[0].headers["user-agent"] == phone.user_agent
        assert [struct.unpack(">II", picture[16:24]) for picture in pictures] == [(360, 800), (360, 1000)]

    def test_sessions_share_nothing_and_run_side_by_side(
        self, driver: Driver, device: Device, site: Site
    ) -> None:
        body = "<script>document.title = `[${document.cookie}${localStorage.length}]`; document.cookie = localStorage.a = 'a=1'</script>"

        def title(_: int) -> str:
            with driver.session(device, None, timeout=SECONDS) as session:
                return show(session, site, body).eval(probes.TITLE, timeout=SECONDS).text

        with ThreadPoolExecutor(2) as pool:
            assert list(pool.map(title, range(3))) == ["[0]"] * 3

    def test_a_frozen_page_blocks_no_call_and_no_later_session(
        self, driver: Driver, device: Device, site: Site
    ) -> None:
        site["/frozen"] = "<script>for (;;);</script>"
        with (
            driver.session(device, None, timeout=SECONDS) as session,
            pytest.raises((DriverTimeoutError, NavigationError)),
        ):
            load(session, Traffic(session), Destination(site.url + "/frozen"), Deadline(3))
        with driver.session(device, None, timeout=SECONDS) as session:
            assert show(session, site, "").eval(probes.TITLE, timeout=SECONDS).text == "Test"

    def test_headers_and_cookies_reach_one_origin_or_are_refused(
        self, driver: Driver, device: Device, site: Site
    ) -> None:
        identity = Identity(site.url, headers={"X-Key": "secret"}, cookies={"crumb": "secret"})
        with Site() as other:
            site["/hop"] = redirect(other.url + "/hopped")
            try:
                with driver.session(device, identity, timeout=SECONDS) as session:
                    show(session, site, f'<img alt="" src="/hop"><img alt="" src="{other.url}/direct">')
            except UnsupportedError:
                assert site.requests == []
                return
        requests = site.requests + other.requests
        sent = {r.target: (r.headers.get("x-key"), r.headers.get("cookie")) for r in requests}
        assert sent["/"] == sent["/hop"] == ("secret", "crumb=secret")
        assert sent["/hopped"] == sent["/direct"] == (None, None)

    @pytest.mark.parametrize(
        ("clicks", "events"),
        [
            (0, ["mouseenter"]),
            (1, ["mouseenter", "click"]),
            (2, ["mouseenter", "click", "click", "dblclick"]),
        ],
    )
    def test_the_pointer_moves_and_clicks_at_a_place_in_the_viewport(
        self, session: Session, site: Site, clicks: int, events: list[str]
    ) -> None:
        _point(show(session, site, _POINTER_LOG), (210, 120), clicks)
        await_title(session, "; ".join(f"{event} 210,120" for event in events), "point")

    def test_a_fence_lets_only_static_files_load_until_the_next_open(
        self, session: Session, site: Site
    ) -> None:
        fenced = _show_before_fence(session, site)
        fenced.fence(SECONDS)
        fenced.fence(SECONDS, let_reads_through=True)  # never loosens it
        _press(session, "wrpn", "Test")
        expected = [RequestKind.DATA] * 3 + [RequestKind.PAGE]
        poll(lambda: sorted(fenced.stopped(SECONDS)) == expected, Deadline(10), "not all stops were reported")
        _press(session, "s", "static")
        show(session, site, _SENDER)
        assert _received(site) == {"/logo.png"}
        _press(session, "wr", "read")
        poll(lambda: _received(site) >= {"/read", "/write"}, Deadline(10), "the fence stayed up")

    def test_a_fence_that_lets_reads_through_stops_writes_and_navigations(
        self, session: Session, site: Site
    ) -> None:
        fenced = _show_before_fence(session, site)
        fenced.fence(SECONDS, let_reads_through=True)
        _press(session, "wn", "Test")
        poll(lambda: RequestKind.PAGE in fenced.stopped(SECONDS), Deadline(10), "no stop was reported")
        _press(session, "r", "read")
        assert _received(site) == {"/read"}

    def test_a_fence_that_is_only_prepared_stops_nothing(self, session: Session, site: Site) -> None:
        fenced = _show_before_fence(session, site)
        _press(session, "w", "Test")
        poll(lambda: _received(site) == {"/write"}, Deadline(10), "the write did not arrive")
        assert not fenced.stopped(SECONDS)
