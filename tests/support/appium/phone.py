"""A phone that shows scripted screens. It proves nothing about timing or real gestures."""

import base64
import re
import shlex

from tests.support.screens import COMMCARE, DENSITY, HEIGHT, WIDTH, View, page_source, screenshot, window

_BACK, _DELETE = 4, 67

PERMISSIONS = CAMERA, LOCATION = "android.permission.CAMERA", "android.permission.ACCESS_FINE_LOCATION"


class CommandError(Exception):
    """The server's answer is an error with this message."""


class Unplugged(Exception):  # noqa: N818
    """The server's answer is that the session is gone."""


class Phone:
    """`screens` maps a name to a function that gives the screen's window; the app starts on `first`.

    `commands` lists what it was asked. `before` maps a command to a function that runs first, and may raise.
    `typed` holds each screen's text fields, in order, as they were last left.
    `granted` are the permissions that the app has, of the `PERMISSIONS` that it asks for.
    """

    def __init__(self, screens, first, *, package=COMMCARE, links=None):
        self.screens, self.first, self.package, self.links = screens, first, package, links or {}
        self.commands, self.before, self.log_lines, self.typed = [], {}, [], {}
        self.size, self.density, self.sessions = (WIDTH, HEIGHT), DENSITY, []
        self.context, self.web_view = "NATIVE_APP", None
        self.granted = {LOCATION}
        self.showing, self.window, self._history, self._focus = None, None, [], None

    def answer(self, command, args):
        self.commands.append((command, args))
        if command in self.before:
            self.before[command]()
        method = getattr(self, "_" + re.sub("(?=[A-Z])", "_", command).lower(), None)
        if method is None:
            raise CommandError(f"the test's phone has no {command}")
        return method(**args) if isinstance(args, dict) else method(*args)

    def asked(self, command):
        return [args for name, args in self.commands if name == command]

    def show(self, name):
        self._history.append(self.showing)
        self.showing, self._focus = name, None
        self.window = self.screens[name]() if name else None

    def _views(self):
        return list(self.window.walk()) if self.window else []

    def _create_session(self, capabilities):
        self.sessions.append(capabilities)

    def _delete_session(self):
        pass

    def _get_page_source(self):
        if self.context != "NATIVE_APP":
            return "<html></html>"
        if self.window is None:
            return page_source(
                window(View("TextView", (0, 0, 300, 100), text="Apps")), package="com.example.launcher"
            )
        return self.window if isinstance(self.window, str) else page_source(self.window, package=self.package)

    def _get_screenshot(self):
        return base64.b64encode(screenshot(self.window or window())).decode()

    def _get_window_rect(self):
        return {"x": 0, "y": 0, "width": self.size[0], "height": self.size[1]}

    def _set_orientation(self, orientation):
        self.size = tuple(sorted(self.size, reverse=orientation == "LANDSCAPE"))

    def _get_display_density(self):
        return self.density

    def _get_current_activity(self):
        return ".MainActivity"

    def _get_current_package(self):
        return self.package

    def _logcat(self):
        lines, self.log_lines = self.log_lines, []
        return [{"timestamp": 0, "level": "ALL", "message": line} for line in lines]

    def _activate_app(self, appId):  # noqa: N803
        if appId != self.package:
            raise CommandError(f"Unable to resolve the launchable activity of '{appId}'")
        if self.showing is None:
            self.show(self.first)

    def _terminate_app(self, **_):
        self.show(None)

    def _clear_app(self, **_):
        self.granted = set()
        self.show(None)

    def _start_activity(self, intent, **_):
        """As `am` does, it tells of a missing class only in what it prints."""
        name = shlex.split(re.sub(r"(?<!\\)\$\w+", "", intent))[0]  # what the device's shell makes of it
        if name not in self.links:
            return f"Starting: Intent\nError type 3\nError: Activity class {{{name}}} does not exist.\n"
        return self._deep_link(name)

    def _deep_link(self, url, **_):
        if url not in self.links:
            raise CommandError(f"Activity not started, unable to resolve Intent for {url}")
        self.show(self.links[url])

    def _click_gesture(self, x, y):
        def is_hit(view):
            left, top, width, height = view.box
            return left <= x < left + width and top <= y < top + height

        for view in filter(is_hit, reversed(self._views())):
            if view.kind.endswith("EditText"):
                self._focus = view
                return
            if view.goes:
                self.show(view.goes(self) if callable(view.goes) else view.goes)
                return

    def _find_element(self, strategy, name):
        """An element's reference is its id."""
        self._view(name)
        return {"element-6066-11e4-a52e-4f735466cecf": name}

    def _view(self, name):
        return next(view for view in self._views() if view.id == name)

    def _click(self, element):
        left, top, *_ = self._view(element).box
        self._click_gesture(left, top)

    def _set_value(self, text, element):
        self._click(element)
        self._type("".join(text))

    def _get_attribute(self, name, element):
        return str(self._view(element).attributes.get(name, False)).lower()

    def _edit(self, change):
        if self._focus is None:
            raise CommandError("no field has the focus")
        self._focus.attributes["text"] = change(self._focus.attributes.get("text", ""))
        fields = (view for view in self._views() if view.kind.endswith("EditText"))
        self.typed[self.showing] = [view.attributes.get("text", "") for view in fields]

    def _type(self, text):
        self._edit(lambda old: old + text)

    def _press_key(self, keycode):
        if keycode == _DELETE:
            self._edit(lambda old: old[:-1])
        elif keycode == _BACK:
            self.show(self._history.pop())
            self._history.pop()

    def _is_keyboard_shown(self):
        return self._focus is not None

    def _hide_keyboard(self):
        self._focus = None

    def _scroll_gesture(self, direction, **_):
        if (further := f"{self.showing} {direction}") in self.screens:
            self.show(further)
        return further in self.screens

    def _perform_actions(self, actions):
        pass

    def _get_permissions(self, **asked):
        return sorted(self.granted if asked["type"] == "granted" else PERMISSIONS)

    def _change_permissions(self, permissions, action, **_):
        names = permissions if isinstance(permissions, list) else [permissions]
        changed = set(PERMISSIONS if permissions == "all" else names)
        self.granted = self.granted | changed if action == "grant" else self.granted - changed

    def _get_contexts(self):
        return ["NATIVE_APP", "WEBVIEW_chrome", *([f"WEBVIEW_{self.package}"] if self.web_view else [])]

    def _get_current_context(self):
        return self.context

    def _set_context(self, name):
        self.context = name

    def _execute_async(self, script, args):
        """`web_view` is a Selenium WebDriver, as chromedriver is what Appium hands a WebView's scripts to."""
        if self.context == "NATIVE_APP":
            raise CommandError("Method is not implemented")
        return self.web_view.execute_async_script(script, *args)
