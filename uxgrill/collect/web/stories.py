"""Waits until Storybook has drawn and played a story, and finds the element that holds it."""

from attrs import frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.settle import SHARE_FOR_CONTENT, poll
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import NavigationError, Probe, Session, UnsupportedError, probes

_UNDER_WAY = ("preparing", "loading", "beforeEach", "rendering", "playing")


@frozen
class _Story:
    """`root` is a selector, and empty while the story shows nothing."""

    error: str | None
    is_shown: bool
    root: str


_STORY = Probe("story", _Story)


class Story:
    def __init__(self, context: PageContext[Session]) -> None:
        self._context = context

    def wait(self, deadline: Deadline) -> None:
        patience = Deadline(deadline.seconds * SHARE_FOR_CONTENT - deadline.elapsed)

        def is_done() -> bool:
            story = self._context.session.eval(_STORY, timeout=patience.left)
            return story.error is not None or (story.is_shown and not self._is_under_way(patience))

        poll(is_done, patience, "Storybook did not finish drawing and playing the story")

    def root(self, deadline: Deadline) -> str:
        story = self._context.session.eval(_STORY, timeout=deadline.left)
        if story.error is not None:
            raise NavigationError(f"Storybook shows an error in its place: {self._context.tidy(story.error)}")
        if not story.root:
            raise NavigationError("the story shows nothing. If it is meant to, name it in exclude-paths")
        return story.root

    def _is_under_way(self, deadline: Deadline) -> bool:
        try:
            return self._context.session.eval(probes.STORY_PHASE, timeout=deadline.left) in _UNDER_WAY
        except UnsupportedError:
            return False
