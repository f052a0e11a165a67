"""Reads the options that the snapshots of one run share, and writes that run."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill.inputs.arguments import StrPath, as_list, checked_timeout, parse_enum
from uxgrill.inputs.choices import parse_check_ids, with_options
from uxgrill.inputs.ignores import read_shared_settings
from uxgrill.inputs.project import Project
from uxgrill.runs.finish import AuditResult, finish_run
from uxgrill.runs.start import create_run_from, new_header, read_policy
from uxgrill.snapshots.folder import SnapshotFolder
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_writer import check_new_or_empty
from uxgrill.support.redaction import Redactor
from uxgrill_core import Observations, schema
from uxgrill_core.compare.gate import GatePolicy
from uxgrill_core.measures import requested_checks
from uxgrill_core.measures.check import FullProfileReading
from uxgrill_core.measures.full import FULL_CHECKS
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Manifest

_READ_ONLY_CHECKS = [
    check.id
    for check in FULL_CHECKS
    if isinstance(check.source, FullProfileReading) and check.source.is_passive
]


@frozen
class SnapshotOptions:
    """The checked options of a set of snapshots. `out` is their run's folder, if one was named."""

    project: Project
    settings: schema.Settings
    policy: GatePolicy
    out: Path | None

    def for_suite(self, root: Path, ignores: Sequence[Ignore]) -> "SnapshotOptions":
        """Returns these options with a test suite's root folder, and with its ignores added."""
        manifest = evolve(self.project.manifest, ignores=(*self.project.manifest.ignores, *ignores))
        return evolve(self, project=evolve(self.project, root=root, manifest=manifest))

    def observations(self, visits: Sequence[schema.VisitObservation]) -> Observations:
        """Puts snapshots under a new run header, so that they can be evaluated."""
        outcomes = (observation.outcome for observation in visits)
        engines = {
            outcome.conditions.engine for outcome in outcomes if not isinstance(outcome, schema.Missed)
        }
        settings = evolve(self.settings, browser=", ".join(sorted(engines)))
        header = new_header(self.project, settings, schema.plan_visits(v.visit for v in visits))
        return Observations(header, tuple(visits))

    def write_run(self, snapshots: SnapshotFolder) -> AuditResult:
        """Makes one run folder, with its report, of the stored snapshots."""
        observations = self.observations(snapshots.observations())
        if not observations.visits:
            raise CannotMeasureError("no snapshot was taken, so there is no run")
        return self.finish(observations, snapshots.folder)

    def finish(self, observations: Observations, pictures: Path) -> AuditResult:
        """Writes and gates the run of these observations, whose screenshots lie under `pictures`."""
        ledger = Ledger(self.project.root)
        folder = self.out or ledger.folder_for(observations.header.run_id)
        writer = create_run_from(folder, observations, [pictures])
        return finish_run(writer, observations, self.policy, ledger)


def read_options(
    out: StrPath | None = None,
    *,
    baseline: StrPath | None = None,
    fail_on: str = "high",
    build: str = "prod",
    only: str | Sequence[str] = (),
    mask: str | Sequence[str] = (),
    secrets: str | Sequence[str] = (),
    timeout: float = 60,
    screenshots: bool = True,
    include_platform: bool = False,
    profile: str = "rubric",
    manifest: StrPath | None = None,
    off: str | Sequence[str] = (),
    axe_tags: str | Sequence[str] = (),
) -> SnapshotOptions:
    """Checks the arguments of `Recorder`, which this signature defines, and loads the files they name."""
    if out is not None:
        check_new_or_empty(Path(out))
    # Android's ids include those of the web's rubric.
    checks = parse_check_ids(as_list(only), schema.Platform.ANDROID, _READ_ONLY_CHECKS)
    build_kind = parse_enum(schema.Build, build, named("build"))
    shared = Manifest(None, build_kind) if manifest is None else read_shared_settings(Path(manifest))
    run_manifest = evolve(shared, build=build_kind, mask=(*shared.mask, *as_list(mask)))
    project = Project(Path.cwd(), run_manifest, sha256("snapshots"), redact=Redactor(as_list(secrets)))
    project = with_options(project, profile, as_list(axe_tags), as_list(off), schema.Regions(), ())
    settings = schema.Settings(
        driver="snapshots",
        only=checks,
        timeout=checked_timeout(timeout),
        screenshots=screenshots,
        choices=project.manifest.choices,
    )
    if not any(requested_checks(schema.VisitKind.ROUTE, settings, platform) for platform in schema.Platform):
        raise InputError(f"{named('only')} leaves nothing to measure: a snapshot has no journey")
    policy = read_policy(baseline, fail_on, include_platform)
    return SnapshotOptions(project, settings, policy, None if out is None else Path(out).absolute())
