"""What the Selenium adapter makes of WebDriver BiDi's network events."""

import pytest

from uxgrill.web.events import PageEvents
from uxgrill_core.driver import RequestState
from uxgrill_selenium.events import EventWatcher


@pytest.mark.parametrize(
    ("destination", "state"),
    [("style", RequestState.BLOCKED), ("script", RequestState.BLOCKED), ("image", RequestState.CANCELLED)],
)
def test_a_script_or_style_sheet_that_chromium_aborts_without_a_status_has_failed(destination, state):
    watcher = EventWatcher(events := PageEvents())
    watcher.tabs.append("tab")
    request = {"request": "1", "url": "http://localhost/gone", "destination": destination}
    params = {"context": "tab", "request": request, "redirectCount": 0, "navigation": None}
    watcher.on_event("network.beforeRequestSent", params)
    watcher.on_event("network.fetchError", params | {"errorText": "net::ERR_ABORTED"})
    assert [request.state for request in events.requests()] == [state]
