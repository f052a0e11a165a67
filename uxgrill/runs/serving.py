"""Keeps the app running for as long as a command needs it: serves its folder, or runs its start command."""

import contextlib
import time
from collections.abc import Callable, Container, Iterator
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from uxgrill.collect.web.personas import declared_identity
from uxgrill.collect.web.supervisor import Launch
from uxgrill.errors import CannotMeasureError, named
from uxgrill.inputs.design import read_design
from uxgrill.inputs.listed_routes import with_listed_routes
from uxgrill.inputs.project import Project
from uxgrill.inputs.site_folder import is_single_page
from uxgrill.support import log, urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import ClientCertificate, DriverError
from uxgrill_core.schema import Settings
from uxgrill_core.schema.manifest import RouteListSource, StartCommand
from uxgrill_core.triage.plain_text import one_line

if TYPE_CHECKING:
    from uxgrill.support.app_process import AppProcess

_POLL_SECONDS = 0.2
_CHECK_SECONDS = 30.0
_FIRST_CHECK_SECONDS = 3.0
_PAGE_BYTES = 2**20
# Nothing answers, or the app or a proxy in front of it says that it is not up yet.
_NOT_READY = (None, 0, 502, 503, 504)


@frozen
class RunningApp:
    """An app that is up. `project` has its address and all of its routes.

    `exit_warning` returns a message if the start command has ended.
    """

    project: Project
    exit_warning: Callable[[], str | None] = lambda: None


@contextlib.contextmanager
def running_app(
    project: Project, *, reuse: bool = False, launch: Launch | None = None, settings: Settings | None = None
) -> Iterator[RunningApp]:
    """Brings the app up for the block, and reads its lists of routes.

    With `reuse`, a server that already answers is taken for the app. `launch` and `settings` are used to sign
    in as a persona, if a list has to be read as one.
    """
    manifest = project.manifest
    with contextlib.ExitStack() as stack:
        app = RunningApp(project)
        if (site := manifest.folder) and site.is_served:
            from uxgrill.support.folder_server import FolderServer

            folder = project.root / site.path
            server = FolderServer(folder, site.base_path, single_page=is_single_page(folder))
            url = stack.enter_context(server).origin + site.base_path
            app = RunningApp(evolve(project, manifest=evolve(manifest, base_url=url)))
        elif manifest.start and manifest.base_url:
            start = started_app(manifest.start, manifest.base_url, project, reuse=reuse)
            app = RunningApp(project, stack.enter_context(start))
        yield evolve(app, project=_with_route_lists(app.project, launch, settings or Settings()))


def _with_route_lists(project: Project, launch: Launch | None, settings: Settings) -> Project:
    """Returns the project with the routes of its route lists added, after signing in where needed."""
    manifest = project.manifest
    if not manifest.route_lists:
        return project
    fetched = (one for one in manifest.route_lists if one.source is not RouteListSource.FOLDER)
    readers = {listing.template.persona for listing in fetched}
    project = signed_in(project, readers, launch, settings) if launch else project
    identities = {persona.name: declared_identity(project, persona) for persona in manifest.personas}
    for name, identity in project.signed_in.items():
        if isinstance(identity, DriverError):
            raise CannotMeasureError(project.redact(str(identity)))
        identities[name] = identity
    whole = with_listed_routes(project, identities)
    return evolve(whole, manifest=evolve(whole.manifest, design=read_design(whole.root, whole.manifest)))


def signed_in(
    project: Project, personas: Container[str | None], launch: Launch, settings: Settings
) -> Project:
    """Returns the project with these personas signed in. It starts a browser only if a login is left to walk.

    A login that fails is kept as its error, since a second try could lock the account.
    """
    known, viewport = dict(project.signed_in), (settings.viewports or project.manifest.viewports)[0]
    names = [one.name for one in project.manifest.personas if one.login and one.name in personas]
    if not (names := [name for name in names if name not in known]):
        return project
    from uxgrill.collect.web.collector import Collector

    try:
        with launch() as driver:
            collector = Collector(driver, project, settings, lambda path, data: None)
            for name in names:
                try:
                    known[name] = collector.identity_of(name, viewport)
                except DriverError as error:
                    known[name] = error
    except DriverError as error:
        raise CannotMeasureError(project.redact(str(error))) from None
    return evolve(project, signed_in=known)


@contextlib.contextmanager
def started_app(
    start: StartCommand, url: str, project: Project, *, reuse: bool
) -> Iterator[Callable[[], str | None]]:
    """Runs the start command during the block, and first waits until the app answers at `url`.

    Yields a function that returns a message if the command has ended. A server that already answers is
    refused, unless `reuse` is set.
    """
    from uxgrill.support.app_process import running_command

    redact, certificate = project.redact, project.visitor.certificate if project.visitor else None
    if _status_of(url, _FIRST_CHECK_SECONDS, certificate) is not None:
        if not reuse:
            raise CannotMeasureError(
                f"something already answers at {urls.origin_of(url)}, and it may be an older build. "
                f"Stop it, or give {named('reuse_server=True')} to use it in place of start-command"
            )
        yield lambda: None
        return
    log.info("starting the app")
    with running_command(start.command, project.root) as app:

        def exit_warning() -> str | None:
            if (code := app.exit_code) is None:
                return None
            return _with_output(f"start-command ended with code {code}", app, redact)

        deadline = Deadline(start.timeout)
        while (status := _status_of(url, min(_CHECK_SECONDS, deadline.left), certificate)) in _NOT_READY:
            if cause := exit_warning():
                raise CannotMeasureError(f"the app did not start: {cause}")
            if deadline.passed:
                answer = f"still answers HTTP {status}" if status else "gave no answer"
                problem = f"{urls.origin_of(url)} {answer} after the start-timeout of {start.timeout} s"
                raise CannotMeasureError(_with_output(f"the app did not start: {problem}", app, redact))
            time.sleep(_POLL_SECONDS)
        log.info("the app answers", seconds=round(deadline.elapsed, 1))
        try:
            yield exit_warning
        except CannotMeasureError as error:
            raise CannotMeasureError("\n".join(filter(None, (str(error), exit_warning())))) from None


def _status_of(url: str, seconds: float, certificate: ClientCertificate | None) -> int | None:
    """Returns the URL's HTTP status: 0 if a server listens but gives none, and None if nothing listens."""
    from uxgrill.support.http import NetworkError, NotSentError, TooLargeError, fetch

    try:
        # Nothing is sent, and nothing of the answer is used, so the server's certificate does not matter.
        return fetch(url, timeout=seconds, limit=_PAGE_BYTES, insecure=True, certificate=certificate).status
    except TooLargeError:
        return 200
    except NetworkError as error:
        return None if isinstance(error, NotSentError) else 0


def _with_output(problem: str, app: "AppProcess", redact: Callable[[str], str]) -> str:
    """Adds the last lines of the app's output to an error message, without secrets."""
    lines = [f"  {one_line(redact(line), 300)}" for line in app.last_lines()]
    return "\n".join([f"{problem}. Its output ends:", *lines]) if lines else f"{problem}, and printed nothing"
