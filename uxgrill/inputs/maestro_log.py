"""Reads the command logs of `maestro test`. Text that was typed never reaches a message or a frame's name.

From 2.7 on, Maestro gives each flow a folder with a `commands.json`, which lists the files of each command.
Before that, it wrote a `commands-(FLOW).json` for each flow, and kept a failure's screen inside it.
"""

import itertools
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.support.json_reader import read_json
from uxgrill.support.text import MAX_LARGE_FILE_BYTES
from uxgrill.support.variables import fill_variables, variable_names
from uxgrill_core.schema.recipe import UNSET_IN_A_NAME

MAX_LOGS = 2000

_FILE_NAME = re.compile(r"commands(?:-(?:shard-[0-9]+-)?\((.+)\))?\.json", re.IGNORECASE)
_FOLDER_SUFFIX = re.compile(r"(-shard-[0-9]+)?(-[0-9]+)?$")
_NOT_ON_SCREEN = re.compile(r"Element not found|Assertion is false|No visible element", re.IGNORECASE)
_MAX_TIMESTAMP = 10**14
_MAX_VALUE_LENGTH = 10_000


@frozen
class FlowScreenshot:
    """A screenshot that a flow took, with its `files` from the log's folder, by Maestro's artifact type."""

    name: str
    at: datetime
    files: dict[str, str]
    hierarchy: str  # the JSON of a screen that the log itself holds


@frozen
class FlowFailure:
    """The command at which a flow stopped. `is_app_fault` means that the screen lacked what it expected."""

    command: str
    message: str
    is_app_fault: bool
    screen: FlowScreenshot


@frozen
class FlowLog:
    """One run of a Maestro flow. `names` are what its file or its header may call it, the surest first."""

    path: Path
    names: tuple[str, ...]
    began: int
    screenshots: tuple[FlowScreenshot, ...]
    failure: FlowFailure | None


@frozen
class _LogEntry:
    """One command in a log, with its status and its start in ms since 1970."""

    kind: str
    arguments: dict[str, Any]
    status: str
    at: int
    metadata: dict[str, Any]

    def screenshot(self, name: str, hierarchy: str = "") -> FlowScreenshot:
        files = {str(file["type"]): str(file["path"]) for file in self.metadata.get("artifacts", ())}
        return FlowScreenshot(name, datetime.fromtimestamp(self.at / 1000, UTC), files, hierarchy)


def read_flow_logs(folder: Path) -> list[FlowLog]:
    """Reads all Maestro logs in a folder and its subfolders, oldest first."""
    found = (path for path in folder.rglob("commands*") if _FILE_NAME.fullmatch(path.name))
    paths = sorted(itertools.islice(found, MAX_LOGS + 1))
    if not 0 < len(paths) <= MAX_LOGS:
        logs = "Maestro's logs, named commands.json or commands-(FLOW).json"
        raise InputError(f"{folder}: must hold from 1 to {MAX_LOGS:,} of {logs}")
    return sorted(map(_read_log, paths), key=lambda log: log.began)


def _read_log(path: Path) -> FlowLog:
    data = read_json(path, MAX_LARGE_FILE_BYTES)
    try:
        entries = [_parse_entry(item) for item in data if item["metadata"].get("timestamp") is not None]
        # A flow, its variables and its first command can share a millisecond, and belong in that order.
        entries.sort(key=lambda one: ("commands" not in one.arguments, "env" not in one.arguments))
        entries.sort(key=lambda one: (one.at, one.metadata.get("sequenceNumber", 0)))
        names = _flow_names(path, entries[0])
        return FlowLog(path, names, entries[0].at, tuple(_screenshots(entries)), _first_failure(entries))
    except (TypeError, LookupError, AttributeError, ValueError, OverflowError, RecursionError):
        raise InputError(f"{path}: is not a list of commands with their times, as Maestro writes") from None


def _flow_names(log: Path, first: _LogEntry) -> tuple[str, ...]:
    """A flow's folder gets a number if its name is taken, so the file name that Maestro logs comes first."""
    if name := _FILE_NAME.sub(r"\1", log.name):
        return (name,)
    folder, file = log.resolve().parent.name, first.arguments.get("env", {}).get("MAESTRO_FILENAME")
    return (str(file), folder) if file else (folder, _FOLDER_SUFFIX.sub("", folder))


def _parse_entry(item: dict[str, Any]) -> _LogEntry:
    ((kind, arguments),), metadata = item["command"].items(), item["metadata"]
    if not 0 <= (at := int(metadata["timestamp"])) < _MAX_TIMESTAMP:
        raise ValueError(at)
    return _LogEntry(kind, dict(arguments), str(metadata.get("status", "PENDING")), at, metadata)


def _nested_commands(arguments: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for command in arguments.get("commands", ()):
        yield command
        for inner in command.values():
            yield from _nested_commands(inner)


def _screenshots(entries: list[_LogEntry]) -> Iterator[FlowScreenshot]:
    """The screenshots that were taken, named by the variables that were in scope at the time."""
    scopes: list[tuple[_LogEntry | None, dict[str, str]]] = [(None, {})]
    for entry in entries:
        while (flow := scopes[-1][0]) and _is_outside(flow, entry):
            scopes.pop()
        variables = scopes[-1][1]
        if entry.kind == "runFlowCommand" and entry.status != "SKIPPED":
            scopes.append((entry, dict(variables)))
        elif entry.kind == "defineVariablesCommand":
            for name, value in entry.arguments.get("env", {}).items():
                variables[name] = _fill_variables(str(value), variables)
        elif entry.kind == "takeScreenshotCommand" and entry.status == "COMPLETED":
            evaluated = entry.metadata.get("evaluatedCommand", {}).get(entry.kind, {})
            name = evaluated.get("path") or _fill_variables(entry.arguments["path"], variables)
            yield entry.screenshot(str(name))


def _is_outside(flow: _LogEntry, entry: _LogEntry) -> bool:
    """Whether `entry` is no part of `flow`: it ran after the flow ended, or is none of its commands."""
    duration = flow.metadata.get("duration")
    has_ended = duration is not None and entry.at > flow.at + duration
    return has_ended or {entry.kind: entry.arguments} not in _nested_commands(flow.arguments)


def _fill_variables(text: str, variables: dict[str, str]) -> str:
    values = {name: variables.get(name, UNSET_IN_A_NAME) for name in variable_names(text[:_MAX_VALUE_LENGTH])}
    return fill_variables(text[:_MAX_VALUE_LENGTH], values)[:_MAX_VALUE_LENGTH]


def _first_failure(entries: list[_LogEntry]) -> FlowFailure | None:
    """The first command that failed or never finished, unless its flow was optional or passed on a retry."""
    passed_flows = [e for e in entries if e.status in ("WARNED", "COMPLETED") and "commands" in e.arguments]
    unfinished = [
        entry
        for entry in entries
        if entry.status not in ("COMPLETED", "WARNED", "SKIPPED")
        and not any(flow.at <= entry.at and not _is_outside(flow, entry) for flow in passed_flows)
    ]
    if not unfinished:
        return None
    # The flows around a command fail with it.
    first = min(unfinished, key=lambda entry: "commands" in entry.arguments)
    error = first.metadata.get("error") or {}
    message, screen = str(error.get("message", "")).partition("\n")[0], error.get("hierarchyRoot")
    has_failed = first.status == "FAILED"
    is_app_fault = has_failed and bool(screen or _NOT_ON_SCREEN.match(message))
    if not message or first.kind.startswith("input"):
        message = "Maestro could not carry it out" if has_failed else "Maestro never finished it"
    shot = first.screenshot("at-failure", json.dumps(screen))
    return FlowFailure(first.kind.removesuffix("Command"), message, is_app_fault, shot)
