import zipfile
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import run_cli
from tests.support.commcare_apps import Ask, app_files, write_ccz, xform
from uxgrill.commands.evaluate import reevaluate
from uxgrill.inputs import ccz as limits
from uxgrill.inputs.ccz import read_app

FORM = xform(
    Ask("child", None, Ask("age", {"en": "âge_mois <b>x</b>", "fra": "age_mois &lt;script>"})),
    languages=("en", "fra"),
)
FILES = app_files({"visit": FORM})
FIRST = "modules-0/forms-0.xml"


def test_a_zip_a_folder_and_a_form_read_alike_however_they_were_saved():
    clean = read_app(write_ccz(FILES)).forms
    saved = {
        f"My app/{name}": b"\xef\xbb\xbf\r\n" + text.replace("\n", "\r\n").encode()
        for name, text in FILES.items()
    }
    by_hand = write_ccz({"My app/": "", "__MACOSX/My app/._suite.xml": b"\0", **saved}, "APP.CCZ")
    with zipfile.ZipFile(by_hand) as archive:
        archive.extractall("unpacked")
    assert read_app(by_hand).forms == read_app(Path("unpacked")).forms == clean
    assert read_app(Path("unpacked/My app", FIRST)).forms[0].questions == clean[0].questions
    assert [question.path for question in clean[0].questions] == ["/data/child/age"]


def test_a_control_may_name_its_node_by_its_bind_or_inside_a_repeat():
    body = '<input bind="n"/><group ref="goat"><repeat nodeset="goat"><input ref="./tag"/></repeat></group>'
    Path("f.xml").write_text(
        xform(Ask("count", control=None))
        .replace("<itext>", '<bind id="n" nodeset="count" type="xsd:int"/><itext>')
        .replace("<h:body>", f"<h:body>{body}")
    )
    questions = read_app(Path("f.xml")).forms[0].questions
    assert [(one.path, one.data_type) for one in questions] == [
        ("/data/count", "int"),
        ("/data/goat/tag", ""),
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"readme.txt": ""}, "holds no forms"),
        ({"suite.xml": FILES["suite.xml"]}, f"{FIRST}: is listed in suite.xml, and missing"),
        (FILES | {FIRST: FORM[:-30]}, f"{FIRST}:4: is not well-formed XML"),
        (FILES | {FIRST: "<html><body/></html>"}, f"{FIRST}: is not an XForm"),
        (FILES | {FIRST: f'<!DOCTYPE a [<!ENTITY b "c">]>{FORM}'}, "has a DOCTYPE"),
        (FILES | {FIRST: FORM.replace(' xmlns="urn:visit"', "")}, "no xmlns of its own"),
        (
            FILES | {FIRST: FORM.replace("<h:body>", "<h:body>" + "<group>" * 200 + "</group>" * 200)},
            "nests groups",
        ),
        (FILES | {FIRST: " " * (limits.MAX_XML_BYTES + 1)}, "larger than the limit"),
        (FILES | {FIRST: FORM.replace("<age>", "<a>" * 5000 + "</a>" * 5000 + "<age>")}, "past the limit"),
        (FILES | {FIRST: FORM.replace('ref="age"', 'ref="age = "')}, 'the input for "age = " names no path'),
        (app_files({"visit": FORM, "twin": xform()}), f"has the same xmlns as {FIRST}"),
        ({"a/suite.xml": "", "b/suite.xml": ""}, "holds several apps"),
    ],
)
def test_a_faulty_app_is_refused_by_name_and_leaves_no_run(files, message):
    with pytest.raises(uxgrill.InputError, match=f"app.ccz: .*{message}"):
        uxgrill.audit(app=write_ccz(files), out="out")
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "damage", [lambda data: data[:200], lambda data: data[:80] + b"\xff" * 20 + data[100:]]
)
def test_a_damaged_zip_is_refused_by_name(damage):
    path = write_ccz(FILES)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(uxgrill.InputError, match=r"app\.ccz: .*is cut short, damaged"):
        read_app(path)


@pytest.mark.parametrize("limit", ["MAX_CCZ_BYTES", "MAX_ENTRIES", "MAX_UNPACKED_BYTES", "MAX_ALL_XML_BYTES"])
def test_each_limit_holds(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(uxgrill.InputError, match="the limit of"):
        read_app(write_ccz(FILES))


@pytest.mark.parametrize(
    "options",
    [{"urls": "http://localhost"}, {"dumps": "a.xml"}, {"viewports": "mobile"}, {"only": "axe-label"}],
)
def test_options_of_other_audits_are_refused(options):
    with pytest.raises(uxgrill.InputError):
        uxgrill.audit(app=write_ccz(FILES), **options)


def test_the_run_is_an_ordinary_one_whose_report_shows_each_question_in_its_form():
    done = run_cli("audit", "--app", write_ccz(FILES), "--out", "out", "--format", "text")
    assert (done.returncode, "form-label-is-code" in done.stdout) == (1, True)
    page = Path("out/report.html").read_text()
    shown = page[page.index('id="findings"') :]
    places = [
        shown.index(text)
        for text in ("Menu visit", "Form visit", "#form/child/age", "âge_mois x", "age_mois &lt;script&gt;")
    ]
    assert places == sorted(places)
    assert reevaluate(Path("out"), Path("again")).findings == uxgrill.load_run("out").findings
    assert "has no screenshots" in run_cli("review", "out").stderr
    assert uxgrill.audit(app="app.ccz", off="form-label-is-code").passed


def messages(*questions, model="", body=""):
    """The high findings of a form with more XML in its model and its body."""
    form = xform(*questions).replace("<itext>", f"{model}<itext>").replace("</h:body>", f"{body}</h:body>")
    Path("f.xml").write_text(form)
    findings = uxgrill.audit(app="f.xml").run.findings
    return [one.message for one in findings if one.severity == "high"]


@pytest.mark.parametrize(
    ("model", "body", "role"),
    [
        ('<setvalue event="xforms-ready" ref="/data/a" value="../gone"/>', "", "Default Value"),
        ('<bind nodeset="a" required="../gone = 1"/>', "", "Required field"),
        ("", '<repeat nodeset="a" jr:count="gone"/>', "Repeat Count"),
        ("", '<select ref="a"><label>A</label><itemset nodeset="../gone"/></select>', "Lookup Table Filter"),
        ("", '<input ref="a"><label>Is <output ref="../gone"/> ill?</label></input>', "Display Text in en"),
    ],
)
def test_references_are_checked_wherever_a_form_has_them(model, body, role):
    expected = f"the {role} refers to #form/gone, which the form does not have"
    assert messages(Ask("a", control=None), model=model, body=body) == [expected]


def test_the_bind_of_a_node_that_does_not_exist_is_ignored():
    assert messages(Ask("a"), model='<bind nodeset="old" calculate="../gone"/>') == []


@pytest.mark.parametrize(
    ("model", "count"),
    [
        ("", 1),
        ('<setvalue event="xforms-ready" ref="/data/a">yes</setvalue>', 0),
        ('<bind nodeset="a" jr:preload="property"/>', 0),
        ('<intent><response key="result" ref="/data/a"/></intent>', 0),
    ],
)
def test_a_node_that_something_fills_may_have_any_value(model, count):
    assert len(messages(Ask("a", control=None), Ask("b", relevant="../a = 'yes'"), model=model)) == count


@pytest.mark.parametrize(
    ("label", "attribute", "caption", "count"),
    [
        ("", "", "", 1),
        ("<label>goat</label>", "", "", 0),
        ("", 'jr:count="/data/n"', "", 0),
        ("", "", "<jr:addCaption>One more goat?</jr:addCaption>", 0),
    ],
)
def test_a_repeat_needs_a_label_if_commcare_asks_for_another_row(label, attribute, caption, count):
    question = '<input ref="tag"><label>Tag</label></input>'
    body = f'<group>{label}<repeat nodeset="goat" {attribute}>{caption}{question}</repeat></group>'
    form = xform(Ask("n")).replace("<n>", "<goat><tag/></goat><n>").replace("</h:body>", f"{body}</h:body>")
    Path("f.xml").write_text(form)
    assert len(uxgrill.audit(app="f.xml").run.findings) == count


def test_an_odk_form_is_known_by_its_id():
    form = xform(Ask("a")).replace('xmlns="urn:visit"', 'id="visit"')
    Path("f.xml").write_text(form)
    assert read_app(Path("f.xml")).forms[0].xmlns == "visit"


USER = "instance('commcaresession')/session/user/data"
LISTED = '<command id="m0-f0"/>'
PUSH = '<entry><stack><create><command value="{}"/></create></stack></entry>'


@pytest.mark.parametrize(
    ("menus", "is_hidden"),
    [
        (f'<menu id="m0" relevant="1=2">{LISTED}</menu>', True),
        ('<menu id="m0"><command id="m0-f0" relevant="false()"/></menu>', True),
        (f'<menu id="m0" root="m1">{LISTED}</menu><menu id="m1" relevant="false()"/>', True),
        (f"""<menu id="m0" relevant="count({USER}/level) and {USER}/level = 'dev'">{LISTED}</menu>""", True),
        (f"""<menu id="m0" relevant="{USER}/is_test = 'yes'">{LISTED}</menu>""", True),
        (f"""<menu id="m0" relevant="{USER}/level = 'dev' or today()">{LISTED}</menu>""", False),
        (f"""<menu id="m0" relevant="instance('casedb')/case/type = 'test'">{LISTED}</menu>""", False),
        (f'<menu id="m0" root="m1">{LISTED}</menu><menu id="m1"/>', False),
        (f'<menu id="m0" relevant="false()">{LISTED}</menu><menu id="root">{LISTED}</menu>', False),
        (f'<menu id="m0" relevant="false() (">{LISTED}</menu>', False),
        (f'<menu id="m0" relevant="false()">{LISTED}</menu>' + PUSH.format("'m0-f0'"), False),
        (f'<menu id="m0" relevant="false()">{LISTED}</menu>' + PUSH.format("/data/next"), False),
        ("", False),
    ],
)
def test_a_form_is_hidden_only_if_no_worker_can_get_to_it(menus, is_hidden):
    suite = FILES["suite.xml"].partition("<menu")[0] + f"{menus}</suite>"
    assert read_app(write_ccz(FILES | {"suite.xml": suite})).forms[0].is_hidden is is_hidden


def test_the_report_shows_hidden_values_and_does_not_call_a_hidden_form_clean():
    broken = xform(Ask("sum", control=None, calculate="../gone + '<b>'"), name="sums")
    files = app_files({"visit": FORM, "sums": broken})
    files["suite.xml"] = files["suite.xml"].replace('<menu id="m0"', '<menu id="m0" relevant="false()"')
    uxgrill.audit(app=write_ccz(files), out="out")
    page = Path("out/report.html").read_text()
    assert all(text in page for text in ("Not judged", "#form/sum", "&lt;b&gt;"))
    assert "Nothing found" not in page
