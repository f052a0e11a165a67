import io

import pytest
from PIL import Image

from uxgrill.testing.site import TINY, Reply, page
from uxgrill.web import MAX_SCREENSHOT_HEIGHT
from uxgrill_core.driver import A11yRequest, DriverError, probes
from uxgrill_core.measures import CHECKS, axe
from uxgrill_playwright.realms import PageRealm

WCAG = A11yRequest(axe.TAGS)


def too_small(session):
    reading = session.eval(probes.targets(), timeout=30)
    return sorted(defect.subject for defect in CHECKS["target-size-floor"].judge(reading).defects)


def violations(results):
    return sorted((rule.id, node.element.name) for rule in results.violations for node in rule.nodes)


def tiny(name, style=""):
    return f'<button id="{name}" class="tiny" style="{style}"></button>'


def test_what_nobody_can_see_is_not_sized(show):
    hidden = [
        f'<div aria-hidden="true">{tiny("a")}</div>',
        f'<div style="height: 0; overflow: hidden">{tiny("b")}</div>',
        f'<div style="position: absolute; clip: rect(0 0 0 0)">{tiny("c")}</div>',
        tiny("d", "clip-path: inset(50%)"),
        tiny("e", "position: absolute; left: -999px"),
        tiny("f", "position: fixed; top: -60px"),
        tiny("g", "transform: scale(0)"),
        f'<div style="width: 99px; overflow: hidden; white-space: nowrap">{tiny("h", "margin-left: 200px")}</div>',
    ]
    assert too_small(show("".join(hidden) + TINY)) == ["#tiny"]


def test_what_can_be_scrolled_to_or_escapes_its_clip_is_sized(show):
    session = show(
        f'<div id="box" style="height: 60px; overflow: auto">{tiny("above")}<p style="height: 4000px"></p>'
        '<input id="inside" class="tiny"></div><script>box.scrollTop = 3000</script>'
        f'<div style="height: 0; overflow: hidden">{tiny("escaped", "position: absolute; top: 300px")}</div>'
        f'<input id="scrolled-past" class="tiny"><p style="height: 5000px"></p>{tiny("below")}'
        "<script>scrollTo(0, 2000)</script>"
    )
    assert too_small(session) == ["#above", "#below", "#escaped", "#inside", "#scrolled-past"]


def test_a_modal_dialog_leaves_only_its_own_controls(show):
    session = show(f'{tiny("behind")}<dialog id="d">{tiny("within")}</dialog><script>d.showModal()</script>')
    assert too_small(session) == ["#within"]
    assert session.eval(probes.STATE, timeout=5).modal_dialog


def test_only_links_among_words_are_in_a_sentence(show):
    session = show(
        '<p>Read <em>the <a id="terms" href="/t">terms</a></em>.</p>'
        '<p>詳しくは<a id="japanese" href="/j">こちら</a></p>'
        '<p><a id="one" href="/1">One</a> | <a id="two" href="/2">Two</a></p>'
        '<div><h2>Heading</h2><a id="more" href="/m">More</a></div>'
        '<p><span hidden>Words</span><a id="alone" href="/a">Alone</a></p>'
        '<p>Press <a id="block" href="/b" style="display: inline-block">here</a></p>'
    )
    assert too_small(session) == ["#alone", "#block", "#more", "#one", "#two"]


def test_a_control_and_its_labels_are_one_target(show):
    session = show(
        '<p><label for="big">Name</label><input id="big"></p>'
        '<p><input id="bare" type="checkbox" class="tiny"></p>'
        '<p><input id="both" type="checkbox" class="tiny"><label for="both">Small</label></p>'
        '<p><input id="styled" type="checkbox" class="tiny" style="opacity: 0"><label id="stand-in" for="styled">Small</label></p>'
        '<p style="position: relative"><input id="covered" class="tiny">'
        '<span style="position: absolute; inset: 0"></span></p>'
    )
    assert too_small(session) == ["#bare", "#both", "#stand-in"]


def test_axe_enters_frames_of_any_origin_without_judging_them_as_pages(show, site, other_site):
    inner = Reply('<button id="x"></button>')
    site["/inner"] = other_site["/inner"] = inner
    site["/outer"] = '<iframe id="deep" title="Deep" src="/inner"></iframe>'
    elsewhere = other_site.url.replace("127.0.0.1", "localhost")
    session = show(
        '<iframe id="near" title="Near" src="/outer"></iframe>'
        f'<iframe id="far" title="Far" src="{elsewhere}/inner"></iframe>'
        '<iframe id="closed" title="Closed" src="/inner" tabindex="-1"></iframe>'
        '<iframe title="Hidden" src="/inner" hidden></iframe>'
        '<script>onmessage = () => { throw new Error("overheard") }</script>'
    )
    results = session.a11y(WCAG, timeout=30)
    assert violations(results) == [
        ("button-name", "#closed >>> #x"),
        ("button-name", "#far >>> #x"),
        ("button-name", "#near >>> #deep >>> #x"),
        ("frame-focusable-content", "#closed >>> html"),
    ]
    assert (results.frames_left_out, session.errors(timeout=5).count) == ((), 0)
    assert too_small(session) == ["#closed >>> #x", "#near >>> #deep >>> #x"]


def test_frames_that_cannot_be_read_are_named(show, site, other_site):
    site["/inner"] = TINY
    other_site["/"] = Reply(drop=True)
    session = show(
        f'<iframe id="broken" title="Broken" src="{other_site.url}"></iframe>'
        '<p style="height: 20000px"></p>'
        '<iframe id="lazy" title="Lazy" src="/inner" loading="lazy"></iframe>'
    )
    assert sorted(session.a11y(WCAG, timeout=30).frames_left_out) == ["#broken", "#lazy"]
    assert session.eval(probes.targets(), timeout=30).frames_left_out == ("#lazy",)


def test_named_axe_rules_run_alone_or_beside_the_tags(show):
    session = show("<button></button><h1></h1>")
    assert session.a11y(A11yRequest((), ("empty-heading",)), timeout=30).rules == ("empty-heading",)
    both = session.a11y(A11yRequest(axe.TAGS, ("empty-heading",)), timeout=30)
    assert [rule for rule, _ in violations(both)] == ["button-name", "empty-heading"]


@pytest.mark.parametrize("driver", ["playwright-chromium"], indirect=True)
def test_the_pages_own_world_gives_the_same_readings(show, site, monkeypatch):
    """Firefox and WebKit have no isolated world in Playwright, and take this path."""
    site["/inner"] = TINY
    session = show(
        '<button class="tiny"></button><iframe title="Inner" src="/inner"></iframe>'
        "<script>axe = 'ours'; define = () => console.error('captured'); define.amd = {}</script>"
    )
    isolated = session.a11y(WCAG, timeout=30), too_small(session)
    realm = PageRealm(session._bridge, session._tab.page.main_frame)
    monkeypatch.setattr(type(session), "realm", realm)
    assert (session.a11y(WCAG, timeout=30), too_small(session)) == isolated
    assert (realm.evaluate("axe", timeout=5), session.errors(timeout=5).count) == ("ours", 0)


def test_overflow_in_quirks_mode(show):
    widths = show(Reply('<body style="margin: 0"><div style="width: 2000px">x')).eval(
        probes.OVERFLOW, timeout=5
    )
    assert (widths.scroll_width, widths.client_width) == (2000, 1440)


def test_visible_text_includes_shadow_trees_and_nothing_hidden(show):
    tree = '<template shadowrootmode="open"><style>b {}</style><p>%s</p></template>'
    session = show(
        f"<p>Shown</p><p hidden>Secret</p><x-a>{tree % 'Inside'}</x-a><x-b hidden>{tree % 'Away'}</x-b>"
    )
    assert session.eval(probes.VISIBLE_TEXT, timeout=5).split() == ["Shown", "Inside"]


def picture(session, **options):
    data = session.screenshot(**{"full_page": False, "mask": (), "timeout": 30} | options)
    return Image.open(io.BytesIO(data)).convert("RGB")


def test_a_mask_blanks_screenshots_and_is_then_taken_off(show, site):
    def visit(name):
        site["/inner"] = f'<p class="pii" style="width: 200px">{name}</p>'
        body = (
            f'<p class="pii">{name} <b style="position: absolute; top: 500px; width: 200px">{name}</b></p>'
            f'<input class="pii" value="{name}"><iframe title="Inner" src="/inner"></iframe>'
            f'<x-a><template shadowrootmode="open"><p class="pii">{name}</p></template></x-a><p>Public</p>'
        )
        return show(
            Reply(
                page(body),
                headers={"Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'"},
            )
        )

    ada = picture(visit("Ada"), mask=(".pii",))
    session = visit("Grace")
    plain = picture(session)
    assert picture(session, mask=(".pii",)).tobytes() == ada.tobytes() != plain.tobytes()
    assert picture(session).tobytes() == plain.tobytes()


def test_a_mask_that_is_no_selector_takes_no_picture(show):
    with pytest.raises(DriverError, match=r"the mask entry \.a\[\[ is not a CSS selector"):
        picture(show("Ada"), mask=(".a[[",))


def test_a_very_long_page_is_cut_off(show):
    session = show('<div style="height: 40000px">Long</div>')
    assert (picture(session).size, picture(session, full_page=True).size) == (
        (1440, 900),
        (1440, MAX_SCREENSHOT_HEIGHT),
    )


def test_a_link_is_as_large_as_what_takes_its_taps(show):
    pill = "display: inline-block; width: 90px; height: 48px"
    links = {
        "pill": f'<span style="{pill}">Map</span>',
        "padded": '<b><span style="padding: 16px">Map</span></b>',
        "drawn": "",
        "no-taps": f'<span style="{pill}; pointer-events: none">Map</span>',
        "cut-away": f'Map<span style="{pill}; position: absolute; clip: rect(0 0 0 0)"></span>',
        "tooltip": f'Map<span style="{pill}; position: absolute; margin-top: 30px">Tip</span>',
    }
    rows = (
        f'<p style="margin: 70px"><a id="{name}" href="/">{inner}</a></p>' for name, inner in links.items()
    )
    session = show(f"<style>#drawn::before {{ content: 'x'; {pill} }}</style>{''.join(rows)}")
    assert too_small(session) == ["#cut-away", "#no-taps", "#tooltip"]


def test_a_table_may_scroll_in_its_own_box_but_not_take_the_page_along(show):
    table = '<table style="width: 3000px"><tr><td>Order</table>'
    pager = "<div>Showing 1 to 2 of 2 orders <button>Next page</button></div>"
    is_overflow = {
        table + pager: False,
        f'<h2>Orders</h2><label>Filter <input></label><div role="grid"><p style="width: 3000px">Order</div>{pager}': False,
        f"<div>{table}{pager}</div>": False,
        f"<h1>Orders</h1>{table}": True,
        f"<p>{'Orders are packed each day. ' * 12}</p>{table}": True,
        f'<div style="overflow: auto">{table}</div><p style="width: 3000px">Too wide</p>': True,
    }
    session = show('<div id="pane" style="position: fixed; inset: 0; overflow: auto">Orders</div>')
    for inner, expected in is_overflow.items():
        session.realm.evaluate(f"void (document.getElementById('pane').innerHTML = {inner!r})", timeout=5)
        defects = CHECKS["horizontal-overflow"].judge(session.eval(probes.OVERFLOW, timeout=5)).defects
        assert bool(defects) is expected, inner
