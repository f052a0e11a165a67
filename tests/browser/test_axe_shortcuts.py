"""The shortcuts change none of axe's violations, and uxgrill clears what axe reports only with cause."""

import json
import os
from pathlib import Path

import pytest

import uxgrill
from benchmarks import real_pages
from benchmarks.served import served
from tests.support.beside_axe import comparing, run_both
from tests.support.painted_pages import painted_page
from uxgrill.collect.page import measure
from uxgrill.testing.site import Reply
from uxgrill_core.driver import A11yRequest
from uxgrill_core.measures.axe import TAGS

ACT = Path(__file__).parents[3] / "shared/data/act"
ACT_CONTRAST = "afw4f7"
USUAL, CONTRAST = A11yRequest(TAGS), A11yRequest((), ("color-contrast",))
FAINT = '<p style="color: #aaa">Faint words</p>'


def bare(body):
    return Reply(f"<!doctype html><html lang=en><title>Boxes</title><body>{body}")


def check(session, request=USUAL):
    results, ours, plain = run_both(session, request, 60)
    assert (ours, results.crashed) == (plain, ())
    return {line.split()[0] for line in plain}


def test_random_pages_of_overlapping_boxes(show):
    broken = set()
    for seed in range(12):
        broken |= check(show(bare(painted_page(seed))))
    assert {"color-contrast", "link-in-text-block"} <= broken


@pytest.mark.parametrize(
    ("body", "asked", "rule"),
    [
        # axe looks behind the middle of a pane, far from the text, and so has its doubts.
        (
            '<div style="position: absolute; top: 200px; width: 100%; height: 400px; background: #000"></div>'
            f'<div style="position: relative; height: 700px; overflow: auto">{FAINT}'
            '<p style="margin-top: 2000px">More</p></div>',
            USUAL,
            "scrollable-region-focusable",
        ),
        # Scrolled to, this text lies over the grey box.
        (
            '<div style="position: absolute; width: 100%; height: 900px; background: #555"></div>'
            '<div style="position: relative; height: 99px; overflow: auto"><p style="margin-top: 300px">Words</p></div>',
            USUAL,
            "color-contrast",
        ),
        # axe does not see the boxes behind one that is fixed.
        (
            '<div style="background: #000; height: 99px"><p style="position: fixed; color: #eee">Words</p></div>'
            '<div style="height: 2000px"></div>',
            USUAL,
            "color-contrast",
        ),
        # Nothing covers the middle of this pane, which lies outside a grid of the few elements near the text.
        (
            "<style>html, body { height: 0 }</style>"
            f'<div style="height: 90px; overflow: hidden"><div style="height: 1500px; overflow: auto">{FAINT}'
            '<div style="height: 3000px"></div></div></div><div style="margin-top: 2000px; height: 9px"></div>',
            USUAL,
            "color-contrast",
        ),
        (
            f'{FAINT}<p style="margin-top: 400px">' + '<button style="all: unset; width: 9px">x</button>' * 2,
            A11yRequest((*TAGS, "wcag22aa")),
            "target-size",
        ),
        (f"<dialog open>{FAINT}</dialog><button style='margin-top: 400px'></button>", USUAL, "button-name"),
        ('<p aria-x="1">Shown</p><p hidden aria-x="1">Hidden</p>', USUAL, "aria-valid-attr"),
        (
            "<div role=button><a href=/>In</a></div><div role=button hidden><a href=/>In</a></div>",
            USUAL,
            "nested-interactive",
        ),
    ],
)
def test_pages_on_which_a_shortcut_could_go_wrong(show, body, asked, rule):
    assert rule in check(show(bare(body)), asked)


def test_a_page_of_clear_text_counts_as_measured(show):
    results = show("<p>Black on white</p>").a11y(CONTRAST, timeout=30)
    assert results.rules == CONTRAST.rules
    assert (results.violations, results.incomplete, results.unjudged) == ((), (), ())


def test_only_a_text_that_fails_on_its_background_has_colours(show):
    body = """<p style='color: #999'>Pale words</p><p style='color: #999'>x</p>
        <p style='color: #eee; text-shadow: 0 0 2px #999, 0 0 2px #999'>Pale words on a shadow</p>"""
    results = show(body).a11y(CONTRAST, timeout=30)
    nodes = [node for rule in (*results.violations, *results.incomplete) for node in rule.nodes]
    assert [(node.fg_color, node.bg_color) for node in nodes] == [("#999999", "#ffffff"), ("", ""), ("", "")]
    assert [node.required_ratio for node in nodes] == [4.5, 0, 0]
    assert ["foreground color: #999999, background" in node.summary for node in nodes] == [True, False, False]


@pytest.fixture
def compared(monkeypatch, tmp_path):
    """Audits these pages of a folder, and gives the two sets of violations for each run of axe."""

    def audit(folder, routes, **options):
        pairs = []
        monkeypatch.setattr(measure, "_axe", comparing(lambda *pair: pairs.append(pair)))
        with served(folder) as origin:
            urls = [f"{origin}/{route}" for route in routes]
            uxgrill.audit(urls, out=tmp_path / "run", screenshots=False, **options)
        assert any(plain for _, plain in pairs)
        assert [ours ^ plain for ours, plain in pairs if ours != plain] == []
        return pairs

    return audit


def test_what_axe_doubts_on_random_pages_is_clean_only_if_its_pixels_are(compared, tmp_path):
    names = [f"{seed}.html" for seed in range(int(os.environ.get("UXGRILL_TEST_PAGES", 8)))]
    for seed, name in enumerate(names):
        (tmp_path / name).write_text(f"<!doctype html><html lang=en><title>Boxes</title>{painted_page(seed)}")
    assert len(compared(tmp_path, names, viewports="desktop", only=["axe-color-contrast"])) == len(names)


@pytest.mark.skipif(not ACT.is_dir(), reason="needs W3C's ACT cases")
def test_the_act_cases_for_contrast(compared):
    cases = json.loads((ACT / "index.json").read_text())
    routes = [case["file"] for case in cases if case["rule"] == ACT_CONTRAST]
    assert len(compared(ACT, routes, viewports="desktop", timeout=20)) >= len(routes) - 5


@pytest.mark.skipif(not real_pages.SITE.is_dir(), reason="needs the pages that benchmarks.real_pages fetches")
def test_the_twelve_pages(compared):
    assert len(compared(real_pages.SITE, real_pages.ROUTES)) == 2 * len(real_pages.ROUTES)
