"""What `PageContext` promises about the fence and about reloading, on a session that only records calls."""

from pathlib import Path

import pytest

from uxgrill.collect.page.context import PageContext
from uxgrill.inputs.project import Project
from uxgrill_core.driver import UnsupportedError
from uxgrill_core.schema import Build, Screen, Settings
from uxgrill_core.schema.manifest import Manifest


class Unfenced:
    def __init__(self):
        self.calls = []
        self.signature = "first"

    def eval(self, probe, *, timeout):
        self.calls.append(probe.arguments.get("order", probe.name))
        return self.signature if "signature" in probe.name else []

    def set_viewport(self, screen, *, timeout):
        self.calls.append("resize")

    def press(self, chords, timeout):
        self.calls.append(chords)

    def point(self, at, clicks, timeout):
        self.calls.append(at)


class Fenced(Unfenced):
    has_obstacle = False

    def prepare_fence(self, timeout):
        pass

    def fence(self, timeout, *, let_reads_through=False):
        if self.has_obstacle:
            raise UnsupportedError("this page has a service worker")
        self.calls.append("read-only" if let_reads_through else "fence")

    def stopped(self, timeout):
        return ()


def holding(session, *, can_reload=True):
    project = Project(Path.cwd(), Manifest("http://localhost", Build.PROD), "")
    reopen = (lambda: session.calls.append("reload")) if can_reload else None
    return PageContext(
        session, project, Settings(), "chromium", Screen(800, 600), project.redact, reopen=reopen
    )


def test_the_first_input_after_each_load_raises_the_fence():
    page = holding(session := Fenced())
    page.make_read_only()
    page.press("Shift+Tab")
    page.park_pointer()
    page.reload()
    page.point((1, 2))
    assert session.calls == ["read-only", "fence", [["Shift", "Tab"]], (799, 599), "reload", "fence", (1, 2)]


def test_no_input_is_sent_without_a_fence_that_holds():
    with pytest.raises(UnsupportedError):
        holding(unfenced := Unfenced()).press("Enter")
    page = holding(session := Fenced())
    page.fence()
    session.has_obstacle = True
    for act in (page.fence, page.park_pointer):
        with pytest.raises(UnsupportedError):
            act()
    assert (unfenced.calls, session.calls) == ([], ["fence"])


def test_writes_are_held_before_a_resize_unless_they_already_are():
    page = holding(session := Fenced())
    page.make_read_only()
    page.resize(Screen(320, 600), wait=None)
    page.reload()
    page.resize(Screen(400, 600), wait=None)
    assert session.calls == ["read-only", "resize", "reload", "hold-writes", "resize"]


@pytest.mark.parametrize("can_reload", [True, False])
@pytest.mark.parametrize(("was_used", "signature"), [(False, "first"), (True, "first"), (False, "other")])
def test_only_a_changed_page_is_reloaded(can_reload, was_used, signature):
    page = holding(session := Fenced(), can_reload=can_reload)
    page.note_original()
    page.needs_reload, session.signature = was_used, signature
    assert page.restore() is (can_reload or signature == "first")
    assert ("reload" in session.calls) is (can_reload and (was_used or signature != "first"))
