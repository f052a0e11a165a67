"""Tells the errors of a page's excluded frames from those of the rest of the page."""

import re

from attrs import frozen

from uxgrill.support.deadline import Deadline
from uxgrill.web.frames import PageFrame, read_frames


@frozen
class ExcludedFrames:
    """The addresses of the `scripts` that only excluded frames have loaded, and their errors' `messages`.

    Not every driver says in which frame an error was raised, but all give its script, if it has one.
    """

    scripts: frozenset[str]
    messages: frozenset[str]

    @classmethod
    def of(cls, top: PageFrame, deadline: Deadline) -> "ExcludedFrames":
        scripts: dict[bool, set[str]] = {True: set(), False: set()}
        messages: set[str] = set()

        def read(frame: PageFrame, limit: Deadline, *, is_excluded: bool) -> None:
            scripts[is_excluded].update(frame.call("script-addresses", limit))
            if is_excluded and (report := frame.call("fence", limit, order="report")):
                messages.update(report["errors"])
            hosts = frame.hosts(limit, hidden_too=True)
            # A frame may have moved on from the page that it was given.
            scripts[True].update(host.address.partition("#")[0] for host in hosts if not host.in_scope)

            def read_child(child: PageFrame, index: int, allowance: Deadline) -> None:
                read(child, allowance, is_excluded=is_excluded or not hosts[index].in_scope)

            list(read_frames(frame, list(enumerate(hosts)), read_child, [], limit))

        read(top, deadline, is_excluded=False)
        return cls(frozenset(scripts[True] - scripts[False]), frozenset(filter(None, messages)))

    def have_raised(self, text: str, source: str) -> bool:
        if source:
            return re.sub(r"(#.*)?:\d+$", "", source) in self.scripts
        return text.endswith(tuple(self.messages))
