"""A journey's frames, read with its recipe: which pages they show, and how it ended."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import frozen

from uxgrill_core.grading.frames import WalkedFrame, walked
from uxgrill_core.grading.pages import with_pages
from uxgrill_core.grading.pictures import with_pictures_placed
from uxgrill_core.grading.strings import Strings, holds
from uxgrill_core.grading.timeline import FORWARD, Timeline
from uxgrill_core.schema.captures import CapturedJourney, JourneySpec, Role

COMPLETION_CRITERIA = ("submission_confirmed", "assessment_complete")

# The home screen counts the forms that wait to be sent, and the day's visits as in 3/20.
_TALLY = re.compile(r"^(\d{1,9}) ?/ ?\d+$|Unsent Forms: (\d{1,9})", re.IGNORECASE)


@frozen
class Walkthrough:
    journey: CapturedJourney
    strings: Strings
    views: tuple[WalkedFrame, ...]
    timeline: Timeline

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
    def hiding_forms(self) -> list[WalkedFrame]:
        return [view for view in self.views if view.may_hide_a_form]

    @cached_property
    def ending(self) -> Sequence[WalkedFrame]:
        """The frames after the last form: the home screen's news of an earlier form must not count."""
        start = max((at + 1 for at, view in enumerate(self.views) if view.may_be_form), default=0)
        if not start and not self.timeline.lacks(FORWARD, None, None):  # the recipe's form is in no frame
            start = sum(self.timeline.lacks(FORWARD, None, view.step) for view in self.views)
        return self.views[start:]

    @cached_property
    def quits(self) -> bool:
        """The recipe left the last form without submitting it."""
        before = self.views[: len(self.views) - len(self.ending)]
        after = next((view for view in self.ending if view.is_out_of_forms), self.views[-1])
        return bool(before) and self.timeline.quits_between(before[-1].step, after.step)

    @cached_property
    def success(self) -> WalkedFrame | None:
        if self.quits:
            return None
        candidates = self.ending or [view for view in self.views[-1:] if view.is_form]
        return next((view for view in candidates if view.succeeds and self._is_news(view)), None)

    def _is_news(self, view: WalkedFrame) -> bool:
        """The home screen keeps its "1 form sent", so the same words before and after prove nothing."""
        if view.is_form or view.shown.succeeded:
            return True
        earlier = [frame for frame in self.views[: len(self.views) - len(self.ending)] if not frame.is_form]
        for sign in view.signs:
            latest = next(
                (frame for frame in reversed(earlier) if sign in frame.signs or frame.texts(Role.STATUS)),
                None,
            )
            if latest is None or sign not in latest.signs or holds(view.texts(Role.TOAST), sign):
                return True
            if any(now > then for now, then in zip(_tallies(view), _tallies(latest), strict=True)):
                return True
        return False


def is_refusal_only(spec: JourneySpec) -> bool:
    """A negative path that need not finish: being refused completes it."""
    must_finish = any(criterion.name in COMPLETION_CRITERIA for criterion in spec.criteria)
    return spec.negative_path is not None and not must_finish


def walk_through(journey: CapturedJourney, strings: Strings) -> Walkthrough:
    if not journey.frames:
        raise ValueError(f"{journey.spec.id} has no frames")
    timeline = Timeline(journey.script.moves, strings)
    views = [
        walked(frame, strings, journey.spec.completion_text, is_last=number == len(journey.frames))
        for number, frame in enumerate(journey.frames, 1)
    ]
    paged = with_pages(with_pictures_placed(views, timeline), timeline)
    return Walkthrough(journey, strings, tuple(paged), timeline)


def _tallies(view: WalkedFrame) -> Iterator[int]:
    found = [tally for text in view.texts(Role.STATUS, Role.OTHER) if (tally := _TALLY.search(text))]
    yield sum(int(tally[1] or 0) for tally in found)
    yield sum(int(tally[2] or 0) for tally in found)
