"""docs/api.md against what the packages export, and against what adapters and examples import."""

import ast
import importlib
import re
import runpy

import pytest

from tests.release.surface import PACKAGES
from tests.support.paths import ROOT


def exports(package):
    module = importlib.import_module(package)
    return {name: getattr(module, name) for name in module.__all__}


def entries():
    """The names in the first column, by the package that heads their table."""
    _, *sections = re.split(r"^## `([\w.]+)`$", (ROOT / "docs/api.md").read_text(), flags=re.MULTILINE)
    return {
        package: set(re.findall(r"`(\w+)", "".join(re.findall(r"^\|[^|]+", text, re.MULTILINE))))
        for package, text in zip(sections[::2], sections[1::2], strict=True)
    }


@pytest.mark.parametrize("package", PACKAGES)
def test_each_exported_name_has_an_entry_and_each_entry_is_exported(package):
    listed, own = entries()[package], exports(package)
    # The core's top level repeats names of its packages, which need no second entry.
    at_the_top = {name for name, value in exports("uxgrill_core").items() if own.get(name) is value}
    assert own.keys() - listed - (at_the_top & entries()["uxgrill_core"]) == set()
    assert listed - own.keys() == set()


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
                    is_public |= folder == "adapters" and whole.startswith("uxgrill.web.")
                    if whole.partition(".")[0] in ("uxgrill", "uxgrill_core") and not is_public:
                        undocumented.append(f"{path.name}: {whole}")
            elif isinstance(node, ast.Attribute) and (module := ast.unparse(node.value)) in (
                "web",
                "drivers",
            ):
                is_public = node.attr in exports(f"uxgrill.{module}")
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
