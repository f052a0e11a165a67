"""Renders a stored run."""

import tempfile
from enum import StrEnum
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError, named
from uxgrill.inputs.arguments import StrPath, parse_enum
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.reports.html import render_page
from uxgrill.reports.junit import render_junit
from uxgrill.reports.markdown import render_markdown
from uxgrill.reports.openacr import render_openacr
from uxgrill.reports.report_data import ReportData
from uxgrill.reports.sarif import render_sarif
from uxgrill.reports.spreadsheet import render_csv
from uxgrill.runs.finish import save_run
from uxgrill.store.baseline_file import load_baseline
from uxgrill.store.ledger import named_or_latest_run
from uxgrill.store.run_reader import load_observations, load_run
from uxgrill.store.run_results import read_conclusion, read_fixes
from uxgrill.support.paths import repository_path, repository_root
from uxgrill_core import Baseline, Run
from uxgrill_core.compare.gate import GatePolicy
from uxgrill_core.schema import FailOn


class ReportFormat(StrEnum):
    HTML = "html"
    JUNIT = "junit"
    SARIF = "sarif"
    MARKDOWN = "markdown"
    CSV = "csv"
    OPENACR = "openacr"


def report(
    run: StrPath | Run | None = None,
    kind: str = "html",
    *,
    baseline: StrPath | Run | Baseline | None = None,
    fail_on: str | None = None,
    include_platform: bool = False,
    source: str | None = None,
) -> str:
    """Renders a run or its folder, as `uxgrill report` does. The gate is the audit's unless you change it."""
    if isinstance(run, Run):
        with tempfile.TemporaryDirectory() as scratch:
            stored = save_run(run, scratch, baseline=baseline).folder
            return report(stored, kind, fail_on=fail_on, include_platform=include_platform, source=source)
    chosen, folder = parse_enum(ReportFormat, kind, named("kind")), named_or_latest_run(run)
    data = report_data_of(folder, baseline)
    threshold = parse_enum(FailOn, fail_on, named("fail_on")) if fail_on else data.gate.fail_on
    include_platform = include_platform or data.gate.include_platform
    data = evolve(data, gate=evolve(data.gate, fail_on=threshold, include_platform=include_platform))
    renderers = {
        ReportFormat.HTML: lambda: render_page(data, load_observations(folder), folder, embed=True),
        ReportFormat.JUNIT: lambda: render_junit(data),
        ReportFormat.SARIF: lambda: render_sarif(data, _sarif_file(data, source)),
        ReportFormat.MARKDOWN: lambda: render_markdown(data),
        ReportFormat.CSV: lambda: render_csv(data),
        ReportFormat.OPENACR: lambda: render_openacr(data),
    }
    try:
        return renderers[chosen]()
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # Evidence is free-form, so damage in it shows only when it is rendered.
        raise InputError(
            f"{folder}: a finding's evidence is not what uxgrill wrote ({error!r}); "
            "`uxgrill evaluate` can rebuild the run from its observations"
        ) from error


def report_data_of(folder: Path, baseline: StrPath | Run | Baseline | None = None) -> ReportData:
    """Loads a run with its gate, trend and fixes. With `baseline`, it is compared with that one instead."""
    run = load_run(folder)
    gate, trend = read_conclusion(folder, run)
    if baseline is not None:
        run, gate = GatePolicy(load_baseline(baseline), gate.fail_on, gate.include_platform).hold(run)
    return ReportData(run, gate, trend, read_fixes(folder))


def _sarif_file(data: ReportData, source: str | None) -> str:
    """The file that SARIF results point at, within the repository: `source`, the manifest or the README."""
    if source:  # one that is no file here is taken to start at the root already
        return repository_path(Path(source)) if Path(source).is_file() else Path(source).as_posix()
    if recorded := data.run.record.header.manifest_path:
        return recorded
    file = find_manifest() or min(repository_root(Path.cwd()).glob("[Rr][Ee][Aa][Dd][Mm][Ee]*"), default=None)
    return repository_path(file) if file else "uxgrill.yaml"
