"""Makes one visit in a clean session, as the persona that it names."""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any
from urllib.parse import unquote

from attrs import asdict, evolve

from uxgrill.collect.failures import DeviceMismatchError, ViewportError, record_begun, skip_for
from uxgrill.collect.full_profile import uses_input
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination, SignedOutError, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.plan import Task
from uxgrill.collect.web.journey import JourneyWalker
from uxgrill.collect.web.personas import Identities
from uxgrill.collect.web.records import find_record, links_of
from uxgrill.collect.web.route import visit_route
from uxgrill.collect.web.visit_inputs import recorded_inputs
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.http_reader import HttpReader
from uxgrill.inputs.project import Project
from uxgrill.inputs.storage_state import tokens_in
from uxgrill.support import log, urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.files import json_text
from uxgrill.support.variables import LOGIN_OTP, LOGIN_PASSWORD, fill_variables, variable_names
from uxgrill_core.driver import Driver, Identity, Recording, Session, Stateful, probes
from uxgrill_core.driver.errors import DriverError, NavigationError, SessionLostError, UnsupportedError
from uxgrill_core.measures.journey import UNPROVEN
from uxgrill_core.schema import Missed, Page, Settings, SkipReason, Visit, VisitObservation, Walk, to_json
from uxgrill_core.schema.manifest import Journey, Persona, Route
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.schema.viewport import PRESETS, Preferences, Viewport
from uxgrill_core.triage.links import acts_on_a_record, signs_out

# A busy browser is slow to open a window, and that is not the page's time.
_SETUP_SECONDS = 60.0

_UNSAFE = (
    "its address looks like an action on a record, so it was not opened; give it as a URL if it is a page"
)


class Collector:
    """Opens each planned route or journey in a browser, and returns what was measured there. Thread-safe."""

    def __init__(
        self, driver: Driver, project: Project, settings: Settings, save: Callable[[str, bytes], None]
    ) -> None:
        self._driver = driver
        self._project = project
        self._settings = settings
        self._save = save
        self._identities = Identities(project)
        self._routes_acted_on: set[Visit] = set()
        self._links_on = functools.cache(self._read_links)
        self._reading_links = threading.Lock()
        self.stopped = threading.Event()
        # A page without the focus draws no focus indicator, and any window that opens takes the focus.
        takes_turns = getattr(driver, "shares_focus", False) and uses_input(settings)
        self._turn = threading.RLock() if takes_turns else contextlib.nullcontext()

    def stop(self) -> None:
        """Ends all visits at once. What they return from then on means nothing."""
        self.stopped.set()
        self._driver.abort()

    def observe(self, task: Task) -> VisitObservation:
        """Makes one visit. A driver's error becomes its skip."""
        visit, clock = task.planned.visit, Deadline(0)
        try:
            observation = self._visit_as_persona(task)
        except DriverError as error:
            skip = skip_for(error, self._project.redact)
            observation = VisitObservation(visit, evolve(skip, has_acted=visit in self._routes_acted_on))
        missed = observation.outcome.detail if isinstance(observation.outcome, Missed) else None
        seconds = round(clock.elapsed, 2)
        log.info("visited", name=visit.name, viewport=visit.viewport, seconds=seconds, missed=missed)
        return observation

    def identity_of(self, persona: str, viewport: Viewport, expired: Identity | None = None) -> Identity:
        """Signs the persona in, unless it is already. An `expired` identity is replaced."""
        return self._identities.get(persona, functools.partial(self._sign_in, viewport), expired)

    def context_for(
        self, persona: str | None, viewport: Viewport
    ) -> AbstractContextManager[PageContext[Session]]:
        """Opens a clean session as this persona, for a visit that is not an audit's."""
        identity = self.identity_of(persona, viewport) if persona else self._project.visitor
        return self._context(viewport, identity)

    def locate(self, route: Route) -> Route:
        """Gives a route with `first_of` its record's address, which is the same for all of its visits."""
        if not route.first_of:
            return route
        base_url, variables = self._project.manifest.base_url, self._project.variables
        paths = (fill_variables(path, variables) for path in (*route.first_of, route.location))
        routes = [urls.route_name(urls.resolve(base_url, path)) for path in paths]
        with self._reading_links:
            found = find_record(routes, functools.partial(self._links_on, route.persona))
        return evolve(route, location=found)

    def _read_links(self, persona: str | None, path: str) -> PageLinks:
        """Reads a list in a session of its own, so that its requests and errors are no part of a visit."""
        destination = Destination.of(Route(path, path, persona), self._project)
        with self.context_for(persona, Viewport("desktop", PRESETS["desktop"])) as context:
            context.deadline = Deadline(self._settings.timeout)
            try:
                load(context.session, Traffic(context.session), destination, context.deadline)
            except NavigationError as error:
                raise type(error)(context.redact(f"its list {path} cannot be read: {error}")) from None
            return links_of(context)

    def _visit_as_persona(self, task: Task) -> VisitObservation:
        """Makes a visit as its persona, if any. A journey that finds itself signed out signs in once more."""
        subject, name = task.subject, task.subject.persona
        identity = self.identity_of(name, task.viewport) if name else self._project.visitor
        if isinstance(subject, Route) and subject.is_listed:
            skip = skip_for_listed_url(subject.location, identity, insecure=self._project.manifest.insecure)
            if skip:
                return VisitObservation(task.planned.visit, skip)
        if isinstance(subject, Route):
            task = evolve(task, subject=self.locate(subject))
        try:
            return self._visit(task, identity)
        except SignedOutError:
            # An earlier journey may have signed out. This one has not acted yet, so it can start again.
            if isinstance(subject, Route) or not (name and self._identities.personas[name].login):
                raise
            return self._visit(task, self.identity_of(name, task.viewport, expired=identity))

    def _visit(self, task: Task, identity: Identity | None) -> VisitObservation:
        """Measures a route or walks a journey in a new session, and redacts what it finds."""

        def before_acting() -> None:
            record_begun(task.planned, self._save)
            if isinstance(task.subject, Route):
                self._routes_acted_on.add(task.planned.visit)

        def save_screenshot(view: str, png: bytes) -> str:
            pictures.append(task.save_screenshot(self._save, view, png))
            return pictures[-1]

        pictures: list[str] = []
        can_be_carried_over = isinstance(task.subject, Route) and task.subject.is_only_loaded
        if identity and _types_password(task.subject):
            identity = evolve(identity, types_password=True)
        with self._context(task.viewport, identity) as context:
            with context.using(Deadline(_SETUP_SECONDS)):
                context.prepare_fence()
                if can_be_carried_over and isinstance(context.session, Recording):
                    context.session.start_recording(context.deadline.left)
            if self._settings.screenshots:
                context.save_screenshot = save_screenshot
            outcome: Page | Walk | Missed
            if isinstance(task.subject, Journey):
                persona = self._identities.personas.get(task.subject.persona or "")
                outcome = JourneyWalker(context, task.subject, persona).walk(before_acting)
            else:
                outcome = visit_route(context, task.subject, before_acting)
            if can_be_carried_over:
                inputs = recorded_inputs(context, task, identity, self._driver.description, pictures)
                self._save(
                    task.planned.inputs_path,
                    json_text(to_json(map_outside_text(inputs, context.redact))).encode(),
                )
        observation = VisitObservation(task.planned.visit, outcome, tuple(context.notes))
        return map_outside_text(observation, context.redact)

    def _sign_in(self, viewport: Viewport, persona: Persona, identity: Identity) -> dict[str, Any]:
        """Walks a persona's login, and returns the cookies and storage that it leaves."""
        assert persona.login
        with self._context(viewport, evolve(identity, types_password=True)) as context:
            if not isinstance(context.session, Stateful):
                raise UnsupportedError("this driver cannot keep a sign-in")
            try:
                walk = JourneyWalker(context, persona.login, persona).walk()
            except NavigationError as error:
                raise type(error)(f"the login of {persona.name} failed: {error}") from None
            if not walk.reached:
                causes = [f"step {step.index}: {step.error}" for step in walk.steps if step.error]
                unseen = UNPROVEN if walk.is_unproven else "its success never showed"
                cause = causes[0] if causes else f"{unseen}; check the credentials"
                raise NavigationError(f"the login of {persona.name} failed: {cause}")
            return context.session.storage_state(timeout=self._settings.timeout)

    @contextlib.contextmanager
    def _context(self, viewport: Viewport, identity: Identity | None) -> Iterator[PageContext[Session]]:
        """Opens a clean session, and verifies its width and preferences before a page can affect them."""
        if viewport.device is None:
            raise DeviceMismatchError("the device is unknown")
        screen = viewport.device.screen
        with self._turn, self._driver.session(viewport.device, identity, timeout=_SETUP_SECONDS) as session:
            deadline = Deadline(_SETUP_SECONDS)
            try:
                session.set_viewport(screen, timeout=deadline.left)
                width = session.eval(probes.VIEWPORT_WIDTH, timeout=deadline.left)
            except SessionLostError:
                raise
            except DriverError as error:
                raise ViewportError(str(error)) from None
            if width != (expected := viewport.expected_width or screen.width):
                raise DeviceMismatchError(f"it is {width} px wide, not {expected}")
            _check_preferences(session, viewport.device.preferences, deadline)
            tokens = tokens_in(identity.storage_state) if identity and identity.storage_state else []
            redact = self._project.redact.with_secrets(tokens)
            context = PageContext(session, self._project, self._settings, self._driver.engine, screen, redact)
            context.stopped, context.preferences = self.stopped, viewport.device.preferences
            yield context


def _types_password(subject: Journey | Route) -> bool:
    return any({LOGIN_PASSWORD, LOGIN_OTP} & set(variable_names(step.text)) for step in subject.steps)


def _check_preferences(session: Session, wanted: Preferences, deadline: Deadline) -> None:
    """Raises if the browser ignores a preference, or a light page could be reported as the dark one."""
    if wanted == Preferences():
        return
    try:
        found = session.eval(probes.PREFERENCES, timeout=deadline.left)
    except UnsupportedError:
        found = Preferences()
    actual = asdict(found)
    if ignored := [name for name, value in asdict(wanted).items() if value and actual[name] != value]:
        names = ", ".join(name.replace("_", " ") for name in ignored)
        raise DeviceMismatchError(f"this browser cannot emulate its {names}")


def skip_for_listed_url(url: str, identity: Identity | None, *, insecure: bool) -> Missed | None:
    """The skip for an address from a sitemap that no browser should open. None for one to visit.

    Only the server can tell a file: `/topics/node.js` may be a page.
    """
    route = urls.route_name(url)
    if acts_on_a_record(unquote(route)):
        return Missed(SkipReason.ROUTE_UNREACHABLE, _UNSAFE)
    if identity and signs_out(unquote(route)):
        return Missed(SkipReason.ROUTE_UNREACHABLE, "it would sign the persona out, so it was not opened")
    if kind := HttpReader(urls.origin_of(url), identity, insecure=insecure).file_type(route):
        return Missed(SkipReason.ROUTE_UNREACHABLE, f"it answers as a file ({kind})", is_file=True)
    return None
