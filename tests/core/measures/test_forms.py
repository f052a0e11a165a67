"""The checks of a CommCare app's forms."""

import pytest

import uxgrill
from tests.support.commcare_apps import Ask, app_files, write_ccz, xform

BOTH = ("en", "fra")
TRANSLATED = Ask("name", {"en": "Name of the herder", "fra": "Nom du berger"})
COAT, LOST = "jr://file/commcare/image/coat.png", "jr://file/commcare/audio/lost.mp3"
MEDIA = {"commcare/image/coat.png": b"png"}
BREEDS = {"boer": "Boer", "other": "Other"}
ACCURACY = '<profile><property key="cc-gps-widget-acceptable-accuracy" value="{}"/></profile>'


def audit(*questions, languages=("en",), more=None, **options):
    return uxgrill.audit(
        app=write_ccz(app_files({"visit": xform(*questions, languages=languages)}, more)), **options
    )


def found(*questions, **options):
    findings = audit(*questions, **options).run.findings
    return [
        f"{f.check_id.removeprefix('form-')} {f.locator.removeprefix('urn:visit|form|/data/')}"
        for f in findings
    ]


def test_labels_that_are_missing():
    assert found(
        Ask("a", None),
        Ask("b", {"en": " "}, control="trigger"),
        Ask("c", choices={"x": None, "y": ""}),
        Ask("picture", {"en": {"image": COAT}}),
        Ask("markdown", {"en": {"markdown": "**Age**"}}),
        Ask("output", '<output value="/data/a"/>'),
        Ask("group", None, Ask("inner")),
        Ask("heading", None, choices={"x": "Yes"}, looks="label"),
        Ask("row", choices={"x": None}, looks="list-nolabel"),
        Ask("hidden", control=None),
    ) == ["label-missing a", "label-missing b", "label-missing c"]


@pytest.mark.parametrize("never", ["false()", " false ( ) ", "1 = 2", "/data/x = 1 and false()"])
def test_a_question_that_is_never_shown_is_not_judged(never):
    group = Ask("old", None, Ask("a", None), relevant=never)
    shown = Ask("b", None, relevant="/data/x = 1 or /data/y and false()")
    assert found(Ask("x"), Ask("y"), group, shown) == ["label-missing b"]


def test_labels_that_are_code():
    plain = ("age", "SpO2", "Write to a_b@example.org", 'Is <output value="/data/hh_size"/> right?', "Yes/No")
    assert found(
        Ask("a", "Give the **hh_size**."),
        Ask("b", "question7"),
        Ask("c", choices={"x": "opt_yes"}),
        Ask("q3", "q3"),
        Ask("age", "age", choices={"B12": "B12"}),
        Ask("hh_size", control=None),
        *(Ask(f"plain{n}", text) for n, text in enumerate(plain)),
    ) == [f"label-is-code {name}" for name in ("a", "b", "c", "q3")]


def test_constraints_and_numbers():
    bounded = {"type": "xsd:int", "constraint": ". > 0"}
    assert found(
        Ask("a", **bounded),
        Ask("b", alert={"fra": "Trop bas"}, **bounded),
        Ask("c", type="xsd:double"),
        Ask("d", type="int", constraint="true()"),
        Ask("e", type="long", vellum_constraint=". > 0"),
        Ask("alert", alert={"en": "Too low"}, **bounded),
        Ask("inline", jr_constraintMsg="Too low", **bounded),
        Ask("shown", type="xsd:int", readonly="true()"),
        Ask("sum", type="xsd:int", control=None),
        Ask("phone", type="xsd:string", looks="numeric"),
        languages=BOTH,
    ) == [
        "constraint-no-message a",
        "constraint-no-message b",
        *(f"number-unbounded {name}" for name in "cde"),
    ]


def test_translations():
    beside = {"": "Colour of the coat", "image": COAT}
    assert found(
        TRANSLATED,
        Ask("a", {"en": "Goats"}),
        Ask("b", {"en": "", "fra": "Chèvres"}),
        Ask("c", dict.fromkeys(BOTH, "How many goats?")),
        Ask("d", {"en": beside, "fra": {"image": COAT}}),
        Ask("e", "OK", choices={"x": {"en": "Boer"}}),
        Ask("short", dict.fromkeys(BOTH, "MUAC (cm) 1 - 2")),
        Ask("spoken", {"en": "Goats", "fra": {"audio": LOST}}),
        languages=BOTH,
    ) == [f"translation-missing {name}" for name in "abcde"]


def test_a_form_that_is_all_a_copy_is_one_case_for_review_if_the_app_is_translated():
    copy = xform(
        *(Ask(name, dict.fromkeys(BOTH, "How many goats?")) for name in "ab"), name="copy", languages=BOTH
    )
    alone = uxgrill.audit(app=write_ccz(app_files({"copy": copy}))).run
    beside = uxgrill.audit(
        app=write_ccz(app_files({"copy": copy, "visit": xform(TRANSLATED, languages=BOTH)}))
    ).run
    assert (alone.findings, alone.review, beside.findings) == ((), (), ())
    assert [(item.locator, "fra" in item.reason) for item in beside.review] == [
        ("urn:copy|form|document", True)
    ]


def test_media():
    questions = (Ask("a", {"en": {"": "Listen", "audio": LOST}}), Ask("there", {"en": {"image": COAT}}))
    lazy = '<suite><media><resource lazy="true"><location authority="local">./commcare/audio/lost.mp3</location></resource></media></suite>'
    assert found(*questions, more=MEDIA) == ["media-missing a"]
    assert found(*questions, more=MEDIA | {"media_suite.xml": lazy}) == []


def test_locations():
    fix, said = {"type": "geopoint"}, {"alert": "Wait for a better fix"}
    questions = (
        Ask("a", **fix),
        Ask("copy", control=None, calculate="selected-at(/data/a, 3)"),
        Ask("b", constraint="selected-at(., 0) > 0", **fix, **said),
        Ask("own", constraint="number(selected-at(.,3)) < 30", **fix, **said),
        Ask("pen", **fix),
        Ask("metres", control=None, calculate="if(../pen = '', 0, selected-at(../pen, 3))"),
        Ask("stop", control="trigger", relevant="/data/metres > 30", constraint="false()", **said),
    )
    both = ["location-no-accuracy a", "location-no-accuracy b"]
    assert found(*questions) == found(*questions, more={"profile.ccpr": ACCURACY.format(25)}) == both


def test_other():
    assert found(
        Ask("before", relevant="/data/a = 'other'"),
        Ask("a", choices=BREEDS),
        Ask("b", choices={"96": "Autre (préciser)"}),
        Ask("wrong", relevant="/data/b != 9"),
        Ask("asked", choices=BREEDS),
        Ask("group", None, Ask("which"), relevant='selected(../asked, "other")'),
        Ask("coded", choices={"96": "Other"}),
        Ask("flag", control=None, calculate="/data/coded = 96"),
        Ask("what", relevant="/data/flag"),
        Ask("sex", choices={"1": "Male", "2": "Female", "3": "Other"}),
        Ask("kin", choices={"mother": "Mother", "relative": "Other relative"}),
    ) == ["other-not-specified a", "other-not-specified b"]


def test_evidence_names_the_form_the_menu_and_the_languages():
    result = audit(
        Ask("size", {"en": "Household size", "fra": "hh_size"}, type="xsd:date"),
        languages=BOTH,
    )
    (finding,) = result.run.findings
    assert [finding.evidence[key] for key in ("form", "menu", "file", "languages", "questionType", "labels")] == [
        "Form visit", "Menu visit", "modules-0/forms-0.xml", ["fra"], "Date", {"en": "Household size", "fra": "hh_size"},
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("after", "options", "counts"),
    [
        (
            {"en": {"": "Listen to it", "image": COAT}, "fra": "Écoutez"},
            {"languages": BOTH, "more": MEDIA},
            (2, 0),
        ),
        ({"en": {"": "Listen to it", "audio": LOST}}, {}, (0, 2)),
    ],
)
def test_dropping_a_language_or_all_media_fixes_nothing(after, options, counts):
    audit(TRANSLATED, Ask("a", {"en": {"": "Listen to it", "audio": LOST}}), languages=BOTH, more=MEDIA)
    uxgrill.save_baseline(file="accepted.jsonl")
    comparison = audit(Ask("a", after), baseline="accepted.jsonl", **options).comparison
    assert (len(comparison.fixed), len(comparison.unmeasured)) == counts


def test_one_more_question_with_the_same_fault_is_new():
    audit(Ask("q_1", "hh_size"), out="old")
    result = audit(Ask("q_2", "hh_size"), Ask("q_3", "hh_size"), baseline="old")
    assert (result.exit_code, len(result.comparison.new), len(result.comparison.fixed)) == (1, 2, 1)


def test_a_dead_condition_is_high_and_a_dead_branch_is_medium():
    result = audit(
        Ask("breed", choices={"boer": "Boer", "galla": "Galla"}),
        Ask("a", relevant="../breed = 'Boer'"),
        Ask("b", relevant="../breed = 'Boer' or ../breed = 'galla'"),
    )
    severities = {one.evidence["selector"]: one.severity for one in result.run.findings}
    assert severities == {"/data/a": "high", "/data/b": "medium"}


def test_an_unreadable_expression_makes_the_run_incomplete_and_fixes_nothing():
    audit(Ask("a", relevant="../gone = 1"), out="old")
    result = audit(Ask("a", relevant="../gone = = 1"), baseline="old")
    assert (result.exit_code, len(result.comparison.fixed), len(result.comparison.unmeasured)) == (3, 0, 1)


def test_the_text_that_commcare_shows_is_the_one_that_is_judged():
    stale = {"en": "Give 10 ml", "fra": {"": "Donnez 10 ml", "markdown": "Donnez **40** ml"}}
    unused = {"en": "Give 10 ml", "fra": {"": "#REF!", "markdown": "Donnez **10** ml"}}
    assert found(Ask("a", stale), Ask("b", unused), languages=BOTH) == ["translation-broken a"]
