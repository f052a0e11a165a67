import base64
import json
import re
import shutil
from pathlib import Path

import pypdfium2
import pytest
from attrs import evolve

import uxgrill
from tests.support.audits import audit, found, write_manifest
from tests.support.records import BUY, axe, rule, walk
from tests.support.stored_runs import DOWN, audited, control, on_texts, route, with_controls
from uxgrill.collect.page.settle import settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support.deadline import Deadline
from uxgrill.testing.site import TINY, Reply, page
from uxgrill_core.driver import probes
from uxgrill_core.schema import AxeNode, Box
from uxgrill_core.schema.decision import Ignore

ATTACK = "<img id=injected src=x onerror=alert(1)></template>"

pytestmark = pytest.mark.parametrize("driver", ["playwright-chromium"], indirect=True)


@pytest.fixture
def opened(session):
    """Opens a report from disk, and gives a function that runs a script's body in it."""

    def open_report(path, fragment=""):
        traffic = Traffic(session)
        session.open("about:blank", timeout=60)
        session.open(path.absolute().as_uri() + fragment, timeout=60)
        settle(session, traffic, Deadline(60))
        helpers = """
            const one = (css) => document.querySelector(css), all = (css) => [...document.querySelectorAll(css)];
            const shown = () => all(".fixes .fix:not([hidden]) .what code").map((code) => code.textContent);
            const moved = (act) => new Promise((done) => (addEventListener("hashchange", () => setTimeout(done)), act()));
            const choose = (name, value) => {
                one(`[name=${name}]`).value = value;
                one(`[name=${name}]`).dispatchEvent(new Event("input", { bubbles: true }));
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
        return [document.images.length, all(".fix figure .outline").length, all(".fix .rows li").length, all("#injected").length];"""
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
    jump = 'await moved(() => one(".top:not(.news) a").click()); return [one("[name=words]").value, one(":target").open, one(":target code").textContent]'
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


def pictured(name, *controls, **readings):
    return with_controls(
        *controls,
        screenshot_full=f"screenshots/{name}.png",
        screenshot_fold=f"screenshots/{name}.png",
        **readings,
    )


def red_run():
    """Eight new groups among twenty old ones. `a.icon` is on both routes."""
    old = [control(f"#old-{n}") for n in range(20)]
    fresh = [control(f"#new-{n}", f"<button>Offer {n}") for n in range(8)]
    icons = [control(f"#{word}", f'<a class="icon" aria-label="{word}">') for word in ("print", "share")]
    unsure = axe(incomplete=(on_texts("color-contrast", 260),))

    def outcomes(*more):
        return {
            route("/a"): pictured("a", *old, icons[0], *more),
            route("/b", "mobile"): pictured("b", icons[1], axe=unsure),
        }

    audited("old", outcomes())
    return audited(
        "new", outcomes(*fresh), baseline="old", pictures=["screenshots/a.png", "screenshots/b.png"]
    )


def test_a_red_gates_first_screen_pictures_each_new_group(opened):
    first_screen = """return all(".top a").filter((card) => card.getBoundingClientRect().bottom <= innerHeight)
        .map((card) => [card.querySelector("q")?.textContent, card.querySelectorAll(".outline").length])"""
    assert opened(red_run().report)(first_screen) == [[f"Offer {n}", 1] for n in range(8)]


@pytest.mark.parametrize("embedded", [False, True])
def test_filters_live_in_the_address_and_a_card_shows_what_they_match(opened, embedded):
    report = red_run().report
    if embedded:
        (report := Path("one.html")).write_text(uxgrill.report("new"))
    run = opened(report)
    card = """const card = one(".fix:not([hidden])"), text = (name) => card.querySelector(`[data-shows=${name}]`).textContent;
        return [text("place"), text("selector"), card.querySelector("image").getAttribute("href").slice(0, 17)];"""
    for name, place, selector in (("a", "/a (desktop)", "#print"), ("b", "/b (mobile)", "#share")):
        picture = "data:image/webp;b" if embedded else f"screenshots/{name}.png"
        assert run(f'choose("words", "icon"); choose("route", "/{name}"); {card}') == [
            place,
            selector,
            picture,
        ]
    assert run('return [choose("words", "controls SHARE 2.5.8")[0], choose("words", "share print")[0]]') == [
        "1 finding in 1 group",
        "No finding matches.",
    ]

    state = 'return [one("[name=route]").value, one("[name=words]").value, one("#status").textContent]'
    assert run(f"await moved(() => history.back()); {state}") == ["/b", "icon", "1 finding in 1 group"]
    shared = run("return location.hash")
    assert run(f'await moved(() => one("nav a[href*=coverage]").click()); {state}') == [
        "/b",
        "icon",
        "1 finding in 1 group",
    ]
    assert run("return [document.activeElement.id, scrollY > 0]") == ["coverage", True]
    assert opened(report, shared)(state) == ["/b", "icon", "1 finding in 1 group"]


def test_every_case_for_review_can_be_listed_with_its_picture_and_command(opened):
    listing = """const more = one(".case > .more");
        while (!more.hidden) more.click();
        return [all(".case .rows li:has(.outline)").length, one(".case").textContent]"""
    count, text = opened(red_run().report)(listing)
    commands = [len(re.findall(f"uxgrill decide {word} [0-9a-f]{{16}}", text)) for word in ("pass", "fail")]
    assert (count, commands) == (260, [260, 260])
    assert "It passes at 4.5:1" in text


def test_a_report_without_its_pictures_says_so_and_prints_every_group_open(opened, session):
    report = red_run().report
    assert opened(report)('return one("#no-pictures").hidden') is True
    run = opened(Path(shutil.copy(report, "alone.html")))
    assert "uxgrill report RUN --out" in run('return one("#no-pictures:not([hidden])").textContent')

    open_groups = 'all(".fixes .fix[open]:not([hidden])").length'
    run(f'addEventListener("beforeprint", () => (document.title = {open_groups}))')
    session.devtools()("Page.printToPDF", {"pageRanges": "1"}, 60)
    assert run(f"return [document.title, {open_groups}]") == ["29", 3]


def test_a_copied_selector_finds_its_element_in_a_shadow_root_inside_a_frame(site, session, opened):
    site["/frame"] = (
        '<x-bar><template shadowrootmode="open"><button style="width: 9px; height: 9px"></button></template></x-bar>'
    )
    site["/"] = '<h1>Shop</h1><iframe title="Bar" src="/frame"></iframe>'
    copying = (
        'one(".fix .copy").click(); return [one(".fix .selector code").textContent, one(".fix").textContent]'
    )
    copied, card = opened(audit(site.url, only="axe-button-name").report)(copying)
    assert "is not CSS" in card
    session.open(site.url, timeout=30)
    settle(session, Traffic(session), Deadline(60))
    assert session.realm.evaluate(f"{copied}.localName", timeout=30) == "button"


def test_the_report_follows_dark_mode_and_keeps_its_contrast(site, driver):
    red_run()
    site["/"] = Reply(uxgrill.report("new", "html").replace("<details", "<details open"))
    write_manifest(
        site,
        routes=[{"path": "/"}],
        viewports=[{"name": "night", "viewport": "1200x800", "color-scheme": "dark"}],
    )
    check = uxgrill.OwnCheck(
        id="own-canvas",
        probe="() => getComputedStyle(document.body).backgroundColor",
        judge=lambda colour: [uxgrill.Problem(None, colour)],
        measures="The canvas",
        fix="None",
    )
    result = audit(viewports=(), only=["axe-color-contrast", "own-canvas"], checks=check)
    assert [finding.message for finding in result.run.findings] == ["rgb(20, 23, 29)"]


def test_search_filters_and_links_tell_only_of_the_findings_that_match(opened):
    icons = [control(name, '<a class="icon">') for name in ("#go", "#go-on", "#fresh", "#lost", "#far")]
    old, fresh, lost, far = icons[:2], *icons[2:]
    lost = evolve(lost, element=evolve(lost.element, box=None))
    far = evolve(far, element=evolve(far.element, box=Box(-900, 0, 18, 18)))
    audited("old", {route("/a"): pictured("a", *old, lost, far)})
    now = {route("/a"): pictured("a", *old, lost, far), route("/b"): pictured("a", fresh), route("/c"): DOWN}
    report = audited("new", now, baseline="old", pictures=["screenshots/a.png"]).report
    run = opened(report)

    def search(words):
        return run(f'return [choose("words", {json.dumps(words)})[0], one(".fix figure").textContent]')

    assert [search(label)[0] for label in ("select", "how to fix", "persisting")] == [
        "No finding matches."
    ] * 3
    assert [search(words)[0] for words in ("#go", " /a|desktop|#go ")] == [
        "2 findings in 1 group",
        "1 finding in 1 group",
    ]
    assert "No screenshot shows it, as it was off screen" in search("#lost")[1]
    assert "It lies off screen" in search("#far")[1]

    card = 'return [one(".fix summary").innerText.replace(/\\s+/g, " "), one(".fix dl").innerText.includes("Why new")]'
    summary, says_why_new = run(f'choose("words", ""); {card}')
    assert (summary.endswith("1 new 5 on 2 routes"), says_why_new) == (True, True)
    summary, says_why_new = run(f'choose("route", "/a"); {card}')
    assert (summary.endswith("a.icon 4 of 5 on 1 route"), says_why_new) == (True, False)

    status = 'return [one("#status").textContent, shown()]'
    assert run(f'await moved(() => one("#criteria a").click()); {status}') == [
        "5 findings in 1 group",
        ["a.icon"],
    ]
    assert run('return one("[name=criterion]").value') == "2.5.8"
    for name, value in (("route", "/c"), ("viewport", "watch")):
        assert run(f'await moved(() => (location.hash = "findings?{name}={value}")); {status}') == [
            f"This report has no results for {name} “{value}”.",
            [],
        ]


def test_the_printed_pages_keep_cards_whole_and_show_colours_new_findings_and_filters(opened, session):
    old = [control(f"#old-{n:02}") for n in range(14)]
    fresh = [control(f"#fresh-{n:02}", '<a class="icon">') for n in range(12)]
    text = AxeNode(control("#text").element, "serious", fg_color="#0000ff", bg_color="#00ffff")
    faint = axe(evolve(rule("color-contrast"), nodes=(text,)))
    audited("old", {route("/a"): pictured("a", *old, axe=faint)})
    now = {route("/a"): pictured("a", *old, *fresh, axe=faint), route("/b"): pictured("a", "#other")}
    opened(audited("new", now, baseline="old", pictures=["screenshots/a.png"]).report, "#findings?route=/a")

    printed = session.devtools()("Page.printToPDF", {"printBackground": False}, 60)
    pages = list(pypdfium2.PdfDocument(base64.b64decode(printed["data"])))
    texts = [" ".join(page.get_textpage().get_text_bounded().split()) for page in pages]
    assert all("filtered by route “/a”" in text for text in texts)
    # A card's heading ends with its count of routes, and its body with the selector.
    cards = [(len(re.findall("on 1 route", text)), text.count("Selector")) for text in texts[1:]]
    assert ([top for top, _ in cards], sum(end for _, end in cards)) == ([end for _, end in cards], 16)
    assert all(
        text.count("For a person:") == len(re.findall("Ran on|No check measured", text)) for text in texts
    )
    assert set(re.findall(r"#fresh-\d+", " ".join(texts))) == {one.element.name for one in fresh}
    with_sample = next(page for page, text in zip(pages, texts, strict=True) if "#0000ff on" in text)
    colours = {colour for _, colour in with_sample.render(scale=2).to_pil().convert("RGB").getcolors(2**24)}
    assert {(0, 0, 255), (0, 255, 255)} <= colours
