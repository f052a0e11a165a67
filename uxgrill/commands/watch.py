"""Runs a test command unchanged, and makes a run of the states that its tests reach."""

import contextlib
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

from attrs import evolve

from uxgrill.errors import AuditInterrupted, CannotMeasureError, InputError
from uxgrill.inputs.arguments import StrPath
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.runs.finish import AuditResult
from uxgrill.snapshots.options import read_options
from uxgrill.support.signatures import check_arguments
from uxgrill.watching.log import StateLog
from uxgrill_core.compare.gate import ExitCode
from uxgrill_core.schema import RunStatus
from uxgrill_core.schema.fingerprint import sha256

_SECONDS_TO_END = 5
_ADVICE = (
    "Its tests have to use Playwright, Selenium or Appium from a Python that has uxgrill installed, "
    "and that gets the variables PYTHONPATH and UXGRILL_WATCH"
)


class NothingWatchedError(CannotMeasureError):
    """A watched command reached no state. `exit_code` is the command's own if it failed, and otherwise 3."""

    def __init__(self, message: str, exit_code: int) -> None:
        super().__init__(message)
        self.exit_code = exit_code


def watch(command: Sequence[StrPath], *, stdout: IO[Any] | None = None, **options: Any) -> AuditResult:
    """Runs a test command, and measures each state that its tests reach, as `uxgrill watch` does.

    `options` are the arguments of `Recorder`, and `stdout` is a file for the command's output. The result's
    `exit_code` is the command's if that failed, and otherwise the gate's.
    """
    if isinstance(command, str) or not command:
        raise InputError('the command has to be a list of words, such as ["pytest", "tests"]')
    check_arguments("watch", read_options, **options)
    read = read_options(**{"manifest": find_manifest(), **options})
    read = evolve(read, project=evolve(read.project, manifest_hash=sha256("watch")))
    with tempfile.TemporaryDirectory(prefix="uxgrill-") as scratch:
        log = StateLog(read, pictures := Path(scratch))
        with log.serving() as environment:
            code = _run(command, environment, stdout)
        observations = log.observations()
        if code is None:
            cut_short = evolve(observations, header=evolve(observations.header, status=RunStatus.INTERRUPTED))
            raise AuditInterrupted(read.finish(cut_short, pictures).folder if cut_short.visits else None)
        if not observations.visits:
            cause = "; ".join(observations.header.missed_looks) or _ADVICE
            raise NothingWatchedError(f"nothing was measured. {cause}", code or ExitCode.INCOMPLETE)
        result = read.finish(observations, pictures)
    failure = [f"the command failed with exit code {code}, so it may have reached fewer states"] * bool(code)
    return evolve(result, exit_code=code or result.exit_code, warnings=(*result.warnings, *failure))


def _run(command: Sequence[StrPath], environment: dict[str, str], stdout: IO[Any] | None) -> int | None:
    """Runs the command, and returns its exit code as a shell gives it, or None after an interrupt."""
    try:
        process = subprocess.Popen(command, env=environment, stdout=stdout)
    except OSError as error:
        raise InputError(f"{command[0]}: cannot be run: {error.strerror}") from None
    try:
        code = process.wait()
    except KeyboardInterrupt:
        # Ctrl-C has reached the command too, which closes its browsers. Another signal has not.
        for end in (process.terminate, process.kill):
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_END)
            end()
        return None
    return 128 - code if code < 0 else code
