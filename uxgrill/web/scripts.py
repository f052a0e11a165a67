"""The JavaScript that goes into pages."""

import functools
import json
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

# A symbol keeps the probes out of the way of the page's own names where there is no isolated world.
PROBES = 'window[Symbol.for("uxgrill")]'

AXE_FILE = files("uxgrill.web") / "axe" / "axe.min.js"

# Every visit asks this of a blank page, which then needs none of the probes.
VIEWPORT_WIDTH = """(() => {
  if (location.href !== "about:blank") throw new Error("the viewport can only be measured on a blank page");
  const tag = { name: "viewport", content: "width=device-width" };
  document.head.append(Object.assign(document.createElement("meta"), tag));
  return document.documentElement.getBoundingClientRect().width;
})()"""

# The other files use these as soon as they are read.
_FIRST_PROBE_FILES = ("lib/registry.js", "lib/dom.js")


def _read(path: str) -> str:
    return files("uxgrill.web").joinpath(path).read_text(encoding="utf-8")


def _scripts_in(folder: Traversable) -> Iterator[str]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from (f"{entry.name}/{name}" for name in _scripts_in(entry))
        elif entry.name.endswith(".js"):
            yield entry.name


@functools.cache
def install_probes() -> str:
    """An expression that makes `PROBES` exist."""
    names = dict.fromkeys([*_FIRST_PROBE_FILES, *sorted(_scripts_in(files("uxgrill.web") / "probes"))])
    source = "\n".join(_read(f"probes/{name}") for name in names)
    return f'({PROBES} = (() => {{\n"use strict";\n{source}\nreturn PROBES;\n}})())'


def component_names(finder: str, selectors: list[str] | None) -> str:
    """An expression for the page's own world. With no selectors, it tells whether any element has a name."""
    return f"({_read('components.js')})({finder}, {json.dumps(selectors)})"


def install_axe(source: str) -> str:
    """An expression that loads axe. The parameters hide a page's module loader, which would capture it."""
    return f'{PROBES}["adopt-axe"]((function (define, module, exports) {{\n{source}\n}}))'


@functools.cache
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
def axe_rule_ids() -> frozenset[str]:
    """Without `frame-tested`, which never runs: coverage names the frames that were left out."""
    return frozenset(_read("axe/rules.txt").split()) - {"frame-tested"}
