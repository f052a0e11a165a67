"""Asks the judge about each journey, once: an answer is kept for as long as its question is the same."""

import contextlib
import hashlib
import json
from pathlib import Path

from uxgrill.commands.grade.judge.question import INSTRUCTIONS, questions_about
from uxgrill.commands.grade.survey import Captures
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.model.answers import objects_in
from uxgrill.model.dialects import ModelRequest, request_for, text_of
from uxgrill.model.settings import Judge, JudgeError
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.gitignore import make_ignored_folder
from uxgrill.support.paths import path_within
from uxgrill.support.redaction import Redactor
from uxgrill.support.text import read_text
from uxgrill_core.grading import ModelAnswer
from uxgrill_core.grading.marks import listed
from uxgrill_core.schema import RecordError, from_json, to_json
from uxgrill_core.schema.verdict import Concern, Party, Urgency

CACHE = ".judge-cache"

MAX_OPINIONS = 50


def consult(judge: Judge, captures: Captures, run: Path) -> tuple[dict[str, ModelAnswer], list[Concern]]:
    """The answers by journey id, and concerns that say who answered and where nobody did."""
    judgements: dict[str, ModelAnswer] = {}
    failures: dict[str, list[str]] = {}
    outage: JudgeError | None = None
    cache = path_within(run, CACHE)
    for journey in captures.journeys:
        try:
            questions = questions_about(journey, captures.persona, run, share_screens=judge.share_screens)
            answers = [
                _answer(judge, request_for(judge, one, INSTRUCTIONS), cache, outage) for one in questions
            ]
            judgements[journey.spec.id] = ModelAnswer(
                tuple(dict.fromkeys(opinion for answer in answers for opinion in answer.opinions)),
                {step: text for answer in answers for step, text in answer.transcripts.items()},
            )
        except JudgeError as error:
            outage = error if error.is_lasting else outage
            failures.setdefault(str(error), []).append(journey.spec.id)
    concerns = [
        Concern(
            Urgency.WARN, Party.PROMPT, f"judge: no opinion on {listed(ids)}, so the measures stand: {cause}"
        )
        for cause, ids in failures.items()
    ]
    answered = f"judge: {judge.model} answered on {len(judgements)} of {len(captures.journeys)} journeys"
    return judgements, [*concerns, Concern(Urgency.INFO, Party.PROMPT, answered)]


def _answer(judge: Judge, request: ModelRequest, cache: Path, outage: JudgeError | None) -> ModelAnswer:
    path = cache / f"{hashlib.sha256(json.dumps([request.url, request.body]).encode()).hexdigest()}.json"
    with contextlib.suppress(InputError, JudgeError):
        return _answer_in(read_text(path))
    if outage:
        raise outage
    from uxgrill.model.transport import post

    text = text_of(judge, post(request, judge.timeout))
    judgement = _answer_in(Redactor([judge.key or ""])(text))
    with contextlib.suppress(CannotMeasureError):  # a run that cannot keep answers is only slower next time
        make_ignored_folder(cache)
        write_atomically(path, json_text(to_json(judgement)).encode())
    return judgement


def _answer_in(text: str) -> ModelAnswer:
    for found in objects_in(text, "opinions", "transcripts"):
        try:
            judgement = from_json(found, ModelAnswer)
        except (RecordError, OverflowError, RecursionError):
            continue
        if len(judgement.opinions) > MAX_OPINIONS:
            raise JudgeError(f"the answer has more than the limit of {MAX_OPINIONS} opinions")
        return judgement
    raise JudgeError("the answer is not the JSON that was asked for")
