"""The bundle as a file, and the published schemas."""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

import uxgrill
from scripts.schema_generator import generate_schema
from tests.support.audits import audit
from tests.support.bundles import DESKTOP, bundle_json, validate
from tests.support.paths import DATA
from uxgrill.schemas import NAMES, schema_text
from uxgrill.testing.site import TINY
from uxgrill_core.evidence import bundle_to_json


@pytest.mark.parametrize("name", NAMES)
def test_the_shipped_schema_is_current(name):
    assert schema_text(name) == generate_schema(name), "run scripts/update-schemas"
    jsonschema.Draft202012Validator.check_schema(json.loads(schema_text(name)))


@pytest.mark.browser
def test_a_run_and_its_findings_fit_their_schemas(site):
    site["/"] = TINY
    folder = audit(site.url, only="target-size-floor").folder
    validate(json.loads((folder / "run.json").read_text()), "run")
    validate(finding := json.loads((folder / "findings.jsonl").read_text()), "finding")
    with pytest.raises(jsonschema.ValidationError):
        validate(finding | {"severity": "dire"}, "finding")


def test_a_verdict_fits_its_schema():
    run = shutil.copytree(DATA / "grading-cases/dead-end-error", "run")
    uxgrill.grade(run, out="verdict.yaml")
    validate(YAML(typ="safe").load(Path("verdict.yaml")), "verdict")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_another_collectors_bundle_is_written_back_as_it_was_read(encoding):
    data = bundle_json(
        {"vendor": {"a": [1]}, f"{DESKTOP}.typography.h1.fontStretch": "80%", "root": None}, signals=False
    )
    Path("b.json").write_text(json.dumps(data, indent=1), encoding, newline="\r\n")
    assert bundle_to_json(uxgrill.load_bundle("b.json")) == data
    validate(data)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n"url": }', "b.json:2: is not valid JSON: Expecting value at column 8"),
        ("[]", "$ must be an object"),
        ("{}", "$.url is missing"),
        ("[" * 100_000, "nested too deeply"),
        (json.dumps(bundle_json({f"{DESKTOP}.contrast": {}})), "$.viewports.desktop.contrast must be a list"),
        (
            json.dumps(bundle_json({f"{DESKTOP}.typography": []})),
            "$.viewports.desktop.typography must be an object",
        ),
        (
            json.dumps(bundle_json({"focusPass.withoutIndicator": "0"})),
            "$.focusPass.withoutIndicator must be a whole number",
        ),
        (json.dumps(bundle_json({"scroll.ratio": float("nan")})), "$.scroll.ratio must be a number"),
    ],
    ids=range(8),
)
def test_a_bad_bundle_is_refused_with_its_place_and_cause(content, message):
    Path("b.json").write_text(content)
    with pytest.raises(uxgrill.InputError) as refusal:
        uxgrill.load_bundle("b.json")
    assert message in str(refusal.value)


def test_a_bundle_past_the_limit_is_refused():
    with Path("b.json").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(uxgrill.InputError, match="larger than the limit of 64 MiB"):
        uxgrill.load_bundle("b.json")
