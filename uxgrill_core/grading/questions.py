"""Groups a frame's texts by the question that they belong to."""

from attrs import define

from uxgrill_core.schema.captures import Role, Shown

# Not every dump marks its radio buttons as such.
_COMMON_CHOICES = ("yes", "no")


@define
class ShownQuestion:
    """A question or note on a screen. `answer` is the text of its fields, and None if it has no field."""

    prompt: str
    answer: str | None = None
    has_choices: bool = False
    has_error: bool = False


def questions_in(shown: Shown) -> list[ShownQuestion]:
    """The frame's questions. A choice, a field or an error belongs to the prompt before it."""
    questions, current = [], ShownQuestion("")
    for text in shown.texts:
        is_choice = text.text in shown.choices or text.text.casefold() in _COMMON_CHOICES
        if text.role is Role.ANSWER:
            current.answer = (current.answer or "") + text.text
        elif text.role is Role.ERROR:
            current.has_error = True
        elif is_choice:
            current.has_choices = True
        elif text.role is Role.PROMPT:
            questions.append(current := ShownQuestion(text.text))
        elif text.role is Role.OTHER and current.answer is not None:  # such as the button under a web form
            current = ShownQuestion("")
    return questions
