"""Reads a journey's frames together with its recipe, to tell which pages they show and how it ended."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import evolve, frozen

from uxgrill_core.grading.frames import ParsedFrame, parse_frame
from uxgrill_core.grading.pages import with_pages, with_pictures_placed
from uxgrill_core.grading.strings import Message, Strings, has_text
from uxgrill_core.grading.timeline import Timeline
from uxgrill_core.schema.captures import CapturedJourney, JourneySpec, Role

COMPLETION_CRITERIA = ("submission_confirmed", "assessment_complete")

# The home screen counts the forms that wait to be sent, and the day's visits as in 3/20.
_COUNTER = re.compile(r"^(\d{1,9}) ?/ ?\d+$|Unsent Forms: (\d{1,9})", re.IGNORECASE)


@frozen
class Walkthrough:
    """One journey as the rules see it: its parsed frames, and the recipe's moves between them."""

    journey: CapturedJourney
    strings: Strings
    frames: tuple[ParsedFrame, ...]
    timeline: Timeline

    @property
    def spec(self) -> JourneySpec:
        return self.journey.spec

    @property
    def frame_range(self) -> str:
        """All of its frames in words, such as "frames a to c", for a rating's reason."""
        first, last = self.frames[0], self.frames[-1]
        return str(first) if first is last else f"frames {first.step} to {last.step}"

    @property
    def without_roles(self) -> list[ParsedFrame]:
        return [frame for frame in self.frames if not frame.has_roles]

    @property
    def possible_forms(self) -> list[ParsedFrame]:
        """The frames that have only a picture, which may be of a form."""
        return [frame for frame in self.frames if frame.may_hide_a_form]

    @cached_property
    def ending(self) -> Sequence[ParsedFrame]:
        """The frames after the last form. Only these can confirm it: an earlier success is another form's."""
        start = max((at + 1 for at, frame in enumerate(self.frames) if frame.may_be_form), default=0)
        return self.frames[start:]

    @cached_property
    def quits(self) -> bool:
        """Whether the recipe left the last form without submitting it."""
        before = self.frames[: len(self.frames) - len(self.ending)]
        after = next((frame for frame in self.ending if frame.is_out_of_forms), self.frames[-1])
        return bool(before) and self.timeline.quits_between(before[-1].step, after.step)

    @cached_property
    def lacks_its_form(self) -> bool:
        """Whether the test case asks for a submission, and no frame shows a form or the app's own success."""
        own_success = (f.shown.succeeded or (f.succeeds and not f.is_out_of_forms) for f in self.frames)
        forms = (f.may_be_form or not (f.has_roles or f.messages) for f in self.frames)
        return must_finish(self.spec) and not any(forms) and not any(own_success)

    @cached_property
    def success(self) -> ParsedFrame | None:
        """The frame that confirms that the journey succeeded, if there is one."""
        if self.quits or self.lacks_its_form:
            return None
        candidates = self.ending or [frame for frame in self.frames[-1:] if frame.is_form]
        return next((frame for frame in candidates if frame.succeeds and self._is_new_success(frame)), None)

    def _is_new_success(self, frame: ParsedFrame) -> bool:
        """Whether the frame's success is new. The home screen keeps showing an earlier "1 form sent"."""
        if frame.is_form or frame.shown.succeeded:
            return True
        earlier = [old for old in reversed(self.frames[: -len(self.ending)]) if not old.is_form]
        for phrase in frame.successes:
            latest = next((old for old in earlier if phrase in old.successes or old.texts(Role.STATUS)), None)
            if latest is None or phrase not in latest.successes or has_text(frame.texts(Role.TOAST), phrase):
                return True
            if any(now > then for now, then in zip(_counters(frame), _counters(latest), strict=True)):
                return True
        return False


def must_finish(spec: JourneySpec) -> bool:
    """Whether the test case asks for a submission, or for a finished assessment."""
    return any(criterion.name in COMPLETION_CRITERIA for criterion in spec.criteria)


def is_refusal_only(spec: JourneySpec) -> bool:
    """Whether the test case is a negative path that need not finish, so that being refused completes it."""
    return spec.negative_path is not None and not must_finish(spec)


def parse_journey(journey: CapturedJourney, strings: Strings) -> Walkthrough:
    """Parse a captured journey's frames, and work out which page of a form each shows."""
    if not journey.frames:
        raise ValueError(f"{journey.spec.id} has no frames")
    timeline = Timeline(journey.script.moves, strings)
    frames = [
        parse_frame(frame, strings, journey.spec.completion_text, is_last=number == len(journey.frames))
        for number, frame in enumerate(journey.frames, 1)
    ]
    # The home screen keeps an earlier journey's notice of a failed sending until another form is sent.
    first_form = next((at for at, frame in enumerate(frames) if frame.is_form), 0)
    for at, frame in enumerate(frames[:first_form]):
        if Message.FATAL in strings.found_in(frame.texts(Role.STATUS)):
            frames[at] = evolve(frame, messages=frame.messages - {Message.FATAL})
    paged = with_pages(with_pictures_placed(frames, timeline), timeline)
    return Walkthrough(journey, strings, tuple(paged), timeline)


def _counters(frame: ParsedFrame) -> Iterator[int]:
    """The home screen's two counters: the day's visits, then the unsent forms."""
    found = [match for text in frame.texts(Role.STATUS, Role.OTHER) if (match := _COUNTER.search(text))]
    yield sum(int(match[1] or 0) for match in found)
    yield sum(int(match[2] or 0) for match in found)
