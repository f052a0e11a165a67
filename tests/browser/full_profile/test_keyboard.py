import pytest

from tests.support.audits import DRIVERS, driver_options, skips
from uxgrill.collect.full_profile import keyboard

pytestmark = pytest.mark.xdist_group("full-keyboard")

TRAP, STANDARD = "keyboard-trap", "keyboard-trap-standard-keys"
HIDDEN, COVERED, SKIP = "focus-not-visible", "focus-obscured", "no-skip-to-content"
LINK = '<a href="/elsewhere">Elsewhere</a>'
LINKS = "".join(f'<p><a href="/to/{word}">{word}</a></p>' for word in ("oak", "elm", "ash", "fir") * 12)
HOLD = 'onblur="setTimeout(() => this.focus(), {})"'
CYCLE = """<div id=box onkeydown="if (event.key == 'Tab' && !window.free) {{ event.preventDefault(); (event.target == one ? two : one).focus() }}
else if ({exit}) window.free = true"><button id=one>One</button><button id=two>Two</button></div>"""
TEXT = "<p>The river rises in the hills and reaches the sea after ninety miles.</p>"
NAV = '<nav><a href="/a">Rivers</a> <a href="/b">Lakes</a></nav>'

TRAPS = {
    "free": (
        f"{LINK}<input type=date aria-label=Day><iframe title=F srcdoc='<button>A</button><button>B</button>'></iframe>{LINK}",
        [],
    ),
    "held": (f"{LINK}<button id=one {HOLD.format(10)}>One</button>{LINK}", [TRAP, STANDARD]),
    "held-late-in-a-long-page": (
        f"{LINKS}<button id=one {HOLD.format(150)}>One</button>{LINKS}",
        [TRAP, STANDARD],
    ),
    "one-way": (
        f"""{LINK}<button id=one onkeydown="event.key == 'Tab' && !event.shiftKey && event.preventDefault()">One</button>{LINK}""",
        [STANDARD],
    ),
    "escape": (LINK + CYCLE.format(exit="event.key == 'Escape'") + LINK, []),
    "explained": (
        "<p>To leave the tool, press Alt + Q.</p>" + CYCLE.format(exit="event.altKey && event.key == 'q'"),
        [STANDARD],
    ),
    "wrongly-explained": (
        "<p>To leave the tool, press Alt + Q.</p>" + CYCLE.format(exit="false"),
        [TRAP, STANDARD],
    ),
    "in-a-form": (
        f"""<form method=post action=/sent>{CYCLE.format(exit="false")}</form>""",
        [TRAP, STANDARD],
    ),
    "asks-the-app": (f"""<div onclick="fetch('/sent')">{CYCLE.format(exit="false")}</div>""", []),
    "in-a-shadow-root": (
        f"<div><template shadowrootmode=open>{LINK}<button id=one {HOLD.format(10)}>One</button>{LINK}</template></div>",
        [TRAP, STANDARD],
    ),
    "native-modal": (
        f"{LINK}<dialog id=d><button>One</button><button>Two</button></dialog><script>d.showModal()</script>",
        [],
    ),
}

NO_RING = "<style>:focus { outline: none }</style>"
LOOKS = {
    "bare": (f"{NO_RING}<a id=one href=/a>One</a>", [(HIDDEN, "#one")]),
    "white-ring-on-white": (
        "<style>:focus { outline: 2px solid #fff }</style><a id=one href=/a>One</a>",
        [(HIDDEN, "#one")],
    ),
    "ring-clipped-away": (
        "<div style='overflow: hidden; width: 90px'><a id=one href=/a style='display: block; outline-offset: 4px'>One</a></div>",
        [(HIDDEN, "#one")],
    ),
    "off-screen": ("<a id=one href=/a style='position: fixed; left: -300px'>One</a>", [(HIDDEN, "#one")]),
    "beside-a-spinner": (
        f"{NO_RING}<style>@keyframes s {{ to {{ rotate: 1turn }} }}</style><p style='animation: s 1s infinite'>Busy</p><a id=one href=/a>One</a>",
        [(HIDDEN, "#one")],
    ),
    "beside-a-clock": (
        f"{NO_RING}<p id=c style='height: 200px'></p><script>setInterval(() => c.textContent = Date.now(), 20)</script><a id=one href=/a>One</a>",
        [],
    ),
    "slow-and-elsewhere": (
        f"{NO_RING}<style>p {{ transition: 5s 2s }} :has(a:focus-visible) p {{ background: gold }}</style><a href=/a>One</a><p>Mark</p>",
        [],
    ),
    "hidden-input": (
        "<style>input { opacity: 0; position: absolute } :focus + label { outline: 2px solid }</style><input id=c type=checkbox><label for=c>Agree</label>",
        [],
    ),
    "caret": (f"{NO_RING}<input aria-label=Town>", []),
    "hidden-caret": (
        f"{NO_RING}<input id=one aria-label=Town style='caret-color: transparent'>",
        [(HIDDEN, "#one")],
    ),
    "panel-that-stays": (
        f"""{NO_RING}<input aria-label=Town style='caret-color: transparent' onfocus="setTimeout(() => p.hidden = false, 30)"
        onkeydown="p.hidden = true"><p id=p hidden>Type to search</p>""",
        [],
    ),
    "under-a-bar": (
        f"<a id=one href=/a>One</a><p style='height: 300px'></p>{LINK}<div style='position: fixed; inset: 0 0 auto; height: 99px; background: navy'></div>",
        [(COVERED, "#one")],
    ),
    "under-glass": ("<a href=/a>One</a><div style='position: fixed; inset: 0; background: #0002'></div>", []),
    "under-a-notice": (
        """<a href=/a>One</a><p style='margin-top: 300px'>Rivers</p><div id=n style='position: fixed; inset: 0 0 auto; height: 99px; background: navy'></div><script>onkeydown = (e) => e.key == 'Escape' && n.remove()</script>""",
        [],
    ),
}

SKIPS = {
    "no-link": (f"{NAV}<main>{TEXT}</main>", True),
    "link": (
        f'<a href="#m" style="position: absolute; left: -999px">Go</a>{NAV}<main id=m>{TEXT}</main>',
        False,
    ),
    "dead-link": (f'<a href="#gone">Skip to content</a>{NAV}<main>{TEXT}</main>', True),
    "link-that-only-scrolls": (
        f'<a href="#m" onclick="m.scrollIntoView(); return false">Skip</a>{NAV}<main id=m>{TEXT}</main>',
        True,
    ),
    "scripted-link": (
        f"""<span role=link tabindex=0 onkeyup="if (event.key == 'Enter') location.hash = 'm'">Go</span>{NAV}<div id=m>{TEXT}</div>""",
        False,
    ),
    "link-inside-the-content": (f'{NAV}<main><h1 id=t><a href="#t">Rivers</a></h1>{TEXT}</main>', True),
    "navigation-last": (f"<main>{TEXT}</main>{NAV}", False),
}


@pytest.fixture(scope="module")
def traps(audit_pages):
    return audit_pages({name: body for name, (body, _) in TRAPS.items()}, [TRAP, STANDARD])


@pytest.fixture(scope="module")
def looks(audit_pages):
    return audit_pages({name: body for name, (body, _) in LOOKS.items()}, [HIDDEN, COVERED])


@pytest.fixture(scope="module")
def skip_links(audit_pages):
    return audit_pages({name: body for name, (body, _) in SKIPS.items()}, [SKIP])


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_is_named_by_its_first_element(traps, name):
    assert [(check, subject[-4:]) for check, subject in traps.found(name)] == [
        (check, "#one") for check in TRAPS[name][1]
    ]


def test_a_trap_whose_keys_asked_the_app_is_left_for_review(traps):
    assert {check for check, _ in traps.review("asks-the-app")} == {TRAP, STANDARD}


def test_the_keys_tried_in_a_trap_send_no_form_and_follow_no_link(traps):
    assert not skips(traps.result)
    assert {
        (seen.method, seen.target) for seen in traps.site.requests if seen.target in ("/sent", "/elsewhere")
    } == set()


@pytest.mark.parametrize("name", LOOKS)
def test_what_shows_of_the_focus(looks, name):
    assert looks.found(name) == LOOKS[name][1]
    assert not skips(looks.result)


@pytest.mark.parametrize("name", ["under-a-bar", "beside-a-clock"])
def test_a_stop_whose_pictures_cannot_tell_is_left_for_review(looks, name):
    assert looks.review(name) == [(HIDDEN, "#one")]


def test_a_frame_of_another_origin_that_keeps_the_focus_is_left_for_review(audit_pages, other_site):
    other_site["/"], other_site["/held"] = LINK, "<button onkeydown='return false'>One</button>"
    pages = {
        name: f"{LINK}<iframe id=frame title=F src='{other_site.url}/{path}'></iframe>{LINK}"
        for name, path in (("free", ""), ("held", "held"))
    }
    run = audit_pages(pages, [TRAP])
    assert (run.result.run.findings, run.review("free")) == ((), [])
    assert (TRAP, "#frame") in run.review("held")


@pytest.mark.parametrize("name", SKIPS)
def test_a_skip_link_has_to_lead_past_the_navigation(skip_links, name):
    assert skip_links.found(name) == [(SKIP, "document")] * SKIPS[name][1]


def test_a_skip_link_leaves_no_tab_stop_behind_for_the_next_check(audit_pages):
    link = """<a href="#m" onclick="m.tabIndex = 0">Skip</a>"""
    run = audit_pages(
        {"page": f"{link}{NAV}<main id=m tabindex=-1 style='outline: 0'>{TEXT}</main>"}, [SKIP, HIDDEN]
    )
    assert run.found("page") == []


def test_a_walk_that_is_cut_short_says_so_and_keeps_its_findings(audit_pages, monkeypatch):
    monkeypatch.setattr(keyboard, "MAX_STOPS", 10)
    run = audit_pages({"long": f"<a id=one href=/a style='outline: none'>One</a>{LINKS}"}, [HIDDEN, TRAP])
    assert run.found("long") == [(HIDDEN, "#one")]
    assert run.result.exit_code == 3
    assert all(
        "the first 10 tab stops and the last 10" in skip.detail for skip in run.result.run.record.skipped
    )
    assert run.review("long") == [(HIDDEN, "document"), (TRAP, "document")]


@pytest.mark.parametrize("driver", DRIVERS[1:])
def test_the_other_drivers_find_the_same(audit_pages, driver):
    body = f"""{NAV}<main><a id=bare href=/a style='outline: none'>Bare</a>
    <p id=pale style='color: #999; background: linear-gradient(#fff, #eee); width: 500px'>Pale words</p>
    <div id=cut style='height: 30px; width: 50vw; overflow: hidden'>{TEXT[3:-4]}</div>
    <form method=post action=/posted><button id=one {HOLD.format(10)}>One</button></form>{LINK}</main>"""
    run = audit_pages(
        {"all": body},
        [],
        profile="full",
        off=["axe-violations", "target-size-floor"],
        **driver_options(driver),
    )
    assert run.found("all") == [
        (HIDDEN, "#bare"),
        (TRAP, "#one"),
        (STANDARD, "#one"),
        (SKIP, "document"),
        ("reflow-320", "document"),
        ("text-clipped-at-zoom", "#cut"),
        ("text-contrast-rendered", "#pale"),
    ]
    assert not [seen for seen in run.site.requests if seen.method == "POST"]
