"""What plain requests cannot do: sign in, and read an app that draws its links with scripts."""

import contextlib
from collections.abc import Iterator

from uxgrill.collect.page.fence import prepare_fence, raise_fence
from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.commands.init.login_forms import SIGNS_IN
from uxgrill.commands.init.signing_in import Login, SignIn
from uxgrill.errors import CannotMeasureError
from uxgrill.inputs.html_links import Outline
from uxgrill.inputs.plain_reader import UnreadableError
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import launch_driver
from uxgrill.web.session import WebSession
from uxgrill_core.driver import (
    DriverError,
    Identity,
    NavigationError,
    Session,
    SessionLostError,
    Stateful,
    UnsupportedError,
    probes,
)
from uxgrill_core.schema.viewport import PRESETS

_SECONDS = 60
_DESKTOP = PRESETS["desktop"]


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
            yield BrowserReader(origin, session, running.engine)
    except DriverError as error:
        raise CannotMeasureError(str(error)) from None


class BrowserReader:
    def __init__(self, origin: str, session: Session, engine: str) -> None:
        self.origin = origin
        self._session = session
        self._engine = engine
        prepare_fence(session, Deadline(_SECONDS))

    def read(self, route: str) -> Outline:
        destination = Destination(self.origin + route, may_be_login=True)
        try:
            load(self._session, Traffic(self._session), destination, Deadline(_SECONDS))
            with contextlib.suppress(UnsupportedError):  # nothing is pressed or clicked
                raise_fence(self._session, Deadline(_SECONDS))  # until the next page is opened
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

    def identity(self) -> Identity:
        """The browser's signed-in state, for plain HTTP requests to use."""
        state = self._session.storage_state(timeout=_SECONDS) if isinstance(self._session, Stateful) else None
        return Identity(self.origin, state)

    def sign_in(self, start: str, providers: tuple[str, ...]) -> Login:
        """At the start page, or at the one that its sign-in link leads to."""
        sign_in = SignIn(self._session, self._engine, _DESKTOP.screen, self.origin, providers)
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
