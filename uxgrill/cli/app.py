"""Puts the commands together, and turns errors into one message and an exit code."""

import atexit
import errno
import functools
import gc
import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from uxgrill.cli import (
    INTERRUPTED,
    audit,
    baseline,
    capture,
    decide,
    demo,
    doctor,
    evidence,
    fix,
    grading,
    init,
    login,
    merge,
    reconcile,
    report,
    review,
    stored,
)
from uxgrill.cli.output import warn
from uxgrill.errors import AuditInterrupted, InputError, UxgrillError

_BAD_INPUT, _INCOMPLETE = 2, 3
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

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
            sys.stdout.flush()
        except UxgrillError as error:
            warn(str(error), "error")
            code = _BAD_INPUT if isinstance(error, InputError) else _INCOMPLETE
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            warn(f"{error.filename or 'the output'}: cannot be written: {error.strerror}", "error")
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python fails again on the rest, as it exits
            code = _INCOMPLETE
        except KeyboardInterrupt as stop:
            folder = stop.folder if isinstance(stop, AuditInterrupted) else None
            warn(f"what was measured is in {folder}" if folder else "nothing was saved", "interrupted")
            code = INTERRUPTED
        raise typer.Exit(code)

    return run


for _command in (
    init.init,
    login.login,
    audit.audit,
    baseline.baseline,
    report.report,
    fix.fix,
    decide.decide,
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


def start(driver: str | None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Records hold no cycles, and at the usual rate the search for them takes a third of a large run's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # spares the last search, as Python exits
    app(obj=driver)
