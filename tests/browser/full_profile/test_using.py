"""The checks that hover, click and press. An element's id says what should become of it: bad, unsure or else sound."""

import pytest

from tests.support.audits import DRIVERS, driver_options, skips

pytestmark = pytest.mark.xdist_group("full-using")

STYLE = """<style>.hand { cursor: pointer; width: 9em } .tip, .menu { display: none } :hover + .tip, :hover > .menu, .fair:focus + .tip { display: block }
.veil { position: fixed; inset: 0; background: #0008 } .veil > div { background: #fff; margin: 20vh 30vw }</style>"""
TOGGLE = 'onclick="this.nextElementSibling.hidden ^= 1"'
KEEPS_TAB = "if (event.key == 'Tab') event.preventDefault();"
ESCAPES = "if (event.key == 'Escape') this.hidden = true;"


def dialog(name, keys, *, takes_focus=True, inside="<a href=/terms>Terms</a>"):
    focus = "box.querySelector('a').focus()" if takes_focus else ""
    return f"""<button id=open-{name[-3:]}-box onclick="const box = this.nextElementSibling; box.hidden = false; {focus}">Open</button>
<div class=veil id={name} hidden onkeydown="{keys}"><div>{inside}</div></div>"""


PAGES = {
    "mouse-only-control": f"""<div class=hand id=bad-toggle {TOGGLE}>Details</div><p hidden>More</p>
<div class=hand id=bad-window onclick="window.open('/chat')">Chat</div><div class=hand id=idle>Nothing</div>
<div class=hand id=unsure-request onclick="fetch('/sent', {{method: 'POST'}})">Delete</div>
<div class=hand id=card onclick="location = '/a'"><a href=/a>Card</a></div><div class=hand id=picture onclick="link.click()">Picture</div><a id=link href=/b>Link</a>
<div><span class=hand id=twin onclick="note.hidden = false">Note</span><button onclick="note.hidden = false">Show</button><p id=note hidden>Hello</div>
<label class=hand id=bad-label><input type=checkbox hidden>Remind me</label><label class=hand><input type=checkbox>Agree</label>
{dialog("box", KEEPS_TAB + ESCAPES, inside='<a href=/terms>Terms</a><span class=hand id=bad-cross onclick="box.hidden = true">X</span>')}""",
    "hover-only-content": f"""<div><a id=bad-menu href=/a>Plots</a><ul class=menu><li><a href=/north>North</a></ul></div>
<p><span id=bad-tip>Fee</span><span class=tip>It covers tea.</span></p><p><button class=fair>Tools</button><span class=tip>Bring gloves.</span></p>
<div><button id=keyed onclick="this.nextElementSibling.style.display = 'block'">Seasons</button><ul class=menu><li><a href=/spring>Spring</a></ul></div>
<style>.md\\:hover\\:flex:hover, [title=":hover"], .lg\\:hover {{ display: flex }} .row input {{ opacity: 0 }} .row:hover input, .row input:focus {{ opacity: 1 }}</style>
<div class=row>{"<a href=/row>Row</a> " * 9}<input type=checkbox aria-label=Select></div><div class=flyout hidden>Actions</div>
<div><b id=twin>Fees</b><ul class=menu><li><a href=/a>Plots</a></ul></div>
<p><span id=bad-script onmouseenter="t.hidden = false" onmouseleave="t.hidden = true">Gate</span> or door<span id=t hidden>Ask Ann.</span></p>""",
    "dialog-focus": dialog("bad-behind", KEEPS_TAB + ESCAPES, takes_focus=False)
    + dialog("bad-leaky", ESCAPES)
    + dialog("bad-stuck", KEEPS_TAB)
    + dialog("sound", KEEPS_TAB + ESCAPES)
    + dialog("buttoned", KEEPS_TAB, inside='<a href=# onclick="buttoned.hidden = true">Close</a>')
    + f"""<button id=more aria-expanded=false {TOGGLE}>More</button><div hidden style="position: absolute"><a href=/a>Help</a></div>
<button id=save {TOGGLE}>Save</button><div hidden role=status style="position: fixed; inset: 40%"><a href=/undo>Undo</a></div>""",
    "control-ignores-key": f"""<a id=bad-link role=button href=/next>Next</a><div id=bad-box role=checkbox tabindex=0 onclick="ariaChecked = true">Stool</div>
<div id=bad-enter role=button tabindex=0 {TOGGLE} onkeydown="event.key == ' ' && click()">Half</div><p hidden>Shown</p>
<div id=whole role=button tabindex=0 {TOGGLE} onkeydown="/^( |Enter)$/.test(event.key) && click()">Whole</div><p hidden>Shown</p>
<div id=idle role=button tabindex=0>Idle</div><div id=unsure-request role=switch tabindex=0 onclick="fetch('/sent')">Alerts</div>
<div role=tablist><button id=bad-tab role=tab aria-selected=true>One</button><button role=tab tabindex=-1 onclick="ariaSelected = true">Two</button></div>""",
    "change-on-input": """<select id=bad-select onchange="location = '/sent'"><option>A<option>B</select><input id=bad-focus onfocus="window.open('/sent')">
<form action=/sent><input type=radio name=r id=bad-radio checked><input type=radio name=r onchange="setTimeout(() => form.submit(), 100)"></form>
<select onchange="history.replaceState(0, '', '?kind=' + value)"><option>A<option>B</select>
<select id=unsure-request onchange="fetch('/sent')"><option>A<option>B</select>""",
}
TOGETHER = f"""{STYLE}<div class=hand id=bad-toggle {TOGGLE}>Details</div><p hidden>More</p><p><span id=bad-tip>Fee</span><span class=tip>It covers tea.</span></p>
<a id=bad-link role=button href=/sent>Next</a><select id=bad-select onchange="location = '/sent'"><option>A<option>B</select>{dialog("bad-leaky", ESCAPES)}"""
FOUND_TOGETHER = [
    ("change-on-input", "#bad-select"),
    ("control-ignores-key", "#bad-link"),
    ("dialog-focus", "#bad-leaky"),
    ("hover-only-content", "#bad-tip"),
    ("mouse-only-control", "#bad-toggle"),
]


def sent(run):
    return [seen.target for seen in run.site.requests if seen.target.startswith(("/sent", "/chat", "/next"))]


@pytest.mark.parametrize("check", PAGES)
def test_it_finds_the_bad_and_sends_the_unsure_to_review(audit_pages, check):
    run = audit_pages({check: STYLE + PAGES[check]}, [check])
    assert run.sorting(check, check) == run.expected(PAGES[check])
    assert (skips(run.result), sent(run)) == ([], [])


@pytest.mark.parametrize("driver", DRIVERS)
def test_every_driver_finds_the_same_among_all_five(audit_pages, driver):
    run = audit_pages({"all": TOGETHER}, list(PAGES), **driver_options(driver))
    assert (run.found("all"), skips(run.result), sent(run)) == (FOUND_TOGETHER, [], [])


def test_a_clock_is_not_taken_for_the_effect_of_a_click(audit_pages):
    clock = "<main><p id=c></p></main><script>setInterval(() => c.textContent = Date.now(), 30)</script>"
    run = audit_pages(
        {"clock": f"{STYLE}<p><span class=hand>Nothing</span></p>{clock}"}, ["mouse-only-control"]
    )
    assert (run.found("clock"), run.review("clock")) == ([], [])
