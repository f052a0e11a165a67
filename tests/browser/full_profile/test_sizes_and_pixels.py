import pytest

from tests.support.audits import skips

pytestmark = pytest.mark.xdist_group("full-sizes")

ZOOM, SPACING, REFLOW = "text-clipped-at-zoom", "text-spacing-clipped", "reflow-320"
TURNED, CONTRAST = "orientation-locked", "text-contrast-rendered"
WORDS = "The river rises in the hills and reaches the sea after ninety miles of slow bends."
NARROW = (
    "<style>@media (max-width: 640px) {{ #box {{ overflow: hidden; {} }} }}</style><div id=box>"
    + WORDS * 3
    + "</div>"
)
TURN = "<style>@media ({}) {{ #box {{ {} }} }}</style>"


def case(body, findings=(), review=()):
    return body, list(findings), list(review)


PAGES = {
    "cut-below": case(NARROW.format("height: 50px"), [(ZOOM, "#box")]),
    "cut-at-the-side": case(NARROW.format("white-space: nowrap"), [(ZOOM, "#box")]),
    "ellipsis": case(NARROW.format("white-space: nowrap; text-overflow: ellipsis")),
    "one-line": case(NARROW.format("height: 16px; line-height: 16px")),
    "scrolls": case(NARROW.format("height: 50px; overflow: auto")),
    "tight-lines": case(NARROW.format("line-height: 1")),
    "teaser": case(
        NARROW.format("display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2"),
        review=[(ZOOM, "#box")],
    ),
    "for-screen-readers": case(
        f"<p>River<p style='position: absolute; width: 1px; height: 1px; overflow: hidden'>{WORDS}</p>"
    ),
    "snug": case(
        "<div id=box style='font: 16px/20px monospace; width: 20ch; height: 20px; overflow: hidden'>nineteen letters ok</div>",
        [(SPACING, "#box")],
    ),
    "snug-in-two-lines": case(
        "<div id=box style='font: 16px/20px monospace; width: 16ch; height: 50px; overflow: hidden'>two lines of short words</div>",
        [(ZOOM, "#box")],
    ),
    "cut-at-320": case(NARROW.replace("640", "320").format("height: 50px"), [(ZOOM, "#box")]),
    "lines-cut-at-320": case(
        f"<div id=box style='white-space: nowrap; overflow: hidden'>{WORDS[:60]}</div>",
        review=[(ZOOM, "#box")],
    ),
    "grows-with-its-text": case("<div style='height: 3em; overflow: hidden'>Two words</div>"),
    "prose-in-a-scroller": case(
        f"<div id=box style='overflow: auto'><p style='width: 900px'>{WORDS}</div><pre style='overflow: auto'>{WORDS}</pre>",
        [(REFLOW, "#box")],
    ),
    "with-undrawn-children": case(
        "<video><source src=a.mp4></video><div><template shadowrootmode=open>Frost</template><b>No slot</b></div>"
    ),
    "wide": case("<div id=box style='width: 400px'>Wide</div>", [(REFLOW, "document")]),
    "long-word": case(f"<p id=box>{'w' * 30}</p>", [(REFLOW, "document")]),
    "wide-table": case("<table style='width: 400px'><tr><td>1<td>2</table>", review=[(REFLOW, "document")]),
    "locked": case(
        TURN.format("orientation: landscape", "transform: matrix(0, -1, 1, 0, 0, 0)")
        + "<div id=box style='width: 200px'>Words</div>",
        [(TURNED, "#box")],
    ),
    "locked-panel": case(
        TURN.format("orientation: landscape", "rotate: z 270deg")
        + f"<p>{WORDS}<div id=box style='width: 90px'>Panel</div>",
        [(TURNED, "#box")],
    ),
    "half-turn": case(TURN.format("orientation: landscape", "rotate: 180deg") + "<div id=box>Words</div>"),
    "turned-icon": case(
        TURN.format("orientation: landscape", "rotate: 90deg")
        + f"<p>{WORDS}<div id=box style='width: 20px'>&gt;</div>"
    ),
    "label-turned-by-width": case(
        TURN.format("min-width: 1200px", "rotate: 90deg")
        + f"<p>{WORDS}<div id=box style='width: 90px'>Feedback</div>"
    ),
    "fades-into-its-background": case(
        "<p id=box style='color: #fff; background: linear-gradient(90deg, #000, #fff 200px)'>White on a pale gradient end</p>",
        [(CONTRAST, "#box")],
    ),
    "far-down": case(
        "<p style='height: 3000px'><p id=box style='color: #aaa; background: linear-gradient(#fff, #eee)'>Pale words</p>",
        [(CONTRAST, "#box")],
    ),
    "thin-but-dark-enough": case(
        "<p style='font: 100 10px serif; color: #707070; background: linear-gradient(#fff, #fefefe)'>little illicit lilies</p>"
    ),
    "large": case(
        "<p style='font-size: 24px; color: #888; background: linear-gradient(#fff, #fefefe)'>Large words</p>"
    ),
    "gradient-text": case(
        "<p style='background: linear-gradient(90deg, #003, #300); background-clip: text; -webkit-text-fill-color: transparent; font-weight: 700'>Bold words</p>"
    ),
    "symbol": case("<p style='color: #ddd; background: linear-gradient(#fff, #eee)'>&rarr;</p>"),
    "logo": case(
        "<p id=box class=logo style='color: #ddd; background: linear-gradient(#fff, #eee)'>Acme</p>",
        review=[(CONTRAST, "#box")],
    ),
    # The resize leaves its mark, which the next check must not see.
    "changed-by-resizing": case(
        "<p>River</p><div id=box hidden style='width: 400px'>Wide</div><script>onresize = () => { if (innerWidth == 640) box.hidden = false }</script>"
    ),
}


@pytest.fixture(scope="module")
def run(audit_pages):
    return audit_pages(
        {name: body for name, (body, _, _) in PAGES.items()}, [ZOOM, SPACING, REFLOW, TURNED, CONTRAST]
    )


@pytest.mark.parametrize("name", PAGES)
def test_each_page_gives_its_findings_and_its_doubts(run, name):
    assert (run.found(name), run.review(name)) == PAGES[name][1:]
    assert not skips(run.result)


@pytest.mark.parametrize("name", ["wide", "long-word"])
def test_reflow_names_the_widest_element(run, name):
    assert run.findings(name)[0].message.endswith("the widest element is #box")
