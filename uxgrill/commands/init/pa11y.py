"""Drafts a manifest from a pa11y-ci configuration, and names all that has no counterpart."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ada_url import URL

from uxgrill.collect.web.success import ANY_PAGE
from uxgrill.commands.init.draft import ManifestDraft
from uxgrill.errors import InputError
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.html_links import route_within
from uxgrill.inputs.steps import parse_step
from uxgrill.inputs.viewports import parse_device_size
from uxgrill.support import patterns, urls
from uxgrill.support.json_reader import read_json
from uxgrill.web.scripts import axe_rule_ids

MAX_PAGES = 10_000

_PERSONA = "visitor"
_REASON = "Carried over from pa11y-ci"
# What pa11y runs with axe, besides WCAG 2.0.
_AXE_RUNNER_TAGS = ("wcag21", "best-practice")
_ALTERNATIVES = {
    "timeout": "use audit --timeout, in seconds",
    "concurrency": "use audit --workers",
    "hideelements": "only that of defaults carries over; for one route, write an ignore",
    "rootelement": "only that of defaults carries over",
    "threshold": "use a baseline",
    "level": "use audit --fail-on",
    "wait": "pages are measured once they have settled; a route's `ready` names what to wait for",
    "standard": "axe-core's WCAG 2 A and AA rules always run, and checks.axe-tags adds others",
    "rules": "checks.axe-tags turns axe-core's rules on by their tag",
    "screencapture": "every page gets a screenshot",
    "reporters": "use uxgrill report",
    "useincognitobrowsercontext": "every visit starts clean",
    "chromelaunchconfig": "UXGRILL_BROWSER_PATH names a browser",
}

_SCREENSHOT_STEP = "snapshot"  # it does nothing, but every step gets a screenshot
_SECRET_FIELD = re.compile("pass|pwd|secret|token|key|pin|otp", re.IGNORECASE)
_WAIT_UNTIL_SHOWN = re.compile(r"wait for (?:element )?(.+) to be (?:visible|added)", re.IGNORECASE)
_WAITS = {
    "added": " --state attached",
    "visible": "",
    "hidden": " --state hidden",
    "removed": " --state detached",
}


def convert_pa11y(path: Path, base_url: str | None) -> ManifestDraft:
    """Converts a pa11y-ci JSON file to a manifest draft. With `base_url`, its paths are measured there."""
    if path.suffix.lower() in (".js", ".cjs", ".mjs"):
        raise InputError(f"{path}: is a program, which is not run; save what it exports as JSON")
    config = _lower_keys(read_json(path))
    entries = config.pop("urls", None)
    if not isinstance(entries, list) or not entries:
        raise InputError(f"{path}:1: has no list of urls; for a sitemap, run `uxgrill init URL`")
    if len(entries) > MAX_PAGES:
        raise InputError(f"{path}:1: has more than the limit of {MAX_PAGES:,} urls")
    pages = [_lower_keys({"url": entry} if isinstance(entry, str) else entry) for entry in entries]
    addresses = [_page_url(page.pop("url", None)) for page in pages]
    if (first := next(filter(None, addresses), None)) is None:
        raise InputError(f"{path}:1: none of its urls is an http or https address without a password")
    with as_input_error("the URL"):
        conversion = _Conversion(urls.origin_of(first), urls.web_url(base_url or first).origin)
    defaults = _lower_keys(config.pop("defaults", {}))
    conversion.add_defaults(defaults)
    for number, (address, page) in enumerate(zip(addresses, pages, strict=True), 1):
        conversion.add_page(f"urls[{number}]", address, {"actions": defaults.get("actions")} | page)
    conversion.leave_out_rest("the top level", config)
    if not conversion.draft.routes:
        raise InputError(f"{path}:1: none of its urls can become a route")
    return conversion.draft


class _Conversion:
    """Builds a draft from pa11y-ci's options. Each method pops those it converts; the rest are left out."""

    def __init__(self, old_origin: str, origin: str) -> None:
        self._old_origin = old_origin
        self._paths: set[str] = set()
        self._checks: dict[str, list[str]] = {}
        self.draft = ManifestDraft(origin, checks=self._checks)

    def add_defaults(self, defaults: dict[str, Any]) -> None:
        rest = {key: value for key, value in defaults.items() if key != "actions"}
        self._add_ignores("defaults", rest, [None])
        self._add_viewport("defaults", rest)
        self._add_runners("defaults", rest)
        if root := ", ".join(_strings(rest.pop("rootelement", None))):
            # pa11y takes the whole of a page that has no such element.
            self._checks["include"] = [root, f":root:not(:has(:is({root})))"]
        if hidden := _strings(rest.pop("hideelements", None)):
            self._checks["exclude"] = hidden
        if isinstance(headers := rest.get("headers"), dict) and headers:
            del rest["headers"]
            names = (name for name in headers if re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII))
            variables = {name: f"HEADER_{name.upper().replace('-', '_')}" for name in names}
            self.draft.personas.append({"name": _PERSONA, "headers": variables})
            unset = ", ".join(variables.values())
            self._leave_out("defaults", f"the values of headers; set {unset} in the environment")
        self.leave_out_rest("defaults", rest)

    def add_page(self, where: str, address: str | None, options: dict[str, Any]) -> None:
        """Adds a route for one of pa11y's URLs, and a journey for its actions. Notes call it `where`."""
        if not address or (route := route_within(address, address, self._old_origin)) is None:
            reason = f"it is not a plain address on {self._old_origin}; a manifest has one origin"
            self._leave_out(where, reason)
            return
        persona = _PERSONA if self.draft.personas else None
        written = _strings(options.pop("actions", None))
        actions = _ConvertedActions(written, self._old_origin, len(self.draft.variables))
        if route not in self._paths:
            self._paths.add(route)
            self.draft.routes.append({"path": route, "persona": persona, "ready": actions.ready})
        measured = [route]
        if actions.success and not actions.problems:
            name = f"journey-{len(self.draft.journeys) + 1}"
            measured.append(f"{name}: end")
            self.draft.journeys.append(
                {
                    "#": "it succeeds when every step works" if actions.success == ANY_PAGE else None,
                    "name": name,
                    "persona": persona,
                    "start": route,
                    "steps": [*actions.steps, "audit end"],
                    "success": actions.success,
                }
            )
            self.draft.variables += actions.variables
            for variable in actions.variables:
                self._leave_out(where, f"a typed secret; set {variable} in the environment")
        for problem in actions.problems:
            self._leave_out(where, problem)
        self._add_ignores(where, options, measured)
        self._add_runners(where, options)
        self._add_viewport(where, options)
        self.leave_out_rest(where, options)

    def leave_out_rest(self, where: str, options: dict[str, Any]) -> None:
        """Notes these options as left out, without their values, which may be secrets."""
        for key in options:
            self._leave_out(where, f"{key}: {_ALTERNATIVES.get(key, 'uxgrill has no such option')}")

    def _add_ignores(self, where: str, options: dict[str, Any], routes: Sequence[str | None]) -> None:
        for rule in _strings(options.pop("ignore", None)):
            if rule.lower() in axe_rule_ids():
                check = f"axe-{rule.lower()}"
                self.draft.ignores += [{"check": check, "route": one, "reason": _REASON} for one in routes]
            else:
                self._leave_out(where, f"ignore {rule}: it is not a rule of axe-core")

    def _add_runners(self, where: str, options: dict[str, Any]) -> None:
        """Turns pa11y's axe runner into axe tags. These hold for all routes, even if one page asked."""
        runners = {runner.lower() for runner in _strings(options.pop("runners", None))}
        if "axe" in runners:
            self._checks["axe-tags"] = list(_AXE_RUNNER_TAGS)
        if others := runners - {"axe"}:
            self._leave_out(where, f"runners: axe-core always runs, and {', '.join(sorted(others))} never")

    def _add_viewport(self, where: str, options: dict[str, Any]) -> None:
        """Carries over the viewport of `defaults`. One page's own viewport is noted as left out."""
        if "viewport" not in options:
            return
        given = _lower_keys(options.pop("viewport"))
        size = "x".join(str(given.pop(side, None)).removesuffix(".0") for side in ("width", "height"))
        try:
            parse_device_size(size)
        except ValueError:
            self._leave_out(where, "viewport: it has no usable width and height")
            return
        if where != "defaults":
            self._leave_out(where, f"viewport {size}: all routes share the manifest's viewports")
            return
        self.draft.viewports.append({"name": size, "viewport": size})
        self.leave_out_rest("defaults.viewport", given)

    def _leave_out(self, where: str, what: str) -> None:
        self.draft.left_out.append(f"{where}: {what}")


def _lower_keys(value: Any) -> dict[str, Any]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _strings(value: Any) -> list[str]:
    return [str(item).strip() for item in (value if isinstance(value, list) else [value]) if item]


def _page_url(value: Any) -> str | None:
    """The URL that pa11y would open, or None for a file: `./a` and `/a` are files, `host/a` is a URL."""
    if not isinstance(value, str) or re.match(r"[./]|$", value := value.strip()):
        return None
    url = urls.web_url_or_none(value if "://" in value else f"http://{value}")
    return url.href if url else None


class _ConvertedActions:
    """One page's pa11y actions as a route's `ready` selector, or as a journey's `steps` and `success`.

    `problems` names the actions that have no counterpart, and `variables` stand for the typed secrets.
    """

    def __init__(self, actions: Sequence[str], origin: str, variables_so_far: int) -> None:
        self._origin = origin
        self._variables_so_far = variables_so_far
        self._arrivals: dict[int, str] = {}
        self.steps: list[str] = []
        self.variables: list[str] = []
        self.problems: list[str] = []
        self.success: str | None = None
        self.ready: str | None = None
        if shown := _WAIT_UNTIL_SHOWN.fullmatch("\n".join(actions).strip()):
            self.ready = shown[1]
            return
        for number, action in enumerate(actions, 1):
            try:
                parse_step(step := self._convert(action.strip()))
                self.steps.append(step)
            except ValueError:
                self.problems.append(f"its actions, as action {number} has no counterpart")
        if set(self.steps) <= {_SCREENSHOT_STEP}:
            return
        self.success = ANY_PAGE
        # A journey ends when its success first shows, so a URL can be that only if it is the only one.
        last = len(self.steps) - 1
        if last > 0 and list(self._arrivals) == [last] and self.steps[last].startswith("wait"):
            self.steps.pop()
            self.success = f"^https?://[^/]+{patterns.literal(self._arrivals[last])}([?#]|$)"

    def _convert(self, action: str) -> str:
        """Translates one action into a step. Raises ValueError if there is no such step."""

        def matches(pattern: str) -> re.Match[str] | None:
            return re.fullmatch(pattern, action, re.IGNORECASE)

        if found := matches(r"wait for (fragment|hash|path|url)(?: to (not )?be)? (\S+)"):
            return self._wait_for_address(found[1].lower(), found[3], to_leave=bool(found[2]))
        if found := matches(r"wait for (?:element )?(.+) to be (added|removed|visible|hidden)"):
            return f"wait {_quote(found[1])}{_WAITS[found[2].lower()]}"
        if found := matches(r"click (?:element )?(.+)"):
            return f"click {_quote(found[1])}"
        if found := matches(r"set (?:field )?(.+?) to (.+)"):
            return f"fill {_quote(found[1])} {self._text_to_type(found[1], found[2])}"
        if found := matches(r"clear (?:field )?(.+)"):
            return f"fill {_quote(found[1])} ''"
        if found := matches(r"(check|uncheck) (?:field )?(.+)"):
            return f"{found[1].lower()} {_quote(found[2])}"
        if found := matches(r"navigate to (?:url )?(\S+)"):
            self._arrivals[len(self.steps)] = route = self._route(found[1])
            return f"open {_quote(route)}"
        if matches(r"(screen[ -]?capture|capture[ -]?screen) .+"):
            return _SCREENSHOT_STEP
        raise ValueError(action)

    def _wait_for_address(self, part: str, value: str, *, to_leave: bool) -> str:
        """The `wait` step for reaching, or with `to_leave` leaving, a URL, a path or a fragment."""
        if part in ("fragment", "hash"):
            wait = f"--url {_quote('**' + value)}"
        else:
            route = self._route(value)
            wait = f"--{part} {_quote(route.partition('#')[0] + URL(value, self._origin).hash)}"
            if not to_leave:
                self._arrivals[len(self.steps)] = route.partition("?")[0]
        return f"wait {wait}" + " --not" * to_leave

    def _route(self, address: str) -> str:
        if (route := route_within(address, self._origin, self._origin)) is None:
            raise ValueError(address)
        return route

    def _text_to_type(self, field: str, text: str) -> str:
        """The quoted text for a field, or a new variable in its place if the field looks secret."""
        if not _SECRET_FIELD.search(field):
            return _quote(text)
        self.variables.append(f"TYPED_SECRET_{self._variables_so_far + len(self.variables) + 1}")
        return f"${{{self.variables[-1]}}}"


def _quote(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"' if "'" in text else f"'{text}'"
