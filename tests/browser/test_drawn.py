"""Texts, links and tab stops are judged as a person meets them, also where axe is wrong.

On each page, an id that starts with `bad-` must be a finding, and one with `unsure-` a case for review.
"""

import re

import pytest

from tests.support.audits import DRIVERS, audit, driver_options, skips, write_manifest
from uxgrill.testing.site import Reply, Site

pytestmark = pytest.mark.xdist_group("drawn")

RULES = ["color-contrast", "link-in-text-block", "aria-hidden-focus", "scrollable-region-focusable"]
GUARD = 'aria-hidden=true tabindex=0 style="position: fixed; width: 1px; height: 1px"'
LIST = '<ul id={0} role=listbox aria-label=Stops style="height: 40px; overflow: auto">' + (
    "<li role=option id={0}x>Abbey</li>" + "<li role=option>Bridge</li>" * 9 + "</ul>"
)
PROSE = "<p>Some longer words stand around {} and <code style='background: #eee'>code</code> too.</p>"

PAGES = {
    "dark-scheme": """<style>:root { color-scheme: dark }</style><p style="color: #ddd">Pale words</p>
        <p>Usual words</p><p id=bad-dim style="color: #444">Dim words</p>
        <p style="background: rgba(255, 255, 255, .1)">On a tint</p><p style="color: #000; background: #fff">On white</p>
        <input value="Typed" style="background: none; color: #eee" aria-label=A>
        <input id=bad-typed value="Typed" style="background: none; color: #333" aria-label=B>""",
    "dark-by-meta": """<meta name=color-scheme content=dark><p style="color: #ddd">Pale words</p>
        <p id=bad-dim style="color: #444">Dim words</p>""",
    "either-scheme": """<style>:root { color-scheme: light dark }</style><p style="color: #444">Dark words</p>
        <p id=bad-pale style="color: #ddd">Pale words</p>""",
    "frame-on-a-dark-page": """<body style="background: #111; color: #fff"><p>Around</p><iframe title=In
        srcdoc="<p style='color: #fff'>White words</p><p id=bad-dim style='color: #333'>Dim words</p>"></iframe>""",
    "filters": """<p style="color: #999; filter: brightness(.4)">Darkened</p>
        <p id=bad-washed style="color: #444; filter: brightness(3)">Washed out</p>
        <p style="font: 100 10px serif; color: #999; filter: brightness(.74)">little illicit lilies</p>
        <div style="filter: opacity(.3); margin-top: 3000px"><p id=bad-far>Far down</p></div>
        <p style="color: #fff; background: #fff; mix-blend-mode: normal; filter: blur(9px)" aria-hidden=true>Teaser</p>
        <p style="background: #fff; filter: drop-shadow(0 0 2px #000)">On a card</p>""",
    "blend": """<div style="background: #fff; isolation: isolate">
        <p style="color: #fff; mix-blend-mode: difference">Inverted words</p></div>""",
    "inverted-page": "<style>html { filter: invert(1); background: #fff } p { height: 400px }</style>"
    + "<p>Usual words</p>" * 60
    + '<p id=bad-last style="color: #bbb">Dim words</p>',
    "pseudo-elements": """<style>.grid { display: grid; color: #eee } .grid > * { grid-area: 1 / 1 }
        .grid::before { content: ''; grid-area: 1 / 1; background: #132 }
        .back { position: relative; z-index: 0; color: #eee } .back::before { content: ''; position: absolute;
        inset: 0; z-index: -1; background: #132 } .rule { position: relative } .rule::after { content: '';
        position: absolute; inset: 0; background: #000; transform: scaleX(0) }</style>
        <div class=grid><p>Pale on dark</p></div><div class=grid><p id=bad-grid style="color: #333">Dark on dark</p></div>
        <p class=back>Pale on dark</p><p class=back id=bad-back style="color: #333">Dark on dark</p>
        <p class=rule>Beside a fill</p><p class=rule id=bad-rule style="color: #aaa">Pale beside a fill</p>""",
    "placeholders": """<style>#bad-pale::placeholder { color: #ccc } #bad-faded::placeholder { color: #000; opacity: .3 }
        .float::placeholder { color: transparent } .white::placeholder { color: #fff } :disabled::placeholder { color: #ccc }</style>
        <input id=bad-pale placeholder="A name"><textarea id=bad-faded placeholder="A story"></textarea>
        <input placeholder="Usual"><input class=float placeholder="Floats"><input disabled placeholder="Off">
        <label>Name <input class=white placeholder="Floats"></label><input class=white placeholder="Gone" value="Typed">""",
    "one-character": """<p id=bad-day lang=ja style="color: #bbb">水</p><p id=bad-count style="color: #bbb">7</p>
        <button id=bad-named aria-label=Friday style="color: #bbb">金</button><p style="color: #bbb">&raquo;</p>
        <button aria-label=Close style="color: #bbb">X</button><p aria-hidden=true style="color: #bbb">A</p>""",
    "colour-of-the-background": """<style>.bar { color: #246; background: #246 } .bar:hover { color: #fff }
        button:hover { color: red }</style><p id=bad-white style="color: #fff">Unseen words</p>
        <button id=bad-button style="color: #246; background: #246">Pay now</button>
        <p><span class=bar>The butler did it</span></p><p class=spoiler style="color: #fff">He did</p>
        <p aria-hidden=true style="color: #fff">A spacer</p><p style="color: transparent">For selecting</p>
        <a href=#main style="color: #fff">Skip to content</a>
        <div style="border-top: 60px solid #000; height: 0; margin-bottom: 60px">
        <p style="color: #fff; margin-top: -40px">On a border</p></div>""",
    "veils": """<style>div { position: relative } i, .dim::after { content: ''; position: absolute; inset: 0 }
        .dim::after { background: #fffd } .light::after { background: #fff1 }</style>
        <div><p id=unsure-veil>Under a veil</p><i style="background: #fffd"></i></div>
        <div><p id=unsure-blur>Under glass</p><i style="backdrop-filter: brightness(9) contrast(.1)"></i></div>
        <div><p id=unsure-shade>Under a shade</p><i style="box-shadow: inset 0 0 0 99px #fffd"></i></div>
        <div class=dim><p id=unsure-pseudo>Under a pseudo-element</p></div>
        <div class="dim light"><p>Under a light one</p></div>
        <div><span id=unsure-under>Under other words</span><i>Over other words</i></div>""",
    "inset-shadows": """<p id=bad-flat style="box-shadow: inset 0 0 0 999px #222">On a flat shadow</p>
        <p style="color: #eee; box-shadow: inset 0 0 0 999px #222">Pale on a flat shadow</p>
        <p id=bad-half style="box-shadow: inset 60px 0 #222">Half on a shadow</p>
        <p style="padding: 9px; box-shadow: inset 0 0 0 2px #222">In a ring</p>""",
    "foreign-object": """<svg width=300 height=200><rect width=300 height=200 fill=#123 />
        <foreignObject width=300 height=200><p id=bad-dark>Dark words</p><p style="color: #eee">Pale words</p></foreignObject></svg>""",
    "outside-its-background": """<div style="width: 90px; background: #000; color: #aaa; white-space: nowrap">
        <span>In</span><span id=bad-out style="margin-left: 200px">Out</span></div>""",
    "gradient": '<p id=unsure-sky style="color: #aaa; background: linear-gradient(#fff, #eee)">On a gradient</p>',
    "links": "<style>p { color: #222 } a { color: #058; text-decoration: none }</style>"
    + PROSE.format("<a href=/ id=bad-plain>a link</a>")
    + PROSE.format("<a href=/ id=bad-clear style='border-bottom: 1px solid transparent'>a link</a>")
    + PROSE.format("<a href=/><b>a link</b></a>")
    + PROSE.format("<a href=/ style='color: #222'>a link</a>")
    + "<p>Some longer words stand around <a href=/><u>a link</u></a>.</p>",
    "focus-guards": f"""<button id=first>First</button><span {GUARD} class=guard></span><span {GUARD} class=late></span>
        <span {GUARD} id=bad-keeper></span><div aria-hidden=true id=bad-shown><button>Share</button></div>
        <div aria-hidden=true id=bad-slide><a href=/ style="position: absolute; left: -999px">More</a></div>
        <script>addEventListener("focusin", ({{ target }}) => {{
          if (target.matches(".guard")) first.focus();
          if (target.matches(".late")) setTimeout(() => first.focus(), 200);
        }})</script>""",
    "lists": "<input aria-label=A aria-controls=open aria-activedescendant=openx>"
    + LIST.format("open")
    + "<input aria-label=B aria-controls=unsure-fresh>"
    + LIST.format("unsure-fresh").replace(" id=unsure-freshx", "")
    + LIST.format("bad-alone").replace(" id=bad-alonex", ""),
}


def serve(site, name, body):
    site[f"/{name}"] = Reply(f"<!doctype html><html lang=en><meta charset=utf-8><title>Page</title>{body}")


def ids(items, name):
    return sorted(one.locator.rpartition("#")[2] for one in items if one.locator.startswith(f"/{name}|"))


@pytest.fixture(scope="module", params=DRIVERS)
def run(request, tmp_path_factory):
    with Site() as site, pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("project"))
        for name, body in PAGES.items():
            serve(site, name, body)
        urls, only = (f"{site.url}/{name}" for name in PAGES), [f"axe-{rule}" for rule in RULES]
        result = audit(*urls, only=only, **driver_options(request.param))
    assert not skips(result)
    return result.run


@pytest.mark.parametrize("name", PAGES)
def test_each_page_gives_its_findings_and_its_doubts(run, name):
    wanted = [sorted(set(re.findall(rf"\b{word}-\w+", PAGES[name]))) for word in ("bad", "unsure")]
    assert [ids(run.findings, name), ids(run.review, name)] == wanted


def test_a_corrected_finding_has_the_drawn_colours_and_says_who_decided(run):
    [washed] = [one.evidence for one in run.findings if one.locator.endswith("#bad-washed")]
    drawn = [washed[key] for key in ("fgColor", "bgColor", "effect", "decidedBy")]
    assert drawn == ["#cccccc", "#ffffff", "filter", "uxgrill"]


def test_what_was_overruled_stays_in_the_record(run):
    [pale] = [one for one in run.record.overruled if one.locator.startswith("/dark-by-meta|")]
    assert (pale.check_id, "background color: #ffffff" in pale.summary) == ("axe-color-contrast", True)
    assert pale.reason.startswith("it is drawn in #dddddd on #1")


def test_forced_colours_replace_the_authors(site):
    body = """<div style="color: #f4f4f4; background: #16324f"><p>Pale on dark</p></div>
        <p style="color: #ccc">Pale on white</p><button style="color: #fafafa; background: #14532d">Join</button>
        <p id=bad-own style="forced-color-adjust: none; color: #bbb; background: #fff">Its own</p>"""
    serve(site, "forced", body)
    viewport = {"name": "desktop", "viewport": "1440x900", "forced-colors": True}
    write_manifest(site, routes=[{"path": "/forced"}], viewports=[viewport])
    run = audit(only=["axe-color-contrast"]).run
    assert (ids(run.findings, "forced"), run.review) == (["bad-own"], ())
