"""Which build of each app a capture is of: what the device shows, or else what the user says."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from uxgrill.support import patterns
from uxgrill_core.android.screen import visible_text
from uxgrill_core.schema import Hierarchy


class Builds:
    """`sought` has, by app, a pattern for the build id. Its first group, if it has one, is the id."""

    def __init__(self, given: Mapping[str, str], sought: Mapping[str, str]) -> None:
        self._given = given
        self._sought = sought
        self._shown: defaultdict[str, set[str]] = defaultdict(set)

    def of(self, app: str) -> str | None:
        """None also for an app that was updated during the capture."""
        shown = self._shown[app]
        return None if len(shown) > 1 else next(iter(shown), self._given.get(app))

    def look_for(self, app: str, screen: Hierarchy) -> None:
        if app not in self._sought:
            return
        found = patterns.first_match(self._sought[app], visible_text(screen), "build-ids")
        if found and (build_id := found[1 if found.groups() else 0]):
            self._shown[app].add(build_id)

    def disagreements(self) -> Iterator[str]:
        for app, shown in self._shown.items():
            if len(shown) > 1:
                yield f"the device showed several builds of {app}: {', '.join(sorted(shown))}"
            elif app in self._given and self.of(app) != self._given[app]:
                yield f"the device shows build {self.of(app)} of {app}, not {self._given[app]}"
