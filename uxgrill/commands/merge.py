"""Joins the shards of a run."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError, named
from uxgrill.inputs.arguments import StrPath, as_paths
from uxgrill.runs.finish import AuditResult, finish_run
from uxgrill.runs.start import create_run_from, read_policy
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_reader import load_header, read_visits
from uxgrill.store.run_writer import check_new_or_empty
from uxgrill_core.compare.shards import differences
from uxgrill_core.schema import Observations, RunHeader, RunStatus, Shard

_Shards = dict[Shard, tuple[Path, RunHeader]]


def merge(
    runs: StrPath | Sequence[StrPath],
    *,
    out: StrPath,
    baseline: StrPath | None = None,
    fail_on: str | None = None,
    include_platform: bool = False,
) -> AuditResult:
    """Joins shards into one run, as `uxgrill merge` does. Visits that no shard finished count as failed."""
    shards = _read_shards(as_paths(runs))
    policy = read_policy(baseline, fail_on or default_fail_on(baseline), include_platform)
    check_new_or_empty(Path(out))
    visits = tuple(seen for folder, header in shards.values() for seen in read_visits(folder, header))

    warnings = _incomplete_shard_warnings(shards)
    first = min((header for _, header in shards.values()), key=lambda header: header.timestamp)
    header = evolve(
        first,
        run_id=f"{first.run_id.partition('-')[0]}-{secrets.token_hex(3)}",
        planned=first.whole_plan,
        whole_plan=(),
        shard=None,
        carried_over={stem: time for _, one in shards.values() for stem, time in one.carried_over.items()},
        status=RunStatus.INTERRUPTED if warnings else RunStatus.COMPLETE,
    )
    observations = Observations(header, visits)
    writer = create_run_from(Path(out), observations, (folder for folder, _ in shards.values()))
    return finish_run(writer, observations, policy, Ledger(Path.cwd()), warnings)


def default_fail_on(baseline: StrPath | None) -> str:
    """The default of `--fail-on`: with a baseline, `merge` is a gate like `audit`; without, it only joins."""
    return "never" if baseline is None else "high"


def _read_shards(folders: list[Path]) -> _Shards:
    """Reads each shard's header. Raises `InputError` unless they are different shards of the same run."""
    if not folders:
        raise InputError("merge needs the folder of at least one shard")
    shards: _Shards = {}
    for folder in folders:
        header = load_header(folder)
        shard = header.shard
        if shard is None or not 1 <= shard.index <= shard.count:
            raise InputError(f"{folder}: is not a shard; only runs made with {named('shard')} can be merged")
        if not set(header.planned) <= set(header.whole_plan):
            raise InputError(f"{folder}: its record has visits that are not in its whole_plan")
        first, (first_folder, first_header) = next(iter(shards.items()), (shard, (folder, header)))
        changed = differences(first_header, header) + ["number of shards"] * (shard.count != first.count)
        if names := ", ".join(changed):
            raise InputError(f"{folder}: does not belong with {first_folder}; they differ in: {names}")
        if shard in shards:
            raise InputError(f"{folder}: is shard {shard}, and so is {shards[shard][0]}; give only one")
        shards[shard] = folder, header
    return shards


def _incomplete_shard_warnings(shards: _Shards) -> tuple[str, ...]:
    """A warning for each shard that is missing or was cut short."""
    count = next(iter(shards)).count
    expected = (Shard(index, count) for index in range(1, count + 1))
    missing = (shard for shard in expected if shard not in shards)
    warnings = [f"shard {shard} is missing, so its visits are unmeasured" for shard in missing]
    for shard, (folder, header) in shards.items():
        if header.status is not RunStatus.COMPLETE:
            warnings.append(f"shard {shard} in {folder} was cut short; `audit --resume` finishes it")
    return tuple(warnings)
