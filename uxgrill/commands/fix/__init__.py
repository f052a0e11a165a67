"""The `fix` command: from a run's findings to a style sheet that has been tried on its pages.

It opens every route again to find the declarations at fault (`diagnosis`), chooses new values (`proposals`),
and keeps the rules that remove findings and add none (`proving`).
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from uxgrill.collect.web.supervisor import RestartingBrowser
from uxgrill.commands.fix.diagnosis import CssDiagnosis
from uxgrill.commands.fix.pages import Pages
from uxgrill.commands.fix.pictures import take_pictures
from uxgrill.commands.fix.proposals import propose
from uxgrill.commands.fix.proving import Proof
from uxgrill.commands.fix.sources import Sources
from uxgrill.commands.fix.target import project_of
from uxgrill.commands.report import report_data_of
from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill.inputs.arguments import StrPath, as_list, check_workers_and_rate
from uxgrill.reports.html import render_page
from uxgrill.runs.serving import running_app
from uxgrill.store.ledger import named_or_latest_run
from uxgrill.store.run_reader import REPORT, load_observations
from uxgrill.store.run_results import read_fixes, write_fixes
from uxgrill.support.drivers import driver_launcher
from uxgrill.support.files import write_atomically
from uxgrill.support.paths import path_within, repository_root
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes
from uxgrill.support.urls import origin_of
from uxgrill_core.compare.finding_fields import visit_of
from uxgrill_core.driver import DriverError
from uxgrill_core.fixes.overrides import Override, is_our_sheet, style_sheet
from uxgrill_core.fixes.proof import KINDS, worth_fixing
from uxgrill_core.measures import requested_checks, target_size
from uxgrill_core.measures.target_spacing import FLOOR_PX, TARGET_PX
from uxgrill_core.schema import FailOn, Finding, Visit, VisitKind
from uxgrill_core.schema.fixes import ElementPicture, Fix, FixResult, NotFixed
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.sequences import group_pairs

_DOES_NOT_BLOCK = "it does not fail the audit, and is tried only with --all"


def fix(
    run: StrPath | None = None,
    *,
    out: StrPath,
    only: str | Sequence[str] = (),
    all_findings: bool = False,
    manifest: StrPath | None = None,
    base_url: str | None = None,
    repeat_steps: bool = False,
    reuse_server: bool = False,
    remote: str | None = None,
    insecure: bool = False,
    workers: int | None = None,
    rate: float | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> FixResult:
    """Writes to `out` the CSS that is proved to remove a run's findings. Takes `uxgrill fix`'s options."""
    folder, checks, sheet = named_or_latest_run(run), _checks_of(as_list(only)), Path(out)
    _check_replaceable(sheet)
    check_workers_and_rate(workers, rate)
    data = report_data_of(folder)
    record, settings = data.run.record, data.run.record.header.settings
    project = project_of(folder, record.header, manifest, base_url)
    findings = [finding for finding in data.not_ignored if finding.check_id in checks]
    fail_on = FailOn.LOW if all_findings else data.gate.fail_on
    wanted = {one.fingerprint for one in worth_fixing(findings, fail_on, is_named_kind=bool(only))}
    result = FixResult(record.header.run_id, (), _not_fixed(findings, lambda _: _DOES_NOT_BLOCK), 0)
    files: dict[str, bytes] = {}
    failures: list[str] = []
    if wanted:
        insecure = insecure or project.manifest.insecure
        launch = driver_launcher(settings.driver, settings.browser, remote, insecure)
        try:
            with (
                running_app(project, reuse=reuse_server, launch=launch) as app,
                RestartingBrowser(launch) as browser,
            ):
                project = app.project
                pages = Pages(browser, project, record, workers, rate, on_progress, repeat_steps=repeat_steps)
                result, failures = _find_fixes(pages, findings, wanted, files), pages.failures
        except DriverError as error:
            raise CannotMeasureError(project.redact(str(error))) from None
    result = map_outside_text(result, project.redact)
    # Rules that were not proved again are dropped, so what an outage leaves replaces no earlier result.
    if failures and sheet.is_file() and sheet.stat().st_size:
        raise CannotMeasureError(
            f"{out}: is left as it was, because a route could not be measured again ({failures[0]}); "
            f"give another {named('out')} to keep what was proved on the others"
        )
    write_atomically(sheet, style_sheet(result).encode())
    if failures and read_fixes(folder):
        return result
    for path, picture in files.items():
        write_atomically(path_within(folder, path), picture)
    write_fixes(folder, result)
    page = render_page(report_data_of(folder), load_observations(folder), folder)
    write_atomically(path_within(folder, REPORT), page.encode(errors="replace"))
    return result


def _checks_of(kinds: list[str]) -> set[str]:
    """The ids of the checks that `--only` names by their kind, or of all that can be fixed."""
    if unknown := [kind for kind in kinds if kind.lower() not in KINDS]:
        raise InputError(f"{named('only')} {unknown[0]}: is none of {', '.join(KINDS)}")
    return {check_id for kind in kinds or KINDS for check_id in KINDS[kind.lower()]}


def _check_replaceable(out: Path) -> None:
    if out.exists():
        text = read_bytes(out, MAX_LARGE_FILE_BYTES).decode("utf-8-sig", errors="replace")
        if text.strip() and not is_our_sheet(text):
            raise InputError(f"{out}: was not written by uxgrill fix, which writes over nothing else")


def _find_fixes(
    pages: Pages, findings: list[Finding], wanted: set[str], files: dict[str, bytes]
) -> FixResult:
    """Diagnoses the `wanted` findings, proposes rules and proves them. Adds their pictures to `files`."""
    manifest, settings = pages.project.manifest, pages.header.settings
    address = manifest.base_url or next((route.location for route in manifest.routes), "")
    sources = Sources(repository_root(pages.project.root), origin_of(address))

    def diagnose(visit: Visit) -> CssDiagnosis:
        with pages.open(visit) as page:
            own = [finding for key, finding in page.result.findings.items() if key in wanted]
            return CssDiagnosis(page, own, sources)

    diagnoses = pages.each(pages.visits, diagnose)
    if not diagnoses and pages.missed:
        raise CannotMeasureError(f"no route could be opened again; {pages.missed_lines[0]}")
    has_target = target_size.TARGET in requested_checks(VisitKind.ROUTE, settings)
    wants_advice = any(one.is_advice for one in findings if one.fingerprint in wanted)
    side = TARGET_PX if has_target and wants_advice else FLOOR_PX
    may_grow = wanted | {one.fingerprint for one in findings if one.check_id == target_size.FLOOR.id}
    proposed = propose(pages, diagnoses, side, may_grow)
    proof = Proof(pages, {visit: one.result for visit, one in diagnoses.items()}, proposed)
    rules = proof.run()
    seen = {key: finding for one in diagnoses.values() for key, finding in one.result.findings.items()}
    pictures = take_pictures(pages, rules, seen, files) if settings.screenshots else {}
    reasons = {key: reason for one in diagnoses.values() for key, reason in one.reasons.items()}
    fixed = {key for rule in rules for key in rule.targeted}
    left = [finding for finding in findings if finding.fingerprint not in fixed]
    reasons |= proof.reasons
    opened = set(pages.visits)

    def why_left(finding: Finding) -> str:
        if finding.fingerprint not in wanted:
            return _DOES_NOT_BLOCK
        if (visit := visit_of(finding)) in pages.missed:
            return f"its route could not be measured: {pages.missed[visit]}"
        if visit not in opened:
            return "it was found in a journey, and fix replays none"
        return reasons.get(finding.fingerprint, "it was not there when its route was opened again")

    return FixResult(
        pages.header.run_id,
        tuple(_fix_of(number, rule, sources, pictures) for number, rule in enumerate(rules, 1)),
        _not_fixed(left, why_left),
        len(pages.visits),
        pages.missed_lines,
    )


def _fix_of(
    number: int, rule: Override, sources: Sources, pictures: Mapping[tuple[int, str], ElementPicture]
) -> Fix:
    source, value_source = sources.lines_of(rule.cause) if rule.cause else (None, None)
    return Fix(
        selector=", ".join(rule.selectors),
        now=rule.change,
        css=rule.css,
        removes=tuple(sorted(rule.targeted)),
        was=str(rule.cause.declaration) if rule.cause else "",
        source=source,
        value_source=value_source,
        before=pictures.get((number, "before")),
        after=pictures.get((number, "after")),
    )


def _not_fixed(findings: list[Finding], why: Callable[[Finding], str]) -> tuple[NotFixed, ...]:
    """Groups the findings that no rule removed by their check and the reason, the largest group first."""
    by_reason = group_pairs(((one.check_id, why(one)), one.fingerprint) for one in findings)
    groups = (NotFixed(check_id, reason, tuple(keys)) for (check_id, reason), keys in by_reason.items())
    return tuple(sorted(groups, key=lambda group: -len(group.fingerprints)))
