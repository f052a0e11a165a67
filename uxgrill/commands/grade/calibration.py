"""The calibration log: one section for each grading, kept across runs."""

import re
from pathlib import Path

from filelock import FileLock, Timeout

from uxgrill.errors import CannotMeasureError
from uxgrill.support.paths import path_within
from uxgrill_core.schema.verdict import Verdict

_SHARED_LOG = "eval-calibration/app-ux-eval-runs.md"
_TITLE = "# app-ux-eval runs\n"
_RUN = re.compile(rb"^(?:\xef\xbb\xbf)?## Run ([0-9]{1,9})", re.MULTILINE | re.IGNORECASE)
_LOCK_SECONDS = 30


def shared_log(run: Path) -> Path | None:
    """For a run at `OPP/runs/ID`."""
    return path_within(run.parent.parent, _SHARED_LOG) if run.parent.name == "runs" else None


def append_row(log: Path, verdict: Verdict) -> None:
    """The lock gives two runs that end together a number each."""
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(log.with_name(f".{log.name}.lock"), timeout=_LOCK_SECONDS), log.open("a+b") as file:
            file.seek(0)
            earlier = file.read()
            number = max(map(int, _RUN.findall(earlier)), default=0) + 1
            lead = "" if earlier.endswith(b"\n") else "\n" if earlier else _TITLE
            file.write((lead + _row(number, verdict)).encode(errors="replace"))
    except Timeout:
        raise CannotMeasureError(f"{log}: another process has held it for {_LOCK_SECONDS} s") from None
    except OSError as error:
        raise CannotMeasureError(f"{log}: cannot be written: {error.strerror}") from None


def _row(number: int, verdict: Verdict) -> str:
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
