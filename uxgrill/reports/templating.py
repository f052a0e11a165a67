"""The Jinja environment of all HTML pages. Each of them extends `page.html`."""

import functools
import threading
from typing import Any

import jinja2

from uxgrill_core.triage.plain_text import counted, printable


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)


def compile_ahead() -> None:
    """Compile the templates on a background thread, for a caller that is about to wait for something else."""
    environment = _environment()
    names = environment.list_templates(["html"])
    threading.Thread(target=lambda: [*map(environment.get_template, names)], daemon=True).start()


def source_of(name: str) -> str:
    """Return a template file's raw text."""
    environment = _environment()
    assert environment.loader
    return environment.loader.get_source(environment, name)[0]


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("uxgrill.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["counted"] = counted
    environment.filters["number"] = "{:,}".format
    environment.filters["sentence"] = lambda text: text[:1].upper() + text[1:]
    return environment


def _without_controls(value: Any) -> Any:
    """Replace control characters and direction overrides, which HTML escaping keeps and `cat` would print."""
    return "\n".join(map(printable, value.replace("\t", " ").split("\n"))) if type(value) is str else value
