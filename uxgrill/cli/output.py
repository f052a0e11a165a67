"""Prints a command's output: results on stdout, and progress, logs and messages on stderr."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from uxgrill.reports.terminal import Terminal

_ITEMS_AT_ONCE = 500


def terminal() -> "Terminal":
    """Returns a printer of styled text on stdout. It is imported here, since that is slow."""
    from uxgrill.reports.terminal import Terminal

    return Terminal()


def print_json(value: Any) -> None:
    """Prints data, records and paths as ASCII JSON, which is safe in any pipe and terminal."""
    from uxgrill_core.schema import Finding, to_json
    from uxgrill_core.schema.codec import finding_as_json

    def plain(item: object) -> Any:
        if isinstance(item, Finding):
            return finding_as_json(item)
        return str(item) if isinstance(item, Path) else to_json(item)

    if sys.stdout.isatty():
        sys.stdout.write(json.dumps(value, indent=2, default=plain))
    else:
        sys.stdout.writelines(_pieces(value, json.JSONEncoder(default=plain, check_circular=False).encode))
    sys.stdout.write("\n")


def _pieces(value: Any, encode: Callable[[Any], str]) -> Iterator[str]:
    """Encodes JSON piece by piece, so that the text of a large run is never in memory whole."""
    if isinstance(value, dict):
        yield "{"
        for rank, (key, item) in enumerate(value.items()):
            yield f"{', ' if rank else ''}{encode(str(key))}: "
            yield from _pieces(item, encode)
        yield "}"
    elif isinstance(value, list | tuple):
        yield "["
        for start in range(0, len(value), _ITEMS_AT_ONCE):
            yield (", " if start else "") + encode(value[start : start + _ITEMS_AT_ONCE])[1:-1]
        yield "]"
    else:
        yield encode(value)


def warn(*messages: str, kind: str = "warning") -> None:
    """Prints each message on stderr as `uxgrill: KIND: message`, without its control characters."""
    from uxgrill_core.triage.plain_text import printable

    for message in messages:
        lines = "\n  ".join(map(printable, message.split("\n")))
        sys.stderr.write(f"uxgrill: {kind}: {lines}\n")


@contextlib.contextmanager
def printing_log(*, verbose: bool) -> Iterator[None]:
    """Prints uxgrill's log on stderr: its warnings, and with `verbose` its progress too."""
    import logging

    handler, logger = logging.StreamHandler(), logging.getLogger("uxgrill")
    handler.setLevel(logging.INFO if verbose else logging.WARNING)
    handler.setFormatter(logging.Formatter("%(prefix)s%(message)s"))

    def add_prefix(record: logging.LogRecord) -> bool:
        record.prefix = "uxgrill: warning: " if record.levelno >= logging.WARNING else ""
        return True

    handler.addFilter(add_prefix)
    if verbose:
        logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


@contextlib.contextmanager
def progress_bar(*, verbose: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Shows a progress bar on a terminal, unless the `verbose` log is there. Yields `update(done, total)`."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("Measuring", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    is_off = verbose or not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=is_off) as bar:
        task = bar.add_task("", visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)
