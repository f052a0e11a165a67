"""Parses one frame into what the rules ask about: its questions, its errors and its messages of success."""

import re
from collections.abc import Sequence

from attrs import define, frozen

from uxgrill_core.grading.strings import Message, Strings, has_text, listed
from uxgrill_core.grading.wording import LOST, UNSAVED, statements
from uxgrill_core.schema.captures import Frame, Place, Role, Shown
from uxgrill_core.schema.readings import Gap

DIGITS = re.compile(r"\d+")

# A form's author or user may write anything, so the platform's messages are sought only in these roles.
_PLATFORM_ROLES = (Role.ERROR, Role.STATUS, Role.TOAST, Role.OTHER)
_REFUSALS = frozenset({Message.REQUIRED, Message.INVALID})
_SHOWN_IN_FORMS = _REFUSALS | {Message.WARNING}
_UNREADABLE = Shown(Place.UNKNOWN, ())
# Not every dump marks its radio buttons as such.
_COMMON_CHOICES = ("yes", "no")


@define
class ShownQuestion:
    """A question or note on a screen. `answer` is the text of its fields, and None if it has no field."""

    prompt: str
    answer: str | None = None
    has_choices: bool = False
    has_error: bool = False


@frozen(eq=False)
class ParsedFrame:
    """One frame of a journey, with the platform's `messages` recognised in it.

    `screen` is its prompts with digits masked, and `notices` are its statements outside the questions.
    `refuses` means that it shows a non-fatal error. Frames of one page of a form share their `page` number.
    `is_outside` means that it has only a picture, but its words or the recipe show that it hides no question.
    """

    step: str
    shown: Shown
    is_readable: bool
    messages: frozenset[Message]
    screen: tuple[str, ...]
    questions: Sequence[ShownQuestion]
    notices: Sequence[str]
    refuses: bool
    succeeds: bool
    successes: frozenset[str]
    is_outside: bool
    page: int | None = None

    def __str__(self) -> str:
        return f"frame {self.step}"

    @property
    def is_form(self) -> bool:
        return self.shown.place is Place.FORM

    @property
    def has_roles(self) -> bool:
        """Whether its texts came from a hierarchy. Words read from a picture have no roles."""
        return self.shown.place is not Place.UNKNOWN

    @property
    def may_hide_a_form(self) -> bool:
        """Whether it has only a picture, and nothing rules out that this is of a form."""
        return not self.has_roles and not self.is_outside

    @property
    def is_out_of_forms(self) -> bool:
        """Whether it is outside every form. A dialog, the camera or a location search is still within one."""
        return self.is_outside or self.shown.place in (Place.HOME, Place.CASE_LIST)

    @property
    def is_fatal(self) -> bool:
        return Message.FATAL in self.messages

    @property
    def is_abandoned(self) -> bool:
        return Message.ABANDONED in self.messages

    @property
    def has_error(self) -> bool:
        return self.refuses or self.is_fatal

    @property
    def may_be_form(self) -> bool:
        """Whether it is a form, or a readable picture with no message that a form would not show."""
        is_unplaced = self.is_readable and self.may_hide_a_form
        return self.is_form or (is_unplaced and self.messages <= _SHOWN_IN_FORMS)

    def texts(self, *roles: Role) -> list[str]:
        return [text.text for text in self.shown.texts if text.role in roles]


def parse_frame(frame: Frame, strings: Strings, completion_text: str | None, *, is_last: bool) -> ParsedFrame:
    """Recognise a frame's errors and success messages. In a form, success counts only in the last frame."""
    shown = _UNREADABLE if isinstance(frame.shown, Gap) else frame.shown
    platform_texts = [text.text for text in shown.texts if text.role in _PLATFORM_ROLES]
    phrases = list(strings.phrases_in(platform_texts))
    notices = statements(text for text in platform_texts if Message.NEUTRAL not in strings.found_in([text]))
    # In a form, "could not be saved" only refuses an answer. A picture's words may be a question's.
    losses = {Place.FORM: [LOST], Place.UNKNOWN: []}.get(shown.place, [LOST, UNSAVED])
    is_fatal = shown.crashed or any(loss.search(notice) for loss in losses for notice in notices)
    messages = frozenset(kind for kind, _ in phrases) | ({Message.FATAL} if is_fatal else set())
    pictured = strings.phrases_in(shown.pictured) if shown.pictured else ()
    built_in = {phrase for kind, phrase in (*phrases, *pictured) if kind is Message.SUCCESS}
    own = {completion_text} if completion_text and app_shows(shown, completion_text) else set()
    has_own = shown.succeeded or bool(own)
    succeeds = (has_own and is_last) if shown.place is Place.FORM else (has_own or bool(built_in))
    errors = (text.text for text in shown.texts if text.role is Role.ERROR)
    has_error = any(Message.WARNING not in strings.found_in([text]) for text in errors)
    return ParsedFrame(
        frame.step,
        shown,
        is_readable=shown is not _UNREADABLE,
        messages=messages,
        screen=tuple(DIGITS.sub("#", text.text) for text in shown.texts if text.role is Role.PROMPT),
        questions=_questions_in(shown),
        notices=notices,
        refuses=bool(has_error or messages & _REFUSALS) and Message.FATAL not in messages,
        succeeds=succeeds,
        successes=frozenset(built_in | own),
        is_outside=shown.place is Place.UNKNOWN and (succeeds or Message.NEUTRAL in messages),
    )


def _questions_in(shown: Shown) -> list[ShownQuestion]:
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


def frame_list(frames: Sequence[ParsedFrame]) -> str:
    return str(frames[0]) if len(frames) == 1 else f"frames {listed(frame.step for frame in frames)}"


def app_shows(shown: Shown, wanted: str) -> bool:
    """Whether the app shows the text. What the user typed does not count."""
    texts = (text.text for text in shown.texts if text.role is not Role.ANSWER)
    return has_text([*texts, *shown.pictured], wanted)
