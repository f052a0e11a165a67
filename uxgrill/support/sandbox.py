"""Decides whether Chromium runs with its sandbox, which keeps a page's code away from the user's files."""

import functools
import logging
import os
import re

# Chromium's words as it gives up, and those that Playwright puts in their place.
_REFUSED = re.compile(
    "No usable sandbox|SUID sandbox helper|Failed to move to new namespace|Chromium sandboxing failed"
)


def why_no_sandbox(failed_start: str = "") -> str | None:
    """Why Chromium has to run without its sandbox, or None if it keeps it. The reason is logged once.

    Ask before the start, and again with the browser's output if that start has failed.
    """
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        return _logged("no sandbox, because it runs as root")
    return (
        _logged("no sandbox, because this system cannot give it one")
        if _REFUSED.search(failed_start)
        else None
    )


@functools.cache
def _logged(reason: str) -> str:
    logging.getLogger("uxgrill").warning("Chromium has %s", reason)
    return reason
