"""Lists all that a program or a script can depend on. `python -m tests.release.surface` pins it anew."""

import enum
import importlib
import inspect
import re
import typing
from pathlib import Path

import attrs
import pytest
import typer

from uxgrill import pytest_plugin
from uxgrill.cli.app import app

PINNED = Path(__file__).with_name("public.txt")
PACKAGES = (
    "uxgrill",
    "uxgrill.android",
    "uxgrill.cli",
    "uxgrill.drivers",
    "uxgrill.testing",
    "uxgrill.web",
    "uxgrill_core",
    *(
        f"uxgrill_core.{name}"
        for name in (
            "compare",
            "driver",
            "driver.native",
            "evidence",
            "grading",
            "measures",
            "schema",
            "scoring",
        )
    ),
)

# Only uxgrill builds these, so their fields are pinned by name and not by place.
RESULTS = {
    *(
        "AuditResult",
        "CompareCounts",
        "FixResult",
        "CaptureOutcome",
        "ReviewItem",
        "Node",
        "CaptureResult",
        "GradeResult",
        "Snapshot",
        "Baseline",
        "BaselineUpdate",
        "Comparison",
        "Gate",
        "Ignored",
    ),
    *(
        "Run",
        "RunRecord",
        "Finding",
        "Skip",
        "PlannedVisit",
        "CheckCoverage",
        "VisitCoverage",
        "Check",
        "Bundle",
    ),
    *(
        "GateDecision",
        "Grade",
        "JourneyVerdict",
        "Verdict",
        "ScoreComparison",
        "Scorecard",
        "A11yRequest",
        "Action",
        "Query",
    ),
}


def exports(package):
    """A package's public names: its `__all__`, or else what it imports as `name as name`."""
    module = importlib.import_module(package)
    names = getattr(module, "__all__", None) or re.findall(r"\b(\w+) as \1\b", inspect.getsource(module))
    return {name: getattr(module, name) for name in sorted(names)}


def _arguments(name, function):
    parameters = inspect.signature(function).parameters.values()
    public = (one for one in parameters if one.name != "self" and not one.name.startswith("_"))
    for place, parameter in enumerate(public):
        position = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
        required = " required" if parameter.default is parameter.empty else ""
        yield f"{name}({parameter.name}){position}{required}"


def _members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
        return
    if kind.__name__ in RESULTS:
        yield from (f"{name}.{field.name}" for field in attrs.fields(kind) if not field.name.startswith("_"))
    elif inspect.isfunction(vars(kind).get("__init__")) and not getattr(kind, "_is_protocol", False):
        yield from _arguments(name, kind)
    for attribute, value in vars(kind).items():
        if attribute.startswith(("_", "test_")):
            continue
        if inspect.isfunction(value):
            yield from _arguments(f"{name}.{attribute}", value)
        elif isinstance(value, property | classmethod):
            yield f"{name}.{attribute}"


def _python():
    seen = set()
    for package in PACKAGES:
        for name, value in exports(package).items():
            yield (whole := f"{package}.{name}")
            if id(value) in seen:
                continue
            seen.add(id(value))
            if inspect.isclass(value):
                yield from _members(whole, value)
            elif inspect.isfunction(value):
                yield from _arguments(whole, value)


def _choices(hint):
    kinds = (hint, *typing.get_args(hint))
    return [member.value for kind in kinds if isinstance(kind, enum.EnumType) for member in kind]


def _commands():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"$ uxgrill {name}"
        hints = typing.get_type_hints(inspect.unwrap(command.callback))
        for parameter in command.params:
            required = " required" if parameter.required else ""
            for flag in parameter.opts:
                yield f"$ uxgrill {name} {flag}{required}"
                yield from (f"$ uxgrill {name} {flag} {choice}" for choice in _choices(hints[parameter.name]))
    parser = pytest.Parser(_ispytest=True)
    pytest_plugin.pytest_addoption(parser)
    yield from (
        f"$ pytest {flag}" for option in parser.getgroup("uxgrill").options for flag in option.names()
    )


def surface():
    return [*_python(), *_commands()]


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n")
