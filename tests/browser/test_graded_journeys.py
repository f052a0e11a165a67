import html
import json
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import audit, stored_text, write_manifest
from uxgrill_core.driver import probes

FORM = """<form onsubmit="event.preventDefault(); const isBad = age.value > {limit}; age.ariaInvalid = isBad;
        why.hidden = !isBad; if (!isBad) location = '/done'">
    <p>For <span class="patient">Amina Okello</span></p><p>Amina Okello is due.</p>
    <label for="age">Age in months</label><input id="age" aria-errormessage="why">
    <p id="why" hidden>Enter an age from 0 to 59.</p><button>Save</button></form>"""


def test_a_page_gives_its_texts_their_parts_and_never_a_value(show):
    session = show("""<search><input aria-label="Find"></search><h1>New <b>vis</b>it</h1><p hidden>old_name</p>
        <label>Name <input value="Amina"> in full</label><input type="password" placeholder="PIN" value="1234">
        <fieldset><legend>Fever?</legend><label><input type="radio">Yes</label></fieldset>
        <input aria-label="Age" aria-invalid="true"><p role="alert">Too <i>old</i></p>
        <table><tr><th>Home<td>hh_1<td class="private">Okello</table><input type="submit" value="Save">""")
    texts = session.eval(probes.PAGE_TEXTS.given(mask=[".private"]), timeout=10).texts
    assert [f"{text.part} {text.text}".strip() for text in texts] == [
        *("text New visit", "label Name", "filled", "label in full", "label PIN", "filled"),
        *("label Fever?", "choice Yes", "label Age", "empty", "invalid", "alert Too old"),
        *("text Home", "data hh_1", "text Save"),
    ]


@pytest.mark.parametrize(("limit", "deductions"), [(59, ()), (999, ("capture_robustness",))])
def test_an_audited_journey_is_graded_and_gated(site, limit, deductions):
    site["/"], site["/done"] = FORM.format(limit=limit), '<p role="alert">Visit stored</p>'
    steps = ["fill #age 400", "click button", "fill #age 40", "click button"]
    write_manifest(site, mask=[".patient"], journeys=[{"name": "age", "steps": steps, "success": "stored"}])
    case = {
        "id": "age",
        "pdd_time_budget_seconds": 20,
        "negative_path": {"at_step": "step-1"},
        "structural_pass_criteria": ["submission_confirmed"],
    }
    Path("cases.yaml").write_text(json.dumps({"journeys": [case]}))
    folder = audit(screenshots=True).folder
    with pytest.raises(uxgrill.InputError, match="test_cases"):
        uxgrill.grade(folder)

    [item] = uxgrill.grade(folder, test_cases="cases.yaml").verdict.per_item
    assert (item.ref, item.hard_deductions, item.score == 10) == ("age@desktop", deductions, not deductions)
    assert "Okello" not in stored_text(folder)
    assert uxgrill.gate(folder).passed == (not deductions)
    Path("cases.yaml").write_text(json.dumps({"journeys": [case | {"is_smoke": True}]}))
    assert "test cases changed" in uxgrill.gate(folder).objections[-1]


def test_the_browsers_own_refusal_of_a_blank_field_counts(site):
    site["/"] = "<form><label>Age <input required></label><button>Save</button></form>"
    write_manifest(site, journeys=[{"name": "blank", "steps": ["click button"], "success": "Age"}])
    Path("cases.yaml").write_text("journeys: [{id: blank, negative_path: true}]")
    verdict = uxgrill.grade(audit(screenshots=True).folder, test_cases="cases.yaml").verdict
    assert (verdict.verdict, verdict.dimensions["capture_robustness"].score) == ("pass", 10)
    Path("cases.yaml").write_text("journeys: [{id: blank}]")
    with pytest.raises(uxgrill.InputError, match="proves nothing"):
        uxgrill.grade(audit(screenshots=True).folder, test_cases="cases.yaml")


def test_an_invalid_checkbox_is_marked_after_its_label_and_a_class_marks_an_error(show):
    session = show("""<label>Age <input value="400"></label>
        <label><input type="checkbox" aria-invalid="true"> I agree</label><div class="error-message">Tick it</div>""")
    texts = session.eval(probes.PAGE_TEXTS.given(mask=[]), timeout=10).texts
    assert [f"{text.part} {text.text}".strip() for text in texts] == [
        *("label Age", "filled", "label I agree", "invalid", "alert Tick it")
    ]


def test_frames_are_read_and_one_that_cannot_be_is_not_observed(site):
    site["/"] = "<h1>Visit</h1><button onclick=\"location = '/done'\">Save</button>"
    site["/done"] = """<p>Visit stored</p><iframe src="/inner"></iframe>
        <iframe class="patient" srcdoc="Amina Okello"></iframe>"""
    site["/inner"] = '<p>Next visit</p><iframe sandbox srcdoc="hh_size"></iframe>'
    write_manifest(
        site, mask=[".patient"], journeys=[{"name": "save", "steps": ["click button"], "success": "stored"}]
    )
    Path("cases.yaml").write_text("journeys: [{id: save}]")
    folder = audit(screenshots=True).folder
    clarity = uxgrill.grade(folder, test_cases="cases.yaml").verdict.per_item[0].dimensions["clarity"]
    assert (clarity.level, "hh_size" in clarity.reason, "Okello" in stored_text(folder)) == (1, True, False)

    forbid = """<meta http-equiv="Content-Security-Policy" content="frame-src 'none'">"""
    inner = html.escape(f'{forbid}<p>Next visit</p><iframe id="pay" src="/"></iframe>')
    site["/inner"] = f'<iframe srcdoc="{inner}"></iframe>'
    folder = audit(screenshots=True).folder
    uxgrill.grade(folder, test_cases="cases.yaml")
    assert "#pay was not read" in "\n".join(uxgrill.gate(folder).not_observed)


def test_a_page_lists_its_pictures_and_reads_the_text_of_a_drawing(show):
    session = show("""<style>img, canvas, svg, video, div { width: 300px; height: 60px; display: block }
        #tag::after { content: "Failed" } h1::after { content: "*" }</style>
        <header><img id="logo"></header><h1>Visit</h1><img id="icon" style="width: 24px; height: 24px">
        <img id="bare"><img id="photo" alt="A nurse"><img id="rule" alt=""><img class="private">
        <canvas id="board" aria-label="Board">No canvas</canvas><canvas hidden style="display: none"></canvas>
        <canvas id="chart" role="img" aria-label="Visits rose"></canvas><video id="film"></video>
        <div id="back" style="background: url(data:,)"></div><b id="tag"></b>
        <svg id="plot"><title>plot_1</title><defs><text>spare</text></defs>
        <text y="20">Per <tspan>week</tspan></text><text y="40">hh_size</text></svg>""")
    page = session.eval(probes.PAGE_TEXTS.given(mask=[".private"]), timeout=10)
    assert [text.text for text in page.texts] == ["Visit", "No canvas", "Per week", "hh_size"]
    assert [(one.selector, one.is_content, one.description) for one in page.pictures] == [
        ("#logo", False, ""),
        ("#bare", True, ""),
        ("#photo", True, "A nurse"),
        ("#rule", False, ""),
        ("#board", True, ""),
        ("#chart", True, "Visits rose"),
        *((selector, False, "") for selector in ("#film", "#back", "#tag", "#plot")),
    ]


def test_a_canvas_in_a_frame_is_not_observed_and_an_alt_text_keeps_no_masked_name(site):
    site["/"] = "<h1>Visit</h1><button onclick=\"location = '/done'\">Save</button>"
    site["/done"] = """<p>Visit stored for <b class="patient">Amina Okello</b></p>
        <img id="photo" alt="Amina Okello" style="display: block; width: 300px; height: 90px">
        <iframe srcdoc="<canvas id=board></canvas>"></iframe>"""
    write_manifest(
        site, mask=[".patient"], journeys=[{"name": "save", "steps": ["click button"], "success": "stored"}]
    )
    Path("cases.yaml").write_text("journeys: [{id: save}]")
    folder = audit(screenshots=True).folder
    uxgrill.grade(folder, test_cases="cases.yaml")
    lines = uxgrill.gate(folder).not_observed
    assert "#board was not read" in lines[0]
    assert (lines[-1].endswith(": #photo"), "Okello" in stored_text(folder)) == (True, False)


def test_the_name_of_an_icon_in_an_icon_font_is_no_text(show):
    session = show("""<p><i style="font-family: 'Material Icons'">arrow_back</i> Back</p>
        <p style="font-family: Lexicon, icons">hh_size</p>""")
    texts = session.eval(probes.PAGE_TEXTS.given(mask=[]), timeout=10).texts
    assert [text.text for text in texts] == ["Back", "hh_size"]
