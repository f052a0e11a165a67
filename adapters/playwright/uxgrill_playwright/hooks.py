"""The hooks of `uxgrill watch` in Playwright's sync and async APIs: a look before each action or close."""

import asyncio
import contextlib
import functools
import inspect
import re
from types import ModuleType
from typing import Any

from uxgrill import watching

# These wait until their element is visible.
_WAITING = "check clear click dblclick drag_to fill hover select_option set_checked tap uncheck"
_ON_ELEMENT = f"{_WAITING} blur dispatch_event evaluate focus press press_sequentially set_input_files type"
_ON_PAGE = "close drag_and_drop emulate_media go_back go_forward goto reload set_content set_viewport_size"
# There is no look in the middle of a drag or a chord, which a pause would turn into a long press.
_ACTIONS = {
    "Page": f"{_ON_ELEMENT} {_ON_PAGE}",
    "Frame": f"{_ON_ELEMENT} {_ON_PAGE}",
    "Locator": _ON_ELEMENT,
    "ElementHandle": _ON_ELEMENT,
    "Keyboard": "insert_text press type",
    "Mouse": "click dblclick down",
    "Touchscreen": "tap",
    "BrowserContext": "close",
    "Browser": "close",
    "PlaywrightContextManager": "__exit__ __aexit__",
}
_CLOSING = ("close", "__exit__", "__aexit__")
_TYPED_TEXT = {"fill": "value", "type": "text", "press_sequentially": "text", "insert_text": "text"}
# A look waits for the action's element, which may be in a dialog that is yet to open. That adds to the
# action's own timeout, so it is left out where a test has chosen a short one.
_WAIT_MS, _SHORT_MS, _HURRIED_WAIT_MS = 3000, 5000, 100

_pages: list[Any] = []  # the open pages that tests have acted on, the latest last
_default_timeout = [0.0]  # the one that a test set last


def install(api: ModuleType) -> None:
    """Wraps the actions of `playwright.sync_api` or `playwright.async_api`."""
    for name, actions in _ACTIONS.items():
        kind = getattr(api, name)
        for action in actions.split():
            if hasattr(kind, action):
                setattr(kind, action, _hooked(getattr(kind, action)))
    for kind in (api.Page, api.BrowserContext):
        kind.set_default_timeout = _noting_timeout(kind.set_default_timeout)


def _noting_timeout(method: Any) -> Any:
    @functools.wraps(method)
    def set_default_timeout(self: Any, timeout: float) -> Any:
        _default_timeout[0] = timeout
        return method(self, timeout)

    return set_default_timeout


def _hooked(method: Any) -> Any:
    @functools.wraps(method)
    def call(*args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        with contextlib.suppress(Exception):  # the call itself will say what is wrong
            if (given := _arguments(method, args, kwargs)) and (test := watching.calling_test()):
                _look_before(method.__name__, given, test, None)
        return method(*args, **kwargs)

    @functools.wraps(method)
    async def call_async(*args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        with contextlib.suppress(Exception):  # the call itself will say what is wrong
            if (given := _arguments(method, args, kwargs)) and (test := watching.calling_test()):
                loop = asyncio.get_running_loop()
                await asyncio.to_thread(_look_before, method.__name__, given, test, loop)
        return await method(*args, **kwargs)

    return call_async if inspect.iscoroutinefunction(method) else call


def _arguments(method: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any] | None:
    """A call's arguments by name, or None if it is a script that only reads."""
    given = dict(zip(inspect.unwrap(method).__code__.co_varnames, args, strict=False)) | kwargs
    only_reads = "expression" in given and not re.search(watching.ACTING_SCRIPT, str(given["expression"]))
    return None if only_reads else given


def _look_before(action: str, given: dict[str, Any], test: str, loop: Any) -> None:
    """Looks at the pages that an action is about to change. With a `loop`, this runs on another thread."""
    subject, typed = given["self"], str(given.get(_TYPED_TEXT.get(action, ""), ""))
    element = subject.locator(given["selector"]).first if "selector" in given else subject
    kind = type(element).__name__

    def ask(method: str, *arguments: str, **options: float) -> Any:
        answer = getattr(element, method)(*arguments, **options)
        return asyncio.run_coroutine_threadsafe(answer, loop).result() if loop else answer

    with contextlib.suppress(Exception):  # a page without the element is looked at all the same
        is_hurried = given.get("force") or 0 < (given.get("timeout") or _default_timeout[0]) < _SHORT_MS
        limit = {"timeout": _HURRIED_WAIT_MS if is_hurried else _WAIT_MS} if kind == "Locator" else {}
        if limit and action in _WAITING.split() and not is_hurried:
            ask("wait_for", **limit)
        if typed and kind != "Keyboard" and str(ask("get_attribute", "type", **limit)).lower() == "password":
            watching.hide_password(typed)
    for page in _pages_of(subject, loop):
        _pages[:] = [one for one in _pages if one is not page and not one.is_closed()]
        _pages.extend([] if action in _CLOSING else [page])
        into_focus = typed if kind == "Keyboard" else ""
        watching.look(page, test, loop=loop, is_closing=action in _CLOSING, typed=into_focus)


def _pages_of(subject: Any, loop: Any) -> list[Any]:
    """The open pages that a call on this object bears on."""
    # Playwright has no public way from a keyboard or from its own context manager to a page.
    own = [page for page in _pages if page._loop is (loop or getattr(subject, "_loop", None))]
    match type(subject).__name__:
        case "Page":
            pages = [subject]
        case "Frame" | "Locator":
            pages = [subject.page]
        case "BrowserContext":
            pages = subject.pages
        case "Browser":
            pages = [page for context in subject.contexts for page in context.pages]
        case "PlaywrightContextManager":
            pages = list({one: None for page in own for one in page.context.pages})
        case _:
            pages = [one for one in own if subject in (one.keyboard, one.mouse, one.touchscreen)] or own[-1:]
    return [page for page in pages if not page.is_closed()]
