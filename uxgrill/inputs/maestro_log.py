"""Reads the `commands-*.json` that `maestro test` leaves. Of what was typed, nothing gets past it."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.support.json_text import read_json
from uxgrill.support.text import MAX_LARGE_FILE_BYTES
from uxgrill.support.variables import fill_in, references
from uxgrill_core.schema.recipe import UNSET_IN_A_NAME

MAX_LOGS = 2000

_FILE_NAME = re.compile(r"commands-(?:shard-[0-9]+-)?\((.+)\)\.json", re.IGNORECASE)
_NOT_ON_SCREEN = re.compile(r"Element not found|Assertion is false|No visible element", re.IGNORECASE)
_LAST_MILLISECOND = 10**14
_LONGEST_VALUE = 10_000


@frozen
class Shot:
    """`name` has its variables filled in, and `at` is in milliseconds since 1970."""

    name: str
    at: int


@frozen
class Failure:
    """`is_the_apps`: the screen lacked what the flow expected. `screen` is then Maestro's JSON of it."""

    command: str
    message: str
    at: int
    is_the_apps: bool
    screen: Any = None


@frozen
class FlowLog:
    """`flow` is the flow's file name, its stem, or the name in its header."""

    path: Path
    flow: str
    began: int
    shots: tuple[Shot, ...]
    failure: Failure | None


@frozen
class _Entry:
    kind: str
    arguments: dict[str, Any]
    status: str
    at: int
    metadata: dict[str, Any]

    def holds(self, other: "_Entry") -> bool:
        return any(inner == {other.kind: other.arguments} for inner in _body(self.arguments))


def read_flow_logs(folder: Path) -> list[FlowLog]:
    """Oldest first. Unless its output is flattened, Maestro keeps them some folders further down."""
    found = (path for path in folder.rglob("commands-*") if _FILE_NAME.fullmatch(path.name))
    paths = sorted(itertools.islice(found, MAX_LOGS + 1))
    if not 0 < len(paths) <= MAX_LOGS:
        raise InputError(
            f"{folder}: must hold from 1 to {MAX_LOGS:,} of Maestro's commands-(FLOW).json files"
        )
    return sorted(map(_read, paths), key=lambda log: log.began)


def _read(path: Path) -> FlowLog:
    data = read_json(path, MAX_LARGE_FILE_BYTES)
    try:
        # A flow starts in the same millisecond as its variables, and they as its first command.
        entries = sorted(
            (_entry(item) for item in data if item["metadata"].get("timestamp") is not None),
            key=lambda one: (one.at, "commands" not in one.arguments, "env" not in one.arguments),
        )
        flow = _FILE_NAME.sub(r"\1", path.name)
        return FlowLog(path, flow, entries[0].at, tuple(_shots(entries)), _failure(entries))
    except (TypeError, LookupError, AttributeError, ValueError, OverflowError, RecursionError):
        raise InputError(
            f"{path}: is not a list of commands with their times, as Maestro writes it"
        ) from None


def _entry(item: dict[str, Any]) -> _Entry:
    ((kind, arguments),), metadata = item["command"].items(), item["metadata"]
    if not 0 <= (at := int(metadata["timestamp"])) < _LAST_MILLISECOND:
        raise ValueError(at)
    return _Entry(kind, dict(arguments), str(metadata.get("status", "PENDING")), at, metadata)


def _body(arguments: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for command in arguments.get("commands", ()):
        yield command
        for inner in command.values():
            yield from _body(inner)


def _shots(entries: list[_Entry]) -> Iterator[Shot]:
    scopes: list[tuple[_Entry | None, dict[str, str]]] = [(None, {})]
    for entry in entries:
        while (flow := scopes[-1][0]) and _has_left(flow, entry):
            scopes.pop()
        variables = scopes[-1][1]
        if entry.kind == "runFlowCommand" and entry.status != "SKIPPED":
            scopes.append((entry, dict(variables)))
        elif entry.kind == "defineVariablesCommand":
            for name, value in entry.arguments.get("env", {}).items():
                variables[name] = _filled(str(value), variables)
        elif entry.kind == "takeScreenshotCommand" and entry.status == "COMPLETED":
            evaluated = entry.metadata.get("evaluatedCommand", {}).get(entry.kind, {})
            yield Shot(str(evaluated.get("path") or _filled(entry.arguments["path"], variables)), entry.at)


def _has_left(flow: _Entry, entry: _Entry) -> bool:
    duration = flow.metadata.get("duration")
    return (duration is not None and entry.at > flow.at + duration) or not flow.holds(entry)


def _filled(text: str, variables: dict[str, str]) -> str:
    values = {name: variables.get(name, UNSET_IN_A_NAME) for name in references(text[:_LONGEST_VALUE])}
    return fill_in(text[:_LONGEST_VALUE], values)[:_LONGEST_VALUE]


def _failure(entries: list[_Entry]) -> Failure | None:
    """A failure is forgiven inside a flow that is optional, or that got through on a retry."""
    forgiving = [
        one for one in entries if one.status in ("WARNED", "COMPLETED") and "commands" in one.arguments
    ]
    unfinished = [
        entry
        for entry in entries
        if entry.status not in ("COMPLETED", "WARNED", "SKIPPED")
        and not any(flow.at <= entry.at and not _has_left(flow, entry) for flow in forgiving)
    ]
    if not unfinished:
        return None
    # The flows around a command fail with it.
    first = min(unfinished, key=lambda entry: "commands" in entry.arguments)
    error = first.metadata.get("error") or {}
    message, screen = str(error.get("message", "")).partition("\n")[0], error.get("hierarchyRoot")
    is_the_apps = first.status == "FAILED" and bool(screen or _NOT_ON_SCREEN.match(message))
    if not message or first.kind.startswith("input"):
        message = (
            "Maestro could not carry it out" if first.status == "FAILED" else "Maestro never finished it"
        )
    return Failure(first.kind.removesuffix("Command"), message, first.at, is_the_apps, screen)
