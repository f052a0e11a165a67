"""From a run's findings to a style sheet that has been tried on its pages."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.collect.web.supervisor import Pace, RestartingBrowser
from uxgrill.collect.workers import default_workers
from uxgrill.commands.fix.diagnosis import Diagnosis, Examination
from uxgrill.commands.fix.pages import Pages
from uxgrill.commands.fix.portraits import take_portraits
from uxgrill.commands.fix.proposals import propose
from uxgrill.commands.fix.proving import Proof
from uxgrill.commands.fix.sources import Sources
from uxgrill.commands.fix.target import project_of, tasks_of
from uxgrill.commands.report import report_data_of
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import StrPath, as_list, check_workers_and_rate
from uxgrill.inputs.project import Project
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
from uxgrill_core.compare.finding_fields import selector_of, visit_names
from uxgrill_core.driver import DriverError
from uxgrill_core.fixes.overrides import Override, is_our_sheet, style_sheet
from uxgrill_core.fixes.proof import FOCUS, KINDS
from uxgrill_core.measures import requested_checks, target_size
from uxgrill_core.measures.target_spacing import FLOOR_PX, TARGET_PX
from uxgrill_core.schema import Finding, RunHeader, Visit, VisitKind
from uxgrill_core.schema.fixes import ElementPicture, Fix, FixResult, NotFixed
from uxgrill_core.schema.outside_text import map_outside_text

_MOST_PORTRAITS = 60


def fix(
    run: StrPath | None = None,
    *,
    out: StrPath,
    only: str | Sequence[str] = (),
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
    """What `uxgrill fix` does; the arguments are its options."""
    folder, checks = named_or_latest_run(run), _checks_of(as_list(only))
    _check_ours(Path(out))
    check_workers_and_rate(workers, rate)
    data = report_data_of(folder)
    header = data.run.record.header
    project = project_of(folder, header, manifest, base_url)
    findings = [finding for finding in data.not_ignored if finding.check_id in checks]
    mending = FixResult(header.run_id, (), (), 0)
    pictures: dict[str, bytes] = {}
    failures: list[str] = []
    if findings:
        settings = header.settings
        launch = driver_launcher(
            settings.driver, settings.browser, remote, insecure or project.manifest.insecure
        )
        try:
            with (
                running_app(project, reuse=reuse_server, launch=launch) as app,
                RestartingBrowser(launch) as browser,
            ):
                project = app.project
                tasks, left_out = tasks_of(data.run.record, project.manifest, repeat_steps=repeat_steps)
                progress = on_progress or (lambda *_: None)
                pages = Pages(
                    browser, project, header, tasks, workers or default_workers(), Pace(rate), progress
                )
                pages.missed |= left_out
                mending = _mend(pages, header, findings, _sources_of(project), pictures.__setitem__)
                failures = [cause for visit, cause in pages.missed.items() if visit not in left_out]
        except DriverError as error:
            raise CannotMeasureError(str(error)) from None
    mending = map_outside_text(mending, project.redact)
    # Rules that were not proved again are dropped, so what an outage leaves replaces no earlier result.
    if failures and Path(out).is_file() and Path(out).stat().st_size:
        raise CannotMeasureError(
            f"{out}: is left as it was, because a route could not be measured again ({failures[0]}); "
            "give another --out to keep what was proved on the others"
        )
    write_atomically(Path(out), style_sheet(mending).encode())
    if failures and read_fixes(folder):
        return mending
    for path, picture in pictures.items():
        write_atomically(path_within(folder, path), picture)
    write_fixes(folder, mending)
    page = render_page(report_data_of(folder), load_observations(folder), folder)
    write_atomically(path_within(folder, REPORT), page.encode(errors="replace"))
    return mending


def _checks_of(kinds: list[str]) -> set[str]:
    if unknown := [kind for kind in kinds if kind.lower() not in KINDS]:
        raise InputError(f"--only {unknown[0]}: is none of {', '.join(KINDS)}")
    return {check_id for kind in kinds or KINDS for check_id in KINDS[kind.lower()]}


def _check_ours(out: Path) -> None:
    if out.exists():
        text = read_bytes(out, MAX_LARGE_FILE_BYTES).decode("utf-8-sig", errors="replace")
        if text.strip() and not is_our_sheet(text):
            raise InputError(f"{out}: was not written by uxgrill fix, which writes over nothing else")


def _sources_of(project: Project) -> Sources:
    address = project.manifest.base_url or next((route.location for route in project.manifest.routes), "")
    return Sources(repository_root(project.root), origin_of(address))


def _visit_of(finding: Finding) -> Visit:
    return Visit(VisitKind.ROUTE, *visit_names(finding))


def _mend(
    pages: Pages,
    header: RunHeader,
    findings: list[Finding],
    sources: Sources,
    save: Callable[[str, bytes], None],
) -> FixResult:
    wanted = {finding.fingerprint for finding in findings}

    def diagnose(visit: Visit) -> Diagnosis:
        with pages.open(visit) as page:
            own = [finding for key, finding in page.outcome.findings.items() if key in wanted]
            return Examination(page, own, sources).run()

    diagnoses = pages.each(pages.visits, diagnose)
    if not diagnoses and pages.missed:
        raise CannotMeasureError(f"no route could be opened again; {pages.shortfalls[0]}")
    has_target = target_size.TARGET in requested_checks(VisitKind.ROUTE, header.settings)
    rules = propose(pages, diagnoses, TARGET_PX if has_target else FLOOR_PX)
    proof = Proof(pages, {visit: one.outcome for visit, one in diagnoses.items()}, rules)
    proof.run()
    removed = proof.removed
    kept = [evolve(rule, targeted=rule.targeted & removed) for rule in proof.rules if rule.targeted & removed]
    seen = {finding.fingerprint: finding for one in diagnoses.values() for finding in one.findings}
    portraits = (
        take_portraits(pages, kept, _examples(kept, seen), save) if header.settings.screenshots else {}
    )
    reasons = {
        key: reason for one in diagnoses.values() for key, reason in one.reasons.items()
    } | proof.reasons
    mended = {key for rule in kept for key in rule.targeted}
    return FixResult(
        header.run_id,
        tuple(_record(number, rule, sources, portraits) for number, rule in enumerate(kept, 1)),
        tuple(_unmended([one for one in findings if one.fingerprint not in mended], reasons, pages)),
        len(pages.visits),
        tuple(pages.shortfalls),
    )


def _examples(rules: list[Override], findings: Mapping[str, Finding]) -> dict[int, tuple[Visit, str]]:
    """For the rules that remove the most. A picture without the focus says nothing of a focus ring."""
    order = {key: rank for rank, key in enumerate(findings)}
    largest = sorted(enumerate(rules, 1), key=lambda pair: -len(pair[1].targeted))[:_MOST_PORTRAITS]
    firsts = {number: findings[min(rule.targeted, key=order.__getitem__)] for number, rule in largest}
    return {
        number: (_visit_of(one), selector_of(one))
        for number, one in firsts.items()
        if one.check_id not in FOCUS and selector_of(one)
    }


def _record(
    number: int, rule: Override, sources: Sources, portraits: Mapping[tuple[int, str], ElementPicture]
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
        before=portraits.get((number, "before")),
        after=portraits.get((number, "after")),
    )


def _unmended(findings: list[Finding], reasons: Mapping[str, str], pages: Pages) -> Iterator[NotFixed]:
    opened = set(pages.visits)
    by_reason: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for finding in findings:
        if (visit := _visit_of(finding)) in pages.missed:
            reason = f"its route could not be measured: {pages.missed[visit]}"
        elif visit in opened:
            reason = reasons.get(finding.fingerprint, "it was not there when its route was opened again")
        else:
            reason = "it was found in a journey, and fix replays none"
        by_reason[finding.check_id, reason].append(finding.fingerprint)
    for (check_id, reason), keys in sorted(by_reason.items(), key=lambda pair: -len(pair[1])):
        yield NotFixed(check_id, reason, tuple(keys))
