"""A refusal counts only on the question that got the bad input."""

import pytest

from tests.support.grading_runs import (
    FATAL,
    FINISH,
    NEXT,
    SENT,
    UNMEASURED,
    levels,
    page,
    pictured,
)
from uxgrill_core.schema.captures import NegativePath

NAME, AGE, FIXED, WEIGHT = ("Owner", "Ada"), ("Age", "400"), ("Age", "4"), ("Weight", "30")
NO_TAG, ODD_TAG, TAG = ("Ear tag", ""), ("Ear tag", "9"), ("Ear tag", "77")
TOO_OLD, READ_TAG = "Enter 0 to 20 years.", "Read the left ear."
REQUIRED = "Sorry, this response is required!"

AGE_REFUSED = (page(AGE, error=TOO_OLD), page(FIXED))
TAG_MISSED = (page(NO_TAG, error=READ_TAG), page(TAG))
TAG_REFUSED = (page(ODD_TAG, error=READ_TAG), page(TAG))


def level(walk, kind=None, at_step=None, name="visit"):
    found = levels(*walk, FINISH, SENT, name=name, negative_path=NegativePath(kind, at_step))
    return found["capture_robustness"]


@pytest.mark.parametrize("kind", [None, "out_of_range"])
@pytest.mark.parametrize(
    ("walk", "name", "expected"),
    [
        ((page(AGE), NEXT, *TAG_MISSED), "visit", UNMEASURED),
        ((page(AGE), NEXT, *TAG_REFUSED), "visit", UNMEASURED),
        ((page(AGE), NEXT, *TAG_REFUSED), "impossible-age", UNMEASURED),
        ((*TAG_REFUSED, NEXT, page(AGE)), "impossible-age", UNMEASURED),
        ((page(("Age", "")), "inputText: '400'", NEXT, *TAG_MISSED), "visit", UNMEASURED),
        ((page(("Age", "")), "inputText: '400'", NEXT, *TAG_REFUSED), "impossible-age", UNMEASURED),
        ((page(NAME), NEXT, *AGE_REFUSED, NEXT, page(TAG)), "visit", 3),
        ((page(WEIGHT), NEXT, *AGE_REFUSED), "impossible-age", 3),
        ((page(AGE), NEXT, *AGE_REFUSED, NEXT, *TAG_MISSED), "visit", 3),
        ((*TAG_MISSED, NEXT, *AGE_REFUSED), "impossible-age", 3),
        ((pictured("Age 400"), NEXT, NEXT, pictured("Ear tag", REQUIRED)), "visit", UNMEASURED),
        ((page(AGE), NEXT, FATAL), "visit", UNMEASURED),
    ],
)
def test_without_at_step_the_question_is_told_from_the_test_case_and_the_answers(walk, name, expected, kind):
    assert level(walk, kind, name=name) == expected


@pytest.mark.parametrize(
    ("walk", "name", "expected"),
    [
        ((page(AGE), NEXT, *TAG_MISSED), "visit", 3),
        ((page(("Age", "")), NEXT, *TAG_MISSED), "no-age", UNMEASURED),
        ((page(NO_TAG), NEXT, *AGE_REFUSED), "visit", UNMEASURED),
    ],
)
def test_a_blank_must_be_refused_where_it_was_left(walk, name, expected):
    assert level(walk, "blank_required", name=name) == expected


@pytest.mark.parametrize(
    ("walk", "kind", "expected"),
    [
        ((page(AGE, NO_TAG), NEXT, page(AGE, NO_TAG, error=READ_TAG, at=1), page(AGE, TAG)), "out_of_range", 1),
        ((page(AGE, NO_TAG), NEXT, page(AGE, NO_TAG, error=READ_TAG, at=1), page(AGE, TAG)), None, UNMEASURED),
        ((page(AGE, NO_TAG), NEXT, page(NO_TAG, error=READ_TAG), page(FIXED, TAG)), "out_of_range", UNMEASURED),
        ((page(AGE, NO_TAG), NEXT, page(AGE, NO_TAG, error=READ_TAG, at=1)), "blank_required", 3),
        ((page(NAME, AGE), NEXT, page(NAME, AGE, error=TOO_OLD, at=1)), None, 3),
        ((page(AGE, WEIGHT), NEXT, page(AGE, WEIGHT, error="Too heavy.", at=1)), None, UNMEASURED),
        (("inputText: '30'", "inputText: '400'", page(AGE, WEIGHT), NEXT, page(AGE, error=TOO_OLD)), None, 3),
    ],
)  # fmt: skip
def test_on_a_page_with_several_questions(walk, kind, expected):
    assert level(walk, kind, "f1") == expected
