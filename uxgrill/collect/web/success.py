"""Tells a journey's success from a match that was showing all along."""

import re

from attrs import frozen

from uxgrill.collect.page.elements import shown_text
from uxgrill.collect.page.settle import poll
from uxgrill.support import patterns, urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Session, probes

_URL = "\nthe URL"  # unlike any line


@frozen
class Success:
    """Nothing counts while the page is on an origin that is `not_on`."""

    session: Session
    pattern: str
    timeout: float
    not_on: tuple[str, ...] = ()

    def matches(self) -> frozenset[str]:
        """The lines that match now, and a mark if the URL does. A clock or a count makes no line new."""
        deadline = Deadline(self.timeout)

        def read() -> tuple[str, str]:
            url = self.session.eval(probes.STATE, timeout=deadline.left).url
            return url, shown_text(self.session, deadline)

        url, text = poll(read, deadline, "the page froze")
        if urls.origin_of(url) in self.not_on:
            return frozenset()
        lines = {re.sub(r"\d+", "0", line) for line in patterns.matching_lines(self.pattern, text, "success")}
        return frozenset(lines | {_URL} if patterns.search(self.pattern, url, "success") else lines)
