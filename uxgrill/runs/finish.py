"""How every run is labelled, and how it ends: judged, compared, stored and gated."""

import secrets
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.errors import AuditInterrupted
from uxgrill.inputs.project import Project
from uxgrill.reports.html import render_page
from uxgrill.reports.report_data import ReportData
from uxgrill.store.conclusion_file import CONCLUSION, conclusion_bytes
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_reader import REPORT
from uxgrill.store.run_writer import RunWriter
from uxgrill_core import Comparison, Finding, Observations, Run, evaluate
from uxgrill_core.compare.baseline import Baseline, compare_with
from uxgrill_core.compare.gate import Gate
from uxgrill_core.measures.rubric import AXE_VERSION, LOCATOR_SCHEME
from uxgrill_core.schema import FailOn, PlannedVisit, RunHeader, Settings


@frozen
class AuditResult:
    """`comparison` is with the baseline or, without one, with the ledger's previous run if there is one.

    `blocking` are the findings that reach `fail_on` and are not ignored.
    `exit_code` is the command's: 0, 1 or 3.
    """

    folder: Path
    run: Run
    comparison: Comparison | None
    blocking: tuple[Finding, ...]
    exit_code: int
    warnings: tuple[str, ...]

    @property
    def passed(self) -> bool:
        """Everything was measured, and nothing blocks."""
        return self.exit_code == 0

    @property
    def report(self) -> Path:
        return self.folder / REPORT


def new_header(project: Project, settings: Settings, planned: tuple[PlannedVisit, ...]) -> RunHeader:
    now = datetime.now(UTC)
    return RunHeader(
        run_id=f"{int(now.timestamp() * 1000)}-{secrets.token_hex(3)}",
        timestamp=now.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        producer=f"uxgrill {version('uxgrill')}",
        manifest_hash=project.manifest_hash,
        build=project.manifest.build,
        axe_version=AXE_VERSION,
        locator_scheme=LOCATOR_SCHEME,
        planned=planned,
        settings=evolve(settings, ignores=project.manifest.ignores, design=project.manifest.design),
    )


def finish_run(
    writer: RunWriter,
    observations: Observations,
    ledger: Ledger,
    baseline: Run | Baseline | None,
    fail_on: FailOn,
    warnings: tuple[str, ...] = (),
    *,
    include_platform: bool = False,
) -> AuditResult:
    try:
        run = evaluate(observations)
        earlier = baseline or ledger.previous_run(observations.header)
        comparison = compare_with(earlier, run) if earlier else None
        if comparison:
            run = evolve(run, record=evolve(run.record, compare=comparison.counts))
        gate = Gate(fail_on, comparison, baseline is not None, include_platform)
        data = ReportData(run, gate, ledger.trend(run.record))
        writer.write(CONCLUSION, conclusion_bytes(run, gate, data.trend))
        writer.finish(run, render_page(data, observations, writer.folder))
        ledger.append(run.record, writer.folder)
    except KeyboardInterrupt:  # the stored visits still open as a run
        raise AuditInterrupted(writer.folder) from None

    return AuditResult(
        folder=writer.folder,
        run=run,
        comparison=comparison,
        blocking=data.blockers,
        exit_code=int(data.exit_code),
        warnings=tuple(dict.fromkeys((*warnings, *ledger.warnings, *data.warnings))),
    )
