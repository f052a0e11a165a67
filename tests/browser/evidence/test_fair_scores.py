"""Sound designs lose no point, and the faults that look like them still do."""

import pytest

from uxgrill_core.evidence import bundle_from_json
from uxgrill_core.scoring import score
from uxgrill_core.scoring.records import Pillar

SENTENCE = "We use these details to send you letters about your application, and for nothing else. "


def metrics(bundle, viewport="desktop"):
    return bundle["viewports"][viewport]["typographyMetrics"]


def test_lines_that_the_author_broke_are_no_body_text_and_a_page_of_labels_gets_a_total(evidence):
    lines = ["Ada Lovelace Building", "12 Long Acre Street", "Covent Garden", "London WC2E 9LA"]
    bundle = evidence(
        f"""<style>body {{ font: 15px/1 Georgia }}</style><h1>Sign in</h1>
        <p>{"<br>".join(lines)}</p><p style="white-space: pre-line">{chr(10).join(lines)}</p>
        <ul><li>{"".join(f"<span style='display: block'>{line}</span>" for line in lines)}</li></ul>
        <footer><p style="font-size: 10px">{SENTENCE * 4}</p></footer>"""
    )
    card = score(bundle_from_json(bundle))
    assert (metrics(bundle)["bodyFontSize"], metrics(bundle)["hasRunningText"]) == (15, False)
    assert (card.pillars["typography"].score, card.total is None) == (4, False)
    assert "leading" in card.pillars["typography"].inapplicable


@pytest.mark.parametrize(
    "passage", [f"<p>Dear Ada,<br>{SENTENCE * 3}<br>Bob</p>", f"<div>{SENTENCE * 3}</div>"]
)
def test_running_text_is_judged_between_breaks_and_in_any_element(evidence, passage):
    bundle = evidence(f"<div style='font: 16px/1.5 monospace; width: 25ch'>{passage}</div>")
    assert 18 < metrics(bundle)["bodyCharsPerLine"] <= 25
    assert bundle["marks"]["line-length"]["elements"][0]["rect"]


def test_a_highlight_counts_wherever_it_is_drawn_for_one_stop(evidence):
    bundle = evidence(
        """<style>:focus { outline: none } p, nav { padding: 8px }
        #child:focus b, .scripted b, #white:focus b { background: gold } #white:focus b { background: white }
        #pseudo:focus::after { content: ""; position: absolute; width: 40px; height: 4px; background: navy }
        #radio:focus + label::before { box-shadow: 0 0 0 4px gold } label::before { content: "o" }
        #ring i { opacity: 0; border: 2px solid; transition: opacity 5s } #ring:focus i { opacity: 1 }
        .field:focus-within, nav:focus-within { outline: 2px solid }</style>
        <p><a id=child href=/a><b>Child</b></a> <a id=pseudo href=/b>Pseudo</a> <a id=ring href=/c>Ring<i></i></a></p>
        <p><input id=radio type=radio><label for=radio>Label</label></p>
        <p class=field><input aria-label=Wrapper></p>
        <p><a href=/d onfocus="this.className = 'scripted'" onblur="this.className = ''"><b>Script</b></a></p>
        <p><a id=white href=/e><b>White on white</b></a></p>
        <nav><a id=one href=/f>One</a> <a id=two href=/g>Two</a></nav>"""
    )
    walk = bundle["focusPass"]
    assert [stop["selector"] for stop in walk["missingIndicators"]] == ["#white", "#one", "#two"]
    assert (walk["withIndicator"], walk["withoutIndicator"]) == (6, 3)


def test_focus_that_shows_in_the_words_or_in_a_drawing_counts(evidence):
    icon = "<svg width=20 height=20><circle cx=10 cy=10 r=8 /></svg>"
    bundle = evidence(
        f"""<style>:focus {{ outline: none }} a {{ color: #000 }}
        #light:focus, #current:focus {{ color: #e60 }} #bold:focus {{ font-weight: 700 }} #faint:focus {{ color: #333 }}
        #arrow:focus::before {{ content: ">" }} #ring:focus circle {{ stroke: #00c }} #current svg {{ fill: currentColor }}
        #unused:focus {{ color: #e60 }}</style>
        <p><a id=light href=/a>Lighter</a><p><a id=bold href=/b>Bold</a><p><a id=arrow href=/c>Arrow</a>
        <p><a id=ring href=/d aria-label=Ring>{icon}</a><p><a id=current href=/e aria-label=Filled>{icon}</a>
        <p><a id=faint href=/f>Hardly lighter</a><p><a id=unused href=/g aria-label=Black>{icon}</a>"""
    )
    assert [stop["selector"] for stop in bundle["focusPass"]["missingIndicators"]] == ["#faint", "#unused"]


def test_focus_that_may_be_painted_on_a_canvas_is_neither_missing_nor_clear(evidence):
    paint = "this.getContext('2d').strokeRect(2, 2, 90, 90)"
    bundle = evidence(f'<p>Words</p><canvas tabindex=0 style="outline: none" onfocus="{paint}"></canvas>')
    assert (bundle["focusPass"]["tabbed"], bundle["focusPass"]["missingIndicators"]) == (1, [])
    pillar = score(bundle_from_json(bundle)).pillars[Pillar.ACCESSIBILITY]
    assert "no-focus-indicator" in [rule.rule for rule in pillar.unmeasured]


@pytest.mark.parametrize("is_own", [True, False])
def test_a_frame_is_named_and_one_of_the_app_leaves_no_rule_clear(evidence, site, other_site, is_own):
    home = site if is_own else other_site
    home["/inner"] = "<p style='color: #eee'>Faint words</p>"
    hidden = '<iframe hidden src="/inner"></iframe><iframe title=Empty></iframe>'
    bundle = evidence(f'<p>Words</p><iframe id=shown title=Inner src="{home.url}/inner"></iframe>{hidden}')
    what = "frames" if is_own else "frames of other origins"
    assert {"what": what, "reason": "not read: #shown"} in bundle["meta"]["capped"]
    card = score(bundle_from_json(bundle))
    assert any("in a frame" in warning for warning in card.warnings) is is_own
    pillar = card.pillars[Pillar.ACCESSIBILITY]
    assert ("low-contrast" in pillar.clear) is not is_own
    assert ("low-contrast" in [rule.rule for rule in pillar.unmeasured]) is is_own


def test_a_chart_that_is_sized_once_fits_the_screen_that_it_loads_on(evidence):
    bundle = evidence("<canvas id=chart></canvas><script>chart.width = innerWidth - 40</script>")
    assert [view["overflow"]["hasOverflow"] for view in bundle["viewports"].values()] == [False] * 3


def test_only_panels_of_content_are_nested_cards(evidence):
    bundle = evidence(
        """<style>.f { border: 1px solid #999; border-radius: 8px; padding: 14px } section { width: 400px }</style>
        <main class=f><section class=f><h2>Account</h2>
          <div class=f><label>Amount <input></label> $ <button>Send money</button></div>
          <pre class=f>pip install tea</pre> <div class=f><table><tr><td>Rows of data</table></div>
          <div class=f role=alert>Your changes were saved</div>
          <span class=f style="display: inline-block; padding: 2px">A chip with several words</span>
          <div class=f style="margin: 0 -14px">A body from edge to edge</div>
          <div class=f id=inner><h3>Plan</h3><p>Ten seats</p></div>
          <a class=f href=/a style="display: block"><h3>Billing</h3><p>Monthly</p></a>
        </section><section class=f><div class=f>A card and its own wrapper</div></section></main>"""
    )
    assert bundle["patternSignals"]["nestedCards"] == 2
    assert bundle["marks"]["pattern-9"]["elements"][0]["selector"] == "#inner"


def test_a_sidebar_and_a_trail_do_not_compete_but_a_long_bar_does(evidence):
    def links(count, after=""):
        return "".join(f"<a href=/{number}>Topic</a>{after}" for number in range(count))

    bundle = evidence(
        f"""<nav>{links(9, " ")}</nav><nav aria-label=Breadcrumb>{links(3)}</nav><nav>{links(3, " » ")}</nav>
        <nav style="width: 240px; float: left">{links(20, "<button>More</button><br>")}</nav>
        <div style="cursor: pointer"><button>Buy</button></div><button aria-expanded=false>Details</button>"""
    )
    density = bundle["personaChecks"]["cognitiveDensity"]
    assert (density["navItems"], density["ctaCount"]) == (9, 1)
    assert bundle["focusPass"]["nonSemanticClickables"] == []
    assert bundle["marks"]["heading-order"]["elements"][0]["rect"]


@pytest.mark.parametrize("opens", [True, False])
def test_a_menu_that_opens_passes_although_its_button_names_another_element(evidence, opens):
    script = "this.ariaExpanded = true; " + ("drawer.hidden = false" if opens else "")
    bundle = evidence(
        f"""<button aria-label="Menu" aria-expanded="false" aria-controls="other" onclick="{script}">☰</button>
        <nav id="drawer" hidden><a href="/a">Shop</a> <a href="/b">Help</a></nav><p id="other">Welcome</p>"""
    )
    [menu] = bundle["interactivePromises"]["results"]
    assert (menu["pattern"], menu["passed"]) == ("mobile-menu", opens)
