"""Finds a browser and starts it, or connects to a remote one."""

import functools
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.async_api import Browser, BrowserType
from playwright.async_api import Error as PlaywrightError

from uxgrill.drivers import proxy_advice, server_name, why_no_sandbox
from uxgrill.web.browsers import CHROMIUM_BROWSERS, CHROMIUM_SHELLS, CHROMIUM_SPEED_FLAGS
from uxgrill_core.driver import DriverUnavailableError, LaunchOptions
from uxgrill_playwright.bridge import first_line
from uxgrill_playwright.installed import OWN_BUILD

LAUNCH_SECONDS = 60
_CONNECT_SECONDS = 15
# Keeps a tab's frame objects from one page to the next, where Chromium would build them anew and attach
# DevTools again. It replaces Playwright's own list of features, so the one for screenshots is repeated. The
# rest of that list keeps a full browser off the network, so only a headless shell gets this flag.
_SHELL_FLAG = "--enable-features=CDPScreenshotNewSurface,RenderDocument:level/crashed-frame"


async def start_browser(kind: BrowserType, options: LaunchOptions) -> tuple[Browser, str]:
    """Starts the first browser that works, or connects to `remote`. Returns it and where it was found."""
    if options.remote:
        return await _connect(kind, options.remote), f"at {server_name(options.remote)}"
    install = f"run `{Path(sys.executable).name} -m playwright install --with-deps {kind.name}`"
    if kind.name == "chromium":
        install += ", or install Chrome or Edge, or on Debian `apt-get install chromium"
        install += "`" if options.headed else "-headless-shell`"
    problem = f"no {kind.name} browser was found"
    if options.executable:
        install = "correct or unset UXGRILL_BROWSER_PATH"
        problem = f"there is no browser at {options.executable}"

    for executable in _candidates(kind, options):
        try:
            browser, no_sandbox = await _launch(kind, executable, headed=options.headed)
        except PlaywrightError as error:
            if "Executable doesn't exist" not in str(error):
                problem = f"{executable or kind.name} did not start ({first_line(error)})"
        else:
            return browser, "; ".join(filter(None, (executable or OWN_BUILD, no_sandbox)))
    raise DriverUnavailableError(problem, install)


async def _launch(kind: BrowserType, executable: str | None, *, headed: bool) -> tuple[Browser, str | None]:
    """Launches a browser, with its sandbox if possible. Returns it, and why it has no sandbox, if so."""
    is_chromium = kind.name == "chromium"
    is_shell = executable is None or Path(executable).stem.endswith("shell")
    flags = (*CHROMIUM_SPEED_FLAGS, _SHELL_FLAG) if is_shell else CHROMIUM_SPEED_FLAGS
    launch = functools.partial(
        kind.launch,
        executable_path=executable,
        headless=not headed,
        args=flags if is_chromium and not headed else (),
        timeout=LAUNCH_SECONDS * 1000,
        # Signals are ours to handle: what was measured is saved before the browser closes.
        handle_sigint=False,
        handle_sigterm=False,
        handle_sighup=False,
    )
    if not is_chromium:
        return await launch(), None
    if not (no_sandbox := why_no_sandbox()):
        try:
            return await launch(chromium_sandbox=True), None
        except PlaywrightError as error:
            if not (no_sandbox := why_no_sandbox(str(error))):
                raise
    return await launch(chromium_sandbox=False), no_sandbox


async def _connect(kind: BrowserType, remote: str) -> Browser:
    """Connects to a remote browser.

    An http address or a /devtools/ socket speaks Chromium's own protocol. Any other is first tried as a
    Playwright server.
    """
    is_devtools = remote.lower().startswith("http") or "/devtools/" in remote
    attempts = [kind.connect_over_cdp] if is_devtools else [kind.connect, kind.connect_over_cdp]
    causes = []
    for connect in attempts:
        try:
            return await connect(remote, timeout=_CONNECT_SECONDS * 1000)  # type: ignore[no-any-return,operator]
        except PlaywrightError as error:
            mismatch = re.search(r"server version: v[\d.]+", str(error))
            causes.append(f"it has another Playwright, {mismatch[0]}" if mismatch else first_line(error))
    cause = re.sub(r"\w+://\S+", "it", causes[0])
    raise DriverUnavailableError(
        f"no browser could be had from {server_name(remote)} ({cause})",
        "check that a Playwright server of this version, or a debugging port, is at the --remote address"
        + proxy_advice(remote),
    )


def _candidates(kind: BrowserType, options: LaunchOptions) -> Iterator[str | None]:
    """Yields the executables to try, in order. None stands for Playwright's own build.

    Playwright drives only its own builds of Firefox and WebKit.
    """
    if options.executable:
        yield from filter(None, [shutil.which(options.executable)])
        return
    yield None
    if kind.name == "chromium":
        shells = () if options.headed else CHROMIUM_SHELLS
        yield from filter(None, map(shutil.which, (*shells, kind.executable_path, *CHROMIUM_BROWSERS)))
