"""Helpers for writing a driver on any platform. `uxgrill.web` and `uxgrill.android` have the others."""

import functools
import logging
import os
import re

from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import require_packages
from uxgrill.support.installation import describe_browser
from uxgrill.support.process_group import ProcessGroup
from uxgrill.support.proxies import proxy_advice
from uxgrill.support.proxy_relay import proxy_variables
from uxgrill.support.urls import is_loopback, origin_of, server_name

__all__ = [
    "Deadline",
    "ProcessGroup",
    "describe_browser",
    "is_loopback",
    "origin_of",
    "proxy_advice",
    "proxy_variables",
    "require_packages",
    "server_name",
    "why_no_sandbox",
]


# What Chromium prints when it cannot have a sandbox, and what Playwright reports in its place.
_SANDBOX_REFUSED = re.compile(
    "No usable sandbox|SUID sandbox helper|Failed to move to new namespace|Chromium sandboxing failed"
)


def why_no_sandbox(failed_start: str = "") -> str | None:
    """Returns why Chromium has to run without its sandbox, or None if it can keep it.

    The sandbox keeps a page's code away from the user's files. Ask before the start, and again with the
    browser's output if that start has failed. The reason is logged once.
    """
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        return _log_once("no sandbox, because it runs as root")
    if _SANDBOX_REFUSED.search(failed_start):
        return _log_once("no sandbox, because this system cannot give it one")
    return None


@functools.cache
def _log_once(reason: str) -> str:
    logging.getLogger("uxgrill").warning("Chromium has %s", reason)
    return reason
