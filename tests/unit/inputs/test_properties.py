"""Whatever a file holds, it is read or refused; and what is stored comes back as it was."""

import contextlib
import json
import shlex
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.parsers import PARSERS
from tests.support.records import page, run, target, targets
from tests.support.stored_runs import observed, route
from uxgrill.android.hierarchy import parse_hierarchy
from uxgrill.commands.capture.frames import as_xml
from uxgrill.inputs.environment import parse_env
from uxgrill.inputs.steps import parse_step
from uxgrill.store.baseline_file import read_baseline, write_baseline
from uxgrill.store.run_reader import load_observations, load_run
from uxgrill.store.run_writer import RunWriter
from uxgrill.support.files import json_text
from uxgrill_core import evaluate
from uxgrill_core.compare.baseline import Baseline, BaselineSection, Rubric
from uxgrill_core.schema import Title, from_json, to_json
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node

_SYNTAX = st.sampled_from([*"\"'\\[]{}()<>:,&*!#|%$-\n\t\0\u00a0", "null", "1e999", "${", "*small", ""])
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), _SYNTAX), min_size=1, max_size=3)
NAMES = st.text(min_size=1, max_size=20)
PRINTABLE = st.text(st.characters(exclude_categories=("C", "Zl", "Zp")), min_size=1)


@pytest.mark.parametrize("kind", PARSERS)
@settings(max_examples=30)
@given(edits=EDITS)
def test_a_damaged_file_is_read_or_refused_in_words(kind, edits):
    parser, path = PARSERS[kind], Path("damaged")
    text = parser.sample
    for share, dropped, added in edits:
        at = int(share * len(text))
        text = text[:at] + added + text[at + dropped :]
    path.write_text(text, encoding="utf-8")
    with contextlib.suppress(*parser.refusal):
        assert parser.read(path) == parser.read(path)


@given(PRINTABLE)
def test_any_text_survives_quotes_in_a_step_and_in_an_env_file(text):
    assert parse_step(f"fill a ''{shlex.quote(text)}").values == (text,)
    assert parse_env(f'KEY="{text}"') == ({"KEY": text}, {})


@settings(max_examples=40)
@given(PRINTABLE, st.booleans())
def test_a_captured_frame_reads_back_as_it_was_seen(text, flag):
    view = Node("a.View", Bounds(0, 0, 9, 9), text=text, hint=text, checked=flag, enabled=flag)
    assert parse_hierarchy(as_xml(Hierarchy((view,)))) == Hierarchy((view,))


@settings(max_examples=25)
@given(NAMES, NAMES, st.floats(1, 60))
def test_a_run_and_its_observations_read_back_as_they_were_written(name, text, size):
    seen = observed({route(name): page(targets=targets(target(size, size, text)), title=Title(text))})
    judged, folder = evaluate(seen), Path(tempfile.mkdtemp(dir="."))
    writer = RunWriter(folder, seen.header)
    writer.write_observation(seen.visits[0])
    writer.finish(judged, "")
    assert (load_observations(folder), load_run(folder)) == (seen, judged)
    assert from_json(json.loads(json_text(to_json(seen))), type(seen)) == seen


@settings(max_examples=25)
@given(NAMES)
def test_a_baseline_keeps_each_findings_identity(name):
    judged, path = run(page(targets=targets(target(9, 9, name)))), Path("baseline.jsonl")
    (coverage,), (finding,) = judged.record.coverage, judged.findings
    section = BaselineSection(coverage, (finding,))
    write_baseline(path, Baseline(Rubric.of(judged), judged.record.header.build, (section,)))
    (kept,) = read_baseline(path).sections[0].findings
    assert (kept.fingerprint, kept.locator) == (finding.fingerprint, finding.locator)
