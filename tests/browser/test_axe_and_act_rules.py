"""Where axe reports what the W3C's ACT rules leave alone."""

from tests.support.audits import audit, found
from uxgrill.testing.site import Reply

FRAME = '<h1>Map</h1><iframe title=Map tabindex=-1 srcdoc="<a href=/a>Plots</a>"></iframe>'
DIALOG = "<dialog aria-label=Terms><button>Agree</button></dialog><script>document.querySelector('dialog').showModal()</script>"


def reviewed(result):
    return sorted((item.visit.name, item.check_id, item.selector) for item in result.run.record.review)


def test_a_name_that_only_writes_its_label_differently_goes_to_review(site):
    controls = {
        "short": ("Dept. of Parks", "Department of Parks"),
        "hyphen": ("E-mail us", "Email us today"),
        "spelling": ("Customise colours", "Customize colors"),
        "icon": ("<i style='font-family: Garden Icons'>spade</i>", "Dig"),
        "other": ("Send", "Submit"),
        "part": ("Plot", "Plots"),
    }
    site["/"] = "".join(
        f'<button id={id_} aria-label="{name}">{text}</button>' for id_, (text, name) in controls.items()
    )
    result = audit(site.url, only=["axe-label-content-name-mismatch"])
    assert [subject for _, subject in found(result.run.findings)] == ["#other", "#part"]
    assert [selector for *_, selector in reviewed(result)] == ["#hyphen", "#icon", "#short", "#spelling"]


def test_a_frame_behind_a_dialog_and_a_browsers_own_viewer_are_no_findings(site):
    site["/frame"], site["/dialog"] = FRAME, FRAME + DIALOG
    site["/text"] = Reply("Open from ten to four.", headers={"Content-Type": "text/plain"})
    rules = ["axe-frame-focusable-content", "axe-html-has-lang", "axe-document-title"]
    result = audit(*(f"{site.url}/{name}" for name in ("frame", "dialog", "text")), only=rules)
    assert [(one.evidence["visit"]["name"], one.check_id) for one in result.run.findings] == [
        ("/frame", rules[0])
    ]
    assert [item[:2] for item in reviewed(result)] == [("/dialog", rules[0])]
    assert {one.check_id for one in result.run.record.overruled} == set(rules)
