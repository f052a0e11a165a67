"""Each list of options agrees with the one that it stands for."""

import ast
import inspect
from pathlib import Path

import pytest

import uxgrill
from uxgrill import pytest_plugin
from uxgrill.cli import audit, evidence, grading, setup, triage
from uxgrill.commands import init, login

ONLY_IN_COMMANDS = {"context", "output", "verbose", "no_screenshots", "build_id"}
ONLY_IN_CALLS = {"on_progress", "on_warning", "screenshots", "build_ids"}


def defaults(function):
    return {name: parameter.default for name, parameter in inspect.signature(function).parameters.items()}


@pytest.mark.parametrize(
    ("command", "call"),
    [
        (audit.audit, "audit"),
        (triage.fix, "fix"),
        (evidence.evidence, "collect_evidence"),
        (grading.capture, "capture"),
    ],
)
def test_a_command_has_the_names_and_defaults_of_its_call(command, call):
    options, arguments = defaults(command), defaults(getattr(uxgrill, call))
    if call == "capture":  # the command always uses Appium
        del arguments["driver"]
    shared = options.keys() - ONLY_IN_COMMANDS
    assert shared == arguments.keys() - ONLY_IN_CALLS
    assert [name for name in shared if options[name] not in (None, arguments[name])] == []


@pytest.mark.parametrize(("command", "call"), [(setup.init, init.initialise), (setup.login, login.login)])
def test_a_command_for_getting_started_has_the_names_of_its_call(command, call):
    assert defaults(command).keys() - ONLY_IN_COMMANDS == defaults(call).keys() - {"console", "on_progress"}


def test_pytest_has_an_option_for_each_argument_of_the_recorder():
    assert pytest_plugin._OPTIONS.keys() == defaults(uxgrill.Recorder).keys()


@pytest.mark.parametrize(
    ("name", "arguments"), [("audit", ()), ("Recorder", ()), ("snapshot", (object(), "home"))]
)
def test_an_unknown_keyword_is_named_with_the_call(name, arguments):
    with pytest.raises(TypeError, match=rf"^{name}\b.* unexpected keyword argument 'failon'"):
        getattr(uxgrill, name)(*arguments, failon="low")


def test_type_checkers_see_the_same_exports():
    tree = ast.parse(Path(uxgrill.__file__).read_text())
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    typed = {(node.module, alias.asname) for node in imports for alias in node.names if alias.asname}
    assert typed == {(module, name) for module, names in uxgrill._EXPORTS.items() for name in names}
