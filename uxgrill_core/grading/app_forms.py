"""Checks a journey's frames against the app's form definitions, to lower a level or raise a concern."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from uxgrill_core.android.developer_names import tokens
from uxgrill_core.grading.dimensions import RatedJourney
from uxgrill_core.grading.frames import ParsedFrame
from uxgrill_core.grading.rating import Rating, fail, lowest
from uxgrill_core.grading.scale import FAIL
from uxgrill_core.grading.strings import Message, listed, normalised, quoted
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.measures.forms.labels import code_like_ids_of, developer_names_in
from uxgrill_core.measures.forms.questions import has_constraint, labels_of, shown_questions
from uxgrill_core.schema.captures import Role
from uxgrill_core.schema.form import OUTPUT_PLACEHOLDER, CommCareApp, Label, Question, XForm
from uxgrill_core.schema.verdict import Concern, Dimension, Party, Urgency


def apply_form_definitions(
    journeys: Sequence[RatedJourney], apps: Sequence[CommCareApp]
) -> tuple[list[RatedJourney], list[Concern]]:
    """Fail clarity where a form's label is really code, and return the journeys with any new concerns."""
    if not (forms := [form for app in apps for form in app.forms]):
        return list(journeys), []
    code_labels = [label for form in forms for label in _code_labels(form)]
    lowered = list(journeys)
    for index, rated in enumerate(journeys):
        clarity = rated.ratings[Dimension.CLARITY]
        if clarity.level != FAIL and (fault := lowest(_code_label_faults(rated.walk, code_labels))):
            lowered[index] = evolve(rated, ratings=rated.ratings | {Dimension.CLARITY: fault})
    return lowered, list(_untested_constraints(journeys, forms))


def _code_labels(form: XForm) -> Iterator[tuple[XForm, Question, str]]:
    """Each id or developer's name that stands in the label of one of the form's questions."""
    ids = code_like_ids_of(form)
    for question in shown_questions(form):
        for name in dict.fromkeys(name for _, name in developer_names_in(question, ids)):
            yield form, question, name


def _code_label_faults(walk: Walkthrough, code: Sequence[tuple[XForm, Question, str]]) -> Iterator[Rating]:
    """A failure for each frame that shows a label with code in it, which clarity alone takes for a word."""
    for frame in walk.frames:
        prompts = _prompts(frame)
        words = {token for prompt in prompts for token in tokens(prompt)}
        for form, question, name in code:
            if name not in words or name in walk.strings.plain_words:
                continue
            if any(_is_label(prompt, label) for label in labels_of(question) for prompt in prompts):
                reason = f"{frame} shows {quoted(name)}, the label of {question.path} in {form.name}"
                yield fail(reason, frame)


def _untested_constraints(journeys: Sequence[RatedJourney], forms: Sequence[XForm]) -> Iterator[Concern]:
    """A concern for each form with validation conditions that no negative path triggers."""
    frames = (frame for one in journeys if one.walk.spec.negative_path for frame in one.walk.frames)
    refusals = [f for f in frames if (f.refuses or not f.has_roles) and Message.REQUIRED not in f.messages]
    names = {normalised(form.name) for form in forms}
    # Forms often share a question, so a frame whose title names another form does not count.
    titles = {frame: names.intersection(map(normalised, frame.texts(Role.OTHER))) for frame in refusals}
    for form in forms:
        own = [frame for frame in refusals if not titles[frame] or normalised(form.name) in titles[frame]]
        constrained = [question for question in shown_questions(form) if has_constraint(question)]
        if untried := [one.path for one in constrained if not any(_shows_error_of(f, one) for f in own)]:
            count = f"{len(untried)} of {len(constrained)} validation conditions"
            message = f"capture_robustness: no negative path tries {count} in {form.name}: {listed(untried)}"
            yield Concern(Urgency.WARN, Party.INSTRUMENT, message)


def _shows_error_of(frame: ParsedFrame, question: Question) -> bool:
    """Whether the frame shows this question with its validation error."""
    if not any(_is_label(prompt, question.label) for prompt in _prompts(frame)):
        return False
    errors = frame.texts(Role.ERROR if frame.has_roles else Role.OTHER)
    if question.message:
        return any(_is_label(error, question.message) for error in errors)
    return Message.INVALID in frame.messages


def _prompts(frame: ParsedFrame) -> list[str]:
    """The frame's question texts, or all of its words if it has only a picture."""
    return frame.texts(Role.PROMPT if frame.has_roles else Role.OTHER)


def _is_label(shown: str, label: Label) -> bool:
    """Whether the text is this label in some language, with any text where the label inserts an answer."""
    shown = normalised(shown)
    for text in label.texts.values():
        parts = normalised(text).split(OUTPUT_PLACEHOLDER)
        has_ends = shown.startswith(parts[0]) and shown.endswith(parts[-1])
        if parts == [shown] or (len(parts) > 1 and has_ends and all(part in shown for part in parts)):
            return True
    return False
