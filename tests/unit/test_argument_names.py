"""An error names an argument as its caller wrote it."""

import ast
import inspect
import re

import pytest

import uxgrill
from tests.release.surface import surface
from tests.support.paths import ROOT
from tests.support.stored_runs import command
from uxgrill.errors import named, naming_options

# No public call reaches these, or their options are those of a journey's steps.
ONLY_COMMANDS = re.compile(
    r"uxgrill/(cli/|commands/(init|login|reconcile|review|decide)|inputs/steps|reports/score_page)"
)


def nodes(kind):
    files = [path for path in (ROOT / "uxgrill").rglob("*.py") if not ONLY_COMMANDS.search(path.as_posix())]
    return [
        node for path in files for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, kind)
    ]


def test_python_gets_the_keyword_and_a_command_the_option():
    assert "--resume needs --out" in command("audit", "--resume").stderr
    with pytest.raises(uxgrill.InputError, match=r"^resume=True needs out"):
        uxgrill.audit(resume=True)


def test_a_path_that_looks_like_an_option_stays_as_it_is(tmp_path):
    (tmp_path / "--fail-on").touch()
    with pytest.raises(uxgrill.InputError, match=r"^--fail-on: is a file; out needs"):
        uxgrill.Recorder("--fail-on")


def test_each_name_is_a_real_keyword_and_a_real_option():
    calls = [node for node in nodes(ast.Call) if ast.unparse(node.func) == "named"]
    used = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    public = [getattr(uxgrill, name) for name in uxgrill.__all__]
    keywords = {
        name for one in public if inspect.isfunction(one) for name in inspect.signature(one).parameters
    }
    assert len(used) > 30
    assert {name.partition("=")[0] for name in used} <= keywords
    with naming_options("--"):
        spelled = {named(name) for name in (*used, "axe_tags", "checks")}
    assert spelled <= {word for line in surface() for word in line.split()}


def test_no_error_of_a_public_call_spells_an_option_itself():
    errors = [
        node
        for node in nodes(ast.Call)
        if re.fullmatch("InputError|CannotMeasureError", ast.unparse(node.func))
    ]
    texts = [re.sub("`.*?`", "", ast.unparse(error)) for error in errors]  # a whole command stays one
    assert [text for text in texts if re.search(r"(?<![\w-])--[a-z]", text)] == []
