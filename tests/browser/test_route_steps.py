import pytest

from tests.support.audits import audit, found, write_manifest
from uxgrill.testing.site import TINY

ORDERS = f"""<h1>Orders</h1><button onclick="fetch('/accept-order')">Accept order</button>
    <button onclick="archive.hidden = false; %s">Archive</button><div id="archive" hidden>Old {TINY}</div>"""
BANNER = """<button id="banner" onclick="localStorage.asked = 1; this.remove()">Accept</button>
    <script>localStorage.asked && banner.remove()</script>"""


def count(site, target):
    return sum(request.target == target for request in site.requests)


def test_steps_come_before_measuring_and_changed_ones_fix_nothing(site):
    site["/"], site["/asks"] = ORDERS % "", ORDERS % "" + BANNER
    keys = {"before-each": ["optional click Accept"]}
    routes = [{"path": path, "steps": ["click Archive"], "ready": "#archive"} for path in ("/", "/asks")]
    write_manifest(site, routes=[*routes, {"name": "lost", "steps": ["open /gone"]}], **keys)
    before = audit(only="target-size-floor")
    assert (found(before.run.findings), count(site, "/accept-order")) == (
        [("target-size-floor", "#tiny")] * 2,
        0,
    )
    assert [skip.detail for skip in before.run.record.skipped] == ["its step 2, open, failed: HTTP 404"]

    write_manifest(site, routes=[{"path": "/", "steps": ["hover Archive"]}])
    after = audit(only="target-size-floor", baseline=before.folder)
    assert (after.exit_code, after.comparison.counts.fixed, after.comparison.counts.unmeasured) == (0, 0, 2)


# The page changes when it is made narrow, so that the next check has to load it again.
FICKLE = (
    "<script>onresize = () => document.querySelector('main').append(document.createElement('hr'))</script>"
)


@pytest.mark.parametrize(
    ("sends", "state"),
    [
        ("console.log()", "measured"),
        ("fetch('/archive')", "unsupported"),
        ("worker.postMessage('archive')", "unsupported"),
    ],
)
def test_only_steps_that_sent_nothing_are_repeated_for_a_reload(site, sends, state):
    worker = "<script>const worker = new Worker(URL.createObjectURL(new Blob([''])))</script>"
    picture = "new Image().src = '/clicked'"
    site["/archive"] = "Done"
    site["/"] = ORDERS % f"{picture}; {sends}" + BANNER + FICKLE + worker
    write_manifest(site, routes=[{"steps": ["click '#banner'", "click Archive"]}])
    [visit] = audit(only=["orientation-locked", "reflow-320"]).run.record.coverage
    assert (visit.checks["reflow-320"].state, count(site, "/")) == (state, 2)
    assert count(site, "/clicked") == (2 if state == "measured" else 1)
