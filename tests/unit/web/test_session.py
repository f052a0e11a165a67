"""What a web session decides with no browser."""

from unittest.mock import Mock

import pytest

from uxgrill.web import FencedSession, WebSession
from uxgrill_core.driver import RequestKind, UnsupportedError
from uxgrill_core.schema import ErrorKind, PageErrors


def session_of(kind):
    """A session whose driver's own part does nothing."""
    calls = {name: Mock(return_value=[]) for name in kind.__abstractmethods__}
    return type("Bare", (kind,), calls | {"devtools": lambda _: None})()


def test_a_driver_that_reports_no_events_has_no_clean_errors():
    session = session_of(WebSession)
    with pytest.raises(UnsupportedError, match="does not report"):
        session.errors(timeout=1)
    session.events.new_document()
    assert session.errors(timeout=1) == PageErrors(0, ())


def test_errors_are_all_counted_and_the_first_are_kept():
    session = session_of(WebSession)
    for number in range(3000):
        session.events.error(ErrorKind.CONSOLE, f"failure {number // 2}")
    heard = session.errors(timeout=1)
    assert (heard.count, len(heard.errors), heard.errors[2].text) == (3000, 20, "failure 1")


@pytest.mark.parametrize(
    ("path", "kind", "loads"),
    [
        ("/assets/dialog-3f9a.js", "script", True),
        ("/icons.woff2?v=4.7.0#iefix", "font", True),
        ("/theme.css?8b7c6d", "stylesheet", True),
        ("/photo.JPG", "image", True),
        ("/pixel.gif?change=delete", "image", False),
        ("/pixel.gif?v=2&id=7", "image", False),
        ("/orders/7/delete", "image", False),
        ("/api/jsonp?callback=a.js", "script", False),
        ("/theme.php", "stylesheet", False),
        ("/rows.js", "fetch", False),
    ],
)
def test_behind_the_fence_only_plainly_static_files_load(path, kind, loads):
    session = session_of(FencedSession)
    session.prepare_fence(1)
    session.fence(1)
    assert session.stops("GET", kind, None, "http://localhost" + path) is not loads
    assert session.stopped(1) == (() if loads else (RequestKind.DATA,))
