"""Tells which Chromium `start_browser` would start. It reads Playwright's files, as starting it is slow."""

import json
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from uxgrill.drivers import describe_browser
from uxgrill.web.browsers import CHROMIUM_SHELLS

OWN_BUILD = "Playwright's own build"


def describe_chromium(executable: str | None) -> str | None:
    """Describes the named browser, or else the first headless shell. None if that cannot be told."""
    try:
        if not executable and (version := _version_of_own_shell()):
            return f"chromium {version} ({OWN_BUILD})"
    except (OSError, ValueError, LookupError):  # another release of Playwright may have other files
        return None
    path = next(filter(None, map(shutil.which, [executable] if executable else CHROMIUM_SHELLS)), None)
    return path and describe_browser("chromium", path)


def _version_of_own_shell() -> str | None:
    """Returns the version of the headless shell that `playwright install` has installed, if it has."""
    spec = find_spec("playwright")
    package = Path((spec and spec.origin) or "").parent / "driver/package"
    builds = {
        build["name"]: build for build in json.loads((package / "browsers.json").read_bytes())["browsers"]
    }
    caches = {"darwin": Path.home() / "Library/Caches", "win32": os.environ.get("LOCALAPPDATA")}
    cache = caches.get(sys.platform, os.environ.get("XDG_CACHE_HOME")) or Path.home() / ".cache"
    named = os.environ.get("PLAYWRIGHT_BROWSERS_PATH")
    folder = package / ".local-browsers" if named == "0" else Path(named or Path(cache, "ms-playwright"))
    shell = builds["chromium-headless-shell"]
    return (
        shell["browserVersion"]
        if (folder / f"chromium_headless_shell-{shell['revision']}").is_dir()
        else None
    )
