"""The names under which browsers are installed, and the flags that all drivers start them with."""

import os
from pathlib import Path

_WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")


def _off_the_path(mac_app: str, mac_program: str, windows_program: str) -> tuple[str, ...]:
    """The installers for macOS and Windows put nothing on PATH."""
    on_mac = f"Applications/{mac_app}.app/Contents/MacOS/{mac_program}"
    folders = filter(None, map(os.environ.get, _WINDOWS_FOLDERS))
    return (f"/{on_mac}", *(str(Path(folder, windows_program)) for folder in folders))


# Headless shells come first wherever they can: they do the same work as the full browser, faster.
CHROMIUM_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
CHROMIUM_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    *_off_the_path("Google Chrome", "Google Chrome", "Google/Chrome/Application/chrome.exe"),
    *_off_the_path("Chromium", "Chromium", "Chromium/Application/chrome.exe"),
    "microsoft-edge",
    "microsoft-edge-stable",
    *_off_the_path("Microsoft Edge", "Microsoft Edge", "Microsoft/Edge/Application/msedge.exe"),
)
FIREFOX_BROWSERS = (
    "firefox",
    "firefox-esr",
    *_off_the_path("Firefox", "firefox", "Mozilla Firefox/firefox.exe"),
)

CHROMIUM_SPEED_FLAGS = (
    # A context's next tab joins the process that it has. Contexts never share one.
    "--renderer-process-limit=1",
    # A page lives for a second or two, too short for V8's optimizers and parallel collectors to pay off.
    # axe makes much garbage that dies young, so the young generation starts at its full size.
    "--js-flags=--no-turbofan --invocation-count-for-maglev=6000 --single-threaded-gc "
    "--min-semi-space-size=32",
    # With the whole page painted, a picture of it needs no resize. Chromium reads only the last such flag,
    # so this one repeats the mouse that Playwright gives a headless browser.
    "--blink-settings=mainFrameClipsContent=false,"
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
)
