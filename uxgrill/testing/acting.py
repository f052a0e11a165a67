"""Contract tests for a web driver that also walks journeys and keeps sign-ins."""

from pathlib import Path

import pytest

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.settle import settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.steps import StepRunner
from uxgrill.inputs.project import Project
from uxgrill.inputs.steps import parse_step
from uxgrill.support.deadline import Deadline
from uxgrill.testing.contract import SECONDS
from uxgrill.testing.site import Reply, Site, page
from uxgrill.testing.web import WebDriverContract, await_title, show
from uxgrill_core.driver import Acting, Driver, DriverError, Identity, Session, Stateful, probes
from uxgrill_core.schema import Action, Build, By, Device, Query, Settings, Verb
from uxgrill_core.schema.manifest import Manifest

_PLAYGROUND = """
<button id="go" onclick="log('click')" ondblclick="log('dblclick')" onmouseenter="log('hover')">Go on</button>
<button hidden class="twin"></button>
<button class="twin" onclick="log('twin')" title="Twin tip" data-testid="tw">A</button>
<button aria-label="New document" onclick="log('new')">+</button>
<button onclick="if (confirm('Sure?')) log('confirmed')">Delete</button>
<span onclick="log('span')">Just some words</span>
<x-a><template shadowrootmode="open"><button id="deep" onclick="log('deep')">Deep</button></template></x-a>
<label>Town <input id="town" value="Old" placeholder="Your town" onfocus="log('focus')" oninput="log(value)"></label>
<input id="day" type="date" onchange="log(value)">
<input id="agree" type="checkbox" aria-label="Agree" onchange="log(checked)">
<select id="tea" multiple aria-label="Tea" onchange="log([...selectedOptions].map(o => o.value))">
  <option value="g">Green</option><option value="b">Black</option></select>
<input id="file" type="file" hidden onchange="log(files[0].name)">
<p id="from" onpointerdown="held = true">Drag</p><p id="to" onpointerup="held && log('drop')">Drop</p>
<div id="box" style="height: 50px; overflow: auto" onscroll="log('box ' + scrollTop)"><p style="height: 900px"></div>
<button id="slow" onclick="setTimeout(() => { late.hidden = false; slow.remove() }, 700)">Slow</button>
<p id="late" hidden>It came late</p>
<a id="link" href="/next">Next</a> <a id="blank" href="/next" target="_blank">Aside</a>
<p style="height: 3000px"></p><p id="end">End</p>
<script>
var held, log = (what) => { document.title = what };
onscroll = () => log(scrollY > 2000 ? "far" : "page " + scrollY);
</script>
"""

_RESTYLED = """
<style>label { display: block; width: 200px; margin: 12px; position: relative }</style>
<form onchange="document.title = event.target.id + ' ' + event.target.checked">
<label><input id="gone" type="checkbox" hidden>I <a href="/next">accept the whole of the</a> terms</label>
<input id="cut" type="radio" style="position: absolute; clip: rect(0 0 0 0)"><label for="cut">Tea</label>
<label><input id="under" type="checkbox"><span style="position: absolute; inset: 0">News</span></label>
<label><input id="stuck" type="checkbox" hidden onclick="return false">Stuck</label>
</form>
"""
_FRAMED = """
<p style="height: 900px"></p>
<button onclick="log('frame')">Both</button><button onclick="log('paid')">Pay</button>
<input id="card" oninput="log(value)"><input id="file" type="file" onchange="log(files[0].name)">
<label><input type="checkbox" hidden onchange="log(checked)">Keep the card</label>
<iframe srcdoc="<button onclick=&quot;parent.log('nested')&quot;>Deeper</button>"></iframe>
<script>var log = (what) => top.postMessage(what, "*")</script>
"""
_FRAMING = """
<h1>Pay the fee</h1><button onclick="document.title = 'top'">Both</button><p style="height: 2000px"></p>
<iframe src="%s" width="500" height="300" style="border: 9px solid; padding: 30px"></iframe>
<script>onmessage = (event) => { document.title = event.data }</script>
"""

# Each step, and the title that the page has after it; None where the step has no effect of its own.
_JOURNEYS: dict[str, list[tuple[str, str | None]]] = {
    "pointer": [
        ("hover 'text=Go on'", "hover"),
        ("click #go", "click"),
        ("dblclick \"//button[@id='go']\"", "dblclick"),
        ("click .twin", "twin"),
        ("click 'New document'", "new"),
        ("click 'some words'", "span"),
        ("click #deep", "deep"),
        ("click Delete", "confirmed"),
        ("drag #from #to", "drop"),
    ],
    "fields": [
        ("focus xpath=//input", "focus"),
        ("type #town ham", "Oldham"),
        ("fill #town New York", "New York"),
        ("press Control+a", None),
        ("keyboard type aB!", "aB!"),
        ("keyboard inserttext é", "aB!é"),
        ("press Backspace", "aB!"),
        ("fill #day 2026-02-01", "2026-02-01"),
        ("check #agree", "true"),
        ("check #agree", "true"),
        ("uncheck #agree", "false"),
        ("fill #tea b", "b"),
        ("select #tea g Black", "g,b"),
        ("upload #file note.txt", "note.txt"),
    ],
    "finding": [
        ("find role button click --name 'new DOC'", "new"),
        ("find label Town fill a", "a"),
        ("find placeholder 'Your town' fill b --exact", "b"),
        ("find role checkbox check", "true"),
        ("find title 'Twin tip'", "twin"),
        ("find first button", "click"),
        ("find testid tw", "twin"),
        ("find nth 3 button", "new"),
        ("find last .twin", "twin"),
    ],
    "waiting": [
        ("click #slow", None),
        ("wait #slow --state detached", None),
        ("wait --text 'came late'", None),
        ("get text #late", None),
        ("scroll down 40 -s #box", "box 40"),
        ("scroll", "page 300"),
        ("scrollintoview #end", "far"),
    ],
    "restyled": [
        ("check #gone", "gone true"),
        ("find label Tea check", "cut true"),
        ("check #under", "under true"),
        ("uncheck News", "under false"),
        ("click #under", "under true"),
    ],
    "framed": [
        ("click Both", "top"),
        ("wait --text Deeper", None),
        ("click Pay", "paid"),
        ("fill #card 42", "42"),
        ("type #card 7", "427"),
        ("press Backspace", "42"),
        ("check 'Keep the card'", "true"),
        ("upload #file note.txt", "note.txt"),
        ("find role button click --name Deeper", "nested"),
    ],
    "travelling": [
        ("click #link", "Next"),
        ("wait --url **/next", None),
        ("back", "Test"),
        ("forward", "Next"),
        ("click #on", "on"),
        ("reload", "Next"),
        ("open /", "Test"),
        ("click #link --new-tab", "Next"),
        ("open /", "Test"),
        ("click #blank", "Next"),
        ("click #on", "on"),
    ],
}


class ActingContract(WebDriverContract):
    """Tests a browser driver that also walks journeys and keeps sign-ins. Needs the fixture `driver`."""

    @pytest.mark.parametrize("journey", _JOURNEYS)
    def test_steps_do_what_they_say(
        self, session: Session, device: Device, site: Site, tmp_path: Path, journey: str
    ) -> None:
        (tmp_path / "note.txt").write_text("hello")
        site["/next"] = Reply(page("""<button id="on" onclick="document.title = 'on'">On</button>""", "Next"))
        site["/frame"] = _FRAMED
        # Another host name puts the frame on another site, and so in another process.
        framing = _FRAMING % f"http://localhost:{site.server_port}/frame"
        show(session, site, {"restyled": _RESTYLED, "framed": framing}.get(journey, _PLAYGROUND))
        project = Project(tmp_path, Manifest(site.url, Build.PROD), "")
        context = PageContext(session, project, Settings(), "", device.screen, project.redact)
        for step, title in _JOURNEYS[journey]:
            traffic = Traffic(session)
            StepRunner(context, None).perform(parse_step(step), traffic, Deadline(SECONDS))
            if title is not None:
                await_title(session, title, step)
            if journey == "travelling":
                settle(session, traffic, Deadline(SECONDS))

    def test_counting_never_fails_on_a_selector(self, opened: Session) -> None:
        assert isinstance(opened, Acting)
        cases = [(By.CSS, "button"), (By.CSS, "Buy now!"), (By.XPATH, "//["), (By.TEXT, "twin")]
        assert [opened.count(Query(*case), visible=True, timeout=SECONDS) for case in cases] == [3, 0, 0, 2]

    def test_a_covered_element_is_not_clicked(self, session: Session, site: Site) -> None:
        assert isinstance(session, Acting)
        cover = '<div id="veil" style="position: fixed; inset: 0"><p style="margin: 0; height: 99%">Ada</div>'
        show(session, site, "<button>Under</button>" + cover)
        with pytest.raises(DriverError, match=r'covers it: <div id="veil"[^>]*>$'):
            session.act(Action(Verb.CLICK, (Query(By.CSS, "button"),), mask=("p",)), timeout=3)

    def test_a_checkbox_that_stays_as_it_was_fails_the_step(self, session: Session, site: Site) -> None:
        assert isinstance(session, Acting)
        show(session, site, _RESTYLED)
        with pytest.raises(DriverError, match="did not change"):
            session.act(Action(Verb.CHECK, (Query(By.CSS, "#stuck"),)), timeout=SECONDS)

    def test_an_expectation_that_does_not_hold_fails_the_step(self, session: Session, site: Site) -> None:
        assert isinstance(session, Acting)
        show(session, site, '<input type="checkbox">')
        session.act(Action(Verb.EXPECT, (Query(By.CSS, "input"),), ("enabled",)), timeout=SECONDS)
        with pytest.raises(DriverError):
            session.act(Action(Verb.EXPECT, (Query(By.CSS, "input"),), ("checked",)), timeout=1)

    def test_a_question_is_answered_with_no_when_so_asked(self, session: Session, site: Site) -> None:
        assert isinstance(session, Acting)
        show(session, site, """<button onclick="document.title = confirm('Sure?')">Delete</button>""")
        session.act(Action(Verb.CLICK, (Query(By.CSS, "button"),), confirm=False), timeout=SECONDS)
        await_title(session, "false", "click")

    def test_a_sign_in_carries_over(
        self, driver: Driver, device: Device, session: Session, site: Site
    ) -> None:
        assert isinstance(session, Stateful)
        script = "<script>localStorage.kept = 'a'; sessionStorage.tab = 'b'</script>"
        show(session, site, Reply(page(script), headers={"Set-Cookie": "sid=c; HttpOnly"}))
        identity = Identity(site.url, session.storage_state(timeout=SECONDS))
        site.requests.clear()
        with driver.session(device, identity, timeout=SECONDS) as later:
            show(later, site, "<script>document.title = localStorage.kept + sessionStorage.tab</script>")
            assert later.eval(probes.TITLE, timeout=SECONDS).text == "ab"
        assert site.requests[0].headers["cookie"] == "sid=c"
