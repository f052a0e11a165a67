"""Marks lie on their elements, in the bundle's pictures and on the score page as a browser draws it."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

from tests.support.bundles import DESKTOP, bundle_json, gather, text
from tests.support.stored_runs import command
from uxgrill.support.deadline import Deadline
from uxgrill.testing.site import Reply
from uxgrill_core.css.contrast import contrast_ratio
from uxgrill_core.css.shades import nearest_passing
from uxgrill_core.driver import Identity
from uxgrill_core.driver.probes import REST
from uxgrill_core.evidence.budgets import DESKTOP as DESKTOP_SCREEN
from uxgrill_core.schema import Device

YELLOW, LIME, CYAN = (255, 255, 0), (0, 255, 0), (0, 255, 255)
PAGE = """<!doctype html><html lang=en><title>Shop</title><body style="margin: 0"><main><h1>Shop</h1>
    <div style="height: 100vh"></div><p style="color: #999; width: 200px">Nearly enough</p>
    <div style="height: 200px; overflow: auto"><p style="margin-top: 900px; width: 200px; color: #fff; background: #ff0">Faint</p></div>
    <div style="height: 1500px"></div><div style="width: 600px; height: 50px; background: #0f0"></div>
    <a href=/a style="display: block; width: 90px; height: 50px; outline: none; background: #0ff"></a></main>"""


def commonest(picture, box):
    return max(picture.convert("RGB").crop(box).getcolors(2**24))[1]


def test_marks_lie_on_their_elements_below_the_fold_in_a_pane_and_on_a_phone(each_driver, site):
    site["/"] = Reply(PAGE)
    marks = gather(each_driver, site.url)["marks"]
    for rule, colour in {"low-contrast": YELLOW, "overflow": LIME, "no-focus-indicator": CYAN}.items():
        mark = marks[rule]["elements"][0]
        top, left, width, height = (mark["rect"][key] for key in ("top", "left", "width", "height"))
        with Image.open(mark["screenshot"]) as picture:
            for row in (top + 1, top + height - 2):
                assert commonest(picture, (left, row, left + width, row + 1)) == colour
            assert commonest(picture, (left, top - 3, left + width, top - 2)) != colour
    assert marks["overflow"]["viewport"] == "mobile"
    assert marks["low-contrast"]["elements"][1]["note"] == "2.85:1; #767676 on #ffffff would pass"

    assert command("score", "bundle.json", "--html", "score.html").exit_code == 0
    page = Path("score.html").read_text()
    assert "Add &lt;meta name=&#34;viewport&#34;" in page
    assert not any(words in page for words in ("Found:", "viewports.", "There is no picture"))
    # Of the whole page only the first marked picture of Accessibility is left, at the top left.
    only = "<style>header, h2, .fault > div:first-child, main > :not(#accessibility), .fault:not(:first-of-type) { display: none }"
    site["/score"] = Reply(page + only + ".fault .shot { position: fixed; inset: 0; border: 0 }</style>")
    with each_driver.session(Device(DESKTOP_SCREEN), Identity(site.url), timeout=60) as session:
        session.open(f"{site.url}/score", timeout=60)
        patience, drawn = Deadline(30), None
        while not (drawn and bounds(drawn, CYAN)) and not patience.passed:  # pictures are decoded later
            session.eval(REST, timeout=60)
            shot = session.screenshot(full_page=False, mask=(), timeout=60)
            drawn = Image.open(io.BytesIO(shot)).convert("RGB")
    outline = bounds(drawn, (214, 0, 110))
    link = bounds(drawn, CYAN)
    assert all(0 <= gap <= 8 for gap in (link[1] - outline[1], outline[3] - link[3], link[0] - outline[0]))


def bounds(picture, colour):
    near = (
        band.point(lambda value, own=own: 255 * (abs(value - own) < 12))
        for band, own in zip(picture.split(), colour, strict=True)
    )
    return Image.merge("RGB", [*near]).convert("L").point(lambda value: value == 255).getbbox()


def test_the_worst_pairs_come_first_and_cut_lists_say_so():
    texts = [
        text(False, f"rgb({shade}, {shade}, {shade})") | {"ratio": 300 - shade} for shade in range(200, 220)
    ]
    counts = {"texts": 900, "failing": 300, "unknown": 0}
    Path("b.json").write_text(
        json.dumps(bundle_json({f"{DESKTOP}.contrast": texts, f"{DESKTOP}.contrastCounts": counts}))
    )
    command("score", "b.json", "--html", "score.html")
    page = Path("score.html").read_text()
    assert page.index("<b>81:1") < page.index("<b>92:1")
    assert "<b>93:1" not in page
    for words in (
        "worst 12 of 20 pairs",
        "only 20 of the 300 texts",
        "8 of the 300 elements",
        "There is no picture",
    ):
        assert words in page


@pytest.mark.parametrize(
    ("colour", "other"), [((170, 170, 170), (255, 255, 255)), ((60, 60, 120), (0, 0, 30))]
)
def test_the_suggested_colour_only_just_passes(colour, other):
    assert 4.5 <= contrast_ratio(nearest_passing(colour, other, 4.5), other) < 4.6
