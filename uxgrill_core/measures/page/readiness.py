"""Decides whether a page's content has loaded, and whether it is only a notice such as an error."""

from collections import Counter
from enum import Enum, auto

from attrs import frozen

from uxgrill_core.measures.page import wording
from uxgrill_core.schema.coverage import Notice
from uxgrill_core.schema.page_tree import GROUP, TEXT, Trait, TreeNode
from uxgrill_core.schema.structure import MainContent, Placeholder

# A main area with no more than this can be a mere notice.
NOTICE_CHARACTERS, NOTICE_CONTROLS, NOTICE_PICTURES = 240, 3, 1
SIGN_IN_CHARACTERS, SIGN_IN_FIELDS = 600, 2
_SHORT_CHARACTERS = 40

# A placeholder under these is an ornament; one with this much room holds the place of the page's content.
SMALL_SPINNER_PX, SMALL_ROOM, LARGE_ROOM = 32, 0.05, 0.3
# With less than this beside it, a placeholder is waited for as the content itself.
LITTLE_CHARACTERS, LITTLE_CONTROLS, LITTLE_ITEMS = 300, 15, 2

# An empty page that seems unable to change is still waited for this long: a script may have removed its own
# tag, and a failed one may have a fallback.
GIVE_UP_SECONDS = 3.0

# What a visit's `Conditions` say about parts that were not measured. Runs store and compare these texts.
VIRTUAL_ROWS = "the rows that a list draws only while they are in view"
BEHIND_A_WRITE = "what a request would have brought that scrolling set off, and that may change data"
STILL_LOADING = "a part of it was still loading"
CLOSED_ROOTS_UNREAD = "closed shadow roots were not read, as this browser or session cannot reach them"
MODAL_DIALOG = "a modal dialog was open"


class Readiness(Enum):
    """How much of a page's main content has loaded."""

    ABSENT = auto()  # nothing to measure
    PLACEHOLDER = auto()  # a placeholder holds the place of most of it
    PARTIAL = auto()  # it is there, and a part may be yet to come
    LOADED = auto()


@frozen
class LoadProgress:
    """What a loading page has shown so far, and what its requests are doing."""

    content: MainContent
    can_change: bool
    still_for: float = 0  # seconds since it last changed
    waits_for_parts: bool = True  # its content appeared only recently, so a missing part is still waited for
    awaits_anything: bool = False  # a request that builds the page is open
    awaits_data: bool = False  # a request for data or code is open
    awaits_answer: bool = False  # a request for data has had no answer at all
    lost_a_script: bool = False  # one of its own scripts failed to load


def should_keep_waiting(page: LoadProgress, *, wait_for_content: bool) -> bool:
    """Whether to go on waiting for a page's content.

    If a part seems to be loading and no request is open, only a caller that waits for content goes on.
    """
    state = readiness(page.content)
    if state in (Readiness.ABSENT, Readiness.PLACEHOLDER):
        will_not_load = page.lost_a_script and not page.content.placeholders and not page.awaits_anything
        if page.can_change and not will_not_load:
            return True
        return state is Readiness.ABSENT and page.still_for < GIVE_UP_SECONDS
    if state is Readiness.PARTIAL:
        is_expected = page.can_change and (page.waits_for_parts or page.content.is_working)
        return (wait_for_content and is_expected) or page.awaits_data
    # A slow answer looks like a long poll, so only a page with next to nothing on it waits for one.
    return page.waits_for_parts and page.awaits_answer and notice_of(page.content) is not None


def lacks_parts(expected: list[TreeNode], shown: list[TreeNode]) -> bool:
    """Whether a page has less than its baseline had in its main area, apart from one text and some rows."""
    parts = (node for node in expected if Trait.MAIN in node.traits and not node.item and node.role != GROUP)
    missing = Counter(node.role for node in parts) - Counter(node.role for node in shown)
    return missing.total() > min(missing[TEXT], 1) or bool(_kinds_of_row(expected) - _kinds_of_row(shown))


def _kinds_of_row(nodes: list[TreeNode]) -> set[str]:
    """The roles of the rows in the main area. Guessed items are left out, as a lone card is not one."""
    rows = (node for node in nodes if Trait.ITEM in node.traits and Trait.GUESSED not in node.traits)
    return {node.role for node in rows if Trait.MAIN in node.traits}


def readiness(content: MainContent) -> Readiness:
    """Tell how much of the content has loaded, from what the main area holds and its signs of loading."""
    if content.is_covered:
        return Readiness.ABSENT
    waiting = [placeholder for placeholder in content.placeholders if _is_prominent(placeholder)]
    if _is_empty(content):
        if content.placeholders or _ends_in_ellipsis(content.words or content.heading):
            return Readiness.ABSENT
        if content.heading:
            return Readiness.PARTIAL if content.has_vacancy else Readiness.LOADED
        # A page may be all navigation, and then it has no main area to be empty.
        is_all_frame = content.has_frame and not (content.is_marked or content.has_vacancy)
        return Readiness.LOADED if is_all_frame else Readiness.ABSENT
    is_little = (
        content.characters < LITTLE_CHARACTERS
        and content.controls < LITTLE_CONTROLS
        and content.items < LITTLE_ITEMS
    )
    says_loading = any(one.has_words and not one.in_line for one in content.placeholders)
    # Beside a heading and a sentence alone, even a small spinner stands for the content.
    has_only_words = not (content.controls or content.fields or content.pictures or content.items)
    says_loading |= has_only_words and any(one.spins and not one.in_line for one in content.placeholders)
    if (is_little and (waiting or says_loading)) or any(one.room >= LARGE_ROOM for one in waiting):
        return Readiness.PLACEHOLDER
    return Readiness.PARTIAL if waiting or content.is_working else Readiness.LOADED


def describe_absence(content: MainContent) -> str:
    """Say, for a message, what a page showed in place of content that has not loaded."""
    if content.is_covered:
        return "a splash screen still covered the page"
    if content.placeholders or content.words or content.heading:
        return "the page was still showing that it was loading"
    return "the page's main area was empty" if content.has_frame else "the page showed nothing at all"


def notice_of(content: MainContent) -> Notice | None:
    """The kind of notice that is all that a main area holds, or None if it holds real content."""
    said = f"{content.heading}\n{content.words}"
    if content.characters < SIGN_IN_CHARACTERS and content.fields <= SIGN_IN_FIELDS:
        of_the_form = f"{content.heading} {content.form_words}"
        asks_for_password = content.passwords == 1 and wording.SIGN_IN.search(of_the_form)
        # A login over several pages asks for the name first.
        has_one_field = (content.fields, content.passwords) == (1, 0)
        if asks_for_password or (has_one_field and wording.SIGN_IN.match(content.heading)):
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


def lacks_its_content(content: MainContent, *, data_failed: bool) -> bool:
    """Whether a page, one of whose requests has failed, shows an error or nothing for its content.

    Plain words count as missing content only if `data_failed`. After a failed script they are the page's own.
    """
    notice = notice_of(content)
    if _is_empty(content):
        return data_failed or content.has_vacancy
    has_only_words = not (content.fields or content.passwords or content.pictures or content.items)
    return notice is Notice.ALARM or (data_failed and notice is Notice.PLAIN and has_only_words)


def is_all_canvas(content: MainContent) -> bool:
    """Whether the page draws all its words and controls on a canvas, where no check can read them."""
    has_anything_else = content.characters or content.heading or content.controls or content.fields
    return content.canvas_share >= LARGE_ROOM and not has_anything_else


def _is_empty(content: MainContent) -> bool:
    has_words = content.characters > 0 and not _ends_in_ellipsis(content.words)
    return not (has_words or content.pictures or content.controls or content.fields or content.passwords)


def _ends_in_ellipsis(words: str) -> bool:
    """Whether a short text ends in an ellipsis, which means "loading" in any language."""
    return len(words) <= _SHORT_CHARACTERS and words.endswith(("…", "..."))


def _is_prominent(placeholder: Placeholder) -> bool:
    """Whether a placeholder is large enough to stand for content, and not a mere ornament."""
    if placeholder.in_line:
        return False
    return placeholder.side >= SMALL_SPINNER_PX or placeholder.room >= SMALL_ROOM
