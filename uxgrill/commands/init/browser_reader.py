"""What plain requests cannot do: sign in, and read an app that draws its links with scripts."""

import contextlib
import re
import threading
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.fence import prepare_fence, raise_fence
from uxgrill.collect.page.load import Destination, load, was_redirected
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.journey import Walker
from uxgrill.errors import CannotMeasureError
from uxgrill.inputs.html_links import Outline
from uxgrill.inputs.plain_reader import UnreadableError
from uxgrill.inputs.project import Project
from uxgrill.inputs.steps import parse_step
from uxgrill.support import patterns, urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import launch_driver
from uxgrill.support.redaction import Redactor
from uxgrill.web.session import WebSession
from uxgrill_core.driver import (
    DriverError,
    Identity,
    Session,
    SessionLostError,
    Stateful,
    UnsupportedError,
    probes,
)
from uxgrill_core.schema import Build, Settings
from uxgrill_core.schema.manifest import Journey, Manifest, Persona
from uxgrill_core.schema.viewport import PRESETS

_SECONDS = 60
_DESKTOP = PRESETS["desktop"]
_LEADS_TO_A_LOGIN = re.compile(r"(log|sign)[\W_]?[io]n\b", re.IGNORECASE)


@frozen
class Login:
    """One that has been seen to work, as a manifest words it. `page` is the path of its form."""

    page: str
    start: str
    steps: tuple[str, ...]
    success: str


@contextlib.contextmanager
def open_browser(
    origin: str, driver: str, browser: str, *, insecure: bool = False
) -> Iterator["BrowserReader"]:
    try:
        with (
            launch_driver(driver, browser, insecure=insecure) as running,
            running.session(_DESKTOP, Identity(origin, types_password=True), timeout=_SECONDS) as session,
        ):
            session.set_viewport(_DESKTOP.screen, timeout=_SECONDS)
            yield BrowserReader(origin, session, running.engine)
    except DriverError as error:
        raise CannotMeasureError(str(error)) from None


class BrowserReader:
    def __init__(self, origin: str, session: Session, engine: str) -> None:
        self.origin = origin
        self._session = session
        self._engine = engine
        self._is_signed_in = False

    def read(self, route: str) -> Outline:
        destination = Destination(self.origin + route, may_be_login=True)
        try:
            load(self._session, Traffic(self._session), destination, Deadline(_SECONDS))
            if self._is_signed_in:  # until the next page is opened
                with contextlib.suppress(UnsupportedError):  # nothing is pressed or clicked
                    raise_fence(self._session, Deadline(_SECONDS))
            return self.outline()
        except SessionLostError:
            raise
        except DriverError as error:
            raise UnreadableError(str(error)) from None

    def outline(self) -> Outline:
        if not isinstance(self._session, WebSession):
            raise CannotMeasureError("this driver cannot read a page's links")
        html = self._session.realm.evaluate("document.documentElement.outerHTML", timeout=_SECONDS)
        return Outline(self._session.eval(probes.STATE, timeout=_SECONDS).url, str(html))

    def cookies(self) -> dict[str, str]:
        state = self._session.storage_state(timeout=_SECONDS) if isinstance(self._session, Stateful) else {}
        host = f".{urls.web_url(self.origin).hostname}"
        own = (c for c in state.get("cookies", ()) if host.endswith("." + c["domain"].removeprefix(".")))
        return {cookie["name"]: cookie["value"] for cookie in own}

    def sign_in(self, start: str, user: str, password: str) -> Login:
        """Walks the very steps that the manifest will hold."""
        start, page = self._login_page(start)
        assert page.login
        fields = ((page.login.user, "LOGIN_EMAIL"), (page.login.password, "LOGIN_PASSWORD"))
        steps = (*(f"fill '{field}' ${{{name}}}" for field, name in fields if field), "press Enter")
        before, form_path = self._lines(), urls.route_name(page.url).partition("?")[0]
        # A success that shows from the start is looked for after the last step only.
        walk = Journey("login", start, tuple(map(parse_step, steps)), success=".")
        persona = Persona("user", email_variable="user", password_variable="password", login=walk)
        redact = Redactor([user, password])
        manifest = Manifest(self.origin, Build.PROD)
        project = Project(
            Path.cwd(), manifest, "", values={"user": user, "password": password}, redact=redact
        )
        context = PageContext(
            self._session, project, Settings(), self._engine, _DESKTOP.screen, redact, threading.Event()
        )
        errors = [
            step.error for step in Walker(context, walk, persona).walk(Deadline(_SECONDS)).steps if step.error
        ]
        state = self._session.eval(probes.STATE, timeout=_SECONDS)
        if errors or state.password_field or urls.origin_of(state.url) != self.origin:
            cause = errors[0] if errors else "it did not lead into the app; check the user and the password"
            raise CannotMeasureError(f"the login at {start} failed: {cause}")
        prepare_fence(self._session, Deadline(_SECONDS))
        self._is_signed_in = True
        if was_redirected(page.url, state.url):
            path = re.sub(r"\d+", r"\\d+", patterns.literal(urls.route_name(state.url).partition("?")[0]))
            return Login(form_path, start, steps, f"^https?://[^/]+{path}([?#]|$)")
        fresh = (
            line for line in self._lines() if line not in before and user not in line and password not in line
        )
        if (sign := next((line for line in fresh if re.fullmatch(r"\D{4,60}", line)), None)) is None:
            raise CannotMeasureError(
                f"the login at {start} changed nothing that shows; write its steps by hand"
            )
        return Login(form_path, start, steps, patterns.literal(sign))

    def _login_page(self, start: str) -> tuple[str, Outline]:
        """The start page, or the one that its sign-in link leads to."""
        page = self.read(start)
        if not page.login:
            links = (
                link for link in page.links if _LEADS_TO_A_LOGIN.search(f"{link.href} {link.look.words}")
            )
            if onward := next(filter(None, map(page.route_of, links)), None):
                start, page = onward, self.read(onward)
        if not page.login:
            raise CannotMeasureError(
                f"{start} has no form with one password field; give init the login page's URL"
            )
        return start, page

    def _lines(self) -> list[str]:
        return [
            line.strip()
            for line in re.split("[\n\t]", self._session.eval(probes.VISIBLE_TEXT, timeout=_SECONDS))
        ]
