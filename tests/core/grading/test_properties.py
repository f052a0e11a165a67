"""What must hold of any run, however its screens follow one another."""

from attrs import evolve
from hypothesis import find, given
from hypothesis import strategies as st

from tests.support import grading_runs as runs
from tests.support.grading_runs import HEADING, UNREADABLE, dialog, form, home, journey, pictured
from uxgrill_core.grading import ModelAnswer, Opinion, grade_journeys
from uxgrill_core.schema import from_json, to_json
from uxgrill_core.schema.captures import Criterion, Frame, JourneyScript, NegativePath
from uxgrill_core.schema.verdict import Dimension, Verdict

_XML = (runs.AGE, runs.REFUSED, runs.FEVER, runs.SENT, runs.FATAL, runs.LEAVING, home(), dialog("Add null?"))
SCREENS = [frame.shown for frame in journey(*_XML).frames]
PICTURES = [
    pictured("Age"),
    pictured("Sorry, this response is required!"),
    pictured("1 form sent to server!"),
]
CRYPTIC = journey(form("q3_v2")).frames[0].shown
STEPS = st.sampled_from(["f1", "f2", "f3"])


@st.composite
def journeys(draw, screens=(*SCREENS, *PICTURES, CRYPTIC, UNREADABLE)):
    # Half of them end well, or hardly any run would be approved.
    shown = draw(st.lists(st.sampled_from(screens), min_size=1, max_size=4)) + draw(
        st.sampled_from([[], [SCREENS[2], SCREENS[3]]])
    )
    steps = draw(st.sampled_from([12, 12, 2, 20, 30]))
    return journey(
        *shown,
        script=JourneyScript(
            steps, steps, routes=draw(st.dictionaries(STEPS, st.sampled_from("ab"), max_size=1))
        ),
        is_smoke=draw(st.booleans()),
        budget_seconds=draw(st.sampled_from([60, None])),
        negative_path=draw(st.none() | st.builds(NegativePath, at_step=st.none() | STEPS)),
        criteria=draw(st.sampled_from([runs.MUST_FINISH, ()])),
    )


def suites(each=None):
    def numbered(drawn):
        return [evolve(one, spec=evolve(one.spec, id=f"j{number}")) for number, one in enumerate(drawn)]

    return st.lists(journeys() if each is None else each, min_size=1, max_size=3).map(numbered)


def with_frame(one, shown, at):
    frames = list(one.frames)
    frames.insert(at, Frame("planted", shown, "planted.png"))
    return evolve(one, frames=tuple(frames))


WORDS = st.sampled_from(["Age", "fever", "1 form sent to server!", "hh_size", "Error Occurred", "Start", ""])
OPINIONS = st.builds(
    Opinion, st.sampled_from(list(Dimension)), st.integers(0, 4), STEPS, WORDS, st.text(max_size=5)
)
JUDGEMENTS = st.builds(ModelAnswer, st.lists(OPINIONS, max_size=8).map(tuple), st.dictionaries(STEPS, WORDS))
ANSWERS = st.fixed_dictionaries(dict.fromkeys(["j0", "j1", "j2"], JUDGEMENTS))


def test_the_generated_runs_reach_every_disposition():
    for wanted in ("approve", "iterate", "reject"):
        assert find(
            suites(), lambda run, wanted=wanted: grade_journeys(run, HEADING).gate.disposition == wanted
        )


@given(suites(), st.integers(0, 6))
def test_a_hard_deduction_always_fails_its_journey_and_nothing_else_does(run, at):
    verdict = grade_journeys([with_frame(run[0], CRYPTIC, at), *run[1:]], HEADING)
    assert "clarity" in verdict.per_item[0].hard_deductions
    assert (verdict.verdict, verdict.gate.disposition != "approve") == ("fail", True)
    for item in verdict.per_item:
        at_level_one = tuple(name for name, grade in item.dimensions.items() if grade.level == 1)
        assert item.hard_deductions == at_level_one
        assert item.verdict == ("fail" if at_level_one else "pass")


@given(suites(), st.integers(0, 20))
def test_a_failed_smoke_journey_always_rejects(run, sound):
    verdict = grade_journeys([*run, *[runs.sound_negative_path()] * sound], HEADING)
    if any(item.is_smoke and item.verdict == "fail" for item in verdict.per_item):
        assert verdict.gate.disposition == "reject"
    elif verdict.overall_score >= 7:
        assert verdict.gate.disposition != "reject"


@given(journeys(), st.booleans())
def test_not_reached_never_leaves_completion_above_two_and_fails_nothing(one, is_multi_day):
    criteria = (*one.spec.criteria, Criterion("later", multi_day_reason="dates" if is_multi_day else None))
    spec = evolve(one.spec, criteria=criteria, not_reached={} if is_multi_day else {"later": "no time"})
    before, after = (grade_journeys([j], HEADING) for j in (one, evolve(one, spec=spec)))
    assert after.per_item[0].dimensions["journey_completion"].level <= 2
    assert after.per_item[0].hard_deductions == before.per_item[0].hard_deductions
    assert [unreached.criterion for unreached in after.not_reached] == ["later"]


@given(suites(journeys(SCREENS[:4])), st.integers(0, 6), JUDGEMENTS, WORDS)
def test_an_unreadable_frame_never_yields_approve_even_when_transcribed(run, at, answer, words):
    blind = [with_frame(run[0], UNREADABLE, at), *run[1:], *[runs.sound_negative_path()] * 5]
    for judgements in ({}, {"j0": evolve(answer, transcripts={"planted": words})}):
        verdict = grade_journeys(blind, HEADING, judgements=judgements)
        assert (verdict.gate.disposition != "approve", verdict.read_every_frame) == (True, False)


@given(suites(), ANSWERS)
def test_no_answer_from_the_judge_raises_a_level_a_score_or_the_disposition(run, answers):
    before, after = grade_journeys(run, HEADING), grade_journeys(run, HEADING, judgements=answers)
    for old, new in zip(before.per_item, after.per_item, strict=True):
        for name in Dimension:
            was, now = old.dimensions[name], new.dimensions[name]
            assert now == was or (now.source == "model" and now.level < (was.level or 2))
    assert after.overall_score <= before.overall_score
    order = ["reject", "iterate", "approve"]
    assert order.index(after.gate.disposition) <= order.index(before.gate.disposition)


@given(suites())
def test_what_was_not_measured_is_level_two_and_every_shortfall_is_a_concern(run):
    verdict = grade_journeys(run, HEADING)
    for item in verdict.per_item:
        for name, grade in item.dimensions.items():
            assert grade.measured or grade.level in (2, None)
            if grade.level in (1, 2):
                said = runs.messages(verdict, "BLOCKER" if grade.level == 1 else "WARN")
                assert any(message.startswith(f"{name}: {grade.reason}") for message in said)
    assert from_json(to_json(verdict), Verdict) == verdict
