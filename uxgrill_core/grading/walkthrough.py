"""A journey's frames in the terms that the rules use: screens, errors and signs of success."""

import re
from collections.abc import Sequence

from attrs import frozen

from uxgrill_core.grading.strings import Message, Strings, holds
from uxgrill_core.schema.captures import CapturedJourney, Frame, JourneySpec, Place, Role, Shown
from uxgrill_core.schema.readings import Gap

COMPLETION_CRITERIA = ("submission_confirmed", "assessment_complete")

# A form's author, or its user, may write anything; only the rest is the platform speaking.
_SPOKEN_BY_THE_PLATFORM = (Role.ERROR, Role.STATUS, Role.OTHER)
_REFUSALS = frozenset({Message.REQUIRED, Message.INVALID})
_DIGITS = re.compile(r"\d+")
_NOTHING = Shown(Place.UNKNOWN, ())


@frozen
class WalkedFrame:
    """One frame. `screen` is its prompts with their digits masked; `refuses` is an error short of fatal."""

    step: str
    shown: Shown
    is_readable: bool
    messages: frozenset[Message]
    screen: tuple[str, ...]
    refuses: bool
    succeeds: bool

    def __str__(self) -> str:
        return f"frame {self.step}"

    @property
    def is_form(self) -> bool:
        return self.shown.place is Place.FORM

    @property
    def has_roles(self) -> bool:
        return self.shown.place is not Place.UNKNOWN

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
        """A picture is known not to be a form only by a message that shows outside forms."""
        is_told_apart = self.succeeds or bool(self.messages - _REFUSALS)
        return self.is_form or (self.is_readable and not self.has_roles and not is_told_apart)

    def texts(self, *roles: Role) -> list[str]:
        return [text.text for text in self.shown.texts if text.role in roles]

    def shows(self, wanted: str) -> bool:
        return _shows(self.shown, wanted)


@frozen
class Walkthrough:
    journey: CapturedJourney
    strings: Strings
    views: tuple[WalkedFrame, ...]

    @property
    def spec(self) -> JourneySpec:
        return self.journey.spec

    @property
    def is_refusal_only(self) -> bool:
        return is_refusal_only(self.spec)

    @property
    def without_roles(self) -> list[WalkedFrame]:
        return [view for view in self.views if not view.has_roles]

    @property
    def ending(self) -> Sequence[WalkedFrame]:
        """The frames after the last form: the home screen's news of an earlier form must not count."""
        forms = [index for index, view in enumerate(self.views) if view.may_be_form]
        return self.views[forms[-1] + 1 :] if forms else self.views

    @property
    def success(self) -> WalkedFrame | None:
        return next((view for view in (*self.ending, self.views[-1]) if view.succeeds), None)


def is_refusal_only(spec: JourneySpec) -> bool:
    """A negative path that need not finish: being refused completes it."""
    must_finish = any(criterion.name in COMPLETION_CRITERIA for criterion in spec.criteria)
    return spec.negative_path is not None and not must_finish


def walk_through(journey: CapturedJourney, strings: Strings) -> Walkthrough:
    if not journey.frames:
        raise ValueError(f"{journey.spec.id} has no frames")
    views = (
        _view(frame, strings, journey.spec.completion_text, is_last=number == len(journey.frames))
        for number, frame in enumerate(journey.frames, 1)
    )
    return Walkthrough(journey, strings, tuple(views))


def _shows(shown: Shown, wanted: str) -> bool:
    """What the user typed proves nothing about the app."""
    return holds(
        [*(text.text for text in shown.texts if text.role is not Role.ANSWER), *shown.pictured], wanted
    )


def _view(frame: Frame, strings: Strings, completion_text: str | None, *, is_last: bool) -> WalkedFrame:
    shown = _NOTHING if isinstance(frame.shown, Gap) else frame.shown
    messages = strings.found_in(text.text for text in shown.texts if text.role in _SPOKEN_BY_THE_PLATFORM)
    is_form = shown.place is Place.FORM
    has_toast = bool(shown.pictured) and Message.SUCCESS in strings.found_in(shown.pictured)
    has_own_sign = shown.succeeded or (completion_text is not None and _shows(shown, completion_text))
    has_stock_sign = Message.SUCCESS in messages or has_toast
    has_error = any(text.role is Role.ERROR for text in shown.texts) or bool(messages & _REFUSALS)
    return WalkedFrame(
        frame.step,
        shown,
        is_readable=shown is not _NOTHING,
        messages=messages,
        screen=tuple(_DIGITS.sub("#", text.text) for text in shown.texts if text.role is Role.PROMPT),
        refuses=has_error and Message.FATAL not in messages,
        succeeds=(has_own_sign and is_last) if is_form else (has_own_sign or has_stock_sign),
    )
