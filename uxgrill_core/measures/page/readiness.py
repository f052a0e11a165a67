"""Whether a page's content is there, by what its main area shows."""

from enum import Enum, auto

from uxgrill_core.measures.page import wording
from uxgrill_core.schema.outline import Notice
from uxgrill_core.schema.structure import Content, Placeholder

# A main area with no more than this can be a mere notice.
NOTICE_CHARACTERS, NOTICE_CONTROLS, NOTICE_PICTURES = 240, 3, 1
SIGN_IN_CHARACTERS, SIGN_IN_FIELDS = 600, 2
_SHORT_CHARACTERS = 40

# A placeholder under these is an ornament; one with this much room holds the place of the page's content.
SMALL_SPINNER_PX, SMALL_ROOM, LARGE_ROOM = 32, 0.05, 0.3
# With less than this beside it, a placeholder is waited for as the content itself.
LITTLE_CHARACTERS, LITTLE_CONTROLS, LITTLE_ITEMS = 300, 15, 2

STILL_LOADING = "a part of it was still loading"
MODAL_DIALOG = "a modal dialog was open"


class Readiness(Enum):
    ABSENT = auto()  # nothing to measure
    STAND_IN = auto()  # a placeholder holds the place of most of it
    PARTIAL = auto()  # it is there, and a part may be yet to come
    THERE = auto()


def readiness(content: Content) -> Readiness:
    if content.is_covered:
        return Readiness.ABSENT
    waiting = [placeholder for placeholder in content.placeholders if _is_prominent(placeholder)]
    if _has_nothing(content):
        if content.placeholders or _trails_off(content.words or content.heading):
            return Readiness.ABSENT
        if content.heading:
            return Readiness.PARTIAL if content.has_vacancy else Readiness.THERE
        # A page may be all navigation, and then it has no main area to be empty.
        is_all_frame = content.has_frame and not (content.is_marked or content.has_vacancy)
        return Readiness.THERE if is_all_frame else Readiness.ABSENT
    is_little = (
        content.characters < LITTLE_CHARACTERS
        and content.controls < LITTLE_CONTROLS
        and content.items < LITTLE_ITEMS
    )
    says_so = any(placeholder.has_words and not placeholder.in_line for placeholder in content.placeholders)
    if (is_little and (waiting or says_so)) or any(one.room >= LARGE_ROOM for one in waiting):
        return Readiness.STAND_IN
    return Readiness.PARTIAL if waiting else Readiness.THERE


def absence(content: Content) -> str:
    """What shows in place of content that is `ABSENT`, or has a `STAND_IN`."""
    if content.is_covered:
        return "a splash screen still covered the page"
    if content.placeholders or content.words or content.heading:
        return "the page was still showing that it was loading"
    return "the page's main area was empty" if content.has_frame else "the page showed nothing at all"


def notice_of(content: Content) -> Notice | None:
    """None for a main area that holds more than a notice would."""
    said = f"{content.heading}\n{content.words}"
    if content.characters < SIGN_IN_CHARACTERS and content.fields <= SIGN_IN_FIELDS:
        asks_for_password = content.passwords == 1 and wording.SIGN_IN.search(
            f"{content.heading} {content.form_words}"
        )
        # A login over several pages asks for the name first.
        asks_for_name = (content.fields, content.passwords) == (1, 0) and wording.SIGN_IN.match(
            content.heading
        )
        if asks_for_password or asks_for_name:
            return Notice.SIGN_IN
    if (
        content.characters > NOTICE_CHARACTERS
        or content.controls > NOTICE_CONTROLS
        or content.pictures > NOTICE_PICTURES
        or content.fields + content.passwords > 1
    ):
        return None
    if wording.ALARM.search(said):
        return Notice.ALARM
    if wording.EMPTY.search(content.words):
        return Notice.EMPTY
    return Notice.ALARM if content.has_alert else Notice.PLAIN


def lacks_its_content(content: Content, *, data_failed: bool) -> bool:
    """After a request of its own has failed. Words that a failed script left standing are the page's own."""
    notice = notice_of(content)
    if _has_nothing(content):
        return data_failed or content.has_vacancy
    has_only_words = not (content.fields or content.passwords or content.pictures)
    return notice is Notice.ALARM or (data_failed and notice is Notice.PLAIN and has_only_words)


def _has_nothing(content: Content) -> bool:
    has_words = content.characters > 0 and not _trails_off(content.words)
    return not (has_words or content.pictures or content.controls or content.fields or content.passwords)


def _trails_off(words: str) -> bool:
    """So an app says that it is at work, in any language."""
    return len(words) <= _SHORT_CHARACTERS and words.endswith(("…", "..."))


def _is_prominent(placeholder: Placeholder) -> bool:
    if placeholder.in_line:
        return False
    return placeholder.side >= SMALL_SPINNER_PX or placeholder.room >= SMALL_ROOM
