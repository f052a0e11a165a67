"""The hook of `uxgrill watch` in Selenium's WebDriver, which Appium's client is built on too."""

import contextlib
import functools
import re
from types import ModuleType
from typing import Any

from selenium.common import NoAlertPresentException, UnexpectedAlertPresentException

from uxgrill import watching

# The attribute of a WebDriver that says how its test wants alerts answered, if the hook answers them.
ALERT_BEHAVIOUR = "_uxgrill_alert_behaviour"

_CAPABILITY = "unhandledPromptBehavior"
_ANSWERING = ("accept", "accept and notify", "dismiss", "dismiss and notify")
_ACTIONS = {
    *("actions", "clearElement", "clickElement", "sendKeysToElement"),
    *("get", "goBack", "goForward", "refresh", "switchToFrame", "switchToWindow"),
    *("setScreenOrientation", "setWindowRect", "w3cMaximizeWindow", "close", "quit"),
}
# Appium's own commands come as scripts.
_ACTING_SCRIPT = re.compile(rf"{watching.ACTING_SCRIPT}|^mobile: ?(?!get|is[A-Z]|query|list)")
# Keys such as Enter and Tab are characters of a private range.
_SPECIAL_KEY = re.compile("[\n\t\ue000-\ue05d]")
_LAST_LOOK_MS = 10_000


def install(remote_webdriver: ModuleType) -> None:
    """Wraps `WebDriver.execute`, so that there is a look before each action and before a window is closed."""
    execute = remote_webdriver.WebDriver.execute

    @functools.wraps(execute)
    def hooked(self: Any, driver_command: Any, params: Any = None) -> Any:
        __tracebackhide__ = True
        with contextlib.suppress(Exception):  # the command itself will say what is wrong
            if _is_action(driver_command, params or {}) and (test := watching.calling_test()):
                _look_before(self, driver_command, params or {}, test)
        if driver_command == "newSession" and watching.calling_test():
            return _start_leaving_alerts(self, execute, params)
        try:
            return execute(self, driver_command, params)
        except UnexpectedAlertPresentException:
            if not (behaviour := getattr(self, ALERT_BEHAVIOUR, "")) or not watching.calling_test():
                raise
            with contextlib.suppress(NoAlertPresentException):
                execute(self, "w3cAcceptAlert" if behaviour.startswith("accept") else "w3cDismissAlert")
            if behaviour.endswith("notify"):
                raise
        return execute(self, driver_command, params)

    remote_webdriver.WebDriver.execute = hooked


def _start_leaving_alerts(webdriver: Any, execute: Any, params: dict[str, Any]) -> Any:
    """Starts a session in which the browser answers no alert. The hook does so for the test's own commands.

    WebDriver answers an open alert at almost any command, and one may open at any moment of a look.
    """
    wanted = params["capabilities"].get("alwaysMatch", {})
    behaviour = wanted.get(_CAPABILITY, "dismiss and notify")
    # With BiDi, a look sends no such command.
    if not wanted.get("browserName") or wanted.get("webSocketUrl") or behaviour not in _ANSWERING:
        return execute(webdriver, "newSession", params)
    capabilities = params["capabilities"] | {"alwaysMatch": wanted | {_CAPABILITY: "ignore"}}
    response = execute(webdriver, "newSession", params | {"capabilities": capabilities})
    response["value"]["capabilities"][_CAPABILITY] = behaviour
    setattr(webdriver, ALERT_BEHAVIOUR, behaviour)
    return response


def _is_action(command: object, params: dict[str, Any]) -> bool:
    return command in _ACTIONS or _ACTING_SCRIPT.search(params.get("script", "")) is not None


def _look_before(webdriver: Any, command: str, params: dict[str, Any], test: str) -> None:
    if command == "quit" and webdriver.capabilities.get("browserName"):
        # With the usual timeouts, a frozen page would hold up the end for minutes.
        webdriver.execute("setTimeouts", {"pageLoad": _LAST_LOOK_MS, "script": _LAST_LOOK_MS})
    watching.look(webdriver, test, is_closing=command == "quit", typed=_typed_into_focus(params))
    if command == "sendKeysToElement" and _is_password_field(webdriver, params["id"]):
        watching.hide_password(_SPECIAL_KEY.sub("", params["text"]))


def _is_password_field(webdriver: Any, element: str) -> bool:
    if not webdriver.capabilities.get("browserName"):
        answer = webdriver.execute("getElementAttribute", {"id": element, "name": "password"})
        return bool(answer["value"] == "true")
    with contextlib.suppress(NoAlertPresentException):
        webdriver.execute("w3cGetAlertText")
        return False  # the question would dismiss the alert
    answer = webdriver.execute("getElementProperty", {"id": element, "name": "type"})
    return bool(answer["value"] == "password")


def _typed_into_focus(params: dict[str, Any]) -> str:
    """The text that a chain of actions, or Appium's `mobile: type`, types before any special key."""
    steps = (step for source in params.get("actions", ()) for step in source.get("actions", ()))
    keys = "".join(str(step.get("value")) for step in steps if step.get("type") == "keyDown")
    is_typing = params.get("script") == "mobile: type" and params.get("args")
    return _SPECIAL_KEY.split(str(params["args"][0].get("text", "")) if is_typing else keys)[0]
