"""Reads an app's pages in a browser, for a login or for links that scripts draw."""

import contextlib
from collections.abc import Iterator

from attrs import evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.records import links_of
from uxgrill.errors import CannotMeasureError
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.http_reader import UnreadableError
from uxgrill.inputs.project import Project
from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import launch_driver
from uxgrill_core.driver import Identity, Session
from uxgrill_core.driver.errors import DriverError, SessionLostError, UnsupportedError
from uxgrill_core.schema import Settings
from uxgrill_core.schema.viewport import PRESETS

SECONDS = 60  # for each call into the browser

_DESKTOP = PRESETS["desktop"]


@contextlib.contextmanager
def open_browser(
    project: Project, identity: Identity, driver: str, browser: str
) -> Iterator["BrowserReader"]:
    """Starts a browser for the project's app. The project's `values` are what a login may type."""
    redact = project.redact.with_secrets(project.values.values())
    project = evolve(project, redact=redact)
    try:
        with (
            launch_driver(driver, browser, insecure=project.manifest.insecure) as running,
            running.session(_DESKTOP, identity, timeout=SECONDS) as session,
        ):
            session.set_viewport(_DESKTOP.screen, timeout=SECONDS)
            context = PageContext(session, project, Settings(), running.engine, _DESKTOP.screen, redact)
            context.prepare_fence()
            yield BrowserReader(context)
    except DriverError as error:
        raise CannotMeasureError(redact(str(error))) from None


@frozen
class BrowserReader:
    """Reads the links of an app's pages in a browser."""

    context: PageContext[Session]

    def open(self, route: str, *, keep_origin: bool = True) -> None:
        destination = Destination(self.context.origin + route, keep_origin=keep_origin, may_be_login=True)
        load(self.context.session, Traffic(self.context.session), destination, Deadline(SECONDS))

    def read(self, route: str) -> PageLinks:
        """Opens a route and reads its links. Raises `UnreadableError`."""
        try:
            self.open(route)
            # The fence stays up until the next page is opened. Nothing is pressed, so it is not essential.
            with self.context.using(Deadline(SECONDS)), contextlib.suppress(UnsupportedError):
                self.context.fence()
            return self.current_page()
        except SessionLostError:
            raise
        except DriverError as error:
            raise UnreadableError(str(error)) from None

    def current_page(self) -> PageLinks:
        self.context.deadline = Deadline(SECONDS)
        try:
            return links_of(self.context)
        except UnsupportedError:
            raise CannotMeasureError("this driver cannot read a page's links") from None
