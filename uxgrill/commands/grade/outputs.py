"""Writes what grading leaves beside the verdict: the page that lists blockers, and the calibration log."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import StrPath
from uxgrill.support.files import write_atomically
from uxgrill.support.paths import path_within
from uxgrill_core.schema.verdict import Verdict

_PAGE_START = b"<!doctype html>"

_SHARED_LOG = "eval-calibration/app-ux-eval-runs.md"
_TITLE = "# app-ux-eval runs\n"
_RUN = re.compile(rb"^(?:\xef\xbb\xbf)?## Run ([0-9]{1,9})", re.MULTILINE | re.IGNORECASE)
_LOCK_SECONDS = 30


@contextlib.contextmanager
def showing_blockers(page: StrPath | None) -> Iterator[None]:
    """On an `InputError`, write its lines to the HTML page, so that an old "Approve" does not stay there."""
    try:
        yield
    except InputError as error:
        if page is not None and _may_replace(Path(page)):
            from uxgrill.reports.verdict_page import render_blocker_page

            text = render_blocker_page(str(error).split("\n"))
            try:
                write_atomically(Path(page), text.encode(errors="replace"))
            except CannotMeasureError as failure:
                raise InputError(f"{error}\n{failure}") from None
        raise


def _may_replace(page: Path) -> bool:
    """Whether the path is a new HTML file or an earlier page, and not, say, one of the run's inputs."""
    if not os.path.lexists(page):
        return page.suffix.lower() in (".html", ".htm")
    with contextlib.suppress(OSError):
        if page.is_file():
            with page.open("rb") as file:
                return file.read(len(_PAGE_START)) == _PAGE_START
    return False


def shared_log(run: Path) -> Path | None:
    """The calibration log that all runs at `PROJECT/runs/ID` share. None for a run anywhere else."""
    return path_within(run.parent.parent, _SHARED_LOG) if run.parent.name == "runs" else None


def append_to_log(log: Path, verdict: Verdict) -> None:
    """Append the verdict to a calibration log as the next run. A lock keeps concurrent numbers distinct."""
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(log.with_name(f".{log.name}.lock"), timeout=_LOCK_SECONDS), log.open("a+b") as file:
            file.seek(0)
            earlier = file.read()
            number = max(map(int, _RUN.findall(earlier)), default=0) + 1
            lead = "" if earlier.endswith(b"\n") else "\n" if earlier else _TITLE
            file.write((lead + _log_section(number, verdict)).encode(errors="replace"))
    except Timeout:
        raise CannotMeasureError(f"{log}: another process has held it for {_LOCK_SECONDS} s") from None
    except OSError as error:
        raise CannotMeasureError(f"{log}: cannot be written: {error.strerror}") from None


def _log_section(number: int, verdict: Verdict) -> str:
    """The verdict as a numbered Markdown section of the calibration log."""
    scores = ", ".join(f"{name}: {dimension.score}" for name, dimension in verdict.dimensions.items())
    # Names and reasons come from the run, and must not become headings, links or HTML.
    notes = re.sub(r"[\\`<\[]", r"\\\g<0>", " ".join(verdict.summary.split()))
    lines = (
        f"Rubric version: {verdict.rubric_version}",
        f"Inputs: {verdict.capture_path}",
        f"Verdict: {verdict.verdict}",
        f"Overall: {verdict.overall_score}/10",
        f"Dimensions: {{ {scores} }}",
        "Detection rate: N/A",
        "Variance window: N/A",
        f"Notes: {notes}",
    )
    return f"\n## Run {number} — {verdict.ran_at}\n\n" + "".join(f"{line}\n" for line in lines)
