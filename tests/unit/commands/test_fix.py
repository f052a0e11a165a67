import json
from pathlib import Path

import pytest
from attrs import evolve

import uxgrill
from tests.support.stored_runs import audited, command, route, with_controls
from uxgrill.commands.fix.sources import Sources
from uxgrill.store.run_results import write_fixes
from uxgrill_core.fixes.cascade import ActiveDeclaration, CssRule, Declaration, Sheet, SheetPosition
from uxgrill_core.schema.fixes import Fix, FixResult, NotFixed, SourceLine

BUILT = "a{color:#999}\n/*# sourceMappingURL=%s */"
MAP = {
    "sources": ["../scss/_links.scss", "..\\scss\\_vars.scss"],
    "sourcesContent": ["a {\n  color: $grey;\n}", "$grey: #999;"],
    "mappings": "AAAA,EACA,MCDA",
}


def lines_of(address, fetched):
    sheet = Sheet("key", "http://app.test/css/app.css", BUILT % address, SheetPosition(0, 0))
    sources = Sources(Path.cwd(), "http://app.test")
    sources.fetch_map(sheet, fetched.get)
    declaration = Declaration("color", "#999", False, SheetPosition(0, 2), SheetPosition(0, 8))
    return sources.lines_of(ActiveDeclaration(CssRule(("a",), (), (declaration,), sheet), declaration))


def test_a_file_of_the_repository_is_named_only_if_it_has_the_line():
    for name, text in (
        ("web/scss/_links.scss", "a {\r\n  color: $grey;\r\n}"),
        ("old/scss/_vars.scss", "$grey: red;"),
    ):
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text(text, newline="")
    assert lines_of("app.css.map", {"http://app.test/css/app.css.map": json.dumps(MAP)}) == (
        SourceLine("web/scss/_links.scss", 2, in_repository=True),
        SourceLine("/scss/_vars.scss", 1),
    )


@pytest.mark.parametrize(
    "address", ["broken.map", "missing.map", "//elsewhere.test/app.map", "data:;base64,!"]
)
def test_without_a_usable_map_of_its_own_origin_the_built_line_is_given(address):
    fetched = {"http://app.test/css/broken.map": "[]", "http://elsewhere.test/app.map": json.dumps(MAP)}
    assert lines_of(address, fetched) == (SourceLine("/css/app.css", 1), None)


def test_fix_writes_over_no_source_and_refuses_other_engines():
    audited("run", {route("/"): with_controls("#a")})
    Path("site.css").write_text("a { color: red }")
    record = json.loads(Path("run/run.json").read_text())
    record["settings"]["browser"] = "firefox"
    Path("run/run.json").write_text(json.dumps(record))
    for options, cause in (
        (("--out", "site.css"), "site.css: was not written by uxgrill fix"),
        (("--out", "fix.css", "--only", "fonts"), "is none of contrast"),
        (("--out", "fix.css"), "measured in firefox, and fix needs a run in Chromium"),
    ):
        done = command("fix", "run", *options)
        assert (done.exit_code, cause in done.stderr) == (2, True)
    assert (Path("site.css").read_text(), Path("fix.css").exists()) == ("a { color: red }", False)


def test_reports_show_the_source_line_and_the_proved_change():
    fixed, left = audited("run", {route("/"): with_controls("#a", "#b")}).run.findings
    source = SourceLine("src/app.scss", 7, in_repository=True)
    fix = Fix("#a", "min-height: 44px", "", (fixed.fingerprint,), "height: 18px", source)
    outcome = FixResult("run", (fix,), (NotFixed(left.check_id, "it is too tight", (left.fingerprint,)),), 1)
    write_fixes(Path("run"), outcome)
    for kind in ("html", "markdown"):
        assert all(text in uxgrill.report("run", kind) for text in ("src/app.scss:7", fix.was, fix.now))
    assert "could not fix 1: it is too tight" in uxgrill.report("run")

    def places():
        results = json.loads(uxgrill.report("run", "sarif", source="uxgrill.yaml"))["runs"][0]["results"]
        return {one["fingerprints"]["uxgrill/v1"]: one["locations"][0]["physicalLocation"] for one in results}

    assert places()[fixed.fingerprint] == {
        "artifactLocation": {"uri": "src/app.scss"},
        "region": {"startLine": 7},
    }
    write_fixes(
        Path("run"), evolve(outcome, mends=(evolve(fix, source=evolve(source, in_repository=False)),))
    )
    assert places()[fixed.fingerprint] == {
        "artifactLocation": {"uri": "uxgrill.yaml"},
        "region": {"startLine": 1},
    }


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (["shop/scss/_links.scss", "admin/_links.scss"], "shop/scss/_links.scss"),
        (["shop/scss/_links.scss", "admin/scss/_links.scss"], "/scss/_links.scss"),
        (["scss/_links.scss", "admin/scss/_links.scss"], "/scss/_links.scss"),
    ],
)
@pytest.mark.parametrize("content", [None, MAP["sourcesContent"]], ids=["by its path", "by its line"])
def test_a_file_is_named_only_if_it_alone_fits(files, named, content):
    for name in files:
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text(MAP["sourcesContent"][0])
    fetched = {"http://app.test/css/app.css.map": json.dumps(MAP | {"sourcesContent": content})}
    assert lines_of("app.css.map", fetched)[0] == SourceLine(named, 2, in_repository=named in files)
