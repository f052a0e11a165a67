import pytest

import uxgrill
from tests.support.audits import audit, found, write_manifest
from tests.support.records import BUY, axe, rule, walk
from tests.support.stored_runs import DOWN, audited, control, route, with_controls
from uxgrill.collect.page.settle import settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support.deadline import Deadline
from uxgrill.testing.site import TINY, Reply, page
from uxgrill_core.driver import probes
from uxgrill_core.schema.ignore import Ignore

ATTACK = "<img id=injected src=x onerror=alert(1)></template>"

pytestmark = pytest.mark.parametrize("driver", ["playwright-chromium"], indirect=True)


@pytest.fixture
def opened(session):
    """Opens a report from disk, and gives a function that runs a script's body in it."""

    def open_report(path):
        traffic = Traffic(session)
        session.open(path.absolute().as_uri(), timeout=60)
        settle(session, traffic, Deadline(60))
        helpers = """
            const one = (css) => document.querySelector(css), all = (css) => [...document.querySelectorAll(css)];
            const shown = () => all(".fix:not([hidden]) .what code").map((code) => code.textContent);
            const choose = (name, value) => {
                one(`[name=${name}]`).value = value;
                one("form").dispatchEvent(new Event("input"));
                return [one("#status").textContent, shown()];
            };"""
        return lambda body: session.realm.evaluate(f"(async () => {{ {helpers} {body} }})()", timeout=60)

    return open_report


def test_the_report_opens_from_disk_and_shows_page_text_as_text(site, session, opened):
    site["/down"] = TINY
    site["/"] = Reply(
        page(
            f'<button class="tiny" aria-label="{ATTACK}"></button><script>console.error("<\\/script>{ATTACK}")</script>',
            ATTACK,
        )
    )
    routes = [{"path": "/", "name": ATTACK, "title-pattern": "^Shop"}, {"path": "/down"}]
    write_manifest(
        site, routes=routes, journeys=[{"name": ATTACK, "steps": ["hover button"], "success": "never"}]
    )
    audit()
    site["/down"] = Reply(status=503)
    run = opened(audit(screenshots=True).report)

    load_all = """
        all("details").forEach((part) => (part.open = true));
        all(".fix > .more").forEach((button) => button.click());
        await Promise.all([...document.images].map((image) => ((image.loading = "eager"), image.decode())));
        return [document.images.length, all(".fix .outline").length, all(".fix .rows li").length, all("#injected").length];"""
    assert run(load_all) == [2, 1, 4, 0]
    text = session.eval(probes.VISIBLE_TEXT, timeout=5)
    for expected in (
        "2 of 3 visits measured",
        "route-unreachable: HTTP 503",
        "Unmeasured: HTTP 503",
        f"console.error: </script>{ATTACK}",
    ):
        assert expected in text
    assert all(request.url.startswith("file:") for request in session.requests())
    assert session.errors(timeout=5).count == 0


def test_filters_links_and_copying_work_on_more_groups_than_have_a_card(opened):
    links = [control(f"a:nth({n})", '<a class="icon">') for n in range(60)]
    singles = [control(f"#part-{n:03}") for n in range(450)]
    audited("old", {route("/a"): with_controls(*links, *singles)})
    now = {
        route("/a"): with_controls(*links, *singles),
        route("/b", "mobile"): with_controls("#fresh", links[0]),
    }
    run = opened(audited("new", now, baseline="old").report)

    assert run('return [one("#status").textContent, shown().length]') == ["512 findings in 401 groups", 15]
    assert run('return choose("state", "new")') == ["2 findings in 2 groups", ["a.icon", "#fresh"]]
    assert run('return choose("route", "/a")') == ["No finding matches.", []]
    assert run('one("form").reset(); return choose("words", "PART-449")') == [
        "1 finding in 1 group",
        ["other components"],
    ]
    jump = 'one(".top a").click(); return [one("[name=words]").value, one(":target").open, one(":target code").textContent]'
    assert run(jump) == ["", True, "a.icon"]
    assert run(
        'return [1, 2].map(() => (one(":target > .more").click(), all(":target .rows li").length))'
    ) == [50, 61]
    copy = """
        const button = one(":target .selector .copy");
        button.click();
        while (button.textContent === "Copy") await new Promise((resolve) => setTimeout(resolve, 20));
        return button.textContent === "Copied" || getSelection().toString() === one(":target .selector code").textContent;"""
    assert run(copy) is True


def test_the_report_passes_the_full_profile(site, driver):
    picture = {"screenshot_full": "screenshots/a.png", "screenshot_fold": "screenshots/a.png"}
    audited("old", {route("/a"): with_controls("#gone"), route("/b"): with_controls("#b")})
    now = with_controls("#new", "#ad", axe=axe(incomplete=(rule("label", "#maybe"),)), **picture)
    outcomes = {route("/a"): now, route("/b"): DOWN, BUY: walk(2, reached=False, failing=(2,))}
    audited(
        "new",
        outcomes,
        baseline="old",
        pictures=["screenshots/a.png"],
        ignores=[Ignore("Theirs", element="#ad")],
    )
    site["/"] = Reply(uxgrill.report("new", "html").replace("<details", "<details open"))
    result = audit(site.url, profile="full", viewports=["desktop", "mobile"], timeout=300)
    assert (found(result.run.findings), result.exit_code) == ([], 0)
