"""What `capture` needs of a run's test cases: each journey's app, and its recipe ready to play."""

import re
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from uxgrill.android.replay import Script, compile_recipe
from uxgrill.android.visits import app_of
from uxgrill.errors import InputError
from uxgrill.inputs.entries import each_named
from uxgrill.inputs.project import Project
from uxgrill.inputs.recipe import read_recipe
from uxgrill.inputs.text import file_within, read_text
from uxgrill.inputs.yaml_tree import Document, Value

TEST_CASES = "3-commcare/app-test-cases.yaml"


@frozen
class Case:
    """`name` is the journey's id. `script` is None while its recipe is deferred."""

    name: str
    app: str
    script: Script | None = None


def read_cases(
    run: Path, project: Project, flows: Path | None, wanted: Sequence[str]
) -> tuple[tuple[Case, ...], tuple[Case, ...]]:
    """All the cases, and those to capture. Only the latter's recipes are read."""
    document = Document(run / TEST_CASES, read_text(run / TEST_CASES))
    journeys = (document.root.pairs(_key) or {}).get("journeys")
    if journeys is None or not journeys.items(""):
        document.defect(journeys.line if journeys else 1, "journeys must list at least one journey")
        document.raise_defects()
    assert journeys is not None

    def script(value: Value) -> Script | None:
        if (path := value.parsed(lambda name: file_within(run, name.strip().replace("\\", "/")))) is None:
            return None
        try:
            recipe = read_recipe(run / path.relative_to(run.resolve()), flows=flows, root=run).recipe
            compiled = compile_recipe(recipe, app_of(project), project.variables)
        except InputError as error:
            value.defect(f"the recipe cannot be replayed:\n{error}")
            return None
        if not compiled.instructions:
            value.defect(f"{path.name} has no commands")
        elif not compiled.package:
            value.defect(f"{path.name} has no appId in its header, and no manifest names the package")
        return compiled

    def case(entry: Value) -> Case | None:
        keys = entry.pairs(_key) or {}
        recipes = [keys[key] for key in ("recipe_path", "recipe") if keys.get(key)]
        if not keys.get("id") or not keys.get("app") or not recipes:
            entry.defect("a journey needs an id, an app and a recipe_path")
            return None
        name, app = (keys["id"].text() or "").strip(), (keys["app"].text() or "").strip().lower()
        is_deferred = any(str(recipe.plain()).strip().lower() == "deferred" for recipe in recipes)
        return Case(name, app, None if is_deferred or (wanted and name not in wanted) else script(recipes[0]))

    cases = each_named(journeys, "journey", case)
    document.raise_defects()
    if unknown := [name for name in wanted if name not in {case.name for case in cases}]:
        known = ", ".join(case.name for case in cases)
        raise InputError(f"{document.path}: has no journey {unknown[0]}; it has {known}")
    return cases, tuple(case for case in cases if not wanted or case.name in wanted)


def _key(text: str) -> str:
    return re.sub("[- ]", "_", text.strip().lower())
