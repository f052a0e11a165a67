"""Puts the commands together, and turns errors into one message and an exit code."""

import functools
import gc
import io
import signal
import sys
from collections.abc import Callable
from typing import Annotated, NoReturn

import typer

from uxgrill.cli import (
    audit,
    baseline,
    capture,
    demo,
    doctor,
    evidence,
    grading,
    init,
    merge,
    reconcile,
    report,
    review,
    stored,
)
from uxgrill.cli.output import warn
from uxgrill.errors import AuditInterrupted, InputError, UxgrillError

_BAD_INPUT, _INCOMPLETE, _INTERRUPTED = 2, 3, 130

app = typer.Typer(
    help="Measures usability and accessibility: what is new, what is fixed, what was never measured.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"uxgrill {version('uxgrill')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def _guarded(command: Callable[..., int]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(*args: object, **kwargs: object) -> None:
        try:
            code = command(*args, **kwargs)
        except UxgrillError as error:
            warn(str(error), "error")
            code = _BAD_INPUT if isinstance(error, InputError) else _INCOMPLETE
        except KeyboardInterrupt as stop:
            folder = stop.folder if isinstance(stop, AuditInterrupted) else None
            warn(f"what was measured is in {folder}" if folder else "nothing was saved", "interrupted")
            code = _INTERRUPTED
        raise typer.Exit(code)

    return run


for _command in (
    init.init,
    audit.audit,
    baseline.baseline,
    report.report,
    review.review,
    reconcile.reconcile,
    evidence.evidence,
    evidence.score,
    evidence.schema,
    capture.capture,
    grading.grade,
    grading.gate,
    stored.compare,
    stored.evaluate,
    merge.merge,
    stored.rubric,
    doctor.doctor,
    demo.demo,
):
    app.command()(_guarded(_command))


def _interrupt(number: int, frame: object) -> NoReturn:
    """Only the first signal interrupts; a second would cut short the closing of the browser."""
    for kind in (signal.SIGINT, signal.SIGTERM):
        signal.signal(kind, lambda *_: None)
    raise KeyboardInterrupt


def main(driver: str | None = None) -> None:
    """`driver` fixes the driver, for commands such as `uxgrill-playwright`."""
    for kind in (signal.SIGINT, signal.SIGTERM):
        signal.signal(kind, _interrupt)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Records hold no cycles, and at the usual rate the search for them takes a third of a large run's time.
    gc.set_threshold(100_000)
    app(obj=driver)
