"""Registers the commands, and turns their errors into one message and an exit code."""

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
from typer import Option

from uxgrill import errors
from uxgrill.cli import BAD_INPUT, INCOMPLETE, INTERRUPTED, audit, evidence, grading, setup, stored, triage
from uxgrill.cli.output import printing_log, warn

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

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
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def _with_exit_code(command: Callable[..., int]) -> Callable[..., None]:
    """Wraps a command, so that its result or its error becomes the exit code, and its log is printed."""

    @functools.wraps(command)
    @errors.naming_options("--")
    def run(*args: object, **kwargs: object) -> None:
        try:
            with errors.explaining_missing_pillow(), printing_log(verbose=bool(kwargs.get("verbose"))):
                code = command(*args, **kwargs)
            sys.stdout.flush()
        except errors.UxgrillError as error:
            warn(str(error), kind="error")
            code = BAD_INPUT if isinstance(error, errors.InputError) else INCOMPLETE
        except OSError as error:
            if error.errno not in _DISK_FULL:
                raise
            warn(f"{error.filename or 'the output'}: cannot be written: {error.strerror}", kind="error")
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python fails again on the rest, as it exits
            code = INCOMPLETE
        except KeyboardInterrupt as stop:
            folder = stop.folder if isinstance(stop, errors.AuditInterrupted) else None
            warn(f"what was measured is in {folder}" if folder else "nothing was saved", kind="interrupted")
            code = INTERRUPTED
        raise typer.Exit(code)

    return run


for _command in (
    setup.init,
    setup.login,
    audit.audit,
    audit.watch,
    stored.baseline,
    stored.report,
    triage.fix,
    triage.decide,
    triage.review,
    triage.reconcile,
    evidence.evidence,
    evidence.score,
    evidence.schema,
    grading.capture,
    grading.grade,
    grading.gate,
    stored.compare,
    stored.evaluate,
    audit.merge,
    stored.rubric,
    setup.doctor,
    setup.demo,
):
    # All that follows the name of a watched command belongs to it, also without `--`.
    _settings = {"allow_interspersed_args": _command is not audit.watch}
    app.command(context_settings=_settings)(_with_exit_code(_command))


def start(driver: str | None) -> None:
    """Tunes the interpreter for a command, and runs the one that the arguments name."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Records hold no cycles, and garbage collection at the usual rate takes a third of a large run's time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)  # skips the last garbage collection, as Python exits
    app(obj=driver)
