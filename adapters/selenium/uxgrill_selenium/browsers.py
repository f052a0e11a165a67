"""Starts a WebDriver session, on this machine or on a remote server. Nothing is ever downloaded."""

import contextlib
import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePath
from typing import Any
from urllib.parse import unquote

from ada_url import URL
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from urllib3.exceptions import HTTPError

from uxgrill import drivers
from uxgrill.web import browsers as web
from uxgrill_core.driver import DriverUnavailableError, LaunchOptions

WEBDRIVER_PATH_VARIABLE = "UXGRILL_WEBDRIVER_PATH"

_START_SECONDS = 90
_QUIT_SECONDS = 10

_BROWSERS = {"chromium": (*web.CHROMIUM_SHELLS, *web.CHROMIUM_BROWSERS), "firefox": web.FIREFOX_BROWSERS}
# Edge is a Chromium, but only Microsoft's own driver starts it.
_DRIVERS = {"chromium": "chromedriver", "edge": "msedgedriver", "firefox": "geckodriver"}
_SERVICES = {
    "chromium": webdriver.ChromeService,
    "edge": webdriver.EdgeService,
    "firefox": webdriver.FirefoxService,
}
_HOW_TO_INSTALL = {
    "chromium": "Chrome for Testing has both Chrome and chromedriver for Windows, macOS and Linux, "
    "or on Debian run `apt-get install chromium-headless-shell chromium-driver`",
    "edge": "Microsoft has msedgedriver for each version of Edge, under the name Microsoft Edge WebDriver",
    "firefox": "Mozilla and conda-forge have both Firefox and geckodriver for Windows, macOS and Linux",
}

# The first two give the layout that Playwright's Chromium has.
_CHROMIUM_FLAGS = (
    "--hide-scrollbars",
    "--force-color-profile=srgb",
    "--headless",
    "--disable-back-forward-cache",
    "--disable-dev-shm-usage",
    "--disable-renderer-backgrounding",
)
_OFF_THE_NETWORK = ("--disable-background-networking", "--disable-component-update", "--disable-sync")
_FIREFOX_PREFERENCES = {"ui.useOverlayScrollbars": 1, "browser.sessionhistory.max_total_viewers": 0}


@contextlib.contextmanager
def start_webdriver(options: LaunchOptions) -> Iterator[tuple[Any, str]]:
    """Runs a WebDriver session during the block. Yields it, and where its browser was found."""
    path = "" if options.remote else find_browser(options)
    is_edge = options.browser == "chromium" and "edge" in PurePath(path).name.lower()
    browser = "edge" if is_edge else options.browser
    browser_options = _browser_options(browser, headed=options.headed)
    browser_options.accept_insecure_certs = options.insecure  # for Firefox, Selenium's default is to accept
    with contextlib.ExitStack() as cleanup:
        server = None
        if options.remote:
            address, found_at = options.remote, f"at {drivers.server_name(options.remote)}"
        else:
            found_at = browser_options.binary_location = path
            variables = cleanup.enter_context(web.scratch_variables())
            variables |= cleanup.enter_context(drivers.proxy_variables())
            address, server = cleanup.enter_context(_local_server(browser, variables))
        try:
            session, no_sandbox = _new_session(_client_config(address), browser_options, browser, path)
        except (WebDriverException, HTTPError, OSError, KeyError, TypeError, ValueError) as error:
            raise _start_error(error, browser, options.remote) from None
        cleanup.callback(_quit, session, server)
        yield session, "; ".join(filter(None, (found_at, no_sandbox)))


def _new_session(config: ClientConfig, options: Any, browser: str, path: str) -> tuple[Any, str | None]:
    """Starts a WebDriver session, with Chromium's sandbox if possible. Also returns why there is none.

    A remote browser has no `path`.
    """
    address = config.remote_server_addr
    start = functools.partial(webdriver.Remote, address, options=options, client_config=config)
    if browser == "firefox":
        return start(), None
    if not (no_sandbox := drivers.why_no_sandbox()):
        try:
            return start(), None
        except WebDriverException:
            if not (path and (no_sandbox := drivers.why_no_sandbox(_start_output(path)))):
                raise
    options.add_argument("--no-sandbox")
    return start(), no_sandbox


def _start_output(path: str) -> str:
    """Starts Chromium on a blank page and returns its stderr. chromedriver only says that it has exited."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = ["--headless", f"--user-data-dir={profile}", *_OFF_THE_NETWORK, "--dump-dom"]
        try:
            done = subprocess.run([path, *flags, "about:blank"], capture_output=True, timeout=_QUIT_SECONDS)
            return done.stderr.decode(errors="replace")
        except (OSError, subprocess.TimeoutExpired):
            return ""


def _client_config(address: str) -> ClientConfig:
    """Builds Selenium's HTTP settings for a server's address, which may hold a login."""
    url = URL(address)
    username, password = unquote(url.username), unquote(url.password)
    url.username = url.password = ""
    # Selenium would send even a request for localhost to the proxy in $http_proxy.
    proxy = Proxy({"proxyType": ProxyType.DIRECT if drivers.is_loopback(url.href) else ProxyType.SYSTEM})
    server = url.href.rstrip("/")
    return ClientConfig(server, proxy=proxy, timeout=_START_SECONDS, username=username, password=password)


def _browser_options(browser: str, *, headed: bool) -> Any:
    """Builds Selenium's options for a browser: its flags or preferences, with BiDi turned on."""
    options: Any
    if browser == "firefox":
        options = webdriver.FirefoxOptions()
        if not headed:
            options.add_argument("-headless")
        options.preferences.update(_FIREFOX_PREFERENCES)
    else:
        options = webdriver.EdgeOptions() if browser == "edge" else webdriver.ChromeOptions()
        headless_flags = (*_CHROMIUM_FLAGS, *_OFF_THE_NETWORK, *web.CHROMIUM_SPEED_FLAGS)
        options.arguments.extend(_OFF_THE_NETWORK if headed else headless_flags)
    options.enable_bidi = True
    options.unhandled_prompt_behavior = "ignore"
    return options


def find_browser(options: LaunchOptions) -> str:
    """Returns the path of the browser's executable. Raises `DriverUnavailableError`."""
    skipped = web.CHROMIUM_SHELLS if options.headed else ()
    names = [name for name in _BROWSERS[options.browser] if name not in skipped]
    problem = f"no {options.browser} browser was found"
    fix = f"install one; {_HOW_TO_INSTALL[options.browser]}"
    if options.executable:
        names = [options.executable]
        problem, fix = f"there is no browser at {options.executable}", "correct or unset UXGRILL_BROWSER_PATH"
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise DriverUnavailableError(problem, fix)


@contextlib.contextmanager
def _local_server(browser: str, variables: dict[str, str]) -> Iterator[tuple[str, drivers.ProcessGroup]]:
    """Runs chromedriver or its equivalent during the block. Yields its address and its processes."""
    program = _DRIVERS[browser]
    wanted = os.environ.get(WEBDRIVER_PATH_VARIABLE) or program
    fix = f"put {program} on PATH or name it in {WEBDRIVER_PATH_VARIABLE}; {_HOW_TO_INSTALL[browser]}"
    if (path := shutil.which(wanted)) is None:
        raise DriverUnavailableError(f"{wanted} was not found", fix)
    # A group of its own keeps Ctrl-C from killing the server before it has closed its browser.
    own_group: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        own_group = {"creation_flags": subprocess.CREATE_NEW_PROCESS_GROUP}
    service = _SERVICES[browser](path, env=os.environ | variables, popen_kw=own_group)
    service.path = path  # Selenium would let its own variables overrule the argument
    with contextlib.ExitStack() as cleanup:
        try:
            # On this thread, Ctrl-C could land between the start of the process and the note of its id.
            with ThreadPoolExecutor(1) as starter:
                starter.submit(service.start).result()
        except (WebDriverException, OSError):
            raise DriverUnavailableError(f"{path} did not start", fix) from None
        finally:
            if process := getattr(service, "process", None):
                group = drivers.ProcessGroup(process.pid)
                for step in (process.wait, process.kill, group.end):  # they run from last to first
                    cleanup.callback(step)
        with group.watchdog():
            yield service.service_url, group


def _quit(session: Any, server: drivers.ProcessGroup | None) -> None:
    """Ends a WebDriver session, on a thread because a browser with a frozen page may never answer."""

    def quit_quietly() -> None:
        with contextlib.suppress(WebDriverException, HTTPError, OSError):
            session.quit()

    if server:  # lists the browser now: a server that stops its wrapper script leaves it an orphan
        server.running()
    thread = threading.Thread(target=quit_quietly, daemon=True)
    thread.start()
    thread.join(_QUIT_SECONDS)


def _start_error(error: Exception, browser: str, remote: str | None) -> DriverUnavailableError:
    """Turns the failure to start a session into an error that says what to do about it."""
    text = " ".join(str(getattr(error, "msg", "") or "").partition("; For documentation")[0].split())[:300]
    driver = _DRIVERS[browser]
    if versions := re.search(r"only supports [\w ]+? version (\d+).*browser version is (\d+)", text):
        return DriverUnavailableError(
            f"this {driver} is for version {versions[1]}, and the browser is version {versions[2]}",
            f"install the {driver} of the browser's version, and name it in {WEBDRIVER_PATH_VARIABLE}",
        )
    if remote:
        cause = text or "no WebDriver answers"
        return DriverUnavailableError(
            f"no {browser} session could be had from {drivers.server_name(remote)} ({cause})",
            "check that a Selenium Grid or a WebDriver server with this browser is at the --remote address"
            + drivers.proxy_advice(remote),
        )
    return DriverUnavailableError(
        f"{driver} could not start {browser} ({text or type(error).__name__})",
        f"install a browser and a {driver} that belong together; {_HOW_TO_INSTALL[browser]}",
    )
