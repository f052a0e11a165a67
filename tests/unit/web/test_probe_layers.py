"""How the in-page probes are put together, checked from their source with no browser."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from tests.conftest import ROOT
from uxgrill.web import scripts
from uxgrill_core.driver import probe_settings
from uxgrill_core.measures import CHECKS

FOLDER = Path(scripts.__file__).with_name("probes")

COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|(?<!\S)//[^\n]*|"(?:\\.|[^"\\\n])*"', re.DOTALL)
TOP_LEVEL = re.compile(r"^(?:async )?(?:function\*?|const|let|class) (\w+)", re.MULTILINE)
LOCAL = re.compile(r" (?:function|const|let) (\w+)")
# A word that is neither a property nor a key.
VARIABLE = re.compile(r"(?:(?<![.\w])|(?<=\.\.\.))(\w+)\b(?!:)")

CODE = {
    path.relative_to(FOLDER): COMMENT_OR_STRING.sub("", path.read_text(encoding="utf-8"))
    for path in sorted(FOLDER.rglob("*.js"))
}
HOME = {name: path for path, code in CODE.items() for name in TOP_LEVEL.findall(code)}


def names_from_other_files(path):
    used = set(VARIABLE.findall(CODE[path])) - set(LOCAL.findall(CODE[path]))
    return {name: HOME[name] for name in used if HOME.get(name, path) != path}


def test_every_file_lies_in_a_layer_that_is_installed():
    assert {str(path.parent) for path in CODE} == {"lib", *scripts.LAYERS, scripts.WATCH_LAYER}


def test_no_name_is_declared_twice():
    names = [name for code in CODE.values() for name in TOP_LEVEL.findall(code)]
    assert {name for name in names if names.count(name) > 1} == set()


@pytest.mark.parametrize("path", CODE, ids=str)
def test_a_file_uses_only_lib_and_its_own_folder(path):
    allowed = ("lib", path.parent.name)
    used = names_from_other_files(path)
    assert {name: home for name, home in used.items() if home.parent.name not in allowed} == {}


@pytest.mark.parametrize(
    "function", ["elementAt", "lastChange", "possibleHosts", "readWatchedState", "revealRoots"]
)
def test_a_function_that_is_sent_alone_has_all_that_it_uses_and_no_probe(function):
    code = COMMENT_OR_STRING.sub("", scripts.standalone(function))
    used = set(VARIABLE.findall(code)) - set(LOCAL.findall(code))
    assert used & HOME.keys() <= set(TOP_LEVEL.findall(code))
    assert "PROBES" not in used


@pytest.mark.parametrize("path", CODE, ids=str)
def test_a_variable_is_assigned_only_in_the_file_that_declares_it(path):
    assigned = set(re.findall(r"(?<![.\w])(\w+)(?: (?:[-+]|\?\?|\|\|)?= |\+\+)", CODE[path]))
    assert assigned & names_from_other_files(path).keys() == set()


@pytest.mark.parametrize("table", ["THRESHOLDS", "PATTERNS", "SELECTORS"])
def test_the_probes_read_exactly_the_settings_that_the_core_has(table):
    read = {name for code in CODE.values() for name in re.findall(rf"\b{table}\.(\w+)", code)}
    assert read == set(getattr(probe_settings, table))


# A session answers these itself, so no script registers them.
ANSWERED_IN_PYTHON = {
    "component-names",
    "document-id",
    "errors-in-scope",
    "frames-with-text",
    "load-axe",
    "sent",
    "viewport-width",
    "watched-state",
}


def registered_probes():
    """The keys of the objects that are passed to `register`."""
    names = []
    for path in CODE:
        source = (FOLDER / path).read_text(encoding="utf-8")
        for table in re.findall(r"^register\(\{(\n.*?^|[^\n]*)\}\);$", source, re.MULTILINE | re.DOTALL):
            entries = r'^  "?([\w-]+)"?[:,]' if "\n" in table else r'(?:^|,) "?([\w-]+)"?(?=[:,]| $)'
            names += re.findall(entries, table, re.MULTILINE)
    return names


def python_nodes(*folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    # Android's probes are not scripts, and the driver contract makes one up.
    kept = (path for path in paths if path.name != "native.py" and path.parent.name != "testing")
    return [node for path in kept for node in ast.walk(ast.parse(path.read_bytes()))]


def declared_probes():
    """The names in calls of `Probe` and `untyped_probe`, and the probes that checks have as their source."""
    calls = (node for node in python_nodes("uxgrill", "uxgrill_core") if isinstance(node, ast.Call))
    names = (call.args[0] for call in calls if getattr(call.func, "id", "") in ("Probe", "untyped_probe"))
    sources = {id(check.source): check.source for check in CHECKS.values()}.values()
    of_checks = [source.key for source in sources if getattr(source, "probe_arguments", None) is not None]
    return [name.value for name in names if isinstance(name, ast.Constant)] + of_checks


def probes_asked_by_name():
    """The names that are given to a `PageContext` in place of a `Probe`."""
    methods = ("ask", "_ask", "ask_unscoped", "clean_up", "switched_on")
    calls = (
        node for node in python_nodes("uxgrill/collect", "uxgrill/commands") if isinstance(node, ast.Call)
    )
    names = (call.args[0] for call in calls if getattr(call.func, "attr", "") in methods and call.args)
    return {name.value for name in names if isinstance(name, ast.Constant)}


def test_each_probe_is_registered_once_and_declared_once():
    registered = Counter(registered_probes())
    declared = Counter([*declared_probes(), *probes_asked_by_name()])
    assert [name for counts in (registered, declared) for name in counts if counts[name] > 1] == []
    assert declared.keys() - registered.keys() == ANSWERED_IN_PYTHON
    # The rest are a driver's own steps, which it calls by name and which no session offers as a `Probe`.
    in_drivers = {
        node.value for node in python_nodes("uxgrill/web", "adapters") if isinstance(node, ast.Constant)
    }
    assert registered.keys() - declared.keys() - in_drivers == set()
