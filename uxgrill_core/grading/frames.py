"""One frame in the terms that the rules use: its screen, its errors and its signs of success."""

import re

from attrs import frozen

from uxgrill_core.grading.strings import Message, Strings, holds
from uxgrill_core.schema.captures import Frame, Place, Role, Shown
from uxgrill_core.schema.readings import Gap

DIGITS = re.compile(r"\d+")

# A form's author, or its user, may write anything; only the rest is the platform speaking.
_SPOKEN_BY_THE_PLATFORM = (Role.ERROR, Role.STATUS, Role.TOAST, Role.OTHER)
_REFUSALS = frozenset({Message.REQUIRED, Message.INVALID})
_SHOWN_IN_FORMS = _REFUSALS | {Message.WARNING}
_NOTHING = Shown(Place.UNKNOWN, ())


@frozen(eq=False)
class WalkedFrame:
    """`screen` is its prompts with their digits masked, and `refuses` an error short of fatal.

    `signs` are its messages of success. Frames of one page of a form, however scrolled, share their `page`.
    `is_outside`: it has no hierarchy, but its words or the recipe show that it hides no question.
    """

    step: str
    shown: Shown
    is_readable: bool
    messages: frozenset[Message]
    screen: tuple[str, ...]
    refuses: bool
    succeeds: bool
    signs: frozenset[str]
    is_outside: bool
    page: int | None = None

    def __str__(self) -> str:
        return f"frame {self.step}"

    @property
    def is_form(self) -> bool:
        return self.shown.place is Place.FORM

    @property
    def has_roles(self) -> bool:
        return self.shown.place is not Place.UNKNOWN

    @property
    def may_hide_a_form(self) -> bool:
        return not self.has_roles and not self.is_outside

    @property
    def is_out_of_forms(self) -> bool:
        """Dialogs, the camera and the search for a location all return to the form; these places do not."""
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
        return self.is_form or (
            self.is_readable and self.may_hide_a_form and not self.messages - _SHOWN_IN_FORMS
        )

    def texts(self, *roles: Role) -> list[str]:
        return [text.text for text in self.shown.texts if text.role in roles]

    def shows(self, wanted: str) -> bool:
        return _shows(self.shown, wanted)


def walked(frame: Frame, strings: Strings, completion_text: str | None, *, is_last: bool) -> WalkedFrame:
    shown = _NOTHING if isinstance(frame.shown, Gap) else frame.shown
    spoken = list(
        strings.phrases_in(text.text for text in shown.texts if text.role in _SPOKEN_BY_THE_PLATFORM)
    )
    messages = frozenset(kind for kind, _ in spoken) | ({Message.FATAL} if shown.crashed else set())
    pictured = strings.phrases_in(shown.pictured) if shown.pictured else ()
    stock = {phrase for kind, phrase in (*spoken, *pictured) if kind is Message.SUCCESS}
    own = {completion_text} if completion_text and _shows(shown, completion_text) else set()
    has_own_sign = shown.succeeded or bool(own)
    succeeds = (has_own_sign and is_last) if shown.place is Place.FORM else (has_own_sign or bool(stock))
    errors = (text.text for text in shown.texts if text.role is Role.ERROR)
    has_error = (
        any(Message.WARNING not in strings.found_in([text]) for text in errors) or messages & _REFUSALS
    )
    return WalkedFrame(
        frame.step,
        shown,
        is_readable=shown is not _NOTHING,
        messages=messages,
        screen=tuple(DIGITS.sub("#", text.text) for text in shown.texts if text.role is Role.PROMPT),
        refuses=bool(has_error) and Message.FATAL not in messages,
        succeeds=succeeds,
        signs=frozenset(stock | own),
        is_outside=shown.place is Place.UNKNOWN and (succeeds or Message.NEUTRAL in messages),
    )


def _shows(shown: Shown, wanted: str) -> bool:
    """What the user typed proves nothing about the app."""
    return holds(
        [*(text.text for text in shown.texts if text.role is not Role.ANSWER), *shown.pictured], wanted
    )
