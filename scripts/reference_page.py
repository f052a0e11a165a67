"""Makes the text of docs/reference/python.md from signatures and docstrings."""

import enum
import importlib
import inspect
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any

import attrs

from tests.release.surface import PACKAGES, exports

_INTRODUCTION = """# Python reference

`scripts/reference` writes this page from the docstrings. It lists every public name under the package \
from which you import it. Any other name is internal, and can change in any release. The \
[Python guide](../guides/python.md) shows the common uses."""
_WIDTH = 100
# Public only because uxgrill's own modules call them.
_INTERNAL = {"Checker.__init__", "Checker.take_over", "OwnCheck.entry"}


def reference_page() -> str:
    parts, homes = [_INTRODUCTION], dict[int, str]()
    parts.append(", ".join(f"[`{package}`](#{package.replace('.', '')})" for package in PACKAGES))
    for package in PACKAGES:
        parts += [f"## `{package}`", _prose(importlib.import_module(package))]
        repeated = []
        for name, value in sorted(exports(package).items(), key=lambda item: item[0].lower()):
            if callable(value) and homes.setdefault(id(value), package) != package:
                repeated.append(f"`{name}`")
            else:
                parts += [f"### `{name}`", *_entry(name, value)]
        if repeated:
            parts.append(f"This package also exports {', '.join(repeated)}, which are described above.")
    return "\n\n".join(filter(None, parts)) + "\n"


def _entry(name: str, value: Any) -> list[str]:
    if inspect.isclass(value):
        return [_code("\n".join(_class_lines(name, value))), _prose(value)]
    if inspect.isfunction(value):
        return [_code(_definition(name, value)), _prose(value)]
    if inspect.ismodule(value):
        return [_prose(value)]
    is_plain = isinstance(value, int | str)
    return [
        _code(f"{name} = {value!r}" if is_plain else f"{name}: {type(value).__name__}"),
        _comment_on(name, value),
    ]


def _class_lines(name: str, kind: type) -> Iterator[str]:
    """Yields a class as a stub would have it, with its members and their docstrings."""
    bases = ", ".join(base.__name__ for base in kind.__bases__ if base is not object)
    yield f"class {name}({bases}):" if bases else f"class {name}:"
    lines = [line for member in _members(name, kind) for line in member.splitlines()] or ["..."]
    yield from (f"    {line}".rstrip() for line in lines)


def _members(name: str, kind: type) -> Iterator[str]:
    if issubclass(kind, enum.Enum):
        yield from (f"{member.name} = {member.value!r}" for member in kind)
        return
    fields = [field for field in attrs.fields(kind) if field.name[0] != "_"] if attrs.has(kind) else []
    for field in fields:
        default = "" if field.default is attrs.NOTHING else f" = {_default(field.default)}"
        yield f"{field.name}: {_annotation(field.type)}{default}"
    # A base that is public has an entry of its own.
    public = [value for package in PACKAGES for value in exports(package).values()]
    owners = [one for one in kind.__mro__ if one.__module__.startswith("uxgrill")]
    members: dict[str, Any] = {}
    for owner in reversed([kind, *(one for one in owners if not any(one is value for value in public))]):
        members |= vars(owner)
    for key, member in members.items():
        function = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
        is_ours = inspect.isfunction(function) and function.__module__.startswith("uxgrill")
        is_public = not key.startswith(("_", "test_")) or (key in ("__init__", "__call__") and not fields)
        if is_ours and is_public and f"{name}.{key}" not in _INTERNAL:
            decorator = f"@{type(member).__name__}\n" if function is not member else ""
            doc = "".join(f"\n    {line}" for line in f'"""{_own_doc(function)}"""'.splitlines())
            yield f"{decorator}{_definition(key, function)}:{doc if _own_doc(function) else ' ...'}"


def _definition(name: str, function: Callable[..., Any]) -> str:
    """A function's `def` line, with one parameter to a line if it is long."""
    signature, parameters = inspect.signature(function), []
    for one in (one for one in signature.parameters.values() if one.name[0] != "_"):
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        if one.kind is one.KEYWORD_ONLY and not any(text[0] == "*" for text in parameters):
            parameters.append("*")
        annotation = "" if one.annotation is one.empty else f": {_annotation(one.annotation)}"
        default = "" if one.default is one.empty else f" = {_default(one.default)}"
        parameters.append(f"{stars}{one.name}{annotation}{default}")
    start = f"{'async ' * inspect.iscoroutinefunction(function)}def {name}("
    end = f") -> {_annotation(signature.return_annotation)}"
    line = start + ", ".join(parameters) + end
    return line if len(line) <= _WIDTH else "\n".join([start, *(f"    {one}," for one in parameters), end])


def _annotation(hint: object) -> str:
    """A type without its modules, written alike on each version of Python."""
    text = hint if isinstance(hint, str) else inspect.formatannotation(hint)
    text = re.sub(r"\b(?:\w+\.)+(?=\w)|~", "", re.sub(r"ForwardRef\('(.*?)'\)", r"\1", text))
    return re.sub(r"Optional\[(.*)\]", r"\1 | None", text).replace("NoneType", "None")


def _default(value: object) -> str:
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, PurePath):
        return repr(value.as_posix())
    return repr(value) if value is None or value == () or isinstance(value, str | int | float) else "..."


def _comment_on(name: str, value: object) -> str:
    """The comment beside or above a constant, in the first module that assigns it."""
    modules = (module for key, module in sorted(sys.modules.items()) if key.startswith("uxgrill"))
    for module in (module for module in modules if vars(module).get(name) is value):
        assignment = rf"((?:^# .*\n)*)^{name}\b.*?(?:  # (.*))?$"
        if found := re.search(assignment, inspect.getsource(module), re.MULTILINE):
            return found[2] or " ".join(line[2:] for line in found[1].splitlines())
    return ""


def _own_doc(value: object) -> str:
    """The docstring, but none that a class only inherits or that Python makes up."""
    doc = vars(value).get("__doc__") if inspect.isclass(value) else value.__doc__
    return inspect.cleandoc(doc or "")


def _prose(value: object) -> str:
    """A docstring with each paragraph on one line."""
    return re.sub(r"(?<!\n)\n(?![\n ])", " ", _own_doc(value))


def _code(text: str) -> str:
    return f"```py\n{text}\n```"
