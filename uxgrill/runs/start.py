"""Starts a run, or resumes one that was cut short: its header, its gate policy and its folder."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from attrs import evolve

from uxgrill.collect.failures import record_begun
from uxgrill.errors import InputError, named
from uxgrill.inputs.arguments import StrPath, parse_enum
from uxgrill.inputs.project import Project
from uxgrill.store.baseline_file import load_baseline
from uxgrill.store.decisions_file import read_decisions
from uxgrill.store.run_reader import RECORD, load_header, read_visit
from uxgrill.store.run_writer import RunWriter
from uxgrill.support.clock import timestamp
from uxgrill.support.paths import repository_path
from uxgrill_core.compare.baseline import Baseline, coverage_of
from uxgrill_core.compare.gate import GatePolicy
from uxgrill_core.compare.shards import differences, finished_visits
from uxgrill_core.measures.rubric import AXE_VERSION, LOCATOR_SCHEME
from uxgrill_core.schema import FailOn, PlannedVisit, Run, Visit, VisitKind
from uxgrill_core.schema.observations import Observations, RunHeader, RunStatus, Settings


def stamped(header: RunHeader) -> RunHeader:
    """Gives a header a new id, the present time and this release's name, where it has none of its own."""
    now = datetime.now(UTC)
    return evolve(
        header,
        run_id=header.run_id or f"{int(now.timestamp() * 1000)}-{secrets.token_hex(3)}",
        timestamp=header.timestamp or timestamp(now),
        producer=header.producer or f"uxgrill {version('uxgrill')}",
    )


def new_header(project: Project, settings: Settings, planned: tuple[PlannedVisit, ...]) -> RunHeader:
    """Builds the header of a run that starts now, with a new id."""
    manifest, decisions = project.manifest, read_decisions(project.root)
    return evolve(
        stamped(RunHeader()),
        manifest_hash=project.manifest_hash,
        manifest_path=repository_path(project.file) if project.file else None,
        site=None if project.file else manifest.folder,
        build=manifest.build,
        axe_version=AXE_VERSION,
        locator_scheme=LOCATOR_SCHEME,
        planned=planned,
        settings=evolve(settings, ignores=manifest.ignores, design=manifest.design, decisions=decisions),
    )


def read_policy(
    baseline: StrPath | Run | Baseline | None, fail_on: str, include_platform: bool
) -> GatePolicy:
    """Builds the gate policy from the options, and loads the baseline if there is one."""
    threshold = parse_enum(FailOn, fail_on, named("fail_on"))
    return GatePolicy(None if baseline is None else load_baseline(baseline), threshold, include_platform)


def with_expected_pages(project: Project, policy: GatePolicy) -> Project:
    """Returns the project with the baseline's page trees, by which a visit knows that a page has loaded."""
    visits = coverage_of(policy.baseline).values()
    expected = {(v.visit.name, v.conditions.screen): v for v in visits if v.conditions and v.tree}
    return evolve(project, expected=expected)


def create_run_from(folder: Path, observations: Observations, sources: Iterable[Path]) -> RunWriter:
    """Creates a run folder from observations that were made elsewhere. `sources` hold their screenshots."""
    writer = RunWriter(folder, observations.header)
    try:
        for observation in observations.visits:
            writer.write_observation(observation)
        for source in sources:
            writer.copy_screenshots_and_inputs(source)
    except BaseException:
        writer.discard()
        raise
    return writer


def resume_run(folder: Path, wanted: RunHeader, walk_again: bool) -> tuple[RunWriter, set[Visit], list[str]]:
    """Reopens a run that was cut short. Returns its writer, the visits that are done, and any warnings.

    `wanted` is the header that a new run would get. If the inputs or settings in it have changed, the run is
    refused and left as it was.
    """
    if not (folder / RECORD).is_file():
        raise InputError(f"{folder}: holds no run to resume; leave out {named('resume=True')} to start one")
    header = load_header(folder)
    if header.status is RunStatus.COMPLETE and not walk_again:
        raise InputError(f"{folder}: the run is complete, so there is nothing to resume")
    changed = differences(header, wanted) + ["shard"] * (header.shard != wanted.shard)
    if changed:
        raise InputError(
            f"{folder}: cannot be resumed, as these have changed: {', '.join(changed)}. "
            f"Its {RECORD} has the settings that it began with"
        )
    writer = RunWriter(folder, evolve(header, status=RunStatus.COMPLETE), resume=True)
    stored, warnings = [], []
    for planned in header.planned:
        try:
            stored.append(read_visit(folder, planned))
        except InputError as error:  # a power cut can leave a file empty
            if planned.visit.kind is VisitKind.JOURNEY:
                record_begun(planned, writer.write)
                stored.append(read_visit(folder, planned))
            warnings.append(f"{error}; that visit counts as cut short")
    finished = finished_visits([seen for seen in stored if seen], walk_again=walk_again)
    kept = {planned.stem for planned in header.planned if planned.visit in finished}
    carried_over = {stem: time for stem, time in header.carried_over.items() if stem in kept}
    writer.header = evolve(writer.header, carried_over=carried_over)
    return writer, finished, warnings
