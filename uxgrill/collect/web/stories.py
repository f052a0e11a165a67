"""Waits until Storybook has drawn and played a story, and reads what the story asks to leave out."""

import json
from typing import Any

from attrs import evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.settle import first_part_of, poll
from uxgrill.support.deadline import Deadline
from uxgrill.web import scripts
from uxgrill.web.fence import FencedSession
from uxgrill_core.driver import NavigationError, Probe, Session, UnsupportedError
from uxgrill_core.measures.story import story_choices
from uxgrill_core.schema import Conditions, Regions, from_json
from uxgrill_core.schema.choices import StoryChoices

# Storybook 7 ends at "completed".
_LAST_PHASES = ("finished", "completed")
_STORYBOOKS_OWN_PARTS = (".sb-wrapper", "#storybook-docs", "#storybook-highlights-root")
_ASK_FOR_REPORT = 'window[Symbol.for("uxgrill.story")]?.() ?? ""'


@frozen
class StoryReport:
    """What `story_watch.js` has heard from Storybook. `parameters` are the story's `parameters.a11y`."""

    phase: str = ""
    failure: str | None = None
    parameters: Any = None


@frozen
class _Frame:
    """What Storybook's frame shows."""

    error: str | None
    is_shown: bool
    is_blank: bool


_FRAME = Probe("story", _Frame, {"exclude": list(_STORYBOOKS_OWN_PARTS)})


class Story:
    """Follows one Storybook story as it is drawn and played. Make it before the page is opened."""

    def __init__(self, context: PageContext[Session]) -> None:
        if not isinstance(context.session, FencedSession):
            raise UnsupportedError("this driver cannot tell whether a story was played to its end")
        self._context, self._session = context, context.session
        self._session.preload(scripts.story_watch_source(), context.deadline.left)

    def wait(self, deadline: Deadline) -> None:
        """Returns when the story has been played. Raises `NavigationError` if it has failed."""
        timeout = first_part_of(deadline)

        def is_done() -> bool:
            report, frame = self._read(timeout)
            return bool(_failure(report, frame)) or (frame.is_shown and report.phase in _LAST_PHASES)

        poll(is_done, timeout, "Storybook did not finish drawing and playing the story")
        self._read_or_fail()

    def choices(self) -> StoryChoices:
        """What the story leaves out. Raises `NavigationError` if it has failed since, or shows nothing."""
        report, frame = self._read_or_fail()
        choices = story_choices(report.parameters)
        if frame.is_blank and not choices.is_off:
            raise NavigationError("the story shows nothing. If it is meant to, name it in exclude-paths")
        return choices

    def _read(self, deadline: Deadline) -> tuple[StoryReport, _Frame]:
        answer = next(filter(None, self._session.in_every_frame(_ASK_FOR_REPORT, deadline.left)), "{}")
        return from_json(json.loads(answer), StoryReport), self._session.eval(_FRAME, timeout=deadline.left)

    def _read_or_fail(self) -> tuple[StoryReport, _Frame]:
        report, frame = self._read(self._context.deadline)
        if failure := _failure(report, frame):
            self._context.learn_private_text()
            # Testing Library goes on to print the whole page.
            first_paragraph = self._context.hide(failure).partition("\n\n")[0]
            raise NavigationError(self._context.tidy(" ".join(first_paragraph.split())))
        return report, frame


def _failure(report: StoryReport, frame: _Frame) -> str | None:
    """Why a story failed, by Storybook's events or else by the error on its screen. None if it has not."""
    shown = None if frame.error is None else f"Storybook shows an error in its place: {frame.error}"
    return report.failure or shown


def within_story(conditions: Conditions, choices: StoryChoices) -> Conditions:
    """Limits the measuring to what a story drew. That is the whole body, where a portal puts a toast."""
    include = choices.regions.include
    exclude = (*conditions.regions.exclude, *choices.regions.exclude, *_STORYBOOKS_OWN_PARTS)
    return evolve(conditions, scope=None if include else "body", regions=Regions(include, exclude))
