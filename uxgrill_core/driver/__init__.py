"""The protocol between the collector and a driver."""

from uxgrill_core.driver import probes
from uxgrill_core.driver.errors import (
    DriverError,
    DriverTimeoutError,
    DriverUnavailableError,
    NavigationError,
    NoAnswerError,
    SessionLostError,
    UnsupportedError,
)
from uxgrill_core.driver.probes import Probe
from uxgrill_core.driver.protocol import (
    PROTOCOL_VERSION,
    A11yRequest,
    Acting,
    Driver,
    DriverFactory,
    Identity,
    Landing,
    LaunchOptions,
    Networked,
    Request,
    RequestKind,
    RequestState,
    Session,
    Stateful,
)

__all__ = [
    "PROTOCOL_VERSION",
    "A11yRequest",
    "Acting",
    "Driver",
    "DriverError",
    "DriverFactory",
    "DriverTimeoutError",
    "DriverUnavailableError",
    "Identity",
    "Landing",
    "LaunchOptions",
    "NavigationError",
    "Networked",
    "NoAnswerError",
    "Probe",
    "Request",
    "RequestKind",
    "RequestState",
    "Session",
    "SessionLostError",
    "Stateful",
    "UnsupportedError",
    "probes",
]
