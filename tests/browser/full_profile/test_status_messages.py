"""The ways in which apps announce a message, or fail to, each as one step on a real page."""

import pytest

from tests.support.audits import audit, stored_text, write_manifest
from uxgrill_core.driver import Probe
from uxgrill_core.measures.full.status_messages import unannounced
from uxgrill_core.schema.status import StepStatus

STATUS = Probe("step-status", StepStatus, {"success_lines": [], "restart": True})
FORM = '<form novalidate><label>Plot <input id="plot"></label><p id="error"></p><label>Crop <input id="crop"></label></form>'
SAVE, REFUSE = "out.textContent = 'Plot saved'", "error.textContent = 'No such plot'"
OUT = '<p id="out"></p>'
SILENT, TOLD = "silent", "told"


def add(markup):
    return f"stage.insertAdjacentHTML('beforeend', `{markup}`)"


# By name: the markup before the step, what the step does, and the verdict or a word of the doubt.
STEPS = {
    "plain": (OUT, SAVE, SILENT),
    "in pieces": (OUT, "out.innerHTML = 'Pl<a href=/>o</a>t saved'", SILENT),
    "unhidden": ('<p id="out" hidden>Plot saved</p>', "out.hidden = false", SILENT),
    "status": (f'<div role="status">{OUT}</div>', SAVE, TOLD),
    "output": ('<output id="out"></output>', SAVE, TOLD),
    "switched off": ('<p id="out" role="status" aria-live="off"></p>', SAVE, SILENT),
    "hidden region": (f'<div aria-hidden="true"><div role="status">{OUT}</div></div>', SAVE, SILENT),
    "new alert": ("", add('<p role="alert">Plot saved</p>'), TOLD),
    "new status": ("", add('<p role="status">Plot saved</p>'), "together"),
    "status filled later": ("", add('<p id="out" role="status"></p>') + f"; await pause(); {SAVE}", TOLD),
    "announcer that clears": (
        f'{OUT}<p id="say" aria-live="polite"></p>',
        f"{SAVE}; say.append('Your plot was saved.'); await pause(); say.textContent = ''",
        TOLD,
    ),
    "other announcement": (f'{OUT}<p id="say" role="status"></p>', f"{SAVE}; say.append('Done')", "else"),
    "focused": ('<p id="out" tabindex="-1"></p>', f"{SAVE}; out.focus()", TOLD),
    "new dialog": ('<dialog id="box"><p>Plot saved</p><button>OK</button></dialog>', "box.showModal()", TOLD),
    "old dialog": (f'<dialog open>{OUT}<button autofocus id="first">OK</button></dialog>', SAVE, SILENT),
    "new view": ("", add('<div><h2 id="title" tabindex="-1">Done</h2>Plot saved</div>') + "; title.focus()", TOLD),
    "new route": (OUT, f"{SAVE}; history.pushState(0, '', '/saved')", TOLD),
    "opened section": ('<button id="first" aria-expanded="false">More</button>' + OUT, f"first.ariaExpanded = true; {SAVE}", TOLD),
    "preview": (f"<textarea>Plot saved</textarea>{OUT}", SAVE, "content"),
    "suggestion": ('<p id="out" style="cursor: pointer"></p>', SAVE, "content"),
    "new row": ("<ul id=rows></ul>", "rows.innerHTML = '<li>Plot saved</li>'", "content"),
    "toast in a list": ("<ul id=rows></ul>", "rows.innerHTML = '<li class=toast>Plot saved</li>'", SILENT),
    "slotted": (
        '<p id="out"><template shadowrootmode="closed"><b role="status"><slot></slot></b></template></p>',
        SAVE,
        TOLD,
    ),
    "in a shadow root": (
        '<p id="out"><template shadowrootmode="open"></template></p>',
        "out.shadowRoot.append('Plot saved')",
        SILENT,
    ),
    "error": (FORM, REFUSE, SILENT),
    "error of another field": (FORM, f"{REFUSE}; plot.setAttribute('aria-describedby', 'error'); crop.focus()", SILENT),
    "described": (FORM, f"{REFUSE}; plot.setAttribute('aria-describedby', 'error'); plot.focus()", TOLD),
    "error message": (FORM, f"{REFUSE}; plot.setAttribute('aria-errormessage', 'error'); plot.focus()", TOLD),
    "summary": (FORM + '<p id="out" role="alert"></p>', f"{REFUSE}; out.append('There is a problem')", TOLD),
    "refused by the browser": (
        FORM.replace("novalidate", "").replace('id="plot"', "required"),
        f"{REFUSE}; document.forms[0].requestSubmit()",
        TOLD,
    ),
    "form drawn again": (FORM.replace("</p>", "No such plot</p>"), "stage.innerHTML += ''", TOLD),
    "hint": (f"<form><input>{OUT}</form>", "out.append('Plots are numbered from the gate')", TOLD),
    "red refusal": ('<form><input><p id="out" style="color: #c00"></p></form>', "out.append('Wrong plot')", SILENT),
}  # fmt: skip


def test_each_way_of_announcing_is_told_from_silence(show):
    session = show("""<div id="stage"></div><script>
      const pause = () => new Promise((done) => setTimeout(done));
      addEventListener("run", async ({ detail }) => {
        await eval(`(async () => { ${detail} })()`);
        dispatchEvent(new Event("ran"));
      })</script>""")

    def run(script):
        send = f"dispatchEvent(new CustomEvent('run', {{detail: {script!r}}}))"
        session.realm.evaluate(
            f"new Promise((done) => (addEventListener('ran', () => done()), {send}))", timeout=5
        )
        session.eval(Probe("visible-text", str), timeout=5)

    verdicts = {}
    for name, (markup, step, expected) in STEPS.items():
        run(f"stage.setHTMLUnsafe(`{markup}`); window.first?.focus()")
        session.eval(STATUS, timeout=5)
        run(step)
        status = session.eval(STATUS.given(success_lines=["Plot saved"]), timeout=5)
        doubt = next((doubt or SILENT for _, _, doubt in unannounced(status)), TOLD)
        verdicts[name] = expected if expected in doubt else doubt
    assert verdicts == {name: expected for name, (_, _, expected) in STEPS.items()}


@pytest.mark.parametrize(
    ("script", "findings"),
    [
        ("", ["journey|desktop|save"]),
        ("setTimeout(() => say.append('Plot saved'), 900)", []),
        ("alert('Plot saved')", []),
    ],
)
def test_a_journey_reports_a_silent_message_in_a_frame_and_keeps_masked_text_out(site, script, findings):
    site["/frame"] = '<p id="out" class="private"></p>'
    site["/"] = f"""<iframe id="plots" title="Plots" src="/frame"></iframe><p id="say" role="status"></p>
      <button onclick="plots.contentWindow.out.append('Plot saved'); {script}">Save</button>"""
    journey = {"name": "save", "steps": ["click Save"], "success": "Plot sav"}
    write_manifest(site, journeys=[journey], mask=[] if script else [".private"])
    result = audit(only=["status-not-announced"])
    assert [finding.locator for finding in result.run.findings] == findings
    assert result.run.record.review == ()
    assert script or "Plot saved" not in stored_text(result.folder)
