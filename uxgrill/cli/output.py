"""Results go to stdout; progress, logs and messages go to stderr."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

from uxgrill.cli.options import Format

_ITEMS_AT_ONCE = 500


def wants_json(chosen: Format | None) -> bool:
    return chosen is Format.JSON if chosen else not sys.stdout.isatty()


def print_json(value: Any) -> None:
    """Of plain data, which may hold records. ASCII only, which is safe in any pipe and on any terminal."""
    from uxgrill_core.schema import Finding, to_json
    from uxgrill_core.schema.codec import finding_as_json

    def plain(record: object) -> Any:
        return finding_as_json(record) if isinstance(record, Finding) else to_json(record)

    encode = json.JSONEncoder(default=plain, check_circular=False).encode

    if sys.stdout.isatty():
        sys.stdout.write(json.dumps(value, indent=2, default=plain))
    else:
        sys.stdout.writelines(_pieces(value, encode))
    sys.stdout.write("\n")


def _pieces(value: Any, encode: Callable[[Any], str]) -> Iterator[str]:
    """So that a hundred thousand findings are never all in memory a second time."""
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


def warn(message: str, kind: str = "warning") -> None:
    from uxgrill.reports.terminal import printable

    lines = "\n  ".join(map(printable, message.split("\n")))
    sys.stderr.write(f"uxgrill: {kind}: {lines}\n")


def log_to_stderr() -> None:
    import logging

    logger = logging.getLogger("uxgrill")
    handler = logging.StreamHandler()
    handler.addFilter(lambda record: record.levelno < logging.WARNING)  # `show_warnings` has the others
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)


def show_warnings() -> None:
    """Prints what is logged as a warning, also without --verbose."""
    import logging

    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    handler.setFormatter(logging.Formatter("uxgrill: warning: %(message)s"))
    logging.getLogger("uxgrill").addHandler(handler)


@contextlib.contextmanager
def progress_bar(*, hidden: bool = False) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("Measuring", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    is_off = hidden or not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=is_off) as bar:
        task = bar.add_task("", visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)
