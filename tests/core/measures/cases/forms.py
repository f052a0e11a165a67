"""The checks of a CommCare form."""

from functools import partial

from tests.core.measures import cases
from tests.core.measures.cases import gap, passing, review
from tests.support.records import CONDITIONS
from uxgrill_core.schema import Missed, SkipReason
from uxgrill_core.schema.form import OUTPUT_PLACEHOLDER, Choice, FormPage, Label, Question, XForm

ONE = "/data/one"
PHOTO, SOUND = "jr://file/commcare/goat.png", "jr://file/commcare/goat.mp3"

finding = partial(cases.finding, at=ONE)
# Most of these checks can decide whatever a form holds.
unread = gap("a form that was not read is no pass", Missed(SkipReason.MEASURE_FAILED, "no form"), "no form")


def ask(text="Goats", name="one", control="input", choices=(), **facts):
    """`text` is a label, its texts by language, or English. `choices` maps values to the same."""

    def label(given):
        texts = {"en": given} if given and isinstance(given, str) else given or {}
        return given if isinstance(given, Label) else Label(texts)

    listed = tuple(Choice(value, label(words)) for value, words in dict(choices).items())
    return Question(f"/data/{name}", control, label(text), choices=listed, **facts)


def form(*questions, languages=("en",), shown_if=(), computed=(), **app):
    conditions, calculations = dict(shown_if), dict(computed)
    visit = XForm("urn:visit", "Visit", "Herds", "visit.xml", languages, questions, conditions, calculations)
    return FormPage(CONDITIONS, visit, **app)


bilingual = partial(form, languages=("en", "fr"))
TRANSLATED = ask({"en": "Name", "fr": "Nom"}, "name")
FIX = ask(data_type="geopoint")
BREED = ask(choices={"boer": "Boer", "other": "Something else"})
FOLLOW_UP = ask(name="which")
WITH_PHOTO = Label({"en": "Goats"}, {"en": (PHOTO,)})

NO_TEXT = "the question has no display text, picture or sound"
NO_MESSAGE = (
    'the Validation Condition has no message, so the worker is told only that the answer is "invalid"'
)
ANY_NUMBER = "there is no Validation Condition, so any number is accepted"
ANY_FIX = "nothing limits the accuracy, so a fix that is 1600 m out is accepted"
NOT_ASKED = 'no later question is shown for the choice "{}"'

# fmt: off
CASES = {
    "form-label-missing": [
        finding("a question with no label", form(ask("")), NO_TEXT, form="Visit", menu="Herds", questionType="Text", labels={"en": ""}),
        finding("one choice with no label", form(ask(control="select1", choices={"a": "", "b": "Yes"})), "no display text for the choice a", questionType="Multiple Choice"),
        finding("three of many choices are named", form(ask("", choices=dict.fromkeys("abcde", ""))), f"{NO_TEXT}; no display text for the choices a, b, c and 2 more"),
        passing("a picture is a label", form(ask(Label(media={"en": (PHOTO,)})))),
        passing("the heading row of a table of choices", form(ask("", appearance="label", choices={"a": "Yes"}))),
        passing("another row of a table of choices", form(ask(appearance="list-nolabel", choices={"a": ""}))),
        passing("a question whose group is never shown", form(ask("", "old/one"), shown_if={"/data/old": "1 = 2"})),
        unread,
    ],
    "form-label-is-code": [
        finding("a name with an underscore", bilingual(ask({"en": "Size", "fr": "Donnez hh_size."})), "the worker sees the developer's name hh_size", languages=["fr"]),
        finding("the form builder's own name for a choice", form(ask(choices={"a": "choice2"})), "the worker sees the developer's name choice2"),
        finding("a reference that was never filled in", form(ask("Is ${child.name} here?")), "the worker sees the developer's name ${child.name}"),
        finding("the id of a question", form(ask("q3"), ask(name="q3")), "the worker sees the developer's name q3"),
        finding("a long label is quoted cut short", form(ask("a_b " * 100)), "the worker sees the developer's name a_b", labels={"en": "a_b " * 75 + "…"}),
        passing("an id that is a plain word", form(ask("age", "age"), ask("SpO2", "SpO2"))),
        passing("a choice that reads like an id", form(ask(choices={"a": "B12"}), ask(name="B12"))),
        passing("an address, a file and an answer", form(ask(f"Send goat_1.png to a_b@example.org for {OUTPUT_PLACEHOLDER}"))),
        unread,
    ],
    "form-constraint-no-message": [
        finding("no message", form(ask(constraint=". > 0")), NO_MESSAGE, constraint=". > 0"),
        finding("no message in the default language", bilingual(ask(constraint=". > 0", message=Label({"fr": "Trop bas"}))), NO_MESSAGE, languages=["en"]),
        passing("other languages fall back on the default", bilingual(ask(constraint=". > 0", message=Label({"en": "Too low"})))),
        passing("a spoken message", form(ask(constraint=". > 0", message=Label(media={"en": (SOUND,)})))),
        passing("a condition that is always met", form(ask(constraint="true()"))),
        unread,
    ],
    "form-number-unbounded": [
        finding("an integer", form(ask(data_type="int")), ANY_NUMBER, questionType="Integer"),
        finding("a decimal whose condition is always met", form(ask(data_type="double", constraint="1")), ANY_NUMBER, questionType="Decimal"),
        finding("a numeric password", form(ask(data_type="int", control="secret")), ANY_NUMBER),
        passing("a number with a condition", form(ask(data_type="int", constraint=". < 120"))),
        passing("a number that is only shown", form(ask(data_type="int", is_read_only=True))),
        passing("a number that is chosen", form(ask(data_type="int", control="select1"))),
        passing("a text", form(ask(data_type="string"))),
        unread,
    ],
    "form-translation-missing": [
        passing("every label is translated", bilingual(TRANSLATED)),
        finding("a label lacks a language", bilingual(ask()), "there is no display text in fr", languages=["fr"]),
        finding("a choice lacks a language", bilingual(ask("", choices={"a": "Boer"})), "a choice has no display text in fr"),
        finding("a shared picture is no translation", bilingual(ask(Label({"en": "Goats"}, {"en": (PHOTO,), "fr": (PHOTO,)}))), "there is no display text in fr", labels={"en": "Goats", "fr": "[goat.png]"}),
        passing("a recording of its own is a translation", bilingual(ask(Label({"en": "Goats"}, {"fr": (SOUND,)})))),
        finding("three copied words", bilingual(TRANSLATED, ask(dict.fromkeys(("en", "fr"), "How many goats?"))), "the en display text is left untranslated in fr"),
        passing("two copied words", bilingual(TRANSLATED, ask(dict.fromkeys(("en", "fr"), "MUAC (cm) 1 - 2")))),
        passing("a language that the app never translates", bilingual(ask(dict.fromkeys(("en", "fr"), "How many goats?")))),
        review("a form that is all a copy", bilingual(ask(dict.fromkeys(("en", "fr"), "Goats")), app_languages=("fr",)), 'all of "Visit" is in en, though other forms are also in fr', at="document"),
        review("a form that lacks one of the app's languages", form(ask(), app_languages=("sw",)), 'all of "Visit" is in en, though other forms are also in sw', at="document"),
    ],
    "form-media-missing": [
        finding("a label's picture", form(ask(WITH_PHOTO), ask(name="two"), absent_media=(PHOTO,)), "the app lacks commcare/goat.png", media=["commcare/goat.png"]),
        finding("a hint's picture", form(ask(asides=(WITH_PHOTO,)), absent_media=(PHOTO,)), "the app lacks commcare/goat.png"),
        passing("the app has the file", form(ask(WITH_PHOTO), absent_media=())),
        passing("an export without media of a form that names none", form(ask(Label(media={"en": ("https://example.test/a.png",)})))),
        gap("an export without media", form(ask(WITH_PHOTO)), "the app was exported without its multimedia", "unsupported"),
    ],
    "form-location-no-accuracy": [
        finding("no limit", form(FIX), ANY_FIX, questionType="GPS"),
        finding("the app's limit is the default of 1600 m", form(FIX, gps_accuracy=1600), ANY_FIX),
        passing("the app's limit is tighter", form(FIX, gps_accuracy=1599)),
        passing("a condition on the accuracy", form(ask(data_type="geopoint", constraint="selected-at(., 3) <= 30"))),
        finding("a condition on the latitude", form(ask(data_type="geopoint", constraint="selected-at(., 0) > 0")), ANY_FIX),
        passing("another question stops a poor fix", form(FIX, ask(name="stop", constraint="false()"), shown_if={"/data/stop": "../metres > 30"}, computed={"/data/metres": "selected-at(#form/one, 3)"})),
        passing("a fix that is only shown", form(ask(data_type="geopoint", is_read_only=True))),
        unread,
    ],
    "form-other-not-specified": [
        finding("nothing follows the choice", form(BREED, FOLLOW_UP), NOT_ASKED.format("other")),
        finding("a choice is known by its label", form(ask(choices={"96": "Autre (préciser)"})), NOT_ASKED.format("96")),
        finding("a choice with no label is known by its value", form(ask(choices={"others": ""})), NOT_ASKED.format("others")),
        passing("a later question follows it up", form(BREED, FOLLOW_UP, shown_if={"/data/which": "selected(../one, 'other')"})),
        passing("a hidden value leads to the later question", form(BREED, FOLLOW_UP, shown_if={"/data/which": "/data/flag"}, computed={"/data/flag": "/data/one = 'other'"})),
        finding("an earlier question cannot follow it up", form(FOLLOW_UP, BREED, shown_if={"/data/which": "../one = 'other'"}), NOT_ASKED.format("other")),
        finding("the later question is for another choice", form(BREED, FOLLOW_UP, shown_if={"/data/which": "../one = 'boer'"}), NOT_ASKED.format("other")),
        passing("a question about gender", form(ask(choices={"1": "Male", "2": "Female", "3": "Other"}))),
        passing("an answer that only starts with the word", form(ask(choices={"kin": "Other relative"}))),
        unread,
    ],
}
