"""The protocol between the collector and a driver."""

from uxgrill_core.driver import native as native, probes as probes
from uxgrill_core.driver.errors import (
    DriverError as DriverError,
    DriverTimeoutError as DriverTimeoutError,
    DriverUnavailableError as DriverUnavailableError,
    NavigationError as NavigationError,
    NoAnswerError as NoAnswerError,
    SessionLostError as SessionLostError,
    UnsupportedError as UnsupportedError,
)
from uxgrill_core.driver.probes import Probe as Probe
from uxgrill_core.driver.protocol import (
    PROTOCOL_VERSION as PROTOCOL_VERSION,
    A11yRequest as A11yRequest,
    Acting as Acting,
    Borrowed as Borrowed,
    Borrowing as Borrowing,
    ClientCertificate as ClientCertificate,
    ConsoleMessage as ConsoleMessage,
    Describing as Describing,
    Driver as Driver,
    DriverFactory as DriverFactory,
    Exchange as Exchange,
    Fencing as Fencing,
    Identity as Identity,
    Keyboard as Keyboard,
    Landing as Landing,
    LaunchOptions as LaunchOptions,
    Logging as Logging,
    Networked as Networked,
    Observable as Observable,
    Pointer as Pointer,
    Recording as Recording,
    Request as Request,
    RequestKind as RequestKind,
    RequestState as RequestState,
    Resizing as Resizing,
    Session as Session,
    Stateful as Stateful,
)
