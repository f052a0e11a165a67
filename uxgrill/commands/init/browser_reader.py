"""What plain requests cannot do: sign in, and read an app that draws its links with scripts."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.commands.init.signing_in import RecordedLogin, SignIn
from uxgrill.errors import CannotMeasureError
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.http_reader import UnreadableError
from uxgrill.inputs.project import Project
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import launch_driver
from uxgrill_core.driver import (
    DriverError,
    Identity,
    NavigationError,
    Probe,
    Session,
    SessionLostError,
    Stateful,
    UnsupportedError,
    probes,
)
from uxgrill_core.measures.page.wording import SIGNS_IN
from uxgrill_core.schema import Build, Settings
from uxgrill_core.schema.manifest import Manifest
from uxgrill_core.schema.viewport import PRESETS

_SECONDS = 60
_DESKTOP = PRESETS["desktop"]
_MARKUP = Probe("markup", str)


@contextlib.contextmanager
def open_browser(
    origin: str, driver: str, browser: str, *, insecure: bool = False, providers: tuple[str, ...] = ()
) -> Iterator["BrowserReader"]:
    try:
        with (
            launch_driver(driver, browser, insecure=insecure) as running,
            running.session(
                _DESKTOP, Identity(origin, types_password=True, providers=providers), timeout=_SECONDS
            ) as session,
        ):
            session.set_viewport(_DESKTOP.screen, timeout=_SECONDS)
            project, settings = Project(Path.cwd(), Manifest(origin, Build.PROD), ""), Settings()
            context = PageContext(session, project, settings, running.engine, _DESKTOP.screen, project.redact)
            context.prepare_fence()
            yield BrowserReader(origin, context)
    except DriverError as error:
        raise CannotMeasureError(str(error)) from None


@frozen
class BrowserReader:
    """Reads the links of an app's pages in a browser, and signs in to it."""

    origin: str
    _context: PageContext[Session]

    def read(self, route: str) -> PageLinks:
        session, destination = self._context.session, Destination(self.origin + route, may_be_login=True)
        try:
            load(session, Traffic(session), destination, Deadline(_SECONDS))
            # It stays up until the next page is opened. Nothing is pressed, so a page may do without it.
            with self._context.using(Deadline(_SECONDS)), contextlib.suppress(UnsupportedError):
                self._context.fence()
            return self.outline()
        except SessionLostError:
            raise
        except DriverError as error:
            raise UnreadableError(str(error)) from None

    def outline(self) -> PageLinks:
        self._context.deadline = Deadline(_SECONDS)
        try:
            return PageLinks(self._context.ask(probes.STATE).url, self._context.ask(_MARKUP))
        except UnsupportedError:
            raise CannotMeasureError("this driver cannot read a page's links") from None

    def identity(self) -> Identity:
        """The browser's signed-in state, for plain HTTP requests to use."""
        session = self._context.session
        state = session.storage_state(timeout=_SECONDS) if isinstance(session, Stateful) else None
        return Identity(self.origin, state)

    def sign_in(self, start: str, providers: tuple[str, ...]) -> RecordedLogin:
        """At the start page, or at the one that its sign-in link leads to."""
        sign_in = SignIn(self._context.session, self._context.engine, _DESKTOP.screen, self.origin, providers)
        try:
            has_form = sign_in.has_form(start)
            if not has_form and urls.origin_of((page := self.outline()).url) == self.origin:
                links = (link for link in page.links if SIGNS_IN.search(f"{link.href} {link.look.words}"))
                if onward := next(filter(None, map(page.route_of, links)), None):
                    start, has_form = onward, sign_in.has_form(onward)
        except NavigationError as error:
            raise UnreadableError(str(error)) from None
        if not has_form:
            raise CannotMeasureError(f"{start} has no form to sign in with; give init the login page's URL")
        return sign_in.walk(start)
