"""Tells a journey's success from a match that has shown since the start."""

import difflib
import re
from collections import Counter
from collections.abc import Container, Iterable
from enum import Enum, auto

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.elements import shown_text
from uxgrill.collect.page.settle import poll
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support import patterns, urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Probe, Session, probes

ANY_PAGE = "^https?://"
"""The `success` of a journey that asks only for all its steps to work."""

_MIN_SIMILARITY = 0.8
_VANISHED_LINES = Probe("vanished-lines", list[str])


class Match(Enum):
    """How a page matches a journey's `success`, compared with the start page."""

    NONE = auto()
    SINCE_THE_START = auto()  # only lines that have always been there match
    CAME_BACK = auto()  # a line of the start page went away and came back, or now shows more often
    NEW = auto()


def _is_edit(old: str, new: str) -> bool:
    """Whether a line is an earlier one with words added, or with few of them changed."""
    is_text = not (old.startswith("\n") or new.startswith("\n"))
    return is_text and (old in new or difflib.SequenceMatcher(None, old, new).ratio() >= _MIN_SIMILARITY)


class Success:
    """Watches the URL and the visible text for a journey's `success`. Nothing counts on `ignored_origins`."""

    def __init__(
        self, session: Session, pattern: str, timeout: float, ignored_origins: Container[str] = ()
    ) -> None:
        self._session, self._pattern, self._timeout = session, pattern, timeout
        self._ignored_origins = ignored_origins
        self._at_the_start: Counter[str] = Counter()
        self._always_shown: Counter[str] = Counter()
        self.new_lines: list[str] = []  # those that matched at the last look, and have not shown all along

    def note_the_start(self) -> None:
        """Records the lines that match before any step is taken."""
        self._at_the_start = self._matches()
        self._always_shown = self._at_the_start.copy()
        self._drop_vanished_lines()

    def look(self) -> Match:
        """Reads the page, and returns the best match that it shows now."""
        shown = self._matches()
        # "Thank you. Basket: 1 item" is no news when it has become "2 items".
        gone = self._at_the_start.keys() - shown.keys()
        added = shown.keys() - self._at_the_start.keys()
        edits = {line: old for line in added for old in gone if _is_edit(old, line)}
        matches = Counter(edits.get(line, line) for line in shown.elements())
        self._always_shown &= matches
        self._drop_vanished_lines(but=edits.values())
        self.new_lines = [line for line in matches - self._always_shown if not line.startswith("\n")]
        if matches.keys() - self._at_the_start.keys():
            return Match.NEW
        if matches - self._always_shown:
            return Match.CAME_BACK
        return Match.SINCE_THE_START if matches else Match.NONE

    def _drop_vanished_lines(self, but: Iterable[str] = ()) -> None:
        """Drops lines that have left the page from those shown since the start.

        The page keeps watch, because "Saved" can become "Saving" and come back between two looks.
        """
        if self._always_shown:
            probe = _VANISHED_LINES.given(lines=list(self._always_shown))
            gone = reading_or_gap(lambda: self._session.eval(probe, timeout=self._timeout))
            self._always_shown -= Counter({*gone} - {*but} if isinstance(gone, list) else ())

    def _matches(self) -> Counter[str]:
        """The lines that match now, with every number as 0 so that a clock makes no line new."""
        deadline = Deadline(self._timeout)

        def read() -> tuple[str, str]:
            url = self._session.eval(probes.STATE, timeout=deadline.left).url
            return url, shown_text(self._session, deadline)

        url, text = poll(read, deadline)
        # An error page has the address that was asked for, and may well say "thank you".
        status = Traffic(self._session, including_earlier=True).page_status() or 200
        if urls.origin_of(url) in self._ignored_origins or status >= 500:
            return Counter()
        matching = patterns.matching_lines(self._pattern, text, "success")
        lines = [re.sub("[0-9]+", "0", line) for line in matching]
        if status < 400 and patterns.search(self._pattern, url, "success"):
            # So that `/account` is new after `/login?next=/account`. No line begins with a line break.
            is_in_path = patterns.search(self._pattern, re.sub(r"\?[^#]*", "", url), "success")
            lines.append("\nthe path" if is_in_path else "\nthe query")
        return Counter(lines)
