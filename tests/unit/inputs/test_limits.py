"""What is too large, too deep or no file at all is refused before it is built."""

import gzip
import io
import os
from pathlib import Path

import pytest
from PIL import Image

from tests.support.parsers import MANIFEST, PARSERS
from uxgrill import InputError
from uxgrill.android.replay.selector import ViewSelector
from uxgrill.inputs.site_folder import is_redirect_page
from uxgrill.support import images, patterns
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
ENTITIES = '<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'
NESTED_REPEATS = "((a{999}){999}){999}"


def _vast(path):
    with path.open("wb") as file:
        file.truncate(2**30)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Path.mkdir, "it is a folder"),
        (os.mkfifo, "it is a pipe or a device"),
        (lambda path: path.symlink_to("gone"), "it is a link to nothing"),
        (lambda path: path.symlink_to(path.name), "cannot be read"),
        (_vast, r"is larger than the limit of \d+ MiB"),
    ],
)
def test_every_reader_refuses_what_is_no_usable_file(make, cause):
    make(path := Path("input"))
    for parser in PARSERS.values():
        with pytest.raises(parser.refusal, match=f"^input: .*{cause}"):
            parser.read(path)


def test_a_pipe_among_a_sites_pages_is_not_waited_for():
    os.mkfifo("page.html")
    assert not is_redirect_page(Path("page.html"))


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("manifest", lambda: ALIASES, "input:16: holds more than the limit of 200,000 values"),
        ("manifest", lambda: f"a: &a {'x' * 99_999}\nb: [{'*a, ' * 200}]", "16,000,000 characters"),
        ("manifest", lambda: "[" * 99_999, "the limit is 150 levels"),
        ("manifest", lambda: MANIFEST.replace("^Orders", f"'{NESTED_REPEATS}'"), "input:7: .* has repeats"),
        ("manifest", lambda: MANIFEST.replace("**/done", "*a" * 9999), "input:12: wait is longer than"),
        ("manifest", lambda: MANIFEST.replace("axe-*", "a*" * 9999), "input:16: check is longer than"),
        ("step", lambda: "fill a " + "b " * 99_999, "is longer than the limit"),
        ("pattern", lambda: "(" * 40 + "a" + ")+" * 40, "has repeats"),
        ("pattern", lambda: f"([{'ac' * 4000}]{{999}}){{90}}", "has repeats"),
        ("recipe", lambda: f"- tapOn: '{NESTED_REPEATS}'", "input:1: tapOn has repeats"),
        ("recipe", lambda: "env: {A: %s}\n---\n- inputText: %s" % ("a" * 9999, "${A}" * 9999), "longer than"),  # noqa: UP031
        ("baseline", lambda: "\n" * 10_000_001, "10,000,000 lines"),
        ("baseline", lambda: '["uxgrill-baseline"' + ",[]" * 5_000_000, "5,000,000 lists and objects"),
        ("pa11y", lambda: '{"urls": [' + '"a",' * 10_000 + '"a"]}', "10,000 urls"),
        ("pa11y", lambda: "[" * 99_999, "nested too deeply"),
        ("storage state", lambda: "1" * 99_999, "endless number"),
        ("xml dump", lambda: f"{ENTITIES}<hierarchy>&b;</hierarchy>", "has a DOCTYPE"),
        ("sitemap", lambda: f"{ENTITIES}<urlset>&b;</urlset>", "declares entities"),
        ("sitemap", lambda: "<a>" * 3_000_001, "3,000,000 tags and lines"),
        ("sitemap", lambda: gzip.compress(b" " * 2**20) * 999, "larger than the limit of 50 MiB"),
    ],
)
def test_what_is_past_a_limit_is_refused(kind, content, message):
    data = content()
    Path("input").write_bytes(data if isinstance(data, bytes) else data.encode())
    with pytest.raises(PARSERS[kind].refusal, match=message):
        PARSERS[kind].read(Path("input"))


def test_a_small_file_that_stands_for_a_vast_picture_is_not_decoded():
    Image.new("1", (7000, 7000)).save(data := io.BytesIO(), "PNG")
    with pytest.raises(ValueError, match="more than the limit of 40,000,000 pixels"):
        images.decode_picture(data.getvalue(), "PNG")


def test_everyday_repeats_are_within_the_limit():
    uuid = "-".join(f"[0-9a-f]{{{length}}}" for length in (8, 4, 4, 4, 12))
    assert patterns.search(f"^(/{uuid})+$", "/01234567-89ab-cdef-0123-456789abcdef")


@pytest.mark.parametrize("source", ["(?R)", "(?x)(a{ 999}){ 999}", "((a[])]){999}[])]){999}"])
def test_a_selector_whose_size_cannot_be_told_is_plain_text(source):
    assert patterns.compile_maestro_pattern(source) is None


def test_a_pattern_that_gives_no_answer_is_an_error_and_not_a_mismatch(monkeypatch):
    monkeypatch.setattr(patterns, "MATCH_SECONDS", 0.05)
    screen = Hierarchy((Node("a.View", Bounds(0, 0, 9, 9), text="a" * 60 + "cb"),))
    with pytest.raises(patterns.PatternError, match="a selector's pattern took over"):
        ViewSelector(text=r"(a|a)*\1b").find(screen)
    with pytest.raises(patterns.PatternError, match="success is longer than the limit"):
        patterns.search("a" * 99_999, "a", "success")


def test_a_recipe_whose_value_holds_itself_is_refused():
    Path("input").write_text("- &a {runFlow: {commands: [*a]}}")
    with pytest.raises(InputError, match="nested more deeply"):
        PARSERS["recipe"].read(Path("input"))
