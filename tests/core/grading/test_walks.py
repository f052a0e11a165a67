"""What the frames show when they are read together with their recipe."""

import pytest

from tests.support.grading_runs import (
    AGE,
    BAD_AGE,
    BAD_FIRST_FRAME,
    FEVER,
    FINISH,
    NEXT,
    QUIT,
    REFUSED,
    SENT,
    UNMEASURED,
    UNREADABLE,
    dialog,
    form,
    home,
    levels,
    node,
    page,
    pictured,
    screen,
)
from uxgrill_core.schema.captures import Criterion, NegativePath

MENU = pictured("Child visit", "Referral")


def tiles(news, *others):
    return screen(*others, node("home_gridview_buttons", "", node("card_subtext", news)))


@pytest.mark.parametrize(
    "notice",
    [
        dialog("Error Saving your Form", "A case update names no case."),
        dialog("Form Entry Error - Data Lost"),
        dialog("List failed to load"),
        dialog("Une erreur s\u2019est produite"),
        dialog("HITILAFU IMETOKEA"),
        screen(node("RestartCommCare", "Anzisha upya")),
    ],
)
def test_a_fatal_notice_fails_the_journey_whatever_follows(notice):
    found = levels(AGE, FINISH, notice, SENT)
    assert (found["error_recovery"], found["journey_completion"]) == (1, 1)


@pytest.mark.parametrize(
    "harmless",
    [
        dialog("Ocorreu um erro ao baixar a foto"),
        form("Photo", error="Warning: attached large file of size 20 mb."),
    ],
)
def test_what_only_resembles_an_error_is_none(harmless):
    assert levels(AGE, harmless, FINISH, SENT)["error_recovery"] is None


ONE_SENT, TOAST = "1 form sent to server!", node("", "Form successfully completed", kind="Toast")


@pytest.mark.parametrize(
    ("walk", "level"),
    [
        ((SENT, AGE, FINISH, SENT), 2),
        ((SENT, screen(node("grid_menu_grid", "", node("row_txt", "Visit"))), AGE, FINISH, SENT), 2),
        ((SENT, "tapOn: Visit", FINISH, SENT), 1),
        ((SENT, AGE, FINISH, home("2 forms sent to server!")), 3),
        ((SENT, home(), AGE, FINISH, SENT), 3),
        ((tiles(ONE_SENT, TOAST), AGE, FINISH, tiles(ONE_SENT, TOAST)), 3),
        ((tiles(ONE_SENT, node("count", "0/20")), AGE, FINISH, tiles(ONE_SENT, node("count", "1/20"))), 3),
        ((SENT, AGE, *QUIT, SENT), 1),
        ((AGE, NEXT, *QUIT, SENT), 1),
        ((AGE, "back", "tapOn: ${SELECTOR:exit-without-saving}", home()), 1),
        ((AGE, "back", "tapOn: {id: choice_dialog_panel, index: 1}", SENT), 1),
        ((AGE, "launchApp", SENT), 1),
        ((AGE, "back", "tapOn: STAY IN FORM", FINISH, SENT), 3),
        ((AGE, FINISH, "tapOn: {text: EXIT WITHOUT SAVING, optional: true}", "launchApp", SENT), 3),
        ((AGE, FINISH, SENT, "tapOn: Visit", *QUIT, SENT), 3),
    ],
)
def test_success_must_be_news_and_a_form_that_was_quit_has_none(walk, level):
    assert levels(*walk)["journey_completion"] == level


def test_bad_input_in_a_form_that_was_quit_was_neither_accepted_nor_recovered_from():
    assert levels(BAD_AGE, *QUIT, SENT, negative_path=BAD_FIRST_FRAME)["capture_robustness"] == UNMEASURED
    assert levels(REFUSED, *QUIT, SENT)["error_recovery"] == 1


@pytest.mark.parametrize(
    ("screens", "listed", "level"),
    [
        ((AGE, SENT), {}, 1),
        ((AGE, SENT), {"referred": "needs a sick child"}, 2),
        ((AGE, pictured("Call the vat"), SENT), {}, UNMEASURED),
        ((AGE, form("Call the vet today"), SENT), {}, 3),
    ],
)
def test_a_text_that_the_app_never_shows(screens, listed, level):
    criteria = (Criterion("referred", shows_text="Call the vet"),)
    assert levels(*screens, criteria=criteria, not_reached=listed)["journey_completion"] == level


NAME, OLD, WEIGHT, HEIGHT = ("Name", "Ada"), ("Age", "90"), ("Weight", "30"), ("Height", "1")
TOO_OLD = "Enter an age up to 20."


@pytest.mark.parametrize(
    ("walk", "level"),
    [
        ((page(NAME, OLD), NEXT, page(OLD, WEIGHT, error=TOO_OLD)), 3),
        ((page(NAME, OLD), "scroll", page(WEIGHT, HEIGHT), NEXT, page(OLD, error=TOO_OLD)), 3),
        ((page(WEIGHT, HEIGHT), NEXT, page(("Name", ""), OLD, error="Give a name.")), UNMEASURED),
        ((page(NAME, OLD), NEXT, NEXT, page(WEIGHT, HEIGHT, error="Too heavy.")), 1),
        ((page(NAME, OLD), NEXT, page(NAME, WEIGHT), NEXT, page(NAME, WEIGHT, error="Too heavy.")), 1),
        ((form("Fever?", "Yes", "No"), "tapOn: 'Yes'", form("Cough?", "Yes", "No", error="Choose.")), 1),
    ],
)
def test_a_page_with_several_questions_is_one_screen_however_it_scrolls(walk, level):
    found = levels(*walk, NEXT, FEVER, FINISH, SENT, negative_path=BAD_FIRST_FRAME)
    assert (found["capture_robustness"], found["error_recovery"]) == (level, 3)
    assert found["flow_predictability"] == 3 or level == 1


def test_an_answer_that_is_lost_is_found_under_its_own_question():
    lost = page(("Age", ""), WEIGHT, error=TOO_OLD)
    assert levels(page(NAME, OLD), NEXT, lost, NEXT, FEVER, SENT)["error_recovery"] == 2


def test_case_data_in_tiles_is_no_developers_name():
    lists = (
        screen(node(name, "", node("", "herd_0042")))
        for name in ("screen_entity_select_grid", "detail_value_pane")
    )
    pinned = form("Age", around=[node("universal_frame_tile", "", node("", "herd_0042"))])
    assert levels(*lists, pinned, SENT)["clarity"] == 3


REFUSAL = (BAD_AGE, NEXT, REFUSED, NEXT, FEVER)
TITLED = form("Age in months", around=[node("", "Child visit")])


@pytest.mark.parametrize(
    ("walk", "level"),
    [
        ((MENU, "tapOn: Visit", *REFUSAL, FINISH, SENT), 3),
        ((*REFUSAL, NEXT, MENU, "tapOn: Sync", SENT), 3),
        ((*REFUSAL, FINISH, SENT, "tapOn: Start", MENU), 3),
        ((MENU, "tapOn: Child visit", NEXT, TITLED, *REFUSAL, FINISH, SENT), 3),
        ((pictured("Name"), NEXT, *REFUSAL, FINISH, SENT), UNMEASURED),
        ((*REFUSAL, NEXT, pictured("Cough?"), FINISH, SENT), UNMEASURED),
    ],
)
def test_a_picture_costs_only_what_it_could_have_hidden(walk, level):
    found = levels(*walk, negative_path=NegativePath())
    assert (found["flow_predictability"], found["error_recovery"]) == (level, level)
    assert (found["capture_robustness"], found["journey_completion"]) == (3, 3)


def test_an_unreadable_menu_may_hide_words_but_no_question():
    found = levels(UNREADABLE, "tapOn: Visit", *REFUSAL, FINISH, SENT, negative_path=NegativePath())
    assert (found["clarity"], found["flow_predictability"], found["capture_robustness"]) == (UNMEASURED, 3, 3)
