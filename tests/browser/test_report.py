import pytest

from tests.support.audits import audit, write_manifest
from uxgrill.collect.settle import settle
from uxgrill.collect.traffic import Traffic
from uxgrill.deadline import Deadline
from uxgrill.testing.site import TINY, Reply, page
from uxgrill_core.driver import A11yRequest, probes
from uxgrill_core.measures import axe

ATTACK = "<img id=injected src=x onerror=alert(1)>"


@pytest.mark.parametrize("driver", ["playwright-chromium"], indirect=True)
def test_the_report_opens_from_disk_and_shows_page_text_as_text(site, session):
    site["/down"] = TINY
    site["/"] = Reply(
        page(
            f'<button class="tiny" aria-label="{ATTACK}"></button><script>console.error("{ATTACK}")</script>',
            ATTACK,
        )
    )
    routes = [{"path": "/", "name": ATTACK, "title-pattern": "^Shop"}, {"path": "/down"}]
    write_manifest(
        site, routes=routes, journeys=[{"name": ATTACK, "steps": ["hover button"], "success": "never"}]
    )
    audit()
    site["/down"] = Reply(status=503)
    result = audit(screenshots=True)

    traffic = Traffic(session)
    session.open(result.report.absolute().as_uri(), timeout=30)
    settle(session, traffic, Deadline(30))
    load_all = """(async () => {
        document.querySelectorAll("details").forEach((part) => (part.open = true));
        await Promise.all([...document.images].map((image) => ((image.loading = "eager"), image.decode())));
        return [document.images.length, document.querySelectorAll("#injected, script").length];
    })()"""
    assert session.realm.evaluate(load_all, timeout=30) == [3, 0]
    text = session.eval(probes.VISIBLE_TEXT, timeout=5)
    for expected in (
        "2 of 3 visits measured",
        "route-unreachable: HTTP 503",
        "Unmeasured: HTTP 503",
        f"console.error: {ATTACK}",
    ):
        assert expected in text
    assert all(request.url.startswith("file:") for request in session.requests())
    assert session.a11y(A11yRequest(axe.TAGS), timeout=30).violations == ()
