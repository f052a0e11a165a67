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
        xform()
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
