"""A Vite app with Sass, Tailwind, React and Vue, on its development server."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import audit
from tests.support.paths import ROOT
from uxgrill_core.triage.grouping import group_findings

SERVE = """
import { createServer } from "vite";
import http from "node:http";
const listener = http.createServer();
const vite = await createServer({ server: { middlewareMode: true, hmr: { server: listener } }, logLevel: "error" });
listener.on("request", vite.middlewares).listen(0, "127.0.0.1", () => console.log(listener.address().port));
"""


@pytest.fixture
def app():
    shutil.copytree(ROOT / "tests/data/vite-app", ".", dirs_exist_ok=True)
    Path("node_modules").symlink_to((ROOT / ".tools/vite/node_modules").resolve(strict=True))
    with subprocess.Popen(
        ["node", "--input-type=module", "-e", SERVE], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield f"http://127.0.0.1:{re.search(r'[0-9]+', server.stdout.readline())[0]}/"
        finally:
            server.kill()


def test_groups_are_named_by_component_and_sarif_points_at_the_true_lines(app):
    result = audit(app, only=["axe-color-contrast", "axe-link-name"], timeout=180)
    assert {fix.label for fix in group_findings(result.run.findings)} == {
        "PriceTag: a",
        "#a0a0a8 on #ffffff in PriceTag",
        "#9ccfb0 on #ffffff in PriceTag",
        "#7fb2e5 on #ffffff in Basket",
    }

    outcome = uxgrill.fix(out="fix.css")
    lines = {"src/styles/_price.scss:8", "src/styles/theme.css:4", "src/Basket.vue:7"}
    assert {str(fix.source) for fix in outcome.mends} == lines
    places = (
        one["locations"][0]["physicalLocation"]
        for one in json.loads(uxgrill.report(kind="sarif"))["runs"][0]["results"]
    )
    assert {
        f"{one['artifactLocation']['uri']}:{one['region']['startLine']}"
        for one in places
        if one["region"]["startLine"] > 1
    } == lines
