"""Implements the driver protocol on one BiDi user context."""

import contextlib
import re
import time
from collections.abc import Sequence
from typing import Any, cast

from attrs import evolve

from uxgrill import web
from uxgrill.drivers import Deadline
from uxgrill.web.browsers import HUSH_FIRST_RESIZE
from uxgrill.web.devtools import DISPATCH, capture_whole_page, tab_events
from uxgrill.web.fence import STAY_STATUS
from uxgrill.web.owned_session import OwnedSession
from uxgrill.web.responses import NETWORK_EVENTS
from uxgrill.web.sign_in import KEEP_PASSWORD_IN_TAB, READ_STORAGE, PostGuard, restore_storage
from uxgrill.web.target import Point
from uxgrill_core.driver import (
    DriverError,
    Identity,
    Landing,
    LaunchOptions,
    NavigationError,
    NoAnswerError,
    RequestKind,
    SessionLostError,
)
from uxgrill_core.schema import Action, Device, Screen, Verb
from uxgrill_selenium import keys
from uxgrill_selenium.bidi import LOST_MESSAGE, BidiConnection
from uxgrill_selenium.devtools import cdp_session_of, devtools_of, emulate, send_together
from uxgrill_selenium.events import EVENTS, EventWatcher, resource_type
from uxgrill_selenium.identity import answer_challenge, continue_request, cookie_from_bidi, cookie_to_bidi
from uxgrill_selenium.realms import SandboxRealm, in_every_frame, inject_axe

_OWNER_EVENTS = [
    "browsingContext.contextDestroyed",
    "browsingContext.userPromptOpened",
    "network.authRequired",
]
_CRASHED = "goog:cdp.Inspector.targetCrashed"
_POLL_SECONDS = 0.02
_PREPARE_SECONDS = 10.0
_CLOSE_SECONDS = 5.0


class SeleniumSession(web.ScriptedActing, OwnedSession):
    """A session on one BiDi user context, which has cookies and storage of its own.

    Its calls go to the newest tab that is open.
    """

    def __init__(
        self,
        connection: BidiConnection,
        user_context: str,
        device: Device,
        identity: Identity | None,
        options: LaunchOptions,
    ) -> None:
        super().__init__(device, identity, options)
        self._connection = connection
        self._user_context = user_context
        self._partition = {"type": "storageKey", "userContext": user_context}
        self._guard = PostGuard(identity)
        self._watcher = EventWatcher(self.events)
        self._intercept: dict[str, str] = {}
        self._prepared: set[str] = set()
        self._challenges: set[str] = set()
        self._tabs_by_cdp_session: dict[str, str] = {}
        self._crashed = False
        self._documents = 0

    def set_up(self, timeout: float) -> None:
        deadline = Deadline(timeout)
        self._connection.listeners.append(self._on_event)
        events = EVENTS + _OWNER_EVENTS + [_CRASHED] * (self.engine == "chromium")
        subscription = {"events": events, "userContexts": [self._user_context]}
        self._connection.send("session.subscribe", subscription, deadline.left)
        no_downloads = {"downloadBehavior": {"type": "denied"}, "userContexts": [self._user_context]}
        self._connection.post("browser.setDownloadBehavior", no_downloads)
        if self.device.screen.touch and self.engine == "chromium":
            self.preload(HUSH_FIRST_RESIZE, deadline.left)
        if self.identity and self.identity.types_password:
            self.preload(KEEP_PASSWORD_IN_TAB, deadline.left)
        if state := self.identity and self.identity.storage_state:
            self.set_cookies(state.get("cookies", []), deadline)
            if restore := restore_storage(state, "localStorage", "sessionStorage"):
                self.preload(restore, deadline.left)
        self._open_tab(deadline)

    def set_cookies(self, cookies: Any, deadline: Deadline) -> None:
        for cookie in cookies:
            request = {"cookie": cookie_to_bidi(cookie), "partition": self._partition}
            self._connection.send("storage.setCookie", request, deadline.left)

    def close(self) -> None:
        with contextlib.suppress(DriverError):
            request = {"userContext": self._user_context}
            self._connection.send("browser.removeUserContext", request, _CLOSE_SECONDS)
        with contextlib.suppress(ValueError):
            self._connection.listeners.remove(self._on_event)
            self._connection.listeners.remove(self._on_cdp_event)

    def listen_to_network(self, timeout: float) -> None:
        self._connection.listeners.append(self._on_cdp_event)
        events = [f"goog:cdp.{name}" for name in NETWORK_EVENTS]
        self._connection.send("session.subscribe", {"events": events, "contexts": [self._tab]}, timeout)

    def _on_cdp_event(self, event: str, params: Any) -> None:
        if event.startswith("goog:cdp.Network.") and params["session"] in self._tabs_by_cdp_session:
            self.on_network_event(params["event"], params["params"])

    def _open_tab(self, deadline: Deadline) -> None:
        # A window, because a tab in the background has its timers and frames slowed down.
        request = {"type": "window", "userContext": self._user_context}
        tab = self._connection.send("browsingContext.create", request, deadline.left)["context"]
        self._watcher.tabs.append(tab)
        self._prepare(tab, deadline)

    def _prepare(self, tab: str, deadline: Deadline) -> None:
        """Sets up a tab: emulates the device, and intercepts its requests if the identity needs that."""
        self._prepared.add(tab)
        if self.engine == "chromium":
            self._tabs_by_cdp_session[cdp_session_of(self._connection, tab, deadline.left)] = tab
        if not self.is_headed:
            emulate(self._connection, self.engine, tab, self.device, deadline)
        if (identity := self.identity) and (identity.headers or identity.cookies or identity.types_password):
            intercept = {"phases": ["beforeRequestSent"], "contexts": [tab]}
            self._connection.send("network.addIntercept", intercept, deadline.left)
        # Firefox would wait for a person to answer a challenge.
        if (identity and identity.http_login) or (self.engine == "firefox" and not self.is_headed):
            intercept = {"phases": ["authRequired"], "contexts": [tab]}
            self._connection.send("network.addIntercept", intercept, deadline.left)

    def _on_event(self, event: str, params: Any) -> None:
        """Handles a BiDi event: pop-ups, crashes, closed tabs, new documents, dialogs and requests."""
        self._watcher.on_event(event, params)
        context, tabs = params.get("context"), self._watcher.tabs
        is_new_tab = event == "browsingContext.contextCreated" and not params.get("parent")
        if is_new_tab and params.get("originalOpener") in tabs:
            if self.follows_popup():
                tabs.append(context)
            else:
                self.stops("GET", "document", RequestKind.PAGE)
                self._connection.post("browsingContext.close", {"context": context})
        elif event == _CRASHED and (crashed := self._tabs_by_cdp_session.get(params["session"])):
            self._crashed = True
            # Calls into a crashed tab wait until it is closed.
            self._connection.post("browsingContext.close", {"context": crashed})
        elif not self._watcher.covers(context):
            return
        elif event == "browsingContext.contextDestroyed" and context in tabs:
            tabs.remove(context)
        elif event == "browsingContext.navigationCommitted" and context in tabs:
            self._documents += 1
        elif event == "browsingContext.userPromptOpened":
            if (accept := self.dialog_answer(params["type"])) is not None:
                answer = {"context": context, "accept": accept}
                self._connection.post("browsingContext.handleUserPrompt", answer)
        elif event in ("network.beforeRequestSent", "network.authRequired") and params["isBlocked"]:
            self._on_intercepted_request(params)

    def _on_intercepted_request(self, event: dict[str, Any]) -> None:
        """Lets an intercepted request go, or stops it if the fence says so. Answers a challenge to log in."""
        request, navigates = event["request"], self._watcher.kind(event) if event["navigation"] else None
        if "response" in event:
            answer_challenge(self._connection, request, self.identity, self._challenges)
        elif not self.stops(request["method"], resource_type(request), navigates, request["url"]):
            continue_request(self._connection, request, self.identity or Identity(origin=""), self._guard)
        elif navigates:
            answer = {"statusCode": STAY_STATUS, "headers": [], "body": {"type": "string", "value": ""}}
            self._connection.post("network.provideResponse", {"request": request["request"], **answer})
        else:
            self._connection.post("network.failRequest", {"request": request["request"]})

    @property
    def _tab(self) -> str:
        """The id of the newest open tab. A pop-up is set up when it is first asked for."""
        tabs = list(self._watcher.tabs)
        if self._crashed or not tabs:
            raise SessionLostError(LOST_MESSAGE)
        if tabs[-1] not in self._prepared:
            self._prepare(tabs[-1], Deadline(_PREPARE_SECONDS))
        return tabs[-1]

    @property
    def realm(self) -> SandboxRealm:
        return SandboxRealm(self._connection, self._tab)

    def _command(self, method: str, timeout: float, **params: Any) -> Any:
        return self._connection.send(method, {"context": self._tab, **params}, timeout)

    def devtools(self) -> web.Devtools | None:
        return devtools_of(self._connection, self._tab) if self.engine == "chromium" else None

    def inject_axe(self, realm: web.Realm, timeout: float) -> None:
        inject_axe(realm, timeout)

    def navigate(self, url: str, timeout: float) -> Landing:
        """Navigates, and returns once the new document has begun.

        BiDi can wait only for a parsed document or for nothing, so this watches the events.
        """
        deadline, documents, earlier = Deadline(timeout), self._documents, len(self.requests())
        command = {"context": self._tab, "url": url, "wait": "interactive"}
        done = self._connection.post("browsingContext.navigate", command)
        while True:
            pages = [request for request in self.requests()[earlier:] if request.kind is RequestKind.PAGE]
            status = pages[-1].status if pages else None
            is_final = status and not 300 <= status < 400
            is_error_page = status and status >= 400 and done.done()
            if (is_final and self._documents > documents) or is_error_page:
                return Landing(pages[-1].url, status)
            if done.done():
                if (error := done.exception()) is None:
                    return Landing(done.result()["url"], status)
                if self._crashed or isinstance(error, SessionLostError):
                    raise SessionLostError(LOST_MESSAGE)
                cause = re.sub(r"^(Error: |net::)", "", str(error))
                if "ABORTED" in cause:
                    cause = "it led to a download, or to no content"
                raise (NoAnswerError if web.NO_ANSWER.search(cause) else NavigationError)(cause)
            if deadline.passed:
                raise NavigationError(f"no response within {timeout:.0f} s")
            time.sleep(_POLL_SECONDS)

    def set_viewport(self, screen: Screen, *, timeout: float) -> None:
        if screen != self.device.screen:
            self.begin_to_act(timeout)
            self.device = evolve(self.device, screen=screen)
            emulate(self._connection, self.engine, self._tab, self.device, Deadline(timeout))

    def capture(self, *, full_page: bool, timeout: float) -> bytes:
        if full_page and (devtools := self.devtools()):
            screen, deadline = self.device.screen, Deadline(timeout)
            with contextlib.ExitStack() as drawn:
                # On a busy machine, a phone's scrolling panes below the fold would at times come out blank.
                if self.drawn_area and screen.touch:
                    drawn.enter_context(self.drawn_area.whole_page(self.realm, screen, deadline))
                return capture_whole_page(devtools, self.realm, screen, deadline, has_our_flags=True)
        return self.realm.capture(full_page=full_page, timeout=timeout)

    def act(self, action: Action, *, timeout: float) -> None:
        with self.acting(action, timeout):
            super().act(action, timeout=timeout)

    def point(self, at: Point, clicks: int, timeout: float) -> None:
        self._input(keys.pointer(keys.move(at), *(keys.DOWN, keys.UP) * clicks), timeout)

    def click(self, aim: web.Aim, clicks: int, timeout: float) -> None:
        context, (at,) = self._pointer_context(aim)
        self._input(keys.pointer(keys.move(at), *(keys.DOWN, keys.UP) * clicks), timeout, context)

    def drag(self, start: web.Aim, end: web.Aim, timeout: float) -> None:
        context, (here, there) = self._pointer_context(start, end)
        moves = keys.move(here), keys.DOWN, keys.move(there, 100), keys.move(there), keys.UP
        self._input(keys.pointer(*moves), timeout, context)

    def send_keys(self, focused: web.Realm, chords: Sequence[Sequence[str]], timeout: float) -> None:
        context = None if self.engine == "chromium" else cast(SandboxRealm, focused).context
        self._input(keys.keyboard(chords), timeout, context)

    def _pointer_context(self, *aims: web.Aim) -> tuple[str, list[Point]]:
        """Returns the context to send pointer input to, and the points in its coordinates.

        Firefox does not pass the input for a tab on to a frame in another process.
        """
        contexts = {cast(SandboxRealm, aim.realm).context for aim in aims}
        if self.engine == "chromium" or len(contexts) > 1:
            return self._tab, [aim.at for aim in aims]
        return contexts.pop(), [aim.inside for aim in aims]

    def press(self, chords: Sequence[Sequence[str]], timeout: float) -> None:
        self.begin_to_act(timeout)
        if self.engine == "chromium" and (events := tab_events(chords)):
            send_together(self._connection, self._tab, DISPATCH, events, Deadline(timeout))
        else:
            self._input(keys.keyboard(chords), timeout)

    def preload(self, function: str, timeout: float) -> None:
        script = {"functionDeclaration": function, "userContexts": [self._user_context]}
        self._connection.send("script.addPreloadScript", script, timeout)

    def in_every_frame(self, expression: str, timeout: float) -> list[str]:
        return in_every_frame(self._connection, list(self._watcher.tabs), expression, Deadline(timeout))

    def intercept(self, timeout: float, *, on: bool) -> None:
        if on:
            request = {"phases": ["beforeRequestSent"], "contexts": list(self._watcher.tabs)}
            self._intercept = self._connection.send("network.addIntercept", request, timeout)
        else:
            self._connection.send("network.removeIntercept", self._intercept, timeout)

    def bypass_service_workers(self, timeout: float, *, on: bool) -> bool:
        if devtools := self.devtools():
            devtools("Network.setBypassServiceWorker", {"bypass": on}, timeout)
        return devtools is not None

    def _input(self, source: dict[str, Any], timeout: float, context: str | None = None) -> None:
        """Performs the actions of one input source, and then releases its keys and buttons."""
        self.begin_to_act(timeout)
        context = context or self._tab
        self._command("input.performActions", timeout, context=context, actions=[source])
        # Releasing also forgets the last click, so that two steps never make a double click.
        with contextlib.suppress(DriverError):
            self._command("input.releaseActions", timeout, context=context)

    def choose_file(self, realm: web.Realm, element_expression: str, path: str, timeout: float) -> None:
        realm = cast(SandboxRealm, realm)
        element = {"sharedId": realm.remote_value(element_expression, timeout)["sharedId"]}
        self._command("input.setFiles", timeout, context=realm.context, element=element, files=[path])

    def travel(self, verb: Verb, timeout: float) -> None:
        if verb is Verb.RELOAD:
            self._command("browsingContext.reload", timeout, wait="interactive")
        else:
            self._command("browsingContext.traverseHistory", timeout, delta=-1 if verb is Verb.BACK else 1)

    def open_in_new_tab(self, url: str, timeout: float) -> None:
        deadline = Deadline(timeout)
        self._open_tab(deadline)
        self.open(url, timeout=deadline.left)

    def storage_state(self, *, timeout: float) -> dict[str, Any]:
        stored = self._connection.send("storage.getCookies", {"partition": self._partition}, timeout)
        cookies = [cookie_from_bidi(cookie) for cookie in stored["cookies"]]
        return {"cookies": cookies, "origins": [self.realm.evaluate(READ_STORAGE, timeout=timeout)]}
