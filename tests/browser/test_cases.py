"""The sample pages under tests/data/web-cases. Their expected values are model-labelled."""

import json
import mimetypes
import shutil
from collections import Counter
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import USUAL_DRIVER
from uxgrill.testing.site import Reply, Site
from uxgrill_core import compare_runs, to_json

FOLDER = Path(__file__).parents[1] / "data/web-cases"
CASES = json.loads((FOLDER / "expected.json").read_text())


def audit(case, page=None):
    rules = {f"/{file.name}": {"file": file.name} for file in FOLDER.iterdir()}
    rules |= {path: rules.get(path, {}) | rule for path, rule in case.get("serve", {}).items()}
    if page:
        rules["/page.html"] = {"file": page} if isinstance(page, str) else page
    options = {"viewports": case["viewport"], "timeout": case.get("timeout", 60), "fail_on": "never"}
    with Site() as site:
        for path, rule in rules.items():
            name = rule.get("file", path)
            headers = {"Content-Type": mimetypes.guess_type(name)[0] or "text/html"} | rule.get("headers", {})
            body = (FOLDER / name).read_bytes() if "file" in rule else rule.get("body", "")
            site[path] = Reply(
                body, rule.get("status", 200), headers, rule.get("delay", 0), rule.get("hang", False)
            )
        if "manifest" in case:
            options |= {"manifest": shutil.copy(FOLDER / case["manifest"], "."), "base_url": site.url}
        else:
            options["urls"] = [f"{site.url}/{route}" for route in case.get("routes", ["page.html"])]
        return uxgrill.audit(screenshots=False, **options, **USUAL_DRIVER)


def counts(findings, expected):
    """axe's rules vary by version, so only those that a case names are counted."""
    checks = (finding.check_id for finding in findings)
    return Counter(check for check in checks if check in expected or not check.startswith("axe-"))


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    result = audit(case, case.get("after"))
    findings, skipped = result.run.findings, result.run.record.skipped
    assert result.exit_code == case.get("exit", 3 if case.get("skips") else 0)
    assert counts(findings, case["counts"]) == Counter(case["counts"])
    assert len({finding.fingerprint for finding in findings}) == len(findings)
    assert result.run.record.provisional_count == case.get("provisional", 0)
    for name, expected in case.get("where", {}).items():
        assert counts((f for f in findings if f.evidence["visit"]["name"] == name), expected) == Counter(
            expected
        )
    for name in case.get("skipped", []):
        assert [skip.reason for skip in skipped if name in skip.what] == ["route-unreachable"]
    if "compare" in case:
        assert to_json(compare_runs(audit(case, case["before"]).run, result.run).counts) == case["compare"]
    if case.get("stable"):
        assert [f.fingerprint for f in audit(case).run.findings] == [f.fingerprint for f in findings]
