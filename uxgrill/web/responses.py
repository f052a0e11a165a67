"""Records the responses that a Chromium tab gets, from the events of DevTools' `Network` domain.

Playwright's `response.body()` will not do. It gives text decoded, loses it at the next navigation, and may
fetch a resource again, which would describe a later state of the server.
"""

import base64
from collections import defaultdict
from typing import Any

from attrs import Factory, define

from uxgrill.support.deadline import Deadline
from uxgrill.web.devtools import Devtools
from uxgrill_core.compare.carry_over import body_matters
from uxgrill_core.driver import Exchange, UnsupportedError

_REQUEST, _SENT = "Network.requestWillBeSent", "Network.requestWillBeSentExtraInfo"
_RECEIVED = "Network.responseReceivedExtraInfo"
_SOCKETS = ("Network.webSocketCreated", "Network.webTransportCreated")
NETWORK_EVENTS = (_REQUEST, _SENT, _RECEIVED, *_SOCKETS)

# With durable messages, the browser's network process keeps each body's own bytes, up to this total.
_BUFFER_BYTES = 48 * 2**20
KEEP_BODIES = {
    "enableDurableMessages": True,
    "maxTotalBufferSize": _BUFFER_BYTES,
    "maxResourceBufferSize": _BUFFER_BYTES,
}


@define
class ResponseLog:
    """The network events of one visit. `stopped` are the addresses that uxgrill's fence kept from loading."""

    has_worker: bool = False
    stopped: set[str] = Factory(set)
    _events: defaultdict[str, dict[str, list[Any]]] = Factory(lambda: defaultdict(dict))

    def on_event(self, name: str, params: Any) -> None:
        self._events[name].setdefault(params["requestId"], []).append(params)

    def exchanges(self, tab: Devtools, also_requested: set[str], deadline: Deadline) -> list[Exchange]:
        """Returns what the network answered, oldest first. Raises `UnsupportedError` if that may not be all.

        `also_requested` are the addresses that the driver saw, also in frames that have their own process.
        """
        if self.has_worker or any(map(self._events.get, _SOCKETS)):
            raise UnsupportedError("it used a worker or a socket")
        found, requested = [], set(also_requested)
        for key, hops in list(self._events[_REQUEST].items()):
            requested.update(hop["request"]["url"] for hop in hops)
            sent, received = self._events[_SENT].get(key, ()), self._events[_RECEIVED].get(key, ())
            # A redirect keeps its request's id. What came from the cache, or got no answer, lacks an event.
            if len(hops) == len(sent) == len(received):
                for hop, out, back in zip(hops, sent, received, strict=True):
                    if back["statusCode"] != 304:
                        found.append(_exchange(tab, key, hop, out, back, deadline))
        unanswered = {url.partition("#")[0] for url in requested - self.stopped} - {one.url for one in found}
        if any(url.startswith("http") for url in unanswered):
            raise UnsupportedError("one of its requests got no answer")
        return found


def _exchange(tab: Devtools, key: str, hop: Any, out: Any, back: Any, deadline: Deadline) -> Exchange:
    sent, headers = ({name.lower(): text for name, text in one["headers"].items()} for one in (out, back))
    request, resource_type = hop["request"], hop.get("type", "other").lower()
    status, body = back["statusCode"], b""
    if body_matters(resource_type, status, headers):
        kept = tab("Network.getResponseBody", {"requestId": key}, deadline.left)
        body = (
            base64.b64decode(kept["body"]) if kept["base64Encoded"] else kept["body"].encode(errors="replace")
        )
    return Exchange(request["method"], request["url"], resource_type, sent, status, headers, body)
