"""The JavaScript that goes into pages."""

import functools
import json
import re
from importlib.resources import files

from uxgrill_core.driver.probe_settings import PATTERNS, SELECTORS, THRESHOLDS

# A symbol keeps the probes out of the way of the page's own names where there is no isolated world.
PROBES = 'window[Symbol.for("uxgrill")]'

# Where `preloading` leaves the functions that install the probes and axe.
PRELOADED = 'window[Symbol.for("uxgrill.preloaded")]'

AXE_FILE = files("uxgrill.web") / "axe" / "axe.min.js"

# Measures the layout width on a blank page. Every visit asks it, so it goes without installing the probes.
VIEWPORT_WIDTH = """(() => {
  if (/^(https?|file):/.test(location.href)) throw new Error("the viewport is measured before a page opens");
  const tag = { name: "viewport", content: "width=device-width" };
  document.head.append(Object.assign(document.createElement("meta"), tag));
  return document.documentElement.getBoundingClientRect().width;
})()"""

# The probes in these folders may use `lib` and their own folder, and nothing else.
LAYERS = ("audit", "full", "bundle", "fix")
# This folder is never installed. Its one function is sent by `standalone`.
WATCH_LAYER = "watch"

# A top-level function or constant, with its indented and blank lines and its closing bracket.
_DECLARATION = re.compile(r"^(?:async )?(?:function\*?|const) (\w+).*\n(?:(?:[ }\])].*)?\n)*", re.MULTILINE)
_COMMENT = re.compile(r"/\*\*.*?\*/ ?|^ *//[^\n]*\n", re.DOTALL | re.MULTILINE)


@functools.cache
def _read(path: str) -> str:
    return files("uxgrill.web").joinpath(path).read_text(encoding="utf-8")


def _join_folder(folder: str) -> str:
    """The probe files of one folder as one script. `registry.js` is first, as the others call it at once."""
    names = (entry.name for entry in (files("uxgrill.web") / "probes" / folder).iterdir())
    ordered = sorted(names, key=lambda name: (name != "registry.js", name))
    return "\n".join(_read(f"probes/{folder}/{name}") for name in ordered if name.endswith(".js"))


def _declare_settings() -> str:
    """JavaScript that declares the tables of `probe_settings`, with the patterns compiled."""
    patterns = (
        f"{name}: new RegExp({json.dumps(source.removeprefix('(?i)'))}, '{'i' * source.startswith('(?i)')}')"
        for name, source in PATTERNS.items()
    )
    return (
        f"const THRESHOLDS = {json.dumps(THRESHOLDS)};\nconst SELECTORS = {json.dumps(SELECTORS)};\n"
        f"const PATTERNS = {{{', '.join(patterns)}}};"
    )


@functools.cache
def install_probes() -> str:
    """An expression that installs all probes as `PROBES`. Each layer is a block, closed to the others."""
    layers = "".join(f"{{\n{_join_folder(layer)}}}\n" for layer in LAYERS)
    # The comments are a third of the text, which the browser may be sent for each document.
    code = _COMMENT.sub("", _join_folder("lib") + layers)
    body = f'"use strict";\n{_declare_settings()}\n{code}return PROBES;'
    return f"({PROBES} = (() => {{\n{body}\n}})())"


@functools.cache
def standalone(function: str) -> str:
    """An expression for one function of `lib` or `watch`, with what it uses, for a page without probes."""
    source = _COMMENT.sub("", f"{_declare_settings()}\n{_join_folder('lib')}\n{_join_folder(WATCH_LAYER)}")
    declarations = {found[1]: found[0] for found in _DECLARATION.finditer(source)}
    used = [function]
    for name in used:
        words = set(re.findall(r"\b\w+", declarations[name]))
        used += [word for word in declarations if word in words and word not in used]
    body = "".join(code for name, code in declarations.items() if name in used)
    return f'(() => {{\n"use strict";\n{body}return {function};\n}})()'


def element_finder() -> str:
    """A function that finds an element by uxgrill's selector where there are no probes, also in frames."""
    return f"((selector) => {standalone('elementAt')}(selector, true))"


def component_names(selectors: list[str] | None) -> str:
    """An expression for the React or Vue component of each element, to run in the page's own world.

    With no selectors, it tells whether any element has one.
    """
    return f"({_read('components.js')})({element_finder()}, {json.dumps(selectors)})"


def install_axe(source: str) -> str:
    """An expression that loads axe. The parameters hide a page's module loader, which would capture it."""
    return f"{PROBES}[{json.dumps('install-axe')}]((function (define, module, exports) {{\n{source}\n}}))"


@functools.cache
def preloading() -> str:
    """A script for each new document that makes the probes and axe available there, but installs neither."""
    return f"{PRELOADED} = {{probes: () => {install_probes()}, axe: () => {install_axe(axe_source())}}};"


def _function_in(path: str) -> str:
    """The function that a script file holds, without the comment above it."""
    source = _read(path)
    return source[source.index("() => {") :].strip()


def fence_source() -> str:
    """A function that installs the fence, which keeps input and writes from reaching the app."""
    return _function_in("fence.js")


def story_watch_source() -> str:
    """A function that follows a Storybook story."""
    return _function_in("story_watch.js")


@functools.cache
def axe_source() -> str:
    return AXE_FILE.read_text(encoding="utf-8")


@functools.cache
def axe_rule_tags() -> dict[str, list[str]]:
    """The tags that name each axe rule's WCAG criteria, such as `wcag143`, by the rule's id."""
    return {rule: tags for rule, *tags in map(str.split, _read("axe/rules.txt").splitlines())}


def axe_rule_ids() -> frozenset[str]:
    """The ids of axe's rules, except `frame-tested`. That never runs, as coverage names unread frames."""
    return frozenset(axe_rule_tags()) - {"frame-tested"}
