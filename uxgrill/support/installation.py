"""Describes the installed software that bears on a measurement, without starting a browser."""

import contextlib
import functools
import hashlib
import os
import platform
import re
import subprocess
import sys
import time
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

_COMMAND_SECONDS = 10
_LOCALE_VARIABLE = re.compile(r"TZ|LANG|LANGUAGE|LC_ALL|LC_MESSAGES")


def describe_browser(engine: str, executable: str) -> str | None:
    """Describes a browser as its driver would, by `--version`. None on Windows, where that opens a window."""
    found = sys.platform != "win32" and re.search(r"\d+(\.\d+)+", _output_of(executable, "--version"))
    return f"{engine} {found[0]} ({executable})" if found else None


def locale_and_time_zone() -> str:
    """Describes the settings from which a browser on this machine takes its language and its time zone."""
    variables = sorted(item for item in os.environ.items() if _LOCALE_VARIABLE.fullmatch(item[0]))
    return ascii((variables, time.localtime().tm_zone, time.localtime().tm_gmtoff))


@functools.cache
def installation_digest(driver: str) -> str:
    """Hashes uxgrill's own code with axe, the versions of the libraries that measure, and the system's fonts.

    uxgrill's version would not do, since it is installed from git, where many commits share one.
    """
    fonts = sorted(_output_of("fc-list", "--format", "%{file} %{fontversion}\n").splitlines())
    digest = hashlib.sha256(ascii((sys.platform, platform.machine(), fonts)).encode())
    for library in (driver, "pillow", "py3langid"):
        with contextlib.suppress(PackageNotFoundError):
            digest.update(version(library).encode())
    for spec in filter(None, map(find_spec, ("uxgrill", "uxgrill_core", f"uxgrill_{driver}"))):
        for file in sorted(map(str, Path(spec.origin or "").parent.rglob("*.[pj][ys]"))):
            digest.update(Path(file).read_bytes())
    return digest.hexdigest()


def _output_of(*command: str) -> str:
    """Runs a command and returns its output, which is empty if it cannot be run."""
    try:
        return os.fsdecode(subprocess.run(command, capture_output=True, timeout=_COMMAND_SECONDS).stdout)
    except (OSError, subprocess.TimeoutExpired):
        return ""
