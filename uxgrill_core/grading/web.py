"""Converts a web journey for grading. Roles come from the page's labels, invalid fields and alerts."""

import re
from collections.abc import Sequence

from attrs import frozen

from uxgrill_core.grading.strings import collapse_spaces
from uxgrill_core.grading.walkthrough import is_refusal_only
from uxgrill_core.grading.wording import ERROR_NOTICE, statements
from uxgrill_core.schema.captures import (
    CapturedJourney,
    Frame,
    JourneyScript,
    JourneySpec,
    Place,
    Role,
    Shown,
    Text,
)
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.readings import Gap, PagePicture, PageText, PageTextRole, PageTexts
from uxgrill_core.schema.steps import BuiltInStep, Step, Verb

_ROLES = {
    PageTextRole.LABEL: Role.PROMPT,
    PageTextRole.CHOICE: Role.HINT,
    PageTextRole.FILLED: Role.ANSWER,
    PageTextRole.EMPTY: Role.ANSWER,
    PageTextRole.INVALID: Role.ERROR,
    PageTextRole.ALERT: Role.OTHER,
    PageTextRole.DATA: Role.CASE_DATA,
    PageTextRole.TEXT: Role.OTHER,
}
_PLACEHOLDERS = {PageTextRole.FILLED: "•", PageTextRole.INVALID: "A field is marked as invalid."}
_TYPING = (Verb.FILL, Verb.TYPE, Verb.INSERT_TEXT)
_BACK = re.compile(r"(?<![a-z])(back|prev|previous)(?![a-z])", re.IGNORECASE)
# A narrower picture is a logo, an avatar or a thumbnail.
_MIN_MESSAGE_WIDTH = 200


@frozen
class WebStep:
    """One step of a web journey, with the page's texts and screenshot after it, and its error if any."""

    step: Step
    page: PageTexts | Gap
    picture: str | None
    error: str | None = None


def web_journey(spec: JourneySpec, start: str, steps: Sequence[WebStep], *, reached: bool) -> CapturedJourney:
    """The steps as a `CapturedJourney`. `start` tells apart journeys from another page or persona."""
    frames: list[Frame] = []
    error_alerts: set[PageText] = set()
    routes, route = {}, start
    for number, taken in enumerate(steps, 1):
        name = f"step-{number}"
        # A refusal-only journey's own `success` is the refusal, so it says nothing of acceptance.
        succeeded = reached and number == len(steps) and not is_refusal_only(spec)
        before = steps[number - 2].page if number > 1 else None
        if isinstance(taken.page, Gap):
            shown: Shown | Gap = taken.page
        else:
            error_alerts = _error_alerts(taken.page, before, error_alerts)
            shown = _shown(taken.page, error_alerts, succeeded=succeeded)
        frames.append(Frame(name, shown, taken.picture, taken.step.text, taken.error))
        routes[name] = route = sha256(route + taken.step.text) if _is_action(taken.step) else route
    actions = [taken.step for taken in steps if _is_action(taken.step)]
    script = JourneyScript(
        len(actions),
        len(actions),
        typed=tuple(value for step in actions if step.does in _TYPING for value in step.values),
        goes_back=any(step.does not in _TYPING and _BACK.search(step.text) for step in actions),
        routes=routes,
    )
    return CapturedJourney(spec, script, tuple(frames), None if reached else "its success never showed")


def _is_action(step: Step) -> bool:
    return isinstance(step.does, Verb) or step.does is BuiltInStep.OPEN


def _error_alerts(page: PageTexts, before: PageTexts | Gap | None, earlier: set[PageText]) -> set[PageText]:
    """The errors on a page: alerts, and texts that word an error, which came up while its form stayed.

    Other alerts are status messages or permanent notices. `earlier` are the errors of the step before.
    """
    if not isinstance(before, PageTexts) or not _labels(page) or _labels(page) != _labels(before):
        return set()
    plain = (text for text in page.texts if text.part is PageTextRole.TEXT)
    alerts = {text for text in plain if any(map(ERROR_NOTICE.search, statements([text.text])))}
    alerts |= {text for text in page.texts if text.part is PageTextRole.ALERT}
    return alerts - (set(before.texts) - earlier)


def _shown(page: PageTexts, error_alerts: set[PageText], *, succeeded: bool) -> Shown | Gap:
    """A page's texts with their roles. It counts as a form if it has labels."""
    if not page.texts:
        return Gap("the page shows no text")
    texts = tuple(
        Text(
            Role.ERROR if found in error_alerts and not succeeded else _ROLES[found.part],
            collapse_spaces(found.text) or _PLACEHOLDERS.get(found.part, ""),
        )
        for found in page.texts
    )
    is_refused = any(text.role is Role.ERROR for text in texts)
    place = Place.FORM if _labels(page) else Place.HOME
    frames = ("any iframe",) if page.frames_left_out is None else page.frames_left_out
    pictures = page.pictures or ()
    # An alt text may report an error. Clarity does not judge a status, and so not words that nobody sees.
    descriptions = (Text(Role.STATUS, one.description) for one in pictures if one.description)
    harmless = tuple(one.selector for one in pictures if not _may_hide_a_message(one))
    return Shown(
        place,
        (*texts, *descriptions),
        succeeded=succeeded and not is_refused,
        is_whole=True,
        left_out=(*frames, *(one.selector for one in pictures if _may_hide_a_message(one))),
        unread_pictures=("any picture",) if page.pictures is None else harmless,
    )


def _may_hide_a_message(picture: PagePicture) -> bool:
    """Whether a picture is a wide part of the page's content, and no text stands for it."""
    return picture.is_content and picture.width >= _MIN_MESSAGE_WIDTH and not picture.description


def _labels(page: PageTexts) -> list[str]:
    return [text.text for text in page.texts if text.part is PageTextRole.LABEL]
