"""Finds the judgement in what a model wrote."""

from uxgrill.model.answers import objects_in
from uxgrill.model.settings import JudgeError
from uxgrill_core.grading import ModelAnswer
from uxgrill_core.schema import RecordError, from_json

MAX_OPINIONS = 50


def judgement_in(text: str) -> ModelAnswer:
    for found in objects_in(text, "opinions", "transcripts"):
        try:
            judgement = from_json(found, ModelAnswer)
        except (RecordError, OverflowError, RecursionError):
            continue
        if len(judgement.opinions) > MAX_OPINIONS:
            raise JudgeError(f"the answer has more than the limit of {MAX_OPINIONS} opinions")
        return judgement
    raise JudgeError("the answer is not the JSON that was asked for")
