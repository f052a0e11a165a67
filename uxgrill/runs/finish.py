"""Finishes a run: evaluates its observations, compares and gates it, and stores the result."""

from pathlib import Path

from attrs import evolve, frozen

from uxgrill.errors import AuditInterrupted
from uxgrill.inputs.arguments import StrPath
from uxgrill.reports.html import render_page
from uxgrill.reports.report_data import ReportData
from uxgrill.runs.start import read_policy, stamped
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_reader import REPORT
from uxgrill.store.run_results import CONCLUSION, conclusion_bytes
from uxgrill.store.run_writer import RunWriter
from uxgrill_core import Baseline, Comparison, Finding, Observations, Run, evaluate
from uxgrill_core.compare.gate import GatePolicy
from uxgrill_core.measures.evaluation import listed_files


@frozen
class AuditResult:
    """The outcome of an audit: where it is stored, what it found, and whether it passed.

    `comparison` is with the baseline or, without one, with the ledger's previous run if there is one.
    `blocking` are the findings that reach `fail_on` and are not ignored. `exit_code` is the command's: 0, 1
    or 3.
    """

    folder: Path
    run: Run
    comparison: Comparison | None
    blocking: tuple[Finding, ...]
    exit_code: int
    warnings: tuple[str, ...]

    @property
    def passed(self) -> bool:
        """Whether everything was measured and no finding blocks."""
        return self.exit_code == 0

    @property
    def report(self) -> Path:
        """The path of the HTML report."""
        return self.folder / REPORT


def finish_run(
    writer: RunWriter,
    observations: Observations,
    policy: GatePolicy | None = None,
    ledger: Ledger | None = None,
    warnings: tuple[str, ...] = (),
    judged: Run | None = None,
) -> AuditResult:
    """Evaluates the observations, compares and gates the run, and writes its findings and report.

    A run that was cut short, or is only evaluated again, has no `policy` and is not listed in a `ledger`.
    One that is `judged` already is not evaluated.
    """
    try:
        run = judged or evaluate(observations)
        needs_previous = policy and not policy.baseline
        previous = ledger.previous_run(run.record) if ledger and needs_previous else None
        run, gate = (policy or GatePolicy()).hold(run, previous)
        if gate.comparison:
            run = evolve(run, record=evolve(run.record, compare=gate.comparison.counts))
        data = ReportData(run, gate, ledger.trend(run.record) if ledger else ())
        if policy:
            writer.write(CONCLUSION, conclusion_bytes(run, gate, data.trend))
        writer.finish(run, render_page(data, observations, writer.folder))
        if ledger:
            ledger.append(run.record, writer.folder)
    except KeyboardInterrupt:  # the stored visits still open as a run
        raise AuditInterrupted(writer.folder) from None
    if files := sorted({visit.name for visit in listed_files(observations)}):
        warnings += (f"left out what the sitemap lists but is a file and no page: {', '.join(files)}",)
    warnings = tuple(dict.fromkeys((*warnings, *(ledger.warnings if ledger else ()), *data.warnings)))
    return AuditResult(writer.folder, run, gate.comparison, data.blockers, int(data.exit_code), warnings)


def save_run(
    run: Run, out: StrPath, *, baseline: StrPath | Run | Baseline | None = None, fail_on: str = "high"
) -> AuditResult:
    """Gates a run, and stores it with its report in a new folder that the commands open."""
    policy, header = read_policy(baseline, fail_on, False), stamped(run.record.header)
    run = evolve(run, record=evolve(run.record, header=header))
    return finish_run(RunWriter(Path(out), header), Observations(header, ()), policy, judged=run)
