"""The reference against what the packages export, and against what adapters and examples import."""

import ast
import inspect
import runpy
import typing

import pytest

from scripts.reference_page import reference_page
from tests.release.surface import PACKAGES, exports
from tests.support.paths import ROOT


def test_the_reference_is_current():
    assert (ROOT / "docs/reference/python.md").read_text() == reference_page(), "run scripts/reference"


def classes_in(hint):
    inner = (kind for argument in typing.get_args(hint) for kind in classes_in(argument))
    return {hint, *inner} if inspect.isclass(hint) and hint.__module__.startswith("uxgrill") else {*inner}


def test_whatever_a_public_function_returns_is_public_too():
    public = [value for package in PACKAGES for value in exports(package).values()]
    returned = {
        kind
        for one in filter(inspect.isfunction, public)
        for kind in classes_in(typing.get_type_hints(one)["return"])
    }
    assert len(returned) > 15
    assert returned - set(filter(inspect.isclass, public)) == set()


@pytest.mark.parametrize("package", ["uxgrill", "uxgrill_core"])
def test_type_checkers_see_the_names_that_are_imported_on_first_use(package):
    source = ast.parse((ROOT / package / "__init__.py").read_text())
    assert {node.asname for node in ast.walk(source) if isinstance(node, ast.alias)} - {None} == exports(
        package
    ).keys()


@pytest.mark.parametrize("folder", ["adapters", "examples"])
def test_only_documented_names_are_imported(folder):
    undocumented = []
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = getattr(node, "module", None)
                for alias in node.names:
                    whole = f"{package}.{alias.name}" if package else alias.name
                    is_public = whole in PACKAGES or (package in PACKAGES and alias.name in exports(package))
                    is_public |= folder == "adapters" and whole.startswith(
                        ("uxgrill.web.", "uxgrill.watching")
                    )
                    if whole.partition(".")[0] in ("uxgrill", "uxgrill_core") and not is_public:
                        undocumented.append(f"{path.name}: {whole}")
            elif isinstance(node, ast.Attribute) and (module := ast.unparse(node.value)) in (
                "web",
                "drivers",
            ):
                is_public = node.attr in exports(f"uxgrill.{module}") or (folder, module) == (
                    "adapters",
                    "web",
                )
                undocumented += [] if is_public else [f"{path.name}: {module}.{node.attr}"]
    assert undocumented == []


def test_the_core_alone_compares_ignores_gates_and_grades(capsys):
    runpy.run_path(str(ROOT / "examples/core_gate.py"))
    assert capsys.readouterr().out.splitlines() == [
        "new: ['/|desktop|#buy', '/|desktop|#chat']",
        "ignored: ['/|desktop|#chat']",
        "blocking: ['/|desktop|#buy'] FINDINGS",
        "clarity: 1 fail",
    ]
