import pytest
from attrs import evolve

from tests.support.grading_runs import (
    AGE,
    BAD_AGE,
    BAD_FIRST_FRAME,
    FEVER,
    HEADING,
    MUST_FINISH,
    SENT,
    UNREADABLE,
    form,
    graded,
    journey,
    messages,
    screen,
    sound_negative_path,
)
from uxgrill_core.grading import ModelAnswer, Opinion, Present, decide_gate, grade_journeys
from uxgrill_core.schema.captures import Criterion, JourneyScript

CRYPTIC = form("q3_v2")
JARGON = form("Gravidity and parity", answer="plot_12")


def test_scores_are_means_by_dimension_and_a_journeys_weights_are_rescaled():
    verdict = graded(journey(CRYPTIC, SENT))
    assert verdict.per_item[0].score == 7.27  # (0 x .15 + 10 x .40) / .55
    assert (verdict.dimensions["clarity"].score, verdict.overall_score) == (5, 9.25)
    assert verdict.overall_score_pre_cap == 9.25  # a pipeline checks it against the mean of the dimensions
    assert sum(dimension.weight for dimension in verdict.dimensions.values()) == pytest.approx(1)
    assert (verdict.verdict, verdict.gate.disposition) == ("fail", "iterate")
    assert "Non-smoke journey visit fails clarity" in verdict.summary
    assert [(c.severity, c.owner) for c in verdict.auto_surfaced] == [("BLOCKER", "PRODUCT")]


def test_a_low_score_with_no_failure_passes_but_is_not_approved():
    thin = journey(form("Add a new null?"), SENT, script=JourneyScript(1, 1))
    verdict = grade_journeys([thin, evolve(thin, spec=evolve(thin.spec, id="again"))], HEADING)
    assert (verdict.overall_score, verdict.verdict, verdict.gate.disposition) == (6.5, "pass", "iterate")
    starts = [message.split(":")[0] for message in messages(verdict)]
    assert (starts.count("clarity"), starts.count("capture_robustness"), starts.count("error_recovery")) == (
        2,
        1,
        1,
    )


def test_every_criterion_is_graded_not_reached_or_unaccounted():
    criteria = (
        Criterion("no_crash"),
        Criterion("asks_for_fever", shows_text="have a fever"),
        Criterion("third_visit", multi_day_reason="needs 3 dates"),
        Criterion("photo_taken"),
        Criterion("tally_rises"),
        *MUST_FINISH,
    )
    listed = {"photo_taken": "no camera", "asks_for_fever": "x", "no_crash": "x", "submission_confirmed": "x"}
    verdict = graded(journey(FEVER, SENT, criteria=criteria, not_reached=listed))
    item = verdict.per_item[0]
    assert [(one.criterion, one.reason) for one in item.not_reached] == [
        ("third_visit", "reachability: multi-day — needs 3 dates"),
        ("photo_taken", "no camera"),
    ]
    assert (item.unaccounted, item.dimensions["journey_completion"].level) == (("tally_rises",), 2)
    assert verdict.gate.disposition == "approve"
    assert "photo_taken of visit: no camera" in verdict.summary
    owners = {c.owner for c in verdict.auto_surfaced if "tally_rises" in c.message}
    assert (owners, sum("successive days" in message for message in messages(verdict))) == ({"HARNESS"}, 1)
    assert len(decide_gate(verdict, Present(verdict.artifact_refs, {})).not_observed) == 3


def test_a_completion_that_was_not_reached_is_neither_a_failure_nor_a_pass():
    item = graded(journey(AGE, FEVER, not_reached={"submission_confirmed": "no network"})).per_item[0]
    assert (item.verdict, item.dimensions["journey_completion"].level) == ("pass", 2)


def test_an_unreadable_frame_unmeasures_the_screen_dimensions_but_excuses_no_fault():
    verdict = graded(journey(CRYPTIC, UNREADABLE, AGE))
    grades = verdict.per_item[0].dimensions.values()
    assert [grade.level for grade in grades] == [1, 2, 2, 3, 2, 2]
    assert [grade.measured for grade in grades] == [True, False, False, True, False, False]
    assert "unreadable: f2 of visit: the file is cut short" in messages(verdict)


def judged(one, *opinions, **transcripts):
    return graded(one, judgements={"visit": ModelAnswer(opinions, transcripts)})


@pytest.mark.parametrize("level", [1, 2])
def test_an_opinion_with_a_true_quote_lowers_a_level_and_is_marked_as_the_models(level):
    item = judged(journey(JARGON, SENT), Opinion("clarity", level, "f1", "gravidity", "Jargon.")).per_item[0]
    grade = item.dimensions["clarity"]
    assert (grade.level, grade.source, grade.frames) == (level, "model", ("f1",))
    assert item.verdict == ("fail" if level == 1 else "pass")


@pytest.mark.parametrize(
    "opinion",
    [
        Opinion("clarity", 1, "f1", "hh_size", "Made up."),
        Opinion("clarity", 1, "f1", "plot_12", "The user typed it."),
        Opinion("clarity", 1, "f2", "Gravidity", "Another frame."),
        Opinion("clarity", 1, "f9", "Gravidity", "No such frame."),
        Opinion("clarity", 1, "f1", " ", "No quote."),
        Opinion("clarity", 0, "f1", "Gravidity", "No such level."),
        Opinion("beauty", 1, "f1", "Gravidity", "No such dimension."),
        Opinion("time_budget", 1, "f1", "Gravidity", "Arithmetic is not a matter of opinion."),
        Opinion("capture_robustness", 1, "f1", "Gravidity", "Not a negative path."),
    ],
)
def test_an_opinion_that_cannot_be_checked_is_dropped_and_noted(opinion):
    verdict = judged(journey(JARGON, SENT), opinion)
    assert verdict.overall_score == 10
    assert [message[:14] for message in messages(verdict, "INFO")] == ["judge: dropped"]


def test_a_transcript_can_convict_an_unreadable_frame_and_never_acquit_it():
    unread = journey(AGE, UNREADABLE, SENT)
    grade = judged(unread, f2="Child visit\nhh_size").per_item[0].dimensions["clarity"]
    assert (grade.level, grade.source) == (1, "model")
    assert judged(unread, f2="All is well") == graded(unread)


def test_the_gate_does_not_take_the_word_approve_on_trust():
    failed = grade_journeys([journey(BAD_AGE, SENT, negative_path=BAD_FIRST_FRAME)], HEADING)
    edited = evolve(failed, gate=evolve(failed.gate, disposition=type(failed.gate.disposition)("approve")))
    sound = grade_journeys([sound_negative_path()], HEADING)
    present = Present(HEADING.artifact_refs, {})
    assert decide_gate(sound, present).passed
    assert not any(decide_gate(v, present).passed for v in (failed, edited, evolve(sound, rubric_version=0)))


def test_the_gate_fails_when_another_build_is_released():
    verdict = grade_journeys([sound_negative_path()], HEADING)
    assert decide_gate(verdict, Present({"deliver_build_id": "d-10"}, {})).objections == (
        "stale: deliver_build_id was d-9 when graded, and is d-10 now; capture and grade again",
    )


@pytest.mark.parametrize(("journeys", "error"), [([], "no journey"), ([journey()], "has no frames")])
def test_nothing_to_grade_gives_no_verdict(journeys, error):
    with pytest.raises(ValueError, match=error):
        grade_journeys(journeys, HEADING)


def test_a_hierarchy_without_text_is_unreadable_and_prevents_approval():
    verdict = graded(journey(AGE, screen(), SENT))
    assert (verdict.per_item[0].unreadable_frames, verdict.gate.disposition) == (("f2",), "iterate")
