"""Signs a browser in to a proxy.

Browsers read the proxy variables, but drop a login in them. A driver could answer the proxy's challenge,
but only by holding every request of every tab and worker. So the browser gets a relay on this machine
in the proxy's place, and the relay adds the login. Any user of the machine can connect to its port, so it
asks the system which process each connection comes from.
"""

import asyncio
import contextlib
import re
import socket
import threading
import urllib.request
from collections.abc import Iterator
from concurrent.futures import Future

from ada_url import URL

from uxgrill.errors import InputError
from uxgrill.support.proxies import Proxy, proxy_of

_LOOPBACK = "localhost,127.0.0.1,[::1]"
_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


@contextlib.contextmanager
def proxy_variables() -> Iterator[dict[str, str]]:
    """Yields the environment variables that send a driver and its browser through the proxies.

    Requests to this machine bypass them. A proxy that has a login is replaced by a relay during the block.
    """
    variables = {}
    named = urllib.request.getproxies_environment()
    if named and named.get("no") != "*":
        variables["no_proxy"] = ",".join(filter(None, (named.get("no"), _LOOPBACK)))
    with contextlib.ExitStack() as relays:
        for scheme in ("http", "https", "all"):
            # The browser ignores a variable that is no address, and the app may not need it.
            with contextlib.suppress(InputError):
                if (proxy := proxy_of(scheme)) and proxy.login and proxy.url.startswith("http"):
                    variables[f"{scheme}_proxy"] = relays.enter_context(_relay(proxy))
        yield variables | {name.upper(): value for name, value in variables.items()}


@contextlib.contextmanager
def _relay(proxy: Proxy) -> Iterator[str]:
    """Runs a loopback relay to the proxy during the block, and yields the relay's address."""
    header = f"Proxy-Authorization: {proxy.login}\r\n".encode()
    url = URL(proxy.url)
    is_secure = url.protocol == "https:"
    host, port = url.hostname.strip("[]"), int(url.port or (443 if is_secure else 80))

    async def connect(requests: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        with contextlib.closing(to_browser), contextlib.suppress(OSError, asyncio.CancelledError):
            ends = to_browser.get_extra_info("peername"), to_browser.get_extra_info("sockname")
            if not await asyncio.to_thread(_is_from_the_browser, ends, address):
                return
            replies, to_proxy = await asyncio.open_connection(host, port, ssl=is_secure)
            await asyncio.gather(_forward(requests, to_proxy, header), _forward(replies, to_browser))

    async def serve() -> None:
        with contextlib.closing(await asyncio.start_server(connect, sock=listener, limit=2**20)):
            await asyncio.wrap_future(ended)

    listener, ended = socket.create_server(("127.0.0.1", 0)), Future[None]()
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    thread = threading.Thread(target=asyncio.run, args=(serve(),), name="uxgrill-proxy", daemon=True)
    thread.start()
    try:
        yield address
    finally:
        ended.set_result(None)
        thread.join()


def _is_from_the_browser(ends: tuple[object, object], relay: str) -> bool:
    """Whether this connection is held by a child that was given the relay's address, or by one below it."""
    import psutil  # only a proxy with a login needs it

    def owns_connection(process: psutil.Process) -> bool:
        try:
            return any((one.laddr, one.raddr) == ends for one in process.net_connections("tcp4"))
        except psutil.Error:  # it has ended, or is in a sandbox
            return False

    for driver in psutil.Process().children():
        with contextlib.suppress(psutil.Error):
            if relay in driver.environ().values() and any(
                map(owns_connection, [driver, *driver.children(recursive=True)])
            ):
                return True
    return False


async def _forward(source: asyncio.StreamReader, sink: asyncio.StreamWriter, header: bytes = b"") -> None:
    """Copies a stream, and adds `header` to each HTTP request in it.

    What follows a CONNECT is for the site alone, and is copied as it is.
    """
    with contextlib.closing(sink), contextlib.suppress(OSError, EOFError, asyncio.LimitOverrunError):
        while header:
            head = await source.readuntil(b"\r\n\r\n")
            sink.write(head[:-2] + header + b"\r\n")
            if head.startswith(b"CONNECT "):
                break
            if length := _LENGTH.search(head):
                sink.write(await source.readexactly(int(length[1])))
            await sink.drain()
        while data := await source.read(2**16):
            sink.write(data)
            await sink.drain()
