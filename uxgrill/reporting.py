"""Renders a stored run."""

from enum import StrEnum
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath, member
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.reports.briefing import Briefing
from uxgrill.reports.html import render_page
from uxgrill.reports.junit import render_junit
from uxgrill.reports.markdown import render_markdown
from uxgrill.reports.sarif import render_sarif
from uxgrill.reports.spreadsheet import render_csv
from uxgrill.store.baseline_file import load_baseline
from uxgrill.store.conclusion_file import read_conclusion
from uxgrill.store.ledger import named_or_latest
from uxgrill.store.run_reader import load_observations, load_run
from uxgrill_core.schema import FailOn
from uxgrill_core.triage.baseline import compare_with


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
    briefing = briefing_of(folder, baseline)
    gate = briefing.gate
    gate = evolve(
        gate,
        fail_on=member(FailOn, fail_on, "--fail-on") if fail_on else gate.fail_on,
        include_platform=include_platform or gate.include_platform,
    )
    try:
        return _render(evolve(briefing, gate=gate), chosen, folder, source)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # Evidence is free-form, so reading the run cannot vouch for it.
        raise InputError(
            f"{folder}: a finding's evidence is not what uxgrill wrote ({error!r}); "
            "`uxgrill evaluate` can rebuild the run from its observations"
        ) from error


def briefing_of(folder: Path, baseline: StrPath | None = None) -> Briefing:
    run = load_run(folder)
    gate, trend = read_conclusion(folder, run)
    if baseline is not None:
        gate = evolve(gate, comparison=compare_with(load_baseline(baseline), run), has_baseline=True)
    return Briefing(run, gate, trend)


def _render(briefing: Briefing, kind: ReportFormat, folder: Path, source: str | None) -> str:
    match kind:
        case ReportFormat.HTML:
            return render_page(briefing, load_observations(folder), folder, embed=True)
        case ReportFormat.JUNIT:
            return render_junit(briefing)
        case ReportFormat.SARIF:
            return render_sarif(briefing, Path(source or find_manifest() or "uxgrill.yaml").as_posix())
        case ReportFormat.MARKDOWN:
            return render_markdown(briefing)
        case ReportFormat.CSV:
            return render_csv(briefing)
