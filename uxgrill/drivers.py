"""What a driver of any platform may use. `uxgrill.web` and `uxgrill.android` have the rest."""

from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import require_packages
from uxgrill.support.proxies import proxy_advice
from uxgrill.support.proxy_relay import proxy_variables
from uxgrill.support.sandbox import why_no_sandbox
from uxgrill.support.urls import is_loopback, origin_of, server_name

__all__ = [
    "Deadline",
    "is_loopback",
    "origin_of",
    "proxy_advice",
    "proxy_variables",
    "require_packages",
    "server_name",
    "why_no_sandbox",
]
