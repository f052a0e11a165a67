"""What the app's forms add to its frames. They can lower a level or raise a concern, and nothing else."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from uxgrill_core.android.developer_names import developer_name, tokens
from uxgrill_core.grading.frames import WalkedFrame
from uxgrill_core.grading.marking import Marked
from uxgrill_core.grading.marks import Mark, hard, listed, lowest, quoted
from uxgrill_core.grading.scale import FAIL
from uxgrill_core.grading.strings import Message, folded
from uxgrill_core.grading.walkthrough import Walkthrough
from uxgrill_core.measures.forms.labels import code_in, ids_of
from uxgrill_core.measures.forms.questions import has_constraint, labels_of, shown_questions
from uxgrill_core.schema.captures import Role
from uxgrill_core.schema.form import OUTPUT, App, Form, Label, Question
from uxgrill_core.schema.verdict import Concern, Dimension, Party, Urgency


def with_apps(journeys: Sequence[Marked], apps: Sequence[App]) -> tuple[list[Marked], list[Concern]]:
    if not (forms := [form for app in apps for form in app.forms]):
        return list(journeys), []
    code = [(form, question, name) for form in forms for question, name in _code_labels(form)]
    lowered = []
    for marked in journeys:
        fault = (
            lowest(_code_shown(marked.walk, code)) if marked.marks[Dimension.CLARITY].level != FAIL else None
        )
        lowered.append(evolve(marked, marks=marked.marks | {Dimension.CLARITY: fault}) if fault else marked)
    walks = [marked.walk for marked in journeys]
    return lowered, [*_likely_data(lowered, apps), *_untried(walks, forms)]


def _code_labels(form: Form) -> Iterator[tuple[Question, str]]:
    ids = ids_of(form)
    for question in shown_questions(form):
        yield from ((question, name) for name in dict.fromkeys(name for _, name in code_in(question, ids)))


def _code_shown(walk: Walkthrough, code: Sequence[tuple[Form, Question, str]]) -> Iterator[Mark]:
    """Frames alone take such a label for a word, or for something that the journey typed."""
    for view in walk.views:
        prompts = _prompts(view)
        words = {token for prompt in prompts for token in tokens(prompt)}
        for form, question, name in code:
            is_shown = name in words and any(
                _reads(prompt, label) for label in labels_of(question) for prompt in prompts
            )
            if is_shown and name not in walk.strings.plain_words:
                yield hard(f"{view} shows {quoted(name)}, the label of {question.path} in {form.name}", view)


def _likely_data(journeys: Sequence[Marked], apps: Sequence[App]) -> Iterator[Concern]:
    labels = (
        label
        for app in apps
        for form in app.forms
        for one in form.questions
        for label in (*labels_of(one), *one.asides, one.message or Label())
    )
    texts = [
        *(text for label in labels for text in label.texts.values()),
        *(text for app in apps for strings in app.strings for text in strings.values()),
    ]
    written = {token for text in texts for token in tokens(text.replace(OUTPUT, " "))}
    for marked in journeys:
        mark = marked.marks[Dimension.CLARITY]
        cited = [view for view in marked.walk.views if mark.level == FAIL and view.step in mark.frames]
        shown = (token for view in cited for text in _prompts(view) for token in tokens(text))
        if names := [quoted(token) for token in shown if developer_name(token) and token not in written]:
            message = (
                f"clarity: no text of the app has {listed(names)}, so {marked.walk.spec.id} shows a "
                "stored value; if that is a case list, capture it with its hierarchy"
            )
            yield Concern(Urgency.INFO, Party.HARNESS, message)


def _untried(walks: Sequence[Walkthrough], forms: Sequence[Form]) -> Iterator[Concern]:
    refusals = [
        view
        for walk in walks
        for view in (walk.views if walk.spec.negative_path else ())
        if (view.refuses or not view.has_roles) and Message.REQUIRED not in view.messages
    ]
    names = {folded(form.name) for form in forms}
    for form in forms:
        # Forms often share a question, so a frame whose title names another form does not count.
        own = [
            view
            for view in refusals
            if not (titles := names.intersection(map(folded, view.texts(Role.OTHER))))
            or folded(form.name) in titles
        ]
        constrained = [question for question in shown_questions(form) if has_constraint(question)]
        if untried := [one.path for one in constrained if not any(_refuses(view, one) for view in own)]:
            message = (
                f"capture_robustness: no negative path tries {len(untried)} of {len(constrained)} "
                f"validation conditions in {form.name}: {listed(untried)}"
            )
            yield Concern(Urgency.WARN, Party.INSTRUMENT, message)


def _refuses(view: WalkedFrame, question: Question) -> bool:
    if not any(_reads(prompt, question.label) for prompt in _prompts(view)):
        return False
    errors = view.texts(Role.ERROR if view.has_roles else Role.OTHER)
    if question.message:
        return any(_reads(error, question.message) for error in errors)
    return Message.INVALID in view.messages


def _prompts(view: WalkedFrame) -> list[str]:
    return view.texts(Role.PROMPT if view.has_roles else Role.OTHER)


def _reads(shown: str, label: Label) -> bool:
    """Whether the text is this label in some language, with any answers put in."""
    return any(_fits(folded(shown), folded(text).split(OUTPUT)) for text in label.texts.values())


def _fits(shown: str, parts: list[str]) -> bool:
    if len(parts) == 1:
        return shown == parts[0]
    return shown.startswith(parts[0]) and shown.endswith(parts[-1]) and all(part in shown for part in parts)
