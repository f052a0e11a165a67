"""The checks of a CommCare form."""

from functools import partial

from attrs import evolve

from tests.core.measures import cases
from tests.core.measures.cases import gap, passing, review
from tests.support.records import CONDITIONS
from uxgrill_core.schema import Missed, SkipReason
from uxgrill_core.schema.form import (
    NOT_RECORDED,
    OUTPUT_PLACEHOLDER,
    Choice,
    FormPage,
    Formula,
    Label,
    Question,
    XForm,
)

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


def form(*questions, languages=("en",), shown_if=(), computed=(), groups=(), unset=(), name="Visit", **app):
    """`unset` are hidden values that nothing fills."""
    conditions, calculations = dict(shown_if), dict(computed)
    paths = (*(one.path for one in (*questions, *groups)), *conditions, *unset)
    nodes = dict.fromkeys(paths, False) | dict.fromkeys(calculations, True)
    formulas = [Formula(path, "Display Condition", text) for path, text in conditions.items()]
    formulas += [Formula(path, "Calculate Condition", text) for path, text in calculations.items()]
    facts = (languages, questions, conditions, calculations, nodes, tuple(groups), tuple(formulas))
    return FormPage(CONDITIONS, XForm("urn:visit", name, "Herds", "visit.xml", *facts), **app)


def changed(page, **facts):
    return evolve(page, form=evolve(page.form, **facts))


def shown_if(condition, **facts):
    """A form in which the question `one` has this display condition."""
    return form(GUMS, SIGNS, AGE, ask(name="note"), ask(), shown_if={ONE: condition}, **facts)


def required(constraint, **facts):
    return form(ask(constraint=constraint, is_required=True, **facts))


def translated(english, french, **outputs):
    return bilingual(ask(Label({"en": english, "fr": french}, outputs=outputs)))


bilingual = partial(form, languages=("en", "fr"))
TRANSLATED = ask({"en": "Name", "fr": "Nom"}, "name")
FIX = ask(data_type="geopoint")
BREED = ask(choices={"boer": "Boer", "other": "Something else"})
FOLLOW_UP = ask(name="which")
GUMS = ask(name="gums", control="select1", choices={"pink": "Pink", "very_pale": "Pale"})
SIGNS = ask(name="signs", control="select", choices={"1": "Cough", "2": "Fever"})
AGE = ask(name="age", data_type="int")
ACTIONS = {"treat": "Start treatment", "refer": "Refer out"}
WITH_PHOTO = Label({"en": "Goats"}, {"en": (PHOTO,)})

NO_TEXT = "the question has no display text, picture or sound"
NO_MESSAGE = (
    'the Validation Condition has no message, so the worker is told only that the answer is "invalid"'
)
ANY_NUMBER = "there is no Validation Condition, so any number is accepted"
ANY_FIX = "nothing limits the accuracy, so a fix is accepted however far out it is"
NOT_ASKED = 'no later question is shown for the choice "{}"'

NO_PALE = "waits for #form/gums to be 'pale', but the choices are 'pink', 'very_pale'"
NEVER = "it is never shown: it "
NO_ANSWER = "an answer is required and none is accepted: the Validation Condition "
ABSENT = "the {} refers to #form/{}, which the form does not have"
FRENCH = "the Display Text in fr "

older = gap(
    "a run of an older release", changed(shown_if("../gone"), nodes={}), NOT_RECORDED.gap, "unsupported"
)
CUT_SHORT = 'an expression in "Visit" cannot be read: the Display Condition of #form/one ends too early'
unreadable = gap("an expression that cannot be read", shown_if("../gums = "), CUT_SHORT)

# fmt: off
CASES = {
    "form-broken-reference": [
        finding("a display condition", shown_if("../gusm = 'pink'"), ABSENT.format("Display Condition", "gusm"), expression="../gusm = 'pink'"),
        finding("a hidden value", form(computed={ONE: "/data/a/@id + 1"}), ABSENT.format("Calculate Condition", "a/@id"), questionType="Hidden Value"),
        finding("a validation condition", form(ask(constraint=". < limit")), ABSENT.format("Validation Condition", "one/limit")),
        finding("an output in one language", translated("Goats", OUTPUT_PLACEHOLDER, fr=("/data/old",)), ABSENT.format("Display Text in fr", "old")),
        finding("the filter of a lookup table", shown_if("instance('a')/b[c = current()/../d]"), ABSENT.format("Display Condition", "d")),
        finding("a question with no node", changed(form(ask()), nodes={"/data": False}), "the form's data has no /data/one, so CommCare cannot open the form"),
        finding("CommCare still calculates a hidden question", form(ask(), shown_if={ONE: "false()"}, computed={ONE: "../old"}), ABSENT.format("Calculate Condition", "old")),
        passing("it never validates one", form(ask(constraint="../old"), shown_if={ONE: "false()"})),
        passing("it skips what follows false()", shown_if("false() and ../old = 1")),
        passing("outside data, a search and a text", shown_if("instance('casedb')/case[age > 1]/name = '/data/old' or count(//old | ../*)")),
        older, unreadable,
    ],
    "form-never-shown": [
        finding("a value that no choice has", shown_if("../gums = 'pale'"), NEVER + NO_PALE, expression="../gums = 'pale'"),
        finding("a tick that no choice has", shown_if("selected(../signs, '3')"), NEVER + "waits for #form/signs to be '3', but the choices are '1', '2'"),
        finding("a number that no choice has", shown_if("2 < ../signs"), NEVER + "waits for #form/signs to be > 2, but the choices are '1', '2'"),
        finding("two choices of a Multiple Choice", shown_if("selected(../gums, 'pink') and ../gums != 'pink'"), NEVER + "waits for #form/gums to be 'pink' and not 'pink', but the choices are 'pink', 'very_pale'"),
        finding("an empty range", shown_if("../age >= 99 and not(../age > 97)"), NEVER + "waits for #form/age to be >= 99 and not > 97, but no value is that"),
        finding("a hidden value that nothing fills", shown_if("../phone != ''", unset=["/data/phone"]), NEVER + "waits for #form/phone to be not '', but nothing ever gives it a value"),
        finding("every branch is dead", shown_if("../gums = 'pale' or (../age = 1 and ../age = 2)"), f"{NEVER}{NO_PALE}; or waits for #form/age to be 1 and 2, but no value is that"),
        finding("one branch is dead", shown_if("../gums = 'pale' or ../age > 5"), f"one branch of its Display Condition is never true: it {NO_PALE}"),
        finding("a group stands for its questions", form(GUMS, ask(name="one/a"), groups=[ask(control="group")], shown_if={ONE: "../gums = 'pale'"}), NEVER + NO_PALE, questionType="Group"),
        finding("its group's condition rules it out", form(AGE, ask(name="g/one"), shown_if={"/data/g": "../age < 5", "/data/g/one": "/data/age > 5"}), NEVER + "waits for #form/age to be > 5 and < 5, but no value is that", at="/data/g/one"),
        passing("a choice that exists", shown_if("../gums = 'pink' or ../gums = '' or ../signs = 2")),
        passing("two ticks", shown_if("selected(../signs, '1') and selected(../signs, '2') and ../signs = '1 2'")),
        passing("a value that it need not have", shown_if("../gums != 'pale' and not(selected(../signs, '3'))")),
        passing("a blank is in no range", shown_if("not(../age < 5) and not(../age >= 5)")),
        passing("a question that is also calculated", shown_if("../gums = 'pale'", computed={"/data/gums": "instance('casedb')/gums"})),
        passing("a date, a function and one row of several", shown_if("../note > '2020-01-01' and upper-case(../gums) = 'PALE' and ../gums[2] = 'pale'")),
        passing("two searches need not find the same node", shown_if("//age = 1 and //note = 2")),
        passing("false() is on purpose", shown_if("../gums = 'pale' and false()")),
        passing("so is a branch that is false()", shown_if("../gums = 'pink' or 1 = 2")),
        passing("so is a flag", shown_if("../debug = 'yes' and ../gums = 'pale'", computed={"/data/debug": "'no'"})),
        older, unreadable,
    ],
    "form-dead-end": [
        finding("an empty range", required(". > 10 and . < 5"), NO_ANSWER + "waits for #form/one to be > 10 and < 5, but no value is that", constraint=". > 10 and . < 5"),
        finding("no whole number in the range", required(". > 1 and . < 2", data_type="int"), NO_ANSWER + "waits for #form/one to be > 1 and < 2, but no value is that"),
        finding("two lengths", required("string-length(.) = 10 and string-length(.) = 12"), NO_ANSWER + "waits for the length of #form/one to be 10 and 12, but no value is that"),
        finding("only a blank is accepted", required(". != 'a' and . != 'b'", control="select1", choices={"a": "A", "b": "B"}), NO_ANSWER + "waits for #form/one to be not 'a' and not 'b' and not '', but the choices are 'a', 'b'"),
        finding("false() on a question that always shows", required("false()"), NO_ANSWER + "is always false"),
        finding("no choices", form(ask(control="select")), "the question has no choices, so CommCare cannot open the form"),
        passing("a decimal in a narrow range", required(". > 1 and . < 2", data_type="decimal")),
        passing("both ticks are accepted", required(". != 'a' and . != 'b'", control="select", choices={"a": "A", "b": "B"})),
        passing("an optional question can be left blank", form(ask(constraint=". > 10 and . < 5"))),
        passing("a label stops a worker on purpose", required("false()", control="trigger")),
        passing("so does a tick that shows at need", form(AGE, ask(control="select1", choices={"ok": "OK"}, constraint=". != 'ok'", is_required=True), shown_if={ONE: "../age > 99"})),
        passing("choices from a lookup table", required(". = 'a'", control="select1", has_lookup_table=True)),
        older, unreadable,
    ],
    "form-translation-broken": [
        finding("a spreadsheet's error", translated("Boil it", "Faites #VALEUR!"), FRENCH + "shows the spreadsheet error #VALEUR!", languages=["fr"]),
        finding("one in a choice of the default language", form(ask(choices={"a": "#N/A"})), "the choice 'a' in en shows the spreadsheet error #N/A"),
        finding("an empty cell", translated("The dose", "0"), FRENCH + 'is just "0"'),
        finding("a lost output", translated(f"Is {OUTPUT_PLACEHOLDER} ill?", "Malade ?", en=("/data/name",)), FRENCH + "has lost the output #form/name"),
        finding("another dose", translated("Give 0.5 ml", "Donnez 5 ml"), FRENCH + "says 5 in place of 0.5"),
        finding("another dose in another script", translated("Give 2 for 2 days", "2 दिन ३ दें"), FRENCH + "says 3 in place of 2"),
        finding("a validation message", bilingual(ask(message=Label({"en": "Up to 24", "fr": "28 au plus"}))), "the Validation Message in fr says 28 in place of 24"),
        passing("the same numbers in other forms", translated("1,000 or 2.50 or .5 or 100,000 on 12", "१२: 0,5 ou 2,5 ou 1 000 ou 1,00,000")),
        passing("the same times", translated("From 8:30 to 2pm", "De 8h30 à 14h")),
        passing("the same digits with other marks", translated("At 8.30", "À 8:30")),
        passing("a number in words, and a numbered list", translated("Give 6 doses", "1. Donnez six doses")),
        passing("another output in its place", translated(OUTPUT_PLACEHOLDER, OUTPUT_PLACEHOLDER, en=("/data/en", "/data/en"), fr=("/data/fr",))),
        passing("a zero that means none", translated("None", "0")),
        older,
    ],
    "form-label-missing": [
        finding("a question with no label", form(ask("")), NO_TEXT, form="Visit", menu="Herds", questionType="Text", labels={"en": ""}),
        finding("one choice with no label", form(ask(control="select1", choices={"a": "", "b": "Yes"})), "no display text for the choice a", questionType="Multiple Choice"),
        finding("three of many choices are named", form(ask("", choices=dict.fromkeys("abcde", ""))), f"{NO_TEXT}; no display text for the choices a, b, c and 2 more"),
        passing("a picture is a label", form(ask(Label(media={"en": (PHOTO,)})))),
        passing("the heading row of a table of choices", form(ask("", appearance="label", choices={"a": "Yes"}))),
        passing("another row of a table of choices", form(ask(appearance="list-nolabel", choices={"a": ""}))),
        passing("a question whose group is never shown", form(ask("", "old/one"), shown_if={"/data/old": "1 = 2"})),
        passing("a question that a flag hides", form(ask(""), shown_if={ONE: "../debug"}, computed={"/data/debug": "1 = 2"})),
        finding("a flag that is blank at times hides nothing", form(ask(""), shown_if={ONE: "not(../on)", "/data/on": "random() > 0.5"}, computed={"/data/on": "true()"}), NO_TEXT),
        passing("a lone checkbox", form(ask("", control="select", choices={"yes": "Keep it"}))),
        finding("two checkboxes", form(ask("", control="select", choices=ACTIONS)), NO_TEXT),
        finding("a form that only offers Yes and No", form(ask("", control="select1", choices={"y": "Yes", "n": "No"})), NO_TEXT),
        review("a form that only offers actions", form(ask("", control="select1", choices=ACTIONS)), "the form is only a list of actions with no display text, and its name may be heading enough", at=ONE),
        review("a form for debugging", form(ask(""), name="Debug - QA"), f"{NO_TEXT}, but the form is for debugging", at=ONE),
        finding("a repeat", form(ask(name="one/a"), groups=[ask("", control="repeat")]), 'the repeat has no display text, so CommCare asks "Add a new null?"', questionType="Repeat Group"),
        passing("a group, and a repeat that never asks", form(ask(name="one/a/b"), groups=[ask("", control="group"), ask("", "one/a", "repeat", is_read_only=True)])),
        review("a run that recorded no repeats", changed(form(ask()), nodes={}), "the release that made this run did not record repeats", at="document"),
        gap("a hidden form", changed(form(ask("")), is_hidden=True), "no menu shows the form to a worker, and nothing links to it", "not-applicable"),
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
        finding("the app's setting is no limit", form(FIX, gps_accuracy=25), ANY_FIX),
        passing("a condition on the accuracy", form(ask(data_type="geopoint", constraint="selected-at(., 3) <= 30"))),
        finding("a condition on the latitude", form(ask(data_type="geopoint", constraint="selected-at(., 0) > 0")), ANY_FIX),
        passing("another question stops a poor fix", form(FIX, ask(name="stop", constraint="false()"), shown_if={"/data/stop": "../metres > 30"}, computed={"/data/metres": "selected-at(/data/one, 3)"})),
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
