"""The pages under tests/data/gate-cases, audited before and after a change. Their values are model-labelled.

In a page, <before> and <after> hold what differs, and {{name}} stands for a file of `parts`.
"""

import json
import mimetypes
import re
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import pytest

import uxgrill
from tests.support.audits import DRIVERS, driver_options
from tests.support.paths import ROOT
from uxgrill.testing.site import Reply, Site

PAGES = ROOT / "tests/data/gate-cases/pages"
CASES = json.loads((PAGES.parent / "expected.json").read_text())
# What a page is compared by is the same for all drivers. What they hear of its requests and roles is not.
OF_THE_DRIVER = re.compile(
    "worker|stream|request|failed|internals|lazy|frame|behind-a-dialog|fetched|crash|script|style-sheet"
)


def text_of(name, phase):
    text = re.sub(r"\{\{([\w-]+)\}\}", lambda part: text_of(f"parts/{part[1]}", phase).strip(), read(name))
    return re.sub(r"<(before|after)>(.*?)</\1>", lambda part: part[2] * (part[1] == phase), text, flags=re.S)


def read(name):
    return (PAGES / f"{name}.html").read_text()


def api(request):
    query = dict(parse_qsl(urlsplit(request.target).query))
    return Reply("{}", int(query.get("status", 200)), delay=int(query.get("ms", 0)) / 1000)


def audit(driver, cases, phase, **options):
    with Site() as site:
        for name in ("orders", "job", "reviews", "news", "tips", "collect", "consent", "health"):
            site[f"/api/{name}"] = api
        site["/stream"] = Reply("data: tick\n\n", headers={"Content-Type": "text/event-stream"}, hang=True)
        for file in (PAGES / "files").iterdir():
            site[f"/{file.name}"] = Reply(
                file.read_bytes(), headers={"Content-Type": mimetypes.guess_type(file)[0]}
            )
        for case in cases:
            site[f"/{case['name']}"] = Reply(text_of(case.get("page", case["name"]), phase))
        urls = [f"{site.url}/{case['name']}" for case in cases]
        usual = {"viewports": "desktop", "screenshots": False, "timeout": 30, "workers": 4}
        result = uxgrill.audit(urls, out=phase, **usual, **driver_options(driver), **options)
    assert not [request for request in site.requests if "/api/consent" in request.target]
    return result


def fits(got, expected):
    """A count may be given as its least and its most."""
    if not isinstance(got, Counter):
        return got == expected
    spans = {check: count if isinstance(count, list) else [count, count] for check, count in expected.items()}
    return got.keys() <= spans.keys() and all(
        low <= got[check] <= high for check, (low, high) in spans.items()
    )


def problems_of(case, result):
    route, comparison = f"/{case['name']}", result.comparison

    def counts(findings):
        return Counter(f.check_id for f in findings if f.evidence["visit"]["name"] == route)

    skips = [skip.detail for skip in result.run.record.skipped if skip.what == f"route:{route}|desktop"]
    (coverage,) = (entry for entry in result.run.record.coverage if entry.visit.name == route)
    got = {
        "exit": 3 if skips else 1 if counts(result.blocking) else 0,
        "findings": counts(result.run.findings),
        "advice": counts(finding for finding in result.run.findings if finding.is_advice),
        "unsettled": coverage.conditions and coverage.conditions.unsettled,
        "unreached": coverage.conditions and list(coverage.conditions.unreached),
        **{name: counts(getattr(comparison, name)) for name in ("new", "persisting", "fixed")},
    }
    expected = {"advice": {}, "fixed": {}, "unsettled": None} | (
        {"new": {}} if case.get("baseline", True) else {}
    )
    said = " ".join([*skips, *(coverage.conditions.failed_requests if coverage.conditions else ())])
    wrong = {
        key: got[key] for key, value in (expected | case).items() if key in got and not fits(got[key], value)
    }
    return wrong | ({} if case.get("says", "") in said else {"says": said})


@pytest.mark.parametrize("driver", DRIVERS[:2])
def test_the_gate_is_green_red_or_incomplete_as_it_should_be(driver):
    """All the pages go into one audit, which takes a fraction of the time of one for each."""
    cases = [case for case in CASES if driver == DRIVERS[0] or OF_THE_DRIVER.search(case["name"])]
    first = audit(driver, [case for case in cases if case.get("baseline", True)], "before")
    assert first.run.record.skipped == ()
    uxgrill.save_baseline(first.folder)
    result = audit(driver, cases, "after", baseline="uxgrill-baseline.jsonl")
    assert {case["name"]: wrong for case in cases if (wrong := problems_of(case, result))} == {}
