"""What GitHub and GitLab make of our reports and example jobs."""

import json
import re
import shlex
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from attrs import evolve
from ruamel.yaml import YAML

from tests.support.paths import ROOT
from tests.support.records import CONDITIONS, page
from tests.support.stored_runs import DOWN, audited, command, control, route, with_controls
from uxgrill.inputs.manifest import read_manifest
from uxgrill.reports import sarif
from uxgrill.runs.start import new_header
from uxgrill_core.schema import Settings
from uxgrill_core.schema.decision import Ignore

GITHUB, GITLAB = (ROOT / f"examples/ci/{name}.yml" for name in ("github", "gitlab"))
SHARDS = (ROOT / "examples/ci/github-shards.yml").read_text()
FIRST_ON_NODE_24 = {
    "actions/cache/restore": 5,
    "actions/cache/save": 5,
    "actions/checkout": 5,
    "actions/setup-python": 6,
    "actions/upload-artifact": 6,
    "actions/download-artifact": 7,
    "github/codeql-action/upload-sarif": 4,
}


def sarif_run(*options):
    return json.loads(command("report", "--format", "sarif", *options).stdout)["runs"][0]


def elements(run):
    return [
        r["locations"][0]["logicalLocations"][0]["fullyQualifiedName"].split("|")[2] for r in run["results"]
    ]


def file_of(run):
    return run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]


def test_an_ignored_finding_opens_no_alert_even_while_its_page_is_down():
    pages = {route("/a"): with_controls("#ad"), route("/b"): with_controls("#ad", "#b")}
    audited("old", pages)
    audited("new", pages | {route("/b"): DOWN}, baseline="old", ignores=[Ignore("Theirs", element="#ad")])
    assert elements(sarif_run()) == ["#b"]


def test_past_githubs_limit_what_fails_the_gate_stays_and_the_rest_is_counted(monkeypatch):
    assert sarif.MAX_RESULTS == 5000
    monkeypatch.setattr(sarif, "MAX_RESULTS", 3)
    known = [*(control(f"#medium{n}", size=30) for n in range(9)), "#high"]
    audited("old", with_controls(*known))
    done = audited("new", with_controls(*known, "#new"), baseline="old")
    run = sarif_run()
    assert (elements(run)[:2], len(run["results"])) == (["#new", "#high"], 3)
    notice = run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
    assert notice.startswith(f"{len(done.run.findings) - 3} findings left out")


def test_results_keep_their_own_hashes_and_have_the_region_that_github_asks_for():
    audited("run", with_controls("#a", "#b"))
    results = sarif_run()["results"]
    assert len({r["partialFingerprints"]["primaryLocationLineHash"] for r in results}) == len(results) > 1
    assert {r["locations"][0]["physicalLocation"]["region"]["startLine"] for r in results} == {1}


@pytest.mark.parametrize(("folder", "manifest"), [(".", "app/ux.yaml"), ("app", "ux.yaml")])
def test_results_point_at_the_audits_manifest_from_the_repositorys_root(folder, manifest, monkeypatch):
    for name in (".git", "app"):
        Path(name).mkdir()
    Path("app/ux.yaml").write_text("base-url: http://localhost:8000\nbuild: prod\nroutes: [{path: /}]")
    monkeypatch.chdir(folder)
    header = new_header(read_manifest(Path(manifest)), Settings(), ())
    audited("run", with_controls("#a"), manifest_path=header.manifest_path)
    assert file_of(sarif_run("run")) == file_of(sarif_run("run", "--source", manifest)) == "app/ux.yaml"


def test_with_no_manifest_results_point_at_the_readme():
    Path("README.rst").touch()
    audited("run", with_controls("#a"))
    assert file_of(sarif_run()) == "README.rst"


def test_junit_gives_every_reason_as_content():
    shaky = page(evolve(CONDITIONS, unsettled="[[[ATTACHMENT|a]] kept changing"))
    audited("run", {route("/a"): shaky, route("/b"): DOWN, route("/c"): with_controls("#a")})
    root = ElementTree.fromstring(command("report", "--format", "junit").stdout_bytes)
    failure, error, skipped = (root.find(f".//{tag}") for tag in ("failure", "error", "skipped"))
    assert failure.text.startswith(failure.get("message"))
    assert "HTTP 503" in error.text
    assert ("kept changing" in skipped.text, "[[" in skipped.text) == (True, False)


@pytest.mark.parametrize(("example", "schema"), [(GITHUB, "github-workflows"), (GITLAB, "gitlab-ci")])
def test_the_examples_are_valid_and_their_reports_run(example, schema):
    text = example.read_text()
    vendored = files("check_jsonschema") / f"builtin_schemas/vendor/{schema}.json"
    jsonschema.validate(YAML(typ="safe").load(text), json.loads(vendored.read_text()))
    audited("ux-run", with_controls("#a"))
    calls = re.findall(r"uxgrill (report ux-run[^>\n]*)", text)
    assert {command(*shlex.split(call)).exit_code for call in calls} == {0}
    assert Path("uxgrill.html").is_file()


@pytest.mark.parametrize("text", [GITHUB.read_text(), SHARDS], ids=["gate", "shards"])
def test_the_workflows_use_no_deprecated_action(text):
    used = re.findall(r"uses: (\S+)@v(\d+)", text)
    assert {int(version) >= FIRST_ON_NODE_24[action] for action, version in used} == {True}


@pytest.mark.parametrize("text", [GITHUB.read_text(), GITLAB.read_text(), SHARDS], ids=range(3))
def test_the_examples_install_from_git(text):
    installs = re.findall("pip install (.*)", text)
    assert {bool(re.match(r'"uxgrill(\[\w+\])? @ git\+', install)) for install in installs} == {True}


def test_a_refused_sarif_upload_does_not_fail_the_gate():
    workflow = YAML(typ="safe").load(GITHUB)
    [upload] = [step for step in workflow["jobs"]["audit"]["steps"] if "upload-sarif" in step.get("uses", "")]
    assert (workflow["permissions"]["actions"], upload["continue-on-error"]) == ("read", True)
