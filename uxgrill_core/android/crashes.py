"""Finds an app's crashes and freezes, on its screen and in logcat."""

import re
from collections.abc import Iterator, Sequence

from uxgrill_core.android.commcare import CRASH_SCREEN
from uxgrill_core.schema.hierarchy import Hierarchy, Node
from uxgrill_core.schema.readings import ErrorKind, PageError

_EXCEPTION = re.compile(r"\b(?:[a-z]\w*\.)+[A-Z][\w$]*(?:Exception|Error)\b")
_SIGNAL = re.compile(r"Fatal signal \d+(?: \(\w+\))?")
_SIGNALLED_PROCESS = re.compile(r"\bpid \d+ \(([^)]+)\)")

# The kernel keeps only the end of a process's name.
_PROCESS_NAME_LENGTH = 15
# Other processes' lines can fall between those of one report.
_LINES_IN_A_REPORT = 8


def error_dialogs(hierarchy: Hierarchy) -> list[PageError]:
    """One error for each window that shows Android's or CommCare's notice of a crash."""
    notices = (next(filter(None, map(_crash_notice, window.walk())), None) for window in hierarchy.windows)
    return [PageError(ErrorKind.DIALOG, notice) for notice in notices if notice]


def _crash_notice(node: Node) -> str | None:
    if node.resource_id.startswith("android:id/aerr_"):
        return "Android said that the app has stopped or is not responding"
    return "CommCare showed its own crash screen" if node.resource_id.endswith(CRASH_SCREEN) else None


def logged_crashes(entries: Sequence[str], package: str) -> Iterator[PageError]:
    """The app's crashes in logcat, each by its kind alone, since a message can quote a patient's record."""
    lines = [line for entry in entries for line in entry.splitlines()]
    app = rf"{re.escape(package)}(?![\w.])"
    for number, line in enumerate(lines):
        if "FATAL EXCEPTION" in line:
            report = "\n".join(lines[number : number + _LINES_IN_A_REPORT])
            process = re.search(r"Process: (\S+)", report)
            if process and re.match(app, process[1]):
                kind = _EXCEPTION.search(report)
                yield PageError(ErrorKind.CRASH, f"FATAL EXCEPTION: {kind[0]}" if kind else "FATAL EXCEPTION")
        elif "ANR in " in line and re.search(f"ANR in {app}", line):
            yield PageError(ErrorKind.CRASH, f"ANR in {package}")
        elif (signal := _SIGNAL.search(line)) and _names_the_app(line, package):
            yield PageError(ErrorKind.CRASH, signal[0])


def _names_the_app(line: str, package: str) -> bool:
    """Whether logcat's line about a fatal signal is about a process of this package."""
    process = _SIGNALLED_PROCESS.search(line)
    names = (package, package[-_PROCESS_NAME_LENGTH:])
    return process[1].partition(":")[0] in names if process else f"({names[1]})" in line or package in line
