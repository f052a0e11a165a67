"""The Jinja environment of all HTML pages. Each of them extends `page.html`."""

import threading
from typing import Any

import jinja2

from uxgrill_core.triage.plain_text import counted, printable


def _without_controls(value: Any) -> Any:
    """Replace control characters and direction overrides, which HTML escaping keeps and `cat` would print."""
    return "\n".join(map(printable, value.replace("\t", " ").split("\n"))) if type(value) is str else value


_OTHER_PAGES = ("score", "verdict")
_LOADER = jinja2.PackageLoader("uxgrill.reports")
_ENVIRONMENT = jinja2.Environment(
    loader=_LOADER,
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    finalize=_without_controls,
    trim_blocks=True,
    lstrip_blocks=True,
    optimized=False,  # folding constants takes longer than it saves in one rendering
)
_ENVIRONMENT.globals["counted"] = counted
_ENVIRONMENT.filters["number"] = "{:,}".format
_ENVIRONMENT.filters["sentence"] = lambda text: text[:1].upper() + text[1:]


def render(template: str, **values: Any) -> str:
    return _ENVIRONMENT.get_template(template).render(**values)


def compile_ahead(after: float = 0) -> None:
    """Compile a run's report on a background thread, which starts `after` this many seconds."""
    names = [name for name in _ENVIRONMENT.list_templates(["html"]) if not name.startswith(_OTHER_PAGES)]
    timer = threading.Timer(after, lambda: [*map(_ENVIRONMENT.get_template, names)])
    timer.daemon = True
    timer.start()


def source_of(name: str) -> str:
    """Return a template file's raw text."""
    return _LOADER.get_source(_ENVIRONMENT, name)[0]
