"""Pages whose right answers are known (model-labelled), on both drivers."""

import json
from functools import reduce

import pytest

from tests.support.bundles import gather
from tests.support.paths import DATA
from uxgrill.testing.site import Reply

FOLDER = DATA / "evidence-cases"
CASES = json.loads((FOLDER / "expected.json").read_text())


def holds(bundle, rule):
    value = reduce(dict.__getitem__, rule["path"].split("."), bundle)
    if where := rule.get("where"):
        found = [
            item
            for item in value
            if all(
                item[key].startswith(want) if key == "text" else item[key] == want
                for key, want in where.items()
            )
        ]
        if rule.get("absent") or not found:
            return bool(rule.get("absent")) and not found
        value = found[0][rule["field"]]
    if "near" in rule:
        return value == pytest.approx(rule["near"], abs=rule["tolerance"])
    return len(value) == rule["length"] if "length" in rule else value == rule["equals"]


# The other pages ask nothing more of a driver than these do.
ON_BOTH = (
    "structure.html",
    "layout.html",
    "focus-hover.html",
    "widgets-working.html",
    "score-false-deductions.html",
)
RUNS = [("playwright", case) for case in CASES] + [("selenium", c) for c in CASES if c["page"] in ON_BOTH]


@pytest.mark.parametrize(
    ("each_driver", "case"),
    RUNS,
    indirect=["each_driver"],
    scope="module",
    ids=[f"{name}-{case['page']}" for name, case in RUNS],
)
def test_every_expectation_holds(each_driver, site, case):
    site["/page"] = Reply((FOLDER / case["page"]).read_text())
    bundle = gather(each_driver, f"{site.url}/page")
    assert [rule for rule in case["expect"] if not holds(bundle, rule)] == []
    assert [flag for flag, is_whole in bundle["confidence"].items() if not is_whole] == ["sourceGrepped"]
    assert {request.method for request in site.requests} == {"GET"}
