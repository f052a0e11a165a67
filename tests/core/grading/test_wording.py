"""What an app says in its own words. Each fault is tried beside its nearest sound twin."""

import pytest

from tests.support.grading_runs import (
    AGE,
    BAD_AGE,
    FEVER,
    FINISH,
    NEXT,
    QUIT,
    SENT,
    UNMEASURED,
    UNREADABLE,
    case_list,
    dialog,
    form,
    grade_of,
    graded,
    home,
    journey,
    levels,
    page,
    pictured,
    walked,
)
from uxgrill_core.grading.translations import BUILT_IN, strings_of_app
from uxgrill_core.schema.captures import Criterion, NegativePath

QUARANTINED = home("1 or more forms failed to send due to individual problems. See quarantined forms.")


def note(text):
    return page((text, None))


@pytest.mark.parametrize("frame", [UNREADABLE, pictured("10:42 AM", "4G 87%")])
def test_a_run_with_a_black_frame_is_no_pass(frame):
    verdict = graded(journey(frame, frame))
    assert (verdict.verdict, verdict.per_item[0].hard_deductions) == ("fail", ())
    assert "1 of 2 journeys pass. 2 of the frames could not be read." in verdict.summary


@pytest.mark.parametrize(
    ("walk", "expected"),
    [
        ((AGE, QUARANTINED), (1, 1)),
        ((AGE, SENT, QUARANTINED), (1, 1)),
        ((AGE, home("1 or more forms introduced an invalid case relationship.")), (1, 1)),
        ((AGE, dialog("Form Record Quarantined"), SENT), (1, 1)),
        ((AGE, dialog("Sorry", "Your answers were lost when the phone restarted."), SENT), (1, 1)),
        ((AGE, dialog("Sorry", "The form could not be saved."), SENT), (1, 1)),
        ((AGE, dialog("Error", "No reply from the printer."), SENT), (2, 3)),
        ((QUARANTINED, AGE, SENT), (None, 3)),
        ((AGE, home("Having issues communicating with the server to send forms.")), (None, 2)),
        ((AGE, dialog("Help", "If your data was lost, call us. No data was lost today."), SENT), (None, 3)),
        ((note("The record was lost."), SENT), (None, 3)),
        ((AGE, dialog("Problem with your App"), SENT), (1, 1)),
        ((AGE, dialog("Problem with your app? Call us."), SENT), (None, 3)),
    ],
)
def test_a_form_that_was_quarantined_or_lost(walk, expected):
    found = levels(*walk)
    assert (found["error_recovery"], found["journey_completion"]) == expected


@pytest.mark.parametrize("key", ["sync.fail.individual", "notification.quarantine.server.title"])
def test_the_apps_own_translation_of_a_quarantine(key):
    strings = BUILT_IN.extended(strings_of_app([{key: "Fomu imezuiliwa"}]))
    assert grade_of("error_recovery", journey(AGE, home("Fomu imezuiliwa")), strings=strings).level == 1


LOOKS = (Criterion("app_boots"),)


@pytest.mark.parametrize(
    ("walk", "spec", "level"),
    [
        ((home(), SENT), {}, 1),
        ((home(), case_list("Name", "Ada")), {}, 1),
        ((home(), pictured("Age"), SENT), {}, 3),
        ((home(), SENT), {"not_reached": {"submission_confirmed": "no network"}}, 2),
        ((home(), dialog("Order placed")), {"completion_text": "Order placed"}, 3),
        ((home(), home()), {"criteria": LOOKS}, 3),
        ((home(), case_list("Name", "Ada")), {"criteria": ()}, 3),
        ((home(), dialog("Loading")), {"criteria": LOOKS}, 2),
        ((AGE, *QUIT, home()), {"criteria": LOOKS}, 2),
        ((home(), AGE), {"criteria": LOOKS}, 1),
        ((home(), home()), {"criteria": LOOKS, "completion_text": "Unlocked"}, 1),
        ((home(), home()), {"criteria": (Criterion("deliver_is_locked"),)}, UNMEASURED),
        ((AGE, SENT), {"criteria": (Criterion("tally_goes_up"),)}, UNMEASURED),
    ],
)
def test_a_journey_needs_a_form_only_if_its_test_case_asks_for_a_submission(walk, spec, level):
    assert levels(*walk, **spec)["journey_completion"] == level


@pytest.mark.parametrize(
    ("prompt", "level"),
    [
        *[(text, 1) for text in ("#VALUE!", "Give #REF! tablets", "#¿NOMBRE?", "#DIV/0!", "#N/A", "Err:502")],
        *[
            (text, 1)
            for text in ("Hello {{name}}", "[object Object]", "item_001", "Answer q_101", "Give hh_size_01")
        ],
        *[
            (text, 3)
            for text in ("Join #ENDTB!", "N/A", "Dial *123#", "Is hh_0042 at home?", "Plot KE_NBO_007")
        ],
    ],
)
def test_what_a_spreadsheet_left_and_a_records_id(prompt, level):
    assert levels(form(prompt), SENT)["clarity"] == level


def test_a_name_in_a_prompt_is_data_if_the_run_stores_it_and_no_field_has_it():
    listed, asked = case_list("Household", "hh_okello", "hh_0042"), form("Is hh_okello at home?")
    assert levels(listed, asked, form("hh_0042"), SENT)["clarity"] == 3
    assert levels(asked, SENT, after=[journey(form("Id", answer="hh_okello"), SENT)])["clarity"] == 3
    assert levels(form("Fever?", choices=("opt_01",)), SENT)["clarity"] == 1
    assert levels(listed, form("hh_okello"), SENT)["clarity"] == 1
    assert levels(listed, asked, SENT, fields=("hh_okello",))["clarity"] == 1


@pytest.mark.parametrize(
    ("error", "level"),
    [
        *[(text, 2) for text in ("Error", "ERROR!", "Invalid input. Please try again.", "Error 500", "!")],
        *[(text, 2) for text in ("Erreur", "Valor inválido", "Hitilafu", "त्रुटि", "ጌጋ", "Kuskure", "Feil")],
        *[(text, 3) for text in ("Error: enter 0 to 59", "0-59", "Too high.", "उम्र 0 से 59 लिखें")],
    ],
)
def test_an_error_that_says_nothing(error, level):
    refused = form("Age in months", answer="400", error=error)
    assert levels(BAD_AGE, refused, FEVER, SENT)["error_recovery"] == level


QUIZ = {"criteria": (Criterion("assessment_complete"),)}
FAILED = note("You did not pass.")


@pytest.mark.parametrize(
    ("walk", "spec", "level"),
    [
        ((FEVER, FAILED, SENT), QUIZ, 1),
        ((FEVER, FAILED, note("Thank you."), SENT), {"name": "learn-pass"}, 1),
        ((FEVER, note("NOT PASSED. Read the lesson again."), SENT), {"app": "learn"}, 1),
        ((FEVER, note("Sorry, you didn\u2019t pass, so retry if you like."), SENT), QUIZ, 1),
        ((FEVER, SENT, dialog("Samahani, hukupata alama za kufaulu kwenye tathmini yako.")), QUIZ, 1),
        ((FEVER, FAILED, FEVER, FAILED, SENT), QUIZ | {"name": "fail-then-pass"}, 1),
        ((FEVER, FAILED, FEVER, SENT), QUIZ, 3),
        ((FEVER, FAILED, note("You passed."), SENT), QUIZ, 3),
        ((FEVER, FAILED, SENT), QUIZ | {"name": "learn-fail"}, 3),
        ((FEVER, FAILED, SENT), QUIZ | {"negative_path": NegativePath()}, 3),
        ((note("If you score under 80, you have not passed."), FEVER, SENT), QUIZ, 3),
        ((note("Refer a baby who has not passed stool."), SENT), QUIZ, 3),
        ((note("Test failed. Use a new strip."), SENT), {}, 3),
    ],
)
def test_a_quiz_that_was_to_be_passed(walk, spec, level):
    assert levels(*walk, **spec)["journey_completion"] == level


@pytest.mark.parametrize(
    ("ending", "second", "level"),
    [
        ((FINISH, SENT), note("You already visited this herd."), 3),
        ((FINISH, SENT), page(("Vous avez déjà visité ce troupeau.", None), ("Reason", "")), 3),
        ((FINISH, SENT), note("Wash your hands."), 2),
        ((FINISH, SENT), form("Enter the weight at the last visit."), 1),
        ((FINISH, SENT), note("Date of last visit"), 1),
        ((*QUIT, home()), note("You already visited this herd."), 1),
    ],
)
def test_a_second_visit_may_go_another_way_if_a_note_says_why(ending, second, level):
    first = walked("tapOn: Herd A", AGE, NEXT, FEVER, *ending, name="first")
    found = levels("tapOn: Herd A", second, NEXT, AGE, FINISH, SENT, after=[first])
    assert found["flow_predictability"] == level
