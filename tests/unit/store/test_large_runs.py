"""The quick ways of reading and printing findings give what the plain ones do."""

import json
from pathlib import Path

import pytest

import uxgrill
from tests.support import records
from tests.support.audits import run_cli
from uxgrill.store.run_writer import RunWriter
from uxgrill_core import compare_runs, evaluate, to_json


def stored(folder, numbers):
    names = [f"#b{number}\u2028\ud83d" for number in numbers]
    seen = records.observations(records.page(axe=records.axe(records.rule("button-name", *names))))
    RunWriter(Path(folder), seen.header).finish(run := evaluate(seen), "")
    return run


def test_runs_of_several_batches_are_read_and_compared_whole():
    old, new = stored("old", range(1200)), stored("new", range(100, 1301))
    assert uxgrill.load_run("old") == old
    printed = run_cli("compare", "old", "new", "--format", "json").stdout
    assert printed == json.dumps(to_json(compare_runs(old, new))) + "\n"


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ('"high"', '"grave"'),
        ("false", '"false"'),
        ('"message"', '"massage"'),
        ("{", ""),
        ('"ux-grill"', "null"),
    ],
)
def test_a_damaged_line_is_named(sound, damaged):
    stored("run", range(700))
    path = Path("run/findings.jsonl")
    lines = path.read_text().split("\n")
    lines[600] = lines[600].replace(sound, damaged)
    path.write_text("\n".join(lines))
    with pytest.raises(uxgrill.InputError, match=r"findings\.jsonl:601: "):
        uxgrill.load_run("run")
