"""The JavaScript that goes into pages."""

import functools
from importlib.resources import files

# A symbol keeps the probes out of the way of the page's own names where there is no isolated world.
PROBES = 'window[Symbol.for("uxgrill")]'

AXE_FILE = files("uxgrill.web") / "axe" / "axe.min.js"

_PROBE_FILES = (
    "dom",
    "stable-text",
    "identity",
    "describe",
    "visibility",
    "targets",
    "page",
    "frames",
    "mask",
    "page-texts",
    "axe",
    "locate",
    "operate",
    "index",
)


def _read(path: str) -> str:
    return files("uxgrill.web").joinpath(path).read_text(encoding="utf-8")


@functools.cache
def install_probes() -> str:
    """An expression that makes `PROBES` exist."""
    source = "\n".join(_read(f"probes/{name}.js") for name in _PROBE_FILES)
    return f'({PROBES} = (() => {{\n"use strict";\n{source}\nreturn PROBES;\n}})())'


def install_axe(source: str) -> str:
    """An expression that loads axe. The parameters hide a page's module loader, which would capture it."""
    return f'{PROBES}["adopt-axe"]((function (define, module, exports) {{\n{source}\n}}))'


@functools.cache
def axe_source() -> str:
    return AXE_FILE.read_text(encoding="utf-8")


@functools.cache
def axe_rule_ids() -> frozenset[str]:
    """Without `frame-tested`, which never runs: coverage names the frames that were left out."""
    return frozenset(_read("axe/rules.txt").split()) - {"frame-tested"}
