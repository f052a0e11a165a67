"""The logic of long runs, on a driver that needs no browser. Real ones are in the other folders."""

import contextlib
import json
from collections import Counter

import pytest

import uxgrill
from uxgrill.collect.page import settle
from uxgrill.commands.audit import job
from uxgrill_core.driver import DriverUnavailableError, Landing, SessionLostError, UnsupportedError, probes
from uxgrill_core.schema import Title, Widths

BASE = "http://localhost:8000"


class Browsers:
    """Every page overflows. `on_open[path]` is called as that page opens, and may raise."""

    def __init__(self):
        self.on_open = {}
        self.on_act = lambda: None
        self.opened = Counter()
        self.launched = []
        self.can_launch = True

    @contextlib.contextmanager
    def launch(self):
        if not self.can_launch:
            raise DriverUnavailableError("no browser was found", "install one")
        assert all(browser.is_dead for browser in self.launched)
        self.launched.append(browser := Browser(self))
        try:
            yield browser
        finally:
            browser.abort()

    def crash(self):
        self.launched[-1].abort()


class Browser:
    engine = description = "chromium"

    def __init__(self, browsers):
        self.browsers = browsers
        self.is_dead = False
        self.sessions = 0

    def abort(self):
        self.is_dead = True

    def check(self):
        if self.is_dead:
            raise SessionLostError("the browser crashed")

    @contextlib.contextmanager
    def session(self, device, identity, *, timeout):
        self.check()
        self.sessions += 1
        yield Session(self, device.screen.width)


class Session:
    def __init__(self, browser, width):
        self._browser, self._width, self._url = browser, width, "about:blank"
        self._text = ""

    def set_viewport(self, screen, *, timeout):
        self._browser.check()

    def open(self, url, *, timeout):
        self._url, path = url, "/" + url.split("/", 3)[3]
        self._browser.browsers.opened[path] += 1
        self._browser.browsers.on_open.get(path, lambda: None)()
        self._browser.check()
        return Landing(url, 200)

    def eval(self, probe, *, timeout):
        self._browser.check()
        answers = {
            probes.VIEWPORT_WIDTH.name: self._width,
            probes.STATE.name: probes.PageState(self._url),
            probes.OVERFLOW.name: Widths(2000.0, float(self._width), 2000.0),
            probes.TITLE.name: Title("Test"),
            probes.VISIBLE_TEXT.name: self._text,
            probes.SHOWN_FRAMES.name: [],
        }
        if probe.name not in answers:
            raise UnsupportedError(probe.name)
        return answers[probe.name]

    def errors(self, *, timeout):
        raise UnsupportedError("errors")

    def screenshot(self, *, full_page, mask, timeout):
        return self._url.encode()

    def count(self, query, *, visible, timeout):
        return 1

    def act(self, action, *, timeout):
        self._browser.browsers.on_act()
        self._text = "Thanks"
        self._browser.check()

    def storage_state(self, *, timeout):
        return {"cookies": [], "origins": []}


@pytest.fixture
def browsers(monkeypatch):
    monkeypatch.setattr(job, "driver_launcher", lambda *_: made.launch)
    monkeypatch.setattr(settle, "QUIET_SECONDS", 0)
    monkeypatch.setattr(settle, "POLL_SECONDS", 0.001)
    made = Browsers()
    return made


@pytest.fixture
def audit(browsers):
    """Of this many pages, named /0, /1 and so on, or else of the manifest."""

    def run(pages=0, base=BASE, **options):
        usual = {"only": "horizontal-overflow", "viewports": "desktop", "workers": 1}
        return uxgrill.audit([f"{base}/{number}" for number in range(pages)], **usual | options)

    return run


@pytest.fixture
def audit_journeys(audit, tmp_path):
    """Each journey is a name and its further keys, and starts at a page of that name."""

    def run(journeys, personas=({"name": "ann"}, {"name": "bob"}), **options):
        listed = [
            {"name": name, "start": f"/{name}", "steps": ["press Enter"], "success": "Thanks", **keys}
            for name, keys in journeys.items()
        ]
        manifest = {"base-url": BASE, "build": "prod", "personas": personas, "journeys": listed}
        (tmp_path / "uxgrill.yaml").write_text(json.dumps(manifest))
        return audit(only="journey-failed", screenshots=False, **options)

    return run
