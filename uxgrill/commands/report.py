"""Renders a stored run."""

from enum import StrEnum
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath, member
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.reports.html import render_page
from uxgrill.reports.junit import render_junit
from uxgrill.reports.markdown import render_markdown
from uxgrill.reports.report_data import ReportData
from uxgrill.reports.sarif import render_sarif
from uxgrill.reports.spreadsheet import render_csv
from uxgrill.store.baseline_file import load_baseline
from uxgrill.store.conclusion_file import read_conclusion
from uxgrill.store.ledger import named_or_latest
from uxgrill.store.mending_file import read_mending
from uxgrill.store.run_reader import load_observations, load_run
from uxgrill.support.paths import repository_path, repository_root
from uxgrill_core.compare.gate import GatePolicy
from uxgrill_core.schema import FailOn


class ReportFormat(StrEnum):
    HTML = "html"
    JUNIT = "junit"
    SARIF = "sarif"
    MARKDOWN = "markdown"
    CSV = "csv"


def report(
    run: StrPath | None = None,
    kind: str = "html",
    *,
    baseline: StrPath | None = None,
    fail_on: str | None = None,
    include_platform: bool = False,
    source: str | None = None,
) -> str:
    """What `uxgrill report` writes. The gate is the audit's, as far as the arguments do not replace it."""
    chosen, folder = member(ReportFormat, kind, "--format"), named_or_latest(run)
    data = report_data_of(folder, baseline)
    gate = data.gate
    gate = evolve(
        gate,
        fail_on=member(FailOn, fail_on, "--fail-on") if fail_on else gate.fail_on,
        include_platform=include_platform or gate.include_platform,
    )
    try:
        return _render(evolve(data, gate=gate), chosen, folder, source)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # Evidence is free-form, so reading the run cannot vouch for it.
        raise InputError(
            f"{folder}: a finding's evidence is not what uxgrill wrote ({error!r}); "
            "`uxgrill evaluate` can rebuild the run from its observations"
        ) from error


def report_data_of(folder: Path, baseline: StrPath | None = None) -> ReportData:
    run = load_run(folder)
    gate, trend = read_conclusion(folder, run)
    if baseline is not None:
        run, gate = GatePolicy(load_baseline(baseline), gate.fail_on, gate.include_platform).hold(run)
    return ReportData(run, gate, trend, read_mending(folder))


def _render(data: ReportData, kind: ReportFormat, folder: Path, source: str | None) -> str:
    match kind:
        case ReportFormat.HTML:
            return render_page(data, load_observations(folder), folder, embed=True)
        case ReportFormat.JUNIT:
            return render_junit(data)
        case ReportFormat.SARIF:
            return render_sarif(data, _source_file(data, source))
        case ReportFormat.MARKDOWN:
            return render_markdown(data)
        case ReportFormat.CSV:
            return render_csv(data)


def _source_file(data: ReportData, source: str | None) -> str:
    """The file that SARIF results point at. A `source` that is not here already counts from the root."""
    if source:
        return repository_path(Path(source)) if Path(source).is_file() else Path(source).as_posix()
    if recorded := data.run.record.header.manifest_path:
        return recorded
    file = find_manifest() or min(repository_root(Path.cwd()).glob("[Rr][Ee][Aa][Dd][Mm][Ee]*"), default=None)
    return repository_path(file) if file else "uxgrill.yaml"
