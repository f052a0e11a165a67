"""What the snapshots of one run have in common, and making the run of them."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import StrPath, listed, member, seconds
from uxgrill.inputs.checks import chosen_checks
from uxgrill.inputs.project import Project
from uxgrill.runs.finish import AuditResult, finish_run, new_header
from uxgrill.snapshots.folder import SnapshotFolder
from uxgrill.store.baseline_file import load_baseline
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_writer import RunWriter, check_free
from uxgrill.support.redaction import Redactor
from uxgrill_core import Observations, Run
from uxgrill_core.compare.baseline import Baseline
from uxgrill_core.measures import requested_checks
from uxgrill_core.schema import (
    Build,
    FailOn,
    Missed,
    Platform,
    Settings,
    VisitKind,
    VisitObservation,
    plan_visits,
)
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Manifest


@frozen
class SnapshotOptions:
    project: Project
    settings: Settings
    fail_on: FailOn
    baseline: Run | Baseline | None
    out: Path | None
    include_platform: bool = False

    def observations(self, visits: Sequence[VisitObservation]) -> Observations:
        outcomes = (observation.outcome for observation in visits)
        engines = {outcome.conditions.engine for outcome in outcomes if not isinstance(outcome, Missed)}
        settings = evolve(self.settings, browser=", ".join(sorted(engines)))
        return Observations(
            new_header(self.project, settings, plan_visits(v.visit for v in visits)), tuple(visits)
        )

    def write_run(self, parts: SnapshotFolder) -> AuditResult:
        observations = self.observations(parts.observations())
        if not observations.visits:
            raise CannotMeasureError("no snapshot was taken, so there is no run")
        ledger = Ledger(self.project.root)
        writer = RunWriter(self.out or ledger.folder_for(observations.header.run_id), observations.header)
        for path, picture in parts.screenshots():
            writer.write(path, picture)
        for observation in observations.visits:
            writer.write_observation(observation)
        return finish_run(
            writer, observations, ledger, self.baseline, self.fail_on, include_platform=self.include_platform
        )


def read_options(
    *,
    out: StrPath | None = None,
    baseline: StrPath | None = None,
    fail_on: str = "high",
    build: str = "prod",
    only: str | Sequence[str] = (),
    mask: str | Sequence[str] = (),
    secrets: str | Sequence[str] = (),
    timeout: float = 60,
    screenshots: bool = True,
    include_platform: bool = False,
    root: Path | None = None,
) -> SnapshotOptions:
    if out is not None:
        check_free(Path(out))
    checks = chosen_checks(listed(only), Platform.ANDROID)  # its ids include the web's
    if not requested_checks(VisitKind.ROUTE, Settings(only=checks), Platform.ANDROID):
        raise InputError("--only leaves nothing to measure: a snapshot has no journey")
    manifest = Manifest(None, member(Build, build, "--build"), mask=tuple(listed(mask)))
    return SnapshotOptions(
        project=Project(root or Path.cwd(), manifest, sha256("snapshots"), redact=Redactor(listed(secrets))),
        settings=Settings(driver="snapshots", only=checks, timeout=seconds(timeout), screenshots=screenshots),
        fail_on=member(FailOn, fail_on, "--fail-on"),
        baseline=None if baseline is None else load_baseline(baseline),
        out=None if out is None else Path(out).absolute(),
        include_platform=include_platform,
    )
