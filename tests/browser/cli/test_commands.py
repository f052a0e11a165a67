import asyncio
import json
import os
import re
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import CROWDED, UXGRILL, audit, run_cli, without_sandbox_warning, write_manifest
from uxgrill.testing.site import Reply, page
from uxgrill_core import rubric_hash

QUICK = ("--viewport", "desktop", "--no-screenshots")
NO_BROWSER = os.environ | {"UXGRILL_BROWSER_PATH": "/no/such/browser"}


def test_audit_and_compare_print_json_on_request(site):
    site["/"] = "Fine"
    clean = run_cli("audit", site.url, "--out", "old", *QUICK, "--format", "json")
    assert (clean.returncode, json.loads(clean.stdout)["findings"]) == (0, [])
    assert without_sandbox_warning(clean.stderr) == ""
    site["/"] = CROWDED
    faulty = run_cli(
        "audit", site.url, "--out", "new", *QUICK, "--format", "json", command=UXGRILL + "-playwright"
    )
    [finding] = json.loads(faulty.stdout)["findings"]
    assert (faulty.returncode, finding["locator"]) == (1, "/|desktop|#tiny")

    compared = run_cli("compare", "old", "new", "--format", "json")
    lists = {
        key: json.loads(compared.stdout)[key]
        for key in ("comparable", "new", "persisting", "fixed", "unmeasured")
    }
    assert lists == {"comparable": True, "new": [finding], "persisting": [], "fixed": [], "unmeasured": []}
    assert compared.returncode == 1
    mended = run_cli("compare", "new", "old")
    assert (mended.returncode, mended.stdout.split("\n")[0]) == (
        0,
        "Compared: 0 new, 0 persisting, 1 fixed, 0 unmeasured",
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["audit"], "nothing to audit"),
        (["audit", "--manifest", "none.yaml"], "none.yaml: cannot be read"),
        (["audit", "URL", "--manifest", "x"], "neither --manifest nor --base-url"),
        (["audit", "URL", "--only", "axe-lable"], "did you mean axe-label?"),
        (["audit", "URL", "--only", "journey-failed"], "nothing to measure"),
        (["audit", "URL", "--viewport", "watch"], "unknown viewport watch"),
        (["audit", "URL", "--workers", "0"], "--workers must be from 1"),
        (["audit", "URL", "--timeout", "nan"], "--timeout must be from 1"),
        (["audit", "URL", "--build", "qa"], "--build must be one of dev, prod"),
        (["audit", "URL", "--driver", "cypress"], "no driver named cypress"),
        (["audit", "URL", "--browser", "lynx"], "has no browser lynx"),
        (["audit", "URL", "--baseline", "none"], "none: does not exist"),
        (["audit", "URL", "--out", ".."], "holds other files"),
        (["compare", ".", "."], "has no run.json"),
    ],
)
def test_bad_usage_ends_before_any_browser(site, arguments, message):
    done = run_cli(*(site.url if word == "URL" else word for word in arguments), env=NO_BROWSER)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert list(Path().iterdir()) == []


def test_rubric_prints_the_checks_and_the_hash():
    assert json.loads(run_cli("rubric", "--format", "json").stdout)["rubric_hash"] == rubric_hash()
    text = run_cli("rubric", "--format", "text").stdout
    assert rubric_hash() in text
    assert "target-size-floor (high)" in text


def test_doctor_says_what_is_missing_and_how_to_fix_it(site):
    assert json.loads(run_cli("doctor", "--format", "json").stdout)["ok"] is True
    write_manifest(site, routes=[{"status": "fine"}])
    nowhere = os.environ | {
        "PATH": "",
        "PLAYWRIGHT_BROWSERS_PATH": str(Path.cwd()),
        "UXGRILL_BROWSER_PATH": "",
    }
    done = run_cli("doctor", "--format", "text", env=nowhere)
    assert done.returncode == 3
    assert re.search(r"no chromium browser was found\n.*To fix it: .*playwright install", done.stdout)
    assert "uxgrill.yaml:6: status must be" in done.stdout


def test_demo_shows_every_kind_of_change():
    done = run_cli("demo", "--out", "shop")
    assert done.returncode == 0
    assert "2 new, 4 persisting, 10 fixed, 3 unmeasured" in done.stdout
    assert Path("shop/after/report.html").is_file()


def test_a_pages_text_stays_text_on_the_terminal(site):
    site["/"] = "Fine"
    audit(site.url, out="old")
    site["/"] = '<button class="tiny" aria-label="\x1b[31m[bold]x[/nope]"></button>'
    audit(site.url, out="new")
    text = run_cli("compare", "old", "new", "--format", "text", env=os.environ | {"COLUMNS": "200"}).stdout
    assert "\x1b" not in text
    assert "[bold]x[/nope]" in text


def test_the_python_call_works_inside_a_running_event_loop(site):
    async def caller():
        return uxgrill.audit(site.url, viewports="desktop")

    site["/"] = Reply(page(CROWDED))
    result = asyncio.run(caller())
    assert (result.passed, len(result.blocking), result.report.is_file()) == (False, 1, True)
