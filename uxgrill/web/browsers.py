"""What all drivers need to start a browser: its names, its flags and a temporary folder."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from uxgrill_core.driver import DriverUnavailableError

_WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")


def _install_paths(mac_app: str, mac_program: str, windows_program: str) -> tuple[str, ...]:
    """Where the installers for macOS and Windows put a browser, since they add nothing to PATH."""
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
    *_install_paths("Google Chrome", "Google Chrome", "Google/Chrome/Application/chrome.exe"),
    *_install_paths("Chromium", "Chromium", "Chromium/Application/chrome.exe"),
    "microsoft-edge",
    "microsoft-edge-stable",
    *_install_paths("Microsoft Edge", "Microsoft Edge", "Microsoft/Edge/Application/msedge.exe"),
)
FIREFOX_BROWSERS = (
    "firefox",
    "firefox-esr",
    *_install_paths("Firefox", "firefox", "Mozilla Firefox/firefox.exe"),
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

# A phone's page starts 980 px wide, and gets a resize event in its first frame when the viewport tag applies.
# Whether its scripts are listening by then is a race, and those that close menus on a resize would make the
# findings differ from run to run. This script keeps the event from them.
HUSH_FIRST_RESIZE = """() => {
  if (window !== top) return;
  const block = (event) => event.isTrusted && event.stopImmediatePropagation();
  addEventListener("resize", block, true);
  requestAnimationFrame(() => removeEventListener("resize", block, true));
}"""

_SCRATCH_PREFIX = "uxgrill-"
# The system lets go of the lock however its process ends. The mark says that the lock has been taken.
_LOCK, _MARK = "owner.lock", "owned"


@contextlib.contextmanager
def scratch_variables() -> Iterator[dict[str, str]]:
    """Make a temporary folder for a browser, and give the environment variables that point there.

    A browser that is killed leaves its profile behind, so folders whose owner has ended are removed too.
    """
    try:
        folder = tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, ignore_cleanup_errors=True)
    except OSError as error:
        raise DriverUnavailableError(
            f"the browser has nowhere to keep its profile ({error.strerror})",
            "free some space, or name a writable folder in TMPDIR",
        ) from None
    with folder as path, contextlib.ExitStack() as held:
        _remove_abandoned_folders(Path(path).parent)
        with contextlib.suppress(OSError, NotImplementedError):  # unmarked, it is never taken for abandoned
            held.enter_context(FileLock(Path(path, _LOCK), thread_local=False))
            Path(path, _MARK).touch()
        yield dict.fromkeys(("TMPDIR", "TMP", "TEMP"), path)


def _remove_abandoned_folders(parent: Path) -> None:
    """Remove the temporary browser folders whose lock no process holds any more."""
    for folder in parent.glob(f"{_SCRATCH_PREFIX}*"):
        with contextlib.suppress(OSError, NotImplementedError):  # it is in use, or another user's
            if not folder.is_symlink() and (folder / _MARK).exists():
                with FileLock(folder / _LOCK, timeout=0):
                    pass
                shutil.rmtree(folder, ignore_errors=True)
