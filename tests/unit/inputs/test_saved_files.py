"""Files as editors, shells and the clipboard leave them."""

import gzip
import json
import re
import unicodedata
from pathlib import Path

import pytest

from tests.support.parsers import MANIFEST, PARSERS
from tests.support.stored_runs import audited, route, with_controls
from uxgrill import InputError
from uxgrill.android.replay.selector import ViewSelector
from uxgrill.commands.grade.run_documents import read_goals
from uxgrill.inputs.manifest import read_manifest
from uxgrill.store.ledger import named_or_latest_run
from uxgrill.store.run_reader import load_observations, load_run
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node

SAVINGS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: (text.replace("\n", "  \n") + "\n\n").encode(),
}
STATE, PA11Y, SITEMAP, BASELINE = (
    PARSERS[kind].sample for kind in ("storage state", "pa11y", "sitemap", "baseline")
)
PACKED = gzip.compress(b"".join(b"http://localhost:1/%d\n" % number for number in range(999)), mtime=0)


def read(kind, content):
    Path("file").write_bytes(content.encode() if isinstance(content, str) else content)
    return PARSERS[kind].read(Path("file"))


@pytest.mark.parametrize("kind", PARSERS)
def test_encodings_and_line_ends_change_nothing(kind):
    clean = read(kind, sample := PARSERS[kind].sample)
    assert [name for name, save in SAVINGS.items() if read(kind, save(sample)) != clean] == []


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_run_reads_the_same_after_its_files_were_saved_again(saving):
    audited("run", {route("/"): with_controls("#caf\u00e9", "#b")})
    before = load_run("run"), load_observations("run")
    for path in Path("run").rglob("*.json*"):
        path.write_bytes(SAVINGS[saving](path.read_text(encoding="utf-8")))
    assert (load_run("run"), load_observations("run")) == before


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("manifest", f"```yaml\n{MANIFEST}```\n", "file:1: is not valid YAML: remove the ``` lines"),
        ("manifest", MANIFEST.replace("build: ", "build:\u00a0"), "file:2: has a no-break space"),
        ("manifest", f"%YAML 1.9\n---\n{MANIFEST}", "a %YAML version"),
        ("recipe", "appId:\u00a0a.b\n---\n- back\n", "file:1: has a no-break space"),
        ("pa11y", f"```json\n{PA11Y}\n```", "file:1: is not valid JSON: remove the ``` lines"),
        ("pa11y", f"// ours\n{PA11Y}", "file:1: is not valid JSON: JSON has no comments"),
        ("pa11y", '{"urls": ["a",]}', "file:1: is not valid JSON: remove the comma before ]"),
        ("pa11y", "", "it is empty"),
        ("storage state", STATE.replace("-1", '"-1"'), "expires of cookie 1 must be a number"),
        ("baseline", f"# ours\n{BASELINE}", "file:1: remove this line"),
        ("sitemap", SITEMAP.encode("cp1252"), "file:2: is not valid UTF-8"),
        ("sitemap", PACKED[: len(PACKED) // 2], "is not a whole gzip file"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_slip_is_named(kind, content, message):
    with pytest.raises(PARSERS[kind].refusal, match=re.escape(message)):
        read(kind, content)


def test_gzip_files_that_were_joined_are_read_to_the_end():
    assert len(read("sitemap", PACKED + gzip.compress(b"http://localhost:1/last\n")).routes) == 1000


def test_a_comment_after_a_value_is_pointed_out_without_the_value():
    Path(".env").write_text('A=hunter22 # staging\nB="c # d"\nC=e#f\n')
    Path("m.yaml").write_text(f"env-file: .env\n{MANIFEST}")
    assert read_manifest(Path("m.yaml")).warnings == (
        "m.yaml:1: line 1 of .env has a # that is read as part of the value; put a comment on its own line",
    )


def test_pa11y_values_may_be_padded_or_have_a_point():
    loose = json.dumps(json.loads(PA11Y)).replace("320", "320.0").replace('"label"', '" label "')
    assert read("pa11y", loose) == read("pa11y", PA11Y)


def test_no_break_spaces_and_separate_accents_still_match():
    apart = unicodedata.normalize("NFD", "Visite \u00e0 domicile")
    Path("j.md").write_text(f"##\u00a0Journey\u00a01 - {apart}\n\n**Goal:** See.\n", encoding="utf-8")
    assert read_goals(Path("j.md"), ["Visite \u00e0 domicile"]) == ["See."]
    view = Node("a.View", Bounds(0, 0, 9, 9), text="Visite \u00e0 domicile")
    assert ViewSelector(text=apart).find(Hierarchy((view,))) == view


def test_an_older_run_does_not_pass_for_the_latest_when_the_ledger_is_torn():
    for folder in ("old", "new"):
        audited(folder, {route("/"): with_controls()})
    ledger = Path(".uxgrill/ledger.jsonl")
    ledger.write_bytes(ledger.read_bytes()[:-30])
    with pytest.raises(InputError, match="its last line cannot be parsed"):
        named_or_latest_run(None)


@pytest.mark.filterwarnings("error")
def test_an_anchor_may_be_named_twice():
    assert read("manifest", MANIFEST.replace("build: ", "build: &small ")) == read("manifest", MANIFEST)
