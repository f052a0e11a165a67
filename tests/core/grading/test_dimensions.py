import pytest

from tests.support.grading_runs import (
    AGE,
    BAD_AGE,
    BAD_FIRST_FRAME,
    FATAL,
    FEVER,
    LEAVING,
    REFUSED,
    SENT,
    case_list,
    dialog,
    form,
    grade_of,
    graded,
    home,
    journey,
    node,
    pictured,
    screen,
)
from uxgrill_core.schema.captures import JourneyScript, NegativePath

REQUIRED = "Sorry, this response is required!"
SEARCHING = dialog("Finding Location...", "Accuracy: 900m")
UNMEASURED = "unmeasured"


def level_of(dimension, one):
    grade = grade_of(dimension, one)
    if grade.level == 2 and not grade.measured:
        return UNMEASURED
    return grade.level


@pytest.mark.parametrize(
    ("prompt", "level"),
    [
        *[
            (name, 1)
            for name in ("q3_v2_optional", 'Enter "field_3a".', "(/data/age)", "#form/x", "#case/dob")
        ],
        *[(name, 1) for name in ("Is ${child.name} well?", "q3", "hhSize", "¿hh_size?")],
        *[(text, 2) for text in ("Add a new null?", "Weight: NaN", "Name:undefined")],
        *[(text, 3) for text in ("COVID-19", "MUAC (cm)", "e-mail", "SpO2", "mmHg", "Yes/No", "____", "BMI")],
        *[(text, 3) for text in ("a_b@example.org", "https://example.org/null", "See photo_1.jpg", "fever")],
        *[(text, 3) for text in ("/data/user/0/photo.jpg", "Is q3 right?", "Annulled", "Ask Nan")],
    ],
)
def test_clarity_of_a_prompt(prompt, level):
    fields = ("q3", "hhSize", "fever", "SpO2", "BMI")
    assert level_of("clarity", journey(form(prompt), SENT, fields=fields)) == level


def test_clarity_leaves_out_what_users_typed_and_case_data():
    screens = (
        case_list("Household", "hh_0042"),
        form("Plot", answer="plot_12"),
        form("Is plot_12 near lane_4?"),
        home("Logged in: flw_01"),
    )
    assert level_of("clarity", journey(*screens, script=JourneyScript(12, 12, typed=("by lane_4",)))) == 3


@pytest.mark.parametrize(
    "shown",
    [
        case_list("case_name", "Amina"),
        form("Fever?", choices=("opt_yes",)),
        form("Age", error="age_months is too high"),
        screen(node("odkview_layout", "", node("", "hh_size", kind="EditText", hint="hh_size"))),
        pictured("Child visit", "hh_size"),
    ],
)
def test_a_developers_name_counts_wherever_it_shows_and_cites_its_frame(shown):
    grade = grade_of("clarity", journey(AGE, shown, SENT))
    assert (grade.level, grade.frames) == (1, ("f2",))
    assert "frame f2" in grade.reason


def test_stray_spaces_in_a_case_list_are_named_as_the_platforms_and_cost_nothing():
    verdict = graded(journey(case_list("Stage", " Step 1: Our work "), AGE, SENT))
    assert "known platform rendering" in verdict.per_item[0].dimensions["clarity"].reason
    assert (verdict.overall_score, verdict.auto_surfaced) == (10, ())


@pytest.mark.parametrize(
    ("screens", "goes_back", "level"),
    [
        ((AGE, FEVER, AGE, SENT), False, 2),
        ((form("Child 1"), FEVER, form("Child 22"), SENT), False, 2),
        ((AGE, FEVER, AGE, SENT), True, 3),
        ((AGE, REFUSED, AGE, SENT), False, 3),
        ((AGE, FEVER, dialog("Add another child?"), AGE, SENT), False, 3),
        ((SENT,), False, UNMEASURED),
        ((AGE, pictured("Fever?"), SENT), False, UNMEASURED),
    ],
)
def test_a_screen_that_returns(screens, goes_back, level):
    assert (
        level_of("flow_predictability", journey(*screens, script=JourneyScript(12, 12, goes_back=goes_back)))
        == level
    )


@pytest.mark.parametrize(
    ("shown", "route", "app", "level"),
    [
        (FEVER, "same", "deliver", 1),
        (BAD_AGE, "same", "deliver", 3),
        (FEVER, "other", "deliver", 3),
        (FEVER, "same", "learn", 3),
        (LEAVING, "same", "deliver", 3),
    ],
)
def test_the_same_actions_must_lead_to_the_same_screen_in_the_later_journey(shown, route, app, level):
    first = journey(AGE, SENT, script=JourneyScript(12, 12, routes={"f1": "same"}))
    later = journey(
        shown, FEVER, SENT, name="later", app=app, script=JourneyScript(12, 12, routes={"f1": route})
    )
    levels = [item.dimensions["flow_predictability"].level for item in graded(first, later).per_item]
    assert levels[:2] == [3, level]


@pytest.mark.parametrize(
    ("screens", "level"),
    [
        ((AGE, SENT), None),
        ((form("Has an error occurred?", choices=("Error occurred",)), SENT), None),
        ((REFUSED, FEVER, SENT), 3),
        ((REFUSED, SENT), 3),
        ((form("Âge", error="Réponse obligatoire"), FEVER, SENT), 3),
        ((form("Age", error="SORRY,  this response is invalid!"), FEVER, SENT), 2),
        ((BAD_AGE, form("Age in months", error="Too high."), FEVER, SENT), 2),
        ((REFUSED,), 1),
        ((REFUSED, home(), AGE, SENT), 1),
        ((REFUSED, LEAVING, AGE, SENT), 1),
        ((AGE, FATAL, AGE, SENT), 1),
        ((pictured("Unrecoverable Error"),), 1),
        ((pictured("Age", REQUIRED),), UNMEASURED),
        ((REFUSED, pictured("Start")), UNMEASURED),
    ],
)
def test_error_recovery(screens, level):
    assert level_of("error_recovery", journey(*screens)) == level


def test_a_refusal_completes_a_journey_that_need_not_finish():
    item = graded(journey(BAD_AGE, REFUSED, LEAVING, negative_path=NegativePath(), criteria=())).per_item[0]
    assert [grade.level for grade in item.dimensions.values()] == [3, 3, 2, 3, 3, 3]


@pytest.mark.parametrize(
    ("script", "budget", "level"),
    [
        (JourneyScript(25, 25), 60, 1),
        (JourneyScript(24, 99), 60, 2),
        (JourneyScript(18, 99), 60, 3),
        (JourneyScript(0, 6), 60, 3),
        (JourneyScript(5, 5), 60, 2),
        (JourneyScript(12, 12), None, UNMEASURED),
        (JourneyScript(20, 20, uncounted=("a flow is missing",)), 60, UNMEASURED),
        (JourneyScript(25, 25, uncounted=("a flow is missing",)), 60, 1),
    ],
)
def test_time_budget(script, budget, level):
    assert level_of("time_budget", journey(AGE, SENT, script=script, budget_seconds=budget)) == level


@pytest.mark.parametrize(
    ("screens", "level"),
    [
        ((AGE, SENT), 3),
        ((AGE, home("10 forms sent to server!")), 3),
        ((AGE, dialog("Well done! You have passed the assessment.")), 3),
        ((AGE, form("Visit stored. Press finish.")), 3),
        ((AGE, home("No forms sent to server!")), 2),
        ((AGE, home("0 forms sent to server!")), 2),
        ((SENT, AGE, home()), 2),
        ((SENT, AGE), 1),
        ((form("Visit stored"), AGE), 1),
        ((AGE, form("Note", answer="Visit stored")), 1),
        ((AGE, LEAVING, SENT), 1),
        ((AGE, FATAL), 1),
        ((home(),), 1),
        ((pictured("Age"), pictured("1 form sent to server!")), 3),
        ((pictured("1 form sent to server!"), pictured("Age")), UNMEASURED),
        ((pictured("Exit Form?"), pictured("Age"), pictured("Start")), UNMEASURED),
        ((pictured("Age"), pictured("Form saved as incomplete")), 1),
    ],
)
def test_journey_completion(screens, level):
    assert level_of("journey_completion", journey(*screens, completion_text="visit STORED")) == level


def test_an_app_that_broke_the_capture_has_not_completed_whatever_its_frames_show():
    grade = grade_of("journey_completion", journey(AGE, SENT, broke_at="it failed at tapOn Next"))
    assert (grade.level, "tapOn Next" in grade.reason) == (1, True)


@pytest.mark.parametrize(
    ("screens", "path", "level"),
    [
        ((AGE, SENT), None, None),
        ((BAD_AGE, REFUSED, FEVER, SENT), BAD_FIRST_FRAME, 3),
        ((REFUSED, FEVER, SENT), BAD_FIRST_FRAME, 3),
        ((BAD_AGE, SEARCHING, REFUSED, SENT), BAD_FIRST_FRAME, 3),
        ((form("Age", "Weight"), form("Age", error=REQUIRED), SENT), NegativePath("blank_required", "f1"), 3),
        ((BAD_AGE, REFUSED), BAD_FIRST_FRAME, 2),
        ((BAD_AGE, FEVER, SENT), BAD_FIRST_FRAME, 1),
        ((BAD_AGE, home()), BAD_FIRST_FRAME, 1),
        ((form("Age", "Yes"), form("Fever?", "Yes", error=REQUIRED), SENT), BAD_FIRST_FRAME, 1),
        ((form("Place"), SEARCHING, form("Place"), FEVER), NegativePath("low_gps", "f2"), 1),
        ((BAD_AGE, BAD_AGE), BAD_FIRST_FRAME, UNMEASURED),
        ((BAD_AGE, LEAVING, home()), BAD_FIRST_FRAME, UNMEASURED),
        ((BAD_AGE, pictured("Age"), FEVER), BAD_FIRST_FRAME, UNMEASURED),
        ((BAD_AGE, FEVER), NegativePath(at_step="elsewhere"), UNMEASURED),
        ((BAD_AGE, FEVER, REFUSED, SENT), NegativePath(), 3),
        ((pictured("Age", REQUIRED), pictured("Form successfully completed")), NegativePath(), 3),
        ((BAD_AGE, SENT), NegativePath(), 1),
        ((SENT, BAD_AGE, home()), NegativePath(), UNMEASURED),
        ((pictured("Age 400"), pictured("1 form sent to server!")), NegativePath(), UNMEASURED),
    ],
)
def test_capture_robustness(screens, path, level):
    assert level_of("capture_robustness", journey(*screens, negative_path=path)) == level
