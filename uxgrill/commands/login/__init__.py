"""Lets a person sign in, in a real window, and saves the app's part of that sign-in."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from uxgrill.collect.page.settle import parsed_page, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.personas import declared_identity
from uxgrill.collect.web.success import Match, Success
from uxgrill.commands.login.own_state import own_state, source_ports
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project
from uxgrill.runs.serving import running_app
from uxgrill.support import patterns, urls
from uxgrill.support.certificates import explaining_refusal
from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import driver_launcher
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.gitignore import ignore_in_git
from uxgrill.support.paths import path_within
from uxgrill.support.variables import fill_in
from uxgrill_core.driver import DriverError, Networked, Session, SessionLostError, Stateful, UnsupportedError
from uxgrill_core.schema.manifest import Persona
from uxgrill_core.schema.viewport import PRESETS

_SECONDS = 60
_POLL_SECONDS = 0.3


@frozen
class Person:
    """Whoever signs in. They set `says_done`, and `is_gone` once they no longer can."""

    tell: Callable[[str], None]
    says_done: threading.Event
    is_gone: threading.Event


@frozen
class SavedLogin:
    persona: str
    file: Path
    cookies: int
    hosts: tuple[str, ...]


def login(
    name: str | None,
    person: Person,
    *,
    manifest: Path | None,
    base_url: str | None,
    success: str | None,
    driver: str,
    browser: str,
    insecure: bool,
    reuse_server: bool,
) -> SavedLogin:
    """Ends when the person says so, or when `success` shows in the app."""
    if (path := manifest or find_manifest()) is None:
        raise InputError("there is no uxgrill.yaml here; give --manifest, or write one with `uxgrill init`")
    project = read_manifest(path, base_url=base_url, reads_states=False)
    persona = _chosen(project, name)
    assert persona.state_file
    try:
        patterns.compile_pattern(success or "")
    except ValueError as error:
        raise InputError(f"--success {error}") from None
    launch = driver_launcher(driver, browser, None, insecure or project.manifest.insecure, headed=True)
    unlisted = evolve(project, manifest=evolve(project.manifest, route_lists=()))
    with running_app(unlisted, reuse=reuse_server) as app:
        identity = declared_identity(app.project, persona)
        try:
            with (
                launch() as running,
                running.session(PRESETS["desktop"], identity, timeout=_SECONDS) as session,
            ):
                state = _signed_in(session, app.project, persona, person, success)
        except SessionLostError:
            raise CannotMeasureError("the window was closed, so nothing was saved") from None
        except DriverError as error:
            raise CannotMeasureError(project.redact(str(error))) from None
    file = path_within(project.root, persona.state_file)
    ignore_in_git(project.root, "/" + file.resolve().relative_to(project.root.resolve()).as_posix())
    write_atomically(file, json_text(state, indent=1).encode(), private=True)
    hosts = {cookie["domain"] for cookie in state["cookies"]}
    hosts |= {urls.web_url(stored["origin"]).hostname for stored in state["origins"]}
    return SavedLogin(persona.name, file, len(state["cookies"]), tuple(sorted(hosts)))


def _chosen(project: Project, name: str | None) -> Persona:
    personas = project.manifest.personas
    fitting = [one for one in personas if one.state_file and name in (None, one.name)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise InputError(f"name the persona to sign in as: {', '.join(one.name for one in fitting)}")
    name = name or (personas[0].name if personas else "user")
    raise InputError(
        f"{project.file}: has no persona {name} with a file to save in. Give it one, "
        f"as in `personas: [{{name: {name}, storage-state: .uxgrill/login.json}}]`, and its routes"
    )


def _signed_in(
    session: Session, project: Project, persona: Persona, person: Person, pattern: str | None
) -> dict[str, Any]:
    if not isinstance(session, Stateful):
        raise UnsupportedError("this driver cannot keep a sign-in")
    manifest, traffic = project.manifest, Traffic(session)
    origin = urls.origin_of(manifest.base_url or "")
    routes = (route.location for route in manifest.routes if route.persona == persona.name)
    start = persona.login.start if persona.login else next(routes, "")
    with explaining_refusal():
        session.open(urls.resolve(manifest.base_url, fill_in(start, project.variables)), timeout=_SECONDS)
    settle(session, traffic, Deadline(_SECONDS))
    person.tell(f"Sign in as {persona.name} in the window. Leave it open, and then press Enter here.")
    _await_person(session, origin, person, Success(session, pattern, _SECONDS) if pattern else None)
    settle(session, traffic, Deadline(_SECONDS))
    requests = session.requests() if isinstance(session, Networked) else ()
    ports = source_ports(session, _SECONDS)
    state = own_state(session.storage_state(timeout=_SECONDS), origin, persona.providers, requests, ports)
    if not state["cookies"] and not state["origins"]:
        raise CannotMeasureError(
            f"{origin} has set no cookie and stored nothing, so there is no sign-in to save"
        )
    return state


def _await_person(session: Session, origin: str, person: Person, success: Success | None) -> None:
    def place() -> str:
        return urls.origin_of(parsed_page(session, Deadline(_SECONDS)).url)

    if success and place() == origin:
        success.note_the_start()
    while True:
        # Read in this order, so that a last Enter before the input's end is not lost.
        is_gone, says_done, here = person.is_gone.is_set(), person.says_done.is_set(), place()
        if here == origin and (says_done or (success and success.look() is Match.NEW)):
            return
        if says_done:
            person.says_done.clear()
            person.tell(f"The window is still on {here}. Go on to the app, and press Enter again.")
        if is_gone and not success:
            raise CannotMeasureError(
                "there is no terminal to press Enter in; give --success with a text of the app"
            )
        time.sleep(_POLL_SECONDS)
