"""Makes a run's test cases ready to play."""

from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from uxgrill.android.replay import Script, compile_recipe
from uxgrill.collect.android.visits import app_of
from uxgrill.commands.grade.survey import halt_on
from uxgrill.errors import InputError
from uxgrill.inputs.cases import Case, read_cases
from uxgrill.inputs.project import Project
from uxgrill.inputs.recipe import read_recipe
from uxgrill.store.captures import TEST_CASES
from uxgrill.support.paths import file_within, path_within


@frozen
class PlayableCase:
    """`name` is the journey's id. `script` is None while its recipe is deferred."""

    name: str
    app: str
    script: Script | None = None


def written_cases(run: Path, wanted: Sequence[str]) -> dict[str, Case]:
    """All of them, by id. Those that are wanted must be among them."""
    path = path_within(run, TEST_CASES)
    written = {case.spec.id: case for case in read_cases(path, may_defer=True).cases}
    if unknown := [name for name in wanted if name not in written]:
        raise InputError(f"{path}: has no journey {unknown[0]}; it has {', '.join(written)}")
    return written


def playable_cases(
    run: Path, project: Project, flows: Path | None, wanted: Sequence[str]
) -> tuple[tuple[PlayableCase, ...], tuple[PlayableCase, ...]]:
    """All the cases, and those to capture. Only the latter's recipes are read."""
    written = written_cases(run, wanted)
    cases, blockers = [], []
    for name, case in written.items():
        is_played = case.recipe and (not wanted or name in wanted)
        try:
            script = _script(run, case.recipe, project, flows) if is_played else None
            cases.append(PlayableCase(name, case.spec.app, script))
        except ValueError as error:
            blockers.append(f"{case.place}: the recipe of {name}: {error}")
        except InputError as error:
            blockers.append(f"{case.place}: the recipe cannot be replayed:\n{error}")
    halt_on(blockers)
    return tuple(cases), tuple(case for case in cases if not wanted or case.name in wanted)


def _script(run: Path, name: str, project: Project, flows: Path | None) -> Script:
    path = run / file_within(run, name).relative_to(run.resolve())
    recipe = read_recipe(path, flows=flows, root=run).recipe
    script = compile_recipe(recipe, app_of(project), project.variables)
    if not script.instructions:
        raise ValueError(f"{path.name} has no commands")
    if not script.package:
        raise ValueError(f"{path.name} has no appId in its header, and no manifest names the package")
    return script
