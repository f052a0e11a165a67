"""Drafts a manifest from a pa11y-ci configuration, and names all that has no counterpart."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from uxgrill.collect.web.success import ANY_PAGE
from uxgrill.commands.init.draft import ManifestDraft
from uxgrill.commands.init.pa11y_actions import Actions
from uxgrill.errors import InputError
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.html_links import route_within
from uxgrill.inputs.viewports import parse_device_size
from uxgrill.support import urls
from uxgrill.support.json_text import read_json
from uxgrill.web.scripts import axe_rule_ids

MAX_PAGES = 10_000

_PERSONA = "visitor"
_REASON = "Carried over from pa11y-ci"
# What pa11y runs with axe, besides WCAG 2.0.
_AXE_RUNNER_TAGS = ("wcag21", "best-practice")
_IN_ITS_PLACE = {
    "timeout": "use audit --timeout, in seconds",
    "concurrency": "use audit --workers",
    "hideelements": "only that of defaults carries over; for one route, write an ignore",
    "rootelement": "only that of defaults carries over",
    "threshold": "use a baseline",
    "level": "use audit --fail-on",
    "wait": "pages are measured once they have settled; a route's `ready` names what to wait for",
    "standard": "axe-core's WCAG 2 A and AA rules always run, and checks.axe-tags adds others",
    "rules": "checks.axe-tags turns axe-core's rules on by their tag",
    "screencapture": "every page is photographed",
    "reporters": "use uxgrill report",
    "useincognitobrowsercontext": "every visit starts clean",
    "chromelaunchconfig": "UXGRILL_BROWSER_PATH names a browser",
}


def convert_pa11y(path: Path, base_url: str | None) -> ManifestDraft:
    """With `base_url`, the same paths are measured there."""
    if path.suffix.lower() in (".js", ".cjs", ".mjs"):
        raise InputError(f"{path}: is a program, which is not run; save what it exports as JSON")
    config = _lowered(read_json(path))
    entries = config.pop("urls", None)
    if not isinstance(entries, list) or not entries:
        raise InputError(f"{path}:1: has no list of urls; for a sitemap, run `uxgrill init URL`")
    if len(entries) > MAX_PAGES:
        raise InputError(f"{path}:1: has more than the limit of {MAX_PAGES:,} urls")
    pages = [_lowered({"url": entry} if isinstance(entry, str) else entry) for entry in entries]
    addresses = [_address(page.pop("url", None)) for page in pages]
    if (first := next(filter(None, addresses), None)) is None:
        raise InputError(f"{path}:1: none of its urls is an http or https address without a password")
    with as_input_error("the URL"):
        conversion = _Conversion(urls.origin_of(first), urls.web_url(base_url or first).origin)
    defaults = _lowered(config.pop("defaults", {}))
    conversion.take_defaults(defaults)
    for number, (address, page) in enumerate(zip(addresses, pages, strict=True), 1):
        conversion.take_page(f"urls[{number}]", address, {"actions": defaults.get("actions")} | page)
    conversion.name_the_rest("the top level", config)
    if not conversion.draft.routes:
        raise InputError(f"{path}:1: none of its urls can become a route")
    return conversion.draft


class _Conversion:
    def __init__(self, old_origin: str, origin: str) -> None:
        self._old_origin = old_origin
        self._paths: set[str] = set()
        self.draft = ManifestDraft(origin)

    def take_defaults(self, defaults: dict[str, Any]) -> None:
        rest = {key: value for key, value in defaults.items() if key != "actions"}
        self._take_ignores("defaults", rest, [None])
        self._take_viewport("defaults", rest)
        self._take_runners("defaults", rest)
        if root := ", ".join(_strings(rest.pop("rootelement", None))):
            # pa11y takes the whole of a page that has no such element.
            self.draft.checks["include"] = [root, f":root:not(:has(:is({root})))"]
        if hidden := _strings(rest.pop("hideelements", None)):
            self.draft.checks["exclude"] = hidden
        if isinstance(headers := rest.get("headers"), dict) and headers:
            del rest["headers"]
            names = (name for name in headers if re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII))
            variables = {name: f"HEADER_{name.upper().replace('-', '_')}" for name in names}
            self.draft.personas.append({"name": _PERSONA, "headers": variables})
            self._lose(
                "defaults", f"the values of headers; set {', '.join(variables.values())} in the environment"
            )
        self.name_the_rest("defaults", rest)

    def take_page(self, where: str, address: str | None, options: dict[str, Any]) -> None:
        if not address or (route := route_within(address, address, self._old_origin)) is None:
            self._lose(where, f"it is not a plain address on {self._old_origin}; a manifest has one origin")
            return
        persona = _PERSONA if self.draft.personas else None
        actions = Actions(_strings(options.pop("actions", None)), self._old_origin, len(self.draft.variables))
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
                self._lose(where, f"a typed secret; set {variable} in the environment")
        for problem in actions.problems:
            self._lose(where, problem)
        self._take_ignores(where, options, measured)
        self._take_runners(where, options)
        self._take_viewport(where, options)
        self.name_the_rest(where, options)

    def name_the_rest(self, where: str, options: dict[str, Any]) -> None:
        """Never with their values, which may be secrets."""
        for key in options:
            self._lose(where, f"{key}: {_IN_ITS_PLACE.get(key, 'there is nothing like it')}")

    def _take_ignores(self, where: str, options: dict[str, Any], routes: Sequence[str | None]) -> None:
        for rule in _strings(options.pop("ignore", None)):
            if rule.lower() in axe_rule_ids():
                check = f"axe-{rule.lower()}"
                self.draft.ignores += [
                    {"check": check, "route": route, "reason": _REASON} for route in routes
                ]
            else:
                self._lose(where, f"ignore {rule}: it is not a rule of axe-core")

    def _take_runners(self, where: str, options: dict[str, Any]) -> None:
        """All routes share the manifest's tags, so one page's runner is everyone's."""
        runners = {runner.lower() for runner in _strings(options.pop("runners", None))}
        if "axe" in runners:
            self.draft.checks["axe-tags"] = list(_AXE_RUNNER_TAGS)
        if others := runners - {"axe"}:
            self._lose(where, f"runners: axe-core always runs, and {', '.join(sorted(others))} never")

    def _take_viewport(self, where: str, options: dict[str, Any]) -> None:
        if "viewport" not in options:
            return
        given = _lowered(options.pop("viewport"))
        size = "x".join(str(given.pop(side, None)).removesuffix(".0") for side in ("width", "height"))
        try:
            parse_device_size(size)
        except ValueError:
            self._lose(where, "viewport: it has no usable width and height")
            return
        if where != "defaults":
            self._lose(where, f"viewport {size}: all routes share the manifest's viewports")
            return
        self.draft.viewports.append({"name": size, "viewport": size})
        self.name_the_rest("defaults.viewport", given)

    def _lose(self, where: str, what: str) -> None:
        self.draft.left_out.append(f"{where}: {what}")


def _lowered(value: Any) -> dict[str, Any]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _strings(value: Any) -> list[str]:
    return [str(item).strip() for item in (value if isinstance(value, list) else [value]) if item]


def _address(value: Any) -> str | None:
    """pa11y takes `localhost:3000/a` for an address, and `./a` or `/a` for a file."""
    if not isinstance(value, str) or re.match(r"[./]|$", value := value.strip()):
        return None
    try:
        return urls.web_url(value if "://" in value else f"http://{value}").href
    except ValueError:
        return None
