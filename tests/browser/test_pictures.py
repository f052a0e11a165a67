"""Every outline is compared with the pixels of its element, each of which has a colour of its own."""

import re

import pytest
from PIL import Image

from tests.support.audits import DRIVERS, audit, driver_options
from uxgrill.collect.page.element_pictures import MAX_CLOSE_UPS
from uxgrill.testing.site import Reply, page

STYLE = "<style>body { margin: 0 } button { display: block; min-width: 0; min-height: 0; margin: 0; width: 20px; height: 20px; padding: 0; border: 0; outline: 0 }</style>"

REACTS = """<script>
  const fold = (why) => { side.hidden = true; console.error(why) };
  addEventListener("resize", () => fold("resize"));
  for (const query of ["(max-width: 200px)", "(pointer: coarse)", "(hover: hover)"]) matchMedia(query).onchange = () => fold(query);
</script>"""


def button(number, style=""):
    return (
        f'<button aria-label="Button {number}" style="background: rgb(200, {number}, 30); {style}"></button>'
    )


def gap(height):
    return f'<div style="height: {height}"></div>'


def number_of(finding):
    return int(re.search(r"Button (\d+)", finding.evidence["html"])[1])


def missed_outlines(result, check="target-size-floor"):
    missed = []
    for finding in (one for one in result.run.findings if one.check_id == check):
        evidence = finding.evidence
        colour = (200, number_of(finding), 30)
        x, y, width, height = evidence["box"]
        with Image.open(result.folder / evidence["screenshotFull"]) as picture:
            inside = picture.convert("RGB").crop((x + 1, y + 1, x + width - 1, y + height - 1))
        if [found for _, found in inside.getcolors(10**6)] != [colour]:
            missed.append(finding.locator)
    return missed


@pytest.mark.parametrize("name", DRIVERS)
def test_outlines_lie_on_their_elements(site, name):
    site["/frame"] = Reply(page(STYLE + gap("400px") + button(7)))
    site["/reacts"] = Reply(
        page(
            f"""{STYLE}<style>@media (pointer: coarse) {{ #side {{ height: 333px }} }}</style>
        <div id="side">{gap("100px")}</div>{button(1)}{gap("100vh")}{button(2)}
        <div style="height: 200px; overflow: auto">{button(3)}{gap("900px")}{button(4)}{button(5)}</div>
        <div style="overflow: auto">{button(6, "margin-left: 3000px")}</div>
        <iframe title="Frame" src="/frame"></iframe>
        <div style="content-visibility: auto; margin-top: 5000px; height: 50px">{button(8)}</div>{REACTS}"""
        )
    )
    site["/rtl"] = Reply(
        page(f'{STYLE}<style>html {{ direction: rtl }}</style><div style="width: 1700px">{button(1)}</div>')
    )
    chromium = name.endswith("chromium")
    result = audit(
        *(site.url + path for path in ("/reacts", "/rtl")[: 1 + chromium]),
        viewports=["desktop", "mobile"][: 1 + chromium],
        only="target-size-floor",
        screenshots=True,
        **driver_options(name),
    )
    assert len(result.run.findings) == (18 if chromium else 8)
    assert missed_outlines(result) == []


def test_the_full_profiles_findings_are_pictured_inside_a_pane(site):
    site["/"] = Reply(
        page(f'{STYLE}<div style="height: 100vh; overflow: auto">{button(1)}{gap("3000px")}{button(2)}</div>')
    )
    result = audit(site.url, only="focus-not-visible", screenshots=True)
    assert len(result.run.findings) == 2
    assert missed_outlines(result, "focus-not-visible") == []


def test_close_ups_go_to_each_group_first_and_what_has_none_has_no_box(site):
    rows = "".join(gap("1000px") + button(number) for number in range(MAX_CLOSE_UPS + 2))
    last = gap("1000px") + button(99).replace("<button", '<button class="other"')
    site["/"] = Reply(
        page(
            f'{STYLE}<div style="height: 100vh; overflow: auto">{rows.replace("<button", "<button class=row")}{last}</div>'
        )
    )
    findings = audit(site.url, only="target-size-floor", screenshots=True).run.findings
    boxless = sorted(number_of(one) for one in findings if "box" not in one.evidence)
    assert boxless == list(range(MAX_CLOSE_UPS - 1, MAX_CLOSE_UPS + 2))


def test_a_picture_is_not_heard_by_the_page(session, show):
    show(f'<div id="side">{gap("300vh")}</div>{REACTS}')
    session.screenshot(full_page=True, mask=(), timeout=30)
    session.realm.evaluate(
        "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))", timeout=30
    )
    assert session.errors(timeout=30).errors == ()
