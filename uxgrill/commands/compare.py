"""Compares the verdicts of two graded runs."""

from pathlib import Path

from uxgrill.store.run_folder import TEST_CASES, VERDICT, WEB_VERDICT
from uxgrill.store.verdicts import read_verdict
from uxgrill.support.text import explaining_read_errors
from uxgrill_core.compare.gate import ExitCode
from uxgrill_core.grading.changes import VerdictComparison, compare_verdicts
from uxgrill_core.schema import FailOn


def are_verdicts(old: Path, new: Path) -> bool:
    """Whether `compare` was given verdicts and not audits: either is a verdict file or a captured app run."""
    return any(map(_stands_for_verdict, (old, new)))


def compare_graded(old: Path, new: Path) -> VerdictComparison:
    """Compares two verdicts, each given as its file or as the folder of its run."""
    return compare_verdicts(read_verdict(_verdict_path(old)), read_verdict(_verdict_path(new)))


def compare_if_graded(old: Path, new: Path) -> VerdictComparison | None:
    """Compares the verdicts in two audit folders, or gives None unless both have been graded."""
    return compare_graded(old, new) if all((run / WEB_VERDICT).is_file() for run in (old, new)) else None


def exit_code_of(comparison: VerdictComparison, fail_on: FailOn) -> ExitCode:
    """The exit code of `compare` for two verdicts: incomplete, worse or passed."""
    if not comparison.comparable or comparison.no_longer_measured:
        return ExitCode.INCOMPLETE
    return ExitCode.FINDINGS if comparison.worse and fail_on is not FailOn.NEVER else ExitCode.PASSED


def _stands_for_verdict(path: Path) -> bool:
    """Whether the path is a verdict file, or the folder of a captured app run."""
    with explaining_read_errors(path):
        if not path.is_file():
            return any((path / name).exists() for name in (VERDICT, TEST_CASES))
        with path.open("rb") as file:
            return b"app-ux-eval" in file.read(400).replace(b"\0", b"")


def _verdict_path(path: Path) -> Path:
    return path / (VERDICT if _stands_for_verdict(path) else WEB_VERDICT) if path.is_dir() else path
