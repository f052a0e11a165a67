"""Lets a person sign in, in a real window, and saves the app's part of that sign-in."""

import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from uxgrill.collect.page.settle import parsed_page, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.personas import declared_identity
from uxgrill.collect.web.success import Match, Success
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project
from uxgrill.inputs.storage_state import domain_matches
from uxgrill.runs.serving import running_app
from uxgrill.support import patterns, urls
from uxgrill.support.access import explaining_refusals
from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import driver_launcher
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.gitignore import ignore_in_git
from uxgrill.support.paths import path_within
from uxgrill.support.variables import fill_variables
from uxgrill.web import WebSession
from uxgrill_core.driver import Networked, Request, RequestKind, Session, Stateful
from uxgrill_core.driver.errors import DriverError, SessionLostError, UnsupportedError
from uxgrill_core.schema.manifest import Persona
from uxgrill_core.schema.viewport import PRESETS

_SECONDS = 60
_POLL_SECONDS = 0.3
_DESKTOP = PRESETS["desktop"]

# The port from which each cookie was set, by the cookie's domain, name and path.
_SourcePorts = dict[tuple[str, str, str | None], int]


@frozen
class LoginConsole:
    """The terminal of the person who signs in: a way to print to it, and the events of its input."""

    tell: Callable[[str], None]
    pressed_enter: threading.Event
    input_closed: threading.Event


@frozen
class SavedLogin:
    """A summary of a saved sign-in: whose it is, its file, its number of cookies, and its hosts."""

    persona: str
    file: Path
    cookies: int
    hosts: tuple[str, ...]


def login(
    console: LoginConsole,
    persona: str | None = None,
    *,
    manifest: Path | None = None,
    base_url: str | None = None,
    success: str | None = None,
    driver: str,
    browser: str,
    insecure: bool,
    reuse_server: bool,
) -> SavedLogin:
    """Opens a browser window for a person to sign in, and saves the app's cookies and storage for a persona.

    It saves when the person says that they are done, or when `success` shows in the app.
    """
    if (path := manifest or find_manifest()) is None:
        raise InputError("there is no uxgrill.yaml here; give --manifest, or write one with `uxgrill init`")
    project = read_manifest(path, base_url=base_url, reads_states=False)
    chosen = _choose_persona(project, persona)
    assert chosen.state_file
    with as_input_error("--success"):
        patterns.compile_pattern(success or "")
    launch = driver_launcher(driver, browser, None, insecure or project.manifest.insecure, headed=True)
    unlisted = evolve(project, manifest=evolve(project.manifest, route_lists=()))
    with running_app(unlisted, reuse=reuse_server) as app:
        identity = declared_identity(app.project, chosen)
        try:
            with launch() as running, running.session(_DESKTOP, identity, timeout=_SECONDS) as session:
                state = _sign_in_by_hand(session, app.project, chosen, console, success)
        except SessionLostError:
            raise CannotMeasureError("the window was closed, so nothing was saved") from None
        except DriverError as error:
            raise CannotMeasureError(project.redact(str(error))) from None
    file = path_within(project.root, chosen.state_file)
    ignore_in_git(project.root, "/" + file.resolve().relative_to(project.root.resolve()).as_posix())
    write_atomically(file, json_text(state, indent=1).encode(), private=True)
    hosts = {cookie["domain"] for cookie in state["cookies"]}
    hosts |= {urls.web_url(stored["origin"]).hostname for stored in state["origins"]}
    return SavedLogin(chosen.name, file, len(state["cookies"]), tuple(sorted(hosts)))


def _choose_persona(project: Project, name: str | None) -> Persona:
    """The named persona, or the only one, among those that have a storage-state file."""
    personas = project.manifest.personas
    candidates = [one for one in personas if one.state_file and name in (None, one.name)]
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise InputError(f"name the persona to sign in as: {', '.join(one.name for one in candidates)}")
    name = name or (personas[0].name if personas else "user")
    raise InputError(
        f"{project.file}: has no persona {name} with a file to save in. Give it one, "
        f"as in `personas: [{{name: {name}, storage-state: .uxgrill/login.json}}]`, and its routes"
    )


def _sign_in_by_hand(
    session: Session, project: Project, persona: Persona, console: LoginConsole, pattern: str | None
) -> dict[str, Any]:
    """Opens the app, waits for the person to sign in, and returns the app's part of the browser's state."""
    if not isinstance(session, Stateful):
        raise UnsupportedError("this driver cannot keep a sign-in")
    manifest, traffic = project.manifest, Traffic(session)
    origin = urls.origin_of(manifest.base_url or "")
    routes = (route.location for route in manifest.routes if route.persona == persona.name)
    start = persona.login.start if persona.login else next(routes, "")
    url = urls.resolve(manifest.base_url, fill_variables(start, project.variables))
    with explaining_refusals(url):
        session.open(url, timeout=_SECONDS)
    settle(session, traffic, Deadline(_SECONDS))
    console.tell(f"Sign in as {persona.name} in the window. Leave it open, and then press Enter here.")
    _wait_for_person(session, origin, console, Success(session, pattern, _SECONDS) if pattern else None)
    settle(session, traffic, Deadline(_SECONDS))
    requests = session.requests() if isinstance(session, Networked) else ()
    ports = _cookie_source_ports(session)
    everything = session.storage_state(timeout=_SECONDS)
    state = keep_app_state(everything, origin, persona.providers, requests, ports)
    if not state["cookies"] and not state["origins"]:
        raise CannotMeasureError(
            f"{origin} has set no cookie and stored nothing, so there is no sign-in to save"
        )
    return state


def _wait_for_person(session: Session, origin: str, console: LoginConsole, success: Success | None) -> None:
    """Waits until the window is on the app's origin, and the person says so or `success` appears."""

    def current_origin() -> str:
        return urls.origin_of(parsed_page(session, Deadline(_SECONDS)).url)

    if success and current_origin() == origin:
        success.note_the_start()
    while True:
        # Read in this order, so that a last Enter before the input's end is not lost.
        input_closed = console.input_closed.is_set()
        pressed_enter = console.pressed_enter.is_set()
        here = current_origin()
        if here == origin and (pressed_enter or (success and success.look() is Match.NEW)):
            return
        if pressed_enter:
            console.pressed_enter.clear()
            console.tell(f"The window is still on {here}. Go on to the app, and press Enter again.")
        if input_closed and not success:
            raise CannotMeasureError(
                "there is no terminal to press Enter in; give --success with a text of the app"
            )
        time.sleep(_POLL_SECONDS)


def _cookie_source_ports(session: Session) -> _SourcePorts:
    """The port that set each cookie. Only Chromium records it, so other browsers give none."""
    devtools = session.devtools() if isinstance(session, WebSession) else None
    cookies = devtools("Network.getAllCookies", {}, _SECONDS)["cookies"] if devtools else ()
    known = (cookie for cookie in cookies if cookie.get("sourcePort", 0) > 0)
    return {(cookie["domain"], cookie["name"], cookie["path"]): cookie["sourcePort"] for cookie in known}


def keep_app_state(
    state: dict[str, Any],
    origin: str,
    named_providers: Sequence[str],
    requests: Sequence[Request],
    ports: _SourcePorts,
) -> dict[str, Any]:
    """Filters a browser's cookies and storage down to the app's own, going by the requests that were made.

    An identity provider's cookie opens every app of the company, so it must not reach the disk.
    """
    seen = [(urls.origin_of(request.url), request) for request in requests if request.url.startswith("http")]
    navigated = {place for place, request in seen if request.kind is RequestKind.PAGE}
    shown = {place for place, request in seen if request.kind is RequestKind.PAGE and request.status == 200}
    called = {place for place, request in seen if request.kind is RequestKind.DATA}
    # A login may redirect through the app's own API, but unlike a provider the API shows no page.
    providers = {*named_providers, *shown, *(navigated - called)} - {origin}
    own = {origin} | {place for place in called - providers if urls.is_same_site(place, origin)}

    def set_by(origins: set[str]) -> set[tuple[str, str]]:
        return {(_host(place), name) for place, sent in seen if place in origins for name in sent.cookies}

    # Cookies ignore ports, so on a shared host only the response that set one tells whose it is.
    ours, shared_hosts = set_by(own), set(map(_host, providers))
    foreign = set_by(providers) - ours

    def is_own(cookie: dict[str, Any]) -> bool:
        domain = cookie["domain"]
        reaches = any(domain_matches(domain, _host(place)) for place in own)
        key = domain.removeprefix("."), cookie["name"]
        if key[0] in shared_hosts and (port := ports.get((domain, cookie["name"], cookie.get("path")))):
            return reaches and port in map(_port, own)
        # A driver may miss the headers of a redirect, so a cookie of no known sender could be a provider's.
        is_unattributed = key[0] in shared_hosts and cookie.get("httpOnly") and key not in ours
        return reaches and key not in foreign and not is_unattributed

    stores = ("localStorage", "sessionStorage", "indexedDB")
    return {
        "cookies": list(filter(is_own, state["cookies"])),
        "origins": [one for one in state["origins"] if one["origin"] == origin and any(map(one.get, stores))],
    }


def _host(origin: str) -> str:
    return urls.web_url(origin).hostname


def _port(origin: str) -> int:
    return int(urls.web_url(origin).port or (443 if origin.startswith("https:") else 80))
