"""Barriers that are reported once for a page: shortcuts, changing text, and no way past the navigation."""

import pytest

pytestmark = pytest.mark.xdist_group("full-whole-page")

NAVIGATION = "<nav><a href=/a>Plots</a> <a href=/b>Rota</a></nav>"
PROSE = "<p>The gates of the garden open at ten, and there is tea in the shed."


def on_key(condition, action, body=""):
    listener = f"addEventListener('keydown', (event) => {{ if ({condition}) {action} }})"
    return f"{PROSE}<input id=search aria-label=Search><p id=help hidden>Help</p>{body}<script>{listener}</script>"


def ticking(times, body=""):
    tick = f"let n = 0; setInterval(() => n < {times} && (price.textContent = ++n), 300)"
    return f"{PROSE}<div><p>Price: <b id=price>0</b></p>{body}</div><script>{tick}</script>"


SHOW_HELP = "document.getElementById('help').hidden = false"
CASES = {
    "one-key-shortcut": {
        "bad-shows": on_key("event.key === '?'", SHOW_HELP),
        "bad-focuses": on_key("event.keyCode === 191 && !event.shiftKey", "search.focus()"),
        "bad-navigates": on_key("event.code === 'KeyN'", "location.href = '/next'"),
        "unsure-setting": on_key("event.key === '?'", SHOW_HELP, "<button>Keyboard shortcuts</button>"),
        "unsure-writes": on_key(
            "event.key === 'x'", "event.preventDefault(), fetch('/delete', {method: 'POST'})"
        ),
        "with-ctrl": on_key("event.key === 'k' && event.ctrlKey", SHOW_HELP),
        "in-a-field": on_key("event.target === search", SHOW_HELP, "<script>search.focus()</script>"),
        "notes-any-key": on_key("true", "document.body.dataset.input = 'keyboard'"),
    },
    "text-keeps-changing": {
        "bad-ticker": ticking(9999),
        "pausable": ticking(9999, "<button>Pause prices</button>"),
        "counts-up": ticking(7),
    },
    "no-way-past-navigation": {
        "bad-bare": NAVIGATION + PROSE,
        "unsure-button": f"<button>Menu</button>{NAVIGATION}{PROSE}",
        "heading": f"{NAVIGATION}<h1>Visits</h1>{PROSE}",
        "landmark": f"{NAVIGATION}<main>{PROSE}</main>",
    },
}


@pytest.mark.parametrize("check", CASES)
def test_it_finds_the_bad_pages_and_sends_the_unsure_to_review(audit_pages, check):
    audited = audit_pages(CASES[check], [check])
    assert {name: audited.sorting(name, check) for name in CASES[check]} == {
        name: (["document"] * name.startswith("bad"), ["document"] * name.startswith("unsure"))
        for name in CASES[check]
    }
    assert not audited.result.run.record.skipped
    assert not {"/next", "/delete"} & {request.target for request in audited.site.requests}
