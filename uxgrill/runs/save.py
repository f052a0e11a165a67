"""Stores a run that the core has made."""

from pathlib import Path

from attrs import evolve

from uxgrill.inputs.arguments import StrPath
from uxgrill.runs.finish import AuditResult, finish_run
from uxgrill.runs.start import read_policy, stamped
from uxgrill.store.run_writer import RunWriter
from uxgrill_core import Baseline, Observations, Run


def save_run(
    run: Run, out: StrPath, *, baseline: StrPath | Run | Baseline | None = None, fail_on: str = "high"
) -> AuditResult:
    """Gates a run, and stores it with its report in a new folder that the commands open."""
    policy, header = read_policy(baseline, fail_on, False), stamped(run.record.header)
    run = evolve(run, record=evolve(run.record, header=header))
    return finish_run(RunWriter(Path(out), header), Observations(header, ()), policy, judged=run)
