"""Finds the judgement in what a model wrote."""

import itertools
import json
import re

from uxgrill.model.settings import JudgeError
from uxgrill_core.grading import ModelAnswer
from uxgrill_core.schema import RecordError, from_json

MAX_OPINIONS = 50

_START = re.compile(r'\{\s*"(?:opinions|transcripts)"')
_MOST_STARTS = 20


def judgement_in(text: str) -> ModelAnswer:
    """Models put prose and code fences around their JSON, and drafts before it."""
    for start in itertools.islice(reversed(list(_START.finditer(text))), _MOST_STARTS):
        try:
            judgement = from_json(
                json.JSONDecoder(strict=False).raw_decode(text, start.start())[0], ModelAnswer
            )
        except (RecordError, ValueError, OverflowError, RecursionError):
            continue
        if len(judgement.opinions) > MAX_OPINIONS:
            raise JudgeError(f"the answer has more than the limit of {MAX_OPINIONS} opinions")
        return judgement
    raise JudgeError("the answer is not the JSON that was asked for")
